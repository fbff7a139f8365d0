"""Effects as people write them."""

import csv
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobory_pi.editions.effect_text import format_effect, parse_effect
from sobory_pi.errors import EditionError
from sobory_pi.game import cards
from sobory_pi.game.things import Thing
from tests.game.generated import effects, valid_effect

WAIT, HOME, TEXT = cards.Wait(), cards.GoHome(), cards.Text()
MANUAL = Path(__file__).parents[2] / "docs/cards.md"


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("wait or go home then text", cards.Series((cards.Either((WAIT, HOME)), TEXT))),
        ("wait and go home or text", cards.Either((cards.Series((WAIT, HOME)), TEXT))),
        ("wait then (go home then text)", cards.Series((WAIT, HOME, TEXT))),
        ("roll odd: wait then text", cards.ByDie((((1, 3, 5), cards.Series((WAIT, TEXT))),))),
        ("roll 1: wait 2: text", cards.ByDie((((1,), WAIT), ((2,), TEXT)))),
        ("pay 2 wax to wait and text", cards.Offer({Thing.WAX: 2}, cards.Series((WAIT, TEXT)))),
        ("pay 2 wax to wait then text", cards.Series((cards.Offer({Thing.WAX: 2}, WAIT), TEXT))),
        ("threat ransom 1 death 5-6", cards.Threat((5, 6), (1,))),
        ("threat ransom 2-2", cards.Threat((), (2,))),
    ],
)
def test_words_group_as_the_manual_says(text, effect):
    assert parse_effect(text) == effect


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("  GAIN\u00a02.0   Bread.", "gain 2 bread"),
        ("gain a blessing, and then miss 2 turns", "gain 1 blessing then wait 2"),
        ("+2 wax; \u22121 salt", "gain 2 wax then lose 1 salt"),
        ("threat: death 1\u20132, ransom 3 \u2014 4", "threat death 1-2 ransom 3-4"),
        ("lose any two goods", "lose 2 any good"),
        ("Отримай 2,0 хліба", "gain 2 bread"),
        ("отримуєте п\u200bомічника", "gain 1 any helper"),
        ("ВІЗЬМІТЬ ДВІ ІКОНИ", "gain 2 icon"),
        ("втрачаєш 1 хлiб", "lose 1 bread"),
        ("Отрим\u0061й \u0042ІСК", "gain 1 wax"),
        ("g\u0430in 2 br\u0435ad", "gain 2 bread"),
        ("віддай будь\u2011який товар", "lose 1 any good"),
        ("Поклади солева\u0301рню", "lay saltworks"),
        ("прибери бурелом", "clear windfall"),
        ("пропусти хід, а потім іди додому", "wait then go home"),
        ("повертайся додому та ходи ще раз", "go home then move again"),
        ("Ще один хід!", "move again"),
        ("загроза: загибель 1, відкуп 2–3", "threat death 1 ransom 2-3"),
        ("Кинь кубик. Чет: +1 срібло; нечет: нічого", "roll even: gain 1 silver / odd: nothing"),
        ("кидок 1–2: втрать будівлю, 6: текст", "roll 1-2: lose 1 building / 6: text"),
        ("заплати 2 солі й 1 віск, щоб отримати артіль", "pay 2 salt and 1 wax to gain 1 artel"),
        ("сплати молву і візьми дружинника", "pay 1 rumour to gain 1 retainer"),
        ("заплати 3 воску або зачекай", "pay 3 wax or wait"),
    ],
)
def test_an_effect_may_be_written_as_people_speak(written, meant):
    assert format_effect(parse_effect(written)) == meant


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "lacks an effect"),
        ("wait then", '"wait then" lacks an effect'),
        ("gian 1 wax", '"gian" is no effect. Did you mean "gain"?'),
        ("wait then gain 2 bred then wait", '"gain 2 bred" names no supply. Did you mean "bread"?'),
        ("отримай 2 срібло́о", 'Did you mean "срібло"?'),
        ("поклади щщщ", "Use one of: село, солеварню"),
        ("gain 2", 'Write "gain 2 bread"'),
        ("gain 0 bread", "1 to 999"),
        ("gain 1000 bread", "1 to 999"),
        ("gain 2.5 bread", 'in place of "2.5"'),
        ("gain 10 any goods", "1 to 9 "),
        ("wait 10", "1 to 9 "),
        ("lose 2 buildings", "Write it twice"),
        ("lay chapel", "names no token"),
        ("clear river", 'Write "clear windfall"'),
        ("wait wait", "has words to spare"),
        ("wait)", "pair brackets"),
        ("(wait", "closing bracket"),
        ("threat", "is not complete"),
        ("threat death 1 death 2", "is not complete"),
        ("threat death 3-1", "needs die faces"),
        ("threat death 1-3 ransom 3-4", "makes 3 both a death and a ransom"),
        ("roll wait", 'Write "roll even: gain 1 wax / odd: wait"'),
        ("roll 7: wait", 'in place of "7:"'),
        ("roll 1-3: wait / odd: text", '"odd:" gives 1 a second outcome'),
        ("pay 2 bread then gain 1 icon", '"pay 2 bread" buys nothing'),
        ("pay 1 monk to wait", "names nothing to pay with"),
        ("pay 1 wax and 2 wax to wait", "names wax twice"),
        (" or ".join(["wait"] * 7), "A choice can have 6"),
        ("pay 1 wax to " * 5 + "wait", "more than 4 deep"),
        ("(" * 999, "more than 4 deep"),
        ("wait then " * 100 + "wait", "longer than 1000"),
        (",".join(["+wax"] * 100), "longer than 1000"),
    ],
)
def test_a_bad_effect_is_refused_with_its_words_and_the_cure(text, complaint):
    with pytest.raises(EditionError, match=re.escape(complaint)):
        parse_effect(text)


@settings(max_examples=200)
@given(effects)
def test_any_effect_reads_back_the_same_from_an_unquoted_cell(effect):
    text = format_effect(effect)
    assert parse_effect(text) == effect
    for separator in ",;\t":
        assert list(csv.reader([text], delimiter=separator)) == [[text]]


VOCABULARY = """
    gain lose lay clear wait go home move again threat death ransom roll pay to then and or any
    all here river if none you may have not next start on otherwise instead player choice
    good helper building windfall bread wax monk text nothing even odd: 1: 2-3: 0 1 2 6-1 2.0
    ( ) / , . : - + ½ ² ٣ a щоб ще будь-який
"""
WORDS = VOCABULARY.split()


@settings(max_examples=350)
@given(st.text())
def test_any_text_is_refused_in_one_line_or_reads_back_the_same(text):
    assert_refused_or_read_back(text)


def test_so_are_our_words_in_any_order_and_a_mistyped_effect():
    for seed in range(500):
        rng = random.Random(seed)
        assert_refused_or_read_back(" ".join(rng.choices(WORDS, k=rng.randint(1, 10))))
        words = format_effect(valid_effect(seed)).split()
        at = rng.randint(0, len(words))
        words[at : at + rng.randint(0, 2)] = rng.choices(WORDS, k=rng.randint(0, 2))
        assert_refused_or_read_back(" ".join(words))


def assert_refused_or_read_back(text):
    try:
        effect = parse_effect(text)
    except EditionError as error:
        complaint = str(error)
    else:
        complaint = ""
        assert parse_effect(format_effect(effect)) == effect
    assert complaint.isprintable()
    assert len(complaint) < 400


def test_the_manuals_examples_are_effects_and_its_two_languages_agree():
    manual = MANUAL.read_text(encoding="utf-8")
    pairs = re.findall(r"^\| `([^`]+)` \| `([^`]*[а-я][^`]*)` \|", manual, re.MULTILINE)
    assert len(pairs) > 15
    for english, ukrainian in pairs:
        assert format_effect(parse_effect(ukrainian)) == english
    rows = list(csv.DictReader(re.search(r"```csv\n(.*?)```", manual, re.DOTALL)[1].splitlines()))
    assert [format_effect(parse_effect(row["effect"])) for row in rows] == [
        row["effect"] for row in rows
    ]
