"""The editor's HTTP server. It listens on loopback, and answers only its own page."""

from __future__ import annotations

import json
import secrets
import socketserver
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from typing import Any

from tweenlet._model.files import read_bytes
from tweenlet._native import Error

from .report import Checker
from .session import Phase, Session
from .wire import arguments_for, encoded

MAX_REQUEST_BYTES = 32 << 20

_TEXT = "text/plain; charset=utf-8"
_TYPES = {"html": "text/html; charset=utf-8", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, text: str) -> None:
        self.status, self.text = status, text


class Server(socketserver.ThreadingTCPServer):
    """Every path starts with a random token. A cookie would not do, as a browser sends that to every port of a host."""

    daemon_threads = True
    # On Windows this would let another program take the port over.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as cause:
            raise Error(f"port {port}: {cause.strerror}; choose another with --port, or leave that out") from None
        self.session, self.lock = session, threading.Lock()
        self.token = secrets.token_urlsafe(24)
        self.hosts = [f"{name}:{self.server_address[1]}" for name in ("127.0.0.1", "localhost")]
        self.assets = _assets()
        self.launch_token: str | None = None
        self._client: str | None = None
        self._checker, self._checking = Checker(), threading.Lock()

    @property
    def url(self) -> str:
        return f"http://{self.hosts[0]}/{self.token}/"

    def launch_url(self) -> str:
        """It leads to `url` once. Other users of the machine can read the arguments that a browser is started with."""
        self.launch_token = secrets.token_urlsafe(24)
        return f"http://{self.hosts[0]}/{self.launch_token}/"

    def do(
        self, *, client: str, intent: str, arguments: dict[str, Any], phase: Phase, revision: int | None = None
    ) -> object:
        """The page that last said hello has the project. Two would each edit what the other has not seen."""
        with self.lock:
            self._client = client if intent == "hello" else self._client
            if client != self._client:
                raise Refusal(HTTPStatus.CONFLICT, "The project is open in another tab.")
            return self.session.handle(intent, arguments, phase, revision)

    def check(self) -> object:
        """It is slow, and a bank never changes, so edits go on meanwhile."""
        with self._checking:
            return self._checker.findings(self.session.keeper.project.bank)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120

    def do_GET(self) -> None:
        self._answer(self._get)

    def do_POST(self) -> None:
        self._answer(self._post)

    def log_message(self, format: str, *args: object) -> None:
        """A request's path has the token."""

    def _answer(self, method: Callable[[str], tuple[str, bytes]]) -> None:
        try:
            self._require_own_page()
            token, _, path = self.path.partition("?")[0].removeprefix("/").partition("/")
            if _is_token(token, self.server.launch_token):
                self.server.launch_token = None
                self._send(HTTPStatus.SEE_OTHER, _TEXT, b"", Location=self.server.url)
            elif not _is_token(token, self.server.token):
                raise Refusal(HTTPStatus.FORBIDDEN, "Open the whole address that `tweenlet edit` has printed.")
            elif self.path == f"/{token}":
                self._send(HTTPStatus.SEE_OTHER, _TEXT, b"", Location=f"/{token}/")
            else:
                self._send(HTTPStatus.OK, *method(path))
        except (Refusal, Error) as cause:
            status, text = (
                (cause.status, cause.text) if isinstance(cause, Refusal) else (HTTPStatus.BAD_REQUEST, str(cause))
            )
            # The request's body may not have been read.
            self._send(status, _TEXT, text.encode(), Connection="close")
        except OSError:
            raise
        except Exception as cause:
            # A browser that gets no answer sends the request again, which would repeat an edit.
            text = f"The editor has a fault, which its terminal shows: {cause!r}"
            self._send(HTTPStatus.INTERNAL_SERVER_ERROR, _TEXT, text.encode(errors="replace"), Connection="close")
            raise

    def _require_own_page(self) -> None:
        """A site can have its name resolve to loopback, but cannot forge these."""
        host, origin = self.headers["Host"], self.headers["Origin"]
        if host not in self.server.hosts or origin not in (None, f"http://{host}"):
            raise Refusal(HTTPStatus.FORBIDDEN, f"The editor answers only its own page, at {self.server.hosts[0]}.")

    def _get(self, path: str) -> tuple[str, bytes]:
        if path in self.server.assets:
            return self.server.assets[path]
        with self.server.lock:
            pictures = {f"picture/{index}": file for index, file in enumerate(self.server.session.picture_files)}
        if path not in pictures:
            raise Refusal(HTTPStatus.NOT_FOUND, "The editor has no such file.")
        if isinstance(file := pictures[path], bytes):
            return "image/png", file
        return f"image/{file.suffix[1:].lower().replace('jpg', 'jpeg')}", read_bytes(file)

    def _post(self, path: str) -> tuple[str, bytes]:
        size = self.headers["Content-Length"] or ""
        if not (size.isascii() and size.isdecimal()):
            raise Refusal(HTTPStatus.LENGTH_REQUIRED, "The request does not give its length.")
        if len(size) > 10 or int(size) > MAX_REQUEST_BYTES:
            raise Refusal(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The request is larger than {MAX_REQUEST_BYTES >> 20} MiB."
            )
        functions: dict[str, Callable[..., object]] = {"do": self.server.do, "check": self.server.check}
        function = functions.get(path)
        try:
            request = json.loads(self.rfile.read(int(size)))
        except (ValueError, RecursionError):
            request = None
        if function is None or not isinstance(request, dict):
            raise Refusal(HTTPStatus.BAD_REQUEST, "The editor knows no such request.")
        return "application/json", encoded(function(**arguments_for(function, request)))

    def _send(self, status: HTTPStatus, content_type: str, body: bytes, **headers: str) -> None:
        self.send_response(status)
        for name, value in (
            _HEADERS | {"Content-Type": content_type, "Content-Length": str(len(body))} | headers
        ).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _is_token(given: str, token: str | None) -> bool:
    return token is not None and secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _assets() -> dict[str, tuple[str, bytes]]:
    """By their paths in the package, so that the scripts' imports are the same for a browser and a type checker."""
    package = files("tweenlet")
    paths = [f"_editor/page/{each.name}" for each in (package / "_editor/page").iterdir()] + ["_pipeline/view/draw.js"]
    kinds = ((path, _TYPES.get(path.rpartition(".")[2])) for path in paths)
    assets = {path: (kind, (package / path).read_bytes()) for path, kind in kinds if kind}
    return assets | {"": assets["_editor/page/index.html"]}
