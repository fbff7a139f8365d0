"""Reads an effect word by word, and says what is wrong with the words that it stops at."""

import re
from collections.abc import Sequence
from typing import NoReturn, TypeVar

from sobory_pi.editions.effect_faces import faces_named
from sobory_pi.editions.effect_words import cure_for, language_of, normalise, words_of
from sobory_pi.errors import EditionError, Problem
from sobory_pi.game.cards import Faces

END = "the end"

# What an error offers for each verb, in English and in Ukrainian.
EXAMPLES = {
    "gain": ("gain 2 bread", "отримайте 2 хліби"),
    "lose": ("lose 1 bread", "віддайте 1 хліб"),
    "lay": ("lay village", "покладіть село"),
    "clear": ("clear windfall", "розчистіть бурелом"),
    "wait": ("wait", "пропустіть хід"),
    "go": ("go home", "поверніться на свою арку"),
    "move": ("move again", "ходіть ще раз"),
    "threat": ("threat death 1-2 ransom 3-4", "лихо: загибель 1-2, відкуп 3-4"),
    "roll": ("roll even: gain 1 wax / odd: wait", "киньте кубик: парне: +1 віск; непарне: нічого"),
    "pay": ("pay 2 bread to gain 1 icon", "заплатіть 2 хліби, щоб отримати 1 образ"),
    "if-none": ("lose 1 bread if none lose 1 rumour", "віддайте хліб, а якщо немає, то молву"),
}
# Words that explain a refusal better than the place where they stand.
_PROBLEMS_BY_WORD = {
    "gain-or-lose": "effect.gain_or_lose",
    "unclear-faces": "effect.unclear_faces",
    "otherwise:": "effect.unclear_otherwise",
    "if": "effect.condition",
    "if-any": "effect.condition",
    "if-none": "effect.condition",
    "if-not": "effect.condition",
}

Name = TypeVar("Name", bound=str)


class WordReader:
    """An effect's words, and how far they have been read."""

    def __init__(self, text: str, with_phrases: bool = True) -> None:
        self._text = normalise(text)
        self._words = words_of(self._text, with_phrases)
        self._at = 0
        self._clause = 0
        self.verb = ""
        """The verb of the clause that is being read, whose example an error may give."""
        if any(word.meaning == "players" for word in self._words):
            raise EditionError(Problem("effect.other_player", text=self._text))

    def peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._words[at].meaning if 0 <= at < len(self._words) else END

    def take(self, meaning: str) -> bool:
        found = self.peek() == meaning
        self._at += found
        return found

    def expect(self, meaning: str) -> None:
        if not self.take(meaning):
            self.incomplete()

    @property
    def spelling(self) -> str:
        """The next word as it was written."""
        return "".join(self._text[w.start : w.end] for w in self._words[self._at : self._at + 1])

    def skipped_before(self, ahead: int) -> str:
        """The words that change nothing, such as "your", before the word that is `ahead`."""
        around = self._words[self._at + ahead - 1 : self._at + ahead + 1]
        return self._text[around[0].end : around[-1].start].lower()

    @property
    def offset(self) -> int:
        """How much of the text has been read."""
        return self._words[self._at - 1].end if self._at else 0

    def has_ended_a_sentence(self, since: int, ahead: int = 0) -> bool:
        """Whether a sentence ends between that offset and the last word read, or one `ahead`."""
        return bool(
            re.search("[.;!] ", self._text[since : self._words[self._at - 1 + ahead].end + 1])
        )

    def begin_clause(self) -> None:
        """Starts a clause. An error quotes from here."""
        self._clause, self.verb = self._at, ""

    def one_of(self, known: Sequence[Name], code: str) -> Name:
        """Reads one of the known words. Any other is a problem with this `code`."""
        if self.peek() == END and self.verb:
            self.incomplete()
        if self.peek() not in known:
            self.unexpected(code, cure=cure_for(self.spelling, known))
        return next(name for name in known if self.take(name))

    def amount(self, most: int) -> int:
        """Reads a number if one is written, and else gives 1."""
        word = self.peek()
        if not word[0].isdigit() or word.endswith(":"):
            return 1
        if not re.fullmatch(r"[1-9][0-9]{0,2}", word) or int(word) > most:
            self.fail("effect.bad_amount", most=most, word=self.spelling)
        self._at += 1
        return int(word)

    def faces(self) -> Faces:
        if self.peek() == END:
            self.incomplete()
        if not (faces := faces_named(self.peek().removesuffix(":"))):
            self.unexpected("effect.bad_faces", word=self.spelling)
        self._at += 1
        return faces

    def incomplete(self) -> NoReturn:
        english, ukrainian = EXAMPLES[self.verb]
        example = english if language_of(self._text) == "en" else ukrainian
        self.fail("effect.incomplete", example=example)

    def unexpected(self, code: str, **values: object) -> NoReturn:
        """Refuses the next word with this `code`, unless the word has a problem of its own."""
        self.fail(_PROBLEMS_BY_WORD.get(self.peek(), code), 1, **values)

    def fail(self, code: str, ahead: int = 1, **values: object) -> NoReturn:
        """Raises a problem that quotes the clause as far as it is read, and `ahead` words more."""
        words = self._words[self._clause : self._at + ahead]
        clause = self._text[words[0].start : words[-1].end] if words else self._text
        raise EditionError(Problem(code, text=clause, **values))
