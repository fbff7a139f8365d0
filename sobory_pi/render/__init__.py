"""The outputs on the table itself: a snapshot as pixels, LED colours and notes."""
