"""The history of a turn whose reasoner has no journal."""

from brui.conversation.reasoner import result_text
from brui.events import ActionEvent, Event, Message, Text
from brui.runtime.journal.messages import NO_RESULT
from brui.values import as_text, valid_text


class Notes:
    def __init__(self, user_text: str) -> None:
        self.messages: list[Message] = [{"role": "user", "content": user_text}] if user_text else []
        self._results: dict[str, Message] = {}

    def add(self, event: Event) -> None:
        match event:
            case Text(text):
                self._assistant()["content"] += text
            case ActionEvent("action_start", state):
                function = {"name": state.action, "arguments": as_text(state.arguments)}
                self._assistant()["tool_calls"] = [{"id": state.id, "type": "function", "function": function}]
                self._results[state.id] = {"role": "tool", "tool_call_id": state.id, "content": NO_RESULT}
                self.messages.append(self._results[state.id])
            case ActionEvent("action_complete" | "action_error", state) if state.id in self._results:
                self._results[state.id]["content"] = valid_text(result_text(state, None))

    def _assistant(self) -> Message:
        if not self.messages or self.messages[-1]["role"] != "assistant":
            self.messages.append({"role": "assistant", "content": ""})
        return self.messages[-1]
