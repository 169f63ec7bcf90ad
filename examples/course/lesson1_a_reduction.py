# %% [markdown]
# # 1. A reduction
#
# Robust regression asks for an x that fits Ax = b once k rows are ignored. With k = 0 that is
# linear algebra. We show that choosing the rows is as hard as Exact Cover.

# %%
from marking import show, try_instance

from hardreg.explorer import explore
from hardreg.problems import ExactCover
from hardreg.reductions import ExactCoverToRobust

cover = ExactCover("abcd", {"P": "ab", "Q": "bc", "R": "cd", "S": "d"})
print(cover)

# %% [markdown]
# Each set gets an unknown and two rows that contradict each other, x = 0 and x = 1. The budget
# pays for ignoring one row of each pair and nothing else, so every unknown is 0 or 1.

# %%
rule = ExactCoverToRobust()
target = rule.forward(cover)
print(target)

# %% [markdown]
# **Completeness**: a cover becomes an exact fit. A wrong choice leaves a loss.

# %%
for chosen in [0, 2], [0, 1]:
    x = rule.embed(cover, chosen)
    print(cover.describe(chosen), "gives x =", x, "and the loss", target.loss(x))

# %% [markdown]
# **Soundness**: any exact fit becomes a cover, whoever found it.

# %%
print(cover.describe(rule.decode(cover, (1, 0, 1, 0))))
show(explore(cover), "lesson1.html")

# %% [markdown]
# ## Exercise
#
# The rule in `kept_for_ignored.py` ignores as many rows as it should keep. Change this instance
# until that rule gives the wrong answer. Should you look among the YES or the NO instances?

# %%
try_instance("kept_for_ignored", ExactCover("abc", {"P": "ab", "Q": "c"}))
