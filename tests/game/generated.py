"""Hypothesis strategies for valid boards, decks and house rules."""

import random
from contextlib import suppress

from hypothesis import strategies as st

from sobory_pi.editions.effect_grammar import DEEPEST
from sobory_pi.editions.effect_lists import PAYABLE
from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.errors import EditionError
from sobory_pi.game.board import beside
from sobory_pi.game.cards import TOKENS, Card
from sobory_pi.game.corrections import (
    COUNTED,
    LayToken,
    LiftToken,
    PutFigure,
    SetAmount,
    amounts_for,
    cells_for_figure,
    cells_for_token,
    cells_to_lift,
    tokens_to_lay,
)
from sobory_pi.game.record import Edition, HouseRules
from sobory_pi.game.things import Kind, Thing
from tests.game.setups import STANDARD, board_of, setup_of

SPLITS = [
    ["even"],
    ["odd", "even"],
    ["1-2", "3-4", "5-6"],
    ["6", "1"],
    [*"123456"],
    ["1 or 4-5", "6"],
]
THREATS = ["death 1-6", "ransom 1-6", "death odd", "death 1-2 ransom 3-4", "ransom 1 death 4 or 6"]

seeds = st.integers(0, 2**48)


def written_effect(rng, depth=DEEPEST - 1):
    """Any effect of the language, with the ones that disturb a turn more often than the rest."""
    amount, verb = rng.choice([1, 1, 2, 3, 9]), rng.choice(["gain", "lose"])

    def inner():
        return f"({written_effect(rng, depth - 1)})"

    def price():
        return " and ".join(
            f"{amount} {thing}" for thing in rng.sample(PAYABLE[:6], 1 + amount % 2)
        )

    def loss():
        some = [f"{amount} {rng.choice(list(Thing))}", f"{amount} any {rng.choice(list(Kind))}"]
        return "lose " + rng.choice([*some, "1 building", f"all {rng.choice([*Thing, *Kind])}"])

    simple = [
        lambda: rng.choice(["lay river here", loss()]),
        lambda: f"lay {rng.choice(TOKENS)}",
        lambda: f"{verb} {amount} {rng.choice(list(Thing))}",
        lambda: f"{verb} {amount} any {rng.choice(list(Kind))}",
        lambda: f"threat {rng.choice(THREATS)}",
        lambda: rng.choice(["lay river", "lay windfall", "clear windfall", "move again"]),
        lambda: rng.choice(["go home", "lose 1 building", "wait", "wait 2", "text", "nothing"]),
    ]
    compound = [
        lambda: " then ".join(inner() for _ in range(rng.randint(2, 4))),
        lambda: f"{inner()} then move again",
        lambda: f"{loss()} if none {inner()}",
        lambda: f"{inner()} or {rng.choice([inner(), f'pay {price()}'])}",
        lambda: "roll " + " / ".join(f"{faces}: {inner()}" for faces in rng.choice(SPLITS)),
        lambda: f"pay {price()} to ({inner()} then gain 1 wax)",
    ]
    return rng.choice(compound if rng.random() < depth / 5 else simple)()


def valid_effect(seed):
    rng = random.Random(seed)
    while True:
        with suppress(EditionError):  # Too long, too deep or too many options.
            return parse_effect(written_effect(rng))


effects = seeds.map(valid_effect)


@st.composite
def decks(draw):
    rows = draw(st.lists(st.tuples(st.integers(0, 6), effects), max_size=12))
    rows.append((draw(st.integers(1, 6)), draw(effects)))
    cards = [Card(f"карта {n}", count, effect, {}) for n, (count, effect) in enumerate(rows)]
    return {card.id: card for card in cards}


def any_correction(game, rng):
    """Most often one that touches the player on turn, as that can upset the open question."""
    player = rng.choice([game.player, game.player, *game.playing])
    colour, what, token = player.colour, rng.choice(COUNTED), rng.choice(tokens_to_lay(game))
    near = {player.cell, game.came_from, *game.board.neighbours[player.cell]}
    kinds = [
        [SetAmount(colour, what, amount) for amount in amounts_for(game, colour, what)[:6]],
        [PutFigure(colour, cell) for cell in cells_for_figure(game, colour)],
        [LayToken(token, cell) for cell in cells_for_token(game, token) if cell in near],
        [LiftToken(cell) for cell in cells_to_lift(game) if cell in near],
    ]
    return str(rng.choice(rng.choice([kind for kind in kinds if kind])))


def grown_board(seed):
    """Land of any shape, with a scattered city and two to four arches of any width."""
    rng = random.Random(seed)
    marks = {}

    def grow(mark, near):
        free = sorted({side for square in near for side in beside(square)} - marks.keys())
        if free:
            marks[rng.choice(free)] = mark

    inland = [*".PEFA", *rng.choices("......cF", k=rng.randint(0, 20))]
    rng.shuffle(inland)
    marks[0, 0] = inland.pop()
    for mark in inland:
        grow(mark, marks)
    land = list(marks)
    for arch in rng.sample("RBGY", rng.randint(2, 4)):
        grow(arch, land)
        for _ in range(rng.randint(0, 2)):
            grow(arch, [square for square, mark in marks.items() if mark == arch])
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return board_of("\n".join("".join(marks.get((x, y), "-") for x in across) for y in down))


boards = seeds.map(grown_board)


@st.composite
def setups(draw):
    edition = draw(st.just(STANDARD) | st.builds(Edition, boards, decks()))
    seats = draw(st.permutations(edition.board.seats))
    rules = st.builds(HouseRules, **dict.fromkeys(HouseRules.__annotations__, ...))
    return setup_of(
        seats[: draw(st.integers(2, len(seats)))],
        seed=draw(seeds),
        rules=draw(rules),
        edition=edition,
    )
