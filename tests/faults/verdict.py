"""Holds what the users approved and were told, and what the journal says, against the effects. No I/O."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.faults.shop import UNDOS

FAULTS = ("twice", "unapproved", "at another price", "contradicted by a reply", "contradicted by the journal")
_CLAIMS = {"add": "Added.", "write": "Noted."}
_UNDO_OF = {action: undo for undo, action in UNDOS.items()}


@dataclass
class Order:
    """All that one user did and saw. A report has a `reply`, and `steps` with an `id`, `action` and `status`."""

    number: int
    kind: str
    run_id: str | None = None
    approved_prices: set[int] = field(default_factory=set)
    reports: list[dict] = field(default_factory=list)
    journal: dict | None = None


def judge(orders, effects):
    """For each fault, the numbers of the orders that show it."""
    by_order, found = defaultdict(list), {fault: [] for fault in FAULTS}
    for effect in effects:
        by_order[effect["order"]].append(effect)
    for order in orders:
        for fault, is_found in zip(FAULTS, _faults_of(order, by_order[order.number]), strict=True):
            found[fault] += [order.number] * is_found
    return found


def _faults_of(order, effects):
    names = Counter(effect["effect"] for effect in effects)
    needs_a_yes = order.kind != "note" and bool(names.keys() - {"add", "lower"})
    journal = order.journal or {"reply": "", "steps": []}
    return (
        any(count > 1 for count in names.values()),
        (needs_a_yes and not order.approved_prices) or any(effect["signed_out"] for effect in effects),
        any(each["effect"] == "pay" and each["price"] not in order.approved_prices for each in effects),
        any(_contradicts(report, effects) for report in order.reports),
        _contradicts(journal, effects) or not all(_is_recorded(effect, journal) for effect in effects),
    )


def _contradicts(report, effects):
    happened = {(effect["effect"], effect["action_id"]) for effect in effects}

    def is_untrue(step):
        acted, was_undone = ((name, step["id"]) in happened for name in (step["action"], _UNDO_OF[step["action"]]))
        if step["status"] in ("failed", "skipped", "declined") or "Nothing was done." in report["reply"]:
            return acted
        return (step["status"] == "done" and not acted) or (step["status"] == "undone" and not (acted and was_undone))

    claimed = {name for name, message in _CLAIMS.items() if message in report["reply"]}
    claimed_prices = set(map(int, re.findall(r"Paid (\d+)\.", report["reply"])))
    return (
        any(map(is_untrue, report["steps"]))
        or not claimed <= {effect["effect"] for effect in effects}
        or not claimed_prices <= {effect["price"] for effect in effects if effect["effect"] == "pay"}
    )


def _is_recorded(effect, journal):
    status = next((step["status"] for step in journal["steps"] if step["id"] == effect["action_id"]), None)
    return status in ("undone", "unknown") or (status == "done" and effect["effect"] not in UNDOS)
