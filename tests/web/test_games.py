"""The page's list of games, and its replays."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from sobory_pi.game.things import Colour
from sobory_pi.saves.format import replay
from sobory_pi.text.log import latest_turns
from sobory_pi.text.translator import Translator
from tests.saves.games import after, full_game
from tests.saves.helpers import fill
from tests.waiting import eventually
from tests.web.browsing import accessibility_faults, wait_for_page
from tests.web.harness import running

FINISHED = replace(full_game(), bots={Colour.GREEN: "easy"})


@pytest.fixture
def sim(tmp_path):
    """A lobby with a finished game, and eight that wait."""
    fill(tmp_path, FINISHED, *(replace(after(9 + n), uid=f"old-{n}") for n in range(8)), None)
    with running(tmp_path) as sim:
        eventually(lambda: sim.read(lambda table: len(table.stored.unfinished_games) == 8))
        yield sim


def test_i_can_go_on_with_the_oldest_game_but_not_over_another(sim, browsers, axe):
    page = browsers.open(sim.address)
    page.click("[data-tool=history]")
    oldest = page.locator('[data-choice="game old-0"]')
    expect(oldest).to_contain_text(f"8. Turn {replay(after(9)).game.turn}")
    expect(oldest).to_contain_text("Оленка")
    assert accessibility_faults(page, sim, axe, "[role=dialog]") == []
    oldest.click()
    assert eventually(lambda: sim.match).history == list(after(9).history)
    wait_for_page(page, sim)
    page.click("[data-tool=history]")
    expect(page.locator('[data-choice="game old-1"]')).to_be_disabled()


def test_a_replay_leaves_the_table_alone_keeps_its_log_and_ends_with_the_score(sim, browsers):
    sim.start_game()
    page, match = browsers.open(sim.address), replay(FINISHED)
    page.click("[data-tool=history]")
    page.click('[data-game="1"]')
    expect(page.locator(".replay .hint")).to_have_text(f"Step 0 of {match.length}")
    before = sim.read(lambda table: (table.revision, table.screen.position))
    for key in "KeyC", "KeyE", "KeyE", "KeyZ":
        page.keyboard.press(key)
    expect(page.locator(".replay .hint")).to_have_text(f"Step 2 of {match.length}")
    for tool in "menu", "settings", "undo":
        expect(page.locator(f"[data-tool={tool}]")).to_have_count(0)

    page.press("[type=range]", "End")
    expect(page.locator(".final-score tbody")).to_contain_text("Easy bot")
    tr = Translator("en", {})
    turns = [tr.spell_out(", ".join(each.phrases)) for each in latest_turns(tr, match.steps)]
    logged = page.locator(".log li").all_text_contents()
    assert [line.partition(": ")[2] for line in logged] == turns

    page.keyboard.press("KeyM")
    page.wait_for_selector("[data-screen=game]")
    assert sim.read(lambda table: (table.revision, table.screen.position)) == before
