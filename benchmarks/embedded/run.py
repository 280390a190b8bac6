"""The embedded model's accuracy and speed, beside the same model under its model card's prompt.

    python benchmarks/embedded/run.py apps tuning start
    python benchmarks/embedded/run.py bfcl many --bfcl FOLDER     # the leaderboard's v4 data files
    python benchmarks/embedded/run.py orders --orders FOLDER      # Picovoice's coffee orders, with labels.json

With --results, answers are kept in that file, and a run that was stopped (see --seconds) goes on where it was.
"""

import argparse
import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import cached_property
from pathlib import Path

import apps
import bfcl_data
from baseline import Baseline

from brui.cli.scoring import judge
from brui.inference.local import DEFAULT_MODEL, LocalModel
from brui.inference.local.files import cache_folder
from brui.inference.model import ModelRequest

DECODERS = ("brui", "baseline")
APP = """
import json, pathlib, brui
tools = json.loads(pathlib.Path(__file__).with_name("tools.json").read_text())
decisions = [{"tool": tool["function"]["name"], "actions": ["act"]} for tool in tools]
config = {"tools": tools, "actions": [{"name": "act", "message": "Done."}], "decisions": decisions}
run = brui.Setup(config, {"act": lambda arguments: None})
"""


class Answers:
    def __init__(self, file, seconds):
        self.file, self.deadline = file, time.monotonic() + seconds
        kept = map(json.loads, file.read_text().splitlines()) if file and file.exists() else ()
        self.known = {(answer["decoder"], answer["id"]): answer for answer in kept}
        self.warm = {}

    @cached_property
    def model(self):
        return LocalModel(DEFAULT_MODEL)

    @cached_property
    def baseline(self):
        return Baseline()

    def get(self, decoder, case, *, warm=False):
        if (decoder, case["id"]) not in self.known:
            if time.monotonic() > self.deadline:
                sys.exit("Out of time. Run the same command again to go on.")
            ask = self.baseline.calls if decoder == "baseline" else self._ask
            if warm and self.warm.get(decoder) != case["tools"]:
                ask(case["tools"], "Sing a song")
                self.warm[decoder] = case["tools"]
            started = time.perf_counter()
            calls = ask(case["tools"], case["text"], case.get("history", ()))
            answer = {"decoder": decoder, "id": case["id"], "calls": calls, "seconds": time.perf_counter() - started}
            self.known[decoder, case["id"]] = answer
            if self.file:
                with self.file.open("a") as kept:
                    print(json.dumps(answer), file=kept)
        return self.known[decoder, case["id"]]

    def _ask(self, tools, text, history=()):
        async def ask():
            request = ModelRequest([*history, {"role": "user", "content": text}], tools)
            return [event async for event in self.model.stream(request)][-1]

        return [{"name": call.name, "arguments": call.arguments} for call in asyncio.run(ask()).calls]


def app_cases(folder):
    return [
        case | {"id": f"{name}: {case['text']}", "tools": app["tools"]}
        for name in apps.names(folder)
        for app in [apps.load(folder, name)]
        for case in app["cases"]
    ]


def report(title, cases, answers):
    pairs = list(zip(cases, answers, strict=True))
    verdicts = Counter(judge(answer["calls"], case["expected"]) for case, answer in pairs)
    shares = ", ".join(f"{verdicts[v]} {v} ({verdicts[v] / len(cases):.1%})" for v in ("right", "wrong", "held_back"))
    seconds = statistics.median(answer["seconds"] for case, answer in pairs if case["expected"])
    print(f"{title}: {len(cases)} cases, {shares}; median command {seconds:.2f} s")


def unseen_apps(answers, _):
    cases = app_cases("test")
    rows = [[answers.get(decoder, case, warm=True) for decoder in DECODERS] for case in cases]
    for decoder, column in zip(DECODERS, zip(*rows, strict=True), strict=True):
        report(f"test applications, {decoder}", cases, column)


def tuning_apps(answers, _):
    cases = app_cases("tuning")
    report("tuning applications, brui", cases, [answers.get("brui", case, warm=True) for case in cases])


def leaderboard(answers, options):
    for name in bfcl_data.SETS:
        cases = bfcl_data.load(options.bfcl, name)[: options.cases]
        right = {d: sum(bfcl_data.is_right(c, answers.get(d, c)["calls"]) for c in cases) for d in DECODERS}
        print(f"BFCL {name}, right of {len(cases)}: {right}")


def many_tools(answers, options):
    """Every third case of the test applications, among all their tools and some of the leaderboard's."""
    cases = app_cases("test")
    others = bfcl_data.load(options.bfcl, "multiple")[100:]
    named = {tool["function"]["name"]: tool for case in [*cases, *others] for tool in case["tools"]}
    tools = list(named.values())[:100]
    cases = [case | {"id": f"100 tools, {case['id']}", "tools": tools} for case in cases[::3]]
    report("100 tools, brui", cases, [answers.get("brui", case, warm=True) for case in cases])


def command(folder, tools, *arguments, **environment):
    """Runs a brui command on an application with these tools: its output, seconds and peak gigabytes."""
    (folder / "tools.json").write_text(json.dumps(tools))
    (folder / "app.py").write_text(APP)
    started = time.perf_counter()
    line = [sys.executable, "-m", "brui.cli", arguments[0], "app.py", *arguments[1:]]
    with subprocess.Popen(line, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as child:
        output = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    return output, time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9


def second_start(*_):
    app = apps.load("test", "car")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "models").symlink_to(cache_folder() / "models")
        for label in ("without the disk cache", "with it"):
            sentence = app["cases"][0]["text"]
            output, seconds, memory = command(Path(folder), app["tools"], "run", sentence, BRUI_CACHE_DIR=folder)
            print(f"brui run {label}: {seconds:.1f} s, {memory:.2f} GB, {output.strip()!r}")


def spoken_orders(_, options):
    """The tool's enums hold every value that occurs in the labels."""
    labels = json.loads((options.orders / "labels.json").read_text())
    fields = {
        slot if slot == "coffeeDrink" else f"{slot}?": "|".join(sorted({o["slots"].get(slot) for o in labels} - {None}))
        for slot in sorted({slot for order in labels for slot in order["slots"]})
    }
    cases = [
        {
            "audio": str(options.orders.resolve() / o["file"]),
            "expected": [{"name": "orderCoffee", "arguments": o["slots"]}],
        }
        for o in labels[: options.cases]
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cases.json").write_text(json.dumps({"cases": cases}))
        print(command(Path(folder), [apps.tool("orderCoffee", ["Order a coffee.", fields])], "eval", "cases.json")[0])


PARTS = {
    "apps": unseen_apps,
    "tuning": tuning_apps,
    "bfcl": leaderboard,
    "many": many_tools,
    "start": second_start,
    "orders": spoken_orders,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--bfcl", type=Path)
    parser.add_argument("--orders", type=Path)
    parser.add_argument("--cases", type=int, default=100, help="of each leaderboard set, and of the orders")
    parser.add_argument("--results", type=Path)
    parser.add_argument("--seconds", type=float, default=float("inf"))
    options = parser.parse_args()
    for part, folder in (("bfcl", "bfcl"), ("many", "bfcl"), ("orders", "orders")):
        if part in options.parts and not getattr(options, folder):
            parser.error(f"{part} needs --{folder}")
    answers = Answers(options.results, options.seconds)
    # A child's peak memory includes its parent's at the fork, so `start` runs before this process loads a model.
    for part in sorted(options.parts, key=lambda part: part != "start"):
        PARTS[part](answers, options)
