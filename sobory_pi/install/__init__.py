"""Sets a Raspberry Pi up as the table: the installer, the doctor, and the calls to systemd."""
