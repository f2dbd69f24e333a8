from pathlib import Path

from mazevision.formats.source import identify


def open_page(path):
    return identify(Path(path)).read_page()
