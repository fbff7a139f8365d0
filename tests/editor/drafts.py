"""Drafts as the page sends them."""

import msgspec

from sobory_pi.editions import load_edition
from sobory_pi.editor.draft import draft_data

BREAD = {"do": "gain", "amount": 1, "thing": "bread"}
NOTHING = {"do": "nothing"}


def draft(**changes):
    return msgspec.json.decode(msgspec.json.encode(draft_data(load_edition()))) | changes


def card(effect=BREAD, title="Gift", **changes):
    blank = {"id": "", "count": 1, "texts": {}, "source": ""}
    return blank | {"effect": effect, "titles": {"en": title}} | changes


def roll(*faces):
    return {"do": "roll", "outcomes": [{"faces": each, "effect": BREAD} for each in faces]}


def pay(reward):
    return {"do": "pay", "price": {"wax": 1}, "reward": reward}


def if_none(instead):
    return {"do": "if-none", "loss": BREAD | {"do": "lose"}, "instead": instead}


def series(*steps):
    return {"do": "series", "steps": list(steps)}


def choice(*options):
    return {"do": "choice", "options": list(options)}


def square_board(side):
    city = "PEFA".ljust(side, ".")
    return ["R".ljust(side, "-"), city, *["." * side] * (side - 1), "G".ljust(side, "-")]


def api(sim, route, body=None, language="en", **headers):
    method = "GET" if body is None else "POST"
    return sim.request(method, f"/editor/api/{route}?language={language}", body, **headers)


def picked(sim):
    return sim.read(lambda table: table.edition)
