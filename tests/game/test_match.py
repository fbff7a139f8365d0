import pytest

from sobory_pi.errors import RulesError
from sobory_pi.game.match import Match
from sobory_pi.game.record import PlayMode
from tests.game.setups import BLUE, GREEN, RED, played_out, setup_of

NOMADS = ["move d1", "card nomads", "die 6"]


def test_the_seed_answers_only_dice_and_cards():
    match = Match(setup_of())
    assert match.chance() is None
    match.act("move d1")
    assert match.chance() in match.game.legal
    match.act("card nomads")
    assert match.chance() == "die 5"


def test_undo_takes_back_my_decision_with_the_cards_and_dice_after_it():
    match = Match(setup_of(), ["stay", "stay", *NOMADS])
    assert [step.action for step in match.last_decision()] == NOMADS
    match.undo()
    assert match.history == ["stay", "stay"]
    assert match.game == Match(setup_of(), ["stay", "stay"]).game


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(RulesError, match="nothing to undo"):
        Match(setup_of()).undo()


def test_undo_reopens_a_finished_game():
    match = played_out(setup_of())
    match.undo()
    assert not match.finished


@pytest.mark.parametrize("action", ["last round", "leave red"])
def test_an_intervention_is_replayed_and_undone_like_a_decision(action):
    setup = setup_of((RED, BLUE, GREEN))
    match = Match(setup, NOMADS[:2])
    match.intervene(action)
    assert Match(setup, match.history).game == match.game
    match.undo()
    assert match.game == Match(setup, NOMADS[:2]).game


def test_a_refused_action_stays_out_of_the_history():
    match = Match(setup_of())
    with pytest.raises(RulesError):
        match.act("move h8")
    assert match.history == []


def test_a_copy_plays_on_alone():
    match = Match(setup_of(), ["stay"])
    match.copy().act("stay")
    match.copy().undo()
    assert (match.history, match.game.turn) == (["stay"], 2)


@pytest.mark.parametrize(
    ("mode", "our_card", "our_die", "undone"),
    [
        (PlayMode.FULL, True, True, ["move d1", "card nomads", "die 6"]),
        (PlayMode.THEIR_CARDS, False, True, ["card nomads", "die 6"]),
        (PlayMode.THEIR_DIE, True, False, ["die 6"]),
        (PlayMode.THEIR_BOTH, False, False, ["die 6"]),
    ],
)
def test_the_table_gives_only_its_own_chance_and_an_entry_can_be_taken_back(
    mode, our_card, our_die, undone
):
    match = Match(setup_of(mode=mode), ["move d1"])
    assert bool(match.chance()) == our_card
    match.act("card nomads")
    assert bool(match.chance()) == our_die
    match.act("die 6")
    played = match.history
    match.undo()
    assert match.history + undone == played
