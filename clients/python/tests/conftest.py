"""The tests run against target/diorama.jar. Every request that the client sends in them is held against api.yaml."""

import uuid
from collections.abc import Iterator
from typing import Any

import pytest
import requests
from contract import Contract
from support import Proxy, Service

import diorama


@pytest.fixture(scope="session")
def service(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Service]:
    service = Service(tmp_path_factory.mktemp("service"))
    try:
        service.start()
        yield service
    finally:
        service.kill()


@pytest.fixture(scope="session")
def contract() -> Contract:
    return Contract.read()


@pytest.fixture(autouse=True)
def held_to_contract(service: Service, contract: Contract, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.setenv("DIORAMA_URL", service.url)
    monkeypatch.delenv("DIORAMA_TOKEN", raising=False)
    send, faults = requests.Session.send, []

    def checked(session: requests.Session, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        answer = send(session, request, **options)
        # Tests send some wrong requests on purpose.
        if answer.status_code < 300:
            faults.extend(contract.faults(request))
        return answer

    monkeypatch.setattr(requests.Session, "send", checked)
    yield
    assert faults == []


@pytest.fixture
def scene() -> Iterator[diorama.Scene]:
    scene = diorama.Scene(f"test-{uuid.uuid4()}")
    yield scene
    scene.stop()


@pytest.fixture
def proxy(service: Service) -> Iterator[Proxy]:
    with Proxy(service.port) as proxy:
        yield proxy


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The test of which routes were called comes after those that call them."""
    items.sort(key=lambda item: item.name == "test_each_route_is_called_or_left_out_on_purpose")
