"""Pictures of numbers: the count of a held button, and how a player's rolls fell."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from sobory_pi.devices.oled import HEIGHT
from sobory_pi.render import lettering
from sobory_pi.render.artwork import PICTURE
from sobory_pi.render.lettering import LARGE, SMALLEST
from sobory_pi.render.panel import BODY_TOP
from sobory_pi.table.buttons import HOLD_COUNTS

BAR_PITCH = 7


@dataclass(frozen=True)
class Countdown:
    """A big number in a ring that fills."""

    count: int

    def image(self) -> Image.Image:
        image, edge = Image.new("1", (PICTURE, PICTURE)), (0, 0, PICTURE - 1, PICTURE - 1)
        pen, done = ImageDraw.Draw(image), HOLD_COUNTS + 1 - self.count
        pen.ellipse(edge, outline=1)
        pen.arc(edge, -90, 360 * done / HOLD_COUNTS - 90, fill=1, width=4)
        digit = lettering.glyph(str(self.count), LARGE).ink
        assert digit is not None
        digit = digit.resize((2 * digit.width, 2 * digit.height))
        image.paste(1, ((PICTURE - digit.width) // 2, (PICTURE - digit.height) // 2), digit)
        return image


@dataclass(frozen=True)
class RollsChart:
    """A bar for how often each face came up, and a dotted line at what chance gives on average."""

    faces: tuple[int, ...]

    def image(self) -> Image.Image:
        image = Image.new("1", (BAR_PITCH * len(self.faces), HEIGHT - BODY_TOP))
        pen, ground = ImageDraw.Draw(image), image.height - SMALLEST.cap - 2
        scale = (ground - 2) / max(*self.faces, 1)
        for at, count in enumerate(self.faces):
            x = at * BAR_PITCH + 1
            pen.rectangle((x, ground - round(count * scale), x + 4, ground), fill=1)
            lettering.write(image, x + 1, image.height, str(at + 1), SMALLEST)
        level = ground - round(sum(self.faces) / len(self.faces) * scale)
        for x in range(0, image.width, 2):
            image.putpixel((x, level), not image.getpixel((x, level)))
        return image
