"""Any bad request gets a 4xx with an error, and changes nothing."""

import json
import socket
from contextlib import ExitStack

import aiohttp
import pytest

from sobory_pi.web import limits
from sobory_pi.web.limits import Rate, TokenBucket, TokenBuckets
from sobory_pi.web.responses import RefusalError
from tests.waiting import TIMEOUT_S, eventually
from tests.web.sockets import connect_client, run_now

JSON = {"Content_Type": "application/json"}
PRESS = '{"button": "red.ok"}'
ELSEWHERE = "http://elsewhere.invalid"
BAD_BODIES = [
    *(b"", b"{", b"[]", b"null", b"\xff\xfe", b"{}", b"[" * 4000, b'{"button": "\\ud800"}'),
    *(b'{"button": 1}', b'{"button": "red.okay"}', b'{"button": "red.ok", "hold": 1}'),
    *(b'{"button": "red.ok", "ms": %s}' % ms for ms in (b"-1", b"1e9", b"NaN", b'"1"', b"true")),
    b'{"button": "red.ok", "ms": %s}' % (b"9" * 400),
]
BAD_REQUESTS = [
    *((400, "POST", "/sim/press", body, JSON) for body in BAD_BODIES),
    (400, "POST", "/sim/plug", '{"device": "lamp", "plugged": false}', JSON),
    (400, "POST", "/sim/plug", '{"device": "oled", "plugged": 0}', JSON),
    (400, "GET", "/private/socket", None, {}),
    (403, "POST", "/sim/press", PRESS, {**JSON, "Origin": ELSEWHERE}),
    (403, "POST", "/sim/press", PRESS, {**JSON, "Origin": "null"}),
    (403, "POST", "/sim/press", PRESS, {**JSON, "Origin": "http://127.0.0.1:1"}),
    (403, "GET", "/api/state", None, {"Host": "elsewhere.invalid"}),
    (403, "GET", "/", None, {"Host": "127.0.0.1.elsewhere.invalid"}),
    (403, "GET", "/sim/oled.png", None, {"Sec_Fetch_Site": "cross-site"}),
    (404, "GET", "/sim/nothing", None, {}),
    (404, "GET", "/private/../server.py", None, {}),
    (405, "GET", "/sim/press", None, {}),
    (405, "OPTIONS", "/sim/press", None, {}),
    (413, "POST", "/sim/press", PRESS + " " * limits.BODY_BYTES, JSON),
    (413, "POST", "/sim/press", [b" " * 1000] * 5, JSON),
    (415, "POST", "/sim/press", PRESS, {}),
    (415, "POST", "/sim/press", PRESS, {"Content_Type": "text/plain"}),
    (415, "POST", "/sim/press", PRESS, {**JSON, "Content_Encoding": "gzip"}),
]
POST = b"POST /sim/press HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
NOT_HTTP = [
    b"hello\r\n\r\n",
    b"GET /" + b"x" * 20_000 + b" HTTP/1.1\r\n\r\n",
    b"GET http://localhost:port/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
    b"GET http://[/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
    b"GET /\xff%ff HTTP/1.1\r\nHost: localhost\r\n\r\n",
    b"GET / HTTP/1.1\r\nHost: \xff\r\n\r\n",
    b"OPTIONS * HTTP/1.1\r\nHost: localhost\r\n\r\n",
    b"GET /x HTTP/1.1\r\nHost: localhost\r\nExpect: \xff\r\n\r\n",
    b"GET / HTTP/1.0\r\n\r\n",
    POST + b"Content-Length: many\r\n\r\n",
    POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
]


def connect(sim):
    return socket.create_connection(("127.0.0.1", sim.port), TIMEOUT_S)


def refusal_on(sock):
    received = b""
    while not received.endswith(b"}"):
        piece = sock.recv(4096)
        assert piece, received
        received += piece
    head, _, body = received.partition(b"\r\n\r\n")
    assert json.loads(body)["error"]
    return int(head.split()[1])


def test_a_bad_request_is_refused_and_changes_nothing(sim):
    before = sim.request("GET", "/api/state").json
    for status, method, path, body, headers in BAD_REQUESTS:
        response = sim.request(method, path, body, **headers)
        assert (response.status, bool(response.json["error"])) == (status, True), (path, body)
    assert sim.request("GET", "/api/state").json == before


@pytest.mark.parametrize("sent", NOT_HTTP, ids=range(len(NOT_HTTP)))
def test_broken_http_is_refused_in_json_too(sim, sent):
    with connect(sim) as sock:
        sock.sendall(sent)
        assert 400 <= refusal_on(sock) < 500


def test_a_wrong_route_or_method_is_told_the_right_one(sim):
    assert 'Did you mean "/api/state"?' in sim.request("GET", "/api/stat").json["error"]
    assert sim.request("GET", "/editor/x").json["error"] == 'The editor has no "x". Open /editor/.'
    for method, path, right in ("POST", "/api/state", "GET"), ("HEAD", "/sim/press", "POST"):
        response = sim.request(method, path)
        assert (response.status, response.headers["Allow"]) == (405, right)
    assert sim.request("PUT", "/").json["error"] == "/ takes GET."
    assert sim.request("HEAD", "/api/state").status == 200


def test_the_page_itself_and_a_link_to_it_are_let_in(sim):
    own = sim.request("POST", "/sim/press", PRESS, **JSON, Origin=sim.address)
    linked = sim.request("GET", "/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document")
    assert (own.status, linked.status) == (200, 200)
    assert "default-src 'self'" in linked.headers["Content-Security-Policy"]
    assert sim.request("GET", "/api/state", Host="localhost:9000").status == 200


def test_a_body_that_never_comes_is_given_up(sim, monkeypatch):
    monkeypatch.setattr(limits, "BODY_S", 0.01)
    with connect(sim) as sock:
        sock.sendall(POST + b"Content-Length: 20\r\n\r\n{")
        assert refusal_on(sock) == 408


def test_one_connection_too_many_is_refused_until_another_closes(sim, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    with ExitStack() as socks:
        *_, last = (socks.enter_context(connect(sim)) for _ in range(4))
        assert refusal_on(last) == 429
    eventually(lambda: sim.request("GET", "/api/state").status == 200)


def test_another_website_gets_no_websocket(sim):
    @run_now
    async def _():
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            async with connect_client(sim, origin=ELSEWHERE):
                pass
        assert refused.value.status == 403


def test_a_bad_message_is_refused_and_the_socket_stays_open(sim):
    @run_now
    async def _():
        async with connect_client(sim) as client:
            assert await client.status("dance") == 400
            assert await client.status("choose", option="play") == 400
            assert await client.status("sit", revision=sim.revision, seat="pink") == 400
            assert await client.status("replay", uid="none", step=0) == 400
            assert await client.status("ping") == 200


def test_a_flood_or_a_huge_message_closes_the_socket(sim, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", Rate(burst=3, per_second=0))

    @run_now
    async def _():
        async with connect_client(sim) as client:
            for _ in range(4):
                await client.socket.send_json({"do": "ping"})
            assert await client.closing_code() == 4429
        async with connect_client(sim) as client:
            await client.socket.send_str(" " * (limits.BODY_BYTES + 1))
            assert await client.closing_code() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


def test_a_token_bucket_refills_with_time():
    bucket = TokenBucket(Rate(burst=1, per_second=2))
    bucket.spend(100)
    with pytest.raises(RefusalError, match="Too fast"):
        bucket.spend(100.4)
    bucket.spend(100.6)


def test_one_phone_cannot_spend_anothers_tokens():
    buckets = TokenBuckets(Rate(burst=1, per_second=1))
    buckets.spend("one", 0)
    buckets.spend("other", 0)
    with pytest.raises(RefusalError):
        buckets.spend("one", 0)


def test_the_address_that_was_quiet_longest_is_forgotten_first(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_ADDRESSES", 2)
    buckets = TokenBuckets(Rate(burst=1, per_second=0))
    for address in "first", "second", "third", "first":
        buckets.spend(address, 0)
    with pytest.raises(RefusalError):
        buckets.spend("third", 0)
