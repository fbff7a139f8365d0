"""The screens about phones: letting them in, and answering their requests."""

import secrets
from collections.abc import Sequence
from functools import partial

from sobory_pi.game.things import Colour
from sobory_pi.table.buttons import Press
from sobory_pi.table.commands import Source, StoreSettings
from sobory_pi.table.pairing import PairingCode
from sobory_pi.table.requests import RequestQueue
from sobory_pi.table.screens.base import Close, Option, Screen, Then
from sobory_pi.table.screens.undo import seats_to_agree, who_must_agree
from sobory_pi.table.snapshot import Outcome, Prompt, PromptKind
from sobory_pi.table.state import TableState

# With the longest IPv4 address and port, the link then still fits a QR code of 29 modules.
SECRET_BYTES = 16


class PhonesScreen(Screen):
    """Lets phones join: the switch, the QR code, and an address and a code to type."""

    name = "phones"

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self.pairing = PairingCode()

    @property
    def shows_a_code(self) -> bool:
        state = self.state
        return bool(state.settings.phones and state.status.address and not state.asleep)

    def options(self) -> Sequence[Option]:
        say, settings = self.tr.say, self.state.settings
        if not settings.phones:
            about = say("Phones on your home network can watch or take a seat.")
            switch_on = partial(self._store, True, settings.secret)
            return [Option("on", say("Switch on"), switch_on, (about,), "phone", needs_a_hold=True)]
        if self.state.status.address:
            codes = [Option(each, say("Close"), Close.TOP) for each in ("code", "address")]
        else:
            advice = (say("No network. Check the Wi-Fi."),)
            codes = [Option("code", say("Close"), Close.TOP, advice, "warning")]
        renewal = (say("Every phone will have to scan the code again."),)
        goes_on = (say("The game goes on with the buttons."),)
        switch_off = partial(self._store, False, settings.secret)
        renew = partial(self._store, True, "")
        return [
            *codes,
            Option("renew", say("New code"), renew, renewal, "phone", needs_a_hold=True),
            Option("off", say("Switch off"), switch_off, goes_on, "phone", needs_a_hold=True),
        ]

    def content(self) -> Prompt:
        say, address, chosen = self.tr.say, self.state.status.address, self.chosen.id
        if address and chosen == "code":
            link = f"{address}/#{self.state.settings.secret}"
            body = say("Scan this code"), say("Or type {next}")
            return Prompt(say("Phones"), body, kind=PromptKind.MESSAGE, link=link)
        if address and chosen == "address":
            title, where = say("Code: {code}", code=self.pairing.code), say("In a browser:")
            short = address.removeprefix("http://").removesuffix(":80")
            return Prompt(title, (where,), kind=PromptKind.MESSAGE, address=short)
        return Prompt(say("Phones"))

    def _store(self, phones: bool, secret: str) -> Then:
        """Switches phones on or off. With no `secret`, it makes a new one and frees every seat."""
        self.cursor = ""
        renewed = {} if secret else {"secret": secrets.token_urlsafe(SECRET_BYTES), "claims": {}}
        return StoreSettings({"phones": phones, **renewed})


class RequestScreen(Screen):
    """One phone's request. The cursor starts on "no", and "yes" takes a hold."""

    name = "request"

    def __init__(
        self, state: TableState, requests: RequestQueue, number: int, menu: Then = None
    ) -> None:
        """`menu` is what the menu button would have opened with no request waiting."""
        super().__init__(state)
        self._requests, self.number, self._menu = requests, number, menu
        self._wrong_seat = False
        requests.prolong(number)

    def options(self) -> Sequence[Option]:
        say, request = self.tr.say, self._requests.get(self.number)
        refuse = partial(self._requests.end, self.number, Outcome.REFUSED)
        seats = seats_to_agree(self.state, request.deciders) or None
        who = who_must_agree(self.tr, request.deciders, self._wrong_seat)
        return [
            Option("no", say("No, refuse"), (Close.TOP, refuse)),
            Option("yes", say("Yes, allow it"), self._grant, who, seats=seats, needs_a_hold=True),
            *([Option("menu", say("To the menu"), (Close.TOP, self._menu))] if self._menu else []),
        ]

    def content(self) -> Prompt:
        request = self._requests.get(self.number)
        body = filter(None, (request.who, request.label, *request.detail))
        return Prompt(self.tr.say("Allow it?"), tuple(body))

    def press(self, press: Press) -> Then:
        self._requests.prolong(self.number)
        return super().press(press)

    def back(self) -> Then:
        """Leaves the request waiting. A new device can't wait, as its code has been used."""
        is_pairing = self._requests.get(self.number).actor.source is Source.PAIRING
        return self.options()[0].then if is_pairing else Close.TOP

    def on_wrong_seat(self, seat: Colour | None) -> None:
        self._wrong_seat = True

    def _grant(self) -> Then:
        return Close.ALL, self._requests.grant(self.number)
