"""What the display and lights say through a turn."""

import pytest

from sobory_pi.render.panels import answer_on_display
from sobory_pi.render.tunes import Sound
from sobory_pi.table.animation import Animation
from sobory_pi.table.lights import Glow, Light
from tests.table.family import STANDARD, Family, playing
from tools.presses import presses_a_turn

TO_THE_PRINCE = (
    "move d1",
    "card hermit",
    "stay",
    "move d2",
    "card hermit",
    "stay",
    "move d3",
    "card hermit",
    "stay",
)
TO_A_RIVER = ("move d1", "card river", "place d2", "stay")


def test_the_display_names_the_player_the_question_the_supplies_and_the_cards_left():
    text = playing().text
    assert text.startswith("● Red: where to? cards: 74")
    assert text.endswith("1 rumour 0 bread 0 wax 0 salt 0 silver 1 monk")


def test_the_display_speaks_ukrainian_with_the_right_plurals():
    tr = Family("uk").shown.tr
    assert [tr.spell_out(tr.amount(n, "bread")) for n in (1, 2, 5, 11, 21)] == [
        "1 хліб", "2 хліби", "5 хлібів", "11 хлібів", "21 хліб",
    ]  # fmt: skip
    assert playing(language="uk").text.startswith("● Червоний: куди йти?")


@pytest.mark.parametrize(
    ("card", "told"),
    [
        ("village", "Village +1 bread Lay “Village” on d1"),
        ("saltworks", "Red: Saltworks +1 salt Lay “Saltworks” on d1"),
        ("fortress", "Red: Fortress Lay “Fortress” on d1"),
        ("windfall", "Red: Windfall Lay “Windfall” on d1 Figure back to its arch"),
        ("river", "River You may lay a river on any free cell"),
        ("nomads", "Nomads 1–2: death 3–4: ransom"),
        ("pagans", "Pagans 1: death 2–3: ransom"),
        ("hermit", "Red: Hermit +1 icon"),
        ("storm", "Red: Storm You miss your next move"),
        ("woodcutters", "Red: Woodcutters There is no windfall to clear"),
        ("beggars", "Red: Beggars −1 bread You have none to lose"),
    ],
)
def test_a_card_shows_its_title_its_effect_and_its_own_picture(card, told):
    family = playing("move d1", f"card {card}")
    assert told in family.text
    assert family.panel.picture == card


def test_every_standard_card_has_a_picture_of_its_own():
    pictures = {playing("move d1", f"card {card}").panel.picture for card in STANDARD.deck}
    assert pictures == set(STANDARD.deck)


def test_a_gain_over_the_cap_says_why_nothing_came():
    family = playing("move d1", "card bogatyr", "stay", "move d2", "card bogatyr")
    assert "+1 bogatyr You can hold no more" in family.text


def test_a_windfall_that_would_cut_an_arch_off_says_not_to_lay_it():
    family = playing("move d1", "card windfall", "stay", "move e1", "card windfall")
    assert "No token this time Figure back to its arch" in family.text


def test_a_card_stays_readable_until_the_next_player_acts():
    family = playing("move d1", "card hermit")
    family.wait(100)
    assert "Hermit" in family.text
    family.press("green.next")
    assert "Hermit" not in family.text
    assert "You draw a card" in family.text


def test_a_death_says_what_to_lay_and_where_the_figure_goes_and_lights_both():
    family = playing("move d1", "card nomads", "die 1", "perish")
    assert "Red dies +1 life Lay “Chapel” on d1 Figure back to its arch" in family.text
    assert family.lights["d1"] == Light(Glow.CALLING, "chapel")
    assert family.lights["red-arch"] == Light(Glow.CALLING, "red")


def test_a_visit_shows_its_price_and_gain_and_its_ok_throws_the_die():
    family = playing("stay", "stay", *TO_THE_PRINCE, "move d4")
    assert "Ask 5 rumour→die →1 silver" in family.text
    family.press("red.ok", then=0)
    assert family.history[-2] == "petition"
    assert family.panel.motion.animation is Animation.TUMBLE
    assert family.text.startswith("● Red")
    family.wait(1)
    face = int(family.history[-1].removeprefix("die "))
    assert family.panel.picture == f"die-{face}"
    assert ("no luck" if face % 2 else "good luck! +1 silver") in family.text


def test_the_price_stays_on_show_under_a_card():
    family = playing("move d1", "card alms", "pass", "stay", "move d2", "card fortress")
    assert "Lay “Fortress” on d2" in family.text
    assert "Hire 2 bread→retainer" in family.text


@pytest.mark.parametrize("history", [(*TO_A_RIVER, "move d2"), ("move d1", "card robbers")])
def test_at_a_river_or_a_threat_the_table_waits_for_the_player_to_throw(history):
    family = playing(*history)
    family.wait(60)
    assert (family.choices, len(family.history)) == (["roll"], len(history))
    family.press("red.ok")
    assert family.history[-1].startswith("die ")


@pytest.mark.parametrize(
    ("history", "meaning"),
    [
        ((*TO_A_RIVER, "move d2", "die 2"), "Even: you go on"),
        ((*TO_A_RIVER, "move d2", "die 3"), "Odd: stay on the river"),
        (("move d1", "card robbers", "die 1"), "nothing that they could take"),
        (("move d1", "card robbers", "die 6"), "You come to no harm"),
        (("move d1", "card nomads", "die 1"), "Mortal danger!"),
        (("move d1", "card nomads", "die 3"), "They want a ransom"),
    ],
)
def test_the_display_says_what_a_roll_meant(history, meaning):
    assert meaning in playing(*history).text


def test_a_place_says_why_it_offers_nothing_before_and_after_the_move():
    family = playing(*TO_THE_PRINCE)
    family.press("red.next", "red.prev")
    assert "Prince, d4 Lacking 1 rumour" in family.text
    family.press("red.ok")
    assert "Red: Prince Lacking 1 rumour" in family.text


def test_building_the_goal_warns_that_it_ends_the_game():
    family = Family(fast=True)
    family.press("red.ok", "green.ok", "red.ok")
    family.play_to_the_end()
    family = playing(*family.history[:-1])
    family.press(f"{family.hands}.next", f"{family.hands}.next")
    assert "Temple Ends it: you" in family.text


def test_every_target_is_lit_and_only_the_chosen_one_pulses():
    family = playing("move d1", "card saltworks", "stay")
    family.press("red.next")
    assert family.lights == {
        "d2": Light(Glow.TARGET),
        "e1": Light(Glow.CHOSEN),
        "red-arch": Light(Glow.TARGET),
        "c1": Light(Glow.TARGET),
        "d1": Light(Glow.ON_TURN, "red"),
        "green-arch": Light(Glow.FIGURE, "green"),
    }


@pytest.mark.parametrize(
    ("seat", "entry", "ahead", "right", "left"),
    [
        ("red", "d1", "d2", "e1", "c1"),
        ("blue", "a4", "b4", "a3", "a5"),
        ("green", "d8", "d7", "c8", "e8"),
        ("yellow", "h4", "g4", "h5", "h3"),
    ],
)
def test_directions_are_as_the_seat_sees_the_board(seat, entry, ahead, right, left):
    other = "green" if seat == "red" else "red"
    family = playing(f"move {entry}", "card hermit", "stay", order=(seat, other))
    tr, question = family.shown.tr, family.shown.root.content.question
    ring = [
        (action, tr.spell_out(answer_on_display(tr, question, question.answers[action]).label))
        for action in family.choices
    ]
    assert ring == [
        (f"move {ahead}", f"↑ Ahead: {ahead} card"),
        (f"move {right}", f"→ Right: {right} card"),
        (f"move {seat}-arch", "↓ Back: Arch"),
        (f"move {left}", f"← Left: {left} card"),
    ]


def test_the_cursor_starts_straight_on_from_the_last_step():
    family = playing("move d1", "card hermit", "stay", "move c1", "card hermit", "stay")
    assert family.cursor == "move b1"


def test_a_figure_going_to_and_fro_finds_the_cursor_on_its_way_back():
    there_and_back = ("move d1", "card hermit", "stay", "move d2", "card hermit", "stay")
    assert playing(*there_and_back, "move d1", "card hermit", "stay").cursor == "move d2"


def test_a_river_starts_beside_the_figure_and_a_held_button_jumps_rows():
    family = playing("move d1", "card river")
    assert sorted(family.choices) == sorted(family.game.legal)
    assert (family.cursor, family.choices[-1]) == ("place c1", "pass")
    family.press("red.next", "red.next", "red.next")
    family.down("red.next")
    family.wait(1.0)
    assert family.cursor == "place h4"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_turn_takes_at_most_2_9_presses(players):
    assert 1 < presses_a_turn(players, games=5) <= 2.9


def test_the_buzzer_marks_dice_buildings_and_turns_unless_it_is_switched_off():
    family = playing("move d1", "card alms")
    family.choose("build")
    assert family.sounds == [Sound.BUILDING, Sound.TURN]
    family = playing("move d1", "card robbers")
    family.choose("roll")
    assert family.sounds == [Sound.DIE, Sound.TURN]
    family = playing("move d1", "card alms", sound=False)
    family.choose("build")
    assert family.sounds == []


def test_the_picture_can_turn_to_whoever_sits_at_the_far_side():
    family = playing(picture="follows")
    assert not family.shown.upside_down
    family.choose("stay")
    assert family.shown.upside_down
    assert playing(picture="turned").shown.upside_down


def test_a_name_is_only_ever_text():
    family = playing(names={"red": "{ok}%s\ue000"})
    assert family.text.startswith("● {ok}%s: where to?")


def test_a_ransom_that_cannot_be_paid_says_so():
    assert "nothing to pay with" in playing("move d1", "card nomads", "die 3").text


def test_a_move_that_is_being_saved_is_not_replaced_by_a_later_change():
    family = playing()
    family.disk_keeps_up = False
    family.choose("move d1")
    family.from_menu("last round", "yes")
    assert family.record.history[0] == "move d1"
    family.disk_keeps_up = True
    family.wait(5)
    assert family.history[0] == "move d1"
