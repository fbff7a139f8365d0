from dataclasses import replace
from typing import get_args, get_type_hints

from sobory_pi.balance import Plan, simulate
from sobory_pi.balance.report import BalanceWarning
from sobory_pi.editions import load_edition
from sobory_pi.editor.balance_view import describe_report
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.game.record import HouseRules

NAMES = {"seat_favoured": "blue", "order_favoured": "2"}


def test_every_warning_is_worded_in_both_languages():
    plan = Plan(load_edition(), ("normal",) * 2, 4, 1, HouseRules(goal="walls"))
    codes = get_args(get_type_hints(BalanceWarning)["code"])
    warnings = [BalanceWarning(code, NAMES.get(code, "walls"), 210, 300) for code in codes]
    report = replace(simulate(plan), warnings=warnings)
    english, ukrainian = (
        describe_report(report, plan.edition.deck, EditorTranslator(language))
        for language in ("en", "uk")
    )
    assert len({*english["warnings"], *ukrainian["warnings"]}) == 2 * len(codes)
    seat = codes.index("seat_favoured")
    assert english["warnings"][seat].startswith("Blue wins too often: 70% of games, where 50% is")
    assert ukrainian["warnings"][seat].startswith("Синій перемагає надто часто: у 70% партій")
    assert english["charts"][0]["bars"][0] == {"label": "Walls built", "share": 1.0}


def test_nothing_is_explained_when_every_seat_is_taken_and_no_card_is_text():
    plan = Plan(load_edition(), ("normal",) * 4, 2, 1, HouseRules(goal="walls"))
    described = describe_report(simulate(plan), plan.edition.deck, EditorTranslator("en"))
    (seats,) = (chart for chart in described["charts"] if chart["title"] == "Wins by seat")
    assert (seats["note"], described["ignored"]) == (None, None)
