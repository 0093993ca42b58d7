"""Classes of English words that say what kind of thing is spoken of."""

from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from spacy.language import Language

from annie.core.dates import names
from annie.core.words import FUNCTION_WORDS, fold
from annie.worker.phrasing import wordset

_ENGLISH = Locale("en")
_CONTINENTS = ("Africa/", "America/", "Asia/", "Australia/", "Europe/")


def _keyed(**classes: str) -> dict[str, str]:
    return {word: key for key, spaced in classes.items() for word in spaced.split()}


ROLES = _keyed(
    spouse="wife husband spouse hubby",
    partner="partner girlfriend boyfriend fiance fiancee",
    child="child kid baby toddler eldest youngest",
    son="son stepson",
    daughter="daughter stepdaughter",
    mother="mother mum mom mummy mommy mam mama amma",
    father="father dad daddy papa appa",
    parent="parent",
    brother="brother",
    sister="sister",
    grandmother="grandmother grandma granny gran nan nana",
    grandfather="grandfather grandpa grandad granddad",
    grandchild="grandchild grandson granddaughter",
    aunt="aunt auntie aunty",
    uncle="uncle",
    nephew="nephew",
    niece="niece",
    cousin="cousin",
    in_law="mother-in-law father-in-law sister-in-law brother-in-law son-in-law daughter-in-law",
    pet="pet dog cat puppy pup kitten rabbit hamster parrot turtle tortoise horse snake labrador",
    friend="friend buddy pal",
    colleague="colleague coworker co-worker teammate workmate",
    boss="boss manager supervisor",
    neighbour="neighbour neighbor",
    housemate="housemate flatmate roommate",
    client="client",
    doctor="doctor gp physician paediatrician pediatrician cardiologist dermatologist",
    dentist="dentist",
    teacher="teacher tutor coach instructor",
    landlord="landlord landlady",
)
"""The relation for which each noun stands."""
VAGUE_ROLES = wordset("friend colleague client child cousin neighbour parent")
"""People have many, so "my friend" picks out nobody."""
FEMALE = wordset(
    """wife girlfriend fiancee daughter stepdaughter mother mum mom mummy mommy mam mama amma sister
    grandmother grandma granny gran nan nana granddaughter aunt auntie aunty niece landlady
    mother-in-law sister-in-law daughter-in-law mrs ms miss"""
)
MALE = wordset(
    """husband hubby boyfriend son stepson father dad daddy papa appa brother grandfather grandpa
    grandad granddad grandson uncle nephew father-in-law brother-in-law son-in-law mr"""
)
TITLES = wordset("mr mrs ms miss dr doctor prof professor sir dame aunt auntie aunty uncle")
CALLED_IN = wordset(
    """plumber electrician mechanic carpenter builder cleaner gardener nanny babysitter maid tailor
    accountant lawyer solicitor vet hairdresser barber physio physiotherapist therapist optician
    contractor roofer decorator caterer realtor locksmith handyman"""
)
"""Trades of which a household has one at a time, so that "the plumber" is someone particular."""
TRADES = CALLED_IN | wordset(
    """doctor dentist nurse surgeon midwife pharmacist paramedic physician paediatrician
    pediatrician cardiologist psychologist psychiatrist teacher tutor lecturer professor student
    researcher scientist chemist biologist physicist economist librarian engineer developer
    programmer designer architect analyst consultant manager director founder ceo cto cfo
    recruiter banker auditor attorney barrister judge journalist editor translator photographer
    musician actor actress chef baker waiter waitress barista farmer pilot driver firefighter
    officer soldier salesman cashier receptionist secretary technician counsellor counselor
    veterinarian florist welder surveyor administrator"""
)
EVENTS = wordset(
    """appointment wedding party dinner lunch flight train trip conference concert recital exam
    test interview surgery operation checkup check-up class lesson practice rehearsal match game
    tournament marathon race festival funeral ceremony graduation reunion launch release deadline
    workshop meeting review demo presentation show viewing inspection delivery function
    excursion reservation booking shower picnic barbecue retreat offsite scan vaccination"""
)
VAGUE_EVENTS = wordset(
    "meeting test game show dinner lunch class practice train review demo function shower"
)
"""Without a further word, these could be any of hundreds."""
VENUES = wordset(
    "restaurant cafe hotel bar pub bakery gym clinic salon garage venue campsite guesthouse bistro"
)
NAME_HEADS = _keyed(
    place="""road street avenue lane drive boulevard square park lake river beach bay island islands
    mountain mountains mount hill hills valley canyon falls forest coast bridge station airport
    city town county gardens garden market mall hall stadium museum temple church cathedral
    castle cafe restaurant bistro hotel inn kitchen grill bar district casa chez trattoria
    osteria cliffs tower""",
    organisation="""inc ltd llc gmbh corp corporation company co group bank university college
    school academy institute hospital clinic dental pharmacy foundation society association club
    council agency ministry labs systems technologies software solutions motors airlines airways
    studio studios partners insurance industries consulting logistics media bakery stores sweets
    telecom broadband energy""",
    event="""festival conference marathon summit expo cup championship olympics games fair parade
    gala""",
)
"""The type of a name that holds this word."""

HOLIDAYS = wordset(
    """christmas easter thanksgiving halloween diwali deepavali holi navratri hanukkah passover
    ramadan eid nowruz vesak"""
)
MONTHS, WEEKDAYS = frozenset(names.MONTHS), frozenset(names.WEEKDAYS)
LANGUAGES = frozenset(fold(name) for name in _ENGLISH.languages.values()) | {"mandarin", "farsi"}
COUNTRIES_AND_CITIES = frozenset(
    fold(name)
    for name in [
        *_ENGLISH.territories.values(),
        *(
            zone.rpartition("/")[2].replace("_", " ")
            for zone in available_timezones()
            if zone.startswith(_CONTINENTS)
        ),
    ]
)
TIME_WORDS = (
    WEEKDAYS
    | {f"{day}s" for day in WEEKDAYS}
    | wordset("today tonight tomorrow yesterday last next every ago daily")
)
HESITATIONS = wordset("uh um er erm uhm hmm hm mm")
GREETINGS = wordset("hi hey hello bye goodbye thanks dear morning congrats sorry cheers")
INTERJECTIONS = (
    HESITATIONS
    | GREETINGS
    | wordset(
        """oh ah aw aww ooh oof ugh wow woah whoa yay yeah yep yup yes yea ya no nope nah ok okay
        woohoo hooray phew ouch shh mmm awww gotcha haan arre aiyo
        alright right well so sure please ha haha lol omg btw fyi oops god gosh man dude bro mate
        sir madam ma'am guys anyway actually also and but plus look listen see correction"""
    )
)
NEVER_NAMES = (
    FUNCTION_WORDS
    | INTERJECTIONS
    | TIME_WORDS
    | MONTHS
    | wordset(
        """glad since gon gonna wanna gotta y'all everything nothing whenever tues thurs fri jan feb
        mar apr jun jul aug sep sept oct nov dec am pm tv internet speaker unknown
        participant guest voice everyone everybody someone somebody nobody"""
    )
)


@cache
def dictionary(parser: Language) -> frozenset[str]:
    """WordNet's words, which the parser carries. Well-known names are among them."""
    index = parser.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    return frozenset(word for part in ("noun", "verb", "adj", "adv") for word in index[part])
