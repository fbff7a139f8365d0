"""The frames of each animation, which fill the display's body."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image, ImageDraw

from sobory_pi.announcements.slides import Animation
from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render import artwork
from sobory_pi.render.artwork import PICTURE
from sobory_pi.render.panel import BODY_TOP

FRAME_S = 0.08
FRAMES = {Animation.FLIP: 8, Animation.TUMBLE: 10, Animation.RISE: 10, Animation.CHEER: 12}
# The faces that flash past are the same every time, so they give nothing away.
_TUMBLING_FACES = (3, 6, 2, 5, 1, 4)
_MIDDLE, _LEFT = WIDTH // 2, PICTURE // 2


@dataclass(frozen=True)
class Motion:
    """One frame of an animation that ends on `picture`."""

    animation: Animation
    picture: str
    frame: int

    def image(self) -> Image.Image:
        canvas = Image.new("1", (WIDTH, HEIGHT - BODY_TOP))
        progress = self.frame / (FRAMES[self.animation] - 1)
        _ANIMATIONS[self.animation](canvas, self.picture, progress, self.frame)
        return canvas


def _flip(canvas: Image.Image, picture: str, progress: float, _: int) -> None:
    """Turns the card over as it travels to where its picture will stay."""
    turned = math.cos(math.pi * progress)
    card = artwork.picture("card-back" if turned > 0 else picture)
    narrowed = card.resize((max(round(PICTURE * abs(turned)), 2), PICTURE))
    _place(canvas, narrowed, _LEFT + (WIDTH - PICTURE) * (1 - progress) ** 1.5)


def _tumble(canvas: Image.Image, picture: str, progress: float, frame: int) -> None:
    left = 1 - progress
    face = int(picture[-1]) if progress == 1 else _TUMBLING_FACES[frame % len(_TUMBLING_FACES)]
    size = PICTURE if progress == 1 else 34
    die = artwork.die(face, size).rotate(-300 * left**1.5, expand=True)
    _place(canvas, die, _LEFT + (WIDTH - PICTURE) * left**1.5)


def _rise(canvas: Image.Image, picture: str, progress: float, frame: int) -> None:
    """Uncovers the new building from the ground up."""
    built = int(picture[-1])
    monastery, finished = artwork.picture(f"monastery-{built - 1}").copy(), artwork.picture(picture)
    top = round(finished.height * (1 - progress))
    monastery.paste(finished.crop((0, top, *finished.size)), (0, top))
    _place(canvas, monastery, _MIDDLE)
    _sparks(canvas, frame)


def _cheer(canvas: Image.Image, picture: str, progress: float, frame: int) -> None:
    _place(canvas, artwork.picture(picture), _MIDDLE, round(-PICTURE * max(1 - 2 * progress, 0)))
    _sparks(canvas, frame)


def _sparks(canvas: Image.Image, frame: int) -> None:
    pen = ImageDraw.Draw(canvas)
    for number, x in enumerate((20, WIDTH - 21)):
        radius = 2 + 3 * ((frame + 2 * number) % 5)
        for ray in range(8):
            dx, dy = math.cos(ray * math.pi / 4), math.sin(ray * math.pi / 4)
            ends = [
                (round(x + dx * r), round(canvas.height / 2 + dy * r)) for r in (radius, radius + 4)
            ]
            pen.line(ends, fill=1, width=2)


def _place(canvas: Image.Image, image: Image.Image, middle: float, down: int = 0) -> None:
    corner = round(middle - image.width / 2), (canvas.height - image.height) // 2 + down
    canvas.paste(1, corner, image)


_ANIMATIONS: dict[Animation, Callable[[Image.Image, str, float, int], None]] = {
    Animation.FLIP: _flip,
    Animation.TUMBLE: _tumble,
    Animation.RISE: _rise,
    Animation.CHEER: _cheer,
}
