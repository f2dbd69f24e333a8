import io
import sys

import known_maze
import numpy as np
import pygame
import pytest
from PIL import Image

import mazevision
from mazevision.cli import main
from mazevision.formats.source import identify
from mazevision.pipeline import solve_page
from mazevision.play.boards import boards_on, fresh_boards, in_turn
from mazevision.play.view import BANNER, HINT, PLAYER
from mazevision.play.window import Game

ARROWS = {(-1, 0): pygame.K_UP, (1, 0): pygame.K_DOWN, (0, -1): pygame.K_LEFT, (0, 1): pygame.K_RIGHT}
WASD = dict(zip(ARROWS, (pygame.K_w, pygame.K_s, pygame.K_a, pygame.K_d), strict=True))


@pytest.fixture
def play(monkeypatch, tmp_path):
    """Run `mazevision play` with these keys in its queue, and give the last frame."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)

    def play(arguments, keys):
        frames = []

        def flip():
            frames.append(pygame.surfarray.array3d(pygame.display.get_surface()))
            presses = [pygame.Event(pygame.KEYDOWN, key=key) for key in keys]
            for event in presses if keys and len(frames) == 1 else [pygame.Event(pygame.QUIT)]:
                pygame.event.post(event)

        monkeypatch.setattr(pygame.display, "flip", flip)
        assert main(["play", *arguments]) == 0
        return frames[-1]

    return play


def boards_on_a_sheet(*corners):
    sheet, file = Image.new("RGB", (1000, 800), "white"), io.BytesIO()
    for corner in corners:
        sheet.paste(known_maze.picture(), corner)
    sheet.save(file, "PNG")
    return boards_on(solve_page(identify(file.getvalue())))


def shows(frame, color):
    return bool((frame == color).all(axis=2).any())


def keys_along(tiles, keyboard):
    return [keyboard[tuple(step)] for step in np.sign(np.diff(tiles, axis=0)).tolist()]


@pytest.mark.parametrize("keyboard", [ARROWS, WASD])
def test_walking_a_text_maze_to_its_exit_shows_congratulations(play, keyboard):
    main(["generate", "--rows", "6", "--cols", "6", "--seed", "1", "-o", "maze.txt"])
    keys = keys_along(mazevision.generate(6, 6, seed=1).grid.route, keyboard)
    assert not shows(play(["maze.txt"], keys[:-1]), BANNER)
    assert shows(play(["maze.txt"], keys), BANNER)


def test_a_printed_page_is_played_cell_by_cell_on_its_own_picture(play):
    main(["generate", "--rows", "8", "--cols", "8", "--seed", "1", "-o", "page.png"])
    route = mazevision.generate(8, 8, seed=1).grid.route
    assert shows(play(["page.png"], keys_along([route[0], *route[1::2], route[-1]], ARROWS)), BANNER)


def test_a_fine_pdf_is_played_at_the_size_that_solve_reports():
    book = known_maze.pdf(known_maze.PDF_FINE_MAZE)
    (board,) = boards_on(solve_page(identify(book)))
    assert board.picture.size == mazevision.solve(book).size != identify(book).read_page().size


def test_a_page_with_no_maze_is_not_played(tmp_path, capsys):
    (tmp_path / "book.pdf").write_bytes(known_maze.pdf(known_maze.PDF_COVER, known_maze.PDF_MAZE))
    assert main(["play", str(tmp_path / "book.pdf")]) == 1
    assert "Choose another page with --page" in capsys.readouterr().err


def test_h_shows_and_hides_a_hint(play):
    assert shows(play([], [pygame.K_h]), HINT)
    assert not shows(play([], [pygame.K_h, pygame.K_h]), HINT)


def test_the_view_follows_the_player_in_a_maze_too_big_for_the_window(play):
    main(["generate", "--rows", "100", "--cols", "100", "--seed", "1", "-o", "big.txt"])
    keys = keys_along(mazevision.generate(100, 100, seed=1).grid.route, ARROWS)
    assert shows(play(["big.txt"], keys[:-3]), PLAYER)


def test_n_deals_a_new_maze():
    game = Game(fresh_boards())
    dealt = set()
    for _ in range(3):
        game.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_n))
        dealt.add(game.board.answer.solution.grid.tiles)
    assert len(dealt) > 1


def test_n_goes_round_the_mazes_of_a_page_and_deals_a_new_one_after_a_lone_maze():
    def dealt(boards):
        game, seen = Game(in_turn(boards)), []
        for _ in range(3):
            seen.append(next((index for index, board in enumerate(boards) if board is game.board), "new"))
            game.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_n))
        return seen

    assert dealt(boards_on_a_sheet((0, 0), (550, 400))) == [0, 1, 0]
    assert dealt(boards_on_a_sheet((0, 0))) == [0, "new", "new"]


def test_the_mouse_leads_the_player_through_a_picture_that_is_cropped_to_the_maze():
    corner = (550, 400)
    game, screen = Game(in_turn(boards_on_a_sheet(corner))), pygame.Surface((700, 600))
    assert np.abs(np.subtract(game.view.size, known_maze.SIZE)).max() < 2 * known_maze.PITCH
    pygame.font.init()
    game.draw(screen)
    exit_beyond = known_maze.ROUTE[-1] + (0, known_maze.PITCH)
    positions = game.view.to_screen(np.vstack([known_maze.ROUTE, exit_beyond]) + corner)

    game.handle(pygame.Event(pygame.MOUSEMOTION, pos=positions[3], buttons=(0, 0, 0)))
    assert game.walk.moves == 0
    for position in positions:
        game.handle(pygame.Event(pygame.MOUSEMOTION, pos=position, buttons=(1, 0, 0)))
    assert game.walk.won


def test_without_pygame_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert main(["play"]) == 2
    assert "-m pip install pygame-ce" in capsys.readouterr().err


@pytest.mark.parametrize("shape", ["round", "hexagon", "triangle"])
def test_a_new_maze_of_any_shape_has_its_corridors_on_its_picture(shape):
    picture, answer, _ = next(fresh_boards(shape, "toddler"))
    places = np.linspace(*answer.graph.points[answer.graph.edges.T], 20).reshape(-1, 2).round().astype(int)
    assert picture.pixels[places[:, 1], places[:, 0]].min() > 128 > picture.pixels.min()


def test_a_shape_is_played_with_a_hint(play):
    assert shows(play(["--shape", "round", "--level", "easy"], [pygame.K_h]), HINT)
