"""The window: keys and the mouse in, frames out."""

import os
from collections.abc import Iterator

import pygame

from mazevision.errors import MazevisionError
from mazevision.play.boards import Board
from mazevision.play.rules import Direction
from mazevision.play.view import BAR_HEIGHT, Viewport
from mazevision.play.walk import Walk

MOVES = {
    **dict.fromkeys((pygame.K_UP, pygame.K_w), Direction.UP),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), Direction.DOWN),
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), Direction.LEFT),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), Direction.RIGHT),
}
KEY_REPEAT_MS = (170, 50)  # a held key walks on
WAKE_MS = 200  # Python sees Ctrl-C only between waits
DESKTOP_SHARE = 0.85
SMALLEST_WINDOW = (700, 400)  # room for the list of keys


class Game:
    """The state of the window between events."""

    def __init__(self, boards: Iterator[Board]) -> None:
        self._boards = boards
        self.is_open = True
        self._start_next_board()

    def _start_next_board(self) -> None:
        self.board = next(self._boards)
        self.walk, self.view = Walk(self.board.answer), Viewport(self.board)
        self._is_dragging = False

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            self.is_open = False
        elif _is_pointing(event):
            self._is_dragging = True
            self.walk.approach(self.view.to_page(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._is_dragging = False
        elif key in MOVES:
            self.walk.move(MOVES[key])
        elif key == pygame.K_h:
            self.walk.toggle_hint()
        elif key == pygame.K_r:
            self.walk.restart()
        elif key == pygame.K_n:
            self._start_next_board()

    def draw(self, screen: pygame.Surface) -> None:
        self.view.draw(screen, self.walk, keep_view=self._is_dragging)


def play_boards(boards: Iterator[Board]) -> None:
    """Open a window, and let the user walk the boards until the window is closed."""
    game = Game(boards)
    try:
        _open_window(game.view.size)
        while game.is_open:
            if screen := pygame.display.get_surface():
                game.draw(screen)
            pygame.display.flip()
            first = pygame.event.wait(WAKE_MS)
            while first.type in (pygame.NOEVENT, pygame.MOUSEMOTION) and not _is_pointing(first):
                first = pygame.event.wait(WAKE_MS)
            for event in (first, *pygame.event.get()):
                game.handle(event)
    finally:
        pygame.quit()


def _is_pointing(event: pygame.Event) -> bool:
    """Return whether the event is a press or a drag with the left mouse button."""
    if event.type == pygame.MOUSEMOTION:
        return bool(event.buttons[0])
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT


def _open_window(picture_size: tuple[int, int]) -> None:
    advice = "Run 'mazevision play' on a desktop, or use 'mazevision solve'."
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise MazevisionError(f"There is no display to open a window on. {advice}")
        desktop = pygame.Vector2(pygame.display.get_desktop_sizes()[0]) * DESKTOP_SHARE
        width, height = picture_size
        zoom = min(desktop.x / width, (desktop.y - BAR_HEIGHT) / height)
        size = map(max, (round(width * zoom), round(height * zoom) + BAR_HEIGHT), SMALLEST_WINDOW)
        pygame.display.set_mode(tuple(size), pygame.RESIZABLE)
    except pygame.error as error:
        raise MazevisionError(f"Cannot open a window ({error}). {advice}") from error
    pygame.display.set_caption("mazevision")
    pygame.font.init()
    pygame.key.set_repeat(*KEY_REPEAT_MS)
