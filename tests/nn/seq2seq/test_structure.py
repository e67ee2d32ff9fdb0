import pytest
import torch

from askmill.nn.seq2seq.batches import collate_source
from askmill.nn.seq2seq.dropout import apply_dropout
from askmill.nn.seq2seq.structure import (
    MaskedAttention,
    build_structure,
    compute_gaussian_bias,
    compute_masked_weights,
)
from tests import tiny


def collate_structure(rows):
    source = collate_source(rows, tiny.build_backbone("t5").config)
    return build_structure(source.trim_padding(), sparse=True)


def test_gaussian_matches_a_worked_example():
    # A window of 4 is a deviation of 2, so the bias is -(j - 2)² / 8.
    bias = compute_gaussian_bias(torch.tensor([2.0]), torch.tensor([4.0]), 5)
    assert bias.tolist() == [-0.5, -0.125, 0, -0.125, -0.5]


@pytest.mark.parametrize("family", tiny.FAMILIES)
def test_localness_is_centred_on_the_answer_and_divided_by_root_d(family):
    localness = tiny.build_model(family).attentions[0].localness
    torch.nn.init.zeros_(localness.window.weight)  # so the window is half of the 8 tokens
    row = tiny.build_rows(1)[0] | {"input_ids": [5] * 8}
    bias = localness(torch.randn(1, 4, 8, 8), collate_structure([row]))
    expected = [-((j - 3.5) ** 2) / (2 * 2**2) / 8**0.5 for j in range(8)]
    assert bias[0, 2, 6].tolist() == pytest.approx(expected)


def test_a_masked_pair_has_weight_zero():
    structure = collate_structure(tiny.build_rows(2)[1:])  # edges 2-4 and 4-5
    weights = compute_masked_weights(torch.randn(1, 4, 3, 3), structure.visible)
    assert (weights[0, 0] > 0).int().tolist() == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]


@pytest.mark.parametrize("gated", [False, True])
def test_sparse_masked_attention_equals_the_dense_formula(gated):
    torch.manual_seed(0)
    rows = tiny.build_rows(3)
    structure = collate_structure(rows)
    length = structure.is_token.shape[1]
    query, key, value = torch.randn(3, 3, 4, length, 8)
    bias = torch.randn(1, 4, length, length)
    visible = torch.eye(length, dtype=torch.bool).repeat(3, 1, 1)
    for matrix, row in zip(visible, rows, strict=True):
        matrix[row["mask_rows"], row["mask_columns"]] = True
    dense = (query @ key.mT + bias).masked_fill(~visible[:, None], -torch.inf).softmax(-1) @ value
    module = MaskedAttention(4, gated)
    if gated:
        module.gate.data.fill_(0.5)
        dense *= 0.5 * (visible.sum(-1) > 1)[:, None, :, None]
    torch.testing.assert_close(module(query, key, value, bias, structure), dense)


def test_fast_dropout_drops_the_stated_share_and_keeps_the_mean():
    torch.manual_seed(0)
    result = apply_dropout(torch.ones(333, 301), 0.2, training=True)
    assert (result == 0).float().mean() == pytest.approx(0.2, abs=0.005)
    assert result.mean() == pytest.approx(1, abs=0.01)
