"""A real PostgreSQL on loopback, in a temporary folder."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

# Odd enough that finding it in a message can only be a leak.
PASSWORD = "xyzzy-plugh"
_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def find_postgres():
    """The folder that holds the server's programs, or None."""
    folders = [Path(found).resolve().parent] if (found := shutil.which("pg_ctl")) else []
    folders += [folder for place in _PLACES for folder in sorted(Path("/").glob(place), reverse=True)]
    # Homebrew's client package has pg_ctl and initdb, but no server.
    return next((folder for folder in folders if (folder / "postgres").exists()), None)


class Postgres:
    def __init__(self, programs):
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="tablewright-postgres-"))
        self._user = {}
        (self._folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            shutil.chown(self._folder / "password", "nobody")
            self._user = {"user": "nobody", "group": 65534, "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "-Ugm", "--pwfile=password", "-Apassword", "-EUTF8", "--no-locale", "--no-sync")
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            # Tests kill processes, never the machine, so nothing need reach the disk.
            settings.write("unix_socket_directories = ''\nfsync = off\n")
        self.start()

    def _run(self, program, *words):
        command = [self._programs / program, "-D", "data", *words]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._user)
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        if not (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "start", "--wait", "--log=log")

    def crash(self):
        """Stop with no goodbye and no checkpoint, so that the next start is a recovery."""
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, database="postgres"):
        return f"postgresql://gm:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        import psycopg

        self.start()
        name = f"club{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def close(self):
        self.crash()
        shutil.rmtree(self._folder)
