"""What the user wants of a checkout: their details, an address, ways to deliver and to pay, and a coupon."""

from dataclasses import dataclass, field

from openfang.core.field_kinds import kind_of_words
from openfang.web.scene import terms
from openfang.web.skills import details
from openfang.web.skills.details import Values


@dataclass
class Wishes:
    values: dict[str, str] = field(default_factory=dict)  # for the forms
    remembered: Values = field(default_factory=dict)
    payment: str | None = None
    delivery: str | None = None
    coupon: str | None = None

    @property
    def address(self) -> dict[str, str]:
        """The parts of the address that the request gave, by kind."""
        return details.address_in(self.values)


def read_wishes(given: Values, remembered: Values) -> Wishes:
    wishes = Wishes(remembered=remembered)
    for key, value in given.items():
        names_a_field = kind_of_words(key) not in (None, "other") or terms.EXTRA.found_in(key)
        if terms.COUPON.found_in_markup(key):
            wishes.coupon = value
        elif terms.PAYMENT.found_in_markup(key) and not names_a_field:
            wishes.payment = value
        elif terms.METHOD_OF_DELIVERY.found_in_markup(key) and not names_a_field:
            wishes.delivery = value
        else:
            wishes.values[key] = value
    return wishes
