import Hardreg.Kernel.Certificate
import Hardreg.Kernel.Check
import Hardreg.Rule

/-! # The link between source and target: rebuild one from the other -/
namespace Hardreg

/-- What a rule starts from or ends in. `regression` is sparse or robust. -/
inductive Kind where
  | cover | clique | cnf | max3lin | sparse | robust | regression
  deriving DecidableEq

def Kind.meets : Kind → Kind → Bool
  | .regression, other | other, .regression => other ∈ [Kind.sparse, .robust, .regression]
  | first, second => first == second

/-- A rule as certificates name it. Only `rule` bears on soundness. -/
structure Listed where
  name : String
  version : Int := 1
  source : Kind
  target : Kind
  /-- The rule with these parameters, if it takes them. -/
  rule : List (String × Int) → Option Rule
  /-- A quick lower bound on the target's rows, for a rule that can blow a small source up. -/
  leastRows : Problem → Nat := fun _ => 0
  /-- Refuses a source that costs far too much to reduce, for a certificate of this size. -/
  limits (size : Nat) : Problem → Check Unit := fun _ => pure ()

/-- Each rule starts from what the last one made. One that ends as it starts keeps the kind. -/
def formsChain (made : Kind) : List Listed → Bool
  | [] => true
  | next :: later =>
    made.meets next.source &&
      formsChain (if next.target = next.source then made else next.target) later

/-- What a file has to list. A width, which it only declares, does not count. -/
def Problem.size : Problem → Nat
  | .sparse { rows, .. } | .robust { rows, .. } | .max3lin { equations := rows, .. } =>
    rows.foldl (· + ·.terms.length + 1) 0
  | .cover p => p.sets.foldl (· + ·.length + 1) p.elements
  | .clique p => p.vertices + p.edges.length
  | .cnf p => p.clauses.foldl (· + ·.length + 1) 0

/-- No rule shrinks its input: the rows of a stage stay rows or become columns. -/
def Problem.room : Problem → Nat
  | .sparse { width, rows, .. } | .robust { width, rows, .. } => rows.length + width
  | _ => 0

def Problem.height : Problem → Nat
  | .sparse { rows, .. } | .robust { rows, .. } => rows.length
  | _ => 0

/--
Apply the rules. No stage may need more rows than the `stated` target has room for, or be out of all
proportion to the `size` of the source and that target.
-/
def rebuild (stated : Problem) (size : Nat) (stage : Problem) : List (Listed × Rule) → Check Problem
  | [] => pure stage
  | (listed, rule) :: later => do
    require stage.wellFormed "well-formed"
    limit "entries between two rules" stage.size (50000 + 64 * size)
    let room := if later.isEmpty then stated.height else stated.room
    require (listed.leastRows stage ≤ room) "target-size"
    limit "rows for a file of this size" (listed.leastRows stage) (1000 + 4 * size)
    listed.limits size stage
    rebuild stated size (← present (rule.forward stage) "rule-domain") later

theorem rebuild_sound {size : Nat} {stated source target : Problem} {steps : List (Listed × Rule)}
    (gives : Gives (rebuild stated size source steps) target) : SameAnswer source target := by
  induction steps generalizing source with
  | nil => exact gives_pure.mp gives ▸ fun _ _ _ => .rfl
  | cons step later ih =>
    simp only [rebuild, gives_bind, gives_require, gives_present, exists_unit] at gives
    obtain ⟨wf, -, -, -, -, stage, built, gives⟩ := gives
    exact fun K _ level => (step.2.sameAnswer wf built K level).trans (ih gives K level)

def checkChain (records : List (Listed × RuleRecord)) (source target : Problem) : Check Unit := do
  require (records.all fun (listed, record) => listed.version == record.version) "rule-version"
  let steps ← present (records.mapM fun (listed, record) =>
    (listed.rule record.parameters).map (listed, ·)) "rule-chain"
  require (steps.length ≤ 8 && steps.head?.any (formsChain ·.1.source (steps.map (·.1))))
    "rule-chain"
  let rebuilt ← rebuild target (source.size + target.size) source steps
  require (rebuilt = target) "target-rebuilt"

/-- Whether rules of the catalog make the target from the source. Other rules make no link. -/
def Certificate.link (c : Certificate) (catalog : List Listed) : Check Bool := do
  let find (record : RuleRecord) := (catalog.find? (·.name == record.name)).map (·, record)
  require (c.source.isNone || !c.rules.isEmpty) "rules-missing"
  require (c.source.isSome || (c.rules.head?.bind find).isNone) "rules-source"
  match c.source, c.rules.mapM find with
  | some source, some records => do
    checkChain records source c.target
    return true
  | _, _ => return false

theorem Certificate.link_sound {c : Certificate} {catalog : List Listed}
    (gives : Gives (c.link catalog) true) : ∀ source ∈ c.source, SameAnswer source c.target := by
  simp only [link, gives_bind, exists_unit] at gives
  obtain ⟨-, -, gives⟩ := gives
  split at gives
  next found _ =>
    simp [checkChain] at gives
    obtain ⟨-, _, -, -, rebuilt⟩ := gives
    simpa [found] using rebuild_sound rebuilt
  next => simp at gives

end Hardreg
