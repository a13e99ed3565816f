"""The versions of the server that are compared: laying their tables, and running them on loopback."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from serving.processes import family

BENCHMARKS = Path(__file__).resolve().parents[1]
TODAY = BENCHMARKS.parent / "src"
RELEASED_COMMIT = "a335a94"


class Server(NamedTuple):
    pid: int
    port: int


def released_source(folder):
    archive = subprocess.run(
        ["git", "archive", RELEASED_COMMIT, "src"], cwd=TODAY.parent, capture_output=True
    )
    if archive.returncode:
        sys.exit(
            f"The comparison needs a git clone with {RELEASED_COMMIT}: {archive.stderr.decode().strip()}"
        )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder / "src"


def _python(source, *words, **how):
    environment = os.environ | {"PYTHONPATH": f"{source}{os.pathsep}{BENCHMARKS}"}
    command = [sys.executable, "-m", *map(str, words)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, **how)


def _lay_some(source, db, plans):
    with _python(source, "serving.laying", db, stdin=subprocess.PIPE) as laying:
        laid, _errors = laying.communicate(json.dumps(plans))
    if laying.returncode:
        sys.exit(f"The code in {source} could not lay the tables.")
    return dict(zip(plans, json.loads(laid), strict=True))


def lay(source, db, plans):
    """For each plan, the path and the cookie of each seat."""
    # The first table makes the database, and then every core lays a share of the rest.
    laid, cores = _lay_some(source, db, plans[:1]), os.cpu_count()
    shares = [share for core in range(cores) if (share := plans[1 + core :: cores])]
    with ThreadPoolExecutor(cores) as pool:
        for some in pool.map(lambda share: _lay_some(source, db, share), shares):
            laid |= some
    return laid


@contextmanager
def _running(source, log, *words):
    with log.open("a") as errors, _python(source, *words, stderr=errors) as process:
        try:
            if not (link := process.stdout.readline()):
                sys.exit(f"The server did not start:\n{log.read_text()}")
            yield Server(process.pid, urlsplit(link).port)
        except Exception:
            print(log.read_text()[-2000:], file=sys.stderr)
            raise
        finally:
            # Its database is thrown away, and a server that is far behind can take minutes to stop by itself.
            for pid in family(process.pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def serving(source, db, folder):
    return _running(source, folder / "servers.log", "tablewright", "serve", "--port", 0, "--db", db)


def serving_bare(folder):
    return _running(TODAY, folder / "servers.log", "serving.bare", folder / "bare.db")
