"""Decoding image files into upright, opaque, 8-bit pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFile, ImageSequence
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from mazevision.errors import MazevisionError, ReadError, as_own_error, install_advice
from mazevision.formats.isolation import within_limits
from mazevision.formats.limits import MAX_PIXELS, PICTURE_SECONDS
from mazevision.formats.png import without_metadata
from mazevision.maze.graph import Pixels
from mazevision.maze.page import Page

OPENERS = {"PNG": PngImageFile, "JPEG": JpegImageFile}  # Image.open would first import three more plug-ins
EXIF_ORIENTATION = 0x0112
TRANSPOSED = (5, 6, 7, 8)  # EXIF orientations whose rows are the picture's columns
FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # OpenCV's flip code for each orientation, after transposing
NEW_SUBFILE_TYPE, SUBFILE_TYPE = 254, 255  # TIFF tags; either may say that an image is a reduced copy
PHOTOMETRIC, WHITE_IS_ZERO = 262, 0  # a TIFF tag, and a value that Pillow heeds only up to 8 bits
END_OF_JPEG = b"\xff\xd9"
# Scan data of no meaning, with every restart marker. It changes the picture only where real data is missing.
JPEG_FILLER = b"".join(b"U" * 64 + bytes([0xFF, 0xD0 + number]) for number in range(8))
# Other formats' decoders, and more pixels, are slow or can crash. They are worth the start of a process.
ORDINARY_FORMATS, ORDINARY_PIXELS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "PPM"), 50_000_000
KEY_SCALES = {"L;2": 85, "L;4": 17}  # older Pillow stretches such greys to 8 bits, but not the clear one
STRIP_PIXELS = 60_000  # copied at a time: stays in the cache, and no second full-size copy is made
PALE_CONTRAST = 7  # walls of grey 225 stand out from black so many times as much as from white
SAMPLED_ROWS = 64
TWELVE_BITS = 4095  # scanners store such values in 16-bit files without scaling them
DECODING_BYTES = 12  # a pixel, at most: a progressive CMYK JPEG's coefficients and its picture
PHOTO_PIXELS = 16_000_000  # assumed at least, since a decoder may fail before it tells the size
BELIEVABLE_DPI = (10, 20_000)  # outside this, the header holds an aspect ratio or rubbish
AS_TILES = (
    'If its numbers are tiles, pass it as text: np.savetxt("maze.txt", array, "%d"); solve("maze.txt").'
)
OVER_THE_LIMIT = f"over the limit of {MAX_PIXELS // 10**6} megapixels. Scale it down."


def decode_image(content: Path | bytes, kind: str, frame: int | None = None) -> Page:
    """Return one frame of an image file of that kind, such as "PNG": by default its main frame."""
    if kind == "PNG":
        content = without_metadata(_as_bytes(content))  # Pillow gives up over one that is long or malformed
    with _open_image(content, kind, frame) as image:
        _check_size(*image.size)
        is_ordinary = kind in ORDINARY_FORMATS and image.width * image.height <= ORDINARY_PIXELS
    if is_ordinary:
        return _decode(content, kind, frame)
    return within_limits(PICTURE_SECONDS, _decode, content, kind, frame)


def _decode(content: Path | bytes, kind: str, frame: int | None) -> Page:
    """Return one frame of an image file, decoded in this process and under no limits."""
    with _open_image(content, kind, frame) as image:
        if kind == "JPEG":
            return _upright_page(_jpeg_pixels(_as_bytes(content), image.mode), image)
        if kind == "PNG" and "transparency" in image.info:
            stored_as = str(image.tile[0].args)
            if stored_as == "RGB;16B":  # Pillow keeps 8 bits, too few to tell the transparent colour
                bgra = _decode_by_opencv(_as_bytes(content), cv2.IMREAD_UNCHANGED)
                return _upright_page(page_from_array(cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGBA)).pixels, image)
            if stored_as in KEY_SCALES and image.info["transparency"] < KEY_SCALES[stored_as]:
                image.info["transparency"] *= KEY_SCALES[stored_as]
        return _upright_page(_opaque_pixels(image), image)


def tiff_page_frames(content: Path | bytes) -> tuple[int, ...]:
    """Return the indices of a TIFF's images that are pages, and not thumbnails or other reduced copies."""
    with _open_image(content, "TIFF") as image:
        tags = (frame.getexif() for frame in ImageSequence.Iterator(image))
        reduced = [each.get(NEW_SUBFILE_TYPE, 0) & 1 or each.get(SUBFILE_TYPE) == 2 for each in tags]
    return tuple(frame for frame, is_reduced in enumerate(reduced) if not is_reduced) or (0,)


def page_from_pillow(image: Image.Image) -> Page:
    _check_size(*image.size)
    try:
        image.load()
    except (OSError, ValueError) as error:
        raise ReadError(f"The image is closed, truncated or damaged ({error}). Open it again.") from error
    return _upright_page(_opaque_pixels(image), image)


def page_from_array(array: Pixels) -> Page:
    """Return a page from grey, RGB or RGBA values: bool, uint8, uint16, or any numbers from 0 to 1."""
    if array.shape[2:] == (1,):
        array = array[..., 0]
    if array.dtype.kind in "iu" and array.size and (array.min(), array.max()) == (0, 1):
        array = array.astype(bool)
    has_shape = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))
    white = 1 if array.dtype.kind in "bf" else {"uint8": 255, "uint16": 65535}.get(array.dtype.name, 0)
    if not (has_shape and white and array.size and array.min() >= 0 and array.max() <= white):
        raise ReadError(
            f"The array ({array.dtype}, shape {array.shape}) is not a picture. Give grey, RGB or RGBA "
            "values as bool, uint8, uint16, or numbers from 0 to 1."
            + (f" {AS_TILES}" if may_be_tiles(array) else "")
        )
    _check_size(array.shape[1], array.shape[0])
    values = array if white == 255 else np.rint(array * np.float32(255 / white)).astype(np.uint8)
    return Page(_opaque_pixels(Image.fromarray(values)))


def may_be_tiles(array: Pixels) -> bool:
    """Return whether the array is a table of single digits, not all alike, as a maze's matrix is."""
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not array.size:
        return False
    return bool(0 <= array.min() < array.max() <= 9 and (array == array.astype(np.uint8)).all())


@contextmanager
def _open_image(content: Path | bytes, kind: str, frame: int | None = None) -> Iterator[ImageFile.ImageFile]:
    """Yield the file's image at that frame, and turn whatever Pillow raises into a ReadError."""
    if kind == "HEIF":
        _add_heif_to_pillow()
    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
        pixels = 0
        try:
            image = OPENERS[kind](file) if kind in OPENERS else Image.open(file, formats=[kind])
            if frame is not None:
                image.seek(frame)
            pixels = image.width * image.height
            yield image
        except MazevisionError:
            raise
        except Image.DecompressionBombError as error:  # Pillow's own limit lies a little above ours
            raise ReadError(f"The image is {OVER_THE_LIMIT}") from error
        except Exception as error:  # Pillow's decoders raise many kinds on bad data
            if isinstance(error, MemoryError) or not _has_room_to_decode(pixels):
                raise as_own_error(MemoryError()) from error
            raise ReadError(f"The {kind} file is truncated or damaged. Download or save it again.") from error


def _has_room_to_decode(pixels: int) -> bool:
    """Return whether there is memory enough. Decoders report its lack as they do bad data."""
    try:
        np.empty(DECODING_BYTES * max(pixels, PHOTO_PIXELS), np.uint8)  # reserved, but never touched
    except MemoryError:
        return False
    return True


def _add_heif_to_pillow() -> None:
    try:
        from pillow_heif import register_heif_opener
    except ImportError as error:
        raise ReadError(
            f"Reading HEIC needs the extra 'heic'. {install_advice('pillow-heif')} Or export it as JPEG."
        ) from error
    register_heif_opener()


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ReadError(f"The image is {width:,} x {height:,} pixels, {OVER_THE_LIMIT}")


def _as_bytes(content: Path | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def _decode_by_opencv(data: bytes, flags: int) -> Pixels:
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if pixels is None:  # unlike imread, this refuses a cut file
        raise ValueError("its picture data is incomplete")
    return pixels


def _jpeg_pixels(data: bytes, mode: str) -> Pixels:
    """Return a JPEG's pixels as they are stored, even if the file lacks its end marker."""
    with suppress(OSError, ValueError):
        if mode == "CMYK":
            return _opaque_pixels(Image.open(io.BytesIO(data)))
        # In half the time that Pillow and the copy out of it take.
        return _decode_by_opencv(data, cv2.IMREAD_ANYCOLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    # Some cameras and scanners write no end marker. Such a file is whole if nothing that follows it matters.
    bare, filled = (
        _opaque_pixels(Image.open(io.BytesIO(data + filler + END_OF_JPEG))) for filler in (b"", JPEG_FILLER)
    )
    if not np.array_equal(bare, filled):
        raise ValueError("its picture data is incomplete")
    return bare


def _upright_page(pixels: Pixels, image: Image.Image) -> Page:
    """Return the pixels turned as the image's EXIF says, with its dpi."""
    orientation = None
    with suppress(Exception):  # Pillow raises many kinds on a malformed block; the pixels are good without it
        orientation = image.getexif().get(EXIF_ORIENTATION)
    across, down = map(float, image.info.get("dpi", (0, 0)))
    if orientation in TRANSPOSED:
        pixels, across, down = cv2.transpose(pixels), down, across
    if orientation in FLIPS:
        pixels = cv2.flip(pixels, FLIPS[orientation])
    has_dpi = all(BELIEVABLE_DPI[0] <= value <= BELIEVABLE_DPI[1] for value in (across, down))
    return Page(pixels, (across, down) if has_dpi else None)


def _opaque_pixels(image: Image.Image) -> Pixels:
    """Return any image as an 8-bit grey or BGR array, with a background behind what is transparent."""
    image.load()
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return _to_pixels(image, mode, _best_background(image) if image.has_transparency_data else None)


def _best_background(image: Image.Image) -> str:
    """Return the colour to put behind a transparent picture: white, unless that hides most of its edges."""
    rows = image.resize((image.width, SAMPLED_ROWS), Image.Resampling.NEAREST)
    views = (_to_pixels(rows, "RGB", background) for background in ("white", "black"))
    on_white, on_black = (cv2.norm(view[:, 1:], view[:, :-1], cv2.NORM_L1) for view in views)
    return "black" if on_black > PALE_CONTRAST * on_white else "white"


def _to_eight_bits(deep: Image.Image) -> Image.Image:
    values = np.asarray(deep)
    peak = float(values.max())
    white = 65535 if TWELVE_BITS < peak <= 65535 else peak or 1
    # OpenCV reads big-endian values as little-endian ones.
    grey = cv2.convertScaleAbs(values.astype(values.dtype.newbyteorder("="), copy=False), alpha=255 / white)
    if getattr(deep, "tag_v2", {}).get(PHOTOMETRIC) == WHITE_IS_ZERO:
        grey = 255 - grey
    if "transparency" not in deep.info:
        return Image.fromarray(grey)
    return Image.fromarray(np.dstack([grey, (values != deep.info["transparency"]) * np.uint8(255)]))


def _to_pixels(image: Image.Image, mode: str, background: str | None = None) -> Pixels:
    """Return the image as a grey ("L") or BGR ("RGB") array, laid over any background colour."""
    width, height = image.size
    pixels = np.empty((height, width, 3) if mode == "RGB" else (height, width), np.uint8)
    rows = STRIP_PIXELS // width + 1
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        if background:
            strip = strip if strip.mode == "RGBA" else strip.convert("RGBA")
            if strip.tobytes("raw", "A").strip(b"\xff"):  # most pictures with an alpha channel are opaque
                strip = Image.alpha_composite(Image.new("RGBA", strip.size, background), strip)
        if strip.mode.removesuffix("A") != mode:
            strip = strip.convert(mode)
        data = strip.tobytes("raw", "BGR" if mode == "RGB" else "L")
        pixels[top : top + rows] = np.frombuffer(data, np.uint8).reshape(-1, *pixels.shape[1:])
    return pixels
