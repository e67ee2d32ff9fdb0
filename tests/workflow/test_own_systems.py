"""`prompted` and a project's own systems, through DVC."""

import pytest

from tests.own_systems import read_documented_system
from tests.tiny_causal import save_causal_model

pytestmark = pytest.mark.slow

KB_SYSTEM = """from wording import OPENING

def generate_questions(examples, model_directory):
    return [f"{OPENING} {example['subject_name']}?" for example in examples]
"""


def test_an_edit_reruns_only_the_system_that_reads_it(project, tmp_path):
    (systems := project.directory / "systems").mkdir()
    (systems / "cloze.py").write_text(read_documented_system())
    (systems / "naming.py").write_text(KB_SYSTEM)
    (wording := project.directory / "wording.py").write_text("OPENING = 'Who is'")
    project.run("git", "add", "systems", "wording.py")  # the fixture's reset then removes them
    causal_model = save_causal_model(tmp_path)
    with project.edit_params() as params:
        params["squad"]["variants"] = ["base", "prompted", "cloze"]
        params["kb"]["systems"] = ["select", "prompted", "naming"]
        for track in ("squad", "kb"):
            params[track]["prompted"].update(model=causal_model, shots=1, max_tokens=4)
    targets = ["squad_evaluate", "kb_evaluate"]
    first_stages = " ".join(project.list_run_stages("repro", *targets))
    assert "base" not in first_stages and "select" not in first_stages
    assert set(project.read_json("results/squad.json")["test"]) == {"base", "prompted", "cloze"}
    predictions = project.read_table("kb/predictions/predicate-0-naming")
    assert set(predictions.prediction_placeholder) == {"who is [S] ?"}
    assert "dev_loss" not in project.read_json("results/stages/squad_train@cloze.json")

    (systems / "cloze.py").write_text(read_documented_system().replace("[:8]", "[:1]") + "\n")
    wording.write_text("OPENING = 'Where is'")
    assert project.list_run_stages("exp", "run", "--temp", *targets) == {
        *(f"squad_{step}_seed@cloze-{seed}" for step in ("train", "generate") for seed in (0, 1)),
        "squad_generate@cloze",
        "squad_evaluate",
        "kb_train@predicate-0-naming",
        "kb_generate@predicate-0-naming",
        "kb_evaluate",
    }
