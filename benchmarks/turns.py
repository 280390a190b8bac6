"""A streamed turn in brui, openai-agents and pydantic-ai, side by side against a mock model in each API.

    python benchmarks/turns.py MOCK_LLM.py PEERS_PYTHON

PEERS_PYTHON has `openai-agents[litellm]` and `pydantic-ai-slim[openai,anthropic]` installed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

NAMES = ["brui", "brui, message", "openai-agents", "pydantic-ai"]
QUIET = dict.fromkeys(["OPENAI_AGENTS_DISABLE_TRACING", "PYDANTIC_AI_NO_BANNER", "DO_NOT_TRACK"], "1")
QUIET |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_LOG": "ERROR"}

# The figure; then the API, the model, tools, warm-up turns, measured turns, and conversations at once.
MEASURES = {
    "CPU ms a turn, 1 tool": ("cpu_ms", "chat", "instant", 1, 20, 150, 1),
    "CPU ms a turn, 50 tools": ("cpu_ms", "chat", "instant", 50, 20, 100, 1),
    "CPU ms a turn, 1 tool, Responses": ("cpu_ms", "responses", "instant", 1, 20, 150, 1),
    "CPU ms a turn, 1 tool, Messages": ("cpu_ms", "anthropic", "instant", 1, 20, 150, 1),
    "turns a second, 200 at once": ("per_s", "chat", "instant", 1, 1, 2, 200),
    "ms a command, paced model": ("wall_ms", "chat", "paced", 1, 1, 1, 1),
    "ms from process start to the first turn": ("start_ms", "chat", "instant", 1, 0, 1, 1),
}


@contextmanager
def serving(*arguments):
    root = Path(__file__).parents[1] if "-m" in arguments else None
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True, cwd=root) as mock:
        try:
            yield f"http://127.0.0.1:{int(mock.stdout.readline())}/v1"
        finally:
            mock.terminate()


def contest(python, name, urls, api, *plan):
    command = [python, Path(__file__).with_name("turns_contestant.py"), json.dumps([name, urls[api], api, *plan])]
    started = time.time()
    figures = json.loads(subprocess.check_output(command, env=os.environ | QUIET).splitlines()[-1])
    return {**figures, "start_ms": (figures["finished_at"] - started) * 1000}


def report(urls, peers_python, rounds, only):
    print(f"| | {' | '.join(NAMES)} | better by | with message |\n|{'---|' * 7}")
    for title, (figure, *plan) in MEASURES.items():
        if only not in title:
            continue
        samples = [
            [contest(sys.executable if "brui" in name else peers_python, name, urls, *plan)[figure] for name in NAMES]
            for _ in range(rounds)
        ]
        medians = list(map(median, zip(*samples, strict=True)))
        ours, peers = medians[:2], medians[2:]
        ratios = [each / max(peers) if figure == "per_s" else min(peers) / each for each in ours]
        cells = [f"{each:,.{2 if each < 100 else 0}f}" for each in medians] + [f"{each:.1f}x" for each in ratios]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    if only:
        return
    grown = contest(sys.executable, "brui", urls, "chat", "instant", 1, 2000, 20_000, 1)["grown_mb"]
    print(f"\nbrui's memory grew by {grown:.1f} MB over 20,000 turns, after 2,000 that fill its journal.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mock")
    parser.add_argument("peers_python")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="the rows whose title holds this")
    options = parser.parse_args()
    with serving(options.mock) as chat, serving("-m", "benchmarks.turns_mock") as others:
        urls = {"chat": chat, "responses": others, "anthropic": others}
        report(urls, options.peers_python, options.rounds, options.only)
