"""Puts together what all the runs of one `Setup` share, and closes it again."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import ContextVar
from typing import Any

from brui.config import ConfigSource
from brui.errors import ConfigError
from brui.events import ExecutionResult
from brui.inference import Model, ModelName, ModelOnDemand, open_model
from brui.runtime import transcript
from brui.runtime.journal import Journal
from brui.runtime.record import Record
from brui.runtime.setup.catalog import Catalog
from brui.runtime.setup.declarations import Declarations
from brui.runtime.setup.loading import load_configuration
from brui.runtime.setup.outside_tools import OutsideTools
from brui.runtime.setup.registry import Registry
from brui.runtime.setup.typed import Functions, declare_functions
from brui.store import open_store

log = logging.getLogger("brui")

model_on_demand = ContextVar("model_on_demand", default=False)
"""Lets a command that asks no model load an application without that model's key or extra."""


class Application:
    def __init__(
        self, source: ConfigSource, functions: Functions = (), model: Model | None = None, *, config_only: bool = False
    ) -> None:
        """Raises one ConfigError that lists every mistake. With `config_only`, a missing function is none."""
        problems: list[str] = []
        written = load_configuration(source, problems)
        self._background: set[asyncio.Task[None]] = set()
        self._outside = OutsideTools(written.mcp)
        try:
            declarations = Declarations(written)
            declare_functions(declarations, functions, problems)
            self._outside.declare(declarations, problems)
            self.config = declarations.configuration()
            self.catalog = Catalog(self.config, problems)
            self.registry = Registry(self.catalog, declarations.functions, [] if config_only else problems)
            try:
                self.journal = Journal(open_store(written.store, written.keep_runs_days), self.config)
                self.model, self.model_name = self._open_model(model, will_run=not (problems or config_only))
            except ConfigError as error:
                problems += error.problems
            if problems:
                raise ConfigError(*problems)
        except BaseException:
            self._outside.close()
            raise
        self.system_prompts = {acts: transcript.system_prompt(self.config, acts=acts) for acts in (True, False)}
        """By whether the run may act."""

    def _open_model(self, given: Model | None, *, will_run: bool) -> tuple[Model, ModelName]:
        inference = self.config.inference
        if given is None:
            # The default model has no settings to check, and needs an extra.
            if not model_on_demand.get() and (inference or will_run):
                return open_model(inference)
            given = ModelOnDemand(inference)
        if not hasattr(given, "stream"):
            raise ConfigError("model: should be a model object, such as brui.OpenAIModel(client, name).")
        return given, ModelName.of(given)

    def result_of(self, record: Record) -> ExecutionResult:
        return transcript.result_of(record, self.config.max_result_chars)

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """For recording what becomes known after a run has returned."""

        def forget(task: asyncio.Task[None]) -> None:
            self._background.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log.error("An outcome could not be recorded. %s", error)

        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(forget)

    async def aclose(self, wait_s: float = 0) -> None:
        """This event loop's background work gets `wait_s` to finish."""
        loop = asyncio.get_running_loop()
        if late := [task for task in list(self._background) if task.get_loop() is loop]:
            for task in (await asyncio.wait(late, timeout=wait_s))[1]:
                task.cancel()
        await self._outside.aclose()
        await self.model.aclose()
        await self.journal.store.aclose()
