"""The paths of an installation's files, and the names of its service and user."""

SERVICE = "sobory.service"
USER = "sobory"

HOME = "/opt/sobory"
CURRENT = f"{HOME}/current"
COMMAND = "/usr/local/bin/sobory"
CONFIG = "/etc/sobory/config.toml"
GAMES = "/var/lib/sobory"
ENABLED = f"/etc/systemd/system/multi-user.target.wants/{SERVICE}"

UNIT = f"/etc/systemd/system/{SERVICE}"
GPIO18_DROP_IN = f"{UNIT}.d/gpio18.conf"
NO_AUDIO = "/etc/modprobe.d/sobory.conf"
MODULES = "/etc/modules-load.d/sobory.conf"
USERS = "/etc/sysusers.d/sobory.conf"
DEVICE_RULES = "/etc/udev/rules.d/60-sobory.rules"
POWER_RULE = "/etc/polkit-1/rules.d/50-sobory.rules"
