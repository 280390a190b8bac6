import subprocess
import sys

import pytest

WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["onnxruntime", "numpy", "huggingface_hub", "llguidance", "tokenizers", "psutil"]))
from brui.cli import main
main()
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("app.py", "import brui\ndef add(): ...\nrun = brui.Setup({}, [add])"),
        ("app.py", "import brui\nrun = brui.Setup({'inference': {'local': 'owner/model'}})"),
        ("app.yaml", "inference: {local: owner/model}"),
    ],
    ids=["default", "named", "file"],
)
def test_check_needs_no_models_extra(tmp_path, name, content):
    (file := tmp_path / name).write_text(content)
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA, "check", file], capture_output=True, text=True)
    assert (done.returncode, done.stderr, "is valid" in done.stdout) == (0, "", True)
