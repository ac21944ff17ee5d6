"""The part of the probe that is compiled only when a hook has installed a finder."""

import _frozen_importlib_external as machinery
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def disarm(finder: "Any") -> None:
    """Two build backends install finders that rebuild the project when asked, and setuptools one that imports it."""
    name = type(finder).__name__
    if name.startswith("ScikitBuild"):
        finder.rebuild = lambda *_: None
    elif name == "MesonpyMetaFinder":
        loader = finder.find_spec.__globals__

        def plan() -> object:
            with open(os.path.join(finder._build_path, "meson-info", "intro-install_plan.json"), "rb") as file:
                return loader["collect"](loader["json"].load(file))

        finder._rebuild = plan
    elif name == "DistutilsMetaFinder":

        def bundled() -> object:
            setuptools = machinery.PathFinder.find_spec("setuptools")
            file = os.path.join(os.path.dirname(setuptools and setuptools.origin or ""), "_distutils", "__init__.py")
            return machinery.spec_from_file_location("distutils", file) if setuptools and os.path.isfile(file) else None

        finder.spec_for_distutils = bundled
