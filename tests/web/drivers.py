"""Drives Debian's own Firefox and WebKit, which Playwright can't: it needs its patched builds."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp

from sobory_pi.web.listen import LOOPBACK
from tests.programs import need
from tests.waiting import eventually

COMMAND_S = 120


def _click(x, y):
    """Returns a click as both protocols write it."""
    actions = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": actions}]


@contextmanager
def _process(*command):
    """Runs a program, and at the end stops it with all that it has started."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Firefox:
    """One tab, through WebDriver BiDi."""

    def __init__(self, runner, websocket):
        self._runner, self._websocket, self._last_id = runner, websocket, 0
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def open(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def evaluate(self, expression):
        answer = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", context=self._tab, actions=_click(x, y))

    def _send(self, method, **params):
        self._last_id += 1

        async def exchange():
            await self._websocket.send_json(
                {"id": self._last_id, "method": method, "params": params}
            )
            return await self._websocket.receive_json(timeout=COMMAND_S)

        reply = self._runner.run(exchange())
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def firefox():
    program = need("firefox-esr", "firefox")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        _process(program, "--headless", "--profile", profile, "--remote-debugging-port", "0"),
        asyncio.Runner() as runner,
    ):
        announced = Path(profile, "WebDriverBiDiServer.json")
        port = json.loads(eventually(lambda: announced.exists() and announced.read_text()))[
            "ws_port"
        ]

        async def connect():
            session = aiohttp.ClientSession()
            return session, await session.ws_connect(f"ws://{LOOPBACK}:{port}/session")

        session, websocket = runner.run(connect())
        try:
            yield Firefox(runner, websocket)
        finally:
            runner.run(session.close())


class WebKit:
    """One window of WebKitGTK's MiniBrowser, through WebDriver."""

    def __init__(self, port):
        self._address = f"http://{LOOPBACK}:{port}/session"
        self._address += "/" + self._send("", capabilities={})["sessionId"]
        self._send("/timeouts", script=1000 * COMMAND_S)

    def open(self, address):
        self._send("/url", url=address)

    def resize(self, width, height):
        """Sizes the window round the page. It has a least width, which the page then takes."""
        toolbar = self.evaluate("outerHeight - innerHeight")
        self._send("/window/rect", width=width, height=height + toolbar)
        eventually(lambda: self.evaluate("innerHeight") == height)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return ({expression})", args=[])

    def click(self, x, y):
        self._send("/actions", actions=_click(x, y))

    def _send(self, path, **body):
        request = urllib.request.Request(self._address + path, json.dumps(body).encode())
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(request, timeout=COMMAND_S) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()) from None


@contextmanager
def webkit():
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with suppress(ConnectionRefusedError), socket.create_connection((LOOPBACK, port)):
            return True
        return False

    screen = [need("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 2000x1300x24"]
    with _process(*screen, need("WebKitWebDriver"), f"--port={port}"):
        eventually(is_listening)
        yield WebKit(port)
