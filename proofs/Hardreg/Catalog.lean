import Hardreg.Kernel.Link
import Hardreg.Rules.CliqueToRobust
import Hardreg.Rules.CliqueToSparse
import Hardreg.Rules.ExactCoverToRobust
import Hardreg.Rules.ExactCoverToX3C
import Hardreg.Rules.Max3LinToRobust
import Hardreg.Rules.RobustToSparseLimits
import Hardreg.Rules.SatToExactCover
import Hardreg.Rules.Scramble
import Hardreg.Rules.X3CToSparse
import Hardreg.Rules.X3CToSparseCompact

/-! # The rules, by the names and versions that certificates record -/
namespace Hardreg

private def plain (rule : Rule) (parameters : List (String × Int)) : Option Rule :=
  if parameters.isEmpty then rule else none

private def seeded : List (String × Int) → Option Rule
  | [] => Scramble.rule 0
  | [("seed", seed)] => seed.toNat?.map Scramble.rule
  | _ => none

/-- Three rows for each possible triple. -/
private def tripleRows : Problem → Nat
  | .cover p => if p.isX3C then p.elements * (p.elements - 1) * (p.elements - 2) / 2 else 0
  | _ => 0

/-- At least the pairs that are out of order are barred. -/
private def pairRows : Problem → Nat
  | .clique p => (Blocks.ofGraph p).elim 0 fun B => B.k * (B.k - 1) / 2 * (B.n * (B.n + 1) / 2)
  | _ => 0

def catalog : List Listed := [
  { name := "exact-cover-to-robust", source := .cover, target := .robust,
    rule := plain ExactCoverToRobust.rule },
  { name := "x3c-to-sparse", source := .cover, target := .sparse,
    rule := plain X3CToSparse.rule, leastRows := tripleRows },
  { name := "x3c-to-sparse-compact", source := .cover, target := .sparse,
    rule := plain X3CToSparseCompact.rule },
  { name := "clique-to-sparse", source := .clique, target := .sparse,
    rule := plain CliqueToSparse.rule, leastRows := pairRows },
  { name := "clique-to-robust", source := .clique, target := .robust,
    rule := plain CliqueToRobust.rule, leastRows := pairRows },
  { name := "max3lin-to-robust", source := .max3lin, target := .robust,
    rule := plain Max3LinToRobust.rule },
  { name := "robust-to-sparse", source := .robust, target := .sparse,
    rule := plain RobustToSparse.rule, leastRows := RobustToSparse.leastRows,
    limits := RobustToSparse.limits },
  { name := "sat-to-exact-cover", source := .cnf, target := .cover,
    rule := plain SatToExactCover.rule },
  { name := "exact-cover-to-x3c", source := .cover, target := .cover,
    rule := plain ExactCoverToX3C.rule },
  { name := "scramble", source := .regression, target := .regression, rule := seeded }]

end Hardreg
