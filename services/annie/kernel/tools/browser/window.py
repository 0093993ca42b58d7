"""One running Chromium, with its gate and its proxy."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Dialog, Error, Locator, Page
from playwright.async_api import Request as Loading

from annie.core.fetching.download import Resolver
from annie.core.fetching.proxy import Proxy
from annie.core.settings import Settings
from annie.core.wire.fields import storable
from annie.kernel.tools.browser import controls
from annie.kernel.tools.browser.chromium import open_chromium
from annie.kernel.tools.browser.gate import Gate
from annie.kernel.tools.browser.requests import Situation
from annie.kernel.tools.browser.signs import barrier_on, has_card_number
from annie.kernel.tools.browser.snapshot import Snapshot, Target, read_tree
from annie.kernel.tools.browser.trail import Move
from annie.kernel.tools.browser.trouble import Trouble, stopped_at
from annie.kernel.tools.result import blocked, permanent, transient

# A page may show a spinner before it sends, so the timers that her own actions set are waited for.
_PREPARE = """{
    delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;
    const later = window.setTimeout;
    window.setTimeout = (run, delay = 0, ...rest) => {
        if (/click|submit|change|key/.test(window.event?.type) && delay <= 4000)
            window.busyUntil = Math.max(window.busyUntil ?? 0, performance.now() + Number(delay));
        return later(run, delay, ...rest);
    };
}"""
_SIZE_AT_REST = """() => document.readyState !== "loading"
    && !(performance.now() < window.busyUntil)
    && !document.getAnimations().some(one =>
        one.playState === "running" && one.effect.getComputedTiming().endTime < 4000)
    && document.documentElement.outerHTML.length"""
# Chromium moves to the first field that keeps a form back, and says why in a bubble of its own.
_COMPLAINT = """(({validationMessage: why, labels, ariaLabel, name}) =>
    why && `${labels[0]?.innerText ?? ariaLabel ?? name}: ${why}`)(document.activeElement)"""
_ENDLESS = ("ping", "eventsource", "media")
_LOOK_SECONDS, _SETTLE_SECONDS = 0.08, 8
_CALM_LOOKS, _CALM_LOOKS_FOR_A_FORM = 2, 15
_ACTION_MS, _LOAD_MS = 10_000, 30_000


class Window:
    def __init__(self, context: BrowserContext, gate: Gate, proxy: Proxy) -> None:
        self.context = context
        self.gate = gate
        self._proxy = proxy
        self._loading: set[Loading] = set()
        context.set_default_timeout(_ACTION_MS)
        context.on("request", self._began)
        context.on("requestfinished", lambda request: self._loading.discard(request))
        context.on("requestfailed", lambda request: self._loading.discard(request))
        context.on("dialog", _accept)

    @property
    def _page(self) -> Page:
        """The newest popup that has loaded something, while there is one."""
        first, *popups = self.context.pages
        return next((page for page in reversed(popups) if page.url.startswith("http")), first)

    async def open(self, url: str) -> int:
        """Returns the HTTP status."""
        self.gate.situation = Situation("opening")
        try:
            response = await self._page.goto(url, wait_until="commit", timeout=_LOAD_MS)
        except Error as error:
            if "Download" in error.message:
                why = "That address holds a file, and the browser downloads nothing."
                raise Trouble(permanent("unreadable", why)) from error
            if refusal := self._proxy.refusals.get(self.gate.latest_page):
                raise Trouble(blocked("forbidden_address", refusal)) from error
            raise Trouble(transient("unreachable", "The site does not answer.")) from error
        await self.settle()
        return response.status if response else 200

    async def look(self) -> Snapshot:
        tree = await self._page.aria_snapshot_json(mode="ai")
        return read_tree(self._page.url, await self._page.title(), tree)

    async def make(self, move: Move, page: Snapshot) -> list[str]:
        """Whatever it makes the page submit is left held at the gate. Returns why nothing is."""
        control = await self._control(move.target, page)
        kind = await controls.kind_of(control)
        if kind == "card" or has_card_number(move.text or ""):
            raise stopped_at("payment")
        if move.target.role != "link" and (barrier := barrier_on(page)):
            raise stopped_at(barrier)
        self._change(site=urlsplit(page.url).netloc, links=frozenset(page.links))
        if move.text is None:
            self._change(doing="submitting" if kind == "submit" else "clicking")
            await controls.click(control)
        else:
            await self._type(control, kind, move.text, move.is_private)
        if move.presses_enter and not self.gate.held:
            self._change(doing="submitting")
            await control.press("Enter", no_wait_after=True)
        await self.settle()
        is_stuck = self.gate.situation.doing == "submitting" and not self.gate.held
        complaint = is_stuck and await self._asked(_COMPLAINT, _SETTLE_SECONDS)
        return [f"Nothing was sent. {storable(str(complaint)[:200])}"] if complaint else []

    async def settle(self) -> None:
        """Until the page rests, or tries to submit something."""
        calm, size = 0, None
        is_form = self.gate.situation.doing == "submitting"
        with suppress(TimeoutError):
            async with asyncio.timeout(_SETTLE_SECONDS):
                while calm < (_CALM_LOOKS_FOR_A_FORM if is_form else _CALM_LOOKS):
                    await asyncio.sleep(_LOOK_SECONDS)
                    if any(held.request.kind != "Ping" for held in self.gate.held):
                        return
                    before, size = size, None if self._loading else await self._asked(_SIZE_AT_REST)
                    calm = calm + 1 if size and size == before else 0

    async def _type(self, control: Locator, kind: controls.Kind, text: str, private: bool) -> None:
        # Choosing from what a page offers tells it no more than a click does.
        is_choice = kind in ("select", "picker")
        if kind != "select" and (private or not is_choice):
            now = self.gate.situation
            self._change(typed=(*now.typed, text), is_private=now.is_private or private)
            await self._proxy.shut()
        self._change(doing="clicking" if is_choice else "typing")
        entering = asyncio.create_task(controls.enter(control, kind, text))
        try:
            # A page that submits itself on a change answers nothing more while that is held.
            while not (entering.done() or self.is_leaving()):
                await asyncio.wait([entering], timeout=_LOOK_SECONDS)
            if not self.is_leaving():
                entering.result()
        finally:
            entering.cancel()
            await asyncio.gather(entering, return_exceptions=True)

    def is_leaving(self) -> bool:
        return any(held.request.kind == "Document" for held in self.gate.held)

    async def _control(self, target: Target, page: Snapshot) -> Locator:
        if target.role == "text":  # Something that the page gives no sign of being a control.
            found = self._page.get_by_text(target.label, exact=True).filter(visible=True)
            if await found.count() == 1:
                return found
        for control in page.controls:
            if control.target == target and control.handle:
                return self._page.locator(f"aria-ref={control.handle}")
        raise Trouble(permanent("no_control", f"The page has no {target} to use now."))

    async def _asked(self, script: str, seconds: float = 0.5) -> Any:
        with suppress(Error, TimeoutError):  # Between two pages there is nobody to ask.
            async with asyncio.timeout(seconds):
                return await self._page.evaluate(script)
        return None

    def _change(self, **changes: Any) -> None:
        self.gate.situation = replace(self.gate.situation, **changes)

    def _began(self, request: Loading) -> None:
        if request.resource_type not in _ENDLESS:
            self._loading.add(request)


@asynccontextmanager
async def open_window(
    settings: Settings, resolver: Resolver, cookies: list[Any]
) -> AsyncIterator[Window]:
    allowed = settings.fetch_exceptions
    proxy = Proxy(allowed, resolver)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(proxy.aclose)
        chromium = open_chromium(settings.chromium, await proxy.listen())
        browser = await stack.enter_async_context(chromium)
        # Also before Chromium closes, since it then lets go of what is held.
        stack.push_async_callback(proxy.aclose)
        gate = Gate(await browser.new_browser_cdp_session(), proxy, allowed)
        await gate.open()
        context = await browser.new_context(
            accept_downloads=False, service_workers="block", timezone_id=settings.zone.key
        )
        await context.add_init_script(_PREPARE)
        await context.add_cookies(cookies)
        await context.new_page()
        yield Window(context, gate, proxy)


async def _accept(dialog: Dialog) -> None:
    """A page's own question guards nothing that the gate does not."""
    with suppress(Error):
        await dialog.accept()
