"""From a document to tools."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import brui
from tests.openapi.apis import UNUSED, document, json_body, parameter, schemas, setup

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
OK = {"responses": {}}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def arguments_of(body, version="3.1.0", method="post", **components):
    paths = {"/x": {method: {"operationId": "x", **json_body(body)}}}
    return schemas(document(paths, version, components={"schemas": components}))["x"]


def accepts(schema, arguments):
    return Draft202012Validator(schema).is_valid(arguments)


def test_names():
    paths = {
        "/items/{item_id}": {"get": {"operationId": "read_item_items__item_id__get"}, "put": OK},
        "/items": {"get": {"operationId": "items_get"}, "post": {"operationId": "items/create one"}},
        "/a": {"get": {"operationId": "list_a_get"}},
        "/b": {"get": {"operationId": "list_b_get"}},
    }
    assert list(schemas(document(paths))) == [
        *("read_item", "put_items_item_id", "items_get", "items_create_one", "get_a", "get_b")
    ]
    alike = schemas(document({path: {"get": OK} for path in ("/c", "/c/", "/" + "d" * 70, "/" + "d" * 71)}))
    assert (len(alike), max(map(len, alike))) == (4, 64)


@pytest.mark.parametrize(
    ("include", "names"),
    [
        (["notes"], ["add"]),
        (["get /*"], ["get_notes", "get_users_id"]),
        (["* /users/{id}", "ad*"], ["add", "get_users_id"]),
        ([], []),
    ],
)
def test_include(include, names):
    paths = {"/notes": {"get": OK, "post": {"operationId": "add", "tags": ["notes"]}}, "/users/{id}": {"get": OK}}
    assert list(schemas(document(paths), include=include)) == names


@pytest.mark.parametrize(
    ("source", "options", "said"),
    [
        (document({"/notes": {"get": OK}}), {"include": ["get_note"]}, "Did you mean 'get_notes'"),
        (document({}), {"include": "notes"}, "should be a list"),
        (document({}, servers=[{"url": "https://elsewhere.example/v1"}]), {"base_url": None}, "example.com/v1"),
        (document({}), {"headers": {"X-Key": "a\r\nb"}}, "one line"),
        ({"paths": {}}, {}, "neither OpenAPI 3 nor Swagger 2"),
        ("absent.yaml", {}, "cannot read absent.yaml"),
        (5, {}, "not int"),
    ],
)
def test_mistakes_name_their_cause(source, options, said):
    with pytest.raises(brui.ConfigError, match=said):
        schemas(source, **options)


def test_two_apis_with_one_name_need_a_prefix():
    api = {"document": document({"/health": {"get": OK}}), "baseUrl": UNUSED}
    with pytest.raises(brui.ConfigError, match=r"'get_health' is taken.*prefix"):
        setup([], openapi={"a": api, "b": api})
    assert len(setup([], openapi={"a": api, "b": api | {"prefix": "b_"}}).config.tools) == 2


def test_reads_are_look_ups_and_the_rest_asks_unless_actions_says_otherwise():
    paths = {
        "/a": dict.fromkeys(["get", "head", "post", "delete"], OK),
        "/b": dict.fromkeys(["get", "post", "put"], OK),
    }
    actions = [{"name": "get_b", "readOnly": False}, {"name": "post_b", "readOnly": True}]
    actions += [{"name": "put_b", "skipConfirmation": True}]
    run = setup(brui.openapi(document(paths), base_url=UNUSED), actions=actions)
    assert {each.name for each in run.config.actions if each.read_only} == {"get_a", "head_a", "post_b"}
    assert {each.name for each in run.config.actions if each.confirm} == {"post_a", "delete_a", "get_b"}


def test_parameters_and_body_are_one_flat_object():
    body = {"properties": {"id": NUMBER, "made": {"readOnly": True}, "name": TEXT}, "required": ["made", "name"]}
    operation = {"parameters": [parameter("page[size]"), parameter("sid", "cookie")], **json_body(body)}
    [schema] = schemas(document({"/x/{id}": {"parameters": [parameter("id", "path")], "put": operation}})).values()
    assert (list(schema["properties"]), schema["required"]) == (["id", "page_size", "body_id", "name"], ["id", "name"])
    assert not accepts(schema, {"id": "1", "name": "a", "nmae": "b"})


def test_the_model_is_offered_no_credential_and_no_given_header():
    names = ["Authorization", "X-Api-Key", "X-Pin", "X-Team", "X-User-Id", "Host", "Idempotency-Key", "If-Match"]
    parameters = [*(parameter(name, "header") for name in names), parameter("code")]
    keys = {"a": {"type": "apiKey", "in": "header", "name": "x-pin"}, "b": {"type": "apiKey", **parameter("code")}}
    source = document({"/x": {"get": {"parameters": parameters}}}, components={"securitySchemes": keys})
    assert list(schemas(source, headers={"x-team": "a"})["get_x"]["properties"]) == ["If-Match"]
    assert schemas(source, headers=lambda context: {})["get_x"]["properties"] == {}


def test_3_0_keywords_keep_their_meaning():
    properties = {
        "count": {"type": "integer", "minimum": 0, "exclusiveMinimum": True},
        "size": {"nullable": True, "allOf": [ref("Size")]},
        "code": {"type": "string", "pattern": "(", "required": True, "maxLength": "9", "example": "A"},
    }
    schema = arguments_of({"properties": properties}, "3.0.3", Size={"type": "string", "enum": ["s", 1]})
    assert accepts(schema, {"count": 1, "size": None}) and accepts(schema, {"size": "1"})
    assert not accepts(schema, {"count": 0}) and not accepts(schema, {"size": "m"})
    assert schema["properties"]["code"] == TEXT


def test_a_union_has_the_properties_of_all_and_requires_what_all_do():
    def kind(name, own):
        return {"allOf": [ref("Pet"), {"properties": {"kind": {"const": name}, own: NUMBER}, "required": [own]}]}

    pet = {"oneOf": [ref("Cat"), ref("Dog")], "properties": {"kind": TEXT, "name": TEXT}, "required": ["kind"]}
    components = {"Pet": pet, "Cat": kind("cat", "lives"), "Dog": kind("dog", "tricks")}
    schema = arguments_of(ref("Pet"), **components)
    assert (set(schema["properties"]), schema["required"]) == ({"kind", "name", "lives", "tricks"}, ["kind"])
    assert schema["properties"]["kind"]["enum"] == ["cat", "dog"]
    assert set(arguments_of(ref("Cat"), **components)["required"]) == {"kind", "lives"}


def test_a_partial_update_shows_no_defaults():
    body = {"properties": {"public": {"type": "boolean", "default": False}}}
    shown = ["default" in arguments_of(body, method=method)["properties"]["public"] for method in ("post", "patch")]
    assert shown == [True, False]


def test_recursion_ends_and_deeper_values_pass():
    schema = arguments_of(ref("Node"), Node={"properties": {"name": TEXT, "parts": {"items": ref("Node")}}})
    tree = {"name": "leaf"}
    for _ in range(10):
        tree = {"name": "node", "parts": [tree]}
    assert accepts(schema, tree) and not accepts(schema, {"parts": [{"name": 1}]})


def test_a_densely_linked_document_gives_small_tools():
    models = {f"M{n}": {"properties": {f"p{m}": ref(f"M{m}") for m in range(40)}} for n in range(40)}
    schema = arguments_of(ref("M0"), **models)
    assert (len(schema["properties"]), len(json.dumps(schema)) < 10_000) == (40, True)


@pytest.mark.parametrize(
    ("broken", "said"),
    [
        ({"post": json_body({"$ref": "other.json#/Thing"})}, "leaves the document"),
        ({"post": json_body({"properties": {"a": ref("Gone")}})}, "points at nothing"),
        ({"$ref": "paths.yaml"}, "leaves the document"),
        ({"get": {"parameters": [{"$ref": "#/paths/~1bad/get/parameters/0"}]}}, "back to itself"),
        ({"get": {"parameters": [{"name": "a"}]}}, "no `in`"),
        ({"post": {"requestBody": {"content": {"application/xml": {"schema": {"type": "object"}}}}}}, "cannot write"),
        ({"get": None}, "not described"),
    ],
)
def test_an_unusable_operation_is_left_out_with_a_warning(broken, said, caplog):
    assert list(schemas(document({"/bad": broken, "/good": {"get": OK}}))) == ["get_good"]
    assert "/bad" in caplog.text and said in caplog.text


def test_yaml_as_people_write_it(tmp_path):
    (tmp_path / "api.yaml").write_text(
        "swagger: 2.0\npaths:\n  /x:\n    get:\n      summary: a\n      summary: b\n      responses: {200: {}}\n"
        "      parameters:\n      - {name: on, in: query, type: string, enum: [no, 2024-01-01, =]}\n",
        "utf-8-sig",
    )
    assert schemas(tmp_path / "api.yaml")["get_x"]["properties"]["on"]["enum"] == ["no", "2024-01-01", "="]


WORDS = "type properties items required enum const anyOf oneOf allOf $ref nullable default format pattern minimum"
WORDS += " additionalProperties parameters name in schema content requestBody style query path body formData header"
WORDS += " application/json multipart/form-data object array string null file binary #/x a operationId tags consumes"
word = st.sampled_from(WORDS.split())
junk = st.recursive(
    word | st.none() | st.booleans() | st.integers(-1, 2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(word, inner, max_size=4),
    max_leaves=20,
)


@given(junk, junk, st.dictionaries(word, junk, max_size=3))
def test_no_flaw_in_one_operation_costs_the_others(operation, schema, fields):
    paths = {"/a/{a}": {"put": operation, "post": json_body(schema), "get": {"parameters": [parameter("a") | fields]}}}
    assert "get_good" in schemas(document(paths | {"/good": {"get": OK}}, x=schema))


leaf = st.sampled_from([TEXT, NUMBER, {"type": "null"}, {"const": "a"}, {"enum": [1, None]}, {**NUMBER, "minimum": 1}])
field = st.sampled_from("ab")
typed = st.recursive(
    leaf,
    lambda inner: st.one_of(
        st.fixed_dictionaries({"type": st.just("array"), "items": inner}),
        st.fixed_dictionaries({"anyOf": st.lists(inner, min_size=1, max_size=6)}),
        st.fixed_dictionaries(
            {
                "type": st.just("object"),
                "properties": st.fixed_dictionaries({"a": inner, "b": inner}),
                "required": st.lists(field, unique=True),
            }
        ),
    ),
    max_leaves=12,
)
value = st.recursive(
    st.sampled_from(["a", "b", 0, 1, None]), lambda inner: st.lists(inner, max_size=2) | st.dictionaries(field, inner)
)


@given(typed, st.lists(value, min_size=10, max_size=10))
def test_what_the_document_allows_the_tool_allows(schema, values):
    tool = arguments_of({"properties": {"v": schema}})
    assert [each for each in values if accepts(schema, each) and not accepts(tool, {"v": each})] == []
