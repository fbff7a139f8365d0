"""Taking a decision back. What was seen of a card or roll can't be, so another must agree."""

from collections.abc import Sequence

from sobory_pi.game.actions import is_chance, is_intervention
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.match import Match, Step
from sobory_pi.game.state import Ask
from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.dialogs import Question
from sobory_pi.table.sitting import Play, Sitting
from sobory_pi.table.wording.choices import describe
from sobory_pi.table.wording.chronicle import deeds


def can_undo(sitting: Sitting, play: Play) -> bool:
    return bool(_taken_back(sitting, play) if isinstance(play, Match) else play.history)


def ask_to_undo(sitting: Sitting, play: Play) -> None:
    tr = sitting.tr
    if isinstance(play, DiceAndDeck):
        body, seen = [], play.history[-1]
    else:
        steps = _taken_back(sitting, play)
        before = steps[0].before
        action = steps[0].action
        # A move is best known by its cell, and a deal by its terms.
        offered = action in before.legal and before.ask not in (Ask.MOVE, Ask.DIE, Ask.CARD)
        deed = describe(tr, before, action).label if offered else deeds(tr, steps)[0]
        body = [f"{tr.name(before.player.colour)}: {deed}"]
        seen = next((step.action for step in steps if play.is_from_seed(step.action)), "")
    if seen.startswith("card "):
        body.append(tr.say("The card was seen. It will come again."))
    elif seen:
        body.append(tr.say("The roll was seen. It will come again."))

    def agreed() -> None:
        if isinstance(play, Match) and seen and len(_people(sitting, play)) > 1:
            sitting.open(Agreement(sitting, play))
        else:
            _undo(sitting, play)

    asked = Panel(tr.say("Take it back?"), picture="undo", body=tuple(body))
    sitting.open(Question(sitting, asked, tr.say("Yes, take it back"), agreed))


def _people(sitting: Sitting, match: Match) -> list[Colour]:
    return [player.colour for player in match.game.playing if player.colour not in sitting.bots]


def _taken_back(sitting: Sitting, match: Match) -> list[Step]:
    """A person's last decision, with all after it. A bot would only repeat its own."""
    for at, step in reversed(list(enumerate(match.steps))):
        entered = is_chance(step.action) or is_intervention(step.action)
        if not match.is_from_seed(step.action) and (
            entered or step.before.player.colour not in sitting.bots
        ):
            return match.steps[at:]
    return []


def _undo(sitting: Sitting, play: Play) -> None:
    undone = play.copy()
    kept = len(play.history) - (len(_taken_back(sitting, play)) if isinstance(play, Match) else 1)
    while len(undone.history) > kept:
        undone.undo()
    sitting.propose(undone, undone_from=play.game if isinstance(play, Match) else None)


class Agreement(Screen):
    name = "agree"

    def __init__(self, sitting: Sitting, match: Match) -> None:
        super().__init__(sitting)
        self._match, self._refused = match, False
        playing = _people(sitting, match)
        # A press at an empty seat is somebody reaching over, most likely the one whose move it was.
        mover = _taken_back(sitting, match)[0].before.player.colour
        asker = sitting.chooser if sitting.chooser in playing else mover
        self._others = [seat for seat in playing if seat is not asker]

    def options(self) -> Sequence[Option]:
        refuse = Option("no", self.tr.say("I don't agree"), self.sitting.close)
        return refuse, Option("yes", self.tr.say("I agree"), self._agree)

    def panel(self) -> Panel:
        names = ", ".join(map(self.tr.player, self._others))
        wrong_hand = self.tr.say("Not on your own buttons. One of them:")
        body = wrong_hand if self._refused else self.tr.say("One of you must agree:"), names
        return Panel(self.tr.say("Take it back?"), body=body, choice=self.chosen.label)

    def _agree(self) -> None:
        chooser: Colour | None = self.sitting.chooser
        # With shared buttons the table can only trust that they were passed on.
        if chooser is None or chooser in self._others:
            _undo(self.sitting, self._match)
        else:
            self._refused = True
