"""The words that the grammar knows. Product names are endless, but the words that bend a request are few."""

import re

QUOTED = r"""(?<!\d)"[^"]+"|“[^”]+”|(?<!\w)'[^']+'(?!\w)"""
EMAIL = r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"
CART = r"(?:(?:my|the|your) )?(?:shopping )?(?:cart|basket|bag|trolley)"
THIS_SITE = r"(?:this|that|the(?: same| current)?) (?:web ?)?(?:site|page|shop|store)|here|there"
THE_LIST = r"(?:these|this|the following)(?: (?:items|things|products|list))?"
THINGS = r"ones?|results?|items?|products?|options?|hits?|listings?"

LARGEST_BARE_COUNT = 20  # a larger number before a name is as often a model: "501 jeans"


# After one of these a number measures the product, and does not count it.
UNIT = (
    r"(?:person|people|seater|pack|pk|piece|pcs?|count|ct|in|inch|inches|ft|feet|m|cm|mm|met(?:er|re)s?"
    r"|g|kg|grams?|kilos?|lbs?|pounds?|oz|ounces?|l|ml|lit(?:er|re)s?|gallons?|quart|gb|tb|mb|w|watts?|v|volts?"
    r"|mah|hz|k|up|way|tier|ply|hour|week|month|year|stars|karat|carat)(?![\w&-])"
)
# These measure a "3 ring binder", but they also begin names: "3 door mats".
_PART = (
    r"(?:man|foot|cup|amp|port|ring|drawer|door|slice|speed|season|pin|string|wheel|player|burner|button|day|star"
    r"|gauge)(?![\w&-])"
)
MEASURE = rf"(?:{UNIT}|{_PART})"

COLOURS = (
    r"(?:light |dark )?(?:black|white|gr[ae]y|red|blue|green|yellow|orange|pink|purple|brown|navy|silver|gold|beige"
    r"|teal|olive|cream|khaki|tan|maroon|burgundy|turquoise|violet|charcoal)"
)
SIZES = r"\d+(?:[.,]5)?|(?:extra |x-?)?(?:small|large)|medium|x{0,3}[sl]|m|\dxl"

# Parts of names that look like grammar.
SET_PHRASES = (
    r"(?i:\b(?:(?:over|on|in)(?: the)? ear|(?:slip|clip|roll|carry|pull|stick|iron|press) on|pour over"
    r"|(?:built|plug|leave) in|all (?:in one|purpose|weather|season|terrain)|\d+ in (?:1|one)"
    r"|under (?:armour|desk|cabinet|eye)|no show|to do list|best friends?|(?:tank|crop|table) top"
    r"|coupon (?:organi[sz]er|holder)|first aid|top hat|(?:king|queen|twin|full|travel|family|plus|one) size"
    r"|salt and (?:pepper|vinegar)|black and (?:white|decker)|mac and cheese|fish and chips|half and half"
    r"|(?:usb|hdmi|lightning|displayport|vga|aux)(?:[- ][abc])? to(?= (?:usb|hdmi|lightning|displayport|vga|aux|\d))"
    r")\b)"
)

VERBS = (
    r"open|go|visit|navigate|browse|load|read|take|screenshot|capture"
    r"|search|find|look|show|list|tell|give|report|extract"
    r"|return|get|sort|filter|compare|check ?out|check(?! in)|proceed|fill"
    r"|complete|submit|send|add|put|buy|(?:re-?)?order(?! (?:number|no|id|#))"
    r"|purchase|place|pay|log ?[io]n|sign ?in|remember|recall|save|click"
    r"|type|press|scroll|close|what|how|which|is (?:it|the)"
    r"|do not|don['’]t|never|stop|summari[sz]e|write|book|reply|post"
    r"|delete|cancel|download|translate|view|pick|choose|select"
    r"|subscribe|unsubscribe|remove|upload|share|forward|recommend|explain|ask|wait|confirm|verify|make"
    r"|empty|clear (?:out|my|the)|change|update|set (?:the|its|it)"
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# No name holds these, in any case, unless it is quoted.
NEVER_IN_A_NAME = _words("not but except excluding exclude unless if without nothing instead whichever whatever than")
NEGATIONS = _words(
    "no not non none nor neither never nothing except excluding exclude excludes excluded without w/o minus besides "
    "apart aside skip avoid ignore ignoring omit instead rather other isnt arent dont doesnt wont cant shouldnt sans"
)
CONDITIONS = _words(
    "if unless when whenever once until till while whether provided providing assuming otherwise else only depending"
)
RATINGS = _words("rated rating ratings review reviews reviewed")
TIMES = _words(
    "now today tonight tomorrow yesterday later soon asap again twice thrice every each next ago already still always "
    "monday tuesday wednesday thursday friday saturday sunday noon midnight urgently quickly immediately"
)
PRONOUNS = _words(
    "i im ive id me my mine myself we us our you your he him his she her it its they them their this that thats these "
    "those who whose whom which what where why how there here something anything everything someone anyone "
    "whichever whatever"
)
# In lower case these are grammar. With a capital they are a name's: "Every Day Carry Knife".
GRAMMAR = (
    NEGATIONS
    | CONDITIONS
    | RATINGS
    | TIMES
    | PRONOUNS
    | _words(
        "a an the some any all both either another several few couple many much more most less least fewer dozen lots "
        "and or but so because since though although then also too as than plus versus vs "
        "to from in into on onto at by about around near over under above below between within before after during "
        "through via per off out like unlike including against beyond "
        "is are was were be been am do does did has have had having will would should could must may might shall "
        "want wants need needs costs cost costing priced price prices budget spend total "
        "please thanks maybe perhaps preferably ideally possibly probably just really very quite roughly approximately "
        "cheap cheaper cheapest expensive affordable inexpensive pricey priciest good better best great nice decent "
        "worst popular bestselling newest latest oldest biggest smallest largest lightest highest lowest fastest "
        "bigger smaller larger longer shorter similar different same usual favourite favorite previous last random "
        "sale discount discounted deal deals offer offers coupon promo shipping shipped delivery delivered deliver "
        "available unavailable sold cart wishlist checkout quantity qty size sizes sorted flight flights "
        "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty hundred additional "
        "hide sell add buy remove delete cancel find tell show pay use using dollars bucks euros quid"
    )
)
# These can stand inside a name, but a phrase that ends in one names no product: "order history".
NO_PRODUCT = re.compile(
    r"(?i)(?:^|(?<= ))(?:(?-i:hourly|daily|nightly|weekly|monthly|ones?|with|for|of|stock|times|wrapped|back|first)"
    r"|for (?:\d\d?|pick-?up|collection)"
    r"|comments?|address|account|orders?|schedules?|alerts?)$|^(?:status|history|note|tip|rest|lot|things?|stuff)$"
)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(rf"{QUOTED}|<\S+>", text) else text


def masked(text: str, pattern: str = QUOTED) -> str:
    """Blanks out what the pattern matches, so that nothing is found there and positions stay the same."""
    return re.sub(pattern, lambda match: "_" * len(match[0]), text)
