"""Checks and compiles what all the runs of one `Setup` share, and closes it again."""

import asyncio
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache, partial

from brui.clock import SYSTEM_CLOCK, Clock
from brui.config import Action, ConfigSource
from brui.errors import ConfigError, MissingExtraError
from brui.inference import Model, ModelName, ModelOnDemand, open_model
from brui.runtime.inputs import Context, Metadata
from brui.runtime.journal.record import Record
from brui.runtime.journal.storage import Journal
from brui.runtime.setup.api_tools import ApiTools
from brui.runtime.setup.caller_tools import compile_in_time
from brui.runtime.setup.catalog import Catalog
from brui.runtime.setup.conditions import call_condition, verdict
from brui.runtime.setup.declarations import Declarations
from brui.runtime.setup.document_tool import declare_documents
from brui.runtime.setup.loading import load_configuration
from brui.runtime.setup.mcp_tools import McpTools
from brui.runtime.setup.registry import Registry
from brui.runtime.setup.toolset import Toolset, select_tools
from brui.runtime.setup.typed import Functions, declare_functions
from brui.store import open_store

model_on_demand = ContextVar("model_on_demand", default=False)
"""Lets a command that asks no model load an application without that model's key or extra."""
is_only_a_check = ContextVar("is_only_a_check", default=False)
"""The model's settings are then checked as far as that is possible without its extra."""


class Compiled:
    def __init__(
        self,
        source: ConfigSource,
        functions: Functions = (),
        model: Model | None = None,
        *,
        clock: Clock = SYSTEM_CLOCK,
        config_only: bool = False,
    ) -> None:
        """Raises one ConfigError that lists every mistake. With `config_only`, a missing function is none."""
        problems: list[str] = []
        written = load_configuration(source, problems)
        self._api_tools = ApiTools()
        self._mcp_tools = McpTools(written)
        try:
            declarations = Declarations(written)
            declare_functions(declarations, self._api_tools.take_from(functions), problems)
            self._mcp_tools.declare(declarations, problems)
            self._api_tools.declare(written.openapi, written.phrases, declarations, problems)
            declare_documents(written.documents, declarations, problems)
            self.config = declarations.configuration()
            self._catalog = Catalog(self.config, problems)
            self.registry = Registry(self._catalog, declarations.functions, [] if config_only else problems)
            try:
                store = open_store(written.store, written.keep_runs_days, clock, written.store_timeout_ms / 1000)
                self.journal = Journal(store, self.config, clock)
                self.model, self.model_name = self._open_model(model, will_run=not (problems or config_only))
            except ConfigError as error:
                problems += error.problems
            if problems:
                raise ConfigError(*problems)
        except BaseException:
            self._mcp_tools.close()
            raise
        self._select_tools = lru_cache(maxsize=64)(partial(select_tools, self._catalog, self.registry))
        # Info mode takes no yes, so a look-up that asks would lead nowhere. And some APIs write on GET.
        self._not_for_info = frozenset(
            action.name
            for action in self.config.actions
            if not action.read_only or action.confirm or action.name in declarations.presumed_look_ups
        )
        self._by_condition: dict[str, list[Action]] = {}
        for action in self.config.actions:
            if action.when:
                self._by_condition.setdefault(action.when, []).append(action)

    def _open_model(self, given: Model | None, *, will_run: bool) -> tuple[Model, ModelName]:
        inference = self.config.inference
        if given is None:
            # The default model has no settings to check, and needs an extra.
            if not model_on_demand.get() and (inference or (will_run and not is_only_a_check.get())):
                try:
                    return open_model(inference)
                except MissingExtraError:
                    if not is_only_a_check.get():
                        raise
            given = ModelOnDemand(inference)
        if not hasattr(given, "stream"):
            raise ConfigError("model: should be a model object, such as brui.OpenAIModel(client, name).")
        return given, ModelName.of(given)

    async def toolset_for(self, record: Record, metadata: Metadata) -> Toolset:
        """For a run or a resume. Each `when` is asked once, however many actions share it."""
        if not self._by_condition:
            return await self.whole_toolset_for(record, metadata)
        context, groups = run_context(record, metadata), self._by_condition.values()
        answers = await asyncio.gather(*(self.allows(actions[0], context) for actions in groups))
        refused = (each.name for group, allowed in zip(groups, answers, strict=True) if not allowed for each in group)
        return await self.whole_toolset_for(record, metadata, frozenset(refused))

    async def whole_toolset_for(self, record: Record, metadata: Metadata, but: frozenset[str] = frozenset()) -> Toolset:
        """For an undo, which asks `when` about each action that it reverses."""
        brought = await compile_in_time(record.request.tools)
        if not record.request.may_act:
            but, brought = but | self._not_for_info, tuple(tool for tool in brought if tool.catalog.look_ups)
        return replace(self._select_tools(but, brought), client_tools=metadata.client_tools)

    async def allows(self, action: Action, context: Context) -> bool:
        if not action.when:
            return True
        ask = partial(call_condition, self.registry.functions.get(action.when), context)
        return bool(await verdict(action.when, ask, action.timeout_ms, self.journal.clock))

    async def aclose(self, wait_s: float = 0) -> None:
        """Outcomes that are still to be recorded get `wait_s`."""
        await self.journal.finish_background(wait_s)
        await self._mcp_tools.aclose()
        await self._api_tools.aclose()
        await self.model.aclose()
        await self.journal.store.aclose()


def run_context(record: Record, metadata: Metadata) -> Context:
    """What holds for all of a run's functions."""
    request = record.request
    return Context(
        run_id=record.key.id,
        action_id="",
        subject=metadata.subject,
        deps=metadata.deps,
        locale=request.locale,
        time_zone=request.time_zone,
    )
