import pytest
from msgspec import Struct

from sobory_pi.errors import RequestError
from sobory_pi.parsing import convert


class Request(Struct, tag_field="cmd", tag=str.lower):
    pass


class Undo(Request):
    pass


class Act(Request):
    action: str
    ms: int = 0


class Batch(Struct):
    requests: list[Undo | Act]


def complaints(data, shape=Undo | Act):
    with pytest.raises(RequestError) as error:
        convert(data, shape, "The request", RequestError)
    return str(error.value).split("\n")


@pytest.mark.parametrize(
    ("data", "request_"), [({"cmd": "undo"}, Undo()), ({"cmd": "act", "action": "a"}, Act("a"))]
)
def test_the_tag_picks_the_struct(data, request_):
    assert convert(data, Undo | Act, "The request", RequestError) == request_


@pytest.mark.parametrize("data", [{}, {"cmd": ["undo"]}, {"cmd": None}, []])
def test_a_missing_tag_is_named_with_the_known_ones(data):
    assert complaints(data) == ['The request needs "cmd", as text. Use one of: undo, act.']


def test_an_unknown_tag_gets_a_suggestion():
    assert complaints({"cmd": "udno"}) == [
        'The request: "cmd" can\'t be "udno". Did you mean "undo"?'
    ]


def test_every_wrong_key_of_the_tagged_struct_is_named():
    assert complaints({"cmd": "act", "action": 1, "mss": 2, "ms": "x"}) == [
        'The request "act": "mss" is no known key. Did you mean "ms"?',
        'The request "act": "action" is "1": expected text, got a whole number.',
        'The request "act": "ms" is "x": expected a whole number, got text.',
    ]
    assert complaints({"cmd": "act"}) == ['The request "act": it needs the key "action".']
    assert complaints({"cmd": "undo", "action": "a"}) == [
        'The request "undo": "action" is no known key. Leave it out.'
    ]


def test_a_tagged_union_may_lie_inside_a_struct():
    data = {"requests": [{"cmd": "act", "action": "a"}, {"cmd": "undo"}]}
    assert convert(data, Batch, "The request", RequestError) == Batch([Act("a"), Undo()])
    assert complaints({"requests": [{"cmd": "undo", "ms": 1}]}, Batch) == [
        'The request: "requests.ms" is no known key. Leave it out.'
    ]
