"""What a server spends on live tables. Prints Markdown, and exits with status 1 if a bound is missed.

docs/hosting.md gives the method. It needs Linux, which tells another process's CPU time.
"""

import argparse
import os
import platform
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path

import uvloop

# For the tests' helpers that find Chromium and start PostgreSQL.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from serving import cost, crowd, large, two
from serving.pages import Failure
from serving.play import GAMES
from serving.report import Report

PARTS = {"cost": cost, "club": crowd, "large": large, "two": two}


def positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--only", choices=PARTS, action="append", help="run this part, and not all four")
    option("--turns", type=positive, default=3, help="how often each thing that is compared is measured")
    option("--browsers", action="store_true", help="cost: drive the servers with five Chromium pages")
    option("--tables", type=positive, default=500, help="club: how many tables are open")
    option("--rate", type=positive, default=30, help="club: commands a second, in all")
    option("--seconds", type=positive, default=45, help="club: how long the whole club plays")
    option("--game", choices=GAMES, help="cost, large and two: only this game")
    option("--commands", type=positive, default=24, help="cost and two: how much of each script is played")
    option("--no-pushes", dest="pushes", action="store_false", help="large: never open every seat's page")
    options = parser.parse_args()
    options.games = [options.game] if options.game else GAMES
    if sys.platform != "linux":
        parser.error("it reads the server's CPU time from Linux")
    return options


def main():
    options, report = read_options(), Report()
    # So that the servers are stopped and their files removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Each page holds a socket and a connection for its requests.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 20 * options.tables + 500)), most))
    print(f"Python {platform.python_version()}, Linux {platform.machine()}, {os.cpu_count()} cores.")
    for name in options.only or PARTS:
        start = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="tablewright-bench-") as folder:
            try:
                uvloop.run(PARTS[name].measure(options, Path(folder), report))
            except Failure as failure:
                print(f"\n{report.bound(f'The part `{name}` must finish', False)}. {failure}")
        print(f"\n({name} took {time.monotonic() - start:.0f} s)", file=sys.stderr)
    print(f"\nBounds missed: {report.missed}.")
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
