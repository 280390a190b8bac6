"""Reads what a server says about a failure, and words it with its fix."""

from typing import Any, NamedTuple

from brui.errors import ModelError


class Fixes(NamedTuple):
    """What to tell the developer, in terms of the settings that name this endpoint."""

    unreachable: str
    wrong_key: str
    wrong_address: str
    wrong_request: str


SERVER_FIXES = Fixes(
    unreachable="Start the server",
    wrong_key="Check the key in inference.api_key",
    wrong_address="Check inference.base_url, which usually ends in /v1, and inference.model",
    wrong_request="Check inference.model and inference.options, and that the model can call tools",
)
_CHECK_THE_SPEC = "Check inference.spec.endpoint, and that inference.spec.name is a target in the proxy's config.yaml"
PROXY_FIXES = Fixes(
    unreachable="Start the proxy with `brui serve`",
    wrong_key="Check the key in inference.spec.headers.Authorization",
    wrong_address=_CHECK_THE_SPEC,
    wrong_request=_CHECK_THE_SPEC,
)


def refusal(url: str, status: int, reason: str, fixes: Fixes = SERVER_FIXES) -> ModelError:
    if status in (401, 403):
        fix = fixes.wrong_key
    elif status == 429:
        fix = "Wait and try again, or check the account's quota"
    elif status >= 500:
        fix = "Try again, or check the server"
    elif status < 400 or status in (404, 405):
        fix = fixes.wrong_address
    else:
        fix = fixes.wrong_request
    what = "did not answer with a stream" if status < 400 else "refused the request"
    return ModelError(f"The model at {url} {what}. {fix}. It said: HTTP {status}, {reason}", status=status)


def error_text(body: Any) -> str:
    """The message in any of the error shapes that providers use."""
    if isinstance(body, list) and body:
        return error_text(body[0])
    if not isinstance(body, dict):
        return " ".join(str(body).split())
    inner = body.get("error") or body.get("message") or body.get("detail") or body.get("finish_reason")
    if body.get("code") == "tool_use_failed":
        return f"it could not write a valid tool call ({error_text(inner)})"
    return error_text(inner or "no reason given")
