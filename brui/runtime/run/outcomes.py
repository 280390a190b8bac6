"""Judges what a function returned or raised: done, failed, or unknown. No I/O."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json

from brui.errors import ActionError, OutcomeUnknown, Retry
from brui.runtime.journal.record import StepChange
from brui.values import as_text, cut, json_form, valid_text

log = logging.getLogger("brui")

MAX_REASON_CHARS = 1000

_REPORT_KEYS = (
    *("success", "ok", "error", "errors", "message", "reason", "detail", "details"),
    *("object", "status", "code", "status_code", "error_code", "request_id"),
)
"""What a report of a failure is made of. A look-up's result that holds anything else is a record."""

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

    @property
    def may_have_taken_effect(self) -> bool:
        """It raised, but what it had sent may have arrived."""
        if self.raised is None or isinstance(self.raised, ActionError):
            return False
        return isinstance(self.raised, OutcomeUnknown) or _lost_an_answer(self.raised)

    def failure(self, *, is_look_up: bool) -> StepChange:
        """`error` for the application, `reason` for the user and `hint` for the model. Empty after a success."""
        raised = self.value if isinstance(self.value, Exception) and not is_look_up else self.raised
        if isinstance(raised, ActionError | OutcomeUnknown):
            why: str | None = valid_text(str(raised))
        elif raised is not None:
            log.error("%s raised.", self.name, exc_info=raised)
            return {"error": valid_text(f"{self.name} raised {type(raised).__name__}: {raised}")}
        else:
            why = _reported_failure(self.value, is_look_up=is_look_up)
        if why is None:
            return {}
        error, shown = why or f"{self.name} did not succeed.", cut(why.strip(), MAX_REASON_CHARS) or None
        return {"error": error, "hint": shown} if isinstance(raised, Retry) else {"error": error, "reason": shown}


def _reported_failure(value: Any, *, is_look_up: bool) -> str | None:
    """Its reason, which may be empty, or None if the value reports no failure."""
    if value is None or not (fields := _fields_of(value)):
        return None
    if is_look_up and any(key not in _REPORT_KEYS and fields[key] is not None for key in fields):
        return None
    if not _says_it_failed(fields):
        return None
    why = fields.get("error") or fields.get("message") or ""
    return "" if isinstance(why, bool | BaseException) else as_text(json_form(why))


def _says_it_failed(fields: Mapping[Any, Any]) -> bool:
    if "success" in fields:
        return not fields["success"]
    if fields.get("error") or fields.get("ok") is False or fields.get("isError") is True:
        return True
    kinds = (fields.get("object"), fields.get("status"))
    return "message" in fields and any(isinstance(kind, str) and kind == "error" for kind in kinds)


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
        cause = cause.__cause__ or (None if cause.__suppress_context__ else cause.__context__) or wrapped


def _kinds_of(error: BaseException) -> set[str]:
    packages = ((kind.__module__.partition(".")[0], kind.__name__) for kind in type(error).__mro__)
    return {f"{'httpx' if package == 'httpx2' else package}.{name}" for package, name in packages}
