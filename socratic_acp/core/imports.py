"""Importing part of a library without paying for the rest."""

import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any


def defer(package: str) -> None:
    """Let its modules be imported, and run its `__init__` only when a name in it is wanted."""
    top, *inner = package.split(".")
    spec = find_spec(top)
    for name in inner:
        spec = spec and PathFinder.find_spec(f"{spec.name}.{name}", spec.submodule_search_locations)
    if package in sys.modules or not (spec and (loader := spec.loader)):
        return
    module = sys.modules[package] = module_from_spec(spec)

    def initialise(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        del vars(module)["__getattr__"]
        loader.exec_module(module)
        return getattr(module, name)

    vars(module)["__getattr__"] = initialise
