"""Playing, in a browser."""

import re

import known_maze
import numpy as np
from known_maze import PITCH, ROUTE, ROUTE_CELLS, ROUTE_DOORWAYS, WALLS
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from web.visitor import png

import mazevision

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
    stage, victory = (visitor.tab.locator(name).bounding_box() for name in ("#game .stage", "#victory"))
    assert victory["y"] >= stage["y"] + stage["height"]
    visitor.press("Play again")
    assert not any(visitor.covered("trail", ROUTE_DOORWAYS + CORNER))


def test_the_arrow_keys_go_a_cell_at_a_time(on_laptop):
    start_playing(on_laptop)
    steps = [ARROWS[tuple(step)] for step in np.diff(ROUTE_CELLS, axis=0).tolist()]
    for key in ["ArrowLeft", "ArrowDown", *steps, "ArrowDown"]:
        on_laptop.tab.keyboard.press(key)
    expect(on_laptop.tab.locator("#score")).to_have_text(f"It took {len(steps) + 2} steps.")
    assert all(on_laptop.covered("trail", ROUTE_DOORWAYS))

    on_laptop.tab.reload()  # for the next child
    on_laptop.tab.locator(".player").wait_for()
    assert not any(on_laptop.covered("trail", ROUTE_DOORWAYS))


def test_play_shows_no_route_and_no_answer_page_and_only_a_long_press_leaves_it(on_phone):
    tab, answered = on_phone.tab, known_maze.picture()
    ImageDraw.Draw(answered).line(ROUTE.ravel().tolist(), "red", 4)
    with_inset = Image.new("RGB", (700, 400), "white")
    with_inset.paste(known_maze.picture())
    with_inset.paste(answered.resize((240, 206), Image.Resampling.LANCZOS), (440, 100))
    pages = {"a.png": with_inset, "b.png": answered, "c.png": known_maze.with_side_openings()}
    on_phone.choose_files({name: png(image) for name, image in pages.items()})
    expect(tab.locator("#tally")).to_contain_text("of 3 pages solved")
    routes = tab.locator(".line.route:visible")

    on_phone.press("Mark a class", "link")
    tab.evaluate("location.hash = '#/'")
    tab.locator("#play-all").click()
    expect(tab.locator("#shelf li")).to_have_count(2)
    on_phone.press("a.png, maze 1", "link")
    for name in ("c.png", "a.png"):
        tab.locator(".player").wait_for()
        on_phone.press("Next maze", "link")
        expect(tab.locator("#game .title")).to_have_text(name)

    tab.context.set_offline(True)
    on_phone.press("Next maze", "link")
    expect(tab.locator("#goal")).to_contain_text("cannot be reached")
    assert not routes.count()
    tab.context.set_offline(False)
    tab.locator(".player").wait_for()

    tab.evaluate("history.go(-5)")  # to the gallery, and then to the class
    expect(tab.locator("#shelf")).to_be_visible()
    tab.go_back()
    expect(tab).to_have_url(re.compile("#/play$"))
    expect(tab.locator("#class")).to_be_hidden()
    on_phone.press("Hold to leave play")
    tab.reload()
    expect(tab.locator("#shelf")).to_be_visible()
    assert not routes.count()
    tab.locator("#leave").hover()
    tab.mouse.down()
    expect(tab.locator("#gallery")).to_be_visible()


def test_both_ends_show_at_first_and_the_dot_outlasts_a_turn_of_the_phone_and_a_reload(on_phone):
    tab, maze = on_phone.tab, mazevision.generate(30, 30, seed=1)
    on_phone.open("\n".join(maze.grid.tiles).encode(), "maze.txt")
    on_phone.press("Play", "link")
    for end in (".goal.starts", ".goal.ends"):
        expect(tab.locator(end)).to_be_in_viewport(ratio=0.99)

    walked = np.array(maze.grid.route[:40])
    for step in np.diff(walked, axis=0).tolist():
        tab.keyboard.press(ARROWS[tuple(step)])
    for change in (lambda: tab.set_viewport_size({"width": 720, "height": 360}), tab.reload):
        change()
        expect(tab.locator("#game .stage")).not_to_contain_class("fitted")
        expect(tab.locator(".player")).to_be_in_viewport(ratio=0.99)
        assert all(on_phone.covered("trail", walked[:, ::-1]))
        stage, (low, high) = (
            tab.locator("#game .stage").bounding_box(),
            on_phone.on_screen([(-2, -2), (62, 62)]),
        )
        assert low[0] <= stage["x"] and high[0] >= stage["x"] + stage["width"]
        assert low[1] <= stage["y"] and high[1] >= stage["y"] + stage["height"]
        expect(tab.locator("#compass")).to_be_in_viewport(ratio=0.99)

    on_phone.press("All mazes", "link")
    on_phone.press("maze.txt", "link")
    expect(tab.locator("#goal")).to_contain_text("Find the way from S to F")
    assert not any(on_phone.covered("trail", walked[2:, ::-1]))


def test_the_rules_in_the_browser_lead_out_of_a_nook_and_keep_the_trail_under_a_bridge(on_laptop):
    play_map = {
        "points": [[0, 0], [10, 0], [19, -4], [10, 10], [20, 10]],
        "keys": ["RIGHT", "LEFT", "DOWN"],
        "moves": [[0, 0, 0, 1], [1, 0, 0, 2], [1, 2, 0, 3], [2, 1, 0, 1], [2, 2, 1, 3], [3, 0, 0, 4]],
        "waysOut": {"2": [1]},
        "goals": [],
        "tunnelOf": [0, 1, 2, 1, 4],
        "start": 0,
        "finishes": [4],
    }
    trails = on_laptop.tab.evaluate(
        """async (playMap) => {
            const { Walk } = await import("./js/walk.js");
            const [led, keyed] = [new Walk(playMap), new Walk(playMap)];
            for (const pointer of [[20, -5], [24, 9]]) led.approach(pointer);
            for (const key of ["RIGHT", "RIGHT", "DOWN"]) keyed.move(key);
            const drawn = [led.linesThrough(led.trail), led.placesOf(led.trail)];
            return [led.trail, keyed.trail, ...drawn.map((parts) => parts.length)];
        }""",
        play_map,
    )
    assert trails == [[0, 1, 3, 4], [0, 1, 3], 2, 4]
