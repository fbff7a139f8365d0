"""Speech and tunes through a speaker. `speaker.py` is for the daemon, `checks.py` for commands."""
