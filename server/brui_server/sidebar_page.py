"""`GET /`: a page to try the application in. Only a caller who may use the tools is shown them."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from string import Template

from starlette.requests import Request
from starlette.responses import HTMLResponse

from brui.config import Action, Configuration
from brui_server.access import Access
from brui_server.errors import HttpError
from brui_server.ws.grants import Grants

STATIC = Path(__file__).parent / "static"

_HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "frame-ancestors 'self'"}
_NO_APP = "<p>This server has no application. Start it as <code>brui serve APP</code> to try one here.</p>"
_SIGN_IN = "<p>Sign in to the application, then reload this page.</p>"
_KEY_FORM = """<form id="unlock">
<label for="key">This server needs its key (<code>BRUI_API_KEY</code>). The page never stores it.</label>
<input id="key" type="password" autocomplete="off" required> <button>Unlock</button>
<p role="alert"></p>
</form>"""
_SUBJECT = "brui-try-page"
"""Of the grants that page.js asks for. A user's own grant does not show the tools, since not all may be theirs."""
_SNIPPET = """<script type="module" src="SERVER/brui.js"></script>
<brui-sidebar></brui-sidebar>"""
_GRANT_SNIPPET = """
<script type="module">
  // Your backend checks who the user is, and passes on the answer to this request:
  //   POST SERVER/v1/grants
  //   Authorization: Bearer $BRUI_API_KEY
  //   {"subject": "the user's id"}
  document.querySelector("brui-sidebar").getGrant = async () =>
    (await fetch("/brui-grant", { method: "POST" })).json();
</script>"""


class TryPage:
    def __init__(self, config: Configuration | None, access: Access, grants: Grants) -> None:
        self._config = config
        self._grants = grants
        self._access = access
        self._template = Template((STATIC / "page.html").read_text(encoding="utf-8"))

    async def get(self, request: Request) -> HTMLResponse:
        tools, sidebar = _NO_APP, ""
        if self._config:
            if await self._is_let_in(request):
                tools, sidebar = _examples(self._config) + _tools(self._config), "<brui-sidebar></brui-sidebar>"
            else:
                tools = _KEY_FORM if self._access.api_key else _SIGN_IN
        needs_a_grant = self._access.api_key and not self._access.authenticate
        snippet = escape(_SNIPPET + _GRANT_SNIPPET if needs_a_grant else _SNIPPET)
        return HTMLResponse(self._template.substitute(tools=tools, sidebar=sidebar, snippet=snippet), headers=_HEADERS)

    async def _is_let_in(self, request: Request) -> bool:
        if grant := self._grants.read(self._grants.token_of(request) or ""):
            return grant.subject == _SUBJECT and self._grants.may_still_resume(grant)
        try:
            await self._access.admit(request)
        except HttpError:
            return False
        return True


def _examples(config: Configuration) -> str:
    buttons = _each("button", (example.text for example in config.examples))
    return buttons and f'<p id="examples">Try: {buttons}</p>'


def _tools(config: Configuration) -> str:
    actions = {action.name: action for action in config.actions}
    actions_of: dict[str, list[Action]] = {}
    for decision in config.decisions:
        actions_of.setdefault(decision.tool, []).extend(actions[name] for name in decision.actions)
    items = []
    for function in (tool.function for tool in config.tools):
        parameters = ", ".join((function.parameters or {}).get("properties", ()))
        traits = dict.fromkeys(trait for action in actions_of.get(function.name, ()) for trait in _traits(action))
        items.append(
            f"<li><code><b>{escape(function.name)}</b>({escape(parameters)})</code>"
            f"<p>{escape(function.description or '')}</p>{_each('small', traits)}</li>"
        )
    return f'<ul class="tools" tabindex="0">{"".join(items)}</ul>' if items else "<p>The application has no tools.</p>"


def _traits(action: Action) -> Iterator[str]:
    if action.type == "client":
        yield f"needs the page's handler for {action.name}"
    if action.confirm:
        yield "asks first"
    if action.undo:
        yield "can be undone"
    if action.read_only:
        yield "read-only"


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
