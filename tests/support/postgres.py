"""A real PostgreSQL for the tests: the one that they are pointed to, or else one of their own."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
from sqlalchemy import make_url

POINTED_TO = "HEARTHTABLE_TEST_POSTGRES"


def _programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = installed[-1] if installed else shutil.which("initdb")
    assert initdb, f"Install PostgreSQL, as scripts/test does, or set {POINTED_TO} to its URL."
    return Path(initdb).resolve().parent


@contextmanager
def running():
    """Yields the URL of a server on which databases may be made."""
    if url := os.environ.get(POINTED_TO):
        yield url
        return
    programs, password = _programs(), secrets.token_hex(12)
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="hearthtable-postgres-") as folder:
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
        how = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        options = "-D data -U hearth -A scram-sha-256 --pwfile password -E UTF8 --locale C -N"
        subprocess.run([programs / "initdb", *options.split()], check=True, **how)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        options = f"-D data -h 127.0.0.1 -p {port} -F -c unix_socket_directories="
        quiet = ["-c", "log_min_messages=panic", "-c", "max_connections=200"]
        with subprocess.Popen([programs / "postgres", *options.split(), *quiet], **how) as server:
            url = f"postgresql://hearth:{password}@127.0.0.1:{port}/postgres"
            try:
                _wait_for(url, server)
                yield url
            finally:
                server.send_signal(3)


def _wait_for(url, server):
    while True:
        try:
            return execute(url, "SELECT 1")
        except psycopg.OperationalError:
            assert server.poll() is None, "PostgreSQL did not start"
            time.sleep(0.05)


def execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def new_database(server):
    name = f"hearthtable_test_{secrets.token_hex(6)}"
    execute(server, f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        execute(server, f"DROP DATABASE {name} WITH (FORCE)")
