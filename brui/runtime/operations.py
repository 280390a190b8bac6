"""Starting, resuming and undoing a run: who gets to act on a record, and what everyone else is told."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from brui.errors import StoreError, UsageError
from brui.events import ExecutionResult, RunFinished, RunStarted, RunStatus
from brui.runtime import endings, report
from brui.runtime.activity import Activity, Cancelled
from brui.runtime.approval import Kept, apply_approval
from brui.runtime.asking import Prepared, input_problem
from brui.runtime.executor import Executor
from brui.runtime.journal import Journal, Page, Urgency
from brui.runtime.loop import Loop
from brui.runtime.record import Record
from brui.runtime.transcript import result_of
from brui.tracing import span

log = logging.getLogger("brui")

NOT_FOUND = "This subject has no run with that run_id. It may have been pruned."


async def perform(activity: Activity, operation: Callable[[Activity], Awaitable[ExecutionResult]]) -> ExecutionResult:
    """Frames an operation with its first and last event."""
    phrases = activity.app.config.phrases
    await activity.listener.emit(RunStarted(activity.key.id))
    with span("invoke_agent", "brui", {"gen_ai.agent.name": "brui", "gen_ai.provider.name": "brui"}) as traced:
        try:
            result = await operation(activity)
        except Cancelled:
            result = await _refuse(activity, "Stopped waiting for the run.", phrases.cancelled, "cancelled")
        except StoreError as error:
            result = await _refuse(activity, str(error), phrases.unavailable)
        traced |= {"brui.run.id": result.run_id, "brui.run.status": result.status}
        if result.status == "failed":
            traced["error.type"] = "failed"
    await activity.listener.emit(RunFinished(result))
    return result


async def start(activity: Activity, record: Record, context: str | None, prepared: Prepared | None) -> ExecutionResult:
    app = activity.app
    if problem := input_problem(app, record.request.text, context):
        return await _refuse(activity, problem, app.config.phrases.nothing_done)
    page = Page(app.journal, record, 0, is_new=True)
    while not await page.save():
        earlier = await app.journal.open(activity.key)
        if earlier and earlier.record.request.text != record.request.text:
            error = "This run_id was used for another sentence. Give each request its own run_id."
            return await _refuse(activity, error, app.config.phrases.nothing_done)
        if earlier and earlier.record.is_busy:
            earlier = await _settled(activity)
        if earlier and not earlier.record.may_run_again:
            return await _replay(activity, earlier.record)
        page.length = earlier.length if earlier else 0
    return await _own(activity, page, Loop(activity, page, context, prepared).run())


async def resume(
    activity: Activity, approval: bool | Kept, question_id: str | None, context: str | None
) -> ExecutionResult:
    app = activity.app
    page = await app.journal.open(activity.key)
    if page and page.record.state.status == "suspended" and question_id in (None, page.record.state.question_id):
        record, state = page.record, page.record.state
        misfit = activity.planner.misfit(record.rounds[-1]) if approval else None
        try:
            if not misfit:
                apply_approval(record, approval, activity.planner, app.catalog.actions)
        except UsageError as error:  # the question stands, so that the answer can be corrected
            await activity.reply.say(str(error))
            return replace(await _replay(activity, record), error=str(error), content=activity.reply.content)
        context = context or state.context
        state.status, state.content, state.closing, state.context = "running", "", None, None
        if await page.save():
            return await _own(activity, page, Loop(activity, page, context).run(resuming=True, misfit=misfit))
    # This answer was to an earlier question, so it is never applied to one that the winner has raised since.
    if page := await _settled(activity):
        return await _replay(activity, page.record)
    return await _refuse(activity, NOT_FOUND, app.config.phrases.not_found)


async def undo(activity: Activity) -> ExecutionResult:
    phrases = activity.app.config.phrases
    while page := await _settled(activity):
        record = page.record
        if record.state.status == "suspended":
            return await _refuse(
                activity, "The run is waiting for an answer. Resume it first.", phrases.nothing_to_undo
            )
        if not any(step.is_undoable for step in record.steps()):
            return await _undo_result(activity, record)
        record.state.undoing = True
        if await page.save():
            await _own(activity, page, _undo_calls(activity, page))
            return await _undo_result(activity, record)
    return await _refuse(activity, NOT_FOUND, phrases.not_found)


async def _undo_calls(activity: Activity, page: Page) -> None:
    record, executor = page.record, Executor(activity, page)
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
    result = result_of(record, activity.app.config.max_result_chars)
    return replace(
        result,
        status="failed" if left else "done",
        content=activity.reply.content,
        error=" ".join(causes) or None,
    )


async def _own(activity: Activity, page: Page, work: Awaitable[None]) -> ExecutionResult:
    """Does the work on a record that this activity has claimed, and records its end."""
    app = activity.app
    try:
        await work
        await _finish(app.journal, page, "outcome")
    except StoreError as error:
        log.error("The end of run %s is not recorded yet. %s", activity.key.id, error)
        page.record.state.error = page.record.state.error or str(error)
        app.in_background(_finish(app.journal, page, "background"))
    finally:
        page.abandon()
    return result_of(page.record, app.config.max_result_chars)


async def _finish(journal: Journal, page: Page, urgency: Urgency) -> None:
    if not await page.save(urgency):
        await journal.amend(page.record.key, list(page.record.steps()))


async def _settled(activity: Activity) -> Page | None:
    with activity.interruptible():
        return await activity.app.journal.settled(activity.key)


async def _replay(activity: Activity, record: Record) -> ExecutionResult:
    await activity.reply.say(record.state.content)
    return result_of(record, activity.app.config.max_result_chars)


async def _refuse(activity: Activity, error: str, content: str, status: RunStatus = "failed") -> ExecutionResult:
    """A result that no record stands behind. The caller's history passes through it."""
    await activity.reply.say(content)
    history = [dict(message) for message in activity.metadata.conversation_history]
    return ExecutionResult(status, activity.reply.content, activity.key.id, error, messages=history)
