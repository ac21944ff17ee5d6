"""Compiles files, runs none of them, and prints a line of digests for each.

The request is JSON on standard input. The digests must equal those of pymem's digest.go.
"""

from __future__ import annotations

import dis
import functools
import json
import marshal
import os
import stat
import struct
import sys
import warnings
from binascii import crc32
from importlib.util import MAGIC_NUMBER, cache_from_source
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

IS_FUNCTION, CALL_FLAGS, PRIME = 0x1, 0x2AC, 2**61 - 1
VERSION = sys.version_info[:2]
UNKNOWN = object()
JUMPS = {*dis.hasjrel, *dis.hasjabs}
CACHES = vars(dis).get("_inline_cache_entries", {})
ENDINGS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
COMMON = getattr(dis, "_common_constants", ())
INSTALLED = os.stat(sys.executable).st_ctime


def spell(value: Any) -> bytes:
    kind = type(value)
    if kind is str:
        return b"s%b\0" % value.encode("utf-8", "replace")
    if value is None:
        return b"N"
    if kind is int or kind is bool:
        return struct.pack("<cQ", b"i" if kind is int else b"b", abs(value) % PRIME | (value < 0) << 63)
    if kind is tuple:
        return b"(%b)" % b"".join(map(spell, value))
    if kind is float:
        return struct.pack("<cd", b"f", value)
    if kind is bytes:
        return b"y%b\0" % value
    if kind is complex:
        return struct.pack("<cdd", b"c", value.real, value.imag)
    if kind is slice:
        return spell((value.start, value.stop, value.step))
    if kind is frozenset:
        return struct.pack("<cI", b"{", sum(crc32(spell(member)) for member in value) & 0xFFFFFFFF)
    return b"e" if value is ... else b"?"


def spell_names(names: tuple[str, ...]) -> bytes:
    return " ".join((*names, "")).encode("utf-8", "replace")


def is_literal(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(is_literal, value))
    return value is None or type(value) in (str, int, bool, float, bytes, complex, frozenset)


@functools.lru_cache(maxsize=None)
def effect(op: int, arg: int) -> int:
    try:
        return dis.stack_effect(op, arg, jump=False)
    except ValueError:  # older versions refuse an argument that the opcode ignores
        return dis.stack_effect(op, jump=False)


def jump_target(op: int, arg: int, offset: int) -> int:
    distance = arg * 2 if VERSION >= (3, 10) else arg
    if op in dis.hasjabs:
        return distance
    if "BACKWARD" in dis.opname[op]:
        return 0
    caches: int = CACHES[op] if isinstance(CACHES, list) else CACHES.get(dis.opname[op], 0)
    return offset + 2 + 2 * caches + distance


class Scope:
    """What the body of a module or a class binds, as far as its instructions show."""

    def __init__(self, code: CodeType) -> None:
        self.stores: dict[str, int] = {}
        # The values of the names that are bound whichever way the code branches.
        self.certain: dict[str, Any] = {}
        # By the id of a function's code.
        self.defaults: dict[int, dict[str, int]] = {}
        # Only the top of the stack is known: what was pushed since the last branch.
        stack: list[Any] = []
        targets: set[int] = set()
        branching_until = extended = 0
        instructions, opname = code.co_code, dis.opname
        for index, op in enumerate(instructions[::2]):
            if not op:  # a cache
                continue
            offset, name = 2 * index, opname[op]
            arg, extended = instructions[2 * index + 1] | extended, 0
            if offset in targets:
                stack.clear()
            if name == "LOAD_CONST":
                stack.append(code.co_consts[arg])
            elif name == "EXTENDED_ARG":
                extended = arg << 8
            elif name == "STORE_NAME" or name == "DELETE_NAME":
                stored = code.co_names[arg]
                self.stores[stored] = self.stores.get(stored, 0) + 1
                if stack and offset > branching_until:
                    self.certain[stored] = stack[-1]
                stack.clear()
            elif op in JUMPS:
                target = jump_target(op, arg, offset)
                targets.add(target)
                branching_until = max(branching_until, target)
                stack.clear()
            elif name in ENDINGS:
                if offset >= branching_until:  # only exception handlers follow
                    branching_until = len(instructions)
                stack.clear()
            elif name == "IMPORT_STAR" or (name == "CALL_INTRINSIC_1" and arg == 2):
                self.certain.clear()
                stack.clear()
            else:
                self.step(stack, op, name, arg)

    def step(self, stack: list[Any], op: int, name: str, arg: int) -> None:
        change = effect(op, arg)
        taken = stack[change - 1 :] if change <= 0 else []
        result: Any = UNKNOWN
        if name == "LOAD_SMALL_INT":
            result = arg
        elif name == "LOAD_COMMON_CONSTANT" and arg < len(COMMON):
            result = COMMON[arg]
        elif name == "NOP":
            return
        elif len(taken) != 1 - change:
            pass
        elif name == "BUILD_TUPLE":
            result = tuple(taken)
        elif name == "BUILD_MAP" and all(type(key) is str for key in taken[::2]):
            result = dict(zip(taken[::2], taken[1::2]))
        elif name == "BUILD_CONST_KEY_MAP" and type(taken[-1]) is tuple:
            result = dict(zip(taken[-1], taken))
        elif name == "MAKE_FUNCTION":
            result = taken[-1 if VERSION >= (3, 11) else -2]
            for value in taken[: (arg & 1) + (arg >> 1 & 1)]:
                self.note_defaults(result, value)
        elif name == "SET_FUNCTION_ATTRIBUTE":
            result = taken[1]
            if arg in (1, 2):
                self.note_defaults(result, taken[0])
        if change <= 0:
            del stack[change - 1 :]
        else:
            stack += [UNKNOWN] * (change - 1)
        stack.append(result)

    def note_defaults(self, code: Any, values: Any) -> None:
        if type(values) in (tuple, dict):
            pairs = enumerate(values) if type(values) is tuple else values.items()
            known = {str(key): crc32(spell(value)) for key, value in pairs if is_literal(value)}
            self.defaults.setdefault(id(code), {}).update(known)


def digest(code: CodeType, prefix: str, scope: Scope | None, functions: list[Any]) -> tuple[int, int]:
    """Returns the digests of code, and lists the functions in it that a dotted name can reach."""
    # From 3.13 a class body holds its own line number, among its constants or instructions.
    in_full = code.co_flags & IS_FUNCTION or VERSION < (3, 13)
    shape, whole = [spell_names(code.co_names)], []
    for constant in code.co_consts:
        if type(constant) is not CodeType:
            if in_full:
                shape.append(spell(constant))
            continue
        name = getattr(constant, "co_qualname", None) or prefix + constant.co_name
        reachable = "<" not in name or name == "<lambda>"
        if constant.co_flags & IS_FUNCTION:
            nested = digest(constant, "<locals>.", None, functions)
            if reachable and constant.co_name != "__annotate__":
                defaults = scope.defaults.get(id(constant)) if scope else None
                functions.append([name, *nested, constant.co_firstlineno, defaults])
        else:
            nested = digest(constant, name + ".", Scope(constant) if reachable else None, functions)
        shape.append(struct.pack("<I", nested[0]))
        whole.append(struct.pack("<I", nested[1]))
    if in_full:
        counts = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount
        arguments = spell_names(code.co_varnames[: counts[0] + counts[2]])
        whole += struct.pack("<4I", *counts, code.co_flags & CALL_FLAGS), arguments, code.co_code
    first = crc32(b"".join(shape))
    return first, crc32(b"".join(whole), first)


@functools.lru_cache(maxsize=None)
def led_here_since(directory: str, moment: float) -> bool:
    """Moving a directory or a link into place changes both it and its parent."""
    parent = os.path.dirname(directory)
    if parent == directory:
        return True
    if min(os.lstat(directory).st_ctime, os.stat(parent).st_ctime) >= moment:
        return False
    if os.path.islink(directory):
        target = os.path.join(parent, os.readlink(directory)).rstrip("/") or "/"
        if not led_here_since(target, moment):
            return False
    return led_here_since(parent, moment)


def examine_cache(path: str, code: CodeType, optimize: int, started: float, written: float) -> dict[str, bool]:
    cache = cache_from_source(path, optimization=optimize or "")
    directory = os.path.dirname(cache)
    try:
        status = os.lstat(cache)
        facts = {"OlderCache": status.st_mtime < INSTALLED}
        untouched = status.st_ctime < started and led_here_since(directory, started)
        was_loaded = untouched and os.access(directory, os.W_OK)
        is_earlier = VERSION < (3, 12) and status.st_ctime < written
        if stat.S_ISREG(status.st_mode) and (was_loaded or is_earlier):
            with open(cache, "rb") as file:
                data = file.read()
            if data[:4] == MAGIC_NUMBER and marshal.loads(data[16:]) == code:
                facts.update(SameAsCache=was_loaded, WrittenUnchanged=is_earlier)
        return facts
    except (OSError, ValueError, EOFError, TypeError, RecursionError):
        return {}


def describe(path: str, optimize: int, started: float) -> dict[str, Any]:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return {"Unreadable": True}
        with open(path, "rb") as file:
            source = file.read()
    except OSError:
        return {"Unreadable": True}
    try:
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    except (SyntaxError, ValueError) as error:
        return {"Invalid": True, "Line": getattr(error, "lineno", 0) or 0}
    scope = Scope(code)
    functions: list[Any] = []
    digest(code, "", scope, functions)
    once = {name: value for name, value in scope.certain.items() if scope.stores[name] == 1}
    defined = [n for n, v in once.items() if type(v) is CodeType and v.co_name == n != "__annotate__"]
    unbinds = any(word in source for word in (b"globals()", b"vars()", b"locals()", b"delattr", b"sys.modules"))
    # From 3.11 a try leaves no jump, though an exception may skip a definition.
    handlers: bytes = getattr(code, "co_exceptiontable", b"")
    may_lack_names = unbinds or bool(handlers)
    return {
        "Functions": [dict(zip(("N", "S", "W", "L", "D"), function)) for function in functions],
        # None is a placeholder, which a program is expected to fill.
        "Constants": {n: crc32(spell(v)) for n, v in once.items() if v is not None and n != "__doc__" and is_literal(v)},
        "Defined": [] if may_lack_names else defined,
        "Bound": list(scope.stores) if any(function[0] == "<lambda>" for function in functions) else [],
        **examine_cache(path, code, optimize, started, status.st_mtime),
    }


def main() -> None:
    warnings.simplefilter("ignore")
    request = json.load(sys.stdin)
    for file in request["Files"]:
        try:
            answer = describe(os.fsdecode(bytes.fromhex(file["Path"])), request["Optimize"], file["Started"])
        except (RecursionError, MemoryError):
            answer = {"Unreadable": True}
        print(json.dumps(answer, separators=(",", ":"), check_circular=False))


main()
