import time
from contextlib import closing
from itertools import pairwise

import pytest

from sobory_pi.config import BuzzerConfig, Config
from sobory_pi.devices.buzzer import SHORTEST_S, Buzzer
from sobory_pi.render.tunes import Sound, notes_of
from sobory_pi.sim.electronics import ACTIVE_BUZZER_HZ, Electronics
from tests.devices.helpers import record, wait_until


def open_buzzer(kind="passive"):
    config = Config(buzzer=BuzzerConfig(pin=12, kind=kind))
    electronics = Electronics(config, 0)
    return (
        electronics,
        Buzzer(config.buzzer, electronics.pins()),
        record(electronics, lambda: electronics.buzzer_hertz),
    )


@pytest.mark.parametrize(
    ("kind", "sounds"), [("passive", [440, 660, 0, 880, 0]), ("active", [ACTIVE_BUZZER_HZ, 0] * 3)]
)
def test_a_tune_is_played_note_by_note_and_ends_in_silence(kind, sounds):
    electronics, buzzer, heard = open_buzzer(kind)
    with closing(buzzer):
        buzzer.play([(440, 0.001), (660, 0.001), (0, 0.001), (880, 0.001)])
        wait_until(electronics, lambda: len(heard) >= len(sounds))
    assert heard == sounds


def test_a_new_tune_cuts_the_old_one_short_and_so_does_closing():
    electronics, buzzer, heard = open_buzzer()
    with closing(buzzer):
        for hertz in 440, 880:
            buzzer.play([(hertz, 3600), (100, 3600)])
            wait_until(electronics, lambda hertz=hertz: hertz in heard)
    assert heard == [440, 880, 0]


def test_a_table_with_no_buzzer_touches_no_pin():
    electronics = Electronics(Config(), 0)
    with closing(Buzzer(BuzzerConfig(), electronics.pins())) as buzzer:
        buzzer.play([(440, 1)])
    assert electronics.pins().pins == {}


@pytest.mark.parametrize("kind", ["passive", "active"])
def test_no_note_is_so_short_that_a_start_20_ms_late_would_swallow_it(kind):
    electronics, buzzer, _ = open_buzzer(kind)
    changes = record(electronics, lambda: (time.monotonic(), electronics.buzzer_hertz))
    with closing(buzzer):
        buzzer.play([(440, 0.02), (0, 0.01), (880, 0.001)])
        wait_until(electronics, lambda: len(changes) >= 4)
    lengths = [end - start for (start, hertz), (end, _) in pairwise(changes) if hertz]
    assert len(lengths) == 2
    assert min(lengths) >= 0.06


def test_the_tunes_keep_their_rhythm_on_a_buzzer():
    assert min(seconds for hertz, seconds in notes_of(Sound) if hertz) >= SHORTEST_S
