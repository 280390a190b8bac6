"""Checks a chat request before an embedded model sees it. A remote model's server does that itself."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from brui.inference.model import ModelRequest
from brui.values import place
from brui_server.errors import bad_request
from brui_server.json_body import encode


class _Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Called(_Shape):
    name: str
    arguments: str = "{}"


class _Call(_Shape):
    id: str
    type: Literal["function"] = "function"
    function: _Called


class _Message(_Shape):
    role: Literal["system", "user", "assistant", "tool"]
    content: str = ""
    tool_calls: Annotated[list[_Call], Field(fail_fast=True)] | None = None
    tool_call_id: str | None = None

    @field_validator("role", mode="before")
    @classmethod
    def _developer_is_system(cls, role: Any) -> Any:
        return "system" if role == "developer" else role

    @field_validator("content", mode="before")
    @classmethod
    def _join_parts(cls, content: Any) -> Any:
        if not isinstance(content, list):
            return "" if content is None else content
        if not all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in content):
            raise ValueError("the embedded model reads text only")
        return "\n".join(part["text"] for part in content)


class _Function(_Shape):
    name: str = Field(min_length=1)
    description: str | None = None
    parameters: dict[str, Any] | None = None


class _Tool(_Shape):
    type: Literal["function"] = "function"
    function: _Function


class _StreamOptions(_Shape):
    include_usage: bool | None = None


class _ResponseFormat(_Shape):
    type: Literal["text"]


class ChatRequest(_Shape):
    """Other keys are dropped: the engine takes options, such as file paths, that are not a caller's."""

    messages: list[_Message] = Field(min_length=1, fail_fast=True)
    tools: Annotated[list[_Tool], Field(fail_fast=True)] | None = None
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    n: Literal[1] | None = None
    response_format: _ResponseFormat | None = None

    tool_choice: Literal["auto", "none", "required"] | _Tool | None = None
    max_tokens: int | None = Field(None, gt=0, lt=2**31)
    max_completion_tokens: int | None = Field(None, gt=0, lt=2**31)
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, ge=0, le=1)
    presence_penalty: float | None = Field(None, ge=-2, le=2)
    frequency_penalty: float | None = Field(None, ge=-2, le=2)
    seed: int | None = None
    stop: str | Annotated[list[str], Field(max_length=16, fail_fast=True)] | None = None

    @classmethod
    def read(cls, payload: dict[str, Any]) -> Self:
        try:
            return cls.model_validate_json(encode(payload))
        except ValidationError as error:
            first = error.errors()[0]
            problem = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
            raise bad_request(f"{place(*first['loc'])}: {problem}.") from None

    @property
    def wants_usage(self) -> bool:
        return bool(self.stream_options and self.stream_options.include_usage)

    def for_model(self) -> ModelRequest:
        options = self.model_dump(exclude_none=True, exclude={"stream", "stream_options", "n", "response_format"})
        if "max_completion_tokens" in options:
            options["max_tokens"] = options.pop("max_completion_tokens")
        return ModelRequest(options.pop("messages"), tuple(options.pop("tools", ())), options)
