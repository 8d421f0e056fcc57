from playwright.sync_api import expect
from support.accessibility import serious_violations
from support.commands import run


def test_the_page_makes_the_commands_report(page, tmp_path):
    page.goto("/compare?lane=algorithm:bfs&lane=algorithm:astar")
    page.get_by_role("button", name="Report").click()
    page.get_by_label("To level").fill("6")
    page.get_by_label("Time limit").fill("60")
    page.get_by_role("dialog").get_by_label("Manhattan").check()
    assert serious_violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Make the report").click()
    expect(page.get_by_test_id("report-status")).to_contain_text("over 6 levels")
    ours, commands = tmp_path / "page.html", tmp_path / "command.html"
    download.value.save_as(ours)
    flags = ["--level", "1-6", "-i", "bfs,astar", "--heuristic", "manhattan,matching"]
    run("compare", "ladder", *flags, "--report", commands)
    shown = []
    for path in (commands, ours):
        page.goto(path.as_uri())
        shown.append([page.get_by_test_id("grid").inner_text(), page.inner_html(".charts")])
    assert shown[0] == shown[1]
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as SVG").first.click()
    assert "Nodes expanded against" in download.value.path().read_text(encoding="utf-8")
