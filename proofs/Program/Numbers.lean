import Hardreg.Kernel.Check

/-! # Exact numbers from text, within the limits of docs/reference/limits.md

Not proved.
-/
namespace Hardreg

def refuse {α : Type} (reason : String) : Check α := .error (.refused reason)

def expect (holds : Bool) (reason : String) : Check Unit := unless holds do refuse reason

/-- `String.toLower` copies the whole text for each character that is not ASCII. -/
def lowered (text : String) : String := .ofList (text.toList.map Char.toLower)

/-- The most digits that may be written out. -/
def mostDigits : Nat := 100000

/-- The most digits that a few characters may stand for, as `1e-3999` does. -/
def unpaidDigits : Nat := 4000

def tooLong : Nat := 10 ^ unpaidDigits

/-- Long numbers are read by halves, which takes less than quadratic time. -/
private def valueOf (digits : ByteArray) (start count : Nat) : Nat :=
  if count ≤ 18 then count.fold (fun i _ n => 10 * n + (digits[start + i]!.toNat - '0'.toNat)) 0
  else
    let low := count / 2
    valueOf digits start (count - low) * 10 ^ low + valueOf digits (start + count - low) low

private def natural (digits : String) : Option Nat :=
  if digits.isEmpty || digits.utf8ByteSize > mostDigits || !digits.all Char.isDigit then none
  else some (valueOf digits.toUTF8 0 digits.utf8ByteSize)

private def signed {α : Type} [Neg α] (unsigned : String → Option α) (text : String) : Option α :=
  match text.front with
  | '-' => (unsigned (text.drop 1).copy).map (-·)
  | '+' => unsigned (text.drop 1).copy
  | _ => unsigned text

def integer : String → Option Int := signed fun text => (natural text).map Int.ofNat

private def decimal (text : String) : Option Rat :=
  match text.splitOn "." with
  | [whole] => (natural whole).map Nat.cast
  | [whole, part] => (natural (whole ++ part)).map (mkRat · (10 ^ part.length))
  | _ => none

private def fractional (text : String) : Option Rat := do
  if let [top, bottom] := text.splitOn "/" then
    return mkRat (← natural top) (← (natural bottom).filter (· ≠ 0))
  guard (text.utf8ByteSize ≤ mostDigits)
  match (lowered text).splitOn "e" with
  | [digits] => decimal digits
  | [digits, exponent] =>
    let q := (← decimal digits) * 10 ^ (← (integer exponent).filter (·.natAbs ≤ unpaidDigits))
    guard (q.num.natAbs < tooLong && q.den < tooLong)
    return q
  | _ => none

/-- An integer, a fraction such as `-7/3`, or a decimal such as `1.5e-3`. -/
def parseExact (text : String) : Option Rat :=
  (integer text).map Rat.ofInt <|> signed fractional text

/--
Each value in a file may cost a product with its longest number, so the file must be long enough to
pay for that. JSON may spell the digit 7 as `\u0037`.
-/
def limitDigits (bytes : ByteArray) : Check Unit := do
  let values := bytes.foldl (fun count byte => if byte == ','.toUInt8 then count + 1 else count) 1
  let most := max unpaidDigits (unpaidDigits ^ 2 * bytes.size / (2 * values)).sqrt
  let escape := "\\u003".toUTF8
  let mut (place, run) := (0, 0)
  while place < bytes.size && run ≤ most do
    let c := Char.ofUInt8 bytes[place]!
    if c == '\\' && bytes.extract place (place + escape.size) == escape then
      place := place + escape.size
    else
      place := place + 1
      run := if c.isDigit then run + 1 else 0
  limit "digits in a number, for a file of this size" run most

/-- The common denominator with one more number. It must stay below the bound. -/
def widen (bound common : Nat) (q : Rat) : Check Nat := do
  if common % q.den == 0 then return common
  expect (common.lcm q.den < bound) "a common denominator has too many digits"
  return common.lcm q.den

/-- Refuse numbers whose sums would be too long. A few may share one long denominator. -/
def limitDenominator (values : List Rat) : Check Unit := do
  let longest := values.foldl (max · ·.den) 1
  let paid := min (toString longest).length (100000000 / (values.countP (· ≠ 0) + 1))
  discard (values.foldlM (widen (tooLong * 10 ^ paid)) 1)

end Hardreg
