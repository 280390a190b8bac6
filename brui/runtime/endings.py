"""How a run ends: by itself, or when nobody holds it any longer; and what is learnt afterwards. No I/O."""

from collections.abc import Iterable
from dataclasses import dataclass

from brui.config.phrases import Phrases
from brui.events import RunStatus
from brui.runtime import report
from brui.runtime.record import Record, Step

OWNER_DIED = "The process that ran this stopped before the end."


@dataclass(frozen=True, slots=True)
class Ending:
    status: RunStatus
    error: str | None = None
    opening: str = ""
    """What the reply says before its account of the actions."""
    accounts: bool = True
    """False where the reply is complete as it stands."""


def close_steps(record: Record, why: str | None) -> list[Step]:
    """Gives every open step its last status, and returns those."""
    closed = []
    for step in record.steps():
        if step.is_running:
            record.change(step, status="unknown", error=why)
        elif step.status == "pending":
            record.change(step, status="skipped")
        else:
            continue
        closed.append(step)
    return closed


def actions_succeeded(record: Record) -> bool:
    """Whether a lost answer was only a summary. After mere look-ups, it was the work itself."""
    return any(step.stands for step in record.steps()) and not record.unmet_calls()


def add_to_reply(record: Record, sentences: Iterable[str]) -> None:
    state, added = record.state, " ".join(sentences)
    state.content = f"{state.content} {added}".strip()
    closing = state.closing or {"role": "assistant", "content": ""}
    state.closing = {**closing, "content": f"{closing['content']} {added}".strip()}


def lapse(record: Record, phrases: Phrases) -> bool:
    """Ends a run that nobody holds any longer. False if it had ended already."""
    state = record.state
    if state.undoing:
        state.undoing = False
        add_to_reply(record, (report.outcome(step, phrases) for step in close_steps(record, OWNER_DIED)))
    elif state.status == "running":
        close_steps(record, OWNER_DIED)
        state.status, state.error = "done" if actions_succeeded(record) else "failed", OWNER_DIED
        add_to_reply(record, [phrases.interrupted, *report.account(record, phrases)])
    elif state.status == "suspended":
        close_steps(record, None)
        state.status, state.error = "failed", "The run expired before it was confirmed. Ask again."
        state.content, state.closing, state.context = "", None, None
        add_to_reply(record, [phrases.expired, *report.account(record, phrases)])
    else:
        return False
    return True


def learn(record: Record, outcomes: list[Step], phrases: Phrases) -> bool:
    """Replaces unknown statuses with those that `outcomes` know. False if there is nothing to learn."""
    known = {step.id: step for step in outcomes if step.has_outcome}
    learnt = [step for step in record.steps() if step.status == "unknown" and step.id in known]
    for step in learnt:
        late = known[step.id]
        record.change(step, status=late.status, started=late.started, undo=late.undo)
        record.change(step, result=late.result, error=late.error, reason=late.reason, message=late.message)
    if learnt:
        add_to_reply(record, (report.outcome(step, phrases) for step in learnt))
    return bool(learnt)
