"""A finished game's story, and each player's rolls."""

from sobory_pi.table.snapshot import ScoreView
from sobory_pi.text.recap import recap_pages, rolls_lines
from sobory_pi.text.translator import Translator
from sobory_pi.web.views.spans import View, lines, pages_view


def recap_view(tr: Translator, score: ScoreView) -> View:
    return {
        "story": pages_view(tr, recap_pages(tr, score.recap, score.game)),
        "rolls": [
            {"seat": each.seat, "faces": each.faces, "lines": lines(tr, rolls_lines(tr, each))}
            for each in score.recap.players
        ],
    }
