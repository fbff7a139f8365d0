import shutil
import tempfile
from pathlib import Path

import pytest

from sobory_pi.saves import rescue, writer
from tests.saves.games import STANDARD


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(writer, "RETRY_S", 0.02)
    monkeypatch.setattr(writer, "CLOSE_S", 60)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def open_data(monkeypatch):
    """Unlike pytest's own directories, and perhaps the checkout, another user can reach it."""
    monkeypatch.setattr(rescue, "load_edition", lambda: STANDARD)
    directory = Path(tempfile.mkdtemp(dir="/tmp"))
    yield directory
    directory.chmod(0o700)
    shutil.rmtree(directory)
