import Hardreg.Kernel.Cases.Packed
import Hardreg.Kernel.Codes.Dependence

/-!
# The matrix `M` modulo `p`, and its products

`M` is `[A b]`, with each column multiplied by the least common denominator of its entries.
-/
namespace Hardreg.Codes
open Cases Lean.Grind

variable {K : Type} [OrderedField K] {data : Regression} {p : Int}

def augmented (width : Nat) (row : Row) : List (Nat × Rat) := (width, row.b) :: row.terms

def denominators (data : Regression) : Array Nat :=
  (valuesByKey (data.width + 1) (data.rows.flatMap (augmented data.width))).map commonDenominator

def wholeRow (width : Nat) (denominators : Array Nat) (row : Row) : Array Int :=
  dense (width + 1) ((augmented width row).map fun (j, a) => (j, numeratorOver denominators[j]! a))

/-- The rows of `M` modulo `p`. -/
def residues (data : Regression) (p : Int) : List (Array Int) :=
  let denominators := denominators data
  data.rows.map fun row => (wholeRow data.width denominators row).map (· % p)

theorem denominators_eq {j : Nat} (inside : j < data.width + 1) :
    (denominators data)[j]! = commonDenominator
      (((data.rows.flatMap (augmented data.width)).filter (·.1 = j)).map (·.2)) := by
  simp [denominators, valuesByKey_eq, inside]

theorem denominator_ne_zero {j : Nat} (inside : j < data.width + 1) :
    ((denominators data)[j]! : K) ≠ 0 :=
  Field.natCast_ne_zero (denominators_eq inside ▸ Nat.ne_of_gt (commonDenominator_pos _))

/-- `(x, -1)` in the units of `M`. -/
def point (data : Regression) (x : Nat → K) (j : Nat) : K :=
  (if j = data.width then -1 else x j) / ((denominators data)[j]! : K)

theorem value_wholeRow (wf : data.wellFormed) {row : Row} (mem : row ∈ data.rows) (x : Nat → K) :
    value (data.width + 1) (wholeRow data.width (denominators data) row) (point data x) =
      row.residual x := by
  simp only [Regression.wellFormed, Bool.and_eq_true, List.all_eq_true, risingBelow_iff] at wf
  have below := List.forall_mem_map.mp (wf.2 row mem).1.2
  have inside : ∀ term ∈ augmented data.width row, term.1 < data.width + 1 := by grind [augmented]
  rw [wholeRow, value_dense (List.forall_mem_map.mpr inside), List.map_map,
    sum_congr (g := fun (j, a) => ofRat a * if j = data.width then -1 else x j)]
  · rw [augmented, List.map_cons, List.sum_cons, Row.residual,
      sum_congr (g := fun (j, a) => ofRat a * x j) (by grind)]
    grind
  · intro (j, a) held
    have scaled : (numeratorOver (denominators data)[j]! a : K) =
        ((denominators data)[j]! : K) * ofRat a := by
      rw [denominators_eq (inside _ held)]
      exact Units.cast_numerator (List.mem_map.mpr
        ⟨(j, a), List.mem_filter.mpr ⟨List.mem_flatMap.mpr ⟨row, mem, held⟩, by simp⟩, rfl⟩)
    have : ((denominators data)[j]! : K) ≠ 0 := denominator_ne_zero (inside _ held)
    simp only [Function.comp, point, scaled]
    generalize ((denominators data)[j]! : K) = scale at *
    grind only

/-- Entry `i` of `Mz`. -/
def image (size : Nat) (rows : List (Array Int)) (z : Nat → Int) (i : Nat) : Int :=
  inner size (rows[i]!.getD · 0) z

/-- Modulo `p`, some `z` is not 0, but is 0 where `x` is, and `Mz` is 0 where `x` fits. -/
theorem exists_dependence (wf : data.wellFormed) (large : 2 ≤ p) (x : Nat → K) :
    ∃ z : Nat → Int, (¬ ∀ j < data.width + 1, p ∣ z j) ∧ (∀ j < data.width, x j = 0 → z j = 0) ∧
      ∀ i < data.rows.length, data.rows[i]!.residual x = 0 →
        p ∣ image (data.width + 1) (residues data p) z i := by
  have last : point data x data.width ≠ 0 := by
    have := denominator_ne_zero (K := K) data.width.lt_succ_self
    rw [point, if_pos rfl]
    generalize ((denominators data)[data.width]! : K) = scale at *
    grind only
  obtain ⟨z, follows, nonzero⟩ := exists_modular large ⟨_, data.width.lt_succ_self, last⟩
  refine ⟨z, nonzero, fun j below zero => follows.zero (by omega) ?_, fun i below fits => ?_⟩
  · rw [point, if_neg (by omega), zero, Field.div_eq_mul_inv, Semiring.zero_mul]
  · have zero := follows _ ((value_wholeRow wf (by simp [below]) x).trans fits)
    refine (dvd_inner_iff fun j _ => ?_).mp (zero ▸ Int.dvd_zero p)
    simp only [residues, List.length_map, below, getElem!_pos, List.getElem_map]
    generalize wholeRow .. = row
    by_cases inside : j < row.size <;> simp [inside]

/-- Modulo `p`, the `vectors` times the `rows` make the matrix with these entries. -/
def multiplies (p : Int) (size : Nat) (vectors : List (List Int)) (rows : List (Array Int))
    (entry : Nat → Nat → Int) : Bool :=
  let packed := Packed.of size rows vectors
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
    p ∣ inner size (entry i) z ↔ p ∣ inner rows.length (vectors[i].getD · 0) (image size rows z) := by
  have row := List.all_eq_true.mp holds (vectors[i], i) (by simp [List.mem_zipIdx_iff_getElem?])
  simp only [Packed.times_eq (List.getElem_mem inside), List.all_eq_true, List.mem_range,
    beq_iff_eq] at row
  rw [← inner_dot, dvd_inner_iff row]

end Hardreg.Codes
