"""The embedded model's download, from a hub of our own."""

import hashlib
import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.client import COMMAND, selection
from support.samples import PASSAGE

MODEL = b"GGUF" + bytes(range(256)) * 4000
FILES = ["README.md", "m-Q4_K_M.gguf", "m-Q8_0.gguf"]


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self._head(200 if "/owner/repo/" in self.path else 404, len(MODEL))

    def do_GET(self):
        if self.path.startswith("/api/"):
            listing = json.dumps(
                [{"type": "file", "path": f, "size": 1, "oid": "0"} for f in FILES]
            )
            self._head(200, len(listing))
            self.wfile.write(listing.encode())
            return
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        self.server.starts.append(start)
        self._head(206, len(MODEL) - start)
        self.wfile.write(self.server.serves.pop(0)[start:])

    def _head(self, status, length):
        self.send_response(status)
        self.send_header("Content-Length", length)
        self.send_header("ETag", f'"{hashlib.sha256(MODEL).hexdigest()}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.starts, server.serves = [], [MODEL]
        server.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


async def test_it_asks_first_shows_progress_and_resumes(start, hub, home, note):
    editor = await start(model=False, env=hub.env)
    editor.decide = lambda _: "reject_once"
    declined = await editor.send("/setup local owner/repo")
    assert "owner/repo/m-Q4_K_M.gguf (1 MB)" in declined.permissions[0]["toolCall"]["title"]
    assert not hub.starts

    editor.decide, hub.serves = lambda _: "allow_once", [MODEL[:400_000], MODEL]
    assert "Try again to resume" in (await editor.send("/setup local owner/repo")).text
    assert "The author says" in (await editor.send(selection(note, *PASSAGE))).text
    finished = await editor.send("/setup local owner/repo")
    assert finished.actions[-1]["title"].endswith("100%") and hub.starts == [0, 400_000]
    assert (home / "models/owner/repo/m-Q4_K_M.gguf").read_bytes() == MODEL
    assert "m-Q4_K_M" in (await editor.send("/status")).text


async def test_a_failure_says_why_and_changes_nothing(start, hub, home, note):
    editor = await start(model=False, env=hub.env)
    hub.serves = [MODEL[:-1] + b"!"]
    for name, cause in (
        ("owner/repo:q8_0", "arrived damaged"),
        ("owner/repo:q2", "It has: m-Q4_K_M.gguf, m-Q8_0.gguf"),
        ("owner/other/x.gguf", "HTTP 404"),
        ("tides.md", "not a GGUF file"),
        ("owner/repo/../../x.gguf", "cannot be read"),
    ):
        assert cause in (await editor.send(f"/setup local {name}")).text
    assert not (home / "config.toml").exists() and not list(home.rglob("*.part"))


async def test_the_book_carries_on_when_the_model_file_is_gone(start, configure, note):
    configure('[model]\nlocal = "/nowhere/m.gguf"')
    text = (await (await start(model=False)).send(selection(note, *PASSAGE))).text
    assert "cannot be read" in text and "The author says" in text


def test_the_shell_downloads_only_with_a_yes(hub, bare_env, home):
    def setup(*flags):
        command = [*COMMAND, "setup", "--local", "owner/repo", *flags]
        return subprocess.run(
            command, env=bare_env | hub.env, input=b"", capture_output=True
        ).returncode

    assert (setup(), hub.starts) == (1, [])
    assert (setup("--yes"), setup(), hub.starts) == (0, 0, [0])
    assert "m-Q4_K_M.gguf" in (home / "config.toml").read_text()
