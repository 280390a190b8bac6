"""`brui eval`."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic_core import to_json, to_jsonable_python
from rich.console import Console
from rich.progress import track
from rich.table import Table

from brui.cli.app_loader import AppArgument, load_app
from brui.cli.scoring import ANY_TEXT, Calls, Case, Outcome, judge, summary
from brui.cli.terminal import printable, show_answer, show_error, steps
from brui.config.file import Settings, read_document
from brui.errors import BruiError, ConfigError, ModelError, suggest
from brui.runtime import Metadata, Runtime

if TYPE_CHECKING:
    from brui.speech import Recogniser

_MAX_RECORDING_S = 300
_MAX_ERRORS_IN_A_ROW = 3
# Other keywords, such as `allOf`, may declare more arguments.
_CLOSED_SCHEMA = {"type", "title", "description", "properties", "required", "additionalProperties", "$defs", "$schema"}


class _Cases(Settings):
    cases: list[Case]


def evaluate(
    app: AppArgument,
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="A YAML or JSON file of sentences and their calls.")],
    json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    min_right: Annotated[float, typer.Option(min=0, max=100, help="Fail below this percentage of right cases.")] = 0,
    max_wrong: Annotated[float, typer.Option(min=0, max=100, help="Fail above this percentage of wrong cases.")] = 100,
) -> None:
    """Measure how often the application's model makes the right calls. No action is run."""
    # What the application prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        outcomes = asyncio.run(_try_all(load_app(app), cases))
    report = summary(outcomes)
    failures = _failures(report, min_right, max_wrong)
    if json:
        report |= {"passed": not failures, "cases": list(map(asdict, outcomes))}
        print(to_json(report, ensure_ascii=True).decode())
    else:
        _show(outcomes, report)
    for failure in failures:
        show_error(failure)
    raise typer.Exit(1 if failures else 0)


def _read_cases(file: Path, runtime: Runtime) -> list[Case]:
    document = read_document(file)
    listed = document.get("cases") or document.get("requests")
    if not listed:
        raise ConfigError(
            f"{file} has no cases. Add: cases: [{{text: ..., expected: [{{name: ..., arguments: ...}}]}}]"
        )
    cases = _Cases.parse({"cases": to_jsonable_python(listed)}).cases  # YAML reads 2027-03-04 as a date
    schemas = {tool.function.name: tool.function.parameters for tool in runtime.config.tools}
    problems = []
    for number, case in enumerate(cases):
        problems += [f"cases[{number}].expected: {problem}" for problem in _unknown_names(case, schemas)]
        for name in case.results.keys() - schemas.keys():
            problems.append(f"cases[{number}].results: there is no tool {name!r}. {suggest(name, list(schemas))}")
        for call in case.expected:
            _keep_choices_literal(call.arguments, schemas.get(call.name) or {})
        if case.audio and not (file.parent / case.audio).is_file():
            problems.append(f"cases[{number}].audio: there is no file {file.parent / case.audio}.")
    if problems:
        raise ConfigError(*problems)
    return cases


def _keep_choices_literal(arguments: dict[str, Any], schema: dict[str, Any]) -> None:
    """Where "any" is one of an argument's choices, it means that choice. In capitals it is matched as a word."""
    for key, value in arguments.items():
        declared = to_json(schema.get("properties", {}).get(key))
        if to_json(ANY_TEXT) in (to_json(schema) if b'"$ref"' in declared else declared):
            literal = [
                ANY_TEXT.upper() if each == ANY_TEXT else each
                for each in (value if isinstance(value, list) else [value])
            ]
            arguments[key] = literal if isinstance(value, list) else literal[0]


def _unknown_names(case: Case, schemas: dict[str, Any]) -> Iterator[str]:
    """A typo in an expected call would count against the model."""
    for call in case.expected:
        if call.name not in schemas:
            yield f"there is no tool {call.name!r}. {suggest(call.name, list(schemas))}"
        elif (schema := schemas[call.name] or {}).keys() <= _CLOSED_SCHEMA and not schema.get("additionalProperties"):
            known = list(schema.get("properties", ()))
            for key in call.arguments if known else ():
                if key not in known:
                    yield f"{call.name} has no argument {key!r}. {suggest(key, known)}"


async def _try_all(runtime: Runtime, file: Path) -> list[Outcome]:
    outcomes: list[Outcome] = []
    async with runtime, AsyncExitStack() as cleanup:
        cases, recogniser = _read_cases(file, runtime), None
        if any(case.audio for case in cases):
            from brui.speech import create_recogniser

            recogniser = create_recogniser(runtime.config.transcribe, runtime.config.tools)
            cleanup.push_async_callback(recogniser.aclose)
            await recogniser.load()
        for case in track(cases, "Evaluating", console=steps, transient=True):
            outcomes.append(await _try(case, runtime, recogniser, file.parent))
            if [outcome.verdict for outcome in outcomes] == ["error"] * _MAX_ERRORS_IN_A_ROW:
                raise ModelError(f"The first {_MAX_ERRORS_IN_A_ROW} cases all failed. {outcomes[-1].reply}")
    return outcomes


async def _try(case: Case, runtime: Runtime, recogniser: Recogniser | None, folder: Path) -> Outcome:
    expected = [call.model_dump() for call in case.expected]
    text, started = case.text or "", time.perf_counter()
    calls: Calls = []
    doubted: Calls = []
    reply = ""
    try:
        if case.audio and recogniser:
            from brui.speech.formats import decode

            with (folder / case.audio).open("rb") as recording:
                text = await recogniser.transcribe(decode(recording, max_s=_MAX_RECORDING_S))
        if text:
            metadata = Metadata(conversation_history=case.history, context=case.context)
            answer = await runtime.plan(text, metadata, results=case.results)
            planned = [{"name": call.name, "arguments": call.arguments} for call in answer.calls]
            (calls, doubted), reply = ([], planned) if answer.doubt else (planned, []), answer.text
        verdict = judge(calls, expected, any_order=case.any_order)
    except (BruiError, OSError) as error:
        verdict, reply = "error", str(error)
    seconds = time.perf_counter() - started
    return Outcome(text, verdict, expected, calls, reply, seconds, case.audio, case.kind, doubted)


def _failures(report: dict[str, Any], min_right: float, max_wrong: float) -> list[str]:
    right, wrong = report["percent"]["right"], report["percent"]["wrong"]
    checks = [
        (right < min_right, f"{right:.1f}% right is below --min-right {min_right:g}."),
        (wrong > max_wrong, f"{wrong:.1f}% wrong is above --max-wrong {max_wrong:g}."),
        (report["error"], f"{report['error']} of {report['total']} cases ended in an error."),
    ]
    return [failure for failed, failure in checks if failed]


def _show(outcomes: list[Outcome], report: dict[str, Any]) -> None:
    table = Table()
    for heading in ("verdict", "sentence", "expected", "got"):
        table.add_column(heading, overflow="fold")
    for outcome in outcomes:
        if outcome.verdict != "right":
            sentence = f"{outcome.audio}: {outcome.text}" if outcome.audio else outcome.text
            got = (
                f"asks first: {_written(outcome.doubted)}"
                if outcome.doubted
                else _written(outcome.calls) or outcome.reply
            )
            cells = outcome.verdict.replace("_", " "), sentence, _written(outcome.expected) or "no call", got
            table.add_row(*map(printable, cells))
    if table.rows:
        Console(markup=False, emoji=False, highlight=False).print(table)
    for verdict, percent in report["percent"].items():
        if verdict != "error" or percent:
            show_answer(f"{verdict.replace('_', ' '):<10} {report[verdict]:>4} of {report['total']}  {percent:5.1f}%")
    show_answer("latency    median {median:.2f} s, p90 {p90:.2f} s, first {first:.2f} s".format(**report["seconds"]))


def _written(calls: Calls) -> str:
    return "\n".join(f"{call['name']} {to_json(call['arguments']).decode()}" for call in calls)
