import Program.Json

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
  expect (text.utf8ByteSize % 4 == 0 && digits.foldl (· && sextets[·.toNat]! < 64) true) "not base64"
  return (digits.size * 3 / 4).fold (init := .empty) fun i _ bytes =>
    let digit (next : Nat) := sextets[digits[4 * i / 3 + next]!.toNat]!
    let used := (2 * (i % 3)).toUInt8
    bytes.push (digit 0 <<< (2 + used) ||| digit 1 >>> (4 - used))

/-- The integer in these bytes: little-endian, in two's complement. -/
private def numerator (cells : ByteArray) (start width : Nat) : Int :=
  let last := start + width - 1
  (width - 1).fold (init := cells[last]!.toInt8.toInt) fun i _ high =>
    256 * high + cells[last - 1 - i]!.toNat

private structure Column where
  index : Nat
  start : Nat
  width : Nat
  denominator : Nat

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
  limit "bytes in the cells' denominators" (rows * (denominators.map (·.toNat.log2 / 8)).sum) (10 ^ 9)
  let starts := widths.scanl (· + rows * ·) 0
  let layout : Array Column := ((starts.zip (widths.zip denominators)).mapIdx
    fun index (start, width, denominator) => ⟨index, start, width, denominator.toNat⟩).toArray
  return (List.range rows).map fun i => layout.foldr (init := []) fun column terms =>
    let n := numerator cells (column.start + i * column.width) column.width
    if n = 0 then terms else (column.index, mkRat n column.denominator) :: terms

end Hardreg.Read
