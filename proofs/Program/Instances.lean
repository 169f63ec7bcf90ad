import Hardreg.WellFormed
import Program.DenseRows

/-! # Instances from JSON, as in docs/reference/formats.md

Not proved. Names become indices, and are then forgotten.
-/
namespace Hardreg.Read
open Json

private def label : Json → Check String
  | .int n => pure (toString n)
  | .text name => pure ("\"" ++ name)
  | _ => refuse "expected a name"

/-- Distinct names, each with its index. -/
private def places (name : Json → Check String) (json : Json) : Check (Std.HashMap String Nat) := do
  let names ← asList name json
  let places := Std.HashMap.ofList names.zipIdx
  expect (places.size == names.length) "a name is given twice"
  return places

private def placeIn (places : Std.HashMap String Nat) (json : Json) : Check Nat := do
  places[← label json]?.elim (refuse "an unknown name") pure

private def names (json : Json) (key : String) (count : Nat) : Check Unit := do
  expect ((← json.key? key (asList asText)).all (·.length == count)) s!"{key}: the wrong number"

private def limitShape (rows columns entries : Nat) : Check Unit := do
  limit "rows" rows 2000000
  limit "columns" columns 2000000
  limit "entries" entries 20000000

private def cover (json : Json) : Check Problem := do
  json.only ["problem", "universe", "sets", "names", "slack"]
  let places ← json.key "universe" (places label)
  let set (json : Json) := (·.mergeSort) <$> asList (placeIn places) json
  let sets ← json.key "sets" fun
    | .object named => named.mapM (set ·.2)
    | listed => asList set listed
  names json "names" sets.length
  let slack ← json.key "slack" asNat (some 0)
  expect (slack ≤ sets.length && (sets.drop (sets.length - slack)).all (·.length == 1))
    "each slack set must hold exactly one element"
  limitShape places.size sets.length (sets.map (·.length)).sum
  return .cover ⟨places.size, sets⟩

/-- A loop is dropped, and an edge may be listed again with the same weight. -/
private def clique (json : Json) : Check Problem := do
  json.only ["problem", "vertices", "edges", "k", "max_weight"]
  let places ← json.key "vertices" (places label)
  let edge (u v weight : Json) : Check ((Nat × Nat) × Rat) := do
    let (u, v) := (← placeIn places u, ← placeIn places v)
    return ((min u v, max u v), ← weight.asExact)
  let listed ← json.key "edges" <| asList fun
    | .array [u, v] => edge u v (.int 1)
    | .array [u, v, weight] => edge u v weight
    | _ => refuse "expected an edge"
  let sorted := (listed.filter fun ((u, v), _) => u != v).mergeSort
    fun ((u, v), _) ((u', v'), _) => u < u' || u == u' && v ≤ v'
  let maxWeight ← json.key? "max_weight" asExact
  limitShape 0 places.size 0
  if let some most := maxWeight then limitDenominator (most :: sorted.map (·.2))
  return .clique ⟨places.size, sorted.eraseReps, ← json.key "k" asNat, maxWeight⟩

/-- Of a literal that a clause repeats, the first is kept. -/
private def cnf (json : Json) : Check Problem := do
  json.only ["problem", "clauses", "variables"]
  let distinct (clause : List Int) :=
    let first := Std.HashMap.ofList clause.zipIdx.reverse
    (clause.zipIdx.filter fun (literal, place) => first[literal]? == place).map (·.1)
  let written ← json.key "clauses" (asList (asList asInt))
  let highest := written.foldl (List.foldl (max · ·.natAbs)) 0
  let count := (← json.key? "variables" asNat).getD highest
  limitShape 0 (max count highest) 0 -- first, since long numbers can all have the same hash
  let clauses := written.map distinct
  limit "variables in no clause" (count - (clauses.map (·.length)).sum) 100000
  return .cnf ⟨count, clauses⟩

private def budgets (json : Json) : Check (Nat × Nat) := do
  let k ← json.key "k" asNat
  return (k, (← json.key? "relaxed_k" asNat).getD k)

private def max3lin (json : Json) : Check Problem := do
  json.only ["problem", "variables", "equations", "k", "relaxed_k"]
  let places ← json.key "variables" (places asText)
  let equations ← json.key "equations" (asList (asPair (asList (asPair asInt asNat)) asExact))
  expect (equations.all (·.1.length ≤ 3)) "an equation has more than three terms"
  let rows := equations.map fun (terms, b) => Row.mk (terms.map fun (a, j) => (j, a)) b
  let (k, relaxedK) ← budgets json
  return .max3lin ⟨places.size, rows, k, relaxedK⟩

private abbrev Rows := List (List (Nat × Rat))

private def entries (rows : Rows) : Nat := (rows.map (·.length)).sum

/-- The width, the dense rows and the others, from a list of rows or from compressed sparse rows. -/
private def matrix (version : Int) (json : Json) : Check (Nat × Rows × Rows) := do
  if json matches .array _ then
    let rows ← asList (asList asExact) json
    let width := (rows.headD []).length
    expect (rows.all (·.length == width)) "the rows differ in length"
    return (width, [], rows.map (·.zipIdx.filterMap fun (a, j) => if a = 0 then none else (j, a)))
  json.only (["columns", "starts", "indices", "values"] ++ if version < 3 then [] else ["dense"])
  let width ← json.key "columns" asNat
  let starts ← json.key "starts" (asList asNat)
  let indices ← json.key "indices" (asList asNat)
  let values ← json.key "values" (asList asExact)
  expect (starts.head? == some 0 && chained (· ≤ ·) starts && starts.getLast? == indices.length &&
    indices.length == values.length) "the starts, indices and values do not fit together"
  let terms := (indices.zip values).toArray
  let dense ← json.key? "dense" (denseRows width)
  return (width, dense.getD [], starts.zipWith (terms.extract · · |>.toList) starts.tail)

private def regression (version : Int) (json : Json) (more : List String) : Check Regression := do
  json.only <|
    ["problem", "A", "b", "k", "relaxed_k", "threshold", "column_names", "row_names"] ++ more
  let (width, dense, sparse) ← json.key "A" (matrix version)
  let rows := dense ++ sparse
  let b ← json.key "b" (asList asExact)
  expect (b.length == rows.length) "A and b differ in length"
  let (packed, listed, cells) := (entries dense, entries sparse, dense.length * width)
  -- Python holds packed rows as sparse ones if they are small or mostly zeros.
  limitShape rows.length width (listed + if cells < 5000 || 4 * packed < cells then packed else 0)
  limit "empty columns" (width - packed - listed) 100000
  limitDenominator b
  discard <| sparse.foldlM (init := Array.replicate width 1) <| List.foldlM fun common (j, a) =>
    return common.setIfInBounds j (← widen tooLong (common.getD j 1) a)
  names json "column_names" width
  names json "row_names" rows.length
  let (k, relaxedK) ← budgets json
  return ⟨width, rows.zipWith Row.mk b, k, relaxedK, ← json.key "threshold" asExact (some 0)⟩

def problem (version : Int) (json : Json) : Check Problem := do
  let problem ← match lowered (← json.key "problem" asText) with
    | "exact-cover" => cover json
    | "clique" => clique json
    | "cnf" => cnf json
    | "max3lin" => max3lin json
    | "robust" => do pure (.robust ⟨← regression version json []⟩)
    | "sparse" => do
      let free ← json.key "free" (asList asNat) (some [])
      pure (.sparse ⟨← regression version json ["free"], free.mergeSort⟩)
    | _ => refuse "an unknown problem"
  expect problem.wellFormed "an index, entry, budget or threshold is out of range or repeated"
  return problem

end Hardreg.Read
