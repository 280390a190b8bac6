import io
import sys
from types import SimpleNamespace

import pytest

from brui.cli.talk_loop import call as talk
from brui.speech import SpeechError
from brui.testing import call
from tests.server.servers import KEY
from tests.syrinx.harness import Shop


@pytest.fixture(autouse=True)
def no_sound(monkeypatch):
    def query_devices(*wanted):
        if wanted:
            raise ValueError
        return []

    monkeypatch.setitem(
        sys.modules, "sounddevice", SimpleNamespace(query_devices=query_devices, PortAudioError=OSError)
    )


async def test_without_sound_it_goes_on_typed_and_ends_with_its_input(servers, monkeypatch, capsys):
    shop = await Shop(call("pay", amount=3)).serve(servers)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{'x' * 100_001}\nPay\n\nyes\n"))
    await talk(shop.url, KEY, None, None, headphones=False)
    shown = capsys.readouterr()
    assert (shop.done, shown.out.splitlines()[-1]) == ([3], "Paid 3.")
    assert "without a speaker" in shown.err and "without a microphone" in shown.err


@pytest.mark.parametrize("devices", [("usb", None), (None, 0)])
async def test_a_device_that_was_named_has_to_be_there(servers, devices):
    shop = await Shop().serve(servers)
    with pytest.raises(SpeechError, match="Plug one in"):
        await talk(shop.url, KEY, *devices, headphones=False)
