"""The steps of the self-test, for this table as it is built."""

from dataclasses import dataclass, field

from sobory_pi.game.things import Colour
from sobory_pi.table.keys import Press
from sobory_pi.table.scene import ALL_LIT, Glow, Light, Lights, Panel, Sound
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator

LOOK_S = 3.0
CELL_S = 0.6
BUTTON_S = 8.0
SWEEP_S = 20.0


@dataclass(frozen=True)
class Trial:
    panel: Panel
    lasts: float
    lights: Lights = field(default_factory=dict)
    button: str = ""
    sound: Sound | None = None
    sweep: bool = False
    """A figure is led over the cells. Each new one that senses it buys more time."""


def trials_for(sitting: Sitting) -> list[Trial]:
    tr, say = sitting.tr, sitting.tr.say
    display = (
        say("Next, every dot lights up. Look for dark lines."),
        say("{ok} skips, {menu} stops"),
    )
    buzzer = Panel(say("Test: sound"), body=(say("A buzzer, if there is one, plays now."),))
    trials = [
        Trial(Panel(say("Test: display"), body=display), LOOK_S),
        Trial(Panel(say("Test: display"), picture=ALL_LIT), LOOK_S),
        Trial(buzzer, LOOK_S, sound=Sound.VICTORY),
    ]
    if sitting.fittings.most_leds:
        trials += _lights(sitting)
    if sitting.figures:
        sweep = Panel(say("Test: sensors"), body=(say("Lead one figure over every cell."),))
        trials.append(Trial(sweep, SWEEP_S, sweep=True))
    for button in sitting.fittings.buttons:
        body = say("Press this button:"), button_label(tr, button)
        trials.append(Trial(Panel(say("Test: buttons"), body=body), BUTTON_S, button=button))
    return trials


def button_label(tr: Translator, button: str) -> str:
    press = Press(button)
    owner = f"{tr.colour(press.seat)}\N{NO-BREAK SPACE}" if press.seat else ""
    return owner + ICON[press.key]


def _lights(sitting: Sitting) -> list[Trial]:
    tr, say, cells = sitting.tr, sitting.tr.say, sitting.board.places
    trials = []
    for colour in Colour.RED, Colour.GREEN, Colour.BLUE:
        panel = Panel(
            say("Test: colours"), body=(say("All the lights should be:"), tr.colour(colour))
        )
        trials.append(Trial(panel, LOOK_S, dict.fromkeys(cells, Light(Glow.ON_TURN, colour))))
    for cell in cells:
        panel = Panel(
            say("Test: lights"), body=(say("Only this cell should be lit:"), tr.cell(cell))
        )
        trials.append(Trial(panel, CELL_S, {cell: Light(Glow.ON_TURN)}))
    return trials
