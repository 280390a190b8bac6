"""Mends a record: when its process has died, its question has expired, or an outcome comes late. No I/O."""

from brui.config.phrases import Phrases
from brui.runtime.journal import wording
from brui.runtime.journal.record import Record, Step

OWNER_DIED = "The process that ran this stopped before the end."


def end_abandoned(record: Record, phrases: Phrases) -> bool:
    """Ends a run that nobody holds any longer. False if it had ended already."""
    state = record.state
    if state.undoing:
        state.undoing = False
        record.add_to_reply(wording.outcomes(record.close_open_steps(OWNER_DIED), phrases))
    elif state.status == "running":
        record.close_open_steps(OWNER_DIED)
        state.status, state.error = "done" if _was_complete(record) else "failed", OWNER_DIED
        record.add_to_reply([phrases.interrupted, *wording.unreported_outcomes(record, phrases)])
    elif state.status == "suspended":
        record.close_open_steps(None)
        state.status, state.error = "failed", "The run expired before it was confirmed. Ask again."
        state.content, state.closing, state.context = "", None, None
        record.add_to_reply([phrases.expired, *wording.unreported_outcomes(record, phrases)])
    else:
        return False
    return True


def _was_complete(record: Record) -> bool:
    """Nothing was left to ask the model, so only the end went unrecorded."""
    if not record.actions_succeeded:
        return False
    last = record.rounds[-1]
    return last.all_calls_made and all(any(step.message for step in call.steps) for call in last.calls)


def add_late_outcomes(record: Record, outcomes: list[Step], phrases: Phrases) -> bool:
    """Replaces unknown statuses with those that `outcomes` know. False if there is nothing to learn."""
    known = {step.id: step for step in outcomes if step.has_outcome}
    learnt = [step for step in record.steps() if step.status == "unknown" and step.id in known]
    for step in learnt:
        late = known[step.id]
        record.change(step, status=late.status, started=late.started, undo=late.undo)
        record.change(step, result=late.result, error=late.error, reason=late.reason, message=late.message)
    if learnt:
        record.add_to_reply(wording.outcomes(learnt, phrases))
    return bool(learnt)
