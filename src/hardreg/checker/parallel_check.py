"""Checking a large tree of cases in several processes."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import Any

from hardreg.kernel.effort import Effort, Job

_WORK_A_PROCESS = 10_000_000  # less would not pay for starting it


@dataclass
class SpreadEffort(Effort):
    jobs: int = 1

    def run(self, job: Job, work: int) -> None:
        """A part counts only if its process says that it holds. Otherwise it is done again here."""
        parts = min(self.jobs, work // _WORK_A_PROCESS)
        if parts < 2:
            job(self, 0, 1)
            return
        import multiprocessing

        context, replies = multiprocessing.get_context("spawn"), []
        with ExitStack() as cleanup:
            for part in range(1, parts):
                reply, end = context.Pipe(duplex=False)
                silent = replace(self, report=None)
                process = context.Process(target=_reply, args=(end, job, silent, part, parts))
                with end, suppress(OSError):
                    process.start()
                    cleanup.callback(process.join)
                    cleanup.callback(process.kill)
                replies.append(cleanup.enter_context(reply))
            job(self, 0, parts)
            for part, reply in enumerate(replies, 1):
                try:
                    reply.recv()
                except EOFError:
                    job(self, part, parts)


def _reply(end: Any, job: Job, effort: Effort, part: int, parts: int) -> None:
    with suppress(BaseException):
        job(effort, part, parts)
        end.send("it holds")
