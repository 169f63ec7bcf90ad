import Hardreg.Algebra.Form

/-!
# Clearing the pivots' columns from one row, in integers

The steps and the count of their work are those of Python's `Echelon.add`, so that the two checkers
refuse the same files. No theorem depends on the order of the steps, or on the count.
-/
namespace Hardreg.Elimination
open Lean.Grind Std

variable {K : Type} [OrderedField K]

def bitLength (a : Int) : Nat := if a = 0 then 0 else a.natAbs.log2 + 1

/-- The length of the longest. -/
def bitsIn (terms : WholeTerms) : Nat := terms.foldl (max · <| bitLength ·.2) 0

/-- A product of numbers with fewer bits than this is one unit of work. -/
def short : Nat := 512

/-- The work of so many products of numbers of these lengths. -/
def products (count bits otherBits : Nat) : Nat :=
  count * (1 + bits / short) * (1 + otherBits / short)

/-- A combination of rows that gives `lead` in some column, and `rest` in the earlier ones. -/
structure Pivot where
  lead : Int
  rest : WholeTerms
  combination : WholeTerms
  /-- How many pivots there were before it. -/
  rank : Nat
  size : Nat := 1 + rest.length + combination.length
  bits : Nat := max (bitLength lead) (max (bitsIn rest) (bitsIn combination))

/-- The pivots so far, by column. -/
abbrev Pivots := TreeMap Nat Pivot

/-- A row on its way through the pivots, and the combination of the matrix's rows that gives it. -/
structure Line where
  row : Form
  combination : Form

/-- The least `scale` and `factor` with `scale * a = factor * lead`. -/
def cofactors (a lead : Int) : Int × Int :=
  if a % lead = 0 then (1, a / lead) else
    let common : Int := a.gcd lead
    (lead / common, a / common)

def Line.clear (line : Line) (column : Nat) (pivot : Pivot) (scale factor : Int) : Line :=
  let ⟨row, combination⟩ := line
  ⟨(Form.scale (row.erase column) scale).add (-factor) pivot.rest,
    (combination.scale scale).add (-factor) pivot.combination⟩

/-- Make the line primitive, and positive on row `i`. -/
def Line.cancel (line : Line) (i : Nat) : Line :=
  let content := line.row.content (line.combination.content 0)
  let common := if line.combination.getD i 0 < 0 then -content else content
  if common = 0 then line else ⟨line.row.divide common, line.combination.divide common⟩

def Line.size (line : Line) : Nat := line.row.size + line.combination.size

def Line.bits (line : Line) : Nat := max (bitsIn line.row.toList) (bitsIn line.combination.toList)

def Line.ownBits (line : Line) (i : Nat) : Nat := bitLength (line.combination.getD i 0)

structure Sweep where
  line : Line
  /-- The columns to clear, by rank. A pivot holds no earlier pivot's column, so none comes back. -/
  due : TreeMap Nat Nat
  /-- About the bits in the line's longest number. -/
  longest : Nat
  /-- The bits of the line's own coefficient when it was last cancelled. -/
  cancelled : Nat := 0
  work : Nat

def schedule (pivots : Pivots) (due : TreeMap Nat Nat) (terms : WholeTerms) : TreeMap Nat Nat :=
  terms.foldl (fun due (j, _) => match pivots[j]? with
    | some pivot => due.insert pivot.rank j
    | none => due) due

namespace Sweep

def cancel (s : Sweep) (i : Nat) : Sweep :=
  let work := s.work + products s.line.size s.longest (s.line.ownBits i)
  let line := s.line.cancel i
  { s with line, work, longest := line.bits, cancelled := line.ownBits i }

def clear (s : Sweep) (pivots : Pivots) (i column : Nat) (pivot : Pivot) : Sweep :=
  let ⟨line, due, longest, cancelled, work⟩ := s -- so that the trees change in place
  let (scale, factor) := cofactors (line.row.getD column 0) pivot.lead
  let (work, longest) := if scale = 1 then (work, longest)
    else (work + products line.size longest (bitLength scale), longest + bitLength scale)
  let longest := max longest (bitLength factor + pivot.bits)
  let work := work + products pivot.size longest (min (bitLength factor) pivot.bits)
  let due := schedule pivots due (pivot.rest.filter (!line.row.contains ·.1))
  let next : Sweep := ⟨line.clear column pivot scale factor, due, longest, cancelled, work⟩
  -- The scales pile up as a common factor, which is too dear to look for at every step.
  if scale ≠ 1 ∧ 2 * next.cancelled + short < next.line.ownBits i then next.cancel i else next

/-- Clear the columns that are due, oldest pivot first, which keeps the numbers short. Stop early
if the work passes `most`. -/
def run (pivots : Pivots) (i : Nat) (most : Option Nat) : (fuel : Nat) → Sweep → Sweep
  | fuel + 1, s =>
    match s.due.minEntry?.filter fun _ => most.all (s.work ≤ ·) with
    | some (rank, column) =>
      let s := { s with due := s.due.erase rank }
      match pivots[column]?.filter fun _ => s.line.row.contains column with
      | some pivot => run pivots i most fuel (s.clear pivots i column pivot)
      | none => run pivots i most fuel s
    | none => s
  | 0, s => s

end Sweep

/-- Take row `i` through the pivots, when so much `work` has been done. -/
def sweep (pivots : Pivots) (i : Nat) (row : WholeTerms) (work : Nat) (most : Option Nat) : Sweep :=
  let s := Sweep.run pivots i most pivots.size {
    line := ⟨.add ∅ 1 row, .add ∅ 1 [(i, 1)]⟩
    due := schedule pivots ∅ row, longest := bitsIn row, work := work + row.length + 1 }
  if s.line.combination.getD i 0 = 1 then s else s.cancel i

/-! ## What holds throughout -/

structure WholeMatrix where
  width : Nat
  rows : Array WholeTerms

def WholeMatrix.times (A : WholeMatrix) (x : Nat → K) (i : Nat) : K := A.rows[i]!.value x

variable {A : WholeMatrix} {pivots : Pivots} {pivot : Pivot} {line : Line} {i n column : Nat}

variable (K) in
structure Pivot.Valid (A : WholeMatrix) (column : Nat) (pivot : Pivot) : Prop where
  inside : column < A.width
  nonzero : pivot.lead ≠ 0
  earlier : pivot.rest.Below column
  ofRows : pivot.combination.Below A.rows.size
  gives : ∀ x : Nat → K,
    pivot.combination.value (A.times x) = (pivot.lead : K) * x column + pivot.rest.value x

variable (K) in
def Pivots.Valid (A : WholeMatrix) (pivots : Pivots) : Prop :=
  ∀ (column : Nat) (pivot : Pivot), pivots[column]? = some pivot → pivot.Valid K A column

/-- Every pivot's combination is 0 on `r`. -/
def Vanish (pivots : Pivots) (r : Nat → K) : Prop :=
  ∀ (column : Nat) (pivot : Pivot), pivots[column]? = some pivot → pivot.combination.value r = 0

variable (K) in
/-- The line's columns are below `n`, and with the pivots its combination spans `eᵢ`. -/
structure Line.Valid (A : WholeMatrix) (pivots : Pivots) (i n : Nat) (line : Line) : Prop where
  below : line.row.Below n
  ofRows : line.combination.Below A.rows.size
  gives : ∀ x : Nat → K, line.combination.value (A.times x) = line.row.value x
  spans : ∀ r : Nat → K, Vanish pivots r → line.combination.value r = 0 → r i = 0

theorem cast_ne_zero {a : Int} (nonzero : a ≠ 0) : (a : K) ≠ 0 := by
  rw [← ofRat_intCast]
  exact mt ofRat_eq_zero.mp (by simpa)

theorem cofactors_spec (a : Int) {lead : Int} (nonzero : lead ≠ 0) :
    (cofactors a lead).1 ≠ 0 ∧ (cofactors a lead).1 * a = (cofactors a lead).2 * lead := by
  unfold cofactors
  split
  · exact ⟨Int.one_ne_zero, by rw [Int.one_mul, Int.ediv_mul_cancel_of_emod_eq_zero ‹_›]⟩
  · have left := Int.ediv_mul_cancel (Int.gcd_dvd_left a lead)
    have right := Int.ediv_mul_cancel (Int.gcd_dvd_right a lead)
    dsimp only
    generalize a / _ = factor, lead / _ = scale, (a.gcd lead : Int) = common at *
    grind

theorem Line.Valid.clear {m : Nat} (valid : line.Valid K A pivots i m) (all : pivots.Valid K A)
    (found : pivots[column]? = some pivot) (below : Form.Below (line.row.erase column) n)
    (inside : column ≤ n) :
    let by_ := cofactors (line.row.getD column 0) pivot.lead
    (line.clear column pivot by_.1 by_.2).Valid K A pivots i n := by
  have old := all column pivot found
  have ⟨nonzero, cancels⟩ := cofactors_spec (line.row.getD column 0) old.nonzero
  generalize cofactors .. = by_ at *
  have cancels := congrArg (fun a : Int => (a : K)) cancels
  simp only [Ring.intCast_mul] at cancels
  refine ⟨(below.scale _).add _ fun term mem => Nat.lt_of_lt_of_le (old.earlier term mem) inside,
    (valid.ofRows.scale _).add _ old.ofRows, fun x => ?_, fun r vanish => ?_⟩ <;>
    simp only [Line.clear, Form.value_add, Form.value_scale, Ring.intCast_neg]
  · rw [valid.gives, old.gives, line.row.value_erase column, Semiring.left_distrib,
      ← Semiring.mul_assoc, cancels]
    grind only
  · rw [vanish column pivot found, Semiring.mul_zero, Semiring.add_zero, mul_eq_zero_iff]
    exact fun zero => valid.spans r vanish (zero.resolve_left (cast_ne_zero nonzero))

theorem Line.Valid.cancel (valid : line.Valid K A pivots i n) :
    (line.cancel i).Valid K A pivots i n := by
  unfold Line.cancel
  extract_lets content common
  have divides : common ∣ content := by unfold common; split <;> simp [Int.neg_dvd]
  have ⟨first, ofRow⟩ := line.row.content_divides (line.combination.content 0)
  have row := Form.value_divide (K := K) fun term mem => Int.dvd_trans divides (ofRow term mem)
  have combination := Form.value_divide (K := K) fun term mem =>
    Int.dvd_trans (Int.dvd_trans divides first) ((line.combination.content_divides 0).2 term mem)
  clear_value common
  split
  · exact valid
  have nonzero : (common : K) ≠ 0 := cast_ne_zero ‹_›
  refine ⟨valid.below.divide _, valid.ofRows.divide _, fun x => ?_,
    fun r vanish zero => valid.spans r vanish (by rw [combination, zero, Semiring.mul_zero])⟩
  have := valid.gives x
  rw [row, combination] at this
  generalize (common : K) = c at *
  grind only

theorem Sweep.run_valid (all : pivots.Valid K A) {most : Option Nat} {fuel : Nat} {s : Sweep}
    (valid : s.line.Valid K A pivots i A.width) :
    (s.run pivots i most fuel).line.Valid K A pivots i A.width := by
  fun_induction run pivots i most fuel s with
  | case1 fuel s rank column _ next pivot found ih =>
    have found := (Option.filter_eq_some_iff.mp found).1
    have cleared := valid.clear all found (n := A.width)
      (fun j mem => valid.below j (TreeMap.mem_of_mem_erase mem))
      (Nat.le_of_lt (all _ _ found).inside)
    apply ih
    simp only [Sweep.clear, apply_ite Sweep.line, Sweep.cancel]
    split
    · exact cleared.cancel
    · exact cleared
  | case2 _ _ _ _ _ _ _ ih => exact ih valid
  | case3 | case4 => exact valid

theorem sweep_valid (all : pivots.Valid K A) (inside : i < A.rows.size)
    (below : A.rows[i]!.Below A.width) (work : Nat) (most : Option Nat) :
    (sweep pivots i A.rows[i]! work most).line.Valid K A pivots i A.width := by
  have start (terms : WholeTerms) (x : Nat → K) : (Form.add ∅ 1 terms).value x = terms.value x := by
    rw [Form.value_add, (Form.below_empty 0).value_zero, Ring.intCast_one]
    grind
  have unit (r : Nat → K) : WholeTerms.value [(i, 1)] r = r i := by
    simp [Ring.intCast_one, Semiring.one_mul, Semiring.add_zero]
  unfold sweep
  extract_lets s
  have valid : s.line.Valid K A pivots i A.width := Sweep.run_valid all
    ⟨(Form.below_empty _).add 1 below, (Form.below_empty _).add 1 (by simpa [WholeTerms.Below]),
      fun x => by rw [start, start, unit, WholeMatrix.times],
      fun r _ => by rw [start, unit]; exact id⟩
  split
  · exact valid
  · exact valid.cancel

end Hardreg.Elimination
