import pytest

from openfang.host.schedule.notices.redaction import redacted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Total: $45.00\n- Deliver to: Ada, Rose Cottage\n- Card: ending in 4242\n", "- Total: $45.00\n"),
        ("Paid with Visa •••• 4242.", "Paid with Visa •••• [hidden]."),
        ("The card ending in 4242 was charged.", "The card ending in [hidden] was charged."),
        ("It goes to 12 Elm St, Springfield, IL 62704 today.", "It goes to [hidden] today."),
        ("Done: Buy tea and ship it to Rose Cottage, Little Sno…", "Done: Buy tea and ship it to [hidden]"),
        ('The order lacks the postcode "62704".', "The order lacks the postcode [hidden]."),
        ("Geht an Hauptstraße 5, 10115 Berlin.", "Geht an [hidden]."),
        ("Sent: KANDA 1-2-3 Tokyo.", "Sent: [hidden]."),
        ("- Pay to: DE89 3704 0044 0532 0130 00", "- Pay to: [hidden]"),
    ],
)
def test_an_address_and_a_cards_ending_are_hidden(text, expected):
    assert redacted(text, ["Kanda 1-2-3, Tokyo"]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2 TB Hard Drive is $1299.00, below $1300.00\nhttps://shop.example/card-4242",
        "Your order number is 1042. Answer at https://hand.example/approve/62704/abc",
    ],
)
def test_news_and_links_stay(text):
    assert redacted(text, ["62704"]) == text
