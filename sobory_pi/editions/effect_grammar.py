"""Parses an effect's words by this grammar, which lists the loosest rule first.

series   = fallback {"then" fallback}
fallback = choice ["if none" chain]
choice   = chain {"or" chain}
chain    = step {"and" step}
step     = "(" series ")" | "may" choice | "roll" {FACES ":" series} | "pay" PRICE ["to" chain]
           | simple effect
"""

from collections.abc import Callable, Sequence

from sobory_pi.editions import effect_lists as lists
from sobory_pi.editions.effect_lists import MOST_REPEATS, joined
from sobory_pi.editions.effect_reader import END, WordReader
from sobory_pi.editions.effect_spellings import NOUNS
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Effect, Faces

DEEPEST = 4
"""How many effects that hold others may lie one inside another."""
MOST_OPTIONS = 6

# Brackets that change nothing are allowed, but only so many that Python's stack is safe.
_MOST_NESTED_STEPS = 4 * DEEPEST
_OPTIONAL = (cards.Lay(Place.RIVER), cards.ClearWindfall())
_PENALTIES = cards.Loss | cards.Wait


class EffectParser(WordReader):
    """Builds an effect from its text, with a method for each rule of the grammar."""

    _nested = 0

    def parse(self) -> Effect:
        effect = self._series()
        if self.peek() != END:
            self.unexpected("effect.spare_words")
        return effect

    def _series(self) -> Effect:
        return self._joined("then", lambda: self._fallback(self._choice()), cards.Series)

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
        found = [part()]
        while self.take(conjunction):
            found.append(part())
        return joined(kind, found)

    def _step(self) -> Effect:
        self._go_deeper()
        if self.take("("):
            effect = self._series()
            if not self.take(")"):
                self.unexpected("effect.open_bracket")
        elif self.peek() == END:
            self.fail("effect.missing")
        elif self.take("may"):
            effect = self._optional()
        else:
            effect = self._clause_of_a_verb()
        self._nested -= 1
        return effect

    def _go_deeper(self) -> None:
        self._nested += 1
        if self._nested > _MOST_NESTED_STEPS:
            self.fail("effect.too_deep", most=DEEPEST)

    def _clause_of_a_verb(self) -> Effect:
        verbs: dict[str, Callable[[], Effect]] = {
            "gain": lambda: lists.read_gains(self),
            "lose": self._lose,
            "lay": lambda: lists.read_tokens(self),
            "clear": self._clear,
            "wait": lambda: lists.read_wait(self),
            "go": lambda: self._ending("home", cards.GoHome()),
            "move": self._move_again,
            "threat": self._threat,
            "roll": self._roll,
            "pay": self._offer,
            "text": cards.Text,
            "nothing": cards.Nothing,
        }
        self.begin_clause()
        self.verb = self.one_of(list(verbs), "effect.unknown")
        return verbs[self.verb]()

    def _ending(self, word: str, effect: Effect) -> Effect:
        self.expect(word)
        return effect

    def _move_again(self) -> Effect:
        self.expect("again")
        return joined(cards.Series, [cards.MoveAgain()] * self.amount(MOST_REPEATS))

    def _clear(self) -> Effect:
        self.take("any")
        self.take("1")
        return self._ending("windfall", cards.ClearWindfall())

    def _lose(self) -> Effect:
        effect = lists.read_losses(self)
        self.take("if-any")
        return effect

    def _optional(self) -> Effect:
        """Reads what follows "you may"."""
        is_option = self.peek(-2) == "or"
        effect = self._chain()
        if is_option or isinstance(effect, cards.Offer) or effect in _OPTIONAL:
            return effect
        if isinstance(cards.simple_effects(effect)[0], cards.Loss):
            self.fail("effect.loss_as_price", ahead=0)
        options = cards.parts(effect) if isinstance(effect, cards.Either) else (effect,)
        if self.peek() == "or":
            self.fail("effect.unclear_may", ahead=2)
        return effect if cards.Nothing() in options else cards.Either((*options, cards.Nothing()))

    def _fallback(self, before: Effect) -> Effect:
        """Reads "if none" and what follows it, if they come after this effect."""
        condition = self.peek()
        if condition not in ("if-none", "if-not"):
            return before
        *earlier, last = cards.parts(before) if isinstance(before, cards.Series) else [before]
        named = self.peek(1) if self.peek(1) in NOUNS else None
        is_last = self.peek(2 if named else 1) in (END, ")")
        match last:
            case cards.Either((loss, instead)) if is_last:  # "Lose A, or B if you have none."
                self._read_condition(loss, earlier, named)
            case _:
                loss = last
                self._read_condition(loss, earlier, named)
                instead = self._instead()
        assert isinstance(loss, cards.Loss)
        return joined(cards.Series, [*earlier, cards.IfNone(loss, instead)])

    def _read_condition(self, loss: Effect, earlier: Sequence[Effect], named: str | None) -> None:
        """Refuses a condition that is not plainly about having none of what this loss takes."""
        is_one_loss = not any(isinstance(effect, cards.Loss) for effect in earlier)
        if not (isinstance(loss, cards.Loss) and is_one_loss and named in (None, _noun_of(loss))):
            self.fail("effect.condition")
        if self.peek() == "if-not" and getattr(loss, "amount", 1) > 1:
            self.fail("effect.unclear_cannot")
        self.take(self.peek())
        self.take(named or "")
        self.verb = "if-none"

    def _instead(self) -> Effect:
        self._go_deeper()
        self.take("then")
        shares_the_verb = self.peek() in (*NOUNS, "any", "all") or self.peek().isdigit()
        effect = self._fallback(self._lose() if shares_the_verb else self._chain())
        goes_on = self.peek() in ("then", "or", "and") and self.peek(-1) != ")"
        if self.peek() == "or" or (goes_on and not self.has_ended_a_sentence(self.offset, 1)):
            self.fail("effect.unclear_reach", ahead=2)
        self._nested -= 1
        return effect

    def _threat(self) -> Effect:
        # Faces come after their word, as in "death 1-2", or before it, as in "1-2: death".
        word_at = int(self.peek().endswith(":"))
        faces: dict[str, Faces] = {}
        while not faces or self.peek(word_at) in ("death", "ransom"):
            part = self.peek(word_at)
            if part not in {"death", "ransom"} - faces.keys():
                self.incomplete()
            self.take(part)
            faces[part] = self.faces()
            self.take(part if word_at else "")
        threat = cards.Threat(faces.get("death", ()), faces.get("ransom", ()))
        if both := set(threat.death) & set(threat.ransom):
            self.fail("effect.death_and_ransom", ahead=0, face=min(both))
        return threat

    def _roll(self) -> Effect:
        if not self.peek().endswith(":") or self.peek() == "otherwise:":
            self.incomplete()
        outcomes: list[tuple[Faces, Effect]] = []
        while self.peek().endswith(":"):
            self.begin_clause()
            has_colon = self.spelling.endswith(":")
            faces, start = self._free_faces(outcomes), self.offset
            outcomes.append((faces, self._series()))
        # In running text, a sentence after the last outcome may be meant for every roll.
        # After a colon it has always belonged to that outcome, and families' files rely on it.
        if not has_colon and self.has_ended_a_sentence(start):
            self.fail("effect.unclear_reach", ahead=0)
        return cards.ByDie(tuple(outcomes))

    def _free_faces(self, outcomes: list[tuple[Faces, Effect]]) -> Faces:
        taken = {face for faces, _ in outcomes for face in faces}
        others = tuple(face for face in range(1, 7) if face not in taken)
        faces = others if others and self.take("otherwise:") else self.faces()
        if twice := taken & set(faces):
            self.fail("effect.second_outcome", ahead=0, face=min(twice))
        return faces

    def _offer(self) -> Effect:
        is_option = self.peek(-2) == "or"
        prices = lists.read_prices(self)
        is_a_list = self.peek() == "and"
        rewarded = self.take("to") or self.take("and")
        reward = self._chain() if rewarded else cards.Nothing()
        is_a_penalty = all(isinstance(each, _PENALTIES) for each in cards.simple_effects(reward))
        if (
            is_a_list
            and is_a_penalty
            and len(prices) == 1
            and not is_option
            and self.peek() != "or"
        ):
            # "Pay 1 silver and miss a turn" is no offer.
            losses = [cards.Lose(amount, thing) for thing, amount in prices[0].items()]
            return joined(cards.Series, [*losses, reward])
        offers: list[Effect] = [cards.Offer(price, reward) for price in prices]
        # One offer may be passed over, and so may several that are no part of a wider choice.
        if len(offers) > 1 and rewarded and not is_option and self.peek() != "or":
            offers.append(cards.Nothing())
        return joined(cards.Either, offers)


def _noun_of(loss: cards.Loss) -> str:
    match loss:
        case cards.Lose(_, what) | cards.LoseAny(_, what) | cards.LoseAll(what):
            return what
    return "building"
