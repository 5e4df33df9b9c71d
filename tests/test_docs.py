"""The docs' examples, run as a reader would run them.

A `python` block is run, or saved if its first line is a comment that names a file. In a `console`
block each command must succeed, and print the lines under it, if there are any.
"""

import re
import shlex
import subprocess
import sys

import pytest
import screenshot
from helpers import ENVIRONMENT, ROOT, run

import blackjack
from blackjack.cli.options import RULE_OPTIONS

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md")}


def blocks(text):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(python|console)", PAGES[page])]
)
def test_the_examples(page, tmp_path):
    examples = [block for block in blocks(PAGES[page]) if block[0] in ("python", "console")]
    assert examples
    for kind, text in examples:
        if kind == "console":
            for command, output in re.findall(r"\$ python3 -m blackjack (.*)\n([^$]*)", text):
                result = run(*shlex.split(command), cwd=tmp_path)
                assert result.returncode == 0, result.stderr
                assert (
                    not output or re.sub(r"python[\d.]* -m", "python3 -m", result.stdout) == output
                )
        elif saved := re.match(r"# (\S+\.py)\n", text):
            (tmp_path / saved[1]).write_text(text)
        else:
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, env=ENVIRONMENT, check=True)


@pytest.mark.parametrize("picture", screenshot.PICTURES, ids=lambda path: path.name)
def test_the_readme_shows_the_real_screen(terminal, picture):
    assert f"(docs/{picture.name})" in README
    assert README.index(".png") < README.index("```")
    game = screenshot.PICTURES[picture](terminal)
    game.wait_until(lambda: game.text.encode() in picture.read_bytes())


def test_the_table_of_the_labs_functions_points_at_real_functions():
    rows = re.findall(r"`(\S+\.py)`: `(\w+)`", PAGES["design"])
    assert len(rows) == 12
    for path, function in rows:
        assert f"def {function}(" in (ROOT / "blackjack" / path).read_text(encoding="utf-8")


def test_ci_runs_the_readmes_test_command():
    (command,) = [text for _, text in blocks(README) if "pytest" in text]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_every_rule_option_and_public_name_is_documented():
    assert all(f"`{flag}" in PAGES["rules"] for flag in RULE_OPTIONS)
    manual = "".join(PAGES.values())
    assert [name for name in blackjack.__all__ if not re.search(rf"\b{name}\b", manual)] == []


@pytest.mark.parametrize("text", [README, *PAGES.values()], ids=["README", *PAGES])
def test_every_command_survives_being_pasted_into_zsh(text):
    """There, # starts no comment, and brackets, * and ? are patterns."""
    for kind, block in blocks(text):
        lines = block.splitlines() if kind == "sh" else re.findall(r"(?m)^\$ (.*)", block)
        for line in lines:
            assert not re.search(r"[#\[\]*?{}!]", re.sub(r"\"[^\"]*\"|'[^']*'", "", line)), line


def test_every_link_leads_to_a_page_and_a_heading():
    for name, text in [("../README", README), *PAGES.items()]:
        page = (ROOT / "docs" / f"{name}.md").resolve()
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            assert target.exists(), (name, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                anchors = [
                    re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
                ]
                assert anchor in anchors, (name, file, anchor)


def test_the_readme_names_this_version():
    assert f"version {blackjack.__version__}." in README
