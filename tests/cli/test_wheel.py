import re
import shutil
import subprocess
import sys
from pathlib import Path

from hearthtable.games import all_games
from tests.support.process import Process
from tests.support.server import bearer

ROOT = Path(__file__).parents[2]


TOY_TEMPLATES = {
    "player.html": '{% extends "layouts/player.html" %}'
    '{% block play %}{{ live("people") }}{% endblock %}',
    "gm.html": '{% extends "layouts/gm.html" %}{% block party %}{{ live("people") }}{% endblock %}'
    '{% block scene %}{{ live("cast") }}{% endblock %}',
    "screen.html": '{% extends "layouts/screen.html" %}',
    "pages/new-character.html": '{% extends "layouts/page.html" %}',
    "live/people.html": "{{ ui.offers(people.throws) }}",
    "live/cast.html": "{% for npc in cast.npcs %}{{ ui.person(npc) }}{% endfor %}",
}


def uv(*words):
    subprocess.run(["uv", "--quiet", *map(str, words)], check=True)


def install_wheel():
    # As a clone has it, without fonts. The wheel is then built from the sdist.
    shutil.copytree(ROOT / "src", "clone/src", ignore=shutil.ignore_patterns("fonts", "__py*"))
    for name in ("pyproject.toml", "hatch_build.py", ".gitignore", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "clone")
    uv("build", "clone", "--out-dir", ".")
    uv("export", "--project", ROOT, "--frozen", "--no-dev", "--no-emit-project", "-o", "pins.txt")
    uv("venv", "--python", sys.executable, "clean")
    uv("pip", "install", "--python", "clean", "--requirements", "pins.txt")
    uv("pip", "install", "--python", "clean", *Path().glob("*.whl"))
    return next(Path("clean").glob("lib/*/site-packages/hearthtable"))


def add_the_extra():
    uv(
        "export",
        "--project",
        ROOT,
        "--frozen",
        "--no-emit-project",
        "--no-hashes",
        "-o",
        "extra.txt",
    )
    (wheel,) = Path().glob("*.whl")
    uv("pip", "install", "--python", "clean", "--constraints", "extra.txt", f"{wheel}[book]")


def add_a_third_game(package):
    """By the recipe in CONTRIBUTING.md: new files, and no edit to any other."""
    files = {
        "games/toy/__init__.py": "",
        "games/toy/game.py": (ROOT / "tests/support/toy.py").read_text("utf-8") + "GAME = TOY",
        "web/static/toy.css": "",
        **{f"web/templates/toy/{name}": text for name, text in TOY_TEMPLATES.items()},
    }
    for name, text in files.items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text, "utf-8")


def test_an_installed_wheel_serves_both_demos_and_takes_a_third_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    add_a_third_game(install_wheel())
    with Process(tmp_path / "data", program=[tmp_path / "clean/bin/hearthtable"]) as server:
        for game in [*all_games(), "toy"]:
            gm = server.create(game)
            gm.do("free_roll", formula="2d6")
            page = server.http.get(f"/t/{gm.id}/", headers=bearer(gm.token)).raise_for_status()
            assert "rolls 2d6" in page.text
            files = set(re.findall(r'"(/static/[^"#]+)', page.text))
            assert f"/static/{game}.css" in files
            assert all(server.http.get(file).is_success for file in files)
            for name in ("?as=any", "keep", "prepare", "new-character", "recap"):
                reply = server.http.get(f"/t/{gm.id}/{name}", headers=bearer(gm.token))
                assert reply.is_success, (game, name)
            assert gm.get("/export").json()["game"] == game
        fonts = re.findall(r'url\("(.*?)"', server.http.get("/static/fonts.css").text)
        assert {server.http.get(f"/static/{font}").content[:4] for font in fonts} == {b"wOF2"}
        for family in ("vollkorn", "alegreya-sans"):
            licence = server.http.get(f"/static/fonts/{family}-licence.txt")
            assert "SIL Open Font License" in licence.text
        author = server.create("shards")
        offered = server.http.get(f"/t/{author.id}/book", headers=bearer(author.token)).text
        assert ("--extra book" in offered, "book.pdf" in offered) == (True, False)
        assert author.get("/book.pdf").json()["code"] == "no_typesetter"
        assert "Strike With Conviction" in author.get("/book.html").text
        add_the_extra()
        assert author.get("/book.pdf").content.startswith(b"%PDF")
        for game in all_games():
            offered = server.create(game).view()["adventures"]["offered"]
            in_source = ROOT.glob(f"src/*/games/{game.replace('-', '_')}/adventures/*.toml")
            assert [each["id"] for each in offered] == sorted(file.stem for file in in_source)
        assert ">Post</bdi>" in page.text
        gm.do("throw", character="ann", target="post")
        assert gm.view()["prompts"][0]["kind"] == "keep"
        sheet = gm.get("/characters/ann/export").raise_for_status().content
        gm.act("/characters/import", content=sheet).raise_for_status()
        assert [c["name"] for c in gm.view()["cast"]["characters"]] == ["Ann", "Bo", "Ann"]
