import shutil
from dataclasses import replace

from sobory_pi.saves import unfinished
from sobory_pi.saves.format import replay
from tests.saves.games import after, dice_game, full_game
from tests.saves.helpers import DATABASE, WaitingWriter, fill
from tests.saves.test_samples import SAMPLES


def test_a_game_is_not_forgotten_behind_sixty_newer_ones(data):
    done = full_game(edition_is_small=True)
    fill(data, after(9), dice_game(), *(replace(done, uid=f"{n}") for n in range(60)))
    with WaitingWriter(data) as saves:
        dice, old = saves.unfinished()
    assert (old.record(), dice.record()) == (after(9), dice_game())
    assert (old.turn, dice.turn) == (replay(after(9)).game.turn, 1)


def test_listing_replays_no_game_and_unpacks_only_those_that_changed(data, monkeypatch):
    fill(data, *(replace(after(9), uid=f"{n}") for n in range(5)))
    unpacked, unpack = [], unfinished.unpack
    monkeypatch.setattr(unfinished, "progress_after", None)
    monkeypatch.setattr(unfinished, "unpack", lambda *row: unpacked.append(row) or unpack(*row))
    with WaitingWriter(data) as saves:
        assert len(saves.unfinished()) == len(unpacked) == 5
        saves.save_and_wait(replace(after(30), uid="2"))
        assert saves.unfinished()[2].turn == replay(after(30)).game.turn
    assert len(unpacked) == 6


def test_games_that_were_stored_without_their_turn_are_listed_with_it(data):
    data.mkdir()
    shutil.copyfile(SAMPLES / "format-1" / DATABASE, data / DATABASE)
    with WaitingWriter(data) as saves:
        waiting = [game for game in reversed(saves.stored()) if not game.finished]
        listed = [(game.record(), game.turn) for game in saves.unfinished()]
    assert listed == [(game, replay(game).progress.turn) for game in waiting]
    assert 18 in [turn for _, turn in listed]
