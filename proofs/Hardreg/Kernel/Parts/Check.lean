import Hardreg.Kernel.Cases.Check
import Hardreg.Kernel.Parts.Piece

/-!
# The check of parts

Whatever `x` is, a part's loss plus the price of its items that `x` uses is at least its value. No
row or item is counted twice, so the values add up.
-/
namespace Hardreg
open Cases

variable {K : Type} [OrderedField K] {m : Model} {price : Rat} {before after : Effort}

private theorem least_le {values : List Rat} {q : Rat} (mem : q ∈ values) :
    values.min?.getD 0 ≤ q := by
  obtain ⟨least, found⟩ := Option.isSome_iff_exists.mp (List.isSome_min?_of_mem mem)
  have := (List.le_min?_iff found).mp Rat.le_refl q mem
  rwa [found]

namespace Part
variable {part : Part} {own : Model}

def indices (part : Part) : List Nat := part.rows.map Int.toNat

/-- The floors with their prices, and the price alone of the first budget that has no tree. -/
def value (part : Part) (price : Rat) (items : Nat) : Rat :=
  let priced := part.trees.zipIdx.map fun (tree, j) => tree.floor + price * j
  (if part.trees.length ≤ items then price * part.trees.length :: priced else priced).min?.getD 0

/-- Each tree reads the own instance afresh, and its floor is compared with the others. -/
def checkTrees (part : Part) (price : Rat) (own : Model) (effort : Effort) : Check Effort := do
  require own.problem.wellFormed "well-formed"
  let longest := greatest (price :: part.trees.map (·.floor)) fun q => max q.num.natAbs q.den
  let effort ← effort.charge <|
    (part.trees.length + 1) * (64 * entriesOf own.data + productWork longest)
  part.trees.zipIdx.foldlM (fun effort (tree, j) => tree.check own j effort) effort

theorem value_le {used items : Nat} {loss : K}
    (gives : Gives (part.checkTrees price own before) after) (nonneg : 0 ≤ price)
    (within : used ≤ items) (reaches : own.problem.Reaches used loss) :
    ofRat (part.value price items) ≤ loss + ofRat price * (used : K) := by
  simp only [checkTrees, gives_bind, gives_require, exists_unit] at gives
  obtain ⟨wf, _, -, trees⟩ := gives
  suffices ∃ floor : Rat, ofRat floor ≤ loss ∧ part.value price items ≤ floor + price * used by
    obtain ⟨floor, reached, le⟩ := this
    rw [← ofRat_le (K := K), ofRat_add, ofRat_mul, ofRat_natCast] at le
    grind only
  by_cases covered : used < part.trees.length
  · have mem : (part.trees[used], used) ∈ part.trees.zipIdx := by
      simp [List.mem_zipIdx_iff_getElem?]
    obtain ⟨_, _, gives⟩ := gives_foldlM trees _ mem
    refine ⟨_, CaseTree.check_sound wf gives loss reaches, least_le ?_⟩
    have := List.mem_map_of_mem (f := fun (tree, j) => tree.floor + price * (j : Nat)) mem
    split
    · exact .tail _ this
    · exact this
  · refine ⟨0, by simpa using Model.loss_nonneg reaches, ?_⟩
    rw [value, if_pos (by omega), Rat.zero_add]
    exact Rat.le_trans (least_le List.mem_cons_self)
      (Rat.mul_le_mul_of_nonneg_left (Rat.natCast_le_natCast.mpr (by omega)) nonneg)

end Part

namespace Parts
variable {parts : Parts}

def pieces (parts : Parts) (m : Model) : List (Part × Piece) :=
  let whole := m.indexed
  parts.parts.map fun part => (part, whole.piece part.indices)

def values (parts : Parts) (m : Model) : List Rat :=
  (parts.pieces m).map fun (part, piece) => part.value parts.price piece.items.length

/-- The sum `V` of the values. -/
def total (parts : Parts) (m : Model) : Rat := (parts.values m).sum

/-- Confirm that every `x` has a loss of `total` or more, with the price of its items. -/
def check (parts : Parts) (q : Question) (effort : Effort := {}) : Check Effort := do
  let m := q.model
  require (0 ≤ parts.price) "parts-price"
  let height := m.data.rows.length
  require (parts.parts.all (fun part => part.rows.all (0 ≤ ·) && risingBelow height part.indices) &&
    allDiffer (parts.parts.flatMap (·.indices))) "parts-rows"
  let pieces := parts.pieces m
  require (allDiffer (pieces.flatMap (·.2.items))) "parts-items"
  require (pieces.all fun (part, piece) => part.trees.length ≤ piece.items.length + 1) "parts-trees"
  require (q.excludedBy (parts.total m - parts.price * q.k)) "parts-floor"
  let steps := ((parts.parts.flatMap (·.trees)).map (·.steps.length)).sum
  pieces.foldlM (init := effort.earn m.data steps) fun effort (part, piece) =>
    part.checkTrees parts.price piece.own effort

theorem check_priced {q : Question} (wf : q.model.problem.wellFormed)
    (gives : Gives (parts.check q before) after) :
    q.model.problem.HasPricedFloor K parts.price (parts.total q.model) := fun k loss reaches => by
  simp only [check, gives_bind, gives_require, exists_unit, Bool.and_eq_true, List.all_eq_true,
    risingBelow_iff, decide_eq_true_eq] at gives
  obtain ⟨nonneg, ⟨rising, rowsDiffer⟩, itemsDiffer, -, -, trees⟩ := gives
  have inside (part) (mem : part ∈ parts.parts) := (rising part mem).2.2
  obtain ⟨used, x, within, uses⟩ := Model.reaches_iff.mp reaches
  have each := sum_le_sum fun part (mem : part ∈ parts.parts) => by
    obtain ⟨_, _, gives⟩ := gives_foldlM trees _ (List.mem_map_of_mem mem)
    exact Part.value_le gives nonneg List.countP_le_length
      (Model.piece_reaches wf (inside part mem) uses)
  have losses :=
    uses.rowLoss_le (nodup_of_allDiffer rowsDiffer) (List.forall_mem_flatMap.mpr inside)
  have counts : ((parts.pieces q.model).flatMap (·.2.items)).countP used ≤ k := by
    rw [List.countP_eq_length_filter] at within ⊢
    refine Nat.le_trans (length_le_of_subset ((nodup_of_allDiffer itemsDiffer).filter _)
      (List.filter_subset _ ?_)) within
    exact List.forall_mem_flatMap.mpr <| List.forall_mem_map.mpr fun part mem =>
      Model.piece_items wf (inside part mem)
  have prices := Lean.Grind.OrderedRing.mul_le_mul_of_nonneg_left
    ((natCast_le (K := K)).mpr counts) (ofRat_nonneg.mpr nonneg)
  rw [sum_add, sum_mul_left, ← sum_flatMap] at each
  simp only [List.countP_flatMap, natCast_sum, pieces, List.map_map, Function.comp_def] at prices
  simp only [total, values, pieces, ofRat_sub, ofRat_mul, ofRat_natCast, ofRat_sum, List.map_map,
    Function.comp_def]
  grind only

theorem check_sound {q : Question} (wf : q.model.problem.wellFormed)
    (gives : Gives (parts.check q before) after) : q.Refuted K := by
  have priced := check_priced (K := K) wf gives q.k
  simp only [check, gives_bind, gives_require, exists_unit] at gives
  obtain ⟨-, -, -, -, excluded, -⟩ := gives
  exact fun loss reaches => Question.not_met excluded (priced loss reaches)

end Parts
end Hardreg
