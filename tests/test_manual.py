"""The recipe in docs/graphs.md, run as it is printed."""

import re
from pathlib import Path

import numpy as np
from known_pages import plans
from known_pages.camera import photographed
from known_pages.sheet import Sheet
from PIL import Image

MANUAL = Path(__file__).parents[1] / "docs" / "graphs.md"
CELL = 20  # millimetres, on the recipe's board of 160 by 200


def test_the_recipe_takes_a_photo_to_millimetres_and_moves():
    plan, sheet = plans.carve(plans.squares(10, 8), 3, ends=("top", "bottom")), Sheet((700, 860))
    markers = sheet.maze(plan, (110, 130, 590, 730)).route[[0, -1]]
    for marker, colour in zip(markers, ("green", "red"), strict=True):
        sheet.dot(marker, 16, colour)
    photo = photographed(sheet.page(), 3, curl=0)
    Image.fromarray(photo.pixels).save("photo.jpg", quality=90)
    recipe = {}
    exec(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[-1], recipe)

    truth = CELL * plan.route
    turns = np.diff(np.sign(np.diff(truth, axis=0)), axis=0).any(axis=1)
    assert recipe["waypoints"].tolist() == truth[np.r_[True, turns, True]].tolist()
    assert np.abs(recipe["to_millimetres"](photo.plans[0].route) - CELL * plan.route).max() < 1

    place, heading, visited = complex(*truth[0]), complex(*truth[1] - truth[0]) / CELL, [truth[0].tolist()]
    for move in recipe["moves"]:
        if move.startswith("forward"):
            place += heading * int(move.split()[1])
            visited.append([place.real, place.imag])
        else:
            heading *= {"right": 1j, "left": -1j}[move]
    assert visited == recipe["waypoints"].tolist()
