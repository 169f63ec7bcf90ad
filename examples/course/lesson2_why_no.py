# %% [markdown]
# # 2. Why the answer is NO
#
# A solution proves YES. A solver that finds none proves nothing. So what proves NO?

# %%
from dataclasses import replace

from marking import show, try_instance

import hardreg
from hardreg.explorer import explore
from hardreg.kernel import DualVector
from hardreg.kernel.duals import demand
from hardreg.problems import X3C, ExactCover

triangle = ExactCover("abc", {"P": "ab", "Q": "bc", "R": "ac"})
certificate = hardreg.certify(triangle)
print(certificate)

# %% [markdown]
# On the source, label the elements so that each set is even but the whole is odd.

# %%
print(certificate.on_source.refutation)

# %% [markdown]
# On the target, add up rows so that the unknowns cancel but the right sides do not. The rows of
# P's two pins give 0 = 1. So one of them is ignored, or the loss is at least 1/2. A refutation is
# a list of such demands, and a proof that k rows cannot meet them all.

# %%
print(demand(certificate.target, DualVector(rows=[0, 3], values=[-1, 1])))
print(len(certificate.on_target.refutation.vectors), "demands refute the target.")
show(explore(certificate), "lesson2.html")

# %% [markdown]
# The checker believes nothing. Attach the same evidence to an instance that has a cover.

# %%
try:
    hardreg.check(replace(certificate, source=ExactCover("abc", {"P": "ab", "Q": "c"})))
except hardreg.Rejected as error:
    print("Rejected:", error)

# %% [markdown]
# ## Exercise
#
# The rule in `budget_dropped.py` only asks whether Ax = 1 has a solution. Find triples that have
# no exact cover, but do have one in halves.

# %%
try_instance("budget_dropped", X3C("abcdef", {"P": "abc", "Q": "cde"}))
