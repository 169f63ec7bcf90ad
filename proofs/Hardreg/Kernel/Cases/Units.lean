import Hardreg.Kernel.Cases.Dot
import Hardreg.Kernel.Cases.Quadratic

/-!
# The rows of `[A b]` in whole numbers

Each column has its denominators cleared, and `b` is column number `width`. A *point* is
`(x, -1)` in those units, so that a row's value at a point is its residual.
-/
namespace Hardreg.Cases
open Lean.Grind

variable {K : Type} [OrderedField K]

/-- The sum of the values that are listed with each key below `n`. -/
def dense (n : Nat) (entries : List (Nat × Int)) : Array Int :=
  entries.foldl (fun sums entry => sums.modify entry.1 (· + entry.2)) (.replicate n 0)

def value (n : Nat) (z : Array Int) (v : Nat → K) : K := sumTo n fun j => (z.getD j 0 : K) * v j

theorem cast_dense {n j : Nat} (entries : List (Nat × Int)) (inside : j < n) :
    ((dense n entries).getD j 0 : K) =
      (entries.map fun entry => if entry.1 = j then (entry.2 : K) else 0).sum := by
  suffices ∀ sums : Array Int, j < sums.size →
      ((entries.foldl (fun sums entry => sums.modify entry.1 (· + entry.2)) sums).getD j 0 : K) =
        (sums.getD j 0 : K) + (entries.map fun e => if e.1 = j then (e.2 : K) else 0).sum by
    rw [dense, this _ (by simpa)]
    simp [inside, Ring.intCast_zero, AddCommMonoid.zero_add]
  induction entries with
  | nil => simp [Semiring.add_zero]
  | cons entry entries ih =>
    intro sums below
    rw [List.foldl_cons, ih _ (by simpa)]
    by_cases same : entry.1 = j <;>
      simp [same, below, Array.getElem_modify, Ring.intCast_add, Semiring.add_assoc,
        AddCommMonoid.zero_add]

theorem value_dense {n : Nat} {entries : List (Nat × Int)} (inside : ∀ entry ∈ entries, entry.1 < n)
    (v : Nat → K) :
    value n (dense n entries) v = (entries.map fun entry => (entry.2 : K) * v entry.1).sum := by
  rw [value, sumTo_congr fun j below => by rw [cast_dense entries below, ← sum_mul_right], sumTo,
    sum_comm]
  refine sum_congr fun entry mem => ?_
  rw [sum_single List.nodup_range (List.mem_range.mpr (inside entry mem)) (by grind), if_pos rfl]

/-- A sum may leave out terms that are 0. -/
theorem sum_support {n : Nat} {l : List Nat} {f : Nat → K} (distinct : l.Nodup)
    (inside : ∀ j ∈ l, j < n) (zero : ∀ j < n, j ∉ l → f j = 0) : (l.map f).sum = sumTo n f := by
  have perm : l.Perm ((List.range n).filter (· ∈ l)) :=
    (List.perm_ext_iff_of_nodup distinct (List.nodup_range.filter _)).mpr (by grind)
  rw [sum_perm (perm.map f), sum_filter]
  exact sum_congr (by grind)

/-- Let the common denominator of the term's column cover it. Most often it already does. -/
def cover (common : Array Nat) (term : Nat × Rat) : Array Nat :=
  if common.getD term.1 1 % term.2.den = 0 then common else common.modify term.1 (·.lcm term.2.den)

theorem foldl_cover (terms : List (Nat × Rat)) {common : Array Nat} {j : Nat}
    (positive : 0 < common.getD j 1) :
    let found := (terms.foldl cover common).getD j 1
    0 < found ∧ common.getD j 1 ∣ found ∧
      ∀ term ∈ terms, term.1 = j → j < common.size → term.2.den ∣ found := by
  induction terms generalizing common with
  | nil => simpa using positive
  | cons term terms ih =>
    have size : (cover common term).size = common.size := by grind [cover]
    have step : (cover common term).getD j 1 =
        if term.1 = j ∧ j < common.size then (common.getD j 1).lcm term.2.den
        else common.getD j 1 := by
      unfold cover
      split
      next divides =>
        split
        next same => exact (Nat.lcm_eq_left (Nat.dvd_of_mod_eq_zero (same.1 ▸ divides))).symm
        next => rfl
      next => by_cases j < common.size <;> simp [*, Array.getElem_modify]
    have ⟨above, kept, covers⟩ := @ih (cover common term)
      (by rw [step]; split; exact Nat.lcm_pos positive term.2.den_pos; exact positive)
    rw [step] at kept
    refine ⟨above, Nat.dvd_trans ?_ kept,
      List.forall_mem_cons.mpr ⟨fun same inside => Nat.dvd_trans ?_ kept, size ▸ covers⟩⟩
    · split <;> simp [Nat.dvd_lcm_left]
    · simp [same, inside, Nat.dvd_lcm_right]

structure Units where
  width : Nat
  ofA : Array Nat
  ofB : Nat

def Units.of (p : Regression) : Units where
  width := p.width
  ofA := p.rows.foldl (fun common row => row.terms.foldl cover common) (.replicate p.width 1)
  ofB := commonDenominator (p.rows.map (·.b))

namespace Units

def ofColumn (units : Units) (j : Nat) : Nat := units.ofA.getD j 1

def terms (units : Units) (row : Row) : List (Nat × Int) :=
  row.terms.map fun term => (term.1, numeratorOver (units.ofColumn term.1) term.2)

def row (units : Units) (row : Row) : Array Int :=
  row.terms.foldl (init := dense (units.width + 1) [(units.width, numeratorOver units.ofB row.b)])
    fun sums term => sums.modify term.1 (· + numeratorOver (units.ofColumn term.1) term.2)

theorem row_eq (units : Units) (row : Row) : units.row row =
    dense (units.width + 1) ((units.width, numeratorOver units.ofB row.b) :: units.terms row) := by
  simp only [Units.row, dense, terms, List.foldl_cons, List.foldl_nil, List.foldl_map]

def loss (units : Units) (loss : Rat) : Rat := (units.ofB : Rat) ^ 2 * loss

def point (units : Units) (x : Nat → K) (j : Nat) : K :=
  if j = units.width then -1 else x j * (units.ofB : K) / (units.ofColumn j : K)

variable {p : Regression} {r : Row}

theorem point_width (x : Nat → K) : (of p).point x p.width = -1 := if_pos rfl

theorem terms_below (wf : p.wellFormed) (mem : r ∈ p.rows) :
    ∀ term ∈ (of p).terms r, term.1 < p.width := by
  simp only [Regression.wellFormed, Bool.and_eq_true, List.all_eq_true, risingBelow_iff] at wf
  exact List.forall_mem_map.mpr (List.forall_mem_map.mp (wf.2 r mem).1.2)

theorem ofColumn_covers (p : Regression) (j : Nat) : 0 < (of p).ofColumn j ∧
    ∀ r ∈ p.rows, ∀ term ∈ r.terms, term.1 = j → j < p.width → term.2.den ∣ (of p).ofColumn j := by
  have ⟨positive, _, covers⟩ :=
    foldl_cover (p.rows.flatMap (·.terms)) (common := .replicate p.width 1) (j := j)
      (by by_cases j < p.width <;> simp [*])
  simp only [List.foldl_flatMap, List.forall_mem_flatMap, Array.size_replicate] at positive covers
  exact ⟨positive, covers⟩

theorem cast_numerator {scale : Nat} {q : Rat} (divides : q.den ∣ scale) :
    (numeratorOver scale q : K) = (scale : K) * ofRat q := by
  rw [← ofRat_intCast, cast_numeratorOver divides, ofRat_mul, ofRat_natCast]

theorem value_terms (wf : p.wellFormed) (mem : r ∈ p.rows) (x : Nat → K) :
    (((of p).terms r).map fun term => (term.2 : K) * (of p).point x term.1).sum =
      ((of p).ofB : K) * (r.residual x + ofRat r.b) := by
  rw [Row.residual, AddCommGroup.sub_add_cancel, ← sum_mul_left, terms, List.map_map]
  refine sum_congr fun term held => ?_
  have below : term.1 < (of p).width := List.forall_mem_map.mp (terms_below wf mem) term held
  have ⟨positive, covers⟩ := ofColumn_covers p term.1
  have positive := OrderedRing.pos_natCast_of_pos (R := K) _ positive
  have := cast_numerator (K := K) (covers r mem term held rfl below)
  simp only [Function.comp, point, if_neg (Nat.ne_of_lt below), this]
  generalize ((of p).ofColumn term.1 : K) = a, ((of p).ofB : K) = b at *
  grind

theorem value_row (wf : p.wellFormed) (mem : r ∈ p.rows) (x : Nat → K) :
    value (p.width + 1) ((of p).row r) ((of p).point x) = ((of p).ofB : K) * r.residual x := by
  have : (numeratorOver (of p).ofB r.b : K) = ((of p).ofB : K) * ofRat r.b :=
    cast_numerator (den_dvd_commonDenominator (List.mem_map_of_mem mem))
  have below := terms_below wf mem
  rw [row_eq, show (of p).width = p.width from rfl, value_dense (by grind), List.map_cons,
    List.sum_cons, value_terms wf mem, this, point_width]
  grind

theorem le_of_scaled {floor : Rat} {reached : K}
    (le : ofRat ((of p).loss floor) ≤ ((of p).ofB : K) ^ 2 * reached) : ofRat floor ≤ reached := by
  have positive : (0 : K) < ((of p).ofB : K) :=
    OrderedRing.pos_natCast_of_pos _ (commonDenominator_pos _)
  apply (Field.IsOrdered.mul_le_mul_iff_of_pos_left (OrderedRing.mul_pos positive positive)).mp
  simpa [loss, Semiring.pow_two] using le

end Units

/-! ## The matrix `M` of the bounds -/

/-- A Gram matrix, with the floor taken off the entry `b·b`. -/
def lowered (gram : Nat → Nat → Int) (width : Nat) (floor : Rat) (a b : Nat) : Rat :=
  if a = width ∧ b = width then gram a b - floor else gram a b

variable {gram : Nat → Nat → Int} {width : Nat} {floor : Rat}

theorem lowered_symmetric (symmetric : Symmetric gram) : Symmetric (lowered gram width floor) :=
  fun a b => by simp only [lowered, symmetric a b, and_comm]

theorem form_lowered {l : List Nat} {v : Nat → K} (distinct : l.Nodup) (mem : width ∈ l)
    (point : v width = -1) : form (lowered gram width floor) l v =
      quadratic (fun a b => (gram a b : K)) l v - ofRat floor := by
  rw [form, quadratic_add_square (T := fun a b => (gram a b : K)) (-ofRat floor)
    (fun a => if a = width then 1 else 0) (by grind [lowered, ofRat_sub, ofRat_intCast]),
    sum_single distinct mem (by grind)]
  grind

def largestEntry (rows : List (Array Int)) : Nat :=
  greatest rows (·.foldr (fun a most => max a.natAbs most) 0)

end Hardreg.Cases
