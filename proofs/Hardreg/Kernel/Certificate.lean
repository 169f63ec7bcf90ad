import Hardreg.Statements

/-! # What a certificate holds

Plain records, as in docs/reference/certificate.md. Nothing in them is believed until it is checked.
-/
namespace Hardreg

abbrev Clause := List Int

/-- A clause, and the earlier clauses that refute its negation by unit propagation. -/
structure Step where
  clause : Clause
  hints : List Int

/-- A vector `y`, by its rows and values. `weight` is its clause's share in the counting rule. -/
structure DualVector where
  rows : List Int
  values : List Int
  weight : Rat := 0

/-- Premises that become clauses, and a proof that the clauses conflict. -/
structure Clausal where
  proof : List Step
  vectors : List DualVector := []
  forbidden : List (List Int) := []

/-- A label for each element of a cover. -/
structure Obstruction where
  modulus : Int
  labels : List Int

/-- A step of 0 or more splits a case, and a negative one closes it by a bound. -/
structure CaseTree where
  floor : Rat
  steps : List Int
  vectors : List (List Int) := []

/-- A Vandermonde matrix modulo a prime, and the `weights` that relate `[A b]` to it. -/
structure Code where
  modulus : Int
  points : List Int
  scales : List Int
  weights : List (List Int)

/-- Some rows, and a tree about them for each budget from 0 on. -/
structure Part where
  rows : List Int
  trees : List CaseTree

/-- Parts that share the budget, at a price for each item. -/
structure Parts where
  price : Rat
  parts : List Part

inductive Refutation where
  | clausal (refutation : Clausal)
  | obstruction (refutation : Obstruction)
  | cases (refutation : CaseTree)
  | code (refutation : Code)
  | parts (refutation : Parts)

/-- The evidence about one instance, the source or the target. -/
structure Side where
  witness : Option (List Rat) := none
  refutation : Option Refutation := none

structure Floor where
  k : Int
  loss : Rat
  refutation : Refutation

structure RuleRecord where
  name : String
  version : Int
  parameters : List (String × Int) := []

inductive Evidence where
  | witness
  | refutation
  | transfer
  | optimum
  deriving DecidableEq

structure Certificate where
  answer : Answer
  evidence : Evidence
  source : Option Problem := none
  rules : List RuleRecord := []
  target : Problem
  onSource : Side := {}
  onTarget : Side := {}
  loss : Option Rat := none
  uniqueness : Option Clausal := none
  floors : List Floor := []

end Hardreg
