"""Each fast path against the plain one, on the GPU if there is one."""

import pytest
import torch
from torch.testing import assert_close
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from askmill.config.params import Network
from askmill.kb.systems import transe
from askmill.kb.systems.network import ContextNetwork
from askmill.nn.devices import select_device, use_mixed_precision
from askmill.nn.training import loop
from askmill.nn.training.loop import Trainer
from tests import tiny

DEVICE = select_device()
needs_cuda = pytest.mark.skipif(DEVICE.type != "cuda", reason="there is no CUDA device")


@pytest.fixture
def fp32(monkeypatch):
    monkeypatch.setattr("askmill.nn.devices.has_native_bf16", lambda _: False)
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        yield


@pytest.fixture
def graph_replays(monkeypatch):
    replays, replay = [], torch.cuda.CUDAGraph.replay
    monkeypatch.setattr(torch.cuda.CUDAGraph, "replay", lambda graph: replays.append(replay(graph)))
    return replays


def build_model(kind, **options):
    if kind != "network":
        model = tiny.build_model(kind, **options)
        for attention in model.attentions:
            if attention.masked and attention.masked.gate is not None:
                attention.masked.gate.data.fill_(0.5)
        return model
    torch.manual_seed(0)
    sizes = Network(vocabulary_size=tiny.SIZE, word_size=16, context_size=16, decoder_size=32)
    return ContextNetwork(sizes, tiny.SIZE, fact_size=8, context_count=2)


def build_rows(row_count):
    """Rows that both tracks' models can read."""
    torch.manual_seed(0)
    return [
        row | {"fact": torch.randn(3, 8), "contexts": [row["input_ids"], row["input_ids"][4:]]}
        for row in tiny.build_rows(row_count)
    ]


def compute_gradients(model, static_shapes):
    loss = tiny.compute_loss(model, build_rows(8), label_smoothing=0.1, static_shapes=static_shapes)
    return loss, torch.autograd.grad(loss, list(model.parameters()), materialize_grads=True)


def train_model(kind, static_shapes, checkpoint, **changes):
    model = build_model(kind)
    trainer = Trainer(model, tiny.TRAINING.model_copy(update=changes), 0, checkpoint)
    trainer.step.static_shapes = static_shapes
    curve = trainer.fit(build_rows(26), build_rows(8))
    return [[point["train_loss"], point["dev_loss"]] for point in curve]


@pytest.mark.parametrize("family", tiny.FAMILIES)
@pytest.mark.parametrize(
    ("variant", "mask_sum"), [("both", "gated"), ("both", "plain"), ("predicted_centre", "gated")]
)
def test_static_shapes_give_the_same_loss_and_gradients(family, variant, mask_sum, fp32):
    model = build_model(family, variant=variant, mask_sum=mask_sum).to(DEVICE).train()
    static, plain = compute_gradients(model, True), compute_gradients(model, False)
    assert_close(static, plain, atol=1e-3, rtol=1e-3)


def test_static_shapes_give_the_kb_network_the_same_loss_and_gradients(fp32):
    network = build_model("network").to(DEVICE)
    static, plain = compute_gradients(network, True), compute_gradients(network, False)
    assert_close(static, plain, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("t5", {"optimizer": "scaled_adamw"}),
        ("t5", {"batch_size": 2, "accumulation": 2}),
        ("bart", {}),
        ("prophetnet", {}),
        ("network", {}),
        ("network", {"optimizer": "rmsprop", "rate": 0.001}),
    ],
)
def test_static_training_follows_the_plain_curve(kind, changes, fp32, graph_replays, tmp_path):
    plain = train_model(kind, False, tmp_path / "state", **changes)
    assert not graph_replays
    assert_close(train_model(kind, True, tmp_path / "state", **changes), plain, atol=5e-3, rtol=0)
    assert bool(graph_replays) == (DEVICE.type == "cuda")


@pytest.mark.slow
@pytest.mark.parametrize("family", tiny.FAMILIES if DEVICE.type == "cuda" else ["t5"])
def test_compiled_training_follows_the_plain_curve(family, fp32, monkeypatch, tmp_path):
    plain = train_model(family, False, tmp_path / "state")
    monkeypatch.setattr(loop, "MIN_ROWS_TO_COMPILE", 0)
    torch.compiler.reset()
    counters = torch._dynamo.utils.counters
    counters.clear()
    assert_close(train_model(family, True, tmp_path / "state"), plain, atol=5e-3, rtol=0)
    # An encoder layer, a decoder layer and the loss, each compiled once for all widths.
    assert counters["stats"]["unique_graphs"] == counters["aot_autograd"]["ok"] == 3


class HostTransferRecorder(TorchDispatchMode):
    """Records the operators that copy from the host, which a CUDA graph cannot capture."""

    def __init__(self):
        super().__init__()
        self.operators = []

    def __torch_dispatch__(self, operator, _, args=(), kwargs=None):
        result = operator(*args, **(kwargs or {}))
        tensors = [leaf for leaf in tree_leaves([args, result]) if isinstance(leaf, torch.Tensor)]
        if any(t.is_meta for t in tensors) and any(t.is_cpu and t.dim() for t in tensors):
            self.operators.append(operator)
        return result


@pytest.mark.parametrize("kind", [*tiny.FAMILIES, "network"])
def test_static_shapes_move_nothing_between_the_host_and_the_device(kind, monkeypatch):
    """The meta device has no values, so any attempt to read one raises."""
    monkeypatch.setattr(torch, "is_autocast_enabled", lambda *_: False)  # meta has no autocast
    model = build_model(kind)
    batch = [tensor.to("meta") for tensor in model.collate(build_rows(8))]
    model.to("meta").train()
    with HostTransferRecorder() as recorder:
        model(*batch, label_smoothing=0.1, static_shapes=True).backward()
    assert not recorder.operators
    with pytest.raises((RuntimeError, NotImplementedError), match=r"(?i)meta"):
        model(*batch)


@needs_cuda
def test_the_context_encoders_do_not_run_in_fp16():
    network, dtypes = build_model("network").to(DEVICE), set()
    for encoder in network.encoders:
        encoder.register_forward_hook(lambda _, __, output: dtypes.add(output[0].dtype))
    with use_mixed_precision(DEVICE):
        tiny.compute_loss(network, build_rows(4))
    assert dtypes == {torch.float32}


@needs_cuda
def test_graphed_transe_equals_the_plain_steps(params, graph_replays, monkeypatch, tmp_path):
    facts = torch.tensor([[30 + person, p, person % 30] for person in range(300) for p in range(4)])
    settings = params.kb.transe.model_copy(update={"epochs": 2})

    def train_vectors():
        torch.manual_seed(0)
        model = transe.TransE(330, 4, settings.dimension)
        return transe.train_transe(model, facts, settings, tmp_path / "state"), model.state_dict()

    graphed = train_vectors()
    assert graph_replays
    monkeypatch.setattr(transe, "GraphedStep", lambda step, _: step)
    assert_close(graphed, train_vectors(), atol=1e-3, rtol=0)
