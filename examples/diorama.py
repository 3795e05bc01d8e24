"""All the client that the examples need. DIORAMA_URL and DIORAMA_TOKEN say where the service is, and who may ask."""

from __future__ import annotations

import json
import os
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = os.environ.get("DIORAMA_URL", "http://localhost:8080").rstrip("/")
TOKEN = os.environ.get("DIORAMA_TOKEN")
PATIENCE_SECONDS = 180


class Refused(Exception):
    """The service said no, and why."""

    def __init__(self, answer: HTTPError) -> None:
        self.status = answer.code
        is_problem = answer.headers.get_content_type() == "application/problem+json"
        super().__init__(json.load(answer)["detail"] if is_problem else f"{answer.code} {answer.reason}")


def send(method: str, path: str, body: Any = None) -> tuple[bytes, HTTPResponse]:
    """Sends bytes as they are and all else as JSON. While the service is away or busy, it tries again."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = _request(method, path, data)
    # With the same key, a write that did arrive the first time is not applied twice.
    request.add_header("Idempotency-Key", str(uuid.uuid4()))
    deadline = time.monotonic() + PATIENCE_SECONDS
    told = False
    while True:
        try:
            with urlopen(request, timeout=PATIENCE_SECONDS) as answer:
                return answer.read(), answer
        except HTTPError as answer:
            if answer.code != 429 or time.monotonic() > deadline:
                raise Refused(answer) from None
            time.sleep(int(answer.headers.get("Retry-After", 1)))
        except (OSError, HTTPException):
            if time.monotonic() > deadline:
                raise
            if not told:
                print(f"Waiting for Diorama at {URL}", file=sys.stderr)
                told = True
            time.sleep(0.25)


def call(method: str, path: str, body: Any = None) -> Any:
    """The same, for a route that answers with JSON."""
    return json.loads(send(method, path, body)[0])


def new_scene(name: str, **settings: Any) -> str:
    """Makes an empty scene, in place of any of that name, and returns its path."""
    path = f"/scenes/{name}"
    try:
        call("DELETE", path)
    except Refused as refusal:
        if refusal.status != 404:
            raise
    call("PUT", path, settings)
    print(f"Watch at {URL}/view/{name}")
    return path


def events(scene: str) -> Iterator[tuple[str, Any]]:
    """The scene's events as (name, data), for ever: it reconnects when the service comes back."""
    while True:
        try:
            with urlopen(_request("GET", f"{scene}/events"), timeout=30) as lines:
                name = ""
                for line in lines:
                    field, _, value = line.decode().partition(":")
                    if field == "event":
                        name = value.strip()
                    elif field == "data" and line.endswith(b"\n"):
                        yield name, json.loads(value)
        except (OSError, HTTPException):
            pass
        time.sleep(0.25)


def _request(method: str, path: str, data: bytes | None = None) -> Request:
    headers = {"Authorization": f"Bearer {TOKEN}"} if TOKEN else {}
    return Request(f"{URL}/api/v1{path}", data, headers, method=method)
