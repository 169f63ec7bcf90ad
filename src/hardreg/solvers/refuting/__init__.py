"""Proofs that no x fits: dual vectors, and the searches that collect them."""
