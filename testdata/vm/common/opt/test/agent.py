"""Runs each shell script that arrives on the serial line, and answers with its outcome."""

import json
import subprocess
import sys
import tempfile
import tty


def answer(**fields: object) -> None:
    print("\n@@" + json.dumps(fields), flush=True)


tty.setraw(sys.stdin)
answer()
for line in sys.stdin:
    # A file, since a server that the script leaves running would hold a pipe open.
    with tempfile.TemporaryFile("w+") as log:
        done = subprocess.run(["sh", "-ec", json.loads(line)], stdin=subprocess.DEVNULL, stdout=log, stderr=log, check=False)
        log.seek(0)
        answer(code=done.returncode, output=log.read())
