"""Editing a dependency tree in place."""

from dataclasses import dataclass


@dataclass(slots=True)
class Node:
    text: str
    tag: str
    pos: str
    head: int
    relation: str


def find_children(nodes: list[Node], head: int, *relations: str) -> list[int]:
    return [i for i, node in enumerate(nodes) if node.head == head and node.relation in relations]


def promote_child(nodes: list[Node], child: int, demoted_relation: str) -> None:
    """Replace a child's head with the child, and attach the head and its other children to it."""
    old_head = nodes[child].head
    demoted = nodes[old_head]
    nodes[child].head, nodes[child].relation = demoted.head, demoted.relation
    for node in nodes:
        if node.head == old_head:
            node.head = child
    demoted.head, demoted.relation = child, demoted_relation
