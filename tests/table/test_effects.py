"""Any card, and any correction, explains itself on the display."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.game.cards import Card
from sobory_pi.game.record import Edition
from sobory_pi.languages import LANGUAGES
from sobory_pi.render import artwork
from sobory_pi.render.panels import answer_on_display
from sobory_pi.table.commands import Intervention
from sobory_pi.text.cards import card_effect, card_picture, threat_outcome
from sobory_pi.text.icons import ICON
from sobory_pi.text.log import log_phrases
from sobory_pi.text.translator import Translator
from tests.game.generated import any_correction, decks, effects, seeds
from tests.render.test_fit import assert_whole
from tests.table.family import STANDARD, playing

ENGLISH, UKRAINIAN = Translator("en", {}), Translator("uk", {})
STOCKED = ("correct red bread 3", "correct red wax 1", "correct red buildings 2")


def card_of(effect, **texts):
    return Card("t", 5, parse_effect(effect), {"en": "Test", "uk": "Проба"}, texts=texts)


def drawn(effect, language="en", **texts):
    """Red, with 3 bread, 1 wax and a church, has stepped onto d1 and drawn this card."""
    edition = Edition(STANDARD.board, {"t": card_of(effect, **texts)})
    family = playing(*STOCKED, edition=edition, language=language)
    family.choose("move d1")
    return family


def body(family):
    return family.shown.tr.spell_out(" | ".join(family.panel.body))


@pytest.mark.parametrize(
    ("effect", "picture", "told"),
    [
        ("lose 1 building", "fire", "You lose “Church”"),
        ("roll 1-2: lose 1 building", "fire", "1–2: −1 building"),
        ("roll even: +1 wax / odd: wait 2", "dice", "Even: +1 wax | Odd: miss 2 moves"),
        ("gain 1 wax or go home", "choice", "+1 wax | or go home"),
        ("pay 2 bread to gain 1 icon", "scales", "If you like: −2 bread | For that: +1 icon"),
        ("pay 9 bread to gain 1 icon", "scales", "You can't pay: −9 bread → +1 icon"),
        ("gain 2 any goods", "gift", "+2 goods of your choice"),
        ("lose any helper", "loss", "You have no helper to lose"),
        ("lose 1 monk", "loss", "−1 monk | Your last monk stays"),
        ("gain 1 blessing then wait", "bishop", "+1 blessing | You miss your next move"),
        ("go home then lay fair", "home", "Figure back to its arch | No room here for “Fair”"),
        ("move again", "onward", "Move again"),
        ("threat ransom 1 then move again", "threat", "1: ransom | Then: move again"),
        ("text", "scroll", "Do as the card says"),
        ("nothing", "land", "Nothing happens"),
    ],
)
def test_a_drawn_card_says_what_it_did_and_what_is_to_come(effect, picture, told):
    family = drawn(effect)
    assert (family.panel.picture, body(family).partition("Test | ")[2]) == (picture, told)


def test_a_cards_die_waits_for_the_player_and_tells_its_outcome():
    family = drawn("roll 1-6: gain 2 salt then go home", "uk")
    assert family.choices == ["roll"]
    family.choose("roll")
    assert body(family).endswith("+2 солі | Фігурку на свою арку")


def test_each_option_shows_its_price_and_gain_and_the_one_taken_its_outcome():
    family = drawn("pay 2 bread to gain 1 artel or lose 1 any good")
    family.turn_to("choose 2")
    assert body(family) == "Test | −1 good of your choice"
    family.turn_to("choose 1")
    assert body(family) == "Test | −2 bread | +1 artel"
    assert "Pay 2 bread→1 artel" in family.text
    family.choose("choose 1")
    assert body(family) == "Red: Test | −2 bread, +1 artel"


def test_a_further_move_draws_its_own_card():
    family = drawn("move again")
    family.choose("move d2")
    assert family.history[-4:] == ["move d1", "card t", "move d2", "card t"]


@pytest.mark.parametrize("effect", ["text", "gain 1 wax", "roll 1: wait"])
def test_a_cards_own_text_shows_in_the_tables_language_or_else_in_any(effect):
    assert "Міняйтеся" in drawn(effect, "uk", en="Swap", uk="Міняйтеся").text
    assert "Міняйтеся" in drawn(effect, "en", uk="Міняйтеся").text


def test_a_cards_own_text_stays_text():
    family = drawn("text", en=f"{{ok}} {{0}}\t%s{ICON['bread']}\nend")
    assert family.panel.body == ("Test", "{ok} {0} %s end")


def test_with_dice_and_deck_only_a_roll_is_read_off_the_card():
    card = card_of("gain 1 wax then (roll 1-2: lose 1 building)")
    assert threat_outcome(ENGLISH, card, 2) == ("Test", "You lose your latest building")
    assert threat_outcome(ENGLISH, card, 3) == ("Test", "Nothing happens")
    assert threat_outcome(ENGLISH, card_of("wait"), 3) == ()


@pytest.mark.parametrize(
    ("correction", "told", "lit"),
    [
        ("red bread 3", "Red: 3 bread, not 0", ()),
        ("green buildings 1", "Green: 1 building, not 0", ()),
        ("green cell b3", "Green: figure to b3", ("b3",)),
        ("lay village green b3", "Lay “Village” on b3 (Green)", ("b3",)),
        ("lift a1", "Take the token off a1", ("a1",)),
    ],
)
def test_a_correction_is_told_lit_and_logged(correction, told, lit):
    family = playing("correct lay fair a1", f"correct {correction}")
    assert (body(family), tuple(family.shown.result.cells)) == (f"Corrected | {told}", lit)
    (phrase,) = log_phrases(ENGLISH, family.shown.match.steps[-1:])
    assert ENGLISH.spell_out(phrase) == f"corrected ({told})"


def assert_no_english(*texts):
    assert not re.search("[a-z]{2}", " ".join(texts)), texts


@given(effects)
def test_any_card_has_a_picture_and_words_in_both_languages(effect):
    card = Card("t", 1, effect, {})
    assert artwork.picture(card_picture(card)).size == (20, 20)
    english, ukrainian = card_effect(ENGLISH, card), card_effect(UKRAINIAN, card)
    assert len(english) == len(ukrainian) > 0
    assert all(english)
    assert_no_english(*ukrainian)


@settings(max_examples=12)
@given(decks(), seeds, st.sampled_from(list(LANGUAGES)))
def test_any_deck_can_be_played_and_corrected_at_the_table_with_nothing_clipped(
    deck, seed, language
):
    family = playing(edition=Edition(STANDARD.board, deck), seed=seed, language=language, fast=True)
    rng = random.Random(seed)
    for _ in range(40):
        if family.screen != "game":
            assert family.shown.match.finished
            break
        panel, played = family.panel, len(family.history)
        assert_whole(panel)
        if rng.random() < 0.15:
            family.send(Intervention(any_correction(family.game, rng)))
            family.finish_saving()
        else:
            choice, turn = rng.choice(family.choices[:4]), family.shown.root.content
            chosen = answer_on_display(
                family.shown.tr, turn.question, turn.question.answers[choice]
            )
            family.press(f"{family.hands}.next")
            family.turn_to(choice)
            assert_whole(family.panel)
            family.choose(choice)
            if language == "uk":
                assert_no_english(panel.title, *panel.body, chosen.label, *chosen.detail)
        # The question of an undo names the decision by its first phrase.
        assert log_phrases(family.shown.tr, family.shown.match.steps[played:][:1])
