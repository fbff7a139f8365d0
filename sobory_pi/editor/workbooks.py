"""Writes downloads, without loading a workbook's libraries into the table."""

from functools import partial
from typing import cast

from sobory_pi.editions.child import in_a_child
from sobory_pi.editions.files import write_as
from sobory_pi.game.record import Edition
from sobory_pi.languages import SOURCE_LANGUAGE, Language


def write_download(suffix: str, edition: Edition, language: str = SOURCE_LANGUAGE) -> bytes:
    write = partial(write_as, suffix, edition, cast(Language, language))
    return in_a_child(write, suffix) if suffix == ".xlsx" else write()
