"""Encoding pages as image files, with their dpi."""

import io
import struct
import zlib
from collections.abc import Iterable
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image

from mazevision.errors import WriteError
from mazevision.formats.figure import Embedded
from mazevision.formats.png import encode_png
from mazevision.formats.suffixes import WRITTEN_IMAGES
from mazevision.maze.page import Page

QUALITY = 90  # of lossy formats: a second compression that the eye does not see
LINE_ART_COLORS = 4096  # a picture with no more than these compresses better without loss
SHARP_SIDE = 1000  # pixels; viewers blur smaller images, so these are enlarged in whole steps
JFIF_DENSITY = slice(13, 18)  # unit, x and y in the APP0 segment that opens the file
NOTEBOOK_SIDE = 1600  # pixels; a notebook stores every picture that it shows
LONGEST_SIDE = {"JPEG": 65_500, "WEBP": 16_383, "GIF": 65_535, "AVIF": 32_768}


def encode_image(page: Page, suffix: str) -> bytes:
    name = WRITTEN_IMAGES[suffix]
    if name in LONGEST_SIDE and max(page.size) > LONGEST_SIDE[name]:
        raise WriteError(f"{name} holds at most {LONGEST_SIDE[name]:,} pixels a side. Use .png.")
    if name == "PNG":
        return encode_png(page)
    if name == "JPEG":
        return _encode_jpeg(page)
    image, file = to_pillow(page), io.BytesIO()
    image.save(file, name, **_pillow_options(name, image), **({"dpi": page.dpi} if page.dpi else {}))
    return file.getvalue()


def to_pillow(page: Page) -> Image.Image:
    if page.pixels.ndim == 2:
        return Image.fromarray(page.pixels)
    return Image.frombytes("RGB", page.size, np.ascontiguousarray(page.pixels).data, "raw", "BGR")


def embed_page(page: Page) -> Embedded:
    """Return the page as a figure holds it: a photo as a JPEG, and line art without loss."""
    is_grey = page.pixels.ndim == 2
    if not is_line_art(to_pillow(page)):
        return Embedded(_encode_jpeg(page), True, is_grey, page.size, page.size, page.dpi)
    steps = max(SHARP_SIDE // max(page.size), 1)
    sharp = Page(cv2.resize(page.pixels, None, fx=steps, fy=steps, interpolation=cv2.INTER_NEAREST))
    data = zlib.compress(to_pillow(sharp).tobytes(), 3)
    return Embedded(data, False, is_grey, sharp.size, page.size, page.dpi)


def embedded_file(image: Embedded) -> tuple[str, bytes]:
    """Return the media type and the bytes of a JPEG or PNG file that shows the image."""
    if image.is_jpeg:
        return "image/jpeg", image.data
    pixels = np.frombuffer(zlib.decompress(image.data), np.uint8).reshape(*image.size[::-1], -1)
    return "image/png", encode_png(Page(pixels[..., 0] if image.is_grey else pixels[..., ::-1].copy()))


def notebook_png(image: Image.Image) -> bytes:
    """Return the image as a PNG, having shrunk it if it is larger than a notebook needs."""
    image.thumbnail((NOTEBOOK_SIDE, NOTEBOOK_SIDE))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def join_tiffs(pages: Iterable[bytes], file: BinaryIO) -> None:
    """Write one-page TIFFs as the pages of one file, without decoding them again."""
    from PIL.TiffImagePlugin import AppendingTiffWriter  # slow to import

    writer = AppendingTiffWriter(file)
    for page in pages:
        writer.write(page)
        writer.newFrame()


def _encode_jpeg(page: Page) -> bytes:
    """Return the page as a JPEG. OpenCV takes a fraction of Pillow's time, but writes no dpi."""
    data = bytearray(cv2.imencode(".jpg", page.pixels, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].data)
    if page.dpi:
        data[JFIF_DENSITY] = struct.pack(">BHH", 1, *(round(dpi) for dpi in page.dpi))
    return bytes(data)


def is_line_art(image: Image.Image) -> bool:
    """Return whether the image has so few colours that it is no photo."""
    return image.getcolors(LINE_ART_COLORS) is not None


def _pillow_options(name: str, image: Image.Image) -> dict[str, Any]:
    match name:
        case "TIFF":
            return {"compression": "tiff_adobe_deflate"}
        case "WEBP":
            return {"lossless": is_line_art(image), "quality": QUALITY, "method": 1}
        case "AVIF":
            return {"quality": QUALITY, "speed": 9}
    return {}
