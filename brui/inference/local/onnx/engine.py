"""SmolLM3 on onnxruntime."""

import codecs
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

import numpy as np
from llguidance import LLTokenizer

from brui.inference.local.checkpoint import Floats
from brui.inference.local.engine import Part, Written
from brui.inference.local.onnx.draft import OnnxDraft, softmax
from brui.inference.local.onnx.network import Network
from brui.inference.local.onnx.reader import Reader
from brui.inference.local.onnx.template import Template
from brui.inference.model import ModelEvent, ModelRequest


class OnnxEngine:
    is_taught = True
    window = 5120

    def __init__(self, folder: Path, prefix_folder: Path) -> None:
        self.cancelled = threading.Event()
        self._network = Network(folder, self.window)
        tokenizer = LLTokenizer(str(folder / "tokenizer.json"), self._network.vocabulary_size, self._network.end_token)
        self._tokenizer = tokenizer
        self._template = Template(tokenizer)
        identity = f"{folder} {(folder / 'weights.bin').stat().st_mtime_ns}"
        self._reader = Reader(self._network, identity, prefix_folder, self._check_cancelled)

    def count_tokens(self, parts: Sequence[Part]) -> int:
        return sum(len(tokens) for _, tokens in self._template.tokenise(parts))

    def draft(self, parts: Sequence[Part], subject: str | None) -> OnnxDraft:
        prompt, unread = self._prepare(parts, subject)
        return OnnxDraft(self._network, self._tokenizer, prompt, unread, self._check_cancelled)

    def chat(
        self, parts: Sequence[Part], subject: str | None, options: Mapping[str, Any], on_text: Callable[[str], None]
    ) -> tuple[Written, int]:
        prompt, unread = self._prepare(parts, subject)
        stops = [options["stop"]] if isinstance(options.get("stop"), str) else options.get("stop", ())
        stops = [stop for stop in stops if stop]
        sampler, decoder = _Sampler(options), codecs.getincrementaldecoder("utf-8")("replace")
        following, text, sent, count, cut_off = prompt[-unread:], "", 0, 0, True
        while cut_off and count < min(options["max_tokens"], self.window - len(prompt)):
            self._check_cancelled()
            following = [sampler.pick(self._network.read(following)[0])]
            count += 1
            cut_off = following != [self._tokenizer.eos_token]
            if not self._tokenizer.is_special_token(following[0]):
                text += decoder.decode(self._tokenizer.decode_bytes(following))
            if found := [text.index(stop) for stop in stops if stop in text]:
                text, cut_off = text[: min(found)], False
            # What may be the start of a stop is held back.
            if (safe := len(text) - max(map(len, stops), default=1) + 1) > sent:
                on_text(text[sent:safe])
                sent = safe
        if text[sent:]:
            on_text(text[sent:])
        return Written(text, cut_off=cut_off), count

    def answer_natively(
        self, request: ModelRequest, tools: Sequence[Mapping[str, Any]], emit: Callable[[ModelEvent], None]
    ) -> bool:
        return False

    def _prepare(self, parts: Sequence[Part], subject: str | None) -> tuple[list[int], int]:
        """The prompt's tokens, and how many of the last are still to be read."""
        tokenised = self._template.tokenise(parts)
        unread = self._reader.prepare(tokenised, subject)
        return [token for _, tokens in tokenised for token in tokens], unread

    def _check_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise CancelledError


class _Sampler:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self._random = np.random.default_rng(options["seed"] % 2**64 if "seed" in options else None)
        self._picked: Counter[int] = Counter()

    def pick(self, logits: Floats) -> int:
        options = self._options
        for token, count in self._picked.items():
            logits[token] -= options.get("presence_penalty", 0) + count * options.get("frequency_penalty", 0)
        token = int(logits.argmax())
        if options["temperature"] > 0:
            probabilities = softmax(logits / options["temperature"])
            ranked = np.argsort(-probabilities)
            totals = np.cumsum(probabilities[ranked])
            token = int(ranked[np.searchsorted(totals, self._random.random() * options.get("top_p", 1) * totals[-1])])
        self._picked[token] += 1
        return token
