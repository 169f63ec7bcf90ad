"""Exact Cover -> robust regression, with the smallest target of all: 0 = 0, or 0 = 1.

Exercise: every answer is right, and solutions carry both ways. Why is it no reduction?
"""

from hardreg.problems import ExactCover, RobustRegression
from hardreg.reductions import Rule


def first_cover(source):
    return next(filter(source.is_solution, source.candidates()), None)


class CheatingForward(Rule):
    source_problem = ExactCover
    target_problem = RobustRegression

    def forward(self, source):
        return RobustRegression([[0]], [1 if first_cover(source) is None else 0], k=0)

    def embed(self, source, candidate):
        return (0,)

    def decode(self, source, solution):
        return first_cover(source)
