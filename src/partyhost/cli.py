"""Flags in, errors out. Only the chosen subcommand is imported, so that each starts quickly."""

import argparse
import contextlib
import importlib
import io
import os
import sys

from partyhost.errors import PartyhostError

_COMMANDS = {
    "play": "host a game (the default)",
    "resume": "go on with the last unfinished game",
    "hear": "show how the host would take a recording or a typed line",
    "deck": "check, show, print or start a deck",
    "doctor": "test the speaker, the microphone and the recogniser",
    "models": "list, fetch, verify or remove the speech models",
}


def main(argv: list[str] | None = None) -> int:
    _never_fail_on_text()
    args = _parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except PartyhostError as error:
        print(f"partyhost: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Keep Python from complaining again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parse(argv: list[str]) -> argparse.Namespace:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["play", *argv]
    parser = argparse.ArgumentParser(prog="partyhost", description="An offline voice host for party games.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        # No abbreviations: a later flag could make one ambiguous and break a script.
        subparser = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == argv[0]:
            command = importlib.import_module(f"partyhost.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(argv)


def _never_fail_on_text() -> None:
    """Names come in any script, and terminals in any encoding."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(OSError):
                stream.reconfigure(errors="replace")
