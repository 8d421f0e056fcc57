from playwright.sync_api import expect
from support.explorer import expect_value


def test_a_playing_step_stops_where_its_lesson_says_and_can_be_run_on(tmp_path, start_server, page):
    (tmp_path / "mine.toml").write_text(
        'format = 1\ntitle = "Mine"\nlevel = "Two rooms"\n'
        '[[step]]\ntitle = "One"\ntext = "Watch."\nplay = 40\nuntil = 9\n'
    )
    page.goto(start_server("--lessons", tmp_path).url + "/lessons?lesson=mine")
    expect_value(page, "expanded", 9)
    expect(page.get_by_text("Paused", exact=True)).to_be_visible()
    expect_value(page, "expanded", 9)
    page.get_by_role("button", name="Run", exact=True).click()
    expect_value(page, "expanded", 124)
