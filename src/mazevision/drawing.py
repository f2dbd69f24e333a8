"""A solved page in the forms that can be saved. It holds no pixels, so it is cheap to keep and to send."""

from dataclasses import dataclass

from mazevision.formats.images import encode_image
from mazevision.formats.source import Source
from mazevision.options import Options
from mazevision.page import Page
from mazevision.render.overlay import paint
from mazevision.render.tiles import draw_tiles
from mazevision.solving import solve_text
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
        if suffix != ".pdf":
            return encode_image(self.picture(page), suffix)
        from mazevision.formats.pdf_writing import marked_pdf, picture_as_pdf

        if self.source.kind != "PDF":
            return picture_as_pdf(page or self._read_page(), self.overlay)
        return marked_pdf(self.source.file, {self.number: self.overlay})

    def _read_page(self) -> Page:
        if self.source.kind != "text":
            return self.source.read_page(self.number, self.zoom)
        answer = solve_text(self.source, self.options)
        return draw_tiles(answer, color=self.options.color, explored=self.options.explored)
