"""Regenerate docs/screenshot.png. Run it with the Python of .venv, after scripts/test."""

import subprocess
import sys
from pathlib import Path

import chromium
from playwright.sync_api import Page, expect, sync_playwright

TARGET = Path(__file__).resolve().parents[1] / "docs/screenshot.png"
FIRST_STEP = 20
"""By now the chart has a shape."""


def step_until_all_verdicts_show(page: Page) -> None:
    cards = page.get_by_test_id("successor")
    for step in range(FIRST_STEP, 10 * FIRST_STEP):
        expect(page.get_by_test_id("expanded")).to_have_attribute("data-value", str(step))
        verdicts = [card.get_attribute("data-verdict") for card in cards.all()]
        if {"new", "duplicate", "pruned"} <= set(verdicts) and len(verdicts) > 4:
            return
        page.keyboard.press("ArrowRight")
    sys.exit("No early step of the first level shows every verdict.")


def main() -> None:
    program = str(Path(sys.executable).with_name("sokoscope"))
    command = [program, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=chromium.find()).new_page(
                    viewport={"width": 1280, "height": 720}, device_scale_factor=2
                )
                page.goto(f"{address}?step={FIRST_STEP}")
                step_until_all_verdicts_show(page)
                page.screenshot(path=TARGET, animations="disabled")
        finally:
            server.terminate()
    print(f"Wrote {TARGET}")


if __name__ == "__main__":
    main()
