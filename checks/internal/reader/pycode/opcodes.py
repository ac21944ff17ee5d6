"""Describes this interpreter, and how to undo what it does to running bytecode."""

import dis
import json
import sys

base, caches = [-1] * 256, [0] * 256
if sys.version_info >= (3, 11):
    tables = vars(dis)
    sizes = tables["_inline_cache_entries"]
    for name, number in tables["_all_opmap"].items():
        plain = tables["deoptmap"].get(name, name).replace("INSTRUMENTED_", "")
        if number < 256 and plain in dis.opmap and plain not in ("ENTER_EXECUTOR", "TRACE_RECORD", "CACHE"):
            base[number] = dis.opmap[plain]
            caches[base[number]] = sizes[base[number]] if isinstance(sizes, list) else sizes.get(plain, 0)

level = {"alpha": "a", "beta": "b", "candidate": "rc"}.get(sys.version_info[3])
version = ".".join(map(str, sys.version_info[:3])) + (level + str(sys.version_info[4]) if level else "")
threaded = "t" in getattr(sys, "abiflags", "")
print(json.dumps({"Version": version, "FreeThreaded": threaded, "Base": base, "Caches": caches}))
