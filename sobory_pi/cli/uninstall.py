"""`sobory uninstall` undoes the installation."""

import argparse

from sobory_pi.cli.install import add_dry_run
from sobory_pi.install.installer import Installer
from sobory_pi.install.machine import Machine
from sobory_pi.install.source import PackageSource


def configure(parser: argparse.ArgumentParser) -> None:
    add_dry_run(parser)


def run(options: argparse.Namespace) -> int:
    Installer(Machine(), PackageSource(), options.dry_run).uninstall()
    return 0
