"""The configuration, which says how one table is built and wired. Every key has a default."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from sobory_pi.errors import ConfigError, Message, Problem
from sobory_pi.languages import DEFAULT_LANGUAGE, Language
from sobory_pi.parsing import convert, parse_toml, read_text

SEATS = ("red", "blue", "green", "yellow")
ROLES = ("prev", "ok", "next")

# The other I²C ports get their pins from a boot overlay, which we can't see from here.
I2C_PINS = {0: (0, 1), 1: (2, 3)}
SPI_PINS = (7, 8, 9, 10, 11)
# An amplifier has no wire on GPIO20, but the kernel takes that too, for a microphone.
I2S_PINS = (18, 19, 20, 21)

LED_IDLE_MA = 1
# At 24 bytes an LED, with a pause at each end, these fill the 4,096 bytes of one SPI transfer.
MOST_SPI_LEDS = 150
MOST_PICO_LEDS = 300
# GP23 to 25 and GP29 serve the Pico's own power supply and LED, and reach no pin.
PICO_PINS = (*range(23), 26, 27, 28)

Pin = Annotated[int, Meta(ge=0, le=27)]
SpareLeds = Annotated[int, Meta(ge=0, le=1000)]
LedNumber = Annotated[int, Meta(ge=1, le=10_000)]
Seconds = Annotated[int, Meta(ge=1, le=86_400)]
VoiceName = Annotated[str, Meta(min_length=1, max_length=64)]
Controller = Literal["ssd1306", "ssd1309", "sh1106"]
ColourOrder = Literal["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"]


class EditionConfig(Struct, frozen=True, kw_only=True):
    """`[edition]`: the files that replace the standard board and deck."""

    board: Path | None = None
    deck: Path | None = None


class ButtonsConfig(Struct, frozen=True, kw_only=True):
    """`[buttons]`: which buttons are built, and their GPIO pins."""

    layout: Literal["seats", "table"] = "seats"
    menu: Pin = 26
    red: tuple[Pin, ...] = (17, 27, 22)
    blue: tuple[Pin, ...] = (23, 24, 25)
    green: tuple[Pin, ...] = (5, 6, 13)
    yellow: tuple[Pin, ...] = (16, 20, 21)
    table: tuple[Pin, ...] = (17, 27, 22)
    debounce_ms: Annotated[int, Meta(ge=0, le=100)] = 15

    @property
    def sets(self) -> tuple[str, ...]:
        """The sets of three that are built: the seats' colours, or only "table"."""
        names = SEATS if self.layout == "seats" else ("table",)
        return tuple(name for name in names if getattr(self, name))

    @property
    def pins(self) -> dict[str, int]:
        """The pin of each button that is built, by names such as "red.ok" and "menu"."""
        return {
            f"{name}.{role}": pin
            for name in self.sets
            for role, pin in zip(ROLES, getattr(self, name), strict=True)
        } | {"menu": self.menu}


class OledConfig(Struct, frozen=True, kw_only=True):
    """`[oled]`: the display's controller and bus."""

    driver: Controller = "ssd1306"
    port: Annotated[int, Meta(ge=0, le=255)] = 1
    address: Annotated[int, Meta(ge=0, le=0xFF)] = 0x3C
    reset_pin: Pin | None = None
    upside_down: bool = False


class LedsConfig(Struct, frozen=True, kw_only=True):
    """`[leds]`: the strip's driver, and its path under the board."""

    driver: Literal["neopixel_spi", "neopixel", "pico", "none"] = "neopixel_spi"
    pin: Literal[12, 13, 18, 19, 21] = 18
    budget_ma: Annotated[int, Meta(ge=1, le=60_000)] = 850
    colour_order: ColourOrder = "GRB"
    layout: Literal["grid", "edges"] = "grid"
    edge_columns: tuple[LedNumber, LedNumber] = (1, 15)
    edge_rows: tuple[LedNumber, LedNumber] = (18, 32)
    start: Literal["bottom-left", "bottom-right", "top-left", "top-right"] = "bottom-left"
    direction: Literal["rows", "columns"] = "rows"
    serpentine: bool = True
    skip_first: SpareLeds = 0
    skip_between: SpareLeds = 0
    skip: tuple[LedNumber, ...] = ()
    arches: Literal["after", "before", "in-line", "none"] = "after"
    arch_order: tuple[Literal["red", "blue", "green", "yellow", "-"], ...] = ()
    map: tuple[str, ...] = ()


class PicoConfig(Struct, frozen=True, kw_only=True):
    """`[pico]`: the Pico, and the matrix of switches that it scans."""

    sensors: bool = False
    serial: Annotated[str, Meta(min_length=1, max_length=64)] | None = None
    led_pin: int = 22
    rows: tuple[int, ...] = (10, 11, 12, 13, 14, 15, 16, 17, 18)
    columns: tuple[int, ...] = (2, 3, 4, 5, 6, 7, 8, 9)
    settle_ms: Annotated[int, Meta(ge=100, le=10_000)] = 700
    debounce_ms: Annotated[int, Meta(ge=0, le=100)] = 20
    map: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()

    @property
    def switches(self) -> int:
        """The number of switches. They are numbered from 0, row by row."""
        return len(self.rows) * len(self.columns) if self.sensors else 0


class BuzzerConfig(Struct, frozen=True, kw_only=True):
    """`[buzzer]`: the buzzer, if there is one."""

    pin: Pin | None = None
    kind: Literal["passive", "active"] = "passive"


class SpeechConfig(Struct, frozen=True, kw_only=True):
    """`[speech]`: the sound device, and RHVoice's voice for each language and gender."""

    device: Annotated[str, Meta(min_length=1, max_length=200)] = "auto"
    i2s_amplifier: bool = False
    # These four are the free ones. Debian's packages hold others, which are not.
    uk_female: VoiceName = "natalia"
    uk_male: VoiceName = "anatol"
    en_female: VoiceName = "slt"
    en_male: VoiceName = "bdl"

    def voice(self, language: str, gender: str) -> str:
        return str(getattr(self, f"{language}_{gender}", "")).lower()


class IdleConfig(Struct, frozen=True, kw_only=True):
    """`[idle]`: when an unused table dims and sleeps."""

    dim_after_s: Seconds = 120
    sleep_after_s: Seconds = 600


class PhonesConfig(Struct, frozen=True, kw_only=True):
    """`[phones]`: the web server for phones."""

    port: Annotated[int, Meta(ge=0, le=65_535)] = 8080


class Config(Struct, frozen=True, kw_only=True):
    """The whole configuration file."""

    language: Language = DEFAULT_LANGUAGE
    data: Path | None = None
    edition: EditionConfig = EditionConfig()
    buttons: ButtonsConfig = ButtonsConfig()
    oled: OledConfig = OledConfig()
    leds: LedsConfig = LedsConfig()
    pico: PicoConfig = PicoConfig()
    buzzer: BuzzerConfig = BuzzerConfig()
    speech: SpeechConfig = SpeechConfig()
    idle: IdleConfig = IdleConfig()
    phones: PhonesConfig = PhonesConfig()

    @property
    def uses_pico(self) -> bool:
        return self.pico.sensors or self.leds.driver == "pico"


SYSTEM_CONFIG = Path("/etc/sobory/config.toml")
SYSTEM_DATA = Path("/var/lib/sobory")


def load_config(path: Path | None) -> Config:
    """Reads and checks a configuration. With no path, it is the system's or the defaults."""
    if path is None:
        if not _exists(SYSTEM_CONFIG):
            return Config()
        path = SYSTEM_CONFIG
    keys = parse_toml(read_text(path, ConfigError), str(path), ConfigError)
    bad_paths = _resolve_paths(keys, path.absolute().parent)
    config = convert(keys, Config, str(path), ConfigError)
    if problems := [*bad_paths, *_problems(config)]:
        raise ConfigError(*(Message("at.file", name=path, problem=one) for one in problems))
    return config


def data_directory(config: Config) -> Path:
    if config.data:
        return config.data
    # systemd joins several directories with colons.
    if state := os.environ.get("STATE_DIRECTORY", "").partition(":")[0]:
        return Path(state)
    return SYSTEM_DATA if _exists(SYSTEM_DATA) else user_data_directory()


def user_data_directory() -> Path:
    import platformdirs

    return platformdirs.user_data_path("sobory", appauthor=False)


def _exists(path: Path) -> bool:
    """Says if a path exists. A locked folder or a broken link does, so that it is reported."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _resolve_paths(keys: dict[str, Any], folder: Path) -> list[Problem]:
    """Makes each path start from the folder. Returns what is wrong with any."""
    edition, found = keys.get("edition"), []
    for section, key in (keys, "data"), (edition, "board"), (edition, "deck"):
        if isinstance(section, dict) and isinstance(text := section.get(key), str):
            section[key] = folder / text
            # The service runs as another user, whose "~" is not the writer's.
            if not text or "\0" in text or text.startswith("~"):
                found.append(Problem("config.bad_path", key=key, text=text))
    return found


def pin_users(config: Config) -> Iterator[tuple[int, Message]]:
    """Yields each pin that the table takes, with what takes it."""
    for pin in I2C_PINS.get(config.oled.port, ()):
        yield pin, Message("pin.oled_bus")
    if config.leds.driver == "neopixel_spi":
        yield from ((pin, Message("pin.strip_bus")) for pin in SPI_PINS)
    if config.speech.i2s_amplifier:
        yield from ((pin, Message("pin.amplifier_bus")) for pin in I2S_PINS)
    if config.leds.driver == "neopixel":
        yield config.leds.pin, Message("pin.key", key="leds.pin")
    for name, pin in config.buttons.pins.items():
        yield pin, Message("pin.button", button=name)
    if config.oled.reset_pin is not None:
        yield config.oled.reset_pin, Message("pin.key", key="oled.reset_pin")
    if config.buzzer.pin is not None:
        yield config.buzzer.pin, Message("pin.key", key="buzzer.pin")


def _problems(config: Config) -> Iterator[Problem]:
    """Finds what is wrong with keys that are each right by themselves."""
    yield from _wiring_problems(config)
    yield from _pico_problems(config)
    yield from _ignored_keys(config.leds)
    if config.speech.device == "headphones" and config.leds.driver == "neopixel":
        yield Problem("config.headphones_clash")
    if not 0x08 <= config.oled.address <= 0x77:
        yield Problem("config.oled_address")
    if config.idle.dim_after_s > config.idle.sleep_after_s:
        yield Problem("config.dims_late")
    if 0 < config.phones.port < 1024:
        yield Problem("config.low_port")


def _wiring_problems(config: Config) -> Iterator[Problem]:
    buttons = config.buttons
    sizes = {name: len(getattr(buttons, name)) for name in (*SEATS, "table")}
    odd = [name for name, size in sizes.items() if size != len(ROLES) and (size or name == "table")]
    for name in odd:
        yield Problem("config.button_count", key=name, count=sizes[name])
    if odd:
        return  # Which button has which pin is not known.
    if buttons.layout == "seats" and len(buttons.sets) < 2:
        yield Problem("config.few_seats")

    users: dict[int, Message] = {}
    for pin, user in pin_users(config):
        if users.setdefault(pin, user) is not user:
            yield Problem("config.pin_clash", pin=pin, first=users[pin], second=user)


def _pico_problems(config: Config) -> Iterator[Problem]:
    pico = config.pico
    wired: dict[str, tuple[int, ...]] = {}
    wired |= {"led_pin": (pico.led_pin,)} if config.leds.driver == "pico" else {}
    wired |= {"rows": pico.rows, "columns": pico.columns} if pico.sensors else {}
    users: dict[int, str] = {}
    for key, pins in wired.items():
        if not pins:
            yield Problem("config.no_pico_pins", key=key)
        for pin in pins:
            if pin not in PICO_PINS:
                code = "config.pico_pin_reserved" if 0 <= pin <= 29 else "config.pico_pin_unknown"
                yield Problem(code, key=key, pin=pin)
            if users.get(pin) == key:
                yield Problem("config.pico_pin_twice", key=key, pin=pin)
            elif pin in users:
                yield Problem("config.pico_pin_clash", key=key, pin=pin, other=users[pin])
            users[pin] = key


def _ignored_keys(leds: LedsConfig) -> Iterator[Problem]:
    path = ["start", "direction", "serpentine", "skip_first", "skip_between", "skip", "arch_order"]
    ignored = {f'layout = "{leds.layout}"': ["edge_columns", "edge_rows"]}
    if leds.layout == "edges":
        ignored = {'layout = "edges"': [*path, "arches", "map"]}
    elif leds.map:
        ignored['"leds.map"'] = path if leds.arches == "none" else [*path, "arches"]
    elif leds.arches in ("in-line", "none"):
        ignored[f'arches = "{leds.arches}"'] = ["arch_order"]
    for other, key in ((other, key) for other, keys in ignored.items() for key in keys):
        if getattr(leds, key) != getattr(LedsConfig(), key):
            yield Problem("config.ignored_key", key=key, other=other)
