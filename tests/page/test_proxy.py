"""The service's command and the nginx file of docs/hosting.md, with a real nginx on loopback."""

import os
import re
import shlex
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

DOCS = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
[SNIPPET] = re.findall(r"^```nginx\n(.*?)^```", DOCS, re.MULTILINE | re.DOTALL)
[COMMAND] = re.findall(r"^ExecStart=(.*)", DOCS.replace("\\\n", ""), re.MULTILINE)
CONFIGURATION = """
daemon off; pid pid; error_log stderr crit;
user root;  # ignored unless root runs the tests, whose folders the usual user cannot enter
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    %s
}
"""


def moved(text, places):
    for documented, here in places.items():
        assert documented in text
        text = text.replace(documented, str(here))
    return text


def certify(folder):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    name = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{request} {name}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


@pytest.fixture
def proxied(start_server, tmp_path, monkeypatch):
    if not (program := nginx.find()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx: run scripts/nginx.py")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certify(tmp_path)))
    for folder in "levels", "lessons":
        (tmp_path / folder).mkdir()
    # nginx inherits the listening sockets, so nothing else can take the ports meanwhile.
    with (
        socket.create_server(("127.0.0.1", 0)) as plain,
        socket.create_server(("127.0.0.1", 0)) as secure,
    ):
        plain.setblocking(False)
        secure.setblocking(False)
        http, https = (f"127.0.0.1:{each.getsockname()[1]}" for each in (plain, secure))
        url = f"https://{https}"
        places = {"https://sokoscope.example.edu": url, "8765": 0, "/srv/sokoscope": tmp_path}
        _, _, *flags = shlex.split(moved(COMMAND, places))
        server = start_server(*flags)
        places = {
            "listen 80": f"listen {http}",
            "listen 443": f"listen {https}",
            "http://127.0.0.1:8765": server.url,
            "/etc/ssl/sokoscope": tmp_path,
        }
        (tmp_path / "nginx.conf").write_text(CONFIGURATION % moved(SNIPPET, places))
        process = subprocess.Popen(
            [program, "-p", tmp_path, "-c", "nginx.conf"],
            env={"NGINX": f"{plain.fileno()};{secure.fileno()};"},
            pass_fds=[plain.fileno(), secure.fileno()],
        )
    yield SimpleNamespace(url=url, plain=f"http://{http}", server=server)
    process.terminate()
    process.wait()


def test_a_room_a_job_and_the_longest_link_pass(proxied, new_page):
    presenter, viewer = (new_page(base_url=proxied.url, ignore_https_errors=True) for _ in range(2))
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
    sent_on = requests.get(f"{proxied.plain}/join", allow_redirects=False)
    assert sent_on.headers["Location"] == "https://127.0.0.1/join"

    manual = requests.get(f"{proxied.url}/help")
    assert manual.url == f"{proxied.url}/help/docs/README.md"
    assert "Hosting it for a term" in manual.text


def test_the_proxys_refusals_are_put_in_plain_words(proxied, new_page):
    page = new_page(ignore_https_errors=True)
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
