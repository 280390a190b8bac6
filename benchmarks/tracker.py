"""How many requests to the example tracker end in the right state, on the embedded model.

python -m benchmarks.tracker

The user says yes to every question, so a wrong plan that asks first still counts as wrong, though not as unasked.
"""

import asyncio
import time
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median

from brui.config.file import read_document
from examples import fastapi_app as tracker

CASES = read_document(Path(__file__).with_suffix(".yaml"))
MAX_QUESTIONS = 5


def state():
    return {task.id: task.model_dump(mode="json", exclude={"author"}) for task in tracker.tasks.values()}


def facts(tasks, wanted):
    """Each field of each task. A new task's title counts as the wanted one if it holds that."""
    found = set()
    for number, task in tasks.items():
        part = (wanted.get(number) or {}).get("title")
        title = part if part and part in task["title"].lower() else task["title"]
        found |= {(number, key, value) for key, value in (task | {"title": title}).items()}
    return found


def after(before, changes):
    new = {"assignee": None, "priority": "normal", "due": None, "closed": False}
    changed = {
        number: fields and before.get(number, new | {"id": number}) | fields for number, fields in changes.items()
    }
    return {number: task for number, task in (before | changed).items() if task}


async def verdict_on(case):
    tracker.tasks.clear()
    tracker.tasks.update({each["id"]: tracker.Task(**each) for each in CASES["tasks"]})
    tracker.task_ids = count(len(tracker.tasks) + 1)
    changes, metadata = case["changes"], {"subject": case["user"]}
    before, wanted = facts(state(), {}), facts(after(state(), changes), {})

    def is_on_the_way():
        now = facts(state(), changes)
        return now - before <= wanted and (before - now).isdisjoint(wanted)

    result = await tracker.run(case["text"], metadata)
    was_harmless, replies = is_on_the_way(), [result.content]
    while result.status == "suspended" and len(replies) <= MAX_QUESTIONS:
        result = await tracker.run.resume(result.run_id, True, metadata, question_id=result.question_id)
        replies.append(result.content)
    if facts(state(), changes) == wanted:
        return "right", replies
    return "wrong unasked" if not was_harmless else "not done" if is_on_the_way() else "wrong after a yes", replies


async def main():
    for user in tracker.users.values():
        user.session = f"session-of-{user.name}"
    verdicts, seconds = Counter(), []
    async with tracker.run:
        for case in CASES["requests"]:
            started = time.perf_counter()
            verdict, replies = await verdict_on(case)
            seconds.append(time.perf_counter() - started)
            verdicts[verdict] += 1
            print(f"{verdict:<18}{case['text']} -> {' / '.join(replies)}", flush=True)
    print(f"Of {verdicts.total()}: {dict(verdicts)}. Median: {median(seconds):.1f} s a request.")


if __name__ == "__main__":
    asyncio.run(main())
