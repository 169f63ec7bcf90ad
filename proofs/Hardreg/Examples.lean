import Hardreg.Theorems

/-! # Certificates that the checker accepts, so that no part of its theorem is vacuous -/
namespace Hardreg
open Theorems

variable (K : Type) [OrderedField K]

private theorem holds (c : Certificate) (linked : Bool)
    (accepted : (check c).toOption = some (c.claim linked) := by decide +kernel) :
    (c.claim linked).Holds K :=
  accepts_sound K (c := c) <| by
    cases outcome : check c <;> simp_all [Except.toOption]

/-! ## The answer, on the target and on the source -/

example : ∃ value, (CNF.mk 2 [[1, 2], [-1]]).Solves value :=
  (holds Rat (linked := false) {
    answer := .yes, evidence := .witness, target := .cnf ⟨2, [[1, 2], [-1]]⟩
    onTarget := { witness := some [-1, 2] } }).onTarget

/-- Pairs cannot cover three elements, so the regression instance has no exact fit either. -/
private def odd : Cover := ⟨3, [[0, 1], [1, 2]]⟩

example :
    let target := Problem.robust (ExactCoverToRobust.target odd)
    (¬ ∃ chosen, odd.Solves chosen) ∧ ¬ target.Solvable K .relaxed ∧
      SameAnswer (.cover odd) target :=
  have claim := holds K (linked := true) {
    answer := .no, evidence := .transfer, source := some (.cover odd)
    rules := [{ name := "exact-cover-to-robust", version := 1 }]
    target := .robust (ExactCoverToRobust.target odd)
    onSource := { refutation := some (.obstruction ⟨2, [1, 1, 1]⟩) } }
  ⟨claim.onSource _ rfl, claim.onTarget, claim.linked rfl _ rfl⟩

/-! ## The least loss, floors, uniqueness, codes and parts

Lean's kernel cannot run their checks' hash tables and sorts. So `#guard` runs them, and each
example assumes that outcome.
-/

/-- The loss is `(x - 1)² + x²`. -/
private def tug : Problem := .sparse ⟨⟨1, [⟨[(0, 1)], 1⟩, ⟨[(0, 1)], 0⟩], 1, 1, 0⟩, []⟩

private def optimum : Certificate where
  answer := .no
  evidence := .optimum
  target := tug
  onTarget := { witness := some [1 / 2], refutation := some (.cases ⟨1 / 2, [-1], []⟩) }
  loss := some (1 / 2)
  floors := [⟨0, 1, .cases ⟨1, [-2], []⟩⟩]

#guard (check optimum).isOk

example {claim : Claim} (accepted : check optimum = .ok claim) :
    tug.HasLeastLoss K (1 / 2) ∧ tug.HasFloor K 0 1 :=
  have ⟨_, _, _, least, floors, _⟩ := accepts_each_part K accepted
  ⟨least _ rfl, floors _ List.mem_cons_self⟩

private def unique : Certificate where
  answer := .yes
  evidence := .witness
  target := .cnf ⟨1, [[1]]⟩
  onTarget := { witness := some [1] }
  uniqueness := some { proof := [⟨[], [1, 2]⟩] }

#guard (check unique).isOk

example {claim : Claim} (accepted : check unique = .ok claim) :
    (Problem.cnf ⟨1, [[1]]⟩).AtMostOneSolution :=
  have ⟨_, _, _, _, _, unique⟩ := accepts_each_part Rat accepted
  (unique rfl).2

/-- Neither `(1, 0)` nor `(1, 1)` has `(1, 2)` as a multiple. -/
private def crooked : Problem := .sparse ⟨⟨2, [⟨[(0, 1), (1, 1)], 1⟩, ⟨[(1, 1)], 2⟩], 1, 1, 0⟩, []⟩

private def coded : Certificate where
  answer := .no
  evidence := .refutation
  target := crooked
  onTarget := { refutation := some (.code ⟨3, [0, 1, 2], [1, 1, 1], [[1, 0], [0, 1]]⟩) }

#guard (check coded).isOk

example {claim : Claim} (accepted : check coded = .ok claim) : ¬ crooked.Solvable K .relaxed :=
  (accepts_each_part K accepted).1

/-- The loss is `(x - 3)² + (y - 1)²`. At a price of 2, only `x` is worth a non-zero. -/
private def inParts : Certificate where
  answer := .no
  evidence := .refutation
  target := .sparse ⟨⟨2, [⟨[(0, 1)], 3⟩, ⟨[(1, 1)], 1⟩], 1, 1, 0⟩, []⟩
  onTarget := { refutation := some (.parts ⟨2, [⟨[0], [⟨9, [-2], []⟩]⟩, ⟨[1], [⟨1, [-2], []⟩]⟩]⟩) }

#guard (check inParts).toOption.bind (·.priced) = some (2, 3)

example {claim : Claim} (accepted : check inParts = .ok claim) :
    ∃ total, ∀ k : Nat, inParts.target.HasFloor K k (total - 2 * k) :=
  (accepts_priced K accepted rfl (.inl ⟨_, rfl⟩)).imp fun _ => And.right

end Hardreg
