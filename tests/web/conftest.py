import json
import logging
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from sobory_pi.announcements.slides import AnimationSlide
from sobory_pi.config import Config
from sobory_pi.sim.pico import simulated
from sobory_pi.table.commands import StoreSettings
from sobory_pi.table.state import TableState
from tests.programs import need
from tests.web.browsing import TOOLS, Browsers
from tests.web.harness import running


@pytest.fixture(autouse=True)
def no_traceback_is_logged(caplog):
    yield
    records = caplog.get_records("call")
    assert [r.getMessage() for r in records if r.exc_info and r.levelno >= logging.WARNING] == []


@pytest.fixture
def sim(tmp_path):
    with running(tmp_path) as sim:
        yield sim


@pytest.fixture
def sensor_sim(tmp_path):
    """A table as under `sobory sim --sensors`."""
    with running(tmp_path, config=simulated(Config(), sensors=True)) as sim:
        yield sim


@pytest.fixture
def quick_reading(monkeypatch):
    """Shortens every slide at a table without --fast."""
    monkeypatch.setattr(TableState, "reading_s", lambda _, slide: 0.1)


@pytest.fixture
def slow_sim(tmp_path, monkeypatch):
    """A table at which only an animation ends by itself, with phones switched on."""
    monkeypatch.setattr(
        TableState, "reading_s", lambda _, slide: 0.3 if isinstance(slide, AnimationSlide) else 600
    )
    with running(tmp_path, fast=False) as sim:
        sim.daemon.post(StoreSettings({"phones": True, "secret": "code"}))
        yield sim


@pytest.fixture
def pi(tmp_path):
    """A table as under `sobory run`, with phones switched on."""
    with running(tmp_path, on_a_pi=True) as sim:
        sim.phones("on")
        assert sim.port
        yield sim


@pytest.fixture(scope="module")
def chromium():
    path = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def browsers(chromium):
    browsers = Browsers(chromium)
    yield browsers
    browsers.close()
    assert browsers.errors == []


@pytest.fixture(scope="session")
def node_modules():
    directory = TOOLS / "node_modules"
    wanted = json.loads((TOOLS / "package.json").read_text())["devDependencies"]
    if not all((directory / name).exists() for name in wanted):
        subprocess.run([need("npm"), "ci", "--silent", "--prefix", TOOLS], check=True)
    return directory


@pytest.fixture(scope="session")
def axe(node_modules):
    return (node_modules / "axe-core/axe.min.js").read_text()
