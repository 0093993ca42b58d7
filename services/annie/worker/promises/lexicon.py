"""Classes of English verbs and nouns, by what they say about an undertaking."""

from annie.worker.phrasing import wordset

GIVING = wordset(
    "send resend email mail post forward share text message whatsapp ping dm slack fax courier",
    "ship deliver bring drop return give hand lend pass upload submit circulate provide supply",
    "leave",
)
PAYING = wordset(
    "pay repay transfer refund credit reimburse settle wire venmo deposit owe clear send"
)
TELLING = wordset("call ring phone contact ask tell speak talk inform notify chase remind invite")
ARRANGING = wordset("book reserve order arrange schedule organise organize register renew enrol")
FETCHING = wordset("pick collect fetch buy get grab order")
MENDING = wordset("fix repair mend replace change patch service install fit")
WRITING = wordset("write draft prepare type draw update finish complete edit revise")
EXAMINING = wordset("check review read look proofread verify confirm investigate test find hunt")
KINDS = (GIVING, PAYING, TELLING, ARRANGING, FETCHING, MENDING, WRITING, EXAMINING)
"""Within each, one verb may report what another promised."""

_AS_OFTEN_AT_ONCE = wordset(
    "get grab pass give hand leave look find read change test talk speak tell ask draw type clear"
)
ERRANDS = (frozenset().union(*KINDS) - _AS_OFTEN_AT_ONCE) | wordset(
    "reply respond revert answer introduce sign print scan file cancel reschedule approve raise",
    "escalate apply issue sort handle cover babysit water feed clean wash iron mow paint bake",
    "pack drive invoice quote",
)
"""Acts that are usually done later, and for someone."""

ERRANDS_IN_PARTS = wordset(
    "get_back circle_back see_to dig_out look_into look_after look_over",
    "find_out follow_up set_up put_up put_together put_in fill_in fill_out take_care deal_with",
    "talk_to speak_to speak_with reach_out go_through come_by come_round come_over pop_round",
    "pop_by swing_by stop_by give_back take_back hand_in pass_on pass_along let_know keep_aside",
    "put_aside set_aside draw_up type_up",
)

UNWILLED = wordset(
    "be need want know feel like love hate miss die hear forget regret survive manage cope end bet",
    "admit guess assume suppose imagine wonder believe think understand remember mind hope expect",
    "agree say see become seem fall lose win fail faint scream cry laugh freeze starve explode",
    "burst live last enjoy worry dream wake recover turn grow owe reckon swear promise mean notice",
    "realise realize appreciate deserve struggle suffer melt collapse kill murder strangle destroy",
    "achieve succeed",
)
"""States, things that befall one, verbs of opinion, and threats: nobody is owed these."""

HANDLING = wordset(
    "get grab take put open close shut switch hold move pour have make fetch carry lift pull push",
    "plug unplug wipe stir boil heat serve cut hang lock park step nip pop stand sit mute unmute",
)
"""Usually done there and then."""

QUICK = wordset("scan sign print wash clean pack pay answer drive order bring drop share feed")
"""Errands that may as well be done on the spot, if no time and no person is named."""

LIVING = wordset(
    "go sleep walk run jog stay leave rest nap relax lie head wait work listen play shower swim",
    "stop start stick try sit fly travel exercise come drive cycle move study",
)
CONSUMING = wordset("have eat drink watch wear skip quit use spend keep catch")
"""One's own day is a plan rather than a debt: the former with no object, the latter with any."""

DISCOURSE = wordset(
    "show explain start begin skip continue proceed mention summarise summarize recap describe",
    "discuss repeat rephrase add point note pause wrap conclude illustrate demonstrate ignore",
    "define elaborate clarify interrupt jump zoom scroll click",
)
"""Steering the talk itself."""

RIDES = wordset("train bus metro tube cab taxi uber auto flight tram stairs")

AT_HAND = wordset(
    "water tea coffee drink beer wine juice glass cup mug plate bowl spoon fork knife napkin salt",
    "sugar soup salad snack biscuit sandwich towel tissue blanket pillow chair seat door window",
    "light fan kettle oven stove bag coat jacket shoe pen remote screen slide mic menu dish hand",
)
"""What is fetched or used in the room, within the minute."""

FILLERS = wordset(
    "uh um er erm ah oh eh hmm mm like well so okay ok right yeah yes yep ya sure anyway actually",
    "just also too then though please thanks only itself no na hey hi hello cool great good fine",
    "perfect alright definitely certainly positively promise latest sometime later asap first god",
    "sir madam ma'am mate man dude bro love dear darling honey buddy babe hun pal guys boss",
    "haan achha accha arre aiyo yaar ji bhai bhaiya didi akka beta da macha saar",
)
"""Interjections, and forms of address that name nobody."""

KIN = wordset(
    "mum mom mummy mommy mother dad daddy father amma appa papa mama nan nana gran granny grandma",
    "grandpa grandad uncle aunt auntie aunty sister brother son daughter wife husband cousin",
)
PEOPLE = KIN | wordset(
    "people person man woman guy lady kid child children boy girl friend colleague boss manager",
    "team doctor dentist vet nurse teacher lawyer solicitor accountant plumber electrician builder",
    "chemist pharmacist mechanic landlord landlady neighbour neighbor client customer driver guard",
)
TITLES = wordset("mr mrs ms miss dr doctor prof professor pastor coach uncle aunt auntie aunty")

VAGUE = wordset(
    "thing things stuff one ones bit lot way side time moment minute second hour day week month",
    "year morning afternoon evening night weekend today tomorrow tonight yesterday chance favour",
    "favor news need problem worry idea point case end rest whole everything something nothing",
    "place look kind sort back over round new old good next last same proper little quick couple",
    "few thanks sorry hook",
)
"""Words that single nothing out."""
