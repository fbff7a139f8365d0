"""The `sobory` program. Each command is a module here, with `configure` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from sobory_pi import __version__
from sobory_pi.errors import Problem, SoboryError

_COMMANDS = {
    "sim": "play in a browser, on simulated pins and buses",
    "run": "run the table on a Raspberry Pi",
    "install": "set this Pi up to start the table at boot",
    "uninstall": "undo the installation, keeping games and configuration",
    "doctor": "find what is wrong with this Pi and its wiring",
    "selftest": "walk through the display, every light and every button",
    "games": "list, export, import and replay saved games",
    "firmware": "put the firmware on a Pico",
    "editions": "list, import, export and delete your own boards and decks",
    "simulate": "play bots against each other, and report on the balance",
    "print": "make a PDF of the board, mats, tokens and guide",
    "check": "check a deck, board or configuration file",
    "referee": "the rules on standard input and output, for programs",
}


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _restart_in_utf8_if_ascii()
        arguments = sys.argv[1:]
    parser = argparse.ArgumentParser("sobory", description="A companion to the game «Собори».")
    parser.add_argument("--version", action="version", version=f"sobory {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        # Importing every command's libraries would cost a Pi Zero seconds.
        if name in arguments[:1]:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that is not set to UTF-8 has no letters for Ukrainian.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except SoboryError as error:
        return _refuse(error, options)
    except UnicodeEncodeError as cause:
        return _refuse(SoboryError(Problem("file.locale", text=cause.object)), options)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _restart_in_utf8_if_ascii() -> None:
    """Under an ASCII locale Python can't name a file in Ukrainian, and can switch only at start."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _refuse(error: SoboryError, options: argparse.Namespace) -> int:
    try:
        from sobory_pi.cli.language import OwnersLanguage

        message = OwnersLanguage(options).word(error)
    except ImportError:  # The installer runs before any library is there.
        message = str(error)
    # Not `print`: in this package, that is the name of a command's module.
    sys.stderr.write(f"sobory: {message}\n")
    return 2
