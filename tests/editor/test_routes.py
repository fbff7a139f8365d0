import re
import time
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from PIL import Image

from sobory_pi.editions import store
from sobory_pi.editor import trial, workbooks
from sobory_pi.editor.routes import PAGE
from tests.editor.drafts import NOTHING, api, card, draft, pay, picked, roll, square_board
from tests.web.rig import PATIENCE_S, until


def saved(rig):
    return rig.daemon.editions.store.names()


def save(rig, name="Ours", replace=False, pick=False, **changes):
    return api(
        rig, "save", {"draft": draft(name=name, **changes), "replace": replace, "pick": pick}
    )


def upload(rig, data, name="file"):
    return api(rig, "import", {"name": name, "data": b64encode(data).decode()})


def await_trial(rig, is_there):
    """Its children must start first, which on a loaded machine takes time."""
    for _ in range(1200):
        if is_there(api(rig, "trial").json):
            return
        time.sleep(0.1)
    raise AssertionError("It never happened.")


def trial_ended(rig, language="en"):
    await_trial(rig, lambda found: found["state"] != "running")
    return api(rig, "trial", language=language).json


def test_the_page_is_served_under_the_policy_and_nothing_else_is(rig):
    for path in "", *re.findall(r'"/editor/([^"]+)', (PAGE / "index.html").read_text()):
        response = rig.ask("GET", f"/editor/{path}")
        assert response.status == 200
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert rig.ask("GET", "/editor/../routes.py").status == 404
    assert api(rig, "save").headers["Allow"] == "POST"


def test_an_edition_is_saved_listed_opened_picked_and_deleted(rig):
    name = "<b>Наша</b> {ok} ../коробка"
    assert save(rig, f" {name} ", cards=[card(count=5)]).json == {"name": name, "taken": False}
    listed = api(rig, "shelf").json
    assert [(each["name"], each["cards"]) for each in listed["editions"]] == [("", 74), (name, 5)]
    assert listed["picked"] == ""
    assert api(rig, "open", {"name": name}).json["cards"] == [card(id="gift", count=5)]
    api(rig, "pick", {"name": name})
    assert list(picked(rig).deck) == ["gift"]
    api(rig, "delete", {"name": name})
    assert (saved(rig), picked(rig).name) == ([], "")
    save(rig, name)
    assert picked(rig).name == ""


def test_replacing_is_asked_about_unless_nothing_would_be_lost(rig):
    save(rig)
    assert not save(rig).json["taken"]
    assert save(rig, cards=[card()]).json["taken"]
    assert api(rig, "open", {"name": "Ours"}).json == draft(name="Ours")
    assert not save(rig, replace=True, cards=[card()]).json["taken"]
    assert len(api(rig, "open", {"name": "Ours"}).json["cards"]) == 1


def test_a_game_in_progress_keeps_its_edition(rig):
    save(rig, pick=True, cards=[card(title="Old", count=9)])
    rig.start_game()
    save(rig, replace=True, pick=True, cards=[card(title="New")])
    assert (list(rig.match.setup.edition.deck), list(picked(rig).deck)) == (["old"], ["new"])
    assert api(rig, "shelf").json["playing"]


def test_a_board_too_large_for_the_lights_is_kept_but_not_played(rig):
    board = square_board(26)
    assert "LEDs" in api(rig, "review", {"draft": draft(board=board)}).json["unfit"]
    assert "leds.layout" in save(rig, pick=True, board=board).json["error"]
    assert saved(rig) == []
    assert save(rig, board=board).status == 200
    assert api(rig, "shelf").json["editions"][1]["unfit"]
    assert api(rig, "pick", {"name": "Ours"}).status == 400


def test_the_preview_is_what_the_display_then_shows(rig):
    song = card(roll("1-2", "6"), count=3, texts={"en": "Sing a verse, " * 12, "uk": "Співайте"})
    preview = api(rig, "review", {"draft": draft(cards=[song]), "card": 0}).json["preview"]
    assert len(preview["en"]) > len(preview["uk"]) == 1
    assert "Співайте" in preview["uk"][0]["text"]
    assert " ".join(sheet["text"] for sheet in preview["en"]).count("Sing") == 12
    song["texts"] = {"en": "Sing"}
    (sheet,) = api(rig, "review", {"draft": draft(cards=[song]), "card": 0}).json["preview"]["en"]
    save(rig, pick=True, cards=[song])
    rig.choose("dice and deck")
    rig.press("red.next")
    shown = Image.open(BytesIO(rig.ask("GET", "/sim/oled.png").body)).convert("1")
    assert shown.tobytes() == b64decode(sheet["pixels"])


def test_every_exported_file_imports_unchanged(rig):
    ours = draft(name="Ours", cards=[card(roll("even"), "=1+1", id="sum", texts={"uk": "Ґ; «є»"})])
    parts = {".json": ours, ".toml": ["board"], ".csv": ["cards"], ".xlsx": ["cards"]}
    for suffix, keys in parts.items():
        file = b64decode(api(rig, "export", {"draft": ours, "suffix": suffix}).json["data"])
        assert upload(rig, file).json == {key: ours[key] for key in keys}


def test_a_workbook_is_read_outside_the_table_and_not_for_ever(rig, monkeypatch):
    monkeypatch.setattr(workbooks, "PATIENCE_S", 0)
    assert upload(rig, b"PK\3\4").json["error"].endswith("Use CSV instead.")
    assert upload(rig, b"title,count,effect\nRain,2,wait").status == 200


def test_bad_requests_are_refused_with_the_cause_and_change_nothing(rig, monkeypatch):
    faulty = draft(name="Ours", cards=[card(pay(NOTHING))])
    bad_rows = b"title,count,effect\nA,x,wait\nB,1,gain 1 braed\n"
    refusals = [
        (save(rig, " "), 400, "Give the edition a name"),
        (save(rig, "x" * 41), 400, "too long"),
        (save(rig, cards=[card(count=-1)]), 400, "count"),
        (save(rig, cards=[card(title="x" * 5000)]), 400, "titles"),
        (save(rig, cards=[card()] * 1001), 400, "cards"),
        (save(rig, colour="red"), 400, "colour"),
        (api(rig, "save", {"draft": faulty}, "uk"), 400, "Плата нічого не дає"),
        (api(rig, "export", {"draft": faulty, "suffix": ".csv"}), 400, "pay for nothing"),
        (api(rig, "export", {"draft": draft(), "suffix": ".exe"}), 400, "suffix"),
        (api(rig, "try", {"draft": faulty, "players": 2}), 400, "pay for nothing"),
        (api(rig, "try", {"draft": draft(board=square_board(4)), "players": 3}), 400, "seats 2"),
        (api(rig, "open", {"name": "Lost"}, "uk"), 400, "вже немає"),
        (api(rig, "delete", {"name": ""}), 400, "name"),
        (api(rig, "shelf", language="fr"), 400, "no language"),
        (api(rig, "import", {"name": "a", "data": "?"}), 400, "data"),
        (upload(rig, b"%PDF-1.4", "scan.pdf"), 400, "scan.pdf is a PDF"),
        (upload(rig, b"PK\3\4 cut short", "cards.xlsx"), 400, "^cards.xlsx"),
        (upload(rig, bad_rows), 400, r"row 2.*\n.*row 3.*bread"),
        (upload(rig, b"a" * 1_000_001), 400, "larger than 1,000,000"),
        (api(rig, "review", {}, Content_Length="2000000"), 413, "over"),
    ]
    for response, status, words in refusals:
        assert response.status == status, words
        assert re.search(words, response.json["error"]), response.json
    assert saved(rig) == []
    monkeypatch.setattr(store, "MOST_EDITIONS", 1)
    save(rig)
    assert save(rig, "Theirs").json["error"] == "The table keeps 1 editions. Delete one first."


def test_the_largest_deck_can_be_reviewed_and_saved(rig):
    cards = [card(title=f"Card {n}", texts={"uk": "я" * 100}) for n in range(1000)]
    found = api(rig, "review", {"draft": draft(cards=cards), "card": 999}).json
    assert (found["faults"], len(found["faces"])) == ([], 1000)
    assert save(rig, cards=cards).status == 200


def test_a_phone_needs_the_secret_for_all_but_the_page(pi):
    assert pi.ask("GET", "/editor/").status == 200
    assert api(pi, "shelf").status == 401
    assert api(pi, "review", {"draft": draft()}, Authorization="Bearer old").status == 401
    assert api(pi, "shelf", Authorization=f"Bearer {pi.secret}").status == 200


def test_a_phone_changes_nothing_without_a_press_on_the_table(pi):
    name = "{Ours}"

    def from_phone(route, body, answer):
        with ThreadPoolExecutor() as pool:
            asking = pool.submit(api, pi, route, body, Authorization=f"Bearer {pi.secret}")
            until(lambda: pi.screen != "lobby")
            pi.daemon.wait_until_idle(PATIENCE_S)
            assert name in " ".join(pi.daemon.text)
            pi.choose(answer)
            return asking.result().status, saved(pi), picked(pi).name

    named = {"name": name}
    assert from_phone("save", {"draft": draft(**named)}, "no") == (403, [], "")
    assert from_phone("save", {"draft": draft(**named)}, "yes") == (200, [name], "")
    assert from_phone("pick", named, "no") == (403, [name], "")
    assert from_phone("pick", named, "yes") == (200, [name], name)
    assert from_phone("delete", named, "no") == (403, [name], name)
    assert from_phone("delete", named, "yes") == (200, [], "")
    pi.press("menu")
    busy = api(pi, "pick", {"name": ""}, Authorization=f"Bearer {pi.secret}")
    assert (busy.status, "Close its menu" in busy.json["error"]) == (409, True)


def test_a_trial_warns_in_plain_words_of_a_deck_too_short_to_build(rig):
    assert api(rig, "trial").json["state"] == "none"
    api(rig, "try", {"draft": draft(cards=[card(count=4)]), "players": 2})
    ended = trial_ended(rig)
    assert (ended["state"], ended["played"]) == ("done", 12)
    assert ended["verdict"]["warnings"][0].startswith("Nobody could finish building.")
    endings = trial_ended(rig, "uk")["verdict"]["charts"][0]["bars"]
    assert {"label": "Скінчилися картки", "share": 1.0} in endings


def test_one_trial_runs_at_a_time_until_it_is_cancelled(rig, monkeypatch):
    monkeypatch.setattr(trial, "GAMES", 10**9)
    asked = {"draft": draft(cards=[card()]), "players": 2}
    first = api(rig, "try", asked).json
    try:
        assert api(rig, "try", asked).status == 409
        await_trial(rig, lambda found: found["played"])
        rig.start_game()
        assert rig.match
    finally:
        api(rig, "cancel", {})
    assert trial_ended(rig)["state"] == "cancelled"
    monkeypatch.setattr(trial, "GAMES", 1)
    assert api(rig, "try", asked).json["id"] != first["id"]
    assert trial_ended(rig)["state"] == "done"


def test_picking_an_edition_makes_a_start_that_was_meant_for_the_old_one_stale(rig):
    save(rig)
    before = rig.question
    api(rig, "pick", {"name": "Ours"})
    assert rig.question > before
