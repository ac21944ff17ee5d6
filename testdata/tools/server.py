"""A long-lived process that runs each line of stdin, and answers with one line."""

import ctypes
import os
import sys
import time

PR_SET_PTRACER = 0x59616D61
TEST = os.getppid()


def let_test_read():
    """Under Yama, only a process that we name, and its children, may read our memory."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PTRACER, ctypes.c_ulong(TEST), 0, 0, 0)


def retitle():
    """Wipe the environment block, as setproctitle does."""
    with open("/proc/self/stat") as stat:
        start, end = map(int, stat.read().rpartition(")")[2].split()[47:49])
    ctypes.memset(start, 0, end - start)


def hide():
    """Make our memory of no use to a reader, which leaves it the files and /proc."""
    sys.modules["sys"] = None


def daemonize():
    """Return the id of a grandchild whose parent has exited."""
    read, write = os.pipe()
    child = os.fork()
    if child == 0:
        os.write(write, str(fork()).encode())
        os._exit(0)
    os.waitpid(child, 0)
    return int(os.read(read, 32))


def listen():
    """Return a loopback port that we, and our later workers, listen on."""
    import socket

    global listener
    listener = socket.create_server(("127.0.0.1", 0))
    return listener.getsockname()[1]


def fork(code="pass"):
    """Return the id of a worker that has run code."""
    ready, tell_ready = os.pipe()
    pid = os.fork()
    if pid == 0:
        let_test_read()
        exec(code, globals())
        os.write(tell_ready, b"!")
        time.sleep(600)
        os._exit(0)
    os.close(tell_ready)
    os.read(ready, 1)
    return pid


let_test_read()
for line in sys.stdin:
    mode, _, code = line.partition(" ")
    print(eval(code) if mode == "eval" else exec(code), flush=True)
