"""The header's GPIO chip, and the pins of the buttons, the buzzer and the OLED's reset."""

from collections.abc import Iterator

from sobory_pi.config import pin_users
from sobory_pi.devices.pins import HEADER_LABELS
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, USE_SUDO, Finding, failed, ok, unknown

_LGPIO = "lg"
_GOOD_DEBOUNCE_MS = range(10, 21)


def check(context: CheckContext) -> Iterator[Finding]:
    try:
        yield from _header(context)
    except ImportError:
        yield unknown("GPIO chip", "It can't be looked at without the library gpiod.", REINSTALL)
    except OSError as error:
        yield unknown("GPIO chip", f"It can't be looked at: {error.strerror}.", USE_SUDO)

    debounce = context.config.buttons.debounce_ms
    if debounce in _GOOD_DEBOUNCE_MS:
        yield ok("Debounce", f"{debounce} ms")
    else:
        harm = "lets bounces through" if debounce < 10 else "swallows quick presses"
        yield failed("Debounce", f"{debounce} ms {harm}.", 'Set "buttons.debounce_ms" to 15.')
    yield unknown("Buttons", "Only a press shows that a wire is sound.", 'Try "sobory selftest".')


def _header(context: CheckContext) -> Iterator[Finding]:
    for chip in context.machine.names("/dev/gpiochip[0-9]*"):
        label = context.probes.chip_label(context.machine.path(chip))
        if label in HEADER_LABELS:
            yield ok("GPIO chip", f"{chip} is the header ({label}).")
            yield context.device_access("GPIO access", chip, "char-gpiochip")
            yield from _pins(context, chip)
            return
    seen = f"None is labelled {' or '.join(HEADER_LABELS)}."
    yield failed("GPIO chip", seen, "Use the kernel that comes with Raspberry Pi OS.")


def _pins(context: CheckContext, chip: str) -> Iterator[Finding]:
    config = context.config
    ours = {*config.buttons.pins.values(), config.oled.reset_pin, config.buzzer.pin}
    users = {pin: user for pin, user in pin_users(config) if pin in ours}
    taken = [
        failed(
            "Pins",
            f'GPIO{pin}, for {users[pin]}, is held by "{holder}".',
            "Stop that program, remove that overlay from config.txt, or choose another pin.",
        )
        for pin, holder in context.probes.pin_holders(context.machine.path(chip), users).items()
        if holder != _LGPIO or not context.is_playing
    ]
    yield from taken or [ok("Pins", f"Nothing else holds any of the {len(users)}.")]
