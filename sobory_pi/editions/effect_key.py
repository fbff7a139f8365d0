"""A key to the effects, for a downloaded sheet: an example of each, and what it means."""

from sobory_pi.editions.effect_text import format_effect, parse_effect
from sobory_pi.languages import Language

# An example, and its meaning in English and in Ukrainian.
_KEY = (
    ("gain 2 bread",
     "You get that many. Also rumour, wax, salt, silver, monk, blessing, artel, retainer, "
     "bogatyr, icon and life.",
     "Отримуєте стільки. Так само молву, віск, сіль, срібло, монаха, благословення, артіль, "
     "дружинника, богатиря, образ і житіє."),
    ("lose 1 wax", "You lose that many, or as many as you have.",
     "Віддаєте стільки або скільки маєте."),
    ("gain 1 any helper", "You pick a retainer or a bogatyr.",
     "Вибираєте дружинника або богатиря."),
    ("lose 2 any good", "You pick from bread, wax, salt and silver.",
     "Вибираєте з хліба, воску, солі та срібла."),
    ("lose all bread", "You lose all that you have of it.", "Віддаєте все, скільки маєте."),
    ("lose 1 building", "Your latest building goes.", "Зникає ваша остання будівля."),
    ("lay village", "The token goes on your cell. Also saltworks, fortress, fair and windfall.",
     "Жетон лягає на вашу клітинку. Так само солеварня, фортеця, ярмарок і бурелом."),
    ("lay river", "You may lay a river on any free cell.",
     "Можете покласти ріку на будь-яку вільну клітинку."),
    ("lay river here", "The river goes under your figure.", "Ріка лягає під вашу фігурку."),
    ("clear windfall", "You may clear any one windfall.", "Можете прибрати будь-який бурелом."),
    ("wait 2", "You miss that many moves.", "Пропускаєте стільки ходів."),
    ("go home", "Your figure returns to its arch.", "Фігурка повертається на свою арку."),
    ("move again", "You make one more move.", "Ходите ще раз."),
    ("threat death 1-2 ransom 3-4", "You roll for death or a ransom. Either may be left out.",
     "Кубик вирішує, чи буде загибель або відкуп. Можна вказати лише щось одне."),
    ("text",
     "The table shows the card's text, and you play it yourselves. Use it for any card that "
     "touches another player.",
     "Стіл показує текст картки, а виконуєте її ви самі. Так записують усі картки, що "
     "стосуються інших гравців."),
    ("nothing", "Nothing happens.", "Нічого не відбувається."),
    ("gain 1 wax then wait", "One after the other.", "Спершу одне, потім друге."),
    ("gain 1 wax or gain 1 salt", "You choose one.", "Вибираєте щось одне."),
    ("roll 1 or 6: gain 1 icon / 2-3: wait", "The die chooses. Other faces bring nothing.",
     "Вирішує кубик. Якщо випаде інше число, нічого не відбувається."),
    ("pay 2 bread to gain 1 icon", "You may pay, if you can.",
     "Можете заплатити, якщо маєте чим."),
    ("lose 1 bread if none lose 1 rumour", "The second happens only if you have none of the first.",
     "Друге відбувається, лише якщо першого у вас зовсім немає."),
)  # fmt: skip


def effect_key(language: Language) -> list[tuple[str, str]]:
    """Returns an example of each effect as it is typed, and what it means."""
    return [
        (format_effect(parse_effect(example), language), ukrainian if language == "uk" else english)
        for example, english, ukrainian in _KEY
    ]
