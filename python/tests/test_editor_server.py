"""The command, and whom its server answers."""

import http.client
import json
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from editor_session import YARD, garden, serving, yard
from support import picture, write

from tweenlet._cli import main


def ask(url, path="", body=None, **headers):
    """The status, the headers and the content. A path that starts with a slash has no token."""
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=20)) as connection:
        target = path if path.startswith("/") else parts.path + path
        connection.request(
            "GET" if body is None else "POST",
            target,
            body,
            {name.replace("_", "-"): value for name, value in headers.items()},
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def request(intent, client="one", **arguments):
    return json.dumps({"client": client, "intent": intent, "arguments": arguments, "phase": "commit"})


@pytest.fixture
def server(tmp_path):
    with serving(garden(tmp_path)) as server:
        yield server


@contextmanager
def command(*arguments, cwd):
    line = [sys.executable, "-m", "tweenlet", "edit", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(line, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def test_the_command_prints_its_address_and_work_outlives_a_kill(tmp_path):
    path = yard(tmp_path)
    with command(path.name, cwd=tmp_path) as url:
        assert url.startswith("http://127.0.0.1:") and b"<title>Tweenlet" in ask(url)[2]
        assert ask(url, "_pipeline/view/draw.js")[0] == 200
        ask(url, "do", request("hello"))
        ask(url, "do", request("add_label", clip="roll", seconds=1, value="kept"))
    assert path.read_text() == YARD
    with command(path, "--port", urlsplit(url).port, cwd=tmp_path.parent) as second:
        assert urlsplit(second).netloc == urlsplit(url).netloc and ask(url)[0] == 403
        assert json.loads(ask(second, "do", request("hello"))[2])["view"]["question"]["title"] == "Unsaved work"
        ask(second, "do", request("restore_drafts"))
        ask(second, "do", request("save"))
    assert path.read_text() == YARD.replace('{"away": 60}', '{"away": 60, "kept": 60}')


def test_the_command_says_why_it_cannot_start(tmp_path, server, capsys):
    path = str(yard(tmp_path))
    (tmp_path / "bad.twl.json").write_text("{")
    for arguments, cause in (
        ([path, "--port", str(server.server_address[1])], "choose another with --port"),
        ([str(tmp_path / "bad.twl.json")], "not valid JSON"),
        ([path, "--scalar", "q16"], "--scalar is for --bake"),
    ):
        assert main(["edit", "--no-browser", *arguments]) == 1
        assert cause in capsys.readouterr().err


def test_it_needs_the_token_and_its_own_host_and_origin(server):
    own = server.hosts[0]
    assert server.server_address[0] == "127.0.0.1"
    assert ask(server.url, "do", request("hello"), Origin=f"http://{own}")[0] == 200
    edit = request("add_prefab", value="new")
    for path, headers in (
        ("/do", {}),
        (f"/{server.token[:-1]}/do", {}),
        ("do", {"Host": "example.test"}),
        ("do", {"Host": "127.0.0.1:1"}),
        ("do", {"Origin": "http://example.test"}),
        ("do", {"Origin": "http://127.0.0.1:1"}),
        ("do", {"Origin": "null"}),
    ):
        status, _, content = ask(server.url, path, edit, **headers)
        assert (status, server.token.encode() in content) == (403, False)
    assert ask(server.url, "/")[0] == 403
    assert len(server.session.state.bank.prefabs) == 2


def test_the_address_that_a_browser_is_started_with_works_once(server):
    url = server.launch_url()
    (status, headers, _), second = ask(url), ask(url)
    assert (status, headers["Location"], second[0]) == (303, server.url, 403)


def test_it_serves_only_the_page_and_the_projects_pictures(tmp_path):
    (folder := tmp_path / "project").mkdir()
    (folder / "notes.png").write_text("no picture")
    picture(tmp_path / "outside.png", 2, 2)
    picture(folder / "unused.png", 2, 2)
    own = picture(folder / "own.png", 3, 3)
    sheets = ["own.png", "../outside.png", str(tmp_path / "outside.png"), "notes.png", "a.twl.json"]
    images = [{"name": str(index), "sheet": sheet, "frame": [0, 0, 1, 1]} for index, sheet in enumerate(sheets)]
    with serving(write(folder / "a.twl.json", {"tweenlet": 1, "images": images})) as server:
        urls = [image["url"] for image in json.loads(ask(server.url, "do", request("hello"))[2])["view"]["images"]]
        status, headers, content = ask(server.url, urls[0])
        assert (status, headers["Content-Type"], content, urls[1:]) == (200, "image/png", own.read_bytes(), [None] * 4)
        assert "default-src 'none'" in ask(server.url)[1]["Content-Security-Policy"]
        for path in (
            "picture/1",
            "picture/-1",
            "a.twl.json",
            "unused.png",
            "_editor/server.py",
            "_editor/page/../server.py",
        ):
            assert ask(server.url, path)[0] == 404


def test_a_request_that_is_too_large_or_faulty_is_refused(server):
    assert ask(server.url, "do", "", Content_Length=str(33 << 20))[0] == 413
    assert ask(server.url, "do", "", Content_Length="-1")[0] == 411
    for body in ("", "[]", "{}", "[" * 100_000, b"\xff"):
        assert ask(server.url, "do", body)[0] == 400
    assert ask(server.url, "do", request("hello"))[0] == 200


def test_only_the_latest_page_edits(server):
    for client in ("one", "two"):
        ask(server.url, "do", request("hello", client))
    assert [ask(server.url, "do", request("add_prefab", client, value=client))[0] for client in ("one", "two")] == [
        409,
        200,
    ]
    assert [prefab.name for prefab in server.session.state.bank.prefabs[2:]] == ["two"]
