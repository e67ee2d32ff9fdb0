import pytest
from torch.testing import assert_close

from askmill.nn.model_files import MANIFEST, WEIGHTS
from askmill.nn.seq2seq.adapters import Adapter, add_adapter
from askmill.nn.seq2seq.model import QuestionModel, load_backbone
from askmill.nn.seq2seq.storage import load_question_model, save_question_model
from askmill.nn.training.loop import Trainer
from tests import tiny


@pytest.mark.parametrize("family", tiny.FAMILIES)
def test_an_adapter_alone_gives_the_model_that_was_trained(family, tmp_path):
    adapter, template, rows = (
        Adapter(str(tmp_path / "stock"), 2),
        tiny.build_model(family),
        tiny.build_rows(),
    )
    tiny.build_backbone(family).save_pretrained(adapter.backbone)
    backbone = load_backbone(adapter.backbone, dropout=0.0, freeze_embeddings=False)
    add_adapter(backbone, adapter.rank)
    model = QuestionModel(backbone, template.vocabulary, template.added).eval()
    untrained_loss = tiny.compute_loss(model, rows)
    Trainer(model, tiny.TRAINING, 0, tmp_path / "state").fit(rows, rows)
    trained_loss = tiny.compute_loss(model.cpu(), rows)
    assert trained_loss < 0.99 * untrained_loss

    save_question_model(model, tmp_path / "model", {}, adapter)
    merged = load_question_model(tmp_path / "model")
    assert_close(tiny.compute_loss(merged, rows), trained_loss, atol=0, rtol=2e-3)
    (tmp_path / "model" / WEIGHTS).unlink()
    assert_close(load_question_model(tmp_path / "model").state_dict(), merged.state_dict())


def test_the_weights_have_the_permissions_of_their_sibling_files(tmp_path):
    save_question_model(tiny.build_model("t5"), tmp_path / "model", {})
    modes = {path.stat().st_mode for path in (tmp_path / "model").iterdir()}
    assert modes == {(tmp_path / "model" / MANIFEST).stat().st_mode}
