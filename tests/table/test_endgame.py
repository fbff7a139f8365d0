from collections import Counter

import pytest

from sobory_pi.announcements.recap import EndCause, SeatAndRound, usual_evens
from sobory_pi.announcements.slides import Animation
from sobory_pi.render.charts import RollsChart
from sobory_pi.table.lights import Glow
from tests.table.family import Family, only, playing

RED_LEADS = ("move d1", "card village", "build", "last round", "move d8", "card hermit")


def test_the_winner_is_crowned_and_the_score_is_broken_down():
    family = playing(*RED_LEADS, "move d2", "card hermit")
    family.choose("move green-arch")
    assert family.slides[-2][0].animation is Animation.CHEER
    assert family.slides[-1][1] == "● Red You win! 2 points"
    assert family.text.startswith(
        "Final score ● Red 2 ▲ Green 1 ● Red 2♛ 1 building 1 icon 0 lives"
    )
    assert family.lights["d2"].glow is Glow.CHOSEN


def test_a_shared_win_crowns_each():
    family = playing("last round", "stay")
    family.choose("stay")
    assert family.slides[-1][1] == "● Red A shared win! 0 points ▲ Green A shared win! 0 points"


def test_the_last_card_is_shown_before_the_winner():
    family = playing("last round", "stay", edition=only("hermit"))
    family.choose("move d8")
    assert 0 < family.told.index("▲ Green 1♛ Hermit") < family.told.index("You win!")


def test_left_alone_the_ending_retells_the_game_and_goes_through_the_rolls():
    family = playing(*RED_LEADS, "move d2", "card hermit", "move d7", "card robbers", "die 5")
    recap = family.shown.root.content.recap
    assert recap[:5] == (
        2,
        SeatAndRound("red", 1),
        "red",
        SeatAndRound("red", 2),
        EndCause.AGREEMENT,
    )
    for told in (
        "Round 1 Red is the first to build.",
        "Round 2 Red takes the lead, and keeps it.",
        "2 cards drawn 1 settlement 1 building",
        "Even: 0 of 1 Chance gives 0–1 That is ordinary.",
    ):
        assert told in family.text
    family.press("red.ok", "red.ok")
    assert [panel.picture for panel in family.panels] == [
        RollsChart((0,) * 6),
        RollsChart((0, 0, 0, 0, 1, 0)),
    ]


def test_each_players_rolls_are_those_of_their_own_turns():
    family = Family(fast=True)
    family.press("red.ok", "green.ok", "red.ok")
    family.play_to_the_end()
    rolled = Counter((s.before.player.colour, s.action) for s in family.shown.match.steps)
    for totals in family.shown.root.content.recap.players:
        assert totals.faces == tuple(rolled[totals.seat, f"die {n}"] for n in range(1, 7))
        assert totals.rolls > 5


@pytest.mark.parametrize(
    ("rolls", "least", "most"), [(1, 0, 1), (5, 0, 5), (6, 1, 5), (20, 6, 14), (100, 40, 60)]
)
def test_the_usual_number_of_evens_is_the_binomials_central_95_per_cent(rolls, least, most):
    assert usual_evens(rolls) == range(least, most + 1)


def test_playing_again_passes_the_first_turn_on_and_shuffles_afresh():
    family = Family(seed=7)
    family.press("red.ok", "green.ok", "red.ok")
    family.play_to_the_end()
    first = family.record
    family.choose("again")
    second = family.record
    assert (first.finished, first.setup.seed) == (True, 7)
    assert (second.setup.order, second.setup.seed) == (("green", "red"), 8)
    assert second.uid != first.uid


def test_tapping_ok_on_the_score_never_starts_another_game():
    family = playing("last round", "stay", "stay")
    family.press(*["red.ok"] * 12)
    assert family.screen == "over"


def test_the_warning_that_building_loses_the_game_stands_beside_the_choice():
    almost = ("buildings 2", "monk 3", "rumour 3", "bread 1")
    history = (
        *(f"correct red {what}" for what in almost),
        "correct green icon 4",
        "move d1",
        "card alms",
    )
    text = playing(*history, rules={"goal": "walls"}).text
    assert "Build it, and you lose!" in text


def test_a_short_game_is_retold_with_its_own_last_building():
    rich = (f"correct red {what}" for what in ("buildings 2", "monk 3", "rumour 3", "bread 3"))
    family = playing(*rich, "move d1", "card hermit", "build", rules={"goal": "walls"})
    (ending,) = (panel for panel in family.panels if "finished" in "".join(panel.body))
    assert ending.picture == "monastery-3"
