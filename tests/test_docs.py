import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))
SOURCE = (
    *("Dockerfile", "docker-compose.yml", "*.sh", "scripts/*.sh", "scripts/**/*.py"),
    *("services/**/*.py", "tests/**/*.py", "dashboard/src/**/*.ts", "dashboard/src/**/*.tsx"),
)


@cache
def tokens_of(page):
    return MarkdownIt("gfm-like", {"linkify": False}).parse(page.read_text("utf-8"))


def links_of(page):
    parts = (part for token in tokens_of(page) for part in token.children or ())
    links = (part.attrGet("href") or part.attrGet("src") for part in parts)
    return [link for link in links if link and not urlsplit(link).scheme]


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    titles = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(link, start):
    path, _, anchor = link.partition("#")
    target = (start.parent / path).resolve() if path else start
    return target.is_file() and (not anchor or anchor in anchors_of(target))


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(link, page) for page in (README, *PAGES) for link in links_of(page)]

    assert [(link, page.name) for link, page in links if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES} <= set(links_of(README))


def test_every_page_that_the_source_names_exists():
    mentions = {
        mention: file.name
        for pattern in SOURCE
        for file in ROOT.glob(pattern)
        for mention in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))
    }

    assert mentions
    assert {
        page: name for page, name in mentions.items() if not leads_somewhere(page, README)
    } == {}
