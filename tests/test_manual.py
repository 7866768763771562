"""The manual names only commands that parse, and pages and files that exist."""

import re
import shlex
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from openfang.cli.main import COMMANDS, build_parser

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "hands/browser/SKILL.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = ("openfang", "dashboard", "tests", "bench", "scripts")
NOT_OURS = {"openfang/host/tools/file_size.py", "cart.js"}  # the reader's to write, and Shopify's
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def command_lines(page):
    """The words after each `openfang` that begins a command in a code block, up to a comment, pipe or redirection."""
    for block in (token.content.replace("\\\n", "") for token in tokens(page) if token.type == "fence"):
        for start in re.finditer(r"(?:^|^\$ |&& |\| )openfang ", block, re.MULTILINE):
            line = re.match(r"""(?:"[^"]*"|'[^']*'|[^\n"'])*""", block[start.end() :])[0]  # quotes may span lines
            yield list(takewhile(lambda word: word not in ("|", "&&", "<", ">"), shlex.split(line, comments=True)))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or []]
    addresses = [urlsplit(address) for child in inline if (address := child.attrGet("href") or child.attrGet("src"))]
    return [((page.parent / to.path).resolve() if to.path else page, to.fragment) for to in addresses if not to.scheme]


def anchors(page):
    """As GitHub makes them."""
    parsed = tokens(page)
    headings = [parsed[index + 1].content for index, token in enumerate(parsed) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_command_line_parses():
    lines = [words for page in PAGES for words in command_lines(page)]

    assert ["backup", "hand.zip"] in lines and ["stop"] in lines
    for name, *words in lines:
        assert build_parser(name, words).parse_args(words).run


def test_the_cli_page_lists_every_command_and_its_verbs():
    rows = dict(re.findall(r"^\| \[?`(\w+)(.*)", (ROOT / "docs/cli.md").read_text("utf-8"), re.MULTILINE))

    assert rows.keys() == COMMANDS.keys()
    for name in rows.keys() - {"browse"}:  # whose verbs have a page of their own
        if verbs := build_parser(name, []).verbs:
            assert set(re.findall(r" `(\w+)", rows[name])) == verbs.choices.keys()


@each_page
def test_every_link_resolves(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_the_readme_links_every_page():
    assert set((ROOT / "docs").glob("*.md")) <= {target for target, _ in links(ROOT / "README.md")}


@each_page
def test_every_source_file_that_is_named_exists(page):
    sources = [path.as_posix() for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*")]
    named = set(
        re.findall(r"`([\w/]+\.(?:py|js)|(?:openfang|host|web|tests|bench)/[\w/.]+?)/?`", page.read_text("utf-8"))
    )

    assert [name for name in named - NOT_OURS if not any(path.endswith(f"/{name}") for path in sources)] == []
