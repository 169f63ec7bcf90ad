import Hardreg.Basics.Counts
import Std.Data.HashSet

/-!
# What a refutation is to show

Sparse regression, robust regression and Max-3Lin come down to one kind of question. Each spends a
budget on *items*: a column is used by a non-zero, and a row by being ignored.
-/
namespace Hardreg
open Lean.Grind

variable {K : Type} [OrderedField K]

inductive Model where
  | sparse (p : Sparse)
  | robust (p : Robust)

namespace Model

def data : Model → Regression
  | .sparse p => p.toRegression
  | .robust p => p.toRegression

def problem : Model → Problem
  | .sparse p => .sparse p
  | .robust p => .robust p

def of : Problem → Option Model
  | .sparse p => some (.sparse p)
  | .robust p => some (.robust p)
  | _ => none

theorem problem_of {problem : Problem} {m : Model} (found : of problem = some m) :
    m.problem = problem := by
  cases problem <;> cases found <;> rfl

def items : Model → List Nat
  | .sparse p =>
    let free := Std.HashSet.ofList p.free
    (List.range p.width).filter (!free.contains ·)
  | .robust p => List.range p.rows.length

theorem nodup_items (m : Model) : m.items.Nodup := by
  cases m
  · exact List.nodup_range.filter _
  · exact List.nodup_range

/-- `x` has this loss, and uses no other items than these. -/
def Uses (used : Nat → Bool) (x : Nat → K) (loss : K) : Model → Prop
  | .sparse p => (∀ j < p.width, j ∉ p.free → x j ≠ 0 → used j) ∧
    loss = sumTo p.rows.length fun i => p.rows[i]!.residual x ^ 2
  | .robust p => loss = sumTo p.rows.length fun i => if used i then 0 else p.rows[i]!.residual x ^ 2

theorem reaches_iff {m : Model} {k : Nat} {loss : K} :
    m.problem.Reaches k loss ↔ ∃ used x, m.items.countP used ≤ k ∧ m.Uses used x loss := by
  classical
  cases m with
  | sparse p =>
    have losses (x : Nat → K) := sumTo_getElem! p.rows (·.residual x ^ 2)
    simp only [problem, Problem.Reaches, Sparse.Fit, Uses, items, losses, List.countP_filter,
      countTo]
    constructor
    · rintro ⟨x, within, same⟩
      exact ⟨(x · ≠ 0), x, Nat.le_trans (List.countP_mono_left (by simp_all)) within, by simp, same⟩
    · rintro ⟨used, x, within, only, same⟩
      exact ⟨x, Nat.le_trans (List.countP_mono_left (by simp_all)) within, same⟩
  | robust p =>
    have count (used : Nat → Bool) := countTo_eq_countP (n := p.rows.length) used fun _ _ => .rfl
    simp only [problem, Problem.Reaches, Robust.Fit, Uses, items, count]
    exact ⟨fun ⟨x, used, fit⟩ => ⟨used, x, fit⟩, fun ⟨used, x, fit⟩ => ⟨x, used, fit⟩⟩

theorem solvable_iff {m : Model} {level : Level} : m.problem.Solvable K level ↔ ∃ loss : K,
    m.problem.Reaches (level.pick m.data.k m.data.relaxedK) loss ∧
      loss ≤ ofRat m.data.threshold := by
  cases m <;> exact ⟨fun ⟨x, loss, fit, le⟩ => ⟨loss, ⟨x, fit⟩, le⟩,
    fun ⟨loss, ⟨x, fit⟩, le⟩ => ⟨x, loss, fit, le⟩⟩

theorem loss_nonneg {m : Model} {k : Nat} {loss : K} (reaches : m.problem.Reaches k loss) :
    0 ≤ loss := by
  obtain ⟨used, x, _, uses⟩ := reaches_iff.mp reaches
  cases m with
  | sparse p => exact uses.2 ▸ sum_sq_nonneg ..
  | robust p =>
    exact uses ▸ sum_nonneg fun i _ => by have := sq_nonneg (p.rows[i]!.residual x); grind

end Model

/-- Is there an `x` within the budget `k` whose loss is at most the threshold, or `below` it? -/
structure Question where
  model : Model
  k : Nat
  threshold : Rat
  below : Bool

def Question.Met (q : Question) (loss : K) : Prop :=
  if q.below then loss < ofRat q.threshold else loss ≤ ofRat q.threshold

variable (K) in
def Question.Refuted (q : Question) : Prop :=
  ∀ loss : K, q.model.problem.Reaches q.k loss → ¬ q.Met loss

/-- Whether no loss from this floor up meets the question. -/
def Question.excludedBy (q : Question) (floor : Rat) : Bool :=
  if q.below then q.threshold ≤ floor else q.threshold < floor

theorem Question.not_met {q : Question} {floor : Rat} {loss : K} (excluded : q.excludedBy floor)
    (reached : ofRat floor ≤ loss) : ¬ q.Met loss := by
  have := ofRat_le (K := K) (p := q.threshold) (q := floor)
  have := ofRat_lt (K := K) (p := q.threshold) (q := floor)
  grind [excludedBy, Met]

/-- Violating an equation is ignoring its row. -/
def Max3Lin.model (p : Max3Lin) : Model :=
  .robust { p with width := p.variables, rows := p.equations, threshold := 0 }

theorem Max3Lin.model_solvable {p : Max3Lin} {level : Level}
    (solvable : (Problem.max3lin p).Solvable K level) : p.model.problem.Solvable K level := by
  classical
  obtain ⟨x, solves⟩ := solvable
  refine ⟨x, 0, ⟨(p.equations[·]!.residual x ≠ 0), ?_, (sum_eq_zero ?_).symm⟩, by simp⟩
  · exact Nat.le_trans (countTo_mono (by simp)) solves
  · simp

inductive Goal where
  | unsolvable (level : Level)
  | floor (k : Nat) (loss : Rat)

variable (K) in
def Goal.Holds (problem : Problem) : Goal → Prop
  | .unsolvable level => ¬ problem.Solvable K level
  | .floor k loss => problem.HasFloor K k loss

def Goal.ask (m : Model) : Goal → Question
  | .unsolvable level => ⟨m, level.pick m.data.k m.data.relaxedK, m.data.threshold, false⟩
  | .floor k loss => ⟨m, k, loss, true⟩

@[simp] theorem Goal.ask_model (m : Model) (goal : Goal) : (goal.ask m).model = m := by
  cases goal <;> rfl

theorem Goal.ask_sound {m : Model} {goal : Goal} (refuted : (goal.ask m).Refuted K) :
    goal.Holds K m.problem := by
  cases goal with
  | unsolvable level =>
    rw [Holds, Model.solvable_iff]
    exact fun ⟨loss, reaches, le⟩ => refuted loss reaches le
  | floor k floor =>
    intro loss reaches
    have : ¬ loss < ofRat floor := refuted loss reaches
    grind

/-- The goal as a question, if the problem is one of the three. -/
def Goal.question (goal : Goal) : Problem → Option Question
  | .sparse p => goal.ask (.sparse p)
  | .robust p => goal.ask (.robust p)
  | .max3lin p => goal.ask p.model
  | _ => none

theorem Goal.question_sound {goal : Goal} {problem : Problem} {q : Question}
    (asked : goal.question problem = some q) (refuted : q.Refuted K) : goal.Holds K problem := by
  cases problem <;> cases asked
  · exact ask_sound refuted
  · exact ask_sound refuted
  · cases goal with
    | unsolvable => exact mt Max3Lin.model_solvable (ask_sound refuted)
    | floor => nofun

end Hardreg
