"""The columns that a text system sees when it generates: none is derived from the question."""

INPUT_COLUMNS = (
    "id",
    "split",
    "subject",
    "predicate",
    "object",
    "subject_name",
    "object_name",
    "predicate_label",
    "predicate_context",
    "subject_type",
    "object_type",
    "subject_type_source",
    "object_type_source",
    "predicate_context_copy",
    "subject_type_copy",
    "object_type_copy",
)
