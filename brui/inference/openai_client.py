"""A model on the application's own `AsyncOpenAI` client."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any, Literal

from pydantic_core import from_json

from brui.config import RemoteSettings
from brui.errors import ConfigError, ModelError
from brui.inference.apis import default_api, provider_at
from brui.inference.model import ModelEvent, ModelRequest
from brui.inference.transport.refusals import hide_secrets, refusal

if TYPE_CHECKING:
    from openai import AsyncOpenAI

    from brui.inference.reading.reader import Reader


class OpenAIModel:
    """Uses the client's address, credentials, retries and time-outs. The client stays the application's to close."""

    def __init__(
        self,
        client: AsyncOpenAI,
        model: str,
        *,
        api: Literal["chat", "responses"] | None = None,
        replay_reasoning: bool = True,
        max_tools: int = 128,
        context_tokens: int | None = None,
        **options: Any,
    ) -> None:
        from brui.inference.api_model import ApiModel

        if not hasattr(client, "__aenter__"):
            raise ConfigError(f"OpenAIModel needs an AsyncOpenAI or AsyncAzureOpenAI, not {type(client).__name__}.")
        if api not in ("chat", "responses", None):
            raise ConfigError(f"OpenAIModel's api should be 'chat' or 'responses', not {api!r}.")
        self.name, self.provider = model, provider_at(client.base_url.host)
        self.url = str(client.base_url.copy_with(userinfo=b"", query=None))
        api = api or ("responses" if default_api(client.base_url.host, options) == "responses" else "chat")
        settings = {"replay_reasoning": replay_reasoning, "max_tools": max_tools, "context_tokens": context_tokens}
        self._model = ApiModel(
            api,
            _ClientTransport(client, api, self.url),
            RemoteSettings.parse(settings),
            url=self.url,
            model=model,
            options={**options, "model": model},
        )

    def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        return self._model.stream(request)

    async def aclose(self) -> None:
        pass


class _ClientTransport:
    def __init__(self, client: AsyncOpenAI, api: str, shown_url: str) -> None:
        self._client = client
        self._api = api
        self._shown_url = shown_url

    async def aclose(self) -> None:
        pass

    async def exchange(self, payload: bytes, reader: Reader) -> AsyncGenerator[ModelEvent]:
        from httpx2 import HTTPError
        from openai import APIStatusError, OpenAIError

        try:
            async with self._post(from_json(payload)) as response:
                async for data in response.iter_bytes():
                    for part in reader.feed(data):
                        yield part
            for event in reader.close():
                yield event
        except APIStatusError as error:
            problem: ModelError = refusal(self._shown_url, error.status_code, error.body)
        except (OpenAIError, HTTPError) as error:
            problem = ModelError(f"The connection to the model at {self._shown_url} failed ({type(error).__name__}).")
        except ModelError as error:
            problem = error
        else:
            return
        raise hide_secrets(problem, [self._client.api_key])

    def _post(self, body: dict[str, Any]) -> Any:
        client, model = self._client, body["model"]
        if self._api == "responses":
            return client.responses.with_streaming_response.create(model=model, stream=True, extra_body=body)
        return client.chat.completions.with_streaming_response.create(
            model=model, messages=[], stream=True, extra_body=body
        )
