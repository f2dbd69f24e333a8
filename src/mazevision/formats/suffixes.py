"""File name endings. They choose what is written; what is read is told by its content."""

WRITTEN_IMAGES = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".jfif": "JPEG",
    ".gif": "GIF",
    ".webp": "WEBP",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".avif": "AVIF",
}
TIFF = {".tif", ".tiff"}
TEXT = {".txt", ".csv"}
WRITTEN = {*WRITTEN_IMAGES, *TEXT, ".pdf", ".svg"}
# A file with such a name that cannot be read is a fault to report, not a stray file to pass over.
PICTURES = {*WRITTEN_IMAGES, ".heic", ".heif", ".pdf", ".svg"}
