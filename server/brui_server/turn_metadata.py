"""Joins what a client says about a turn with what the application's `metadata(subject)` says."""

from collections import ChainMap
from dataclasses import replace
from typing import Any

from brui.errors import UsageError
from brui.runtime import Metadata
from brui.runtime.inputs import MetadataLike, read_caller_tools, read_options


def joined(client: Metadata, given: MetadataLike) -> Metadata:
    """The application has the last word. Either of them may ask for Info mode."""
    own = read_options(Metadata, given)
    if own.run_id or own.conversation_history or own.subject not in (None, client.subject):
        raise UsageError("create_app's metadata cannot set subject, run_id or conversation_history. Leave them out.")
    tools = {tool.name: tool for each in (client, own) for tool in read_caller_tools(each.tools)}
    handlers: list[Any] = [own.client_tools, client.client_tools]  # the client's come and go during a turn
    return replace(
        client,
        interaction_mode="Info" if own.interaction_mode == "Info" else client.interaction_mode,
        context=_both(client.context, own.context),
        deps=client.deps if own.deps is None else own.deps,
        instructions=own.instructions or client.instructions,
        locale=own.locale or client.locale,
        time_zone=own.time_zone or client.time_zone,
        tools=tuple(tools.values()),
        client_tools=ChainMap(*handlers),
    )


def _both(clients: Any, own: Any) -> Any:
    if clients is None or own is None:
        return clients if own is None else own
    return clients | own if isinstance(clients, dict) and isinstance(own, dict) else [clients, own]
