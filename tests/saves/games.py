"""Games to save."""

import random
from dataclasses import replace
from functools import cache

from sobory_pi.editions import load_edition
from sobory_pi.editions.board_file import parse_map
from sobory_pi.editions.csv_file import parse_deck
from sobory_pi.game.actions import OTHER_CARD
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.match import Match
from sobory_pi.game.record import Edition, HouseRules, PlayMode, Record, Setup
from sobory_pi.game.state import Ask
from sobory_pi.game.things import Colour

SETTINGS = {"language": "en", "brightness": 3}
STANDARD = load_edition()
SMALL = Edition(
    parse_map(["G---", "....", ".AE.", ".PF.", "....", "--R-"], "a small board"),
    parse_deck(
        "id,count,effect,title_uk,title_en,source\n"
        "hamlet,3,lay village,Хутір,Hamlet,ours\n"
        "wolves,2,threat death 1 ransom 2-3,Вовки,Wolves,\n"
        "honey,3,gain 2 wax,Мед,,ours\n",
        "a small deck",
    ),
)


@cache
def full_game(seed=1, edition_is_small=False):
    """A game played at random to its end."""
    edition = SMALL if edition_is_small else STANDARD
    setup = Setup(
        PlayMode.FULL, edition, HouseRules(sell_wax=True), (Colour.GREEN, Colour.RED), seed
    )
    match, chooser = Match(setup), random.Random(seed)
    while not match.finished:
        if len(match.steps) >= 400 and match.game.rounds_left is None:
            match.intervene("last round")
        match.act(match.chance() or chooser.choice(match.game.legal))
    return Record(f"full-{seed}", setup, tuple(match.history), {Colour.RED: "Оленка"}, True)


OURS = Edition(
    SMALL.board,
    parse_deck(
        "id,count,effect,title_uk,text_uk,text_en\n"
        "fire,2,roll 1-2: lose 1 building / 3-6: lose 1 any good,Пожежа,Горить!,It burns!\n"
        "guide,2,pay 1 bread to move again,Провідник\n"
        "gift,2,gain 2 bread or gain 1 any helper,Дарунок\n"
        "letter,2,gain 1 blessing then go home then wait 2,Лист\n"
        "song,2,text,Пісня,Заспівайте разом.\n",
        "our deck",
    ),
    "Бабусина коробка",
)


@cache
def our_game(mode, seed=1):
    """A game with a bot, corrections, and whatever this mode lets the players enter."""
    setup = Setup(mode, OURS, HouseRules(), (Colour.GREEN, Colour.RED), seed)
    match, chooser = Match(setup), random.Random(seed)
    for correction in "red bread 7", "green cell b3", "lay village red a1", "lift a1":
        match.intervene(f"correct {correction}")
    while not match.finished and len(match.steps) < 40:
        if match.game.ask is Ask.CARD and not mode.our_deck and OTHER_CARD not in match.history:
            match.intervene(OTHER_CARD)
        else:
            match.act(match.chance() or chooser.choice(match.game.legal))
    history, bots = tuple(match.history), {Colour.GREEN: "easy"}
    return Record(f"{mode}-{seed}", setup, history, {}, match.finished, bots)


def dice_game(seed=1, rolls=3):
    game = DiceAndDeck(Setup(PlayMode.DICE_AND_DECK, STANDARD, HouseRules(), (), seed))
    game.draw()
    for _ in range(rolls):
        game.roll()
    return Record(f"dice-{seed}", game.setup, tuple(game.history))


def after(actions, record=None):
    """The game as it stood after so many actions."""
    record = record or full_game()
    return replace(record, history=record.history[:actions], finished=False)


def nth_move(move):
    """The game at this move of an endless row of short games."""
    game, actions = divmod(move, 20)
    return replace(after(actions, full_game(edition_is_small=True)), uid=f"game-{game}")
