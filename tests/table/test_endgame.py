from sobory_pi.table.animation import Animation
from sobory_pi.table.lights import Glow
from tests.table.family import Family, playing


def test_the_final_score_names_the_winner_and_breaks_each_score_down():
    family = playing(
        "move d1",
        "card village",
        "build",
        "last round",
        "move d8",
        "card hermit",
        "move d2",
        "card hermit",
    )
    family.choose("move green-arch", then=0)
    assert family.panel.motion.animation is Animation.CHEER
    family.wait(1)
    assert family.text.startswith(
        "♛ Red wins! ● Red 1 building 1 icon 0 lives = 2 ▲ Green 0 buildings 1 icon"
    )
    assert family.lights["d2"].glow is Glow.CHOSEN
    family.press("green.ok")
    assert "1 building 1 icon 0 lives ◀ ● Red: 2 points" in family.text


def test_a_shared_win_says_so():
    assert playing("last round", "stay", "stay").text.startswith("♛ Shared win: ● ▲")


def test_the_last_card_takes_turns_with_the_score_until_somebody_acts():
    family = playing("last round", "stay", "move d8", "card hermit")
    seen = [family.wait(4) or "Hermit" in family.text for _ in range(4)]
    assert seen == [False, True, False, True]
    family.press("red.next", "red.prev")
    assert not any(family.wait(4) or "Hermit" in family.text for _ in range(4))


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


def test_the_warning_that_building_loses_the_game_is_not_hidden_by_a_card():
    almost = ("buildings 2", "monk 3", "rumour 3", "bread 1")
    history = (
        *(f"correct red {what}" for what in almost),
        "correct green icon 4",
        "move d1",
        "card alms",
    )
    text = playing(*history, rules={"goal": "walls"}).text
    assert "Ends it: you lose! Alms +2 bread" in text
