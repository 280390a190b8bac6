"""The server's own errors, in the shape that OpenAI's clients read."""

from collections.abc import Mapping
from http import HTTPStatus

from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.responses import Response

from brui.conversation.limits import OverLimit
from brui.errors import BruiError, ModelError

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}


class HttpError(BruiError):
    """Raised by any route. The caller reads `message`; the log and the metrics get only `code`."""

    def __init__(self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.headers = headers

    def body(self) -> bytes:
        kind = _TYPES.get(self.status, "server_error" if self.status >= 500 else "invalid_request_error")
        # A message may quote the caller, whose text need not be valid Unicode.
        message = str(self).encode(errors="replace").decode()
        return to_json({"error": {"message": message, "type": kind, "param": None, "code": self.code}})

    def response(self) -> Response:
        return Response(self.body(), self.status, self.headers, "application/json")


def bad_request(message: str) -> HttpError:
    return HttpError(400, "invalid_request", message)


def no_app() -> HttpError:
    return HttpError(404, "no_app", "This server has no application to talk to. Start it as `brui serve APP`.")


def busy(message: str) -> HttpError:
    return HttpError(429, "busy", message, {"Retry-After": "1"})


def as_http_error(error: BruiError | HTTPException) -> HttpError:
    """Both kinds carry a message that is written for people and holds no secret."""
    if isinstance(error, HttpError):
        return error
    if isinstance(error, OverLimit):
        return HttpError(429, "rate_limit_exceeded", str(error), {"Retry-After": str(error.retry_after_s)})
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        return HttpError(error.status_code, code, str(error.detail), error.headers)
    if isinstance(error, ModelError):
        return HttpError(error.status or 502, "model_failed", str(error))
    return HttpError(500, "misconfigured", str(error))
