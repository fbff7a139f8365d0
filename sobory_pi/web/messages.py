"""What a page may send down its line. Each kind is a class, named in the message's `do`."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from sobory_pi.errors import NotAllowedError, RequestError, quoted, suggest
from sobory_pi.game.things import Colour
from sobory_pi.parsing import convert
from sobory_pi.table import remote
from sobory_pi.table.remote import Visitor
from sobory_pi.table.table import Table
from sobory_pi.web.auth import call_table
from sobory_pi.web.hub import Client, Hub
from sobory_pi.web.protocols import T
from sobory_pi.web.simulator import Simulator
from sobory_pi.web.threads import in_thread


class Request(Struct):
    async def carry_out(self, hub: Hub, page: Client) -> object:
        raise NotImplementedError


class Ping(Request):
    async def carry_out(self, hub: Hub, page: Client) -> None:
        """The reply alone tells the page that its line is alive."""


class Deed(Request):
    """Something for the table to do, or to refuse."""

    def do(self, table: Table, visitor: Visitor) -> None:
        raise NotImplementedError

    async def carry_out(self, hub: Hub, page: Client) -> None:
        await _at_the_table(hub, page, partial(self.do, visitor=hub.visitor(page)))
        hub.table_changed()


class Tap(Deed):
    question: int
    choice: str

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.tap(table, visitor, self.question, self.choice)


class Hint(Deed):
    question: int

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.hint(table, visitor, self.question)


class Wish(Deed):
    question: int
    wish: str

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.wish(table, visitor, self.question, self.wish)


class Menu(Deed):
    question: int

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.open_menu(table, visitor, self.question)


class Back(Deed):
    question: int

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.go_back(table, visitor, self.question)


class Sit(Deed):
    question: int
    seat: Colour

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.sit(table, visitor, self.question, self.seat)


class Stand(Deed):
    question: int
    seat: Colour

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.stand(table, visitor, self.question, self.seat)


class Start(Deed):
    question: int
    seat: Colour

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.start(table, visitor, self.question, self.seat)


class Rename(Deed):
    seat: Colour
    name: str

    def do(self, table: Table, visitor: Visitor) -> None:
        remote.rename(table, visitor, self.seat, self.name)


class Claim(Request):
    seat: Colour

    async def carry_out(self, hub: Hub, page: Client) -> None:
        if page.secret is None:
            raise NotAllowedError("Only a phone claims a seat. This page plays them all.")
        await _at_the_table(hub, page, partial(remote.require_free, seat=self.seat))
        hub.claims_for(page.secret).claim(page.phone, self.seat, time.monotonic())
        hub.table_changed()


class Release(Request):
    async def carry_out(self, hub: Hub, page: Client) -> None:
        if page.secret is not None:
            await _at_the_table(hub, page, lambda _: None)
            hub.claims_for(page.secret).release(page.phone)
            hub.table_changed()


class Games(Request):
    async def carry_out(self, hub: Hub, page: Client) -> object:
        language = await _at_the_table(hub, page, _language)
        return await in_thread(partial(hub.replays.finished, language))


class Replay(Request):
    uid: str
    step: int

    async def carry_out(self, hub: Hub, page: Client) -> object:
        language = await _at_the_table(hub, page, _language)
        return await in_thread(partial(hub.replays.frame, language, self.uid, self.step))


class Button(Request):
    button: str
    down: bool

    async def carry_out(self, hub: Hub, page: Client) -> None:
        _simulator(hub, page).hold(page, self.button, self.down)


class Plug(Request):
    device: str
    plugged: bool

    async def carry_out(self, hub: Hub, page: Client) -> None:
        _simulator(hub, page).electronics.plug(self.device, self.plugged)


class Put(Request):
    figures: dict[Colour, str | None]

    async def carry_out(self, hub: Hub, page: Client) -> None:
        _simulator(hub, page).figures.put(self.figures)
        hub.electronics_changed()


_KINDS: dict[str, type[Request]] = {
    kind.__name__.lower(): kind
    for kind in (*Deed.__subclasses__(), *Request.__subclasses__())
    if kind is not Deed
}


async def carry_out(hub: Hub, page: Client, message: dict[str, Any]) -> object:
    kind = str(message.pop("do", ""))
    if kind not in _KINDS:
        raise RequestError(f'"do" can\'t be {quoted(kind)}. {suggest(kind, _KINDS)}')
    return await convert(message, _KINDS[kind], "The message", RequestError).carry_out(hub, page)


async def _at_the_table(hub: Hub, page: Client, deed: Callable[[Table], T]) -> T:
    return await call_table(hub.daemon, deed, page.secret)


def _language(table: Table) -> str:
    return table.sitting.settings.language


def _simulator(hub: Hub, page: Client) -> Simulator:
    if hub.simulator is None or page.secret is not None:
        raise NotAllowedError("Only the simulator's own page has buttons, cables and figures.")
    return hub.simulator
