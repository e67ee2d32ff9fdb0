"""From facts and prose to each predicate's and entity's context."""
