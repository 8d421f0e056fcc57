"""The page's Socket.IO client, in a browser against the real server."""

import pytest
from support.sockets import HUGE, SMALL

SET_UP = """async () => {
  const Native = WebSocket;
  window.WebSocket = function (url) { return (window.wire = new Native(url)); };
  const { Connection } = await import("/static/js/net/connection.js");
  window.http = await import("/static/js/net/http.js");
  window.connection = new Connection();
  window.run = connection.createRun();
  window.failures = [];
  run.addEventListener("failure", (event) => failures.push(event.detail.message));
  window.next = (target, name) =>
    new Promise((resolve, reject) => {
      target.addEventListener(name, resolve, { once: true });
      setTimeout(() => reject(new Error(`no ${name} came`)), 30000);
    });
  window.nextFrame = async (test) => {
    do await next(run, "frame"); while (!test(run.frame));
    return run.frame;
  };
  window.frameAt = (step) => nextFrame((frame) => frame.snapshot.step === step);
  window.begin = (level, step) =>
    run.open({ rows: level.split("\\n"), settings: { algorithm: "bfs" } }, step);
}"""


@pytest.fixture
def visit(page):
    def load(server):
        page.goto(f"{server.url}/static/js/net/errors.js")  # our origin, with no page's code
        page.evaluate(SET_UP)
        return page

    return load


def test_commands_keep_their_order_and_a_new_search_replaces_the_old(visit, server):
    script = """async ([huge, small]) => {
      for (let i = 0; i < 12; i++) begin(huge, 1000);
      run.play("max");
      begin(small, 1);
      run.advance(1); run.advance(1); run.advance(-1);
      const { step } = await run.ask("frontier", { limit: 1 });
      run.jump("end");
      const frame = await nextFrame((frame) => frame.state === "solved");
      return [step, frame.snapshot.node.boxes.length, failures];
    }"""
    assert visit(server).evaluate(script, [HUGE, SMALL]) == [2, 2, []]


def test_refusals_reach_the_caller(visit, server):
    script = """async () => {
      const errors = [begin("#@$.@#"), begin("#".repeat(2e6)), http.job("read", "words")];
      const settled = await Promise.all(errors.map((error) => error.catch((error) => error)));
      return [settled.map(({ message, column }) => [message, column]), connection.online];
    }"""
    (level, size, file), online = visit(server).evaluate(script)
    assert "second player" in level[0]
    assert level[1] == 5
    assert "too large" in size[0]
    assert "level" in file[0]
    assert online


def test_a_dropped_connection_resumes_playing_or_ended(visit, server):
    script = """async ([huge, small]) => {
      await begin(huge, 100);
      run.play(200);
      const before = await nextFrame((frame) => frame.snapshot.step > 110);
      wire.close();
      const resumed = await nextFrame((frame) => frame.run !== before.run && !frame.seeking);
      await nextFrame((frame) => frame.snapshot.step > resumed.snapshot.step);
      await begin(small, 1e6);
      await nextFrame((frame) => frame.state === "solved");
      wire.close();
      const ended = await nextFrame((frame) => !frame.seeking);
      return [resumed.snapshot.step >= before.snapshot.step, ended.state, failures];
    }"""
    assert visit(server).evaluate(script, [HUGE, SMALL]) == [True, "solved", []]


def test_a_run_outlives_its_worker_and_its_server(visit, start_server):
    server = start_server()
    page = visit(server)
    before = page.evaluate("level => begin(level, 50).then(() => frameAt(50))", HUGE)

    page.evaluate("void (window.restored = frameAt(50))")
    server.kill_workers()
    assert page.evaluate("restored")["snapshot"] == before["snapshot"]
    assert set(page.evaluate("failures")) == {"A worker process stopped unexpectedly."}

    server.stop()
    page.evaluate("async () => { if (connection.online) await next(connection, 'change'); }")
    page.evaluate("run.advance(2); void (window.restored = frameAt(52))")
    start_server("--port", server.port)
    assert page.evaluate("restored")["state"] == "paused"
