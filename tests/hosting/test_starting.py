import socket

import pytest
from click.testing import CliRunner

from hearthtable.cli.data import opened_store
from hearthtable.cli.main import main
from hearthtable.store.database import read_url


def refusal_to_serve(folder, *options, url=None):
    result = CliRunner(env={"HEARTHTABLE_DATABASE_URL": url}).invoke(
        main, ["serve", "--no-browser", "--port", "0", "--data", str(folder), *options]
    )
    assert result.exit_code == 2, result.output
    (line,) = result.output.splitlines()
    return line


def test_sqlite_refuses_workers_and_a_second_server(tmp_path, monkeypatch):
    monkeypatch.delenv("HEARTHTABLE_DATABASE_URL", raising=False)
    assert "--workers needs PostgreSQL" in refusal_to_serve(tmp_path, "--workers", "2")
    with opened_store(tmp_path, create=True, if_in_use="never") as store:
        assert "already using" in refusal_to_serve(tmp_path)
        assert "already using" in refusal_to_serve(tmp_path / "other", url=str(store.engine.url))


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+psycopg", "Postgres"])
def test_a_url_works_as_hosting_services_write_it(scheme):
    url = read_url(f" {scheme}://me:p%40ss@127.0.0.1/games?sslmode=require\n")
    assert (url.drivername, url.password) == ("postgresql+psycopg", "p@ss")
    assert url.query["sslmode"] == "require"


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgres://me:swordfish@127.0.0.1:{port}/games", "cannot be opened: Connection refused"),
        ("postgres://127.0.0.1:{port}/games?password=swordfish", "cannot be opened"),
        ("postgres://me:a@swordfish@127.0.0.1:{port}/games", "must look like"),
        ("postgres://me:swordfish/games", "must look like"),
        ("mysql://me:swordfish@127.0.0.1:{port}/games", "must look like"),
        ("swordfish", "must look like"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(tmp_path, url, words):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        line = refusal_to_serve(tmp_path, url=url.format(port=silent.getsockname()[1]))
    assert words in line
    assert "swordfish" not in line
