import Hardreg.Basics.Pairs
import Hardreg.Basics.Whole

/-!
# A weighted graph as `k` blocks of vertices, with whole, non-negative costs between them

The weights are scaled to whole numbers and shifted up to 0 or more. A pair then costs its edge's
weight if the later block has the later vertex, so that each clique appears once. Any other pair is
barred: it costs more than `W`. One vertex from each block is a light clique exactly when it costs
at most `W`.
-/
namespace Hardreg

/-- `k` copies of `n` vertices. Copy `i` of vertex `v` is column `i * n + v`. -/
structure Blocks where
  n : Nat
  k : Nat
  W : Nat
  /-- Of a vertex in an earlier block together with a vertex in a later one. -/
  cost : Nat → Nat → Nat

namespace Blocks
open Clique (weights getElem?_weights edge_of_lookup)

/-- `pick i` is a vertex of block `i`, for each block. -/
def IsChoice (B : Blocks) (pick : Nat → Nat) : Prop := ∀ i < B.k, pick i < B.n

def vertices (B : Blocks) (pick : Nat → Nat) : List Nat := (List.range B.k).map pick

def costOf (B : Blocks) (chosen : List Nat) : Nat :=
  ((pairs chosen).map fun (u, v) => B.cost u v).sum

variable (p : Clique)

/-- What makes the weights whole. With no limit they play no part, and all become 0. -/
def scale : Nat :=
  match p.maxWeight with
  | none => 0
  | some most => commonDenominator (most :: p.edges.map (·.2))

/-- What lifts the scaled weights to 0 or more. -/
def shift : Nat :=
  let scale := scale p
  greatest p.edges fun edge => (-numeratorOver scale edge.2).toNat

/-- A weight, scaled and shifted. -/
def price (scale shift : Nat) (weight : Rat) : Nat := (numeratorOver scale weight + shift).toNat

/-- The limit on a clique's price, lowered to the most that any clique could have. -/
def limit : Int :=
  let (scale, shift, edges) := (scale p, shift p, p.k * (p.k - 1) / 2)
  min (numeratorOver scale (p.maxWeight.getD 0) + (edges * shift : Nat))
    (edges * greatest p.edges (price scale shift ·.2) : Nat)

/-- An edge costs its price if that is at most `W`. Any other pair costs a square above `W`. -/
def capped (W : Nat) (price : Option Nat) (barred := (W.sqrt + 1) * (W.sqrt + 1)) : Nat :=
  (price.filter (· ≤ W)).getD barred

/-- The graph's blocks, or `none` if no `k` vertices can be light enough. -/
def ofGraph : Option Blocks :=
  let (scale, shift, limit, weights) := (scale p, shift p, limit p, weights p.edges)
  let barred := (limit.toNat.sqrt + 1) * (limit.toNat.sqrt + 1) -- once, as the limit may be long
  if limit < 0 ∨ p.vertices < p.k then none
  else some {
    n := p.vertices, k := p.k, W := limit.toNat
    cost u v := capped limit.toNat (weights[(u, v)]?.map (price scale shift)) barred }

variable {p}

theorem cast_price {edge : (Nat × Nat) × Rat} (mem : edge ∈ p.edges) :
    (price (scale p) (shift p) edge.2 : Rat) = scale p * edge.2 + shift p := by
  have lifted : _ ≤ shift p := le_greatest _ mem
  have divides : edge.2.den ∣ scale p := by
    unfold scale
    split
    · exact Nat.dvd_zero _
    · exact den_dvd_commonDenominator (.tail _ (List.mem_map_of_mem mem))
  rw [price, ← Rat.intCast_natCast, Int.toNat_of_nonneg (by omega), Rat.intCast_add,
    cast_numeratorOver divides, Rat.intCast_natCast]

/-- Scaling and shifting the weights keeps the answer. -/
theorem light_iff {α : Type} {l : List α} {weight : α → Rat}
    (count : l.length = p.k * (p.k - 1) / 2) (edges : ∀ a ∈ l, ∃ ends, (ends, weight a) ∈ p.edges) :
    (∀ most ∈ p.maxWeight, (l.map weight).sum ≤ most) ↔
      ((l.map fun a => price (scale p) (shift p) (weight a)).sum : Nat) ≤ limit p := by
  have belowCap := natSum_le_natSum (f := fun a => price (scale p) (shift p) (weight a))
    (g := fun _ => greatest p.edges (price (scale p) (shift p) ·.2))
    fun a mem => (edges a mem).elim fun _ edge => le_greatest (price (scale p) (shift p) ·.2) edge
  rw [List.map_const', List.sum_replicate_nat] at belowCap
  have total : ((l.map fun a => price (scale p) (shift p) (weight a)).sum : Rat) =
      scale p * (l.map weight).sum + l.length * shift p := by
    rw [natCast_sum, ← sum_mul_left, ← sum_const, ← sum_add]
    exact sum_congr fun a mem => (edges a mem).elim fun _ edge => cast_price edge
  simp only [limit, ← count, Int.le_min, Int.ofNat_le, belowCap, and_true]
  rw [← Rat.intCast_le_intCast, Rat.intCast_add, Rat.intCast_natCast, Rat.intCast_natCast, total,
    Rat.natCast_mul, Rat.add_le_add_right]
  cases limited : p.maxWeight with
  | none => simp [scale, limited, numeratorOver]
  | some most =>
    have positive : (0 : Rat) < scale p := by
      simpa [scale, limited, Rat.natCast_pos] using commonDenominator_pos _
    rw [Option.getD_some, cast_numeratorOver
      (by simpa [scale, limited] using den_dvd_commonDenominator List.mem_cons_self),
      Lean.Grind.Field.IsOrdered.mul_le_mul_iff_of_pos_left positive]
    simp

/-- A barred pair is too dear on its own. -/
theorem sum_capped_le {α : Type} (l : List α) (price : α → Option Nat) {W most : Nat}
    (le : most ≤ W) : (l.map fun a => capped W (price a)).sum ≤ most ↔
      (∀ a ∈ l, (price a).isSome) ∧ (l.map fun a => (price a).getD 0).sum ≤ most := by
  have barred : W < (W.sqrt + 1) * (W.sqrt + 1) := Nat.lt_succ_sqrt W
  induction l generalizing most with
  | nil => simp
  | cons a l ih =>
    have := @ih (most - (price a).getD 0) (by omega)
    simp only [List.map_cons, List.sum_cons, List.forall_mem_cons]
    rw [capped]
    generalize (W.sqrt + 1) * (W.sqrt + 1) = dear at *
    cases found : price a <;> grind

/-- The solutions are the lists of `k` vertices that cost at most the limit. -/
theorem solves_iff (formed : (Problem.clique p).wellFormed) (chosen : List Nat) :
    p.Solves chosen ↔ chosen.length = p.k ∧ (∀ v ∈ chosen, v < p.vertices) ∧ 0 ≤ limit p ∧
      ((pairs chosen).map fun ends => capped (limit p).toNat
        ((p.edges.lookup ends).map (price (scale p) (shift p)))).sum ≤ (limit p).toNat := by
  rw [sum_capped_le _ _ (Nat.le_refl _), Clique.Solves]
  simp only [Option.isSome_map]
  refine and_congr_right fun length => ?_
  by_cases adjacent : ∀ ends ∈ pairs chosen, (p.edges.lookup ends).isSome
  · have rising : chosen.Pairwise (· < ·) := pairwise_iff_pairs.mpr fun ends mem => by
      simp only [Problem.wellFormed, Bool.and_eq_true, List.all_eq_true] at formed
      simpa using (formed.1.2 _ (edge_of_lookup (adjacent ends mem))).1
    rw [light_iff (by rw [length_pairs, length])
        fun ends mem => ⟨ends, edge_of_lookup (adjacent ends mem)⟩,
      List.map_congr_left (g := fun ends =>
        ((p.edges.lookup ends).map (price (scale p) (shift p))).getD 0) fun ends mem => by
          obtain ⟨_, found⟩ := Option.isSome_iff_exists.mp (adjacent ends mem)
          rw [found]; rfl]
    simp only [rising, eq_true adjacent, true_and]
    exact and_congr_right fun _ => by omega
  · simp only [adjacent, false_and, and_false]

theorem not_solves_of_none (formed : (Problem.clique p).wellFormed) (impossible : ofGraph p = none)
    (chosen : List Nat) : ¬ p.Solves chosen := fun solves => by
  have ⟨length, below, possible, _⟩ := (solves_iff formed chosen).mp solves
  have := length_le_of_subset (whole := List.range p.vertices) (nodup_of_rising solves.2.1)
    fun v mem => List.mem_range.mpr (below v mem)
  simp [ofGraph] at impossible this
  omega

variable {B : Blocks}

theorem sizes (formed : (Problem.clique p).wellFormed) (built : ofGraph p = some B) :
    B.k = p.k ∧ B.n = p.vertices ∧ 0 < B.k := by
  simp only [ofGraph, Option.ite_none_left_eq_some, Option.some.injEq] at built
  obtain ⟨_, rfl⟩ := built
  simp only [Problem.wellFormed, Bool.and_eq_true, decide_eq_true_eq] at formed
  exact ⟨rfl, rfl, formed.1.1⟩

/-- A light clique is a choice of cost at most `W`, and the other way round. -/
theorem solves_iff_cheap (formed : (Problem.clique p).wellFormed) (built : ofGraph p = some B)
    (chosen : List Nat) :
    p.Solves chosen ↔ chosen.length = B.k ∧ (∀ v ∈ chosen, v < B.n) ∧ B.costOf chosen ≤ B.W := by
  simp only [ofGraph, Option.ite_none_left_eq_some, Option.some.injEq] at built
  obtain ⟨possible, rfl⟩ := built
  simp only [solves_iff formed, costOf, getElem?_weights, show 0 ≤ limit p by omega, true_and]

end Blocks
end Hardreg
