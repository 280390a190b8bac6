"""Answers cases with the embedded model of whichever brui this Python has, so that two releases can be compared.

It reads one case a line as JSON, and writes one answer a line.
"""

import asyncio
import inspect
import json
import sys
import time

from apps import NOW

from brui.inference.local import LocalModel
from brui.inference.model import ModelRequest

try:
    from brui.inference.framing import with_context
except ImportError:  # the baseline, 0.2.0
    from brui.inference.model import with_context


def request_of(case):
    text = case["text"]
    if case.get("context"):
        text = with_context(text, json.dumps(case["context"], ensure_ascii=False, separators=(",", ":")))
    system = [{"role": "system", "content": case["instructions"]}] if case.get("instructions") else []
    messages = [*system, *case.get("history", ()), {"role": "user", "content": text}, *case.get("rounds", ())]
    knows_subjects = "subject" in inspect.signature(ModelRequest).parameters
    return ModelRequest(messages, case["tools"], **({"subject": case.get("subject")} if knows_subjects else {}))


async def answer(model, case):
    started = time.perf_counter()
    completion = [event async for event in model.stream(request_of(case))][-1]
    return {
        "calls": [{"name": call.name, "arguments": call.arguments} for call in completion.calls],
        "text": completion.text,
        "doubted": bool(getattr(completion, "doubt", None)),
        "seconds": time.perf_counter() - started,
    }


async def main():
    # A release without a clock takes the machine's date.
    has_clock = "clock" in inspect.signature(LocalModel).parameters
    model = LocalModel(clock=lambda: NOW) if has_clock else LocalModel()
    for line in sys.stdin:
        print(json.dumps(await answer(model, json.loads(line))), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
