"""From the ClearNLP trees of spaCy's English models to Universal Dependencies.

UD makes content words heads, so prepositions and copulas swap positions with their complements.
"""

from askmill.text.parsing.parse import ROOT
from askmill.text.parsing.trees import Node, find_children, promote_child

COPULA_FORMS = frozenset(
    ["be", "is", "are", "was", "were", "am", "been", "being", "ai"]
    + [apostrophe + ending for apostrophe in ("'", "’", "") for ending in ("s", "re", "m")]
)
LOCATIVE_ADVERBS = frozenset(
    ["here", "there", "where", "how", "back", "away", "out", "over", "home"]
)
# Verbs whose object is the addressee of a following clause: "told him to go".
ADDRESSING_STEMS = (
    *("tell", "told", "ask", "advis", "inform", "remind", "convinc", "persuad", "assur"),
    *("urg", "warn", "teach", "taught", "instruct", "allow", "permit", "promis", "notif"),
)
# Common nouns that end the names of locations and organizations. UD treats these as compounds.
NAME_ENDINGS = frozenset(
    """academy act administration agency air airlines airport america army assembly association
    authority bank bay beach board bowl bridge bureau cafe center centre church city club coast
    college commission committee company conference congress corp corp. corporation council county
    court cup day department district east empire force foundation fund games government group
    hall hospital hotel house inc inc. institute island islands kingdom lake league ministry
    minister museum nations network news ocean office park party post president press program
    project republic restaurant river road school sea secretary service services society square
    state states station street system team times union university valley war york""".split()
)

UNIVERSAL_RELATIONS = {
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "dobj": "obj",
    "dative": "iobj",
    "oprd": "xcomp",
    "acomp": "xcomp",
    "attr": "xcomp",
    "relcl": "acl:relcl",
    "poss": "nmod:poss",
    "prt": "compound:prt",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "predet": "det:predet",
    "preconj": "cc:preconj",
    "quantmod": "advmod",
    "intj": "discourse",
    "meta": "dep",
    "prep": "obl",
    "agent": "obl:agent",
    "pobj": "obl",
    "pcomp": "advcl",
}
PENN_TAGS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "TO POS",
    "PRON": "PRP PRP$ WP WP$ WDT EX",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "$ SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
UNIVERSAL_TAGS = {tag: pos for pos, tags in PENN_TAGS.items() for tag in tags.split()}


def convert_to_universal(nodes: list[Node]) -> None:
    """Rewrite one sentence's tree in place."""
    for index, node in enumerate(nodes):
        if node.tag == "NNP" and node.relation != "compound":
            _flatten_name(nodes, index)
    for index, node in enumerate(nodes):
        if node.relation in ("prep", "agent", "dative"):
            _demote_preposition(nodes, index)
    for index, node in enumerate(nodes):
        if node.relation == "ccomp":
            _raise_small_clause_subject(nodes, index)
        elif node.relation == "dobj":
            _share_object(nodes, index)
            _mark_addressee(nodes, index)
    for index, node in enumerate(nodes):
        if node.text in COPULA_FORMS and node.tag.startswith("VB"):
            _demote_copula(nodes, index)
    for index, node in enumerate(nodes):
        _attach_to_first_conjunct(nodes, index)
        if node.relation == "aux" and node.tag == "TO":
            node.relation = "mark"
        node.relation = UNIVERSAL_RELATIONS.get(node.relation, node.relation)
        node.pos = _get_universal_tag(node)


def _flatten_name(nodes: list[Node], last: int) -> None:
    """A person's name is headed by its first word, not its last."""
    first = last
    while first and nodes[first - 1].tag == "NNP" and nodes[first - 1].relation == "compound":
        if not first <= nodes[first - 1].head <= last or nodes[first - 1].text in NAME_ENDINGS:
            break
        first -= 1
    is_titled = nodes[last].text in NAME_ENDINGS or find_children(nodes, last, "det")
    if first < last and not is_titled:
        nodes[first].head = last
        promote_child(nodes, first, "flat")
        for node in nodes[first + 1 : last]:
            node.head, node.relation = first, "flat"


def _share_object(nodes: list[Node], index: int) -> None:
    """In "shape and support growth", the object goes to the first verb."""
    second = nodes[index].head
    first = nodes[second].head
    if nodes[second].relation == "conj" and second - first == 2 and nodes[first].tag[:2] == "VB":
        nodes[index].head = first


def _demote_preposition(nodes: list[Node], index: int) -> None:
    complements = find_children(nodes, index, "pobj", "pcomp", "prep")
    if not complements:
        return
    preposition, complement = nodes[index], nodes[complements[0]]
    modifies_noun = nodes[preposition.head].tag.startswith(("NN", "PRP", "CD", "DT"))
    if complement.relation == "prep":  # "out of town": the inner preposition is demoted next
        promote_child(nodes, complements[0], "case")
    elif complement.relation == "pcomp":
        preposition.relation = "acl" if modifies_noun else "advcl"
        promote_child(nodes, complements[0], "mark")
    else:
        if preposition.relation != "agent":
            preposition.relation = "nmod" if modifies_noun else "obl"
        promote_child(nodes, complements[0], "case")


def _raise_small_clause_subject(nodes: list[Node], index: int) -> None:
    """In "made it easy" and "wants him to go", the inner subject is the outer verb's object."""
    clause = nodes[index]
    subjects = find_children(nodes, index, "nsubj", "nsubjpass")
    auxiliaries = [nodes[child].tag for child in find_children(nodes, index, "aux", "auxpass")]
    is_finite = {clause.tag, *auxiliaries} & {"VBD", "VBP", "VBZ", "MD"}
    if (
        subjects
        and not is_finite
        and clause.head < index
        and not find_children(nodes, index, "mark")
    ):
        clause.relation = "xcomp"
        nodes[subjects[0]].head, nodes[subjects[0]].relation = clause.head, "dobj"
        _mark_addressee(nodes, subjects[0])


def _mark_addressee(nodes: list[Node], index: int) -> None:
    verb = nodes[index].head
    has_clause = find_children(nodes, verb, "ccomp", "xcomp")
    if has_clause and nodes[verb].text.startswith(ADDRESSING_STEMS):
        nodes[index].relation = "dative"


def _demote_copula(nodes: list[Node], index: int) -> None:
    if find_children(nodes, index, "expl"):  # "there is a way": the noun is the subject
        for child in find_children(nodes, index, "attr"):
            nodes[child].relation = "nsubj"
        return
    nominal = find_children(nodes, index, "acomp", "attr")
    other_predicates = [
        child
        for child in find_children(nodes, index, "obl", "ccomp", "xcomp", "advmod")
        if (
            nodes[child].text in LOCATIVE_ADVERBS
            if nodes[child].relation == "advmod"
            else child > index
        )
    ]
    if not nominal and not other_predicates:
        return
    predicate = (nominal or other_predicates)[-1 if nominal else 0]
    if nodes[predicate].relation in ("ccomp", "xcomp"):
        for subject in find_children(nodes, index, "nsubj", "csubj"):
            nodes[subject].relation += ":outer"
    else:  # "it is hard to say": the clause is the subject, and "it" is an expletive
        _mark_extraposed_subject(nodes, index)
    promote_child(nodes, predicate, "cop")


def _mark_extraposed_subject(nodes: list[Node], copula: int) -> None:
    expletives = [i for i in find_children(nodes, copula, "nsubj") if nodes[i].text == "it"]
    clauses = [i for i in find_children(nodes, copula, "xcomp", "ccomp") if i > copula]
    if expletives and clauses:
        nodes[expletives[0]].relation = "expl"
        nodes[clauses[0]].relation = "csubj"


def _attach_to_first_conjunct(nodes: list[Node], index: int) -> None:
    """ClearNLP chains conjuncts. UD attaches each to the first, and "and" to the next."""
    node = nodes[index]
    if node.relation == "cc":
        later = [i for i in find_children(nodes, node.head, "conj") if i > index]
        node.head = later[0] if later else node.head
    while node.relation == "conj" and node.head != ROOT and nodes[node.head].relation == "conj":
        node.head = nodes[node.head].head


def _get_universal_tag(node: Node) -> str:
    if node.relation in ("aux", "aux:pass", "cop"):
        return "AUX"
    if node.relation == "mark" and node.tag == "IN":
        return "SCONJ"
    return UNIVERSAL_TAGS.get(node.tag, "X")
