"""The door to a session. It opens only on this machine, and only to the link that has its token."""

import json
import secrets
import socket
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from threading import Timer
from typing import Any

from hardreg.explorer.live.session import Session, Unreadable
from hardreg.explorer.live.workbench import MOST_BYTES
from hardreg.problems import BadInput

_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingHTTPServer):
    """It listens on a free port from the moment that it is made. `url` is the link."""

    seconds_to_arrive: float = 10  # for the whole of one request

    def __init__(self, session: Session) -> None:
        super().__init__((_LOOPBACK, 0), _Handler)
        port = self.server_address[1]
        self.session = session
        self.path = f"/{secrets.token_urlsafe(24)}/"
        self.hosts = (f"{_LOOPBACK}:{port}", f"localhost:{port}")
        self.url = f"http://{self.hosts[0]}{self.path}"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # `HTTPServer` would look up a name for the address


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        # A timeout on the socket would let a request drip in for ever.
        self._clock = Timer(self.server.seconds_to_arrive, self._hang_up)
        self._clock.daemon = True
        self._clock.start()
        try:
            with suppress(ConnectionError):
                super().handle()
        finally:
            self._clock.cancel()

    def _hang_up(self) -> None:
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def do_GET(self) -> None:
        if self._is_admitted():
            page = self.server.session.html.encode(errors="xmlcharrefreplace")
            self._send(HTTPStatus.OK, "text/html; charset=utf-8", page)

    def do_POST(self) -> None:
        if not self._is_admitted() or (body := self._body()) is None:
            return
        self._clock.cancel()
        try:
            self._send(HTTPStatus.OK, "application/json", self.server.session.answer(body))
        except Unreadable as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except BadInput as error:
            # The request was sound, and a browser would log any other status as a failure.
            self._refuse(HTTPStatus.OK, str(error))

    def _is_admitted(self) -> bool:
        """The Host shuts out a site whose name was pointed at this machine."""
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or hosts[0] not in self.server.hosts:
            self._refuse(HTTPStatus.FORBIDDEN, "this server answers only to its own address")
        elif self.headers.get("Origin") not in (None, f"http://{hosts[0]}"):
            self._refuse(HTTPStatus.FORBIDDEN, "this server answers only its own page")
        elif not secrets.compare_digest(self.path.encode(), self.server.path.encode()):
            self._refuse(HTTPStatus.FORBIDDEN, "use the link that `hardreg explore --live` printed")
        else:
            return True
        return False

    def _body(self) -> bytes | None:
        length = self.headers.get("Content-Length", "")
        if self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "a request must be JSON")
        elif not (length.isascii() and length.isdecimal() and len(length) < 20):
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "a request must state its length")
        elif int(length) > MOST_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the limit is {MOST_BYTES:,} bytes")
        else:
            return self.rfile.read(int(length))
        return None

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send(status, "application/json", json.dumps({"error": message}).encode())

    def _send(self, status: HTTPStatus, kind: str, content: bytes) -> None:
        self.send_response(status)
        for name, value in (
            _HEADERS | {"Content-Type": kind, "Content-Length": len(content)}
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each request would show the token to the class."""
