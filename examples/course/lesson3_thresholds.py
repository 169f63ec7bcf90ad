# %% [markdown]
# # 3. Thresholds and stiff rows
#
# Sparse regression asks for an x with at most k non-zeros whose loss is within a threshold. Trying
# every k of the d columns takes about d^k steps. Can we do much better? NP-hardness cannot say,
# because for a fixed k that time is polynomial. We need a finer comparison.
#
# A k-clique is k vertices that are all joined to each other, and its weight is the sum of its
# edges' weights. Call it *light* if it weighs at most a given W.
#
# The rule below turns the search for a light k-clique into sparse regression. Here the loss is
# never 0: it measures weight. We first see how the rule works, and then what it says about time.

# %%
from marking import show, try_instance, try_solution

from hardreg.algebra.least_squares import best_fit
from hardreg.explorer import explore
from hardreg.problems import Clique
from hardreg.reductions import CliqueToSparse

light_edges = [("a", "b", 1), ("b", "c", 1), ("b", "d", 1), ("c", "d", 1)]
graph = Clique("abcd", [*light_edges, ("a", "c", 40)], k=3, max_weight=3)
rule = CliqueToSparse()
target = rule.forward(graph)
print(target.summary())

# %% [markdown]
# The columns are k *blocks*, each a copy of the vertices, and x chooses one vertex from each block.
# A pair u, v in different blocks, of cost q^2, gets the row 2q x_u + 2q x_v = q. Other costs are
# split into squares. The row's loss is q^2 unless both ends are chosen, and then it is 9q^2. So a
# choice has the loss T + 8 times its cost, where T is the cost of all pairs. The threshold is
# T + 8W + 2.

# %%
for chosen in graph.candidates():
    loss = target.loss(rule.embed(graph, chosen))
    weight = graph.weight(chosen)
    kind = "is no clique" if weight is None else f"weighs {weight}"
    print(graph.describe(chosen), kind, "and has the loss", loss)

# %% [markdown]
# The clique a, b, c weighs 42, but its loss is that of a cost of 6. That is because **heavy edges
# are capped**. The rule first shifts the weights so that none is negative. An edge above W is then
# in no light clique, and neither is a missing edge. Any cost above W rules such a pair out, so both
# get the least square above W, which here is 4. The true weight would give the same answer, but it
# would swell T and the stiff rows below. With the cap, the target is the same however heavy a-c is.

# %%
heavier = Clique("abcd", [*light_edges, ("a", "c", 10**9)], k=3, max_weight=3)
print("A weight of 10^9 gives the same target:", rule.forward(heavier) == target)

# %% [markdown]
# Each block also has a row that says that its unknowns sum to 1. It is *stiff*: it is multiplied by
# a large number beta, so that missing it is dear. Still, nothing holds x at exactly 1, and least
# squares gains by moving it. Soundness has to bound that gain. A choice that is too heavy starts at
# T + 8W + 8 or more, and beta keeps the gain to 4, so the loss stays above the threshold.

# %%
indicator = rule.embed(graph, [1, 2, 3])
moved = best_fit(target, target.used(indicator))
print([round(float(value), 4) for value in moved])
print("It gains", float(target.loss(indicator) - target.loss(moved)))
show(explore(graph, via=rule), "lesson3.html")

# %% [markdown]
# ## What the rule says about time
#
# Fix k, and let the graph have n vertices and *polynomial weights*: integers whose size is at most
# a fixed power of n. The target has d = kn columns. It has about n^2 rows, since each pair has only
# a few, and building it takes about as many steps. Doubling n shows both sizes.

# %%
for n in 10, 20, 40:
    A = rule.forward(Clique(range(n), [(v, v + 1) for v in range(n - 1)], k=4)).A
    print(n, "vertices give", A.width, "columns and", A.height, "rows")

# %% [markdown]
# So solving such targets in time d^c would find a light k-clique in time about n^2 + n^c. That
# needs no assumption. To get a lower bound on c, we must assume that cliques are hard to find.
#
# **The k-clique conjecture.** Without weights, the best known algorithms take time about
# n^(omega k/3), where omega is the exponent of matrix multiplication, between 2 and 2.38. The
# conjecture says that no smaller exponent is possible. If so, c >= omega k/3 for each k >= 4.
#
# **The exponential time hypothesis** says that 3SAT on v variables cannot be decided in time
# 2^o(v). It rules out time f(k) n^o(k) for k-clique, and so time f(k) d^o(k) for sparse regression.
#
# **An assumption can fail.** Price, Silwal and Zhou state the stronger bound c >= k. It assumes the
# *min-weight k-clique conjecture*, that with weights no exponent below k is possible. A preprint by
# Alman and Vassilevska Williams (arXiv 2610.06783, October 2026, Corollary 39) reports time
# O(n^(k - 0.0017 floor(k/3))) for every k >= 3 and polynomial weights. We know only that statement,
# and have not read the paper. If it is right, that conjecture is false for such weights. The rule
# is as correct as before, and the other two assumptions are not contradicted.
#
# ## Exercises
#
# 1. The rule in `zero_one_decoder.py` reads off the entries that equal 1. Find an x that fools it.
# 2. The rule in `beta_halved.py` has softer block rows. Find a graph with no light clique, on which
#    moving x gains enough to meet the threshold. Two vertices are enough.
# 3. The rule for robust regression adds a stiff pin x = 0 for each column, and ignoring a pin
#    chooses its vertex. It repeats each block row k + 1 times, but `one_block_row.py` has each only
#    once. Which k rows would you now ignore in place of pins, and with which x? What is its loss?
#    Use that to say which graphs the rule gets wrong, and try one.
# 4. On paper: the rule for robust regression also makes about n^2 rows. What would time N^c on N
#    rows give for cliques, and which c does the k-clique conjecture rule out? Does the preprint
#    give a faster algorithm for either regression problem?

# %%
try_solution("zero_one_decoder", graph, indicator)
try_instance("beta_halved", Clique("ab", [("a", "b")], k=2))
try_instance("one_block_row", Clique("ab", [("a", "b")], k=2))
