"""Set phrases that change the force of "I'll": figures of speech, hedges, pledges and the like."""

from annie.worker.phrasing import spoken

_END = r"(?=\W*$)"

IDIOM = spoken(
    # Frankness and concession.
    r"tell (?:you|ya) (?:what|this|something|one thing|why|how|a secret|the truth|though|frankly)",
    rf"give (?:you|him|her|them) that{_END}|hold you to",
    r"grant you|second that|buy that|drink to|have you know",
    r"take (?:that|it|this) as|take your word|put it (?:this|that) way|(?:keep|bear) .{0,9}in mind",
    # Taking leave, and letting be.
    r"let \w+ (?:go|get|be|off|slide|pass|have|do|decide|take|speak)|call it (?:a|an|quits|even)",
    r"leave (?:you|it|that|this) (?:to|at|there|alone|in peace|be)",
    rf"(?:catch|(?:talk|speak|chat) (?:to|with)) (?:you|ya)(?:{_END}| (?!about|re\b)\w+)",
    # Declining, and muddling through.
    rf"give (?:it|that|this) a (?:miss|rest|go|try|shot)|pass(?:{_END}| on (?:that|this))|give up",
    r"cross that bridge|play it by|make do|sleep on|take (?:my|a) chances?|eat my|try not",
    r"keep (?:it up|up|on|\w+ing|at it)|stay \w+ed",
    r"do (?:my best|better|anything|what i can|no such)|(?:keep|cross) (?:my |our )?fingers",
    # What befalls one.
    r"get (?:over|by|used to|there|going|through (?:it|that|this)|in trouble|a cold)",
    r"go (?:mad|crazy|insane|nuts|broke)|pay for (?:this|that) (?:tomorrow|later)",
    r"have (?:to|got|been|had|(?-i:[a-z]+ed)|gone|done|left)",
    # Running a meeting.
    r"go (?:first|next|with (?:the|that))|(?:come|get) (?:back )?to (?:that|this)",
    r"hand (?:it )?(?:over|back) to|(?:make|keep) (?:it|this) (?:short|brief|quick|simple)",
)
WALKS_THROUGH = spoken(
    r"(?:walk|take|talk|run) (?:you|us|everyone)(?: all)? through",
    r"talk about|go over|go through (?:this|these)",
)
HEDGE = spoken(
    r"maybe|perhaps|probably|possibly|might|hopefully|i (?:guess|suppose|hope|doubt|wish|wonder)",
    r"(?:don't|not) (?:think|know|sure)|no promises|can't promise|who knows|in theory|or something",
    r"some ?day|one (?:day|of these days)|some ?time(?! (?:this|next|on|to))",
    r"eventually|at some point|next life",
)
MILD_HEDGE = spoken(r"i think|i reckon|try|aim to|my best")
CONDITION = spoken(
    r"(?:if|unless|provided|as long as|in case|suppose|imagine|otherwise|or else)"
    # Politeness is no condition.
    r"(?! (?:you (?:like|want|wish|need|prefer)|you'd like|not|so"
    r"|(?:that|it)(?:'s| is)? (?:ok|okay|all ?right|fine|helps|works|suits|easier))\b)"
)
HABIT = spoken(
    r"always|usually|often|sometimes|normally|typically|generally|regularly|whenever|forever"
)
EVERY = spoken(r"every|each|most")
AT_ONCE = spoken(
    r"now|here|right away|straight away|right back|real quick|quickly|hang on|hold on|wait|then we",
    r"(?:one|a|two) (?:sec|secs|second|moment|minute|minutes|mo|tick|bit)",
)
LATER = spoken(
    r"later|afterwards|asap|soon|shortly|next time|on (?:the|my) (?:\w+ )?(?:way|break)|offline",
    r"(?:when|once|after|before) (?:i|we|it|they|s?he|you)|after (?:the|this|my|our)",
)
PLEDGE = spoken(r"(?<!n't )(?<!not )promise|my word|without fail|i mean it|pakka")
ASSURANCE = spoken(rf"personally|don't worry|(?:haven't|not) forgotten|make sure|on me|swear{_END}")
REPORTING = spoken(
    r"(?<!\bi )(?<!\bwe )(?<!\bi just )"
    r"(?:said|says|saying|told \w+|tells \w+|goes|wrote|writes|texted|thinks|thought|claims|sings)",
    r"(?:was|were|s?he's|they're) (?:all )?like|(?:you|to|just|they|people) (?:say|think)",
)
SOCIABLE = spoken(
    r"let (?:you|ya|me|us) know|keep \w+ (?:posted|updated|informed|in the loop)",
    r"(?:be|keep) in touch|reach out(?! to (?!you))|catch up",
    r"check (?:\w+ ){0,3}out|look into (?:it|that|this)|spread the word",
    r"have (?:fun|an? (?:good|great|nice|lovely|safe))",
)
"""What friends say to end a subject kindly. Only a deadline makes a promise of it."""
BY_THEN = spoken(r"(?:by|before|for) then|then(?=\W*$)")
MAKES_FOR_YOU = spoken(r"(?!show|tell|ask|read|give)\w+ you (?:an?|the|some|my)")
ATTENDS = spoken(r"be (?:there|over|round|at (?:your|the)|with you|in touch|home|back)")
