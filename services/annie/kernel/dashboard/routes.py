from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from annie.core.web import create_router

_STATIC = Path(__file__).with_name("static")
_TALK = _STATIC.parents[1] / "talk" / "static"
_FILES = {
    "/": _STATIC / "index.html",
    "/talk": _TALK / "index.html",
    **{f"/{name}": _STATIC / name for name in ("page.css", "page.js")},
    **{f"/talk/{file.name}": file for file in _TALK.iterdir() if file.suffix in (".css", ".js")},
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def is_static(path: str) -> bool:
    return path in _FILES


def dashboard_routes() -> APIRouter:
    router = create_router()

    async def static_file(request: Request) -> FileResponse:
        return FileResponse(_FILES[request.scope["path"]], headers=_HEADERS)

    for path in _FILES:
        router.add_api_route(path, static_file, include_in_schema=False)
    return router
