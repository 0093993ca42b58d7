"""Every sentence here is invented."""
# ruff: noqa: E501

from datetime import UTC, datetime

import pytest

from annie.core.relations import RELATIONS
from annie.core.settings import Settings
from annie.core.wire.findings import BELIEVED, Claim, Mention
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage
from annie.worker.facts import read_facts
from annie.worker.facts.attributes import ATTRIBUTES
from annie.worker.facts.frames import FRAMES
from annie.worker.facts.lexicon import ROLES
from annie.worker.understanding.scene import Scene

OWNER = "Noor Haddad"
MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


def turns_of(script, **fields):
    """Turns are parted by " / ". "Sam>" gives one a speaker and ">" none; else it is the owner's."""
    turns = []
    for place, line in enumerate(script.split(" / ")):
        speaker, is_other, text = line.rpartition(">")
        usual = {"said_at": MONDAY, "origin": "overheard", "scope": "private", "source": "test"}
        who = {"speaker": (speaker or None) if is_other else OWNER, "is_owner": not is_other}
        turns.append(Segment(id=str(place), text=text, conversation="c", **who, **usual | fields))
    return turns


@pytest.fixture
def read(parser):
    def read(turns, fresh=None, **settings):
        turns = turns_of(turns) if isinstance(turns, str) else turns
        passage = Passage(turns=turns, fresh=[turn.id for turn in fresh or turns])
        chosen = Settings(**{"owner": OWNER, "timezone": "UTC"} | settings)
        found = read_facts(Scene(passage, chosen, parser))
        texts = {turn.id: turn.text for turn in turns}
        assert all(finding.quote in texts[finding.segment] for finding in found)
        return found

    return read


def shown(thing):
    return {"owner": "me", "named": thing.name, "unnamed": f"~{thing.name}"}[thing.reference]


def claims(found):
    return [one for one in found if isinstance(one, Claim)]


def stated(found):
    return "; ".join(
        f"{shown(claim.subject)} {claim.relation} {claim.value}"
        + " (ended)" * claim.ended
        + " (note)" * (claim.confidence < BELIEVED)
        for claim in claims(found)
    )


def mentioned(found):
    heard = [one.thing for one in found if isinstance(one, Mention) and not one.speaks]
    return {shown(thing): thing.type for thing in heard}


def table(text):
    rows = [line.split(" => ") for line in text.strip().splitlines()]
    return [pytest.param(said.strip(), meant, id=said.strip()[:50]) for said, meant in rows]


FACTS = """
My wife is Ines. => me spouse Ines
Tomas is my colleague. => me colleague Tomas
Grace is my cousin. => me cousin Grace
Will is my brother. => me brother Will
Petra is Tomas's wife. => Tomas spouse Petra
Tomas's wife Petra is a vet. => Tomas spouse Petra; Petra job vet
My colleague Tomas recommended Casa Lupa. => me colleague Tomas; Tomas recommended Casa Lupa
Casa Lupa was recommended by Tomas. => Tomas recommended Casa Lupa
Priyanka, my boss, lives in Thane. => me boss Priyanka; Priyanka lives_in Thane
I have two kids, Arjun and Meera. => me child Arjun; me child Meera
We have a dog called Biscuit. => me pet Biscuit
Oluwaseun lives in Ibadan and works for Paystack. => Oluwaseun lives_in Ibadan; Oluwaseun works_at Paystack
I work as a product manager at Zalando. => me job product manager; me works_at Zalando
Kwame>My son Kofi just turned five. => Kwame son Kofi; Kofi age 5
Kwame>My sister lives in Leeds. => ~Kwame's sister lives_in Leeds
yeah my mum lives in Galway now => ~my mother lives_in Galway
My son goes to Greenwood High School. => ~my son studies_at Greenwood High School
I am allergic to peanuts and sesame. => me allergic_to peanuts; me allergic_to sesame
Ayo's allergic to shellfish. => Ayo allergic_to shellfish
Oh Aisha's vegan by the way => Aisha diet vegan
I don't eat pork. => me avoids pork
I can't stand coriander. => me dislikes coriander
I love playing the cello. => me likes playing the cello
I like my coffee with oat milk. => me prefers coffee with oat milk
I speak French and Arabic. => me speaks French; me speaks Arabic
I drive a blue Skoda. => me drives a blue Skoda
I was born on 4 July 1985. => me birthday 4 July
It's Ines's birthday tomorrow. => Ines birthday 3 March
The flight to Madrid is on Friday at 6:40. => ~flight to Madrid date 6 March 2026; ~flight to Madrid time 6:40
I have a job interview on Friday at 3pm. => ~job interview date 6 March 2026; ~job interview time 3:00 pm
They moved the appointment to the 24th. => ~appointment date 24 March 2026
Leo's swimming lesson is on Tuesdays. => ~Leo's swimming lesson date Tuesdays
The party is at Casa Lupa. => ~party venue Casa Lupa
We ate at Casa Lupa in Alfama. => Casa Lupa located_in Alfama
The rent is 1,200 euros a month. => ~rent cost 1,200 euros a month
My passport expires in June. => ~passport expires June 2026
I'm moving to Lisbon. => me moving_to Lisbon
I no longer work at Acme. => me works_at Acme (ended)
I've left Acme. => me works_at Acme (ended)
I used to live in Berlin. => me lives_in Berlin (ended)
Ravi doesn't live in Chennai anymore. => Ravi lives_in Chennai (ended)
I think Jonas lives in Malmö. => Jonas lives_in Malmö (note)
Apparently Farah works at Google. => Farah works_at Google (note)
My friend lives in Oslo. => ~my friend lives_in Oslo (note)
>The recital is on Friday. => ~recital date 6 March 2026 (note)
When is it? / >The recital is on Friday. => ~recital date 6 March 2026
The plumber's name is Raju. => ~plumber named Raju; Raju job plumber
Where does your brother work? / Sam>At Siemens. => ~Sam's brother works_at Siemens
Sam>When is your birthday? / The third of May. => me birthday 3 May
Sam>Who's your dentist? / Dr Voss. => me dentist Dr Voss
Sam>How old is Leila now? / She's seven. => Leila age 7
Sam>What are you allergic to? / Penicillin. => me allergic_to penicillin
Omar is allergic to peanuts and shellfish. => Omar allergic_to peanuts; Omar allergic_to shellfish
Omar started at Hillside Primary in September. => Omar studies_at Hillside Primary
Omar can't have dairy. => Omar avoids dairy
I gave up coffee in January. => me avoids coffee
Dad takes 10 mg of atorvastatin every night. => ~my father medicine atorvastatin
Dad has Parkinson's. => ~my father condition Parkinson's
I'm not keen on spicy food. => me dislikes spicy food
I go swimming every Tuesday. => me practises swimming
We live at 14 Alder Street. => me address 14 Alder Street
We got married on 12 August 2015. => me anniversary 12 August
My new boss is Helen Park. => me boss Helen Park
Mira is head of design at Siemens. => Mira job head of design; Mira works_at Siemens
Mira is Tomas's sister. She lives in Graz. => Tomas sister Mira; Mira lives_in Graz
The dentist appointment got moved to Monday. => ~dentist appointment date 9 March 2026
I adopted a puppy. Her name's Luna. => ~my puppy named Luna; me pet Luna
"""


@pytest.mark.parametrize(("said", "meant"), table(FACTS))
def test_what_is_stated_becomes_a_claim(read, said, meant):
    assert stated(read(said)) == meant


CORRECTIONS = """
Actually Mira works at Birch, not Acme => Mira works_at Birch; Mira works_at Acme (ended)
actually mira works at birch => Mira works_at Birch
Mira doesn't work at Acme => Mira works_at Acme (ended)
Mira's birthday is 3 May => Mira birthday 3 May
Mira's birthday is not 3 May, it's 4 May. => Mira birthday 3 May (ended); Mira birthday 4 May
Ines is my sister, not my wife. => me sister Ines; me spouse Ines (ended)
Mira isn't my colleague. => me colleague Mira (ended)
"""


@pytest.mark.parametrize(("typed", "meant"), table(CORRECTIONS))
def test_the_owner_corrects_in_plain_words(read, typed, meant):
    assert stated(read(turns_of(typed, origin="owner"))) == meant


NOTHING = """
Does Mira work at Acme?
does Mira work at Acme
So Mira works at Acme, right?
Is my wife Ines?
If Mira lives in Porto we can visit.
Let's say I work at Acme.
I wish I lived in Paris.
I want to live in Rome and work at Fiat.
Mira might work at Acme.
I nearly joined Google.
I don't think Mira works at Acme.
I don't work at Acme.
Tomas is not my brother.
Tomas is like my brother.
I was a teacher.
My ex-wife Carol called.
I love that!
I like your idea.
I'd love tea.
I hate to interrupt.
I love Ines.
I'm allergic to meetings.
I'm allergic to cats. Just kidding.
I'm a terrible driver.
She said "I live in Paris".
I told my wife Sam is coming.
I gave my son Lego.
My wife is Italian.
The friend of Mira works at Acme.
Sam met Tom. He works at Acme.
Friday works for Mira.
I left Mira at the station.
We moved to Zoom.
I'm working at Starbucks this morning.
The meeting is at three.
The recital is on Friday or Saturday.
The bag is 20 pounds too heavy.
I joined Tom for lunch.
I left Tesco and came home.
I'm the driver tonight.
Call my mum, Alexa.
The answer is five dollars.
Sam>Where does Mira work? / Tomas knows.
Sam>Where does Mira work? / Dunno.
Sam>Who's your dentist? / Terrible story.
Sam>Where do you work? / >At Siemens.
Sam>Are you allergic to anything? / Yes, unfortunately.
We don't have milk.
I can't have coffee tonight.
I don't drink and drive.
I go swimming at five.
Speaker 1>Breaking news. / Speaker 1>Senator Hale lives in Ohio.
"""


@pytest.mark.parametrize("said", NOTHING.strip().splitlines())
def test_what_is_not_asserted_is_left_in_the_log(read, said):
    assert stated(read(said)) == ""


@pytest.mark.parametrize(
    "wordings",
    [
        ("I take my tea black.", "I always drink my tea black", "I prefer black tea."),
        (
            "The recital is on the sixth.",
            "The recital is this Friday.",
            "The recital's on March 6th",
        ),
        ("The boiler costs £2,400.", "The new boiler costs two thousand four hundred pounds."),
        ("Jorge's birthday is the twelfth of August.", "Jorge was born on August 12, 1980."),
    ],
)
def test_a_repeat_in_other_words_is_the_same_claim(read, wordings):
    meanings = {stated(read(said)) for said in wordings}
    assert len(meanings) == 1
    assert meanings != {""}


@pytest.mark.parametrize(
    "said",
    [
        "Annie>You could go vegan.",
        "Annie>You take your tea black, and your wife is Ines.",
        "ChatGPT>Noor works at Acme.",
        ">I'm moving to Lisbon.",
        "Speaker 2>I'm moving to Lisbon with my wife Jane.",
        "fe016>I work at Acme.",
    ],
)
def test_neither_an_assistant_nor_a_nameless_voice_speaks_for_the_owner(read, said):
    found = read(f"Hello there. / {said}")
    assert stated(found) == ""
    speakers = [one.thing for one in found if isinstance(one, Mention) and one.speaks]
    assert list(map(shown, speakers)) == ["me"]


def test_documents_say_nothing_of_the_owner_but_imported_chats_count(read):
    document = turns_of(
        ">I work at Acme. Noor lives in Oslo. Mira lives in Porto.", origin="outside"
    )
    assert stated(read(document)) == "Mira lives_in Porto (note)"
    chat = turns_of("Mira>I live in Porto. / I work at Acme.", origin="outside")
    assert stated(read(chat)) == "Mira lives_in Porto; me works_at Acme"


def test_only_a_new_employer_contests_the_old_one(read):
    found = read("I work at Acme. / Mira likes Acme's cafe. / I now work at Birch.")
    assert stated(found) == "me works_at Acme; me works_at Birch"


@pytest.mark.parametrize(
    ("said", "meant"),
    table(
        """
        Sam>Where do you live now? / In Porto. => me lives_in Porto
        I rang Hamid yesterday. / He works at Siemens now. => Hamid works_at Siemens
        We need a restaurant for tonight. / We booked Golden Heron. => ~restaurant named Golden Heron
        I found a nice Thai restaurant. / It's called Baan Suan. => ~Thai restaurant named Baan Suan
        I hate my eye appointment. / The appointment moved to the 24th. => ~eye appointment date 24 March 2026
        """
    ),
)
def test_a_claim_rests_on_the_turn_that_lent_it_a_referent(read, said, meant):
    turns = turns_of(said)
    found = read(turns, fresh=turns[1:])
    assert stated(found) == meant
    assert [claim.rests_on for claim in claims(found)] == [["0"]]
    assert {finding.segment for finding in found} == {"1"}


def test_you_is_someone_only_between_two_people(read):
    pair = "Mira>Hello. / Hi. / Mira>Long day. / I met your sister Dana."
    assert stated(read(pair)) == "Mira sister Dana"
    assert stated(read(f"Sam>Morning. / {pair}")) == ""


@pytest.mark.parametrize(
    ("said", "began"),
    [
        ("I've been living in Graz since 2019.", "2019-01-01"),
        ("I started at Birch in November.", "2025-11-01"),
        ("Two weeks ago we moved to Utrecht.", "2026-02-16"),
        ("I live in Ghent.", None),
    ],
)
def test_a_claim_is_true_from_when_the_words_say(read, said, began):
    (claim,) = claims(read(said))
    assert (claim.true_from and claim.true_from.date().isoformat()) == began


def test_a_relative_date_is_read_on_the_day_and_in_the_zone_of_the_words(read):
    late = turns_of("The recital is tomorrow.", said_at=datetime(2024, 2, 28, 20, tzinfo=UTC))
    assert stated(read(late, timezone="Asia/Tokyo")) == "~recital date 1 March 2024"


@pytest.mark.parametrize(
    ("said", "things"),
    [
        (
            "Thanks Oyelaran, I'll ask Dr Achterberg.",
            {"Oyelaran": "person", "Dr Achterberg": "person"},
        ),
        ("Thandiwe said the van is in Umhlanga.", {"Thandiwe": "person", "Umhlanga": "place"}),
        ("She has an offer from Quillon.", {"Quillon": "organisation"}),
        ("We walked down Alder Street at Easter.", {"Alder Street": "place", "Easter": "event"}),
        ('I finished "The Glass Harbour".', {"The Glass Harbour": "topic"}),
        ("Did the plumber come?", {"~plumber": "person"}),
        ("We need a restaurant for tonight.", {"~restaurant": "place"}),
        ("Good morning Noor.", {"me": "person"}),
        ("Salary came late. Glad it's Friday. Hmm, Speaker 2 spoke French.", {}),
    ],
)
def test_names_are_found_and_typed_by_their_place_in_the_sentence(read, said, things):
    assert mentioned(read(said)) == things


def test_in_another_language_only_speakers_are_found(read):
    found = read("Jonas>Meine Frau Greta wohnt in Kiel. / Speaker 3>Ach so.", language="de")
    assert [(one.thing.name, one.speaks) for one in found] == [("Jonas", True)]


def test_claims_do_not_depend_on_how_speech_is_batched(read):
    turns = turns_of(
        "Mira>We need a hotel for Friday. / I saw Hamid. / He lives in Graz. / Mira>Oh nice."
        " / Mira>I booked Harbour View Hotel. / I met your brother Teo. / >The recital is on Friday."
    )
    singly = [one for end, turn in enumerate(turns, 1) for one in read(turns[:end], [turn])]
    assert len(claims(singly)) == 4
    assert claims(singly) == claims(read(turns))


def test_speech_that_runs_on_is_quoted_in_part(read):
    found = claims(read("and then we walked on and on " * 100 + "and my wife Ines waved " * 2))
    assert {(claim.relation, claim.value) for claim in found} == {("spouse", "Ines")}
    assert all("my wife Ines" in claim.quote and len(claim.quote) < 400 for claim in found)


def test_a_blob_does_not_hide_the_words_before_it(read):
    assert stated(read("My wife is Ines " + "[" * 19_000)) == "me spouse Ines"


def test_every_wording_leads_to_a_known_relation():
    frames = [frame for wordings in FRAMES.values() for _, frame in wordings]
    used = {relation for frame in frames for relation in (frame.relation, frame.denied)}
    used |= {*ROLES.values(), *(relation for relation, _ in ATTRIBUTES.values())}
    assert used - {""} == RELATIONS.keys() - {"named", "note", "time"}
