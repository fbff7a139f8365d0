import re
from collections import Counter
from itertools import combinations, pairwise
from typing import NamedTuple

import pytest
from PIL import ImageOps, ImageStat

from sobory_pi.editions.csv_file import parse_deck
from sobory_pi.game.board import Place
from sobory_pi.game.record import Edition
from sobory_pi.printing.document import make_document
from sobory_pi.printing.measures import DEFAULT_PITCH_MM
from tests.game.setups import STANDARD, board_of
from tests.printing.pages import PdfPages, dark_runs

DOTS = 8
ODD = Edition(
    board_of(
        """R R . . . . P E F A . G
           R - - - - - - - c . . Y
           - - - - - - - - - - . -
           - - - - - - - - - - . -
           - - - - - - - - - - . -
           - - - - - - - - - . . ."""
    ),
    parse_deck(
        "id,count,effect,title_en,text_en\n"
        "marks,2,lay village then lay river,**b** {nb} {ok} <i> (\\,Việt 龍 \ue000 end\n"
        f"wide,1,text,{'㎯' * 200},{'W' * 500}\n"
        f"long,1,{' then '.join(['wait'] * 100)},,{'word ' * 99}\n"
        "faces,1,roll 1: gain 999 icon / 2: pay 2 bread to gain 1 wax / 3-6: threat death 1,,",
        "the test's deck",
    ),
    "Ш" * 40,
)


class Printed(NamedTuple):
    pages: PdfPages
    edition: Edition
    paper: tuple[float, float]
    pitch: float
    board_heading: str

    @property
    def tiles(self):
        return self.pages.headed(self.board_heading)

    def names_on(self, page):
        return [word for word in self.pages.words(page) if re.fullmatch(r"[a-z]\d+", word.text)]


@pytest.fixture(scope="module")
def standard():
    pdf, _ = make_document(STANDARD, "uk", "a4", DEFAULT_PITCH_MM)
    return Printed(PdfPages(pdf), STANDARD, (210, 297), 1000 / 30, "Поле:")


@pytest.fixture(scope="module")
def odd():
    pdf, _ = make_document(ODD, "en", "letter", 42)
    return Printed(PdfPages(pdf), ODD, (215.9, 279.4), 42, "The board:")


@pytest.fixture(params=["standard", "odd"])
def printed(request):
    return request.getfixturevalue(request.param)


def row_of(picture, y):
    return picture.crop((0, y, picture.width, y + 1)).tobytes()


def test_the_cells_and_the_ruler_measure_true_on_the_page(printed):
    page = printed.tiles[1]
    picture, name = printed.pages.picture(page, DOTS), printed.names_on(page)[0]
    # Just inside a cell's top and left borders, nothing is drawn but the other borders.
    across = row_of(picture, round((name.top + 0.1) * DOTS))
    lines = [(start + end) / 2 / DOTS for start, end in dark_runs(across)]
    steps = [b - a for a, b in pairwise(lines) if b - a > 10]
    assert len(steps) >= 3
    assert steps == pytest.approx([printed.pitch] * len(steps), abs=0.25)
    assert sum(steps) == pytest.approx(printed.pitch * len(steps), abs=0.25)

    foot = range(picture.height - 40 * DOTS, picture.height)
    runs = (run for y in foot for run in dark_runs(row_of(picture, y)))
    assert max(end - start for start, end in runs) / DOTS == pytest.approx(100, abs=0.4)


def test_every_cell_is_on_one_tile_and_a_pitch_from_its_neighbours(printed):
    board, names = printed.edition.board, []
    for page in printed.tiles:
        words = printed.names_on(page)
        names += [word.text for word in words]
        for one, other in combinations(words, 2):
            (x, y), (x2, y2) = board.squares[one.text][0], board.squares[other.text][0]
            apart = (x2 - x) * printed.pitch, (y2 - y) * printed.pitch
            assert (other.left - one.left, other.top - one.top) == pytest.approx(apart, abs=0.02)
    assert sorted(names) == sorted(board.places.keys() - board.arches)


def test_every_tile_has_a_ruler_and_says_which_tiles_are_glued_on_it(odd):
    texts = [odd.pages.texts[page] for page in odd.tiles]
    assert all("This ruler must be 100 mm long" in text for text in texts)
    glued = [re.findall(r"Glue tile (\d+) here", text) for text in texts]
    assert glued == [["2"], ["3"], ["4"], []]


def test_light_shines_through_every_cell(standard):
    side, kinds = standard.pitch, set()
    for page in standard.tiles:
        picture = standard.pages.picture(page, 1)
        for left, top, _, _, cell in standard.names_on(page):
            face = picture.crop((left, top + 1, left + side - 3, top + side - 2))
            is_land = STANDARD.board.places[cell] is Place.LAND
            assert ImageStat.Stat(face).mean[0] / 255 > (0.92 if is_land else 0.8), cell
            kinds.add(is_land)
    assert kinds == {True, False}


def test_nothing_is_in_the_printers_margins(printed):
    width, height = printed.paper
    for page in printed.pages.texts:
        assert printed.pages.size(page) == pytest.approx(printed.paper, abs=0.01)
        left, top, right, bottom = ImageOps.invert(printed.pages.picture(page, 1)).getbbox()
        assert min(left, top, width - right, height - bottom) > 8.5, page


def test_no_words_run_into_each_other(printed):
    for page in printed.pages.texts:
        for one, other in combinations(printed.pages.words(page), 2):
            across = min(one.right, other.right) - max(one.left, other.left)
            down = min(one.bottom, other.bottom) - max(one.top, other.top)
            assert min(across, down) < 0.5, (page, one, other)


def test_each_seat_has_an_arch_and_a_mat(odd):
    seats = ["red", "green", "yellow"]
    assert re.findall(r"The (\w+) monastery", odd.pages.text_of("Players' mats")) == seats
    assert re.findall(r"(\w+) arch", odd.pages.text_of("The board")) == seats


def test_the_mats_and_the_guide_give_the_prices(odd):
    def prices(heading):
        return re.sub(r"[^\w.]", "", odd.pages.text_of(heading))

    assert "2.Church221needs23.Walls33needs3" in prices("Players' mats")
    assert "5525.Temple3" in prices("How to play")
    assert "4Bishop" in prices("How to play")


def test_the_standard_deck_gets_its_tokens(standard):
    tokens = Counter(standard.pages.text_of("Фігурки й жетони").split())
    expected = {"Село": 48, "Солеварня": 16, "Фортеця": 3, "Ярмарок": 3, "Бурелом": 5, "Ріка": 4}
    expected |= {"Часовня": 6, "Келії": 4, "Храм": 4}
    assert {name: tokens[name] for name in expected} == expected


def test_the_cover_lists_the_pages_where_they_are(standard):
    (guide,) = standard.pages.headed("Як грати")
    assert f"{standard.tiles[0]}–{standard.tiles[-1]} Поле" in standard.pages.texts[1]
    assert f"{guide} Як грати" in standard.pages.texts[1]


def test_ukrainian_pages_have_no_english_and_no_lost_letter(standard):
    text = " ".join(standard.pages.texts.values())
    assert set(re.findall(r"[A-Za-z]{2,}|[?…]", text)) == {"Sobory", "Pi"}
    assert "33,33 мм" in text
    assert all(card.titles["uk"] in text for card in STANDARD.deck.values())


def test_every_page_says_that_it_is_unofficial_and_a_reconstruction(odd):
    assert all(re.search("unofficial.*reconstruction", text) for text in odd.pages.texts.values())


def test_a_familys_words_stay_words(odd):
    cards = odd.pages.text_of("The Sobornyk's cards")
    assert "**b** {nb} {ok} <i> (\\" in cards
    assert "Viet ? end" in cards
    assert cards.count("W") == 500
    assert "…" in cards


def test_the_file_is_small_and_asks_not_to_be_scaled(standard):
    pdf = standard.pages.pdf
    assert b"/PrintScaling /None" in pdf
    assert b"/Duplex /Simplex" in pdf
    assert b"/Subtype /Image" not in pdf
    assert len(pdf) < 400_000
