import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional

from askmill.nn.beam_search import find_top_k
from askmill.nn.tensors import SummedCrossEntropy, pad_sequences, round_up_width


def test_the_loss_in_chunks_equals_the_plain_one():
    torch.manual_seed(0)
    logits, labels = torch.randn(50, 9, requires_grad=True), torch.randint(9, (50,))
    plain = functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=0.1)
    results = [
        (loss, torch.autograd.grad(loss, logits))
        for loss in (SummedCrossEntropy()(logits, labels, 0.1), plain)
    ]
    torch.testing.assert_close(*results)


@given(st.integers(1, 5000))
def test_a_bucket_holds_its_length_with_little_padding(length):
    width = round_up_width(length)
    assert length <= width < max(length + 8, length * 1.125)
    assert round_up_width(width) == width


@given(st.lists(st.lists(st.integers(0, 9), max_size=20), min_size=1))
def test_padding_keeps_each_sequence_and_the_width_limit(sequences):
    padded = pad_sequences(sequences, -1, max_width=21).tolist()
    assert len(padded[0]) <= 21
    assert padded == [row + [-1] * (len(padded[0]) - len(row)) for row in sequences]


@given(st.integers(8, 2000), st.integers(1, 8))
def test_top_k_by_blocks_equals_the_plain_one(width, k):
    scores = torch.randperm(3 * width, generator=torch.Generator().manual_seed(width))
    scores = scores.view(3, width).float()
    torch.testing.assert_close(find_top_k(scores, k), tuple(scores.topk(k)))
