import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobory_pi.editions import load_edition
from sobory_pi.editions.effect_text import format_effect
from sobory_pi.editor.draft import Draft, review
from sobory_pi.editor.translator import EditorTranslator
from tests.editor.drafts import (
    BREAD,
    NOTHING,
    card,
    choice,
    draft,
    if_none,
    pay,
    roll,
    series,
    square_board,
)

NO_THREAT = {"do": "threat", "death": "", "ransom": ""}
TOO_DEEP = pay(pay(pay(pay(pay(BREAD)))))


def reviewed(language="en", **changes):
    return review(msgspec.convert(draft(**changes), Draft), EditorTranslator(language))


def is_ukrainian(fault):
    return not re.search("[a-z]{2}", fault.text)


def test_the_standard_edition_comes_back_unchanged():
    assert reviewed().edition == load_edition()


def test_margins_are_not_saved():
    found = reviewed(board=["-------", "--R----", "--PEFA-", "--G.---", "-------"])
    assert found.edition.board.rows == ("R---", "PEFA", "G.--")


@pytest.mark.parametrize(
    ("board", "words", "squares"),
    [
        (["R---", "PEF.", "G---"], "lacks a place: Artel", []),
        (["R---", "PEFA", "G---"], "some unexplored land", []),
        (["R---", "PEFA", "-.--"], "at least two colours", []),
        (["------", "-R--R-", "-PEFA-", "-G.---"], "in pieces", [(1, 1), (4, 1)]),
        (["--------", "-R------", "-PEFA-..", "-G-----."], "No path", [(6, 2), (7, 2), (7, 3)]),
        (["R----", "PEFA-", "G.--Y"], "No path", [(4, 2)]),
        (["R-----", "PEFAG."], "No path", [(5, 1)]),
        (square_board(27), "The most is 26 × 26", []),
    ],
)
def test_a_fault_of_the_board_is_marked_on_its_cells(board, words, squares):
    (fault,) = reviewed(board=board).faults
    assert (fault.part, fault.squares) == ("board", squares)
    assert words in fault.text
    assert is_ukrainian(*reviewed("uk", board=board).faults)


@pytest.mark.parametrize(
    ("faulty", "field", "words"),
    [
        (card(title=" "), "id", "Give the card a title"),
        (card(title="x" * 201), "title_en", "too long"),
        (card(title="#REF!"), "title_en", "damaged"),
        (card(texts={"uk": "\ufffd"}), "text_uk", "damaged"),
        (card(roll("1-3", "even")), "effect", "A roll of 2 has two outcomes"),
        (card(NO_THREAT), "effect", "death or a ransom"),
        (card(choice(BREAD, NO_THREAT)), "effect.options.1", "death or a ransom"),
        (card(NO_THREAT | {"death": "1-3", "ransom": "3"}), "effect", "A roll of 3 has two"),
        (card(series(BREAD, pay(NOTHING))), "effect.steps.1", "pay for nothing"),
        (card(pay(roll("1", "1"))), "effect.reward", "A roll of 1 has two"),
        (card(if_none(roll("1", "1"))), "effect.instead", "A roll of 1 has two"),
        (card(choice(choice(*[BREAD] * 6), BREAD)), "effect", "6 options at most"),
        (card(TOO_DEEP), "effect", "one inside another"),
        (card(series(*[BREAD] * 70)), "effect", "too long"),
    ],
)
def test_a_fault_of_a_card_stands_beside_its_place(faulty, field, words):
    cards = [card(title="Valid"), faulty]
    (fault,) = reviewed(cards=cards).faults
    assert (fault.part, fault.card, fault.field) == ("cards", 1, field)
    assert words in fault.text
    assert is_ukrainian(*reviewed("uk", cards=cards).faults)


@pytest.mark.parametrize("counts", [[], [0], [1000, 1]])
def test_a_deck_needs_some_cards_and_not_too_many(counts):
    (fault,) = reviewed(cards=[card(count=count) for count in counts]).faults
    assert (fault.card, fault.text) == (None, "A deck needs from 1 to 1000 cards.")


def test_no_fault_hides_another():
    effect = series(roll("1", "odd"), choice(pay(NOTHING), NO_THREAT), pay(NOTHING))
    found = reviewed(name="\u202e", board=["PEFA."], cards=[card(effect, title=""), card()])
    assert [fault.field or fault.part for fault in found.faults] == [
        *("board", "effect.steps.0", "effect.steps.1.options.1", "effect.steps.2", "id", "name")
    ]
    assert found.edition is None
    assert format_effect(found.cards[1].effect) == "gain 1 bread"


def test_copies_of_a_card_get_ids_of_their_own():
    assert list(reviewed(cards=[card(), card()]).edition.deck) == ["gift", "gift 2"]


FROM_MENUS = st.recursive(
    st.sampled_from([BREAD, NOTHING, NO_THREAT, roll("1-4", "4"), roll("odd", "2")]),
    lambda inner: (
        st.builds(pay, inner)
        | st.lists(inner, min_size=2, max_size=4).map(lambda parts: series(*parts))
        | st.lists(inner, min_size=2, max_size=6).map(lambda parts: choice(*parts))
        | inner.map(lambda part: {"do": "roll", "outcomes": [{"faces": "6", "effect": part}]})
    ),
    max_leaves=12,
)


@given(st.lists(st.text("-.cPEFARBGY", min_size=4, max_size=4), min_size=2, max_size=5))
def test_whatever_is_painted_is_playable_or_explained_in_ukrainian(board):
    found = reviewed("uk", board=board, cards=[card()])
    assert bool(found.edition) != bool(found.faults)
    assert all(map(is_ukrainian, found.faults)), found.faults
    assert all(board[y][x] != "-" for fault in found.faults for x, y in fault.squares)


KEYS = st.sampled_from(["do", "steps", "options", "outcomes", "effect", "faces", "reward", "price"])
RUBBISH = st.recursive(
    st.sampled_from([None, 1, "series", "roll", "pay", "choice", "1", BREAD]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(FROM_MENUS)
def test_whatever_the_menus_build_is_playable_or_explained_in_ukrainian(effect):
    found = reviewed("uk", cards=[card(effect)])
    assert bool(found.edition) != bool(found.faults)
    assert all(map(is_ukrainian, found.faults)), found.faults


@settings(max_examples=60)
@given(st.dictionaries(KEYS, RUBBISH, max_size=3), st.lists(st.text("-.PEFARG?", max_size=5)))
def test_rubbish_gets_faults_and_no_crash(effect, board):
    found = reviewed(board=board, cards=[card(effect)])
    assert bool(found.edition) != bool(found.faults)


def test_a_fault_is_not_taken_for_another_that_the_cards_text_names():
    (fault,) = reviewed(cards=[card(title='" no path leads "' + "x" * 200)]).faults
    assert fault.text == "This is too long. Shorten it."
