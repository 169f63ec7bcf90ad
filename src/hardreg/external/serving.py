"""The child's side of a worker, and the messages between the two."""

import os
import pickle
from contextlib import suppress
from typing import IO, Any

import cloudpickle

from hardreg.external.loading import describe_error
from hardreg.external.system import cap_memory, follow, kill_family
from hardreg.problems import BadInput

READY = b"hardreg's worker is ready\n"
PIPE_CLOSED = EOFError, OSError, pickle.UnpicklingError  # the last, in the middle of a message


def send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve(megabytes: int | None, parent: int) -> None:
    """Answer calls on the standard streams, the only pipes that every system hands to a child."""
    follow(parent)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1:  # so that the code that is called can neither read nor write them
        os.dup2(nowhere, stream)
    replies.write(READY)
    send(replies, cloudpickle.dumps(megabytes is not None and cap_memory(megabytes)))
    with suppress(*PIPE_CLOSED):
        while True:
            send(replies, _reply_to(pickle.load(requests)))
    kill_family(os.getpid())  # the parent is gone


def _reply_to(request: bytes) -> Any:
    try:
        function, arguments = cloudpickle.loads(request)
        return cloudpickle.dumps((None, function(*arguments)))
    except MemoryError:
        return cloudpickle.dumps(("out-of-memory", "it ran out of memory"))
    except BadInput as error:
        return cloudpickle.dumps(("refused", str(error)))
    except (Exception, SystemExit) as error:
        return cloudpickle.dumps(("crash", describe_error(error)))
