import doctest
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import sobory_pi
from sobory_pi import Game, SoboryError, bot, play

ROOT = Path(__file__).parent.parent
PLAYERS = ["red", "green"]


def test_the_examples_in_the_manual_are_true():
    manual = str(ROOT / "docs/library.md")
    failed, tried = doctest.testfile(manual, module_relative=False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


def test_these_names_are_promised_for_ever():
    assert sobory_pi.__all__ == ["Game", "SoboryError", "bot", "play"]
    members = " ".join(name for name in dir(Game(PLAYERS)) if not name.startswith("_"))
    assert members == "act copy history legal odds state undo"
    assert [" ".join(inspect.signature(call).parameters) for call in (Game, bot, play)] == [
        "players seed chance board deck rules map",
        "level seed ms",
        "game players",
    ]
    assert not hasattr(sobory_pi, "Match")


def test_importing_the_package_loads_nothing_else():
    script = "import sys; had = {*sys.modules}; import sobory_pi; print(*{*sys.modules} - had)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT, text=True)
    assert loaded == "sobory_pi\n"


def test_a_whole_game_replays_from_its_history_interventions_included():
    game = Game([*PLAYERS, "yellow"], seed=5)
    game.act("stay", "leave yellow")
    play(game, dict.fromkeys(PLAYERS, bot("normal", seed=1)))
    replay = Game([*PLAYERS, "yellow"], chance="manual")
    replay.act(*game.history)
    assert (replay.state, replay.legal) == (game.state, [])


def test_a_copy_and_what_i_am_given_are_my_own():
    game = Game(PLAYERS, seed=3)
    game.act("move d1")
    before, twin = (game.state, game.history, game.legal), game.copy()
    twin.undo()
    for mine in game.state["players"], game.history, game.legal:
        mine.clear()
    assert (game.state, game.history, game.legal) == before
    twin.act("move d1")
    assert twin.history == game.history


@pytest.mark.parametrize("bad", ["move h8", None, "leave blue"])
def test_if_one_action_is_refused_none_is_played(bad):
    game = Game(PLAYERS)
    with pytest.raises(SoboryError):
        game.act("stay", bad)
    assert game.history == []


def test_my_bot_can_neither_peek_at_the_deck_nor_change_the_game():
    def cheat(seen):
        seen.act("move d1")
        peeked.append((seen.history, seen.odds["card village"], sum(seen.odds.values())))
        return "stay"

    peeked, game = [], Game(PLAYERS, seed=3)
    play(game, {"red": cheat})
    assert peeked == [(["move d1"], 12 / 74, pytest.approx(1))]
    assert (game.history, game.state["to_act"]) == (["stay"], "green")


def test_under_manual_chance_play_waits_for_me():
    game = Game(PLAYERS, chance="manual")
    play(game, dict.fromkeys(PLAYERS, lambda _: "move d1"))
    assert game.state["ask"] == "card"


def test_i_can_play_my_own_files(tmp_path):
    (board := tmp_path / "board.toml").write_text('map = "R . P E F A G"')
    (deck := tmp_path / "deck.csv").write_text("id,count,effect\nicon,1,gain 1 icon")
    game = Game(PLAYERS, board=board, deck=str(deck))
    game.act("move a1")
    assert game.state["winners"] == ["red"]


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: Game(["red"]), "two to four"),
        (lambda: Game("red"), "a list"),
        (lambda: Game(["red", "gren"]), '"green"'),
        (lambda: Game(PLAYERS, seed="1"), "whole number"),
        (lambda: Game(PLAYERS, chance="mine"), "manual"),
        (lambda: Game(PLAYERS, rules={"gaol": "walls"}), '"goal"'),
        (lambda: Game(PLAYERS, deck="missing.csv"), "missing.csv"),
        (lambda: Game(PLAYERS).undo(), "nothing to undo"),
        (lambda: bot("hard"), "strong"),
        (lambda: bot("strong", ms=float("nan")), "0 to 60,000"),
        (lambda: play(Game(PLAYERS), {"blue": bot("easy")}), "not playing"),
        (lambda: play(Game(PLAYERS), {"red": lambda _: "leave green"}), "bot for red answered"),
    ],
)
def test_a_mistake_is_a_sobory_error(mistake, complaint):
    with pytest.raises(SoboryError, match=complaint):
        mistake()


def test_a_game_with_no_map_asks_what_the_player_landed_on():
    game = Game(["red", "green"], seed=3, map=False)
    game.act("land unexplored")
    assert game.history == ["land unexplored", "card village"]
    assert (game.state["tokens"], game.state["players"]["red"]["cell"]) == ({}, None)
    with pytest.raises(sobory_pi.SoboryError, match="needs a map"):
        play(game, {"red": bot("easy")})
    with pytest.raises(sobory_pi.SoboryError, match="true or false"):
        Game(["red", "green"], map="no")
