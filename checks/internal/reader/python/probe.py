"""Says where imports would load from, without running them.

Fed on stdin to `python -B -S -`, after a line that sets REQUEST. Every module
imported here is one that start-up loads anyway, so the answer is not disturbed.
It is compiled on every run, which is most of its cost: what Go can do is left to
Go, and what few runs need is left to a part. compact.go says how to write these files.
"""

import sys

if sys.path[:1] == [""]:
    del sys.path[0]  # nothing may be imported from the current directory

import _frozen_importlib_external as machinery
import os
import site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

    Found = tuple[ModuleSpec | None, list[str] | None]
    REQUEST: "dict[str, list[str]]" = {}

REFUSED = set(
    "subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.kill os.killpg "
    "os.chmod os.chown os.chflags os.link os.mkdir os.remove os.rename os.rmdir os.symlink os.truncate os.utime "
    "os.setxattr os.removexattr socket.__new__".split()
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
answer = bytearray(b"\0selfcheck\0")
starting = True
parts: "dict[str, dict[str, Any]]" = {}


def say(*fields: object) -> None:
    for field in (len(fields), *fields):
        answer.extend(os.fsencode(str(field or "")).replace(b"\0", b"") + b"\0")


def part(name: str, function: str) -> "Any":
    """Compile a part of the probe that few runs need. It sees the names of this file."""
    if name not in parts:
        exec(REQUEST[name + ".py"][0], parts.setdefault(name, dict(globals())))
    return parts[name][function]


def mark(hook: str) -> None:
    """Whatever joins the path before the next mark is this hook's doing."""
    say("hook", hook, *sys.path)


def audit(event: str, args: "tuple[Any, ...]") -> None:
    if event == "open":
        writes = args[1].strip("rbtU") if args[1] else args[2] & WRITING  # beside a mode, PyPy's flags mean nothing
        if writes and args[0] != os.devnull or starting and str(args[0]).startswith(tuple(REQUEST["untrusted"])):
            raise PermissionError(event)
    elif event in REFUSED:
        say("refused", event)
        raise PermissionError(event)
    elif starting and event == "compile" and args[1] == "<string>" and isinstance(args[0], bytes) and args[0][:6] == b"import":
        mark(args[0].decode(errors="replace"))


def start_up(stdlib: "list[str]") -> None:
    """Run site on the clean path, so that no hook imports from PYTHONPATH."""
    customize = site.execsitecustomize

    def marked_customize() -> None:
        if REQUEST["customize"]:
            part("pythonpath", "add_pythonpath")(stdlib)
        mark("sitecustomize")
        customize()

    site.execsitecustomize = marked_customize
    if sys.version_info >= (3, 15):
        vars(site)["pkgutil"] = part("hooks", "EntryPoints")()
    for base in REQUEST["userbase"]:
        site.USER_BASE = base
    if not REQUEST["nosite"]:
        site.main()
    mark("")
    if REQUEST["pythonpath"] and not REQUEST["customize"]:
        part("pythonpath", "add_pythonpath")(stdlib)


class Guard:
    """Keeps what a finder or a warning imports late off the current directory and PYTHONPATH."""

    trusted: "list[str]" = []
    asked = ""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if path is not None or name == self.asked or name in sys.builtin_module_names:
            return None
        spec = machinery.PathFinder.find_spec(name, self.trusted)
        if not spec:
            raise ModuleNotFoundError(name)
        return spec


guard = Guard()


def contents(path: "str | None") -> bytes:
    try:
        with open(path or "", "rb") as file:
            return file.read(1 << 24)
    except OSError:
        return b""


def report(spec: "ModuleSpec", entry: str = "", finder: object = None) -> "list[str] | None":
    origin, dirs = spec.origin, spec.submodule_search_locations
    if not origin and spec.name in sys.builtin_module_names:
        origin = "built-in"  # 3.8 leaves it out for the modules that precede importlib
    file = getattr(spec.loader_state, "filename", "") if origin == "frozen" else ""
    home = getattr(sys.modules.get(getattr(finder, "__module__", "")), "__file__", "")
    dirs = None if dirs is None else list(dirs)
    say("copy", origin, file, entry, home, dirs is not None, *dirs or ())
    return dirs


def find(name: str, path: "list[str] | None") -> "Found":
    """Report every copy of one name, the winner first, and return that one."""
    say("level", name)
    if REQUEST["search path"]:
        return part("lookups", "in_search_path")(name, path)  # type: ignore[no-any-return]
    guard.asked = name
    found: "list[Found]" = part("lookups", "already_loaded")(name, path) if name in sys.modules else []
    for finder in sys.meta_path if path is None or path else ():
        try:
            modern = hasattr(finder, "find_spec")
            spec = finder.find_spec(name, path, None) if modern else part("lookups", "ask_legacy")(finder, name, path)
            if spec and finder is not machinery.PathFinder:
                found.append((spec, report(spec, finder=finder)))
                if type(finder).__name__ == "DistutilsMetaFinder":
                    break  # it stands in for the standard module by design
        except Exception as error:
            if not found:
                say("error", type(error).__name__)
                return None, None
            continue
        if spec and finder is machinery.PathFinder:
            found.append((spec, report(spec)))
            for entry in sys.path if path is None else path:
                spec = finder.find_spec(name, [entry])
                if spec and spec.loader:
                    report(spec, entry)
    return found[0] if found else (None, None)


def denied(directory: str) -> bool:
    try:
        os.scandir(os.path.join(directory, ".")).close()  # the dot needs leave to enter as well
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def walk(module: str) -> None:
    say("module", module)
    name, stubs = "", []
    path: "list[str] | None" = REQUEST["search path"] or None
    for word in module.split("."):
        name += "." + word if name else word
        spec, dirs = find(name, path)
        if not spec:
            break
        if spec.cached and dirs is not None and name != module:
            part("packages", "add_portions")(spec, word, dirs, path)
        # With the flags 3, Python itself holds the bytecode against a hash of the source.
        if spec.cached and contents(spec.cached)[4:5] not in (b"", b"\3"):
            guard.asked = ""
            say("cached", spec.cached, part("bytecode", "judge")(spec))
        path = dirs or []
        for directory in filter(denied, path):
            say("closed", directory)
        if name != module and name not in sys.modules:
            stubs.append(part("packages", "stand_in")(name, path))
    for name in stubs:
        del sys.modules[name]


def main() -> None:
    global starting
    channel = os.dup(1)
    os.dup2(2, 1)  # what hooks print must not mix with the answer
    stdlib = sys.path[:]
    sys.addaudithook(audit)
    start_up(stdlib)
    starting = False
    guard.trusted = [entry for entry in sys.path if entry in stdlib or entry not in REQUEST["pythonpath"]]
    sys.meta_path.insert(0, guard)
    if not (REQUEST["safe path"] and sys.version_info >= (3, 11)):
        sys.path[:0] = REQUEST["first"]
    if REQUEST["after stdlib"]:
        part("pythonpath", "add_after_stdlib")(stdlib)
    version = "%d.%d.%d" % sys.version_info[:3]
    say("python", sys.implementation.name, version, sys.executable, sys.prefix, sys.base_prefix, site.USER_SITE)
    say("suffixes", *machinery.EXTENSION_SUFFIXES)
    say("stdlib", *stdlib)
    sites = site.getsitepackages([*site.PREFIXES, sys.prefix])
    say("sites", *sites)
    say("path", *sys.path)
    say("denied", *filter(denied, dict.fromkeys(REQUEST["before"] + sys.path + sites)))
    for finder in sys.meta_path:
        if finder is not guard and not isinstance(finder, type):
            part("finders", "disarm")(finder)
    sys.path[:] = REQUEST["before"] + sys.path + REQUEST["after"]
    for module in REQUEST["modules"]:
        walk(module)
    say("end")
    while answer:
        del answer[: os.write(channel, answer)]
    os._exit(0)  # skips the exit handlers of hooks


main()
