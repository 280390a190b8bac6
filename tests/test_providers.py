import subprocess
import sys

import pytest

from brui import create_provider, has_provider, list_providers, register_provider
from brui.errors import ConfigError, UsageError


def test_the_built_in_ones_are_listed():
    speech = {"whisper", "transcription-api", "piper", "speech-api", "silero", "webrtc"}
    assert speech | {"local", "openai"} <= set(list_providers())


def test_each_user_gets_an_instance_of_its_own():
    register_provider("test-notes", dict)
    assert has_provider("test-notes")
    assert create_provider("test-notes", name="a") == {"name": "a"}
    assert create_provider("test-notes") is not create_provider("test-notes")
    assert create_provider("silero") is not create_provider("silero")


def test_a_taken_name_and_an_unknown_one_are_refused():
    with pytest.raises(UsageError, match="already exists"):
        register_provider("whisper", dict)
    with pytest.raises(ConfigError, match="Did you mean 'whisper'"):
        create_provider("wisper")


def test_a_package_adds_one_by_an_entry_point_and_listing_loads_none(tmp_path):
    info = tmp_path / "plugin-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugin\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[brui.providers]\nfraction = fractions:Fraction\n")
    script = (
        "import brui, sys; brui.list_providers();"
        "print(brui.create_provider('fraction', numerator=3), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "3 False\n"
