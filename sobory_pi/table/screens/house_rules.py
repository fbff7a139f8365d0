"""Setting the house rules."""

from collections.abc import Sequence
from dataclasses import replace

from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.preferences import HOUSE_RULES


class HouseRulesScreen(Screen):
    name = "house-rules"

    def options(self) -> Sequence[Option]:
        return [rule.option(self.sitting) for rule in HOUSE_RULES]

    def panel(self) -> Panel:
        panel = self.asking(self.tr.say("House rules"), f"{self.position + 1}/{len(HOUSE_RULES)}")
        if self.sitting.match:
            return replace(panel, body=(*panel.body, self.tr.say("For the next game.")))
        return panel
