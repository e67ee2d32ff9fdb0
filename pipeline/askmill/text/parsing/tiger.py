"""From the TIGER trees of spaCy's German models, with STTS tags, to Universal Dependencies.

In TIGER, prepositions, auxiliaries, copulas and conjunctions head their content words.
"""

from askmill.text.parsing.parse import ROOT
from askmill.text.parsing.trees import Node, find_children, promote_child

PREPOSITION_TAGS = ("APPR", "APPRART", "APPO")
NOMINAL_POS = ("NOUN", "PROPN", "PRON")
PASSIVE_STEMS = ("werd", "wird", "wurd", "würd", "word")
COPULA_FORMS = "bin bist ist sind seid war warst waren sei seien wäre wären sein gewesen".split()
UNIVERSAL_RELATIONS = {
    tiger: universal
    for universal, names in {
        "nsubj": "sb sp",
        "obj": "oa oa2 og",
        "iobj": "da",
        "xcomp": "pd",
        "ccomp": "rs",
        "expl": "ep ph",
        "obl": "op cvc ams",
        "obl:agent": "sbp",
        "nmod": "ag mnr pg",
        "acl:relcl": "rc",
        "appos": "app re par",
        "conj": "cj",
        "cc": "cd ju",
        "mark": "cp pm",
        "case": "ac cm",
        "advmod": "ng avc",
        "compound": "nmc adc",
        "compound:prt": "svp",
        "flat": "pnc uc",
        "vocative": "vo",
        "discourse": "dm",
    }.items()
    for tiger in names.split()
}
NOUN_KERNEL_RELATIONS = {"DET": "det", "ADJ": "amod", "NUM": "nummod"}


def convert_tiger_tree(nodes: list[Node]) -> None:
    """Rewrite one sentence's tree in place."""
    for index, node in enumerate(nodes):
        if node.relation == "cc":  # TIGER's comparative complement, not a conjunction
            node.relation = "mo"
        if node.tag in PREPOSITION_TAGS and (children := find_children(nodes, index, "nk")):
            nominals = [child for child in children if nodes[child].pos in NOMINAL_POS]
            promote_child(nodes, (nominals or children)[-1], "case")
    for index, node in enumerate(nodes):
        if node.relation == "cd" and (conjuncts := find_children(nodes, index, "cj")):
            node.relation = "cj"
            promote_child(nodes, conjuncts[0], "cd")
    for index, node in enumerate(nodes):
        if node.tag.startswith(("VA", "VM")):
            _demote_auxiliary(nodes, index)
    relations = [_get_universal_relation(nodes, index) for index in range(len(nodes))]
    for node, relation in zip(nodes, relations, strict=True):
        node.relation = relation


def _demote_auxiliary(nodes: list[Node], index: int) -> None:
    clauses = find_children(nodes, index, "oc")
    verbs = [child for child in clauses if nodes[child].tag.endswith(("PP", "INF"))]
    if verbs:
        is_passive = nodes[index].text.startswith(PASSIVE_STEMS) and nodes[verbs[0]].tag == "VVPP"
        promote_child(nodes, verbs[0], "aux:pass" if is_passive else "aux")
    elif nodes[index].text in COPULA_FORMS and (predicates := find_children(nodes, index, "pd")):
        promote_child(nodes, predicates[0], "cop")


def _get_universal_relation(nodes: list[Node], index: int) -> str:
    node = nodes[index]
    if node.head == ROOT:
        return "root"
    if node.relation == "sb":
        voice = ":pass" if find_children(nodes, node.head, "aux:pass") else ""
        return ("csubj" if node.tag.startswith("V") else "nsubj") + voice
    if node.relation == "oc":
        has_subject = find_children(nodes, index, "sb", "ep")
        relation = "ccomp" if has_subject else "xcomp"
        return "acl" if nodes[node.head].pos in NOMINAL_POS else relation
    if node.relation == "nk":
        return NOUN_KERNEL_RELATIONS.get(node.pos, "appos")
    if node.relation == "mo":
        if node.tag.startswith("V"):
            return "advcl"
        return "obl" if node.pos in (*NOMINAL_POS, "NUM") else "advmod"
    return UNIVERSAL_RELATIONS.get(node.relation, node.relation)
