"""Playing, in a browser."""

import known_maze
import numpy as np
from known_maze import PITCH, ROUTE, ROUTE_CELLS, ROUTE_DOORWAYS, WALLS
from PIL import Image
from playwright.sync_api import expect
from web.visitor import png

ARROWS = {(-1, 0): "ArrowUp", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (0, 1): "ArrowRight"}
CORNER = (500, 300)


def start_playing(visitor, image=None):
    visitor.open(png(image))
    visitor.press("Play", "link")
    visitor.tab.locator(".player").wait_for()


def first_wall_beside_the_route():
    """The index of a cell of the route, and the place across one of its walls."""
    for index, (row, col) in enumerate(ROUTE_CELLS[2:], 2):
        for down, right in ((1, 0), (0, 1)):
            if WALLS[2 * row + 1 + down, 2 * col + 1 + right]:
                return index, known_maze.centre((row + down, col + right))


def test_a_finger_or_the_mouse_leads_through_the_cropped_picture_to_congratulations(visitor):
    sheet = Image.new("RGB", (1000, 800), "white")
    sheet.paste(known_maze.picture(), CORNER)
    start_playing(visitor, sheet)
    stage = visitor.tab.locator("#game .stage").bounding_box()
    extent = np.ptp(visitor.on_screen(ROUTE + CORNER), axis=0)
    assert max(extent / (stage["width"], stage["height"])) > 0.55

    index, beyond = first_wall_beside_the_route()
    visitor.drag(visitor.on_screen(np.vstack([ROUTE[: index + 1], beyond]) + CORNER))
    assert visitor.covered("trail", np.array([ROUTE[index], beyond]) + CORNER) == [True, False]

    visitor.press("Hint")
    hinted = visitor.tab.locator(".line.hint").last.evaluate("line => line.getTotalLength()")
    assert 3 * PITCH < hinted < 7 * PITCH

    expect(visitor.tab.get_by_text("You made it!")).to_be_hidden()
    visitor.drag(visitor.on_screen(np.vstack([ROUTE[index:], ROUTE[-1] + (0, PITCH)]) + CORNER))
    expect(visitor.tab.get_by_text("You made it!")).to_be_visible()
    visitor.press("Play again")
    assert not any(visitor.covered("trail", ROUTE_DOORWAYS + CORNER))


def test_the_arrow_keys_go_a_cell_at_a_time(on_laptop):
    start_playing(on_laptop)
    steps = [ARROWS[tuple(step)] for step in np.diff(ROUTE_CELLS, axis=0).tolist()]
    for key in ["ArrowLeft", "ArrowDown", *steps, "ArrowDown"]:
        on_laptop.tab.keyboard.press(key)
    expect(on_laptop.tab.locator("#score")).to_have_text(f"It took {len(steps) + 2} steps.")
    assert all(on_laptop.covered("trail", ROUTE_DOORWAYS))
