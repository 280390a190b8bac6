# The targets of `brui serve`. A client names one as `target`, or as `model` if it is an OpenAI client.
# docs/server.md describes every key.
inference:
  # Runs inside the server and needs the `local` extra. The first request downloads it (3.5 GB).
  envoy-default:
    local: HuggingFaceTB/SmolLM3-3B

  ollama:
    endpoint: http://localhost:11434/v1/chat/completions
    model: qwen3:8b

  # vllm serve Qwen/Qwen3-8B --enable-auto-tool-choice --tool-call-parser hermes
  vllm:
    endpoint: http://localhost:8000/v1/chat/completions
    model: Qwen/Qwen3-8B
    fallback: [ollama]

  # The variable is read when this target is used, so the server starts without it.
  openai:
    endpoint: https://api.openai.com/v1/chat/completions
    model: gpt-5.4-mini
    headers:
      Authorization: Bearer ${OPENAI_API_KEY}

  # From gpt-5.6 on, tools need the Responses API. Clients ask this target at /v1/responses.
  # openai-responses:
  #   endpoint: https://api.openai.com/v1/responses
  #   model: gpt-6-luna
  #   headers:
  #     Authorization: Bearer ${OPENAI_API_KEY}

  # Clients ask this target at /v1/messages.
  # claude:
  #   endpoint: https://api.anthropic.com/v1/messages
  #   model: claude-haiku-5-5
  #   headers:
  #     x-api-key: ${ANTHROPIC_API_KEY}

# The web pages that may call the server. `loopback` stands for every page on localhost.
origins:
  - loopback
  # - https://shop.example.com
