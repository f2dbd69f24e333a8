"""Who is let in: those who have the token, and call the server by its own address."""

from collections.abc import Mapping
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
ADVICE = "Open the whole address that 'mazevision serve' printed."


class Guard:
    """The token comes in the printed address, and from then on in a cookie.

    Each host has its token. Whoever comes by another than this computer's is a guest.
    """

    def __init__(self, app: ASGIApp, tokens: Mapping[str, str], own_token: str) -> None:
        self._app, self._tokens, self._own_token = app, tokens, own_token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        host = request.headers.get("host", "")
        cookie = f"mazevision-{host.rpartition(':')[2]}"  # browsers share cookies among a host's ports
        token = request.query_params.get("token") or request.cookies.get(cookie, "")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                # The browser is to keep no picture that we may forget.
                headers["Cache-Control"] = "no-store" if scope["path"].startswith("/api") else "no-cache"
                if "token" in request.query_params:
                    headers.append("Set-Cookie", f"{cookie}={token}; Path=/; HttpOnly; SameSite=Strict")
            await send(message)

        if refusal := self._refusal(host, request.headers.get("origin"), token):
            await PlainTextResponse(f"{refusal} {ADVICE}", 403)(scope, receive, send)
        else:
            request.state.is_guest = token != self._own_token
            await self._app(scope, receive, send_with_headers)

    def _refusal(self, host: str, origin: str | None, token: str) -> str | None:
        """Return why a request is refused, or None if it may come in."""
        # The Host keeps out a site that points its own name at us; the Origin, one that borrows the cookie.
        if host not in self._tokens or origin not in (None, f"http://{host}"):
            return "This request came by way of another address."
        if not compare_digest(token.encode(errors="replace"), self._tokens[host].encode()):
            return "The access token is missing, or is that of an earlier run."
        return None
