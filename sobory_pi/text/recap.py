"""Words that retell a finished game, and for how its rolls fell."""

from sobory_pi.announcements.recap import EndCause, PlayerTotals, Recap, usual_evens
from sobory_pi.game.prices import BUILDINGS_TO_END
from sobory_pi.game.state import Game
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.pages import PageText
from sobory_pi.text.translator import Translator

_ENDINGS = {
    EndCause.GOAL: ("monastery-{goal}", phrase("A monastery is finished, and so is the game.")),
    EndCause.DECK: ("card-back", phrase("The last Sobornyk card is drawn.")),
    EndCause.AGREEMENT: ("moon", phrase("Evening comes, and the builders rest.")),
}


def recap_pages(tr: Translator, recap: Recap, game: Game) -> list[PageText]:
    """Retells a game. It is in the present tense, as a name doesn't tell its gender."""
    say, pages = tr.say, list[tuple[float, PageText]]()

    def in_round(number: int, line: str, picture: str) -> PageText:
        return PageText(say("Round {number}", number=number), (line,), picture)

    if first := recap.first_building:
        line = say("{name} is the first to build.", name=tr.name(first.seat))
        pages.append((first.round, in_round(first.round, line, "monastery-1")))
    if leader := recap.halfway_leader:
        line = say("{name} is ahead.", name=tr.name(leader))
    else:
        line = say("Nobody is ahead.")
    pages.append((recap.rounds / 2, PageText(say("Half way"), (line,), "scales")))
    if (lead := recap.lasting_lead) and len(game.playing) > 1:
        line = say("{name} takes the lead, and keeps it.", name=tr.name(lead.seat))
        pages.append((lead.round, in_round(lead.round, line, "crown")))
    picture, ending = _ENDINGS[recap.ending]
    return [
        *(page for _, page in sorted(pages, key=lambda each: each[0])),
        in_round(recap.rounds, say(ending), picture.format(goal=BUILDINGS_TO_END[game.rules.goal])),
        *(_totals_page(tr, totals, game) for totals in recap.players),
    ]


def rolls_lines(tr: Translator, totals: PlayerTotals) -> tuple[str, ...]:
    """Returns a player's even rolls beside what a fair die gives."""
    if not totals.rolls:
        return (tr.say("No rolls"),)
    usual = usual_evens(totals.rolls)
    if totals.evens in usual:
        verdict = phrase("That is ordinary.")
    else:
        verdict = phrase("Rare luck!") if totals.evens > usual[-1] else phrase("Rare bad luck!")
    return (
        tr.say("Even: {evens} of {rolls}", evens=totals.evens, rolls=totals.rolls),
        tr.say("Chance gives {least}–{most}", least=usual[0], most=usual[-1]),
        tr.say(verdict),
    )


def _totals_page(tr: Translator, totals: PlayerTotals, game: Game) -> PageText:
    lines = (
        tr.count("{n} card drawn", "{n} cards drawn", totals.cards),
        tr.count("{n} settlement", "{n} settlements", totals.settlements),
        tr.buildings(buildings := game.player_of(totals.seat).buildings),
    )
    return PageText(tr.player(totals.seat), lines, f"monastery-{buildings}")
