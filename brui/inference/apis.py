"""Which API a model is asked in, and whose it is."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from brui.config import ApiName

if TYPE_CHECKING:
    from brui.inference.dialect import Dialect

PATHS: dict[ApiName, str] = {"chat": "/chat/completions", "responses": "/responses", "anthropic": "/messages"}
"""Under a base URL."""
ANTHROPIC_VERSION = {"anthropic-version": "2023-06-01"}

# As OpenTelemetry's GenAI conventions name them.
_PROVIDERS = {
    "api.openai.com": "openai",
    "api.anthropic.com": "anthropic",
    "openai.azure.com": "azure.ai.openai",
    "services.ai.azure.com": "azure.ai.inference",
    "generativelanguage.googleapis.com": "gcp.gemini",
    "aiplatform.googleapis.com": "gcp.vertex_ai",
    "api.groq.com": "groq",
    "api.mistral.ai": "mistral_ai",
    "api.deepseek.com": "deepseek",
    "api.x.ai": "x_ai",
    "api.perplexity.ai": "perplexity",
    "api.cohere.ai": "cohere",
}


def provider_at(host: str) -> str:
    """For a server that is not known, its host."""
    return next((name for known, name in _PROVIDERS.items() if f".{host}".endswith(f".{known}")), host)


def default_api(host: str, options: Mapping[str, Any]) -> ApiName:
    match provider_at(host):
        case "anthropic":
            return "anthropic"
        # An option that only Chat Completions has would lose its meaning.
        case "openai" if all(options.get(key) is None for key in dialect_of("responses").lacks):
            return "responses"
    return "chat"


def dialect_of(api: ApiName) -> Dialect:
    """A program starts sooner without the dialects that it does not speak."""
    if api == "responses":
        from brui.inference.responses.dialect import ResponsesDialect

        return ResponsesDialect()
    if api == "anthropic":
        from brui.inference.anthropic.dialect import AnthropicDialect

        return AnthropicDialect()
    from brui.inference.chat.dialect import ChatDialect

    return ChatDialect()
