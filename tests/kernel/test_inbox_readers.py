"""What is made of a page, a text or a file. All is invented."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.core.errors import Refused
from annie.kernel.inbox.page import write_page
from annie.kernel.inbox.readers import walls
from annie.kernel.inbox.readers.files import read_file
from annie.kernel.inbox.readers.media import newest_episode
from annie.kernel.inbox.readers.recipe import groceries_of
from annie.kernel.inbox.readers.text import read_text
from annie.kernel.inbox.readers.webpage import read_webpage
from annie.kernel.inbox.save import Save
from annie.kernel.inbox.share import share_of_text
from tests.importers.test_documents import pdf_of
from tests.support.saves import INGREDIENTS, STEPS, TIDES, html

URL = "https://mills.example/one"
NOW = datetime(2026, 3, 2, tzinfo=UTC)
RECIPE = (
    "Crème brûlée\n\nIngredients\n- 500ml cream\n- 4 egg yolks, beaten\n\nMethod\n1. Bake it.\n"
)


def page(*paragraphs, title="Tide mills", head="", after=""):
    text = html(title, paragraphs, head).replace("</article>", f"</article>{after}")
    return read_webpage(text.encode(), URL, "the link")


def texts(piece):
    return [passage.text for passage in piece.passages]


def save_of(piece):
    return Save(id="0" * 24, saved_at=NOW, shared_at=NOW, piece=piece)


@pytest.mark.parametrize(
    "wall",
    [
        "Subscribe to continue reading.",
        "This post is for paid subscribers",
        "Sign in to read the full story",
        "Already a subscriber? Log in.",
        "You have reached your article limit.",
        "Subscribe now for unlimited access.",
        "This article is only available to subscribers.",
    ],
)
def test_a_paywall_is_told_and_the_opening_kept(wall):
    piece = page(*TIDES[:3], after=f"<div>{wall}</div>")

    assert (piece.title, piece.trouble) == ("Tide mills", walls.TEASER)
    assert texts(piece) == TIDES[:3]


@pytest.mark.parametrize(
    "aside",
    [
        "Sign up to keep up with the mill",
        "Log in to access your account",
        "Subscribe to our newsletter",
        "For members",
    ],
)
def test_an_invitation_is_no_paywall(aside):
    piece = page(*TIDES, after=f"<footer>{aside}</footer>")

    assert (piece.kind, piece.trouble, texts(piece)) == ("article", None, TIDES)


@pytest.mark.parametrize(
    ("title", "text", "cause"),
    [
        ("Page not found", "Try the search box.", "The link is dead"),
        ("Just a moment...", "Enable JavaScript and cookies to continue", "only to a browser"),
    ],
)
def test_a_page_in_place_of_the_article_is_not_taken_for_it(title, text, cause):
    piece = page(text, title=title)

    assert (piece.kind, piece.title, piece.passages) == ("link", "the link", ())
    assert cause in piece.trouble


@pytest.mark.parametrize(
    ("reached", "cause"),
    [("/", "front page"), ("/login?next=one", "sign-in"), ("/articles/one", None)],
)
def test_where_a_link_leads_instead(reached, cause):
    trouble = walls.trouble_of_redirect(URL, f"https://mills.example{reached}")

    assert cause in trouble if cause else trouble is None


def test_a_recipe_is_read_from_microdata_or_from_its_headings():
    items = "".join(f'<li itemprop="recipeIngredient">{one}</li>' for one in INGREDIENTS)
    steps = "".join(f'<li itemprop="recipeInstructions">{one}</li>' for one in STEPS)
    plain = f"<h2>Ingredients</h2><ul>{items}</ul><h2>Method</h2><ol>{steps}</ol>"
    name = '<h1 itemprop="name">Lime dal</h1>'
    marked = f'<div itemscope itemtype="https://schema.org/Recipe">{name}{plain}</div>'

    for body in (marked, f"<article>{name}<p>{TIDES[0]}</p><p>{TIDES[1]}</p>{plain}</article>"):
        piece = read_file("a.html", f"<html><body>{body}</body></html>".encode())
        assert (piece.kind, piece.title) == ("recipe", "Lime dal")
        assert texts(piece)[-2:] == [f"Steps\n{STEPS[0]}", STEPS[1]]
        assert groceries_of(piece) == ["250g red lentils", "1 onion", "2 limes"]


@pytest.mark.parametrize(
    "content",
    [RECIPE.encode(), RECIPE.replace("\n", "\r\n").encode("utf-8-sig"), RECIPE.encode("utf-16")],
)
def test_a_recipe_in_a_text_file_however_it_was_saved(content):
    piece = read_file("a.txt", content)

    assert (piece.title, groceries_of(piece)) == ("Crème brûlée", ["500ml cream", "4 egg yolks"])


def test_a_long_text_is_not_cut_inside_a_letter(monkeypatch):
    monkeypatch.setattr("annie.kernel.inbox.readers.files.MOST_PAGE_BYTES", 3)

    assert texts(read_file("a.txt", "Crème brûlée".encode())) == ["Crè"]


def test_a_pdf_is_known_by_its_bytes_and_a_broken_file_is_kept_with_the_cause():
    pdf = read_file("download", pdf_of("Notes on tide mills", TIDES[1]))

    assert (pdf.noun, pdf.title, pdf.detail) == ("PDF", "Notes on tide mills", "2 pages")
    assert TIDES[1] in texts(pdf)
    assert "password" in read_file("a.pdf", pdf_of("Mills", password="x")).trouble
    assert "UTF-8" in read_file("a.txt", RECIPE.encode("cp1252")).trouble


def test_an_episode_is_found_on_its_page_and_in_its_feed():
    item = '<item><title>{0}</title><pubDate>0{0} Mar 2026 09:00 GMT</pubDate><enclosure url="'
    items = "".join(f'{item.format(n)}{URL}/{n}.mp3" type="audio/mpeg"/></item>' for n in (1, 2))

    episode = newest_episode(f'<rss version="2.0"><channel>{items}</channel></rss>'.encode())

    assert episode.media == f"{URL}/2.mp3"
    piece = page(TIDES[0], after='<audio src="/7.mp3"></audio>')
    assert (piece.kind, piece.media) == ("podcast", "https://mills.example/7.mp3")


@pytest.mark.parametrize(
    ("text", "noun"),
    [
        ("def area(r):\n\treturn 3 * r ** 2  # <b>", "Python snippet"),
        ("const total = items.reduce((a, b) => a + b, 0);", "JavaScript snippet"),
        ("SELECT name\nFROM mills\nWHERE turns;", "SQL snippet"),
        ("git rebase --onto main a b", "shell snippet"),
        ('{"mills": [1, 2]}', "JSON snippet"),
        ("if (x) {\n  go();\n}", "code snippet"),
        ("Let me know if you want to import flour (by the bag).", ""),
        ("print the tickets\nreturn the drill\nclass at six", ""),
        ("Shopping:\n- flour\n- salt", ""),
    ],
)
def test_code_is_told_from_prose_and_kept_to_the_letter(text, noun):
    piece = read_text(text)

    assert piece.noun == noun
    assert text in write_page(save_of(piece), [], UTC)


def test_nothing_that_a_page_says_becomes_markup_that_loads():
    planted = "![x](https://a.example/seen) &lt;img src=x&gt; [[Ines]]"
    piece = page(*TIDES, planted, title=f"Mills: {planted}")

    text = write_page(save_of(piece), [], UTC)

    assert "a.example/seen" in text
    assert not any(live in text for live in ("![", "<img", "[["))


@pytest.mark.parametrize(
    ("text", "is_a_link"),
    [
        ("Tide mills {} via @ines", True),
        ("{} is the one that Ines meant", True),
        ("The manual is at {} and the code is 9921", False),
    ],
)
def test_a_link_inside_a_sentence_leaves_it_a_text(text, is_a_link):
    assert bool(share_of_text(text.format(URL)).url) == is_a_link


def test_a_page_with_only_a_menu_is_no_article():
    shell = b'<html><body><nav><a href="/">Home</a></nav><div id="app"></div></body></html>'
    assert "no text" in read_webpage(shell, URL, "the link").trouble


@given(st.text("`#<>{}[]\n\r\t \u200b\ufeff\x1c.:/aé"))
def test_memory_can_take_whatever_text_is_accepted(text):
    try:
        piece = share_of_text(text).piece
    except Refused:
        return
    assert piece.title and save_of(piece).segments()
