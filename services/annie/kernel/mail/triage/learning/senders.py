"""Whom the owner means by "mail from Priya", or "from the school".

A lesson lasts, so this passes over forged mail and prefers an address that the owner writes to.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from annie.core.database import Pool
from annie.core.words import folded_words, name_words

_ADDRESS = re.compile(r"(?:[\w.+-]+@)?(?:[\w-]+\.)+[a-z]{2,}\b")
_SHORTEST_IN_A_DOMAIN = 4


async def senders_called(
    pool: Pool, words: str, message: str, accounts: Sequence[str]
) -> dict[str, list[str]]:
    """The addresses or the domain of each sender who fits, by name."""
    for written in _ADDRESS.findall(message.lower()):
        if folded_words(written) == words.split():
            return {written: [written]}
    sought = name_words(words) - {"the", "my", "our"}
    rows = await pool.fetch(
        "SELECT DISTINCT content->'sender'->>'name', sender, "
        "sender IN (SELECT address FROM mail_correspondents) FROM mail "
        "WHERE box = 'inbox' AND account = ANY($1) AND NOT (content->'is_forged')::boolean "
        "AND sender <> '' ORDER BY 1, 2",
        accounts,
    )
    fitting = [row for row in rows if sought and sought <= name_words(row[0] or row[1])]
    found = defaultdict(list)
    for name, address, is_written_to in fitting:
        # Anyone can take a name, so the address that the owner writes to is the one that is meant.
        if is_written_to or not any(row[2] and row[0] == name for row in fitting):
            found[name or address].append(address)
    exact = {name: its for name, its in found.items() if name_words(name) == sought}
    named = exact or dict(found)
    # An organisation has many writers, but "Berg" is not all who write from berg.example.
    domains = {_domain(row[1]) for row in rows if _is_in(sought, _domain(row[1]))}
    is_an_organisation = words.startswith(("the ", "my ", "our ")) or not named
    theirs = {_domain(address) for its in named.values() for address in its}
    if domains and is_an_organisation and theirs <= domains:
        return {domain: [domain] for domain in sorted(domains)}
    return named


def _domain(address: str) -> str:
    return address.rpartition("@")[2]


def _is_in(sought: set[str], domain: str) -> bool:
    name = domain.rpartition(".")[0]
    return len("".join(sought)) >= _SHORTEST_IN_A_DOMAIN and all(word in name for word in sought)
