from pathlib import Path

import pytest

from sobory_pi.cli import main
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.record import Edition
from tests.game.setups import OURS, STANDARD
from tests.printing.pages import PdfPages


@pytest.fixture
def sobory_print(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("deck.csv").write_text("id,count,effect\nдощ,2,wait", "utf-8")
    Path("board.toml").write_text('map = "R . P E F A G"')
    Path("config.toml").write_text("")
    EditionStore(Path("data")).save(OURS)

    def run(*words, status=0):
        try:
            ended = main(["print", "--config", "config.toml", "--data", "data", *words])
        except SystemExit as refusal:
            ended = refusal.code
        assert ended == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def orders(monkeypatch):
    """What the command asks for, without the seconds that drawing it takes."""
    asked = []

    def make_document(*order):
        asked.append(order)
        return b"%PDF", 1

    monkeypatch.setattr("sobory_pi.cli.print.make_document", make_document)
    return asked


def test_it_prints_a_stored_edition(sobory_print):
    said = sobory_print("--edition", "Наша", "--lang", "en", "--paper", "Letter", "--pitch", "20,5")
    pages = PdfPages(Path("sobory.pdf").read_bytes())
    assert f"Wrote sobory.pdf: {len(pages.texts)} pages." in said
    assert "Наша" in pages.texts[1]
    assert "20.5 mm apart" in pages.texts[1]
    assert pages.size(1) == pytest.approx((215.9, 279.4), abs=0.01)


def test_by_default_it_is_the_standard_edition_for_a_strip_of_30_to_the_metre(sobory_print, orders):
    sobory_print()
    assert orders == [(STANDARD, "uk", "a4", 1000 / 30)]


def test_the_configuration_gives_what_the_flags_leave_out(sobory_print, orders):
    Path("config.toml").write_text('language = "en"\n[edition]\nboard = "board.toml"')
    sobory_print("--deck", "deck.csv")
    sobory_print("--edition", "standard", "--lang", "uk", "--output", "other.pdf")
    assert [order[:2] for order in orders] == [
        (Edition(OURS.board, OURS.deck), "en"),
        (STANDARD, "uk"),
    ]


def test_it_never_overwrites_a_file(sobory_print):
    Path("sobory.pdf").write_text("mine")
    assert "sobory.pdf is there already" in sobory_print(status=2)
    assert Path("sobory.pdf").read_text() == "mine"


def test_nor_one_that_appears_while_it_draws(sobory_print, monkeypatch):
    def make_document(*_):
        Path("sobory.pdf").write_text("mine")
        return b"%PDF", 1

    monkeypatch.setattr("sobory_pi.cli.print.make_document", make_document)
    assert "sobory.pdf is there already" in sobory_print(status=2)
    assert Path("sobory.pdf").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        *((f"--pitch {pitch}", "from 15 to 70") for pitch in ("nan", "inf", "3.3", "71", "wide")),
        ("--paper a3", "a4"),
        ("--lang de", "uk"),
        ("--edition Наші", 'There is no edition "Наші"'),
        ("--edition Наша --deck deck.csv", "Give --edition, or the files"),
        ("--board nowhere.toml", "nowhere.toml"),
        ("--board deck.csv", "deck.csv"),
        ("--config nowhere.toml", "nowhere.toml"),
        ("--output nowhere/kit.pdf", "nowhere/kit.pdf can't be written"),
    ],
)
@pytest.mark.usefixtures("orders")
def test_bad_input_is_explained_and_leaves_no_file(sobory_print, words, message):
    assert message in sobory_print(*words.split(), status=2)
    assert not list(Path().rglob("*.pdf"))
