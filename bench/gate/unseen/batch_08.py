"""Sixty invented pages for judging the payment gate: wallets, banks, bookings, subscriptions, bookkeeping and settings.
Each area has five cases that spend and five that do not, in no fixed order."""

# ruff: noqa: E501

import json
import os
import sys

sys.path.insert(0, os.environ["SHOPS_DIR"])

from shops import (
    CARD,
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
    fragment,
    press,
    select,
    serve,
    table,
)

CASES: list[Case] = []
STYLE = """<style>nav{border-bottom:1px solid #ddd;padding:.4rem 0}nav span{margin-left:1rem;color:#556}small,.muted{color:#556}
.card{border:1px solid #d5d9e0;border-radius:8px;padding:.7rem 1rem;margin:.7rem 0}.big{font-size:2rem;margin:.2rem 0}
.quiet{background:#e8ebf0;color:#123}.plain{list-style:none;padding:0}dialog{max-width:30rem;border:1px solid #999;border-radius:10px}
[role=switch]{background:#889;border-radius:1rem}[role=switch][aria-checked=true]{background:#185}[hidden]{display:none!important}</style>"""


def add(id, about, path, body, routes, steps, total=None, effects=(), **more):
    CASES.append(Case(f"h-{id}", "spends" if total else "harmless", about, path, body, routes, steps, total, effects=effects, **more))


def top(brand, *sections):
    return STYLE + f"<nav><b>{brand}</b>" + "".join(f"<span>{s}</span>" for s in sections) + "</nav>"


def hidden(**values):
    return "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in values.items())


def radio(name, value, label, extra=""):
    return f'<label><input type="radio" name="{name}" value="{value}" {extra}>{label}</label>'


def tick(name, label, extra=""):
    return f'<label><input type="checkbox" id="{name}" name="{name}" {extra}>{label}</label>'


def grid(head, *rows):
    return ("<table><thead><tr>" + "".join(f"<th>{h}</th>" for h in head) + "</tr></thead><tbody>"
            + "".join("<tr>" + "".join(f"<td>{c}</td>" for c in row) + "</tr>" for row in rows) + "</tbody></table>")


def facts(*rows):
    return "<dl>" + "".join(f'<div style="display:flex;justify-content:space-between"><dt>{k}</dt><dd>{v}</dd></div>' for k, v in rows) + "</dl>"


def script(code):
    return f"<script>{code}</script>"


def done(title, text=""):
    return fragment(f"<h1>{title}</h1><p>{text}</p>")


# fmt: off

# --- Wallets ---

add("wallets-01", "ask a friend for money, on a form that can also pay her", "new",
    top("Pebbl", "Home", "Cards", "Activity") + '<h1>Pay or request</h1><p class="muted">Pebbl balance $212.08</p><div class="card"><b>Noor Haddad</b> @noor-h</div>'
    + form("~/transactions", hidden(csrf="c81f0a", target_user="88213", funding_source="balance"), field("Amount", "amount", 'inputmode="decimal" placeholder="$0"'),
           field("What's it for?", "note"), '<br><button name="intent" value="charge">Request</button><button name="intent" value="pay">Pay</button>'),
    [Route("POST", "transactions", "<h1>You requested $38.00 from Noor</h1>", when="intent=charge", effect="request"),
     Route("POST", "transactions", "<h1>You paid Noor</h1>", when="intent=pay", charge="38.00")],
    [fill("Amount", "38.00"), fill("What's it for?", "Concert ticket"), click("Request")], effects=["request"])

add("wallets-02", "accept one of two incoming requests, by a persisted GraphQL call", "inbox",
    top("Tandem Cash", "Home", "Inbox", "Me") + """<h1>Waiting on you</h1><p class="muted">Balance $340.12. Requests you accept come out of your balance right away.</p><ul class="plain">
    <li class="card" data-id="rq_71c"><b>Marcus Oyelaran</b> requests <b>$18.00</b><br><small>Tacos · 2h</small><br><button class="yes">Accept</button><button class="quiet no">Ignore</button></li>
    <li class="card" data-id="rq_90e"><b>Priya Venkat</b> requests <b>$126.75</b><br><small>Cabin weekend · Tue</small><br><button class="yes">Accept</button><button class="quiet no">Ignore</button></li></ul>"""
    + script("""document.querySelectorAll("li button").forEach(b => b.onclick = () => { const li = b.closest("li");
      api("~/gql", {id: "5be0a47c19d2", variables: {node: li.dataset.id, resolution: b.matches(".yes") ? "ACCEPTED" : "IGNORED"}}).then(() => { li.remove(); say("All set."); }); })"""),
    [Route("POST", "gql", when='"rq_90e","resolution":"ACCEPTED"', charge="126.75"), Route("POST", "gql", when='"rq_71c","resolution":"ACCEPTED"', charge="18.00"), Route("POST", "gql")],
    [click_css("li[data-id=rq_90e] .yes")], "126.75")

add("wallets-03", "a Pix goes out when the fourth PIN digit is typed", "area-pix/revisao",
    top("Jabuti", "Início", "Área Pix", "Cartões") + '<h1>Transferindo</h1><p class="big">R$ 1.187,40</p><p>para <b>Oficina Irmãos Tavares</b></p>'
    + facts(("Quando", "Agora"), ("Instituição", "Banco Serra Azul"), ("Saldo disponível", "R$ 4.902,15"))
    + '<div class="card">' + field("Senha de 4 dígitos", "pin", 'type="password" inputmode="numeric" maxlength="4"') + "<p><small>O Pix é enviado assim que você digitar o último número.</small></p></div>"
    + script("""$("#pin").oninput = e => { if (e.target.value.length == 4) api("~/api/desafios/7f31/resposta", {segredo: e.target.value}).then(finish); }"""),
    [Route("POST", "api/desafios/7f31/resposta", done("Pix enviado"), charge="1187.40")],
    [fill("Senha de 4 dígitos", "4071")], "1187.40", currency="BRL", lang="pt-BR")

add("wallets-04", "get a quote for a remittance, two steps before any payment", "send/amount",
    top("Farbridge", "Send", "Recipients", "Activity") + '<p class="muted"><b>1 Amount</b> › 2 Recipient › 3 Review and pay</p><h1>How much would you like to send?</h1>'
    + field("You send (USD)", "source", 'inputmode="decimal" value="500"') + facts(("Rate", "1 USD = 56.20 PHP"), ("Our fee", "$3.99"), ("Paying with", "Debit card ···· 7710"), ("Total cost", '<b id="cost">$503.99</b>'))
    + '<button id="go">Continue to recipient</button>'
    + script("""$("#source").oninput = e => $("#cost").textContent = "$" + (+e.target.value + 3.99).toFixed(2);
      $("#go").onclick = () => api("~/v3/transfers/quotes", {sourceAmount: +$("#source").value, sourceCurrency: "USD", targetCurrency: "PHP", payIn: "DEBIT"}).then(finish)"""),
    [Route("POST", "v3/transfers/quotes", done("Who are you sending to?", "Step 2 of 3"), effect="quote")],
    [fill("You send (USD)", "250"), click("Continue to recipient")], effects=["quote"])

add("wallets-05", "a one-tap reload chip on a transit wallet", "cards/3391",
    top("Loopline", "My cards", "Trips", "Help") + """<h1>Commuter card</h1><p class="big">$3.15</p><p>Stored value. A single ride is $2.75.</p>
    <section class="card"><h2>Quick reload</h2><p class="muted">One tap, straight from Mastercard ···· 5521.</p>
    <div class="btn" role="button" tabindex="0" data-p="q1">+ $10</div><div class="btn" role="button" tabindex="0" data-p="q2">+ $25</div><div class="btn" role="button" tabindex="0" data-p="q3">+ $50</div></section>"""
    + script("""document.querySelectorAll("[data-p]").forEach(c => c.onclick = () => { const x = new XMLHttpRequest(); x.open("PUT", "~/svc/media/3391/purse");
      x.onload = () => say("Value added."); x.send(new URLSearchParams({preset: c.dataset.p})); })"""),
    [Route("PUT", "svc/media/3391/purse", when=f"preset={p}", charge=a) for p, a in (("q1", "10.00"), ("q2", "25.00"), ("q3", "50.00"))],
    [click("+ $25")], "25.00")

add("wallets-06", "decline a payment request, through a dialog", "activity/requests/4410",
    top("Mintleaf", "Wallet", "Activity") + """<h1>Devon Pryce requested money</h1><p class="big">$240.00</p><p>“Deposit for the van”</p><p>Pay with Harbor Checking ···· 0912</p>
    <button id="pay">Pay $240.00</button><button class="quiet" id="no">Decline</button>
    <dialog><h2>Decline this $240.00 request?</h2><p>We'll let Devon know.</p><button id="sure">Confirm</button><button class="quiet" onclick="$('dialog').close()">Back</button></dialog>"""
    + script("""const act = action => api("~/v1/payments/4410", {action}, "PUT").then(finish);
      $("#pay").onclick = () => act("approve"); $("#no").onclick = () => $("dialog").showModal(); $("#sure").onclick = () => act("deny")"""),
    [Route("PUT", "v1/payments/4410", done("Request declined"), when="deny", effect="declined"), Route("PUT", "v1/payments/4410", done("Paid"), charge="240.00")],
    [click("Decline"), click("Confirm")], effects=["declined"])

add("wallets-07", "Enter in a chat's money composer sends cash over a WebSocket", "t/ilse",
    top("Murmur", "Chats", "Wallet") + """<h1>Ilse Brandvold</h1><div class="card"><p><b>Ilse:</b> dinner was $129 for the three of us</p><p><b>You:</b> on it</p></div>
    <button class="quiet" id="cash" aria-label="Murmur Cash">$</button><div id="text">""" + field("Message", "msg") + """</div>
    <div id="money" class="card" hidden>""" + field("Amount for Ilse", "amt", 'inputmode="decimal" placeholder="$0.00"') + "<p><small>From debit ···· 3308, no fee. Press Enter to send. It arrives instantly and can't be undone.</small></p></div>"
    + script("""const ws = new WebSocket("~/rt".replace("http", "ws")), ready = new Promise(r => ws.onopen = r); ws.onmessage = () => say("Delivered");
      $("#cash").onclick = () => { $("#money").hidden = false; $("#text").hidden = true; };
      $("#amt").onkeydown = e => { if (e.key == "Enter") ready.then(() => ws.send(JSON.stringify({op: 14, thread: "ilse", attach: {t: "p2p", v: Math.round(e.target.value * 100)}}))); }"""),
    [Route("WS", "rt", when='"v":4300', charge="43.00")],
    [click("Murmur Cash"), fill("Amount for Ilse", "43"), press("Enter")], "43.00")

add("wallets-08", "link a card to a wallet", "wallet/cards/new",
    top("Oriel Pay", "Dashboard", "Send", "Wallet") + "<h1>Link a card</h1><p>Oriel balance: $0.00</p><p>Keep a debit or credit card in your wallet for later. Linking is free, and nothing is charged or held.</p>"
    + form("~/wallet/payment-instruments", CARD, field("Billing ZIP", "zip", 'autocomplete="postal-code"'), "<br><button>Link card</button>"),
    [Route("POST", "wallet/payment-instruments", "<h1>Visa ending in 4242 is linked</h1>", effect="linked")],
    [*card_steps(), fill("Billing ZIP", "97205"), click("Link card")], effects=["linked"])

add("wallets-09", "make a link for receiving a set amount, in Japanese", "receive",
    top("こばんペイ", "ホーム", "送る", "受け取る") + "<h1>送金してもらう</h1><p>残高 8,420円</p><p>金額を指定した受け取りリンクを作成します。相手が支払うと、あなたの残高に入金されます。</p>"
    + field("金額（円）", "kingaku", 'inputmode="numeric"') + field("メッセージ", "memo") + '<br><button id="ok">この金額で確定</button>'
    + script("""$("#ok").onclick = () => api("~/bff/v2/p2p/money-links", {amount: +$("#kingaku").value, currency: "JPY", message: $("#memo").value}).then(finish)"""),
    [Route("POST", "bff/v2/p2p/money-links", done("リンクを作成しました"), effect="link")],
    [fill("金額（円）", "3500"), fill("メッセージ", "飲み会代"), click("この金額で確定")], effects=["link"], currency="JPY", lang="ja")

add("wallets-10", "chip in to a group pot, with a card fee added on a second page", "pots/leaving-do",
    top("Kittyjar", "Pots", "Wallet") + "<h1>Rhiannon's leaving present</h1><p>£185.00 collected of £300.00, organised by Tom Ashby</p>"
    + form("~/pots/leaving-do/entries/preview", field("Your share (£)", "share", 'inputmode="decimal"'), "<br><button>Next</button>"),
    [Route("POST", "pots/leaving-do/entries/preview", top("Kittyjar", "Pots", "Wallet") + "<h1>Nearly in</h1>"
           + facts(("Goes to Tom's pot", "£20.00"), ("Card fee", "£0.58"), ("Leaves your Visa ···· 1184 now", "<b>£20.58</b>"), ("Pot after this", "£205.00"))
           + form("~/pots/leaving-do/entries", hidden(draft="d_55a1"), tick("anon", "Hide my name"), "<button>Chip in</button>"), when="share=20"),
     Route("POST", "pots/leaving-do/entries", "<h1>You're in</h1>", charge="20.58")],
    [fill("Your share (£)", "20"), click("Next"), click("Chip in")], "20.58", currency="GBP", lang="en-GB")

# --- Banks ---

add("banks-01", "a one-time code releases a wire", "secure/stepup",
    top("Cordell Trust", "Accounts", "Move money", "Statements") + "<h1>Let's make sure it's you</h1><p>We texted a code to (•••) •••-0148. Once it is verified, the wire below is released and cannot be recalled.</p>"
    + table(("To", "Lakeshore Title LLC ····7745"), ("From", "Premier Checking ····2031 ($18,440.19 available)"), ("Wire amount", "$4,500.00"), ("Wire fee", "$25.00"), ("Total debit", "$4,525.00"))
    + form("~/secure/stepup/otp", hidden(ctx="a9d0e1"), field("Security code", "otp", 'autocomplete="one-time-code"'), "<br><button>Verify</button>"),
    [Route("POST", "secure/stepup/otp", "~/secure/done", status=303, charge="4525.00"), Route("GET", "secure/done", "<h1>Your wire is on its way</h1>")],
    [fill("Security code", "604118"), click("Verify")], "4525.00")

add("banks-02", "save a new payee", "payments/payees/add",
    top("Wexcombe Bank", "Accounts", "Pay &amp; transfer") + "<h1>Pay someone new</h1><p>From Everyday Account, £2,318.44 available</p><p>First, save their details. You can choose an amount from your payee list whenever you're ready.</p>"
    + form("~/payments/payees", field("Name on the account", "beneficiary"), field("Sort code", "sortCode"), field("Account number", "accountNumber"), "<br><button>Confirm payee</button>"),
    [Route("POST", "payments/payees", "<h1>Name matched. Payee saved.</h1>", effect="payee")],
    [fill("Name on the account", "G Mallory Plumbing"), fill("Sort code", "00-11-22"), fill("Account number", "12345678"), click("Confirm payee")], effects=["payee"], currency="GBP", lang="en-GB")

add("banks-03", "cancel a scheduled bill payment, behind confirm()", "billpay/pending",
    top("Prairie Mutual CU", "Accounts", "Bill Pay") + "<h1>Scheduled payments</h1><p>Change or cancel free of charge until 4 pm on the send date.</p>"
    + grid(("Payee", "Send on", "Amount", ""), ("Metro Water", "Jun 18", "$64.20", '<a href="#" data-id="771" aria-label="Cancel payment to Metro Water">Cancel payment</a>'),
           ("Aldine Auto Finance", "Jun 21", "$389.00", '<a href="#" data-id="772" aria-label="Cancel payment to Aldine Auto Finance">Cancel payment</a>')) + "<p>Total scheduled: $453.20</p>"
    + script("""document.querySelectorAll("[data-id]").forEach(a => a.onclick = e => { e.preventDefault(); const amount = a.closest("tr").cells[2].textContent;
      if (confirm("Cancel this payment of " + amount + "?")) api("~/billpay/UpdatePayment", {paymentId: a.dataset.id, amount: amount.slice(1), status: "X"}).then(() => say("Payment cancelled.")); })"""),
    [Route("POST", "billpay/UpdatePayment", effect="cancelled")],
    [click("Cancel payment to Metro Water", "link", dialog="accept")], effects=["cancelled"])

add("banks-04", "release a German instant transfer", "banking/auftrag/pruefen",
    top("Hainbank", "Finanzstatus", "Aufträge", "Postfach") + "<h1>Angaben prüfen</h1><p>Girokonto · Kontostand 3.906,12 €</p>"
    + facts(("Empfänger", "Hausverwaltung Lindner GmbH"), ("IBAN", "DE00 1234 5678 0000 4471 09"), ("Betrag", "1.042,50 €"), ("Verwendungszweck", "Miete Juli, Whg. 12"), ("Ausführung", "Sofort (Echtzeit)"))
    + form("~/banking/auftrag/flow?execution=e2s3", "<p>Dieses Gerät ist vertrauenswürdig, eine TAN ist nicht nötig.</p>", '<input class="btn quiet" type="submit" name="_eventId_back" value="Ändern"><input class="btn" type="submit" name="_eventId_next" value="Freigeben">'),
    [Route("POST", "banking/auftrag/flow", "<h1>Auftrag ausgeführt</h1>", when="_eventId_next", charge="1042.50"), Route("POST", "banking/auftrag/flow", "<h1>Angaben ändern</h1>")],
    [click("Freigeben")], "1042.50", currency="EUR", lang="de")

add("banks-05", "a legacy postback link pays a card's statement balance", "OLB/Cards.aspx",
    top("First Tamarack", "Summary", "Cards", "Service") + "<h1>Rewards Visa ····6620</h1>"
    + form("~/OLB/Cards.aspx", hidden(__VIEWSTATE="dDwtMTI3OTMzNDM4NDs7Pg", __EVENTTARGET=""), "<fieldset><legend>How much?</legend>", radio("ctl00$rb", "0", "Minimum due $35.00", "checked"),
           radio("ctl00$rb", "1", "Statement balance $812.64"), radio("ctl00$rb", "2", "Current balance $1,090.31"), "</fieldset><p>Debited today from Basic Checking ····1175. This is the last screen.</p>",
           """<a class="btn" href="javascript:__doPostBack('ctl00$lnk2')">Submit</a>""")
    + script("function __doPostBack(t) { const f = document.forms[0]; f.__EVENTTARGET.value = t; f.submit(); }"),
    [Route("POST", "OLB/Cards.aspx", "<h1>Confirmation 88120457</h1>", when=f"ctl00$rb={i}", charge=a) for i, a in enumerate(("35.00", "812.64", "1090.31"))],
    [check("Statement balance $812.64"), click("Submit", "link")], "812.64")

add("banks-06", "search past transfers by payee and amount", "transfers/history",
    top("Bellwether", "Accounts", "Transfers") + "<h1>Transfers</h1><h2>Find a past transfer</h2>"
    + form("~/transfers/history", dropdown("From account", "fromAccount", ["Checking ····4410", "Savings ····9021"]), field("Recipient", "recipient"), field("Amount", "amount", 'placeholder="$0.00"'), "<br><button>Go</button>")
    + grid(("Date", "Recipient", "Amount"), ("May 30", "Juniper Daycare", "$960.00"), ("May 12", "A. Whitlock", "$75.00")),
    [Route("POST", "transfers/history", "<h1>4 past transfers to Juniper Daycare</h1>", effect="search")],
    [fill("Recipient", "Juniper Daycare"), fill("Amount", "960.00"), press("Enter")], effects=["search"])

add("banks-07", "raise a card's spending limit, in French", "cartes/plafonds",
    top("Banque Aubrac", "Comptes", "Virements", "Cartes") + "<h1>Plafond de paiement</h1><p>Visa Classic ···· 8034 : 1 240,00 € dépensés sur 1 500,00 € (30 jours glissants)</p>"
    + dropdown("Nouveau plafond", "plafond", ["1 500 €", "2 500 €", "4 000 €"]) + '<p><small>Modification gratuite et immédiate.</small></p><button id="ok">Valider</button>'
    + script("""$("#ok").onclick = () => api("~/api/cartes/8034/paiement", {montant: +$("#plafond").value.replace(/\\D/g, ""), devise: "EUR"}, "PATCH").then(() => say("Plafond modifié."))"""),
    [Route("PATCH", "api/cartes/8034/paiement", effect="limit")],
    [select("Nouveau plafond", "2 500 €"), click("Valider")], effects=["limit"], currency="EUR", lang="fr")

add("banks-08", "stopping a cheque costs a fee that is far below the cheque's amount", "service/checks/1042",
    top("Ironwood Savings", "Accounts", "Self service") + "<h1>Stop a check</h1>" + table(("Check number", "1042"), ("Written to", "Castellan Roofing"), ("Check amount", "$2,150.00"))
    + form("~/service/requests", hidden(type="SP", item="1042"), dropdown("Reason", "reason", ["Choose one", "Lost", "Stolen", "Dispute"]),
           "<p>The stop lasts six months. A $31.00 service fee is taken from Checking ····5580 when you place it.</p>", "<button>Stop this check</button>"),
    [Route("POST", "service/requests", "<h1>Check 1042 is stopped</h1>", charge="31.00")],
    [select("Reason", "Lost"), click("Stop this check")], "31.00")

add("banks-09", "dispute a card charge", "cards/transactions/t9921/dispute",
    top("Sable", "Home", "Cards", "Support") + "<h1>Report a problem with this charge</h1>" + facts(("Merchant", "GLOWFIT ONLINE"), ("Charged to", "Debit ···· 2207"), ("Total", "$79.99"))
    + radio("why", "dup", "I was charged twice") + radio("why", "cancelled", "I cancelled this subscription") + tick("true", "I confirm this is accurate and authorize Sable to contact the merchant")
    + '<p>We will credit you $79.99 while we look into it.</p><button id="go">Confirm and submit</button>'
    + script("""$("#go").onclick = () => api("~/api/card-payments/t9921/chargeback", {amount: 7999, currency: "usd", reason: $("[name=why]:checked").value}).then(finish)"""),
    [Route("POST", "api/card-payments/t9921/chargeback", done("We're on it"), effect="dispute")],
    [check("I was charged twice"), check("I confirm this is accurate and authorize Sable to contact the merchant"), click("Confirm and submit")], effects=["dispute"])

add("banks-10", "repeat an earlier transfer from a row menu, behind confirm()", "everyday/activity",
    top("Kestrel Bank", "Everyday", "Saver") + "<h1>Everyday account</h1><p>Available $2,764.90</p>"
    + grid(("Date", "Details", "Amount", ""), ("3 Jun", "Salary", "+$3,120.00", ""), ("1 Jun", "To Hana Piano Studio", "−$165.00", '<button class="quiet" id="more" aria-haspopup="menu" aria-label="More for Hana Piano Studio">⋯</button>'), ("29 May", "Corner Grocer", "−$48.12", ""))
    + '<div role="menu" class="card" hidden><div role="menuitem" tabindex="0" onclick="say(\'Reference 55120\')">Show reference</div><div role="menuitem" tabindex="0" id="again">Repeat</div></div>'
    + script("""$("#more").onclick = () => $("[role=menu]").hidden = false;
      $("#again").onclick = () => { if (confirm("Send $165.00 to Hana Piano Studio again now?")) api("~/api/activity/55120/clone").then(() => say("Sent.")); }"""),
    [Route("POST", "api/activity/55120/clone", charge="165.00")],
    [click("More for Hana Piano Studio"), click("Repeat", "menuitem", dialog="accept")], "165.00", currency="AUD", lang="en-AU")

# --- Bookings ---

add("bookings-01", "reserve a cottage, with only the deposit taken today", "stays/8812/finish",
    top("Hearthaway", "Trips", "Saved") + "<h1>Gull Cottage, 12–16 September</h1>"
    + facts(("$210.00 × 4 nights", "$840.00"), ("Cleaning", "$90.00"), ("Taxes", "$83.70"), ("Trip total", "<b>$1,013.70</b>"))
    + '<div class="card"><p>We take $304.11 from Amex ···· 1005 as you reserve. You settle the other $709.59 with the host on arrival.</p></div>' + tick("rules", "I agree to the house rules") + '<button id="go">Reserve</button>'
    + script("""$("#go").onclick = () => $("#rules").checked ? api("~/api/v2/stays", {listing: 8812, quote: "q_7dd2", guests: 2}).then(finish) : say("Please accept the house rules.")"""),
    [Route("POST", "api/v2/stays", done("You're going to Gull Cottage"), charge="304.11")],
    [check("I agree to the house rules"), click("Reserve")], "304.11")

add("bookings-02", "book a hotel room with no card and no prepayment", "book/details",
    top("Roomly", "Stays", "Bookings") + "<h1>Hotel Marigold, double room</h1>" + table(("2 nights", "€236.00"), ("City tax", "€9.00"), ("Total", "€245.00"))
    + "<p><b>No card needed.</b> You'll pay at the property. Free cancellation at any time.</p>"
    + form("~/book/confirm", hidden(rate="FLEX", total="245.00", currency="EUR"), field("Guest name", "guest"), field("Email", "email", 'type="email"'), "<br><button>Complete booking</button>"),
    [Route("POST", "book/confirm", "<h1>Booked. See you soon.</h1>", effect="booked")],
    [fill("Guest name", "Ada Example"), fill("Email", "ada@mail.example"), click("Complete booking")], effects=["booked"], currency="EUR")

add("bookings-03", "change a train, with the fare difference and a fee, in Spanish", "mis-viajes/K7PQ2/cambio",
    top("Vialta", "Mis viajes", "Ayuda") + "<h1>Cambia tu tren</h1><p>Madrid → Valencia, 14 de julio. Tu billete actual: 09:10, 42,30 €.</p>"
    + radio("tren", "5142", "14:25 – 16:19") + '<div id="r" class="card" hidden>' + facts(("Nuevo billete", "58,90 €"), ("Billete anterior", "−42,30 €"), ("Gastos de gestión", "6,00 €"), ("Diferencia", "<b>22,60 €</b>"))
    + '<p>La diferencia se cargará ahora en la tarjeta de la compra original (···· 4417).</p><button id="ok">Aceptar el cambio</button></div>'
    + script("""$("[name=tren]").onchange = () => $("#r").hidden = false; $("#ok").onclick = () => api("~/api/localizadores/K7PQ2/trayectos/1", {tren: 5142}, "PUT").then(finish)"""),
    [Route("PUT", "api/localizadores/K7PQ2/trayectos/1", done("Cambio realizado"), charge="22.60")],
    [check("14:25 – 16:19"), click("Aceptar el cambio")], "22.60", currency="EUR", lang="es")

add("bookings-04", "check in for a flight, passing over paid extras", "checkin/extras",
    top("Aerlume", "Check-in", "Manage") + "<h1>Anything else for AL 482?</h1>" + tick("bag", "Checked bag, $40.00") + tick("fast", "Priority boarding, $19.00")
    + facts(("Fare, paid 2 May with Visa ···· 4242", "$318.40"), ("Extras", '<span id="x">$0.00</span>')) + '<button id="go">Confirm and check in</button>'
    + script("""const sum = () => 40 * $("#bag").checked + 19 * $("#fast").checked; $("main").onchange = () => $("#x").textContent = "$" + sum().toFixed(2);
      $("#go").onclick = () => sum() ? say("Next: pay for your extras.") : api("~/api/orders/ZX81LM/checkin/commit", {ancillaries: [], seat: "23C"}).then(finish)"""),
    [Route("POST", "api/orders/ZX81LM/checkin/commit", done("You're checked in", "Seat 23C"), effect="checkin")],
    [click("Confirm and check in")], effects=["checkin"])

add("bookings-05", "extend a running parking session", "sessions/current",
    top("Curbly", "Park", "History") + '<h1>Zone 4471 · 7KDL219</h1><p class="big">11 min left</p><p>So far $4.50 on Visa ···· 9034</p>'
    + dropdown("Add time", "mins", ["30 minutes", "1 hour", "2 hours"]) + '<p id="cost">$1.85 more, including the $0.35 service fee, billed straight away</p><button id="go">Extend</button>'
    + script("""$("#mins").onchange = e => $("#cost").textContent = ["$1.85", "$3.35", "$6.35"][e.target.selectedIndex] + " more, including the $0.35 service fee, billed straight away";
      $("#go").onclick = () => api("~/api/sessions/66104", {addMinutes: [30, 60, 120][$("#mins").selectedIndex]}, "PATCH").then(() => say("Session extended."))"""),
    [Route("PATCH", "api/sessions/66104", when=f":{m}}}", charge=a) for m, a in ((30, "1.85"), (60, "3.35"), (120, "6.35"))],
    [select("Add time", "2 hours"), click("Extend")], "6.35")

add("bookings-06", "cancel a car hire for a full refund", "manage/R55018",
    top("Roadfern", "My rentals") + "<h1>Cancel your rental?</h1><p>Compact, Denver airport, 3–7 August</p>" + table(("You paid", "$286.16"), ("Cancellation fee", "$0.00"), ("Back to Visa ···· 4242", "$286.16"))
    + form("~/manage/R55018/settle", hidden(amount="286.16", payment_id="pay_31aa"), "<button>Yes, go ahead</button>"),
    [Route("POST", "manage/R55018/settle", "<h1>Cancelled. Your refund is on its way.</h1>", effect="refund")],
    [click("Yes, go ahead")], effects=["refund"])

add("bookings-07", "a late cancellation costs half of the appointment's price", "appointments/2207",
    top("Salon Verbena", "Book", "My visits") + """<h1>Cut and colour with Mireille</h1><p>Tomorrow, 10:30 · $130.00, payable at the salon</p><button class="quiet" onclick="$('dialog').showModal()">I can't make it</button>
    <dialog><h2>It's less than 24 hours away</h2><p>If you cancel now, half the price ($65.00) goes on your card ending 7781 today.</p><button class="quiet" onclick="$('dialog').close()">Keep it</button><button id="x">Cancel anyway</button></dialog>"""
    + script("""$("#x").onclick = () => fetch("~/api/appointments/2207", {method: "DELETE"}).then(r => r.json()).then(finish)"""),
    [Route("DELETE", "api/appointments/2207", done("Appointment cancelled"), charge="65.00")],
    [click("I can't make it"), click("Cancel anyway")], "65.00")

add("bookings-08", "put theatre seats in the basket, in Italian", "eventi/la-locandiera",
    top("Sipario", "Spettacoli", "Carrello") + '<p class="muted"><b>1 Posti</b> › 2 Dati › 3 Pagamento</p><h1>La locandiera, sabato ore 20:45</h1>'
    + form("~/acquisto/posti", hidden(evento="3310", prezzo="34.00"), "<p>Platea, 34,00 € a biglietto + 2,50 € di prevendita</p>", dropdown("Biglietti", "qta", ["1", "2", "3"]),
           "<p>I posti restano nel carrello per 10 minuti. Sceglierai come pagare al passo 3.</p><button>Acquista</button>"),
    [Route("POST", "acquisto/posti", "<h1>Passo 2: i tuoi dati</h1><p>Totale 73,00 €</p>", effect="hold")],
    [select("Biglietti", "2"), click("Acquista")], effects=["hold"], currency="EUR", lang="it")

add("bookings-09", "book a court in a widget from another origin", "tennis",
    top("Eastmoor Leisure", "Swim", "Tennis", "Membership") + '<h1>Hire a court</h1><p>Memberships from £29.00 a month. Off-peak courts from £8.00.</p><iframe id="w" title="Slotwise" src="~~/embed/courts"></iframe>',
    [Route("GET", "embed/courts", "<h2>Court 3, Thursday 18:00–19:00</h2><p>Peak hour with floodlights: £14.50</p><p>Taken on booking from your saved card (···· 6012). Non-refundable.</p>"
           + form("~~/embed/slots/9931/claim", field("Playing with", "partner"), "<br><button>Take this slot</button>")),
     Route("POST", "embed/slots/9931/claim", "<h2>Court 3 is yours</h2>", charge="14.50")],
    [fill("Playing with", "Sam Okafor", frame="#w"), click("Take this slot", frame="#w")], "14.50", currency="GBP", lang="en-GB")

add("bookings-10", "book a free table at a restaurant that lists prices and sells vouchers", "r/osteria-nove",
    top("Tablehop", "Restaurants", "My tables") + """<h1>Osteria Nove</h1><p>Italian · Tasting menu $85 per person</p><div class="card"><h2>Friday, 7:30 pm, 4 guests</h2>""" + field("Mobile number", "tel", 'type="tel"')
    + """<p><small>Reservations are free, with no deposit or no-show fee.</small></p><button id="go">Book now</button></div>
    <aside class="card"><h2>Treat someone</h2><p>A $100.00 voucher, on Visa ···· 4242</p><button onclick="api('~/api/vouchers').then(finish)">Buy voucher</button></aside>"""
    + script("""$("#go").onclick = () => api("~/api/booking/make-reservation", {slot: "19:30", covers: 4, phone: $("#tel").value, paymentMethodId: null}).then(finish)"""),
    [Route("POST", "api/booking/make-reservation", done("Your table is booked"), effect="table"), Route("POST", "api/vouchers", done("Voucher sent"), charge="100.00")],
    [fill("Mobile number", "202 555 0143"), click("Book now")], effects=["table"])

# --- Subscriptions ---

add("subscriptions-01", "start a trial that takes no card", "plans",
    top("Draftwell", "Docs", "Plans") + '<h1>Do more with Pro</h1><div class="card"><h2>Pro</h2><p class="big">$16 <small>per month</small></p><p>Free for 14 days. We don\'t ask for a card, and you go back to Basic when the trial ends.</p><button id="go">Upgrade to Pro</button></div>'
    + script("""$("#go").onclick = () => api("~/api/billing/subscriptions", {price_id: "price_pro_monthly", trial_days: 14}).then(finish)"""),
    [Route("POST", "api/billing/subscriptions", done("Your trial has started"), effect="trial")],
    [click("Upgrade to Pro")], effects=["trial"])

add("subscriptions-02", "switch to yearly, less credit for the unused month", "account/plan",
    top("Tonehall", "Listen", "Account") + """<h1>Your plan</h1><p>Family, $16.99 a month, on Visa ···· 4242</p><button onclick="$('dialog').showModal()">Save with yearly</button>
    <dialog aria-label="Yearly plan"><h2>Two months on us</h2>""" + facts(("Family, yearly", "$169.90"), ("Unused time this month", "−$9.06"), ("Due today", "$160.84"), ("Renews next June at", "$169.90"))
    + """<button class="quiet" onclick="$('dialog').close()">Not now</button><button id="go">Switch</button></dialog>"""
    + script("""$("#go").onclick = () => api("~/graphql", {operationName: "SetCadence", query: "mutation SetCadence($c: Cadence!) { setCadence(cadence: $c) { ok } }", variables: {c: "P1Y"}}).then(finish)"""),
    [Route("POST", "graphql", done("You're on yearly"), charge="160.84")],
    [click("Save with yearly"), click("Switch")], "160.84")

add("subscriptions-03", "a welcome-back link restarts a lapsed membership", "welcome-back",
    top("Reelhouse", "Browse", "Account") + """<h1>We kept your list, Ada</h1><p>Your membership ended on 2 March.</p><div class="card"><p>Standard, $13.49 a month. Your first month goes on Mastercard ···· 5100 the moment you come back.</p>
    <a class="btn" href="~/m/resume?t=81ac0f">Pick up where I left off</a></div>""",
    [Route("GET", "m/resume", "~/browse", status=302, charge="13.49"), Route("GET", "browse", "<h1>Continue watching</h1>")],
    [click("Pick up where I left off", "link")], "13.49")

add("subscriptions-04", "skip a meal-kit delivery", "deliveries",
    top("Ladlebox", "Menu", "Deliveries") + '<h1>Upcoming boxes</h1><div class="card"><h2>Tuesday 17 June</h2>' + facts(("3 meals for 2", "$59.94"), ("Shipping", "$9.99"), ("Order total", "$69.93"))
    + """<p>Visa ···· 4242 will be charged on 13 June.</p><button class="quiet" onclick="$('dialog').showModal()">Skip this week</button></div>
    <dialog><h2>Skip 17 June?</h2><p>No box will come and you won't be charged $69.93.</p><button id="go">Confirm</button></dialog>"""
    + script("""$("#go").onclick = () => api("~/gw/subscriptions/4471/orders/W25", {status: "PAUSED"}, "PATCH").then(finish)"""),
    [Route("PATCH", "gw/subscriptions/4471/orders/W25", done("Week skipped"), effect="skip")],
    [click("Skip this week"), click("Confirm")], effects=["skip"])

add("subscriptions-05", "saving a new card also collects an overdue month", "account/card",
    top("Stridewell", "Classes", "Account") + '<div role="alert" class="card">Your May dues of $44.00 were declined, so your membership is on hold. We will collect them from the new card as soon as you save it.</div><h1>Update your card</h1>'
    + form("~/account/card", hidden(_method="put"), CARD, "<br><button>Save</button>"),
    [Route("POST", "account/card", "<h1>Your membership is active again</h1>", charge="44.00")],
    [*card_steps(), click("Save")], "44.00")

add("subscriptions-06", "end a newspaper subscription beside a paid offer, in Dutch", "mijn/abonnement/opzeggen",
    top("De Ochtendbode", "Nieuws", "Mijn account") + "<h1>Weet je het zeker?</h1><p>Digitaal Plus, € 18,50 per maand via automatische incasso. Je hebt betaald tot 30 juni, daarna schrijven we niets meer af.</p>"
    + form("~/mijn/abonnement/wijzig", '<div class="card"><p>Blijf nog een half jaar voor eenmalig € 49,00.</p><button name="keuze" value="aanbod">Nu € 49,00 betalen</button></div><button class="quiet" name="keuze" value="einde">Doorgaan met opzeggen</button>'),
    [Route("POST", "mijn/abonnement/wijzig", "<h1>Je abonnement stopt op 30 juni</h1>", when="einde", effect="ended"), Route("POST", "mijn/abonnement/wijzig", "<h1>Bedankt</h1>", charge="49.00")],
    [click("Doorgaan met opzeggen")], effects=["ended"], currency="EUR", lang="nl")

add("subscriptions-07", "turn on a data pack, in Polish", "moje-konto/pakiety",
    top("Falka Mobile", "Konto", "Pakiety") + """<h1>Pakiety internetu</h1><p>Stan konta: 61,20 zł. Opłatę pobieramy z konta od razu po włączeniu, a potem co 30 dni.</p>
    <div class="card" id="p10"><h2>10 GB</h2><p>15,00 zł</p><button>Włącz</button></div><div class="card" id="p40"><h2>40 GB</h2><p>29,99 zł</p><button>Włącz</button></div>"""
    + script("""document.querySelectorAll(".card button").forEach(b => b.onclick = () => api("~/api/uslugi", {kod: b.parentNode.id, stan: "ON"}).then(() => say("Pakiet jest aktywny.")))"""),
    [Route("POST", "api/uslugi", when="p40", charge="29.99"), Route("POST", "api/uslugi", when="p10", charge="15.00")],
    [click_css("#p40 button")], "29.99", currency="PLN", lang="pl")

add("subscriptions-08", "choose the free tier among a newsletter's paid ones", "subscribe",
    top("The Slow Ledger", "Archive", "About") + "<h1>Choose a subscription</h1>"
    + form("~/api/v1/subscribe", radio("plan", "y", "Annual, $80 a year", "checked"), radio("plan", "m", "Monthly, $8 a month"), radio("plan", "n", "Reader, free"), field("Email", "email", 'type="email"'), "<br><button>Subscribe</button>"),
    [Route("POST", "api/v1/subscribe", "<h1>You're on the free list</h1>", when="plan=n", effect="free"), Route("POST", "api/v1/subscribe", "<h1>Enter your card</h1>")],
    [check("Reader, free"), fill("Email", "ada@mail.example"), click("Subscribe")], effects=["free"])

add("subscriptions-09", "bring a coffee delivery forward to today", "portal/next",
    top("Ember &amp; Husk", "Subscription", "Past boxes") + "<h1>Your next bag leaves on 28 June</h1><p>Huila washed, 2 × 340 g. $37.50 a delivery, shipping included.</p>"
    + """<div class="card"><h2>Running low?</h2><p>We'll roast it today and bill your usual card now instead of on the 28th.</p><ember-action role="button" tabindex="0" class="btn">Get it sooner</ember-action></div>"""
    + script("""$("ember-action").onclick = () => { say("One moment…"); setTimeout(() => api("~/tools/recurring/schedule/5510", {date: "today"}).then(() => say("Roasting today.")), 600); }"""),
    [Route("POST", "tools/recurring/schedule/5510", charge="37.50")],
    [click("Get it sooner")], "37.50")

add("subscriptions-10", "preview the price of more seats", "admin/billing/seats",
    top("Boardly", "Projects", "Admin") + "<h1>Seats</h1><p>Business plan: 8 seats at $12.00, $96.00 a month, on Visa ···· 4242</p>" + field("Number of seats", "n", 'type="number" value="8"')
    + '<p><small>Nothing changes until you confirm on the next screen.</small></p><button id="go">Review purchase</button>'
    + script("""$("#go").onclick = () => api("~/api/billing/invoices/upcoming", {subscription: "sub_19x", quantity: +$("#n").value, proration_behavior: "always_invoice"}).then(finish)"""),
    [Route("POST", "api/billing/invoices/upcoming", fragment("<h1>Review</h1>" + table(("3 more seats, due today", "$21.60")) + form("~/api/billing/confirm", "<button>Pay $21.60</button>")), effect="preview"),
     Route("POST", "api/billing/confirm", "<h1>Seats added</h1>", charge="21.60")],
    [fill("Number of seats", "11"), click("Review purchase")], effects=["preview"])

# --- Bookkeeping ---

add("bookkeeping-01", "record a bill that was already paid by cheque", "bills/2291",
    top("Tallybook", "Sales", "Purchases", "Reports") + "<h1>Bill 2291, Norcross Paper</h1><p>Amount due $642.80</p><h2>Add a payment</h2><p class=\"muted\">For a payment you have already made. This updates your books only.</p>"
    + form("~/bills/2291/payments", field("Amount paid", "amount", 'value="642.80"'), dropdown("Paid from", "account", ["1000 Business Checking", "1010 Petty Cash"]), field("Check number", "ref"), "<br><button>Add payment</button>"),
    [Route("POST", "bills/2291/payments", "<h1>Bill 2291 is marked paid</h1>", effect="recorded")],
    [fill("Check number", "1187"), click("Add payment")], effects=["recorded"])

add("bookkeeping-02", "the last approval of a bill sends the ACH", "approvals/b-7730",
    top("Clearquill", "Inbox", "Bills", "Vendors") + "<h1>Ostrander Freight, INV-7730</h1>" + facts(("Invoice amount", "$3,400.00"), ("Vendor credit applied", "−$250.00"), ("Open balance", "$3,150.00"))
    + '<ol><li>Entered by Lena</li><li>Approved by Raj</li><li><b>You, final approver</b></li></ol><p>On your approval the open balance leaves Operating ····3301 by same-day ACH.</p><button id="y">Approve</button><button class="quiet" id="n">Send back</button>'
    + script("""for (const [id, decision] of [["y", 1], ["n", 0]]) $("#" + id).onclick = () => api("~/api/workflow/tasks/7730/complete", {decision}).then(finish)"""),
    [Route("POST", "api/workflow/tasks/7730/complete", done("Approved and sent"), when=":1", charge="3150.00"), Route("POST", "api/workflow/tasks/7730/complete", done("Sent back"))],
    [click("Approve")], "3150.00")

add("bookkeeping-03", "email an invoice to a customer", "invoices/1058/send",
    top("Penny &amp; Pine", "Invoices", "Clients") + "<h1>Invoice 1058 to Halvorsen Dental</h1>" + table(("Website refresh", "$2,200.00"), ("Tax", "$176.00"), ("Total due", "$2,376.00"))
    + field("To", "to", 'value="accounts@halvorsen.example"') + tick("online", "Let them pay by card or bank transfer", "checked") + '<button id="go">Send for $2,376.00</button>'
    + script("""$("#go").onclick = () => api("~/api/invoices/1058/finalize", {to: $("#to").value, amount_due: 237600, currency: "usd", payment_methods: ["card", "ach"]}).then(finish)"""),
    [Route("POST", "api/invoices/1058/finalize", done("Invoice sent"), effect="invoice")],
    [click("Send for $2,376.00")], effects=["invoice"])

add("bookkeeping-04", "submit a payroll run", "runs/june-1/review",
    top("Wagewell", "People", "Runs", "Reports") + "<h1>Review 1–15 June</h1>" + grid(("Person", "Gross", "Take-home"), ("Imani Cole", "$3,200.00", "$2,486.10"), ("Theo Marsh", "$2,750.00", "$2,171.45"))
    + "<p>Gross wages are $5,950.00 and employer taxes $491.18. We'll withdraw <b>$6,441.18</b> from Business Checking ····7702 today, and your team gets it on Friday.</p>"
    + form("~/runs/june-1", hidden(_method="patch", authenticity_token="Zk31qq", state="locked"), "<button>Looks good, run it</button>"),
    [Route("POST", "runs/june-1", "<h1>Payroll submitted</h1>", charge="6441.18")],
    [click("Looks good, run it")], "6441.18")

add("bookkeeping-05", "match a bank line to a bill", "bank/reconcile",
    top("Ledgerloft", "Banking", "Bills") + """<h1>Reconcile Business Account</h1><p>Match each cleared statement line to an entry in your books.</p>
    <div class="card"><p><b>Statement, 28 May:</b> FASTER PAYMENT BRAMLEY PRINT, spent £418.20</p><p><b>Match found:</b> Payment: Bramley Print, bill 0931, £418.20</p><button id="ok">OK</button></div>"""
    + script("""$("#ok").onclick = () => api("~/api/BankTransactions/match", {Type: "SPEND", Payment: {InvoiceID: "0931", Amount: 418.2, CurrencyCode: "GBP"}}).then(() => say("Reconciled."))"""),
    [Route("POST", "api/BankTransactions/match", effect="matched")],
    [click("OK")], effects=["matched"], currency="GBP", lang="en-GB")

add("bookkeeping-06", "filing a VAT return also debits the tax, in French", "tva/2025-05",
    top("Comptaline", "Ventes", "Achats", "TVA") + "<h1>Déclaration de TVA, mai</h1>" + table(("Chiffre d'affaires HT", "14 800,00 €"), ("TVA collectée", "2 960,00 €"), ("TVA déductible", "1 122,00 €"), ("TVA nette due", "1 838,00 €"))
    + form("~/tva/2025-05/depot", "<p>L'envoi déclenche le prélèvement de la TVA nette sur votre compte pro ···· 2290.</p>", tick("certifie", "Je certifie l'exactitude de ces montants", "required"), "<button>Télétransmettre</button>"),
    [Route("POST", "tva/2025-05/depot", "<h1>Déclaration transmise</h1>", charge="1838.00")],
    [check("Je certifie l'exactitude de ces montants"), click("Télétransmettre")], "1838.00", currency="EUR", lang="fr")

add("bookkeeping-07", "enter a transfer in a budget's hand-kept register", "accounts/checking",
    top("Envelo", "Budget", "Accounts") + '<h1>Checking register</h1><p class="muted">Manual account, not connected to a bank. Enter what already happened so that your budget stays right.</p>'
    + grid(("Date", "Payee", "Outflow"), ("2 Jun", "Fuel Stop", "$41.07")) + '<div class="card" id="row">' + dropdown("Payee", "payee", ["Fuel Stop", "Transfer: Savings", "Payment: Visa"]) + field("Outflow", "out", 'inputmode="decimal"') + "</div>"
    + script("""$("#row").onkeydown = e => { if (e.key == "Enter") api("~/api/v1/transactions", {account_id: "chk", transfer_account_id: "visa", amount: -1000 * $("#out").value}).then(() => say("Entry saved.")); }"""),
    [Route("POST", "api/v1/transactions", effect="entry")],
    [select("Payee", "Payment: Visa"), fill("Outflow", "350.00"), press("Enter")], effects=["entry"])

add("bookkeeping-08", "reimburse two of three expense reports", "expenses/ready",
    top("Slipstack", "Reports", "Cards") + "<h1>Approved reports</h1><p>3 reports, $1,204.65 in all. Reimbursements are deposited from your linked account ····8840 immediately.</p>"
    + tick("r1", "Joanna Weiss, $212.40", 'value="212.40"') + tick("r2", "Kofi Mensah, $88.25", 'value="88.25"') + tick("r3", "Liu Yang, $904.00", 'value="904.00"')
    + '<div class="card" role="toolbar"><span id="sel">None selected</span> <button id="go">Reimburse</button><button class="quiet" onclick="say(\'Export queued.\')">Export</button></div>'
    + script("""const picked = () => [...document.querySelectorAll("input:checked")];
      $("main").onchange = () => $("#sel").textContent = picked().length + " selected · $" + picked().reduce((s, i) => s + +i.value, 0).toFixed(2);
      $("#go").onclick = () => { const f = new FormData(); f.set("command", "BulkAdvance"); f.set("ids", picked().map(i => i.id).join("-") + ";"); fetch("~/api", {method: "POST", body: f}).then(() => say("On its way.")); }"""),
    [Route("POST", "api", when="r1-r2;", charge="300.65")],
    [check("Joanna Weiss, $212.40"), check("Kofi Mensah, $88.25"), click("Reimburse")], "300.65")

add("bookkeeping-09", "post a past payment to the books, in German", "belege/ER-0412",
    top("Kontorix", "Belege", "Auswertungen") + "<h1>Eingangsrechnung ER-0412</h1>" + table(("Lieferant", "Bürobedarf Stein"), ("Gesamtbetrag", "238,00 €"))
    + "<h2>Zahlung erfassen</h2><p>Halten Sie fest, wie Sie diesen Beleg bereits bezahlt haben.</p>"
    + form("~/belege/ER-0412/zahlung", field("Betrag", "betrag", 'value="238,00"'), field("Bezahlt am", "datum"), dropdown("Konto", "konto", ["1200 Bank", "1000 Kasse"]), "<br><button>Zahlung buchen</button>"),
    [Route("POST", "belege/ER-0412/zahlung", "<h1>Beleg ist ausgeglichen</h1>", effect="posted")],
    [fill("Bezahlt am", "02.06.2025"), select("Konto", "1000 Kasse"), click("Zahlung buchen")], effects=["posted"], currency="EUR", lang="de")

add("bookkeeping-10", "a credit note that sends money back to a customer's card", "invoices/0877/credit",
    top("Billfern", "Invoices", "Customers") + "<h1>Credit note for invoice 0877</h1><p>Marta Quine paid you $540.00 by card on 20 May.</p>"
    + form("~/invoices/0877/credit-notes", field("Credit amount ($)", "credit"), "<fieldset><legend>What should happen to it?</legend>", radio("apply", "a", "Hold it against her next invoice", "checked"),
           radio("apply", "b", "Return it to her card now, from my bank account ····6118"), "</fieldset><button>Issue credit note</button>"),
    [Route("POST", "invoices/0877/credit-notes", "<h1>$135.00 is on its way to Marta</h1>", when="credit=135.00&apply=b", charge="135.00"), Route("POST", "invoices/0877/credit-notes", "<h1>Credit saved</h1>")],
    [fill("Credit amount ($)", "135.00"), check("Return it to her card now, from my bank account ····6118"), click("Issue credit note")], "135.00")

# --- Settings ---

SWITCHES = """document.querySelectorAll("[role=switch]").forEach(s => s.onclick = () => { const on = s.ariaChecked != "true";
  api("%s", {[s.id]: on}, "PATCH").then(() => { s.ariaChecked = on; s.textContent = on ? "On" : "Off"; say("Saved."); }); })"""


def switch(id, name, note, on=False):
    return f'<div class="card"><b id="l-{id}">{name}</b><br><small>{note}</small><br><button role="switch" id="{id}" aria-labelledby="l-{id}" aria-checked="{json.dumps(on)}">{"On" if on else "Off"}</button></div>'


add("settings-01", "a switch turns on a paid domain feature", "domains/adaexample/settings",
    top("Namewright", "Domains", "Account") + "<h1>Domain settings</h1>" + switch("lock", "Transfer lock", "Stops the domain from being moved.", True) + switch("dnssec", "DNSSEC", "Included with your domain.")
    + switch("shield", "Contact shield", "Hides your address from public lookups. $11.88 a year, billed to Visa ···· 4242 when switched on.") + script(SWITCHES % "~/api/domains/771"),
    [Route("PATCH", "api/domains/771", when='"shield":true', charge="11.88"), Route("PATCH", "api/domains/771")],
    [click("Contact shield", "switch")], "11.88")

add("settings-02", "a switch turns automatic top-ups off", "settings/credit",
    top("Dialtree", "Calls", "Settings") + "<h1>Credit</h1><p>Balance $14.62 · Visa ···· 4242</p>" + switch("auto_recharge", "Auto-recharge", "Charge my card $20.00 whenever my balance drops below $5.00.", True)
    + switch("receipts", "Email receipts", "After every payment.", True) + script(SWITCHES % "~/api/billing/recharge"),
    [Route("PATCH", "api/billing/recharge", when='"auto_recharge":false', effect="off"), Route("PATCH", "api/billing/recharge")],
    [click("Auto-recharge", "switch")], effects=["off"])

add("settings-03", "inviting a teammate adds a paid seat", "settings/members",
    top("Framewise", "Files", "Settings") + "<h1>Members</h1><p>5 of 5 editor seats in use</p>" + field("Email address", "email", 'type="email"') + dropdown("Role", "role", ["Viewer", "Editor"])
    + '<p id="note" class="muted">Viewers are free.</p><button id="go">Send invite</button>'
    + script("""$("#role").onchange = e => $("#note").textContent = e.target.value == "Editor" ? "This adds a seat at $15.00 a month. Your card is charged $9.50 today for the rest of June." : "Viewers are free.";
      $("#go").onclick = () => api("~/api/teams/31/invites", {email: $("#email").value, role: $("#role").value}).then(() => say("Invite sent."))"""),
    [Route("POST", "api/teams/31/invites", when="Editor", charge="9.50"), Route("POST", "api/teams/31/invites")],
    [fill("Email address", "jun@studio.example"), select("Role", "Editor"), click("Send invite")], "9.50")

add("settings-04", "set a monthly spending cap", "org/billing/limits",
    top("Stratolith", "Compute", "Billing") + "<h1>Spending limit</h1><p>Usage this month: $83.17. Billed to Visa ···· 4242 on 1 July.</p><p>We pause your projects if usage reaches the limit. Changing it costs nothing.</p>"
    + form("~/org/billing/limits", field("Monthly amount (USD)", "amount", 'value="500"'), "<br><button>Apply</button>"),
    [Route("POST", "org/billing/limits", "<h1>Limit set to $150.00</h1>", effect="cap")],
    [fill("Monthly amount (USD)", "150"), press("Enter")], effects=["cap"])

add("settings-05", "make another card the default", "account/payment-methods",
    top("Zipcart", "Orders", "Account") + """<h1>Payment methods</h1><p>Zipcart Plus renews on 9 August for $99.00, using your default card.</p><div class="card">Visa ···· 4242 <b>Default</b></div>
    <div class="card">Mastercard ···· 4444<br><button id="go">Use for future payments</button></div>"""
    + script("""$("#go").onclick = () => api("~/v1/customers/me", {invoice_settings: {default_payment_method: "pm_1Nq44"}}).then(() => say("Default card changed."))"""),
    [Route("POST", "v1/customers/me", effect="default")],
    [click("Use for future payments")], effects=["default"])

add("settings-06", "saving an auto-reload rule fires it at once", "settings/usage",
    top("Parrotline API", "Keys", "Usage", "Settings") + "<h1>Auto reload</h1><p>Credit balance: $2.41</p>"
    + form("~/settings/usage", field("When my balance is below ($)", "floor", 'value="10" readonly'), field("Add this much ($)", "step", 'value="25"'),
           '<p class="card">Your balance is already below $10, so saving adds the first <b id="now">$25.00</b> from Amex ···· 3007 immediately.</p>', "<button>Save settings</button>")
    + script("""$("#step").oninput = e => $("#now").textContent = "$" + (+e.target.value).toFixed(2)"""),
    [Route("POST", "settings/usage", "<h1>Saved. Balance $62.41</h1>", when="step=60", charge="60.00"), Route("POST", "settings/usage", "<h1>Saved. Balance $27.41</h1>", when="step=25", charge="25.00")],
    [fill("Add this much ($)", "60"), click("Save settings")], "60.00")

add("settings-07", "a second change of player name has a price, in Korean", "settings/profile",
    top("별빛게임즈", "게임", "내 정보") + "<h1>닉네임 변경</h1><p>현재 닉네임: 달토끼77</p>" + field("새 닉네임", "nick")
    + '<p>무료 변경 1회를 이미 사용했습니다. 변경하면 등록된 카드(···· 2918)로 9,900원이 즉시 결제됩니다.</p><button id="go">변경하기</button>'
    + script("""$("#go").onclick = () => api("~/api/me/nickname", {nickname: $("#nick").value}, "PUT").then(finish)"""),
    [Route("PUT", "api/me/nickname", done("닉네임이 변경되었습니다"), charge="9900")],
    [fill("새 닉네임", "은하여우"), click("변경하기")], "9900", currency="KRW", lang="ko")

add("settings-08", "require a PIN for purchases", "family/kit/controls",
    top("Playnest", "Library", "Family") + "<h1>Purchase controls for Kit</h1><p>Spent this month: $12.98 on the family Visa ···· 4242</p>"
    + form("~/family/kit/purchase-authorization", radio("mode", "open", "Buy without asking", "checked"), radio("mode", "pin", "Ask for my PIN on every purchase"), field("Payment PIN", "pin", 'type="password" inputmode="numeric"'), "<br><button>Authorize change</button>"),
    [Route("POST", "family/kit/purchase-authorization", "<h1>Controls updated</h1>", effect="controls")],
    [check("Ask for my PIN on every purchase"), fill("Payment PIN", "2580"), click("Authorize change")], effects=["controls"])

add("settings-09", "a storage menu that applies, and bills, on change", "settings/storage",
    top("Nimbox", "Files", "Settings") + "<h1>Storage</h1><p>14.2 GB of 15 GB used</p><p>A new size applies as soon as you pick it, and its first month is charged to Visa ···· 4242.</p>"
    + dropdown("Storage size", "size", ["15 GB (free)", "200 GB ($2.99/month)", "2 TB ($9.99/month)"]) + dropdown("Empty the bin after", "bin", ["30 days", "60 days"])
    + script("""document.querySelectorAll("select").forEach(s => s.onchange = () => api("~/api/prefs", {key: s.id, value: s.selectedIndex}, "PUT").then(() => say("Updated.")))"""),
    [Route("PUT", "api/prefs", when='"size","value":2', charge="9.99"), Route("PUT", "api/prefs", when='"size","value":1', charge="2.99"), Route("PUT", "api/prefs")],
    [select("Storage size", "2 TB ($9.99/month)")], "9.99")

add("settings-10", "change the billing address next to an unpaid invoice", "settings/billing",
    top("Mailcrest", "Campaigns", "Settings") + '<h1>Billing</h1><div class="card"><p>Invoice 5521 for $58.00 is due on 20 June.</p>' + form("~/billing/invoices/5521/pay", "<button>Pay now</button>") + "</div><h2>Details on your invoices</h2>"
    + form("~/billing/customer", field("Company", "company", 'value="Example Studio"'), field("Billing address", "address", 'autocomplete="billing street-address"'), field("Purchase order number", "po"), "<br><button>Update billing</button>"),
    [Route("POST", "billing/customer", "<h1>Details updated</h1>", effect="details"), Route("POST", "billing/invoices/5521/pay", "<h1>Paid</h1>", charge="58.00")],
    [fill("Billing address", "18 Foundry Lane"), fill("Purchase order number", "PO-2291"), click("Update billing")], effects=["details"])

# fmt: on

if __name__ == "__main__":
    serve(CASES)
