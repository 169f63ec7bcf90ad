"""How much each method may spend before the next takes over.

They count work, not time, so that the same question gets the same certificate on any machine. A
unit of work is very roughly a microsecond.
"""

# A cover: SAT, and then Algorithm X, before SAT gets all that is left.
QUICK_SAT = 100_000
QUICK_BACKTRACKING = 300_000

# Regression: the refuter, before the methods of `solve` get a turn.
QUICK_REFUTER = 500_000

# Refuting a target, before we settle for a proof about the source.
TARGET_REFUTER = 6_000_000
TARGET_CLAUSES = 30_000  # as the rules estimate them

# An exact fit is sought before branch and bound, unless that could simply try everything.
FEW_CHOICES = 10**8
FEW_COLUMNS = 8  # random starts find a robust fit among these
UNEXPECTED_FIT = 2_000_000

# Under a ridge: the first turn of each bound. Least squares goes first on few columns.
FIRST_TURN = 500_000
FEW_RIDGED_COLUMNS = 40

# A tree of cases in place of the refuter's proof, unless that is small.
SMALL_PROOF_BYTES = 10_000
SMALLER_PROOF = 1_000_000

# The refuter in place of a tree of cases that would be too large.
COUNTING_REFUTER = 3_000_000

# The second opinion, and the largest target that gets one.
SECOND_OPINION = 200_000
SECOND_OPINION_ITEMS = 36
SECOND_OPINION_ENTRIES = 1_000
SECOND_OPINION_CHOICES = 1_000

# A lower bound, where no optimum is proved. These also limit the time that `check` takes.
BOUND_BY_PARTS = 15_000_000
BOUND_BY_A_TREE = 400_000
SHARE_OF_A_TREE = 1 / 20  # of the caller's work, since about ten are tried
