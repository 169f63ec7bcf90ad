import Std.Data.HashSet
import Hardreg.Rule
import Hardreg.Basics.Whole
import Hardreg.Rules.AllTriples

/-!
# X3C → sparse regression, with a matrix that depends only on the number of elements

A cover exists exactly when a fixed matrix fits a response with `m/3 + n` non-zeros.

Number all `n = C(m, 3)` triples. Triple `j` has the columns `u`, `v`, `g` and `w`, which are `j`,
`n + j`, `2n + j` and `3n + j`, and the rows `u - v = 0`, `u + g = [on offer]` and
`w = [not on offer]`. Each element has the row "the `u`'s of its triples sum to 1". The threshold
is 1/4.
-/
namespace Hardreg.X3CToSparse
open Lean.Grind Cover

variable {K : Type} [OrderedField K] {p : Cover} {chosen : Nat → Bool} {x : Nat → K}

/-- The three rows of each of `n` triples. -/
def gadgets (n : Nat) (onOffer : Nat → Bool) : List Row :=
  (List.range n).map (fun j => ⟨[(j, 1), (n + j, -1)], 0⟩) ++
  (List.range n).map (fun j => .ones [j, n + n + j] (if onOffer j then 1 else 0)) ++
  (List.range n).map (fun j => .ones [n + n + n + j] (if onOffer j then 0 else 1))

def target (p : Cover) : Sparse :=
  let all := allTriples p.elements
  let (triples, offer) := (all.sets.toArray, Std.HashSet.ofList p.sets)
  let n := all.sets.length
  { width := n + n + n + n, rows := all.elementRows ++ gadgets n (offer.contains triples[·]!)
    k := p.elements / 3 + n, relaxedK := p.elements / 3 + n, threshold := 1 / 4, free := [] }

def forward : Problem → Option Problem
  | .cover p => if p.isX3C then some (.sparse (target p)) else none
  | _ => none

def onOffer (p : Cover) (j : Nat) : Bool := (allTriples p.elements).sets[j]! ∈ p.sets

/-- `(u, v, g, w)` is `(1, 1, 0, 0)` for a triple of the cover, `(0, 0, 1, 0)` for another on offer,
and `(0, 0, 0, 1)` for the rest. -/
def pattern (n : Nat) (offered taken : Nat → Bool) : Nat → K := indicator fun i =>
  if i < n then taken i
  else if i < n + n then taken (i - n)
  else if i < n + n + n then offered (i - (n + n)) && !taken (i - (n + n))
  else !offered (i - (n + n + n))

def embed (p : Cover) (chosen : Nat → Bool) : Nat → K :=
  pattern (allTriples p.elements).sets.length (onOffer p) (carry p (allTriples p.elements) chosen)

/-- The triples with `u ≠ 0`. -/
noncomputable def decode (p : Cover) (x : Nat → K) : Nat → Bool :=
  carry (allTriples p.elements) p (support x)

def noLoss : Rat := 1 / 2

/-! ## One triple -/

/-- What the three rows of triple `j` cost. -/
def tripleCost (n : Nat) (offered : Nat → Bool) (x : Nat → K) (j : Nat) : K :=
  (x j - x (n + j)) ^ 2 + (x j + x (n + n + j) - indicator offered j) ^ 2 +
    (x (n + n + n + j) - (1 - indicator offered j)) ^ 2

/-- How many of `v`, `g` and `w` are not zero. -/
noncomputable def spent (n : Nat) (x : Nat → K) (j : Nat) : Nat :=
  (support x (n + j)).toNat + (support x (n + n + j)).toNat + (support x (n + n + n + j)).toNat

section
variable {n j : Nat} {offered taken : Nat → Bool}

theorem tripleCost_nonneg : 0 ≤ tripleCost n offered x j := by
  have add {a b : K} (_ : 0 ≤ a) (_ : 0 ≤ b) : 0 ≤ a + b := by grind
  exact add (add (sq_nonneg _) (sq_nonneg _)) (sq_nonneg _)

theorem witnesses_are_free (inside : j < n) (fair : taken j → offered j) :
    tripleCost n offered (pattern n offered taken) j = (0 : K) ∧
      spent n (pattern (K := K) n offered taken) j = 1 := by
  have ⟨a, b, g, w⟩ : pattern (K := K) n offered taken j = indicator taken j ∧
      pattern (K := K) n offered taken (n + j) = indicator taken j ∧
      pattern (K := K) n offered taken (n + n + j) = indicator (fun j => offered j && !taken j) j ∧
      pattern (K := K) n offered taken (n + n + n + j) = indicator (!offered ·) j := by
    simp [pattern, indicator, inside, Nat.add_assoc, Nat.not_lt.mpr (Nat.le_add_right ..),
      Nat.add_sub_add_left]
  rw [tripleCost, spent, support, support, support, a, b, g, w]
  clear a b g w
  by_cases taken j <;> by_cases offered j <;> simp_all [indicator] <;> grind

/-- With `v = g = w = 0` a triple costs at least 1/2. -/
theorem each_triple_needs_a_non_zero (cheap : 2 * tripleCost n offered x j < 1) :
    1 ≤ spent n x j := by
  refine Nat.pos_of_ne_zero fun none => ?_
  simp only [spent, support, Nat.add_eq_zero_iff, Bool.toNat_eq_zero, decide_eq_false_iff_not,
    Classical.not_not] at none
  simp only [tripleCost, none, indicator] at cheap
  have := sq_nonneg (x j)
  have := sq_nonneg (2 * x j - 1)
  split at cheap <;> grind

/-- A triple not on offer needs `w`. Then with no `v` or `g` it cannot have `u` near 1. -/
theorem a_chosen_triple_is_on_offer (one : spent n x j ≤ 1)
    (cheap : 2 * (tripleCost n offered x j + (x j - 1) ^ 2) < 1) : offered j := by
  refine Classical.byContradiction fun absent => ?_
  simp only [tripleCost, indicator, if_neg absent] at cheap
  have := sq_nonneg (x j + x (n + n + j))
  obtain w | b : x (n + n + n + j) = 0 ∨ x (n + j) = 0 := by
    simp only [spent, support] at one; grind
  · rw [w] at cheap
    have := sq_nonneg (x j - x (n + j))
    have := sq_nonneg (x j - 1)
    grind
  · rw [b] at cheap
    have := sq_nonneg (x (n + n + n + j) - 1)
    have := sq_nonneg (2 * x j - 1)
    grind

end

/-! ## All triples -/

theorem fit_iff {k : Nat} {loss : K} :
    let all := allTriples p.elements
    let n := all.sets.length
    (target p).Fit k x loss ↔
      countTo n (support x ·) + ((List.range n).map (spent n x)).sum ≤ k ∧
      loss = sumTo p.elements (all.elementCost x) + sumTo n (tripleCost n (onOffer p) x) := by
  intro all n
  refine and_congr (iff_of_eq (congrArg (· ≤ k) ?_)) (iff_of_eq (congrArg (loss = ·) ?_))
  · have three_counts (upTo : Nat) : ((List.range upTo).map (spent n x)).sum =
        countTo upTo (fun j => support x (n + j)) + countTo upTo (fun j => support x (n + n + j)) +
          countTo upTo fun j => support x (n + n + n + j) := by
      induction upTo <;> simp [List.range_succ, countTo_succ] <;> grind [spent]
    rw [countTo_congr (q := (support x ·)) (by simp [target, support]), three_counts,
      show (target p).width = n + n + n + n from rfl, countTo_split, countTo_split, countTo_split]
    omega
  · have rows : (target p).rows = all.elementRows ++ gadgets n (onOffer p) := by
      simp only [target, Std.HashSet.contains_ofList, List.getElem!_toArray, List.contains_eq_mem]
      rfl
    rw [rows, List.map_append, sum_append, elementRows_loss (allTriples_wellFormed _)]
    congr 1
    simp only [gadgets, List.map_append, sum_append, List.map_map, ← sum_add]
    refine sum_congr fun j _ => ?_
    simp only [Function.comp, Row.residual_ones, tripleCost, indicator]
    cases onOffer p j <;> simp [Row.residual] <;> grind

theorem complete (wf : (Problem.cover p).wellFormed) (x3c : p.isX3C) (solves : p.Solves chosen) :
    (target p).Fit (target p).k (embed p chosen) (0 : K) := by
  let all := allTriples p.elements
  have covers : all.Solves (carry p all chosen) :=
    solves_carry rfl solves fun j inside _ => subset_allTriples wf x3c (by simp [inside])
  have a j (inside : j < all.sets.length) :
      embed (K := K) p chosen j = indicator (carry p all chosen) j := by
    simp only [embed, pattern, indicator, all, inside, if_true]
  have free j (mem : j ∈ List.range all.sets.length) :=
    have inside := List.mem_range.mp mem
    witnesses_are_free (K := K) (offered := onOffer p) (taken := carry p all chosen) inside
      fun taken => decide_eq_true (mem_of_carry inside taken)
  refine fit_iff.mpr ⟨?_, ?_⟩
  · rw [countTo_congr (q := (carry p all chosen ·)) (by grind [support, indicator]),
      size_of_cover (allTriples_wellFormed _) (allTriples_isX3C x3c) covers, embed,
      List.map_congr_left fun j mem => (free j mem).2]
    simp [List.map_const', target, allTriples, all]
  · rw [sumTo, sumTo, sum_eq_zero, sum_eq_zero, Semiring.add_zero]
    · exact fun j mem => (free j mem).1
    · exact fun e mem => elementCost_eq_zero covers (List.mem_range.mp mem) a

/-- With loss below 1/2, each triple needs one of `v`, `g` and `w`, and each element needs a `u`.
That uses up the budget, so the triples with `u ≠ 0` partition the elements, and each has exactly
one of `v`, `g` and `w`. A triple not on offer cannot be among them. -/
theorem sound (x3c : p.isX3C) {loss : K} (fit : (target p).Fit (target p).relaxedK x loss)
    (small : loss < ofRat noLoss) : p.Solves (decode p x) := by
  let all := allTriples p.elements
  let n := all.sets.length
  have wf := allTriples_wellFormed p.elements
  have ⟨(budget : countTo n (support x ·) + ((List.range n).map (spent n x)).sum ≤
    p.elements / 3 + n), total⟩ := fit_iff.mp fit
  replace small : 2 * (sumTo p.elements (all.elementCost x) +
      sumTo n (tripleCost n (onOffer p) x)) < 1 := by
    simp only [noLoss, ofRat_div, ofRat_ofNat] at small
    grind
  have : 0 ≤ sumTo p.elements (all.elementCost x) := sum_sq_nonneg ..
  have : 0 ≤ sumTo n (tripleCost n (onOffer p) x) := sum_nonneg fun _ _ => tripleCost_nonneg
  have element_le e (inside : e < p.elements) :
    all.elementCost x e ≤ sumTo p.elements (all.elementCost x) := elementCost_le inside
  have triple_le j (mem : j ∈ List.range n) :
    tripleCost n (onOffer p) x j ≤ sumTo n (tripleCost n (onOffer p) x) :=
      le_sum mem fun _ _ => tripleCost_nonneg
  have ⟨used, tight⟩ := each_gets_one (l := List.range n) (f := spent n x) fun j mem =>
    each_triple_needs_a_non_zero (offered := onOffer p) (by have := triple_le j mem; grind)
  rw [List.length_range] at used tight
  have covers : all.Solves (support x) := no_room_to_overlap wf (allTriples_isX3C x3c)
    (fun e inside => held_of_cheap (by have := element_le e inside; grind))
    (show countTo n _ ≤ p.elements / 3 by omega)
  have size : countTo n _ = p.elements / 3 := size_of_cover wf (allTriples_isX3C x3c) covers
  refine solves_carry rfl covers fun j inside taken => of_decide_eq_true (?_ : onOffer p j)
  have ⟨e, holds⟩ := List.exists_mem_of_length_eq_add_one
    (mem_allTriples.mp (show all.sets[j]! ∈ all.sets by simp [all, inside])).1
  have element := (rising wf inside).2 e holds
  have alone : ((all.holdersOf e).map x).sum = x j := by
    have ⟨_, _, _, only⟩ := countTo_eq_one.mp (covers e element)
    refine sum_single nodup_holdersOf (mem_holdersOf.mpr ⟨inside, holds⟩) fun i mem other => ?_
    have := only i (mem_holdersOf.mp mem).1
    have := only j inside ⟨taken, holds⟩
    grind [mem_holdersOf, support]
  have row := element_le e element
  rw [elementCost, alone] at row
  have := triple_le j (List.mem_range.mpr inside)
  exact a_chosen_triple_is_on_offer
    (Nat.le_of_eq (tight (by omega) j (List.mem_range.mpr inside))) (by grind)

theorem no_loss (x3c : p.isX3C) (no : ¬ ∃ chosen, p.Solves chosen) :
    (Problem.sparse (target p)).HasFloor K (target p).relaxedK noLoss :=
  fun _ ⟨x, fit⟩ => Std.not_lt.mp fun small => no ⟨decode p x, sound x3c fit small⟩

def rule : Rule where
  forward := forward
  sameAnswer {source _} wf built K _ level := by
    cases source <;> try contradiction
    obtain ⟨x3c, ⟨⟩⟩ := Option.ite_none_right_eq_some.mp built
    constructor
    · exact fun ⟨chosen, solves⟩ => ⟨embed _ chosen, 0,
        by cases level <;> exact complete wf x3c solves,
        ofRat_nonneg.mpr (show (0 : Rat) ≤ 1 / 4 by decide +kernel)⟩
    · exact fun ⟨x, _, fit, good⟩ => ⟨decode _ x, sound x3c (by cases level <;> exact fit)
        (Std.lt_of_le_of_lt good (ofRat_lt.mpr (show 1 / 4 < noLoss by decide +kernel)))⟩

/-! ## Examples -/

def yes : Cover := ⟨6, [[0, 1, 2], [1, 2, 3], [3, 4, 5]]⟩
def no : Cover := ⟨6, [[0, 1, 2], [1, 3, 5], [2, 3, 4]]⟩

example : Answer.yes.Holds K (.sparse (target yes)) :=
  (rule.sameAnswer (source := .cover yes) rfl rfl K _).mp ⟨(· ∈ [0, 2]), by decide⟩

example : Answer.no.Holds K (.sparse (target no)) :=
  mt (rule.sameAnswer (source := .cover no) rfl rfl K _).mpr (no_of_search (by decide))

example : (Problem.sparse (target no)).HasFloor K 22 (1 / 2) :=
  no_loss (p := no) rfl (no_of_search (by decide))

end Hardreg.X3CToSparse
