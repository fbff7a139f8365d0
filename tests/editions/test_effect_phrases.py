"""Effects as they are printed on cards, in both languages."""

import re
from collections import Counter
from itertools import combinations
from typing import get_args

import pytest

from sobory_pi.editions.effect_data import effect_from_data, effect_to_data
from sobory_pi.editions.effect_key import effect_key
from sobory_pi.editions.effect_spellings import FORMS
from sobory_pi.editions.effect_text import format_effect, parse_effect
from sobory_pi.errors import EditionError
from sobory_pi.game import cards
from sobory_pi.game.things import Thing
from sobory_pi.languages import LANGUAGES
from tests.editions.test_effect_text import MANUAL
from tests.game.generated import valid_effect

# What the table stores, and the wordings that mean it, with a bar or a new line between them.
WORDINGS = {
    "gain 1 bread then gain 1 wax": """
        gain 1 bread and 1 wax | Gain bread and wax. | +1 bread, 1 wax | take a bread & a wax
        Отримайте 1 хліб і 1 віск | візьми хліб та віск | Ви отримуєте хліб й ще 1 віск.
        gain 1 bread as well as 1 wax | отримайте хліб, а також віск | gain 1 bread, then 1 wax
        +1 bread +1 wax""",
    "lose 1 bread then lose 1 wax": "віддайте 1 хліб, 1 віск | You lose one bread, one wax.",
    "gain 2 bread then gain 1 wax then gain 1 icon": """
        gain 2 bread, 1 wax, and an icon | Отримайте два хліби, один віск і образ.""",
    "gain 2 bread then gain 1 icon": "gain 2 bread and an icon | отримай 2 хліби й ікону",
    "gain 1 bread or gain 1 wax or gain 2 salt": """
        Gain 1 bread, 1 wax or 2 salt. | отримайте хліб, віск або 2 солі на вибір
        Choose one: gain 1 bread or 1 wax or 2 salt | Візьміть на вибір хліб, віск чи дві солі""",
    "wait then (gain 1 bread or gain 1 wax)": "miss a turn and gain 1 bread or 1 wax",
    "lose 1 bread then wait": "Lose 1 bread and a turn. | Втрачаєте 1 хліб і 1 хід",
    "lay village then lay fair": "lay a village and a fair | покладіть село і ярмарок",
    "gain 1 silver": """
        Ви отримуєте 1 Срібло. | You gain 1 Silver. | You receive one piece of silver!
        The player gains 1 silver | I get 1 silver | You have found 1 silver | Gain +1 silver
        Гравець отримує одне срібло | Я беру 1 срібло | Ти отримаєш срібло | Ви отримали 1 срібло
        Візьміть собі 1 срібло з банку | Отримаймо 1 срібло | gain 1 more silver""",
    "lose 5 bread": """
        You must give up five loaves of bread. | You have to discard 5 bread | You'll lose 5 bread
        Віддайте п’ять хлібів | Вам треба віддати п'ять хлібів | Ви маєте віддати 5 хлібів
        Ти втратив 5 хлібів | Нехай гравець віддасть пʼять хлібів | lose 5 bread if you have any""",
    "gain 2 monk": "отримайте двох ченців | Ви здобуваєте двоє монахів | Gain two Monks",
    "gain 12 rumour": "gain twelve rumours | отримайте дванадцять молв",
    "gain 1 any good": "Take one good of your choice. | Візьміть 1 ресурс на ваш вибір",
    "lose 1 building": "You lose your latest building. | Ви втрачаєте свою останню будівлю",
    "lose 1 bogatyr": "Lose your bogatyr | Відпустіть свого богатиря",
    "clear windfall": "You may remove any one windfall. | Можете розчистити будь-який бурелом",
    "nothing": "Nothing happens. | Нічого не відбувається.",
    "move again or nothing": "You may move again. | Можете походити ще раз | Вам можна ходити ще",
    "gain 1 wax or gain 1 salt or nothing": "You may take 1 wax or 1 salt",
    "pay 2 bread to gain 1 icon": """
        You may pay two bread to gain an icon. | Можете заплатити 2 хліби, щоб отримати образ.""",
    "pay 1 wax or pay 1 salt or go home": "Pay 1 wax or 1 salt, or go home.",
    "pay 1 wax to wait or pay 1 salt to wait or nothing": "pay 1 wax or 1 salt to wait",
    "go home": """
        Поверніться на старт | Go back to start. | Return to your arch! | Back to the start
        You return home. | Move your figure back to its arch | Go to the starting square
        Put your pawn back on the start | Ви повертаєтеся на свою арку. | Ідіть до своєї арки
        Поверніть фігурку на її арку | Вернись на початок | На старт! | Гравець повертається додому
        Поставте фішку на стартову клітинку | Фігурка повертається на старт""",
    "wait": """
        Miss a turn. | Skip your next turn | You lose a turn! | Lose your next move | Miss a go
        Sit out one round | Stay here for one turn | Wait for a turn | Ви пропускаєте хід.
        Пропустіть наступний хід | Пропуск ходу | Втрачаєте хід | Стоїте на місці один хід
        Хід пропускаєте | Пропустіть ще один хід | Пропустіть коло
        Наступного ходу стоїте на місці | Пропускаєте наступний крок""",
    "wait 2": "Skip the next two turns | Пропустіть два наступні ходи | пропуск двох ходів",
    "move again": """
        Go again! | Take another turn. | You get an extra move | Move once more | Play again
        Move one more time | Make one more move | You have another go | Extra turn | +1 move
        Ходіть ще раз. | Ви ходите знову | Зробіть ще один хід | Додатковий хід | Знову ваш хід
        Ходіть ще один раз | Ви отримуєте додатковий хід | Повторний хід | Зробіть хід ще раз""",
    "move again then move again": "Take two extra turns | Зробіть ще 2 ходи",
    "threat death odd": """
        threat death 1, 3, 5 | threat death 1,3,5 | Threat: death on 1, 3 or 5. | threat death 1/3/5
        Загроза: загибель — 1, 3, 5
        threat death 5 3 1 | Лихо: загибель на 1, 3 і 5 | загроза: смерть, якщо випаде непарне""",
    "threat death 1 or 6 ransom 2-4": """
        threat: death 1, 6, ransom 2, 3, 4 | Threat! 1 or 6: death; 2 to 4: ransom.
        Киньте кубик: 1, 6 — загибель, 2–4 — відкуп | напад: смерть 1 чи 6; викуп від 2 до 4""",
    "roll 1 or 4: wait / 2-3 or 6: gain 1 wax": """
        roll 1, 4: wait; 2, 3, 6: +1 wax | roll 1,4: wait / 2-3,6: gain wax
        Roll a die. On a 1 or 4, miss a turn. On 2, 3 or 6, you gain 1 wax.
        Киньте кубик. Якщо випаде 1 або 4, пропустіть хід, а якщо 2, 3 чи 6 — отримайте віск.
        Киньте один кубик: 1 і 4 — пропуск ходу; 2, 3, 6 — візьміть віск""",
    "roll 1-3: lose 1 bread / 4-6: move again": """
        Roll the dice: 3 or less: -1 bread, 4+: move again | roll 1-3 lose bread, 4-6 go again
        Roll a die. If you roll 1 to 3, lose 1 bread. Otherwise, move again.
        Киньте кубик. 1–3 — віддайте хліб; 4 і більше — ще один хід""",
    "roll even: gain 1 icon / odd: wait": """
        Roll the die. If the result is even, gain 1 icon. If it is odd, miss a turn.
        Киньте кубик: якщо парне число — отримайте образ, якщо непарне — пропустіть хід.""",
    "roll 1: wait 2 / 3: text": "roll 1: wait 2, 3: text | roll 1: wait 2,3: text",
    "roll 1: threat death 2 / 3: text": "roll 1: threat death 2, 3: text",
    "lose 1 bread if none lose 1 rumour": """
        lose 1 bread, if none lose 1 rumour | Lose 1 bread. If you have none, lose 1 rumour instead.
        Lose 1 bread, or if you have no bread, 1 rumour | Lose 1 bread, or 1 rumour if you have none
        lose 1 bread; if you don't have any, then you lose 1 rumour
        lose 1 bread, if you can't, lose 1 rumour | lose bread, if there is no bread lose rumour
        Lose 1 bread (if you have none, 1 rumour). | Lose 1 bread (or 1 rumour if you have none)
        Lose 1 bread; failing that, 1 rumour | Віддайте 1 хліб, за його відсутності — 1 молву
        lose 1 bread if you have any, otherwise lose 1 rumour
        Віддайте 1 хліб. Якщо хліба немає, віддайте 1 молву. | віддай хліб, а як нема — молву
        Віддайте хліб, а якщо у вас його немає, то молву | віддайте хліб, якщо не маєте, молву
        Втрачаєте хліб; якщо немає хліба — втрачаєте молву | віддайте хліб, а якщо ні, то молву""",
    "lose 1 bread if none (lose 1 wax if none wait)": "lose bread; if none, wax; if none, wait",
    "wait then (lose 1 building if none go home) then text": """
        Wait and lose a building. If you have none, go home. Then text.""",
    "lay river here": """
        lay river here | Lay a river where you stand. | Place a river token on your cell
        Put a river under your figure | Lay a river on this square | Покладіть тут ріку.
        Покладіть жетон «Ріка» на свою клітинку | поклади річку там, де стоїш
        Покладіть ріку під свою фігурку | Покладіть сюди ріку | Тут покладіть ріку
        Покладіть ріку на клітинку, на якій стоїте""",
    "lay river": "You may lay a river on any free cell | Покладіть ріку будь-де",
    "lay village": "Lay a village here. | Покладіть своє «Село» на цю клітинку",
    "lose all bread": """
        lose all bread | You lose all of your bread. | The player loses all their bread
        Lose all the bread you have | Give all your bread away | Віддайте весь хліб, який маєте
        Ви втрачаєте весь запас хліба
        Віддайте весь хліб | Ви втрачаєте увесь свій хліб! | віддай усі хліби""",
    "lose all wax then lose all salt": "lose all your wax and salt | віддайте весь віск і сіль",
    "lose all wax then lose 1 icon": "lose all wax and an icon | віддайте весь віск та образ",
    "lose 1 silver then wait": "Pay 1 silver and miss a turn | Заплатіть 1 срібло і пропустіть хід",
    "lose all good": "Lose all your goods | віддайте всі ресурси",
}
# A problem's code, and wordings that have it.
REFUSALS = {
    "other_player": """
        Each player gains 1 bread | Take 1 wax from the player on your left | steal 1 silver
        Everyone misses a turn | All players go home | Give 1 bread to another player
        A player loses 1 wax | The richest player loses 1 silver | Swap places with an opponent
        Усі гравці отримують 1 хліб | віддайте іншому гравцеві 1 віск | Кожен віддає 1 хліб
        Заберіть у сусіда 1 сіль | Усі пропускають хід | Наступний гравець пропускає хід
        gain 1 wax, and the others lose 1 | Поміняйтеся місцями | Гравець ліворуч ходить ще раз""",
    "gain_or_lose": """
        Заберіть 1 хліб | take away 1 bread | It takes 2 of your bread | Бере 2 ваші хліби""",
    "loss_as_price": """
        You may give 2 bread, then take 1 icon | Можете віддати 2 хліби і отримати образ""",
    "exception": "Lose all your goods but bread",
    "unclear_list": "gain 1 bread and 1 wax or 1 salt | віддайте хліб або віск, сіль",
    "unclear_amount": """
        gain 2 bread and wax | отримайте 2 хліби й воску | lose 2 monks and icons | Lose your goods
        Втрачаєте свої товари | Lose your bread""",
    "unclear_faces": "roll 1: threat death 1, 2, 3: wait | roll 1: threat death 1,2,3: wait",
    "unclear_otherwise": "lose 1 bread, otherwise wait | заплатіть 1 віск, інакше йдіть додому",
    "unclear_cannot": "lose 2 bread, if you can't, wait",
    "unclear_may": "You may wait or go home",
    "unclear_reach": """
        lose 1 bread, if none lose 1 wax, then go home | lose 1 bread, if none wait or go home
        Roll a die. On a 6, gain 1 icon. Move again.""",
    "condition": """
        lose 1 bread and 1 wax, if none wait | lose 1 bread, if you have no wax, wait
        gain 1 bread, if none wait | If you have 3 bread, gain 1 icon | gain 1 wax if you have any
        Якщо маєте богатиря, отримайте образ | lose 1 bread or 1 wax, if none wait""",
    "river_in_list": "lay a river and a village here",
    "many_buildings": "lose all buildings",
    "bad_faces": "threat death 1, 7 | threat death 1, 1-2 | roll 0, 1: wait",
    "incomplete": """
        Roll again | go back | Roll 2 dice, 5: wait | Roll: even — 1 bread | move 2 cells""",
    "unknown": "Don't move again | Не пропускайте хід | They take 1 bread | Вам віддають 1 хліб",
    "unknown_supply": "give you 1 bread | gain all bread | віддає вам 1 хліб | take their bread",
    "spare_words": "lose 1 bread for each monk | gain 1 wax instead of bread",
}


def each_of(table):
    return [
        (wording.strip(), key)
        for key, wordings in table.items()
        for wording in re.split("[|\n]", wordings.strip())
    ]


@pytest.mark.parametrize(("printed", "stored"), each_of(WORDINGS))
def test_a_card_means_what_it_says(printed, stored):
    assert format_effect(parse_effect(printed)) == stored


@pytest.mark.parametrize(("printed", "code"), each_of(REFUSALS))
def test_a_card_that_is_unclear_or_beyond_the_table_is_refused_with_the_reason(printed, code):
    with pytest.raises(EditionError) as refusal:
        parse_effect(printed)
    assert refusal.value.problems[0].code == f"effect.{code}"
    assert str(refusal.value).startswith('"')


def test_a_card_that_touches_another_player_is_said_to_be_a_text_card():
    with pytest.raises(EditionError, match=r"touches another player.*Make it a text card"):
        parse_effect("Each player gains 1 bread")


def test_the_manuals_printed_cards_are_read_and_refused_as_it_says():
    section = MANUAL.read_text("utf-8").split("## As cards are printed")[1].split("## ")[0]
    read, refused = (re.findall(r"\| (.+) \| (.+) \|", part) for part in section.split("| Refused"))
    assert min(len(read), len(refused)) > 5
    for printed, stored in read[1:]:
        assert f"`{format_effect(parse_effect(printed))}`" == stored
    for printed, _ in refused:
        with pytest.raises(EditionError):
            parse_effect(printed)


def test_a_ukrainian_mistake_gets_a_ukrainian_example():
    with pytest.raises(EditionError, match="поверніться на свою арку"):
        parse_effect("Поверніться")


@pytest.mark.parametrize("size", range(1, 7))
def test_any_faces_can_be_listed(size):
    for faces in combinations(range(1, 7), size):
        listed = ", ".join(map(str, faces))
        threat, roll = cards.Threat(faces, ()), cards.ByDie(((faces, cards.Wait()),))
        assert parse_effect(f"threat death {listed}") == threat
        assert parse_effect(f"киньте кубик: {listed}: пропустіть хід") == roll
        assert effect_from_data(effect_to_data(roll)) == roll


def test_no_spelling_has_two_meanings():
    spellings = Counter(form for meaning, forms in FORMS.items() for form in {meaning, *forms})
    assert [form for form, meanings in spellings.items() if meanings > 1] == []


def test_any_effect_reads_back_the_same_from_ukrainian():
    for effect in map(valid_effect, range(400)):
        text = format_effect(effect, "uk")
        assert parse_effect(text) == effect
        assert not re.search("[a-z]", text)


@pytest.mark.parametrize(
    "text",
    [
        "отримайте 1 молву, потім віддайте 22 хліби, потім віддайте 12 хлібів",
        "заплатіть 2 солі і 1 віск, щоб отримати 1 помічника на вибір",
        "віддайте все срібло, а якщо немає, то пропустіть 5 ходів",
        "киньте кубик: парне: покладіть ріку тут; 1 або 5: лихо: загибель 1-2, відкуп 6",
    ],
)
def test_ukrainian_is_written_with_the_right_endings(text):
    assert format_effect(parse_effect(text), "uk") == text


def test_an_effect_that_is_too_long_in_ukrainian_is_written_in_english():
    effect = cards.Series((cards.Gain(1, Thing.BLESSING), cards.GoHome()) * 25)
    assert format_effect(effect, "uk") == format_effect(effect)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_key_has_an_example_of_every_effect(language):
    key = effect_key(language)
    assert {type(parse_effect(example)) for example, _ in key} == set(get_args(cards.Effect))
    assert {text.isascii() for row in key for text in row} == {language == "en"}
