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
    """A directory that another user can reach, unlike pytest's own and perhaps the checkout."""
    monkeypatch.setattr(rescue, "load_edition", lambda: STANDARD)
    directory = Path(tempfile.mkdtemp(dir="/tmp"))
    yield directory
    directory.chmod(0o700)
    shutil.rmtree(directory)
