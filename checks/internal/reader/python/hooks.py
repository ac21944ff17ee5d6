"""The part of the probe that is compiled only from Python 3.15."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from probe import mark


class EntryPoints:
    """Stands in for the pkgutil with which site finds what a .start file names."""

    def resolve_name(self, name: str, **options: bool) -> object:
        mark(name)
        return __import__("pkgutil").resolve_name(name, **options)
