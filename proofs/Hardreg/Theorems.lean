import Hardreg.Checker

/-!
# What is proved

The main theorems, in the words of `Statements.lean`. Each is spelt out in full, so the build fails
if what it rests on is weakened, and `Audit.lean` fails if one is missing.
-/
namespace Hardreg.Theorems

variable (K : Type) [OrderedField K]

/-! ## The checker

`hardreg-verified` prints the `claim` that `check` gives.
-/

section checker
variable {c : Certificate} {claim : Claim} (accepted : check c = .ok claim)
include accepted

theorem accepts_sound : claim.Holds K := (check_sound accepted K).2

/-- The claim is about the certificate's own instances, and leaves out nothing that it says. -/
theorem accepts_as_stated :
    claim.answer = c.answer ∧ claim.source = c.source ∧ claim.target = c.target ∧
      claim.leastLoss = c.loss ∧ claim.floors = c.floors.map (fun f => (f.k.toNat, f.loss)) ∧
      claim.unique = c.uniqueness.isSome := by
  rw [(check_sound accepted Rat).1]
  exact ⟨rfl, rfl, rfl, rfl, rfl, rfl⟩

/-- The two together, part by part. -/
theorem accepts_each_part :
    c.answer.Holds K c.target ∧
      (∀ source ∈ c.source, c.answer.Holds K source) ∧
      (claim.linked → ∀ source ∈ c.source, SameAnswer source c.target) ∧
      (∀ loss ∈ c.loss, c.target.HasLeastLoss K loss) ∧
      (∀ floor ∈ c.floors, c.target.HasFloor K floor.k.toNat floor.loss) ∧
      (c.uniqueness.isSome → c.answer = .yes ∧ (c.source.getD c.target).AtMostOneSolution) := by
  have ⟨stated, holds⟩ := check_sound accepted K
  rw [stated] at holds
  exact ⟨holds.onTarget, holds.onSource, holds.linked, holds.leastLoss,
    List.forall_mem_map.mp holds.floors, holds.unique⟩

/-- Parts on the target give a floor at every budget, and the claim has it. -/
theorem accepts_priced {parts : Parts} (given : c.onTarget.refutation = some (.parts parts))
    (regression : (∃ p, c.target = .sparse p) ∨ ∃ p, c.target = .robust p) :
    ∃ total, claim.priced = some (parts.price, total) ∧
      ∀ k : Nat, c.target.HasFloor K k (total - parts.price * k) := by
  have ⟨stated, holds⟩ := check_sound accepted K
  obtain ⟨m, found⟩ : ∃ m, Model.of c.target = some m := by
    obtain ⟨_, same⟩ | ⟨_, same⟩ := regression <;> simp [same, Model.of]
  have priced : claim.priced = some (parts.price, parts.total m) := by
    rw [stated]
    simp [Certificate.claim, given, Refutation.priced, found]
  exact ⟨_, priced, (accepts_as_stated accepted).2.2.1 ▸ holds.priced _ priced⟩

end checker

/-! ## The rules

Each holds for every source that is well formed, as `WellFormed.lean` defines it.
-/

/-- The rule makes this target from this source, and at each budget both or neither is solvable. -/
def Reduces (rule : Rule) (source target : Problem) : Prop :=
  rule.forward source = some target ∧
    ∀ (K : Type) [OrderedField K] level, source.Solvable K level ↔ target.Solvable K level

private theorem reduces {rule : Rule} {source target : Problem} (wf : source.wellFormed)
    (built : rule.forward source = some target := by rfl) : Reduces rule source target :=
  ⟨built, rule.sameAnswer wf built⟩

/-- Exact cover by triples. -/
def X3C (p : Cover) : Prop := p.elements % 3 = 0 ∧ ∀ set ∈ p.sets, set.length = 3

open ExactCoverToRobust in
theorem exact_cover_to_robust (p : Cover) (wf : (Problem.cover p).wellFormed) :
    Reduces rule (.cover p) (.robust (target p)) ∧ (Answer.no.Holds K (.cover p) →
      (Problem.robust (target p)).HasFloor K (target p).relaxedK (noLoss p)) :=
  ⟨reduces wf, no_loss wf⟩

open X3CToSparse in
theorem x3c_to_sparse (p : Cover) (wf : (Problem.cover p).wellFormed) (x3c : X3C p) :
    Reduces rule (.cover p) (.sparse (target p)) ∧ (Answer.no.Holds K (.cover p) →
      (Problem.sparse (target p)).HasFloor K (target p).relaxedK (1 / 2)) :=
  have x3c := Cover.isX3C_iff.mpr x3c
  ⟨reduces wf (if_pos x3c), no_loss x3c⟩

open X3CToSparseCompact in
theorem x3c_to_sparse_compact (p : Cover) (wf : (Problem.cover p).wellFormed) (x3c : X3C p) :
    Reduces rule (.cover p) (.sparse (target p)) ∧ (Answer.no.Holds K (.cover p) →
      (Problem.sparse (target p)).HasFloor K (target p).relaxedK 1) :=
  have x3c := Cover.isX3C_iff.mpr x3c
  ⟨reduces wf (if_pos x3c), no_loss wf x3c⟩

open CliqueToSparse in
theorem clique_to_sparse (p : Clique) (wf : (Problem.clique p).wellFormed) :
    Reduces rule (.clique p) (.sparse (target p)) ∧ (Answer.no.Holds K (.clique p) →
      (Problem.sparse (target p)).HasFloor K (target p).relaxedK (noLoss p)) :=
  ⟨reduces wf, no_loss wf⟩

open CliqueToRobust in
theorem clique_to_robust (p : Clique) (wf : (Problem.clique p).wellFormed) :
    Reduces rule (.clique p) (.robust (target p)) ∧ (Answer.no.Holds K (.clique p) →
      (Problem.robust (target p)).HasFloor K (target p).relaxedK (noLoss p)) :=
  ⟨reduces wf, no_loss wf⟩

open Max3LinToRobust in
theorem max3lin_to_robust (p : Max3Lin) (wf : (Problem.max3lin p).wellFormed) :
    Reduces rule (.max3lin p) (.robust (target p)) := reduces wf

open RobustToSparse in
theorem robust_to_sparse (p : Robust) (wf : (Problem.robust p).wellFormed) :
    Reduces rule (.robust p) (.sparse (target p)) := reduces wf

open SatToExactCover in
theorem sat_to_exact_cover (p : CNF) (wf : (Problem.cnf p).wellFormed) :
    Reduces rule (.cnf p) (.cover (target p)) := reduces wf

open ExactCoverToX3C in
theorem exact_cover_to_x3c (p : Cover) (wf : (Problem.cover p).wellFormed) :
    Reduces rule (.cover p) (.cover (target p)) ∧ X3C (target p) :=
  ⟨reduces wf, Cover.isX3C_iff.mp target_isX3C⟩

open Scramble in
theorem scramble (seed : Nat) :
    (∀ p, (Problem.sparse p).wellFormed → ∃ q, Reduces (rule seed) (.sparse p) (.sparse q)) ∧
      ∀ p, (Problem.robust p).wellFormed → ∃ q, Reduces (rule seed) (.robust p) (.robust q) :=
  ⟨fun _ wf => ⟨_, reduces wf rfl⟩, fun _ wf => ⟨_, reduces wf rfl⟩⟩

end Hardreg.Theorems
