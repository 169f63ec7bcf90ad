import Hardreg.Kernel.Check
import Hardreg.Rules.RobustToSparse

/-!
# Refusing a source that costs too much to reduce

The rule itself must be total, so its work is first done here, counted, and cut short at the limits
of docs/reference/limits.md. No theorem depends on this file: it can only refuse.
-/
namespace Hardreg.RobustToSparse
open Elimination

def mostWork : Nat := 100000000

def limitWork (work : Nat) : Check Unit := limit "operations in an elimination" work mostWork

/-- The number of terms in each dependency, and the bits in its longest. -/
def dependencyShapes (A : Matrix) : Check (List (Nat × Nat)) := do
  let mut echelon : Echelon := {}
  for (row, i) in (wholeMatrix A).rows.zipIdx do
    let swept := sweep echelon.pivots i row echelon.work mostWork
    limitWork swept.work
    echelon := echelon.add A.width swept
    limit "entries that an elimination holds" echelon.held 30000000
  return echelon.dependencies.map fun y => (y.length, bitsIn y)

/-- The projector is dense, and is worked out anew for each column, even an empty one. None of its
entries is greater than `D`. -/
def projectorShapes (size : Nat) (A : Matrix) : Check (List (Nat × Nat)) := do
  let n := A.height
  limit "rows to project at a positive threshold" n 1500
  limit "steps in a projection" (n ^ 2 * A.width) (10000000 + 1000 * size)
  let mut work := A.width * (A.rows.foldl (· + ·.length) 0) / 16
  let mut P := A.projector 0
  for j in [:A.width] do
    limitWork work
    let column := A.wholeColumn j
    let bits := bitLength P.D + 2 * column.foldl (max · <| bitLength ·) 0
    work := work + 2 * n ^ 2 + products (n ^ 2) bits bits / 2
    limitWork work
    P := P.remove n column
  return .replicate n (n, bitLength P.D)

def limits (size : Nat) : Problem → Check Unit
  | .robust p => do
    let shapes ← if p.threshold = 0 then dependencyShapes (matrix p)
      else projectorShapes size (matrix p)
    let common := commonDenominator (p.rows.map (·.b))
    let b := p.rows.foldl (max · <| bitLength <| numeratorOver common ·.b) (bitLength common)
    limitWork (shapes.map fun (terms, bits) => products terms (bits + bitLength common) b).sum
  | _ => pure ()

def leastRows : Problem → Nat
  | .robust p => p.rows.length - p.width
  | _ => 0

end Hardreg.RobustToSparse
