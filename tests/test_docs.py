"""Runs the Python blocks of each page, in order, as one script."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.speech.sounds import STEADY_VOICE
from tests.support import require

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NEED_A_MODEL = {"README.md", "speech.md"}
RUNNER = """
import ast, asyncio, sys
code = compile(sys.stdin.read(), "page.py", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
if running := eval(code, globals()):
    asyncio.run(running)
"""


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    if page.name in NEED_A_MODEL:
        require(os.environ.get("CI"), "these examples download a model; set CI=true to run them")
    done = subprocess.run(
        [sys.executable, "-c", RUNNER],
        input="\n".join([STEADY_VOICE if page.name == "speech.md" else "", *blocks(page)]),
        cwd=tmp_path,
        text=True,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
