"""Fits the default model's doubt on the applications of `tuning/` that its adapter has not seen. It needs scikit-learn.

The model proposes calls for each case, and a logistic regression learns to tell the right proposals from the wrong.
A second one learns to tell a report of what was done from a command.
The figures that it prints are from applications that were left out of each fit.
"""

import argparse
import json
import pickle
from pathlib import Path

import apps
import numpy as np
from answer import request_of
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, LeaveOneGroupOut, cross_val_predict
from teaching import HELD_OUT, lesson_of

from brui.cli.scoring import judge
from brui.inference.local import DEFAULT_MODEL, doubt
from brui.inference.local.conversation import read_conversation
from brui.inference.local.decision import lacking_value
from brui.inference.local.encoder import Encoder
from brui.inference.local.evidence import Evidence
from brui.inference.local.files import cache_folder, find_model
from brui.inference.local.names import ENCODER
from brui.inference.local.onnx.engine import OnnxEngine
from brui.inference.local.proposal import propose
from brui.inference.local.tools import read_tools

COST_OF_A_WRONG_CALL = 2
"""In right calls that are asked about needlessly."""
COMMANDS_TAKEN_FOR_REPORTS = 0.02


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
    """For each case whose calls reach the doubt: the case, its signs and whether it is right."""
    for case, proposal in zip(cases, proposed, strict=True):
        evidence = Evidence(read_conversation(request_of(case).messages))
        if proposal.lines and not proposal.cut_off and not lacking_value(proposal, evidence):
            calls = [{"name": line.call.name, "arguments": line.call.arguments} for line in proposal.lines]
            is_right = judge(calls, case["expected"], any_order=True) == "right"
            yield case, doubt.signs(proposal, evidence), is_right


def fit_plans(file):
    cases = [case for case in apps.cases("tuning") if case["app"] in HELD_OUT]
    judged, named, right = zip(*examples(cases, proposals(cases, file)), strict=True)
    signs, right = np.array([list(each.values()) for each in named], float), np.array(right)
    model, groups = LogisticRegression(max_iter=2000), [case["app"] for case in judged]
    scores = cross_val_predict(model, signs, right, groups=groups, cv=LeaveOneGroupOut(), method="decision_function")
    least = np.log(COST_OF_A_WRONG_CALL)  # the log odds at which running and asking cost the same
    runs = scores >= least
    rightly_none = sum(not case["expected"] for case in cases) - sum(runs & [not case["expected"] for case in judged])
    print(
        f"{len(cases)} cases: {(rightly_none + sum(runs & right)) / len(cases):.1%} right, "
        f"{sum(runs & ~right) / len(cases):.1%} wrong; area under the ROC curve {roc_auc_score(right, scores):.3f}"
    )
    model.fit(signs, right)
    weights = dict(zip(named[0], model.coef_[0].round(3).tolist(), strict=True))
    return {"weights": weights, "threshold": round(least - model.intercept_[0], 3)}


def fit_reports():
    """On the sentences' meanings alone, so the adapter's cases can serve too."""
    cases = [case for case in apps.cases("tuning") if case["kind"] == "report" or case["expected"]]
    vector = Encoder(find_model(ENCODER)).vector
    meanings = np.array([vector(case["text"]) for case in cases])
    is_report, groups = np.array([not case["expected"] for case in cases]), [case["app"] for case in cases]
    model = LogisticRegression(alpha=0.1, class_weight="balanced", max_iter=2000)
    scores = cross_val_predict(model, meanings, is_report, groups=groups, cv=GroupKFold(10), method="decision_function")
    least = np.quantile(scores[~is_report], 1 - COMMANDS_TAKEN_FOR_REPORTS)
    print(f"{is_report.sum()} reports among {len(cases)} sentences: {(scores[is_report] >= least).mean():.0%} found")
    model.fit(meanings, is_report)
    weights = model.coef_[0].astype(float).round(3).tolist()
    return {"weights": weights, "threshold": round(float(least - model.intercept_[0]), 3)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--proposals", type=Path, help="a file to keep the model's proposals in")
    parser.add_argument("--only", choices=["plan", "report"])
    options = parser.parse_args()
    fitted = json.loads(doubt.FITTED.read_bytes())
    if options.only != "plan":
        fitted["report"] = fit_reports()
    if options.only != "report":
        fitted["plan"] = fit_plans(options.proposals)
    doubt.FITTED.write_text(json.dumps(fitted) + "\n")
