"""What a worker needs of the operating system. Only this module tells POSIX from Windows."""

import mmap
import os
import signal
import subprocess
import time
from contextlib import suppress
from threading import Thread
from typing import Any


def in_own_group() -> dict[str, Any]:
    """Keywords for `Popen`, so that Ctrl-C reaches the parent alone."""
    if hasattr(os, "killpg"):
        return {"start_new_session": True}
    return {"creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}


def kill_family(leader: int) -> None:
    """Kill a process that was started `in_own_group`, and whatever it started."""
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
        return
    import psutil

    with suppress(psutil.Error):
        first = psutil.Process(leader)
        family = [first, *first.children(recursive=True)]
        for process in sorted(family, key=lambda member: member.pid == os.getpid()):
            with suppress(psutil.Error):
                process.kill()


def cpu_seconds(leader: int) -> float:
    """The CPU time of a process, and of whatever it started. One that has ended has none."""
    import psutil

    seconds = 0.0
    with suppress(psutil.Error):
        first = psutil.Process(leader)
        for process in first, *first.children(recursive=True):
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
    return seconds


def follow(parent: int) -> None:
    """Leave no stray process if the parent is killed outright.

    The watcher is a process where it can be, because compiled code can keep a thread from running.
    """
    worker = os.getpid()
    if not hasattr(os, "fork"):
        import psutil  # on Windows, `os.kill(parent, 0)` would send Ctrl-C

        def watch() -> None:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(parent).wait()
            kill_family(worker)

        Thread(target=watch, daemon=True).start()
    elif os.fork() == 0:
        os.closerange(0, 1024)
        with suppress(OSError):
            while True:
                time.sleep(0.2)
                os.kill(parent, 0)
        kill_family(worker)
        os._exit(0)


def cap_memory(megabytes: int) -> bool:
    """Limit this process, and say whether that works: a system may take the limit and ignore it."""
    size = megabytes * 2**20
    try:
        import resource

        # The data limit counts what is written to, where the address space also counts libraries.
        limits = resource.getrlimit(resource.RLIMIT_DATA)
        size = min([size, *(limit for limit in limits if limit != resource.RLIM_INFINITY)])
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))
    except (ImportError, OSError, OverflowError, ValueError):
        return False
    try:
        mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()  # untouched, so it takes no memory
    except OSError:
        return True
    return False
