import pytest


@pytest.fixture(autouse=True)
def no_table_on_this_computer(monkeypatch, tmp_path_factory):
    """A developer's own table would give the commands its language."""
    nowhere = tmp_path_factory.getbasetemp() / "nowhere"
    monkeypatch.setattr("sobory_pi.config.SYSTEM_CONFIG", nowhere / "config.toml")
    monkeypatch.setattr("sobory_pi.config.SYSTEM_DATA", nowhere)
    monkeypatch.setenv("STATE_DIRECTORY", str(nowhere))
