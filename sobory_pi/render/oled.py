"""Draws a frame as the display's pixels."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render import artwork, lettering
from sobory_pi.render.layout import BAR, BODY_TOP, RULE, Frame
from sobory_pi.render.motion import animate
from sobory_pi.text.icons import ALL_LIT


def draw(frame: Frame, upside_down: bool = False) -> Image.Image:
    panel = frame.panel
    if panel.picture == ALL_LIT:
        return Image.new("1", (WIDTH, HEIGHT), 1)
    image = Image.new("1", (WIDTH, HEIGHT))
    _rule(image, frame)
    if panel.motion:
        canvas = Image.new("1", (WIDTH, frame.body_bottom - BODY_TOP))
        animate(canvas, panel.motion, panel.picture)
        image.paste(canvas, (0, BODY_TOP))
    elif panel.link:
        image.paste(_qr_code(panel.link), (0, 0))
    elif panel.picture:
        image.paste(artwork.picture(panel.picture), (0, BODY_TOP))
    for run in frame.runs:
        lettering.write(image, *run)
    if frame.bar is not None:
        bar = Image.new("1", image.size)
        ImageDraw.Draw(bar).rounded_rectangle(
            (0, frame.bar, WIDTH - 1, frame.bar + BAR - 1), 1, fill=1
        )
        image = ImageChops.logical_xor(image, bar)
    return image.transpose(Image.Transpose.ROTATE_180) if upside_down else image


def _rule(image: Image.Image, frame: Frame) -> None:
    """Draws the dotted rule. With several frames, a solid stretch shows which one this is."""
    pen = ImageDraw.Draw(image)
    pen.point([(x, RULE) for x in range(0, WIDTH, 2)], fill=1)
    if frame.count > 1:
        start, end = (WIDTH * n // frame.count for n in (frame.number, frame.number + 1))
        pen.line((start, RULE, end - 1, RULE), fill=1)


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
