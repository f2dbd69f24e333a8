"""One small worksheet and its pupils' copies, as files."""

from pathlib import Path

from known_pages import attempts, plans
from known_pages.sheet import Sheet
from PIL import Image


def write_class(**copies):
    """Write blank.png, and in class/ a copy for each name and verdict. Return the wall that is crossed."""
    sheet = Sheet((420, 480))
    plan = sheet.maze(plans.carve(plans.squares(7, 6), 3), (60, 65, 360, 415))
    sheet.arrows(plan, length=0.8)
    route, (cheat, wall) = attempts.whole_route(plan), attempts.short_cut(plan)
    lines = {"finished": [route], "crossed": [cheat], "stopped": [route[: len(route) // 2]], "blank": []}
    Path("class").mkdir()
    Image.fromarray(sheet.page().pixels).save("blank.png")
    for name, verdict in copies.items():
        Image.fromarray(attempts.drawn_on(sheet.page(), lines[verdict], "pen").pixels).save(
            f"class/{name}.png"
        )
    return wall
