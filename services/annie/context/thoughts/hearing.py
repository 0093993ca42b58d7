"""A thought that she said aloud must not come back through a microphone as what happened.

Many thoughts are what somebody is about to say. So only those that she has told count, and what is
in the owner's voice is always kept.
"""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from asyncpg import Record

from annie.context.search.terms import Terms
from annie.core.database import Pool
from annie.core.echoes import holds, own_clauses, without_echoes
from annie.core.wire.heard import Turn
from annie.core.words import FUNCTION_WORDS, folded_words

_AS_TRANSCRIBED = 0.9
_FEWEST_SHARED = 2
_TOLD_WITHIN = timedelta(days=2)


async def without_her_voice(pool: Pool, terms: Terms, turns: Sequence[Turn]) -> list[Turn]:
    if not (others := [turn for turn in turns if not turn.is_owner]):
        return list(turns)
    telling = {word for turn in others for word in folded_words(turn.text)} - FUNCTION_WORDS
    thoughts = await pool.fetch(
        "SELECT at, text, ARRAY(SELECT text FROM segments WHERE id = ANY(t.segments)) AS prompts "
        "FROM thoughts t WHERE terms && $1 AND told_at > $2 "
        "AND (SELECT count(*) FROM unnest(terms) term WHERE term = ANY($1)) >= $3",
        terms.of_segment(" ".join(telling)),
        min(turn.said_at for turn in others) - _TOLD_WITHIN,
        _FEWEST_SHARED,
    )
    return await asyncio.to_thread(_without, turns, thoughts)


def _without(turns: Sequence[Turn], thoughts: Sequence[Record]) -> list[Turn]:
    # Words that a thought copied from speech are the speaker's, who may well say them again.
    hers = [
        (at, clause)
        for at, text, prompts in thoughts
        for clause in own_clauses(text)
        if any(holds(turn.text, clause, _AS_TRANSCRIBED) for turn in turns)
        and not any(holds(prompt, clause, _AS_TRANSCRIBED) for prompt in prompts)
    ]
    kept = []
    for turn in turns:
        earlier = [clause for at, clause in hers if at <= turn.ended_at]
        text = turn.text if turn.is_owner else without_echoes(turn.text, earlier, _AS_TRANSCRIBED)
        if text or text == turn.text:
            kept.append(turn.model_copy(update={"text": text}))
    return kept
