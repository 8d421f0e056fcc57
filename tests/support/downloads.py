"""Saving charts and tables from the page."""

import csv
import io


def save(page, name, item=None):
    """The bytes from the button "Save <name>", or from an item of the menu that it opens."""
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save {name}").click()
        if item:
            page.get_by_role("button", name=item).click()
    return download.value.path().read_bytes()


def saved_rows(page, name, item="Data (CSV)"):
    """With the headings first."""
    return list(csv.reader(io.StringIO(save(page, name, item).decode("utf-8-sig"))))


def as_text(rows):
    return [["" if cell is None else str(cell) for cell in row] for row in rows]
