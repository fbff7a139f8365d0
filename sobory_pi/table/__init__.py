"""The table's state machine: commands go in, and snapshots come out. It has no I/O or clock."""
