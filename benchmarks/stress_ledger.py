"""What the users of benchmarks/stress.py asked for and were told, held against what the actions did."""

import re
from collections import Counter

TAG = re.compile(r"user\d+-\d+")
"""Each request has one of its own, which begins with its user's name."""
PROMISES = (
    "actions that ran twice",
    "actions that ran unasked, unapproved or as another user",
    "replies or histories with another user's words",
    "steps whose status contradicts the effects",
    "broken streams that looked whole",
    "turns or requests that never ended",
    "conversations lost within their resume window",
    "tracebacks in the replicas' logs",
)


class Ledger:
    def __init__(self):
        self.counts = Counter()
        self.broken = {promise: [] for promise in PROMISES}
        self.allowed = set()
        self.shown = set()
        self.bells_asked = Counter()

    def broke(self, promise, evidence):
        self.broken[promise].append(evidence)

    def received(self, subject, text):
        if any(not tag.startswith(f"{subject}-") for tag in TAG.findall(text)):
            self.broke("replies or histories with another user's words", (subject, text))

    def judge_bells(self, subjects):
        for subject, count in Counter(subjects).items():
            self.counts["effect: ring"] += count
            if count > self.bells_asked[subject]:
                self.broke("actions that ran twice", ("ring", subject))

    def judge(self, lines):
        effects = Counter()
        for name, tag, subject in map(str.split, lines):
            effects[name, tag] += 1
            self.counts[f"effect: {name}"] += 1
            if effects[name, tag] > 1:
                self.broke("actions that ran twice", (name, tag))
            if (name, tag) not in self.allowed or not tag.startswith(f"{subject}-"):
                self.broke("actions that ran unasked, unapproved or as another user", (name, tag, subject))
        for name, tag, status in self.shown:
            self.counts[f"step: {status}"] += 1
            ran, erased = (name, tag) in effects, ("erase", tag) in effects
            truth = {"done": ran, "undone": erased, "skipped": not ran, "declined": not ran, "failed": not ran}
            if not truth.get(status, True):
                self.broke("steps whose status contradicts the effects", (name, tag, status))
