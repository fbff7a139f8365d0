"""The lobby: taking seats, seating bots, and choosing what to play."""

from collections.abc import Sequence
from functools import partial

from sobory_pi.errors import RequestError, quoted, suggest
from sobory_pi.game.board import arch_of
from sobory_pi.game.chance import cards_drawn
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.languages import LANGUAGES
from sobory_pi.table.commands import (
    BeginGame,
    ChangeSetting,
    PickEdition,
    Resume,
    SeatBot,
    Sit,
    Stand,
    Start,
)
from sobory_pi.table.lights import Glow, Light, Lights
from sobory_pi.table.screens.base import Close, Option, Screen, Then
from sobory_pi.table.screens.dialogs import ListScreen
from sobory_pi.table.settings import BOT_LEVELS, PLAY_MODE, following
from sobory_pi.table.snapshot import Prompt
from sobory_pi.table.state import TableState
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON, printable
from sobory_pi.text.translator import Translator

# After one of these the cursor goes back, so that the next `ok` takes a seat or starts the game.
_DETOURS = ("bots", "way", "edition", "stand", "language")


class LobbyScreen(Screen):
    """Turns presses into the same `Sit`, `Stand` and `Start` that a browser sends."""

    name = "lobby"

    def options(self) -> Sequence[Option]:
        say, state = self.tr.say, self.state
        options = self._seat_options() if state.options.shared_buttons else [self._play_option()]
        alone = say("The table only rolls and draws. You keep the rules and tokens.")
        begin = BeginGame(PlayMode.DICE_AND_DECK)
        options.append(Option("dice and deck", say("Dice and deck only"), begin, (alone,), "die-5"))
        options += self._preparations()
        if games := state.stored.unfinished_games:
            left = say("Go back to a game that you left unfinished")
            listed = ListScreen(state, "shelved", phrase("Continue"), _unfinished_items)
            then = listed if games[1:] else Resume(games[0])
            options.append(Option("continue", say("Continue"), then, (left,), "undo"))
        if state.seats_taken and not state.options.shared_buttons:
            hint = say("Press {ok} at the seat that you want to give up")
            options.append(Option("stand", say("Leave a seat"), None, (hint,), "arch"))
        language, name = self._next_language()
        # In every language, for somebody who can't read the present one.
        word = tuple(Translator(each, {}).say("Language") for each in LANGUAGES)
        return [
            *options,
            Option("language", name, ChangeSetting("language", language), word, "book"),
        ]

    def content(self) -> Prompt:
        aside = f"{ICON['prev']} {self._next_language()[1]}" if self.position == 0 else ""
        return Prompt(printable(self.state.edition.name) or self.tr.say("Sobory"), aside=aside)

    def lights(self) -> Lights:
        taken = self.state.seats_taken
        return {
            arch_of(seat): Light(Glow.ON_TURN if seat in taken else Glow.CALLING, seat)
            for seat in (*self.state.seats_for_people, *taken)
        }

    def take(self, option: Option, seat: Colour | None) -> Then:
        state = self.state
        if option.id in _DETOURS:
            self.cursor = ""
        if seat and option.id == "stand":
            return Stand(seat)
        if seat and option.id == "play":
            if seat in state.seating.people and seat not in state.seating.bots:
                return Start(seat) if len(state.seats_taken) > 1 else None
            return Sit(seat) if seat in state.seats_for_people else None
        return option.then

    def _preparations(self) -> list[Option]:
        say, state = self.tr.say, self.state
        free_first = sorted(state.board.seats, key=lambda seat: seat in state.seating.people)
        bots = (say("A bot can take any seat. You move its figure."),)
        modes = ListScreen(state, "ways", PLAY_MODE.label, _mode_items)
        own = say("Your own? The table then asks what came up.")
        options = [
            Option("bots", say("Play with a bot"), BotsScreen(state, free_first), bots),
            Option(
                "way", say(PLAY_MODE.label), modes, (own, say(PLAY_MODE.values[state.settings.way]))
            ),
        ]
        if state.stored.editions or state.stored.incompatible_editions:
            editions = ListScreen(state, "editions", phrase("Board and deck"), _edition_items)
            picked = (self.tr.edition(state.edition.name),)
            options.append(Option("edition", say("Board and deck"), editions, picked))
        return options

    def _play_option(self) -> Option:
        say, taken, mode = self.tr.say, self.state.seats_taken, self.state.settings.way
        if len(taken) > 1:
            hint = say("Who goes first? Press your {ok} again")
        elif taken:
            hint = say("We need one more: press {ok} at your seat, or add a bot")
        else:
            hint = say("Press {ok} at your seat to join the game")
        label = say("Full game") if mode is PlayMode.FULL else say(PLAY_MODE.values[mode])
        return Option("play", label, None, (hint, *self._players()), "" if taken else "monastery-5")

    def _seat_options(self) -> list[Option]:
        """Returns an option for each seat, as shared buttons can't tell whose `ok` it is."""
        say, name, taken, options = self.tr.say, self.tr.player, self.state.seats_taken, []
        detail = say("Who plays? Choose with {prev} {next} and press {ok}"), *self._players()
        for seat in self.state.seats_for_people:
            label = phrase("{name} leaves") if seat in taken else phrase("{name} joins")
            then: Then = Stand(seat) if seat in taken else (Sit(seat), partial(self.move_cursor, 1))
            options.append(Option(f"seat {seat}", say(label, name=name(seat)), then, detail))
        detail = say("Who goes first?"), *self._players()
        for seat in taken if len(taken) > 1 else ():
            label = say("{name} starts", name=name(seat))
            options.append(Option(f"start {seat}", label, Start(seat), detail))
        return options

    def _players(self) -> tuple[str, ...]:
        """Returns a line that names everybody who is seated, or none."""
        bot, bots = self.tr.say("bot"), self.state.seating.bots
        names = [
            f"{ICON[seat]}\N{NO-BREAK SPACE}{bot}" if seat in bots else self.tr.player(seat)
            for seat in self.state.seats_taken
        ]
        return (", ".join(names),) if names else ()

    def _next_language(self) -> tuple[str, str]:
        language = following(LANGUAGES, self.state.settings.language)
        return language, LANGUAGES[language]


class BotsScreen(Screen):
    """Puts a bot in a seat, or a person back in it. Each `ok` takes the next level."""

    name = "bots"
    outdated_by_a_move = True

    def __init__(self, state: TableState, seats: Sequence[Colour]) -> None:
        super().__init__(state)
        self._seats = seats

    def options(self) -> Sequence[Option]:
        options = []
        for seat in self._seats:
            level = self.state.seating.bots.get(seat)
            then, about = SeatBot(seat, following(BOT_LEVELS, level)), BOT_LEVELS[level].about
            options.append(
                Option(seat, bot_line(self.tr, seat, level), then, (self.tr.say(about),))
            )
        return [*options, Option("done", self.tr.say("Done"), Close.ALL)]

    def content(self) -> Prompt:
        return Prompt(self.tr.say("Bots"))


def bot_line(tr: Translator, seat: Colour, level: str | None) -> str:
    return f"{tr.player(seat)}: {tr.say(BOT_LEVELS[level].label)}"


def check_bot(state: TableState, seat: Colour, level: str | None) -> None:
    if level not in BOT_LEVELS:
        cure = suggest(str(level), filter(None, BOT_LEVELS))
        raise RequestError(f"{quoted(level)} is no level of bot. {cure}")
    if seat not in state.seats_for_bots:
        raise RequestError(f"A bot can't have the {seat} seat now.")


def check_edition(state: TableState, name: str) -> None:
    if name not in state.stored.edition_names:
        raise RequestError(f"There is no edition {quoted(name)}.")


def _ticked(label: str, ticked: bool) -> str:
    return f"{label} {ICON['tick']}" if ticked else label


def _mode_items(state: TableState) -> list[Option]:
    return [
        Option(
            mode,
            _ticked(state.tr.say(label), mode is state.settings.way),
            (ChangeSetting(PLAY_MODE.key, mode), Close.ALL),
        )
        for mode, label in PLAY_MODE.values.items()
    ]


def _edition_items(state: TableState) -> list[Option]:
    return [
        Option(
            f"edition {name}".strip(),
            _ticked(state.tr.edition(name), name == state.edition.name),
            # The list stays open beneath the notice that refuses an edition.
            (PickEdition(name), None if name in state.stored.incompatible_editions else Close.ALL),
        )
        for name in state.stored.edition_names
    ]


def _unfinished_items(state: TableState) -> list[Option]:
    options = []
    for record in state.stored.unfinished_games:
        who = " ".join(ICON[seat] for seat in record.setup.order) or ICON["die"]
        drawn = state.tr.count("{n} card drawn", "{n} cards drawn", cards_drawn(record.history))
        options.append(Option(f"game {record.uid}", f"{who}: {drawn}", Resume(record)))
    return options
