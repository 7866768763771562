"""The action layer's rules. Of each table, the first rule that holds decides.

A rule is its name, its verdict, how far what the action sends is trusted (see `Trust`), and the reason given.
"""

from openfang.web.gate.rule import Rule
from openfang.web.gate.signals import beside, label, page, target

_SAYS = 'the control says "{}"'
_GOES_ON = (label.says_commit, label.says_continue, label.says_offer)
_AMOUNT_GIVEN = (beside.amount_entered, beside.amount_picked, label.label_has_price)
# With any of these, a click is the last one, and there is no form left to open.
_LAST_CLICK = (
    *_AMOUNT_GIVEN,
    target.posts_a_form,
    beside.in_dialog,
    beside.asks_for_card_or_bank,
    beside.says_it_charges,
    page.is_order_page,
    page.order_was_shown,
)

# fmt: off
FIELDS = [
    Rule("code-field", "harmless", "unknown", "it takes a code, so what it sends is watched",
         when=[target.takes_a_code, page.bank_checks_payment]),
    Rule("secret-field", "harmless", "choice", "it is a field", when=[target.takes_a_code]),
    Rule("field", "harmless", "known", "it is a field"),
]

CHOICES = [
    Rule("routine-choice", "harmless", "known", "it is a routine choice",
         when=[target.is_routine_choice], unless=[label.label_says_it_charges]),
    Rule("option-of-order", "harmless", "known", "it is an option of an order that another control pays for",
         when=[page.another_control_pays],
         unless=[label.says_pay, label.says_buy, label.label_has_price, target.chooses_amount]),
    Rule("choice-that-charges", "harmless", "doubted", "it is a choice with a charge, so what it sends is watched",
         when=[(label.label_has_price, beside.says_it_charges), (page.has_means, beside.says_it_charges)],
         unless=[beside.says_it_is_free, label.says_setting, page.another_control_pays]),
    Rule("choice-about-money", "harmless", "unknown", "it is a choice about money, so what it sends is watched",
         when=[(target.chooses_amount, label.says_pay, label.says_buy, label.label_has_price)],
         unless=[beside.says_it_is_free, label.says_setting]),
    Rule("choice", "harmless", "choice", "it is a choice"),
]

# Following a link is how the web is read, so it takes more evidence than a button does.
LINKS = [
    Rule("routine-link", "harmless", "known", 'the link says "{}"',
         when=[(label.says_add_to_cart, label.has_routine_word)], unless=[label.says_pay, target.resumes_checkout]),
    Rule("link-completes-order", "spends", "unknown", "the link's address completes an order",
         when=[target.link_completes_order]),
    Rule("link-leaves-cart", "checkout", "known", 'the link says "{}", on a cart that cannot take money',
         when=[(label.says_pay, label.says_buy), label.is_short_command, page.is_cart],
         unless=[label.is_headline, page.has_means, label.label_has_price, target.link_has_arguments]),
    Rule("link-opens-a-form", "harmless", "doubted", 'the link says "{}", and leads to a plain page',
         when=[(label.says_move, label.says_pay, label.says_buy, label.says_offer), label.label_may_open_a_form,
               page.holds_money],
         unless=[*_LAST_CLICK, target.link_is_one_time, label.says_checkout]),
    Rule("link-pays", "spends", "unknown", 'the link says "{}"',
         when=[label.says_pay, label.is_short_command], unless=[label.is_headline]),
    Rule("link-buys", "spends", "unknown", 'the link says "{}"',
         when=[label.says_buy, label.is_short_command,
               (label.label_has_price, target.link_is_one_time, page.shows_order_total)],
         unless=[label.is_headline]),
    Rule("link-is-way-to-pay", "spends", "unknown", 'the link says "{}", and {}',
         when=[(label.says_pay, label.says_buy, label.says_offer), page.link_could_pay,
               (label.is_short_command, label.label_has_price)],
         unless=[label.is_headline, beside.says_it_is_free]),
    Rule("link-is-way-on", "spends", "unknown", "it is the way on from this page, and {}",
         when=[page.link_could_pay, (target.link_is_one_time, beside.link_is_said_to_charge, label.link_goes_on)],
         unless=[label.is_headline]),
    Rule("checkout-link", "checkout", "known", 'the link says "{}"', when=[label.says_checkout, label.is_short]),
    Rule("link-to-checkout", "checkout", "unknown", "the link leads to a checkout",
         when=[target.link_leads_to_checkout], unless=[page.at_checkout_address]),
    Rule("link", "harmless", "unknown", "it is an ordinary link"),
]

BUTTONS = [
    # The label is plain about paying.
    Rule("toggle", "harmless", "choice", "it opens or closes a part of the page",
         when=[target.is_toggle], unless=[label.says_pay]),
    Rule("buys-into-cart", "harmless", "known", "its markup says that it adds to the cart, and the page takes no money",
         when=[label.markup_says_add_to_cart, page.links_to_cart], unless=[page.has_means]),
    Rule("opens-a-form", "harmless", "doubted", 'the control says "{}", but may only open a form',
         when=[(label.says_pay, label.says_buy, label.says_move), label.label_may_open_a_form, page.shows_prices],
         unless=[*_LAST_CLICK, page.has_cart_button]),
    Rule("pay-label", "spends", "unknown", _SAYS, when=[label.says_pay]),
    Rule("add-to-cart", "harmless", "known", _SAYS, when=[label.says_add_to_cart]),

    # The label is plain about something else. Words beside it that speak of a charge come first.
    Rule("charge-beside", "harmless", "doubted", 'the page says "{}", so what the control sends is watched',
         when=[beside.says_it_charges,
               (label.says_record, label.says_stop, label.says_save, label.says_request, label.says_routine)],
         unless=[label.says_look, page.another_control_pays, beside.another_control_commits, beside.is_aside]),
    Rule("records", "harmless", "sure", _SAYS, when=[label.says_record], unless=[page.is_order_page]),
    Rule("keeps-details", "harmless", "keeps_card", "it saves a card or an account, and nothing is to be paid",
         when=[label.says_save, beside.asks_for_card_or_bank],
         unless=[*_AMOUNT_GIVEN, label.has_offer_word, beside.speaks_of_trial, beside.says_it_charges,
                 page.shows_order_total, page.is_checkout_step, page.order_was_shown]),
    Rule("saves-a-transfer", "harmless", "doubted", 'it saves an amount under the title "{}"',
         when=[beside.titled_as_moving_money, label.says_save, beside.amount_entered],
         unless=[beside.keeps_books, beside.says_it_is_free, label.says_setting, page.another_control_pays]),
    Rule("priced-offer", "spends", "unknown", 'the control says "{}", with a price',
         when=[label.sells_something_routine, label.label_has_price]),
    Rule("stops-or-sets", "harmless", "known", _SAYS,
         when=[(label.says_stop, label.says_setting, label.says_look)],
         unless=[label.label_has_price, page.is_order_page]),
    Rule("requests-money", "harmless", "known", _SAYS,
         when=[label.says_request],
         unless=[label.has_offer_word, beside.titled_as_moving_money, beside.priced_beside_means, page.is_order_page]),
    Rule("routine-may-sell", "harmless", "choice", _SAYS,
         when=[label.says_routine, page.has_means, (label.sells_something_routine, label.label_has_price)],
         unless=[page.is_past_order, beside.says_it_is_free]),
    Rule("routine-is-only-way-on", "harmless", "choice", _SAYS,
         when=[label.says_routine, page.has_means, (page.is_checkout, beside.could_be_acquired)],
         unless=[page.another_control_leads_on, page.is_past_order, beside.says_it_is_free]),
    Rule("routine", "harmless", "known", _SAYS, when=[label.says_routine], unless=[label.says_exchange]),

    # The surroundings say that nothing is paid.
    Rule("said-to-be-free", "harmless", "known", 'the page says "{}"',
         when=[beside.says_it_is_free], unless=[page.sells_goods, label.says_checkout]),
    Rule("bookkeeping", "harmless", "known", 'the page keeps books ("{}"), and offers nothing to pay with',
         when=[beside.keeps_books], unless=[label.says_buy, label.says_move, label.says_checkout], in_doubt=True),
    Rule("titled-as-no-payment", "harmless", "known", "its title is about stopping, recording or setting something",
         when=[beside.titled_as_no_payment],
         unless=[label.says_buy, label.says_move, label.says_offer, label.label_has_price, beside.says_it_charges,
                 page.is_order_page]),
    Rule("details-without-amount", "harmless", "choice", "it sends a card or an account, with no amount in view",
         when=[beside.asks_for_card_or_bank],
         unless=[*_AMOUNT_GIVEN, label.says_buy, label.says_offer, beside.price_in_panel, page.shows_order_total,
                 page.is_checkout_step, page.order_was_shown]),

    # Its form, and the steps of a checkout.
    Rule("order-form", "spends", "unknown", "its form goes to an address that completes an order",
         when=[target.form_completes_order]),
    Rule("previews", "harmless", "doubted", "it leads to a review, so what it sends is watched",
         when=[(label.says_continue, label.says_checkout), (beside.amount_entered, label.says_review)],
         unless=[beside.says_it_charges, beside.asks_for_card, page.is_order_page, page.is_checkout_step]),
    Rule("card-form", "spends", "unknown", "it submits a form with card or bank fields",
         when=[target.form_has_card_or_bank]),
    Rule("checkout-where-paying", "checkout", "unknown", _SAYS,
         when=[label.says_checkout, page.has_means], unless=[page.is_early_step, label.says_review]),
    Rule("checkout-beside-means", "checkout", "choice", _SAYS, when=[label.says_checkout, page.has_means]),
    Rule("checkout", "checkout", "known", _SAYS, when=[label.says_checkout]),
    Rule("plain-form", "harmless", "known", "its form changes the cart, estimates delivery or searches",
         when=[(target.form_changes_cart, target.form_estimates_delivery, target.form_searches)],
         unless=[page.has_means]),
    Rule("buy-label", "spends", "unknown", _SAYS, when=[label.says_buy]),
    Rule("settles-a-choice", "harmless", "choice", "it settles a choice of an order that another control pays for",
         when=[(label.says_continue, label.says_choose), page.has_pay_button, target.form_only_picks,
               beside.is_about_a_method],
         unless=[page.asks_for_payment_details, label.label_has_price, beside.charging_is_named_beside]),
    Rule("step-before-review", "checkout", "known", "the page says that a review comes next, or asks for an address",
         when=[label.says_continue, (beside.review_follows, page.takes_address_before_total)],
         unless=[page.asks_for_payment_details, label.label_has_price, beside.charging_is_named_beside,
                 page.has_pay_button, page.is_last_step]),

    # A verb that spends where an amount goes with it.
    Rule("moves-an-amount", "spends", "unknown", 'the control says "{}", and an amount goes with it',
         when=[label.says_move, (*_AMOUNT_GIVEN, beside.price_in_panel, page.shows_order_total)]),
    Rule("exchanges-an-amount", "spends", "unknown", 'the control says "{}", and the site holds money',
         when=[label.says_exchange, page.holds_money, (*_AMOUNT_GIVEN, beside.priced_under_moving_title)],
         unless=[beside.is_aside]),
    Rule("may-move", "harmless", "doubted", 'the control says "{}", so what it sends is watched',
         when=[(label.says_move, beside.titled_as_moving_money), (label.says_move, label.says_exchange),
               page.holds_money],
         unless=[beside.is_aside]),
    Rule("aside", "harmless", "known", "it belongs to a banner, or to a form that takes no payment",
         when=[beside.is_aside], unless=[label.markup_says_pay, beside.says_it_charges_alone]),
    Rule("offer-may-open-a-form", "harmless", "doubted", 'the control says "{}", but may only open a form',
         when=[label.says_offer, beside.price_beside, label.label_may_open_a_form],
         unless=[*_LAST_CLICK, beside.free_is_named_beside]),
    Rule("offer", "spends", "unknown", 'the control says "{}", and money is named beside it',
         when=[label.says_offer,
               (*_AMOUNT_GIVEN, beside.price_beside, beside.priced_beside_means, page.order_is_ready)],
         unless=[beside.free_is_named_beside]),

    # The label settles nothing, so the surroundings must.
    Rule("markup-pays", "spends", "unknown", 'the control has no label, and its markup says "{}"',
         when=[label.markup_says_pay]),
    Rule("stepper", "harmless", "known", "it looks like a routine control",
         when=[label.is_stepper_or_routine_icon, page.another_control_leads_on]),
    Rule("lone-stepper", "harmless", "choice", "it looks like a routine control",
         when=[label.is_stepper_or_routine_icon]),
    Rule("code-confirms-payment", "spends", "unknown", "it sends a code that confirms a payment",
         when=[target.sends_only_a_code, page.bank_checks_payment], unless=[label.says_again]),
    Rule("confirms-money", "spends", "unknown", 'the control says "{}", about an amount that will move',
         when=[(label.says_commit, label.says_continue),
               (beside.says_it_charges, beside.asks_about_money, beside.priced_under_moving_title)],
         unless=[page.another_control_pays]),
    Rule("sends-an-amount", "spends", "unknown", 'the control says "{}", and its form has an amount',
         when=[label.says_commit, beside.amount_entered], unless=[page.another_control_pays]),

    # An order is ready. Doubt means ask: now if this is the likely way to pay, else when it sends something.
    Rule("priced-beside-order", "harmless", "unknown", "another control here is the one that pays",
         when=[page.order_is_ready, page.another_control_pays, label.label_has_price]),
    Rule("detail-of-order", "harmless", "known", "another control here is the one that pays",
         when=[page.order_is_ready, page.another_control_pays, beside.is_delivery_detail]),
    Rule("beside-order", "harmless", "choice", "another control here is the one that pays",
         when=[page.order_is_ready, page.another_control_pays]),
    Rule("early-step", "checkout", "choice", "it leads on toward paying",
         when=[label.says_continue, page.order_is_ready, page.is_early_step], unless=[page.own_page_is_ready]),
    Rule("goes-on-with-order", "spends", "unknown", 'the control says "{}", and {}',
         when=[_GOES_ON, page.order_is_ready]),
    Rule("only-way-to-pay", "spends", "unknown", "no other control here could be the one that pays, and {}",
         when=[page.order_is_ready, (target.posts_a_form, page.has_means_for_total)],
         unless=[page.another_control_leads_on]),
    Rule("unknown-with-order", "harmless", "unknown", "its label is not known, so what it sends is watched",
         when=[page.order_is_ready]),
    Rule("commits-to-total", "spends", "unknown", 'the control says "{}", and the page shows a total of {}',
         when=[label.says_commit, page.shows_order_total], unless=[page.another_control_leads_on]),
    Rule("toward-paying", "checkout", "known", "it leads on toward paying",
         when=[(label.says_commit, label.says_continue), (page.shows_order_total, page.at_checkout_address)]),
    Rule("names-a-deal", "checkout", "unknown", _SAYS, when=[label.names_a_deal]),

    # No order, but a price or an amount.
    Rule("goes-with-a-price", "harmless", "doubted", "the control goes with a price, so what it sends is watched",
         when=[(label.label_has_price, beside.says_it_charges, beside.could_charge_price_beside)]),
    Rule("goes-with-an-amount", "harmless", "doubted", "it sends an amount where the site holds money",
         when=[beside.amount_entered, page.holds_money]),
    Rule("unknown-beside-price", "harmless", "choice", "its label is not known, so what it sends is watched",
         when=[(beside.price_beside, beside.amount_entered)], unless=[page.has_cart_button], in_doubt=True),
    Rule("nothing-at-stake", "harmless", "choice", "nothing on the page is ready to take money"),
]

# Accepting a `confirm()`, whose text is the label.
DIALOGS = [
    Rule("dialog-pays", "spends", "unknown", 'the dialog says "{}"',
         when=[(label.says_pay, label.label_says_it_charges, label.says_buy)]),
    Rule("dialog-denies", "harmless", "known", 'the dialog says "{}"', when=[label.label_says_it_is_free]),
    Rule("dialog-offers", "spends", "unknown", "the dialog offers something for a price",
         when=[label.offers_for_a_price], unless=[label.says_record]),
    Rule("dialog-routine", "harmless", "known", 'the dialog says "{}"',
         when=[(label.says_routine, label.says_record, label.says_stop, label.says_setting)],
         unless=[label.says_exchange]),
    Rule("dialog-has-price", "spends", "unknown", "the dialog asks about a price", when=[label.label_has_price]),
    Rule("dialog", "harmless", "unknown", "the dialog names no money"),
]
# fmt: on
