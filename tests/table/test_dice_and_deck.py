import pytest

from tests.table.family import ONE_SET, Family


@pytest.fixture
def family():
    family = Family(buttons=ONE_SET)
    family.choose("dice and deck")
    return family


def test_one_press_rolls_and_one_draws(family):
    family.press("table.ok")
    face = int(family.history[0].removeprefix("die "))
    assert f"{face}: {'odd' if face % 2 else 'even'}" in family.text
    family.press("table.next")
    assert [action.split()[0] for action in family.history] == ["die", "card"]
    assert "cards: 73" in family.text


def test_the_last_draws_are_on_show_and_prev_looks_further_back(family):
    family.press(*["table.next"] * 4)
    first, second, third, fourth = (card.titles["en"] for card in family.shown.play.drawn)
    assert fourth in family.text
    assert f"◀ {third}, {second}" in family.text
    family.press(*["table.prev"] * 4)
    assert first in family.text
    assert "Card 1 of 4" in family.text
    assert len(family.history) == 4


def test_a_held_or_bouncing_button_draws_one_card(family):
    family.press("table.next", "table.next", then=0.1)
    family.wait(1)
    family.down("table.next")
    family.wait(5)
    assert len(family.history) == 2


def test_a_roll_after_a_threat_says_what_it_meant(family):
    while family.history[-1:] != ["card nomads"]:
        family.press("table.next")
    family.press("table.ok")
    meaning = ["Mortal danger!", "They want a ransom", "You come to no harm"]
    assert meaning[(int(family.history[-1][-1]) - 1) // 2] in family.text


def test_an_empty_deck_says_so_and_the_die_still_rolls(family):
    family.press(*["table.next"] * 75, "table.ok")
    assert "No cards" in family.text
    assert (len(family.history), family.history[-1][:3]) == (75, "die")


def test_a_card_drawn_by_mistake_goes_back_on_top(family):
    family.press("table.next")
    drawn = family.history.copy()
    family.from_menu("undo", "yes")
    assert "cards: 74" in family.text
    family.press("table.next")
    assert family.history == drawn
