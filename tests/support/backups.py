"""A real `tablewright backup` that has made its copy, and waits for a line before it names the file."""

import subprocess
import sys
from contextlib import contextmanager

_PAUSED = """
import sys
from tablewright.cli import main
from tablewright.table.stores.backups import backup
backup._require_whole = lambda copy: print("copied", flush=True) or input()
main(["backup", "--db", *sys.argv[1:]])
"""


@contextmanager
def paused_backup(db, target):
    command = [sys.executable, "-c", _PAUSED, db, target]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"copied"
        yield process
