"""How people write a count: "3", "three", "3 x mug" or "mug x3"."""

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
)  # fmt: skip

COUNT = rf"\d{{1,3}}|{'|'.join(NUMBER_WORDS[1:])}"

# A count with a times sign, before or after a name. The one group of each pattern is the count.
TIMES_BEFORE_NAME = r"(\d{1,3}) ?[xX×](?= )"
TIMES_AFTER_NAME = r"(?<!\d )(?-i:[x×]) ?(\d{1,3})"  # "Poco X3" is a model, and "Rug 2 x 3" is a size


def read_count(text: str) -> int:
    """The value of some digits, or of one of NUMBER_WORDS in any case."""
    return int(text) if text.isdecimal() else NUMBER_WORDS.index(text.lower())
