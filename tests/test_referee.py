import io
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sobory_pi.bots import LEVELS
from sobory_pi.editions import STANDARD, load_edition
from sobory_pi.referee import LONGEST_LINE, Referee, serve

NEW = {"cmd": "new", "players": ["red", "green"]}
MANUAL = NEW | {"chance": "manual"}
STATE, UNDO = {"cmd": "state"}, {"cmd": "undo"}
HINT = {"cmd": "hint"}


def act(action):
    return {"cmd": "act", "action": action}


def advise(level):
    return {"cmd": "advise", "level": level, "ms": 0}


def line(request):
    return request if isinstance(request, bytes) else json.dumps(request).encode()


def replies(*requests):
    output = io.StringIO()
    serve(io.BytesIO(b"".join(line(request) + b"\n" for request in requests)), output)
    return [json.loads(reply) for reply in output.getvalue().splitlines()]


def random_game(**options):
    referee, rng = Referee(), random.Random(0)
    answers = [referee.answer(line(NEW | options))]
    while legal := answers[-1]["legal"]:
        answers.append(referee.answer(line(act(rng.choice(legal)))))
    return answers


def history(answers):
    return [action for answer in answers for action in answer["applied"]]


def test_the_examples_in_the_manual_are_true():
    manual = (Path(__file__).parent.parent / "docs/referee.md").read_text("utf-8")
    examples = re.findall(r"^> (.*)\n< (.*(?:\n  .*)*)", manual, re.MULTILINE)
    assert len(examples) == manual.count("\n> ") > 0
    answers = replies(*(request.encode() for request, _ in examples))
    for (request, shown), answer in zip(examples, answers, strict=True):
        assert abridges(json.loads(shown), answer), (request, answer)


def abridges(shown, whole):
    if not isinstance(shown, dict):
        return shown == whole
    keys = shown.keys() - {"…"}
    is_complete = "…" in shown or keys == whole.keys()
    return is_complete and all(key in whole and abridges(shown[key], whole[key]) for key in keys)


def test_the_list_of_players_is_the_turn_order():
    answers = replies(NEW | {"players": ["yellow", "red", "green"]}, act("stay"), act("stay"))
    assert [answer["state"]["to_act"] for answer in answers] == ["yellow", "red", "green"]


def test_asking_for_the_state_changes_nothing():
    _, moved, *states = replies(NEW, act("move d1"), STATE, STATE)
    assert states == [moved | {"applied": []}] * 2


def test_automatic_chance_leaves_no_die_or_card_open_up_to_the_end():
    answers = random_game(seed=3, rules={"river": "hold"})
    assert not {"die", "card"} & {answer["state"]["ask"] for answer in answers}
    last, before = answers[-1]["state"], answers[-2]["state"]
    assert (last["ask"], last["to_act"], last["turn"]) == ("over", None, before["turn"])
    best = max(player["score"] for player in last["players"].values())
    assert last["winners"] == [c for c in NEW["players"] if last["players"][c]["score"] == best]


def test_the_same_seed_gives_the_same_game_and_no_seed_a_new_one():
    assert random_game(seed=0) == random_game(seed=0)
    assert history(random_game()) != history(random_game())


def test_what_was_applied_replays_under_manual_chance():
    answers = random_game(seed=-(10**30))
    replayed = replies(MANUAL, *map(act, history(answers)))
    assert history(replayed) == history(answers)
    assert replayed[-1]["state"] == answers[-1]["state"]


def test_under_manual_chance_i_name_the_card_and_the_roll_and_undo_takes_both_back():
    start, card, die, _, undone = replies(
        MANUAL, act("move d1"), act("card nomads"), act("die 6"), UNDO
    )
    assert (card["state"]["ask"], len(card["legal"])) == ("card", 18)
    assert die["legal"] == [f"die {face}" for face in range(1, 7)]
    assert undone == start


@pytest.mark.parametrize("seed", range(5))
def test_undoing_and_repeating_brings_the_same_card(seed):
    move = act("move d1")
    start, first, undone, second = replies(NEW | {"seed": seed}, move, UNDO, move)
    assert (undone, second) == (start, first)


def test_a_new_game_replaces_the_old_one_and_its_kind_of_chance():
    *_, nothing, moved = replies(MANUAL, act("stay"), NEW, UNDO, act("move d1"))
    assert "nothing to undo" in nothing["error"]
    assert moved["state"]["cards_left"] == 73


def test_i_can_play_my_own_board_deck_and_house_rules(tmp_path):
    (board := tmp_path / "board.toml").write_text('map = "R . P E F A G"')
    (deck := tmp_path / "deck.csv").write_text("id,count,effect\nмоє село,1,lay village", "utf-8")
    new = NEW | {"board": str(board), "deck": str(deck), "rules": {"must_build": True}}
    _, moved, built = replies(new, act("move a1"), act("build"))
    assert (moved["applied"], moved["legal"]) == (["move a1", "card моє село"], ["build"])
    assert (built["state"]["tokens"], built["state"]["winners"]) == ({"a1": "village red"}, ["red"])


@pytest.mark.parametrize("level", LEVELS)
def test_advice_is_legal_repeatable_blind_to_the_seed_and_changes_nothing(level):
    start, first, second, moved = replies(NEW | {"seed": 1}, *[advise(level)] * 2, act("move d1"))
    assert first == second == start | {"advice": first["advice"]}
    assert first["advice"] in start["legal"]
    assert moved == replies(NEW | {"seed": 1}, act("move d1"))[-1]
    assert all(replies(NEW | {"seed": seed}, advise(level))[-1] == first for seed in range(2, 8))


def test_following_the_advice_finishes_a_game_after_which_there_is_none():
    referee = Referee()
    referee.answer(line(NEW | {"seed": 1}))
    while (reply := referee.answer(line(advise("normal"))))["ok"]:
        assert referee.answer(line(act(reply["advice"])))["ok"]
    assert "game is over" in reply["error"]


def test_there_is_no_advice_on_a_card():
    assert "waiting for a card" in replies(MANUAL, act("move d1"), advise("easy"))[-1]["error"]


def test_a_hint_changes_nothing_not_even_the_later_dice_cards_or_hints():
    asked, silent = Referee(), Referee()
    state, _ = (each.answer(line(NEW | {"seed": 23})) for each in (asked, silent))
    for _ in range(60):
        told = asked.answer(line(HINT))
        added = {key: told[key] for key in ("advice", "reason", "goal")}
        assert told == state | added | {"applied": []}
        state = asked.answer(line(act(told["advice"])))
        assert state == silent.answer(line(act(told["advice"])))
    assert asked.answer(line(HINT)) == silent.answer(line(HINT | {"ms": 0}))


def test_a_hint_is_blind_to_the_seed():
    assert len({str(replies(NEW | {"seed": seed}, HINT)[-1]) for seed in range(6)}) == 1


def test_following_hints_leads_to_their_goals_and_finishes_a_game_after_which_there_is_none():
    referee, board, goals, held = Referee(), load_edition().board, {}, []
    referee.answer(line(NEW | {"seed": 1}))
    while (told := referee.answer(line(HINT)))["ok"]:
        state, goal = told["state"], told["goal"]
        seat = state["to_act"]
        if state["ask"] == "move":
            held += [goal == goals[seat]] if goals.get(seat) else []
            goals[seat] = goal != told["advice"].removeprefix("move ") and goal
        if goal:
            windfalls = [cell for cell, token in state["tokens"].items() if token == "windfall"]
            steps = board.distances([goal], windfalls)
            away = steps[state["players"][seat]["cell"]]
            assert steps[told["advice"].removeprefix("move ")] == away - 1
            assert f"It is {away} step" in told["reason"]
            assert ("your arch" if goal == f"{seat}-arch" else goal) in told["reason"]
        assert told["reason"].isascii()
        assert referee.answer(line(act(told["advice"])))["ok"]
    assert "game is over" in told["error"]
    assert sum(held) >= 0.75 * len(held) > 5


def test_there_is_no_hint_on_a_card_on_a_die_or_with_no_map():
    drawing = MANUAL, act("move d1")
    assert "waiting for a card" in replies(*drawing, HINT)[-1]["error"]
    assert "waiting for a die" in replies(*drawing, act("card nomads"), HINT)[-1]["error"]
    assert "needs a map" in replies(NEW | {"map": False}, HINT)[-1]["error"]


@pytest.mark.parametrize("ms", [-1, 60_001, "100", True, None, [1]])
def test_a_hint_with_a_bad_time_is_refused(ms):
    assert '"ms"' in replies(NEW, HINT | {"ms": ms})[-1]["error"]


@pytest.mark.parametrize("command", [STATE, UNDO, HINT, act("stay"), advise("easy")])
def test_nothing_but_new_works_before_a_game(command):
    assert "no game yet" in replies(command)[0]["error"]


BAD_LINES = [
    (b"", "is empty"),
    (b" \r", "is empty"),
    (b'{"cmd": "st\xffte"}', "not UTF-8"),
    ('{"cmd": "state"}'.encode("utf-16"), "not UTF-8"),
    (b'{"cmd": "act", "action": "\\ud800"}', "not UTF-8"),
    (b"state", "not valid JSON"),
    (b'{"cmd": "undo"} {"cmd": "undo"}', "not valid JSON"),
    (b'{"cmd": "state", "cmd": "undo"}', '"cmd" is given twice'),
    (b"[" * 60_000, "not valid JSON"),
    (b'{"cmd": "new", "players": ["red", "green"], "seed": ' + b"9" * 5000 + b"}", "JSON"),
    (b" " * LONGEST_LINE + b'{"cmd": "undo"}', "longer than 65,536 bytes"),
    (b"x" * (LONGEST_LINE + 1), "longer than"),
    (b"x" * (5 * LONGEST_LINE + 4), "longer than"),
    (None, "must be a JSON object"),
    ([STATE], "must be a JSON object"),
    ({}, 'needs "cmd"'),
    ({"cmd": ["undo"]}, 'needs "cmd", as text'),
    ({"cmd": "Undo"}, 'Did you mean "undo"'),
    ({"cmd": "advise"}, 'needs the key "level"'),
    (advise("norml"), 'Did you mean "normal"'),
    (advise("strong") | {"ms": -1}, ">= 0"),
    (advise("strong") | {"ms": 60_001}, "<= 60000"),
    (advise("strong") | {"ms": float("nan")}, '"ms"'),
    (advise("strong") | {"ms": "1"}, "got text"),
    (UNDO | {"steps": 2}, '"steps" is no known key. Leave it out'),
    ({"cmd": "act"}, 'needs the key "action"'),
    (act(7), "expected text, got a whole number"),
    (act("move h8"), "Legal: move d8, move e8, stay"),
    (act("last round"), "no answer"),
    (act("x" * 60_000), "no answer"),
    ({"cmd": "intervene", "action": "leave blue"}, "Possible: last round"),
    ({"cmd": "new"}, 'needs the key "players"'),
    (MANUAL | {"players": "red"}, "expected a list"),
    (MANUAL | {"players": ["red"]}, "two to four"),
    (MANUAL | {"players": ["red", "red"]}, "listed twice"),
    (MANUAL | {"players": ["red", "gren"]}, 'Did you mean "green"'),
    *((MANUAL | {"seed": bad}, "a whole number") for bad in (True, 1.0, "1", float("nan"))),
    *((MANUAL | {key: None}, "got null") for key in ("seed", "chance", "board", "deck", "rules")),
    (MANUAL | {"sede": 1}, 'Did you mean "seed"'),
    (NEW | {"chance": "mine"}, "Use one of: auto, manual"),
    (MANUAL | {"board": "missing.toml"}, "missing.toml can't be read"),
    (MANUAL | {"deck": "a\0b"}, "not a possible file name"),
    (MANUAL | {"deck": str(STANDARD / "board.toml")}, "board.toml"),
    (MANUAL | {"rules": {"rivers": "hold"}}, 'Did you mean "river"'),
    (MANUAL | {"rules": {"goal": "belfry"}}, '"rules.goal" can\'t be "belfry"'),
    (MANUAL | {"rules": {"sell_wax": 1}}, "expected true or false"),
]


@pytest.mark.parametrize(("bad", "complaint"), BAD_LINES, ids=[why for _, why in BAD_LINES])
def test_a_bad_line_gets_one_clear_refusal_and_changes_nothing(bad, complaint):
    before, after = [NEW | {"seed": 1}, act("stay")], [STATE, act("move d8"), UNDO, UNDO]
    answers = replies(*before, bad, *after)
    refusal = answers.pop(len(before))
    assert refusal == {"ok": False, "error": refusal["error"]}
    assert complaint in refusal["error"]
    assert len(refusal["error"]) < 500
    assert answers == replies(*before, *after)


KEYS = st.sampled_from(["players", "seed", "chance", "rules", "action", "river", "sell_wax"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@given(st.sampled_from([NEW, act("stay"), UNDO]), st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_request_is_obeyed_or_changes_nothing(command, fields):
    before, answer, after = replies(NEW, command | fields, STATE)
    assert after["state"] == (answer if answer["ok"] else before)["state"]


def test_the_program_answers_each_line_at_once_and_exits_quietly_when_input_ends():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    buffered = os.environ | {"PYTHONUNBUFFERED": "", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "sobory_pi", "referee"]
    with subprocess.Popen(command, env=buffered, **pipes) as referee:
        for request, ok in (NEW, True), (b"\xff", False), (act("стій"), False), (STATE, True):
            referee.stdin.write(line(request) + b"\r\n")
            referee.stdin.flush()
            assert json.loads(referee.stdout.readline())["ok"] is ok
        unterminated, errors = referee.communicate(line(act("stay")))
    assert json.loads(unterminated)["applied"] == ["stay"]
    assert (referee.returncode, errors) == (0, b"")
