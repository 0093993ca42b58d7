"""What the graph needs to know about relations, beyond their table."""

from annie.core.relations import RELATIONS

MUTUAL = frozenset(("spouse", "partner", "cousin", "friend", "colleague", "neighbour", "housemate"))
"""Said either way round, it is one fact."""

OPPOSITES = {"likes": "dislikes", "dislikes": "likes"}

VAGUE = frozenset(("child", "grandchild", "pet"))
"""Asked for by words that say more than the relation does: "son", "cat"."""

TIES = frozenset(
    {key for key, relation in RELATIONS.items() if relation.phrase.startswith("{value} is")}
    | {"spouse"}
)
"""Between two people, so that the value can be called "my ..."."""


def ties_called(noun: str) -> list[str]:
    """The relations whose value is certain to be what the noun says."""
    return [
        key
        for key in sorted(TIES)
        if noun == key or (key not in VAGUE and noun in RELATIONS[key].asked_by)
    ]
