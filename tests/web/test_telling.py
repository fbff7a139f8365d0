"""Stories, lessons, instructions, a card's steps and the ending, in real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from sobory_pi.announcements.recap import recap_of
from sobory_pi.editions import load_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.record import Edition
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import PickEdition, SeatBot
from tests.waiting import eventually
from tests.web.browsing import PHONE, accessibility_faults, click_option, wait_for_page
from tests.web.harness import running

FIRST_STORY = "Smoke curls over thatch. Stay for supper!"
SECOND_STORY = "Children run out to meet the monk."


@pytest.fixture
def table_with(tmp_path):
    """Returns a function that runs a table whose deck holds only copies of one standard card."""

    def run(card_id, **changes):
        standard = load_edition()
        card = replace(standard.deck[card_id], count=20, **changes)
        EditionStore(tmp_path).save(Edition(standard.board, {card_id: card}, "One"))
        with running(tmp_path) as sim:
            sim.daemon.post(PickEdition("One"))
            eventually(lambda: sim.read(lambda table: table.edition.name))
        return running(tmp_path)

    return run


def test_a_card_tells_its_story_under_its_players_name_and_again_in_a_replay(table_with, browsers):
    with table_with("village") as sim:
        sim.start_game()
        page = browsers.open(sim.address)
        click_option(page, sim, '.target[data-choice="move d1"]')
        expect(page.locator(".story")).to_have_text(FIRST_STORY)
        expect(page.locator(".choice[data-choice^=build]")).to_contain_text("−1 bread")
        click_option(page, sim, ".choice[data-choice=pass]")
        click_option(page, sim, '.target[data-choice="move d8"]')
        expect(page.locator(".last-result .whose")).to_have_text("Green")
        expect(page.locator(".story")).to_have_text(SECOND_STORY)

        sim.skip_to(lambda match: match.finished)
        page.click("[data-choice=replay]")
        page.fill("[type=range]", "2")
        expect(page.locator(".story")).to_have_text(FIRST_STORY)


def test_a_familys_own_text_is_the_story_and_stays_under_its_players_name(table_with, browsers):
    words = "<b>Granny's</b> {bread}"
    with table_with("beekeeper", texts={"en": words}) as sim:
        sim.start_game()
        sim.choose("move d1")
        page = browsers.open(sim.address)
        expect(page.locator(".asked")).to_contain_text("Green")
        expect(page.locator(".whose")).to_have_text("Red")
        expect(page.get_by_text(words)).to_have_class("story")


def test_a_lesson_is_given_once_and_the_settings_switch_lessons_off(table_with, browsers):
    with table_with("village") as sim:
        sim.start_game()
        page = browsers.open(sim.address)
        expect(page.locator(".lesson")).to_contain_text("Rumour. It is your good name.")
        click_option(page, sim, ".choice[data-choice=stay]")
        expect(page.locator(".asked")).to_contain_text("Green")
        expect(page.locator(".lesson", has_text="Rumour")).to_have_count(0)

        page.click("[data-tool=settings]")
        for change in "tips false", "large_text true", "pace slow":
            click_option(page, sim, f'[data-change="change_setting {change}"]')
        page.click("[data-close]")
        settings = sim.read(lambda table: table.settings)
        assert (settings.tips, settings.large_text, settings.pace) == (False, True, "slow")
        click_option(page, sim, '.target[data-choice="move d8"]')
        expect(page.locator(".story")).to_be_visible()
        expect(page.locator(".lesson")).to_have_count(0)


def test_instructions_stay_through_a_bots_turn_until_a_person_answers(table_with, browsers, axe):
    with table_with("saltworks") as sim:
        sim.start_game()
        sim.daemon.post(SeatBot(Colour.GREEN, "easy"))
        page = browsers.open(sim.address, PHONE)
        click_option(page, sim, '.target[data-choice="move d1"]')
        wait_for_page(page, sim)
        cell = sim.match.game.player_of(Colour.GREEN).cell
        expect(page.locator(".instructions li")).to_have_text(
            [
                "1Lay a red saltworks on d1",
                f"2Move the green figure to {cell}",
                f"3Lay a green saltworks on {cell}",
            ]
        )
        expect(page.get_by_text("Lay a green saltworks")).to_have_count(1)
        expect(page.locator(".highlight[data-cell=d1] .numeral")).to_have_text(["1"])
        expect(page.locator(f".highlight[data-cell={cell}] .numeral")).to_have_text(["2", "3"])
        assert accessibility_faults(page, sim, axe) == []
        sim.press("red.next")
        expect(page.locator(".choice[data-cursor]")).to_have_attribute(
            "data-choice", sim.choices[1]
        )
        expect(page.locator(".instructions li")).to_have_count(3)
        sim.press("red.ok")
        expect(page.get_by_text("Lay a red saltworks on d1")).to_have_count(0)


def test_with_dice_and_deck_only_a_card_lists_its_steps(table_with, browsers, axe):
    with table_with("nomads") as sim:
        sim.choose("dice and deck")
        page = browsers.open(sim.address, PHONE)
        click_option(page, sim, "[data-choice=draw]")
        expect(page.locator(".story")).to_contain_text("Dust over the steppe")
        expect(page.locator(".steps li")).to_have_text(["1Roll the die"])
        expect(page.locator(".log li")).to_have_count(0)

        deadly = load_edition().deck["nomads"].effect.death
        click_option(page, sim, "[data-choice=roll]")
        while int(sim.read(lambda table: table.play.history[-1])[-1]) not in deadly:
            click_option(page, sim, "[data-choice=draw]")
            click_option(page, sim, "[data-choice=roll]")
        expect(page.locator(".last-draw")).to_contain_text("Mortal danger!")
        expect(page.locator(".steps li")).to_contain_text(
            ["helper", "2Lay a chapel", "5Take a life"]
        )
        assert accessibility_faults(page, sim, axe) == []

        click_option(page, sim, "[data-choice=draw]")
        expect(page.locator(".steps li")).to_have_count(1)
        drawn = sim.read(lambda table: len(table.play.drawn))
        expect(page.locator(".log li")).to_have_count(drawn - 1)


def test_the_ending_retells_the_game_and_the_lobby_offers_it_again(sim, browsers):
    sim.start_game()
    sim.skip_to(lambda match: match.finished)
    page, recap = browsers.open(sim.address), recap_of(sim.match)
    expect(page.locator(".game-story")).to_contain_text("is the first to build.")
    expect(page.locator(".game-story")).to_contain_text(f"Round {recap.rounds}")
    for totals in recap.players:
        faces = [
            int(step.action[-1])
            for step in sim.match.steps
            if step.action.startswith("die ") and step.before.player.colour is totals.seat
        ]
        chart = page.get_by_role("table", name=totals.seat.title())
        expect(chart.get_by_role("cell")).to_have_text([str(faces.count(n)) for n in range(1, 7)])
        expect(chart.locator("caption")).to_contain_text(f"{round(len(faces) / 6, 1):g} of each")
        expect(page.locator(f".player-rolls.seat-{totals.seat}")).to_contain_text("Chance gives")

    click_option(page, sim, '[data-choice="new game"]')
    click_option(page, sim, ".centre-pane [data-choice=again]")
    assert (sim.match.setup.order, sim.match.history) == (("red", "green"), [])
