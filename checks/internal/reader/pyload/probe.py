"""Really loads code, and says what arrived and what went wrong.

Fed on stdin to an interpreter that has started as usual. It imports only modules
that are built in or frozen, so it hides no stray copy. Each record is written at
once, since a crash or a hang leaves no later chance.
"""

import sys

if sys.path[:1] == [""]:
    del sys.path[0]

import _ast
import _frozen_importlib
import _imp
import gc
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

    REQUEST = b""

# The audit events of what confinement denies.
DENIED = set(
    "os.chmod os.chown os.link os.mkdir os.remove os.rename os.rmdir os.symlink os.truncate os.utime os.setxattr os.removexattr "
    "socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr".split()
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
SCRIPT_NAME = "__selfcheck__"
# Loaded code may replace these, as gevent does.
write, getpid, leave, encode = os.write, os.getpid, os._exit, os.fsencode
channel, own_pid = os.dup(1), getpid()
loading: "list[str]" = []
announced = set(sys.modules)
refused: "set[str]" = set()
from_loader: "list[BaseException]" = []
failed_in: "list[tuple[BaseException, str]]" = []


def say(*fields: object) -> None:
    if getpid() != own_pid:
        return  # a fork that has returned into the probe
    record = b"".join([encode(str(field or "")).replace(b"\0", b"") + b"\0" for field in (len(fields), *fields)])
    while record:
        record = record[write(channel, record) :]


def audit(event: str, args: "tuple[Any, ...]") -> None:
    if event == "open":
        denied = args[2] & WRITING and not isinstance(args[0], int) and args[0] != os.devnull
    elif event == "socket.__new__":
        denied = args[1] != -1 and sys._getframe(1).f_locals.get("fileno") is None  # else it wraps one of a pair
    else:
        denied = event in DENIED or event == "sqlite3.connect" and args[0] != ":memory:"
    if denied and loading and loading[-1] not in refused:
        refused.add(loading[-1])
        say("refused", loading[-1])


def watch(name: str, file: object, load: "Any", *args: object) -> object:
    say("begin", name, file)
    announced.add(name)
    loading.append(name)
    try:
        module = load(*args)
    except BaseException as error:
        if not failed_in or failed_in[-1][0] is not error:
            failed_in.append((error, name))
        say("failed", name)
        raise
    finally:
        loading.remove(name)
    say("loaded", name)
    return module


def watch_imports() -> None:
    bootstrap = vars(_frozen_importlib)
    load, create = bootstrap["_load_unlocked"], _imp.create_dynamic

    def watched_load(spec: "ModuleSpec") -> object:
        return watch(spec.name, spec.has_location and spec.origin, load, spec)

    def watched_create(spec: "ModuleSpec", *args: "Any") -> object:
        try:
            return create(spec, *args)
        except ImportError as error:
            if error.path == spec.origin:
                from_loader.append(error)
            raise

    bootstrap["_load_unlocked"], vars(_imp)["create_dynamic"] = watched_load, watched_create
    sys.addaudithook(audit)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def changes_path(node: "Any") -> bool:
    if isinstance(node, list):
        return any(map(changes_path, node))
    if isinstance(node, _ast.Attribute) and (node.attr == "addsitedir" or (getattr(node.value, "id", ""), node.attr) == ("sys", "path")):
        return True
    return isinstance(node, _ast.AST) and any(changes_path(getattr(node, field, None)) for field in node._fields)


def load_imports_of(script: str) -> None:
    tree: Any = compile(read(script), script, "exec", _ast.PyCF_ONLY_AST, True)
    for statement in list(tree.body):
        if isinstance(statement, (_ast.Import, _ast.ImportFrom)) and not getattr(statement, "level", 0):
            tree.body = [statement]
            exec(compile(tree, script, "exec", dont_inherit=True), {"__name__": SCRIPT_NAME})
        elif changes_path(statement) and not hasattr(statement, "name"):
            say("cut short", statement.lineno)  # the later imports need what this statement would do
            return


def load_script(script: str) -> None:
    module = sys.modules[SCRIPT_NAME] = type(sys)(SCRIPT_NAME)
    module.__file__ = script
    watch(SCRIPT_NAME, script, lambda: exec(compile(read(script), script, "exec", dont_inherit=True), vars(module)))


def load_module(reference: str) -> None:
    name, _, attributes = reference.partition(":")
    __import__(name)
    found = sys.modules.get(name)
    for attribute in filter(None, attributes.split(".")):
        found = getattr(found, attribute)


def load_main(name: str) -> None:
    __import__(name)
    if hasattr(sys.modules.get(name), "__path__"):
        __import__(name + ".__main__")


def follows_confinement(error: BaseException) -> bool:
    if isinstance(error, PermissionError):
        path = error.filename
        return not (isinstance(path, str) and os.path.exists(path) and not os.access(path, os.R_OK))
    return type(error).__name__ in ("CalledProcessError", "gaierror")


def report_error(error: BaseException) -> None:
    """The text is for selfcheck to find names in. It goes no further."""
    text = error.args[0] if error.args and isinstance(error.args[0], str) else ""
    kinds = (ModuleNotFoundError, ImportError, SyntaxError, AttributeError, OSError)
    kind = next((kind.__name__ for kind in kinds if isinstance(error, kind)), "")
    builtin = next(base for base in type(error).__mro__ if vars(sys.modules["builtins"]).get(base.__name__) is base)
    where = next((name for failure, name in failed_in if failure is error), "")
    by_loader = any(error is known for known in from_loader)
    text = text[:4096].encode("utf-8", "replace").decode(sys.getfilesystemencoding(), "surrogateescape")
    say("error", type(error).__name__, builtin.__name__, kind, text, where, by_loader, follows_confinement(error), bool(error.__cause__))
    if isinstance(error, ImportError):
        say("about", error.name, error.path)
    traceback = error.__traceback__
    while traceback:
        code = traceback.tb_frame.f_code
        say("frame", code.co_filename, traceback.tb_lineno, code.co_name == "<module>")
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError):
        say("frame", error.filename, error.lineno, True)


def report_errors(error: "BaseException | None") -> None:
    seen: "list[BaseException]" = []
    while error is not None and not any(error is known for known in seen):
        seen.append(error)
        report_error(error)
        error = error.__cause__ or error.__context__


def report_arrivals(variables: "dict[str, str]") -> None:
    for name, module in list(sys.modules.items()):
        if name not in announced and type(module) is type(sys):
            spec = vars(module).get("__spec__")
            if getattr(spec, "name", None) == name and getattr(spec, "has_location", False):
                say("begin", name, getattr(spec, "origin", ""))
                say("loaded", name)
    say("variables", *[name for name, value in os.environ.items() if variables.get(name) != value])
    try:
        mappings = [line.split(None, 5) for line in read("/proc/self/maps").splitlines()]
    except OSError:
        return
    say("libraries", *dict.fromkeys(os.fsdecode(fields[5]) for fields in mappings if len(fields) == 6 and b"x" in fields[1]))


def main() -> None:
    write(channel, b"\0selfcheck\0")
    os.dup2(2, 1)  # what the code prints must not mix with the answer
    variables = dict(os.environ)
    loaders = {"module": load_module, "main": load_main, "script": load_script, "imports": load_imports_of}
    gc.set_threshold(100_000)  # loading makes many objects and little garbage
    watch_imports()
    sys.argv[:] = ["-c"]
    say("started")
    try:
        for step in os.fsdecode(REQUEST).split("\0"):
            verb, _, argument = step.partition(" ")
            if verb == "path":
                index, _, entry = argument.partition(" ")
                sys.path.insert(int(index), entry)
            elif verb == "argv":
                sys.argv[:] = [argument]
            else:
                loaders[verb](argument)
    except BaseException as error:
        report_errors(error)
    report_arrivals(variables)
    say("end")
    leave(0)  # packages start threads and register exit handlers


main()
