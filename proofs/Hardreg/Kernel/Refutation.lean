import Hardreg.Kernel.Cliques
import Hardreg.Kernel.Codes.Check
import Hardreg.Kernel.Covers
import Hardreg.Kernel.Duals
import Hardreg.Kernel.Parts.Check

/-!
# Refutations, for any problem

A new kind of refutation is a constructor of `Refutation`, a file that checks it, and an arm in
`Refutation.check` and in its theorem. One for regression takes the `Question` that `Goal.question`
gives, and proves `Question.Refuted`. It then serves NO, `between`, the optimum and floors alike.
-/
namespace Hardreg
open Cases (Effort)

variable {K : Type} [OrderedField K] {problem : Problem} {goal : Goal} {size : Nat}

/-- Confirm that no model of the formula satisfies the `extra` clauses. -/
def CNF.refute (p : CNF) (refutation : Clausal) (extra : List Clause := []) : Check Nat := do
  require (refutation.vectors.isEmpty && refutation.forbidden.isEmpty) "premise-kind"
  checkProof (p.clauses ++ extra).toArray refutation.proof
  return p.clauses.length

theorem CNF.refute_sound {p : CNF} {refutation : Clausal} {extra : List Clause}
    {value : Nat → Bool} (wf : (Problem.cnf p).wellFormed)
    (gives : Gives (p.refute refutation extra) size) (solves : p.Solves value) :
    ¬ ∀ clause ∈ extra, Satisfies value clause := by
  simp only [refute, gives_bind, exists_unit] at gives
  simp [Problem.wellFormed] at wf
  refine fun more => checkProof_sound (value := value) gives.2.1 ?_
  simp only [List.mem_toArray, List.forall_mem_append]
  refine ⟨fun clause mem => ?_, more⟩
  obtain ⟨l, held, true_⟩ := solves clause mem
  exact ⟨l, held, (wf clause mem l held).1, true_⟩

def Clausal.check (refutation : Clausal) (goal : Goal) : Problem → Check Nat
  | .cover p => p.refute refutation
  | .clique p => p.refute refutation
  | .cnf p => p.refute refutation
  | problem => do Duals.refute (← present (goal.question problem) "premise-kind") refutation

theorem Clausal.check_sound {refutation : Clausal} (wf : problem.wellFormed)
    (gives : Gives (refutation.check goal problem) size) : goal.Holds K problem := by
  unfold check at gives
  split at gives
  · cases goal
    · exact fun ⟨_, solves⟩ => Cover.refute_sound wf gives solves nofun
    · nofun
  · cases goal
    · exact fun ⟨_, solves⟩ => Clique.refute_sound gives solves nofun
    · nofun
  · cases goal
    · exact fun ⟨_, solves⟩ => CNF.refute_sound wf gives solves nofun
    · nofun
  · obtain ⟨q, asked, refuted⟩ := gives_bind.mp gives
    exact Goal.question_sound (gives_present.mp asked) (Duals.refute_sound refuted)

def Obstruction.check (obstruction : Obstruction) : Problem → Check Nat
  | .cover p => do p.obstruct obstruction; return 0
  | _ => reject "obstruction-cover"

theorem Obstruction.check_sound {obstruction : Obstruction} (wf : problem.wellFormed)
    (gives : Gives (obstruction.check problem) size) : goal.Holds K problem := by
  unfold check at gives
  split at gives
  · obtain ⟨_, passes, -⟩ := gives_bind.mp gives
    cases goal
    · exact fun ⟨_, solves⟩ => Cover.obstruct_sound wf passes solves
    · nofun
  · simp at gives

def CaseTree.refute (tree : CaseTree) (problem : Problem) (goal : Goal) (effort : Effort) :
    Check Effort := do
  let m ← present (Model.of problem) "tree-instance"
  require ((goal.ask m).excludedBy tree.floor) "tree-floor"
  tree.check m (goal.ask m).k (effort.earn m.data tree.steps.length)

theorem CaseTree.refute_sound {tree : CaseTree} {before after : Effort} (wf : problem.wellFormed)
    (gives : Gives (tree.refute problem goal before) after) : goal.Holds K problem := by
  simp only [refute, gives_bind, gives_present, gives_require, exists_unit] at gives
  obtain ⟨m, found, excluded, gives⟩ := gives
  obtain rfl := Model.problem_of found
  refine Goal.ask_sound fun loss reaches => Question.not_met excluded (check_sound wf gives loss ?_)
  cases goal <;> exact reaches

/-- The goal as a question, where only regression will do. -/
def Goal.regression (goal : Goal) (problem : Problem) (condition : String) : Check Question :=
  goal.ask <$> present (Model.of problem) condition

theorem Goal.regression_sound {condition : String} {q : Question} (wf : problem.wellFormed)
    (gives : Gives (goal.regression problem condition) q)
    (refuted : q.model.problem.wellFormed → q.Refuted K) : goal.Holds K problem := by
  simp only [regression, gives_map, gives_present] at gives
  obtain ⟨m, found, rfl⟩ := gives
  obtain rfl := Model.problem_of found
  exact ask_sound (refuted (by rwa [ask_model]))

/-- What some refutations have cost: the clauses that were built, and the other work. -/
structure Cost where
  clauses : Nat := 0
  effort : Effort := {}

/-- Confirm the goal, and add to the cost so far. -/
def Refutation.check (refutation : Refutation) (problem : Problem) (goal : Goal)
    (cost : Cost := {}) : Check Cost :=
  match refutation with
  | .clausal proof => do return { cost with clauses := cost.clauses + (← proof.check goal problem) }
  | .obstruction proof => do return { cost with clauses := cost.clauses + (← proof.check problem) }
  | .cases tree => do return { cost with effort := ← tree.refute problem goal cost.effort }
  | .code proof => do
    let q ← goal.regression problem "code-instance"
    return { cost with effort := ← proof.check q cost.effort }
  | .parts proof => do
    let q ← goal.regression problem "parts-instance"
    return { cost with effort := ← proof.check q cost.effort }

theorem Refutation.check_sound {refutation : Refutation} {before after : Cost}
    (wf : problem.wellFormed) (gives : Gives (refutation.check problem goal before) after) :
    goal.Holds K problem := by
  cases refutation <;> obtain ⟨_, gives, next⟩ := gives_bind.mp gives
  · exact Clausal.check_sound wf gives
  · exact Obstruction.check_sound wf gives
  · exact CaseTree.refute_sound wf gives
  all_goals obtain ⟨_, checked, -⟩ := gives_bind.mp next
  · exact Goal.regression_sound wf gives (Code.check_sound · checked)
  · exact Goal.regression_sound wf gives (Parts.check_sound · checked)

/-- What parts show of every budget: a price, and a floor for the loss with that price. -/
def Refutation.priced (problem : Problem) : Refutation → Option (Rat × Rat)
  | .parts proof => (Model.of problem).map fun m => (proof.price, proof.total m)
  | _ => none

theorem Refutation.priced_sound {refutation : Refutation} {before after : Cost}
    (wf : problem.wellFormed) (gives : Gives (refutation.check problem goal before) after) :
    ∀ priced ∈ refutation.priced problem, problem.HasPricedFloor K priced.1 priced.2 := by
  obtain _ | _ | _ | _ | proof := refutation
  iterate 4 simp [priced]
  simp only [check, Goal.regression, gives_bind, gives_map, gives_present] at gives
  obtain ⟨_, ⟨m, found, rfl⟩, _, checked, -⟩ := gives
  obtain rfl := Model.problem_of found
  simpa [priced, found] using Parts.check_priced (K := K) (by simpa) checked

end Hardreg
