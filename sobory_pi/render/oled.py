"""Draws a sheet as the display's pixels."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render import artwork, lettering
from sobory_pi.render.layout import BAR, BODY_TOP, RULE, Sheet
from sobory_pi.render.motion import animate
from sobory_pi.table.scene import ALL_LIT


def draw(sheet: Sheet, upside_down: bool = False) -> Image.Image:
    panel = sheet.panel
    if panel.picture == ALL_LIT:
        return Image.new("1", (WIDTH, HEIGHT), 1)
    image = Image.new("1", (WIDTH, HEIGHT))
    _rule(image, sheet)
    if panel.motion:
        stage = Image.new("1", (WIDTH, sheet.body_bottom - BODY_TOP))
        animate(stage, panel.motion, panel.picture)
        image.paste(stage, (0, BODY_TOP))
    elif panel.link:
        image.paste(_qr_code(panel.link), (0, 0))
    elif panel.picture:
        image.paste(artwork.picture(panel.picture), (0, BODY_TOP))
    for run in sheet.runs:
        lettering.write(image, *run)
    if sheet.bar is not None:
        bar = Image.new("1", image.size)
        ImageDraw.Draw(bar).rounded_rectangle(
            (0, sheet.bar, WIDTH - 1, sheet.bar + BAR - 1), 1, fill=1
        )
        image = ImageChops.logical_xor(image, bar)
    return image.transpose(Image.Transpose.ROTATE_180) if upside_down else image


def _rule(image: Image.Image, sheet: Sheet) -> None:
    """Dotted. Where there are several sheets, a solid stretch shows which one this is."""
    pen = ImageDraw.Draw(image)
    pen.point([(x, RULE) for x in range(0, WIDTH, 2)], fill=1)
    if sheet.count > 1:
        start, end = (WIDTH * n // sheet.count for n in (sheet.number, sheet.number + 1))
        pen.line((start, RULE, end - 1, RULE), fill=1)


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Image.Image:
    """Dark on light, as cameras expect, with what quiet zone the display's height leaves."""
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
