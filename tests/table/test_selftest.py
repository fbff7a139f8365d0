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
    assert (family.screen, family.history) == ("menu", [])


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
    assert "Check the sensors of: b2, g7 ✓ Every button works." in family.text
    family.report(missing=("Pico",))
    assert "The Pico does not answer." in family.text
