"""The client beside api.yaml. conftest.py also checks each request of every other test."""

import copy
import io
import re
from typing import Any

import pytest
import requests
from contract import Contract

from diorama import connection, options
from diorama.wire import camel

# Routes with no method of their own. `Client.request` reaches them.
FOR_THE_PAGE = {"signIn", "signOut", "outline", "listImports", "getBounds", "openStream", "pressControl", "reportEvent"}
FOR_RENDERERS = {"getDrawList", "getMeshContent", "getImageContent", "getEnvironmentContent", "getNavmesh"}
FOR_OPERATORS = {"getStatus", "listTokens", "revokeToken", "getDocument", "listAssets", "deleteAsset"}
FOR_THE_TRASH = {"listTrash", "eraseFromTrash", "restoreFromTrash"}
OTHER_FORMATS = {"renderJpeg", "depthPng", "idsPng", "getThumbnail", "getThumbnailJpeg", "makeThumbnailJpeg"}
DONE_BY_BATCHES = {"createNodes", "putNode", "patchNode", "deleteNode"}
UNWRAPPED = {"listMeshes", "getMesh", "patchMesh", "listControls"}
LEFT_OUT = FOR_THE_PAGE | FOR_RENDERERS | FOR_OPERATORS | FOR_THE_TRASH | OTHER_FORMATS | DONE_BY_BATCHES | UNWRAPPED


def keys(typed_dict: Any) -> set[str]:
    return set(map(camel, typed_dict.__annotations__))


def test_each_route_is_called_or_left_out_on_purpose(contract: Contract) -> None:
    """It needs the whole run."""
    assert set(contract.operations) == contract.called | LEFT_OUT


def test_the_keyword_arguments_are_the_fields_of_the_api(contract: Contract) -> None:
    node = keys(options.NodeFields) - keys(options.MaterialFields) - {"frustumImage"}
    assert node == contract.fields("NodeInput") - {"id", "children", "placedBy", "world"}
    assert keys(options.MaterialFields) == contract.fields("Material") - {"textureHash"}
    ignored = {"id", "revision", "nodeCount", "bounds", "animated"}
    assert keys(options.Settings) == contract.fields("SceneInput") - ignored - {"environmentHash"}
    assert keys(options.View) == contract.parameters("renderPng", "query") - {
        "camera",
        "share",
        "revision",
        "at",
        "time",
    }
    assert keys(options.ThumbnailOptions) == contract.parameters("makeThumbnail", "query") - {"entry"}
    assert keys(options.Agent) == contract.fields("Agent")
    assert keys(options.RayOptions) == contract.fields("Raycast") - {"origin", "direction", "rays", "all"}


def test_a_post_is_repeated_only_if_it_takes_a_key_or_writes_nothing(contract: Contract) -> None:
    unrepeatable = {
        id
        for id, (method, path, _, _) in contract.operations.items()
        if connection._UNREPEATABLE.fullmatch(method + " " + re.sub(r"{\w+}", "x", path))
    }
    unsafe = {
        id
        for id, (method, _, _, _) in contract.operations.items()
        if method == "POST"
        and "Idempotency-Key" not in contract.parameters(id, "header")
        and "revision" not in contract.parameters(id, "query")
    }
    assert unrepeatable == unsafe - {"signIn", "makeThumbnail", "makeThumbnailJpeg"}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda api: api["paths"].pop("/scenes/{scene}/batch"), "no route"),
        (lambda api: api["paths"]["/scenes/{scene}/batch"]["post"].update(parameters=[]), "no parameter durable"),
        (lambda api: api["components"]["schemas"]["NodeInput"]["properties"].pop("eulerDeg"), "eulerDeg"),
    ],
)
def test_a_changed_api_is_noticed(contract: Contract, change: Any, fault: str) -> None:
    body = io.BytesIO(b'{"ops": [{"op": "put", "id": "a", "node": {"eulerDeg": [0, 0, 0]}}]}')
    url, headers = "http://diorama.invalid/api/v1/scenes/s/batch?durable=false", {"Content-Type": "application/json"}
    request = requests.Request("POST", url, headers, data=body).prepare()
    changed = copy.deepcopy(contract.api)
    change(changed)

    assert list(Contract(contract.api).faults(request)) == []
    assert fault in " ".join(Contract(changed).faults(request))
