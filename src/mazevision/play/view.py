"""Drawing a walk on its maze's picture."""

from itertools import pairwise

import numpy as np
import pygame

from mazevision.formats.figure import Color
from mazevision.maze.graph import Point, Points
from mazevision.play.boards import Board, crop_box
from mazevision.play.walk import Walk
from mazevision.render.route import END_COLOR, START_COLOR

BAR_HEIGHT = 36
NARROWEST_CORRIDOR = 12  # pixels on screen; below that the view zooms in and follows the player
WIDEST_PEN = 44  # pixels on screen; in wider corridors the marks stop growing
CRISP_CORRIDOR = 4  # pixels in the picture; narrower ones are tiles, which smoothing would smear
UNDER_BRIDGE = 0.3  # of a line's width: what shows of it there
BACKDROP, LETTERING = (38, 42, 50), (240, 240, 240)
PLAYER = (255, 150, 0)
TRAIL, HINT, BANNER = (255, 205, 120), (0, 95, 255), (20, 110, 60)


class Viewport:
    def __init__(self, board: Board) -> None:
        left, top, width, height = crop_box(board.answer, board.picture.size)
        pixels = board.picture.pixels[top : top + height, left : left + width]
        colored = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
        self._picture = pygame.image.frombytes(colored[..., ::-1].tobytes(), (width, height), "RGB")
        self._corner = np.array([left, top])
        self._board = board
        self._focus = np.zeros(2)
        self._scaled: tuple[object, pygame.Surface] = (None, self._picture)
        self._zoom, self._origin = 1.0, np.zeros(2)  # of the page on the screen, as last drawn

    @property
    def size(self) -> tuple[int, int]:
        return self._picture.size

    def to_screen(self, places: Points) -> list[list[float]]:
        return list(((places + 0.5) * self._zoom + self._origin).tolist())

    def to_page(self, position: Point) -> Point:
        x, y = (position - self._origin) / self._zoom - 0.5
        return x, y

    def draw(self, screen: pygame.Surface, walk: Walk, *, keep_view: bool = False) -> None:
        """Draw a frame. With `keep_view`, a zoomed view stays put under the mouse and does not follow."""
        screen.fill(BACKDROP)
        play_map, points = walk.play_map, walk.play_map.graph.points
        if not keep_view:
            self._focus = points[walk.stop] - self._corner
        self._draw_picture(screen)
        pen = min(self._board.answer.corridor_width * self._zoom, WIDEST_PEN)

        for stops, color, width in ((walk.trail, TRAIL, 0.4), (walk.hint, HINT, 0.25)):
            _draw_line(screen, color, self.to_screen(points[stops]), UNDER_BRIDGE * width * pen)
            tunnels = play_map.tunnel_of[stops]
            breaks = np.flatnonzero(tunnels[1:] == tunnels[:-1]) + 1
            for first, last in pairwise([0, *breaks, len(stops)]):
                _draw_line(screen, color, self.to_screen(points[stops[first:last]]), width * pen)
        start, player, *ends = self.to_screen(points[[play_map.start, walk.stop, *play_map.finishes]])
        for color, place, radius in (
            (START_COLOR, start, 0.48),
            *((END_COLOR, end, 0.48) for end in ends),
            (BACKDROP, player, 0.42),
            (PLAYER, player, 0.34),
        ):
            pygame.draw.aacircle(screen, color, place, radius * pen)
        self._draw_status_bar(screen, walk)

    def _draw_picture(self, screen: pygame.Surface) -> None:
        room = np.maximum(np.subtract(screen.size, (0, BAR_HEIGHT)), 1)
        size, corridor = np.array(self._picture.size), self._board.answer.corridor_width
        zoom = max(float((room / size).min()), NARROWEST_CORRIDOR / corridor)
        seen = np.minimum(size, np.ceil(room / zoom)).astype(int)
        corner = np.clip(np.round(self._focus - seen / 2), 0, size - seen).astype(int)
        part, scaled_size = (*corner.tolist(), *seen.tolist()), np.round(seen * zoom).astype(int).tolist()
        if self._scaled[0] != (part, scaled_size):
            scale = pygame.transform.scale if corridor < CRISP_CORRIDOR else pygame.transform.smoothscale
            self._scaled = (part, scaled_size), scale(self._picture.subsurface(part), scaled_size)
        margin = (room - scaled_size) // 2
        screen.blit(self._scaled[1], margin.tolist())
        self._zoom, self._origin = zoom, margin - (corner + self._corner) * zoom

    def _draw_status_bar(self, screen: pygame.Surface, walk: Walk) -> None:
        keys = [
            "Mouse or arrows: move",
            "H: hint" if walk.can_win else "This maze has no route",
            "R: restart",
            "N: next maze" if self._board.has_siblings else "N: new maze",
            "Esc: quit",
        ]
        if walk.to_collect:
            keys.insert(0, f"{len(walk.to_collect)} to collect")
        if walk.won:  # in the bar, so that the whole trail can be admired
            keys[:2] = [f"Congratulations! You made it in {walk.moves} moves."]
        place = (0, screen.height - BAR_HEIGHT, screen.width, BAR_HEIGHT)
        bar = screen.fill(BANNER if walk.won else BACKDROP, place)
        text = pygame.Font(None, 22).render("      ".join(keys), True, LETTERING)
        screen.blit(text, text.get_rect(center=bar.center))


def _draw_line(screen: pygame.Surface, color: Color, points: list[list[float]], width: float) -> None:
    radius = max(1, round(width / 2))
    if len(points) > 1:
        pygame.draw.lines(screen, color, False, points, 2 * radius + 1)  # odd, or the joints bulge
    for point in filter(screen.get_rect().collidepoint, points):
        pygame.draw.circle(screen, color, point, radius)  # pygame leaves the joints open
