import Hardreg.Kernel.Cases.Packed
import Hardreg.Kernel.Cases.Tree
import Hardreg.Kernel.Question

/-! # A sparse instance in whole numbers, with its ridge rows summed up -/
namespace Hardreg.Cases
open Lean.Grind

variable {K : Type} [OrderedField K]

/-- The row adds a multiple of some `x j ^ 2` to the loss. -/
def isRidge (row : Row) : Bool := row.b == 0 && row.terms.length == 1

structure Design where
  width : Nat
  free : List Nat
  items : List Nat
  /-- The data rows of `[A b]`. -/
  rows : List (Array Int)
  /-- The sum of the squares of each column on the ridge rows. -/
  ridge : Array Int
  floor : Rat

namespace Design

def of (p : Sparse) (floor : Rat) : Design :=
  let units := Units.of p.toRegression
  { p with
    items := (Model.sparse p).items
    rows := (p.rows.filter (!isRidge ·)).map units.row
    ridge := dense (p.width + 1) <| (p.rows.filter isRidge).flatMap fun row =>
      (units.terms row).map fun term => (term.1, term.2 * term.2)
    floor := units.loss floor }

def loss (d : Design) (v : Nat → K) : K :=
  (d.rows.map fun z => value (d.width + 1) z v ^ 2).sum + value (d.width + 1) d.ridge (v · ^ 2)

/-- `v` is a point that has non-zeros only in free and chosen columns. -/
structure Uses (d : Design) (chosen : Nat → Bool) (v : Nat → K) : Prop where
  point : v d.width = -1
  zero : ∀ j ∈ d.items, ¬ chosen j → v j = 0

variable (K) in
def Good (d : Design) (chosen : Nat → Bool) : Prop :=
  ∀ v : Nat → K, d.Uses chosen v → ofRat d.floor ≤ d.loss v

variable (K) in
structure Valid (d : Design) : Prop where
  free : d.free.Nodup
  items : d.items.Nodup
  below : ∀ j ∈ d.free, j < d.width
  mem_items : ∀ j, j ∈ d.items ↔ j < d.width ∧ j ∉ d.free
  ridge : ∀ j < d.width + 1, (0 : K) ≤ (d.ridge.getD j 0 : K)

variable {p : Sparse} {floor : Rat} {d : Design}

theorem valid_of (wf : (Problem.sparse p).wellFormed) : (of p floor).Valid K := by
  simp only [Problem.wellFormed, Bool.and_eq_true, risingBelow_iff] at wf
  refine ⟨nodup_of_rising wf.2.1, Model.nodup_items (.sparse p), wf.2.2, by simp [of, Model.items],
    fun j (below : j < p.width + 1) => ?_⟩
  rw [of, cast_dense _ below, sum_flatMap]
  refine sum_nonneg fun row _ => sum_nonneg (List.forall_mem_map.mpr fun term _ => ?_)
  have := sq_nonneg (term.2 : K)
  simp only [Ring.intCast_mul]
  grind

theorem loss_of (wf : p.wellFormed) (x : Nat → K) :
    (of p floor).loss ((Units.of p.toRegression).point x) =
      ((Units.of p.toRegression).ofB : K) ^ 2 * (p.rows.map fun row => row.residual x ^ 2).sum := by
  simp only [loss, of]
  rw [value_dense, sum_flatMap, List.map_map, sum_filter, sum_filter, ← sum_add, ← sum_mul_left]
  · refine sum_congr fun row mem => ?_
    cases ridged : isRidge row
    · simp only [Function.comp, Units.value_row wf mem]
      grind
    · simp only [isRidge, Bool.and_eq_true, beq_iff_eq, List.length_eq_one_iff] at ridged
      obtain ⟨zero, term, single⟩ := ridged
      have := Units.value_terms wf mem x
      simp [Units.terms, single, zero, Ring.intCast_mul] at this ⊢
      grind
  · simp only [List.forall_mem_flatMap, List.forall_mem_map]
    exact fun row mem term held =>
      Nat.lt_succ_of_lt (Units.terms_below wf (List.mem_filter.mp mem).1 term held)

theorem hasFloor {k : Nat} (wf : p.wellFormed)
    (closed : Case.Closed ⟨[], []⟩ (of p floor).items k ((of p floor).Good K)) :
    (Problem.sparse p).HasFloor K k floor := fun _ reaches => by
  obtain ⟨chosen, x, within, only, rfl⟩ := (Model.reaches_iff (m := .sparse p)).mp reaches
  rw [sumTo_getElem! p.rows (·.residual x ^ 2)]
  refine Units.le_of_scaled (loss_of wf x ▸ closed chosen ⟨within, nofun, nofun⟩ _
    ⟨Units.point_width x, fun j mem unused => ?_⟩)
  have ⟨below, item⟩ : j < p.width ∧ j ∉ p.free := by simpa [of, Model.items] using mem
  have zero : x j = 0 := Classical.not_not.mp (mt (only j below item) unused)
  rw [Units.point, if_neg (by exact Nat.ne_of_lt below), zero]
  grind

/-! ## The Gram matrix -/

def gram (d : Design) (columns : Nat → List Int) (a b : Nat) : Int :=
  dot (columns a) (columns b) + if a = b then d.ridge.getD a 0 else 0

theorem gram_symmetric {columns : Nat → List Int} : Symmetric (d.gram columns) := fun a b => by
  grind [gram, dot_comm]

/-- `v` is 0 outside these columns, which differ. -/
structure Support (d : Design) (l : List Nat) (v : Nat → K) : Prop where
  distinct : l.Nodup
  inside : ∀ j ∈ l, j < d.width + 1
  zero : ∀ j < d.width + 1, j ∉ l → v j = 0

theorem Support.value_eq {l : List Nat} {v : Nat → K} (support : d.Support l v) (z : Array Int) :
    value (d.width + 1) z v = (l.map fun j => (z.getD j 0 : K) * v j).sum :=
  (sum_support support.distinct support.inside fun j below out => by
    rw [support.zero j below out, Semiring.mul_zero]).symm

theorem Support.loss_eq {l : List Nat} {v : Nat → K} (support : d.Support l v) :
    d.loss v = (l.map fun j => (d.ridge.getD j 0 : K) * v j ^ 2).sum +
      (d.rows.map fun z => (l.map fun j => (z.getD j 0 : K) * v j).sum ^ 2).sum := by
  have squares : d.Support l (v · ^ 2) := { support with zero := by simpa using support.zero }
  simp only [loss, support.value_eq, squares.value_eq]
  exact Semiring.add_comm ..

theorem Support.quadratic_eq {l : List Nat} {v : Nat → K} (support : d.Support l v) :
    quadratic (fun a b => (d.gram (column d.rows) a b : K)) l v = d.loss v := by
  rw [support.loss_eq, ← quadratic_diagonal _ support.distinct]
  refine quadratic_gram _ _ fun a b => ?_
  rw [gram, Ring.intCast_add, column, column, cast_dot, Semiring.add_comm]
  split <;> simp only [Ring.intCast_zero]

/-- The columns that every choice in the case may use. -/
def fitted (d : Design) (c : Case) : List Nat := c.used ++ d.free

/-- A point lies on `b`, the fitted columns, and any list that has the other chosen ones. -/
theorem support {c : Case} {k : Nat} {chosen : Nat → Bool} {v : Nat → K} {more : List Nat}
    (valid : d.Valid K) (own : c.Valid d.items) (admits : c.Admits d.items k chosen)
    (uses : d.Uses chosen v) (part : more.Sublist (c.undecided d.items))
    (all : ∀ j ∈ c.undecided d.items, chosen j → j ∈ more) :
    d.Support (more ++ d.width :: d.fitted c) v := by
  have ⟨_, _, _, _, _⟩ := valid
  have ⟨_, _⟩ := own
  have := (Case.nodup_undecided valid.items).sublist part
  have (j) (mem : j ∈ more) := Case.mem_undecided.mp (part.subset mem)
  simp only [Case.mem_undecided] at all
  clear part
  refine ⟨by grind [fitted], by grind [fitted], fun j _ _ => uses.zero j (by grind [fitted]) ?_⟩
  have := admits.barred j
  grind [fitted]

end Design
end Hardreg.Cases
