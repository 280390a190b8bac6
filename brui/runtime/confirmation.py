"""Puts a planned round to the user, until a yes covers the previews as they are now."""

from brui.errors import UsageError
from brui.runtime.activity import Activity
from brui.runtime.approval import apply_approval, read_approval
from brui.runtime.endings import Ending
from brui.runtime.invocation import Invocation
from brui.runtime.planner import arguments_of
from brui.runtime.record import Call, Record, Step, StepChange

MAX_QUESTIONS = 5
"""How often one round is put to `on_confirm_actions` while its previews keep changing."""


class Confirmation:
    """Of the record's last round. Each method returns how the run ends, or None if the round may run."""

    def __init__(self, activity: Activity, record: Record) -> None:
        self._activity = activity
        self._record = record
        self._round = record.rounds[-1]

    async def ask(self) -> Ending | None:
        catalog = self._activity.app.catalog
        for call in self._round.calls:
            for step in call.steps:
                action = catalog.actions[step.action]
                asks_by_default = self._activity.listener.confirms and not action.never_asks
                if action.confirm or self._round.doubted or asks_by_default:
                    step.asks, step.optional = True, arguments_of(action, catalog.routes[call.tool].schema.optional)
        if not any(step.asks for step in self._round.steps):
            return None
        return await self._preview() or await self._question() or await self.check_answer()

    async def check_answer(self) -> Ending | None:
        """Once the round has an answer. Asks again if a preview is no longer what was shown."""
        steps = self._round.steps
        for asked in range(1, MAX_QUESTIONS + 1):
            if all(step.status == "declined" for step in steps):
                return Ending("declined")
            shown = [step.preview for step in steps]
            if (ending := await self._preview()) or shown == [step.preview for step in steps]:
                return ending
            if asked < MAX_QUESTIONS and (ending := await self._question()):
                return ending
        error = "The preview changed after every confirmation."
        return Ending("failed", error, self._activity.app.config.phrases.unavailable)

    async def _question(self) -> Ending | None:
        if not self._activity.listener.confirms:
            return Ending("suspended")
        asked = [step.state() for step in self._round.steps if step.awaits_answer]
        with self._activity.interruptible():
            answer = await self._activity.listener.confirm(asked)
        try:
            apply_approval(self._record, read_approval(False if answer is None else answer), self._activity.planner)
        except UsageError as error:
            return Ending("failed", f"on_confirm_actions: {error}")
        return None

    async def _preview(self) -> Ending | None:
        for call in self._round.calls:
            for step in (step for step in call.steps if step.awaits_answer):
                with self._activity.interruptible():
                    self._record.change(step, **await self._preview_of(call, step))
                if step.status != "pending":
                    return Ending("failed", step.error)
        return None

    async def _preview_of(self, call: Call, step: Step) -> StepChange:
        if not self._activity.app.catalog.actions[step.action].preview:
            return {"preview": None}
        preview = Invocation(self._activity, self._record, call, step, "preview")
        if not preview.is_possible:
            return {"status": "skipped", "error": f"No function to preview {step.action!r} is registered."}
        return await preview.run()
