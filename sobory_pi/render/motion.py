"""The frames of each animation."""

import math
from collections.abc import Callable

from PIL import Image, ImageDraw

from sobory_pi.render import artwork
from sobory_pi.table.animation import FRAMES, Animation, Motion

CARD = (30, 38)
DIE = 26
# The faces that flash past are the same every time, so they give nothing away.
_TUMBLING_FACES = (3, 6, 2, 5, 1, 4)


def animate(canvas: Image.Image, motion: Motion, picture: str) -> None:
    progress = motion.frame / (FRAMES[motion.animation] - 1)
    _ANIMATIONS[motion.animation](canvas, picture, progress, motion.frame)


def _flip(canvas: Image.Image, picture: str, progress: float, _: int) -> None:
    turned = math.cos(math.pi * progress)
    card = Image.new("1", CARD)
    ImageDraw.Draw(card).rounded_rectangle((0, 0, CARD[0] - 1, CARD[1] - 1), 3, outline=1)
    _centre(card, artwork.picture("card-back" if turned > 0 else picture))
    _centre(canvas, card.resize((max(round(CARD[0] * abs(turned)), 2), CARD[1])))


def _tumble(canvas: Image.Image, picture: str, progress: float, frame: int) -> None:
    left = 1 - progress
    face = int(picture[-1]) if progress == 1 else _TUMBLING_FACES[frame % len(_TUMBLING_FACES)]
    die = artwork.die(face, DIE).rotate(200 * left**1.5, expand=True)
    headroom = max(canvas.height - die.height, 0) // 2
    bounce = headroom * left * math.cos(progress * 3 * math.pi)
    _centre(canvas, die, round(-48 * left**1.5), round(-bounce))


def _rise(canvas: Image.Image, picture: str, progress: float, frame: int) -> None:
    """Uncovers the new building from the ground up."""
    built = int(picture[-1])
    monastery, finished = artwork.picture(f"monastery-{built - 1}").copy(), artwork.picture(picture)
    top = round(finished.height * (1 - progress))
    monastery.paste(finished.crop((0, top, *finished.size)), (0, top))
    _centre(canvas, monastery)
    _sparks(canvas, (canvas.width // 2 - 42, canvas.width // 2 + 42), frame)


def _cheer(canvas: Image.Image, picture: str, progress: float, frame: int) -> None:
    _centre(canvas, artwork.picture(picture), 0, 12)
    _centre(canvas, artwork.picture("crown"), 0, round(-14 - 24 * max(1 - 2 * progress, 0)))
    _sparks(canvas, (16, canvas.width - 17), frame)


def _sparks(canvas: Image.Image, columns: tuple[int, ...], frame: int) -> None:
    pen = ImageDraw.Draw(canvas)
    for number, x in enumerate(columns):
        radius = 2 + 2 * ((frame + 2 * number) % 6)
        for ray in range(8):
            dx, dy = math.cos(ray * math.pi / 4), math.sin(ray * math.pi / 4)
            ends = [
                (round(x + dx * r), round(canvas.height / 2 + dy * r)) for r in (radius, radius + 2)
            ]
            pen.line(ends, fill=1)


def _centre(canvas: Image.Image, image: Image.Image, right: int = 0, down: int = 0) -> None:
    corner = (canvas.width - image.width) // 2 + right, (canvas.height - image.height) // 2 + down
    canvas.paste(1, corner, image)


_ANIMATIONS: dict[Animation, Callable[[Image.Image, str, float, int], None]] = {
    Animation.FLIP: _flip,
    Animation.TUMBLE: _tumble,
    Animation.RISE: _rise,
    Animation.CHEER: _cheer,
}
