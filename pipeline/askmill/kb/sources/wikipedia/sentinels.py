"""Code points that carry information between the cleaner's passes. None reaches the output."""

UNRENDERED = "\ufffc"  # markup whose words are unknown; its sentence is dropped
BOX = "\ufdd0"  # an unknown template that is laid out like an infobox
TABLE_END = "\ufdd1"  # a template that closes a table
PRONUNCIATION = "\ufdd2"  # before and after a pronunciation
QUOTE_SEPARATOR = "\ufdd3"  # keeps apostrophes apart where the markup between them was removed
