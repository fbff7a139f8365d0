import pytest
from hypothesis import given
from hypothesis import strategies as st

from sobory_pi.editions.csv_file import parse_deck
from sobory_pi.editions.deck_rows import format_rows, parse_rows
from sobory_pi.errors import FileError
from sobory_pi.game.cards import Card, Gain, Wait
from sobory_pi.game.things import Thing
from tests.editions.problems import cure_of
from tests.game.generated import decks
from tests.game.setups import STANDARD

HEADER = "id,count,effect,title_uk\n"
GIFT_ROW = 'gift,2,gain 2 bread,"Їжа, дар"'
GIFT = {"gift": Card("gift", 2, Gain(2, Thing.BREAD), {"uk": "Їжа, дар"})}


def test_the_standard_deck_has_74_cards_with_both_titles_and_their_source():
    assert sum(card.count for card in STANDARD.deck.values()) == 74
    for card in STANDARD.deck.values():
        assert card.titles.keys() == {"uk", "en"}
        assert card.source in ("rulebook", "implied", "ours")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + 'gift,2,gain 2 bread,"Їжа, дар"',
        'Effect,ID,TITLE_UK,Count\r\nGain  2 BREAD,gift,"Їжа, дар",2\r\n',
        '\r,,\rid,count,effect,title_uk,,\r\rgift,2,gain 2 bread,"Їжа, дар",,\r',
        HEADER + ' gift , 2, "gain\u00a02 bread", "Їжа,\nдар"',
        HEADER + 'gift,2,gain 2 bread,"І\u0308жа, дар"',
        "id;count;effect;title_uk\ngift;2,0;gain 2 bread;Їжа, дар",
        "id\tcount\teffect\ttitle_uk\ngift\t2.0\tgain 2 bread\tЇжа, дар",
        "sep=;\nid;count;effect;title_uk\ngift;2;gain 2 bread;Їжа, дар",
        '"Собори", колода; наша\n"Нова" версія\n\n' + HEADER + GIFT_ROW,
        ';;\n;Код;;Кількість ;ЕФЕКТ;"Назва\nкартки"\n;gift;;2;gain 2 bread;Їжа, дар;;',
        "Код;Kiлькiсть;Eфeкт;Назва\ngift;2;gain 2 bread;Їжа, дар",
        "№,id,count,effect,title_uk,title_pl,Примітка\n1," + GIFT_ROW + ",Dar,=1/0",
        HEADER + GIFT_ROW + "\nРазом:,2,,",
        HEADER + GIFT_ROW + "\n,2,,",
        HEADER + HEADER + GIFT_ROW,
        HEADER + 'gi\u200bft,2E+00,gain 2 bread,"Їжа, дар"  ',
        HEADER + '"gift,2,gain 2 bread,""Їжа, дар"""',
    ],
)
def test_however_a_sheet_is_laid_out_it_is_the_same_deck(text):
    assert parse_deck(text, "mine.csv") == GIFT


def test_titles_may_be_left_out():
    assert parse_deck(HEADER + "дощ і град,1,wait", "mine.csv") == {
        "дощ і град": Card("дощ і град", 1, Wait(), {})
    }


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "is empty"),
        ('"id,count,effect\na,1,wait', "row 1: .*quotation marks"),
        (HEADER + "a,0,wait", "has 0 cards"),
        (HEADER + "a,1000,wait\nb,1,wait", "has 1001 cards. It needs 1 to 1000"),
        ("a,1,wait", 'no header in its first 100 rows: row 1 is "a,1,wait"'),
        ("My deck\nid,count\na,1", 'row 2: the header has no column "effect"'),
        ("count,effect\n1,wait", "row 1: no column names the cards"),
        ("id,cuont,effect\na,1,wait", 'row 1: "cuont" is no column. Did you mean "count"'),
        ("sep=;\nid;count;effect\na;x;wait", "row 2: the count"),
        (HEADER + "a,,wait", 'row 2: "a" needs a count'),
        (HEADER + "a,1,wait\n,5", "row 3: the card needs a title"),
        (HEADER + "a,1,wait\nTotal,1,,Разом", 'row 3: "Разом" needs an effect'),
        *((HEADER + f"a,{n},wait", "into a date") for n in ("01.бер", "3-Jan", "1/3/2026")),
        (HEADER + "a,1,wait,#NAME?", "a formula's error"),
        (HEADER + "a,1,wait,РЎРµР»Рѕ", 'wrong encoding. Did you mean "Село"'),
        (HEADER + "a,1,wait,\ufffd\ufffd", "lost letters"),
        pytest.param(HEADER + "a,0,wait\n" * 1001, "1,001 rows of cards", id="cards"),
        pytest.param(HEADER + "\n" * 5000 + "a,1,wait", "most is 5,000 rows", id="rows"),
        pytest.param(HEADER + "," * 100 + "a", "of 100 columns", id="columns"),
        pytest.param(
            HEADER + "".join(f"{n},1,wait,{'я' * 200}\n" for n in range(800)),
            "more than 150,000 letters",
            id="letters",
        ),
        ("id,count,effect,titel_uk", 'row 1: .*Did you mean "title_uk"'),
        ("id,count,effect,id", 'row 1: .*"id" twice'),
        (HEADER + "a,1,wait\na,2,wait", 'row 3: the id "a" is used twice'),
        (HEADER + ",1,wait", "row 2: the card needs a title"),
        (HEADER + "a\u202e,1,wait", "row 2: .*invisible"),
        (HEADER + "a,1", 'row 2: "a" needs an effect'),
        *(
            (HEADER + f"a,{n},wait", "row 2: the count")
            for n in ("-1", "1.5", "two", "1.000", "NaN")
        ),
        (HEADER + "a,1,wait,Rain, hail", 'row 2: "hail" is in a column with no header'),
        ("id,,count,effect\na,note,1,wait", 'row 2: "note" is in a column with no header'),
        (HEADER + 'a,1,wait\nb,1,wait,"Rain\nc,1,wait', "row 3: .*quotation marks"),
        (HEADER + 'a,1,wait,"two\nlines"\n\nb,x,wait', "row 4: the count"),
        (HEADER + "a,1,wait,\x1b[2J", "row 2: .*control character"),
        (HEADER + "a,1,wait," + "я" * 201, "row 2: .*longer than 200"),
        (HEADER + "a,1,gain 2 bred", 'row 2: "gain 2 bred" names no supply. Did you mean "bread"'),
    ],
)
def test_a_bad_deck_is_refused_with_the_row_and_the_cause(text, complaint):
    with pytest.raises(FileError, match=f"^mine.csv.*{complaint}"):
        parse_deck(text, "mine.csv")


def test_every_mistake_is_reported_at_once_with_its_row_text_and_suggestion():
    text = "Моя колода\n\nid;count;effect\na;два;gian 1 wax\nb;1;wait\nb;1;\nc;1;wait;extra"
    with pytest.raises(FileError) as error:
        parse_deck(text, "mine.csv")
    problems = error.value.problems
    assert [(problem.row, problem.column, problem.text) for problem in problems] == [
        (4, "count", "два"),
        (4, "effect", "gian 1 wax"),
        (6, "id", "b"),
        (6, "effect", ""),
        (7, None, "extra"),
    ]
    assert all(cure_of(problem) and problem.part == "deck" for problem in problems)
    assert '"gain"' in cure_of(problems[1])
    assert str(error.value).split("\n") == [f"mine.csv, row {one.row}: {one}" for one in problems]


def test_a_flood_of_mistakes_is_counted_rather_than_printed():
    with pytest.raises(
        FileError, match=r"row 101: .*\nFurther problems in mine.csv: 50.$"
    ) as error:
        parse_deck(HEADER + "".join(f"{n},x,wait\n" for n in range(150)), "mine.csv")
    assert len(error.value.problems) == 150


def test_an_id_that_is_left_out_comes_from_the_title_and_never_takes_another():
    rows = "id,count,effect,назва,title\n,1,wait,Дощ\n,1,wait,Дощ\nдощ 2,1,wait\n,1,wait,Сніг,Snow"
    assert list(parse_deck(rows, "mine.csv")) == ["дощ", "дощ 3", "дощ 2", "snow"]


@pytest.mark.parametrize(
    "header",
    [
        "title_uk,title_en,text_uk,text_en",
        "Назва,Title,Текст,Text",
        "Назва (укр.),Назва англійською,Текст картки,English text",
        "Title,Name (EN),Card text,text-en",
    ],
)
def test_a_card_has_its_own_title_and_text_in_each_language(header):
    deck = parse_deck(f"count,effect,{header}\n1,wait,Дощ,Rain,Ллє.,It pours.", "mine.csv")
    assert deck["rain"].titles == {"uk": "Дощ", "en": "Rain"}
    assert deck["rain"].texts == {"uk": "Ллє.", "en": "It pours."}


def test_a_typographers_dash_and_ukrainian_words_make_the_same_effect():
    rows = "a,1,threat death 1–2\nb,1,threat death 1-2\nc,1,отримати 2 хліб\nd,1,gain 2 bread"
    dash, hyphen, ukrainian, english = parse_deck(HEADER + rows, "mine.csv").values()
    assert (dash.effect, ukrainian.effect) == (hyphen.effect, english.effect)


def test_a_saved_row_with_a_key_that_we_do_not_know_is_refused():
    with pytest.raises(FileError, match=r'"titel_uk" is no column. Did you mean "title_uk"'):
        parse_rows([(1, {"id": "a", "count": "1", "effect": "wait", "titel_uk": "А"})], "saved")


@given(st.just(STANDARD.deck) | decks())
def test_a_written_deck_reads_back_the_same(deck):
    assert parse_rows(enumerate(format_rows(deck)), "saved") == deck


def test_a_message_calls_a_card_by_its_title_as_it_was_typed():
    with pytest.raises(FileError, match='row 3: "Сильний Дощ" needs an effect'):
        parse_deck("назва,кількість,ефект\nСильний Дощ,1,wait\nСильний Дощ,1,", "mine.csv")


COPYING = "count,effect,id,title_uk,title_en,text_uk,text_en\n"
VILLAGE = "1,wait,village,Село,Village,Хати.,Huts.\n"


@pytest.mark.parametrize("is_above", [False, True])
@pytest.mark.parametrize(
    ("copy", "titles", "texts"),
    [
        ("village,Хутір,Village,Хата.,Huts.", {"uk": "Хутір"}, {"uk": "Хата."}),
        (",Хутір,Village,Хата.,Huts.", {"uk": "Хутір"}, {"uk": "Хата."}),
        ("village,Хутір,Village,,Huts.", {"uk": "Хутір"}, {}),
        ("village,Хутір,Village,Хати.,Huts.", {"uk": "Хутір"}, {"uk": "Хати.", "en": "Huts."}),
        ("village,Село,Farm,,", {"en": "Farm"}, {}),
        ("village,Хутір,Farm,,", {"uk": "Хутір", "en": "Farm"}, {}),
        ("village,Село,,Хати.,", {"uk": "Село"}, {"uk": "Хати."}),
    ],
)
def test_a_copied_row_is_a_new_card_without_the_old_translation(copy, titles, texts, is_above):
    rows = [VILLAGE, f"2,go home,{copy}\n"]
    deck = parse_deck(COPYING + "".join(rows[::-1] if is_above else rows), "mine.csv")
    assert deck.pop("village") == parse_deck(COPYING + VILLAGE, "mine.csv")["village"]
    (new,) = deck.values()
    assert (new.count, new.titles, new.texts) == (2, titles, texts)


def test_a_copy_that_differs_only_in_its_effect_keeps_both_titles():
    deck = parse_deck(COPYING + VILLAGE + VILLAGE.replace("wait", "go home"), "mine.csv")
    assert list(deck) == ["village", "village 2"]
    assert deck["village 2"].titles == deck["village"].titles


def test_a_stored_deck_may_not_use_an_id_twice():
    row = {"id": "a", "count": "1", "effect": "wait", "title_uk": "Дощ"}
    with pytest.raises(FileError, match="used twice"):
        parse_rows(enumerate([row, row]), "saved")
