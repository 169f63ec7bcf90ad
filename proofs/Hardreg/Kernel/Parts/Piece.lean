import Hardreg.Kernel.Question
import Std.Data.HashMap
import Std.Data.TreeSet

/-!
# The own instance of some rows

Any `x` of the whole instance gives one of a piece, with the loss that it has on those rows. A piece
takes time to build that depends on its own entries alone.
-/
namespace Hardreg
open Std

variable {K : Type} [OrderedField K]

/-- The share of row `i` in the loss. -/
def Model.rowLoss (used : Nat → Bool) (x : Nat → K) (i : Nat) : Model → K
  | .sparse p => p.rows[i]!.residual x ^ 2
  | .robust p => if used i then 0 else p.rows[i]!.residual x ^ 2

theorem Model.Uses.rowLoss_le {m : Model} {used : Nat → Bool} {x : Nat → K} {loss : K}
    {rows : List Nat} (uses : m.Uses used x loss) (distinct : rows.Nodup)
    (inside : ∀ i ∈ rows, i < m.data.rows.length) : (rows.map (m.rowLoss used x)).sum ≤ loss := by
  rw [show loss = sumTo m.data.rows.length (m.rowLoss used x) by
    cases m; exact uses.2; exact uses]
  refine sum_le_of_subset distinct (fun i mem => List.mem_range.mpr (inside i mem)) fun i _ => ?_
  have := sq_nonneg (m.data.rows[i]!.residual x)
  cases m <;> grind [rowLoss, data]

/-- The columns that have a non-zero in these rows, in rising order. -/
def columnsOf (rows : List Row) : List Nat :=
  (TreeSet.ofList (rows.flatMap (·.terms.map (·.1)))).toList

theorem mem_columnsOf {rows : List Row} {j : Nat} :
    j ∈ columnsOf rows ↔ ∃ row ∈ rows, ∃ a, (j, a) ∈ row.terms := by
  simp [columnsOf]

/-- The rows, with each column replaced by its place among the `columns`. -/
def renumbered (rows : List Row) (columns : List Nat) : Regression :=
  let places := HashMap.ofList columns.zipIdx
  let rows := rows.map fun row => { row with terms := row.terms.map fun (j, a) => (places[j]!, a) }
  { width := columns.length, rows, k := 0, relaxedK := 0, threshold := 0 }

theorem residual_renumbered {rows : List Row} {i : Nat} (inside : i < rows.length) (x : Nat → K) :
    (renumbered rows (columnsOf rows)).rows[i]!.residual (x (columnsOf rows)[·]!) =
      rows[i].residual x := by
  simp only [renumbered, List.length_map, inside, getElem!_pos, List.getElem_map, Row.residual,
    List.map_map]
  refine congrArg (· - _) (sum_congr fun (j, a) mem => ?_)
  obtain ⟨place, below, rfl⟩ :=
    List.getElem_of_mem (mem_columnsOf.mpr ⟨_, List.getElem_mem inside, a, mem⟩)
  have distinct : ((columnsOf rows).zipIdx.map (·.1)).Pairwise fun i j => (i == j) = false := by
    rw [List.zipIdx_map_fst]
    exact TreeSet.distinct_toList.imp (by simp)
  have : (HashMap.ofList (columnsOf rows).zipIdx)[(columnsOf rows)[place]]! = place :=
    HashMap.getElem!_ofList_of_mem (beq_self_eq_true _)
      (List.pairwise_map.mp distinct) (by simp [List.mem_zipIdx_iff_getElem?])
  simp only [Function.comp, this]
  simp [below]

structure Piece where
  own : Model
  /-- The item of the whole instance that each of its own stands for. -/
  names : Array Nat

def Piece.items (piece : Piece) : List Nat := piece.own.items.map (piece.names[·]!)

/-- An instance, in a form that is quick to look up. -/
structure Indexed where
  rows : Array Row
  /-- The free columns, if the instance is sparse. -/
  free : Option (HashSet Nat)

def Model.indexed : Model → Indexed
  | .sparse p => ⟨p.rows.toArray, some (.ofList p.free)⟩
  | .robust p => ⟨p.rows.toArray, none⟩

def Indexed.piece (whole : Indexed) (chosen : List Nat) : Piece :=
  let rows := chosen.map (whole.rows[·]!)
  let columns := columnsOf rows
  match whole.free with
  | some free =>
    let names := columns.toArray
    ⟨.sparse ⟨renumbered rows columns, (List.range names.size).filter (names[·]! ∈ free)⟩, names⟩
  | none => ⟨.robust ⟨renumbered rows columns⟩, chosen.toArray⟩

variable {m : Model} {chosen : List Nat}

theorem Model.columnsOf_below (wf : m.data.wellFormed)
    (inside : ∀ i ∈ chosen, i < m.data.rows.length) {columns : List Nat}
    (same : columns = columnsOf (chosen.map (m.data.rows[·]!))) {c : Nat}
    (below : c < columns.length) : columns[c]! < m.data.width := by
  simp only [Regression.wellFormed, Bool.and_eq_true, List.all_eq_true, risingBelow_iff] at wf
  obtain ⟨_, mem, a, held⟩ := mem_columnsOf.mp (same ▸ show columns[c]! ∈ columns by simp [below])
  obtain ⟨i, chosen, rfl⟩ := List.mem_map.mp mem
  exact (wf.2 _ (by simp [inside i chosen])).1.2 _ (List.mem_map.mpr ⟨_, held, same ▸ rfl⟩)

theorem Model.piece_items (wf : m.problem.wellFormed)
    (inside : ∀ i ∈ chosen, i < m.data.rows.length) : (m.indexed.piece chosen).items ⊆ m.items := by
  refine List.forall_mem_map.mpr fun c mem => ?_
  cases m with
  | sparse p =>
    have := columnsOf_below (m := .sparse p) (Bool.and_eq_true_iff.mp wf).1 inside rfl (c := c)
    simp [indexed, Indexed.piece, items, renumbered, data, -List.getElem!_eq_getElem?_getD]
      at mem this ⊢
    grind
  | robust p =>
    simp [indexed, Indexed.piece, items, renumbered] at mem ⊢
    exact inside _ (by simp [mem])

theorem Model.piece_reaches {used : Nat → Bool} {x : Nat → K} {loss : K}
    (wf : m.problem.wellFormed) (inside : ∀ i ∈ chosen, i < m.data.rows.length)
    (uses : m.Uses used x loss) :
    (m.indexed.piece chosen).own.problem.Reaches ((m.indexed.piece chosen).items.countP used)
      (chosen.map (m.rowLoss used x)).sum := by
  refine reaches_iff.mpr ⟨fun c => used (m.indexed.piece chosen).names[c]!,
    (x (columnsOf (chosen.map (m.data.rows[·]!)))[·]!), Nat.le_of_eq List.countP_map.symm, ?_⟩
  have length (rows columns) : (renumbered rows columns).rows.length = rows.length :=
    List.length_map _
  rw [← sumTo_getElem!]
  cases m <;> simp only [indexed, Indexed.piece, Uses, data, List.getElem!_toArray, length,
    List.length_map]
  case sparse p =>
    refine ⟨fun c below item => uses.1 _ ?_ ?_, sumTo_congr fun i below => ?_⟩
    · exact columnsOf_below (m := .sparse p) (Bool.and_eq_true_iff.mp wf).1 inside rfl below
    · exact fun free => item (List.mem_filter.mpr ⟨List.mem_range.mpr below, by simpa using free⟩)
    · rw [residual_renumbered (by simpa)]
      simp [rowLoss, below]
  case robust p =>
    refine sumTo_congr fun i below => ?_
    rw [residual_renumbered (by simpa)]
    simp [rowLoss, below]

end Hardreg
