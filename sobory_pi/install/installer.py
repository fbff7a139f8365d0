"""Makes a Pi start the table at boot, and undoes that.

Each step compares what is there with what should be, so a second run changes nothing.
"""

import os
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sobory_pi.install import environment, paths, speech
from sobory_pi.install.boot import BOOT_CONFIG, BootDevices, with_our_block, without_our_block
from sobory_pi.install.changes import Content, FileChanges
from sobory_pi.install.environment import other_slot, prepare_slot
from sobory_pi.install.machine import InstallError, Machine, find_model
from sobory_pi.install.source import PackageSource

_BUSES = ("gpio", "i2c-dev", "spidev", "*-pio", "tty", "sound")
_NO_SPEECH = b'# While this file is here, "sobory install" fetches no speech synthesiser.\n'
_SEE_JOURNAL = 'The cause is in "journalctl -b -u sobory".'


class Installer:
    """Installs or removes the service, its environment and its system files."""

    def __init__(self, machine: Machine, source: PackageSource, dry_run: bool) -> None:
        self._machine = machine
        self._source = source
        self._dry_run = dry_run
        self._changes = FileChanges(machine, dry_run, [*source.system_files.values(), _NO_SPEECH])

    def install(self, with_speech: bool | None = None) -> None:
        """Installs or upgrades. Unless told, it adds speech if that was never declined."""
        if not self._machine.has(BOOT_CONFIG):
            raise InstallError(
                f"There is no {BOOT_CONFIG}, so this is not Raspberry Pi OS Bookworm or later. "
                'To play on this computer, run "sobory sim".'
            )
        if self._machine.is_32_bit:
            raise InstallError("This system is 32-bit. Write the 64-bit Raspberry Pi OS instead.")
        with self._locked_as_root():
            devices = self._boot_devices()
            model = find_model(self._machine)
            backend = environment.gpio18_backend(model) if devices.strip == "neopixel" else None
            boot = self._boot_config(lambda text: with_our_block(text, devices))
            slot = prepare_slot(self._source, self._changes, backend)
            if with_speech is None:
                with_speech = not self._machine.has(paths.NO_SPEECH)
            outcome = speech.set_up_speech(self._changes) if with_speech else speech.DECLINED
            files = {
                BOOT_CONFIG: boot,
                **self._files(backend, with_speech),
                paths.NO_SPEECH: None if with_speech else _NO_SPEECH,
                paths.CURRENT: Path(slot),
            }
            if not os.path.lexists(self._machine.path(paths.CONFIG)):
                files[paths.CONFIG] = self._source.example_config
            spare = f"{paths.HOME}/{other_slot(slot)}"
            # A spare that is still there may be what runs, if the last installation was cut short.
            self._switch_to(files, restart=outcome.is_new or self._machine.has(spare))
            self._changes.remove_folder(spare)
        self._print_summary(
            'Sobory Pi is installed. "sobory doctor" checks the Pi and its wiring.\n'
            + outcome.summary
        )

    def uninstall(self) -> None:
        with self._locked_as_root():
            boot = self._boot_config(without_our_block)
            if self._machine.has(paths.UNIT):
                self._systemctl("stop", paths.SERVICE)
            files = {BOOT_CONFIG: boot, **dict.fromkeys(self._files(None, False))}
            for filename, content in files.items():
                self._changes.make(filename, content)
            self._changes.remove_folder(paths.HOME)
            if self._changes.made:
                self._systemctl("daemon-reload")
        self._print_summary(
            f"Sobory Pi is removed. {paths.CONFIG} is kept, and so are the games in "
            f'{paths.GAMES} and the user "{paths.USER}" who owns them.'
        )

    @contextmanager
    def _locked_as_root(self) -> Iterator[None]:
        """Checks for root, locks out other installers, and sets a umask that suits the service."""
        import fcntl  # Only here, so that the command's help works on any system.

        if not (self._dry_run or self._machine.is_administrator):
            raise InstallError("This changes the system. Run it again with sudo, or --dry-run.")
        umask = os.umask(0o022)
        lock = os.open(self._machine.path("/etc"), os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        except BlockingIOError:
            raise InstallError("Another installation is under way. Let it finish.") from None
        except OSError as error:
            raise InstallError(
                f"{error.filename or 'A file'} can't be changed: {error.strerror}. "
                "Use sudo, and check that the card is neither full nor read-only."
            ) from None
        finally:
            os.close(lock)
            os.umask(umask)

    def _boot_devices(self) -> BootDevices:
        try:
            keys = tomllib.loads(self._machine.data(paths.CONFIG).decode("utf-8-sig"))
        except ValueError as error:
            raise InstallError(f"{paths.CONFIG} is not valid TOML: {error}.") from None

        # The new release checks the whole file later, when it has its libraries.
        def value(section: str, key: str) -> object:
            return keys[section].get(key) if isinstance(keys.get(section), dict) else None

        return BootDevices(
            strip=str(value("leds", "driver") or BootDevices.strip),
            headphones=value("speech", "device") == "headphones",
            amplifier=value("speech", "i2s_amplifier") is True,
        )

    def _boot_config(self, edit: Callable[[str], str]) -> bytes | None:
        path = self._machine.path(BOOT_CONFIG)
        if not path.exists():
            return None
        # Latin-1 hands back every byte as it was, whatever the comments are written in.
        return edit(path.read_bytes().decode("latin-1")).encode("latin-1")

    def _files(self, backend: str | None, with_speech: bool) -> dict[str, Content]:
        shipped = self._source.system_files
        uses_pwm = backend == environment.NEEDS_COMPILER
        drop_in = shipped["gpio18.conf" if uses_pwm else "gpio18-pi5.conf"]
        return {
            paths.USERS: shipped["sysusers.conf"],
            paths.MODULES: shipped["modules-load.conf"],
            paths.DEVICE_RULES: shipped["sobory-devices.rules"],
            paths.POWER_RULE: shipped["sobory-power-off.rules"],
            paths.NO_AUDIO: shipped["modprobe-gpio18.conf"] if uses_pwm else None,
            paths.GPIO18_DROP_IN: drop_in if backend else None,
            paths.MIXER_UNIT: shipped["sobory-mixer@.service"] if with_speech else None,
            paths.UNIT: shipped["sobory.service"],
            paths.ENABLED: Path(paths.UNIT),
            paths.COMMAND: Path(paths.CURRENT, "bin/sobory"),
        }

    def _switch_to(self, files: dict[str, Content], restart: bool) -> None:
        """Writes the files and starts the service, or else rolls an upgrade back.

        A first start that fails is left in place, for the doctor to see.
        """
        upgrading = self._machine.has(paths.CURRENT)
        try:
            for filename, content in files.items():
                self._changes.make(filename, content)
            self._start(restart or bool(self._changes.made))
        except BaseException:
            if upgrading and self._changes.made and not self._dry_run:
                print("Put the earlier installation back", flush=True)
                self._changes.roll_back()
                with suppress(InstallError):
                    self._systemctl("daemon-reload")
                    self._systemctl("restart", paths.SERVICE)
                in_use = self._machine.path(paths.CURRENT).resolve().name
                self._changes.remove_folder(f"{paths.HOME}/{other_slot(in_use)}")
            raise

    def _start(self, restart: bool) -> None:
        machine = self._machine
        if not self._dry_run:
            machine.must("systemd-sysusers", paths.USERS, cure="Check that the card has room.")
        is_running = machine.run("systemctl", "is-active", paths.SERVICE).ok
        if machine.runs_systemd and (restart or not is_running):
            self._changes.print_step("start the table" + (" again" if is_running else ""))
            if not self._dry_run:
                # If these fail, the next boot does the same.
                machine.run("udevadm", "control", "--reload")
                machine.run("udevadm", "trigger", "--settle", *(f"-s{kind}" for kind in _BUSES))
            self._systemctl("daemon-reload")
            self._systemctl("restart", paths.SERVICE)

    def _systemctl(self, *words: str) -> None:
        if self._machine.runs_systemd and not self._dry_run:
            self._machine.must("systemctl", *words, cure=_SEE_JOURNAL)

    def _print_summary(self, summary: str) -> None:
        changed = {filename for filename, _ in self._changes.made}
        print("This was a dry run, and nothing was changed." if self._dry_run else summary)
        if changed & {BOOT_CONFIG, paths.NO_AUDIO} and not self._dry_run:
            print('The boot settings have changed. Restart the Pi with "sudo reboot".')
