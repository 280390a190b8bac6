"""The embedded model's accuracy and speed.

    python benchmarks/embedded/run.py everyday apps devices many start speed
    python benchmarks/embedded/run.py bfcl --bfcl FOLDER            # the leaderboard's v4 data files
    python benchmarks/embedded/run.py commands --commands FOLDER    # public commands, as `brui eval` reads them
    python benchmarks/embedded/run.py orders --orders FOLDER        # Picovoice's coffee orders, with labels.json

With --previous, the Python of an environment that has another release of brui, that release answers too.
With --results, answers are kept in that file, and a run that was stopped goes on where it was.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import apps
import bfcl_data

from brui.cli.scoring import judge
from brui.inference.local import LocalModel
from brui.inference.local.files import cache_folder
from brui.inference.model import ModelRequest

APP = """
import json, pathlib, brui
tools = json.loads(pathlib.Path(__file__).with_name("tools.json").read_text())
decisions = [{"tool": tool["function"]["name"], "actions": ["act"]} for tool in tools]
config = {"tools": tools, "actions": [{"name": "act", "message": "Done."}], "decisions": decisions}
run = brui.Setup(config, {"act": lambda arguments: None})
"""


class Answers:
    """Each release answers in a process of its own, one case at a time."""

    def __init__(self, file, previous):
        self.pythons = {"brui": sys.executable} | ({"previous": previous} if previous else {})
        self._file, self._children, self._warm = file, {}, {}
        kept = map(json.loads, file.read_text().splitlines()) if file and file.exists() else ()
        self._known = {(answer["decoder"], answer["id"]): answer for answer in kept}

    def get(self, release, case, *, warm=False):
        if (release, case["id"]) not in self._known:
            if warm and self._warm.get(release) != case["tools"]:
                self.ask(release, case | {"text": "Hello", "history": [], "rounds": []})
                self._warm[release] = case["tools"]
            answer = self._known[release, case["id"]] = self.ask(release, case) | {"decoder": release, "id": case["id"]}
            if self._file:
                with self._file.open("a") as kept:
                    print(json.dumps(answer), file=kept)
        return self._known[release, case["id"]]

    def ask(self, release, case):
        if release not in self._children:
            command = [self.pythons[release], apps.HERE / "answer.py"]
            self._children[release] = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        print(json.dumps(case), file=self._children[release].stdin, flush=True)
        return json.loads(self._children[release].stdout.readline())


def made(answer):
    """Every tool counts as one that changes something, so no doubted call is made."""
    return [] if answer["doubted"] else answer["calls"]


def report(title, cases, answers, *, warm=True):
    for release in answers.pythons:
        pairs = [(case, answers.get(release, case, warm=warm)) for case in cases]
        verdicts = Counter(judge(made(answer), case["expected"]) for case, answer in pairs)
        shares = ", ".join(
            f"{verdicts[v]} {v} ({verdicts[v] / len(cases):.1%})" for v in ("right", "wrong", "held_back")
        )
        needless = sum(answer["doubted"] and not case["expected"] for case, answer in pairs)
        seconds = statistics.median(answer["seconds"] for case, answer in pairs if case["expected"])
        print(
            f"{title}, {release}: {len(cases)} cases, {shares}; {needless} right only by doubt; median {seconds:.2f} s"
        )


def everyday(answers, _):
    cases = sorted(apps.cases("everyday"), key=lambda case: (case["app"], json.dumps(case["context"])))
    for case in cases:
        answers.get("brui", case, warm=True)
    report("everyday, English", [case for case in cases if case["lang"] == "en"], answers)
    report("everyday, five other languages", [case for case in cases if case["lang"] != "en"], answers)


def unseen_apps(answers, _):
    report("test applications", apps.cases("test"), answers)


def devices(answers, _):
    report("18 tools and their devices", apps.cases("devices"), answers)


def changing_context(answers, options):
    """The same cases, with the context of each a little other than that of the last."""
    cases = [case for case in apps.cases("devices") if case["expected"]][: options.timed]
    for title, changes in (("the same context", False), ("a context with one change", True)):
        seconds = {release: [] for release in answers.pythons}
        for number, case in enumerate([cases[-1], *cases]):
            context = {"clock": f"09:{number * changes:02}"} | case["context"]
            for release, own in seconds.items():
                own.append(answers.ask(release, case | {"context": context, "subject": "ann"})["seconds"])
        print(
            f"18 tools, {title}:", {release: f"{statistics.median(own[1:]):.2f} s" for release, own in seconds.items()}
        )


def leaderboard(answers, options):
    for name in bfcl_data.SETS:
        cases = bfcl_data.load(options.bfcl, name)[: options.cases]
        for release in answers.pythons:
            pairs = [(case, answers.get(release, case)) for case in cases]
            right = sum(bfcl_data.is_right(case, made(answer)) for case, answer in pairs)
            as_look_ups = sum(bfcl_data.is_right(case, answer["calls"]) for case, answer in pairs)
            print(f"BFCL {name}, {release}: {right} of {len(cases)} right; {as_look_ups} if doubted calls run")


def public_commands(answers, options):
    for file in sorted(options.commands.glob("*.json")):
        document = json.loads(file.read_bytes())
        picked = random.Random(0).sample(range(len(document["requests"])), 100)[: options.cases]
        cases = [
            document["requests"][index] | {"id": f"{file.stem} {index}", "tools": document["tools"]} for index in picked
        ]
        report(file.stem, cases, answers, warm=False)


def many_tools(answers, _):
    """Every sixth everyday case, among all their tools and those of the test applications."""
    cases = apps.cases("everyday")
    named = {tool["function"]["name"]: tool for case in [*cases, *apps.cases("test")] for tool in case["tools"]}
    tools = list(named.values())[:100]
    cases = [case | {"id": f"100 tools, {case['id']}", "tools": tools} for case in cases[::6]]
    report(f"{len(tools)} tools", cases, answers)


def speed(_, options):
    """Beside llama.cpp, in turns: plain commands to one warm application, then new text."""
    from answer import answer
    from baseline import Baseline

    cases = [case for case in apps.load(apps.HERE / "test" / "hotel.yaml") if case["expected"] and not case["history"]]
    model, baseline = LocalModel(), Baseline()

    async def read(text):
        request = ModelRequest([{"role": "user", "content": text}], options={"max_tokens": 1})
        return [event async for event in model.stream(request)][-1]

    def race(title, inputs, ours, theirs):
        rows = [
            (timed(lambda each=each: asyncio.run(ours(each))), timed(lambda each=each: theirs(each))) for each in inputs
        ]
        mine, other = map(statistics.median, zip(*rows[1:], strict=True))
        print(f"{title}: brui {mine:.2f} s, llama.cpp {other:.2f} s, {other / mine:.1f} times")

    race("a warm command", [cases[-1], *cases[: options.timed]], lambda case: answer(model, case), baseline.calls)
    sentences = [case["text"] for case in apps.cases("test")]
    race(
        "new text, 40 sentences",
        ["Hello", *(" ".join(sentences[at : at + 40]) for at in (0, 40, 80))],
        read,
        baseline.read,
    )


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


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
    case = apps.load(apps.HERE / "test" / "car.yaml")[0]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "models").symlink_to(cache_folder() / "models")
        for label in ("without the disk cache", "with it"):
            output, seconds, memory = command(Path(folder), case["tools"], "run", case["text"], BRUI_CACHE_DIR=folder)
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
    "start": second_start,
    "everyday": everyday,
    "apps": unseen_apps,
    "devices": devices,
    "context": changing_context,
    "many": many_tools,
    "bfcl": leaderboard,
    "commands": public_commands,
    "orders": spoken_orders,
    "speed": speed,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for folder in ("bfcl", "commands", "orders"):
        parser.add_argument(f"--{folder}", type=Path)
    parser.add_argument("--cases", type=int, default=100, help="of each public set")
    parser.add_argument("--timed", type=int, default=15, help="commands in `speed` and `context`")
    parser.add_argument("--previous")
    parser.add_argument("--results", type=Path)
    options = parser.parse_args()
    for part in {"bfcl", "commands", "orders"} & set(options.parts):
        if not getattr(options, part):
            parser.error(f"{part} needs --{part}")
    answers = Answers(options.results, options.previous)
    # A child's peak memory includes its parent's at the fork, so `start` runs before this process loads a model.
    for part in sorted(options.parts, key=list(PARTS).index):
        PARTS[part](answers, options)
