"""A conversation at the terminal: the steps as they happen, a question where one is needed, then the reply."""

import sys
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from brui.cli.terminal import StreamedAnswer, printable, progress_line, read_line, show_error, show_step, steps
from brui.conversation import Conversation
from brui.conversation.answers import is_yes, may_be_yes
from brui.events import ActionEvent, ActionProgress, Event, ExecutionResult, RunFinished, Text, Thinking
from brui.runtime import Metadata, Runtime
from brui.runtime.journal.wording import describe

_STYLES = {"done": "green", "failed": "red", "unknown": "red"}


class TerminalChat:
    def __init__(self, run: Runtime, metadata: Metadata | None = None, *, quiet: bool = False) -> None:
        """A quiet chat writes nothing to standard output. The metadata's `run_id` holds for the first sentence."""
        self._metadata = metadata or Metadata()
        self._conversation = Conversation(run, subject=self._metadata.subject)
        self._phrases = run.config.phrases.for_user(self._metadata.locale, self._metadata.time_zone)
        self._quiet = quiet
        self._answer = StreamedAnswer()

    async def say(self, text: str, *, spoken: bool = False) -> ExecutionResult:
        metadata, self._metadata = self._metadata, replace(self._metadata, run_id=None)
        return await self._show(self._conversation.stream(text, metadata, spoken=spoken))

    async def answer(self, approve: bool) -> ExecutionResult:
        return await self._show(self._conversation.stream_answer(approve, self._metadata))

    async def ask_at_terminal(self, question: str) -> bool:
        self._repeat_if_unseen(question)
        if not sys.stdin.isatty():
            show_step("There is no terminal to ask at, so the answer is no.")
            return False
        while may_be_yes(answer := await read_line("[y/N] ") or "", self._phrases):
            if answer.strip().lower() == "y" or is_yes(answer, self._phrases):
                return True
            show_step(self._phrases.ask_again, "none")
        return False

    async def choose_at_terminal(self, asked: ExecutionResult) -> str:
        """The answer to a function's question, where a number stands for its choice. Empty without a terminal."""
        self._repeat_if_unseen(asked.content)
        numbered = {str(number): option for number, option in enumerate(asked.options, 1)}
        for number, option in numbered.items():
            show_step(f"  {number}. {' '.join(option.split())}", "none")
        if not sys.stdin.isatty():
            return ""
        answer = (await read_line("you: ") or "").strip()
        return answer if answer in asked.options else numbered.get(answer, answer)

    def _repeat_if_unseen(self, question: str) -> None:
        if self._quiet or (sys.stdin.isatty() and not sys.stdout.isatty()):
            show_step(question, "none")

    async def _show(self, stream: AsyncGenerator[Event]) -> ExecutionResult:
        async with aclosing(stream):
            async for event in stream:
                match event:
                    case Text(text) if not self._quiet:
                        self._answer.add(text)
                    case Thinking(text):
                        steps.print(printable(text), style="dim italic", end="")
                    case ActionEvent("action_start", state):
                        self._answer.end_line()
                        show_step(f"> {describe(state.label, state.arguments, self._phrases)}")
                    case ActionProgress(state, done, total, text):
                        show_step(f"  {state.label}: {progress_line(done, total, text)}")
                    case ActionEvent(kind, state) if kind != "action_pending":
                        self._answer.end_line()
                        status = "not undone" if kind == "action_undo_error" else state.status
                        show_step(f"  {state.label}: {status}", _STYLES.get(status, "yellow"))
                    case RunFinished(result):
                        self._answer.end_line()
        if result.error:
            show_error(result.error)
        return result
