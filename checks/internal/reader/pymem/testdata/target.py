"""Builds objects of every layout, prints what a reader should find, and waits."""

import collections
import ctypes
import json
import os
import pathlib
import platform
import sys
import sysconfig
import types

PR_SET_PTRACER, ANYONE = 0x59616D61, ctypes.c_ulong(-1)
ctypes.CDLL(None).prctl(PR_SET_PTRACER, ANYONE, 0, 0, 0)

for name, text in {
    "acme/__init__.py": "__version__ = '1.4.2+g1a2b3c'",
    "acme/core/__init__.py": "__version__ = 'hunter2-is-no-version'",
    "acme/core/deep.py": "",
    "acme/other.py": "",
    "acmeish.py": "",
    "space/part.py": "",
}.items():
    pathlib.Path(name).parent.mkdir(exist_ok=True)
    pathlib.Path(name).write_text(text)
acme, *_ = map(__import__, ["acme.core.deep", "acme.other", "acmeish", "space.part"])


class Plain:
    shared = []

    def __init__(self):
        self.first, self.second = [], {}

    @property
    def computed(self):
        raise AssertionError("must never run")


class Slotted:
    __slots__ = ("held", "unset")


class Mixed(Slotted):
    pass


class Text(str):
    pass


class Pair(tuple):
    pass


class Number(int):
    pass


class Table(dict):
    pass


class Lazy(types.ModuleType):
    pass


def having(thing, **attributes):
    for name, value in attributes.items():
        setattr(thing, name, value)
    return thing


plain, opened, pruned, swapped, shadowed = Plain(), Plain(), Plain(), Plain(), Plain()
vars(opened)
del pruned.first
swapped.__dict__ = {"other": Plain()}
vars(shadowed)["computed"] = []
crowded = having(Plain(), **{"a%d" % i: [] for i in range(300)})
slotted, mixed = having(Slotted(), held=plain), having(Mixed(), held=[], extra=set())
pair, number = having(Pair((1, 2, 3)), tag=[]), having(Number(-(2**70)), tag=[])
table = having(Table(tag=1, only=2.5), tag=[])
registry = {1: 1, (): 2, "items": plain, "clé": [], "gone": 0}
del registry["gone"]
huge = {"k%d" % i: [] for i in range(70000)}
ordered = collections.OrderedDict(key=[])
function, error = having(lambda: 0, tag=[]), having(ValueError(), tag=[])
acme.agent = types.SimpleNamespace(adapter=plain)
oddly_named = type("pass word!", (), {})()

sys.modules["acme.core.blocked"] = None
sys.modules["acme.core.standin"] = having(Plain(), __file__="/srv/standin.py")
sys.modules["acme.core.lazy"] = having(Lazy("lazy"), __version__=Text("2.0"))
sys.modules["acme.core.removed"] = sys
del sys.modules["acme.core.removed"]
sys.path += ["", "acme", "../up", "/café", "/日本", "/🐍", "/raw\udcff", Text("/subclass"), Text("/sübclass")]
path = list(sys.path)
sys.path += ["sk-not-a-path", "/two\nlines", pathlib.Path("/object")]
os.environ["ADDED"] = "a=é"
os.environ["EMPTY"] = ""
del os.environ["REMOVED"]

objects = {}
for expression in """
    plain plain.first plain.second plain.shared opened.second pruned.second swapped.other.first
    crowded.first crowded.a299 slotted.held.second mixed.held mixed.extra pair.tag number.tag
    table.tag function.tag error.tag Plain Plain.shared Mixed.held acme.agent.adapter os.environ
""".split():
    objects["__main__:" + expression] = eval(expression)
objects.update(
    {
        "acme:": acme,
        "acme.core:deep": acme.core.deep,
        "__main__:plain.computed": Plain.computed,
        "__main__:shadowed.computed": Plain.computed,
        "__main__:table.only": table["only"],
        "__main__:registry.items.first": plain.first,
        "__main__:registry.clé": registry["clé"],
        "__main__:huge.k69999": huge["k69999"],
        "__main__:ordered.key": ordered["key"],
    }
)
objects = {query: dict(Found=True, Type=type(o).__name__, Address=id(o)) for query, o in objects.items()}
objects["__main__:ordered"] = dict(Found=True, Type="collections.OrderedDict", Address=id(ordered))
objects["__main__:oddly_named"] = dict(Found=True, Type="?", Address=id(oddly_named))
for query, part in {
    "unloaded:x": "unloaded",
    "__main__:pruned.first": "first",
    "__main__:swapped.first": "first",
    "__main__:slotted.unset.x": "unset",
    "__main__:registry.gone": "gone",
    "__main__:plain.a0": "a0",
}.items():
    objects[query] = dict(Missing=part)


def describe(name):
    entry = sys.modules[name]
    version, search = getattr(entry, "__version__", ""), getattr(entry, "__path__", None)
    return dict(
        Type=type(entry).__name__,
        IsModule=isinstance(entry, types.ModuleType),
        File=getattr(entry, "__file__", ""),
        Version=version if version[:1].isdigit() else "",
        Path=search if isinstance(search, list) else None,
    )


loaded = "acme acme.core acme.core.deep acme.core.blocked acme.core.standin acme.core.lazy space space.part sys"
print(
    json.dumps(
        dict(
            Query=dict(
                Modules=["acme.core", "space", "sys", "unloaded"],
                Objects=list(objects),
                Variables=["ADDED", "EMPTY", "REMOVED", "HOME"],
            ),
            RawPath=[os.fsencode(entry).hex() for entry in path],
            Snapshot=dict(
                Version=platform.python_version().rstrip("+"),
                FreeThreaded=bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
                Executable=sys.executable,
                Prefix=sys.prefix,
                AbsentEntries=[e for e, finder in sys.path_importer_cache.items() if finder is None and e in path],
                MainFile=__file__,
                Modules={name: describe(name) for name in loaded.split()},
                Objects=objects,
                Environ={name: os.environ[name] for name in ("ADDED", "EMPTY", "HOME")},
                HasEnviron=True,
            ),
        )
    ),
    flush=True,
)
sys.stdin.read()
