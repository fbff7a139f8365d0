from sobory_pi.text.icons import ICON
from tests.table.family import ONE_SET, STANDARD, Family, playing
from tests.table.hands import CELLS, Hands


def at_the_buttons():
    family = Family(buttons=ONE_SET)
    family.from_menu("selftest")
    while "buttons" not in family.text:
        family.press("table.ok", then=0.3)
    return family


def test_left_alone_it_walks_every_cell_names_every_silent_button_and_gives_the_game_back():
    family = playing()
    family.from_menu("selftest")
    alone = []
    while family.screen == "selftest":
        report = family.shown.screen.content.self_test
        if len(family.lights) == 1:
            alone += family.lights
        family.wait(0.3)
    assert set(alone) == set(STANDARD.board.places)
    assert report.faulty_buttons == dict.fromkeys(family.options.buttons)
    assert (family.screen, family.history) == ("parts", [])


def test_it_passes_when_each_button_answers_in_its_turn():
    family = at_the_buttons()
    family.press(*ONE_SET)
    assert "Every button works" in family.text


def test_it_finds_swapped_wires():
    family = at_the_buttons()
    family.press("table.next", "table.ok", "table.prev", "menu")
    assert family.shown.screen.content.self_test.faulty_buttons == {
        "table.prev": "table.next",
        "table.next": "table.prev",
    }
    assert "Check the wiring of: ◀, ▶" in family.text


def test_it_names_a_sensor_that_is_dead_and_one_that_is_stuck():
    family = Hands(set_out=False)
    family.put("b2")
    family.from_menu("selftest")
    while "sensors" not in family.text:
        family.press("red.ok", then=0.3)
    for cell in CELLS - {"b2", "g7"}:
        family.touch(cell, 1)
    assert ("Cells left: 2" in family.text, family.lights.keys()) == (True, {"b2", "g7"})
    family.wait(21)
    family.press(*family.options.buttons)
    assert family.panel.body == (
        "Check the sensors of: b2, g7",
        ICON["tick"] + " Every button works.",
    )
    assert family.panel.picture.marked == ("b2", "g7")
    family.report(missing=("Pico",))
    assert "The Pico does not answer." in family.text


def test_skipping_every_step_is_no_failure():
    family = Hands(set_out=False)
    family.from_menu("selftest")
    while not (report := family.shown.screen.content.self_test).finished:
        family.press("red.ok", then=0.3)
    assert (report.faulty_buttons, report.unproven_cells) == ({}, frozenset())
    assert {"sensors", "blue.ok", "menu"} <= set(report.skipped)
    assert "No fault was found. Some steps were skipped." in family.text


def test_a_wire_swapped_with_ok_is_not_taken_for_a_skip():
    family = at_the_buttons()
    family.press("table.ok", "table.prev", "table.next", "menu")
    assert family.shown.screen.content.self_test.faulty_buttons == {"table.ok": "table.prev"}


def test_a_table_with_no_buzzer_is_not_asked_to_listen():
    family, titles = Family(options={"has_buzzer": False, "most_leds": 0}), set()
    family.from_menu("selftest")
    while family.screen == "selftest":
        titles.add(family.wait(1) or family.panel.title)
    assert {t for t in titles if t.startswith("Test")} == {
        "Test: display",
        "Test: speech",
        "Test: buttons",
    }
