# So that Pyright gives the same result whether or not this library is installed.
from typing import Any

def __getattr__(name: str) -> Any: ...
