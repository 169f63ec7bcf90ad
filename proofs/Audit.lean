import Hardreg.Catalog
import Lean

/-!
# The audit

It fails unless everything that is declared under `Hardreg/` rests on Lean's three standard axioms
alone, and is compiled from the definition that the theorems speak of. `sorry` and `native_decide`
both show up as axioms. It also fails if `Hardreg/Theorems.lean` lacks a main theorem.
-/
open Lean

def standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- Walk once through all that these declarations depend on. -/
def otherAxioms (env : Environment) (roots : List Name) : List String := Id.run do
  let mut seen := Std.HashSet.ofList roots
  let mut waiting := roots.map fun name => (name, name)
  let mut found := []
  repeat
    let (name, root) :: rest := waiting | break
    waiting := rest
    let info := (env.find? name).get!
    if info matches .axiomInfo _ && name ∉ standard then
      found := s!"{root} rests on the axiom {name}" :: found
    for used in info.getUsedConstantsAsSet do
      unless seen.contains used do
        seen := seen.insert used
        waiting := (used, root) :: waiting
  return found

/-- The ways in which running a definition could differ from what is proved of it. -/
def escapes (env : Environment) (info : ConstantInfo) : List String :=
  -- The compiler makes such a twin of each recursive definition, from the same source.
  let twin := (Compiler.isUnsafeRecName? info.name).isSome
  let ways := [("unsafe", info.isUnsafe && !twin), ("partial", info.isPartial && !twin),
    ("opaque or partial", info matches .opaqueInfo _), ("extern", isExtern env info.name),
    ("implemented_by another", (Compiler.getImplementedBy? env info.name).isSome)]
  (ways.filter (·.2)).map (s!"{info.name} is {·.1}")

/-- The checker's theorems, and one for each rule of the catalog. -/
def mainTheorems : List Name :=
  let rules := Hardreg.catalog.map (·.name.replace "-" "_")
  (["accepts_sound", "accepts_as_stated", "accepts_each_part", "accepts_priced"] ++ rules).map
    (.str `Hardreg.Theorems)

def main : IO UInt32 := do
  initSearchPath (← findSysroot)
  let files := (← System.FilePath.walkDir "Hardreg").filter (·.extension == some "lean")
  let modules ← files.mapM fun file => do return { module := ← moduleNameOfFileName file none }
  let env ← importModules modules {}
  let ours := (env.header.moduleNames.zip env.header.moduleData).filter (·.1.getRoot == `Hardreg)
  let declared := ours.toList.flatMap (·.2.constants.toList)
  let mut faults := otherAxioms env (declared.map (·.name)) ++ declared.flatMap (escapes env)
  for name in mainTheorems do
    unless env.find? name matches some (.thmInfo _) do
      faults := s!"the theorem {name} is missing" :: faults
  faults.forM IO.eprintln
  IO.println s!"audit: {faults.length} faults in {declared.length} declarations"
  return if faults.isEmpty then 0 else 1
