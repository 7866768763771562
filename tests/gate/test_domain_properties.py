from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from openfang.core.policy import Policy
from openfang.web.gate.domains import refusal

seeded = settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
labels = st.text("abcxyz", min_size=1, max_size=6)
SPELLINGS = [str, str.upper, lambda letter: f"%{ord(letter):02x}", lambda letter: chr(ord(letter) + 0xFEE0)]
PIECES = [
    "http://",
    "https://",
    "//",
    "[",
    "]",
    ":",
    "@",
    ".",
    "\\",
    "%",
    "%00",
    "0x",
    "1",
    "99999",
    "xn--",
    "é",
    "℀",
    " ",
]


@seeded
@given(
    labels,
    st.lists(st.sampled_from(SPELLINGS), min_size=6),
    st.sampled_from(["", "www.", "me:pw@"]),
    st.sampled_from(["", ".", ":81"]),
)
def test_a_denied_host_is_refused_however_it_is_spelled(name, spellings, before, after):
    spelled = "".join(spell(letter) for spell, letter in zip(spellings, name, strict=False))
    policy = Policy(deny=(f"{name}.example",))
    assert "deny list" in refusal(f"https://{before}{spelled}.example{after}/", policy, from_internet=False)


@seeded
@given(
    labels,
    st.sampled_from(["{0}.{1}.test", "{1}{0}", "{0}@{1}.test", "{1}.test/{0}", "{1}.test\\@{0}", "{1}.test#{0}"]),
)
def test_an_allowed_name_inside_another_address_allows_nothing(other, form):
    policy = Policy(allow=("shop.example",))
    assert refusal(f"https://{other}.shop.example/", policy, from_internet=False) is None
    assert refusal("https://" + form.format("shop.example", other), policy, from_internet=False)


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_rubbish_is_refused_with_a_reason(rest):
    assert refusal(f"http://{rest}", Policy(allow=("shop.example",)), from_internet=True)
