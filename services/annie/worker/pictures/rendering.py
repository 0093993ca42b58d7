"""SVG to PNG. The font comes from a package, and the system's fonts fill in other scripts."""

import fontpkg
import resvg_py

FONT = "Delius"
INK = "#2e2a3a"


def document(width: float, height: float, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'font-family="{FONT}" stroke-linecap="round" stroke-linejoin="round">{body}</svg>'
    )


def png(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(svg_string=svg, font_files=[str(fontpkg.path(FONT))])
