"""Make docs/pictures/page.png, the page on a laptop and a phone, from the samples. It needs Chromium."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageOps
from serving import chromium, served

ROOT = Path(__file__).parent.parent
LAPTOP = {"viewport": {"width": 1040, "height": 800}}
PHONE = {"viewport": {"width": 380, "height": 800}, "has_touch": True, "is_mobile": True}
ON_THE_PHONE = "worksheet.png"
USUAL_FOLDER = "~/.local/share/mazevision/workspace"
SCALE = 1.5
FRAME, RADIUS, GAP = 9, 26, 36  # pixels


def photograph(browser, address: str, device: dict) -> Image.Image:
    tab = browser.new_context(**device, device_scale_factor=SCALE, reduced_motion="reduce").new_page()
    tab.goto(address, wait_until="networkidle")
    tab.locator(".line.route:visible").first.wait_for()
    tab.wait_for_function("[...document.images].every((image) => image.complete)")
    tab.locator("#kept-where").evaluate(  # in place of this run's temporary folder
        "(note, folder) => note.textContent = note.textContent.replace(/, in .*/, `, in ${folder}.`)",
        USUAL_FOLDER,
    )
    screen = ImageOps.expand(Image.open(io.BytesIO(tab.screenshot())).convert("RGBA"), FRAME)
    outline, mask = (0, 0, screen.width - 1, screen.height - 1), Image.new("L", screen.size)
    ImageDraw.Draw(screen).rounded_rectangle(outline, RADIUS, outline="#2a3040", width=FRAME + 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, RADIUS, fill=255)
    screen.putalpha(mask)
    return screen


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        served(shutil.copytree(ROOT / "samples", Path(folder, "samples"))) as server,
    ):
        page = next(page for page in server.pages() if page["name"] == ON_THE_PHONE)
        laptop = photograph(browser, server.address, LAPTOP)
        phone = photograph(browser, f"{server.address}#/page/{page['id']}", PHONE)
    picture = Image.new("RGBA", (laptop.width + GAP + phone.width, laptop.height))
    picture.paste(laptop)
    picture.paste(phone, (laptop.width + GAP, 0))
    picture.save(ROOT / "docs/pictures/page.png", optimize=True)


if __name__ == "__main__":
    main()
