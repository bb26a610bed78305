"""A web site on loopback. `resolver` gives it a public name."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

RESOLVER = {"PYTHONPATH": str(Path(__file__).with_name("resolver"))}
HTML = {"Content-Type": "text/html; charset=utf-8"}


class Site(ThreadingHTTPServer):
    def __init__(self, address, port=0):
        super().__init__((address, port), Page)
        self.pages, self.visits = {}, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def url(self, path, host="public.test"):
        return f"http://{host}:{self.server_port}{path}"

    def close(self):
        self.shutdown()
        self.server_close()


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append(self.headers["Host"].partition(":")[0] + self.path)
        status, headers, body = self.server.pages.get(self.path, (200, HTML, b"<p>A page.</p>"))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass
