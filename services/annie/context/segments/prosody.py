"""Text often arrives before the sound that it was made of. Only the sound says how it was said."""

from collections.abc import Sequence

from annie.context.log.records import KeptSegment
from annie.context.segments.repeats import Comparison
from annie.core.wire.heard import Turn
from annie.core.words import folded_words


def revised_with_prosody(comparison: Comparison, turns: Sequence[Turn]) -> dict[str, KeptSegment]:
    """An owner's segment that was heard again takes the prosody of the turn most like it."""
    revised = dict(comparison.revised)
    if not any(turn.prosody for turn in turns):
        return revised
    spoken = [set(folded_words(turn.text)) for turn in turns]
    for repeated in comparison.repeated:
        segment = revised.get(repeated.id, repeated)
        stored = set(folded_words(segment.text))
        likeness = [len(stored & words) / max(len(stored | words), 1) for words in spoken]
        prosody = turns[likeness.index(max(likeness))].prosody
        if prosody and segment.is_owner and not segment.prosody:
            revised[segment.id] = segment.model_copy(update={"prosody": prosody})
    return revised
