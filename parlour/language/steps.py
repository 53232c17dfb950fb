"""The legs of a walk, from its tree."""

from typing import Any

from lark import Tree

from parlour.language.lattice import Edge, Lattice


def steps_in(tree: Tree[Edge], lattice: Lattice) -> list[list[Any]] | None:
    """A correction replaces as many legs as it gives. None where they do not come to one walk."""
    takes: list[list[list[Any]]] = [[]]
    said, repeated = "", False
    for node in tree.children:
        if isinstance(node, Edge):
            takes += [[]] if node.terminal == "AMEND" and takes[-1] else []
            continue
        if node.data not in ("step", "recount"):
            continue
        edges = list(node.scan_values(bool))
        found, word, steps = (
            {edge.terminal: edge.value for edge in edges},
            lattice.words[edges[0].start].text,
            takes[-1],
        )
        count = int(found["NUMBER"]) if "NUMBER" in found else None
        if node.data == "recount" and steps and steps[-1][1] is not None:
            return None
        way = found.get("DIRECTION") or (steps[-1][0] if steps else None)
        if steps and steps[-1][0] == way and (repeated or None in (count, steps[-1][1])) and (count or word != said):
            steps[-1][1] = count or steps[-1][1]  # "up north four" names one direction twice
        elif steps and not count and steps[-1][0] == way and (repeated or steps[-1][1] is None):
            steps[-1][1] = (steps[-1][1] or 1) + 1  # "down down down"
        else:
            steps.append([way, count])
        said, repeated = word, word == said and not count
    walk = takes[0]
    for take in filter(None, takes[1:]):
        walk, replaced = walk[: -len(take)], [*walk[-len(take) :], *[[None, None]] * len(take)]
        legs = zip(take, replaced, strict=False)
        walk += [[way or old[0], old[1] if count is None else count] for (way, count), old in legs]
    return walk if all(way and count != 0 for way, count in walk) else None
