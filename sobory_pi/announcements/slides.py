"""Slides: what the table shows by itself between one question and the next, one at a time."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from sobory_pi.announcements import result as causes
from sobory_pi.announcements.instructions import (
    BoardToCheck,
    Instruction,
    bot_step,
    seat_of,
)
from sobory_pi.announcements.lessons import Lesson, lessons_before, lessons_of
from sobory_pi.announcements.result import Result, result_of
from sobory_pi.game.cards import Card
from sobory_pi.game.match import Match
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import Colour


class Animation(StrEnum):
    """A card that flips, a die that tumbles, a building that rises, or the winners' crown."""

    FLIP = "flip"
    TUMBLE = "tumble"
    RISE = "rise"
    CHEER = "cheer"


@dataclass(frozen=True)
class AnimationSlide:
    """The animation that leads to a result, or to the winners if there is no result."""

    seat: Colour | None
    animation: Animation
    result: Result | None


@dataclass(frozen=True)
class ResultSlide:
    """A result. Its player's supplies count from what they were in `before`."""

    seat: Colour | None
    result: Result
    before: Game


@dataclass(frozen=True)
class StorySlide:
    """The story of the card that was drawn."""

    seat: Colour
    card: Card


@dataclass(frozen=True)
class LessonSlide:
    """A part of the rules that the family meets for the first time."""

    seat: Colour | None
    lesson: Lesson


@dataclass(frozen=True)
class InstructionSlide:
    """Something to do on the board."""

    seat: Colour | None
    instruction: Instruction


@dataclass(frozen=True)
class TurnSlide:
    """Says whose the next question is."""

    seat: Colour
    by_bot: bool
    begins: bool
    """The turn is beginning, with its rumour, and is not already under way."""
    needs_help: bool
    """People must answer for the bot, as it can't throw their die or read their card."""


@dataclass(frozen=True)
class WinSlide:
    """The winners."""

    seat: None = None


Slide = (
    AnimationSlide
    | ResultSlide
    | StorySlide
    | LessonSlide
    | InstructionSlide
    | TurnSlide
    | WinSlide
)
"""Each has the `seat` that it belongs to, which is None if it is for the whole table."""


def animation_for(result: Result | None) -> Animation | None:
    match result and result.cause:
        case causes.CardDrawn() | causes.CardShown():
            return Animation.FLIP
        case causes.DieRolled() | causes.DieShown():
            return Animation.TUMBLE
        case causes.BuildingRaised():
            return Animation.RISE
    return None


def needs_a_person(match: Match) -> bool:
    """Returns whether the question is one that no bot can answer, such as what a real die shows."""
    return match.game.ask in (Ask.DIE, Ask.CARD, Ask.TEXT) and not match.chance()


def slides_after(
    match: Match, shown_steps: int, bots: Collection[Colour], taught: Collection[str]
) -> list[Slide]:
    """Returns the slides for the steps that follow the first `shown_steps`."""
    first, last, game = match.steps[shown_steps], match.steps[-1], match.game
    mover = first.before.player.colour
    slides: list[Slide] = [InstructionSlide(mover, each) for each in bot_step(first, game, bots)]
    result = result_of(last)
    # What a bot can't afford is of no use to anybody.
    if result and not (mover in bots and isinstance(result.cause, causes.VisitImpossible)):
        seat, animation = result.seat, animation_for(result)
        # The players have seen their own die or card already.
        if animation and (animation is Animation.RISE or match.is_from_seed(last.action)):
            slides.append(AnimationSlide(seat, animation, result))
        slides.append(ResultSlide(seat, result, first.before))
        if seat and isinstance(result.cause, causes.CardDrawn):
            slides.append(StorySlide(seat, result.cause.card))
        # That lesson speaks of "your own land".
        met = (
            each for each in lessons_of(result) if each is not Lesson.HARVEST or seat not in bots
        )
        slides += _instructions(result) + _lessons(seat, met, taught)
    if match.finished:
        return [*slides, AnimationSlide(None, Animation.CHEER, None), WinSlide()]
    taught = {*taught, *(slide.lesson for slide in slides if isinstance(slide, LessonSlide))}
    begins = first.before.turn < game.turn
    if begins or (mover in bots and needs_a_person(match)):
        slides.append(turn_slide(match, bots, begins))
    return slides + _lessons_to_answer(game, bots, taught, begins)


def opening_slides(match: Match, bots: Collection[Colour], taught: Collection[str]) -> list[Slide]:
    """Returns the slides for a new game."""
    return [turn_slide(match, bots, True), *_lessons_to_answer(match.game, bots, taught, True)]


def resuming_slides(match: Match, bots: Collection[Colour]) -> list[Slide]:
    """Returns the slides for a game that is back. A power cut may have hidden its last result."""
    if match.finished:
        return []
    slides: list[Slide] = [InstructionSlide(None, BoardToCheck())] * match.setup.has_map
    if match.steps and (result := result_of(match.steps[-1])):
        slides.append(ResultSlide(result.seat, result, match.steps[-1].before))
    return [*slides, turn_slide(match, bots, False)]


def undo_slides(match: Match, result: Result, bots: Collection[Colour]) -> list[Slide]:
    return [
        ResultSlide(None, result, match.game),
        *_instructions(result),
        turn_slide(match, bots, False),
    ]


def _instructions(result: Result) -> list[Slide]:
    return [InstructionSlide(result.seat or seat_of(each), each) for each in result.instructions]


def turn_slide(match: Match, bots: Collection[Colour], begins: bool) -> TurnSlide:
    seat = match.game.player.colour
    return TurnSlide(seat, seat in bots, begins, seat in bots and needs_a_person(match))


def _lessons_to_answer(
    game: Game, bots: Collection[Colour], taught: Collection[str], turn_begins: bool
) -> list[Slide]:
    """Returns the lessons for the open question. They wait until a person, not a bot, meets it."""
    seat, lessons = game.player.colour, [*[Lesson.RUMOUR] * turn_begins, *lessons_before(game)]
    return [] if seat in bots else _lessons(seat, lessons, taught)


def _lessons(
    seat: Colour | None, lessons: Iterable[Lesson], taught: Collection[str]
) -> list[Slide]:
    return [LessonSlide(seat, lesson) for lesson in dict.fromkeys(lessons) if lesson not in taught]
