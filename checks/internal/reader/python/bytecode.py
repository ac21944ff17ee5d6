"""The part of the probe that is compiled only when there is cached bytecode."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from probe import contents

judged: "dict[str, str]" = {}


def outline(value: "Any", instructions: bool) -> object:
    """Describe code without its positions, which a new comment shifts."""
    if hasattr(value, "co_code"):
        return instructions and value.co_code, value.co_names, value.co_varnames, outline(value.co_consts, instructions)
    if isinstance(value, tuple):
        return [outline(item, instructions) for item in value]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else repr(value)


def staleness(spec: "Any", source: bytes) -> str:
    """Return "stale" or "differs" when Python would accept bytecode of other source."""
    try:
        # The loader judges the header, and turns to the source only if it rejects it.
        spec.loader.source_to_code = lambda *_, **__: None
        cached = spec.loader.get_code(spec.name)
        if not cached:
            return ""
        fresh = compile(source, spec.origin, "exec", dont_inherit=True)
    except SyntaxError:
        return "stale"
    except Exception:
        return ""
    if cached == fresh or outline(cached, True) == outline(fresh, True):
        return ""
    # Another patch release may compile the same source to other instructions.
    return "differs" if outline(cached, False) == outline(fresh, False) else "stale"


def judge(spec: "Any") -> str:
    if spec.name not in judged:
        source = contents(spec.origin)
        judged[spec.name] = staleness(spec, source) if source else ""
    return judged[spec.name]
