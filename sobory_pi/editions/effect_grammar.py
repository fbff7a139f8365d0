"""Parses an effect's words by this grammar, which lists the loosest rule first.

series = choice {"then" choice}
choice = chain {"or" chain}
chain  = step {"and" step}
step   = "(" series ")" | "roll" {FACES ":" series} | "pay" PRICE ["to" chain] | simple effect
"""

import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from sobory_pi.editions.effect_words import cure_for, normalise, words_of
from sobory_pi.errors import EditionError, Problem
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import EVEN, ODD, Effect, Faces
from sobory_pi.game.things import Kind, Thing

DEEPEST = 4
"""How many series, choices, rolls and prices may lie one inside another."""
MOST_OPTIONS = 6
LARGEST_AMOUNT = 999
MOST_REPEATS = 9
"""The most moves to miss, and the most things to pick one at a time."""
TOKENS = (Place.VILLAGE, Place.SALTWORKS, Place.FORTRESS, Place.FAIR, Place.RIVER, Place.WINDFALL)
PAYABLE = tuple(thing for thing in Thing if thing is not Thing.MONK)

# Brackets that change nothing are allowed, but only so many that Python's stack is safe.
_MOST_NESTED_STEPS = 4 * DEEPEST
END = "the end"
NAMED_FACES = {"even": EVEN, "odd": ODD}

Name = TypeVar("Name", bound=str)


def faces_named(word: str) -> Faces:
    """Returns the die faces that the word names, if any."""
    if found := re.fullmatch(r"([1-6])(?:-([1-6]))?", word):
        return tuple(range(int(found[1]), int(found[2] or found[1]) + 1))
    return NAMED_FACES.get(word, ())


class _WordReader:
    """Reads an effect word by word, and says what is wrong with the words that it stops at."""

    def __init__(self, text: str) -> None:
        self._text = normalise(text)
        self._words = words_of(self._text)
        self._at = 0
        self._clause = 0
        self._example = ""

    def peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._words[at].meaning if at < len(self._words) else END

    def take(self, meaning: str) -> bool:
        found = self.peek() == meaning
        self._at += found
        return found

    def begin_clause(self) -> None:
        """Starts a clause. An error quotes from here."""
        self._clause, self._example = self._at, ""

    def one_of(self, known: Sequence[Name], code: str) -> Name:
        """Reads one of the known words. Any other is a problem with this `code`."""
        if self.peek() == END and self._example:
            self.incomplete()
        if self.peek() not in known:
            self.fail(code, cure=cure_for(self._spelling, known))
        return next(name for name in known if self.take(name))

    def amount(self, most: int) -> int:
        """Reads a number if one is written, and else gives 1."""
        word = self.peek()
        if not word[0].isdigit() or word.endswith(":"):
            return 1
        if not re.fullmatch(r"[1-9][0-9]{0,2}", word) or int(word) > most:
            self.fail("effect.bad_amount", most=most, word=self._spelling)
        self._at += 1
        return int(word)

    def faces(self) -> Faces:
        if self.peek() == END:
            self.incomplete()
        if not (faces := faces_named(self.peek().removesuffix(":"))):
            self.fail("effect.bad_faces", word=self._spelling)
        self._at += 1
        return faces

    def incomplete(self) -> NoReturn:
        self.fail("effect.incomplete", example=self._example)

    def fail(self, code: str, ahead: int = 1, **values: object) -> NoReturn:
        """Raises a problem that quotes the clause as far as it is read, and `ahead` words more."""
        words = self._words[self._clause : self._at + ahead]
        clause = self._text[words[0].start : words[-1].end] if words else self._text
        raise EditionError(Problem(code, text=clause, **values))

    @property
    def _spelling(self) -> str:
        return "".join(self._text[w.start : w.end] for w in self._words[self._at : self._at + 1])


class EffectParser(_WordReader):
    """Builds an effect from its text, with a method for each rule of the grammar."""

    _nested = 0

    def parse(self) -> Effect:
        effect = self._series()
        if self.peek() != END:
            self.fail("effect.spare_words")
        return effect

    def _series(self) -> Effect:
        return self._joined("then", self._choice, cards.Series)

    def _choice(self) -> Effect:
        effect = self._joined("or", self._chain, cards.Either)
        if isinstance(effect, cards.Either) and len(effect.options) > MOST_OPTIONS:
            self.fail("effect.many_options", ahead=0, most=MOST_OPTIONS)
        return effect

    def _chain(self) -> Effect:
        return self._joined("and", self._step, cards.Series)

    def _joined(
        self, conjunction: str, part: Callable[[], Effect], kind: type[cards.Series | cards.Either]
    ) -> Effect:
        found: list[Effect] = []
        while not found or self.take(conjunction):
            effect = part()
            found += cards.parts(effect) if isinstance(effect, kind) else [effect]
        return kind(tuple(found)) if len(found) > 1 else found[0]

    def _step(self) -> Effect:
        self._nested += 1
        if self._nested > _MOST_NESTED_STEPS:
            self.fail("effect.too_deep", most=DEEPEST)
        if self.take("("):
            effect = self._series()
            if not self.take(")"):
                self.fail("effect.open_bracket")
        elif self.peek() == END:
            self.fail("effect.missing")
        else:
            effect = self._any_clause()
        if isinstance(effect, cards.Loss) and self.take("if"):
            self._example = "lose 1 bread if none lose 1 rumour"
            effect = self._ending("none", effect)
            assert isinstance(effect, cards.Loss)
            effect = cards.IfNone(effect, self._chain())
        self._nested -= 1
        return effect

    def _any_clause(self) -> Effect:
        # Each verb has an example for the errors, and a reader of the words that follow it.
        verbs: dict[str, tuple[str, Callable[[], Effect]]] = {
            "gain": ("gain 2 bread", lambda: self._gain_or_lose(cards.Gain, cards.GainAny)),
            "lose": ("lose 1 bread", self._lose),
            "lay": ("lay village", self._lay),
            "clear": ("clear windfall", lambda: self._ending("windfall", cards.ClearWindfall())),
            "wait": ("wait", self._wait),
            "go": ("go home", lambda: self._ending("home", cards.GoHome())),
            "move": ("move again", lambda: self._ending("again", cards.MoveAgain())),
            "threat": ("threat death 1-2 ransom 3-4", self._threat),
            "roll": ("roll even: gain 1 wax / odd: wait", self._roll),
            "pay": ("pay 2 bread to gain 1 icon", self._offer),
            "text": ("text", cards.Text),
            "nothing": ("nothing", cards.Nothing),
        }
        self.begin_clause()
        if self.take("home"):
            return cards.GoHome()
        if self.take("again"):  # «Ще один хід».
            self.take("1")
            self.take("move")
            return cards.MoveAgain()
        self._example, read = verbs[self.one_of(list(verbs), "effect.unknown")]
        return read()

    def _ending(self, word: str, effect: Effect) -> Effect:
        if not self.take(word):
            self.incomplete()
        return effect

    def _gain_or_lose(
        self, named: type[cards.Gain | cards.Lose], picked: type[cards.GainAny | cards.LoseAny]
    ) -> Effect:
        self.take("any")
        ahead = {self.peek(), self.peek(1) if self.peek()[0].isdigit() else ""}
        if not ahead & {"any", *Kind}:
            amount = self.amount(LARGEST_AMOUNT)
            return named(amount, self.one_of(list(Thing), "effect.unknown_supply"))
        amount = self.amount(MOST_REPEATS)
        self.take("any")
        return picked(amount, self.one_of(list(Kind), "effect.unknown_kind"))

    def _lay(self) -> Effect:
        place = self.one_of(TOKENS, "effect.unknown_token")
        is_here = self.take("here")
        return cards.LayRiverHere() if is_here and place is Place.RIVER else cards.Lay(place)

    def _lose(self) -> Effect:
        if self.take("all"):
            known: list[Thing | Kind] = [*Thing, *Kind]
            return cards.LoseAll(self.one_of(known, "effect.unknown_supply"))
        if "building" not in (self.peek(), self.peek(1)):
            return self._gain_or_lose(cards.Lose, cards.LoseAny)
        if not self.take("1") and self.peek() != "building":
            self.fail("effect.many_buildings", ahead=2)
        return self._ending("building", cards.LoseBuilding())

    def _wait(self) -> Effect:
        moves = self.amount(MOST_REPEATS)
        self.take("move")
        return cards.Wait(moves)

    def _threat(self) -> Effect:
        ranges: dict[str, Faces] = {}
        while not ranges or self.peek() in ("death", "ransom"):
            part = self.peek()
            if part not in {"death", "ransom"} - ranges.keys():
                self.incomplete()
            self.take(part)
            ranges[part] = self.faces()
        threat = cards.Threat(ranges.get("death", ()), ranges.get("ransom", ()))
        if both := set(threat.death) & set(threat.ransom):
            self.fail("effect.death_and_ransom", ahead=0, face=min(both))
        return threat

    def _roll(self) -> Effect:
        if not self.peek().endswith(":"):
            self.incomplete()
        outcomes: list[tuple[Faces, Effect]] = []
        while self.peek().endswith(":"):
            self.begin_clause()
            faces = self.faces()
            if twice := [face for taken, _ in outcomes for face in taken if face in faces]:
                self.fail("effect.second_outcome", ahead=0, face=twice[0])
            outcomes.append((faces, self._series()))
        return cards.ByDie(tuple(outcomes))

    def _offer(self) -> Effect:
        price: dict[Thing, int] = {}
        while not price or self._price_goes_on():
            amount = self.amount(LARGEST_AMOUNT)
            thing = self.one_of(PAYABLE, "effect.unpayable")
            if thing in price:
                self.fail("effect.repeated_price", ahead=0, thing=thing)
            price[thing] = amount
        rewarded = self.take("to") or self.take("and")
        return cards.Offer(price, self._chain() if rewarded else cards.Nothing())

    def _price_goes_on(self) -> bool:
        after = self.peek(1)
        return (after.isdigit() or after in PAYABLE) and (self.take("and") or self.take("then"))
