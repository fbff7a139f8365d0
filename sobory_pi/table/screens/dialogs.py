"""The general kinds of screen: a list, pages to read, a notice, and a question of yes or no."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sobory_pi.table.lights import Lights
from sobory_pi.table.screens.base import Close, Option, Screen, Then
from sobory_pi.table.snapshot import Prompt, PromptKind, ScreenView
from sobory_pi.table.state import TableState
from sobory_pi.text.pages import PageText

MOST_ITEMS = 7


class ListScreen(Screen):
    """A list of options. It asks for them afresh, as they and the language may change.

    One that would be too long shows a part at a time, with an option that leads to the next part.
    """

    def __init__(
        self,
        state: TableState,
        name: str,
        title: str,
        items: Callable[[TableState], list[Option]],
        outdated_by_a_move: bool = False,
    ) -> None:
        super().__init__(state)
        self.name, self.outdated_by_a_move = name, outdated_by_a_move
        self._title, self._items = title, items
        self._first = 0

    def options(self) -> Sequence[Option]:
        items = self._items(self.state)
        if len(items) <= MOST_ITEMS:
            return items
        first = self._first if self._first < len(items) else 0
        end = first + MOST_ITEMS - 1
        return [*items[first:end], Option("more", self.tr.say("More…"), partial(self._go_to, end))]

    def options_off_the_ring(self) -> Sequence[Option]:
        items = self._items(self.state)
        return items if len(items) > MOST_ITEMS else ()

    def view(self) -> ScreenView:
        whole = tuple(option.view() for option in self.options_off_the_ring())
        return super().view()._replace(whole_list=whole)

    def content(self) -> Prompt:
        # Only one option at a time leaves room to say that it needs a hold.
        needs_room = any(option.needs_a_hold for option in self.options())
        kind = PromptKind.CHOICE if needs_room else PromptKind.LIST
        return Prompt(self.tr.say(self._title), kind=kind)

    def _go_to(self, first: int) -> None:
        self._first, self.cursor = first, ""


@dataclass(frozen=True)
class LitPage:
    """A page to read, and the cells that are lit meanwhile."""

    text: PageText
    lights: Lights | None = None


class PagesScreen(Screen):
    """Pages to read. `ok` turns the page like `next`, and closes the last."""

    def __init__(
        self,
        state: TableState,
        name: str,
        pages: Sequence[LitPage],
        dismiss: str = "",
        outdated_by_a_move: bool = False,
    ) -> None:
        super().__init__(state)
        self.name, self.outdated_by_a_move = name, outdated_by_a_move
        self._pages, self._dismiss = pages, dismiss

    def options(self) -> Sequence[Option]:
        numbers = range(1, len(self._pages) + 1)
        return [Option(f"page {n}", "", partial(self._leave, n)) for n in numbers]

    def content(self) -> Prompt:
        pages = tuple(page.text for page in self._pages)
        title = pages[self.position].title
        return Prompt(title, kind=PromptKind.PAGES, pages=pages, dismiss=self._dismiss)

    def lights(self) -> Lights | None:
        return self._pages[self.position].lights

    def _leave(self, number: int) -> Then:
        self.cursor = f"page {number + 1}"
        return Close.TOP if number == len(self._pages) else None


def notice(state: TableState, title: str, text: str, **fields: object) -> Screen:
    say = state.tr.say
    page = LitPage(PageText(say(title), (say(text, **fields),), "warning"))
    return PagesScreen(state, "notice", [page], dismiss=say("I see"))


class ConfirmScreen(Screen):
    """A question of yes or no. The cursor starts on "no", and "yes" takes a hold."""

    name = "confirm"

    def __init__(self, state: TableState, prompt: Prompt, yes: str, then: Then) -> None:
        super().__init__(state)
        self.on_yes = then
        self._prompt, self._yes = prompt, Option("yes", yes, (Close.TOP, then), needs_a_hold=True)

    def options(self) -> Sequence[Option]:
        return Option("no", self.tr.say("No, go back"), Close.TOP), self._yes

    def content(self) -> Prompt:
        return self._prompt
