import Hardreg.Kernel.Cliques
import Hardreg.Kernel.Covers
import Hardreg.Kernel.Question

/-! # Witnesses -/
namespace Hardreg
open Std (HashSet)

variable {K : Type} [OrderedField K]

/-! ## Regression -/

theorem Row.residual_ofRat (row : Row) (x : Nat → Rat) :
    row.residual (fun j => (ofRat (x j) : K)) = ofRat (row.residual x) := by
  simp only [Row.residual, ofRat_rat]
  exact ((ofRat_sub ..).trans (by simp [ofRat_sum])).symm

/-- The residual, with no arithmetic on the zeros of `x`. -/
def Row.residualAt (row : Row) (x : Array Rat) : Rat :=
  Row.residual ⟨row.terms.filter (x[·.1]!.num != 0), row.b⟩ (x[·]!)

theorem Row.residualAt_eq (row : Row) (x : Array Rat) :
    row.residualAt x = row.residual (x[·]!) := by
  simp only [residualAt, residual, sum_filter]
  congr 1
  exact sum_congr fun term _ => by by_cases x[term.1]! = 0 <;> simp [*]

/-- The items that `x` uses, and its loss. Robust regression ignores the `k` largest squares. -/
def Model.evaluate (m : Model) (k : Nat) (x : Array Rat) : HashSet Nat × Rat :=
  let squares := (m.data.rows.map (·.residualAt x ^ 2)).toArray
  match m with
  | .sparse p =>
    (.ofList ((List.range p.width).filter (x[·]! ≠ 0)), sumTo squares.size (squares[·]!))
  | .robust _ =>
    let missed := (List.range squares.size).filter (squares[·]! ≠ 0)
    let ignored := HashSet.ofList ((missed.mergeSort (squares[·]! ≥ squares[·]!)).take k)
    (ignored, sumTo squares.size fun i => if ignored.contains i then 0 else squares[i]!)

theorem Model.evaluate_uses (m : Model) (k : Nat) (x : Array Rat) :
    m.Uses (m.evaluate k x).1.contains (fun j => (ofRat x[j]! : K)) (ofRat (m.evaluate k x).2) := by
  have square (rows : List Row) (i : Nat) (mem : i ∈ List.range rows.length) :
      (ofRat (rows.map (·.residualAt x ^ 2)).toArray[i]! : K) =
        rows[i]!.residual (fun j => ofRat x[j]!) ^ 2 := by
    rw [Row.residual_ofRat, ← ofRat_pow]
    simp [List.mem_range.mp mem, Row.residualAt_eq]
  cases m with
  | sparse p =>
    refine ⟨by simp +contextual [evaluate], (ofRat_sum ..).trans ?_⟩
    rw [List.size_toArray, List.length_map]
    exact sum_congr (square _)
  | robust p =>
    refine (ofRat_sum ..).trans ?_
    conv => lhs; arg 1; arg 2; rw [List.size_toArray, List.length_map]
    refine sum_congr fun i mem => ?_
    rw [← square p.rows i mem, ← ofRat_zero (K := K), ← apply_ite ofRat]
    rfl

/-- `x` is within the budget `k`, and its loss is at most the threshold. -/
def Model.fits (m : Model) (k : Nat) (threshold : Rat) (x : List Rat) : Bool :=
  x.length == m.data.width &&
    let (used, loss) := m.evaluate k x.toArray
    m.items.countP used.contains ≤ k && loss ≤ threshold

theorem Model.fits_sound {m : Model} {k : Nat} {threshold : Rat} {x : List Rat}
    (fits : m.fits k threshold x) :
    ∃ loss : K, m.problem.Reaches k loss ∧ loss ≤ ofRat threshold := by
  simp only [Model.fits, Bool.and_eq_true, decide_eq_true_eq] at fits
  exact ⟨_, reaches_iff.mpr ⟨_, _, fits.2.1, m.evaluate_uses k x.toArray⟩, ofRat_le.mpr fits.2.2⟩

/-! ## The sources -/

def Cover.solvedBy (p : Cover) (sets : List Nat) : Bool :=
  let chosen := HashSet.ofList sets
  p.holderLists.all (·.countP chosen.contains == 1)

theorem Cover.solvedBy_sound {p : Cover} {sets : List Nat} (wf : (Problem.cover p).wellFormed)
    (solved : p.solvedBy sets) : p.Solves (· ∈ sets) := by
  have : (HashSet.ofList sets).contains = (decide <| · ∈ sets) := by ext; simp
  simpa [solves_iff_holders, solvedBy, holderLists_eq wf, this] using solved

def Clique.solvedBy (p : Clique) (vertices : List Nat) : Bool :=
  let table := weights p.edges
  vertices.length == p.k && adjacent table vertices && p.maxWeight.all (weight table vertices ≤ ·)

theorem Clique.solvedBy_sound {p : Clique} {witness : List Rat} {vertices : List Nat}
    (selected : selection p.vertices witness = some vertices) (solved : p.solvedBy vertices) :
    p.Solves vertices := by
  simp only [solvedBy, Bool.and_eq_true, adjacent_iff, weight, getElem?_weights, beq_iff_eq,
    Option.all_eq_true, decide_eq_true_eq] at solved
  have ⟨rises, below⟩ := selection_rises selected
  exact ⟨solved.1.1, rises, below, solved.1.2, solved.2⟩

/-- The literal of each variable under an assignment, in order. -/
def CNF.literals (p : CNF) (value : Nat → Bool) : List Int :=
  (List.range p.variables).map fun i => Constraint.literal (value (i + 1)) i

def CNF.assignment (witness : Array Rat) (v : Nat) : Bool := 0 < witness[v - 1]!

def CNF.solvedBy (p : CNF) (witness : List Rat) : Bool :=
  let listed := witness.toArray
  listed.size == p.variables && witness == (p.literals (assignment listed)).map Rat.ofInt &&
    p.clauses.all (·.any fun l => assignment listed l.natAbs == decide (0 < l))

def Max3Lin.solvedBy (p : Max3Lin) (k : Nat) (witness : List Rat) : Bool :=
  let x := witness.toArray
  x.size == p.variables && p.equations.countP (·.residual (x[·]!) ≠ 0) ≤ k

/-! ## Any problem -/

def Problem.solvedBy (level : Level) (witness : List Rat) : Problem → Bool
  | .sparse p => (Model.sparse p).fits (level.pick p.k p.relaxedK) p.threshold witness
  | .robust p => (Model.robust p).fits (level.pick p.k p.relaxedK) p.threshold witness
  | .cover p => (selection p.sets.length witness).any p.solvedBy
  | .clique p => (selection p.vertices witness).any p.solvedBy
  | .cnf p => p.solvedBy witness
  | .max3lin p => p.solvedBy (level.pick p.k p.relaxedK) witness

theorem Problem.solvedBy_sound {problem : Problem} {level : Level} {witness : List Rat}
    (wf : problem.wellFormed) (solved : problem.solvedBy level witness) :
    problem.Solvable K level := by
  cases problem with
  | sparse p => exact (Model.solvable_iff (m := .sparse p)).mpr (Model.fits_sound solved)
  | robust p => exact (Model.solvable_iff (m := .robust p)).mpr (Model.fits_sound solved)
  | cover p =>
    obtain ⟨_, _, solved⟩ := (Option.any_eq_true ..).mp solved
    exact ⟨_, Cover.solvedBy_sound wf solved⟩
  | clique p =>
    obtain ⟨_, selected, solved⟩ := (Option.any_eq_true ..).mp solved
    exact ⟨_, Clique.solvedBy_sound selected solved⟩
  | cnf p =>
    exact ⟨CNF.assignment witness.toArray, by
      simpa [CNF.Solves] using (Bool.and_eq_true_iff.mp solved).2⟩
  | max3lin p =>
    refine ⟨fun j => ofRat witness.toArray[j]!, ?_⟩
    simp only [Max3Lin.Solves, Row.residual_ofRat, ne_eq, ofRat_eq_zero]
    exact countTo_getElem! p.equations (·.residual (witness.toArray[·]!) ≠ 0) ▸
      of_decide_eq_true (Bool.and_eq_true_iff.mp solved).2

end Hardreg
