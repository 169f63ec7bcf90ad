import Hardreg.Kernel.Cases.Memo
import Hardreg.Kernel.Cases.Units

/-!
# The products of a vector with all columns

These products are most of the work on wide data, and most of their cost would be allocation. Where
they fit, they are summed in machine words. Otherwise a run of 32 entries of a row is kept as the
digits of one long number. If the base is large enough, a combination of those numbers has the
columns' products as its digits.
-/
namespace Hardreg.Cases

def column (rows : List (Array Int)) (j : Nat) : List Int := rows.map (·.getD j 0)

def pack (base : Nat) (digit : Nat → Int) (start : Nat) : Nat → Int
  | 0 => 0
  | count + 1 => digit start + base * pack base digit (start + 1) count

/-- The digits may be negative. -/
def unpack (base : Nat) (number : Int) : Nat → List Int
  | 0 => []
  | count + 1 =>
    let digit := number.bmod base
    digit :: unpack base ((number - digit) / base) count

theorem unpack_pack {base : Nat} {digit : Nat → Int} (small : ∀ j, 2 * (digit j).natAbs < base)
    (start count : Nat) :
    unpack base (pack base digit start count) count = (List.range' start count).map digit := by
  induction count generalizing start with
  | zero => rfl
  | succ count ih =>
    have := small start
    have first : (digit start).bmod base = digit start := Int.bmod_eq_of_le (by omega) (by omega)
    rw [unpack, pack, Int.add_mul_bmod_self_left, first, Int.add_comm, Int.add_sub_cancel,
      Int.mul_ediv_cancel_left _ (by omega), ih, List.range'_succ, List.map_cons]

theorem dot_linear {α : Type} (c : Int) (f g : α → Int) (l : List α) (y : List Int) :
    dot (l.map fun a => f a + c * g a) y = dot (l.map f) y + c * dot (l.map g) y := by
  induction l generalizing y <;> cases y <;> simp [dot, *]
  grind

theorem dot_pack (base : Nat) (rows : List (Array Int)) (y : List Int) (start count : Nat) :
    dot (rows.map fun z => pack base (z.getD · 0) start count) y =
      pack base (fun j => dot (column rows j) y) start count := by
  induction count generalizing start with
  | zero => induction rows generalizing y <;> cases y <;> simp_all [dot, pack]
  | succ count ih => simp only [pack, dot_linear, ih, column]

def sumAbs (y : List Int) : Nat := (y.map Int.natAbs).sum

theorem natAbs_dot_le {most : Nat} {u : List Int} (small : ∀ a ∈ u, a.natAbs ≤ most)
    (y : List Int) : (dot u y).natAbs ≤ most * sumAbs y := by
  fun_induction dot u y with
  | case2 => simp
  | case1 a u b y ih =>
    have ⟨first, later⟩ := List.forall_mem_cons.mp small
    have := ih later
    have := Int.natAbs_mul a b ▸ Nat.mul_le_mul_right b.natAbs first
    simp only [sumAbs, List.map_cons, List.sum_cons, Nat.mul_add] at *
    omega

theorem natAbs_column_le (rows : List (Array Int)) (j : Nat) :
    ∀ a ∈ column rows j, a.natAbs ≤ largestEntry rows := List.forall_mem_map.mpr fun z mem => by
  refine Nat.le_trans ?_ (le_greatest _ mem)
  unfold Array.getD
  split
  · rw [← Array.foldr_toList]
    exact le_greatest Int.natAbs (by simp)
  · simp

/-- Add the product of column `j` with a vector, modulo `2 ^ 64`. -/
def wordDot (j : Nat) (sum : Int64) : List (Array Int) → List Int → Int64
  | z :: rows, a :: y => wordDot j (sum + .ofInt (z.getD j 0) * .ofInt a) rows y
  | _, _ => sum

theorem wordDot_eq (j : Nat) (sum : Int64) (rows : List (Array Int)) (y : List Int) :
    wordDot j sum rows y = sum + .ofInt (dot (column rows j) y) := by
  induction rows generalizing sum y <;> cases y <;>
    simp_all [wordDot, column, dot, Int64.ofInt_add, Int64.ofInt_mul, Int64.add_assoc]

structure Packed where
  size : Nat
  rows : List (Array Int)
  largest : Nat
  base : Nat
  runs : Memo (List Int)

/-- The base suits each vector whose `sumAbs` is at most `most`. -/
def Packed.of (size : Nat) (rows : List (Array Int)) (largest most : Nat) : Packed :=
  let base := 2 * (largest * most) + 1
  ⟨size, rows, largest, base, .of (size / 32 + 1) fun run =>
    rows.map fun z => pack base (z.getD · 0) (32 * run) 32⟩

def Packed.times (packed : Packed) (y : List Int) : Memo Int :=
  if packed.largest * sumAbs y < 2 ^ 63 then
    .of packed.size fun j => (wordDot j 0 packed.rows y).toInt
  else
    let runs := Memo.of (packed.size / 32 + 1) fun run =>
      unpack packed.base (dot (packed.runs.get run) y) 32
    .of packed.size fun j => (runs.get (j / 32)).getD (j % 32) 0

theorem Packed.times_eq {size most : Nat} {rows : List (Array Int)} {y : List Int}
    (suits : sumAbs y ≤ most) :
    ((Packed.of size rows (largestEntry rows) most).times y).get =
      fun j => dot (column rows j) y := by
  funext j
  have small (j) := natAbs_dot_le (natAbs_column_le rows j) y
  unfold times
  split <;> simp only [of, Memo.get_of, dot_pack, wordDot_eq, Int64.zero_add] at *
  · have := small j
    exact Int64.toInt_ofInt_of_le (by omega) (by omega)
  · rw [unpack_pack fun j => ?_]
    · simp [Nat.mod_lt, Nat.div_add_mod]
    · have := small j
      have := Nat.mul_le_mul_left (largestEntry rows) suits
      omega

theorem sumAbs_column_le (rows : List (Array Int)) (j : Nat) :
    sumAbs (column rows j) ≤ rows.length * largestEntry rows := by
  have := natSum_le_natSum (natAbs_column_le rows j)
  simpa [sumAbs, column, Function.comp_def, List.map_const'] using this

end Hardreg.Cases
