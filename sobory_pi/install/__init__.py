"""Makes a Raspberry Pi into the table: its service, its installer and its doctor."""
