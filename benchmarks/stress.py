"""Typed, spoken and greedy load on two replicas behind nginx, while the model fails and a replica is killed.

    python benchmarks/stress.py SECONDS

It needs nginx and PostgreSQL installed, and starts them on loopback. The exit status is 1 if a promise was broken.
"""

import argparse
import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

import aiohttp
import psutil
from aiohttp.test_utils import TestServer
from stress_greedy import GreedyProcess
from stress_ledger import Ledger
from stress_speech import SENTENCE, Speaker, spoken
from stress_upstream import faulty_model
from stress_users import RESUME_WINDOW_S, Talker, call_the_proxy

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))
from tests.postgres import Postgres  # noqa: E402

KEY = "sk-stress-0123456789abcdef"
TIMEOUT_MS = 2000
PERIODS = 5
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{ worker_connections 4096; }}
http {{
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream replicas {{ server 127.0.0.1:{}; server 127.0.0.1:{}; }}
    server {{ listen 127.0.0.1:{}; access_log off; {} }}
}}"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Replica:
    def __init__(self, folder, app_config):
        self.folder, self.port = folder, free_port()
        self.env = os.environ | {"BRUI_API_KEY": KEY, "STRESS_CONFIG": json.dumps(app_config)}

    async def start(self):
        command = [Path(sys.executable).with_name("brui"), "serve", ROOT / "benchmarks/stress_app.py"]
        with (self.folder / "log").open("a") as log:
            self.process = psutil.Popen([*command, f"--port={self.port}"], cwd=self.folder, env=self.env, stderr=log)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            await asyncio.sleep(0.1)
        sys.exit((self.folder / "log").read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def sample(self):
        """Memory, tasks and file descriptors; nothing while the replica is dead, or has run no action yet."""
        with suppress(OSError, IndexError, psutil.Error):
            tasks = int((self.folder / f"tasks-{self.process.pid}").read_text().split()[-1])
            return self.process.memory_info().rss / 1e6, tasks, self.process.num_fds()


@contextmanager
def nginx(folder, replicas):
    """With the location block that the manual gives."""
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    port, location = free_port(), location.replace("127.0.0.1:8091", "replicas")
    (folder / "nginx.conf").write_text(NGINX.format(*(each.port for each in replicas), port, location))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]) as process:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


async def start_all(stack, folder, ledger):
    model = await stack.enter_async_context(TestServer(faulty_model(ledger)))
    target = {"endpoint": str(model.make_url("/v1/chat/completions")), "model": "faulty"}
    config = {
        "inference": {"plain": target, "with-fallback": {**target, "fallback": ["plain"]}},
        "limits": {"idleTimeoutMs": TIMEOUT_MS},
        # A replica keeps a conversation for this long. With the default, memory would level off only after 30 minutes.
        "conversations": {"extendedResumeWindowMs": RESUME_WINDOW_S * 1000},
    }
    (folder / "config.yaml").write_text(json.dumps(config))
    app_config = {
        "store": stack.enter_context(Postgres()).new_database(),
        "inference": {"base_url": str(model.make_url("/v1")), "model": "faulty", "timeoutMs": TIMEOUT_MS},
    }
    replicas = [Replica(folder, app_config), Replica(folder, app_config)]
    for replica in replicas:
        await replica.start()
        stack.callback(replica.kill)
    url = stack.enter_context(nginx(folder, replicas))
    http = aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {KEY}"})
    greedy = await GreedyProcess().prepare(stack, url, KEY)
    return replicas, greedy, await stack.enter_async_context(http)


async def kill_now_and_then(replica, ledger, seconds):
    for _ in range(kills := max(2, seconds // 90)):
        await asyncio.sleep(seconds / (kills + 2))
        replica.kill()
        ledger.counts["replicas killed"] += 1
        await asyncio.sleep(2)
        await replica.start()


async def watch(replicas, seconds):
    print("Medians of MB, tasks and file descriptors: the replica that lives, and the one that is killed")
    for period in range(1, PERIODS + 1):
        samples, ends_at = [], time.monotonic() + seconds / PERIODS
        while time.monotonic() < ends_at:
            await asyncio.sleep(0.5)
            samples.append([replica.sample() for replica in replicas])
        show(f"to {period * seconds // PERIODS} s", samples)


def show(label, samples):
    for of_replica in zip(*samples, strict=True):
        figures = [f"{median(each):7.1f}" for each in zip(*filter(None, of_replica), strict=True)]
        label = f"{label:12}{''.join(figures):24}"
    print(label, flush=True)


async def stress(folder, seconds, users, speakers):
    ledger, sessions = Ledger(), {}
    async with AsyncExitStack() as stack:
        replicas, greedy, http = await start_all(stack, folder, ledger)
        sentence = await spoken(SENTENCE)
        greedy.start()
        ends_at = time.monotonic() + seconds
        async with asyncio.TaskGroup() as group:
            group.create_task(watch(replicas, seconds))
            group.create_task(kill_now_and_then(replicas[1], ledger, seconds))
            for subject in (f"user{number}" for number in range(users)):
                group.create_task(Talker(subject, http, ledger, sessions).talk(ends_at))
                group.create_task(call_the_proxy(subject, http, ledger, ends_at))
            for subject in (f"speaker{number}" for number in range(speakers)):
                group.create_task(Speaker(subject, http, ledger, sentence).talk(ends_at))
        ledger.counts.update({f"greedy: {name}": count for name, count in (await greedy.stop()).items()})
        await asyncio.sleep(RESUME_WINDOW_S)
        show("at rest", [[replica.sample() for replica in replicas]])
    ledger.judge((folder / "effects").read_text().splitlines())
    ledger.judge_bells((folder / "bells").read_text().split() if (folder / "bells").exists() else [])
    for traceback in (folder / "log").read_text().split("Traceback")[1:]:
        ledger.broke("tracebacks in the replicas' logs", traceback[:2000])
    return ledger


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seconds", type=int)
    parser.add_argument("--users", type=int, default=30, help="each holds a conversation and calls the proxy")
    parser.add_argument("--speakers", type=int, default=4, help="each talks, with an open microphone")
    parser.add_argument("--keep", action="store_true", help="keep the folder with the logs and the effects")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="brui-stress-") as temporary:
        folder = Path(tempfile.mkdtemp(prefix="brui-stress-") if options.keep else temporary)
        print(f"Working in {folder}")
        ledger = asyncio.run(stress(folder, options.seconds, options.users, options.speakers))
    for name, count in sorted(ledger.counts.items()):
        print(f"{count:8,} {name}")
    for promise, cases in ledger.broken.items():
        print(f"{len(cases):8,} {promise}", *cases[:3], sep="\n    ")
    sys.exit(any(ledger.broken.values()))


if __name__ == "__main__":
    main()
