"""In Chromium: no step of the editor overflows or clips, at any supported size."""

import pytest

from tests.editor.pages import REVIEWED, go_to, open_editor
from tests.web.harness import running
from tests.web.layout import layout_faults


def tour(page):
    yield "start"
    for step in "board", "cards":
        go_to(page, step)
        yield step
    page.click(".totals .plain")
    yield "dialog"
    page.locator(".examples button").last.click()
    yield "card"
    for step in "trial", "name":
        go_to(page, step)
        yield step


@pytest.mark.parametrize("language", ["uk", "en"])
def test_every_step_fits_every_window(tmp_path, browsers, language):
    with running(tmp_path, language=language) as sim:
        page, found = open_editor(browsers, sim), []
        for stop in tour(page):
            page.wait_for_selector(REVIEWED)
            found += [f"{stop}, {each}" for each in layout_faults(page)]
        assert found == []
