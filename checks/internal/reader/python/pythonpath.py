"""The part of the probe that is compiled only for PYTHONPATH, or for a kernel's path."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sys

    from probe import REQUEST


def add_pythonpath(stdlib: "list[str]") -> None:
    entries = REQUEST["pythonpath"]
    at = next(i for i, entry in enumerate([*sys.path, ""]) if entry in stdlib or i == len(sys.path))
    sys.path[at:] = entries + [entry for entry in sys.path[at:] if entry not in entries]


def add_after_stdlib(stdlib: "list[str]") -> None:
    sys.path.insert(max(map(sys.path.index, stdlib)) + 1, REQUEST["after stdlib"][0])
