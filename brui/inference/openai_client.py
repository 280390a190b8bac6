"""A model on the application's own `AsyncOpenAI` client."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json

from brui.errors import ConfigError, ModelError
from brui.inference.chat.dialect import ChatDialect
from brui.inference.model import ModelEvent, ModelRequest
from brui.inference.transport.refusals import error_text, refusal
from brui.redaction import without_secrets

if TYPE_CHECKING:
    from openai import AsyncOpenAI


class OpenAIModel:
    """Uses the client's address, credentials, retries and time-outs. The client stays the application's to close."""

    provider = "openai"

    def __init__(self, client: AsyncOpenAI, model: str, *, replay_reasoning: bool = True, **options: Any) -> None:
        if not hasattr(client, "__aenter__"):
            raise ConfigError(f"OpenAIModel needs an AsyncOpenAI or AsyncAzureOpenAI, not {type(client).__name__}.")
        self._dialect = ChatDialect(options, replay_reasoning=replay_reasoning)
        self._client = client
        self.name = model

    async def aclose(self) -> None:
        pass

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        from httpx2 import HTTPError
        from openai import APIStatusError, OpenAIError

        payload, assembler = self._dialect.encode(request)
        url = str(self._client.base_url.copy_with(userinfo=b"", query=None))
        create = self._client.chat.completions.with_streaming_response.create
        try:
            async with create(model=self.name, messages=[], stream=True, extra_body=from_json(payload)) as response:
                async for data in response.iter_bytes():
                    for part in assembler.feed(data):
                        yield part
            for event in assembler.close():
                yield event
        except APIStatusError as error:
            problem = refusal(url, error.status_code, error_text(error.body))
        except (OpenAIError, HTTPError) as error:
            problem = ModelError(f"The connection to the model at {url} failed ({type(error).__name__}).")
        except ModelError as error:
            problem = error
        else:
            return
        raise ModelError(without_secrets(str(problem), [self._client.api_key]), status=problem.status)
