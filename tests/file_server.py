"""A loopback HTTP server with the failure modes of real download hosts."""

import hashlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread


class FileServer(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {}
        # For each of the next replies, the number of body bytes sent before disconnecting.
        self.disconnect_offsets = []
        self.statuses = []  # error statuses for the next replies
        self.files_after_disconnect = {}
        self.extra_headers = {}
        self.sends_etag = self.obeys_range = self.obeys_if_range = True
        self.offsets = []  # the first byte of each body sent

    def get_url(self, name):
        return f"http://127.0.0.1:{self.server_port}/{name}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        body = server.files.get(self.path.partition("?")[0].removeprefix("/"))
        if "python" in self.headers.get("User-Agent", "python").lower():
            return self.send_error(403)
        if server.statuses or body is None:
            return self.send_error(server.statuses.pop(0) if server.statuses else 404)
        etag = f'"{hashlib.sha256(body).hexdigest()}"'
        headers = server.extra_headers | ({"ETag": etag} if server.sends_etag else {})
        offset = self.get_offset(etag)
        if offset and offset >= len(body):
            return self.send_reply(416, {"Content-Range": f"bytes */{len(body)}"}, b"")
        if offset:
            headers["Content-Range"] = f"bytes {offset}-{len(body) - 1}/{len(body)}"
        server.offsets.append(offset)
        self.send_reply(206 if offset else 200, headers, body[offset:])

    def get_offset(self, etag):
        is_stale = self.server.obeys_if_range and self.headers.get("If-Range", etag) != etag
        if is_stale or not self.server.obeys_range:
            return 0
        return int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))

    def send_reply(self, status, headers, body):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.server.disconnect_offsets:
            body = body[: self.server.disconnect_offsets.pop(0)]
            self.server.files |= self.server.files_after_disconnect
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def run_file_server():
    with FileServer() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
