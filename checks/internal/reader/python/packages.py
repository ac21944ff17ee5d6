"""The part of the probe that is compiled only for a dotted name."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    import sys
    from importlib.machinery import ModuleSpec

    from probe import contents, say


def add_portions(spec: "ModuleSpec", word: str, dirs: "list[str]", path: "list[str] | None") -> None:
    """Extend a package's directories as it would itself."""
    source = contents(spec.origin)
    if b"extend_path(" in source or b"declare_namespace(" in source:
        portions = [os.path.join(entry, word) for entry in path or sys.path]
        dirs += [portion for portion in portions if portion not in dirs and os.path.isdir(portion)]
        say("shared")


def stand_in(name: str, path: "list[str]") -> str:
    """The path of a nested namespace is looked up in its parent."""
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(__path__=path)
    return name
