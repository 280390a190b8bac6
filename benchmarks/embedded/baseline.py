"""The embedded model prompted as its model card says, with the tool prefix cached and no constraints."""

import json
import re
from pathlib import Path

from huggingface_hub import hf_hub_download

from brui.inference.local.engine import Engine
from brui.inference.local.files import cache_folder, find_model

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


class Baseline:
    def __init__(self):
        self.engine = Engine(find_model(MODEL), cache_folder() / "prefixes")
        card = Path(hf_hub_download(MODEL, "README.md")).read_text()
        self.system_prompt = re.search(r'system_prompt = Template\("""(.*?)"""\)', card, re.DOTALL)[1]

    def calls(self, tools, text, history=()):
        """The calls as dicts. An answer that cannot be read has none. llama.cpp keeps the last prompt's state."""
        system = self.system_prompt.replace("{{ tools }}", json.dumps(tools))
        messages = [{"role": "system", "content": system}, *map(_as_text, history)]
        prompt = self.engine.render([*messages, {"role": "user", "content": text}])
        answer, _ = self.engine.generate(prompt, max_tokens=200)
        try:
            calls = json.loads(re.search(r"<tool_call>(.*?)</tool_call>", answer, re.DOTALL)[1])
            return [{"name": call["name"], "arguments": dict(call["arguments"])} for call in calls]
        except (TypeError, ValueError, KeyError):
            return []


def _as_text(message):
    if calls := message.get("tool_calls"):
        shown = [
            {"name": call["function"]["name"], "arguments": json.loads(call["function"]["arguments"])} for call in calls
        ]
        return {"role": "assistant", "content": f"<tool_call>{json.dumps(shown)}</tool_call>"}
    return {"role": message["role"], "content": message["content"]}
