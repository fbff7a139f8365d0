"""The secret and the approval that requests to the editor need."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import Struct

from sobory_pi.editor.edition_routes import EditionRoutes
from sobory_pi.web import limits
from sobory_pi.web.auth import get_approval
from sobory_pi.web.guards import read_body
from tests.waiting import eventually


class Upload(Struct):
    text: str


@pytest.fixture(autouse=True)
def an_editor_that_only_asks(monkeypatch):
    async def save(routes, request, _):
        await read_body(request, Upload)
        return {"agreed": bool(await get_approval(routes._daemon, request, "Keep it"))}

    monkeypatch.setattr(EditionRoutes, "save", save)


def send(sim, size=1, **headers):
    return sim.request("POST", "/editor/api/save", {"text": "x" * size}, **headers)


def test_the_simulators_page_may_upload_a_megabyte_and_needs_no_approval(sim):
    assert send(sim, 1_400_000).json == {"agreed": True}
    assert send(sim, Content_Length=str(limits.UPLOAD_BYTES + 1)).status == 413
    assert send(sim, Origin="http://elsewhere.example").status == 403
    assert send(sim, Content_Type="text/plain").status == 415


def test_a_phone_needs_the_secret(pi):
    assert send(pi).status == send(pi, Authorization="Bearer old").status == 401
    assert pi.request("GET", "/editor/api/editions").status == 401


@pytest.mark.parametrize("choice", ["yes", "no"])
def test_a_phone_waits_for_a_real_button(pi, choice):
    with ThreadPoolExecutor() as phone:
        sent = phone.submit(send, pi, Authorization=f"Bearer {pi.secret}")
        eventually(lambda: pi.screen == "confirm")
        pi.choose(choice)
        assert sent.result().json == {"agreed": choice == "yes"}


def test_a_question_that_nobody_answers_is_taken_off_the_table(pi, monkeypatch):
    monkeypatch.setattr(limits, "APPROVAL_S", 0)
    assert send(pi, Authorization=f"Bearer {pi.secret}").json == {"agreed": False}
    assert pi.screen == "lobby"
