"""The chat routes: finds the target that a request names, and asks it or its fallbacks."""

import asyncio
import time
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from brui.config import ApiName
from brui.errors import ModelError, suggest
from brui.inference.apis import PATHS
from brui.inference.model import DOUBT_HEADER
from brui_server.config import ServerConfig
from brui_server.errors import HttpError, as_http_error, bad_request
from brui_server.json_body import parse_object
from brui_server.monitor import record_of
from brui_server.proxy.embedded import EmbeddedModel
from brui_server.proxy.relay import Relay
from brui_server.proxy.usage import counting_tokens
from brui_server.shares import Shares

_QUOTED_CHARS = 100
_LARGE_BYTES = 100_000


class Chat:
    def __init__(self, config: ServerConfig, shares: Shares) -> None:
        self._shares = shares
        self._targets = config.inference
        self._relay = Relay(config.limits)
        self._created = int(time.time())
        # Targets that name the same model share one copy of it, and one queue.
        self._embedded = {
            (target.provider, target.local): EmbeddedModel(target, config.limits)
            for target in config.inference.values()
            if target.local
        }

    async def envelope(self, request: Request) -> Response:
        """The TypeScript proxy's `{target, payload}`."""
        return await self._open_envelope(request, await _body_of(request))

    async def completions(self, request: Request) -> Response:
        body = await _body_of(request)
        # The TypeScript proxy takes its requests on any path, so its clients may have been given this one.
        if "target" in body and "model" not in body:
            return await self._open_envelope(request, body)
        return await self._answer_in("chat", request, body)

    async def responses(self, request: Request) -> Response:
        return await self._answer_in("responses", request, await _body_of(request))

    async def messages(self, request: Request) -> Response:
        return await self._answer_in("anthropic", request, await _body_of(request))

    async def models(self, request: Request) -> Response:
        return JSONResponse({"object": "list", "data": [self._describe(name) for name in self._targets]})

    async def model(self, request: Request) -> Response:
        name = self._target_name(request.path_params["name"], "model", unknown_status=404)
        return JSONResponse(self._describe(name))

    async def aclose(self) -> None:
        for model in self._embedded.values():
            await model.aclose()
        await self._relay.aclose()

    def _describe(self, name: str) -> dict[str, Any]:
        return {"id": name, "object": "model", "created": self._created, "owned_by": "brui"}

    def _target_name(self, name: object, key: str, unknown_status: int) -> str:
        if not isinstance(name, str):
            raise bad_request(f"`{key}` should be the name of a target. {suggest('', self._targets)}")
        if name not in self._targets:
            shown = name[:_QUOTED_CHARS]
            text = f"There is no target named {shown!r}. {suggest(shown, self._targets)}"
            raise HttpError(unknown_status, "model_not_found", text)
        return name

    async def _answer_in(self, api: ApiName, request: Request, body: dict[str, Any]) -> Response:
        name = self._target_name(body.get("model"), "model", unknown_status=404)
        if (spoken := self._targets[name].speaks) != api:
            raise bad_request(
                f"The target {name!r} speaks /v1{PATHS[spoken]}, and the proxy does not translate. "
                f"Ask it there, or name a target whose endpoint ends in {PATHS[api]}."
            )
        return await self._answer(request, name, body)

    async def _open_envelope(self, request: Request, body: dict[str, Any]) -> Response:
        if "model" in body and "target" not in body:
            raise HttpError(404, "not_found", "OpenAI's chat API is at /v1/chat/completions. End the base URL in /v1.")
        name = self._target_name(body.get("target"), "target", unknown_status=400)
        payload = body.get("payload")
        if not isinstance(payload, dict):
            raise bad_request("`payload` should be a JSON object that holds the chat request.")
        if payload.get("tools") and self._targets[name].speaks == "chat":
            payload.setdefault("tool_choice", "auto")
        return await self._answer(request, name, payload)

    async def _answer(self, request: Request, name: str, payload: dict[str, Any]) -> Response:
        if not isinstance(payload.get("stream"), bool | None):
            raise bad_request("`stream` should be true or false.")
        record = record_of(request.scope)
        record.target = name
        target = self._targets[name]
        for fallback in (each for each in target.fallback if self._targets[each].speaks == target.speaks):
            try:
                response = await self._ask(request, record.target, payload)
                if not _worth_another_try(status := response.status_code):
                    return response
            except (HttpError, ModelError) as error:
                if not _worth_another_try(status := as_http_error(error).status):
                    raise
            record.passed_over.append((record.target, status))
            record.target = fallback
        return await self._ask(request, record.target, payload)

    async def _ask(self, request: Request, name: str, payload: dict[str, Any]) -> Response:
        """Nothing has gone to the caller when this returns or raises."""
        share = self._shares.of(request.scope["brui.caller"].subject)
        if share and share.tokens:
            ask = partial(self._ask_target, request, name)
            return await counting_tokens(ask, payload, share.tokens, self._targets[name].speaks)
        return await self._ask_target(request, name, payload)

    async def _ask_target(self, request: Request, name: str, payload: dict[str, Any]) -> Response:
        target = self._targets[name]
        if target.local:
            model = self._embedded[target.provider, target.local]
            subject = request.scope["brui.caller"].subject
            return await model.answer(name, payload, subject, takes_doubt=DOUBT_HEADER in request.headers)
        return await self._relay.post(target, f"inference.{name}", payload, request.headers)


async def _body_of(request: Request) -> dict[str, Any]:
    body = await request.body()
    document = parse_object(body)
    if len(body) > _LARGE_BYTES:
        await asyncio.sleep(0)  # writing it again takes as long, and others should be served in between
    return document


def _worth_another_try(status: int) -> bool:
    return status in (408, 429) or status >= 500
