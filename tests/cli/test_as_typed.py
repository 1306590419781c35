"""Commands as people type them, in the terminals and folders that they have."""

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from hearthtable.cli.main import main


def run(*words, charset="utf-8"):
    runner = CliRunner(charset, env={"HEARTHTABLE_DATABASE_URL": None})
    return runner.invoke(main, [*map(str, words)], catch_exceptions=False)


@pytest.mark.parametrize("charset", ["cp1252", "ascii"])
@pytest.mark.parametrize("command", ["odds bw B4 --ob 3", "lab bw worth", "check 桔梗.toml"])
def test_a_pipe_gets_utf8_whatever_its_own_encoding(charset, command):
    printed = run(*command.split(), charset=charset).output_bytes
    assert not printed.isascii()
    assert printed == run(*command.split()).output_bytes


@pytest.mark.parametrize("game", ["bw", "BW", "burning-wheel"])
def test_a_game_answers_to_its_word_and_its_id_in_any_case(game):
    assert json.loads(run("Odds", game, "b4", "--ob", 3, "--json").output)["chance"] == "5/16"


@pytest.mark.parametrize(
    "command", ["backup", "export Salt", "restore --all", "lab bw record --campaign Salt"]
)
def test_a_mistyped_data_folder_is_named_and_not_made(tmp_path, command):
    result = run(*command.split(), "--data", tmp_path / "typo")
    assert (result.exit_code, "typo" in result.output) == (2, True)
    assert run("campaigns", "--json", "--data", tmp_path / "typo").output == "[]\n"
    assert not (tmp_path / "typo").exists()


def test_a_file_whose_name_is_not_utf8_is_read(tmp_path):
    file = tmp_path / os.fsdecode(b"r\xe8gles.toml")
    file.write_text("[numbers]\npartial = 11\n")
    assert run("check", file).exit_code == 0
    assert run("lab", "shards", "pool", "--homebrew", file).exit_code == 0


def test_an_export_goes_through_a_link_and_leaves_it_a_link(server, tmp_path):
    link = tmp_path / "latest.json"
    link.symlink_to("kept.json")
    run("export", server.create(name="Salt").id, "--data", server.folder, "-o", link)
    assert link.readlink() == Path("kept.json")
    assert json.loads((tmp_path / "kept.json").read_bytes())["name"] == "Salt"
