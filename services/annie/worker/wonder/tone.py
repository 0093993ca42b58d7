"""Whether a public text is fit for breakfast. A good one that is missed costs nothing."""

import re

from annie.core.words import FUNCTION_WORDS, folded_words

_GRIM = re.compile(
    r"""\b(?:
    massacr\w+ | genocid\w+ | holocaust | pogrom\w* | atrocit\w+ | murder\w* | assassin\w+ | kill\w*
    | slain | slaughter\w* | execut(?:ed|ions?) | hanged | behead\w+ | lynch\w+ | suicid\w+
    | fatal\w* | deadl\w+ | lethal | casualt\w+ | victims? | surviv(?:ors?|ed) | wounded | injur\w+
    | perish\w* | drown\w* | funerals? | obituar\w+ | mourn\w* | corpses? | passed\ away
    | (?:loss\ of|lost|their)\ li[fv]es? | memorial | tortur\w+ | rap(?:e|ed|es|ist) | abus\w+
    | assault\w* | sex\w* | porn\w* | kidnap\w* | abduct\w+ | hostages? | hijack\w* | terror\w*
    | shoot(?:ings?|er|out) | gun\w* | shot\ (?:dead|down|by|and) | open(?:ed|s)?\ fire | stabb\w+
    | arson | crim(?:es?|inals?) | police | arrest\w* | \w*prison\w* | jail\w* | convict\w*
    | sentenced | fraud\w* | scandal\w* | lawsuits? | wars? | war(?:fare|ships?|time|heads?)
    | battle\w* | \w*sieg\w+ | inva(?:sions?|ded?) | troops | arm(?:y|ies|ed) | militar\w+
    | militan\w+ | soldiers? | nav(?:y|al) | forces\ (?:of|under) | offensive | attack\w* | raid\w*
    | air\ ?strikes? | bomb\w* | missiles? | weapon\w* | torpedo\w* | nuclear\ (?:test|device)s?
    | detonat\w+ | coup | riot\w* | revolt\w* | rebel\w* | uprising | mutin\w+ | protest(?:s|ers?)?
    | nazi\w* | fascis\w+ | dictator\w* | apartheid | segregat\w+ | racis\w+ | \w*slave\w*
    | deport\w+ | refugees? | persecut\w+ | (?:concentration|internment|labou?r)\ camps? | disast\w+
    | traged\w+ | tragic\w* | accidents? | derail\w* | \w*wreck\w* | sank | sunk | sinking
    | capsiz\w+ | earthquakes? | tsunamis? | landslides? | floods? | flooding | wildfires? | famine
    | (?:a|caught|on|by|great)\ fire | hurricanes? | typhoons? | tornado\w* | droughts? | starv\w+
    | evacuat\w+ | \w*demics? | plague | outbreaks? | cancers? | tumou?rs? | diseases? | mortality
    | poison\w* | overdos\w+ | crisis | layoffs? | bankrupt\w* | recession | elections? | sanctions
    | missing\ (?:person|child|man|woman)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
# Stars die and galaxies crash, and nobody is hurt.
_GRIM_ON_EARTH = re.compile(
    r"\b(?:die[ds]?|dying|dead|deaths?|crash\w*|colli[ds]\w+|explo[ds]\w+|destr[ou]\w+|collaps\w+"
    r"|violen\w+|catastroph\w+|devastat\w+|disintegrat\w+|broke (?:up|apart)|erupt\w+)\b",
    re.IGNORECASE,
)
_SKY = re.compile(r"(?i)\b(?:stellar|galax(?:y|ies)|(?:super)?novae?|nebulae?|light.years?)\b")
_PEOPLE = re.compile(r"(?i)\b(?:crew|astronauts?|cosmonauts?|people|aged?|(?:who|s?he) \w+ed)\b")
_ACHIEVEMENT = re.compile(
    r"\b(?:first|discover\w*|invent\w*|patent\w*|premiere\w*|debut\w*|publish\w*|launched|opened"
    r"|unveil\w+|completed|demonstrated|perform\w+|exhibit\w*|record|released|broadcast"
    r"|land(?:ed|ing) on|observ\w+|photograph\w*|unearth\w+|inaugurat\w+|founded)\b",
    re.IGNORECASE,
)
_OFFICE = re.compile(
    r"(?i)\b(?:president|minister|king|queen|emperor|pope|parliament|party|government|treaty)\b"
)
_ALSO_FOREIGN = frozenset({"a", "am", "an", "as", "do", "i", "in", "is", "me", "no", "on", "so"})
_LEAST_ENGLISH = 0.12


def is_pleasant(text: str) -> bool:
    """Only English can be judged, so nothing else passes."""
    said = folded_words(text)
    english = sum(word in FUNCTION_WORDS and word not in _ALSO_FOREIGN for word in said)
    if english < _LEAST_ENGLISH * len(said) or _GRIM.search(text):
        return False
    return not _GRIM_ON_EARTH.search(text) or bool(_SKY.search(text) and not _PEOPLE.search(text))


def is_achievement(text: str) -> bool:
    return bool(_ACHIEVEMENT.search(text)) and not _OFFICE.search(text)
