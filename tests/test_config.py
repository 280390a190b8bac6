import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator, SchemaError

import brui
from brui.testing import ScriptedModel, call

YAML = """\
tools:
  - type: function
    function:
      name: setLight
      parameters:
        type: object
        properties:
          state: {enum: [on, off]}
          from_day: {type: string, default: 2030-01-01}
          price: {type: number, multipleOf: 0.01}
actions:
  - {name: switch, message: "Lyset er slått {state}.", timeout_ms: 500, followUp: false}
decisions:
  - {tool: setLight, actions: [switch]}
examples:
inference:
  base_url: http://127.0.0.1:1/v1
  model: toy
  apiKey: ${LIGHT_KEY}
"""


def problems(config, functions=()):
    with pytest.raises(brui.ConfigError) as caught:
        brui.Setup(config, functions, model=ScriptedModel())
    return "\n".join(caught.value.problems)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_as_people_save_it(tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("LIGHT_KEY", "abc")
    (path := tmp_path / "app.yml").write_text(YAML, encoding, newline="\r\n")
    run = brui.Setup(path, {"switch": dict}, model=ScriptedModel(call("setLight", state="on", price=19.99)))
    assert run.config.inference.api_key == "abc"
    assert run.config.tools[0].function.parameters["properties"]["from_day"]["default"] == "2030-01-01"
    assert (await run("Light")).content == "Lyset er slått on."

    (path := tmp_path / "app.json").write_text(run.config.model_dump_json(), encoding)
    assert brui.Setup(str(path), {"switch": dict}).config == run.config


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.yaml", YAML, "LIGHT_KEY is not set"),
        ("a.yaml", "inference:\n  api_key: hunter2\n\tmodel: x", "line 3"),
        ("a.yaml", "inference:\n  api_key: hunter2\n  api_key: hunter2", "duplicate key"),
        ("a.yaml", "inference: {model: x, api_key: [hunter2]}", "inference.api_key"),
        ("a.yaml", "inference: {model: x, base_url: 'http://a:hunter2@b'}", "password"),
        ("a.yaml", "store: 'mysql://a:hunter2@b/c'", "not supported"),
        ("a.yaml", "- a", "mapping"),
        ("a.yaml", "", "a.yaml is empty"),
        ("a.yaml", "---\n# tools: []\n", "a.yaml is empty"),
        ("a.yaml", "inference: {model: x, base_url: 'http://a:hunter2/x@b'}", "port"),
        ("a.yaml", "actions:\n  - name: pay\n    confirm:", "confirm: it has no value"),
        ("a.yaml", "actions:\n  - name: pay\n    message: {title}", "put it in quotes"),
        ("a.yaml", "inference: {model: '${LIGHT_MODEL}'}", "LIGHT_MODEL is not set"),
        ("a.yaml", "inference: {model: x, temperature: 0}", "under `options`"),
        ("a.yaml", "inference: {gpt: {endpoint: 'http://a', model: x}}", "brui serve"),
        ("a.yaml", BOMB, "more than"),
        ("a.json", '{"tools": [], "tools": []}', "twice"),
        ("a.json", '{"tools": [,]}', "line 1"),
        ("a.json", "[" * 9999, "nests"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_says_why_and_keeps_its_secrets(tmp_path, name, text, said):
    (tmp_path / name).write_text(text)
    found = problems(tmp_path / name)
    assert said in found
    assert "hunter2" not in found


def test_one_error_lists_every_mistake():
    schema = {"type": "object", "properties": {"name": {"type": "string"}}}
    config = {
        "tools": [
            {"function": {"name": "greet", "parameters": schema}},
            {"function": {"name": "idle", "parameters": {"properties": {"a": {"type": "text"}}}}},
        ],
        "actions": [
            {"name": "hello", "args": ["nam"], "mesage": "x", "timeoutMs": 0},
            {"name": "wave", "message": "{nme} {name!r}", "undo": "unwave"},
        ],
        "decisions": [{"tool": "greet", "actions": ["hello", "wave", "bow"]}, {"tool": "gret", "actions": ["wave"]}],
        "maxRound": 3,
        "inference": {"base_url": "localhost:8000", "model": "m"},
        "examples": [{"text": "Hi", "calls": [{"name": "greet", "arguments": {"name": 1}}]}],
        "phrases": {"failed": "Oops."},
    }
    found = problems(config, {"helo": dict, "wave": dict})
    for expected in [
        "maxRound: unknown key. Did you mean 'maxRounds'?",
        "actions[0].mesage: unknown key. Did you mean 'message'?",
        "actions[0].timeoutMs: should be greater than 0",
        "inference.base_url: should be a full address",
        "phrases.failed: should hold {action}",
        "tools[1].function.parameters: not a valid JSON Schema at properties.a.type",
        "tools[1]: a call of 'idle' would do nothing",
        "decisions[0].actions: there is no action 'bow'",
        "decisions[1].tool: there is no tool 'gret'. Did you mean 'greet'?",
        "actions[0].args: the tool 'greet' has no argument 'nam'",
        "actions[1].message: nothing can fill {nme}. Did you mean 'name'?",
        "nothing can fill {name!r}",
        "actions[0]: there is no function 'hello'. Did you mean 'helo'?",
        "actions[1]: there is no function 'unwave'",
        "examples[0]: arguments.name",
    ]:
        assert expected in found


def one_tool(parameters):
    return {
        "tools": [{"function": {"name": "t", "parameters": parameters}}],
        "actions": [{"name": "a"}],
        "decisions": [{"tool": "t", "actions": ["a"]}],
    }


async def test_a_ref_reaches_neither_network_nor_disk(chat_server, tmp_path):
    (file := tmp_path / "schema.json").write_text(json.dumps({"type": "string"}))
    for ref in (chat_server.url, file.as_uri(), "#/$defs/missing"):
        assert "points at nothing" in problems(one_tool({"properties": {"a": {"$ref": ref}}}), {"a": dict})
    assert chat_server.requests == []


@pytest.mark.parametrize(
    ("parameters", "said"),
    [
        ({"$ref": "#"}, "itself"),
        ({"type": "string"}, "type: object"),
        ({"properties": {"ab": {}}, "required": ["abc"]}, "'ab'"),
    ],
)
def test_schemas_that_cannot_work(parameters, said):
    assert said in problems(one_tool(parameters), {"a": dict})


@pytest.mark.parametrize(
    ("name", "good"),
    [("date-time", "2030-01-01T10:00"), ("time", "00:00"), ("uri", "https://example.com"), ("email", "a@b.c")],
)
async def test_formats_are_checked(name, good):
    model = ScriptedModel(call("t", a="next tuesday"), call("t", a=good), "Done.")
    result = await brui.Setup(one_tool({"properties": {"a": {"format": name}}}), {"a": dict}, model=model)("Go")
    assert [action.result for action in result.actions] == [{"a": good}]


KEYWORDS = "type properties items anyOf not required enum minimum minLength pattern $defs dependencies default a"
SCHEMAS = st.recursive(
    st.sampled_from([True, -1, 2, "string", "(", ["a", "a"], {}]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYWORDS.split()), inner, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(KEYWORDS.split()), SCHEMAS)
def test_a_schema_is_refused_just_when_the_official_metaschema_refuses_it(keyword, rule):
    parameters = {"properties": {"a": {keyword: rule}}}
    try:
        Draft202012Validator.check_schema(parameters)
    except SchemaError:
        assert "not a valid JSON Schema at properties.a" in problems(one_tool(parameters), {"a": dict})
    else:
        assert brui.Setup(one_tool(parameters), {"a": dict}, model=ScriptedModel()).config.tools


def test_a_wrong_address_is_not_taken_for_openai(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(brui.ConfigError) as caught:
        brui.Setup({"inference": {"base_url": "localhost:11434/v1", "model": "m"}})
    assert [problem.partition(":")[0] for problem in caught.value.problems] == ["inference.base_url"]


def test_slips_that_would_only_show_in_a_run():
    def t():
        pass

    assert "os.environ" in problems({"inference": {"model": "m", "api_key": "${KEY}"}})
    assert "Pass them as a list" in problems({}, {"t": t})
    assert "'t' is taken by a tool" in problems(one_tool({}) | {"actions": [{"name": "a", "type": "client"}]}, [t])
    with pytest.raises(brui.ConfigError, match="message="):
        brui.action("Done.")


async def test_a_token_in_the_path_of_an_address_is_not_shown(tmp_path, monkeypatch):
    monkeypatch.setenv("GATEWAY_TOKEN", token := "k3y" * 8)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/${{GATEWAY_TOKEN}}/v1"
        (file := tmp_path / "a.yaml").write_text(f"inference: {{model: m, maxRetries: 0, base_url: '{url}'}}")
        async with brui.Setup(file) as run:
            error = (await run("Hi")).error
    assert "/***/v1/chat/completions" in error and token not in error + repr(run.config)
