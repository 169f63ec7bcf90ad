"""The command line. Each module here named in COMMANDS defines one `command`.

A command parses, calls and prints, and imports its work only when it runs.
"""

import gc
import signal
import sys
from importlib import import_module

import click

from hardreg.cli.output import TERMINATED, errors_as_statuses, standard_streams

COMMANDS = {
    "list": "listing",
    "certify": "certify",
    "check": "check",
    "reduce": "reduce",
    "export": "export",
    "solve": "solve",
    "verify": "verify",
    "generate": "generate",
    "grade": "grade",
    "bench": "bench",
    "explore": "explore",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"hardreg.cli.{COMMANDS[cmd_name]}").command
        return command

    parse_args = errors_as_statuses()(click.Group.parse_args)  # --help and --version print here
    invoke = errors_as_statuses()(click.Group.invoke)


app = _LazyGroup(
    "hardreg",
    help="""Reduce hard problems to sparse and robust regression, with certificates.

    Example: hardreg certify shifts.dlx -o shifts.json""",
    epilog="Exit status: 0 done (YES and NO alike), 1 a check failed, 2 bad input, 3 undecided.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(package_name="hardreg")(app)


def main() -> None:
    # Instances are millions of small objects without cycles, which the collector would rescan.
    gc.set_threshold(200_000, 50, 100)
    # Leave through `finally` blocks, which remove drafts and stop child processes.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    with standard_streams():
        app(prog_name="hardreg")
