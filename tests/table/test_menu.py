import pytest

from sobory_pi.game.record import HouseRules
from sobory_pi.table.commands import PowerOff
from sobory_pi.table.lights import Glow
from sobory_pi.table.settings import HOUSE_RULES, Settings, read_settings, write_settings
from tests.table.family import ONE_SET, Family, playing

UNDER_WAY = ("move d1", "card village", "build", "move d8", "card hermit")


@pytest.mark.parametrize("seat", ["red", "green", "yellow"])
def test_any_seat_works_the_menu_and_the_turn_is_left_as_it_was(seat):
    family = playing(*UNDER_WAY)
    family.press("red.next")
    before = family.panel
    family.from_menu("standings", seat=seat)
    assert "● Red 1 building 0 icons 0 lives = 1" in family.text
    family.press("menu", "menu")
    assert family.panel == before


def test_the_table_says_what_a_building_lacks_and_lights_where_to_get_it():
    family = playing(*UNDER_WAY)
    family.from_menu("needs")
    pages = []
    for _ in range(5):
        lit = [cell for cell, light in family.lights.items() if light.glow is Glow.CHOSEN]
        pages.append((family.text, lit))
        family.press("red.ok")
    assert "Church: need 1 rumour 2 bread 1 wax blessing 1 monk" in pages[0][0]
    assert [lit for _, lit in pages] == [[], ["e4"], ["e4"], ["e5"], ["red-arch"]]
    assert "Ask the bishop on e5" in pages[3][0]


def test_recent_moves_start_with_the_latest():
    family = playing(*UNDER_WAY)
    family.from_menu("recent")
    assert "Turn 2: ▲ Green 1/2 to d8, card “Hermit”, +1 icon" in family.text
    family.press("red.ok")
    assert "built “Cells”" in family.text
    family.press("red.ok")
    assert family.screen == "menu"


def test_after_a_bump_the_table_shows_where_everything_stands():
    family = playing(*UNDER_WAY, "move d2", "card hermit")
    family.from_menu("positions")
    assert "● Red d2 ▲ Green d8" in family.text
    family.press("red.next")
    assert family.text == "Village 2/2 ● Red d1"
    assert family.lights["d1"].glow is Glow.CHOSEN


def test_the_guide_owns_up_that_the_board_and_deck_are_ours():
    family = Family()
    family.from_menu("guide")
    family.press("red.prev")
    assert "reconstruction" in family.text


@pytest.mark.parametrize(
    "path", [["new game"], ["last round"], ["leave", "leave red"], ["power off"], ["undo"]]
)
def test_whatever_ends_a_game_asks_first_and_hammering_ok_says_no(path):
    family = playing(*UNDER_WAY)
    family.from_menu(*path)
    assert family.screen == "confirm"
    family.press(*["red.ok"] * 7)
    family.wait(10)
    assert (family.history, PowerOff() in family.table.take_events()) == (list(UNDER_WAY), False)


def test_a_last_round_gives_everybody_the_same_number_of_turns_then_the_score():
    family = playing(*UNDER_WAY)
    family.from_menu("last round", "yes")
    assert "Green plays last" in family.text
    family.play_to_the_end()
    assert family.game.turn == 4


def test_a_player_can_leave_and_the_rest_play_on():
    family = playing(order=("red", "blue", "green"))
    family.from_menu("leave", "leave red", "yes")
    assert family.text.startswith("■ Blue: where to?")
    assert "red-arch" not in family.lights


def test_every_house_rule_can_be_set_and_applies_to_the_next_game_only():
    family = playing()
    family.from_menu("house rules", *(rule.key for rule in HOUSE_RULES))
    assert "For the next game" in family.text
    assert family.game.rules == HouseRules()
    family.press("menu")
    family.choose("new game", "yes")
    family.press("red.ok", "blue.ok", "red.ok")
    assert family.game.rules == HouseRules("hold", "rolled", True, True, True, "buildings", "walls")


def test_settings_take_effect_at_once_and_read_back():
    family = playing()
    dimmer = family.lighting.brightness
    family.from_menu("language", "brightness", "sound", "picture")
    assert "Меню" in family.text
    assert (family.lighting.brightness > dimmer, family.shown.upside_down) == (True, True)
    stored = write_settings(family.shown.settings)
    assert read_settings(stored, Settings("en")) == Settings("uk", 5, False, "turned")


def test_a_stored_setting_that_makes_no_sense_costs_only_itself():
    stored = {"brightness": 99, "language": "en", "names": {"red": "Оля"}, "unheard of": 1}
    assert read_settings(stored, Settings()) == Settings("en", names={"red": "Оля"})


def test_power_off_says_when_to_pull_the_plug_before_the_display_goes_dark():
    family = playing()
    family.from_menu("power off", "yes")
    assert "Pull the plug 30 seconds after" in family.text
    assert PowerOff() not in family.table.take_events()
    family.wait(6)
    assert PowerOff() in family.table.take_events()


def test_phones_are_off_until_switched_on_and_the_secret_can_be_renewed():
    family = Family()
    assert not family.shown.settings.phones
    family.from_menu("phones", "on")
    assert "No network" in family.text
    family.report(address="http://192.168.100.200:65535")
    link = family.panel.link
    assert link == f"{family.shown.status.address}/#{family.shown.settings.secret}"
    assert len(link) <= 53
    family.choose("renew")
    assert family.panel.link not in ("", link)


def test_a_plain_move_is_undone_by_one_player_and_the_figure_is_sent_back():
    family = playing(*UNDER_WAY, "move red-arch")
    family.from_menu("undo", "yes")
    assert family.history == list(UNDER_WAY)
    assert "Figure back to d1" in family.text


def test_undoing_a_card_says_so_needs_a_second_player_and_brings_the_same_card():
    family = playing(order=("red", "green", "blue"))
    family.press("red.ok")
    played = family.history
    family.from_menu("undo", seat="red")
    assert "The card was seen" in family.text
    family.choose("yes", seat="red")
    assert "▲ Green, ■ Blue" in family.text
    family.choose("yes", seat="red")
    family.choose("yes", seat="yellow")
    assert (family.history, "Not on your own buttons" in family.text) == (played, True)
    family.choose("yes", seat="blue")
    assert family.history == []
    family.press("red.ok")
    assert family.history == played


def test_reaching_over_to_an_empty_seat_is_no_second_player():
    family = playing("move d1", "card hermit")
    family.from_menu("undo", "yes", seat="yellow")
    family.choose("yes", seat="red")
    assert family.screen == "agree"


def test_the_second_player_can_refuse():
    family = playing("move d1", "card robbers", "die 6")
    family.from_menu("undo", "yes", seat="red")
    family.choose("no", seat="green")
    assert (family.screen, len(family.history)) == ("menu", 3)


def test_with_one_set_of_buttons_the_second_player_is_asked_on_them():
    family = playing("move d1", "card saltworks", buttons=ONE_SET)
    family.from_menu("undo", "yes")
    assert "▲ Green" in family.text
    family.choose("yes")
    assert "Take the token off d1 ● Figure back to its arch" in family.text


def test_undo_names_a_building_rather_than_its_price():
    family = playing("move d1", "card alms", "build")
    family.from_menu("undo")
    assert "Red: Cells" in family.text
