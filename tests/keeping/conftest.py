import pytest
from click.testing import CliRunner

from hearthtable.cli.main import main
from hearthtable.games import all_games


@pytest.fixture(params=list(all_games()))
def game(request):
    return request.param


@pytest.fixture
def cli(tmp_path, database, monkeypatch):
    """Runs `hearthtable` on the same data as `server`, from an empty folder."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")

    def run(command, *words, status=0, data=tmp_path):
        where = [] if command == "check" else ["--data", data]
        result = CliRunner(env={"HEARTHTABLE_DATABASE_URL": database}).invoke(
            main, [command, *map(str, [*words, *where])], catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    return run
