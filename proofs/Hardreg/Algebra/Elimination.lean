import Hardreg.Algebra.Clearing

/-!
# Sparse Gaussian elimination, which remembers how each row was combined

Each row in turn is cleared of the pivots' columns. What is left is either a new pivot or zero.
If it is zero, the combination that gave it is a dependency: it involves that row and the earlier
independent ones, and so is unique up to scale. These make the reduced-echelon basis of
`{y : y'A = 0}`, and `dependencies_check` says that they vanish exactly on the columns' span.
-/
namespace Hardreg.Elimination
open Lean.Grind Std

variable {K : Type} [OrderedField K]

inductive Reduced where
  | dependency (y : WholeTerms)
  | pivot (column : Nat) (pivot : Pivot)

/-- Clear the line's last column for as long as it has a pivot. Its columns are below `fuel`.
A sweep leaves nothing to clear, but this way no proof has to say so. -/
def reduce (pivots : Pivots) (fuel : Nat) (line : Line) : Reduced :=
  match fuel, line.row.maxKey? with
  | fuel + 1, some column =>
    let lead := line.row.getD column 0
    let rest : Form := line.row.erase column
    if lead = 0 then reduce pivots fuel { line with row := rest }
    else match pivots[column]? with
      | some pivot =>
        let by_ := cofactors lead pivot.lead
        reduce pivots fuel (line.clear column pivot by_.1 by_.2)
      | none => .pivot column
        { lead, rest := rest.toList, combination := line.combination.toList, rank := pivots.size }
  | _, _ => .dependency line.combination.toList

structure Echelon where
  pivots : Pivots := ∅
  /-- The latest comes first. -/
  dependencies : List WholeTerms := []
  work : Nat := 0
  /-- The non-zeros in both. -/
  held : Nat := 0

def Echelon.add (echelon : Echelon) (width : Nat) (swept : Sweep) : Echelon :=
  let echelon := { echelon with work := swept.work, held := echelon.held + swept.line.size }
  match reduce echelon.pivots width swept.line with
  | .dependency y => { echelon with dependencies := y :: echelon.dependencies }
  | .pivot column pivot => { echelon with pivots := echelon.pivots.insert column pivot }

def addRow (A : WholeMatrix) (echelon : Echelon) (i : Nat) : Echelon :=
  echelon.add A.width (sweep echelon.pivots i A.rows[i]! echelon.work none)

/-- The echelon of the first `count` rows. -/
def eliminate (A : WholeMatrix) (count : Nat) : Echelon := (List.range count).foldl (addRow A) {}

/-- The common denominator of each column that has an entry. -/
def columnScales (entries : Terms) : TreeMap Nat Nat :=
  entries.foldr (fun (j, a) scales => scales.insert j (a.den.lcm (scales.getD j 1))) ∅

/-- Scaling the columns changes no dependency. -/
def wholeMatrix (A : Matrix) : WholeMatrix :=
  let scales := columnScales A.rows.toList.flatten
  ⟨A.width, A.rows.map (·.map fun (j, a) => (j, numeratorOver (scales.getD j 1) a))⟩

/-- The reduced-echelon basis. Each vector is primitive, and positive on its own row. -/
def dependencies (A : Matrix) : List Terms :=
  (eliminate (wholeMatrix A) A.height).dependencies.reverse.map (·.terms)

/-! ## What holds throughout -/

section
variable {A : WholeMatrix} {pivots : Pivots}

variable (K) in
def IsDependency (A : WholeMatrix) (y : WholeTerms) : Prop :=
  y.Below A.rows.size ∧ ∀ x : Nat → K, y.value (A.times x) = 0

variable (K) in
/-- The result of reducing row `i` is valid, and with the pivots its combination spans `eᵢ`. -/
def Reduced.Valid (A : WholeMatrix) (pivots : Pivots) (i : Nat) : Reduced → Prop
  | .dependency y => IsDependency K A y ∧ ∀ r : Nat → K, Vanish pivots r → y.value r = 0 → r i = 0
  | .pivot column new => pivots[column]? = none ∧ new.Valid K A column ∧
    ∀ r : Nat → K, Vanish pivots r → new.combination.value r = 0 → r i = 0

theorem below_erase_last {row : Form} {column : Nat} (last : row.maxKey? = some column) :
    column ∈ row ∧ Form.Below (row.erase column) column := by
  have ⟨mem, greatest⟩ := TreeMap.maxKey?_eq_some_iff_mem_and_forall.mp last
  simp only [Nat.isLE_compare] at greatest
  exact ⟨mem, by grind [Form.Below]⟩

theorem reduce_valid {i fuel : Nat} {line : Line} (all : pivots.Valid K A) (inside : fuel ≤ A.width)
    (valid : line.Valid K A pivots i fuel) : (reduce pivots fuel line).Valid K A pivots i := by
  have below := valid.below
  fun_induction reduce pivots fuel line with
  | case1 line fuel column last lead rest zero ih =>
    have ⟨mem, earlier⟩ := below_erase_last last
    have below : rest.Below fuel := by grind [Form.Below]
    refine ih (by omega) ⟨below, valid.ofRows, fun x => ?_, valid.spans⟩ below
    rw [valid.gives, line.row.value_erase column, show line.row.getD column 0 = 0 from zero,
      Ring.intCast_zero, Semiring.zero_mul, AddCommMonoid.zero_add]
  | case2 line fuel column last lead _ pivot found _ ih =>
    have ⟨mem, earlier⟩ := below_erase_last last
    have cleared := valid.clear all found (n := fuel) (by grind [Form.Below])
      (Nat.le_of_lt_succ (below _ mem))
    exact ih (by omega) cleared cleared.below
  | case3 line fuel column last lead rest nonzero new =>
    have ⟨mem, earlier⟩ := below_erase_last last
    exact ⟨new, ⟨by have := below _ mem; omega, nonzero, earlier.toList, valid.ofRows.toList,
      fun x => (valid.gives x).trans (line.row.value_erase column x)⟩, valid.spans⟩
  | case4 fuel line stop =>
    have empty : line.row.Below 0 := fun j mem => by
      obtain ⟨column, last⟩ := Option.isSome_iff_exists.mp (TreeMap.isSome_maxKey?_of_mem mem)
      exact (stop (fuel - 1) column (by have := below j mem; omega) last).elim
    exact ⟨⟨valid.ofRows.toList, fun x => (valid.gives x).trans (empty.value_zero x)⟩, valid.spans⟩

variable (K) in
structure Echelon.Valid (A : WholeMatrix) (count : Nat) (echelon : Echelon) : Prop where
  pivots : echelon.pivots.Valid K A
  dependencies : ∀ y ∈ echelon.dependencies, IsDependency K A y
  /-- The combinations of both kinds together span those of the first `count` rows. -/
  spans : ∀ r : Nat → K, Vanish echelon.pivots r → (∀ y ∈ echelon.dependencies, y.value r = 0) →
    ∀ i < count, r i = 0

def WholeMatrix.WellFormed (A : WholeMatrix) : Prop := ∀ i < A.rows.size, A.rows[i]!.Below A.width

theorem addRow_valid (formed : A.WellFormed) {i : Nat} (inside : i < A.rows.size)
    {echelon : Echelon} (valid : echelon.Valid K A i) :
    (addRow A echelon i).Valid K A (i + 1) := by
  have reduced := reduce_valid valid.pivots (Nat.le_refl _)
    (sweep_valid valid.pivots inside (formed i inside) echelon.work none)
  simp only [addRow, Echelon.add]
  split <;> rename_i result <;> rw [result] at reduced
  · refine ⟨valid.pivots, List.forall_mem_cons.mpr ⟨reduced.1, valid.dependencies⟩,
      fun r vanish zero => ?_⟩
    have ⟨new, old⟩ := List.forall_mem_cons.mp zero
    exact Nat.forall_lt_succ_right.mpr ⟨valid.spans r vanish old, reduced.2 r vanish new⟩
  · have ⟨fresh, new, spans⟩ := reduced
    refine ⟨by have := valid.pivots; grind [Pivots.Valid], valid.dependencies,
      fun r vanish zero => ?_⟩
    have old : Vanish echelon.pivots r := fun column pivot found => vanish column pivot (by grind)
    exact Nat.forall_lt_succ_right.mpr
      ⟨valid.spans r old zero, spans r old (vanish _ _ TreeMap.getElem?_insert_self)⟩

theorem eliminate_valid (formed : A.WellFormed) {count : Nat} (inside : count ≤ A.rows.size) :
    (eliminate A count).Valid K A count := by
  induction count with
  | zero => constructor <;> simp [eliminate, Pivots.Valid]
  | succ count ih =>
    rw [eliminate, List.range_succ, List.foldl_append]
    exact addRow_valid formed inside (ih (by omega))

/-! ## The dependencies vanish exactly on the span of the columns -/

/-- The pivots are triangular, so they take any right side. -/
theorem back_substitution (valid : pivots.Valid K A) (v : Nat → K) (count : Nat) :
    ∃ x : Nat → K, ∀ column < count, ∀ pivot, pivots[column]? = some pivot →
      (pivot.lead : K) * x column + pivot.rest.value x = pivot.combination.value v := by
  induction count with
  | zero => exact ⟨fun _ => 0, nofun⟩
  | succ count ih =>
    obtain ⟨x, solves⟩ := ih
    let next := pivots[count]?.elim 0 fun pivot =>
      (pivot.combination.value v - pivot.rest.value x) / (pivot.lead : K)
    refine ⟨fun j => if j = count then next else x j, fun column inside pivot found => ?_⟩
    have own := valid column pivot found
    rw [WholeTerms.value, own.earlier.terms.value_congr (y := x) (by grind), ← WholeTerms.value]
    by_cases last : column = count
    · have := cast_ne_zero (K := K) own.nonzero
      simp only [next, ← last, found, if_true, Option.elim]
      generalize (pivot.lead : K) = lead at *
      grind
    · simpa only [last, if_false] using solves column (by omega) pivot found

theorem vanish_iff (formed : A.WellFormed) (v : Nat → K) :
    (∀ y ∈ (eliminate A A.rows.size).dependencies, y.value v = 0) ↔
      ∃ x, ∀ i < A.rows.size, A.times x i - v i = 0 := by
  have valid := eliminate_valid (K := K) formed (Nat.le_refl _)
  have sub (y : WholeTerms) (u : Nat → K) : y.value (fun i => u i - v i) = y.value u - y.value v :=
    Terms.value_sub ..
  constructor
  · intro zero
    obtain ⟨x, solves⟩ := back_substitution valid.pivots v A.width
    refine ⟨x, valid.spans _ (fun column pivot found => ?_) fun y mem => ?_⟩
    · have pivotValid := valid.pivots column pivot found
      rw [sub, pivotValid.gives, solves column pivotValid.inside pivot found, AddCommGroup.sub_self]
    · rw [sub, (valid.dependencies y mem).2, zero y mem, AddCommGroup.sub_self]
  · intro ⟨x, fits⟩ y mem
    have ⟨below, cancels⟩ := valid.dependencies y mem
    rw [← cancels x]
    exact below.terms.value_congr (by grind)

end

/-! ## From fractions to integers -/

variable {A : Matrix}

theorem columnScales_spec (entries : Terms) : (∀ j, 0 < (columnScales entries).getD j 1) ∧
    ∀ term ∈ entries, term.2.den ∣ (columnScales entries).getD term.1 1 := by
  induction entries with
  | nil => simp [columnScales]
  | cons term rest ih =>
    rw [show columnScales (term :: rest) = (columnScales rest).insert term.1 _ from rfl]
    simp only [TreeMap.getD_insert, compare_eq_iff_eq, List.forall_mem_cons, if_true]
    refine ⟨fun j => ?_, Nat.dvd_lcm_left .., fun other mem => ?_⟩ <;> split
    · exact Nat.lcm_pos term.2.den_pos (ih.1 _)
    · exact ih.1 j
    · exact Nat.dvd_trans (‹term.1 = other.1› ▸ ih.2 other mem) (Nat.dvd_lcm_right ..)
    · exact ih.2 other mem

theorem times_wholeMatrix (A : Matrix) : ∃ s : Nat → K, (∀ j, s j ≠ 0) ∧
    ∀ x, ∀ i < A.height, (wholeMatrix A).times x i = A.times (fun j => s j * x j) i := by
  have ⟨positive, divides⟩ := columnScales_spec A.rows.toList.flatten
  refine ⟨fun j => ((columnScales A.rows.toList.flatten).getD j 1 : Nat),
    fun j => (Std.ne_of_lt (OrderedRing.pos_natCast_of_pos _ (positive j))).symm,
    fun x i (inside : i < A.rows.size) => ?_⟩
  simp only [WholeMatrix.times, Matrix.times, wholeMatrix, Array.size_map, inside, getElem!_pos,
    Array.getElem_map, WholeTerms.value, WholeTerms.terms, Terms.value, List.map_map]
  refine sum_congr fun term mem => ?_
  simp only [Function.comp, ofRat_mul, ofRat_natCast,
    cast_numeratorOver (divides term (List.mem_flatten.mpr ⟨_, by simp, mem⟩))]
  rw [← Semiring.mul_assoc, CommSemiring.mul_comm (ofRat _)]

theorem dependencies_check (formed : A.WellFormed) : A.Checks (dependencies A) (0 : K) 0 := by
  intro v
  have height : (wholeMatrix A).rows.size = A.height := Array.size_map
  have whole : (wholeMatrix A).WellFormed := fun i inside => by
    have inside : i < A.rows.size := Nat.lt_of_lt_of_eq inside height
    have := formed i inside
    simp only [wholeMatrix, Array.size_map, inside, getElem!_pos, Array.getElem_map] at this ⊢
    exact List.forall_mem_map.mpr this
  have ⟨s, nonzero, scaled⟩ := times_wholeMatrix (K := K) A
  simp only [sumTo, sum_sq_le_zero, dependencies, List.forall_mem_map, List.mem_reverse,
    List.mem_range]
  refine (height ▸ vanish_iff whole v).trans ⟨fun ⟨x, fits⟩ => ?_, fun ⟨x, fits⟩ => ?_⟩
  · exact ⟨_, fun i inside => scaled x i inside ▸ fits i inside⟩
  · refine ⟨fun j => x j / s j, fun i inside => ?_⟩
    rw [scaled _ i inside, show (fun j => s j * (x j / s j)) = x by grind, fits i inside]

end Hardreg.Elimination
