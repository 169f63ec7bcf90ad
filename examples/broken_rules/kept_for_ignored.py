"""Exact Cover -> robust regression, with the paper's k = elements + sets.

Exercise: what does k count in the paper, and what does it count here?
"""

from hardreg.reductions import ExactCoverToRobust


class KeptForIgnored(ExactCoverToRobust):
    def forward(self, source):
        return super().forward(source).replace(k=len(source.universe) + len(source.sets))
