import pytest

from brui import ConfigError
from brui_server import create_app
from tests.server.servers import AUTH, CHAT, KEY, REPOSITORY, ask

URL = "http://localhost:1/v1/chat/completions"


async def test_the_repositorys_config_loads_without_any_upstream_key(servers, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    client = await servers.serve(create_app(config=REPOSITORY / "config.yaml", api_key=KEY), AUTH)
    names = [model["id"] for model in (await client.get("/v1/models")).json()["data"]]
    assert names == ["envoy-default", "ollama", "vllm", "openai"]


async def test_an_original_file_with_anchors_notes_and_bare_numbers_starts(servers, tmp_path, caplog):
    upstream = await servers.upstream()
    (file := tmp_path / "config.yaml").write_text(
        f"""
        version: 2
        x-headers: &headers {{X-Tenant: 0123, X-Version: 2024-06-01, X-Flag: True, X-Copied: a\xa0b, X-Empty: }}
        defaults: &defaults {{endpoint: '{upstream.url}', headers: *headers}}
        inference:
          main: {{<<: *defaults, model: 3.10, provider: openai, label: hunter2}}
        limits: {{maxBodyBytes: 1_000, idleTimeoutMs: 1e5}}
        transcribe: {{earlyRecognition: false, silenceThreshold: .1}}
    """,
        encoding="utf-8",
    )
    client = await servers.serve(create_app(config=file, api_key=KEY), AUTH)
    ignored = [record.args[0] for record in caplog.records if record.levelname == "WARNING"]
    assert ignored == ["version", "defaults", "inference.main.provider", "inference.main.label"]
    assert (await client.post(CHAT, json=ask())).status_code == 200
    sent = [upstream.requests[0].headers[f"X-{name}"] for name in ("Tenant", "Version", "Flag", "Copied", "Empty")]
    assert (upstream.bodies[0]["model"], sent) == ("3.10", ["0123", "2024-06-01", "True", "a b", ""])


def test_a_base_url_as_an_endpoint_gets_a_warning(caplog):
    create_app(config={"inference": {"a": {"endpoint": "http://localhost:1/v1/"}, "b": {"endpoint": URL}}}, public=True)
    assert [record.args for record in caplog.records] == [("inference.a.endpoint",)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("inferense: {}", "inferense: unknown key. Did you mean 'inference'?"),
        (f"inference: {{a: {{endpiont: '{URL}'}}}}", "inference.a.endpiont: unknown key. Did you mean 'endpoint'?"),
        ("inference: {a: {model: m}}", "inference.a: add `endpoint`"),
        (f"inference: {{base_url: '{URL}', model: m}}\ntools: []", "looks like an application's configuration"),
        ("limits: {maxBodyBytes: 32MB}", "limits.maxBodyBytes: should be a valid integer"),
        ("inference: {a: }", "inference.a: should be a mapping"),
        ("inference: {a: {endpoint: 'localhost:1?key=hunter2'}}", "inference.a.endpoint: should be a full URL"),
        ("inference: {a: {endpoint: 'http://a:port'}}", "inference.a.endpoint: should be a full URL"),
        ("inference: {a: {endpoint: '${BASE}/v1'}}", "inference.a.endpoint: variables are expanded in headers only"),
        (f"inference: {{a: {{endpoint: '{URL}', local: m}}}}", "inference.a.endpoint: has no meaning with `local`"),
        ("inference: {a: {local: m, fallback: [bb]}, b: {local: m}}", "not another target. Did you mean 'b'?"),
        ("inference: {a: {local: m, fallback: [a]}}", "inference.a.fallback: 'a' is not another target"),
        (f"inference: {{a: {{endpoint: '{URL}', headers: {{Bearer hunter2}}}}}}", "inference.a.headers: entry 1"),
        ("orgins: [https://a.example]", "orgins: unknown key. Did you mean 'origins'?"),
        ("limits:\nmaxBodyBytes: 1", "maxBodyBytes: unknown key"),
        ("limits: {note: 1}", "limits.note: unknown key"),
        (f"inference: {{a: {{endpoint: '{URL}', origins: []}}}}", "inference.a.origins: unknown key"),
        (f"inference: {{a: {{endpoint: '{URL}', headers: {{X-Key: []}}}}}}", "inference.a.headers.X-Key: should be"),
        ("inference: {a: {endpoint: 'http://u:hunter2@a', headers: {authorization: b}}}", "Keep one."),
        ("origins: ['*']", "origins[0]: should be an origin"),
        ("origins: [https://a.example/page]", "origins[0]: should be an origin"),
        ("limits: {maxBodyBytes: 0}", "limits.maxBodyBytes: should be greater than 0"),
        ("inference:\n  a: [\n    key: hunter2", "line 3"),
    ],
)
def test_a_broken_config_names_the_key_and_the_fix(tmp_path, text, expected):
    (file := tmp_path / "config.yaml").write_text(text)
    with pytest.raises(ConfigError) as raised:
        create_app(config=file, public=True)
    assert expected in str(raised.value)
    assert "hunter2" not in str(raised.value)
