from askmill.kb.dataset.examples import build_examples


def test_an_example_has_the_papers_annotation_and_records_its_fallbacks(parser):
    predicate = "people.deceased_person.disease"
    question = {"id": "1", "subject": "m.a", "predicate": predicate, "object": "m.b"}
    context = {"context": "[S] death by [O]", "tags": ["", "NOUN", "ADP", ""]}
    [row] = build_examples(
        [question | {"question": "What caused the death of the artist Ada Brenn?"}],
        {
            "m.a": {"entity": "m.a", "name": "Brenn", "aliases": ["Ada Brenn"]},
            "m.b": {"name": None},
        },
        {"m.a": {"type": "musical artist", "source": "article"}},
        {predicate: context},
        parser,
    )
    assert row["question_copy"] == "what caused the [C1_NOUN] of the [C2_NOUN] [S] ?"
    assert row["question_type_copy"] == "what caused the death of the [C2_NOUN] [S] ?"
    assert row["subject_type_copy"] == "[C2_ADJ] [C2_NOUN]"
    assert (row["object_type"], row["object_type_source"]) == ("disease", "predicate")
