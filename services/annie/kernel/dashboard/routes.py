"""The built page, and signing in to it."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from annie.core.addresses import dashboard_url
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.sessions import Session, SignIn, SignInLink
from annie.kernel.dashboard.sessions import SESSION_LASTS, Sessions

_BUILT = Path(__file__).with_name("built")
_PAGES = ("creatures", "inner", "jobs", "memory", "sign-in", "status", "talk", "time", "today")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self'; media-src 'self'; form-action 'none'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_NOT_BUILT = "The dashboard is not built. Run ./start.sh, and read what it says about that."


def is_open(path: str) -> bool:
    return path in ("/", "/v1/sign-in") or path[1:].partition("/")[0] in (*_PAGES, "assets")


def dashboard_routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)

    async def page() -> Response:
        if not (_BUILT / "index.html").exists():
            return PlainTextResponse(_NOT_BUILT, 503)
        return FileResponse(_BUILT / "index.html", headers=_HEADERS)

    for path in ("/", *(f"/{name}{rest}" for name in _PAGES for rest in ("", "/{_rest:path}"))):
        router.add_api_route(path, page, methods=["GET", "HEAD"])
    assets = StaticFiles(directory=_BUILT / "assets", check_dir=False)
    assets.config_checked = True  # Or a page that is not built yet would give 500 instead of 404.
    router.mount("/assets", GZipMiddleware(assets, compresslevel=6))
    return router


def session_routes(settings: Settings, sessions: Sessions) -> APIRouter:
    router = create_router(max_body=10_000)

    @router.post("/v1/sign-in-links")
    async def make_link() -> SignInLink:
        """A link that signs one browser in. It works once, within 15 minutes."""
        code, expires_at = await sessions.new_link()
        return SignInLink(
            url=f"{dashboard_url(settings)}/sign-in#{code}",
            expires_at=expires_at.astimezone(settings.zone),
        )

    @router.post("/v1/sign-in")
    async def sign_in(given: SignIn, request: Request, response: Response) -> Session:
        """Trade a link's code for the dashboard's cookie. It needs no token."""
        response.set_cookie(
            sessions.cookie,
            await sessions.sign_in(given.code),
            max_age=int(SESSION_LASTS.total_seconds()),
            httponly=True,
            samesite="strict",
            # Behind a proxy, only the browser knows that it is on HTTPS.
            secure=request.headers.get("origin", request.url.scheme).startswith("https"),
        )
        return await show_session()

    @router.get("/v1/session")
    async def show_session() -> Session:
        """Whose home this is, and whether her inner life is on."""
        return Session(
            owner=settings.owner,
            timezone=settings.timezone,
            inner_life=settings.inner_life,
        )

    @router.delete("/v1/session", status_code=204)
    async def sign_out(request: Request, response: Response, everywhere: bool = False) -> None:
        """Sign this browser out, or every browser."""
        await sessions.sign_out(request.cookies.get(sessions.cookie, ""), everywhere=everywhere)
        response.delete_cookie(sessions.cookie)

    return router
