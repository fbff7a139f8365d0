"""The three plain kinds of screen: a list, pages to leaf through, and a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sobory_pi.table.scene import Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.sitting import Sitting


class Listing(Screen):
    def __init__(
        self, sitting: Sitting, name: str, title: str, items: Callable[[Sitting], list[Option]]
    ) -> None:
        """`title` is a phrase, as the language can change while the list is open."""
        super().__init__(sitting)
        self.name, self._title, self._items = name, title, items

    def options(self) -> Sequence[Option]:
        return self._items(self.sitting)

    def panel(self) -> Panel:
        labels, at = tuple(option.label for option in self.options()), self.position
        corner = f"{at + 1}/{len(labels)}"
        return Panel(self.tr.say(self._title), corner, body=labels, highlight=at)


@dataclass(frozen=True)
class Page:
    panel: Panel
    lights: Lights | None = None


class Pages(Screen):
    """`ok` turns the page like `next`, and closes the last."""

    def __init__(self, sitting: Sitting, name: str, pages: Sequence[Page]) -> None:
        super().__init__(sitting)
        self.name, self._pages = name, pages

    def options(self) -> Sequence[Option]:
        return [
            Option(
                f"page {n}", p.panel.title, partial(self._leave, n), p.panel.body, p.panel.picture
            )
            for n, p in enumerate(self._pages, 1)
        ]

    def panel(self) -> Panel:
        at, count = self.position, len(self._pages)
        return replace(self._pages[at].panel, corner=f"{at + 1}/{count}" if count > 1 else "")

    def lights(self) -> Lights | None:
        return self._pages[self.position].lights

    def _leave(self, number: int) -> None:
        if number == len(self._pages):
            self.sitting.close()
        self.cursor = f"page {number + 1}"


class Question(Screen):
    """The cursor starts on "no", so that no run of presses on `ok` can say "yes"."""

    name = "confirm"

    def __init__(
        self, sitting: Sitting, asked: Panel, yes: str, then: Callable[[], object]
    ) -> None:
        super().__init__(sitting)
        self._asked, self._yes, self._then = asked, yes, then

    def options(self) -> Sequence[Option]:
        no = Option("no", self.tr.say("No, go back"), self.sitting.close)
        return no, Option("yes", self._yes, self._agree)

    def panel(self) -> Panel:
        return replace(self._asked, choice=self.chosen.label)

    def _agree(self) -> None:
        self.sitting.close()
        self._then()


def notice(sitting: Sitting, title: str, text: str) -> None:
    panel = Panel(title, picture="warning", body=(text,), choice=sitting.tr.say("I see"))
    sitting.open(Pages(sitting, "notice", [Page(panel)]))
