"""What is wrong with a draft's cards, each fault beside its field or its part of an effect."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from sobory_pi.editions.deck_rows import format_rows, parse_rows
from sobory_pi.editions.effect_data import effect_from_data
from sobory_pi.editions.effect_grammar import DEEPEST
from sobory_pi.editions.problems import FileError
from sobory_pi.editor.draft import DraftCard, Fault
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import EditionError
from sobory_pi.game.cards import Card, Deck, Effect, Nothing

_STAND_IN = {"do": "text"}
_MOST_A_CARD = 20


def review_cards(
    drafted: Sequence[DraftCard], speech: EditorTranslator
) -> tuple[Deck | None, list[Card | None], list[Fault]]:
    """Besides the deck, each card whose effect is sound: it can be shown whatever else is wrong."""
    faults: list[Fault] = []
    sound: list[Card | None] = []
    for at, card in enumerate(drafted):
        try:
            sound.append(_card(card, effect_from_data(card.effect)))
        except EditionError as error:
            sound.append(None)
            parts = islice(_bad_parts(card.effect, "effect", 0), _MOST_A_CARD)
            found = list(parts) or [("effect", error)]
            faults += [Fault("cards", speech.reword(why), [], at, path) for path, why in found]
    rows = (
        format_rows({"": card or _card(draft, Nothing())})[0]
        for card, draft in zip(sound, drafted, strict=True)
    )
    try:
        deck = parse_rows(enumerate(rows), "The deck")
    except FileError as error:
        faults += [
            Fault("cards", speech.reword(problem), [], problem.row, str(problem.column or ""))
            for problem in error.problems
        ]
        return None, sound, faults
    return None if faults else deck, sound, faults


def _card(card: DraftCard, effect: Effect) -> Card:
    titles: dict[str, str] = {language: title for language, title in card.titles.items() if title}
    texts: dict[str, str] = {language: text for language, text in card.texts.items() if text}
    return Card(card.id, card.count, effect, titles, card.source, texts)


def _bad_parts(
    effect: object, path: str, depth: int, is_option: bool = False
) -> Iterator[tuple[str, EditionError]]:
    """Each part is judged with stand-ins for those inside it, so that no fault hides another."""
    if depth > DEEPEST:
        return
    alone, inside = _taken_apart(effect)
    if is_option and isinstance(alone, dict) and "price" in alone:
        alone = {"do": "choice", "options": [alone, _STAND_IN]}  # There, it may buy nothing.
    try:
        effect_from_data(alone)
    except EditionError as error:
        yield path, error
    for step, part in inside.items():
        yield from _bad_parts(part, f"{path}.{step}", depth + 1, step.startswith("options"))


def _taken_apart(effect: Any) -> tuple[object, dict[str, object]]:
    match effect:
        case {"steps": list(parts)} | {"options": list(parts)}:
            key = "steps" if "steps" in effect else "options"
            inside = {f"{key}.{at}": part for at, part in enumerate(parts)}
            return effect | {key: [_STAND_IN] * len(parts)}, inside
        case {"outcomes": list(parts)} if all(isinstance(part, dict) for part in parts):
            inside = {f"outcomes.{at}.effect": part.get("effect") for at, part in enumerate(parts)}
            return effect | {"outcomes": [part | {"effect": _STAND_IN} for part in parts]}, inside
        case {"reward": reward} if reward != {"do": "nothing"}:
            return effect | {"reward": _STAND_IN}, {"reward": reward}
    return effect, {}
