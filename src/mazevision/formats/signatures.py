"""How each kind of file begins."""

import codecs
import re

HEAD_BYTES = 65_536  # an SVG's root may follow a long licence comment
SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "BMP": rb"BM.{13}\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "AVIF": rb"....ftyp(....){0,8}?avi[fs]",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "PPM": rb"P[1-6]\s+(#[^\n]*\s+)*+\d+\s+\d",
    "JPEG2000": rb"\0\0\0\x0cjP  ",
    "PDF": rb"(?![^%]*PK\x03\x04).{0,1024}?%PDF-\d",  # readers allow a prefix, but an archive is no PDF
    "SVG": rb"(\xef\xbb\xbf)?(?>\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(\[.*?]\s*)?>)*+<(\w+:)?svg[\s>]"
    rb"|(\xff\xfe|\xfe\xff\0)(?=<\0).*?<\0s\0v\0g\0",  # in UTF-16
}
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # as Notepad and PowerShell write text


def signed_kind(head: bytes) -> str | None:
    """Return the kind of file, such as "PNG", whose signature the bytes begin with, or None."""
    return next((kind for kind, start in SIGNATURES.items() if re.match(start, head, re.DOTALL)), None)
