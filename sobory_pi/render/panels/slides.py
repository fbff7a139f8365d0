"""The panels of the slides. Each stands under the name of the player that it belongs to."""

from dataclasses import replace
from typing import assert_never

from sobory_pi.announcements import slides
from sobory_pi.announcements.instructions import (
    BoardToCheck,
    BuildingToReturn,
    BuildingToTake,
    Instruction,
    PlayersChoice,
    TokenToLayHere,
    TokenToTakeBack,
    WindfallToPutBack,
    cells_of,
)
from sobory_pi.announcements.result import Result
from sobory_pi.game.prices import BUILDINGS_TO_END
from sobory_pi.game.state import Game, Player
from sobory_pi.game.things import Colour, Thing
from sobory_pi.render.maps import BoardMap, figures_map
from sobory_pi.render.motion import FRAME_S, FRAMES, Motion
from sobory_pi.render.panel import Panel
from sobory_pi.table.snapshot import SlideView
from sobory_pi.text.cards import card_picture
from sobory_pi.text.holdings import positions
from sobory_pi.text.icons import ICON
from sobory_pi.text.instructions import instruction_line
from sobory_pi.text.lessons import lesson_text
from sobory_pi.text.result import result_text
from sobory_pi.text.stories import story_in
from sobory_pi.text.translator import Translator

COUNTER_STEP_S = 0.4
MOST_COUNTS = 5
MOST_COUNTERS = 2
_POINTS = (Thing.ICON, Thing.LIFE)


def slide_panels(tr: Translator, view: SlideView) -> list[Panel]:
    slide, game = view.slide, view.game
    title = tr.player(slide.seat) if slide.seat else tr.say("Sobory")
    if isinstance(slide, slides.AnimationSlide):
        picture = result_text(tr, slide.result).picture if slide.result else "crown"
        motions = (Motion(slide.animation, picture, n) for n in range(FRAMES[slide.animation]))
        return [Panel(title, picture=motion, seconds=FRAME_S) for motion in motions]
    assert game is not None
    match slide:
        case slides.ResultSlide(_, result, before):
            return _result(tr, title, result, before, game)
        case slides.StorySlide(_, card):
            story = story_in(tr, game, card)
            return [Panel(title, picture=card_picture(card), body=(story,))] if story else []
        case slides.LessonSlide(_, lesson):
            text = lesson_text(tr, lesson, game.rules)
            return [Panel(text.title, picture=text.picture, body=text.body)]
        case slides.InstructionSlide(_, instruction):
            return [instruction_panel(tr, title, instruction, game, view.viewer)]
        case slides.TurnSlide():
            return _turn(tr, title, slide, game.player)
        case slides.WinSlide():
            return _winners(tr, game)
    assert_never(slide)


def instruction_panel(
    tr: Translator, title: str, instruction: Instruction, game: Game, viewer: Colour | None
) -> Panel:
    line = (instruction_line(tr, instruction),)
    if isinstance(instruction, BoardToCheck):
        body = *line, *positions(tr, game)
        return Panel(tr.say("Welcome back!"), picture=figures_map(game, viewer), body=body)
    if cells := cells_of(instruction):
        brief = instruction_line(tr, instruction, brief=True)
        return Panel(title, picture=BoardMap(game.board, viewer, cells), body=line, brief=brief)
    if isinstance(instruction, BuildingToTake | BuildingToReturn):
        built = BUILDINGS_TO_END[instruction.building.name]
        built -= isinstance(instruction, BuildingToReturn)
        return Panel(title, picture=f"monastery-{built}", body=line)
    if isinstance(instruction, PlayersChoice):
        return Panel(title, picture=str(instruction.token), body=line)
    if isinstance(instruction, TokenToLayHere | TokenToTakeBack):
        return Panel(title, picture=str(instruction.token.place), body=line)
    picture = "windfall" if isinstance(instruction, WindfallToPutBack) else "figure"
    return Panel(title, picture=picture, body=line)


def _result(tr: Translator, title: str, result: Result, before: Game, game: Game) -> list[Panel]:
    text = result_text(tr, result)
    panel = Panel(title, picture=text.picture, headline=text.headline, body=text.lines)
    if result.seat is None:
        return [panel]
    then, now = before.player_of(result.seat), game.player_of(result.seat)
    changed = [t for t in Thing if then.holds[t] != now.holds[t] and t not in _POINTS]
    gains_first = sorted(changed, key=lambda t: now.holds[t] < then.holds[t])[:MOST_COUNTERS]
    supplies = _counting(panel, {t: (then.holds[t], now.holds[t]) for t in gains_first})
    if then.score == now.score:
        return supplies
    paid = [replace(each, seconds=COUNTER_STEP_S) for each in supplies] if changed else []
    return paid + _counting(panel, {"crown": (then.score, now.score)})


def _counting(panel: Panel, counters: dict[str, tuple[int, int]]) -> list[Panel]:
    """Returns the panel again and again, with each counter in its corner going from old to new."""
    counts = min(max((abs(new - old) for old, new in counters.values()), default=0), MOST_COUNTS)

    def corner(count: int) -> str:
        return " ".join(
            f"{old + round((new - old) * count / counts)}{ICON[icon]}"
            for icon, (old, new) in counters.items()
        )

    moving = (replace(panel, corner=corner(n), seconds=COUNTER_STEP_S) for n in range(counts))
    return [*moving, replace(panel, corner=corner(counts))]


def _turn(tr: Translator, title: str, slide: slides.TurnSlide, player: Player) -> list[Panel]:
    say, shape = tr.say, f"seat-{slide.seat}"
    if slide.needs_help and not slide.begins:
        return [Panel(title, picture="bot", body=(say("The bot needs your hands"),))]
    picture, headline = ("bot", say("Bot's turn")) if slide.by_bot else (shape, say("Your turn!"))
    panel = Panel(title, picture=picture, headline=headline, glance=True)
    if not slide.begins:
        return [panel]
    rumour, gain = player.holds[Thing.RUMOUR], f"+{tr.amount(1, Thing.RUMOUR)}"
    return _counting(replace(panel, body=(gain,)), {Thing.RUMOUR: (rumour - 1, rumour)})


def _winners(tr: Translator, game: Game) -> list[Panel]:
    headline = tr.say("A shared win!") if game.winners[1:] else tr.say("You win!")
    points = (tr.points(game.player_of(game.winners[0]).score),)
    return [
        Panel(tr.player(seat), picture="crown", headline=headline, body=points)
        for seat in game.winners
    ]
