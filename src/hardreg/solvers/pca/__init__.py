"""Sparse PCA by the papers' far pairs."""
