"""llama.cpp's server in this process. Every method blocks, and only one thread may use it at a time."""

import hashlib
import http.client
import json
import math
import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import xllamacpp

from brui.errors import ModelError
from brui.events import Message
from brui.inference.local.engine import shared_length, thread_count
from brui.inference.local.prefixes import save_prefix

WINDOW_TOKENS = 4096
_LIKELIEST_TOKENS = 40
_QUICK_READ_CHARS = 400


def _locked_parameters(model: Path) -> Any:
    parameters = xllamacpp.CommonParams()
    parameters.model.path = str(model)
    # Weights are repacked for the CPU, so a mapped file would be in memory twice.
    parameters.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    parameters.cache_ram_mib = 0
    parameters.warmup = parameters.fit_params = False
    parameters.verbosity = -1
    # llama.cpp always listens on loopback. The key locks its routes, and the path hides the public ones.
    key = secrets.token_hex(16)
    parameters.api_keys, parameters.api_prefix, parameters.ui = [key], f"/{key}", False
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = thread_count()
    return parameters


class Server:
    def __init__(self, model: Path, prefix_folder: Path, is_cancelled: Callable[[], bool] = bool) -> None:
        self._is_cancelled = is_cancelled
        self._prefix_folder = prefix_folder
        self._held = ""
        """The text whose state is in memory."""
        parameters = _locked_parameters(model)
        parameters.n_ctx = WINDOW_TOKENS
        # A request can be cancelled between batches.
        parameters.n_batch = parameters.n_ubatch = 64
        parameters.slot_save_path = f"{prefix_folder}{os.sep}"
        self._key = parameters.api_keys[0]
        file = model.stat()
        self._identity = f"{xllamacpp.__version__} {model} {file.st_size} {file.st_mtime_ns}"
        try:
            self._server = xllamacpp.Server(parameters)
        except RuntimeError as error:
            raise ModelError(
                f"llama.cpp cannot load {model}. Check that it is the whole GGUF file of a chat model "
                "and that it fits in memory."
            ) from error
        self.address = urlsplit(self._server.listening_address).netloc

    def render(self, messages: Sequence[Message], tools: Sequence[Mapping[str, Any]] = ()) -> str:
        """The model's own chat template, up to where the assistant's answer starts."""
        return str(self._post("/apply-template", {"messages": messages, "tools": tools})["prompt"])

    def count_tokens(self, text: str) -> int:
        return len(self._post("/tokenize", {"content": text})["tokens"])

    def next_tokens(self, prompt: str) -> dict[str, float]:
        """The likeliest tokens after `prompt`, with their probabilities. The end of the turn is empty."""
        if len(prompt) - shared_length(prompt, self._held) > _QUICK_READ_CHARS:
            self.generate(prompt, max_tokens=1)
        self._check_cancelled()
        self._held = prompt
        request = {"prompt": prompt, "max_tokens": 1, "temperature": 0, "n_probs": _LIKELIEST_TOKENS}
        # The sampled token is thrown away. The server withholds the odds of one that is half a character.
        answer = _checked(self._server.handle_completions(request | {"grammar": "root ::= [ -~]+"}))
        odds: dict[str, float] = {}
        for token in answer["choices"][0]["logprobs"]["content"][0]["top_logprobs"]:
            with suppress(UnicodeDecodeError):  # A prompt cannot end in half a character.
                piece = bytes(token["bytes"]).decode()
                odds[piece] = odds.get(piece, 0) + math.exp(token["logprob"])
        return odds

    def generate(self, prompt: str, on_text: Callable[[str], None] | None = None, **options: Any) -> tuple[str, bool]:
        """The text that follows `prompt`, and whether the token limit cut it off."""
        pieces, reasons = [], []

        def receive(chunk: dict[str, Any]) -> None:
            [choice] = chunk["choices"]
            pieces.append(choice["text"])
            reasons.append(choice.get("finish_reason"))
            if on_text and choice["text"]:
                on_text(choice["text"])

        self._stream(self._server.handle_completions, {"prompt": prompt, "temperature": 0, **options}, receive)
        self._held = prompt
        return "".join(pieces), "length" in reasons

    def chat(self, request: dict[str, Any], on_chunk: Callable[[dict[str, Any]], None]) -> None:
        """Streams a chat completion through the model's own template and llama.cpp's parser of calls."""
        self._stream(self._server.handle_chat_completions, request, on_chunk)
        self._held = self.render(request["messages"], request.get("tools", ()))

    def load_prefix(self, prefix: str) -> None:
        """Brings the state after `prefix` into memory: from the disk if it is there, and to the disk if not."""
        if self._held.startswith(prefix):
            return
        file = self._prefix_file(prefix)
        with suppress(ModelError, OSError):  # A missing or damaged file is made anew.
            os.utime(file)
            self._held = ""
            self._post("/slots/0?action=restore", {"filename": file.name})
            self._held = prefix
            return
        self.generate(prefix, max_tokens=1)
        save_prefix(file, lambda unfinished: self._post("/slots/0?action=save", {"filename": unfinished.name}))

    def _prefix_file(self, prefix: str) -> Path:
        return self._prefix_folder / f"{hashlib.sha256(f'{self._identity} {prefix}'.encode()).hexdigest()}.bin"

    def _stream(self, handle: Any, request: dict[str, Any], on_chunk: Callable[[dict[str, Any]], None]) -> None:
        failures: list[Exception] = []

        def receive(chunk: dict[str, Any]) -> bool:
            try:  # An exception cannot cross llama.cpp's frames.
                self._check_cancelled()
                on_chunk(_checked(chunk))
            except Exception as error:
                failures.append(error)
            return bool(failures)

        self._check_cancelled()
        self._held = ""
        handle(request | {"stream": True, "return_progress": True}, receive)
        if failures:
            raise failures[0]

    def _check_cancelled(self) -> None:
        if self._is_cancelled():
            raise CancelledError

    def _post(self, route: str, body: dict[str, Any]) -> dict[str, Any]:
        """For the routes that xllamacpp offers over HTTP only."""
        with closing(http.client.HTTPConnection(self.address, timeout=120)) as connection:
            headers = {"Authorization": f"Bearer {self._key}"}
            connection.request("POST", f"/{self._key}{route}", json.dumps(body).encode(), headers)
            return _checked(json.load(connection.getresponse()))


def _checked(answer: dict[str, Any]) -> dict[str, Any]:
    error = answer.get("error", answer)
    if "message" in error and "code" in error:
        raise ModelError(f"The embedded model refused the request: {error['message']}", status=error["code"])
    return answer
