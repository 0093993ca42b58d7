"""Classes of English words, by what they say about an undertaking."""

import re


def spoken(pattern: str) -> re.Pattern[str]:
    """Whole words, in any case, with either kind of apostrophe."""
    either = pattern.replace("'", "['’]")
    return re.compile(rf"(?<![\w'’])(?:{either})(?!\w)", re.IGNORECASE)


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


GIVING = wordset(
    """
    send resend email mail post forward share text message whatsapp ping dm slack fax courier ship
    deliver bring drop return give hand lend pass upload submit circulate provide supply issue
    """
)
PAYING = wordset("pay repay transfer refund reimburse settle wire venmo deposit owe clear")
TELLING = wordset("call ring phone contact ask tell speak talk inform notify chase remind invite")
ARRANGING = wordset(
    "book reserve order arrange schedule organise organize register renew enrol enroll apply buy"
)
FETCHING = wordset("pick collect fetch buy get grab")
MENDING = wordset("fix repair mend replace change patch service install fit")
WRITING = wordset("write draft prepare type draw update finish complete edit revise")
EXAMINING = wordset("check review read look proofread verify confirm investigate test find")
KINDS = (GIVING, PAYING, TELLING, ARRANGING, FETCHING, MENDING, WRITING, EXAMINING)
"""Within each, one verb may report what another promised."""

ERRANDS = frozenset().union(*KINDS) - wordset(
    "get grab pass give hand look find read change test talk speak tell ask draw type clear"
) | wordset(
    """
    reply respond answer introduce sign print scan file cancel reschedule approve raise escalate
    revert sort handle cover babysit water feed clean wash iron mow paint bake pack drive invoice quote
    """
)
"""Acts that are usually done later, and for someone."""

ERRANDS_IN_PARTS = wordset(
    """
    get_back circle_back see_to keep_posted keep_updated dig_out look_into look_after look_over find_out follow_up set_up
    put_together put_in fill_in fill_out take_care deal_with talk_to speak_to speak_with reach_out
    go_through come_by come_round come_over pop_round pop_by swing_by stop_by give_back take_back
    hand_in pass_on pass_along let_know keep_aside put_aside set_aside draw_up type_up
    """
)

UNWILLED = wordset(
    """
    be need want know feel like love hate miss die hear forget regret survive manage cope end bet
    admit guess assume suppose imagine wonder believe think understand remember mind hope expect
    agree say see become seem fall lose win fail faint scream cry laugh freeze starve explode burst
    live last enjoy worry dream wake recover turn grow owe reckon swear promise mean notice realise
    realize appreciate deserve struggle suffer melt collapse kill murder strangle destroy avenge
    """
)
"""States, things that befall one, verbs of opinion, and threats: nobody is owed these."""

HANDLING = wordset(
    """
    get grab take put open close shut switch hold move pour have make fetch carry lift pull push
    plug unplug wipe stir boil heat serve cut hang lock park step nip pop stand sit mute unmute
    """
)
"""Usually done there and then."""

LIVING = wordset(
    """
    go sleep walk run jog stay leave rest nap relax lie head wait work listen play shower swim stop
    start stick try sit fly travel exercise come drive cycle move study
    """
)
CONSUMING = wordset("have eat drink watch wear skip quit use spend keep catch")
"""One's own day is a plan rather than a debt: the former with no object, the latter with any."""

RIDES = wordset("train bus metro tube cab taxi uber auto flight tram stairs")

AT_HAND = wordset(
    """
    water tea coffee drink beer wine juice glass cup mug plate bowl spoon fork knife napkin salt
    sugar soup salad snack biscuit sandwich towel tissue blanket pillow chair seat door window light
    fan kettle oven stove bag coat jacket shoe pen remote screen slide mic menu dish hand
    """
)
"""What is fetched or used in the room, within the minute."""

DISCOURSE = wordset(
    """
    show explain start begin skip continue proceed mention summarise summarize recap describe
    discuss repeat rephrase add point note pause wrap conclude illustrate demonstrate ignore define
    elaborate clarify interrupt jump zoom scroll click
    """
)
"""Steering the talk itself."""

CREATING = wordset("do handle sort manage")
"""With "it" or "that", these stand for whatever was asked."""

FILLERS = wordset(
    """
    uh um er erm ah oh eh hmm mm like well so okay ok right yeah yes yep sure anyway actually just
    also too then though please thanks only itself no na yaar ji sir madam ma'am mate man dude bro
    haan achha accha arre aiyo bhai bhaiya didi anna akka beta da macha boss saar babe hun pal guys
    hey hi hello cool great good perfect fine alright positively love dear darling honey buddy definitely certainly promise latest sometime later asap first
    """
)

KIN = wordset(
    """
    mum mom mummy mommy mother dad daddy father amma appa papa mama nan nana gran granny grandma
    grandpa grandad uncle aunt auntie aunty sister brother son daughter wife husband cousin
    """
)
PEOPLE = KIN | wordset(
    """
    people person man woman guy lady kid child children boy girl friend colleague boss manager team
    doctor dentist vet nurse teacher lawyer solicitor accountant plumber electrician builder chemist
    pharmacist mechanic landlord landlady neighbour neighbor client customer driver guard agent
    """
)

VAGUE = wordset(
    """
    thing things stuff one ones bit lot way side time moment minute second hour day week month year
    morning afternoon evening night weekend today tomorrow tonight yesterday chance favour favor
    news problem worry idea point case end rest whole everything something nothing place look kind sort
    back over round new old good next last same proper little quick couple few thanks sorry
    """
)
"""Words that single nothing out."""
