import pytest

from sobory_pi.game.chance import Chance
from sobory_pi.game.record import PlayMode
from sobory_pi.text.icons import ICON
from tests.table.family import ONE_SET, Family, only, playing

ALONE = PlayMode.DICE_AND_DECK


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


def test_earlier_cards_are_shown_only_when_asked_for_and_say_that_they_are_earlier(family):
    family.press(*["table.next"] * 3)
    first, second, third = (card.titles["en"] for card in family.shown.play.drawn)
    assert (third in family.text, second in family.text) == (True, False)
    family.press(*["table.prev"] * 3)
    assert family.text.startswith(f"◀ Earlier: 1 of 3 {first}")
    assert len(family.history) == 3


def test_a_held_or_bouncing_button_draws_one_card(family):
    family.press("table.next", "table.next", then=0.1)
    family.wait(1)
    family.down("table.next")
    family.wait(5)
    assert len(family.history) == 2


def steps_after(card, face, **rules):
    seed = next(seed for seed in range(99) if Chance(seed, {}).next_die(0) == f"die {face}")
    family = playing(order=(), seed=seed, edition=only(card), mode=ALONE, rules=rules)
    family.press("red.next")
    assert family.panels[-1].body == ("Now roll the die: press " + ICON["ok"],)
    family.press("red.ok")
    assert {panel.title for panel in family.panels} == {card.capitalize()}
    return [panel.body[0] for panel in family.panels]


DEATH = [
    "Lay a chapel on this cell",
    "Return your figure to its arch",
    "Give up a monk, unless he is your last",
    "Take a life. It is worth a point",
]
RANSOM = ["They want a ransom", "Give 1 bread, wax, salt or silver", "Or give up a helper"]


def test_a_deadly_roll_walks_through_the_helper_the_chapel_and_the_life():
    danger, helper, *steps = steps_after("nomads", 1)
    assert (danger, "helper" in helper, steps) == ("Mortal danger!", True, DEATH)


def test_a_ransom_says_what_it_is_and_what_if_it_is_not_paid():
    assert steps_after("robbers", 2) == [*RANSOM, "Nothing to give? Then go free"]
    assert steps_after("nomads", 3) == [*RANSOM, "If you can't or won't, you perish:", *DEATH]
    assert steps_after("nomads", 5) == ["The trouble has passed"]


def test_the_steps_follow_the_house_rules():
    steps = steps_after("nomads", 3, martyrdom="rolled", rumour_ransom=True)
    assert ("Or give 1 rumour" in steps, steps[-1]) == (True, "Nothing to give? Then go free")


def test_only_the_first_roll_after_a_card_is_read_off_it():
    family = playing(order=(), edition=only("nomads"), mode=ALONE)
    family.press("red.next", "red.ok", "red.ok")
    assert (len(family.panels), "Nomads" in family.text) == (1, False)


def test_an_empty_deck_says_so_and_the_die_still_rolls(family):
    family.press(*["table.next"] * 75, "table.ok")
    assert "Count the score!" in family.text
    assert (len(family.history), family.history[-1][:3]) == (75, "die")


def test_a_card_drawn_by_mistake_goes_back_on_top(family):
    family.press("table.next")
    drawn = family.history.copy()
    family.from_menu("undo", "yes")
    assert "cards: 74" in family.text
    family.press("table.next")
    assert family.history == drawn
