"""HTTP to one service, with retries that never apply a write twice."""

from __future__ import annotations

import io
import json
import logging
import os
import re
import time
import uuid
from collections.abc import Iterator, Mapping
from typing import IO, Any, NamedTuple
from urllib.parse import urlsplit

import requests

from .errors import Refused, Unreachable, warn
from .wire import to_json, to_query

log = logging.getLogger("diorama")

_GREETING_SECONDS = 5
_SLOWEST_UPLOAD_BYTES_PER_SECOND = 250_000
_LONGEST_PAUSE_SECONDS = 1
_QUIET_SECONDS = 0.5
_LOOPBACK = re.compile(r"(.*\.)?localhost|127(\.\d+){3}|::1")
# The service keeps no idempotency keys for these, so a second try could count twice.
_UNREPEATABLE = re.compile(r"POST (/tokens|/scenes/[^/]+/(events|controls/[^/]+/press))")
_HOW_TO_START = "Start one with scripts/run in Diorama's folder, or set DIORAMA_URL to the address of one that runs."


class Answer(NamedTuple):
    content: bytes
    is_json: bool
    warnings: list[str]

    def json(self) -> Any:
        return json.loads(self.content)


class Connection:
    def __init__(
        self, url: str | None = None, token: str | None = None, *, patience: float = 120, timeout: float = 120
    ) -> None:
        """Sends nothing yet.

        Args:
            url: By default `DIORAMA_URL`, or else http://localhost:8080.
            token: By default `DIORAMA_TOKEN`.
            patience: For how many seconds to try again when a service that has answered before is away or busy.
            timeout: How many seconds to wait for one answer. An upload gets more, by its size.
        """
        url = url or os.environ.get("DIORAMA_URL") or "http://localhost:8080"
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.patience = patience
        self.timeout = timeout
        self.is_local = bool(_LOOPBACK.fullmatch(urlsplit(self.url).hostname or ""))
        self._token = (token or os.environ.get("DIORAMA_TOKEN", "")).strip()
        self._has_answered = False
        self._sessions: dict[int, requests.Session] = {}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    def request(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        """Calls any route of api.yaml, by its path after /api/v1. Answers with parsed JSON, or else with bytes.

        Bytes and open files are sent as they are, and any other body as JSON.
        """
        answer = self.send(method, path, body, query)
        warn(answer.warnings)
        return answer.json() if answer.is_json else answer.content

    def items(self, path: str, **query: Any) -> Iterator[Any]:
        """All that a list has, from page to page."""
        page = self.request("GET", path, **query)
        yield from page["items"]
        while page["next"] is not None:
            page = self.request("GET", path, **query, cursor=page["next"])
            yield from page["items"]

    def send(
        self, method: str, path: str, body: Any = None, query: Mapping[str, Any] | None = None, *, keyed: bool = True
    ) -> Answer:
        """`request`, with the whole answer. `keyed=False` spares the store a key, for a write that may repeat."""
        self._greet()
        method = method.upper()
        content, size, headers = _content(body)
        if keyed and method != "GET":
            headers["Idempotency-Key"] = str(uuid.uuid4())
        patience = 0 if _UNREPEATABLE.fullmatch(f"{method} {path}") else self.patience
        timeout = self.timeout + size / _SLOWEST_UPLOAD_BYTES_PER_SECOND
        parameters = to_query(query) if query else None
        failing_since, pause, told = None, 0.02, False
        while True:
            if content:
                content.seek(0)
            try:
                answer = self._session.request(
                    method,
                    self._address(path),
                    params=parameters,
                    data=content,
                    headers=headers,
                    timeout=timeout,
                    allow_redirects=False,
                    stream=True,
                )
                if answer.status_code < 300:
                    return _read(answer)
                problem = _refusal(answer)
            except requests.RequestException as failure:
                reason = f"{_cause(failure)}."
                lost = "" if method == "GET" else " The last write may or may not have been applied."
                problem = Unreachable(f"Diorama at {self.url} no longer answers: {reason}{lost}")
            else:
                if not _will_pass(answer):
                    raise problem
                reason, pause = problem.detail, max(pause, _retry_after(answer))
            failing_since = failing_since or time.monotonic()
            waited = time.monotonic() - failing_since
            if waited + pause > patience:
                raise problem
            if waited > _QUIET_SECONDS and not told:
                log.warning("Waiting for Diorama at %s, for up to %g s: %s", self.url, patience, reason)
                told = True
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def open_stream(self, path: str, headers: Mapping[str, str], silence: float) -> requests.Response:
        """One try at an answer that does not end. Raises `Unreachable` if a later try may do better."""
        try:
            answer = self._session.get(self._address(path), headers=headers, stream=True, timeout=silence)
            if answer.status_code == 200:
                return answer
            problem = _refusal(answer)
        except requests.RequestException as failure:
            raise Unreachable(f"Diorama at {self.url} no longer answers: {_cause(failure)}.") from None
        raise Unreachable(problem.detail) if _will_pass(answer) else problem

    def _greet(self) -> None:
        """Fails quickly if there never was a service. Only one that has answered is worth waiting for."""
        if self._has_answered:
            return
        try:
            answer = self._session.get(self._address("/session"), timeout=_GREETING_SECONDS, allow_redirects=False)
        except requests.exceptions.SSLError as failure:
            raise Unreachable(f"There is no secure connection to {self.url}: {_cause(failure)}.") from None
        except requests.RequestException as failure:
            raise Unreachable(f"No Diorama answers at {self.url}: {_cause(failure)}. {_HOW_TO_START}") from None
        if not (_is_problem(answer) and answer.status_code != 404 or b'"tokenRequired"' in answer.content):
            said = _status_line(answer)
            raise Unreachable(f"What answers at {self.url} is not Diorama's API ({said}). {_HOW_TO_START}")
        self._has_answered = True

    @property
    def _session(self) -> requests.Session:
        """One for each process: a forked worker that used its parent's connections would get others' answers."""
        if (session := self._sessions.get(os.getpid())) is None:
            session = self._sessions[os.getpid()] = requests.Session()
            # The proxy that the environment names cannot reach this machine's loopback.
            session.trust_env = not self.is_local
            session.auth = self._authorize
            session.hooks["response"].append(_require_whole)
        return session

    def _address(self, path: str) -> str:
        return f"{self.url}/api/v1{path}"

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._token:
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request


def _read(answer: requests.Response) -> Answer:
    """In one piece: `content` would read a capture's megabytes 10 kB at a time, and then copy them."""
    content = b"".join(answer.iter_content(None))
    is_json = "json" in answer.headers.get("Content-Type", "")
    return Answer(content, is_json, json.loads(answer.headers.get("Diorama-Warnings", "[]")))


def _content(body: Any) -> tuple[IO[bytes] | None, int, dict[str, str]]:
    """The body as a file, so that the timeout holds for each block and not for all; its size; and its type."""
    if body is None:
        return None, 0, {}
    is_raw = isinstance(body, bytes) or hasattr(body, "read")
    content: Any = body if hasattr(body, "read") else io.BytesIO(body if is_raw else to_json(body))
    kind = "application/octet-stream" if is_raw else "application/json"
    return content, content.seek(0, os.SEEK_END), {"Content-Type": kind}


def _require_whole(answer: requests.Response, **_: Any) -> None:
    """Before version 2, urllib3 takes an answer that is cut short for a whole one."""
    answer.raw.enforce_content_length = True


def _is_problem(answer: requests.Response) -> bool:
    return answer.headers.get("Content-Type", "").startswith("application/problem+json")


def _status_line(answer: requests.Response) -> str:
    moved = f", to {answer.headers['Location']}" if answer.is_redirect else ""
    return f"{answer.status_code} {answer.reason or ''}".strip() + moved


def _refusal(answer: requests.Response) -> Refused:
    if not _is_problem(answer):
        answer.close()
        return Refused(answer.status_code, f"A proxy in front of Diorama answered {_status_line(answer)}.")
    problem = answer.json()
    hint = " In Python, set DIORAMA_TOKEN or use Client(token=…)." if answer.status_code == 401 else ""
    return Refused(answer.status_code, problem["detail"] + hint, problem.get("pointer"))


def _will_pass(answer: requests.Response) -> bool:
    """Diorama says so with Retry-After; a proxy that has lost Diorama says it with its status alone."""
    if _is_problem(answer):
        return answer.status_code in (429, 503) and "Retry-After" in answer.headers
    return answer.status_code in (429, 502, 503, 504)


def _retry_after(answer: requests.Response) -> int:
    seconds = answer.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdigit() else 0


def _cause(failure: BaseException) -> str:
    """The innermost reason, such as "Connection refused"."""
    while inner := failure.__cause__ or (None if failure.__suppress_context__ else failure.__context__):
        if isinstance(failure, OSError) and not isinstance(failure, requests.RequestException):
            break
        failure = inner
    return getattr(failure, "strerror", None) or str(failure)
