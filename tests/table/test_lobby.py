from sobory_pi.table.commands import OfferStored, Rename, Stand
from sobory_pi.table.lights import Glow
from tests.table.family import ONE_SET, SEAT_BUTTONS, Family, record_of


def test_ok_takes_a_seat_and_ok_again_starts_with_that_seat_first():
    family = Family()
    family.press("red.ok", "green.ok", "blue.ok", "green.ok")
    assert family.screen == "game"
    assert family.shown.match.setup.order == ("green", "red", "blue")


def test_one_player_cannot_start_and_is_told_why():
    family = Family()
    family.press("red.ok", "red.ok")
    assert family.screen == "lobby"
    assert "One more player" in family.text


def test_two_seats_can_be_taken_at_the_same_instant():
    family = Family()
    family.press("red.ok", "blue.ok", then=0)
    assert family.shown.seats.taken == ["red", "blue"]


def test_a_double_press_takes_the_seat_but_does_not_start_the_game():
    family = Family()
    family.press("red.ok")
    family.press("blue.ok", "blue.ok", then=0.1)
    assert family.screen == "lobby"


def test_a_seat_can_be_given_up():
    family = Family()
    family.press("red.ok", "blue.ok")
    family.choose("prepare", "stand", "blue", seat="blue")
    assert family.shown.seats.taken == ["red"]
    assert family.cursor == "play"


def test_free_arches_call_and_taken_ones_hold_steady():
    family = Family()
    family.press("blue.ok")
    glows = {cell: light.glow for cell, light in family.lights.items()}
    assert glows.pop("blue-arch") is Glow.ON_TURN
    assert glows == dict.fromkeys(["red-arch", "green-arch", "yellow-arch"], Glow.CALLING)


def test_the_first_screen_offers_the_other_language_one_step_away():
    family = Family("uk")
    assert "◀ English" in family.text
    family.press("yellow.prev")
    assert "Hold ◉" in family.text
    family.choose("language", seat="yellow")
    assert "press your own ◉" in family.text
    assert "◀ Українська" in family.text
    assert family.shown.seats.taken == []


def test_one_set_of_buttons_seats_everybody_and_plays_a_whole_game():
    family = Family(buttons=ONE_SET)
    family.choose("play", "like", "seat red", "seat blue", "seat yellow", "seat blue", "done")
    family.choose("temple", "start yellow")
    assert family.shown.match.setup.order == ("yellow", "red")
    family.play_to_the_end()
    assert family.screen == "over"


def test_a_seat_with_no_buttons_is_not_offered():
    family = Family(buttons=tuple(name for name in SEAT_BUTTONS if "blue" not in name))
    assert "blue-arch" not in family.lights


def test_a_game_that_was_put_away_can_be_continued():
    family = Family()
    family.press("red.ok", "green.ok", "red.ok", "red.ok")
    before = family.record
    family.from_menu("new game", "yes")
    assert (family.screen, family.record) == ("lobby", None)
    family.choose("continue")
    assert family.record == before


def test_a_game_begun_by_a_slip_does_not_push_a_real_one_out_of_reach():
    family = Family()
    family.press("red.ok", "green.ok", "red.ok", "red.ok")
    real = family.record
    family.from_menu("new game", "yes")
    family.choose("dice and deck")
    family.press("red.ok")
    family.from_menu("new game", "yes")
    family.choose("continue")
    assert "1. Dice and deck" in family.text
    family.choose(f"game {real.uid}")
    assert family.record == real


def test_a_game_that_was_continued_and_finished_is_not_offered_again_as_it_once_stood():
    family = Family(fast=True)
    family.press("red.ok", "green.ok", "red.ok", "red.ok")
    family.from_menu("new game", "yes")
    family.choose("continue")
    family.from_menu("last round", "yes")
    family.play_to_the_end()
    family.choose("again")
    family.from_menu("new game", "yes")
    assert "continue" not in family.choices


def test_four_buttons_are_asked_one_question_at_a_time_and_told_how_to_start():
    family, asked = Family(buttons=ONE_SET), []
    assert "Press ◉ to begin" in family.text
    seats = ["seat red", "seat green", "done"]
    for choices in ["play"], ["like"], seats, ["walls"], ["start green"]:
        asked.append(family.panel.title)
        family.choose(*choices)
    assert asked == ["Sobory", "Is yours like this?", "Who plays?", "Which game?", "Who is first?"]
    setup = family.record.setup
    assert (setup.order, setup.rules.goal) == (("green", "red"), "walls")
    assert family.shown.settings.rules.goal == "temple"


def test_each_question_has_a_way_back_and_returns_if_a_browser_empties_a_seat():
    family = Family(buttons=ONE_SET)
    family.choose("play", "like", "seat red", "seat green", "done", "temple", "back")
    assert family.panel.title == "Which game?"
    family.send(Stand("red"))
    assert (family.panel.title, "done" in family.choices) == ("Who plays?", False)


def test_as_last_time_brings_the_same_seats_bots_and_length_even_after_a_restart():
    family = Family(buttons=ONE_SET)
    assert "again" not in family.choices
    family.choose("play", "like", "seat red", "bots", "green", "done", "done", "walls", "start red")
    last = family.record
    family.from_menu("new game", "yes")
    restarted = Family(buttons=ONE_SET)
    restarted.send(OfferStored({}, last_game=last))
    for each in family, restarted:
        each.choose("again")
        again = each.record
        assert (again.setup.order, again.bots) == (("red", "green"), {"green": "easy"})
        assert (again.setup.rules.goal, again.uid != last.uid) == ("walls", True)


def test_as_last_time_is_not_offered_if_somebody_would_have_no_buttons():
    family = Family(buttons=tuple(name for name in SEAT_BUTTONS if "green" not in name))
    family.send(OfferStored({}, last_game=record_of()))
    assert "again" not in family.choices


def test_names_are_picked_from_earlier_ones_and_from_family_words():
    family = Family("uk", ONE_SET)
    family.send(Rename("blue", "Оленка"), Rename("blue", ""))
    family.choose("prepare", "names", "red")
    assert family.choices[:2] == ["name Оленка", "name Мама"]
    family.choose("name Дідусь", "green")
    assert "name Дідусь" not in family.choices
    family.choose("name Оленка", "red", "name")
    assert family.shown.settings.names == {"green": "Оленка"}


def test_on_four_buttons_ok_alone_starts_a_game_for_two():
    family = Family(buttons=ONE_SET)
    family.press(*["table.ok"] * 7)
    assert family.record.setup.order == ("red", "blue")
