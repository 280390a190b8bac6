"""One HTTP session for each event loop, closed when that loop shuts down."""

import asyncio
import ssl
import weakref
from collections.abc import AsyncGenerator, Mapping
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import truststore

CONNECT_TIMEOUT_S = 10

Keeper = AsyncGenerator[None]


class Sessions:
    def __init__(self, url: str, headers: Mapping[str, str], silence_s: float) -> None:
        parts = urlsplit(url)
        direct = parts.hostname in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parts.netloc)
        # aiohttp's own `trust_env` would look this up in a thread for every request.
        self._proxy = None if direct else getproxies().get(parts.scheme)
        self._headers = headers
        self._timeout = aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT_S, sock_read=silence_s)
        self._open: dict[asyncio.AbstractEventLoop, tuple[aiohttp.ClientSession, Keeper]] = {}
        # Once this object is dropped, each keeper's loop closes it. Left to the collector, a session would warn.
        weakref.finalize(self, self._open.clear).atexit = False

    async def get(self) -> aiohttp.ClientSession:
        loop = asyncio.get_running_loop()
        for owner, (session, _) in list(self._open.items()):
            if session.closed:  # its loop has shut down
                self._open.pop(owner, None)
        if loop not in self._open:
            session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers=self._headers,
                timeout=self._timeout,
                proxy=self._proxy,
            )
            keeper = _keep(session)
            self._open[loop] = session, keeper
            await anext(keeper)
        return self._open[loop][0]

    async def aclose(self) -> None:
        if opened := self._open.pop(asyncio.get_running_loop(), None):
            await opened[1].aclose()


async def _keep(session: aiohttp.ClientSession) -> Keeper:
    # A loop closes its suspended generators as it ends, which is the only hook that asyncio offers.
    try:
        yield
    finally:
        await session.close()
