"""A family that plays by ear."""

import re

from tests.table.family import Family, record_of
from tools.listener import Listener

SPEAKABLE = {
    "uk": re.compile(r"[А-ЯЄІЇҐ][А-ЩЬЮЯЄІЇҐа-щьюяєіїґ' ,:—-]*[.!?]"),
    "en": re.compile(r"[A-Z][A-Za-z' ,:—-]*[.!?]"),
}


class Hearers(Family, Listener):
    def said(self):
        """Waits for silence, and returns all that was said since this was last asked."""
        self.listen()
        heard, self.heard = self.heard, []
        return " | ".join(each.text for each in heard)


def hearing(*history, record=None, **family):
    """A family that has heard its game come back, with Red and Green playing."""
    hearers = Hearers(resumed=record or record_of(*history), **({"tips": False} | family))
    hearers.said()
    return hearers


def assert_speakable(language, sentences):
    for sentence in sentences:
        assert SPEAKABLE[language].fullmatch(sentence), sentence
