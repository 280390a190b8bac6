"""What the model would do with a sentence, when nothing is run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from brui.errors import ModelError
from brui.inference import Completion
from brui.runtime.journal.record import Record
from brui.runtime.run.ask import ModelRequests
from brui.runtime.run.plan import Planner, is_out_of_corrections
from brui.values import json_form


async def rehearse(
    record: Record, requests: ModelRequests, planner: Planner, results: Mapping[str, Any], max_rounds: int
) -> Completion:
    """The first valid answer that `results` cannot serve. Its doubt stays only if a run would ask about it."""
    while len(record.rounds) < max_rounds:
        completion = await requests.ask(record)
        round = await planner.plan(completion, record)
        if round.problems:
            if is_out_of_corrections(record):
                raise ModelError(f"The model made no valid call. {' '.join(round.problems)}")
        elif round.doubted or not round.calls or any(call.tool not in results for call in round.calls):
            pairs = zip(completion.calls, round.calls, strict=True)
            as_meant = [replace(made, arguments=call.arguments) for made, call in pairs]
            return replace(completion, calls=as_meant or completion.calls, doubt=round.doubted)
        for call in round.calls:
            for step in call.steps:
                record.change(step, status="done", result=json_form(results[call.tool]))
    raise ModelError(f"The model was not finished after {len(record.rounds)} rounds.")
