"""Running other people's code in a process of its own, with limits on time, memory and threads.

It guards against accidents: a hang, a crash, a runaway allocation. It is no sandbox, and the code
can do whatever the user can.
"""

import math
import os
import pickle
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread, local
from typing import Any, Literal, TypeVar

import cloudpickle

from hardreg.external.serving import PIPE_CLOSED, READY, send, serve
from hardreg.external.system import in_own_group, kill_family
from hardreg.problems import GaveUp
from hardreg.problems.exact import whole_number
from hardreg.runtime.deadline import checkpoint

T = TypeVar("T")
Item = TypeVar("Item")
Cause = Literal["timeout", "out-of-memory", "crash", "refused"]

_THREAD_SETTINGS = ("OMP", "OPENBLAS", "MKL", "NUMBA")
_STARTUP_SECONDS = 60
_QUEUED_A_WORKER = 2
_SECONDS_A_WAIT = 0.2  # on Windows, Ctrl-C acts only between waits


class Stopped(Exception):
    """A call did not return. `refused` means that it raised BadInput."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


class Worker(AbstractContextManager["Worker"]):
    """A child process that takes calls. It stays warm between them, unless one has to be killed.

    Calls from several threads take turns. `megabytes=None` asks for no cap on memory.
    """

    def __init__(self, *, megabytes: int | None, threads: int = 1) -> None:
        if megabytes is not None:
            megabytes = whole_number("the memory limit in MB", megabytes, least=100)
        self._megabytes = megabytes
        self._threads = whole_number("threads", threads, least=1)
        self._child: _Child | None = None
        # Whether the cap is in force, as the child found by trying it. None before any call.
        self.caps_memory: bool | None = None
        self._closed = False
        self._turn = Lock()  # held for a whole call
        self._changing = Lock()  # held while the child is started or killed

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_warm(self) -> bool:
        return self._child is not None

    def call(
        self,
        function: Callable[..., T],
        *arguments: Any,
        seconds: float | None,
        watch: Callable[[int], None] = lambda _: None,
    ) -> T:
        """`seconds` are on the clock. `watch` is given the child's process id between waits.

        It can end the call by raising Stopped.
        """
        request = cloudpickle.dumps((function, arguments))
        with self._turn:
            try:
                reply = (self._child or self._start()).ask(request, seconds, watch)
            except BaseException:  # Ctrl-C too, or the next call would get this one's reply
                self.stop()
                raise
        cause, value = cloudpickle.loads(reply)
        if cause == "out-of-memory" and self.caps_memory:
            value = f"it needed more than {self._megabytes:,} MB"
        if cause:
            raise Stopped(cause, value)
        result: T = value
        return result

    def close(self) -> None:
        """Stop for good. Another thread may call this, to end a call that is under way."""
        self._closed = True
        self.stop()

    def stop(self) -> None:
        """Kill the child, and whatever it started. The next call starts another."""
        with self._changing:
            child, self._child = self._child, None
            if child:
                child.kill()

    def _start(self) -> "_Child":
        with self._changing:
            if self._closed:
                raise Stopped("crash", "the run was stopped")
            child = self._child = _Child(self._megabytes, self._threads)
        is_first = self.caps_memory is None
        self.caps_memory = cloudpickle.loads(child.reply(_STARTUP_SECONDS))
        if is_first and self._megabytes and not self.caps_memory:
            absent = f"the cap of {self._megabytes:,} MB on memory is not in force on this system"
            warnings.warn(absent, RuntimeWarning, stacklevel=1)
        return child


class _Child:
    """One process, and a thread that talks to it: Windows cannot wait on a pipe for a set time."""

    def __init__(self, megabytes: int | None, threads: int) -> None:
        environment = {f"{name}_NUM_THREADS": str(threads) for name in _THREAD_SETTINGS}
        environment["PYTHONPATH"] = os.pathsep.join(map(str, sys.path))
        environment["PYTHONHASHSEED"] = "0"  # a set of strings has one order on every run
        program = f"from {serve.__module__} import serve; serve({megabytes}, {os.getpid()})"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
            **in_own_group(),
        )
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        self._killing = Lock()
        Thread(target=self._relay, daemon=True).start()

    def ask(self, request: bytes, seconds: float | None, watch: Callable[[int], None]) -> bytes:
        self._requests.put(request)
        return self.reply(seconds, lambda: watch(self._process.pid))

    def reply(self, seconds: float | None, watch: Callable[[], None] = lambda: None) -> bytes:
        try:
            reply = _next_in(self._replies, math.inf if seconds is None else seconds, watch)
        except Empty:
            raise Stopped("timeout", f"it took more than {seconds:g} s") from None
        if reply is None:
            self.kill()
            raise Stopped("crash", f"its process ended with status {self._process.returncode}")
        return reply

    def kill(self) -> None:
        with self._killing:
            if self._process.returncode is None:  # else its number may be another's by now
                kill_family(self._process.pid)
                self._process.kill()
                self._process.wait()
        self._requests.put(None)
        self._replies.put(None)

    def _relay(self) -> None:
        inward, outward = self._process.stdin, self._process.stdout
        assert inward is not None
        assert outward is not None
        try:
            with suppress(*PIPE_CLOSED), inward, outward:
                # Python's start-up files may print, before the child can stop them.
                any(line.endswith(READY) for line in outward)
                self._replies.put(pickle.load(outward))
                while request := self._requests.get():
                    send(inward, request)
                    self._replies.put(pickle.load(outward))
        finally:
            self._replies.put(None)


def _next_in(
    queue: SimpleQueue[T], seconds: float = math.inf, watch: Callable[[], None] = lambda: None
) -> T:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        checkpoint()
        with suppress(Empty):
            return queue.get(timeout=min(left, _SECONDS_A_WAIT))
        watch()
    return queue.get_nowait()


def in_workers(
    job: Callable[[Worker, Item], T],
    items: Iterable[Item],
    *,
    jobs: int,
    megabytes: int | None,
    threads: int = 1,
) -> Generator[T]:
    """Run `job(worker, item)` on `jobs` workers at once, and yield the results as they come."""
    whole_number("jobs", jobs, least=1)
    workers = [Worker(megabytes=megabytes, threads=threads) for _ in range(jobs)]
    unclaimed, own = workers.copy(), local()  # each thread of the pool has a worker of its own
    pool = ThreadPoolExecutor(jobs, initializer=lambda: setattr(own, "worker", unclaimed.pop()))
    finished: SimpleQueue[Future[T]] = SimpleQueue()
    try:
        pending = 0
        for item in items:  # there may be more than memory holds
            pool.submit(lambda item: job(own.worker, item), item).add_done_callback(finished.put)
            pending += 1
            while pending > _QUEUED_A_WORKER * jobs or not finished.empty():
                yield _next_in(finished).result()
                pending -= 1
        for _ in range(pending):
            yield _next_in(finished).result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()
        pool.shutdown()


def in_processes(function: Callable[[Item], T], items: Iterable[Item], jobs: int) -> Generator[T]:
    """Run our own function on several cores, with no limits, and raise what it raises."""

    def caught(item: Item) -> T | Exception:
        try:
            return function(item)
        except Exception as error:
            return error

    def job(worker: Worker, item: Item) -> T:
        try:
            result = worker.call(caught, item, seconds=None)
        except Stopped as stop:
            raise GaveUp(str(stop)) from None
        if isinstance(result, Exception):
            raise result
        return result

    return in_workers(job, items, jobs=jobs, megabytes=None)


def killably(call: Callable[[], T], *, is_long: bool) -> T:
    """A library's call that has no checkpoint. A long one is worth a process that can be killed."""
    if not is_long:
        return call()
    with closing(in_processes(lambda _: call(), [None], jobs=1)) as results:
        return next(results)
