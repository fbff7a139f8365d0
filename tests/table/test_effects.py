"""Any card, and any correction, explains itself on the display."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.game.cards import Card
from sobory_pi.game.record import Edition, HouseRules, PlayMode
from sobory_pi.game.things import Kind, Thing
from sobory_pi.languages import LANGUAGES
from sobory_pi.render import artwork
from sobory_pi.table.commands import Intervention
from sobory_pi.text.card_steps import roll_text
from sobory_pi.text.cards import card_effect, card_picture
from sobory_pi.text.icons import ICON
from sobory_pi.text.log import log_phrases
from sobory_pi.text.result import result_text
from sobory_pi.text.translator import Translator
from tests.game.generated import any_correction, decks, effects, seeds
from tests.render.test_fit import assert_whole
from tests.table.family import STANDARD, playing

ENGLISH, UKRAINIAN = Translator("en", {}), Translator("uk", {})
ALONE = PlayMode.DICE_AND_DECK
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


def result(family):
    text = result_text(family.shown.tr, family.shown.result)
    return text.picture, family.shown.tr.spell_out(" | ".join(text.lines))


@pytest.mark.parametrize(
    ("effect", "picture", "told"),
    [
        ("lose 1 building", "fire", "You lose the church"),
        ("roll 1-2: lose 1 building", "fire", "1–2: −1 building"),
        ("roll even: +1 wax / odd: wait 2", "dice", "Even: +1 wax | Odd: miss 2 moves"),
        ("gain 1 wax or go home", "choice", "+1 wax | or go home"),
        ("pay 2 bread to gain 1 icon", "scales", "If you like: −2 bread | For that: +1 icon"),
        ("pay 9 bread to gain 1 icon", "scales", "You can't pay: −9 bread → +1 icon"),
        ("gain 2 any goods", "gift", "+2 goods of your choice"),
        ("lose any helper", "loss", "You have no helper to lose"),
        ("lose 1 monk", "loss", "Your last monk stays"),
        ("gain 1 blessing then wait", "bishop", "+1 blessing | You miss your next move"),
        ("go home then lay fair", "home", "No room here for “Fair”"),
        ("move again", "onward", "Move again"),
        ("threat ransom 1 then move again", "threat", "1: ransom | Then: move again"),
        ("lose all bread", "beggars", "−3 bread"),
        ("lose all goods", "loss", "−3 bread, −1 wax"),
        ("lose all salt", "loss", "You have no salt"),
        ("lose 1 wax if none wait", "loss", "−1 wax"),
        ("lose 1 salt if none lose 1 rumour", "loss", "You have no salt | −1 rumour"),
        ("lose 1 salt if none wait", "loss", "You have no salt | You miss your next move"),
        ("go home then lay river here", "home", "No room here for “River”"),
        ("threat death 1 or 4", "threat", "1, 4: death"),
        ("text", "scroll", "Do as the card says"),
        ("nothing", "land", "Nothing happens"),
    ],
)
def test_a_drawn_card_says_what_it_did_and_what_is_to_come(effect, picture, told):
    family = drawn(effect)
    assert result(family) == (picture, told)
    assert told.replace(" | ", " ") in family.told


def test_a_river_laid_here_asks_nothing_and_names_the_cell():
    family = drawn("lay river here")
    assert "Lay a river on d1" in family.told
    assert family.game.player.colour == "green"


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_with_dice_and_deck_only_every_loss_of_all_and_every_list_of_faces_fits(language, large):
    losses = [f"lose all {what} if none lay river here" for what in (*Thing, *Kind)]
    for effect in [*losses, "threat death 1-2 or 4-6", "roll 1-3 or 5-6: lose all bread"]:
        edition = Edition(STANDARD.board, {"t": card_of(effect)})
        family = playing(order=(), edition=edition, mode=ALONE, language=language, large_text=large)
        family.press("red.next")
        for panel in family.panels:
            assert_whole(panel, large)
        assert not [line for frame in family.frames for line in frame.lines if line.endswith("-")]


@pytest.mark.parametrize(
    ("effect", "english", "ukrainian"),
    [
        ("lose all wax", "Lose all your wax", "Віддати весь віск"),
        ("lay river here", "Lay a river here", "Покладіть сюди ріку"),
        ("lose bread if none lose rumour", "If you have none: −1 rumour", "Якщо немає: −1 молва"),
    ],
)
def test_with_dice_and_deck_only_the_players_are_told_what_to_do(effect, english, ukrainian):
    edition = Edition(STANDARD.board, {"t": card_of(effect)})
    for language, told in ("en", english), ("uk", ukrainian):
        family = playing(order=(), edition=edition, mode=ALONE, language=language)
        family.press("red.next")
        assert told in body(family)


def test_a_cards_die_waits_for_the_player_and_tells_its_outcome():
    family = drawn("roll 1-6: gain 2 salt then go home", "uk")
    assert family.choices == ["roll"]
    family.choose("roll")
    assert "+2 солі | ● Червоний Поверніть червону фігурку на її арку" in family.told


def test_each_option_shows_its_price_and_gain_and_the_one_taken_its_outcome():
    family = drawn("pay 2 bread to gain 1 artel or lose 1 any good")
    family.turn_to("choose 2")
    assert body(family) == "Test"
    assert family.panel.choice == "−1 good of your choice"
    family.turn_to("choose 1")
    assert body(family) == "−2 bread | +1 artel"
    family.choose("choose 1")
    assert "Test −2 bread, +1 artel" in family.told


def test_a_further_move_draws_its_own_card():
    family = drawn("move again")
    family.choose("move d2")
    assert family.history[-4:] == ["move d1", "card t", "move d2", "card t"]


@pytest.mark.parametrize("effect", ["text", "gain 1 wax", "roll 1: wait"])
def test_a_cards_own_text_shows_in_the_tables_language_or_else_in_any(effect):
    assert "Міняйтеся" in drawn(effect, "uk", en="Swap", uk="Міняйтеся").told
    assert "Міняйтеся" in drawn(effect, "en", uk="Міняйтеся").told


def test_a_cards_own_text_stays_text():
    family = drawn("text", en=f"{{ok}} {{0}}\t%s{ICON['bread']}\nend")
    assert family.panel.body[0] == "{ok} {0} %s end"


def test_with_dice_and_deck_only_a_roll_is_read_off_the_card():
    card = card_of("gain 1 wax then (roll 1-2: lose 1 building)")
    assert roll_text(ENGLISH, card, 2, HouseRules()).lines == ("You lose your latest building",)
    assert roll_text(ENGLISH, card, 3, HouseRules()).lines == ("Nothing happens",)
    assert roll_text(ENGLISH, card_of("wait"), 3, HouseRules()) is None


@pytest.mark.parametrize(
    ("correction", "whose", "told", "lit"),
    [
        ("red bread 3", "Red. ", "Bread: was 0, now 3", ()),
        ("green buildings 1", "Green. ", "Buildings: was 0, now 1", ()),
        ("green cell b3", "", "Move the green figure to b3", ("b3",)),
        ("lay village green b3", "", "Lay a green village on b3", ("b3",)),
        ("lift a1", "", "Take the token off a1", ("a1",)),
    ],
)
def test_a_correction_is_told_lit_and_logged(correction, whose, told, lit):
    family = playing("correct lay fair a1")
    family.send(Intervention(f"correct {correction}"))
    family.catch_up()
    family.watch()
    assert (told in family.told, tuple(family.shown.result.cells)) == (True, lit)
    (phrase,) = log_phrases(ENGLISH, family.shown.match.steps[-1:])
    assert ENGLISH.spell_out(phrase) == f"corrected ({whose}{told})"


def assert_no_english(*texts):
    assert not re.search("[a-z]{2}", " ".join(texts)), texts


@given(effects)
def test_any_card_has_a_picture_and_words_in_both_languages(effect):
    card = Card("t", 1, effect, {})
    assert artwork.picture(card_picture(card)).size == (44, 44)
    english, ukrainian = card_effect(ENGLISH, card), card_effect(UKRAINIAN, card)
    assert len(english) == len(ukrainian) > 0
    assert all(english)
    assert_no_english(*ukrainian)


@settings(max_examples=12)
@given(decks(), seeds, st.sampled_from(list(LANGUAGES)), st.booleans())
def test_any_deck_can_be_played_and_corrected_at_the_table_with_nothing_clipped(
    deck, seed, language, large
):
    edition, rng = Edition(STANDARD.board, deck), random.Random(seed)
    family = playing(edition=edition, seed=seed, language=language, large_text=large)

    def look():
        for panel in family.panels:
            assert_whole(panel, large)
            if language == "uk":
                assert_no_english(panel.title, *panel.body, panel.choice)

    for _ in range(30):
        if family.screen != "game":
            assert family.shown.match.finished
            break
        played = len(family.history)
        if rng.random() < 0.15:
            family.send(Intervention(any_correction(family.game, rng)))
            family.finish_saving()
        else:
            choice = "done" if "done" in family.choices else rng.choice(family.choices[:4])
            family.turn_to(choice)
            look()
            family.choose(choice, then=0)
        while family.shown.slide:
            look()
            family.wait(family.shown.due - family.now)
        family.wait(0.3)
        # The question of an undo names the decision by its first phrase.
        assert log_phrases(family.shown.tr, family.shown.match.steps[played:][:1])
