import Hardreg.Catalog
import Program.Certificates

/-!
# Compare Python's rules with these

For the tie only. Each line of input has a rule, a source, and what Python makes of it: a target, or
null for a refusal, and the loss that a NO is promised, or null. It may give what an elimination
of the source counts against its limits. Each line of output is a verdict.
-/
open Hardreg

def noLoss : String → Problem → Option Rat
  | "exact-cover-to-robust", .cover p => ExactCoverToRobust.noLoss p
  | "x3c-to-sparse", _ => X3CToSparse.noLoss
  | "x3c-to-sparse-compact", _ => X3CToSparseCompact.noLoss
  | "clique-to-sparse", .clique p => CliqueToSparse.noLoss p
  | "clique-to-robust", .clique p => CliqueToRobust.noLoss p
  | _, _ => none

def compareLine (line : String) : Check Unit := do
  let json ← Json.parse line.toUTF8
  let record ← json.key "rule" Read.record
  let listed ← present (catalog.find? (·.name == record.name)) "name"
  require (listed.version == record.version) "version"
  let rule ← present (listed.rule record.parameters) "parameters"
  let source ← json.key "source" (Read.problem 3)
  let target ← json.key? "target" (Read.problem 3)
  require (rule.forward source = target) "target"
  if let (.robust p, some counts) := (source, ← json.key? "counts" (Json.asList Json.asNat)) then
    let A := Elimination.wholeMatrix (RobustToSparse.matrix p)
    let echelon := Elimination.eliminate A p.rows.length
    require ([echelon.work, echelon.held] == counts) "counts"
  ifPresent target fun target => do
    require (listed.leastRows source ≤ target.height) "least rows"
    require (noLoss record.name source = (← json.key? "no_loss" Json.asExact)) "no_loss"

def main : IO Unit := do
  let input ← IO.getStdin
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    IO.println <| match compareLine line with
      | .ok () => "same"
      | .error (.rejected what) => s!"differs: {what}"
      | .error (.refused reason) => s!"unreadable: {reason}"
