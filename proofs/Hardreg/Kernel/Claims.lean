import Hardreg.Kernel.Uniqueness

/-! # What each answer needs as evidence -/
namespace Hardreg

variable {K : Type} [OrderedField K] {c : Certificate}

def Certificate.claim (c : Certificate) (linked : Bool) : Claim where
  answer := c.answer
  source := c.source
  target := c.target
  linked
  leastLoss := c.loss
  floors := c.floors.map fun floor => (floor.k.toNat, floor.loss)
  priced := c.onTarget.refutation.bind (·.priced c.target)
  unique := c.uniqueness.isSome

/-! ## One side -/

/-- The budget at which the answer has a solution. -/
def Answer.solved : Answer → Option Level
  | .yes => some .strict
  | .no => none
  | .between => some .relaxed

/-- The budget at which it has none. -/
def Answer.refuted : Answer → Option Level
  | .yes => none
  | .no => some .relaxed
  | .between => some .strict

theorem Answer.holds_iff {answer : Answer} {problem : Problem} : answer.Holds K problem ↔
    (∀ level ∈ answer.solved, problem.Solvable K level) ∧
      ∀ level ∈ answer.refuted, ¬ problem.Solvable K level := by
  cases answer <;> simp [Holds, solved, refuted]

def Side.check (side : Side) (answer : Answer) (problem : Problem) : Check Unit := do
  require (side.witness.isSome == answer.solved.isSome) "witness-given"
  require (answer.solved.all fun level => side.witness.any (problem.solvedBy level)) "witness-valid"
  ifPresent side.refutation fun refutation => do
    let level ← present answer.refuted "refutation-unwanted"
    let _ ← refutation.check problem (.unsolvable level)

/-- Whether the side has all that the answer needs, with no help from the rules' theorems. -/
def Side.proves (side : Side) (answer : Answer) : Bool := answer == .yes || side.refutation.isSome

theorem Side.check_sound {side : Side} {answer : Answer} {problem : Problem}
    (wf : problem.wellFormed) (passes : Passes (side.check answer problem))
    (proved : side.proves answer) : answer.Holds K problem := by
  simp [check, Option.all_eq_true, Option.any_eq_true] at passes
  obtain ⟨-, solved, refuted⟩ := passes
  refine Answer.holds_iff.mpr ⟨fun level mem => ?_, fun level mem => ?_⟩
  · obtain ⟨_, -, solved⟩ := solved level mem
    exact Problem.solvedBy_sound wf solved
  · obtain ⟨refutation, given⟩ : ∃ refutation, side.refutation = some refutation := by
      cases answer <;> simp_all [proves, Answer.refuted, Option.isSome_iff_exists]
    obtain ⟨_, same, _, gives⟩ := refuted refutation given
    cases mem.symm.trans same
    exact Refutation.check_sound (K := K) wf gives

/-! ## Both sides -/

namespace Certificate

def sourceProved (c : Certificate) : Bool := c.source.isSome && c.onSource.proves c.answer

/-- Only if source and target are `linked` does a proof for one count for the other. -/
def checkSides (c : Certificate) (linked : Bool) : Check Unit := do
  let targetProved := c.onTarget.proves c.answer
  c.onTarget.check c.answer c.target
  require (targetProved == (c.evidence != .transfer)) "target-evidence"
  ifPresent c.source (c.onSource.check c.answer)
  require (c.sourceProved || targetProved) "transfer-proof"
  require (linked || targetProved && (c.source.isNone || c.sourceProved)) "theorem-trust"

theorem checkSides_sound {linked : Bool} (targetWf : c.target.wellFormed)
    (sourceWf : ∀ source ∈ c.source, source.wellFormed) (passes : Passes (c.checkSides linked))
    (link : linked → ∀ source ∈ c.source, SameAnswer source c.target) :
    c.answer.Holds K c.target ∧ ∀ source ∈ c.source, c.answer.Holds K source := by
  simp only [checkSides, gives_bind, gives_require, gives_ifPresent, exists_unit] at passes
  obtain ⟨onTarget, -, onSource, either, trusted⟩ := passes
  have target := Side.check_sound (K := K) targetWf onTarget
  cases found : c.source with
  | none => simp_all [sourceProved]
  | some source =>
    have direct := Side.check_sound (K := K) (sourceWf _ found) (onSource _ found)
    have transfer (yes : linked) : c.answer.Holds K source ↔ c.answer.Holds K c.target := by
      simp only [Answer.holds_iff, link yes _ found K]
    simp [sourceProved, found] at either trusted ⊢
    grind

/-! ## The least loss, floors and uniqueness -/

def checkOptimum (c : Certificate) (loss : Rat) : Check Unit := do
  let m ← present (Model.of c.target) "optimum-instance"
  require (m.data.relaxedK == m.data.k && c.source.isNone && c.rules.isEmpty &&
    c.uniqueness.isNone) "optimum-instance"
  require (c.onTarget.witness.any (m.fits m.data.k loss)) "optimum-witness"
  require (loss == 0 || c.onTarget.refutation.isSome) "optimum-refutation"
  ifPresent c.onTarget.refutation fun refutation => do
    let _ ← refutation.check c.target (.floor m.data.k loss)
  require (c.answer == if loss ≤ m.data.threshold then .yes else .no) "optimum-answer"

theorem checkOptimum_sound {loss : Rat} (wf : c.target.wellFormed)
    (passes : Passes (c.checkOptimum loss)) :
    c.source = none ∧ c.target.HasLeastLoss K loss ∧ c.answer.Holds K c.target := by
  simp [checkOptimum, Option.any_eq_true] at passes
  obtain ⟨m, found, ⟨⟨⟨noGap, noSource⟩, -⟩, -⟩, ⟨_, -, fits⟩, given, refuted, answer⟩ := passes
  rw [← Model.problem_of found] at wf refuted ⊢
  have floor : m.problem.HasFloor K m.data.k loss := by
    obtain rfl | given := given
    · exact fun _ reaches => by simpa using Model.loss_nonneg reaches
    · obtain ⟨refutation, given⟩ := Option.isSome_iff_exists.mp given
      obtain ⟨_, gives⟩ := refuted refutation given
      exact Refutation.check_sound (K := K) wf gives
  obtain ⟨reached, reaches, le⟩ := Model.fits_sound (K := K) fits
  obtain rfl : reached = ofRat loss := Std.le_antisymm le (floor _ reaches)
  refine ⟨noSource, by cases m <;> exact ⟨reaches, floor⟩, ?_⟩
  rw [answer]
  split
  next within => exact Model.solvable_iff.mpr ⟨_, reaches, ofRat_le.mpr within⟩
  next above =>
    intro solvable
    obtain ⟨other, reaches, le⟩ := Model.solvable_iff.mp solvable
    exact above (ofRat_le.mp (Std.le_trans (floor other (noGap ▸ reaches)) le))

/-- The floors share one limit on their cost. -/
def checkFloors (c : Certificate) : Check Cost :=
  c.floors.foldlM (init := {}) fun cost floor => do
    require ((Model.of c.target).isSome && 0 ≤ floor.k && 0 < floor.loss) "floor-instance"
    let cost ← floor.refutation.check c.target (.floor floor.k.toNat floor.loss) cost
    limit "clauses behind the floors" cost.clauses 2000000
    return cost

theorem checkFloors_sound {cost : Cost} (linked : Bool) (wf : c.target.wellFormed)
    (gives : Gives c.checkFloors cost) :
    ∀ floor ∈ (c.claim linked).floors, c.target.HasFloor K floor.1 floor.2 := by
  refine List.forall_mem_map.mpr fun floor mem => ?_
  obtain ⟨_, _, gives⟩ := gives_foldlM gives floor mem
  simp only [gives_bind] at gives
  obtain ⟨_, -, _, gives, -⟩ := gives
  exact Refutation.check_sound (K := K) wf gives

/-- Either way, the target's refutation is checked for some goal. -/
theorem priced_sound {linked : Bool} (wf : c.target.wellFormed)
    (passes : Passes (c.loss.elim (c.checkSides linked) c.checkOptimum)) :
    ∀ priced ∈ (c.claim linked).priced, c.target.HasPricedFloor K priced.1 priced.2 := by
  intro priced mem
  obtain ⟨refutation, given, mem⟩ := Option.bind_eq_some_iff.mp mem
  suffices ∃ goal cost, Gives (refutation.check c.target goal) cost from
    have ⟨_, _, gives⟩ := this
    Refutation.priced_sound wf gives priced mem
  cases stated : c.loss <;> simp [stated, checkSides, Side.check, checkOptimum, given] at passes
  · obtain ⟨-, -, ⟨_, -, gives⟩, -⟩ := passes
    exact ⟨_, gives⟩
  · obtain ⟨_, -, -, -, gives, -⟩ := passes
    exact ⟨_, gives⟩

def checkUniqueness (c : Certificate) : Check Unit :=
  ifPresent c.uniqueness fun refutation => do
    require (c.answer == .yes) "uniqueness-instance"
    let side := if c.source.isSome then c.onSource else c.onTarget
    let _ ← checkUnique refutation (side.witness.getD []) (c.source.getD c.target)

/-! ## All of it -/

def evidenceFor : Answer → List Evidence
  | .yes => [.witness, .optimum]
  | .no => [.refutation, .transfer, .optimum]
  | .between => [.refutation, .transfer]

def confirm (c : Certificate) (linked : Bool) : Check Unit := do
  require (c.evidence ∈ evidenceFor c.answer) "answer-evidence"
  require ((c.evidence == .optimum) == c.loss.isSome) "loss-stated"
  require (c.source.isSome || c.onSource.witness.isNone && c.onSource.refutation.isNone)
    "source-missing"
  let _ ← c.checkFloors
  c.loss.elim (c.checkSides linked) c.checkOptimum
  c.checkUniqueness

theorem confirm_sound {linked : Bool} (targetWf : c.target.wellFormed)
    (sourceWf : ∀ source ∈ c.source, source.wellFormed) (passes : Passes (c.confirm linked))
    (link : linked → ∀ source ∈ c.source, SameAnswer source c.target) :
    (c.claim linked).Holds K := by
  simp only [confirm, gives_bind, exists_unit] at passes
  obtain ⟨-, -, -, _, floors, answered, uniqueness⟩ := passes
  have unique (claimed : c.uniqueness.isSome) :
      c.answer = .yes ∧ (c.source.getD c.target).AtMostOneSolution := by
    obtain ⟨refutation, given⟩ := Option.isSome_iff_exists.mp claimed
    simp [checkUniqueness, given] at uniqueness
    obtain ⟨yes, _, gives⟩ := uniqueness
    exact ⟨yes, checkUnique_sound (by cases found : c.source <;> simp_all) gives⟩
  have floors := checkFloors_sound (K := K) linked targetWf floors
  have priced := priced_sound (K := K) targetWf answered
  cases stated : c.loss with
  | none =>
    rw [stated] at answered
    have ⟨onTarget, onSource⟩ := checkSides_sound (K := K) targetWf sourceWf answered link
    exact ⟨onTarget, onSource, link, by simp [claim, stated], floors, priced, unique⟩
  | some loss =>
    rw [stated] at answered
    have ⟨noSource, least, onTarget⟩ := checkOptimum_sound (K := K) targetWf answered
    exact ⟨onTarget, by simp [claim, noSource], link, by simpa [claim, stated] using least,
      floors, priced, unique⟩

end Certificate
end Hardreg
