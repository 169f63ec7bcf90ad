import Program.Json
import Std.Data.TreeSet

/-! # Packed dense rows, as in docs/reference/formats.md

Not proved.
-/
namespace Hardreg.Read
open Json

/-- The value of each byte as a digit of base64, or 64 if it is none. -/
private def sextets : ByteArray :=
  let digits := "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".toList
  ⟨.ofFn (n := 256) fun byte => (digits.idxOf (.ofNat byte)).toUInt8⟩

/-- Padding is needed, and the bits that are left over before it are ignored. -/
private def base64 (json : Json) : Check ByteArray := do
  let text ← json.asText
  let padding := if text.endsWith "==" then 2 else if text.endsWith "=" then 1 else 0
  let digits := text.toUTF8.extract 0 (text.utf8ByteSize - padding)
  expect (text.utf8ByteSize % 4 == 0 && digits.foldl (· && sextets[·.toNat]! < 64) true)
    "not base64"
  return (digits.size * 3 / 4).fold (init := .empty) fun i _ bytes =>
    let digit (next : Nat) := sextets[digits[4 * i / 3 + next]!.toNat]!
    let used := (2 * (i % 3)).toUInt8
    bytes.push (digit 0 <<< (2 + used) ||| digit 1 >>> (4 - used))

/-- The integer in these bytes: little-endian, in two's complement. -/
private def numerator (cells : ByteArray) (start width : Nat) : Int :=
  let last := start + width - 1
  let sign : UInt8 := if cells[last]! < 128 then 0 else 255
  let size := width.fold (fun i _ high => 256 * high + (cells[last - i]! ^^^ sign).toNat) 0
  if sign == 0 then size else .negSucc size

/-- Short numerators recur, so the fractions with those below `reach` are made once, and shared. -/
private structure Fractions where
  denominator : Nat
  reach : Nat
  made : Array Rat
  deriving Inhabited

private def Fractions.of (reach denominator : Nat) : Fractions :=
  ⟨denominator, reach, .ofFn (n := 2 * reach) fun i => mkRat (i.val - reach) denominator⟩

private def Fractions.get (over : Fractions) (n : Int) : Rat :=
  if n.natAbs < over.reach then over.made[(n + over.reach).toNat]! else mkRat n over.denominator

private structure Column where
  index : Nat
  start : Nat
  width : Nat
  fractions : Fractions

/-- The non-zero terms of each row, in a matrix of so many columns. -/
def denseRows (columns : Nat) (json : Json) : Check (List (List (Nat × Rat))) := do
  json.only ["rows", "widths", "denominators", "cells"]
  let rows ← json.key "rows" asNat
  let widths ← json.key "widths" (asList asNat)
  let denominators ← json.key "denominators" (asList asWhole)
  let cells ← json.key "cells" base64
  expect (0 < rows && 0 < columns) "there must be a row and a column"
  expect (widths.length == columns && denominators.length == columns)
    "each column needs a width and a denominator"
  expect (widths.all fun width => 1 ≤ width && width ≤ 512) "a width is not from 1 to 512 bytes"
  expect (denominators.all fun d => 0 < d && d < tooLong) "a denominator is below 1, or too long"
  expect (cells.size == rows * widths.sum) "the cells have the wrong number of bytes"
  limit "rows" rows 2000000
  limit "cells in a dense matrix" (rows * columns) 100000000
  -- Each cell becomes a fraction in lowest terms, with a denominator of its own.
  let bytes := (denominators.map (·.toNat.log2 / 8)).sum
  limit "bytes in the cells' denominators" (rows * bytes) 1000000000
  let distinct := Std.TreeSet.ofList denominators
  let reach := min (2 ^ 15) (rows * columns / distinct.size / 16)
  let fractions := Std.TreeMap.ofList (distinct.toList.map fun d => (d, Fractions.of reach d.toNat))
  let starts := widths.scanl (· + rows * ·) 0
  let layout : Array Column := (starts.zip (widths.zip denominators)).toArray.mapIdx
    fun index (start, width, d) => ⟨index, start, width, fractions[d]!⟩
  return (List.range rows).map fun i => layout.foldr (init := []) fun column terms =>
    let n := numerator cells (column.start + i * column.width) column.width
    if n = 0 then terms else (column.index, column.fractions.get n) :: terms

end Hardreg.Read
