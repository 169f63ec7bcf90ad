"""An answer to each exercise."""

from fractions import Fraction

from marking import broken, try_instance, try_solution

from hardreg.problems import X3C, Clique, ExactCover, Max3Lin, RobustRegression

# Lesson 1. A budget that is too large only turns NO into YES, so look among the NO instances.
try_instance("kept_for_ignored", ExactCover("abc", {"P": "ab", "Q": "bc"}))

# Lesson 2. Each element is in two triples, so half of each covers it once. But any two overlap.
try_instance("budget_dropped", X3C("abcdef", {"P": "abc", "Q": "bdf", "R": "cde", "S": "aef"}))

# Lesson 3, exercise 1. The threshold leaves room to move x a little.
edge = Clique("ab", [("a", "b")], k=2)
nudged = [value * Fraction(999, 1000) for value in broken("zero_one_decoder").embed(edge, [0, 1])]
try_solution("zero_one_decoder", edge, nudged)

# Exercise 2. With no edge to choose, shrinking x saves more on the pair rows than the blocks cost.
try_instance("beta_halved", Clique("ab", [], k=2))

# Exercise 3. Ignore the k block rows. Then x = 0 fits every pin and has the loss T, which is within
# the threshold. So every NO becomes a YES, unless the rule sees at once that it is NO, as it does
# when there are fewer than k vertices.
try_instance("one_block_row", Clique("ab", [], k=2))

# Exercise 4. N is about n^2, so time N^c gives time about n^2 + n^(2c) for cliques. For k >= 4 the
# conjecture thus rules out c < omega k/6. The preprint gives no algorithm for regression: the rules
# turn a solver for regression into one for cliques, and not the other way round.

# Lesson 4, exercise 1. x + x - y = 1 becomes x - y = 1, which clashes with x = 1 and y = 1.
try_instance("coefficients_set", Max3Lin("xy", [(0, 0, 1, 1), (0, 1, 1, 1), (1, 0, 0, 1)], k=0))

# Exercise 2. The one check that is left compares the first two rows.
try_instance("any_annihilator", RobustRegression([[1], [1], [1]], [5, 5, 6], k=0))

# Lesson 5, exercise 1. The spare non-zero lets one set take values other than 0 and 1. Let three
# sets each hold the only element. Then in = (-1, 1, 1) fits exactly, but decodes to all three.

# Exercise 2. Its `forward` solves the source by trying every choice. A reduction must run in
# polynomial time, or a fast solver for the target would give no fast solver for the source.
