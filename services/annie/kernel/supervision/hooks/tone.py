"""A word to the model on tone, once the owner's mood has held for two turns."""

import math
import re
from dataclasses import replace

from annie.kernel.models.protocol import Prompt
from annie.kernel.supervision.turn import Turn

_HOLDS_ABOVE = 0.7
_STRONG, _WEAK = 0.8, 0.5
# For each mood: words that name it, words that hint at it, and the guidance.
_MOODS = {
    "frustrated": (
        r"frustrat\w+|annoy\w+|infuriat\w+|furious|angry|fed up|sick of|useless|ridiculous",
        r"ugh+|argh+|damn|stupid|still (?:not|doesn't|isn't|won't|broken)|not working|wrong again",
        "The owner sounds frustrated. Be brief and direct, and do not apologise at length.",
    ),
    "stressed": (
        r"stress\w*|overwhelm\w+|panic\w*|anxious|swamped|freaking out",
        r"deadlines?|too much|no time|worried|running late|pressure|urgent",
        "The owner sounds stressed. Be calm, and offer one next step.",
    ),
    "happy": (
        r"happy|thrilled|delighted|overjoyed|excited|over the moon",
        r"great|wonderful|amazing|fantastic|brilliant|yay|love (?:it|this)|good news",
        "The owner sounds happy. Be warm, and share in it briefly.",
    ),
    "tired": (
        r"tired|exhausted|drained|worn out|sleepy|knackered",
        r"long day|no sleep|(?:barely|hardly) slept|need (?:a nap|sleep)|yawn\w*",
        "The owner sounds tired. Be gentle, and keep it short.",
    ),
}
_NEGATED = re.compile(r"(?:\bnot|n't|\bnever|\bno longer)(?: \w+)? $")


def mood_of(text: str) -> tuple[str, float]:
    text = text.lower().replace("’", "'")

    def strength(mood: str) -> float:
        doubts = [
            1 - weight
            for cues, weight in zip(_MOODS[mood], (_STRONG, _WEAK), strict=False)
            for cue in re.finditer(rf"\b(?:{cues})\b", text)
            if not _NEGATED.search(text[max(cue.start() - 30, 0) : cue.start()])
        ]
        return 1 - math.prod(doubts)

    mood = max(_MOODS, key=strength)
    return mood, strength(mood)


def guide_tone(turn: Turn, prompt: Prompt) -> Prompt:
    held = [
        mood
        for mood, strength in map(mood_of, turn.brief.owner_said[-2:])
        if strength > _HOLDS_ABOVE
    ]
    if len(held) < 2 or held[0] != held[1]:
        return prompt
    # It goes with the request, so that the server's cache of all that is before it holds.
    messages = list(prompt.messages)
    place = len(turn.brief.messages) - 1
    messages[place] = replace(
        messages[place], text=f"({_MOODS[held[0]][2]})\n{messages[place].text}"
    )
    return replace(prompt, messages=messages)
