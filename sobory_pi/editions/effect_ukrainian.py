"""Writes an effect in Ukrainian, as a sentence that reads back as the same effect."""

from typing import NamedTuple, assert_never

from sobory_pi.editions.effect_faces import format_faces
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Effect
from sobory_pi.game.things import Kind, Thing


class Accusative(NamedTuple):
    """A noun as the object of a verb: after 1, after 2 to 4, after 5 or more, and with "all"."""

    one: str
    few: str
    many: str
    all: str


ACCUSATIVES: dict[Thing | Kind, Accusative] = {
    Thing.RUMOUR: Accusative("молву", "молви", "молви", "всю молву"),
    Thing.BREAD: Accusative("хліб", "хліби", "хлібів", "весь хліб"),
    Thing.WAX: Accusative("віск", "воску", "воску", "весь віск"),
    Thing.SALT: Accusative("сіль", "солі", "солі", "всю сіль"),
    Thing.SILVER: Accusative("срібло", "срібла", "срібла", "все срібло"),
    Thing.MONK: Accusative("монаха", "монахів", "монахів", "всіх монахів"),
    Thing.BLESSING: Accusative(
        "благословення", "благословення", "благословень", "всі благословення"
    ),
    Thing.ARTEL: Accusative("артіль", "артілі", "артілей", "всі артілі"),
    Thing.RETAINER: Accusative("дружинника", "дружинників", "дружинників", "всіх дружинників"),
    Thing.BOGATYR: Accusative("богатиря", "богатирів", "богатирів", "всіх богатирів"),
    Thing.ICON: Accusative("образ", "образи", "образів", "всі образи"),
    Thing.LIFE: Accusative("житіє", "житія", "житій", "всі житія"),
    Kind.GOOD: Accusative("ресурс", "ресурси", "ресурсів", "всі ресурси"),
    Kind.HELPER: Accusative("помічника", "помічників", "помічників", "всіх помічників"),
}
_MOVES = Accusative("хід", "ходи", "ходів", "всі ходи")
_TOKENS = {
    Place.VILLAGE: "село",
    Place.SALTWORKS: "солеварню",
    Place.FORTRESS: "фортецю",
    Place.FAIR: "ярмарок",
    Place.RIVER: "ріку",
    Place.WINDFALL: "бурелом",
}
_INFINITIVES = {
    "отримайте": "отримати",
    "віддайте": "віддати",
    "втратьте": "втратити",
    "покладіть": "покласти",
    "розчистіть": "розчистити",
    "пропустіть": "пропустити",
    "поверніться": "повернутися",
    "зробіть": "зробити",
    "киньте": "кинути",
    "заплатіть": "заплатити",
}


def in_ukrainian(effect: Effect) -> str:  # noqa: C901 - one case for each effect
    match effect:
        case cards.Lay(place):
            return f"покладіть {_TOKENS[place]}"
        case cards.LayRiverHere():
            return "покладіть ріку тут"
        case cards.ClearWindfall():
            return "розчистіть бурелом"
        case cards.Gain(amount, thing):
            return f"отримайте {_counted(amount, ACCUSATIVES[thing])}"
        case cards.Lose(amount, thing):
            return f"віддайте {_counted(amount, ACCUSATIVES[thing])}"
        case cards.GainAny(amount, kind):
            return f"отримайте {_counted(amount, ACCUSATIVES[kind])} на вибір"
        case cards.LoseAny(amount, kind):
            return f"віддайте {_counted(amount, ACCUSATIVES[kind])} на вибір"
        case cards.LoseAll(what):
            return f"віддайте {ACCUSATIVES[what].all}"
        case cards.LoseBuilding():
            return "втратьте будівлю"
        case cards.Wait(moves):
            return "пропустіть хід" if moves == 1 else f"пропустіть {_counted(moves, _MOVES)}"
        case cards.GoHome():
            return "поверніться на свою арку"
        case cards.MoveAgain():
            return "зробіть ще один хід"
        case cards.Threat(death, ransom):
            parts = (("загибель", death), ("відкуп", ransom))
            return "лихо: " + ", ".join(f"{word} {_faces(on)}" for word, on in parts if on)
        case cards.Text():
            return "текст"
        case cards.Nothing():
            return "нічого"
        case cards.Series(steps):
            return ", потім ".join(map(_bracketed, steps))
        case cards.Either(options):
            return " або ".join(map(_bracketed, options))
        case cards.ByDie(outcomes):
            return "киньте кубик: " + "; ".join(_outcome(*outcome) for outcome in outcomes)
        case cards.Offer():
            return _offer(effect)
        case cards.IfNone(loss, instead):
            return f"{in_ukrainian(loss)}, а якщо немає, то {_bracketed(instead)}"
    assert_never(effect)


def _counted(amount: int, noun: Accusative) -> str:
    last = 0 if 11 <= amount % 100 <= 14 else amount % 10
    return f"{amount} {noun.one if last == 1 else noun.few if 2 <= last <= 4 else noun.many}"


def _faces(faces: cards.Faces) -> str:
    text = format_faces(faces).replace(" or ", " або ")
    return {"even": "парне", "odd": "непарне"}.get(text, text)


def _bracketed(effect: Effect) -> str:
    text = in_ukrainian(effect)
    return text if isinstance(effect, cards.SimpleEffect | cards.Offer) else f"({text})"


def _outcome(faces: cards.Faces, effect: Effect) -> str:
    text = _bracketed(effect) if isinstance(effect, cards.ByDie) else in_ukrainian(effect)
    return f"{_faces(faces)}: {text}"


def _offer(offer: cards.Offer) -> str:
    price = (_counted(amount, ACCUSATIVES[thing]) for thing, amount in offer.price.items())
    paid = "заплатіть " + " і ".join(price)
    if offer.reward == cards.Nothing():
        return paid
    reward = _bracketed(offer.reward)
    for imperative, infinitive in _INFINITIVES.items():
        reward = reward.replace(imperative, infinitive)
    return f"{paid}, щоб {reward}"
