import os
import signal
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from sobory_pi.balance import Plan, playing, simulate, warnings
from sobory_pi.balance.report import Share
from sobory_pi.errors import SoboryError
from sobory_pi.game.record import HouseRules
from tests.game.setups import STANDARD, board_of, deck_of

ONE_ICON = replace(STANDARD, deck=deck_of("icon,1,gain 1 icon"))


def codes(plan):
    return [(warning.code, warning.name) for warning in simulate(plan).warnings]


@pytest.fixture
def children(monkeypatch):
    started = []

    class Noted(subprocess.Popen):
        def __enter__(self):
            started.append(self)
            return self

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return started


def test_a_seed_gives_one_report_however_the_games_are_shared_out():
    plan = Plan(STANDARD, ("strong", "easy", "random"), 4, 7, HouseRules(goal="walls"), effort=20)
    assert simulate(plan) == simulate(plan, jobs=3) != simulate(replace(plan, seed=8))


def test_every_seat_meets_every_turn_and_level_equally_often():
    lineups = list(islice(Plan(STANDARD, ("easy", "normal"), 1, 0).lineups(), 48))
    met = Counter((at, *player) for lineup in lineups for at, player in enumerate(lineup))
    assert (len(met), set(met.values())) == (2 * 4 * 2, {6})


def test_play_goes_clockwise():
    for lineup in islice(Plan(STANDARD, ("easy",) * 4, 1, 0).lineups(), 4):
        assert " ".join(seat for seat, _ in lineup) in "red blue green yellow red blue green"


def test_the_numbers_of_a_game_that_i_can_play_in_my_head():
    # The first player steps out, draws the only card and wins. The cells lack their loaf.
    only_way = replace(ONE_ICON, board=board_of("R . P E F A . G"))
    report = simulate(Plan(only_way, ("normal", "normal"), games=2, seed=2))
    assert (report.games, report.actions, report.turns, report.rounds.games) == (2, 4, 2, [[1, 2]])
    assert [wins.count for wins in report.wins_by_order] == [2, 0]
    assert [(wins.name, wins.share) for wins in report.wins_by_seat] == [
        ("red", 0.5),
        ("green", 0.5),
    ]
    assert [(end.name, end.count) for end in report.endings if end.count] == [("deck", 2)]
    assert [(lack.thing, lack.share) for lack in report.lacks if lack.turns] == [("bread", 1)]
    assert report.ties.count == 0


def test_a_tie_is_split_among_its_winners():
    rain = replace(STANDARD, deck=deck_of("rain,1,wait"))
    report = simulate(Plan(rain, ("easy", "normal", "normal"), games=12, seed=1))
    assert report.ties.share == 1
    assert [wins.count for wins in report.wins_by_level] == [4, 8]


def test_the_interval_is_wilsons():
    assert (Share.of("", 81, 263).low, Share.of("", 81, 263).high) == (0.2553, 0.3662)
    assert (Share.of("", 0, 20).low, Share.of("", 0, 20).high) == (0, 0.1611)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_standard_edition_gets_no_warning_even_from_bots_that_cannot_build(players):
    assert codes(Plan(STANDARD, ("random",) * players, games=30, seed=players)) == []


def test_i_am_warned_of_a_deck_that_ends_before_the_temple_can_be_built():
    short = replace(STANDARD, deck=deck_of("alms,6,gain 1 bread"))
    assert ("goal_never_built", "temple") in codes(Plan(short, ("normal",) * 2, 10, 1))


def test_a_temple_built_from_the_city_alone_gets_no_warning():
    barren = replace(STANDARD, deck=deck_of("fortress,200,lay fortress"))
    assert codes(Plan(barren, ("normal",) * 2, 2, 1)) == []


def test_i_am_warned_of_a_temple_that_is_only_rarely_built():
    def count_built(retry, enough):
        return enough - 1

    plan = Plan(ONE_ICON, ("normal",) * 2, 4, 1)
    (warning,) = warnings.find_warnings(simulate(plan), plan, count_built)
    assert (warning.code, warning.count, warning.games) == ("goal_rarely_built", 3, 44)


def test_i_am_warned_of_a_seat_that_has_all_the_land():
    lopsided = replace(ONE_ICON, board=board_of("R . P E F A c G"))
    assert ("seat_favoured", "red") in codes(Plan(lopsided, ("normal",) * 2, 40, 1))


def test_a_favoured_first_player_is_not_blamed_on_a_seat():
    found = codes(Plan(ONE_ICON, ("normal",) * 2, 60, 1))
    assert found == [("goal_never_built", "temple"), ("order_favoured", "1")]


def test_a_stronger_bot_is_not_blamed_on_a_seat_or_the_order():
    assert codes(Plan(STANDARD, ("normal", "random"), 48, 1, HouseRules(goal="walls"))) == []


@pytest.mark.parametrize(("games", "share"), [(100, 0.35), (10**6, 0.27)])
def test_luck_or_a_trifling_edge_is_no_favoured_seat(games, share):
    plan = Plan(STANDARD, ("normal",) * 4, 1, 1)
    built = [Share.of("goal", games, games), Share.of("cut_short", 0, games)]
    report = replace(simulate(plan), endings=built)
    lucky = Share.of("red", share * games, games)
    assert lucky.low > 0.25
    assert warnings.find_warnings(replace(report, wins_by_seat=[lucky]), plan, None) == []


def test_endless_games_are_cut_short_and_i_am_told(monkeypatch):
    monkeypatch.setattr(playing, "MOST_ROUNDS", 5)
    report = simulate(Plan(STANDARD, ("normal",) * 2, 10, 1))
    assert (report.endings[-1].name, report.endings[-1].count) == ("cut_short", 10)
    assert (report.rounds.most, report.warnings[-1].code) == (5, "endless")


def test_in_the_background_a_lowly_child_plays_and_giving_up_ends_it(children):
    def give_up(played):
        assert os.getpriority(os.PRIO_PROCESS, children[0].pid) >= 19
        if played == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        simulate(Plan(STANDARD, ("normal",) * 2, 10**6, 1), progress=give_up, in_background=True)
    assert [child.returncode for child in children] == [-signal.SIGKILL]


def test_a_killed_child_is_an_error_and_no_endless_wait(children):
    with pytest.raises(SoboryError, match="was killed"):
        simulate(Plan(STANDARD, ("normal",) * 2, 10**6, 1), 2, lambda _: children[1].kill())
    assert None not in [child.returncode for child in children]
