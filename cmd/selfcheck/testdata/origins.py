"""Really imports each module on the path, and prints its name and its file.

A package is imported in one fork and each of its children in a further one, so
every module meets what a new interpreter would have loaded on the way to it.
The argument is how many parts a name may have.
"""

import os
import signal
import sys

# Programs, which act when imported, and test suites.
LEFT_OUT = {"__main__", "__init__", "__pycache__", "antigravity", "idlelib", "turtledemo", "test", "tests"}
# Modules that have no file of their own name.
ALIASES = ["os.path", "collections.abc", "pyexpat.errors", "six.moves"]

depth = int(sys.argv[1])
answers = os.dup(1)
for stream in range(3):
    os.dup2(os.open(os.devnull, os.O_RDWR), stream)


def children(dirs):
    names = set()
    for directory in filter(os.path.isdir, dirs):
        for entry in os.listdir(directory):
            if entry.endswith((".py", ".so")):
                names.add(entry.partition(".")[0])
            elif any(file.endswith((".py", ".so")) for _, _, files in os.walk(os.path.join(directory, entry)) for file in files):
                names.add(entry)
    return sorted(name for name in names - LEFT_OUT if name.isidentifier())


def visit(name):
    if os.fork():
        os.wait()
        return
    try:
        signal.alarm(120)
        __import__(name)
        signal.alarm(0)
        module = sys.modules[name]
        os.write(answers, os.fsencode("%s\t%s\n" % (name, getattr(module, "__file__", None) or "")))
        if name.count(".") + 1 < depth:
            for child in children(vars(module).get("__path__", [])):
                visit(name + "." + child)
    finally:
        os._exit(0)


for top in sorted({*children(sys.path), *sys.builtin_module_names, *ALIASES} - LEFT_OUT):
    visit(top)
