"""Letting phones join: the switch, the QR code and its secret."""

import secrets
from collections.abc import Sequence

from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.base import Option, Screen

# With the longest IPv4 address and port, the link then still fits a QR code of 29 modules.
SECRET_BYTES = 16


class Phones(Screen):
    name = "phones"

    def options(self) -> Sequence[Option]:
        say = self.tr.say
        if not self.sitting.settings.phones:
            about = say("Phones on your home network can watch or take a seat.")
            return [Option("on", say("Switch on"), self._switch_on, (about,), "phone")]
        renewal = say("Every phone will have to scan the code again.")
        return [
            Option(
                "code",
                say("Close"),
                self.sitting.close,
                (say("No network. Check the Wi-Fi."),),
                "warning",
            ),
            Option("renew", say("New code"), self._renew, (renewal,), "phone"),
            Option(
                "off",
                say("Switch off"),
                self._switch_off,
                (say("The game goes on with the buttons."),),
                "phone",
            ),
        ]

    def panel(self) -> Panel:
        sitting, say = self.sitting, self.tr.say
        if self.chosen.id == "code" and sitting.address:
            link = f"{sitting.address}/#{sitting.settings.secret}"
            return Panel(
                say("Phones"), body=(say("Scan this with a phone."), say("{next} more")), link=link
            )
        return self.asking(say("Phones"))

    def _switch_on(self) -> None:
        self.sitting.adjust(phones=True)
        if not self.sitting.settings.secret:
            self._renew()

    def _renew(self) -> None:
        self.sitting.adjust(secret=secrets.token_urlsafe(SECRET_BYTES))
        self.cursor = ""

    def _switch_off(self) -> None:
        self.sitting.adjust(phones=False)
        self.cursor = ""
