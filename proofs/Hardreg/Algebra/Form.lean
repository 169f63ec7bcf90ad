import Hardreg.Algebra.Matrix
import Std.Data.TreeMap

/-! # A form of integers in a search tree, so that adding a short form to a long one is cheap -/
namespace Hardreg
open Lean.Grind Std

variable {K : Type} [OrderedField K]

/-- Terms with whole coefficients. -/
abbrev WholeTerms := List (Nat × Int)

namespace WholeTerms

def terms (whole : WholeTerms) : Terms := whole.map fun (j, a) => (j, (a : Rat))

def value (whole : WholeTerms) (x : Nat → K) : K := whole.terms.value x

def Below (whole : WholeTerms) (n : Nat) : Prop := ∀ term ∈ whole, term.1 < n

theorem Below.terms {whole : WholeTerms} {n : Nat} (below : whole.Below n) : whole.terms.Below n :=
  List.forall_mem_map.mpr below

@[simp] theorem value_nil (x : Nat → K) : value [] x = 0 := rfl

@[simp] theorem value_cons (term : Nat × Int) (rest : WholeTerms) (x : Nat → K) :
    value (term :: rest) x = (term.2 : K) * x term.1 + value rest x := by
  simp only [value, terms, List.map_cons, Terms.value_cons, ofRat_intCast]

end WholeTerms

/-- The coefficient of each column. -/
abbrev Form := TreeMap Nat Int

namespace Form
variable {form : Form} {n : Nat}

def value (form : Form) (x : Nat → K) : K := WholeTerms.value form.toList x

/-- All columns are below `n`. -/
def Below (form : Form) (n : Nat) : Prop := ∀ j ∈ form, j < n

/-- Add `a` to the coefficient of column `j`, and leave out a zero. -/
def addAt (form : Form) (j : Nat) (a : Int) : Form :=
  form.alter j fun old => let sum := old.getD 0 + a; if sum = 0 then none else some sum

/-- Add `c` times the terms. -/
def add (form : Form) (c : Int) (terms : WholeTerms) : Form :=
  terms.foldl (fun form (j, a) => form.addAt j (c * a)) form

def scale (form : Form) (c : Int) : Form := if c = 1 then form else form.map fun _ a => c * a

def divide (form : Form) (c : Int) : Form := form.map fun _ a => a / c

/-- The greatest common divisor of `start` and the coefficients. -/
def content (form : Form) (start : Int) : Int :=
  form.toList.foldr (fun term common => if common = 1 then 1 else Int.gcd term.2 common) start

theorem Below.toList (below : form.Below n) : WholeTerms.Below form.toList n := fun (j, a) mem => by
  have := TreeMap.mem_toList_iff_getElem?_eq_some.mp mem
  exact below j (by grind)

theorem below_empty (n : Nat) : Below ∅ n := by simp [Below]

theorem Below.value_zero (empty : form.Below 0) (x : Nat → K) : form.value x = 0 :=
  sum_eq_zero fun term mem => nomatch empty.toList.terms term mem

/-- Taking column `j` out of a form takes its term out of the value. -/
theorem value_without {rest : Form} {j : Nat}
    (without : ∀ i, rest[i]? = if j = i then none else form[i]?) (x : Nat → K) :
    form.value x = ((form.getD j 0 : Int) : K) * x j + rest.value x := by
  have distinct (form : Form) : form.toList.Nodup :=
    TreeMap.distinct_keys_toList.imp fun different same => different (by simp [same])
  have perm : form.toList.Perm ((form[j]?.map (j, ·)).toList ++ rest.toList) := by
    rw [List.perm_ext_iff_of_nodup (distinct _)]
    · intro (i, a)
      cases found : form[j]? <;> simp [without] <;> grind
    · cases form[j]? <;> simp [distinct, without]
  refine (sum_perm ((perm.map _).map _)).trans (?_ : WholeTerms.value _ x = _)
  rw [TreeMap.getD_eq_getD_getElem?]
  cases form[j]? <;> simp [value, Ring.intCast_zero, Semiring.zero_mul, AddCommMonoid.zero_add]

theorem value_erase (form : Form) (j : Nat) (x : Nat → K) :
    form.value x = ((form.getD j 0 : Int) : K) * x j + value (form.erase j) x :=
  value_without (by simp [TreeMap.getElem?_erase]) x

theorem value_addAt (form : Form) (j : Nat) (a : Int) (x : Nat → K) :
    (form.addAt j a).value x = form.value x + (a : K) * x j := by
  have sum : (form.addAt j a).getD j 0 = form.getD j 0 + a := by
    simp only [addAt, TreeMap.getD_eq_getD_getElem?, TreeMap.getElem?_alter_self]
    grind
  rw [value_without (form := form.addAt j a) (rest := form.erase j) (j := j)
    (by simp +contextual [addAt, TreeMap.getElem?_erase, TreeMap.getElem?_alter]), sum,
    value_erase form j, Ring.intCast_add]
  grind

theorem value_add (form : Form) (c : Int) (terms : WholeTerms) (x : Nat → K) :
    (form.add c terms).value x = form.value x + (c : K) * terms.value x := by
  induction terms generalizing form with
  | nil => simp [add, Semiring.mul_zero, Semiring.add_zero]
  | cons term rest ih =>
    refine (ih _).trans ?_
    rw [value_addAt, WholeTerms.value_cons, Ring.intCast_mul]
    grind

theorem Below.add (below : form.Below n) (c : Int) {terms : WholeTerms} (also : terms.Below n) :
    (form.add c terms).Below n := by
  induction terms generalizing form with
  | nil => exact below
  | cons term rest ih =>
    have ⟨first, later⟩ := List.forall_mem_cons.mp also
    refine ih (fun j mem => ?_) later
    simp only [addAt, TreeMap.mem_alter, compare_eq_iff_eq] at mem
    grind [Below]

theorem Below.scale (below : form.Below n) (c : Int) : (form.scale c).Below n := by
  unfold Form.scale
  split <;> simpa [Below] using below

theorem Below.divide (below : form.Below n) (c : Int) : (form.divide c).Below n := by
  simpa [Below, Form.divide] using below

/-- If `f` multiplies each coefficient by `t / s`, it does so to the value. -/
theorem value_map {f : Int → Int} {s t : Int}
    (each : ∀ term ∈ form.toList, s * f term.2 = t * term.2) (x : Nat → K) :
    (s : K) * value (form.map fun _ => f) x = (t : K) * form.value x := by
  simp only [value, TreeMap.toList_map]
  generalize form.toList = terms at each
  induction terms with
  | nil => simp [Semiring.mul_zero]
  | cons term rest ih =>
    have ⟨first, later⟩ := List.forall_mem_cons.mp each
    have first := congrArg (fun a : Int => (a : K)) first
    simp only [List.map_cons, WholeTerms.value_cons, Semiring.left_distrib, ih later,
      ← Semiring.mul_assoc, ← Ring.intCast_mul, first]

theorem value_scale (form : Form) (c : Int) (x : Nat → K) :
    (form.scale c).value x = (c : K) * form.value x := by
  unfold scale
  split
  · simp [*, Ring.intCast_one, Semiring.one_mul]
  · rw [← value_map (f := (c * ·)) (s := 1) (by simp), Ring.intCast_one, Semiring.one_mul]

theorem value_divide {c : Int} (divides : ∀ term ∈ form.toList, c ∣ term.2) (x : Nat → K) :
    form.value x = (c : K) * (form.divide c).value x := by
  rw [divide, value_map (f := (· / c)) (t := 1) fun term mem => by
    rw [Int.mul_ediv_cancel' (divides term mem), Int.one_mul], Ring.intCast_one, Semiring.one_mul]

theorem content_divides (form : Form) (start : Int) :
    form.content start ∣ start ∧ ∀ term ∈ form.toList, form.content start ∣ term.2 := by
  unfold content
  induction form.toList with
  | nil => simp
  | cons term rest ih =>
    rw [List.foldr_cons]
    split
    · simp [Int.one_dvd]
    · exact ⟨Int.dvd_trans (Int.gcd_dvd_right ..) ih.1, List.forall_mem_cons.mpr
        ⟨Int.gcd_dvd_left .., fun term mem => Int.dvd_trans (Int.gcd_dvd_right ..) (ih.2 term mem)⟩⟩

end Form
end Hardreg
