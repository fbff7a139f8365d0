"""The phrases that people print on cards, as rewrites into the few words of the grammar.

They work on the words' meanings, so one rewrite serves both languages and every inflection.
"""

from sobory_pi.editions.effect_patterns import Rewrite

_OPENING = "(VERB|you|to-you|player|must|have|may|home|again|back|figure|plus-sign)"
"""The first word of a clause. A dash is not among them, as it may be a minus or only a pause."""
_FACES = "FACE (,? (and|or)? FACE){0,5}"
_TAKE = "(you? have|on you|gain|make|plus-sign)"
_IF = "(STOP|and|or)* if (you|player|on|there|is|their)*"

_SMALL_WORDS = (
    Rewrite("(a|1|any|again|other|each|all|next) player|swap (lay|positions)", "players"),
    Rewrite("each|other|all", "players", before="must? VERB"),
    # Only the article tells "2 bread and an icon" from "2 bread and icons".
    Rewrite("a", "1", after="and|or|,", before="NOUN|move (?!again)"),
    Rewrite("1 (die|dice)", after="roll", before="(STOP|:|and)+ (on|if|FACE)"),
    Rewrite("(on|with)? a? die|a"),
    Rewrite("dice", not_after=r"\d"),
    Rewrite("1 :", after="choice"),
    Rewrite(":", not_after=r"\d even odd plus-sign more less"),
    Rewrite("STOP", before="STOP"),
    Rewrite(",? which? you? have", after="all NOUN", before="END"),
    Rewrite("(after their|next ,) ,?|then ,", "then"),
    Rewrite("as well as", "and"),
)

_CONDITIONS = (
    Rewrite("(STOP|and|or)* otherwise ,?", "otherwise:"),
    Rewrite(
        f"{_IF} NOUN? (on you)? (have? none|not have|have not|not (?!END) (?!{_OPENING}))"
        "(on you)? (any|1|their)? NOUN? left?",
        "if-none {nouns}",
        before="(?!may)|may (?!END)",
    ),
    Rewrite(f"{_IF} (cannot|may not|not may?)", "if-not"),
    Rewrite(f"{_IF} have (any|1|their)?", "if-any", before="END"),
    Rewrite("if-any otherwise:", "if-none"),
    Rewrite("(STOP|and|or)* (failing their|for their? absence NOUN?)", "if-none {nouns}"),
    # "Lose 1 bread (if none, 1 rumour)."
    Rewrite("RIGHT_BRACKET", after="NOUN LEFT_BRACKET (or UNBRACKETED*)? if-none UNBRACKETED*"),
    Rewrite("LEFT_BRACKET", after="NOUN", before="(or UNBRACKETED*)? if-none"),
    Rewrite("instead (their|NOUN)?", after="(if-none|if-not) ANY*?"),
)

_DIE_FACES = (
    Rewrite("from N (to|on) N|N (to|through) N", "{0}-{1}"),
    Rewrite("N (or|and) more", "{0}-6"),
    Rewrite("N plus-sign", "{0}-6", before="END|:|VERB|death|ransom|minus-sign"),
    Rewrite("N (or|and) less", "1-{0}"),
    Rewrite("minus-sign", ":", after="FACE", before=f"{_OPENING}|minus-sign|death|ransom"),
    Rewrite("minus-sign", before=f"{_OPENING}|death|ransom"),
    Rewrite("(on|if|is) (you|their|result|on|roll|is)*", "on", before="FACE"),
    Rewrite("(threat STOP?)? roll", "threat", before=f"STOP? on? {_FACES} (:|,)? (death|ransom)"),
    Rewrite(",? on|minus-sign", after="death|ransom"),
    Rewrite(f"on? {_FACES} (:|,)?", "{faces}:", before="death|ransom"),
    # In "death 1, 2, 3: wait", the 2 may belong to the threat or to the next outcome.
    Rewrite(f"FACE , FACE , {_FACES} :", "unclear-faces", after="death|ransom"),
    Rewrite(_FACES, "{faces}", after="death|ransom", before="(?!:)"),
    Rewrite(f"on {_FACES} (:|,? then|,)", "{faces}:", before=f"{_OPENING}|minus-sign"),
    Rewrite(f"on {_FACES}", "{faces}:", before=f"(?!move END) {_OPENING}"),
    # A number after one of these words is its amount or its face, whatever follows.
    Rewrite(f"{_FACES} :", "{faces}:", not_after="wait again death ransom"),
    Rewrite("FACE :", "{faces}:"),
    Rewrite(_FACES, "{faces}:", after="roll|STOP|/", before=f"(?!move END) {_OPENING}"),
    Rewrite(":"),
)

_SUBJECTS = (
    Rewrite("player", "you", after="START must?", before=_OPENING),
    Rewrite("player", "players"),
    Rewrite("(you|to-you)? ((must|have) to?)+ you?|you", before="VERB|may"),
    Rewrite("to-you", before="may"),
    Rewrite("their", not_after="gain"),
)

_GOING_HOME = (
    Rewrite("figure? (go|move|lay) figure? back? (to|on)? figure? start cell?", "go home"),
    Rewrite("figure? (back to|back? on) start cell?", "go home", after="START"),
    Rewrite("figure? (go|move)? figure? back? home", "go home"),
)

_MISSING_A_TURN = (
    Rewrite("next move you? stand (still|on cell)", "wait"),
    Rewrite("next", before="N? (move|round|go END)"),
    Rewrite("stand (out|still|lay|here|on cell)?", "wait", before="(for|on)? N? (move|round)"),
    Rewrite("(for|on|again|out)+", after="wait", before="N? (move|round|go END)"),
    Rewrite("round|go END", "move", after="(wait|lose) N?"),
    Rewrite("move wait", "wait", after="START", before="END"),
)

_MOVING_AGAIN = (
    Rewrite("again", before="N? any? NOUN"),
    Rewrite("again|more", after="N", before="any? NOUN"),
    Rewrite(f"{_TAKE}? (N (more|again)|again N) (move|go)", "move again {0}", before="END"),
    Rewrite("(move|go) 1? more|(gain|plus-sign) 1? move", "again", before="END"),
    Rewrite(
        f"{_TAKE}? (move|go)? again+ 1? again? (move|go END)?",
        "move again",
        before="(?!N)",
    ),
)

_GAINS_AND_LOSSES = (
    Rewrite("(gain|clear) away", "gain-or-lose"),
    Rewrite("away|up|back", after="give (all|N)? NOUN"),
    Rewrite("bank", after="all", before="NOUN"),
    Rewrite("plus-sign", "and gain", after="(plus-sign|minus-sign|gain) N NOUN"),
    Rewrite("minus-sign", "and lose", after="(plus-sign|minus-sign) N NOUN"),
    Rewrite("give (up|back|away)?|lose? minus-sign", "lose"),
    Rewrite("gain? plus-sign", "gain"),
    Rewrite("(from|to|on) bank", after="NOUN"),
    Rewrite("latest", before="building"),
    Rewrite("not? happens", after="nothing"),
    # "Of your choice" says nothing new only beside a kind of things, or a list that ends with "or".
    Rewrite("on? choice", after="good|helper|or (gain|lose)? N? NOUN"),
    Rewrite("on? choice", before="VERB? N? (good|helper) END $|VERB? (N? NOUN ,?)+ or"),
)

_PLACES = (
    Rewrite(",? (where|on which) you? (stand|is)", "here"),
    Rewrite("(on|under) (cell|figure) here?|there here|under you", "here"),
    Rewrite("here lay", "lay here"),
    Rewrite("on any free? cell", "anywhere"),
)

_PUNCTUATION = (
    # An English "I" looks like the Ukrainian «і», and is read as "and".
    Rewrite("and", after="^|and|then|or|OUTCOME", before="VERB|may"),
    Rewrite("(STOP|/|and)+", before="OUTCOME"),
    Rewrite("STOP", before="then|or|and|to|death|ransom|$|RIGHT_BRACKET"),
    Rewrite("and", before="then"),
    Rewrite("STOP", "then"),
)

PHRASES = (
    *_SMALL_WORDS,
    *_CONDITIONS,
    *_DIE_FACES,
    *_SUBJECTS,
    *_GOING_HOME,
    *_MISSING_A_TURN,
    *_MOVING_AGAIN,
    *_GAINS_AND_LOSSES,
    *_PLACES,
    *_PUNCTUATION,
)
"""Every rewrite, in the order in which they apply."""
