"""A streamed turn in brui, openai-agents and pydantic-ai, side by side against one mock model.

    python benchmarks/turns.py MOCK_LLM.py PEERS_PYTHON

PEERS_PYTHON has `openai-agents` and `pydantic-ai-slim[openai]` installed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

NAMES = ["brui", "brui, message", "openai-agents", "pydantic-ai"]
QUIET = dict.fromkeys(["OPENAI_AGENTS_DISABLE_TRACING", "PYDANTIC_AI_NO_BANNER", "DO_NOT_TRACK"], "1")

# The figure; then the model, tools, warm-up turns, measured turns, and conversations at once.
MEASURES = {
    "CPU ms a turn, 1 tool": ("cpu_ms", "instant", 1, 20, 150, 1),
    "CPU ms a turn, 50 tools": ("cpu_ms", "instant", 50, 20, 100, 1),
    "turns a second, 200 at once": ("per_s", "instant", 1, 1, 2, 200),
    "ms a command, paced model": ("wall_ms", "paced", 1, 1, 1, 1),
    "ms from process start to the first turn": ("start_ms", "instant", 1, 0, 1, 1),
}


def contest(python, name, url, *plan):
    command = [python, Path(__file__).with_name("turns_contestant.py"), json.dumps([name, url, *plan])]
    started = time.time()
    figures = json.loads(subprocess.check_output(command, env=os.environ | QUIET).splitlines()[-1])
    return {**figures, "start_ms": (figures["finished_at"] - started) * 1000}


def report(url, peers_python, rounds):
    print(f"| | {' | '.join(NAMES)} | better by | with message |\n|{'---|' * 7}")
    for title, (figure, *plan) in MEASURES.items():
        samples = [
            [contest(sys.executable if "brui" in name else peers_python, name, url, *plan)[figure] for name in NAMES]
            for _ in range(rounds)
        ]
        medians = list(map(median, zip(*samples, strict=True)))
        ours, peers = medians[:2], medians[2:]
        ratios = [each / max(peers) if figure == "per_s" else min(peers) / each for each in ours]
        cells = [f"{each:,.{2 if each < 100 else 0}f}" for each in medians] + [f"{each:.1f}x" for each in ratios]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    grown = contest(sys.executable, "brui", url, "instant", 1, 2000, 20_000, 1)["grown_mb"]
    print(f"\nbrui's memory grew by {grown:.1f} MB over 20,000 turns, after 2,000 that fill its journal.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mock")
    parser.add_argument("peers_python")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with subprocess.Popen([sys.executable, options.mock], stdout=subprocess.PIPE, text=True) as mock:
        try:
            report(f"http://127.0.0.1:{int(mock.stdout.readline())}/v1", options.peers_python, options.rounds)
        finally:
            mock.terminate()
