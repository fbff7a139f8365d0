"""Printed cards and tokens for the effects that the standard deck lacks."""

from sobory_pi.game.record import Edition
from sobory_pi.printing.document import make_document
from sobory_pi.printing.measures import DEFAULT_PITCH_MM
from tests.game.setups import deck_of
from tests.printing.pages import PdfPages
from tests.printing.test_pieces import BOARD, tokens


def test_a_river_laid_here_gets_its_token_also_in_place_of_a_loss():
    assert tokens("ford,2,lay river here") == {"river": 2}
    assert tokens("flood,3,lose all bread if none lay river here") == {"river": 3}


def test_a_printed_card_says_what_it_does():
    deck = deck_of("flood,1,lose all wax if none lay river here", "raid,1,threat death 1 or 4")
    pdf, _ = make_document(Edition(BOARD, deck), "en", "a4", DEFAULT_PITCH_MM)
    printed = " ".join(PdfPages(pdf).text_of("The Sobornyk's cards").split())
    for words in "Lose all your wax", "If you have none: lay a river here", "1, 4: death":
        assert words in printed
