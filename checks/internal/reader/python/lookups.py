"""The part of the probe that is compiled only for a search path, a loaded module or an old finder."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import _frozen_importlib_external as machinery
    import sys
    from typing import Any

    from probe import REQUEST, Found, report


def in_search_path(name: str, path: "list[str] | None") -> "Found":
    """A search path never joins sys.path, so nothing can be imported from it."""
    spec = machinery.PathFinder.find_spec(name.rpartition(".")[2], path)
    return spec, report(spec) if spec else None


def already_loaded(name: str, path: "list[str] | None") -> "list[Found]":
    loaded = getattr(sys.modules.get(name), "__dict__", {})
    if not loaded.get("__spec__"):
        return []
    # It was loaded before the first path entry was added, but after PYTHONPATH was.
    early = None if path or loaded["__spec__"].origin in ("built-in", "frozen") else REQUEST["pythonpath"]
    spec = machinery.PathFinder.find_spec(name, early or [])
    if spec and spec.loader:
        return [(spec, report(spec))]
    dirs = report(loaded["__spec__"])
    return [(loaded["__spec__"], list(loaded["__path__"]) if "__path__" in loaded else dirs)]


def ask_legacy(finder: "Any", name: str, path: "list[str] | None") -> object:
    loader = sys.version_info < (3, 12) and finder.find_module(name, path)
    return loader and sys.modules["_frozen_importlib"].spec_from_loader(name, loader)
