"""serve.py READY PORT imports acme, listens on a port, and writes its process id to READY."""

import os
import signal
import socket
import sys
from pathlib import Path

import acme

listener = socket.create_server(("127.0.0.1", int(sys.argv[2])))
print(acme.answer())
Path(sys.argv[1]).write_text(str(os.getpid()))
signal.pause()
