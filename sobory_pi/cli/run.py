"""`sobory run` runs the table on a Pi."""

import argparse
from contextlib import closing
from pathlib import Path

from sobory_pi.config import data_directory, load_config
from sobory_pi.daemon.start import started_on_a_pi


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the table's configuration")


def run(options: argparse.Namespace) -> int:
    config = load_config(options.config)
    with started_on_a_pi(config, data_directory(config)) as daemon:
        # Only now, so that the first picture does not wait for it.
        from sobory_pi.daemon.phone_server import PhoneServer

        with closing(PhoneServer(daemon, config.phones.port)):
            daemon.run()
    return 0
