"""Drawing a walk on its maze's picture."""

import numpy as np
import pygame

from mazevision.maze.graph import Points
from mazevision.play.boards import Board
from mazevision.play.rules import Walk
from mazevision.render.route import END_COLOR, START_COLOR
from mazevision.strokes import Color

BAR_HEIGHT = 36
NARROWEST_CORRIDOR = 12  # pixels on screen; below that the view zooms in and follows the player
WIDEST_PEN = 44  # pixels on screen; in wider corridors the marks stop growing
CRISP_CORRIDOR = 4  # pixels in the picture; narrower ones are tiles, which smoothing would smear
BACKDROP, LETTERING = (38, 42, 50), (240, 240, 240)
PLAYER = (255, 150, 0)
TRAIL, HINT, BANNER = (255, 205, 120), (0, 95, 255), (20, 110, 60)


class Scene:
    def __init__(self, board: Board) -> None:
        pixels = board.picture.pixels
        colored = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
        self._picture = pygame.image.frombytes(colored[..., ::-1].tobytes(), board.picture.size, "RGB")
        self._board = board
        self._scaled: tuple[object, pygame.Surface] = (None, self._picture)

    def draw(self, screen: pygame.Surface, walk: Walk, *, show_way_out: bool) -> None:
        screen.fill(BACKDROP)
        points = walk.course.graph.points
        zoom, origin = self._draw_picture(screen, points[walk.stop])
        pen = min(self._board.answer.corridor_width * zoom, WIDEST_PEN)

        def on_screen(places: Points) -> list[list[float]]:
            return list(((places + 0.5) * zoom + origin).tolist())

        _draw_line(screen, TRAIL, on_screen(points[walk.trail]), 0.4 * pen)
        if show_way_out:
            _draw_line(screen, HINT, on_screen(walk.way_out()), 0.25 * pen)
        start, end, player = on_screen(points[[walk.course.start, walk.course.end, walk.stop]])
        for color, place, radius in (
            (START_COLOR, start, 0.48),
            (END_COLOR, end, 0.48),
            (BACKDROP, player, 0.42),
            (PLAYER, player, 0.34),
        ):
            pygame.draw.aacircle(screen, color, place, radius * pen)
        self._draw_bar(screen, walk)
        if walk.won:
            _draw_banner(screen, "Congratulations!", f"You reached the exit in {walk.moves} moves.")

    def _draw_picture(self, screen: pygame.Surface, player: Points) -> tuple[float, Points]:
        """Give the zoom, and where on the screen the picture's top left corner falls."""
        room = np.maximum(np.subtract(screen.size, (0, BAR_HEIGHT)), 1)
        size, corridor = np.array(self._picture.size), self._board.answer.corridor_width
        zoom = max(float((room / size).min()), NARROWEST_CORRIDOR / corridor)
        seen = np.minimum(size, np.ceil(room / zoom)).astype(int)
        corner = np.clip(np.round(player - seen / 2), 0, size - seen).astype(int)
        part, scaled_size = (*corner.tolist(), *seen.tolist()), np.round(seen * zoom).astype(int).tolist()
        if self._scaled[0] != (part, scaled_size):
            scale = pygame.transform.scale if corridor < CRISP_CORRIDOR else pygame.transform.smoothscale
            self._scaled = (part, scaled_size), scale(self._picture.subsurface(part), scaled_size)
        margin = (room - scaled_size) // 2
        screen.blit(self._scaled[1], margin.tolist())
        return zoom, margin - corner * zoom

    def _draw_bar(self, screen: pygame.Surface, walk: Walk) -> None:
        keys = [
            "Arrows or WASD: move",
            "H: route" if walk.can_win else "This maze has no route",
            "R: restart",
        ]
        keys += ["N: next maze"] * self._board.has_next + ["Esc: quit"]
        bar = screen.fill(BACKDROP, (0, screen.height - BAR_HEIGHT, screen.width, BAR_HEIGHT))
        text = pygame.Font(None, 22).render("      ".join(keys), True, LETTERING)
        screen.blit(text, text.get_rect(center=bar.center))


def _draw_line(screen: pygame.Surface, color: Color, points: list[list[float]], width: float) -> None:
    radius = max(1, round(width / 2))
    if len(points) > 1:
        pygame.draw.lines(screen, color, False, points, 2 * radius + 1)  # odd, or the joints bulge
    for point in filter(screen.get_rect().collidepoint, points):
        pygame.draw.circle(screen, color, point, radius)  # pygame leaves the joints open


def _draw_banner(screen: pygame.Surface, headline: str, detail: str) -> None:
    banner = pygame.Rect(0, 0, 480, 150).move_to(center=screen.get_rect().center)
    pygame.draw.rect(screen, BANNER, banner, border_radius=18)
    for text, size, drop in ((headline, 64, -20), (detail, 28, 36)):
        line = pygame.Font(None, size).render(text, True, LETTERING)
        screen.blit(line, line.get_rect(center=(banner.centerx, banner.centery + drop)))
