"""Judges what a function returned or raised: done, failed, or unknown. No I/O."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json

from brui.errors import ActionError, OutcomeUnknown, Retry
from brui.runtime.journal.record import StepChange
from brui.values import cut, in_words, json_form, valid_text

log = logging.getLogger("brui")

MAX_REASON_CHARS = 1000

_REPORT_KEYS = (
    *("success", "ok", "error", "errors", "message", "reason", "detail", "details"),
    *("object", "status", "code", "status_code", "error_code", "request_id"),
)
"""What a report of a failure is made of. A look-up's result that holds anything else is a record."""
_VERDICT_KEYS = ("success", "ok", "error", "errors")
_FAILED_STATUSES = ("error", "fail", "failed", "failure")

# By package and class, so that no client has to be installed or imported.
_CONNECT_TIMEOUTS = {
    *("httpx.ConnectTimeout", "httpx.PoolTimeout", "requests.ConnectTimeout"),
    *("urllib3.ConnectTimeoutError", "aiohttp.ConnectionTimeoutError"),
}
_NEVER_CONNECTED = {
    *("builtins.ConnectionRefusedError", "socket.gaierror", "ssl.SSLCertVerificationError"),
    *("httpx.ConnectError", "aiohttp.ClientConnectorError", *_CONNECT_TIMEOUTS),
}
_ANSWER_LOST = {
    *("builtins.TimeoutError", "builtins.ConnectionError", "ssl.SSLEOFError", "subprocess.TimeoutExpired"),
    *("http.IncompleteRead", "http.BadStatusLine", "asyncio.IncompleteReadError", "smtplib.SMTPServerDisconnected"),
    *("httpx.TimeoutException", "httpx.NetworkError", "httpx.RemoteProtocolError"),
    *("requests.Timeout", "requests.ChunkedEncodingError", "urllib3.TimeoutError", "urllib3.ProtocolError"),
    *("aiohttp.ClientConnectionError", "aiohttp.ClientPayloadError"),
}
_EITHER_OF_THE_TWO = "requests.ConnectionError"


class Ended(NamedTuple):
    """How the function of this name ended."""

    name: str
    value: Any
    raised: BaseException | None
    arguments: Mapping[str, Any]

    @property
    def may_have_taken_effect(self) -> bool:
        """It failed, but what it had sent may have arrived."""
        error = self.value if isinstance(self.value, Exception) else self.raised
        if error is None:
            return _http_status(self.value) >= HTTPStatus.INTERNAL_SERVER_ERROR
        return isinstance(error, OutcomeUnknown) or (not isinstance(error, ActionError) and _lost_an_answer(error))

    def failure(self, *, is_look_up: bool) -> StepChange:
        """`error` for the application, `reason` for the user and `hint` for the model. Empty after a success."""
        raised = self.value if isinstance(self.value, Exception) and not is_look_up else self.raised
        if isinstance(raised, ActionError | OutcomeUnknown):
            why: str | None = valid_text(str(raised))
        elif raised is not None:
            log.error("%s raised.", self.name, exc_info=raised)
            return {"error": valid_text(f"{self.name} raised {type(raised).__name__}: {raised}")}
        elif (status := _http_status(self.value)) >= HTTPStatus.BAD_REQUEST:
            return {"error": f"{self.name} returned an HTTP response with status {status}."}
        else:
            why = _reported_failure(self.value, self.arguments, is_look_up=is_look_up)
        if why is None:
            return {}
        error, shown = why or f"{self.name} did not succeed.", cut(why.strip(), MAX_REASON_CHARS) or None
        return {"error": error, "hint": shown} if isinstance(raised, Retry) else {"error": error, "reason": shown}


def _http_status(value: Any) -> int:
    """That of a client's or a framework's response object, else 0."""
    if value is None or isinstance(value, dict | list | str) or not hasattr(value, "headers"):
        return 0
    status = getattr(value, "status_code", None) or getattr(value, "status", None)
    return status if isinstance(status, int) else 0


def _reported_failure(value: Any, arguments: Mapping[str, Any], *, is_look_up: bool) -> str | None:
    """Its reason, which may be empty, or None if the value reports no failure."""
    if value is None or not (fields := _fields_of(value)):
        return None
    is_a_record = any(key not in _REPORT_KEYS and fields[key] is not None for key in fields)
    if is_look_up and is_a_record:
        return None
    if is_a_record:  # an incident that was filed with an `error` comes back with it
        fields = {
            key: each for key, each in fields.items() if not (key in _VERDICT_KEYS and _was_given(key, each, arguments))
        }
    has_failed = not is_look_up and "success" not in fields and _has_a_failed_status(fields, arguments)
    if not (has_failed or _says_it_failed(fields, is_a_record=is_a_record)):
        return None
    why = next((fields[key] for key in ("error", "message", "errors", "reason") if fields.get(key)), "")
    return "" if isinstance(why, bool | BaseException) else in_words(json_form(why))


def _was_given(key: str, value: Any, arguments: Mapping[str, Any]) -> bool:
    return key in arguments and type(value) is type(arguments[key]) and value == arguments[key]


def _says_it_failed(fields: Mapping[Any, Any], *, is_a_record: bool) -> bool:
    if "success" in fields:
        return not fields["success"]
    if fields.get("error") or fields.get("ok") is False or fields.get("isError") is True:
        return True
    if fields.get("errors") and not is_a_record:  # beside data, they are about a part of it
        return True
    kinds = (fields.get("object"), fields.get("status"))
    return "message" in fields and any(isinstance(kind, str) and kind == "error" for kind in kinds)


def _has_a_failed_status(fields: Mapping[Any, Any], arguments: Mapping[str, Any]) -> bool:
    """Unless that is the very status that the call was to set."""
    status = fields.get("status")
    return isinstance(status, str) and status.lower() in _FAILED_STATUSES and status not in arguments.values()


def _fields_of(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, Mapping):
        # MCP's Python SDK wraps a tool's plain return value in this way.
        return _fields_of(value["result"]) if len(value) == 1 and isinstance(value.get("result"), str) else value
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with suppress(ValueError, TypeError):
            return dict(from_json(value))
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if isinstance(value, BaseModel):
        return dict(value)
    if is_dataclass(value) and not isinstance(value, type):
        return {name: getattr(value, name, None) for name in value.__dataclass_fields__}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    return None


def _lost_an_answer(error: BaseException) -> bool:
    """Whether it, or anything that led to it, is a time-out or a connection that broke after it was made."""
    kinds_met: set[str] = set()
    for cause in _causes(error):
        if isinstance(cause, BaseExceptionGroup) and any(map(_lost_an_answer, cause.exceptions)):
            return True
        kinds = _kinds_of(cause)
        if kinds & _CONNECT_TIMEOUTS:  # its own cause is a plain time-out
            return False
        if kinds & _ANSWER_LOST and not kinds & _NEVER_CONNECTED:
            return True
        kinds_met |= kinds
    return _EITHER_OF_THE_TWO in kinds_met and not kinds_met & _NEVER_CONNECTED


def _causes(error: BaseException) -> Iterator[BaseException]:
    seen: set[int] = set()
    cause: BaseException | None = error
    while cause is not None and id(cause) not in seen:
        seen.add(id(cause))
        yield cause
        wrapped = next((each for each in cause.args if isinstance(each, BaseException)), None)
        cause = cause.__cause__ or cause.__context__ or wrapped  # `from None` hides a time-out, but it happened


def _kinds_of(error: BaseException) -> set[str]:
    packages = ((kind.__module__.partition(".")[0], kind.__name__) for kind in type(error).__mro__)
    return {f"{'httpx' if package == 'httpx2' else package}.{name}" for package, name in packages}
