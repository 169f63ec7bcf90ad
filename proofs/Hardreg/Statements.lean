/-!
# What is claimed

The six problems, what a solution of each is, what each answer means, and what a certificate claims.
This file holds no proof and imports nothing. `Theorems.lean` says what is proved in these words.
Indices count from 0.

An instance holds rational numbers, but a solution may lie in any ordered field `K`. So a NO that
is proved for every `K` holds over the real numbers.
-/
namespace Hardreg
open Lean.Grind Std

class OrderedField (K : Type) extends
  Field K, LE K, LT K, LawfulOrderLT K, IsLinearOrder K, OrderedRing K

instance : OrderedField Rat := {}

attribute [scoped instance] Semiring.natCast Ring.intCast

variable {K : Type} [OrderedField K]

/-- A rational number as an element of `K`. -/
def ofRat (q : Rat) : K := (q.num : K) / (q.den : K)

/-- `f 0 + ... + f (n - 1)`. -/
def sumTo (n : Nat) (f : Nat → K) : K := ((List.range n).map f).sum

open Classical in
/-- How many of `0, ..., n - 1` have the property. -/
noncomputable def countTo (n : Nat) (p : Nat → Prop) : Nat := (List.range n).countP (p ·)

/-! ## Regression -/

/-- The equation "the sum of `a * x j` over the terms `(j, a)` is `b`". -/
structure Row where
  terms : List (Nat × Rat)
  b : Rat
  deriving DecidableEq, Inhabited

def Row.residual (row : Row) (x : Nat → K) : K :=
  (row.terms.map fun (j, a) => ofRat a * x j).sum - ofRat row.b

structure Regression where
  width : Nat
  rows : List Row
  k : Nat
  relaxedK : Nat
  threshold : Rat
  deriving DecidableEq

structure Sparse extends Regression where
  free : List Nat
  deriving DecidableEq

structure Robust extends Regression
  deriving DecidableEq

/-- `x` has at most `k` non-zeros outside the free columns, and `|Ax - b|²` is `loss`. -/
def Sparse.Fit (p : Sparse) (k : Nat) (x : Nat → K) (loss : K) : Prop :=
  countTo p.width (fun j => j ∉ p.free ∧ x j ≠ 0) ≤ k ∧
    loss = (p.rows.map fun row => row.residual x ^ 2).sum

/-- The squared residuals of `x` sum to `loss`, once some `k` rows or fewer are ignored. -/
def Robust.Fit (p : Robust) (k : Nat) (x : Nat → K) (loss : K) : Prop :=
  ∃ ignored : Nat → Bool, countTo p.rows.length (ignored ·) ≤ k ∧
    loss = sumTo p.rows.length fun i => if ignored i then 0 else p.rows[i]!.residual x ^ 2

/-! ## The sources -/

/-- The elements are `0, ..., elements - 1`. -/
structure Cover where
  elements : Nat
  sets : List (List Nat)
  deriving DecidableEq

/-- Each element lies in exactly one chosen set. -/
def Cover.Solves (p : Cover) (chosen : Nat → Bool) : Prop :=
  ∀ e < p.elements, countTo p.sets.length (fun j => chosen j ∧ e ∈ p.sets[j]!) = 1

/-- An edge is `((u, v), weight)` with `u < v`. -/
structure Clique where
  vertices : Nat
  edges : List ((Nat × Nat) × Rat)
  k : Nat
  maxWeight : Option Rat
  deriving DecidableEq

/-- Each entry of a list with each later one. -/
def pairs {α : Type} : List α → List (α × α)
  | [] => []
  | u :: later => later.map (u, ·) ++ pairs later

/-- `k` vertices, in rising order, that are all adjacent and whose edges are light enough. -/
def Clique.Solves (p : Clique) (chosen : List Nat) : Prop :=
  chosen.length = p.k ∧ chosen.Pairwise (· < ·) ∧ (∀ v ∈ chosen, v < p.vertices) ∧
    (∀ pair ∈ pairs chosen, (p.edges.lookup pair).isSome) ∧
    ∀ most ∈ p.maxWeight, ((pairs chosen).map fun pair => (p.edges.lookup pair).getD 0).sum ≤ most

/-- As in DIMACS, the literal `v` says that variable `v ≥ 1` is true, and `-v` that it is false. -/
structure CNF where
  variables : Nat
  clauses : List (List Int)
  deriving DecidableEq

def CNF.Solves (p : CNF) (value : Nat → Bool) : Prop :=
  ∀ clause ∈ p.clauses, ∃ literal ∈ clause, value literal.natAbs = decide (0 < literal)

/-- A variable may occur more than once in an equation. -/
structure Max3Lin where
  variables : Nat
  equations : List Row
  k : Nat
  relaxedK : Nat
  deriving DecidableEq

/-- `x` violates at most `k` equations. -/
def Max3Lin.Solves (p : Max3Lin) (k : Nat) (x : Nat → K) : Prop :=
  countTo p.equations.length (fun i => p.equations[i]!.residual x ≠ 0) ≤ k

/-! ## Answers -/

inductive Problem where
  | sparse (p : Sparse)
  | robust (p : Robust)
  | cover (p : Cover)
  | clique (p : Clique)
  | cnf (p : CNF)
  | max3lin (p : Max3Lin)
  deriving DecidableEq

/-- The budget `k`, or the larger one of an instance with a gap. -/
inductive Level where
  | strict
  | relaxed
  deriving DecidableEq

def Level.pick (level : Level) (k relaxedK : Nat) : Nat :=
  match level with
  | .strict => k
  | .relaxed => relaxedK

/-- Some `x` within the budget `k` has this loss. Only regression has losses. -/
def Problem.Reaches (k : Nat) (loss : K) : Problem → Prop
  | .sparse p => ∃ x, p.Fit k x loss
  | .robust p => ∃ x, p.Fit k x loss
  | _ => False

variable (K) in
def Problem.Solvable (level : Level) : Problem → Prop
  | .sparse p =>
    ∃ x, ∃ loss : K, p.Fit (level.pick p.k p.relaxedK) x loss ∧ loss ≤ ofRat p.threshold
  | .robust p =>
    ∃ x, ∃ loss : K, p.Fit (level.pick p.k p.relaxedK) x loss ∧ loss ≤ ofRat p.threshold
  | .cover p => ∃ chosen, p.Solves chosen
  | .clique p => ∃ chosen, p.Solves chosen
  | .cnf p => ∃ value, p.Solves value
  | .max3lin p => ∃ x : Nat → K, p.Solves (level.pick p.k p.relaxedK) x

inductive Answer where
  | yes
  | no
  | between
  deriving DecidableEq

variable (K) in
def Answer.Holds (problem : Problem) : Answer → Prop
  | .yes => problem.Solvable K .strict
  | .no => ¬ problem.Solvable K .relaxed
  | .between => problem.Solvable K .relaxed ∧ ¬ problem.Solvable K .strict

/-- The two instances have the same answer: at each budget, and over every ordered field. -/
def SameAnswer (source target : Problem) : Prop :=
  ∀ (K : Type) [OrderedField K] (level : Level), source.Solvable K level ↔ target.Solvable K level

variable (K) in
/-- Every `x` within the budget `k` has a loss of `floor` or more. -/
def Problem.HasFloor (problem : Problem) (k : Nat) (floor : Rat) : Prop :=
  ∀ loss : K, problem.Reaches k loss → ofRat floor ≤ loss

variable (K) in
/--
Every `x` has a loss of `floor` or more, once `price` is added for each non-zero outside the free
columns, or for each ignored row.
-/
def Problem.HasPricedFloor (problem : Problem) (price floor : Rat) : Prop :=
  ∀ k : Nat, problem.HasFloor K k (floor - price * k)

variable (K) in
/-- Within the instance's own budget, some `x` has this loss and none has less. -/
def Problem.HasLeastLoss (problem : Problem) (loss : Rat) : Prop :=
  match problem with
  | .sparse { k, .. } | .robust { k, .. } =>
    problem.Reaches k (ofRat loss : K) ∧ problem.HasFloor K k loss
  | _ => False

/-- No two solutions differ. Covers that differ only in empty sets count as one. -/
def Problem.AtMostOneSolution : Problem → Prop
  | .cover p =>
    ∀ a b, p.Solves a → p.Solves b → ∀ j < p.sets.length, p.sets[j]! ≠ [] → a j = b j
  | .clique p => ∀ a b, p.Solves a → p.Solves b → a = b
  | .cnf p => ∀ a b, p.Solves a → p.Solves b → ∀ v, 1 ≤ v → v ≤ p.variables → a v = b v
  | _ => False

/-! ## Certificates -/

/--
What a certificate says, without its evidence. A floor is a budget and a loss. The least loss and
all floors are the target's. Uniqueness is the source's, if there is one.
-/
structure Claim where
  answer : Answer
  source : Option Problem
  target : Problem
  /-- Whether the checker rebuilt the target from the source. -/
  linked : Bool
  leastLoss : Option Rat
  floors : List (Nat × Rat)
  /-- A price for each item, and a floor for the loss with that price. -/
  priced : Option (Rat × Rat)
  unique : Bool
  deriving DecidableEq

variable (K) in
structure Claim.Holds (claim : Claim) : Prop where
  onTarget : claim.answer.Holds K claim.target
  onSource : ∀ source ∈ claim.source, claim.answer.Holds K source
  linked : claim.linked → ∀ source ∈ claim.source, SameAnswer source claim.target
  leastLoss : ∀ loss ∈ claim.leastLoss, claim.target.HasLeastLoss K loss
  floors : ∀ floor ∈ claim.floors, claim.target.HasFloor K floor.1 floor.2
  priced : ∀ priced ∈ claim.priced, claim.target.HasPricedFloor K priced.1 priced.2
  unique : claim.unique → claim.answer = .yes ∧ (claim.source.getD claim.target).AtMostOneSolution

end Hardreg
