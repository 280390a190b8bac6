"""Fits the default model's doubt on the applications of `tuning/` that its adapter has not seen. It needs scikit-learn.

The model proposes calls for each case, and a logistic regression learns to tell the right proposals from the wrong.
Its threshold is set, and its figures are taken, on applications that were left out of each fit.
"""

import argparse
import json
import pickle
from pathlib import Path

import apps
import numpy as np
from answer import request_of
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from teaching import HELD_OUT, lesson_of

from brui.cli.scoring import judge
from brui.inference.local import DEFAULT_MODEL, doubt
from brui.inference.local.conversation import read_conversation
from brui.inference.local.evidence import Evidence
from brui.inference.local.files import cache_folder, find_model
from brui.inference.local.onnx.engine import OnnxEngine
from brui.inference.local.proposal import propose
from brui.inference.local.responder import lacking_value
from brui.inference.local.tools import read_tools

COST_OF_A_WRONG_CALL = 2.5
"""In right calls that are asked about needlessly."""
STATE_SCALES = (0, 1, 2, 4, 8)
"""How much freedom the hidden states get beside the other signs. The best one is taken."""


def proposals(cases, file):
    """With a file, they are kept there, and a run that was stopped goes on where it was."""
    known = pickle.loads(file.read_bytes()) if file and file.exists() else {}
    missing = sorted(
        (case for case in cases if case["id"] not in known),
        key=lambda case: json.dumps([case["tools"], case["context"]]),
    )
    engine = missing and OnnxEngine(find_model(DEFAULT_MODEL), cache_folder() / "prefixes")
    for number, case in enumerate(missing, 1):
        draft = engine.draft(lesson_of(case)[0], None)
        known[case["id"]] = propose(draft, read_tools(case["tools"]), apps.NOW, 300, must_call=False)
        if file and (number % 50 == 0 or number == len(missing)):
            file.write_bytes(pickle.dumps(known))
    return [known[case["id"]] for case in cases]


def examples(cases, proposed):
    """For each case whose calls reach the doubt: the case, its signs, its states and whether it is right."""
    for case, proposal in zip(cases, proposed, strict=True):
        evidence = Evidence(read_conversation(request_of(case).messages))
        if proposal.lines and not proposal.cut_off and not lacking_value(proposal, evidence):
            calls = [{"name": line.call.name, "arguments": line.call.arguments} for line in proposal.lines]
            is_right = judge(calls, case["expected"], any_order=True) == "right"
            yield case, list(doubt.signs(proposal, evidence).values()), doubt.states(proposal), is_right


def regression(signs, states, scale, right):
    """Weights for the signs and states as they are, and the intercept."""
    spread = np.where(signs.max(0) - signs.min(0) <= 1, 0.5, signs.std(0) + 1e-6) * 2
    fitted = LogisticRegression(max_iter=2000).fit(np.hstack([signs / spread, states * scale]), right)
    for_signs, for_states = np.split(fitted.coef_[0], [signs.shape[1]])
    return for_signs / spread, for_states * scale, fitted.intercept_[0]


def unseen_scores(signs, states, scale, right, groups):
    scores = np.zeros(len(right))
    for seen, unseen in GroupKFold(5).split(signs, right, groups):
        for_signs, for_states, intercept = regression(signs[seen], states[seen], scale, right[seen])
        scores[unseen] = signs[unseen] @ for_signs + states[unseen] @ for_states + intercept
    return scores


def fit(file):
    cases = [case for case in apps.cases("tuning") if case["app"] in HELD_OUT]
    judged, *columns = zip(*examples(cases, proposals(cases, file)), strict=True)
    signs, states, right = map(np.array, columns)
    groups = [case["app"] for case in judged]
    scores = {scale: unseen_scores(signs, states, scale, right, groups) for scale in STATE_SCALES}
    areas = {scale: round(roc_auc_score(right, each), 3) for scale, each in scores.items()}
    scale = max(areas, key=areas.get)
    print(
        f"{len(cases)} cases, {len(right)} proposals, {right.sum()} right; area under the ROC curve by scale: {areas}"
    )
    least = np.log(COST_OF_A_WRONG_CALL)  # the log odds at which running and asking cost the same
    runs = scores[scale] >= least
    rightly_none = sum(not case["expected"] for case in cases) - sum(runs & [not case["expected"] for case in judged])
    print(f"right {(rightly_none + sum(runs & right)) / len(cases):.1%}, wrong {sum(runs & ~right) / len(cases):.1%}")
    for_signs, for_states, intercept = regression(signs, states, scale, right)
    fitted = {"signs": for_signs, "states": for_states, "threshold": np.array([least - intercept])}
    save_file({name: array.astype(np.float32) for name, array in fitted.items()}, doubt.FITTED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--proposals", type=Path, help="a file to keep the model's proposals in")
    fit(parser.parse_args().proposals)
