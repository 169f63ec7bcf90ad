import Hardreg.Checker
import Program.Certificates

/-! # `hardreg-verified CERT.json...` -/
open Hardreg

def mostBytes : Nat := 256 * 2 ^ 20

/-- It stops past the limit, so a file with no end is refused too. -/
def readLimited (path : System.FilePath) : IO ByteArray := do
  let file ← IO.FS.Handle.mk path .read
  let mut bytes := ByteArray.empty
  while bytes.size ≤ mostBytes do
    let chunk ← file.read (2 ^ 20)
    if chunk.isEmpty then break
    bytes := bytes ++ chunk
  return bytes

/-- The claim is the one that `check` gives, so `accepts_sound` speaks of it. -/
def verify (bytes : ByteArray) : Check Claim := do
  limit "bytes in the file" bytes.size mostBytes
  check (← Read.certificate (← Json.parse bytes))

/-- Each clause names the instance that `Claim.Holds` proves it of. -/
def describe (claim : Claim) : String :=
  let answer := match claim.answer with | .yes => "YES" | .no => "NO" | .between => "BETWEEN"
  let (both, source, target) :=
    if claim.source.isSome then ("the source and the target", "the source", "the target")
    else ("the instance", "the instance", "the instance")
  "; ".intercalate <| [s!"{answer} for {both}"] ++
    (if claim.source.isSome && !claim.linked then ["the target was not rebuilt from the source"]
      else []) ++
    claim.leastLoss.toList.map (s!"{target}'s least loss is {·}") ++
    claim.floors.map (fun (k, loss) => s!"{target}'s loss at k = {k} is at least {loss}") ++
    claim.priced.toList.map (fun (price, floor) =>
      s!"{target}'s loss at every k is at least {floor} - {price} * k") ++
    if claim.unique then [s!"{source}'s solution is unique"] else []

/-- Print the verdict on one file, and return its exit status. -/
def report (path : String) : IO UInt32 := do
  let outcome ← try verify <$> readLimited path
    catch error => pure (refuse ((toString error).takeWhile (· != '\n')).copy)
  match outcome with
  | .ok claim => IO.println s!"{path}: valid. {describe claim}."; return 0
  | .error (.rejected condition) => IO.println s!"{path}: REJECTED. [{condition}]"; return 1
  | .error (.refused reason) => IO.eprintln s!"{path}: bad input: {reason}"; return 2

def usage : String := "usage: hardreg-verified CERT.json...
Check certificates with the checker that is proved in Lean. A folder stands for its files.
Exit 0 if all are valid, 1 if one is rejected, and 2 for bad input."

/-- A folder stands for its JSON files. One with none is left to be refused. -/
def files (path : String) : IO (List String) := do
  let entries ← (System.FilePath.readDir path).toBaseIO
  let found := (entries.toOption.getD #[]).toList.map (·.path.toString)
    |>.filter (·.endsWith ".json")
  return if found.isEmpty then [path] else found.mergeSort

def main (arguments : List String) : IO UInt32 := do
  if arguments.isEmpty then IO.eprintln usage; return 2
  if arguments == ["--help"] || arguments == ["-h"] then IO.println usage; return 0
  (← arguments.flatMapM files).foldlM (fun status path => max status <$> report path) 0
