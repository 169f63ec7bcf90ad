# %% [markdown]
# # 3. Thresholds and stiff rows
#
# Trying every support of size k takes about d^k steps. A much faster algorithm would also find
# light k-cliques faster than anyone knows how. Here the loss is never 0: it measures weight.

# %%
from marking import show, try_instance, try_solution

from hardreg.algebra.least_squares import best_fit
from hardreg.explorer import explore
from hardreg.problems import Clique
from hardreg.reductions import CliqueToSparse

edges = [("a", "b", 1), ("a", "c", 4), ("b", "c", 1), ("b", "d", 1), ("c", "d", 1)]
graph = Clique("abcd", edges, k=3, max_weight=3)
rule = CliqueToSparse()
target = rule.forward(graph)
print(target.summary())

# %% [markdown]
# Each unit of a clique's weight adds 8 to the loss. A missing edge adds more than any light clique.

# %%
for chosen in graph.candidates():
    loss = target.loss(rule.embed(graph, chosen))
    print(graph.describe(chosen), "weight", graph.weight(chosen), "loss", loss)

# %% [markdown]
# Nothing makes x stay at 0 or 1, and least squares does gain by moving it. The block rows are so
# stiff that the gain is at most 4, too little to bridge the gap. Soundness has to show that.

# %%
indicator = rule.embed(graph, [1, 2, 3])
moved = best_fit(target, target.used(indicator))
print([round(float(value), 4) for value in moved])
print("It gains", float(target.loss(indicator) - target.loss(moved)))
show(explore(graph, via=rule), "lesson3.html")

# %% [markdown]
# ## Exercises
#
# 1. The rule in `zero_one_decoder.py` reads off the entries that equal 1. Find an x that fools it.
# 2. The rule in `beta_halved.py` has softer block rows. Find a graph on which it pays to leave a
#    block empty. Two vertices are enough.
# 3. The rule in `one_block_row.py` is for robust regression, and has no spare block rows.

# %%
try_solution("zero_one_decoder", graph, indicator)
try_instance("beta_halved", Clique("ab", [("a", "b")], k=2))
try_instance("one_block_row", Clique("ab", [("a", "b")], k=2))
