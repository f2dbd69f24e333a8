"""The limits on an input. Each lies well above real use."""

# What is refused before it is decoded.
MAX_PIXELS = 160_000_000  # an A3 scan at 900 dpi
MAX_PAGES = 5_000
MAX_PDF_SIDE = 14_400  # points: 200 inches, the largest page of the PDF 1.7 specification
MAX_SVG_BYTES = 50_000_000
MAX_TEXT_BYTES = 50_000_000  # 3,500 x 3,500 cells; also of characters, with short lines padded
MAX_STREAM_BYTES = 500_000_000  # a pipe has no size to check beforehand, and is held in memory
MAX_RENDERED_PIXELS = 40_000_000  # larger PDF and SVG pages are rendered more coarsely, not refused
SEVERAL_PICTURES = "The input holds several pictures, one after another. Give each as a file of its own."

# What is stopped while it runs.
PDF_SECONDS = 60  # to open a file, or to render one page
SVG_SECONDS, SVG_SECONDS_PER_MB = 30, 3
PICTURE_SECONDS = 120
READER_BYTES = 4_000_000_000
MAX_SVG_DEPTH = 400  # elements within elements
