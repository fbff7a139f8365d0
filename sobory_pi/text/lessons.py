"""Words for the lessons, which explain the rules one at a time."""

from sobory_pi.announcements.lessons import Lesson
from sobory_pi.game.record import HouseRules
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.pages import PageText
from sobory_pi.text.translator import Translator

_LESSONS = {
    Lesson.RUMOUR: (
        phrase("Rumour"),
        "gain-rumour",
        phrase("It is your good name. One comes every turn, to spend."),
    ),
    Lesson.EVEN_ROLL: (
        phrase("An even roll"),
        "dice",
        phrase("2, 4 and 6 are even, and bring luck."),
    ),
    Lesson.RECRUIT: (
        phrase("Your arch"),
        "arch",
        phrase("Call new monks here. Big buildings need them."),
    ),
    Lesson.HARVEST: (
        phrase("Your own land"),
        "village",
        phrase("Come back here, and an even roll brings more."),
    ),
    Lesson.RIVER: (
        phrase("A river"),
        "river",
        phrase("Roll as you enter it. An even roll takes you across."),
    ),
    Lesson.WINDFALL: (
        phrase("A windfall"),
        "windfall",
        phrase("Nobody can step on it. Go round."),
    ),
    Lesson.FAIR: (
        phrase("A fair"),
        "fair",
        phrase("Swap goods here, as many times as you like."),
    ),
    Lesson.THREAT: (
        phrase("A threat"),
        "threat",
        phrase("The die decides. A ransom or a helper may save you."),
    ),
    Lesson.HELPER: (
        phrase("A helper"),
        "bogatyr",
        phrase("He saves you from one threat, and then goes."),
    ),
    Lesson.LIFE: (
        phrase("A life"),
        "book",
        phrase("It is a book about a monk who died. It is worth a point."),
    ),
    Lesson.ICON: (
        phrase("An icon"),
        "hermit",
        phrase("It is a holy picture, and is worth a point."),
    ),
    Lesson.BLESSING: (
        phrase("A blessing"),
        "bishop",
        phrase("The church and the temple each need one."),
    ),
    Lesson.ARTEL: (
        phrase("An artel"),
        "artel",
        phrase("They are builders, for the belfry and the temple."),
    ),
    Lesson.BUILDING: (
        phrase("Your monastery"),
        "monastery-5",
        phrase("Each building in it is worth a point."),
    ),
    Lesson.LANDING: (
        phrase("Your move"),
        "figure",
        phrase("Move one step, then pick where you are."),
    ),
    Lesson.PAPER_CARD: (
        phrase("Your card"),
        "card-back",
        phrase("Look for tokens and threats with {prev}, the rest with {next}"),
    ),
}
_RIVER_THAT_HOLDS = phrase("Roll to leave it. An odd roll holds you for a turn.")


def lesson_text(tr: Translator, lesson: Lesson, rules: HouseRules) -> PageText:
    title, picture, line = _LESSONS[lesson]
    if lesson is Lesson.RIVER and rules.river == "hold":
        line = _RIVER_THAT_HOLDS
    return PageText(tr.say(title), (tr.say(line),), picture)
