"""The command line: its flags, and how a run ends. `run.commands` does the work, and is imported late."""

from __future__ import annotations

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from prml_sym.run.defaults import SEED, TIMEOUT, is_timeout
from prml_sym.run.errors import UsageError, internal_error, wants_traceback

FORMATS = ("full", "concise", "json", "github", "sarif", "junit", "html")
_EXIT_STATUS = "exit status: 0 nothing fails, 1 a step fails, 2 bad input or an incomplete run"
_PATH = "a file, or a folder to search for write-ups"
_WHAT = "an exercise (7.3), a chapter (7), a script or a folder"


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(text)


def seconds(text: str) -> float:
    if not is_timeout(float(text)):
        raise argparse.ArgumentTypeError(f"expected seconds above 0 and up to a million, not {text!r}")
    return float(text)


def _add_judging_flags(command: argparse.ArgumentParser, *, on_disk: bool = True) -> None:
    add = command.add_argument_group("judging").add_argument
    add("-j", "--jobs", type=_count, metavar="N", help="worker processes (default: one for each core)")
    add("--timeout", type=seconds, metavar="SECONDS", help=f"for a step (default: {TIMEOUT:g})")
    add("--seed", type=int, default=SEED, metavar="N", help="for the sampled points (default: %(default)s)")
    if on_disk:
        add("--no-cache", action="store_true", help="neither read nor write the cache")


def _add_report_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("reporting").add_argument
    add("--output-format", choices=FORMATS, default="full", help="(default: %(default)s)")
    add("-o", "--output-file", metavar="FILE", help="write the report here; it replaces only an earlier one")
    add("-v", "--verbose", action="store_true", help="show every step, not just those that need attention")
    add("--show-trusted", action="store_true", help="list the results that were taken on trust")
    strict = "also fail on unknown steps, and on displays taken on trust (default: the `strict` setting)"
    add("--strict", action=argparse.BooleanOptionalAction, help=strict)


def _add_reading_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("reading").add_argument
    add("--exercise", metavar="WHAT|none", help="the script that supplies context (default: by the headings)")
    add("--profile", metavar="NAME", help="whose conventions apply: general, or prml (default: by the text)")
    add("--scripts", action="append", default=[], metavar="FOLDER", help="your own scripts; they will be run")
    add("--preamble", action="append", default=[], metavar="FILE", help="a LaTeX file that defines macros")
    add("--encoding", metavar="NAME", help="of the write-ups (default: utf-8)")


def _add_check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "paths",
        nargs="*",
        metavar="PATH",
        help=f"{_PATH}; - for standard input (default: the `paths` setting, or else .)",
    )
    add("--stdin-filename", metavar="NAME", help="the file that standard input stands for")
    mending = command.add_mutually_exclusive_group().add_argument
    mending("--diff", action="store_true", help="print the safe mends as a unified diff, and change nothing")
    mending("--fix", action="store_true", help="apply the safe mends, and report what is left")
    add("--allow-empty", action="store_true", help="pass even if no relation was read")
    add("--force-exclude", action="store_true", help="apply the `exclude` setting to named files too")
    add("--baseline", metavar="FILE", help="fail only on new refutations, and on steps no longer verified")
    add("--write-baseline", metavar="FILE", help="record what is refuted and what is verified")
    _add_reading_flags(command)
    _add_report_flags(command)
    _add_judging_flags(command)


def _add_explain(command: argparse.ArgumentParser) -> None:
    command.add_argument("place", metavar="FILE:LINE", help="or a place just as a message gives it")
    _add_reading_flags(command)
    _add_judging_flags(command)


def _add_server(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--stdio", action="store_true", help=argparse.SUPPRESS
    )  # Some editors always add it.
    _add_reading_flags(command)
    _add_judging_flags(command, on_disk=False)


def _add_verify(command: argparse.ArgumentParser) -> None:
    command.add_argument("what", nargs="*", metavar="WHAT", help=f"{_WHAT} (default: all shipped)")
    command.add_argument(
        "--mutate", action="store_true", help="also spoil each result, to see the checks fail"
    )
    _add_report_flags(command)
    _add_judging_flags(command)


def _add_latex(command: argparse.ArgumentParser) -> None:
    command.add_argument("what", nargs="*", metavar="WHAT", help=f"{_WHAT} (default: all shipped)")
    add = command.add_mutually_exclusive_group().add_argument
    add("--standalone", dest="style", action="store_const", const="standalone", help="a whole LaTeX document")
    add(
        "--markdown", dest="style", action="store_const", const="markdown", help="Markdown that `check` reads"
    )
    _add_judging_flags(command)


_COMMANDS = (
    ("check", "check the mathematics in write-ups", _add_check),
    ("explain", "show how a step was read, its context, and why it got its verdict", _add_explain),
    ("server", "a language server for editors, on standard input and output", _add_server),
    ("verify", "run exercise scripts", _add_verify),
    ("latex", "print each step of a script", _add_latex),
    ("list", "list the shipped exercises", _add_judging_flags),
)


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    about = "Verifies mathematical derivations, step by step."
    parser = argparse.ArgumentParser("prml-sym", description=about, epilog=_EXIT_STATUS)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary, add_flags in _COMMANDS:
        add_flags(commands.add_parser(name, help=summary, description=summary, allow_abbrev=False))
    if arguments and arguments[0] in commands.choices:
        # Only a command's own parser can take flags between its paths.
        options = argparse.Namespace(command=arguments[0])
        command: argparse.ArgumentParser = commands.choices[arguments[0]]
        parse = command.parse_args if "--" in arguments else command.parse_intermixed_args
        return parse(arguments[1:], options)
    if not parser.parse_args(arguments).version:
        parser.exit(2, parser.format_help())
    return argparse.Namespace(command="version")


def _complain(message: str) -> int:
    from prml_sym.report.wording import printable

    print(f"error: {printable(message)}", file=sys.stderr)
    return 2


def _serve(flags: argparse.Namespace) -> int:
    from prml_sym.server.checker import Choices
    from prml_sym.server.protocol import serve

    gc.enable()
    return serve(Choices.of(flags))


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        if options.command == "server":
            return _serve(options)
        from prml_sym.run.commands import run_command

        status = run_command(options)
        sys.stdout.flush()
        return status
    except UsageError as error:
        return _complain(str(error))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # Whoever read our output has gone. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if wants_traceback():
            raise
        return _complain(f"{internal_error(error)}; PRML_SYM_TRACEBACK=1 shows where")


def program() -> NoReturn:
    """The `prml-sym` command. Only its workers make much garbage, so only they spend time looking for it."""
    gc.disable()
    signal.signal(
        signal.SIGTERM, lambda number, _: sys.exit(128 + number)
    )  # Workers are ended on the way out.
    status = main()
    gc.freeze()
    sys.exit(status)
