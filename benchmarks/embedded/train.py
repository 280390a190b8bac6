"""Trains the default model's adapter on the cases in `tuning/`. It needs torch; run `fit.py` after it.

The adapter acts on the dialogue alone. The tools and the state are read by the model as its makers trained it, so they
are read once for all their cases.
"""

import argparse
import random
import time
from pathlib import Path

import apps
import torch
from huggingface_hub import snapshot_download
from llguidance import LLTokenizer
from safetensors.torch import save_file
from teaching import HELD_OUT, lesson_of
from torch.nn import functional
from torch_model import ADAPTER_GAIN, Model

from brui.hub import prepare_hub
from brui.inference.local import DEFAULT_MODEL
from brui.inference.local.checkpoint import Checkpoint
from brui.inference.local.engine import Part
from brui.inference.local.onnx.network import ADAPTER
from brui.inference.local.onnx.template import Template

TOKENS_A_STEP = 300
LEARNING_RATE = 6e-4
WARM_UP_STEPS = 12
WEIGHT_OF_THE_FIRST_TOKEN = 2
WEIGHT_OF_A_REPLYS_WORDS = 0.3


def example(case, tokenizer, template):
    """The tokens of the setting and of the state, the dialogue's tokens, and the weight of each in the loss."""
    parts, answers = lesson_of(case)
    tokens = {"lasting": [], "state": [], "dialogue": []}
    for part, own in template.tokenise(parts):
        tokens[part.kind] += own
    dialogue = tokens["dialogue"]
    weights = [0] * len(dialogue)
    for answer in answers:
        if isinstance(answer, Part):
            shown = template.tokenise([parts[-1], Part("assistant", ""), answer])[1:]
            dialogue += [token for _, own in shown for token in own]
            weights += [0] * (len(dialogue) - len(weights))
            continue
        written = tokenizer.tokenize_str(answer) + (
            [tokenizer.eos_token] if case["reply"] and not case["expected"] else []
        )
        later = WEIGHT_OF_A_REPLYS_WORDS if case["reply"] and not case["expected"] else 1
        dialogue += written
        weights += [WEIGHT_OF_THE_FIRST_TOKEN, 1, 1, *[later] * len(written)][: len(written)]
    return tuple(tokens["lasting"]), tuple(tokens["state"]), dialogue, weights


def batches(examples):
    batch = []
    for each in examples:
        batch.append(each)
        if sum(len(dialogue) for _, _, dialogue, _ in batch) >= TOKENS_A_STEP:
            yield batch
            batch = []


def caches_before(model, known, setting, state):
    past = []
    for key in [(setting,), (setting, state)] if state else [(setting,)]:
        if key not in known:
            with torch.no_grad():
                [known[key]] = model.read([(key[-1], past)], adapted=False)[1]
        past.append(known[key])
    return past


def loss_of(model, known, batch):
    sequences = [(dialogue[:-1], caches_before(model, known, setting, state)) for setting, state, dialogue, _ in batch]
    targets = torch.tensor([token for _, _, dialogue, _ in batch for token in dialogue[1:]])
    weights = torch.tensor([float(weight) for *_, weights in batch for weight in weights[1:]])
    taught = weights > 0
    logits = model.logits(model.read(sequences, adapted=True)[0][taught])
    return (functional.cross_entropy(logits, targets[taught], reduction="none") * weights[taught]).sum() / len(batch)


def save(model, file):
    gains = {name: ADAPTER_GAIN if name.endswith("up") else 1 for name in model.adapter}
    save_file({name: (gains[name] * matrix.detach()).half() for name, matrix in model.adapter.items()}, file)


def train(minutes):
    torch.manual_seed(0)
    prepare_hub()
    folder = Path(snapshot_download(DEFAULT_MODEL, allow_patterns=["*.json", "*.safetensors"]))
    checkpoint = Checkpoint({file.name: file for file in folder.iterdir()})
    tokenizer = LLTokenizer(str(folder / "tokenizer.json"), eos_token=checkpoint.config["eos_token_id"])
    template, model, known = Template(tokenizer), Model(checkpoint), {}
    examples = [example(case, tokenizer, template) for case in apps.cases("tuning") if case["app"] not in HELD_OUT]
    random.Random(0).shuffle(examples)
    steps = list(batches(examples))
    optimiser = torch.optim.AdamW(model.adapter.values(), betas=(0.9, 0.98), weight_decay=0)
    started, losses = time.monotonic(), []
    for number, batch in enumerate(steps):
        progress = max(number / len(steps), (time.monotonic() - started) / (60 * minutes))
        if progress >= 1:
            break
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((number + 1) / WARM_UP_STEPS, 1, 1.4 * (1 - progress))
        loss = loss_of(model, known, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.adapter.values(), 1)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if len(losses) % 10 == 0:
            seconds = time.monotonic() - started
            print(f"step {number + 1} of {len(steps)}: loss {sum(losses[-10:]) / 10:.2f}, {seconds:.0f} s", flush=True)
            save(model, ADAPTER)
    save(model, ADAPTER)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="end sooner than after all the cases")
    train(parser.parse_args().minutes)
