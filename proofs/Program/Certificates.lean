import Hardreg.Kernel.Certificate
import Program.Instances

/-! # Certificates from JSON, as in docs/reference/certificate.md

Not proved.
-/
namespace Hardreg.Read
open Json

private def vector (json : Json) : Check DualVector := do
  json.only ["rows", "values", "weight"]
  return ⟨← json.key "rows" (asList asInt), ← json.key "values" (asList asWhole),
    ← json.key "weight" asExact (some 0)⟩

private def clausal (json : Json) : Check Clausal := do
  json.only ["kind", "proof", "vectors", "forbidden"]
  expect ((← json.key "kind" asText) == "clausal") "expected a clausal refutation"
  let steps ← json.key "proof" (asList (asPair (asList asInt) (asList asInt)))
  let vectors ← json.key "vectors" (asList vector) (some [])
  limitDenominator (vectors.map (·.weight))
  return ⟨steps.map fun (clause, hints) => ⟨clause, hints⟩, vectors,
    ← json.key "forbidden" (asList (asList asInt)) (some [])⟩

private def tree (json : Json) : Check CaseTree := do
  json.only ["kind", "floor", "steps", "vectors"]
  expect ((← json.key "kind" asText) == "cases") "expected a tree of cases"
  return ⟨← json.key "floor" asExact, ← json.key "steps" (asList asInt),
    ← json.key "vectors" (asList (asList asWhole)) (some [])⟩

private def code (json : Json) : Check Code := do
  json.only ["kind", "modulus", "points", "scales", "weights"]
  return ⟨← json.key "modulus" asInt, ← json.key "points" (asList asInt),
    ← json.key "scales" (asList asInt), ← json.key "weights" (asList (asList asInt))⟩

private def parts (json : Json) : Check Parts := do
  json.only ["kind", "price", "parts"]
  let price ← json.key "price" asExact
  let parts ← json.key "parts" <| asList fun json => do
    json.only ["rows", "trees"]
    return Part.mk (← json.key "rows" (asList asInt)) (← json.key "trees" (asList tree))
  discard ((price :: parts.flatMap (·.trees.map (·.floor))).foldlM (widen tooLong) 1)
  return ⟨price, parts⟩

private def refutation (version : Int) (json : Json) : Check Refutation := do
  let since (first : Int) (what : String) :=
    expect (first ≤ version) s!"a certificate of version {version} cannot hold {what}"
  match ← json.key "kind" asText with
  | "clausal" => .clausal <$> clausal json
  | "obstruction" =>
    json.only ["kind", "modulus", "labels"]
    return .obstruction ⟨← json.key "modulus" asWhole, ← json.key "labels" (asList asWhole)⟩
  | "cases" => since 2 "a tree of cases" *> .cases <$> tree json
  | "code" => since 3 "a code" *> .code <$> code json
  | "parts" => since 3 "parts" *> .parts <$> parts json
  | _ => refuse "an unknown kind"

private def side (version : Int) (json : Json) : Check Side := do
  json.only ["witness", "refutation"]
  let witness ← json.key? "witness" (asList asExact)
  limitDenominator (witness.getD [])
  return ⟨witness, ← json.key? "refutation" (refutation version)⟩

private def floor (version : Int) (json : Json) : Check Floor := do
  json.only ["k", "loss", "refutation"]
  let proof ← json.key "refutation" (refutation version)
  expect (!proof matches .obstruction _ | .code _) "a floor cannot rest on an obstruction or a code"
  return ⟨← json.key "k" asInt, ← json.key "loss" asExact, proof⟩

def record (json : Json) : Check RuleRecord := do
  json.only ["name", "version", "parameters"]
  let parameters (json : Json) := do (← json.fields).mapM fun (key, n) => return (key, ← n.asInt)
  return ⟨← json.key "name" asText, ← json.key "version" asInt, ← json.key "parameters" parameters⟩

private def oneOf {α : Type} (words : List (String × α)) (json : Json) : Check α := do
  (words.lookup (← json.asText)).elim (refuse "an unknown word") pure

def answers : List (String × Answer) := [("yes", .yes), ("no", .no), ("between", .between)]

def evidences : List (String × Evidence) :=
  [("witness", .witness), ("refutation", .refutation), ("transfer", .transfer),
    ("optimum", .optimum)]

def certificate (json : Json) : Check Certificate := do
  expect ((← json.key "format" asText) == "hardreg-certificate") "not a certificate"
  let version ← json.key "version" asInt
  expect (1 ≤ version && version ≤ 3) "this program reads only versions 1 to 3"
  json.only ["format", "version", "answer", "evidence", "source", "rules", "target", "on_source",
    "on_target", "loss", "uniqueness", "floors", "notes"]
  discard (json.key "notes" fields (some []))
  let floors ← json.key "floors" (asList (floor version)) (some [])
  limit "floors" floors.length 100
  let answer ← json.key "answer" (oneOf (("unknown", none) :: answers.map (·.map id some)))
  let evidence ← json.key "evidence" (orNull (oneOf evidences))
  return {
    source := ← json.key "source" (orNull (problem version))
    rules := ← json.key "rules" (asList record)
    target := ← json.key "target" (problem version)
    onSource := ← json.key "on_source" (side version)
    onTarget := ← json.key "on_target" (side version)
    loss := ← json.key? "loss" asExact
    uniqueness := ← json.key? "uniqueness" clausal
    floors
    answer := ← present answer "answer-evidence"
    evidence := ← present evidence "answer-evidence" }

end Hardreg.Read
