"""Says what became of a request: its result, a failure, or that nobody knows. No I/O."""

import codecs
import re
from collections.abc import Iterator
from http.client import responses
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import from_json

from brui.config.phrases import Phrases
from brui.errors import ActionError, OutcomeUnknown
from brui.redaction import Secrets
from brui.sources.openapi.request import Request, is_json
from brui.values import cut

MAX_ANSWER_BYTES = 2**20

_MAX_REASON_CHARS = 500
_MAX_REASONS = 5
_TEXTS = ("detail", "error_description", "message", "msg", "error", "title", "reason", "description")
"""Where an error says what is wrong, the best first."""
_DETAILS = ("errors", "details")
_AFTER_A_FORM = (302, 303)
"""Servers redirect in this way both after they have done a write, and to a sign-in page in its place."""


class Response(NamedTuple):
    status: int
    content_type: str
    body: bytes
    """If it is longer than the limit, then there may have been more."""


class NotSent(Exception):
    """The request is known not to have reached the API."""


class Lost(Exception):
    """The request may have reached the API, but no whole answer came."""


def without_an_outcome(why: str, *, is_write: bool) -> ActionError | OutcomeUnknown:
    return OutcomeUnknown(why) if is_write else ActionError(why)


def result_of(response: Response, credentials: Secrets, phrases: Phrases, *, is_write: bool) -> Any:
    """Raises ActionError or OutcomeUnknown unless the API reports success."""
    status = response.status
    if 200 <= status < 300:
        return _content(response, credentials)
    named = f"HTTP {status} {responses.get(status, '')}".strip()
    answered = phrases.service_answered.format(status=named)
    if 400 <= status < 500:
        raise ActionError(_reason(response, credentials) or answered)
    if 300 <= status < 400:
        why = phrases.redirect_not_followed.format(status=named)
        raise without_an_outcome(why, is_write=is_write and status in _AFTER_A_FORM)
    # The body of a 5xx is for the API's operator, and may hold a stack trace.
    raise without_an_outcome(answered, is_write=is_write)


def shows_the_update(request: Request, content: Any) -> bool:
    """Whether a PATCH got its record back with the new values. A `status` or an `error` is then the record's."""
    if not (request.method == "PATCH" and is_json(request.headers.get("content-type", "")) and request.body):
        return False
    sent = from_json(request.body)
    if not (sent and isinstance(sent, dict) and isinstance(content, dict) and "id" in content):
        return False
    return sent.items() <= content.items() and all((content | sent).get(key, True) for key in ("success", "ok"))


def _content(response: Response, credentials: Secrets) -> Any:
    if not response.body:
        return None
    body, media_type = credentials.hide(response.body), response.content_type.partition(";")[0].strip()
    is_cut = len(response.body) > MAX_ANSWER_BYTES
    if not is_cut and (is_json(media_type) or body.startswith((b"{", b"["))):
        try:
            return from_json(body)
        except ValueError:
            pass
    if is_cut:
        body = credentials.hide_so_far(response.body[:MAX_ANSWER_BYTES])[0]
    text = body.decode(_charset(response.content_type), errors="replace")
    if "\0" in text or (not media_type.startswith("text/") and "\ufffd" in text[:-1]):
        return f"[{cut(media_type, 100) or 'data'}, which is not text]"
    return f"[Only the first {MAX_ANSWER_BYTES // 2**20} MiB of the answer was read.]\n{text}" if is_cut else text


def _charset(content_type: str) -> str:
    named = re.search(r'charset="?([\w-]+)', content_type, re.IGNORECASE)
    try:
        return codecs.lookup(named[1]).name if named and b"a".decode(named[1], errors="replace") else "utf-8"
    except LookupError, ValueError:
        return "utf-8"


def _reason(response: Response, credentials: Secrets) -> str:
    content = _content(response, credentials)
    if isinstance(content, str) and content.lstrip().startswith(("<", "[")):  # a page, or a note of brui's own
        return ""
    reasons = dict.fromkeys(islice(_reasons(content, ""), _MAX_REASONS))
    return cut(" ".join("; ".join(reasons).split()), _MAX_REASON_CHARS)


def _reasons(content: Any, about: str) -> Iterator[str]:
    """Reads RFC 9457, FastAPI's list of places and messages, and messages by field."""
    if isinstance(content, str) and content.strip():
        yield f"{about}: {content}" if about else content
    elif isinstance(content, list):
        for each in content:
            yield from _reasons(each, about)
    elif isinstance(content, dict):
        place = content["loc"][-1] if isinstance(content.get("loc"), list) and content["loc"] else content.get("field")
        # In messages by field, a list under `title` is about the field of that name.
        texts = [key for key in _TEXTS if content.get(key) and (key == "detail" or _is_a_text(content[key]))]
        if known := [*texts[:1], *(key for key in _DETAILS if content.get(key))]:
            for key in known:
                yield from _reasons(content[key], str(place or about))
        else:
            for key, each in content.items():
                yield from _reasons(each, key)


def _is_a_text(value: Any) -> bool:
    return isinstance(value, str | dict)
