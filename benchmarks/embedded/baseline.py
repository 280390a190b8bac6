"""The default model's weights on llama.cpp, at 4 bits, with the model's own tool prompt and a cached prefix."""

import json
import re
from pathlib import Path

from huggingface_hub import snapshot_download

from brui.hub import prepare_hub
from brui.inference.local import DEFAULT_MODEL
from brui.inference.local.checkpoint import Checkpoint
from brui.inference.local.files import cache_folder
from brui.inference.local.llama.convert import convert
from brui.inference.local.llama.server import Server


class Baseline:
    def __init__(self):
        prepare_hub()
        folder = Path(snapshot_download(DEFAULT_MODEL, allow_patterns=["*.json", "*.jinja", "*.safetensors"]))
        file = cache_folder() / "models" / "baseline.gguf"
        if not file.exists():
            checkpoint = Checkpoint({each.name: each for each in folder.iterdir()})
            convert(checkpoint, file.with_suffix(".part"), iter, (folder / "chat_template.jinja").read_text())
            file.with_suffix(".part").replace(file)
        self._server = Server(file, cache_folder() / "prefixes")

    def calls(self, case):
        """An answer that cannot be read has none. llama.cpp keeps the state of the last prompt."""
        system = f"/no_think {case.get('instructions', '')}"
        messages = [{"role": "system", "content": system}, {"role": "user", "content": case["text"]}]
        answer, _ = self._server.generate(self._server.render(messages, case["tools"]), max_tokens=200)
        try:
            return [json.loads(call) for call in re.findall(r"<tool_call>(.*?)</tool_call>", answer, re.DOTALL)]
        except ValueError:
            return []

    def read(self, text):
        self._server.generate(self._server.render([{"role": "user", "content": text}]), max_tokens=1)
