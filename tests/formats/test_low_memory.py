"""Running out of memory is named as such, and a good file is not called damaged."""

import subprocess
import sys

import pytest
from PIL import Image

# In a process of its own, as a limit on memory holds for the whole of one.
UNDER_A_LIMIT = """
import resource, sys
from pathlib import Path
import cv2, numpy, PIL.JpegImagePlugin, PIL.PngImagePlugin, PIL.WebPImagePlugin
from mazevision.errors import as_own_error
from mazevision.formats.source import identify

def report(megabytes, work):
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + megabytes * 2**20, hard))
    try:
        work()
    except Exception as error:
        print(as_own_error(error))

hard = resource.getrlimit(resource.RLIMIT_AS)[1]
report(10, lambda: cv2.resize(numpy.zeros((9, 9)), (9000, 9000)))
for name in ("plain.jpg", "page.png", "page.webp"):
    report(10, identify(Path(name)).read_page)
report(35, identify(Path("progressive.jpg")).read_page)  # room for the picture, but not for the decoder
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the memory in use from /proc")
def test_lack_of_memory_is_the_cause_given_whichever_library_meets_it():
    page = Image.new("RGB", (3000, 3000), "white")
    page.save("plain.jpg")
    page.save("progressive.jpg", progressive=True)
    page.save("page.png", compress_level=1)
    page.save("page.webp", lossless=True, method=0)
    run = subprocess.run([sys.executable, "-c", UNDER_A_LIMIT], capture_output=True, text=True, check=True)
    assert [line.partition(".")[0] for line in run.stdout.splitlines()] == [
        "There was not enough memory for this page"
    ] * 5
