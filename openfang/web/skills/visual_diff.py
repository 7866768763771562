"""How a page differs from a screenshot that was saved earlier."""

import asyncio
import functools
import io
from pathlib import Path

from PIL import Image, ImageChops

from openfang.core.data import Json, new_id
from openfang.core.errors import UserError
from openfang.system.files import write_atomically
from openfang.web.door.page import GuardedPage

_NOISE = 16  # of 255, in any channel: anti-aliasing differs by less


async def compare_with(page: GuardedPage, baseline: Path, folder: Path) -> Json:
    """Compares the page with a saved picture, and saves a diff in `folder`.

    A baseline of another size than the window is taken to show the whole page.
    """
    before = await asyncio.to_thread(_read, baseline)
    tab = await page.tab()
    current = Image.open(io.BytesIO(await tab.screenshot()))
    if current.size != before.size:
        current = Image.open(io.BytesIO(await tab.screenshot(full=True)))
    return await asyncio.to_thread(_compare, before, current, folder / f"diff-{new_id()}.png")


def _read(path: Path) -> Image.Image:
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            return image.convert("RGB")
    except (OSError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is not a PNG or JPEG picture"
        raise UserError(f"{path} cannot be read: {cause}.", fix="Save one with `openfang browse snap FILE`.") from None


def _compare(before: Image.Image, current: Image.Image, diff_path: Path) -> Json:
    current = current.convert("RGB")
    size = max(before.width, current.width), max(before.height, current.height)
    distance = functools.reduce(ImageChops.lighter, ImageChops.difference(before, current).split())
    changed = Image.new("L", size, 255)  # what only one of the two covers has changed
    changed.paste(distance.point(lambda value: 255 if value > _NOISE else 0))
    if pixels := changed.histogram()[255]:
        picture = Image.blend(current.crop((0, 0, *size)), Image.new("RGB", size, "white"), 0.7)
        picture.paste("red", mask=changed)
        picture.save(encoded := io.BytesIO(), "PNG")
        write_atomically(diff_path, encoded.getvalue())
    return {
        "changed_pixels": pixels,
        "changed_percent": round(100 * pixels / (size[0] * size[1]), 3),
        "region": changed.getbbox(),
        "same_size": before.size == current.size,
        "diff": str(diff_path) if pixels else None,
    }
