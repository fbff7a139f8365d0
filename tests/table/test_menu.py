import pytest

from sobory_pi.game.record import HouseRules, PlayMode
from sobory_pi.table.commands import OfferStored, PowerOff
from sobory_pi.table.lights import Glow
from sobory_pi.table.settings import HOUSE_RULES, Settings, read_settings, write_settings
from sobory_pi.table.snapshot import PromptKind
from tests.table.family import ONE_SET, STANDARD, Family, playing, record_of
from tools.contact_sheets import FrameCollector

UNDER_WAY = ("move d1", "card village", "build", "move d8", "card hermit")


@pytest.mark.parametrize("seat", ["red", "green", "yellow"])
def test_any_seat_works_the_menu_and_the_turn_is_left_as_it_was(seat):
    family = playing(*UNDER_WAY)
    family.press("red.next")
    before = family.panel
    family.from_menu("standings", seat=seat)
    assert "● Red 1 ▲ Green 1" in family.text
    family.close_menus()
    assert family.panel == before


def test_the_table_says_what_a_building_lacks_and_lights_where_to_get_it():
    family = playing(*UNDER_WAY)
    family.from_menu("needs")
    pages = []
    for _ in range(6):
        lit = [cell for cell, light in family.lights.items() if light.glow is Glow.CHOSEN]
        pages.append((family.text, lit))
        family.press("red.ok")
    assert (
        "For the church you need 1 more rumour, 2 more bread, 1 more wax, a blessing" in pages[0][0]
    )
    assert [lit for _, lit in pages] == [[], [], ["e4"], ["e4"], ["e5"], ["red-arch"]]
    assert "Ask the bishop on e5" in pages[4][0]


def test_recent_moves_start_with_the_latest():
    family = playing(*UNDER_WAY)
    family.from_menu("recent")
    assert "▲ Green 1/2 Turn 2: to d8, card “Hermit”, +1 icon" in family.text
    family.press("red.ok")
    assert "built “Cells”" in family.text
    family.press("red.ok")
    assert family.screen == "this-game"


def test_after_a_bump_the_table_shows_where_everything_stands():
    family = playing(*UNDER_WAY, "move d2", "card hermit")
    family.from_menu("positions")
    assert "● d2, ▲ d8" in family.text
    assert family.panel.picture.figures == (("red", "d2"), ("green", "d8"))
    family.press("red.next")
    assert family.text == "Village 2/2 ● Red d1"
    assert (family.lights["d1"].glow, family.panel.picture.marked) == (Glow.CHOSEN, ("d1",))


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
    assert "Green plays last" in family.told
    family.play_to_the_end()
    assert family.game.turn == 4


def test_a_player_can_leave_and_the_rest_play_on():
    family = playing(order=("red", "blue", "green"))
    family.from_menu("leave", "leave red", "yes")
    assert family.text.startswith("■ Blue")
    assert "red-arch" not in family.lights


def test_every_house_rule_can_be_set_and_applies_to_the_next_game_only():
    family = playing()
    family.from_menu("house rules")
    for rule in HOUSE_RULES:
        family.choose(rule.key)
        assert "For the next game" in family.text
        family.choose(family.cursor)
    assert family.game.rules == HouseRules()
    family.close_menus()
    family.from_menu("new game", "yes")
    family.press("red.ok", "blue.ok", "red.ok")
    assert family.game.rules == HouseRules("hold", "rolled", True, True, True, "buildings", "walls")


def test_settings_take_effect_at_once_and_read_back():
    family = playing()
    dimmer = family.lighting.brightness
    family.from_menu("language", "uk", "sound", "no", "display", "brightness", "5")
    family.choose("picture", "turned")
    assert "Екран" in family.text
    assert (family.lighting.brightness > dimmer, family.shown.upside_down) == (True, True)
    stored = write_settings(family.shown.settings)
    assert read_settings(stored, Settings("en")) == Settings("uk", 5, False, "turned")


def test_a_stored_setting_that_makes_no_sense_costs_only_itself():
    stored = {"brightness": 99, "language": "en", "names": {"red": "Оля"}, "unheard of": 1}
    stored |= {"way": "dice-and-deck"}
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
    assert "Move the red figure to d1" in family.told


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
    assert "Take the token off d1 | ● Red Return the red figure to its arch" in family.told


def test_undo_names_a_building_rather_than_its_price():
    family = playing("move d1", "card alms", "build")
    family.from_menu("undo")
    assert "Red: Build the cells" in family.text


class MenuReader(Family, FrameCollector):
    """Notes the labels of every list that it is shown."""

    def walk_the_ring(self):
        screen = self.shown.screen
        if screen.name in ("lobby", "over") or screen.content.kind is PromptKind.LIST:
            self.lists[tuple(self.choices)] = [option.label for option in screen.options]


def menus_of(language="en", history=None, **build):
    resumed = None if history is None else record_of(*history)
    family = MenuReader(language, fast=True, resumed=resumed, **build)
    family.lists = {}
    family.send(OfferStored({"Ours": STANDARD}, last_game=record_of("stay")))
    if history is None:
        family.walk_the_ring()
    family.tour()
    return family.lists


@pytest.mark.parametrize("language", ["uk", "en"])
@pytest.mark.parametrize("history", [None, UNDER_WAY])
def test_no_menu_has_more_than_seven_items_or_two_that_read_alike(language, history):
    lists = menus_of(language, history, options={"settle_s": 0.7})
    assert len(lists) >= 6
    for labels in lists.values():
        assert len(set(labels)) == len(labels) <= 7, labels


def test_no_menu_offers_what_this_build_lacks():
    def items(**options):
        return {item for choices in menus_of(options=options) for item in choices}

    assert items(settle_s=0.7) - items(most_leds=0, has_buzzer=False) == {
        *("sound", "parts", "calibration", "sensors")
    }


def test_the_guide_is_true_of_this_build_and_this_way_to_play():
    def guide(family):
        family.from_menu("guide")
        return " ".join(" ".join(page.body) for page in family.shown.screen.content.pages)

    bare = guide(Family(buttons=ONE_SET, options={"most_leds": 0}))
    full = guide(Family(options={"settle_s": 0.7}))
    for words in "any of yours", "The chosen cell is bright", "The board senses it":
        assert (words in bare, words in full) == (False, True)
    alone = guide(playing(order=(), mode=PlayMode.DICE_AND_DECK))
    assert ("draws a card" in alone, "draws a card" in full) == (True, False)
