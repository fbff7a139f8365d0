"""`sobory referee` serves the rules on standard input and output."""

import argparse
import sys

from sobory_pi.referee import serve


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'Start with the line {"cmd": "new", "players": ["red", "green"]}'


def run(options: argparse.Namespace) -> int:
    serve(sys.stdin.buffer, sys.stdout)
    return 0
