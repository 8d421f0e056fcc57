"""The page's check reads a solver's whole output, as `verify` does."""

from playwright.sync_api import expect

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
}"""


def test_moves_are_found_and_unreadable_text_is_not_judged(page):
    page.goto("/?level=[7%23|%235-%23|%23@$-.-%23|%235-%23|7%23]")
    expect(page.get_by_test_id("status")).to_have_attribute("data-value", "ready")
    page.evaluate(PASTE, "2r")
    verdict = page.get_by_test_id("verdict")
    for text, expected in {
        "Solution 2/2\n['Right', 'Right']\nTime: 0.1 s": "Minimal",
        "3 R U U": "move 3 (up from row 2, column 3) walks into a wall",
        "(2,2) right\n(2,3) right": "were read as the box's (row, column), from 0",
        "Plan:\nright, right, rihgt": "cannot be read: line 2: 'rihgt' is not a move",
    }.items():
        page.get_by_label("Solution of").fill(text)
        page.get_by_role("button", name="Check", exact=True).click()
        expect(verdict).to_contain_text(expected)
