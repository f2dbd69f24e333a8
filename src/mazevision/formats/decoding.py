"""Decoding image files into upright, opaque, 8-bit pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFile, ImageSequence

from mazevision.errors import MazevisionError, ReadError, as_own_error, how_to_add, is_out_of_memory
from mazevision.formats.limits import MAX_PIXELS
from mazevision.formats.png import without_notes
from mazevision.maze.page import Page, Pixels

PLUGINS = {
    "PNG": "PIL.PngImagePlugin",
    "JPEG": "PIL.JpegImagePlugin",
    "GIF": "PIL.GifImagePlugin",
    "WEBP": "PIL.WebPImagePlugin",
    "BMP": "PIL.BmpImagePlugin",
    "TIFF": "PIL.TiffImagePlugin",
    "AVIF": "PIL.AvifImagePlugin",
    "PPM": "PIL.PpmImagePlugin",
    "JPEG2000": "PIL.Jpeg2KImagePlugin",
}
EXIF_ORIENTATION = 0x0112
NEW_SUBFILE_TYPE, SUBFILE_TYPE = 254, 255  # TIFF tags; either may say that an image is a reduced copy
KEY_SCALES = {"L;2": 85, "L;4": 17}  # Pillow stretches such greys to 8 bits, but not the transparent one
STRIP_PIXELS = 60_000  # copied at a time: stays in the cache, and no second full-size copy is made
PALE = 225  # a transparent picture with nothing darker than this was drawn for a dark background
TWELVE_BITS = 4095  # scanners store such values in 16-bit files without scaling them
DECODING_BYTES = 12  # a pixel, at most: a progressive CMYK JPEG's coefficients and its picture
PHOTO_PIXELS = 16_000_000  # assumed at least, since a decoder may fail before it tells the size
BELIEVABLE_DPI = (10, 20_000)  # outside this, the header holds an aspect ratio or rubbish


class DamagedImageError(ReadError):
    """The decoder gave up on the file."""


def decode_image(content: Path | bytes, name: str, frame: int | None = None) -> Page:
    """One image of a file in the format of that name: by default its main one, which need not be first."""
    try:
        return _decode(content, name, frame)
    except DamagedImageError:
        if name != "PNG":
            raise
    # Pillow also gives up over a note that is long or malformed.
    return _decode(without_notes(_as_bytes(content)), name, frame)


def tiff_page_frames(content: Path | bytes) -> tuple[int, ...]:
    """Which of a TIFF's images are pages, and not thumbnails or other reduced copies."""
    with _opened(content, "TIFF") as image:
        reduced = [_is_reduced(frame) for frame in ImageSequence.Iterator(image)]
    return tuple(frame for frame, is_reduced in enumerate(reduced) if not is_reduced) or (0,)


def check_size(size: tuple[int, int]) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise ReadError(
            f"The image is {size[0]:,} x {size[1]:,} pixels, over the limit of "
            f"{MAX_PIXELS // 10**6} megapixels. Scale it down."
        )


def _decode(content: Path | bytes, name: str, frame: int | None) -> Page:
    with _opened(content, name) as image:
        if frame is not None:
            image.seek(frame)
        check_size(image.size)
        if name == "JPEG" and image.mode in ("L", "RGB"):
            # In half the time that Pillow and the copy out of it take.
            flags = cv2.IMREAD_ANYCOLOR | cv2.IMREAD_IGNORE_ORIENTATION
            return _page(_decode_by_opencv(content, flags), image)
        if name == "PNG" and "transparency" in image.info:
            stored_as = str(image.tile[0].args)
            if stored_as == "RGB;16B":  # Pillow keeps 8 bits, too few to tell the transparent colour
                bgra = _decode_by_opencv(content, cv2.IMREAD_UNCHANGED)
                return _page(page_from_array(cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGBA)).pixels, image)
            if stored_as in KEY_SCALES:
                image.info["transparency"] *= KEY_SCALES[stored_as]
        image.load()
        return _page(_opaque_pixels(image), image)


def _as_bytes(content: Path | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def _decode_by_opencv(content: Path | bytes, flags: int) -> Pixels:
    pixels = cv2.imdecode(np.frombuffer(_as_bytes(content), np.uint8), flags)
    if pixels is None:  # unlike imread, this refuses a cut file
        raise ValueError("its picture data is incomplete")
    return pixels


def _is_reduced(frame: Image.Image) -> bool:
    tags = frame.getexif()
    return bool(tags.get(NEW_SUBFILE_TYPE, 0) & 1) or tags.get(SUBFILE_TYPE) == 2


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(EXIF_ORIENTATION)
    except Exception:  # Pillow raises many kinds on a malformed block, and the pixels are good without it
        return None


def _page(stored: Pixels, image: Image.Image) -> Page:
    orientation = _orientation(image)
    pixels = _upright(stored, orientation)
    dpi = tuple(float(value) for value in image.info.get("dpi", ()))
    if len(dpi) != 2 or not all(BELIEVABLE_DPI[0] <= value <= BELIEVABLE_DPI[1] for value in dpi):
        return Page(pixels)
    return Page(pixels, (dpi[1], dpi[0]) if orientation in (5, 6, 7, 8) else (dpi[0], dpi[1]))


def page_from_pillow(image: Image.Image) -> Page:
    check_size(image.size)
    try:
        image.load()
    except (OSError, ValueError) as error:
        raise ReadError(f"The image is closed, truncated or damaged ({error}). Open it again.") from error
    return _page(_opaque_pixels(image), image)


def page_from_array(array: Pixels) -> Page:
    """A page from grey, RGB or RGBA values: bool, uint8, uint16, or any numbers from 0 to 1."""
    if array.shape[2:] == (1,):
        array = array[..., 0]
    if array.dtype.kind in "iu" and array.size and (array.min(), array.max()) == (0, 1):
        array = array.astype(bool)
    has_shape = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))
    white = {"bool": 1, "uint8": 255, "uint16": 65535}.get(array.dtype.name, array.dtype.kind == "f")
    if not (has_shape and white and array.size and array.min() >= 0 and array.max() <= white):
        raise ReadError(
            f"The array ({array.dtype}, shape {array.shape}) is not a picture. Give grey, RGB or RGBA "
            "values as bool, uint8, uint16, or numbers from 0 to 1."
        )
    check_size((array.shape[1], array.shape[0]))
    values = array if white == 255 else np.rint(array * np.float32(255 / white)).astype(np.uint8)
    return Page(_opaque_pixels(Image.fromarray(values)))


@contextmanager
def _opened(content: Path | bytes, name: str) -> Iterator[ImageFile.ImageFile]:
    _load_plugin(name)
    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
        pixels = 0
        try:
            # Image.open would import every plug-in and apply a lower size limit than ours.
            image = Image.OPEN[name][0](file, "")
            pixels = min(image.width * image.height, MAX_PIXELS)
            yield image
        except MazevisionError:
            raise
        except Image.DecompressionBombError as error:
            raise ReadError(
                f"The image is over the limit of {MAX_PIXELS // 10**6} megapixels. Scale it down."
            ) from error
        except Exception as error:  # Pillow's decoders raise many kinds on bad data
            if is_out_of_memory(error) or not _has_room_to_decode(pixels):
                raise as_own_error(MemoryError()) from error
            raise DamagedImageError(
                f"The {name} file is truncated or damaged ({error}). Download or save it again."
            ) from error


def _has_room_to_decode(pixels: int) -> bool:
    """libjpeg and libwebp fail in the same words for lack of memory as for bad data."""
    try:
        np.empty(DECODING_BYTES * max(pixels, PHOTO_PIXELS), np.uint8)  # reserved, but never touched
    except MemoryError:
        return False
    return True


def _load_plugin(name: str) -> None:
    if name in PLUGINS:
        import_module(PLUGINS[name])
        return
    try:
        import_module("pillow_heif").register_heif_opener()
    except ImportError as error:
        raise ReadError(
            f"Reading HEIC needs the extra 'heic'. {how_to_add('heic', 'pillow-heif')} "
            "Or export the photo as JPEG."
        ) from error


def _opaque_pixels(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):
        image = _eight_bit(image)
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if not image.has_transparency_data:
        return _copy(image, mode)
    pixels = _copy(image, mode, background="white")
    return _copy(image, mode, background="black") if pixels.min() >= PALE else pixels


def _eight_bit(deep: Image.Image) -> Image.Image:
    values = np.asarray(deep)
    peak = float(values.max())
    white = 65535 if TWELVE_BITS < peak <= 65535 else peak or 1
    # OpenCV reads big-endian values as little-endian ones.
    grey = cv2.convertScaleAbs(values.astype(values.dtype.newbyteorder("="), copy=False), alpha=255 / white)
    if "transparency" not in deep.info:
        return Image.fromarray(grey)
    return Image.fromarray(np.dstack([grey, (values != deep.info["transparency"]) * np.uint8(255)]))


def _copy(image: Image.Image, mode: str, background: str | None = None) -> Pixels:
    width, height = image.size
    pixels = np.empty((height, width, 3) if mode == "RGB" else (height, width), np.uint8)
    rows = STRIP_PIXELS // width + 1
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        if background:
            strip = _laid_on(strip if strip.mode == "RGBA" else strip.convert("RGBA"), background)
        if strip.mode.removesuffix("A") != mode:
            strip = strip.convert(mode)
        data = strip.tobytes("raw", "BGR" if mode == "RGB" else "L")
        pixels[top : top + rows] = np.frombuffer(data, np.uint8).reshape(-1, *pixels.shape[1:])
    return pixels


def _laid_on(rgba: Image.Image, background: str) -> Image.Image:
    if not rgba.tobytes("raw", "A").strip(b"\xff"):  # most pictures with an alpha channel are opaque
        return rgba
    return Image.alpha_composite(Image.new("RGBA", rgba.size, background), rgba)


def _upright(pixels: Pixels, orientation: object) -> Pixels:
    match orientation:
        case 2:
            return cv2.flip(pixels, 1)
        case 3:
            return cv2.rotate(pixels, cv2.ROTATE_180)
        case 4:
            return cv2.flip(pixels, 0)
        case 5:
            return cv2.transpose(pixels)
        case 6:
            return cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE)
        case 7:
            return cv2.rotate(cv2.transpose(pixels), cv2.ROTATE_180)
        case 8:
            return cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE)
    return pixels
