"""Entries of the name tables, imported only when they are used."""

import importlib
from typing import Any


def load(entry: str, package: str | None) -> Any:
    """What "module.name" stands for in `package`."""
    module, name = entry.split(".")
    return getattr(importlib.import_module(f".{module}", package), name)
