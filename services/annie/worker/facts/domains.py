"""The values that some relations can take. Outside them, their verbs mean too many things."""

import re

from annie.worker.phrasing import wordset

DIETS = wordset("vegetarian vegan pescatarian teetotal gluten-free dairy-free coeliac celiac")
CONDITIONS = wordset(
    """asthma diabetes arthritis epilepsy eczema migraines cancer dementia adhd dyslexia anaemia
    anemia hypertension cholesterol insomnia apnoea apnea disease cataracts gastritis psoriasis"""
) | {"blood pressure", "hay fever"}
AILMENTS = {
    "diabetic": "diabetes",
    "asthmatic": "asthma",
    "dyslexic": "dyslexia",
    "lactose intolerant": "lactose intolerance",
    "gluten intolerant": "gluten intolerance",
}
MEDICINES = wordset(
    """insulin statins metformin thyroxine levothyroxine warfarin antidepressants thinners blockers
    tablets supplements medication"""
)
DRUG = re.compile(
    r"[a-z]{2,}(?:pril|statin|olol|sartan|prazole|dipine|formin|gliptin|glutide|oxetine|traline"
    r"|lopram|xaban|triptan|tirizine|butamol|thiazide|semide)"
)
"""Generic names end in a stem that tells their class."""
EPONYMS = wordset("parkinson alzheimer crohn hashimoto huntington addison raynaud")
FORGONE = wordset(
    "meat beef pork fish dairy gluten wheat lactose nuts eggs sugar alcohol caffeine coffee"
)
GAMES = wordset(
    """piano guitar violin viola cello drums bass flute clarinet saxophone trumpet ukulele tabla
    keyboard harp football soccer tennis cricket basketball baseball badminton squash golf hockey
    rugby volleyball netball padel pickleball chess poker"""
)
PRACTICES = wordset(
    """yoga pilates karate judo taekwondo kickboxing boxing ballet pottery crossfit meditation
    woodworking photography gymnastics fencing climbing swimming running cycling hiking"""
)
SUBJECTS = GAMES | wordset(
    """law medicine physics chemistry biology maths math mathematics history economics nursing
    engineering psychology philosophy architecture linguistics"""
)
PROPERTY = wordset("house flat apartment cottage cabin boat farm allotment motorbike van shop")
SERVED = wordset("tea coffee chai espresso steak eggs toast whisky whiskey curry food porridge")
MANNERS = wordset(
    """black white green strong weak sweet milky hot iced cold neat rare medium medium-rare
    well-done scrambled poached fried boiled plain spicy mild decaf unsweetened"""
)
SCHOOLS = wordset("school academy college university primary elementary high kindergarten")
ALL = {*AILMENTS, *DIETS, *CONDITIONS, *MEDICINES, *FORGONE} | {
    *GAMES,
    *PRACTICES,
    *SUBJECTS,
    *PROPERTY,
    *SERVED,
}
