"""A model's SVG. It is written out again from a list of harmless parts, and leaves only as PNG."""

import html
import math
import re
from xml.etree import ElementTree

from annie.core.pictures.rendering import PRINT, png
from annie.kernel.tools.pictures.sheet import require_font
from annie.kernel.tools.pictures.subjects import Drawing, Undrawable

_WIDEST, _TALLEST = 1080, 1920
_LONGEST_RATIO = 15  # Telegram refuses a photo past 20.
_DRAWN = re.compile(
    r"svg|g|a|defs|symbol|use|switch|style|path|rect|circle|ellipse|line|polyline|polygon|marker"
    r"|text|tspan|textPath|(?:linear|radial)Gradient|stop|pattern|clipPath|mask|filter|fe[A-Z]\w+"
)
_ACTIVE = ("script", "image", "feImage", "foreignObject", "iframe", "audio", "video")
_LOADS = re.compile(r"url\((?![\s'\"]*#)|@import", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")
_LENGTH = re.compile(r"\s*(\d++\.?\d*)(?:[a-z]{2})?\s*")
_ONLY_SHAPES = "A drawing cannot run or load anything, so leave out {}. Use shapes and text."


def draw_svg(drawing: Drawing) -> bytes:
    root = _parsed(drawing.svg)
    _clean(root)
    require_font("".join(root.itertext()))
    box = _view_box(root)
    scale = min(_WIDEST / box[2], _TALLEST / box[3])
    width, height = (max(round(side * scale), _WIDEST // _LONGEST_RATIO * 2) for side in box[2:])
    root.attrib |= {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": " ".join(map(str, box)),
        "width": str(width),
        "height": str(height),
    }
    try:
        return png(ElementTree.tostring(root, encoding="unicode"), PRINT, background="white")
    except ValueError as error:
        raise Undrawable(f"That cannot be drawn: {error}.") from None


def _parsed(source: str) -> ElementTree.Element:
    if "<!ENTITY" in source:
        raise Undrawable(_ONLY_SHAPES.format("entities"))
    start, end = source.find("<svg"), source.rfind(">") + 1  # Without a prolog or a code fence.
    if start < 0:
        raise Undrawable("Give one whole <svg> element.")
    tidied = _BARE_AMPERSAND.sub("&amp;", source[start:end]).replace(" xlink:href=", " href=")
    tidied = _HTML_ENTITY.sub(lambda entity: html.escape(html.unescape(entity[0])), tidied)
    try:
        return ElementTree.fromstring(tidied)
    except ElementTree.ParseError as error:
        raise Undrawable(f"That is not well-formed XML: {error}.") from None


def _clean(element: ElementTree.Element) -> None:
    element.tag = _local(element.tag)
    element.attrib = {_local(name): value for name, value in element.items()}
    if element.tag in _ACTIVE:
        raise Undrawable(_ONLY_SHAPES.format(f"<{element.tag}>"))
    if any(name.startswith("on") for name in element.attrib):
        raise Undrawable(_ONLY_SHAPES.format("event handlers"))
    styles = [*element.attrib.values(), *(element.itertext() if element.tag == "style" else ())]
    if not element.get("href", "#").startswith("#") or any(map(_LOADS.search, styles)):
        raise Undrawable(_ONLY_SHAPES.format("addresses"))
    for child in list(element):
        _clean(child)
        if not _DRAWN.fullmatch(child.tag):
            element.remove(child)


def _view_box(root: ElementTree.Element) -> list[float]:
    sides = (_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    given = root.get("viewBox", "").replace(",", " ").split()
    try:
        box = [float(one) for one in given or ["0", "0", *(side[1] for side in sides if side)]]
    except ValueError:
        box = []
    if (
        len(box) != 4
        or not math.isfinite(sum(box))
        or not all(1e-3 <= side <= 1e9 for side in box[2:])
    ):
        raise Undrawable('Give the <svg> a viewBox, such as "0 0 400 300".')
    return box


def _local(name: str) -> str:
    return name.rpartition("}")[2]
