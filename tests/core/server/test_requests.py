"""The server as a program sees it: what it refuses, and how it says so."""

import json
import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browsers import MARKUP
from helpers import ENGLISH, write

from senseweave.server.guard import REQUEST_BYTES
from senseweave.server.serving import _corpus_and_folder
from senseweave.tasks.workbench import Workbench


@pytest.fixture
def ask(served, cell):
    parts = urlsplit(served())
    own = {"Authorization": f"Bearer {parts.query.removeprefix('token=')}"}

    def request(path, body=None, **headers):
        connection = HTTPConnection(parts.netloc)
        content = json.dumps(body) if isinstance(body, dict) else body
        headers = {name.replace("_", "-"): value for name, value in (own | headers).items()}
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    request.parts = parts
    return request


def test_only_its_own_page_with_the_token_is_answered(ask):
    rename = {"word": "cell", "sense": "1", "name": MARKUP}
    strangers = [
        {"Authorization": ""},
        {"Authorization": "Bearer é"},
        {"Host": "example.invalid"},
        {"Host": f"localhost.example.invalid:{ask.parts.port}"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
    ]
    for headers in strangers:
        statuses = [
            ask(*request, **headers).status for request in (["/"], ["/api/overview"], ["/api/decide/rename", rename])
        ]
        assert statuses == [403] * 3, headers
    assert ask.parts.hostname == "127.0.0.1" and Workbench("out").history() == []
    assert ask("/api/decide/rename", rename, Origin=f"http://{ask.parts.netloc}").status == 200
    page = ask(f"/?{ask.parts.query}", Authorization="", Host=f"localhost:{ask.parts.port}")
    policy = page.headers["Content-Security-Policy"]
    assert page.status == 200 and "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and page.headers["X-Content-Type-Options"] == "nosniff"


def test_no_file_is_served_and_large_requests_are_refused_unread(ask):
    write("private.txt", "not for the page")
    for path in ("/private.txt", "/../private.txt", "/api/export/..%2Fprivate.txt", "/api/export/result.json.gz"):
        response = ask(path)
        assert response.status in (400, 404) and "not for the page" not in response.text
    refusal = ask("/api/import", "", Content_Length=str(REQUEST_BYTES + 1))
    assert (refusal.status, refusal.text) == (413, "A request may have at most 32 MB.")
    assert ask("/api/import", "", Transfer_Encoding="chunked").status == 411


def test_bad_requests_get_a_reason_and_change_nothing(ask):
    cases = [
        ("/api/decide/close", {"word": "cell"}, "Unknown action 'close'"),
        ("/api/decide/move", {"word": "cell", "sense": "1"}, "takes exactly these: lines, sense, word"),
        ("/api/decide/move", {"word": "cell", "sense": "1", "lines": ["x"]}, "no line with the id x"),
        ("/api/decide/rename", {"word": "cell", "sense": "77", "name": ""}, "no sense '77'"),
        ("/api/decide/rename", {"word": "cell", "sense": "1", "name": "x" * 501}, "500 characters"),
        ("/api/decide/rename", {"word": "cell", "sense": "1", "name": "\ud800"}, "Invalid JSON"),
        ("/api/decide/rename", {"word": "sell", "sense": "1", "name": ""}, "Did you mean 'cell'?"),
        ("/api/decide/discard", "[" * 100_000, "Invalid JSON"),
        ("/api/undo", {}, "nothing to undo"),
        ("/api/import", "not JSON", "not valid JSON"),
        ("/api/find", {"word": "bank"}, "corpus is not here"),
        ("/api/word?word=%20", None, "at least 1 character"),
        ("/api/surroundings?word=cell&line=x", None, "no line with the id x"),
        ("/api/export/candidates.csv", None, "Only a result of `novel`"),
    ]
    for path, body, reason in cases:
        response = ask(path, body)
        assert response.status == 400 and reason in response.text, (path, response.text)
    assert Workbench("out").history() == []


def test_the_command_says_what_is_wrong(cli, cell):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on port" in cli("serve", "out", "--port", taken.getsockname()[1], fails=True)
    assert "both folders to work in" in cli("serve", "out", "--out", "other", fails=True)
    assert "absent.txt" in cli("serve", "absent.txt", fails=True) and not Path("absent-senses").exists()
    write("verbs/report.html", "")
    write("verbs/spec.resolved.yaml", "")
    assert "Open its report.html" in cli("serve", "verbs", fails=True)
    assert "report.html" in cli("serve", ENGLISH, "--out", "verbs", fails=True)
    assert _corpus_and_folder(["out", ENGLISH], None) == ([ENGLISH], Path("out"))
    assert _corpus_and_folder(ENGLISH, None) == ([ENGLISH], Path("english-senses"))
