"""Robust -> sparse regression. The paper says that any X with XA = 0 will do, so save a row.

Exercise: which direction of the reduction needs X to have full rank?
"""

from hardreg.reductions import RobustToSparse


class AnyAnnihilator(RobustToSparse):
    def parity_checks(self, source):
        checks, scale = super().parity_checks(source)
        return checks[: max(1, len(checks) - 1)], scale
