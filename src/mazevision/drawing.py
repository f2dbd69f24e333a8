"""A solved page in the forms that can be saved. It holds no pixels, so it is cheap to keep and to send."""

import io
from dataclasses import dataclass

from mazevision.formats import suffixes
from mazevision.formats.images import encode_image
from mazevision.formats.source import Source
from mazevision.maze.solution import Answer
from mazevision.options import Options
from mazevision.page import Page
from mazevision.render.overlay import paint
from mazevision.strokes import Overlay


@dataclass(frozen=True, eq=False)
class Drawing:
    source: Source
    number: int
    options: Options
    overlay: Overlay
    zoom: float = 1

    def picture(self, page: Page | None = None) -> Page:
        """The page with its routes. Given the decoded page, this paints on it instead of reading again."""
        return paint(page or self._read_page(), self.overlay)

    def encode(self, suffix: str, page: Page | None = None) -> bytes:
        if suffix.lower() != ".pdf":
            return encode_image(self.picture(page), suffix)
        from mazevision.formats.pdf_writing import picture_as_pdf, write_marked_pdf

        if self.source.kind != "PDF":
            return picture_as_pdf(page or self._read_page(), self.overlay)
        file = io.BytesIO()
        write_marked_pdf(self.source.file, {self.number: self.overlay}, file)
        return file.getvalue()

    def _read_page(self) -> Page:
        if self.source.kind != "text":
            return self.source.read_page(self.number, self.zoom)
        from mazevision.render.tiles import draw_tiles

        return draw_tiles(solve_text(self.source, self.options)[0], explored=self.options.explored)


def solve_text(source: Source, options: Options) -> tuple[Answer, tuple[int, int]]:
    """The answer, and the maze's size in tiles."""
    from mazevision.formats.text import read_text_maze, text_size

    data = source.read_bytes()
    start, end = options.ends_on(text_size(data)) if options.overrides_ends else (None, None)
    answer = read_text_maze(data, start=start, end=end)
    grid = answer.solution.grid
    assert grid is not None
    return answer, (len(grid.tiles[0]), len(grid.tiles))


def is_text_suffix(suffix: str) -> bool:
    return suffix.lower() in suffixes.TEXT
