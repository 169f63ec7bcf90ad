import Hardreg.Kernel.Cases.Check
import Hardreg.Kernel.Codes.Residues
import Hardreg.Kernel.Codes.Vandermonde

/-!
# The check of a code

An exact fit would give a dependence modulo `p` among too few columns of the Vandermonde matrix `V`.
-/
namespace Hardreg
open Cases Codes

variable {K : Type} [OrderedField K] {code : Code} {n k : Nat}

namespace Code

/-- The entries of `V` modulo `p`. -/
def entry (p : Int) (points scales : Array Int) (i j : Nat) : Int :=
  scales[j]! * power p points[j]! i % p

/-- `V` has `n` columns, and the conditions on its points and scales hold. -/
structure Valid (code : Code) (n : Nat) : Prop where
  prime : Prime code.modulus
  points : code.points.length = n
  scales : code.scales.length = n
  range : ∀ a ∈ code.points ++ code.scales, 0 ≤ a ∧ a < code.modulus
  differ : (code.points.map Int.toNat).Nodup
  nonzero : 0 ∉ code.scales

/-- `V` sends no short vector but 0 to 0. -/
theorem Valid.independent (valid : code.Valid n) {c : Nat → Int} {support : List Nat}
    (inside : ∀ j ∈ support, j < n) (outside : ∀ j < n, j ∉ support → code.modulus ∣ c j)
    (rows : ∀ i < support.length,
      code.modulus ∣ inner n (entry code.modulus code.points.toArray code.scales.toArray i) c) :
    ∀ j < n, code.modulus ∣ c j := by
  obtain ⟨prime, rfl, scales, range, differ, nonzero⟩ := valid
  have scaled := vandermonde (a := (code.points[·]!)) (c := fun j => code.scales[j]! * c j) prime
    (fun i first j second divides => by
      simp only [first, second, getElem!_pos] at divides
      have := range code.points[i] (by simp)
      have := range code.points[j] (by simp)
      have := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs divides (by omega)
      exact (List.getElem_inj (h₀ := by simpa) (h₁ := by simpa) differ).mp (by simp; omega))
    inside (fun j below out => Int.dvd_mul_of_dvd_right (outside j below out))
    (fun i below => by
      rw [inner_congr (g := fun j => code.scales[j]! * code.points[j]! ^ i) (y := c) (by grind)]
      refine (dvd_inner_iff fun j _ => ?_).mp (rows i below)
      rw [entry, Int.emod_emod, Int.mul_emod, power_emod, ← Int.mul_emod, List.getElem!_toArray,
        List.getElem!_toArray])
  refine fun j below => (prime.dvd_mul (scaled j below)).resolve_left fun divides => ?_
  have mem : code.scales[j]! ∈ code.scales := by simp [scales, below]
  have := range _ (List.mem_append_right _ mem)
  exact nonzero (Int.eq_zero_of_dvd_of_natAbs_lt_natAbs divides (by omega) ▸ mem)

/-- All but the products, for so many columns of `V`, and rows and columns of `W`. -/
def checkNumbers (code : Code) (n height width : Nat) : Check Unit := do
  require (code.modulus < 2 ^ 31 && isPrime code.modulus.toNat) "code-modulus"
  require (code.points.length == n && code.scales.length == n && code.weights.length == height &&
    code.weights.all (·.length == width)) "code-shape"
  let numbers := code.points :: code.scales :: code.weights
  require (numbers.all (·.all fun a => 0 ≤ a && a < code.modulus)) "code-range"
  require (allDiffer (code.points.map Int.toNat) && !code.scales.contains 0) "code-points"

theorem checkNumbers_sound {height width : Nat}
    (passes : Passes (code.checkNumbers n height width)) :
    code.Valid n ∧ code.weights.length = height := by
  simp [checkNumbers] at passes
  obtain ⟨⟨-, prime⟩, ⟨⟨⟨points, scales⟩, height⟩, -⟩, ⟨first, second, -⟩, differ, nonzero⟩ :=
    passes
  exact ⟨⟨prime_of_isPrime prime, points, scales, List.forall_mem_append.mpr ⟨first, second⟩,
    nodup_of_allDiffer differ, nonzero⟩, height⟩

/-- Count the product of `M` with so many vectors, and the powers in so many entries of `V`. -/
def charge (data : Regression) (vectors powers : Nat) (effort : Effort) : Check Effort := do
  let effort ← (effort.earn data).chargeCells data.rows.length data.width
  limit "cells in a dense exact matrix" powers 20000000
  effort.charge (vectors * (data.rows.length + 8) * (data.width + 32) + 64 * powers)

def checkSparse (code : Code) (p : Sparse) (k : Nat) (effort : Effort) : Check Effort := do
  let (size, height) := (p.width + 1, k + 1 + p.free.length)
  code.checkNumbers size height p.rows.length
  let effort ← charge p.toRegression height (height * size) effort
  require (multiplies code.modulus size code.weights (residues p.toRegression code.modulus)
    (entry code.modulus code.points.toArray code.scales.toArray)) "code-product"
  return effort

theorem checkSparse_sound {p : Sparse} {before after : Effort} {x : Nat → K} {loss : K}
    (wf : p.wellFormed) (gives : Gives (code.checkSparse p k before) after) (fit : p.Fit k x loss) :
    ¬ loss ≤ 0 := fun exact => by
  classical
  simp only [checkSparse, gives_bind, gives_require, exists_unit] at gives
  obtain ⟨numbers, _, -, product, -⟩ := gives
  have ⟨valid, height⟩ := checkNumbers_sound numbers
  obtain ⟨within, rfl⟩ := fit
  obtain ⟨z, nonzero, unused, fitted⟩ := exists_dependence wf valid.prime.large x
  let used := (List.range p.width).filter fun j => j ∉ p.free ∧ x j ≠ 0
  have : used.length ≤ k := by
    rwa [← List.countP_eq_length_filter, ← countTo_eq_countP _ fun _ _ => decide_eq_true_iff.symm]
  refine nonzero (valid.independent (support := p.width :: used ++ p.free.filter (· < p.width))
    (by grind) (fun j _ _ => unused j (by grind) (by grind) ▸ Int.dvd_zero _) fun i below => ?_)
  refine (multiplies_sound product (by grind) z).mpr (dvd_inner fun row inside => ?_)
  rw [residues, List.length_map] at inside
  exact Int.dvd_mul_of_dvd_right (fitted row inside (sum_sq_le_zero.mp exact _ (by simp [inside])))

def checkRobust (code : Code) (p : Robust) (k : Nat) (effort : Effort) : Check Effort := do
  let (size, n) := (p.width + 1, p.rows.length)
  code.checkNumbers n size n
  let effort ← charge p.toRegression (size + min k n) (min k n * n) effort
  let M := residues p.toRegression code.modulus
  let (points, scales) := (code.points.toArray, code.scales.toArray)
  let V := (List.range (min k n)).map fun i =>
    (List.range n).map (entry code.modulus points scales i)
  require (multiplies code.modulus size code.weights M unit &&
    multiplies code.modulus size V M fun _ _ => 0) "code-product"
  return effort

theorem checkRobust_sound {p : Robust} {before after : Effort} {x : Nat → K} {loss : K}
    (wf : p.wellFormed) (gives : Gives (code.checkRobust p k before) after) (fit : p.Fit k x loss) :
    ¬ loss ≤ 0 := fun exact => by
  simp only [checkRobust, gives_bind, gives_require, exists_unit, Bool.and_eq_true] at gives
  obtain ⟨numbers, _, -, ⟨inverse, parity⟩, -⟩ := gives
  have ⟨valid, height⟩ := checkNumbers_sound numbers
  obtain ⟨ignored, within, rfl⟩ := fit
  rw [countTo_eq_countP ignored fun _ _ => .rfl, List.countP_eq_length_filter] at within
  rw [sumTo, sum_congr (g := fun i => (if ignored i then 0 else p.rows[i]!.residual x) ^ 2)
    (by grind), sum_sq_le_zero] at exact
  obtain ⟨z, nonzero, -, fitted⟩ := exists_dependence wf valid.prime.large x
  have length : (residues p.toRegression code.modulus).length = p.rows.length := List.length_map _
  have zero := valid.independent (support := (List.range p.rows.length).filter ignored) (by grind)
    (fun i inside kept => fitted i inside (by have := exact i; grind)) fun i below => by
      have := (multiplies_sound (i := i) parity (by grind) z).mp (dvd_inner (by simp))
      exact (dvd_inner_iff (by simp +contextual)).mp (length ▸ this)
  refine nonzero fun j inside => ?_
  have := (multiplies_sound inverse (height ▸ inside) z).mpr <|
    dvd_inner fun i below => Int.dvd_mul_of_dvd_right (zero i (length ▸ below))
  rwa [inner_unit, if_pos inside] at this

/-- Confirm that no `x` within the budget fits exactly. -/
def check (code : Code) (q : Question) (effort : Effort := {}) : Check Effort := do
  require (q.threshold == 0 && !q.below) "code-instance"
  match q.model with
  | .sparse p => code.checkSparse p q.k effort
  | .robust p => code.checkRobust p q.k effort

theorem check_sound {q : Question} {before after : Effort} (wf : q.model.problem.wellFormed)
    (gives : Gives (code.check q before) after) : q.Refuted K := by
  obtain ⟨m, k, threshold, below⟩ := q
  simp [check] at gives
  obtain ⟨⟨rfl, rfl⟩, gives⟩ := gives
  cases m <;> intro loss ⟨x, fit⟩ <;> simp only [Question.Met, ofRat_zero]
  · exact checkSparse_sound (Bool.and_eq_true_iff.mp wf).1 gives fit
  · exact checkRobust_sound wf gives fit

end Code
end Hardreg
