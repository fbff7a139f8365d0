"""Runs the `sobory` command as `python -m sobory_pi`."""

from sobory_pi.cli import main

raise SystemExit(main())
