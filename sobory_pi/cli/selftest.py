"""`sobory selftest` tests the display, lights and buttons with a person's help."""

import argparse

from sobory_pi.cli import run as run_command
from sobory_pi.config import data_directory, load_config
from sobory_pi.daemon.start import started_on_a_pi

configure = run_command.configure


def run(options: argparse.Namespace) -> int:
    config = load_config(options.config)
    # The table's own data holds its calibration and its Pico's serial number.
    with started_on_a_pi(config, data_directory(config)) as daemon:
        from sobory_pi.daemon.selftest_cli import run_self_test

        return 0 if run_self_test(daemon) else 1
