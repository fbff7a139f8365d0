"""The page's own wording of the open question, with a hint, a bot's choice and the sensors."""

from sobory_pi.announcements.instructions import SensorReading
from sobory_pi.announcements.question import Answer, CellAnswer, Question, RollAnswer, cell_of
from sobory_pi.game.actions import parse_action
from sobory_pi.table.snapshot import TurnView
from sobory_pi.text.advice import no_buttons_line, reason_line, sensor_advice
from sobory_pi.text.question import answer_text, question_words
from sobory_pi.text.translator import Translator
from sobory_pi.web.views.spans import View, lines, spans, worded


def question_view(tr: Translator, turn: TurnView) -> View:
    question, hint, reading = turn.question, turn.hint, turn.reading or SensorReading()
    advice = [no_buttons_line(tr, question.seat)] if turn.lacks_buttons else []
    advice += [line for line, _ in sensor_advice(tr, reading, turn.game) if turn.board_is_wrong]
    return {
        "heading": f"{tr.name(question.seat)}: {question_words(tr, turn.game)}",
        "options": [_answer(tr, question, *each) for each in question.answers.items()],
        "entered": question.ask if question.entered else None,
        "stakes": lines(tr, _stakes(tr, question)),
        "bot": {"choice": turn.bot_answer} if turn.by_bot else None,
        "can_hint": turn.can_hint,
        "thinking": turn.thinking,
        "hint": hint and {"choice": hint.action, "reason": spans(tr, reason_line(tr, hint.reason))},
        "guidance": lines(tr, advice),
        "reading": {
            "pending": reading.target,
            "astray": reading.astray,
            "wrong": sorted(reading.wrong),
            "faulty": sorted(reading.faulty),
        },
    }


def _stakes(tr: Translator, question: Question) -> tuple[str, ...]:
    """Returns what the players' own die will decide, if they are asked what it shows."""
    roll = next(iter(question.answers.values()))
    if not (question.entered and isinstance(roll, RollAnswer)):
        return ()
    place = () if roll.deal or roll.effect else (tr.place(question.place),)
    return *place, *answer_text(tr, question, roll).detail


def _answer(tr: Translator, question: Question, action: str, answer: Answer) -> View:
    text = answer_text(tr, question, answer)
    return {
        "id": action,
        "verb": parse_action(action).verb or action,
        "cell": cell_of(answer),
        "on_board": isinstance(answer, CellAnswer),
        **worded(tr, text.label, text.detail, text.picture),
    }
