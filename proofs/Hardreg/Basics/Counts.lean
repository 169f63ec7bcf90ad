import Hardreg.Basics.Sums
import Hardreg.WellFormed

/-! # Counting, and lists that rise -/
namespace Hardreg

variable {α : Type} {n : Nat} {p q : Nat → Prop}

/-- `countTo` by any way to decide the property. -/
theorem countTo_eq_countP (test : Nat → Bool) (same : ∀ i < n, p i ↔ test i) :
    countTo n p = (List.range n).countP test :=
  List.countP_congr fun i mem => by simpa using same i (List.mem_range.mp mem)

@[simp] theorem countTo_zero : countTo 0 p = 0 := rfl

theorem countTo_succ [Decidable (p n)] :
    countTo (n + 1) p = countTo n p + if p n then 1 else 0 := by
  simp [countTo, List.range_succ, List.countP_cons]

theorem countTo_split (m n : Nat) (p : Nat → Prop) :
    countTo (m + n) p = countTo m p + countTo n fun i => p (m + i) := by
  simp [countTo, List.range_add, Function.comp_def]

theorem countTo_mono (implies : ∀ i < n, p i → q i) : countTo n p ≤ countTo n q :=
  List.countP_mono_left fun i mem => by simpa using implies i (List.mem_range.mp mem)

theorem countTo_congr (same : ∀ i < n, p i ↔ q i) : countTo n p = countTo n q :=
  List.countP_congr fun i mem => by simpa using same i (List.mem_range.mp mem)

theorem countTo_eq_zero : countTo n p = 0 ↔ ∀ i < n, ¬ p i := by
  simp [countTo]

theorem countTo_eq_one : countTo n p = 1 ↔ ∃ i < n, p i ∧ ∀ j < n, p j → j = i := by
  classical
  induction n with
  | zero => simp
  | succ n ih =>
    have := countTo_eq_zero (n := n) (p := p)
    rw [countTo_succ]
    by_cases last : p n
    · exact ⟨fun _ => ⟨n, by grind⟩, by grind⟩
    · simp only [last, if_false, Nat.add_zero, ih]
      exact exists_congr (by grind)

theorem countTo_getElem! [Inhabited α] (l : List α) (p : α → Prop) [DecidablePred p] :
    countTo l.length (fun i => p l[i]!) = l.countP (p ·) := by
  have := congrArg (List.countP id) (map_range_getElem! l fun a => decide (p a))
  rw [countTo_eq_countP (fun i => p l[i]!) (by simp)]
  simpa only [List.countP_map] using! this

theorem length_le_of_subset {part whole : List α} (distinct : part.Nodup) (subset : part ⊆ whole) :
    part.length ≤ whole.length := by
  have := sum_le_of_subset (f := fun _ => (1 : Rat)) distinct subset fun _ _ => by decide
  rwa [sum_const, sum_const, Lean.Grind.Semiring.mul_one, Lean.Grind.Semiring.mul_one,
    natCast_le] at this

theorem length_le_countTo {l : List Nat} (distinct : l.Nodup) (all : ∀ i ∈ l, i < n ∧ p i) :
    l.length ≤ countTo n p := by
  rw [countTo, List.countP_eq_length_filter]
  exact length_le_of_subset distinct fun i mem => by simpa using all i mem

theorem countTo_le_length {l : List Nat} (all : ∀ i < n, p i → i ∈ l) : countTo n p ≤ l.length := by
  rw [countTo, List.countP_eq_length_filter]
  exact length_le_of_subset (List.nodup_range.filter _) fun i mem => by grind

theorem chained_iff {related : α → α → Bool} {l : List α}
    (trans : ∀ a b c, related a b → related b c → related a c) :
    chained related l ↔ l.Pairwise (related · ·) := by
  fun_induction chained related l with
  | case1 a b rest ih => simp only [Bool.and_eq_true, ih, List.pairwise_cons]; grind
  | case2 l short => match l with
    | [] | [_] => simp
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

theorem risingBelow_iff {l : List Nat} :
    risingBelow n l ↔ l.Pairwise (· < ·) ∧ ∀ i ∈ l, i < n := by
  rw [risingBelow, Bool.and_eq_true, chained_iff (by grind)]
  simp

theorem nodup_of_rising {l : List Nat} (rising : l.Pairwise (· < ·)) : l.Nodup :=
  rising.imp Nat.ne_of_lt

/-- The numbers differ. This takes a sort, where `List.Nodup` would compare all pairs. -/
def allDiffer (l : List Nat) : Bool := chained (· < ·) l.mergeSort

theorem nodup_of_allDiffer {l : List Nat} (differ : allDiffer l) : l.Nodup := by
  rw [allDiffer, chained_iff (by grind)] at differ
  exact (l.mergeSort_perm _).nodup_iff.mp (nodup_of_rising (by simpa using differ))

end Hardreg
