"""Taking seats, and choosing how to play."""

from collections.abc import Sequence
from functools import partial

from sobory_pi.game.board import arch_of
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.languages import LANGUAGES, Language
from sobory_pi.table.scene import Glow, Light, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.dialogs import Listing
from sobory_pi.table.screens.seats import Bots, seat_bot
from sobory_pi.table.screens.ways import (
    WAYS,
    edition_items,
    edition_label,
    shelved_items,
    way_items,
)
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON, printable


class Lobby(Screen):
    name = "lobby"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._people: set[Colour] = set()

    @property
    def seats(self) -> list[Colour]:
        """Those that a person can take."""
        return [s for s in self.sitting.board.seats if self.sitting.fittings.has_buttons_for(s)]

    @property
    def taken(self) -> list[Colour]:
        """By people or by bots, clockwise."""
        return [s for s in self.sitting.board.seats if s in self._people or s in self.sitting.bots]

    def options(self) -> Sequence[Option]:
        say, sitting = self.tr.say, self.sitting
        options = self._seating() if sitting.fittings.one_set else [self._full_game()]
        alone = say("The table only rolls and draws. You keep the rules and tokens.")
        start = partial(sitting.start, PlayMode.DICE_AND_DECK)
        options.append(Option("dice and deck", say("Dice and deck only"), start, (alone,), "die-5"))
        options += self._preparations()
        if sitting.shelved:
            left = say("Go back to a game that you left unfinished")
            games = Listing(sitting, "shelved", phrase("Continue"), shelved_items)
            only, *others = sitting.shelved
            resume = partial(sitting.open, games) if others else partial(sitting.resume, only)
            options.append(Option("continue", say("Continue"), resume, (left,), "undo"))
        if self.taken and not sitting.fittings.one_set:
            hint = say("Press {ok} at the seat that you want to give up")
            options.append(Option("stand", say("Leave a seat"), self._stand_here, (hint,), "arch"))
        other = self._other_language()
        # In both languages, for somebody who can't read the present one.
        both = ("Мова", "Language")
        return [*options, Option("language", LANGUAGES[other], self._translate, both, "book")]

    def panel(self) -> Panel:
        corner = f"{ICON['prev']} {LANGUAGES[self._other_language()]}" if self.position == 0 else ""
        return self.asking(printable(self.sitting.edition.name) or self.tr.say("Sobory"), corner)

    def lights(self) -> Lights:
        return {
            arch_of(seat): Light(Glow.ON_TURN if seat in self.taken else Glow.CALLING, seat)
            for seat in (*self.seats, *self.taken)
        }

    def sit(self, seat: Colour) -> None:
        self._people.add(seat)
        seat_bot(self.sitting, seat, None)

    def stand(self, seat: Colour) -> None:
        self._people.discard(seat)
        seat_bot(self.sitting, seat, None)

    def start(self, first: Colour) -> None:
        if first in self.taken and len(self.taken) > 1:
            at = self.taken.index(first)
            self.sitting.start(self.sitting.settings.way, (*self.taken[at:], *self.taken[:at]))

    def _preparations(self) -> list[Option]:
        say, sitting = self.tr.say, self.sitting
        free = sorted(sitting.board.seats, key=lambda seat: seat in self._people)
        ways = Listing(sitting, "ways", phrase("Die and cards"), way_items)
        about = say("Your own? The table then asks what came up."), say(WAYS[sitting.settings.way])
        options = [
            self._opening(
                "bots",
                say("Play with a bot"),
                Bots(sitting, free),
                say("A bot can take any seat. You move its figure."),
            ),
            self._opening("way", say("Die and cards"), ways, *about),
        ]
        if sitting.editions or sitting.unfit:
            editions = Listing(sitting, "editions", phrase("Board and deck"), edition_items)
            options.append(
                self._opening(
                    "edition",
                    say("Board and deck"),
                    editions,
                    edition_label(sitting, sitting.edition.name),
                )
            )
        return options

    def _opening(self, name: str, label: str, screen: Screen, *detail: str) -> Option:
        def take() -> None:
            self.cursor = ""  # So that the next `ok` back here takes a seat or starts the game.
            self.sitting.open(screen)

        return Option(name, label, take, detail)

    def _full_game(self) -> Option:
        say = self.tr.say
        if len(self.taken) > 1:
            hint = say("Who goes first? Press your {ok} again")
        elif self.taken:
            hint = say("We need one more: press {ok} at your seat, or add a bot")
        else:
            hint = say("Press {ok} at your seat to join the game")
        picture = "" if self.taken else "monastery-5"
        way = self.sitting.settings.way
        return Option(
            "play",
            say("Full game") if way is PlayMode.FULL else say(WAYS[way]),
            self._sit_or_start,
            (hint, *self._roll_call()),
            picture,
        )

    def _seating(self) -> list[Option]:
        """With one set of buttons, the ring has to say whose `ok` it is."""
        say, name, seated = self.tr.say, self.tr.player, self._roll_call()
        options = []
        for seat in self.seats:
            verb = (
                say("{name} leaves", name=name(seat))
                if seat in self.taken
                else say("{name} joins", name=name(seat))
            )
            detail = (say("Who plays? Choose with {prev} {next} and press {ok}"), *seated)
            options.append(Option(f"seat {seat}", verb, partial(self._toggle, seat), detail))
        for seat in self.taken if len(self.taken) > 1 else ():
            label, detail = say("{name} starts", name=name(seat)), (say("Who goes first?"), *seated)
            options.append(Option(f"start {seat}", label, partial(self.start, seat), detail))
        return options

    def _roll_call(self) -> tuple[str, ...]:
        bot = self.tr.say("bot")
        names = [
            f"{ICON[s]}\N{NO-BREAK SPACE}{bot}" if s in self.sitting.bots else self.tr.player(s)
            for s in self.taken
        ]
        return (", ".join(names),) if names else ()

    def _toggle(self, seat: Colour) -> None:
        if seat in self.taken:
            self.stand(seat)
        else:
            self.sit(seat)
            self.cursor = f"seat {seat}"
            self.turn(1)

    def _sit_or_start(self) -> None:
        seat = self.sitting.chooser
        if seat in self._people and seat not in self.sitting.bots:
            self.start(seat)
        elif seat in self.seats:
            self.sit(seat)

    def _stand_here(self) -> None:
        if seat := self.sitting.chooser:
            self.stand(seat)
        self.cursor = ""

    def _other_language(self) -> Language:
        return next(language for language in LANGUAGES if language != self.tr.language)

    def _translate(self) -> None:
        self.sitting.adjust(language=self._other_language())
        self.cursor = ""
