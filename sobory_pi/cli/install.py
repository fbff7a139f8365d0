"""`sobory install` sets the Pi up to start the table at boot."""

import argparse

from sobory_pi.install.installer import Installer
from sobory_pi.install.machine import Machine
from sobory_pi.install.source import PackageSource


def configure(parser: argparse.ArgumentParser) -> None:
    add_dry_run(parser)
    parser.add_argument(
        "--speech",
        action=argparse.BooleanOptionalAction,
        help="fetch a speech synthesiser, as is the default, or don't; the choice is remembered",
    )


def add_dry_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="list the steps and change nothing")


def run(options: argparse.Namespace) -> int:
    Installer(Machine(), PackageSource(), options.dry_run).install(options.speech)
    return 0
