"""An answer to each exercise that asks for a counterexample."""

from fractions import Fraction

from marking import broken, try_instance, try_solution

from hardreg.problems import X3C, Clique, ExactCover, Max3Lin, RobustRegression

# A budget that is too large only turns NO into YES, so look among the NO instances.
try_instance("kept_for_ignored", ExactCover("abc", {"P": "ab", "Q": "bc"}))

# Each element is in two triples, so half of each covers it once. But any two triples overlap.
try_instance("budget_dropped", X3C("abcdef", {"P": "abc", "Q": "bdf", "R": "cde", "S": "aef"}))

# The threshold leaves room to move x a little.
edge = Clique("ab", [("a", "b")], k=2)
nudged = [value * Fraction(999, 1000) for value in broken("zero_one_decoder").embed(edge, [0, 1])]
try_solution("zero_one_decoder", edge, nudged)

# With no edge to choose, a small x on barred pairs saves more than soft block rows cost.
try_instance("beta_halved", Clique("ab", [], k=2))

# Ignoring each block's only row frees x from summing to 1.
try_instance("one_block_row", Clique("ab", [], k=2))

# x + x - y = 1 becomes x - y = 1, which clashes with x = 1 and y = 1.
try_instance("coefficients_set", Max3Lin("xy", [(0, 0, 1, 1), (0, 1, 1, 1), (1, 0, 0, 1)], k=0))

# The one check that is left compares the first two rows.
try_instance("any_annihilator", RobustRegression([[1], [1], [1]], [5, 5, 6], k=0))
