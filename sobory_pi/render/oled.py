"""Draws a frame as the display's pixels."""

from functools import lru_cache

from PIL import Image, ImageChops

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render import lettering
from sobory_pi.render.artwork import image_of
from sobory_pi.render.panel import Frame
from sobory_pi.text.icons import ALL_LIT


def draw(frame: Frame, upside_down: bool = False) -> Image.Image:
    if frame.picture == ALL_LIT:
        return Image.new("1", (WIDTH, HEIGHT), 1)
    image = Image.new("1", (WIDTH, HEIGHT))
    if frame.link:
        image.paste(_qr_code(frame.link), (0, 0))
    elif frame.picture:
        image.paste(image_of(frame.picture), (0, frame.picture_top))
    for run in frame.runs:
        lettering.write(image, *run)
    if box := frame.inverted:
        image.paste(ImageChops.logical_xor(image.crop(box), Image.new("1", image.size, 1)), box)
    return image.transpose(Image.Transpose.ROTATE_180) if upside_down else image


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Image.Image:
    """Draws it dark on light, as cameras expect, with what quiet zone the height leaves."""
    import segno

    modules = segno.make_qr(link, error="l").matrix
    code = Image.frombytes(
        "L", (len(modules),) * 2, bytes(255 * (not m) for row in modules for m in row)
    )
    side = len(modules) * (HEIGHT // len(modules))
    image = Image.new("1", (HEIGHT, HEIGHT), 1)
    margin = (HEIGHT - side) // 2
    image.paste(code.resize((side, side), Image.Resampling.NEAREST).convert("1"), (margin, margin))
    return image
