"""How one table is built and wired. Every key has a default."""

import os
from pathlib import Path
from typing import Any

from sobory_pi.config.checks import pin_users, problems
from sobory_pi.config.sections import (
    I2C_PINS,
    LED_IDLE_MA,
    MOST_PICO_LEDS,
    MOST_SPI_LEDS,
    PICO_PINS,
    ButtonsConfig,
    BuzzerConfig,
    ColourOrder,
    Config,
    Controller,
    EditionConfig,
    LedsConfig,
    OledConfig,
    PicoConfig,
)
from sobory_pi.errors import ConfigError, quoted
from sobory_pi.parsing import convert, parse_toml, read_text

__all__ = [
    "I2C_PINS",
    "LED_IDLE_MA",
    "MOST_PICO_LEDS",
    "MOST_SPI_LEDS",
    "PICO_PINS",
    "ButtonsConfig",
    "BuzzerConfig",
    "ColourOrder",
    "Config",
    "Controller",
    "EditionConfig",
    "LedsConfig",
    "OledConfig",
    "PicoConfig",
    "data_directory",
    "load_config",
    "pin_users",
    "user_data_directory",
]

SYSTEM_CONFIG = Path("/etc/sobory/config.toml")
SYSTEM_DATA = Path("/var/lib/sobory")


def load_config(path: Path | None) -> Config:
    """With no path, the system's file if there is one, and else the defaults."""
    if path is None:
        if not _is_there(SYSTEM_CONFIG):
            return Config()
        path = SYSTEM_CONFIG
    keys = parse_toml(read_text(path, ConfigError), dict[str, Any], str(path), ConfigError)
    bad_paths = _anchor_paths(keys, path.absolute().parent)
    config = convert(keys, Config, str(path), ConfigError)
    if found := [f"{path}: {problem}" for problem in (*bad_paths, *problems(config))]:
        raise ConfigError("\n".join(found))
    return config


def data_directory(config: Config) -> Path:
    if config.data:
        return config.data
    # systemd joins several directories with colons.
    if state := os.environ.get("STATE_DIRECTORY", "").partition(":")[0]:
        return Path(state)
    return SYSTEM_DATA if _is_there(SYSTEM_DATA) else user_data_directory()


def user_data_directory() -> Path:
    import platformdirs

    return platformdirs.user_data_path("sobory", appauthor=False)


def _is_there(path: Path) -> bool:
    """A locked folder or a broken link counts, so that it is reported rather than passed over."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _anchor_paths(keys: dict[str, Any], folder: Path) -> list[str]:
    """Makes each path start from the folder. Returns what is wrong with any."""
    edition, found = keys.get("edition"), []
    for section, key in (keys, "data"), (edition, "board"), (edition, "deck"):
        if isinstance(section, dict) and isinstance(text := section.get(key), str):
            section[key] = folder / text
            # The service runs as another user, whose "~" is not the writer's.
            if not text or "\0" in text or text.startswith("~"):
                found.append(
                    f'"{key}" can\'t be {quoted(text)}. '
                    "Write the path in full, or from this file's folder."
                )
    return found
