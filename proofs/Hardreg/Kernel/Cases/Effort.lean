import Hardreg.Kernel.Check
import Hardreg.Statements

/-!
# Counting work, so that a small file is never costly to check

A unit is about one product of short integers. No theorem depends on a count: it can only refuse.
-/
namespace Hardreg.Cases

structure Effort where
  /-- The entries of the largest instance so far. -/
  entries : Nat := 0
  /-- The steps of the trees so far. -/
  steps : Nat := 0
  work : Nat := 0

/-- The entries of `[A b]`. -/
def entriesOf (data : Regression) : Nat := (data.rows.map (·.terms.length + 1)).sum

/-- An instance and the steps of its trees pay for more work. -/
def Effort.earn (effort : Effort) (data : Regression) (steps : Nat := 0) : Effort :=
  { effort with entries := max effort.entries (entriesOf data), steps := effort.steps + steps }

/-- Call it before doing the work. The limit is that of docs/reference/limits.md. -/
def Effort.charge (effort : Effort) (work : Nat) : Check Effort := do
  let earned := 10000000 + 20000 * (effort.entries + effort.steps)
  limit "operations to check the cases" (effort.work + work) (min earned 10000000000)
  return { effort with work := effort.work + work }

def eliminationWork (size borders : Nat) : Nat := (size + 3 * borders) * size * (size + 48) / 6

/-- On this scale, a product costs its factors' lengths multiplied. -/
def lengthOf (n : Nat) : Nat := 1 + n.log2 / 256

/-- The work of one product of numbers up to this size. -/
def productWork (largest : Nat) : Nat := lengthOf largest ^ 2

/-- The work that a long floor adds to a matrix of so many rows, with entries up to this size. -/
def floorWork (floor : Rat) (largest rows : Nat) : Nat :=
  let length := lengthOf (max floor.num.natAbs floor.den)
  (2 * rows * lengthOf largest + length) * length

end Hardreg.Cases
