"""A project made by the installed wheel, outside the checkout, and run with a tiny backbone."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
import transformers
from ruamel.yaml import YAML

from tests.declarations import ROOT


class Project:
    def __init__(self, directory, site):
        self.directory, self.site = directory, site

    def start(self, *command, **environment):
        # Without Java on the path, scoring does not wait for METEOR to load.
        tools = [self.site / "bin", Path(sys.executable).parent, self.site.parent / "bin"]
        paths = {"PATH": os.pathsep.join(map(str, tools)), "PYTHONPATH": str(self.site)}
        return subprocess.Popen(
            command,
            cwd=self.directory,
            env=os.environ | paths | {"ASKMILL_WORKERS": "1"} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *command, check=True, **environment):
        with self.start(*command, **environment) as process:
            output = process.stdout.read()
        assert (process.returncode == 0) == check, output
        return output

    def list_run_stages(self, *arguments, **environment):
        """Return the data and model stages that a DVC command runs."""
        output = self.run("dvc", *arguments, **environment)
        names = re.findall(r"Running stage '(.+?)(?:@on)?'", output)
        # `start` leaves Java off the path, so every run probes for it.
        return {name for name in names if not name.endswith(("fingerprint", "find_java@java"))}

    @contextmanager
    def edit_library(self, module, old, new):
        """Replace text in the installed package, as an upgrade does, and then restore it."""
        path = self.site / "askmill" / module
        source = path.read_text()
        assert old in source
        path.write_text(source.replace(old, new))
        try:
            yield
        finally:
            path.write_text(source)

    def commit(self):
        self.run("git", "config", "user.name", "Test")
        self.run("git", "config", "user.email", "test@example.org")
        self.run("git", "add", ".")
        self.run("git", "commit", "-m", "Baseline")

    @contextmanager
    def edit_params(self):
        values = YAML().load(self.directory / "params.yaml")
        yield values
        YAML().dump(values, self.directory / "params.yaml")

    def read_table(self, name):
        return pd.read_parquet(self.directory / f"data/processed/{name}.parquet")

    def read_json(self, name):
        return json.loads((self.directory / name).read_text())


def save_tiny_backbone(directory):
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 16, "num_layers": 4, "num_decoder_layers": 1}
    config = transformers.T5Config(decoder_start_token_id=0, num_heads=2, **sizes)
    transformers.set_seed(0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(directory)
    transformers.AutoTokenizer.from_pretrained("google-t5/t5-small").save_pretrained(directory)


def install_package(requirement, site):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site]
    subprocess.run([*pip, requirement], check=True)


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """With `source`, the working tree as a repository, and `site`, its wheel installed."""
    workspace = tmp_path_factory.mktemp("workflow")
    (workspace / "bin").mkdir()
    for tool in ("cp", "git", "sh"):
        (workspace / "bin" / tool).symlink_to(shutil.which(tool))
    list_command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(list_command, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).exists():
            (workspace / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, workspace / "source" / name)
    source = Project(workspace / "source", workspace / "site")
    source.run("git", "init")
    source.commit()
    source.run(sys.executable, "-m", "build", "--wheel", "--outdir", workspace)
    install_package(*workspace.glob("*.whl"), workspace / "site")
    save_tiny_backbone(workspace / "backbone")
    return workspace


@pytest.fixture(scope="session")
def new_project(workspace):
    def create_project(name, *options, requirement=None):
        site = workspace / (f"{name}-site" if requirement else "site")
        if requirement:
            install_package(requirement, site)
        Project(workspace, site).run("askmill", "init", name, *options)
        project = Project(workspace / name, site)
        with project.edit_params() as params:
            squad, kb = params["squad"], params["kb"]
            squad["backbone"] = kb["pretrained"]["backbone"] = str(workspace / "backbone")
            for section in (squad, kb["pretrained"]):
                section["training"].update(epochs=1, batch_size=32, dropout=0.0)
                section["decoding"]["max_tokens"] = 4
            kb["training"]["epochs"] = kb["transe"]["epochs"] = 5
        return project

    return create_project


@pytest.fixture(scope="session")
def reproduced(new_project):
    project = new_project("both")
    with project.edit_params() as params:
        params["squad"]["seeds"] = [0, 1]
    test = project.directory / "data/sample/squad/test.json"
    markup = '"question": "</script><img src=x onerror=document.title=1>'
    test.write_text(test.read_text().replace('"question": "', markup, 1))
    project.run("dvc", "repro")
    project.commit()
    return project


@pytest.fixture
def project(reproduced):
    yield reproduced
    reproduced.run("git", "reset", "--hard")
    reproduced.run("dvc", "checkout", "--force")
