"""Regenerate docs/search.gif. Run it with the Python of .venv, after scripts/test."""

import io
import re
import subprocess
import sys
from pathlib import Path

import chromium
from PIL import Image
from playwright.sync_api import Page, ViewportSize, expect, sync_playwright

ANIMATION = Path(__file__).resolve().parents[1] / "docs/search.gif"
WINDOW: ViewportSize = {"width": 1280, "height": 720}
LARGEST_ANIMATION = 600_000
"""Bytes. It is the first thing that the README loads."""
FILMED_STEPS = 12


def film(page: Page) -> list[tuple[Image.Image, int]]:
    """Pictures with their milliseconds. Stepping takes the same ones on a machine of any speed."""
    frames = []

    def take(test_id: str, value: object, milliseconds: int) -> None:
        expect(page.get_by_test_id(test_id)).to_have_attribute("data-value", str(value))
        page.wait_for_timeout(400)  # for pieces that glide
        picture = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
        frames.append((picture.convert("RGB"), milliseconds))

    take("status", "ready", 1200)
    for step in range(1, FILMED_STEPS + 1):
        page.keyboard.press("ArrowRight")
        take("expanded", step, 700)
    page.keyboard.press("End")
    take("solution-position", 0, 1200)
    for push in range(1, page.get_by_label(re.compile(r"^Push \d+:")).count() + 1):
        page.keyboard.press("ArrowRight")
        take("solution-position", push, 220)
    return [*frames[:-1], (frames[-1][0], 2000)]


def save_animation(frames: list[tuple[Image.Image, int]]) -> None:
    """With one palette and no dither, a frame need hold only the pixels that changed."""
    pictures, durations = zip(*frames, strict=True)
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for index, picture in enumerate(pictures):
        strip.paste(picture, (0, index * height))
    strip = strip.quantize(127, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    first, *rest = (strip.crop((0, y, width, y + height)) for y in range(0, strip.height, height))
    first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, loop=0)
    if ANIMATION.stat().st_size > LARGEST_ANIMATION:
        sys.exit(f"{ANIMATION} is over {LARGEST_ANIMATION:,} bytes. Film fewer steps.")


def main() -> None:
    program = str(Path(sys.executable).with_name("sokoscope"))
    command = [program, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium.find())
                page = browser.new_page(viewport=WINDOW, device_scale_factor=0.75)
                page.goto(address)
                save_animation(film(page))
        finally:
            server.terminate()
    print(f"Wrote {ANIMATION}")


if __name__ == "__main__":
    main()
