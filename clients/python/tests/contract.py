"""api.yaml, as a judge of requests."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jsonschema
import requests
import yaml
from support import ROOT


class Contract:
    def __init__(self, api: dict[str, Any]) -> None:
        self.api = api
        self.called: set[str] = set()
        self.operations = {
            operation["operationId"]: (method.upper(), path, item.get("parameters", []), operation)
            for path, item in api["paths"].items()
            for method, operation in item.items()
            if method != "parameters"
        }
        self._components = {"schemas": _strict(api["components"]["schemas"])}

    @staticmethod
    def read() -> "Contract":
        return Contract(yaml.load((ROOT / "api.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader))

    def parameters(self, id: str, place: str) -> set[str]:
        _, _, shared, operation = self.operations[id]
        return {p["name"] for p in map(self._resolve, shared + operation.get("parameters", [])) if p["in"] == place}

    def fields(self, schema: str) -> set[str]:
        return set(self.api["components"]["schemas"][schema]["properties"])

    def faults(self, request: requests.PreparedRequest) -> Iterator[str]:
        url = urlsplit(str(request.url))
        matching = (
            id
            for id, (method, path, _, _) in self.operations.items()
            if method == request.method and re.fullmatch("/api/v1" + re.sub(r"{\w+}", "[^/]+", path), url.path)
        )
        if not (id := next(matching, None)):
            yield f"There is no route {request.method} {url.path}"
            return
        self.called.add(id)
        for name in {name for name, _ in parse_qsl(url.query)} - self.parameters(id, "query"):
            yield f"{id} has no parameter {name}"
        content = self._resolve(self.operations[id][3].get("requestBody", {})).get("content", {})
        if (kind := request.headers.get("Content-Type")) and kind not in content:
            yield f"{id} takes no {kind}"
        elif kind == "application/json" and isinstance(request.body, io.BytesIO):
            schema = {"allOf": [_strict(content[kind]["schema"])], "components": self._components}
            for error in jsonschema.Draft4Validator(schema).iter_errors(json.loads(request.body.getvalue())):
                yield f"{id}: {error.message}"

    def _resolve(self, item: Any) -> Any:
        while reference := item.get("$ref"):
            item = self.api
            for step in reference.split("/")[1:]:
                item = item[step]
        return item


def _strict(schema: Any) -> Any:
    """As JSON Schema, in which a field that api.yaml does not name is a fault."""
    if isinstance(schema, list):
        return [_strict(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {key: _strict(value) for key, value in schema.items() if key != "example"}
    if schema.get("type") == "object" and "properties" in schema:
        strict.setdefault("additionalProperties", False)
    return {"anyOf": [{"type": "null"}, strict]} if schema.get("nullable") is True else strict
