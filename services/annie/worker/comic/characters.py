"""How a person is drawn. The look comes from a hash, and so says nothing of who they are."""

import random
from dataclasses import dataclass
from typing import Literal

from annie.worker.comic.script import Character, Mood

Face = Mood | Literal["listening"]

HEIGHT = 300
"""From the soles to the top of the tallest hair."""

# The colours of sweets, and of nobody's skin.
_SKINS = ("#9fdcc8", "#a9cdf5", "#c9b6f0", "#bfe38e", "#8fd8e8", "#e8b4ee", "#b4bff7", "#d2ecb8")
_HAIRS = ("#3d3a6b", "#1f7a80", "#d9534f", "#7b4ba8", "#f08a3c", "#2f6fc0", "#d4488e", "#3f8a4a")
_SHIRTS = ("#ff7f6e", "#ffc94d", "#4fa3e8", "#46b98c", "#f58fb8", "#8a78dd", "#f79a45", "#66738f")
_HAIRDOS = ("tuft", "curls", "sweep", "spikes", "sprout", "beanie", "cap", "fringe")
_HEADS = ("round", "square", "pear")
_PATTERNS = ("stripes", "dots", "buttons", "star", "scarf")
_EXTRAS = ("glasses", "freckles", "plain")
_POSES: dict[Face, str] = {
    "listening": "rest",
    "happy": "wave",
    "laughing": "cheer",
    "proud": "hips",
    "surprised": "cheer",
    "puzzled": "shrug",
    "deadpan": "point",
    "sheepish": "scratch",
}
_TILTS: dict[Face, int] = {"laughing": -8, "proud": -6, "puzzled": 8, "sheepish": 6}
_REACTIONS: dict[Mood, Face] = {
    "happy": "surprised",
    "laughing": "laughing",
    "proud": "deadpan",
    "surprised": "sheepish",
    "puzzled": "sheepish",
    "deadpan": "surprised",
    "sheepish": "laughing",
}


@dataclass(frozen=True)
class Look:
    skin: str
    hair: str
    shirt: str
    hairdo: str
    head: str
    pattern: str
    extra: str


def look_of(character: Character) -> Look:
    # Of a seeded generator's methods, only `random` is the same in every version of Python.
    chance = random.Random(character.identity)
    parts = _SKINS, _HAIRS, _SHIRTS, _HAIRDOS, _HEADS, _PATTERNS, _EXTRAS
    return Look(*(options[int(chance.random() * len(options))] for options in parts))


def reaction_to(mood: Mood) -> Face:
    return _REACTIONS[mood]


def figure(character: Character, face: Face, is_speaking: bool, faces_left: bool) -> str:
    """Standing on the origin. The parts are in `art.svg`."""
    look = look_of(character)
    pose = "rest" if face == "deadpan" and not is_speaking else _POSES[face]
    # Outside the figure, which may be mirrored.
    question = '<use href="#question" x="2" y="-185"/>' * (face == "puzzled")
    return f"""{question}<g transform="scale({-1 if faces_left else 1} 1)">
      <use href="#legs"/><use href="#arms-{pose}" color="{look.skin}"/>
      <use href="#body" color="{look.shirt}"/><use href="#shirt-{look.pattern}"/>
      <g transform="translate(0 -182) rotate({_TILTS.get(face, 0)} 0 60)">
        <use href="#head-{look.head}" color="{look.skin}"/>
        <use href="#hair-{look.hairdo}" color="{look.hair}"/>
        <g transform="translate(9 6)">
          <use href="#extra-{look.extra}"/><use href="#cheeks"/><use href="#face-{face}"/>
        </g>
      </g>
    </g>"""
