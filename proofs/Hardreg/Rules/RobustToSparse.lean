import Hardreg.Algebra.Elimination
import Hardreg.Algebra.Projector
import Hardreg.Rule

/-!
# Robust regression → sparse regression

Ignoring `k` rows is explaining `b` by an error vector with `k` non-zeros. Both budgets are kept.

**Construction.** There is a column `wᵢ` for each row of `A`. The rows `X` span all of
`{y : y'A = 0}`, and the right side is `c = -Xb`. At threshold 0, `X` is the reduced-echelon basis.
At a positive threshold, `X` is `D` times the projector on that space, where `D` clears its
denominators, and the threshold is multiplied by `D²`. Either way, `Xw - c = X(b + w)` is within the
target's threshold exactly when some `Ax` is within the source's threshold of `b + w`.

**Completeness.** Let `w` be `Ax - b` on the ignored rows. Then `Ax - (b + w)` holds the kept
residuals.

**Soundness.** Let `x` be the least-squares solution of `Ax = b + w`. Off the support of `w`, its
residual is `Ax - b`.
-/
namespace Hardreg.RobustToSparse
open Lean.Grind

variable {K : Type} [OrderedField K]

def matrix (p : Robust) : Matrix := ⟨p.width, (p.rows.map (·.terms)).toArray⟩

/-- The rows of `X`, and `D`. -/
def parityChecks (p : Robust) : List Terms × Int :=
  let A := matrix p
  if p.threshold = 0 then (Elimination.dependencies A, 1)
  else
    let P := A.projector A.width
    (P.rows A.height, P.D)

def target (p : Robust) : Sparse :=
  let (X, D) := parityChecks p
  let rows := p.rows.toArray
  { width := p.rows.length
    rows := X.map fun y => ⟨y, -(y.map fun (i, a) => a * rows[i]!.b).sum⟩
    k := p.k
    relaxedK := p.relaxedK
    threshold := (D : Rat) ^ 2 * p.threshold
    free := [] }

def forward : Problem → Option Problem
  | .robust p => some (.sparse (target p))
  | _ => none

/-- The residuals of the ignored rows. -/
def embed (p : Robust) (x : Nat → K) (ignored : Nat → Bool) (i : Nat) : K :=
  if ignored i then p.rows[i]!.residual x else 0

open Classical in
/-- The rows to ignore. The `x` that goes with them is a least-squares fit. -/
noncomputable def decode (w : Nat → K) (i : Nat) : Bool := w i ≠ 0

variable {p : Robust}

theorem height_matrix (p : Robust) : (matrix p).height = p.rows.length := by
  simp [matrix, Matrix.height]

theorem row_matrix {i : Nat} (inside : i < p.rows.length) :
    (matrix p).rows[i]! = p.rows[i]!.terms := by
  simp [matrix, inside]

theorem matrix_wellFormed (formed : (Problem.robust p).wellFormed) : (matrix p).WellFormed := by
  intro i inside term mem
  rw [height_matrix] at inside
  rw [row_matrix inside] at mem
  simp only [Problem.wellFormed, Regression.wellFormed, Bool.and_eq_true, List.all_eq_true,
    risingBelow_iff] at formed
  exact (formed.2 p.rows[i]! (by simp [inside])).1.2 _ (List.mem_map_of_mem mem)

theorem parityChecks_check (formed : (Problem.robust p).wellFormed) :
    (matrix p).Checks (parityChecks p).1 (ofRat (target p).threshold : K) (ofRat p.threshold) := by
  simp only [target, parityChecks]
  split
  · simpa [*] using Elimination.dependencies_check (K := K) (matrix_wellFormed formed)
  · simpa using Matrix.projector_checks (K := K) (matrix_wellFormed formed) _

/-- `w` is within the target's threshold exactly when some `x` fits `b + w` within the source's. -/
theorem within_iff (formed : (Problem.robust p).wellFormed) (w : Nat → K) :
    ((target p).rows.map fun row => row.residual w ^ 2).sum ≤ ofRat (target p).threshold ↔
      ∃ x, (sumTo p.rows.length fun i => (p.rows[i]!.residual x - w i) ^ 2) ≤
        ofRat p.threshold := by
  have checks := parityChecks_check formed fun i => ofRat p.rows[i]!.b + w i
  refine .trans (iff_of_eq (congrArg (· ≤ _) ?_)) (checks.trans (exists_congr fun x => ?_))
  · simp only [target, List.map_map]
    refine sum_congr fun y _ => congrArg (· ^ 2) ?_
    simp only [Row.residual, Terms.value, ofRat_neg, ofRat_sum, ofRat_mul, List.getElem!_toArray,
      Semiring.left_distrib, sum_add]
    grind
  · rw [height_matrix, sumTo_congr fun i inside => ?_]
    rw [Matrix.times, row_matrix inside, Row.residual_eq_value]
    grind

/-- At any budget, and so at both `k` and the relaxed one. -/
theorem complete (formed : (Problem.robust p).wellFormed) {k : Nat} {x : Nat → K}
    {ignored : Nat → Bool} (budget : countTo p.rows.length (ignored ·) ≤ k)
    (within : (sumTo p.rows.length fun i => if ignored i then 0 else p.rows[i]!.residual x ^ 2) ≤
      ofRat p.threshold) :
    ∃ loss, (target p).Fit k (embed p x ignored) loss ∧ loss ≤ ofRat (target p).threshold := by
  refine ⟨_, ⟨Nat.le_trans (countTo_mono (by grind [embed])) budget, rfl⟩,
    (within_iff formed _).mpr ⟨x, Std.le_trans (Std.le_of_eq ?_) within⟩⟩
  exact sumTo_congr fun i _ => by grind [embed]

/-- At any budget, ignoring the support of a solution leaves rows that fit within the threshold. -/
theorem sound (formed : (Problem.robust p).wellFormed) {k : Nat} {w : Nat → K} {loss : K}
    (fit : (target p).Fit k w loss) (within : loss ≤ ofRat (target p).threshold) :
    countTo p.rows.length (decode w ·) ≤ k ∧ ∃ x : Nat → K,
      (sumTo p.rows.length fun i => if decode w i then 0 else p.rows[i]!.residual x ^ 2) ≤
        ofRat p.threshold := by
  obtain ⟨budget, rfl⟩ := fit
  obtain ⟨x, fits⟩ := (within_iff formed w).mp within
  refine ⟨Nat.le_trans (countTo_mono (by simp [decode, target])) budget, x,
    Std.le_trans (sum_le_sum fun i _ => ?_) fits⟩
  by_cases zero : w i = 0
  · exact Std.le_of_eq (by grind [decode])
  · simpa [decode, zero] using sq_nonneg _

theorem same_answer (formed : (Problem.robust p).wellFormed) :
    SameAnswer (.robust p) (.sparse (target p)) := fun K _ level => by
  constructor
  · rintro ⟨x, _, ⟨ignored, budget, rfl⟩, within⟩
    exact ⟨_, complete formed budget within⟩
  · intro ⟨w, _, fit, within⟩
    have ⟨budget, x, fits⟩ := sound formed fit within
    exact ⟨x, _, ⟨_, budget, rfl⟩, fits⟩

/-- Five points, of which the first, second and fourth lie on the line `1 + 2t`. -/
def points (last threshold : Rat) : Robust where
  width := 2
  rows := [⟨[(0, 1)], 1⟩, ⟨[(0, 1), (1, 1)], 3⟩, ⟨[(0, 1), (1, 2)], 9⟩, ⟨[(0, 1), (1, 3)], 7⟩,
    ⟨[(0, 1), (1, 4)], last⟩]
  k := 1
  relaxedK := 1
  threshold := threshold

example : Answer.yes.Holds Rat (.sparse (target (points 9 0))) :=
  ⟨_, complete (x := ([1, 2][·]!)) (ignored := (· = 2)) (by decide)
    (by rw [countTo_eq_countP _ fun _ _ => .rfl]; decide) (by decide +kernel)⟩

example : Answer.yes.Holds Rat (.sparse (target (points 8 1))) :=
  ⟨_, complete (x := ([1, 2][·]!)) (ignored := (· = 2)) (by decide)
    (by rw [countTo_eq_countP _ fun _ _ => .rfl]; decide) (by decide +kernel)⟩

example : Answer.no.Holds K (.sparse (target (points 4 0))) := fun ⟨w, _, fit, within⟩ => by
  have ⟨budget, x, fits⟩ := sound (by decide) fit within
  have kept := (sum_sq_le_zero (l := List.range 5)
    (f := fun i => if decode w i then 0 else (points 4 0).rows[i]!.residual x)).mp <|
      Std.le_trans (sum_le_sum fun i _ => by split <;> grind) (ofRat_zero (K := K) ▸ fits)
  change countTo 5 _ ≤ 1 at budget
  simp only [countTo_succ, countTo_zero] at budget
  simp [List.range_succ, points, Row.residual] at kept
  grind

/-- Three measurements of one number. Any two of them leave a loss of 2 or more. -/
def apart : Robust := ⟨⟨1, [⟨[(0, 1)], 0⟩, ⟨[(0, 1)], 2⟩, ⟨[(0, 1)], 4⟩], 1, 1, 1⟩⟩

example : Answer.no.Holds K (.sparse (target apart)) := fun ⟨w, _, fit, within⟩ => by
  have ⟨budget, x, fits⟩ := sound (by decide) fit within
  change countTo 3 _ ≤ 1 at budget
  change sumTo 3 _ ≤ _ at fits
  simp only [countTo_succ, countTo_zero] at budget
  simp [sumTo_succ, apart, Row.residual, Semiring.one_mul, Semiring.add_zero] at fits
  have two (a b half : K) (gap : (b - a) ^ 2 = 2 * half) :
      half ≤ (x 0 - a) ^ 2 + (x 0 - b) ^ 2 := by
    have := sq_nonneg (2 * x 0 - a - b)
    rw [show (2 * x 0 - a - b) ^ 2 = 2 * ((x 0 - a) ^ 2 + (x 0 - b) ^ 2 - half) by grind] at this
    generalize (x 0 - a) ^ 2 + (x 0 - b) ^ 2 = loss at *
    grind
  have := two 0 2 2 (by grind)
  have := two 2 4 2 (by grind)
  have := two 0 4 8 (by grind)
  generalize (x 0 - 0) ^ 2 = first, (x 0 - 2) ^ 2 = second, (x 0 - 4) ^ 2 = third at *
  grind

def rule : Rule where
  forward := forward
  sameAnswer {source _} formed built := by
    cases source <;> cases built
    exact same_answer formed

end Hardreg.RobustToSparse
