"""SAT solving, hinted proofs, and deciding the combinatorial problems."""
