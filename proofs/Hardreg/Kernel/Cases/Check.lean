import Hardreg.Kernel.Cases.RobustBounds
import Hardreg.Kernel.Cases.SparseBounds
import Hardreg.Kernel.Certificate

/-!
# The check of a tree of cases

The shape is checked first and the work is counted, so that a costly tree is refused before any of
it is done. Then each leaf's bound is worked out.
-/
namespace Hardreg
open Cases Std

variable {K : Type} [OrderedField K] {tree : CaseTree} {k : Nat} {before after : Effort}

namespace Cases

/-- Count the cells of `[A b]`, before it is made dense. Many `entries` pay for more. -/
def Effort.chargeCells (effort : Effort) (height width : Nat) (entries := 0) : Check Effort := do
  limit "cells in a dense exact matrix" (height * width) (max 20000000 (4 * entries))
  effort.charge (height * width)

/-- The pivots and the borders of a leaf's matrix. -/
def Design.shape (d : Design) (free k : Nat) (bound : Bound) (depth : Depth) : Nat × Nat :=
  let allowed := d.width + 1 - depth.barred
  let pivots := if bound = .all then allowed else free + depth.used + 1
  (pivots, if k ≤ depth.used then 0 else allowed - pivots)

/-- What the leaves' work depends on, so that it is found only once. -/
structure Prices where
  free : Nat
  largest : Nat
  ridge : Nat

def Design.prices (d : Design) (tree : CaseTree) : Prices :=
  let largest := largestEntry d.rows
  let product := productWork largest * productWork (greatest tree.vectors sumAbs)
  { free := d.free.length, largest
    ridge := (d.width + 1) * (d.rows.length + 8) * product + floorWork d.floor largest 2 }

def Design.leafWork (d : Design) (prices : Prices) (k : Nat) (bound : Bound) (depth : Depth) :
    Nat :=
  if bound matches .ridge _ then prices.ridge else
    let (pivots, borders) := d.shape prices.free k bound depth
    d.width + 1 + eliminationWork pivots borders +
      floorWork d.floor prices.largest (pivots + borders)

/-- Only a pivot has a row of the Gram matrix kept, and the entries that are worked out are at most
those of these rows, or the runs of 32 that the leaves read. -/
def Design.gramWork (d : Design) (prices : Prices) (k : Nat) (all : List Leaf) : Nat :=
  let size := d.width + 1
  let grams := all.filter (!·.bound matches .ridge _)
  let gramRows := if grams.any (·.bound = .all) then size
    else prices.free + 1 + (grams.foldl (·.insertMany ·.used) (∅ : HashSet Nat)).size
  let entries := List.sum <| grams.map fun leaf =>
    let (pivots, borders) := d.shape prices.free k leaf.bound ⟨leaf.used.length, leaf.barred.length⟩
    (pivots + 1) * (pivots + borders)
  32 * min gramRows entries * size +
    min (32 * entries) (gramRows * size) * d.rows.length * productWork prices.largest

/-- The Gram matrix is kept as far as it is needed. A border needs no row of its own. -/
def Design.checkLeaves (d : Design) (largest k : Nat) (all : List Leaf) (effort : Effort) :
    Check Effort :=
  let size := d.width + 1
  let packed := Packed.of size d.rows largest
    (max (d.rows.length * largest) (greatest all (sumAbs ·.bound.vector)))
  let diagonal := Memo.of size fun a => let own := column d.rows a; dot own own + d.ridge.getD a 0
  let rows := Memo.of size fun a => packed.times (column d.rows a)
  let gram (a b : Nat) := if a = b then diagonal.get a else (rows.get a).get b
  all.foldlM (d.checkLeaf k gram packed.times) effort

def Sample.cells (s : Sample) : Nat := (s.width + 1) * (s.width + 2) / 2

def Sample.leafWork (s : Sample) (largest k : Nat) (bound : Bound) (depth : Depth) : Nat :=
  let size := s.width + 1
  let added := if bound = .all then depth.barred else depth.used
  let borders := if bound = .all ∨ k ≤ depth.used then 0 else s.rows.size - depth.barred
  eliminationWork size borders + floorWork s.floor largest (size + borders) +
    added * s.cells * productWork largest

def Sample.checkLeaves (s : Sample) (k : Nat) (all : List Leaf) (effort : Effort) : Check Effort :=
  let columns := s.columns s.items
  let total := Memo.of (s.width + 1) fun a => Memo.of (s.width + 1) (gram columns a)
  all.foldlM (s.checkLeaf k fun a b => (total.get a).get b) effort

end Cases

namespace CaseTree

def leaves (tree : CaseTree) (sparse : Bool) (items : List Nat) (k : Nat)
    (work : Bound → Depth → Nat) (effort : Effort) : Check (List Leaf × Effort) :=
  Cases.leaves sparse k work effort [] tree.vectors [⟨⟨[], []⟩, .ofList items, ⟨0, 0⟩⟩] tree.steps

theorem closed {sparse : Bool} {items : List Nat} {all : List Leaf} {good : (Nat → Bool) → Prop}
    {work : Bound → Depth → Nat}
    (gives : Gives (tree.leaves sparse items k work before) (all, after))
    (closes : ∀ leaf ∈ all, leaf.Closes items k good) : Case.Closed ⟨[], []⟩ items k good :=
  (leaves_sound gives closes (List.forall_mem_singleton.mpr ⟨⟨.nil, nofun⟩, by simp⟩)).2 _ (.head _)

def checkSparse (tree : CaseTree) (p : Sparse) (k : Nat) (effort : Effort) : Check Effort := do
  let effort ← effort.chargeCells (p.rows.countP (!isRidge ·)) p.width effort.entries
  let d := Design.of p tree.floor
  let prices := d.prices tree
  let (all, effort) ← tree.leaves true d.items k (d.leafWork prices k) effort
  let ridgeWork := p.rows.countP isRidge * productWork (greatest d.ridge.toList (·.natAbs)) / 4
  let effort ← effort.charge (ridgeWork + d.gramWork prices k all)
  d.checkLeaves prices.largest k all effort

theorem checkSparse_sound {p : Sparse} (wf : (Problem.sparse p).wellFormed)
    (gives : Gives (tree.checkSparse p k before) after) :
    (Problem.sparse p).HasFloor K k tree.floor := by
  simp only [checkSparse, gives_bind] at gives
  obtain ⟨_, -, ⟨all, _⟩, listed, _, -, checked⟩ := gives
  have whole (d : Design) : d.gram (column d.rows) = fun a b =>
      if a = b then dot (column d.rows a) (column d.rows a) + d.ridge.getD a 0
      else dot (column d.rows b) (column d.rows a) := by grind [Design.gram, dot_comm]
  simp only [Design.checkLeaves, Design.prices, Memo.get_of, ← whole,
    Packed.times_eq (Nat.le_trans (sumAbs_column_le ..) (Nat.le_max_left ..))] at checked
  refine Design.hasFloor (Bool.and_eq_true_iff.mp wf).1 (closed listed fun leaf mem => ?_)
  obtain ⟨_, _, gives⟩ := gives_foldlM checked leaf mem
  refine Design.checkLeaf_sound (Design.valid_of wf) (fun y named => Packed.times_eq ?_) gives
  have := le_greatest (sumAbs ·.bound.vector) mem
  rw [named] at this
  exact Nat.le_trans this (Nat.le_max_right ..)

def checkRobust (tree : CaseTree) (p : Robust) (k : Nat) (effort : Effort) : Check Effort := do
  let effort ← effort.chargeCells p.rows.length p.width
  let s := Sample.of p tree.floor
  let largest := largestEntry s.rows.toList
  let (all, effort) ← tree.leaves false s.items k (s.leafWork largest k) effort
  s.checkLeaves k all (← effort.charge ((s.rows.size * productWork largest + 8) * s.cells))

theorem checkRobust_sound {p : Robust} (wf : (Problem.robust p).wellFormed)
    (gives : Gives (tree.checkRobust p k before) after) :
    (Problem.robust p).HasFloor K k tree.floor := by
  simp only [checkRobust, gives_bind] at gives
  obtain ⟨_, -, ⟨all, _⟩, listed, _, -, checked⟩ := gives
  simp only [Sample.checkLeaves, Memo.get_of] at checked
  refine Sample.hasFloor wf (closed listed fun leaf mem => ?_)
  obtain ⟨_, _, gives⟩ := gives_foldlM checked leaf mem
  exact Sample.checkLeaf_sound gives

/--
Confirm that every `x` within the budget `k` has a loss of `tree.floor` or more. The `effort` has
already earned by the instance and the steps.
-/
def check (tree : CaseTree) (m : Model) (k : Nat) (effort : Effort := {}) : Check Effort := do
  require (tree.steps.count (-4) == tree.vectors.length) "tree-vectors"
  match m with
  | .sparse p => tree.checkSparse p k effort
  | .robust p => tree.checkRobust p k effort

theorem check_sound {m : Model} (wf : m.problem.wellFormed)
    (gives : Gives (tree.check m k before) after) : m.problem.HasFloor K k tree.floor := by
  obtain ⟨_, -, gives⟩ := gives_bind.mp gives
  cases m
  · exact checkSparse_sound wf gives
  · exact checkRobust_sound wf gives

end CaseTree
end Hardreg
