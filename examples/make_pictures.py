"""Makes the README's picture from pipelines/penguins.yaml. It needs Chromium, and Playwright from the `test` extra.

python examples/make_pictures.py
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import lmreport

EXAMPLES = Path(__file__).parent
WIDTH, HEIGHT, GAP, ZOOM = 820, 956, 20, 1.25
# Where each column of the picture starts.
STARTS = ("header", "figure[id$='separate-effects']", "figure[id$='separate-residuals']")


def columns(report: Path) -> list[Image.Image]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=ZOOM)
        page.goto(report.as_uri())
        page.add_style_tag(content="nav { display: none }")
        tops = [page.locator(start).first.bounding_box()["y"] - 20 for start in STARTS]
        ends = [*tops[1:], tops[-1] + HEIGHT]  # a column stops where the next one starts
        clips = [{"x": 0, "y": top, "width": WIDTH, "height": min(HEIGHT, end - top)} for top, end in zip(tops, ends)]
        return [Image.open(io.BytesIO(page.screenshot(clip=clip, full_page=True))) for clip in clips]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lmreport.run(EXAMPLES.parent / "pipelines" / "penguins.yaml", output=folder, formats=["html"])
        shots = columns(Path(folder, "report.html"))
    width, height = shots[-1].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#dfe5ea")
    for i, shot in enumerate(shots):
        corner = GAP + i * (width + GAP), GAP
        picture.paste(Image.new("RGB", (width, height), "white"), corner)
        picture.paste(shot, corner)
    picture.save(EXAMPLES / "report.png", optimize=True)


if __name__ == "__main__":
    main()
