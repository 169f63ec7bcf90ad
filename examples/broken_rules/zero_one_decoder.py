"""Clique -> sparse regression. "x must be the indicator of the clique, so read off the ones."

Exercise: the construction is right. Find a solution of the target that holds no 1.
"""

from hardreg.reductions import CliqueToSparse


class ZeroOneDecoder(CliqueToSparse):
    def decode(self, source, solution):
        return tuple(j % len(source.vertices) for j, value in enumerate(solution) if value == 1)
