"""Someone at the page, with a finger or a mouse. Points are in the maze picture's pixels."""

import io
import math
import re
import unicodedata

import known_maze
import numpy as np
from playwright.sync_api import expect
from serving import PATIENCE

DEVICES = {
    "laptop": {"viewport": {"width": 1280, "height": 760}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
}
DOUBLE_TAP_MS, DOUBLE_TAP_SLACK = 750, 50  # a little more than the page's
expect.set_options(timeout=PATIENCE * 1000)


def png(image=None, copy=0):
    """Each copy is another file of the same picture."""
    file = io.BytesIO()
    (image or known_maze.picture()).save(file, "PNG", dpi=(96 + copy,) * 2 if copy else None)
    return file.getvalue()


class Visitor:
    def __init__(self, tab, has_touch):
        self.tab, self.has_touch = tab, has_touch
        self._last_press = math.inf, math.inf
        self._devtools = tab.context.new_cdp_session(tab)

    def press(self, name, role="button"):
        """A second press at the same place waits, so as not to be taken for half of a double tap."""
        control = self.tab.get_by_role(role, name=name).first
        box = control.bounding_box() or {"x": 0, "y": 0, "width": 0, "height": 0}  # it is being redrawn
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(place, self._last_press) < DOUBLE_TAP_SLACK:
            self.tab.wait_for_timeout(DOUBLE_TAP_MS)
        control.click()
        self._last_press = place

    def pick(self, button, files):
        with self.tab.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(files)

    def choose_files(self, files):
        contents = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        self.pick(re.compile("(Choose|Add) files"), contents)

    def open(self, data, name="maze.png"):
        self.choose_files({name: data})
        self.tab.get_by_role("link", name=unicodedata.normalize("NFC", name), exact=True).click()
        self.tab.locator("#editor").wait_for()

    def fix(self, tool, point):
        self.press(re.compile(f"^{tool}"))
        with self.change():
            (self.tab.touchscreen.tap if self.has_touch else self.tab.mouse.click)(*self.on_screen(point))
        self.settle()

    def draw(self, tool, points):
        self.press(re.compile(f"^{tool}"))
        with self.change():
            self.drag(self.on_screen(points))
        self.settle()

    def click_at(self, position, timestamp):
        click = position | {"button": "left", "clickCount": 1, "timestamp": timestamp}
        for kind in ("mousePressed", "mouseReleased"):
            self._devtools.send("Input.dispatchMouseEvent", {"type": kind, **click})

    def change(self):
        return self.tab.expect_response(re.compile(r"/(fixes|removal|undo|accept/\d+)\?"))

    def settle(self):
        expect(self.tab.locator(".stage.busy")).to_have_count(0)

    def drag(self, positions):
        """Through these places on the screen."""
        if self.has_touch:
            self.touch([[position] for position in positions])
            return
        self.tab.mouse.move(*positions[0])
        self.tab.mouse.down()
        for position in positions[1:]:
            self.tab.mouse.move(*position)
        self.tab.mouse.up()

    def touch(self, frames):
        """Each frame has a position for each finger."""
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def on_screen(self, points):
        zoom, *origin = self._shown(".sheet").evaluate(
            "sheet => { const {a, e, f} = sheet.getScreenCTM(); return [a, e, f] }"
        )
        return (np.asarray(points) * zoom + origin).tolist()

    def middle_of(self, selector):
        box = self._shown(selector).bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def covered(self, kind, points):
        """For each point, whether the lines of this kind pass over it."""
        return self._shown(".sheet").evaluate(
            """(sheet, [kind, points]) => points.map(([x, y]) =>
                [...sheet.querySelectorAll(`.line.${kind}:not(.under)`)]
                    .some(line => line.isPointInStroke({x, y})))""",
            [kind, np.asarray(points).tolist()],
        )

    def download(self, *choices):
        for choice in choices:
            self.tab.get_by_role("radio", name=choice, exact=True).check()
        with self.tab.expect_download() as download:
            self.tab.get_by_role("dialog").get_by_role("button", name="Download").click()
        return download.value

    def _shown(self, selector):
        return self.tab.locator(f".workspace:not([hidden]) {selector}").first
