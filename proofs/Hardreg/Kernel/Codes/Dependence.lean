import Hardreg.Kernel.Cases.Dot

/-!
# From a dependence over an ordered field to one modulo `p`

Linear equations in integers that have a non-zero solution in a field have one in integers, by
elimination. It can be divided by `p` until it is not 0 modulo `p`.
-/
namespace Hardreg.Codes
open Lean.Grind

variable {K : Type} [OrderedField K] {n : Nat} {f g z : Nat → Int} {p : Int}

/-- The inner product of two vectors of `n` integers. -/
def inner : Nat → (f z : Nat → Int) → Int
  | 0, _, _ => 0
  | n + 1, f, z => inner n f z + f n * z n

theorem inner_first (n : Nat) (f z : Nat → Int) :
    inner (n + 1) f z = f 0 * z 0 + inner n (fun j => f (j + 1)) fun j => z (j + 1) := by
  induction n with
  | zero => simp [inner]
  | succ n ih => rw [inner, ih, inner, Int.add_assoc]

theorem inner_comm (n : Nat) (f z : Nat → Int) : inner n f z = inner n z f := by
  induction n <;> grind [inner]

theorem inner_congr {y : Nat → Int} (same : ∀ j < n, f j * z j = g j * y j) :
    inner n f z = inner n g y := by
  induction n <;> grind [inner]

theorem inner_linear (n : Nat) (s t : Int) (f g z : Nat → Int) :
    inner n (fun j => s * f j + t * g j) z = s * inner n f z + t * inner n g z := by
  induction n <;> grind [inner]

theorem inner_scale {y : Nat → Int} (s : Int) (same : ∀ j < n, z j = s * y j) :
    inner n f z = s * inner n f y := by
  induction n <;> grind [inner]

theorem dvd_inner (each : ∀ j < n, p ∣ f j * z j) : p ∣ inner n f z := by
  induction n with
  | zero => exact Int.dvd_zero p
  | succ n ih => exact Int.dvd_add (ih (by grind)) (each n (by omega))

/-- Only the remainders of `f` matter. -/
theorem dvd_inner_iff (same : ∀ j < n, f j % p = g j % p) : p ∣ inner n f z ↔ p ∣ inner n g z := by
  suffices inner n f z % p = inner n g z % p by simp only [Int.dvd_iff_emod_eq_zero, this]
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [inner, inner, Int.add_emod, Int.mul_emod, ih (by grind), same n (by omega),
      ← Int.mul_emod, ← Int.add_emod]

def unit (i j : Nat) : Int := if j = i then 1 else 0

theorem inner_unit (n i : Nat) (z : Nat → Int) : inner n (unit i) z = if i < n then z i else 0 := by
  induction n <;> grind [inner, unit]

/-- Each equation in integers that holds of `v` holds of `z`. -/
def Follows (n : Nat) (z : Nat → Int) (v : Nat → K) : Prop :=
  ∀ f : Nat → Int, (sumTo n fun j => (f j : K) * v j) = 0 → inner n f z = 0

variable {v : Nat → K}

theorem Follows.zero {j : Nat} (follows : Follows n z v) (inside : j < n) (zero : v j = 0) :
    z j = 0 := by
  have := follows (unit j) <| sum_eq_zero fun i _ => by
    by_cases same : i = j <;>
      simp [unit, same, zero, Ring.intCast_zero, Semiring.zero_mul, Semiring.mul_zero]
  rwa [inner_unit, if_pos inside] at this

theorem exists_whole (nonzero : ∃ j < n, v j ≠ 0) : ∃ z, Follows n z v ∧ ∃ j < n, z j ≠ 0 := by
  induction n with
  | zero => simp at nonzero
  | succ n ih =>
    by_cases bound : ∃ e : Nat → Int, (sumTo (n + 1) fun j => (e j : K) * v j) = 0 ∧ e n ≠ 0
    · -- The equation `e` gives the last entry from the others.
      obtain ⟨e, holds, lead⟩ := bound
      rw [sumTo_succ] at holds
      obtain ⟨y, follows, i, inside, entry⟩ := ih <| Classical.byContradiction fun none => by
        rw [sumTo, sum_eq_zero (by grind)] at holds
        have : (e n : K) ≠ 0 := by rwa [← ofRat_intCast, Ne, ofRat_eq_zero, Rat.intCast_eq_zero_iff]
        have : v n = 0 := (Field.of_mul_eq_zero (by grind)).resolve_left this
        grind
      refine ⟨fun j => if j = n then -inner n e y else e n * y j, fun f also => ?_, i, by omega, ?_⟩
      · have cleared := follows (fun j => e n * f j + -f n * e j) <| by
          rw [sumTo_succ] at also
          simp only [Ring.intCast_add, Ring.intCast_mul, Ring.intCast_neg, Semiring.right_distrib,
            Semiring.mul_assoc, sumTo, sum_add, sum_mul_left] at holds also ⊢
          grind only
        rw [inner_linear] at cleared
        rw [inner, inner_scale (y := y) (e n) (by grind)]
        grind only
      · simpa [Nat.ne_of_lt inside] using Int.mul_ne_zero lead entry
    · refine ⟨unit n, fun f holds => ?_, n, by omega, by simp [unit]⟩
      rw [inner_comm, inner_unit, if_pos n.lt_succ_self]
      exact Classical.not_not.mp fun lead => bound ⟨f, holds, lead⟩

theorem exists_modular (large : 2 ≤ p) (nonzero : ∃ j < n, v j ≠ 0) :
    ∃ z, Follows n z v ∧ ¬ ∀ j < n, p ∣ z j := by
  obtain ⟨z, follows, j, inside, entry⟩ := exists_whole nonzero
  induction size : (z j).natAbs using Nat.strongRecOn generalizing z with
  | ind _ ih =>
    by_cases all : ∀ j < n, p ∣ z j
    · have divided (j) (inside : j < n) : z j = p * (z j / p) :=
        (Int.mul_ediv_cancel' (all j inside)).symm
      have := congrArg Int.natAbs (divided j inside)
      rw [Int.natAbs_mul] at this
      have := Nat.mul_le_mul_right (z j / p).natAbs (show 2 ≤ p.natAbs by omega)
      refine ih _ (by omega) (z · / p) (fun f holds => ?_) (by grind) rfl
      exact (Int.mul_eq_zero.mp (inner_scale p divided ▸ follows f holds)).resolve_left (by omega)
    · exact ⟨z, follows, all⟩

end Hardreg.Codes
