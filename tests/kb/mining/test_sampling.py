from askmill.config.params import Patterns
from askmill.kb.mining.sampling import sample_alignments
from askmill.kb.tables import ALIGNMENTS, FACTS


def test_a_predicate_uses_the_sentences_of_its_inverse_with_subject_and_object_swapped(tmp_path):
    triples = ["a wrote x", "b wrote y", "c wrote z", "x author a", "y author b", "x sequel y"]
    facts = [dict(zip(("subject", "predicate", "object"), f.split(), strict=True)) for f in triples]
    FACTS.write(tmp_path / "facts", facts)
    spans = {"subject_start": 0, "subject_end": 1, "object_start": 8, "object_end": 9}
    row = {"alignment": 0, "title": "C", "sentence": "c wrote z", **facts[2], **spans}
    ALIGNMENTS.write(tmp_path / "alignments", [row])
    params = Patterns(sentences_per_predicate=5, seed=0)
    sample = sample_alignments(tmp_path / "alignments", tmp_path / "facts", params)
    assert [(r["subject"], r["predicate"], r["subject_start"]) for r in sample] == [
        ("z", "author", 8),
        ("c", "wrote", 0),
    ]
