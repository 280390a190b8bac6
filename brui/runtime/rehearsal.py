"""What the model would do with a sentence, when nothing is run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from brui.errors import ModelError
from brui.inference import Completion
from brui.runtime.application import Application
from brui.runtime.asking import ask, model_request, refuse_cut_off
from brui.runtime.planner import MAX_CORRECTIONS, Planner
from brui.runtime.record import Record
from brui.values import json_form


async def rehearse(app: Application, planner: Planner, record: Record, results: Mapping[str, Any]) -> Completion:
    """The first valid answer that `results` cannot serve. Its doubt stays only if a run would ask about it."""
    while len(record.rounds) < app.config.max_rounds:
        completion = await ask(app, model_request(app, record))
        refuse_cut_off(completion)
        round = planner.plan(completion, record)
        record.add(round)
        if round.problems:
            if sum(bool(each.problems) for each in record.rounds) > MAX_CORRECTIONS:
                raise ModelError(f"The model made no valid call. {' '.join(round.problems)}")
        elif round.doubted or not round.calls or any(call.tool not in results for call in round.calls):
            return replace(completion, doubt=round.doubted)
        for call in round.calls:
            for step in call.steps:
                record.change(step, status="done", result=json_form(results[call.tool]))
    raise ModelError(f"The model was not finished after {len(record.rounds)} rounds.")
