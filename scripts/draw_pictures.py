"""Renders each art/<game>/<name>.svg to src/sixes/games/<game>/sample/<name>.webp.

Give names (`draw_pictures.py nave jo`) to render only those. Needs Chromium on the PATH,
Playwright and Pillow.
"""

import shutil
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
MOST_BYTES = {(1600, 900): 30_000, (400, 400): 10_000, (1000, 1300): 45_000, (1300, 1000): 45_000}


def compress(picture: Image.Image) -> bytes:
    """The best lossy WebP that is small enough for a picture of this size."""
    for quality in range(92, 40, -2):
        webp = BytesIO()
        picture.save(webp, "WEBP", quality=quality, method=6)
        if webp.tell() <= MOST_BYTES[picture.size]:
            return webp.getvalue()
    raise ValueError("The drawing has too much fine detail to fit.")


def main(names: list[str]) -> None:
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        page = browser.new_page(viewport={"width": 1600, "height": 1300})
        for source in sorted(ROOT.glob("art/*/*.svg")):
            if names and source.stem not in names:
                continue
            print(source.relative_to(ROOT))
            page.set_content(f'<body style="margin: 0">{source.read_text("utf-8")}')
            picture = Image.open(BytesIO(page.locator("svg").screenshot())).convert("RGB")
            sample = ROOT / "src/sixes/games" / source.parent.name / "sample"
            (sample / f"{source.stem}.webp").write_bytes(compress(picture))


if __name__ == "__main__":
    main(sys.argv[1:])
