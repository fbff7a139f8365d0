"""The manual's links lead somewhere, and the commands and code that it names exist."""

import ast
import re
from pathlib import Path

import pytest

from sobory_pi.cli import main

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', page.read_text("utf-8"))
    return [link or source for link, source in found if "://" not in link]


@each_page
def test_every_link_leads_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    assert {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")} >= set(PAGES) - {
        ROOT / "README.md"
    }


@each_page
def test_every_command_and_option_exists(page, capsys):
    for line in re.findall(
        r"(?:^|`|sudo |bin/)sobory ([a-z][^`\n#|]*)", page.read_text("utf-8"), re.MULTILINE
    ):
        command, *rest = line.split()
        subcommand = (
            rest[:1]
            if command in ("games", "editions", "firmware") and "".join(rest[:1]).isalpha()
            else []
        )
        with pytest.raises(SystemExit, match="0"):
            main([command, *subcommand, "--help"])
        assert set(re.findall(r"--[a-z-]+", line)) <= set(
            re.findall(r"--[a-z-]+", capsys.readouterr().out)
        ), line


def test_the_architecture_page_names_only_code_that_exists():
    defined, threads = set(), set()
    for file in (ROOT / "sobory_pi").rglob("*.py"):
        source = file.read_text("utf-8")
        threads |= set(re.findall(r'Thread\(.*name="([^"]+)"', source))
        for node in ast.parse(source).body:
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            defined |= {getattr(node, "name", None), *(getattr(t, "id", None) for t in targets)}
            if isinstance(node, ast.ClassDef):
                parts = (getattr(part, "target", part) for part in node.body)
                defined |= {
                    f"{node.name}.{getattr(p, 'name', getattr(p, 'id', ''))}" for p in parts
                }
    named = set(re.findall(r"`([^`\n]+)`", (ROOT / "docs/architecture.md").read_text("utf-8")))
    assert {n for n in named if re.fullmatch(r"[A-Z]\w+(\.\w+)?|[a-z]+_[a-z_]+", n)} <= defined
    assert threads <= named
    for path in (name for name in named if re.fullmatch(r"[\w/]+(/|\.py|\.md)", name)):
        assert (ROOT / path).exists() or (ROOT / "sobory_pi" / path).exists(), path
