import pytest

from sobory_pi.game.chance import Chance
from sobory_pi.table.lights import Glow
from sobory_pi.text.result import result_text
from tests.table.family import only
from tests.table.hands import Hands
from tools.presses import presses_a_turn

ON_D1 = ("move d1", "card hermit", "stay")
BESIDE_A_RIVER = ("move d1", "card river", "place d2", "stay")


def moves(family):
    return [action for action in family.history if action.startswith("move ")]


def test_a_move_shows_as_pending_and_counts_once_it_has_been_still():
    family = Hands()
    family.carry("red-arch", "e1", then=0.69)
    assert (family.history, family.lit(Glow.PENDING), family.cursor) == ([], {"e1"}, "move e1")
    family.wait(0.02)
    assert moves(family) == ["move e1"]


def test_a_hesitant_child_can_change_the_move():
    family = Hands()
    family.carry("red-arch", "e1", then=0.6)
    family.carry("e1", "d1")
    assert moves(family) == ["move d1"]


@pytest.mark.parametrize("seconds", [0.1, 4.5])
def test_a_figure_lifted_and_put_back_is_no_move_and_staying_takes_a_button(seconds):
    family = Hands()
    family.lift("red-arch", then=seconds)
    assert family.lit(Glow.HOME) == set()
    family.put("red-arch", then=5)
    assert family.history == []
    family.choose("stay")
    assert family.history == ["stay"]


def test_a_figure_slid_across_other_cells_lands_where_it_stops():
    family = Hands(*ON_D1)
    family.lift("d1")
    for cell in "c1", "c2":
        family.touch(cell, 0.5)
    family.put("d2", then=1)
    assert moves(family)[1:] == ["move d2"]


@pytest.mark.parametrize("overlap", [0.05, 2])
def test_a_figure_may_be_set_down_before_its_old_cell_opens(overlap):
    family = Hands()
    family.put("d1", then=overlap)
    assert family.history == []
    family.lift("red-arch", then=1)
    assert moves(family) == ["move d1"]


def test_a_move_between_two_readings_is_read():
    family = Hands()
    family.closed = {"d1", "green-arch"}
    family.feel(then=1)
    assert moves(family) == ["move d1"]


def test_the_first_move_of_a_new_game_may_follow_setting_out_at_once():
    family = Hands(new=True)
    family.press("red.ok", "green.ok", "red.ok")
    assert family.lit(Glow.HOME) == {"red-arch", "green-arch"}
    family.put("red-arch", "green-arch", "blue-arch", then=0.1)
    family.carry("red-arch", "d1")
    assert moves(family) == ["move d1"]


def test_a_figure_on_a_wrong_cell_plays_nothing_and_the_table_shows_the_cure():
    family = Hands()
    family.carry("red-arch", "d2", then=10)
    assert family.history == []
    assert "Return the red figure to its arch" in family.text
    assert (family.lit(Glow.HOME), family.lit(Glow.WRONG)) == ({"red-arch"}, {"d2"})
    family.carry("d2", "d1")
    assert moves(family) == ["move d1"]


def test_a_figure_moved_out_of_turn_is_not_read_even_when_its_turn_comes():
    family = Hands()
    family.carry("green-arch", "d8")
    assert "Return the green figure to its arch" in family.text
    family.choose("stay")
    family.wait(10)
    assert family.history == ["stay"]
    family.carry("d8", "green-arch")
    family.carry("green-arch", "d8")
    assert moves(family) == ["move d8"]


def test_another_figure_on_the_movers_target_is_not_the_movers_move():
    family = Hands()
    family.carry("green-arch", "d1")
    family.lift("red-arch", then=10)
    assert family.history == []


@pytest.mark.parametrize("card", [("card windfall",), ("card nomads", "die 1", "perish")])
def test_a_figure_that_is_sent_back_is_guided_and_its_way_back_is_no_move(card):
    family = Hands("move d1", *card, set_out=False)
    family.put("d1", "green-arch", then=1)
    assert family.lit(Glow.HOME) == {"red-arch"}
    family.choose("stay")
    family.carry("d1", "e1", then=5)
    assert moves(family) == ["move d1"]
    family.carry("e1", "red-arch")
    assert (moves(family), family.lit(Glow.HOME)) == (["move d1"], set())


def test_after_undo_the_figure_left_on_its_cell_does_not_play_the_move_again():
    family = Hands()
    family.carry("red-arch", "d1")
    family.from_menu("undo", "yes", seat="red")
    family.choose("yes", seat="green")
    family.touch("red-arch", 0.3)
    family.wait(10)
    assert (family.history, family.lit(Glow.HOME)) == ([], {"red-arch"})
    family.carry("d1", "red-arch")
    family.carry("red-arch", "e1")
    assert moves(family) == ["move e1"]


def test_on_resuming_a_figure_found_one_step_on_is_guided_back():
    family = Hands(*ON_D1, set_out=False)
    family.put("d2", "green-arch", then=10)
    assert (moves(family), family.lit(Glow.HOME)) == (["move d1"], {"d1"})


def test_a_swept_board_is_set_out_again_with_no_move_read_from_a_slip():
    family = Hands(*ON_D1)
    family.lift("d1", "green-arch", then=2)
    assert family.lit(Glow.HOME) == {"d1", "green-arch"}
    family.put("green-arch", "d2", then=10)
    assert moves(family) == ["move d1"]


def test_a_bots_figure_is_guided_and_then_the_person_moves():
    family = Hands("stay", bots={"green": "normal"})
    while family.shown.busy:
        family.wait(1)
    home, played = family.game.players[1].cell, moves(family)
    assert family.lit(Glow.HOME) == {home} != {"green-arch"}
    family.carry("green-arch", home)
    assert moves(family) == played
    family.carry("red-arch", "d1")
    assert moves(family) == [*played, "move d1"]


def test_a_river_crossing_is_two_steps_in_one_turn():
    even_first = next(seed for seed in range(20) if Chance(seed, {}).next_die(0)[-1] in "246")
    family = Hands(*BESIDE_A_RIVER, seed=even_first)
    family.carry("d1", "d2")
    family.choose("roll")
    family.carry("d2", "c2")
    assert family.history[4:7] == ["move d2", family.history[5], "move c2"]


def test_a_card_stays_readable_while_the_figure_follows_a_move_made_by_button():
    family = Hands(seed=3)
    family.choose("move d1")
    assert result_text(family.shown.tr, family.shown.result).headline in family.told
    assert "Move the red figure to d1" in family.text


def test_a_stuck_switch_is_named_is_never_a_move_and_can_be_ignored():
    family = Hands()
    family.put("d1", then=4)
    assert "Faulty sensor: d1, red arch." in family.text
    family.lift("red-arch", then=5)
    assert family.history == []
    family.put("red-arch", then=1)
    family.from_menu("sensors")
    assert family.cursor == "d1"
    family.choose("d1")
    family.close_menus()
    assert (family.shown.settings.ignored, "Faulty" in family.text) == (("d1",), False)
    family.carry("red-arch", "e1")
    assert moves(family) == ["move e1"]


def test_a_chattering_switch_is_named_and_neither_blocks_moves_nor_keeps_the_table_awake():
    family = Hands(options={"sleep_after_s": 20})

    def chatter(seconds):
        for _ in range(round(seconds / 0.4)):
            family.touch("b7", 0.2)
            family.wait(0.2)

    chatter(4)
    assert "Faulty sensor: b7" in family.text
    family.carry("red-arch", "d1", then=0.1)
    chatter(2)
    assert moves(family) == ["move d1"]
    chatter(21)
    assert family.shown.asleep


def test_with_every_switch_dead_the_buttons_play_a_whole_game():
    family = Hands(set_out=False)
    family.play_to_the_end()
    assert family.screen == "over"


def test_a_move_made_while_the_pico_was_away_counts_when_it_is_back():
    family = Hands()
    family.plugged = False
    family.sense(frozenset(), frozenset())
    family.carry("red-arch", "d1", then=3)
    assert (family.history, family.lit(Glow.HOME)) == ([], set())
    family.plugged = True
    family.feel(then=1)
    assert moves(family) == ["move d1"]


def test_a_line_that_dies_in_mid_touch_does_not_make_the_touch_a_move():
    family = Hands()
    family.carry("red-arch", "d1", then=0.3)
    family.plugged = False
    family.carry("d1", "red-arch", then=3)
    family.plugged = True
    family.feel(then=3)
    assert family.history == []


@pytest.mark.parametrize("players", [2, 4])
def test_a_turn_takes_at_most_1_2_presses(players):
    assert 0 < presses_a_turn(players, games=2, sensors=True) <= 1.2


def test_another_figure_on_ones_old_cell_does_not_make_an_undone_move_count_again():
    beside = ("correct red cell d2", "correct green cell c2")
    family = Hands(*beside, "move d3", "card hermit", "move d2", "card hermit")
    for _ in range(2):
        family.from_menu("undo", "yes", seat="red")
        family.choose("yes", seat="green")
    family.carry("d2", "c2", then=5)
    assert (family.history, family.lit(Glow.HOME)) == (list(beside), {"d2"})


def test_a_figure_slow_to_leave_the_board_is_no_faulty_sensor():
    family = Hands("move d1", "card hermit", order=("red", "green", "blue"))
    family.from_menu("leave", "leave red", "yes")
    family.wait(10)
    assert "Leave this empty: d1" in family.text
    assert "Faulty" not in family.text


def test_a_figure_moved_while_a_menu_is_open_is_guided_back():
    family = Hands()
    family.from_menu("sensors")
    family.carry("red-arch", "d1")
    family.close_menus()
    assert (family.history, family.lit(Glow.HOME)) == ([], {"red-arch"})


def test_an_ok_out_of_habit_after_a_figures_move_buys_nothing():
    family = Hands("correct red cell d3", "correct red rumour 5")
    family.carry("d3", "d4", then=1.0)
    family.press("red.ok")
    assert family.history[-1] == "move d4"


def test_the_display_says_when_the_pico_is_gone():
    family = Hands()
    family.report(missing=("Pico",))
    assert "no Pico" in family.text
    assert "The sensors are off. Use the buttons." in family.text


def test_a_figure_put_on_an_occupied_cell_is_asked_for_after_a_few_seconds():
    family = Hands("correct red cell d2", "correct green cell c2")
    family.lift("d2", then=4)
    assert "Put your figure" not in family.text
    family.wait(2)
    assert "Put your figure on a free cell" in " ".join(family.frames[0].lines)
    assert (family.panel.picture.marked, family.lit(Glow.HOME)) == (("d2",), {"d2"})
    family.put("e2", then=1)
    assert moves(family) == ["move e2"]


def test_a_hint_does_not_hide_what_the_sensors_find_wrong():
    family = Hands()
    family.carry("green-arch", "d8")
    family.from_menu("hint")
    assert family.shown.root.content.hint
    assert "Return the green figure to its arch" in family.text


def test_a_figure_moved_during_another_players_result_counts_once_that_has_been_read():
    family = Hands(edition=only("hermit"))
    family.carry("red-arch", "d1", then=1)
    family.carry("green-arch", "d8", then=1.5)
    assert (moves(family), family.panel.headline) == (["move d1"], "Hermit")
    family.wait(15)
    assert moves(family) == ["move d1", "move d8"]


def test_a_table_with_a_figure_on_its_way_does_not_spin():
    family = Hands("move d1", "card saltworks")
    family.carry("green-arch", "d8", then=0.1)
    assert family.lit(Glow.PENDING) == {"d8"}
    assert family.shown.due > family.now + 0.1
