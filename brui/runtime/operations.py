"""Starting, resuming and undoing a run: who gets to act on a record, and what everyone else is told."""

import logging
from collections.abc import Awaitable
from dataclasses import replace

from brui.errors import StoreError, UsageError
from brui.events import ExecutionResult
from brui.runtime import endings, report
from brui.runtime.activity import Activity
from brui.runtime.approval import Kept, apply_approval
from brui.runtime.asking import Prepared
from brui.runtime.executor import Executor
from brui.runtime.intake import input_problem
from brui.runtime.journal import Journal, Urgency, Writer
from brui.runtime.loop import Loop
from brui.runtime.record import Record

log = logging.getLogger("brui")

NOT_FOUND = "This subject has no run with that run_id. It may have been pruned."


async def start(activity: Activity, record: Record, prepared: Prepared | None) -> ExecutionResult:
    try:
        return await _start(activity, record, prepared)
    finally:
        if prepared:
            prepared.discard()


async def _start(activity: Activity, record: Record, prepared: Prepared | None) -> ExecutionResult:
    app = activity.app
    if problem := input_problem(app.config, record):
        return await activity.refuse(problem, app.config.phrases.nothing_done)
    writer = Writer(app.journal, record, 0, is_new=True)
    while not await writer.save():
        earlier = await app.journal.open(activity.key)
        if earlier and earlier.record.request.text != record.request.text:
            error = "This run_id was used for another sentence. Give each request its own run_id."
            return await activity.refuse(error, app.config.phrases.nothing_done)
        if earlier and earlier.record.is_busy:
            earlier = await _settled(activity)
        if earlier and not earlier.record.may_run_again:
            return await _replay(activity, earlier.record)
        writer.length = earlier.length if earlier else 0
    return await _own(activity, writer, Loop(activity, writer, prepared).run())


async def resume(
    activity: Activity, approval: bool | Kept, question_id: str | None, context: str | None
) -> ExecutionResult:
    app = activity.app
    writer = await app.journal.open(activity.key)
    if writer and writer.record.state.status == "suspended" and question_id in (None, writer.record.state.question_id):
        record, state = writer.record, writer.record.state
        misfit = activity.planner.misfit(record.rounds[-1]) if approval else None
        try:
            if not misfit:
                apply_approval(record, approval, activity.planner)
        except UsageError as error:  # the question stands, so that the answer can be corrected
            await activity.reply.say(str(error))
            return replace(await _replay(activity, record), error=str(error), content=activity.reply.content)
        record.context = context or state.context
        state.status, state.content, state.closing, state.context = "running", "", None, None
        if await writer.save():
            return await _own(activity, writer, Loop(activity, writer).resume(misfit))
    # This answer was to an earlier question, so it is never applied to one that the winner has raised since.
    if writer := await _settled(activity):
        return await _replay(activity, writer.record)
    return await activity.refuse(NOT_FOUND, app.config.phrases.not_found)


async def undo(activity: Activity) -> ExecutionResult:
    phrases = activity.app.config.phrases
    while writer := await _settled(activity):
        record = writer.record
        if record.state.status == "suspended":
            return await activity.refuse("The run is waiting for an answer. Resume it first.", phrases.nothing_to_undo)
        if not any(step.is_undoable for step in record.steps()):
            return await _undo_result(activity, record)
        record.state.undoing = True
        if await writer.save():
            await _own(activity, writer, _undo_calls(activity, writer))
            return await _undo_result(activity, record)
    return await activity.refuse(NOT_FOUND, phrases.not_found)


async def _undo_calls(activity: Activity, writer: Writer) -> None:
    record, executor = writer.record, Executor(activity, writer)
    open_steps = [step for step in record.steps() if step.undo == "possible"]
    for call in reversed(list(record.calls())):
        await executor.undo(call)
    tried = [step for step in reversed(open_steps) if step.undo != "possible"]
    endings.add_to_reply(record, (report.outcome(step, activity.app.config.phrases) for step in tried))
    record.state.undoing = False


async def _undo_result(activity: Activity, record: Record) -> ExecutionResult:
    """Done only if nothing of the run stands. The run's own status stays as it was."""
    phrases = activity.app.config.phrases
    steps = [step for step in record.steps() if step.stands or step.status in ("undone", "unknown")][::-1]
    left = [step for step in steps if step.status != "undone"]
    sentences = [report.outcome(replace(step, undo="failed") if step.stands else step, phrases) for step in steps]
    await activity.reply.say(*sentences or [phrases.nothing_to_undo])
    causes = (
        step.error or f"{step.action} {'has no undo' if step.undo == 'none' else 'was not undone'}." for step in left
    )
    result = activity.app.result_of(record)
    return replace(
        result,
        status="failed" if left else "done",
        content=activity.reply.content,
        error=" ".join(causes) or None,
    )


async def _own(activity: Activity, writer: Writer, work: Awaitable[None]) -> ExecutionResult:
    """Does the work on a record that this activity has claimed, and records its end."""
    app = activity.app
    try:
        await work
        await _finish(app.journal, writer, "outcome")
    except StoreError as error:
        log.error("The end of run %s is not recorded yet. %s", activity.key.id, error)
        writer.record.state.error = writer.record.state.error or str(error)
        app.in_background(_finish(app.journal, writer, "background"))
    finally:
        writer.abandon()
    return app.result_of(writer.record)


async def _finish(journal: Journal, writer: Writer, urgency: Urgency) -> None:
    if not await writer.save(urgency):
        await journal.amend(writer.record.key, list(writer.record.steps()))


async def _settled(activity: Activity) -> Writer | None:
    with activity.interruptible():
        return await activity.app.journal.settled(activity.key)


async def _replay(activity: Activity, record: Record) -> ExecutionResult:
    await activity.reply.say(record.state.content)
    return activity.app.result_of(record)
