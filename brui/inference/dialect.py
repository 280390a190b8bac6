"""The seam between what a provider's API says and how its bytes travel."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any, ClassVar

from brui.errors import ConfigError
from brui.events import Message
from brui.inference.quirks import Quirk
from brui.inference.reading.reader import Reader
from brui.inference.sending.tools import Offer

log = logging.getLogger("brui")

Options = dict[str, Any]


class Dialect(ABC):
    """One provider API. It does no I/O, and gets messages and options in the shape of Chat Completions."""

    reader: ClassVar[type[Reader]]
    accepted_call_id: ClassVar[re.Pattern[str] | None] = None
    refused_in_argument_names: ClassVar[re.Pattern[str] | None] = None
    own_keys: ClassVar[Collection[str]] = ()
    """What brui writes itself, beside the keys that no API's options may hold."""
    lacks: ClassVar[Collection[str]] = ()
    """The options of Chat Completions that it has nothing for."""

    @abstractmethod
    def tool(self, function: dict[str, Any]) -> dict[str, Any]: ...

    @abstractmethod
    def body(self, messages: Sequence[Message], offer: Offer, options: Options, quirks: Set[Quirk]) -> bytes:
        """It translates `options` in place. A null there removes a key that it would send."""

    def check(self, options: Mapping[str, Any]) -> None:
        if taken := sorted(options.keys() & self.own_keys):
            raise ConfigError(f"inference.options: brui sets {', '.join(taken)} itself. Remove that from options.")
        if lost := [key for key in self.lacks if options.get(key) is not None]:
            log.warning("inference.options: only `api: chat` has %s, so that is not sent.", ", ".join(lost))


def without_nulls(options: Mapping[str, Any], also_without: Collection[str] = ()) -> Options:
    return {key: value for key, value in options.items() if value is not None and key not in also_without}


def move(options: Options, old: str, section: str, new: str) -> None:
    """Moves an option into an object, in which what the developer wrote comes first."""
    if (value := options.pop(old, None)) is not None:
        options[section] = {new: value, **(options.get(section) or {})}


def rename(options: Options, old: str, new: str) -> None:
    if (value := options.pop(old, None)) is not None:
        options.setdefault(new, value)
