"""The OLED's own wording: turns a snapshot of the table into the panel to display."""

import math
from dataclasses import replace
from typing import assert_never

from sobory_pi.announcements import question as answers
from sobory_pi.announcements.cursor_order import Direction
from sobory_pi.announcements.instructions import TokenToLay
from sobory_pi.announcements.prospects import need_of
from sobory_pi.announcements.question import Answer, Question
from sobory_pi.announcements.result import CardShown, Result
from sobory_pi.game.board import Place
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import Colour
from sobory_pi.render.layout import Panel
from sobory_pi.table.animation import Animation, Motion
from sobory_pi.table.snapshot import (
    DiceAndDeckView,
    Prompt,
    PromptKind,
    ScoreView,
    ScreenView,
    TableSnapshot,
    TurnView,
)
from sobory_pi.text.advice import no_buttons_line, reason_line, sensor_lines
from sobory_pi.text.cards import card_effect, card_picture
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.holdings import need_line, score_sum, supplies, winners_line
from sobory_pi.text.icons import ICON
from sobory_pi.text.question import AnswerText, answer_text, ending_warning, question_words
from sobory_pi.text.result import instruction_line, result_lines, result_text
from sobory_pi.text.translator import Translator

READING_S = 3.0
LETTERS_A_FRAME = 60
EARLIER_CARDS_SHOWN = 2

_DIRECTIONS = {
    Direction.UP: phrase("Ahead"),
    Direction.RIGHT: phrase("Right"),
    Direction.DOWN: phrase("Back"),
    Direction.LEFT: phrase("Left"),
}
_AHEAD = {Direction.LEFT: phrase("Ahead left"), Direction.RIGHT: phrase("Ahead right")}


def panel_of(table: TableSnapshot) -> Panel | None:
    """Returns what the display should show, or None while the table sleeps."""
    if table.asleep:
        return None
    if table.motion:
        panel = _animation_panel(table, table.motion)
    else:
        panel = replace(_screen_panel(table), has_others=len(table.screen.options) > 1)
    if table.slow_commit:
        panel = replace(panel, corner=ICON["hourglass"])
    if "Pico" in table.status.missing and table.has_sensors and table.match:
        panel = replace(panel, footer=(*panel.footer, table.tr.say("NO PICO: USE THE BUTTONS")))
    if table.status.saving:
        return panel
    footer = *panel.footer, table.tr.say("{unsaved} NOT SAVING")
    return replace(panel, corner=ICON["unsaved"] + panel.corner, footer=footer)


def reading_s(tr: Translator, turn: TurnView) -> float:
    """Returns how long the players need to read what has happened, and to lay its token."""
    frames = math.ceil(len(" ".join(_unread(tr, turn))) / LETTERS_A_FRAME)
    return READING_S * (frames + bool(turn.result and turn.result.cells))


def answer_on_display(tr: Translator, question: Question, answer: Answer) -> AnswerText:
    """Returns an answer with its place and the player's need, as the display shows no board."""
    label, picture, detail = answer_text(tr, question, answer)
    here, need = tr.place(question.place), need_line(tr, question.need)
    match answer:
        case answers.MoveAnswer(prospect, direction, side):
            cell, place, name = prospect.cell, prospect.place, tr.place(prospect.place)
            towards = tr.say(_AHEAD[side] if side else _DIRECTIONS[direction])
            where = f"{cell} {ICON['card']}" if place is Place.LAND else name
            label = f"{ICON[direction]} {towards}: {where}"
            detail = name if place in (Place.LAND, Place.ARCH) else f"{name}, {cell}", *detail, need
        case answers.StayAnswer(must_wait=must_wait):
            detail = (*detail, need) if must_wait else (here, *detail, need)
        case answers.CellAnswer(token=Place.RIVER):
            detail = (tr.say("Hold {prev} or {next} to jump a row"),)
        case answers.CellAnswer():
            detail = (tr.say("This cell becomes unexplored land again"),)
        case answers.DealAnswer() | answers.DrawAnswer() | answers.RollAnswer(None, None):
            detail = here, *detail
        case answers.CardAnswer(card) if card:
            detail = tr.say("Draw. Which is it?"), *detail
        case answers.PassAnswer() if question.ask is Ask.VISIT:
            detail = here, *detail, need
        case answers.PassAnswer() if question.ask is Ask.OFFER:
            detail = *detail, need
        case answers.EffectAnswer() if question.ask in (Ask.GAIN, Ask.LOSE):
            detail = *detail, need
    return AnswerText(label, picture, detail)


def dice_and_deck_panel(tr: Translator, view: DiceAndDeckView, result: Result | None) -> Panel:
    drawn, left = view.play.drawn, view.play.cards_left
    title = tr.say("{ok} roll, {next} card") if left else tr.say("No cards: count up!")
    corner = f"{ICON['card']}{left}"
    if view.looking_back:
        number = len(drawn) - view.looking_back + 1
        card = drawn[number - 1]
        which = tr.say("{prev} Card {number} of {count}", number=number, count=len(drawn))
        body = tr.card(card), *card_effect(tr, card), which
        return Panel(title, corner, card_picture(card), body)
    if result is None:
        keys = tr.say("{ok} rolls the die, {next} draws a card, {prev} shows the cards drawn")
        return Panel(title, corner, "card-back", (keys,))
    earlier = drawn[:-1] if isinstance(result.cause, CardShown) else drawn
    titles = ", ".join(tr.card(card) for card in reversed(earlier[-EARLIER_CARDS_SHOWN:]))
    recent = [f"{ICON['prev']} {titles}"] if titles else []
    text = result_text(tr, result)
    return Panel(title, corner, text.picture, (text.headline, *text.lines, *recent))


def _screen_panel(table: TableSnapshot) -> Panel:
    tr, screen, content = table.tr, table.screen, table.screen.content
    match content:
        case Prompt():
            return _prompt_panel(screen, content)
        case TurnView():
            panel = _turn_panel(tr, content, screen.chosen.id)
            return _bot_panel(tr, content, panel) if content.by_bot else panel
        case ScoreView(prompt, shows_result):
            panel = _prompt_panel(screen, prompt)
            if not (shows_result and table.result):
                return panel
            text = result_text(tr, table.result)
            return replace(panel, picture=text.picture, body=result_lines(tr, text))
        case DiceAndDeckView():
            return dice_and_deck_panel(tr, content, table.result)
    assert_never(content)


def _animation_panel(table: TableSnapshot, motion: Motion) -> Panel:
    tr, match = table.tr, table.match
    if match is None:
        return replace(_screen_panel(table), motion=motion)
    if motion.animation is Animation.CHEER:
        winner = match.game.player_of(match.game.winners[0])
        picture = f"monastery-{winner.buildings}"
        return Panel(winners_line(tr, match.game), picture=picture, motion=motion)
    assert table.result is not None
    # The state just before the card or die, so that nothing gives the result away.
    before = _turn_header(tr, match.steps[-1].before)
    return replace(before, picture=result_text(tr, table.result).picture, motion=motion)


def _prompt_panel(screen: ScreenView, prompt: Prompt) -> Panel:
    chosen, count = screen.chosen, len(screen.options)
    counter = f"{screen.position + 1}/{count}"
    match prompt.kind:
        case PromptKind.LIST:
            labels = tuple(option.label for option in screen.options)
            return Panel(prompt.title, counter, body=labels, highlight=screen.position)
        case PromptKind.CHOICE:
            picture, body = chosen.picture or prompt.picture, (*chosen.detail, *prompt.body)
            return Panel(prompt.title, prompt.aside, picture, body, choice=chosen.label)
        case PromptKind.PAGES:
            page, corner = prompt.pages[screen.position], counter if count > 1 else ""
            panel = Panel(page.title, corner, page.picture, page.body, footer=page.footer)
            return replace(panel, choice=prompt.dismiss)
        case PromptKind.MESSAGE:
            return Panel(prompt.title, "", prompt.picture, prompt.body, link=prompt.link)
    assert_never(prompt.kind)


def _turn_header(tr: Translator, game: Game) -> Panel:
    """Returns what stays through a turn: who, what is asked, the cards left and the supplies."""
    corner = f"{ICON['card']}{game.cards_left}"
    title = f"{tr.player(game.player.colour)}: {question_words(tr, game)}"
    return Panel(title, corner, footer=(supplies(game.player),))


def _turn_panel(tr: Translator, turn: TurnView, cursor: str) -> Panel:
    chosen = answer_on_display(tr, turn.question, turn.question.answers[cursor])
    panel = replace(_turn_header(tr, turn.game), choice=chosen.label)
    if turn.onlooker:
        return _onlooker_panel(tr, turn.game, turn.onlooker, panel)
    if turn.thinking and not turn.by_bot:
        return replace(panel, picture="book", body=(tr.say("Thinking…"),))
    if turn.hint and turn.hint.action == cursor:
        return replace(panel, body=(reason_line(tr, turn.hint.reason),))
    unread = _unread(tr, turn)
    advice = sensor_lines(tr, turn.reading) if turn.reading and turn.board_is_wrong else ()
    # A card stays readable while the figure has yet to follow the move that drew it.
    if advice and (not unread or turn.board_touched):
        return replace(panel, body=advice)
    if not unread:
        return replace(panel, picture=chosen.picture, body=chosen.detail)
    body, text = (*unread, *advice), turn.result and result_text(tr, turn.result)
    # With more to say than the result, the picture gives up its room.
    picture = text.picture if text and len(body) == 1 + len(text.lines) else ""
    return replace(panel, picture=picture, body=body)


def _unread(tr: Translator, turn: TurnView) -> tuple[str, ...]:
    """Returns the result and whatever else must not be missed, until the cursor is moved."""
    if turn.cursor_moved:
        return ()
    seat = turn.question.seat
    lines = [no_buttons_line(tr, seat)] if turn.lacks_buttons else []
    lines += result_lines(tr, result_text(tr, turn.result), seat) if turn.result else ()
    lines += [instruction_line(tr, each) for each in turn.for_bots if isinstance(each, TokenToLay)]
    return (*ending_warning(tr, turn.question), *lines) if lines else ()


def _onlooker_panel(tr: Translator, game: Game, seat: Colour, panel: Panel) -> Panel:
    """Shows a waiting player their own supplies. The turn's question and choice stay."""
    waiting = tr.say("{name} is playing", name=tr.player(game.player.colour))
    if all(player.colour is not seat for player in game.playing):
        return replace(panel, body=(waiting, tr.say("This seat is not in the game")))
    player = game.player_of(seat)
    score, need = f"{tr.player(seat)}: {score_sum(player)}", need_line(tr, need_of(game, player))
    return replace(panel, body=(waiting, score, need), footer=(f"{ICON[seat]} {supplies(player)}",))


def _bot_panel(tr: Translator, turn: TurnView, panel: Panel) -> Panel:
    panel = replace(panel, title=tr.say("{name}: bot's turn", name=tr.player(turn.question.seat)))
    if turn.bot_answer:
        return panel
    panel = replace(panel, choice=tr.say("Thinking…"))
    has_more_to_say = _unread(tr, turn) or turn.board_is_wrong or turn.onlooker
    return panel if has_more_to_say else replace(panel, picture="", body=())
