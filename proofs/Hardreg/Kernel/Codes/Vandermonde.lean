import Hardreg.Kernel.Codes.Dependence

/-! # Modulo a prime, any `r` columns of a Vandermonde matrix with `r` rows are independent -/
namespace Hardreg.Codes

variable {n : Nat} {p : Int}

/-- By trial division. -/
def isPrime (p : Nat) : Bool := 2 ≤ p && (List.range' 2 (p.sqrt - 1)).all (p % · != 0)

structure Prime (p : Int) : Prop where
  large : 2 ≤ p
  dvd_mul {a b : Int} : p ∣ a * b → p ∣ a ∨ p ∣ b

theorem prime_of_isPrime (tested : isPrime p.toNat) : Prime p := by
  simp only [isPrime, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range'_1,
    bne_iff_ne, ne_eq, ← Nat.dvd_iff_mod_eq_zero] at tested
  obtain ⟨p, rfl⟩ := Int.eq_ofNat_of_zero_le (a := p) (by omega)
  obtain ⟨large, none⟩ : 2 ≤ p ∧ ∀ d, 2 ≤ d ∧ d < 2 + (p.sqrt - 1) → ¬ d ∣ p := tested
  refine ⟨by omega, fun {a b} divides => ?_⟩
  simp only [Int.ofNat_dvd_left, Int.natAbs_mul] at divides ⊢
  have ⟨other, product⟩ := Nat.gcd_dvd_left p a.natAbs
  have : p.gcd a.natAbs = 1 ∨ other = 1 := by
    have := none _ |> mt <| not_not_intro (Nat.gcd_dvd_left p a.natAbs)
    have := none other |> mt <| not_not_intro ⟨_, product.trans (Nat.mul_comm ..)⟩
    have := Nat.lt_succ_sqrt p
    have := @Nat.mul_le_mul p.sqrt.succ p.sqrt.succ (p.gcd a.natAbs) other
    have := Nat.mul_ne_zero_iff.mp (product ▸ show p ≠ 0 by omega)
    omega
  obtain coprime | rfl := this
  · exact .inr (Nat.Coprime.dvd_of_dvd_mul_left coprime divides)
  · exact .inl (Nat.gcd_eq_left_iff_dvd.mp (by omega))

/-- `a ^ i` modulo `p`, by squaring. -/
def power (p a : Int) (i : Nat) : Int :=
  if i = 0 then 1 else
    let half := power p a (i / 2)
    (if i % 2 = 0 then half * half else half * half * a) % p

theorem power_emod (p a : Int) (i : Nat) : power p a i % p = a ^ i % p := by
  fun_induction power p a i with
  | case1 => rw [Int.pow_zero]
  | case2 i _ half ih =>
    have square : half * half % p = a ^ (i / 2 + i / 2) % p := by
      rw [Int.mul_emod, ih, ← Int.mul_emod, Int.pow_add]
    rw [Int.emod_emod]
    split
    · rw [square, show i / 2 + i / 2 = i by omega]
    · rw [Int.mul_emod, square, ← Int.mul_emod, ← Int.pow_succ,
        show (i / 2 + i / 2).succ = i by omega]

/-- Multiplying each `c j` by `a j - a t` takes `t` out of the support, and costs one row. -/
theorem vandermonde (prime : Prime p) {a c : Nat → Int} {support : List Nat}
    (differ : ∀ i < n, ∀ j < n, p ∣ a i - a j → i = j) (inside : ∀ j ∈ support, j < n)
    (outside : ∀ j < n, j ∉ support → p ∣ c j)
    (rows : ∀ i < support.length, p ∣ inner n (a · ^ i) c) : ∀ j < n, p ∣ c j := by
  induction support generalizing c with
  | nil => exact fun j below => outside j below nofun
  | cons t support ih =>
    have ⟨own, inside⟩ := List.forall_mem_cons.mp inside
    have shifted := ih (c := fun j => (a j - a t) * c j) inside
      (fun j below out => by
        by_cases same : j = t
        · simp [same]
        · exact Int.dvd_mul_of_dvd_right (outside j below (by simp [same, out])))
      (fun i below => by
        rw [inner_congr (g := fun j => 1 * a j ^ (i + 1) + -a t * a j ^ i) (y := c) (by grind),
          inner_linear]
        exact Int.dvd_add (Int.dvd_mul_of_dvd_right (rows _ (by simpa)))
          (Int.dvd_mul_of_dvd_right (rows _ (by simp; omega))))
    have others (j) (below : j < n) (other : j ≠ t) : p ∣ c j :=
      (prime.dvd_mul (shifted j below)).resolve_left (mt (differ j below t own) other)
    have rest : p ∣ inner n (fun j => 1 * a j ^ 0 + -1 * unit t j) c := dvd_inner fun j below => by
      by_cases same : j = t
      · simp [same, unit]
      · exact Int.dvd_mul_of_dvd_right (others j below same)
    rw [inner_linear, inner_unit, if_pos own, Int.one_mul, Int.dvd_add_right (rows 0 (by simp))]
      at rest
    exact fun j below => if same : j = t then by simpa [same] using rest else others j below same

end Hardreg.Codes
