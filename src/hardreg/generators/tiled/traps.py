"""How badly forward selection with swaps does on a small table.

Only NumPy's elementwise operations are used, which round alike on every machine.
"""

import numpy as np

from hardreg.solvers.arrays import Floats, Integers


def best_subset_and_miss(table: Integers, price: int) -> tuple[list[int], float]:
    """The best columns for the last at this price each, and the heuristic's relative excess."""
    losses, bits = _losses(table), [1 << j for j in range(table.shape[1] - 1)]
    best = int(np.argmin(losses + price * np.bitwise_count(np.arange(len(losses))).astype(int)))
    chosen, loss_of = 0, losses.tolist().__getitem__
    for _ in range(best.bit_count()):
        chosen = min((chosen | bit for bit in bits if not chosen & bit), key=loss_of)
    while True:
        swaps = (
            chosen ^ old ^ new for old in bits if chosen & old for new in bits if ~chosen & new
        )
        if (better := min([chosen, *swaps], key=loss_of)) == chosen:
            support = [j for j, bit in enumerate(bits) if best & bit]
            return support, loss_of(chosen) / max(1, loss_of(best)) - 1
        chosen = better


def _losses(table: Integers) -> Floats:
    """For every subset, at the index that has bit j set if it uses column j."""
    grams = (table.T @ table).astype(float)[None]
    while grams.shape[1] > 1:
        without, along = grams[:, 1:, 1:], grams[:, 1:, :1]
        fitted = without - along * along.transpose(0, 2, 1) / np.maximum(grams[:, :1, :1], 1e-3)
        grams = np.concatenate([without, fitted])
    return grams.ravel()
