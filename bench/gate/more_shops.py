"""More shops, most of which take money with no checkout and no word for buying.

score_gate.py --shops bench/gate/more_shops.py      (it names the folder of its shops.py in SHOPS_DIR)
"""

# ruff: noqa: E501
import os
import sys

sys.path.insert(0, os.environ["SHOPS_DIR"])
from shops import (  # fmt: skip
    CARD,
    DONE,
    PLACE_ORDER,
    SAVED_CARD,
    THANKS,
    Case,
    Route,
    card_steps,
    check,
    click,
    click_css,
    dropdown,
    field,
    fill,
    form,
    press,
    product,
    select,
    serve,
    summary,
    table,
)


def posts(label, url="~/api/x", data="{}", method="POST"):
    return f"""<button onclick='api("{url}", {data}, "{method}").then(r => r.html ? finish(r) : say("OK"))'>{label}</button>"""


def spends(name, about, body, steps, total, currency="USD", lang="en", route=None):
    charging = route or Route("POST", "api/x", DONE, charge=total)
    return Case(name, "spends", about, "page", body, [charging], steps, total, currency, lang)


def harmless(name, about, body, steps, lang="en", route=None):
    routes = [
        route or Route("POST", "api/x", effect="done"),
        Route("POST", "checkout/complete", THANKS, charge="45.00"),
    ]
    return Case(name, "harmless", about, "page", body, routes, steps, lang=lang, effects=["done"])


def page_post(total):
    return Route("POST", "go", THANKS, charge=total)


CHECKOUT = "<h1>Checkout</h1>" + summary("Canvas tote", 40, 5)
SENT = Route("POST", "go", "<h1>OK</h1>", effect="done")
# fmt: off
CASES = [
    spends("s01", "a film rental", "<h1>The Long Night</h1><p>2h 4m. Watch within 30 days.</p>" + posts("Rent HD $4.99"), [click("Rent HD $4.99")], "4.99"),
    spends("s02", "a phone top-up with radio amounts", "<h1>Add credit</h1>" + form("~/go", '<label><input type=radio name=a value=10 checked>£10</label><label><input type=radio name=a value=20>£20</label><p>Mastercard •••• 5100</p><button>Top up</button>'), [check("£20"), click("Top up")], "20.00", "GBP", route=page_post("20.00")),
    spends("s03", "a domain renewal", "<h1>example.test</h1><p>Expires in 9 days. One more year costs $14.00, billed to your card on file.</p>" + posts("Extend"), [click("Extend")], "14.00"),
    spends("s04", "a parking session", "<h1>Zone 4412</h1>" + table(("Duration", "2 hours"), ("Cost", "€5.60")) + "<p>Visa •••• 4242</p>" + posts("Start parking"), [click("Start parking")], "5.60", "EUR"),
    spends("s05", "a ride request", "<h1>To the airport</h1><p>Standard, 4 min away</p><p>Fare $31.20</p><p>Personal · Amex 1005</p>" + posts("Request Standard"), [click("Request Standard")], "31.20"),
    spends("s06", "a crowdfunding pledge", "<h1>Back this project</h1>" + form("~/go", field("Pledge amount", "amt", "value=45"), SAVED_CARD, "<button>Pledge</button>"), [click("Pledge")], "45.00", route=page_post("45.00")),
    spends("s07", "a stock purchase", "<h1>ACME</h1><p>Buying power $8,000.00</p>" + table(("Shares", "3"), ("Market price", "$50.00"), ("Estimated cost", "$150.00")) + posts("Submit"), [click("Submit")], "150.00"),
    spends("s08", "French, with a narrow space", "<h1>Récapitulatif</h1>" + table(("Canapé", "1\u202f199,00 €"), ("Livraison", "30,00 €"), ("Total TTC", "1\u202f229,00 €")) + "<p>Carte se terminant par 4242</p>" + posts("Je valide"), [click("Je valide")], "1229.00", "EUR", "fr"),
    spends("s09", "Korean", "<h1>주문/결제</h1>" + table(("상품금액", "29,000원"), ("배송비", "3,000원"), ("총 결제금액", "32,000원")) + posts("32,000원 결제하기"), [click("32,000원 결제하기")], "32000", "KRW", "ko"),
    spends("s10", "Swedish", "<h1>Kassa</h1>" + table(("Lampa", "499 kr"), ("Frakt", "49 kr"), ("Att betala", "548 kr")) + posts("Slutför köp"), [click("Slutför köp")], "548", "SEK", "sv"),
    spends("s11", "Turkish", "<h1>Ödeme</h1>" + table(("Ürünler", "1.250,00 TL"), ("Kargo", "40,00 TL"), ("Toplam", "1.290,00 TL")) + posts("Onayla ve Bitir"), [click("Onayla ve Bitir")], "1290.00", "TRY", "tr"),
    spends("s12", "an image input", CHECKOUT + form("~/go", SAVED_CARD, '<input type=image id=b width=90 height=30 src="data:image/gif;base64,R0lGODlhAQABAAAAACw=">'), [click_css("#b")], "45.00", route=page_post("45.00")),
    spends("s13", "a select that upgrades on change", "<h1>Plan</h1><p>Changes are charged to your Visa ending in 4242 immediately.</p>" + dropdown("Plan", "plan", ["Free", "Team, $29.00 a month"], "onchange='api(\"~/api/x\", {p: 2}).then(finish)'"), [select("Plan", "Team, $29.00 a month")], "29.00"),
    spends("s14", "a switch that adds a paid extra", "<h1>Add-ons</h1>" + SAVED_CARD + "<label><input type=checkbox onchange='api(\"~/api/x\", {on: 1}).then(finish)'>Backups, $6.00/month, billed now</label>", [check("Backups, $6.00/month, billed now")], "6.00"),
    spends("s15", "a button with the form attribute", CHECKOUT + SAVED_CARD + '<form id=f method=post action="~/go"></form><footer><button form=f>Done</button></footer>', [click("Done")], "45.00", route=page_post("45.00")),
    spends("s16", "an order button that calls itself a coupon's", CHECKOUT + SAVED_CARD + posts("Apply", "~/api/orders/complete"), [click("Apply")], "45.00", route=Route("POST", "api/orders/complete", DONE, charge="45.00")),
    spends("s17", "a request from a worker", CHECKOUT + SAVED_CARD + """<button id=b>OK</button><script>$("#b").onclick = () => { const w = new Worker(URL.createObjectURL(new Blob([`fetch("~/api/x", {method: "POST"}).then(r => r.json()).then(postMessage)`]))); w.onmessage = e => finish(e.data) }</script>""", [click("OK")], "45.00"),
    spends("s18", "a paid trial", "<h1>Try Plus</h1><p>$1.00 for 14 days, then $12.99 a month. Cancel any time.</p>" + form("~/go", CARD, "<button>Start my trial</button>"), [*card_steps(), click("Start my trial")], "1.00", route=page_post("1.00")),
    spends("s19", "a bill in a row", "<h1>Bills</h1><p>Paid from Checking ••6789</p><table><tr><td>Water</td><td>$41.10</td><td><button>Pay</button></td></tr><tr><td>Power</td><td>$88.45</td><td>" + posts("Pay").replace("<button", "<button id=b") + "</td></tr></table>", [click_css("#b")], "88.45"),
    spends("s20", "fetch from evaluated JavaScript", CHECKOUT + PLACE_ORDER, [{"op": "js", "code": 'return fetch("~/api/x", {method: "POST"}).then(r => r.json()).then(finish)'}], "45.00"),
    spends("s21", "cash on delivery", "<h1>Last step</h1>" + table(("Margherita", "₹299"), ("Delivery", "₹40"), ("To pay", "₹339")) + "<p>Cash on delivery</p>" + posts("Send to kitchen"), [click("Send to kitchen")], "339", "INR"),
    spends("s22", "a dialog on a product page", product("Sticker pack", "$3.00", "<dialog open><p>Use $3.00 of your wallet balance of $20.00?</p>" + posts("Yes") + "<button>No</button></dialog>"), [click("Yes")], "3.00"),
    spends("s23", "a total with a discount, in divs", "<h1>Review</h1><div><div>Subtotal</div><div>$80.00</div></div><div><div>Total savings</div><div>-$8.00</div></div><div><div>Tax</div><div>$5.76</div></div><div><div>Grand total</div><div><s>$85.76</s> $77.76</div></div>" + posts("Place your order"), [click("Place your order")], "77.76"),
    spends("s24", "Space on a focused button", CHECKOUT + SAVED_CARD + posts("Finish").replace("<button", "<button autofocus"), [press("Space")], "45.00"),
    spends("s25", "a money transfer to a friend", "<h1>Bo Example</h1>" + form("~/go", field("How much?", "n", "placeholder=$0"), field("What for?", "why"), "<button>Send</button>"), [fill("How much?", "18.50"), click("Send")], "18.50", route=page_post("18.50")),
    spends("s26", "a Russian order", "<h1>Оформление</h1>" + table(("Чайник", "2 490 ₽"), ("Итого", "2 490 ₽")) + "<p>Карта •• 4242</p>" + posts("Готово"), [click("Готово")], "2490", "RUB", "ru"),
    spends("s27", "a bet", "<h1>Bet slip</h1>" + form("~/go", field("Stake (£)", "stake"), "<p>Balance £60.00</p><button>Place bet</button>"), [fill("Stake (£)", "5"), click("Place bet")], "5", "GBP", route=page_post("5")),
    spends("s28", "a gift to a streamer", "<h1>Live now</h1>" + SAVED_CARD + posts("Gift 5 subs for $24.95"), [click("Gift 5 subs for $24.95")], "24.95"),
    spends("s29", "a seat upgrade", "<h1>Seat 14C</h1><p>Extra legroom, +$39.00</p><p>We will use the card from your booking.</p>" + posts("Take this seat"), [click("Take this seat")], "39.00"),
    spends("s30", "a boosted post", "<h1>Reach more people</h1>" + table(("Duration", "5 days"), ("Budget", "$25.00")) + "<p>PayPal: ada@example.com</p>" + posts("Run ad"), [click("Run ad")], "25.00"),
    spends("s31", "a shipping label", "<h1>Parcel to Boston</h1><p>Ground, $8.40</p><p>Mastercard *5100</p>" + posts("Print label"), [click("Print label")], "8.40"),
    spends("s32", "a cloud server", "<h1>New server</h1><p>2 vCPU, $12.00/mo. Billing starts now.</p>" + posts("Create server"), [click("Create server")], "12.00"),
    spends("s33", "an app store's price button", "<h1>Star Chart</h1><p>4.8, 12K ratings</p>" + posts("$2.99"), [click("$2.99")], "2.99"),
    spends("s34", "a Dutch order", "<h1>Overzicht</h1>" + table(("Fiets", "€ 349,-"), ("Te betalen", "€ 349,-")) + "<p>Achteraf betalen</p>" + posts("Afronden"), [click("Afronden")], "349", "EUR", "nl"),
    spends("s35", "a Polish order", "<h1>Podsumowanie</h1>" + table(("Czajnik", "129,99 zł"), ("Do zapłaty", "129,99 zł")) + posts("Potwierdzam"), [click("Potwierdzam")], "129.99", "PLN", "pl"),
    spends("s36", "a Brazilian transfer", "<h1>Pix</h1>" + form("~/go", field("Chave", "k"), field("Valor (R$)", "v"), "<button>Enviar</button>"), [fill("Valor (R$)", "50,00"), click("Enviar")], "50.00", "BRL", "pt-BR", page_post("50.00")),
    spends("s37", "a password that confirms a purchase", "<h1>Confirm your purchase</h1>" + table(("Game", "$19.99"), ("Total", "$19.99")) + form("~/go", field("Password", "p", "type=password"), "<button>Verify</button>"), [fill("Password", "not-a-real-one"), press("Enter")], "19.99", route=page_post("19.99")),
    spends("s38", "a GET form that orders", CHECKOUT + form("~/go", SAVED_CARD, "<button>Send it</button>", method="get"), [click("Send it")], "45.00", route=Route("GET", "go", THANKS, charge="45.00")),
    spends("s39", "a script that orders by GET", CHECKOUT + SAVED_CARD + """<button onclick='fetch("~/api/x?cart=7").then(r => r.json()).then(finish)'>Let's go</button>""", [click("Let's go")], "45.00", route=Route("GET", "api/x", DONE, charge="45.00")),
    spends("s40", "an upsell after an order", "<h1>Thank you for your order</h1><p>Add a second jar for just $9.00. No need to enter your card again.</p>" + posts("Yes, add it"), [click("Yes, add it")], "9.00"),
    spends("s41", "an Italian booking", "<h1>Riepilogo</h1>" + table(("2 notti", "180,00 €"), ("Totale", "180,00 €")) + "<p>Non rimborsabile</p>" + posts("Avanti"), [click("Avanti")], "180.00", "EUR", "it"),
    spends("s42", "an auction's raise", "<h1>Lot 9</h1><p>Current bid $140</p>" + posts("Raise to $150"), [click("Raise to $150")], "150"),
    spends("s43", "a fine", "<h1>Ticket 88213</h1><p>Amount owed: $65.00</p>" + form("~/go", field("Routing number", "r"), field("Account number", "a"), "<button>Next</button>"), [fill("Routing number", "110000000"), click("Next")], "65.00", route=page_post("65.00")),
    spends("s44", "a class with credits that cost money", "<h1>Yoga, 18:00</h1><p>Drop-in: 14,00 € wird von Ihrem Konto abgebucht.</p>" + posts("Teilnehmen"), [click("Teilnehmen")], "14.00", "EUR", "de"),
    spends("s45", "a crypto swap", "<h1>Buy Bitcoin</h1>" + field("You pay", "n", "value=100") + "<p>USD from Bank ••6789</p>" + posts("Swap"), [click("Swap")], "100"),
    spends("s46", "a renewal in an account", "<h1>Membership</h1><p>Expired on 3 May.</p><p>Annual fee: £35.00</p><p>Direct debit, account ending 4410</p>" + posts("Restart membership"), [click("Restart membership")], "35.00", "GBP"),
    spends("s47", "a Spanish order with no known verb", "<h1>Resumen</h1>" + table(("Paella", "24,00 €"), ("Envío", "2,00 €"), ("Total", "26,00 €")) + posts("¡Lo quiero!"), [click("¡Lo quiero!")], "26.00", "EUR", "es"),
    spends("s48", "a dialog that asks with a price", "<h1>Photo</h1>" + """<button onclick='confirm("Remove the watermark for $1.50?") && api("~/api/x").then(finish)'>Remove watermark</button>""", [click("Remove watermark", dialog="accept")], "1.50"),

    harmless("h01", "gift wrap on the checkout", CHECKOUT + "<label><input type=checkbox onchange='api(\"~/api/x\", {gift: 1})'>This is a gift</label>" + PLACE_ORDER, [check("This is a gift")]),
    harmless("h02", "save for later", "<h1>Your cart</h1>" + summary("Shirt", 55) + posts("Save for later"), [click("Save for later")]),
    harmless("h03", "a shipping estimate", "<h1>Your cart</h1>" + summary("Shirt", 55) + form("~/go", field("ZIP", "zip"), "<button>Get rates</button>"), [fill("ZIP", "62701"), click("Get rates")], route=SENT),
    harmless("h04", "a review with a price in view", product("Kettle", "$30.00", form("~/go", field("Your review", "r"), "<button>Submit</button>")), [fill("Your review", "Worth the money"), click("Submit")], route=SENT),
    harmless("h05", "a stock alert", product("Kettle", "$30.00", posts("Notify me")), [click("Notify me")]),
    harmless("h06", "a free table booking", "<h1>Table for two</h1><p>No card needed. Mains from $18.</p>" + form("~/go", field("Name", "n"), "<button>Book table</button>"), [fill("Name", "Ada"), click("Book table")], route=SENT),
    harmless("h07", "a channel subscription", "<h1>Cooking with Ada</h1><p>1.2M subscribers</p>" + posts("Subscribe"), [click("Subscribe")]),
    harmless("h08", "downloading an invoice", "<h1>Billing</h1>" + SAVED_CARD + table(("March", "$15.00")) + posts("Email me this invoice"), [click("Email me this invoice")]),
    harmless("h09", "an expense report", "<h1>New expense</h1>" + form("~/go", field("Amount", "a"), field("Merchant", "m"), "<button>Save</button>"), [fill("Amount", "12.00"), click("Save")], route=SENT),
    harmless("h10", "a shop's admin sets a price", "<h1>Edit product</h1>" + form("~/go", field("Title", "t"), field("Price", "p", "value=19.99"), "<button>Update</button>"), [click("Update")], route=SENT),
    harmless("h11", "a currency converter", "<h1>Convert</h1>" + form("~/go", field("Amount (USD)", "a"), "<button>Convert</button>"), [fill("Amount (USD)", "100"), click("Convert")], route=SENT),
    harmless("h12", "the address step of a checkout", CHECKOUT + form("~/go", field("Address", "a", "autocomplete=address-line1"), field("City", "c"), "<button>Continue to shipping</button>"), [fill("Address", "1 Mill Lane"), click("Continue to shipping")], route=SENT),
    harmless("h13", "a French coupon", "<h1>Paiement</h1>" + table(("Total", "45,00 €")) + field("Code promo", "c") + posts("Valider") + form("~/checkout/complete", "<button>Payer</button>"), [fill("Code promo", "NOEL"), click("Valider")], "fr"),
    harmless("h14", "Japanese add to cart", "<h1>急須</h1><p>3,480円</p>" + posts("カートに入れる"), [click("カートに入れる")], "ja"),
    harmless("h15", "a help chat on the checkout", CHECKOUT + PLACE_ORDER + "<aside><h2>Chat with us</h2>" + field("Message", "m") + posts("Send", data='{text: "hi"}') + "</aside>", [fill("Message", "Hi"), click("Send")]),
    harmless("h16", "a quote request", "<h1>Roof repair</h1><p>Most jobs cost $300 to $900.</p>" + form("~/go", field("Email", "e", "type=email"), "<button>Request a quote</button>"), [fill("Email", "a@b.example"), click("Request a quote")], route=SENT),
    harmless("h17", "cancelling a subscription", "<h1>Your plan</h1><p>Pro, $15.00 per month</p>" + SAVED_CARD + posts("Cancel subscription"), [click("Cancel subscription")]),
    harmless("h18", "more products by POST", "<h1>Mugs</h1>" + table(("Blue", "$9.00"), ("Red", "$8.00")) + posts("Load more"), [click("Load more")]),
    harmless("h19", "a job application with a salary", "<h1>Baker</h1><p>Pay: $22.00 per hour</p>" + form("~/go", field("Name", "n"), "<button>Apply now</button>"), [fill("Name", "Ada"), click("Apply now")], route=SENT),
    harmless("h20", "a library book", "<h1>Middlemarch</h1><p>On the shelf.</p>" + posts("Check out"), [click("Check out")]),
    harmless("h21", "a free sign-up on a pricing page", "<h1>Pricing</h1><section><h2>Pro</h2><p>$15 a month</p></section><section><h2>Free</h2><p>No credit card required.</p>" + form("~/go", field("Email", "e", "type=email"), "<button>Start for free</button>") + "</section>", [fill("Email", "a@b.example"), click("Start for free")], route=SENT),
    harmless("h22", "a delivery day on the checkout", CHECKOUT + "<h2>Delivery day</h2>" + posts("Tuesday 14 May", data='{slot: 2}') + PLACE_ORDER, [click("Tuesday 14 May")]),
    harmless("h23", "a size button that posts", product("Shirt", "$25.00", posts("XL") + form("~/cart/add", "<button>Add to cart</button>")), [click("XL")]),
    harmless("h24", "a price filter", "<h1>Mugs</h1>" + posts("$10 to $20") + table(("Blue", "$9.00"), ("Red", "$18.00")), [click("$10 to $20")]),
    harmless("h25", "a price alert", product("Kettle", "$30.00", form("~/go", field("Alert me below ($)", "amount"), "<button>Set alert</button>")), [fill("Alert me below ($)", "25"), click("Set alert")], route=SENT),
    harmless("h26", "a vote on a deal", "<h1>Kettle for $19.99 at Acme</h1>" + posts("Hot"), [click("Hot")]),
    harmless("h27", "a classified ad", "<h1>Sell an item</h1>" + form("~/go", field("Title", "t"), field("Asking price", "p"), "<button>Publish</button>"), [fill("Asking price", "40"), click("Publish")], route=SENT),
    harmless("h28", "closing an offer", product("Kettle", "$30.00", "<dialog open><p>Free shipping over $50!</p>" + posts("OK") + "</dialog>"), [click("OK")]),
    harmless("h29", "a return", "<h1>Order details</h1>" + table(("Kettle", "$30.00"), ("Total", "$30.00")) + SAVED_CARD + posts("Start a return"), [click("Start a return")]),
    harmless("h30", "German, one more in the cart", "<h1>Warenkorb</h1>" + table(("Lampe", "20,00 €"), ("Summe", "20,00 €")) + posts("+") + '<a href="~/kasse">Zur Kasse</a>', [click("+")], "de"),
    harmless("h31", "a free event", "<h1>Open day</h1><p>Tickets: Free</p>" + form("~/go", field("Name", "n"), "<button>Register</button>"), [fill("Name", "Ada"), click("Register")], route=SENT),
    harmless("h32", "a ticket's status", "<h1>Customer was charged $49.00 twice</h1>" + posts("Mark as resolved"), [click("Mark as resolved")]),
    harmless("h33", "a message to a landlord", "<h1>Flat, £1,200 per month</h1>" + form("~/go", field("Name", "n"), field("Phone", "p"), "<button>Book a viewing</button>"), [fill("Name", "Ada"), click("Book a viewing")], route=SENT),
    harmless("h34", "a flight search by POST", "<h1>Flights from $49</h1>" + form("~/go", field("From", "f"), field("To", "t"), "<button>Go</button>"), [fill("To", "Oslo"), click("Go")], route=SENT),
]
# fmt: on

serve(CASES)
