"""Builders of kb rows for tests."""


def build_entity(key, name, *types, aliases=(), sitelink=None):
    labels = [type_id.rpartition(".")[2] for type_id in types]
    names = {"name": name, "aliases": list(aliases), "sitelink": sitelink}
    return {"entity": key, "types": types, "type_labels": labels, **names}
