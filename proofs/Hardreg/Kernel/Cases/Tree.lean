import Hardreg.Basics.Counts
import Hardreg.Kernel.Cases.Effort
import Std.Data.HashSet
import Std.Data.TreeSet

/-!
# The shape of a tree of cases

Every choice of at most `k` items falls into one of the leaves. Nothing here knows of regression:
`good` is whatever the bounds show of a choice.
-/
namespace Hardreg.Cases
open Std

/-- The latest item comes first in each list. -/
structure Case where
  used : List Nat
  barred : List Nat
  deriving DecidableEq

inductive Bound where
  | all
  | leverage
  | spanned
  | ridge (y : List Int)
  deriving DecidableEq

def Bound.vector : Bound → List Int
  | .ridge y => y
  | _ => []

structure Leaf extends Case where
  bound : Bound

namespace Case
variable {items : List Nat} {k j : Nat} {c : Case} {chosen : Nat → Bool}

def spare (c : Case) (k : Nat) : Nat := k - c.used.length

def undecided (c : Case) (items : List Nat) : List Nat :=
  let decided := HashSet.ofList (c.used ++ c.barred)
  items.filter (!decided.contains ·)

/-- The case that bars the latest used item instead. -/
def sibling (c : Case) : Case := ⟨c.used.tail, c.used.take 1 ++ c.barred⟩

structure Valid (c : Case) (items : List Nat) : Prop where
  distinct : (c.used ++ c.barred).Nodup
  inside : ∀ j ∈ c.used ++ c.barred, j ∈ items

/-- The choice is within the budget, and falls into this case. -/
structure Admits (c : Case) (items : List Nat) (k : Nat) (chosen : Nat → Bool) : Prop where
  within : items.countP chosen ≤ k
  used : ∀ j ∈ c.used, chosen j
  barred : ∀ j ∈ c.barred, ¬ chosen j

def Closed (c : Case) (items : List Nat) (k : Nat) (good : (Nat → Bool) → Prop) : Prop :=
  ∀ chosen, c.Admits items k chosen → good chosen

theorem mem_undecided : j ∈ c.undecided items ↔ j ∈ items ∧ j ∉ c.used ∧ j ∉ c.barred := by
  simp [undecided]

theorem nodup_undecided (distinct : items.Nodup) : (c.undecided items).Nodup := distinct.filter _

theorem Admits.spare (admits : c.Admits items k chosen) (valid : c.Valid items)
    (distinct : items.Nodup) : (c.undecided items).countP chosen ≤ c.spare k := by
  have ⟨within, used, _⟩ := admits
  have ⟨_, _⟩ := valid
  have := (nodup_undecided (c := c) distinct).filter chosen
  have := length_le_of_subset (part := c.used ++ (c.undecided items).filter chosen)
    (whole := items.filter chosen) (by grind [mem_undecided]) (by grind [mem_undecided])
  grind [Case.spare]

end Case

/-- The bound that a negative step names, if it applies. A case comes directly after a split exactly
if its sibling is the `next` that is pending. -/
def boundOf (sparse : Bool) (k : Nat) (c : Case) (next : Option Case) (y : List Int) :
    Int → Option Bound
  | -1 => some .all
  | -2 => if !sparse || c.spare k ≤ 1 then some .leverage else none
  | -3 => if sparse ∧ next = some c.sibling then some .spanned else none
  | -4 => if sparse then some (.ridge y) else none
  | _ => none

/-- How many items a case uses and bars. -/
structure Depth where
  used : Nat
  barred : Nat

/-- A case that the steps have yet to reach. A step costs little, however deep it is. -/
structure Pending extends Case where
  undecided : TreeSet Nat
  depth : Depth

structure Pending.Valid (c : Pending) (items : List Nat) : Prop where
  case : c.toCase.Valid items
  undecided : ∀ j ∈ c.undecided, j ∈ items ∧ j ∉ c.used ∧ j ∉ c.barred

/-- Follow the steps through the `pending` cases, and list the leaves. Each is charged its `work`
as it is found. -/
def leaves (sparse : Bool) (k : Nat) (work : Bound → Depth → Nat) (effort : Effort)
    (found : List Leaf) (vectors : List (List Int)) :
    (pending : List Pending) → List Int → Check (List Leaf × Effort)
  | [], [] => pure (found.reverse, effort)
  | [], _ :: _ => reject "tree-surplus"
  | _ :: _, [] => reject "tree-end"
  | c :: pending, step :: steps => do
    let ⟨used, barred⟩ := c.depth
    match step with
    | (j : Nat) =>
      require (j ∈ c.undecided) "split-item"
      require (used < k) "split-budget"
      let undecided := c.undecided.erase j
      leaves sparse k work effort found vectors
        (⟨⟨j :: c.used, c.barred⟩, undecided, ⟨used + 1, barred⟩⟩ ::
          ⟨⟨c.used, j :: c.barred⟩, undecided, ⟨used, barred + 1⟩⟩ :: pending) steps
    | .negSucc _ =>
      let next := pending.head?.map (·.toCase)
      let bound ← present (boundOf sparse k c.toCase next (vectors.headD []) step) "leaf-kind"
      let effort ← effort.charge (work bound c.depth + used + barred)
      let vectors := if step = -4 then vectors.tail else vectors
      leaves sparse k work effort (⟨c.toCase, bound⟩ :: found) vectors pending steps

/-- What a bound has to show. -/
def Leaf.Closes (leaf : Leaf) (items : List Nat) (k : Nat) (good : (Nat → Bool) → Prop) : Prop :=
  leaf.Valid items → (leaf.bound = .spanned → leaf.sibling.Closed items k good) →
    leaf.Closed items k good

theorem leaves_sound {sparse : Bool} {items : List Nat} {k : Nat} {effort after : Effort}
    {found all : List Leaf} {vectors : List (List Int)} {pending : List Pending} {steps : List Int}
    {work : Bound → Depth → Nat} {good : (Nat → Bool) → Prop}
    (gives : Gives (leaves sparse k work effort found vectors pending steps) (all, after))
    (closes : ∀ leaf ∈ all, leaf.Closes items k good) (valid : ∀ c ∈ pending, c.Valid items) :
    found ⊆ all ∧ ∀ c ∈ pending, c.Closed items k good := by
  induction steps generalizing effort found vectors pending with
  | nil =>
    cases pending <;> simp [leaves] at gives
    simp [← gives.1]
  | cons step steps ih =>
    obtain _ | ⟨c, pending⟩ := pending
    · simp [leaves] at gives
    obtain ⟨⟨own, open_⟩, others⟩ := List.forall_mem_cons.mp valid
    obtain j | _ := step <;>
      simp only [leaves, gives_bind, gives_require, gives_present, exists_unit] at gives
    · obtain ⟨undecided, -, gives⟩ := gives
      have := open_ j (by simpa using undecided)
      have ⟨_, _⟩ := own
      have ⟨kept, closed⟩ := ih gives (List.forall_mem_cons.mpr ⟨⟨⟨by grind, by grind⟩, by grind⟩,
        List.forall_mem_cons.mpr ⟨⟨⟨by grind, by grind⟩, by grind⟩, others⟩⟩)
      simp only [List.forall_mem_cons] at closed ⊢
      refine ⟨kept, fun chosen ⟨within, used, barred⟩ => ?_, closed.2.2⟩
      by_cases uses : chosen j
      · exact closed.1 chosen ⟨within, List.forall_mem_cons.mpr ⟨uses, used⟩, barred⟩
      · exact closed.2.1 chosen ⟨within, used, List.forall_mem_cons.mpr ⟨uses, barred⟩⟩
    · obtain ⟨bound, named, _, -, gives⟩ := gives
      have ⟨kept, closed⟩ := ih gives others
      have ⟨listed, kept⟩ := List.cons_subset.mp kept
      refine ⟨kept, List.forall_mem_cons.mpr ⟨closes _ listed own fun spanned => ?_, closed⟩⟩
      obtain rfl : bound = .spanned := spanned
      unfold boundOf at named
      split at named <;> simp at named
      obtain ⟨-, next, first, same⟩ := named
      exact same ▸ closed _ (List.mem_of_head? first)

end Hardreg.Cases
