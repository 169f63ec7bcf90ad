"""CaDiCaL, in slices that a deadline or Ctrl-C can come between."""

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager

import pysolvers
from pysat.solvers import Cadical195

from hardreg.solvers.budget import Budget

_CONFLICTS_IN_A_SLICE = 2_000
_WORK_OF_A_CONFLICT = 40
_DISK_BLOCK = bytes(4096)


class SatSolver(AbstractContextManager["SatSolver"]):
    def __init__(
        self,
        clauses: Iterable[Sequence[int]],
        *,
        logging: bool = False,
        options: Mapping[str, int] | None = None,
    ) -> None:
        self._solver = Cadical195(with_proof=logging)
        self._solver.configure(options or {})
        self._conflicts = 0
        try:
            for clause in clauses:
                self.add(clause)
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        if self._solver.prfile:
            # python-sat closes the log's descriptor, but leaves its C stream to be flushed at exit,
            # into whichever file has that descriptor by then.
            pysolvers.flushpr(self._solver.prfp)
        self._solver.delete()

    def add(self, clause: Sequence[int]) -> None:
        self._solver.add_clause(clause)

    def prefer(self, literals: Sequence[int]) -> None:
        self._solver.set_phases(literals)

    def solve(self, budget: Budget) -> set[int] | None:
        """The variables that are true in a model, or None if there is no model."""
        while True:
            budget.spend()
            satisfiable = self._solve_a_slice()
            before, self._conflicts = self._conflicts, self._solver.accum_stats()["conflicts"]
            budget.work -= _WORK_OF_A_CONFLICT * (self._conflicts - before)
            if self._solver.prfile and not satisfiable:
                self._require_a_whole_log()
            if satisfiable is None:
                budget.report(f"SAT: {self._conflicts:,} conflicts")
            elif satisfiable:
                return {literal for literal in self._solver.get_model() or () if literal > 0}
            else:
                return None

    def log(self) -> list[str]:
        """The DRUP lines of a logging solver that found no model."""
        return list(self._solver.get_proof())

    def _require_a_whole_log(self) -> None:
        """CaDiCaL ignores a failed write. So see whether its log could still grow."""
        pysolvers.flushpr(self._solver.prfp)
        log = self._solver.prfile.fileno()
        end = os.lseek(log, 0, os.SEEK_END)
        try:
            for _ in range(2):  # the first write may only come up short
                os.write(log, _DISK_BLOCK)
        except OSError as error:
            raise OSError(
                error.errno,
                f"cannot write the SAT solver's proof to the disk: {error.strerror}. Make room in "
                f"the temporary folder {tempfile.gettempdir()}, or name another in TMPDIR",
            ) from None
        os.ftruncate(log, end)
        os.lseek(log, end, os.SEEK_SET)

    def _solve_a_slice(self) -> bool | None:
        self._solver.conf_budget(_CONFLICTS_IN_A_SLICE)
        # This is `solve_limited`, with its flag for the main thread off. With the flag, Ctrl-C
        # jumps out of the solver, even from inside malloc, and the process can then hang.
        code = pysolvers.cadical195_solve_lim(self._solver.cadical, [], 0)
        satisfiable = self._solver.status = {1: True, -1: False, 0: None}[code]
        return satisfiable
