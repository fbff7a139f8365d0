"""The words of the effect language, in English and in Ukrainian as people inflect it."""

# Endings that many Ukrainian words share. The first of a verb's is the polite imperative.
_AJ = "йте/й/ймо/ти/ю/єш/є/ємо/єте/в/ла/ли/тиму/тимеш/тиме/тимемо/тимете"
_UJ = "уйте/уй/уймо/увати/ую/уєш/ує/уємо/уєте/ував/увала/ували/уватимеш/уватиме/уватимете"
_YT = "ити/иш/ить/имо/ите/ив/ила/или"
_ESH = "іть/и/імо/у/еш/е/емо/ете"
_DAT = "йте/й/ймо/ти/м/си/сть/мо/сте/в/ла/ли/но/вай/вайте/ваймо/вати/ю/єш/є/ємо/єте"
_DAT += "/вав/вала/вали/ватимеш/ватиме/ватимете"
_HARD = "а/у/ом/ові/и/ів/ам/ами/ах"
_SOFT = "ю/я/і/ею/ям/ями/ях"
_FEMININE = "у/а/и/і/ою/ам/ами/ах"
_ADJECTIVE = "ий/ого/ому/им/ім/а/ої/ій/у/ою/е/і/их/ими"
_TEEN = "ь/и/ьох/ьом/ьма/ьома"

# A meaning, and its other spellings. "хліб/а/и" stands for хліб, хліба and хліби; "сол-і/ю" for
# солі and солю. The first Ukrainian one is what a suggestion offers.
_VERBS = {
    "gain": f"отрима-{_AJ}/ють/но отрим-{_UJ}/ують одерж-іть/и/імо/у/иш/ить/имо/ите "
    f"одержа-ти/в/ла/ли/но одерж-{_UJ} візьм-{_ESH} взя-ти/в/ла/ли/то "
    f"узя-ти/в/ла/ли бер-{_ESH} бра-ти/в/ла/ли "
    f"здобу-дьте/дь/дьмо/ти/ду/деш/де/демо/дете/в/ла/ли здобува-{_AJ} "
    f"знаход-ьте/ь/{_YT} знайд-{_ESH} знай-ти/шов/шла/шли "
    "gain-s/ed get/s got take/s/n took receive/s/d collect/s/ed earn/s/ed find/s found",
    "lose": f"втра-тьте/ть/тьмо/чу/тять/чено втрат-{_YT} втрача-{_AJ}/ють "
    f"утра-тьте/ть/тьмо/чу/тять/чено утрат-{_YT} утрача-{_AJ}/ють відда-{_DAT} "
    f"відпуст-іть/и/імо/{_YT} відпущу відпуска-{_AJ} скин-ьте/ь/ути скида-{_AJ} "
    f"губ-{_YT} загуб-{_YT} los-es/t discard/s/ed forfeit/s/ed",
    "give": "give-s/n gave",
    "lay": f"поклад-{_ESH} покла-сти/в/ла/ли клад-{_ESH} класти постав/те/мо/лю постав-{_YT} "
    f"став/те/лю став-{_YT} виклад-{_ESH} викла-сти/в/ла/ли виклада-{_AJ} розміст-іть/и/{_YT} "
    "збуду-йте/й/вати/єте/єш побуду-йте/й/вати/єте/єш lays laid build/s place/s/d put/s",
    "clear": f"прибер-{_ESH} прибра-ти/в/ла/ли прибира-{_AJ} розчист-іть/и/імо/ьте/ь/{_YT} "
    f"розчищу розчища-{_AJ} clear-s/ed remove/s/d",
    "wait": f"пропуст-іть/и/імо/ять/{_YT} пропущ-у/ено пропуска-{_AJ}/ють пропуск чека-{_AJ} "
    f"зачека-{_AJ} почека-{_AJ} перечека-{_AJ} wait-s/ed miss/es/ed skip/s/ped",
    "stand": "стій/те сто-яти/ю/їш/їть/їмо/їте stands stay/s sit/s rest/s",
    "go": f"ід-{_ESH} йд-{_ESH} піді-ть/мо під-и/у/еш/е/емо/ете іти йти піти піш-ов/ла/ли "
    f"верн-{_ESH}/ути поверн-{_ESH}/ути/ув/ула/ули поверта-{_AJ} верта-{_AJ} "
    f"вируша-{_AJ} руша-{_AJ} перейд-{_ESH} перейти перемісти/ти перемістіть переміща-{_AJ} "
    "goes went return/s/ed",
    "move": f"ход-іть/и/імо/{_YT}/у/ів/і/ом/ам/ами/ах ходжу хід крок/и/ів/у "
    f"поход-іть/и/{_YT} гра-{_AJ} "
    f"зігра-{_AJ} move-s/d turn/s play/s",
    "make": f"зроб-іть/и/імо/лю/{_YT} роб-іть/и/імо/лю/{_YT} makes made",
    "threat": f"загроз-{_FEMININE} напад/у лих-о/а threats",
    "roll": f"кин-ьте/ь/ьмо/ути/у/еш/е/емо/ете/ув/ула/ули кида-{_AJ} кидок кидк-у/а "
    "roll-s/ed throw/s threw",
    "pay": f"заплат-іть/и/імо/{_YT} заплачу сплат-іть/и/імо/{_YT} сплачу сплач-{_UJ} "
    f"плат-іть/и/імо/{_YT} плачу pays paid spend/s spent",
    "nothing": "нічого",
    "text": "текст",
    "gain-or-lose": f"забер-{_ESH}/уть забра-ти/в/ла/ли забира-{_AJ}/ють",
}
_NOUNS = {
    "good": f"товар/{_HARD}/і ресурс/{_HARD}/і goods resource/s",
    "helper": f"помічник/{_HARD} helpers",
    "building": f"будівл-{_SOFT} будівель споруд/{_FEMININE} будов/{_FEMININE} buildings",
    "rumour": f"молв-{_FEMININE} молв rumours rumor/s",
    "bread": f"хліб/{_HARD}/і breads",
    "wax": f"віск воск-{_HARD}",
    "salt": "сіль сол-і/ей/ям/ями/ях сіллю",
    "silver": "срібл-о/а/у/і/ом срібел",
    "monk": f"монах/{_HARD} чернець ченц-я/і/ів/ю/ем/еві/ям/ями/ях monks",
    "blessing": "благословен-ня/ь/ню/ні/ням/нями/нях blessings",
    "artel": "артіл-ь/і/ей/лю/ям/ями/ях artels",
    "retainer": f"дружинник/{_HARD} retainers",
    "bogatyr": "богатир/я/і/ів/ю/ем/еві/ям/ями/ях bogatyrs",
    "icon": f"образ/{_HARD}/і ікон/{_FEMININE} icons",
    "life": "житі-є/я/й/ю/єм/ям/ями/ях житії житт-я/ів/ю/і/ям/ями/ях lives",
}
_TOKENS = {
    "village": "сел-о/а/у/і/ом",
    "saltworks": f"солеварн-{_SOFT}",
    "fortress": f"фортец-{_SOFT}",
    "fair": "ярмар-ок/ку/ка/ком/кові",
    "river": f"рік-{_FEMININE} ріці річк-{_FEMININE} річці",
    "windfall": f"бурелом/{_HARD}/і windfalls",
}
_NUMBERS = {
    "1": "один одн-у/а/е/о/і/их/ого/ому/им/ієї/ої/ій/ією/ою/ім одиниц-я/ю одиничк-а/у one",
    "2": "два дві дво-х/м/ма/є двійк-а/у two",
    "3": "три трьо-х/м/ма троє трійк-а/у three",
    "4": "чотири чотир-ьох/ьом/ма четверо четвірк-а/у four",
    "5": f"пят-{_TEEN}/еро пятірк-а/у five",
    "6": "шіст-ь/ьох/ьом/ьма/ьома шест-и/еро шістк-а/у six",
    "7": "сім/ох/ом/ома сем-и/еро/ьма seven",
    "8": "вісім/ома вісьм-ох/ом/а/ома восьм-и/еро eight",
    "9": f"девят-{_TEEN}/еро nine",
    "10": f"десят-{_TEEN}/еро ten",
    "11": f"одинадцят-{_TEEN} eleven",
    "12": f"дванадцят-{_TEEN} twelve",
    "13": f"тринадцят-{_TEEN} thirteen",
    "14": f"чотирнадцят-{_TEEN} fourteen",
    "15": f"пятнадцят-{_TEEN} fifteen",
    "16": f"шістнадцят-{_TEEN} sixteen",
    "17": f"сімнадцят-{_TEEN} seventeen",
    "18": f"вісімнадцят-{_TEEN} eighteen",
    "19": f"девятнадцят-{_TEEN} nineteen",
    "20": f"двадцят-{_TEEN} twenty",
}
_JOINING_WORDS = {
    "then": "потім далі тоді afterward/s",
    "and": "і й та а але i but plus &",
    "or": "або чи",
    "to": "щоб/и аби",
    "if": "якщо коли як якби when",
    "otherwise": "інакше else",
    "instead": "натомість замість",
    "after": "після",
    "choice": "вибір вибер-іть/и вибрати обер-іть/и обрати choose/s either",
}
_OTHER_WORDS = {
    # Who does it, and whether they must.
    "you": "ви ти я ми вас тебе себе we youll youve",
    "to-you": "вам тобі мені нам",
    "player": "гравець",
    "must": "треба потрібно слід необхідно доведеться мус-иш/ите/ить/имо мушу повин-ен/на/ні "
    "буд-у/еш/е/емо/ете нехай хай will shall should need/s",
    "have": "ма-ю/єш/є/ємо/єте/тимеш/тимете є has",
    "may": "мож-ете/еш/е/емо/у/на can",
    "not": "не ні no dont doesnt havent hasnt",
    "cannot": "cant",
    "none": "нема/є",
    "their": "його її їх нього неї них цього his her its it them that this цю цій",
    # Other players.
    "players": "гравц-я/і/ів/ю/ем/еві/ям/ями/ях суперни-к/ка/ку/ки/ків/кові/ком/кам "
    "сусід/а/у/и/ів/ові/ом/ам/і/ці/ка/ки ліворуч праворуч зліва справа хтось когось комусь "
    "вкра-діть/ди/сти/деш/дете укра-діть/ди/сти/деш/дете крад-еш/ете помін-яйтеся/яйся/ятися "
    "місцями opponent/s rival/s neighbour/s neighbor/s everyone everybody someone somebody "
    "anyone anybody others steal/s stole",
    "swap": "swaps switch change trade exchange",
    "other": f"інш-{_ADJECTIVE}",
    "each": f"кожен кожн-{_ADJECTIVE} every",
    # How many.
    "any": f"будьяк-{_ADJECTIVE}",
    "all": "весь увесь вс-ю/я/е/і/іх/ього/ієї/ім/іма ус-ю/я/е/і/іх/ього/ієї/ім/іма",
    "again": f"ще знов/у повторн-{_ADJECTIVE}/о додатков-{_ADJECTIVE}/о another extra additional",
    "more": "більше вище higher",
    "less": "менше нижче lower",
    "next": f"наступн-{_ADJECTIVE}",
    "latest": "останн-ю/я/ьої last newest",
    "plus-sign": "плюс +",
    "minus-sign": "мінус minus -",
    # Where.
    "home": "додому",
    "start": f"старт/у/і стартов-у/ої початок початку початков-у/ої арк-{_FEMININE} арці arch "
    "starting beginning",
    "back": "назад",
    "here": "тут сюди",
    "where": "де",
    "which": "як-ий/у/е/і/ій",
    "absence": "відсутності",
    "for": "за",
    "there": "там туди",
    "anywhere": "будьде будькуди",
    "free": "вільн-у/ій/е/ому empty",
    "cell": "клітин-ку/ці/ки/у/і позиці-ю/ї position місц-е/і/я пол-е/і square space spot",
    "figure": f"фігурк-{_FEMININE} фігур-у/ою фішк-{_FEMININE} pawn",
    "on": "на у в до in at onto",
    "from": "від з із зі",
    "result": "результат/і",
    "under": "під beneath",
    "bank": "банк/у запас/у/и supply",
    "round": "коло кол-а кіл rounds",
    # The die.
    "die": "кубик/а/у",
    "is": "випад-е/уть випада-є/ють випа-ло/ла/в/ли викин-ете/еш/ули покаже are shows",
    "even": f"парн-е/{_ADJECTIVE} чет",
    "odd": f"непарн-е/{_ADJECTIVE} нечет",
    "death": "смерт-ь/і загибел-ь/і",
    "ransom": "викуп/у відкуп/у",
    "happens": "відбувається стається відбудеться станеться",
    "a": "an",
}
FILLER = ""
"""The meaning of a word that changes nothing."""
_FILLERS = (
    "раз свій сво-ю/є/ї/го/їх/єї/їй/єму/єю ваш/у/а/е/і/их/ого/ої/ій твій тво-ю/я/є/ї/го "
    "собі то б би також теж зараз негайно одразу відразу жетон/а/и число значення "
    "мішок мішк-и/ів поточн-у/ій наявн-ий/у/е/і straight directly current bag/s sack/s "
    "the your my our own of now also immediately please do does once time number token/s "
    'piece/s loaf loaves unit/s « » " “ ” „'
)


def _forms(spellings: str) -> list[str]:
    forms = []
    for spelling in spellings.split():
        first, *endings = spelling.split("/")
        stem, _, ending = first.partition("-")
        forms += [stem + end for end in (ending, *endings)] if stem else [spelling]
    return forms


def _reflexive(verbs: list[str]) -> list[str]:
    """Returns the forms in -ся and -сь, as in «поверніться» and «повертається»."""
    stems = [f"{verb}ть" if verb[-1] in "єе" and verb[-2] != "т" else verb for verb in verbs]
    return [stem + ending for stem in stems if not stem.isascii() for ending in ("ся", "сь")]


_SPELLINGS = _VERBS | _NOUNS | _TOKENS | _NUMBERS | _JOINING_WORDS | _OTHER_WORDS
FORMS = {meaning: _forms(text) for meaning, text in (_SPELLINGS | {FILLER: _FILLERS}).items()}
"""Each meaning's other spellings, in lower case and with no apostrophe or hyphen."""
FORMS["go"] += _reflexive(FORMS["go"])
VERBS = tuple(_VERBS)
NOUNS = tuple(_NOUNS)
"""The meanings of what can be gained or lost."""
