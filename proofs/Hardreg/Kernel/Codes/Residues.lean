import Hardreg.Kernel.Cases.Packed
import Hardreg.Kernel.Codes.Dependence

/-!
# The matrix `M` modulo `p`, and its products

`M` is `[A b]`, with each column multiplied by the least common denominator of its entries.
-/
namespace Hardreg.Codes
open Cases Lean.Grind

variable {K : Type} [OrderedField K] {data : Regression} {p : Int}

/-- The rows of `M` modulo `p`. -/
def residues (data : Regression) (p : Int) : List (Array Int) :=
  let units := Units.of data
  data.rows.map fun row => (units.row row).map (· % p)

/-- Entry `i` of `Mz`. -/
def image (size : Nat) (rows : List (Array Int)) (z : Nat → Int) (i : Nat) : Int :=
  inner size (rows[i]!.getD · 0) z

/-- Modulo `p`, some `z` is not 0, but is 0 where `x` is, and `Mz` is 0 where `x` fits. -/
theorem exists_dependence (wf : data.wellFormed) (large : 2 ≤ p) (x : Nat → K) :
    ∃ z : Nat → Int, (¬ ∀ j < data.width + 1, p ∣ z j) ∧ (∀ j < data.width, x j = 0 → z j = 0) ∧
      ∀ i < data.rows.length, data.rows[i]!.residual x = 0 →
        p ∣ image (data.width + 1) (residues data p) z i := by
  have last : (Units.of data).point x data.width ≠ 0 := by rw [Units.point_width]; grind
  obtain ⟨z, follows, nonzero⟩ := exists_modular large ⟨_, data.width.lt_succ_self, last⟩
  refine ⟨z, nonzero, fun j below zero => follows.zero (by omega) ?_, fun i below fits => ?_⟩
  · rw [Units.point, if_neg (by exact Nat.ne_of_lt below), zero, Field.div_eq_mul_inv,
      Semiring.zero_mul, Semiring.zero_mul]
  · have value := Units.value_row (r := data.rows[i]!) wf (by simp [below]) x
    rw [fits, Semiring.mul_zero] at value
    have zero := follows _ value
    refine (dvd_inner_iff fun j _ => ?_).mp (zero ▸ Int.dvd_zero p)
    simp only [residues, List.length_map, below, getElem!_pos, List.getElem_map]
    generalize Units.row .. = row
    by_cases inside : j < row.size <;> simp [inside]

/-- Modulo `p`, the `vectors` times the `rows` make the matrix with these entries. -/
def multiplies (p : Int) (size : Nat) (vectors : List (List Int)) (rows : List (Array Int))
    (entry : Nat → Nat → Int) : Bool :=
  let packed := Packed.of size rows (largestEntry rows) (greatest vectors sumAbs)
  vectors.zipIdx.all fun (y, i) =>
    let product := packed.times y
    (List.range size).all fun j => product.get j % p == entry i j % p

theorem inner_dot (size : Nat) (rows : List (Array Int)) (y : List Int) (z : Nat → Int) :
    inner size (fun j => dot (column rows j) y) z =
      inner rows.length (y.getD · 0) (image size rows z) := by
  have zero (n z) : inner n (fun _ => 0) z = 0 := by induction n <;> simp [inner, *]
  induction rows generalizing y with
  | nil => exact zero ..
  | cons row rows ih =>
    cases y with
    | nil => exact (zero ..).trans (zero ..).symm
    | cons a y =>
      rw [inner_congr (g := fun j => a * row.getD j 0 + 1 * dot (column rows j) y) (y := z)
        (by simp [column, dot, Int.mul_comm]), inner_linear, ih, List.length_cons, inner_first,
        Int.one_mul]
      rfl

theorem multiplies_sound {size i : Nat} {vectors : List (List Int)} {rows : List (Array Int)}
    {entry : Nat → Nat → Int} (holds : multiplies p size vectors rows entry)
    (inside : i < vectors.length) (z : Nat → Int) :
    p ∣ inner size (entry i) z ↔
      p ∣ inner rows.length (vectors[i].getD · 0) (image size rows z) := by
  have row := List.all_eq_true.mp holds (vectors[i], i) (by simp [List.mem_zipIdx_iff_getElem?])
  simp only [Packed.times_eq (le_greatest sumAbs (List.getElem_mem inside)), List.all_eq_true,
    List.mem_range, beq_iff_eq] at row
  rw [← inner_dot, dvd_inner_iff row]

end Hardreg.Codes
