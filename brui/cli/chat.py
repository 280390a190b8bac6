"""A conversation at the terminal: the steps as they happen, a question where one is needed, then the reply."""

import sys
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace

from brui.cli.terminal import StreamedAnswer, printable, read_line, show_error, show_step, steps
from brui.events import ActionEvent, Event, ExecutionResult, RunFinished, Text, Thinking
from brui.runtime import Metadata, Runtime
from brui.runtime.journal.wording import describe

_STYLES = {"done": "green", "failed": "red", "unknown": "red"}


class Chat:
    def __init__(
        self,
        run: Runtime,
        metadata: Metadata | None = None,
        *,
        quiet: bool = False,
        ask: Callable[[str], Awaitable[bool]] | None = None,
    ) -> None:
        """A quiet chat writes nothing to standard output. `ask` puts a question elsewhere than at the terminal."""
        self._run = run
        self._metadata = metadata or Metadata()
        self._quiet = quiet
        self._confirm = ask or self._ask
        self._answer = StreamedAnswer()

    async def turn(self, text: str) -> ExecutionResult:
        result = await self._show(self._run.stream(text, self._metadata))
        while result.status == "suspended":
            approve = await self._confirm(result.content)
            result = await self._show(
                self._run.stream_resume(result.run_id, approve, self._metadata, question_id=result.question_id)
            )
        if result.error:
            show_error(result.error)
        self._metadata = replace(self._metadata, conversation_history=result.messages, run_id=None)
        return result

    async def _ask(self, question: str) -> bool:
        if self._quiet or (sys.stdin.isatty() and not sys.stdout.isatty()):
            show_step(question, "none")
        if not sys.stdin.isatty():
            show_step("There is no terminal to ask at, so the answer is no.")
            return False
        answer = await read_line("[y/N] ") or ""
        return answer.strip().strip(".!").casefold() in map(str.casefold, self._run.config.phrases.yes)

    async def _show(self, stream: AsyncGenerator[Event, None]) -> ExecutionResult:
        async with aclosing(stream):
            async for event in stream:
                match event:
                    case Text(text) if not self._quiet:
                        self._answer.add(text)
                    case Thinking(text):
                        steps.print(printable(text), style="dim italic", end="")
                    case ActionEvent("action_start", state):
                        self._answer.end_line()
                        show_step(f"> {describe(state.label, state.arguments)}")
                    case ActionEvent(kind, state) if kind != "action_pending":
                        self._answer.end_line()
                        status = "not undone" if kind == "action_undo_error" else state.status
                        show_step(f"  {state.label}: {status}", _STYLES.get(status, "yellow"))
                    case RunFinished(result):
                        self._answer.end_line()
        return result
