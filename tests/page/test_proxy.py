"""The snippet in docs/rooms.md, in a real nginx on loopback."""

import os
import re
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import nginx
import pytest
import requests
from playwright.sync_api import expect
from support.explorer import open_search
from support.sockets import SMALL

from sokoscope.solver.model.limits import MAX_SIDE

DOCS = (Path(__file__).parents[2] / "docs/rooms.md").read_text(encoding="utf-8")
[SNIPPET] = re.findall(r"^```nginx\n(.*?)^```", DOCS, re.MULTILINE | re.DOTALL)
CONFIGURATION = """
daemon off; pid pid; error_log stderr crit;
user root;  # ignored unless root runs the tests, whose folders the usual user cannot enter
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    server { listen 127.0.0.1:%d; %s }
}
"""


@pytest.fixture
def proxied(start_server, tmp_path):
    if not (program := nginx.find()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx: run scripts/nginx.py")
    # nginx inherits the listening socket, so nothing else can take the port meanwhile.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}"
        server = start_server("--proxy", url)
        snippet, upstreams = re.subn(r"http://127\.0\.0\.1:8765", server.url, SNIPPET)
        assert upstreams == 1
        (tmp_path / "nginx.conf").write_text(CONFIGURATION % (port, snippet))
        process = subprocess.Popen(
            [program, "-p", tmp_path, "-c", "nginx.conf"],
            env={"NGINX": f"{listener.fileno()};"},
            pass_fds=[listener.fileno()],
        )
    yield SimpleNamespace(url=url, server=server)
    process.terminate()
    process.wait()


def test_a_room_a_job_and_the_longest_link_pass(proxied, new_page):
    presenter, viewer = new_page(base_url=proxied.url), new_page()
    open_search(presenter, algorithm="astar", step=2)
    presenter.keyboard.press("r")
    code = presenter.get_by_test_id("room-code").inner_text()
    expect(presenter.locator(".room-qr > *").first).to_be_visible()  # which a job draws
    viewer.goto(f"{proxied.url}/join/{code}")
    expect(presenter.get_by_test_id("viewers")).to_have_text("1 following")
    presenter.keyboard.press("Enter")
    presenter.keyboard.press("PageDown")
    expect(viewer.locator(".moment b")).to_have_text("Step 3")

    reply = requests.post(f"{proxied.url}/internal/jobs/read", SMALL, timeout=30)
    assert reply.json()["levels"][0]["boxes"] == 2
    level = "|".join(["#$" * (MAX_SIDE // 2)] * MAX_SIDE)
    assert requests.get(proxied.url, {"level": level}).ok


def test_the_proxys_refusals_are_put_in_plain_words(proxied, page):
    script = """async (size) => {
      const { job } = await import("/static/js/net/http.js");
      const { streamedJob } = await import("/static/js/net/lines.js");
      const body = { text: "#".repeat(size) };
      const stream = streamedJob("generate", body, new AbortController().signal);
      const outcomes = await Promise.allSettled([job("read", body), stream.next()]);
      return outcomes.map(({ reason }) => reason.message);
    }"""
    page.goto(f"{proxied.url}/static/js/net/errors.js")  # our origin, with no page's code
    for size, words in [
        (2**21, "the limit of 2 MB"),
        (22 * 2**20, "larger than this server accepts"),
    ]:
        assert [words in message for message in page.evaluate(script, size)] == [True, True]
    proxied.server.stop()
    assert ["cannot be reached" in message for message in page.evaluate(script, 1)] == [True, True]
