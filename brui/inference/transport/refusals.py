"""Reads what a server says about a failure, and words it with its fix."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from brui.errors import ModelError
from brui.redaction import without_secrets

FIRST_RETRY_DELAY_S = 0.25

_MESSAGE_KEYS = (
    *("error", "errors", "message", "msg", "detail", "details"),
    *("metadata", "raw", "cause", "innererror", "inner_error"),
)
_MAX_NESTING = 10
_MAX_LISTED_ERRORS = 3
_INVALID_CALL = "tool_use_failed"


class Refusal(ModelError):
    """The server's own word that it will not answer, or not to the end."""

    def __init__(self, opening: str, body: Any = None, *, status: int | None = None) -> None:
        self.reason = error_text(body)
        self.refused_call = _refused_call(body, _MAX_NESTING)
        """What the model wrote, if the provider checked its call and found it invalid."""
        super().__init__(f"{opening} {self.reason}", status=status)

    def __reduce__(self) -> tuple[Any, ...]:
        """The embedded model's process sends its errors pickled."""
        return ModelError, self.args, {"status": self.status}


class Overloaded(Refusal):
    """Said in a stream, before any output. The transport has taken that for an answer, and not tried again."""


def retry_delay_s(attempt: int) -> float:
    return FIRST_RETRY_DELAY_S * 2.0**attempt * random.uniform(0.75, 1.25)


class Fixes(NamedTuple):
    """What to tell the developer, in terms of the settings that name this endpoint."""

    unreachable: str
    wrong_key: str
    wrong_address: str
    wrong_request: str
    wrong_api: str


SERVER_FIXES = Fixes(
    unreachable="Start the server",
    wrong_key="Check the key in inference.api_key",
    wrong_address="Check inference.base_url, which usually ends in /v1, and inference.model",
    wrong_request="Check inference.model and inference.options, and that the model can call tools",
    wrong_api="Set `api: responses` in `inference`",
)
_CHECK_THE_SPEC = "Check inference.spec.endpoint, and that inference.spec.name is a target in the proxy's config.yaml"
PROXY_FIXES = Fixes(
    unreachable="Start the proxy with `brui serve`",
    wrong_key="Check the key in inference.spec.headers.Authorization",
    wrong_address=_CHECK_THE_SPEC,
    wrong_request=_CHECK_THE_SPEC,
    wrong_api="Set `api: responses` in inference.spec, and end the target's endpoint in /responses",
)


def refusal(url: str, status: int, body: Any, fixes: Fixes = SERVER_FIXES) -> Refusal:
    if status in (401, 403):
        fix = fixes.wrong_key
    elif status == 429:
        fix = "Wait and try again, or check the account's quota"
    elif status >= 500:
        fix = "Try again, or check the server"
    elif status < 400 or status in (404, 405):
        fix = fixes.wrong_address
    elif "/v1/responses" in error_text(body):
        fix = fixes.wrong_api
    else:
        fix = fixes.wrong_request
    what = "did not answer with a stream" if status < 400 else "refused the request"
    return Refusal(f"The model at {url} {what}. {fix}. It said: HTTP {status},", body, status=status)


def failure_in_mid_answer(body: Any) -> Refusal:
    return Refusal("The model failed in mid-answer:", body)


def hide_secrets(error: ModelError, secrets: Sequence[str]) -> ModelError:
    error.args = (without_secrets(str(error), secrets),)
    if isinstance(error, Refusal):
        error.reason = without_secrets(error.reason, secrets)
    return error


def error_text(body: Any) -> str:
    """The message in any of the error shapes that providers use, and then each cause that is nested in it."""
    return ": ".join(dict.fromkeys(filter(None, _messages(body, _MAX_NESTING)))) or "no reason given"


def _messages(body: Any, depth: int) -> Iterator[str]:
    if isinstance(body, str) and body.lstrip().startswith(("{", "[")):  # a gateway quotes its provider's body
        with suppress(ValueError):
            if inner := list(_messages(from_json(body), depth - 1)):
                yield from inner
                return
    if isinstance(body, str):
        yield " ".join(body.split())
    elif isinstance(body, list) and depth > 0:
        for each in body[:_MAX_LISTED_ERRORS]:
            yield from _messages(each, depth - 1)
    elif isinstance(body, dict) and depth > 0:
        if body.get("code") == _INVALID_CALL:
            yield "it could not write a valid tool call"
        if isinstance(body.get("loc"), list):
            yield ".".join(map(str, body["loc"]))
        said = [text for key in _MESSAGE_KEYS for text in _messages(body.get(key), depth - 1)]
        yield from said or (body[key] for key in ("finish_reason", "code") if isinstance(body.get(key), str))
        if isinstance(body.get("param"), str) and not any(body["param"] in text for text in said):
            yield body["param"]


def _refused_call(body: Any, depth: int) -> str | None:
    match body:
        case {"code": code} if code == _INVALID_CALL:
            return str(body.get("failed_generation") or "")
        case {"error": inner} | [inner, *_] if depth > 0:
            return _refused_call(inner, depth - 1)
    return None
