import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from askmill.config.params import read_yaml
from askmill.config.profiles import write_yaml
from askmill.project.scaffold import create_project
from askmill.scoring import meteor, metrics
from askmill.scoring.metrics import Item, score_items

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="Java is not installed")
PREDICTION, REFERENCE = "who built the café in iğdır ?", "who opened the café in iğdır ?"
METEOR_IN_ENGLISH_LOCALE = 39.873466


def compute_meteor():
    return score_items([Item(PREDICTION, [REFERENCE])])["meteor"]


@pytest.mark.parametrize("script", [None, "exit 1", "echo Unable to locate a Java Runtime >&2"])
def test_without_a_working_java_meteor_is_null(save, tmp_path, monkeypatch, capsys, script):
    if script:
        save("java", f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    # Bypass the caches, which hold the results for the real Java.
    monkeypatch.setattr(meteor, "is_java_available", meteor.is_java_available.__wrapped__)
    monkeypatch.setattr(metrics, "start_meteor", cache(meteor.start_meteor.__wrapped__))
    assert [compute_meteor(), compute_meteor()] == [None, None]
    assert capsys.readouterr().err.count("METEOR is null") == 1


@needs_java
def test_meteor_does_not_depend_on_the_locale(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=de")
    monkeypatch.setenv("_JAVA_OPTIONS", "-Duser.language.format=tr")
    meteor.start_meteor.cache_clear()  # later tests reuse this process, which is slow to start
    assert compute_meteor() == pytest.approx(METEOR_IN_ENGLISH_LOCALE)


@needs_java
def test_the_reduced_paraphrase_table_gives_the_same_score():
    items = [
        Item(
            "what is the common fisheries policy of the u.s. ?", ["who runs the cfp in america ?"]
        ),
        Item("Where was the well-known CAFÉ set up?", ["where was the famous café established ?"]),
    ]
    assert score_items(items, reuses_meteor=False) == score_items(items)
    with gzip.open(meteor.start_meteor(("cfp common fisheries",)).meteor_p.args[-1], "rt") as table:
        assert "common fisheries\ncfp\n" in table.read()


@needs_java
@pytest.mark.slow
def test_scoring_reruns_once_after_java_is_installed(tmp_path):
    create_project(project := tmp_path / "project", None, None)
    (tools := tmp_path / "bin").mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    params = read_yaml(project / "params.yaml")
    params["kb"].update(systems=["select"], score_on=["test"])
    params["kb"]["transe"]["epochs"] = 1
    write_yaml(params, project / "params.yaml")

    def reproduce():
        path = os.pathsep.join([str(Path(sys.executable).parent), str(tools)])
        command = ["dvc", "repro", "kb_evaluate"]
        output = subprocess.check_output(command, cwd=project, env=os.environ | {"PATH": path})
        results = json.loads((project / "results/kb.json").read_text())
        return output, results["test"]["predicate"]["select"]["restored"]["meteor"]

    assert reproduce()[1] is None
    assert b"Running stage 'kb_evaluate" not in reproduce()[0]
    (tools / "java").symlink_to(shutil.which("java"))
    assert reproduce()[1] > 0
    assert re.findall(rb"Running stage '(.+)'", reproduce()[0]) == [b"fingerprint"]
