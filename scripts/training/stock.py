"""Free clip art, emoji and typefaces from Debian's packages; docs/network.md lists and credits them."""

import os
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SHARE = Path(os.environ.get("TRAINING_SHARE", "/usr/share"))
SUBJECTS = (
    "animals", "buildings", "containers", "decorations", "education", "food", "people", "plants",
    "recreation/holiday", "recreation/party", "recreation/sports", "recreation/toys", "tools",
    "transportation",
)  # fmt: skip
EMOJI = (range(0x1F300, 0x1F3FB), range(0x1F400, 0x1F4B0), range(0x1F680, 0x1F6A5), range(0x1F950, 0x1F9AF))
EMOJI_SIZE = 109  # the only size that the font has
NOT_LETTERS = ("Emoji", "Symbol", "D050000L")
SIDE = 256  # px, at most, of a picture
LARGEST = 2_000_000  # pixels; a few pictures would take seconds to load
Image.MAX_IMAGE_PIXELS = None
LEAST_COVER = 0.12  # of its box; a wispier picture would hardly show


@cache
def typefaces():
    paths = sorted(path for path in (SHARE / "fonts").rglob("*.[ot]tf") if path.is_file())
    faces = [path for path in paths if not any(part in path.name for part in NOT_LETTERS)]
    return [ImageFont.truetype(path, 40, layout_engine=ImageFont.Layout.BASIC) for path in faces]


@cache
def _sources():
    folder = SHARE / "openclipart" / "png"
    if not folder.is_dir():
        raise SystemExit(f"There is no clip art in {folder}. Install the packages named in docs/network.md.")
    files = [path for subject in SUBJECTS for path in sorted((folder / subject).rglob("*.png"))]
    return files + [chr(code) for block in EMOJI for code in block]


def picture(dice):
    """A BGRA picture with the colour multiplied by the opacity, cropped to its silhouette."""
    while (sprite := loaded(dice.choice(_sources()))) is None:
        pass
    return sprite


@cache
def _emoji_font():
    return ImageFont.truetype(next((SHARE / "fonts").rglob("NotoColorEmoji.ttf")), EMOJI_SIZE)


@cache
def loaded(source):
    if isinstance(source, str):
        image = Image.new("RGBA", (140, 132))
        ImageDraw.Draw(image).text((0, 0), source, font=_emoji_font(), embedded_color=True)
    else:
        image = Image.open(source)
        if image.width * image.height > LARGEST:
            return None
        image = image.convert("RGBA")
        image.thumbnail((SIDE, SIDE))
    sprite = cv2.cvtColor(np.array(image.convert("RGBa")), cv2.COLOR_RGBA2BGRA)
    x, y, width, height = cv2.boundingRect((sprite[..., 3] > 40).view(np.uint8))
    sprite = sprite[y : y + height, x : x + width]
    is_compact = min(width, height) > max(24, max(width, height) / 2.5)
    return sprite if is_compact and sprite[..., 3].mean() > 255 * LEAST_COVER else None
