"""What the table says aloud, and when. It makes no sound itself, and has no clock."""
