"""The `shatter` command: one module a command, each imported when it is named."""

from __future__ import annotations

import gc
import os
import sys
import threading
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from shatter.cli.status import Status
from shatter.errors import InputError

COMMANDS = (
"vc", "pdim", "check", "count", "growth", "verify", "classes", "explore",
"fat", "littlestone", "natarajan", "rademacher", "entropy", "cover", "bounds", "learn",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"shatter.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, name="shatter")
@click.version_option(package_name="shatter-vc")
def _shatter() -> None:
    """How many points can a hypothesis class shatter?

    \b
    A CLASS is one of:
      a formula            "a <= x <= b"
      an installed class   "halfspaces(d=3)"
      a combination        "union(intervals, intervals)"
      a Python plugin      my_classes.py:Annuli
    """


def run(arguments: Sequence[str]) -> int:
    """The exit status."""
    words = ["--help" if word == "-h" else word for word in arguments]  # a formula may begin with -h
    try:
        with _shatter.make_context("shatter", words) as context:
            return int(_shatter.invoke(context))
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as error:
        error.show()
        return Status.BAD_INPUT
    except InputError as error:
        print(f"shatter: {error}", file=sys.stderr)
        return Status.BAD_INPUT
    except KeyboardInterrupt as interruption:
        if not hasattr(interruption, "result"):
            print("shatter: interrupted before there was a result", file=sys.stderr)
        return Status.INTERRUPTED
    except BrokenPipeError:
        sys.stdout = None
        return Status.BROKEN_PIPE
    except Exception:
        import traceback

        traceback.print_exc()
        print("shatter: this is a fault of the program, not of your input", file=sys.stderr)
        return Status.FAULT


def main() -> NoReturn:
    sys.set_int_max_str_digits(200_000)  # a count may be as large as 2^n
    warnings.formatwarning = lambda message, *_, **__: f"shatter: {message}\n"
    if (status := run(sys.argv[1:])) == Status.INTERRUPTED and threading.active_count() > 1:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status)  # a thread may still be compiling, which an orderly exit would crash or wait for
    gc.freeze()  # the last collection would only go through the solvers' objects
    sys.exit(status)
