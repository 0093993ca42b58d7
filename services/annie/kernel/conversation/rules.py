"""The owner's standing rules. They are kept apart from the turns, so no summary can lose one."""

from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.conversation import Rule
from annie.core.words import folded_words

# All of them are in every prompt, so there cannot be many.
MOST_RULES = 20
LONGEST_RULE = 300


async def list_rules(pool: Pool) -> list[Rule]:
    return [Rule(**row) for row in await pool.fetch("SELECT * FROM rules ORDER BY seq")]


async def add_rule(pool: Pool, text: str) -> bool:
    """False if there is no room for it."""
    rule_id = derived_id(folded_words(text))
    others = await pool.fetchval("SELECT count(*) FROM rules WHERE id <> $1", rule_id)
    if others >= MOST_RULES or len(text) > LONGEST_RULE:
        return False
    await pool.execute(
        "INSERT INTO rules (id, text) VALUES ($1, $2) ON CONFLICT DO NOTHING", rule_id, text
    )
    return True


async def remove_rule(pool: Pool, rule_id: str) -> Rule:
    row = await pool.fetchrow("DELETE FROM rules WHERE id = $1 RETURNING *", rule_id)
    if row is None:
        raise Refused(404, "There is no rule with that id.")
    return Rule(**row)
