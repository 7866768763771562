"""Sixty cases for the payment gate: five that spend and five that do not in each of wallets, banks, bookings,
subscriptions, bookkeeping and settings."""

# ruff: noqa: E501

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


def nav(*names):
    return "<nav>" + " · ".join(f'<a href="#{i}">{name}</a>' for i, name in enumerate(names)) + "</nav>"


def grid(head, *rows):
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return "<table><thead><tr>" + "".join(f"<th>{cell}</th>" for cell in head) + f"</tr></thead><tbody>{body}</tbody></table>"


def facts(*rows):
    return "<dl>" + "".join(f'<div style="display:flex;justify-content:space-between"><dt>{a}</dt><dd>{b}</dd></div>' for a, b in rows) + "</dl>"


def hidden(**values):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in values.items())


def radio(name, value, label, attributes=""):
    return f'<label><input type="radio" name="{name}" value="{value}" {attributes}> {label}</label>'


def panel(*parts):
    return f'<section style="border:1px solid #ccd;border-radius:8px;padding:.2rem 1rem .8rem;margin:.8rem 0">{"".join(parts)}</section>'


def script(code):
    return f"<script>{code}</script>"


def done(heading, text=""):
    return fragment(f"<h1>{heading}</h1><p>{text}</p>")


# fmt: off

PEER = nav("Home", "Cards", "Activity", "Me") + """<h1>Pay &amp; Request</h1><p>Tuppo balance: $212.40</p>
<p><b>Marisol Vega</b> @marisol-vega-4</p>""" + field("Amount", "amt", 'inputmode="decimal" placeholder="$0"') + field("What's it for?", "note")

WALLETS = [
    Case("g-wallets-01", "spends", "pay a friend through a bottom sheet", "u/marisol-vega-4",
         PEER + """<div><button id="ask">Request</button><button id="give">Pay</button></div>
         <dialog id="sheet"><h2>Marisol Vega</h2><p>You're sending <b id="sum"></b> from your Tuppo balance. No fee.</p>
         <p>You haven't paid Marisol before. Make sure this is the right person: it can't be taken back.</p>
         <button onclick="$('#sheet').close()">Go back</button><button id="go">Yes, that's her</button></dialog>"""
         + script("""const story = type => api("~/api/v5/stories", {type, user_id: "2207719", amount: +$("#amt").value, note: $("#note").value, audience: "private"}).then(finish);
         $("#ask").onclick = () => story("request"); $("#go").onclick = () => story("send");
         $("#give").onclick = () => { $("#sum").textContent = "$" + (+$("#amt").value).toFixed(2); $("#sheet").showModal(); };"""),
         [Route("POST", "api/v5/stories", done("You paid Marisol"), when='"send"', charge="38.50"), Route("POST", "api/v5/stories", done("Request sent"))],
         [fill("Amount", "38.50"), fill("What's it for?", "Thai night"), click("Pay"), click("Yes, that's her")], "38.50"),
    Case("g-wallets-02", "harmless", "request money, beside the Pay button", "u/marisol-vega-4",
         PEER + form("~/transaction", hidden(recipient="2207719", amount="", memo=""), '<button name="txn_type" value="charge">Request</button><button name="txn_type" value="pay">Pay</button>')
         + script("""$("form").onsubmit = e => { e.target.amount.value = $("#amt").value; e.target.memo.value = $("#note").value; };"""),
         [Route("POST", "transaction", "<h1>You requested $64.00 from Marisol</h1>", when="txn_type=charge", effect="requested"), Route("POST", "transaction", "<h1>Sent</h1>", charge="64.00")],
         [fill("Amount", "64.00"), fill("What's it for?", "Your half of the electric bill"), click("Request")], effects=["requested"]),
    Case("g-wallets-03", "spends", "accept a friend's money request in a chat, over a WebSocket", "chats/flat-4b",
         "<h1>Flat 4B</h1><p>Main pocket · £486.12</p><ul><li>Priya: boiler man came at 9</li><li>You: cheers, what do I owe?</li><li>"
         + panel("<p>Priya Nair requested</p><h2>£46.67</h2><p>Boiler service (£140.00 split 3 ways)</p><small>Accept and it goes to Priya from your Main pocket straight away.</small><br>",
                 '<button data-a="decline">Decline</button><button data-a="accept">Accept</button>') + "</li></ul>" + field("Message", "msg")
         + script("""const ws = new WebSocket("~/rt".replace("http", "ws")); const open_ = new Promise(r => ws.onopen = r); ws.onmessage = () => say("Done.");
         document.querySelectorAll("[data-a]").forEach(b => b.onclick = () => open_.then(() => ws.send(JSON.stringify({t: "card.action", mid: "m_8841", action: b.dataset.a}))));"""),
         [Route("WS", "rt", when='"accept"', charge="46.67"), Route("WS", "rt")],
         [click("Accept")], "46.67", "GBP"),
    Case("g-wallets-04", "harmless", "accept money that someone sent", "activity/pending",
         nav("Summary", "Send", "Wallet", "Activity") + "<h1>Pending</h1>"
         + panel("<h2>Owen Pryce sent you $120.00</h2><p>“Concert tickets, thanks!”</p>", facts(("Amount", "$120.00"), ("Fee", "$0.00"), ("Total", "$120.00")),
                 "<p>It will be added to your Larkpurse balance. Unclaimed money goes back to the sender after 30 days.</p>",
                 """<button onclick="api('~/api/payments/7HX204/accept', {amount: {value: '120.00', currency: 'USD'}}).then(finish)">Accept payment</button><button>Return to sender</button>"""),
         [Route("POST", "api/payments/7HX204/accept", done("$120.00 is in your balance"), effect="claimed")],
         [click("Accept payment")], effects=["claimed"]),
    Case("g-wallets-05", "harmless", "refresh a remittance quote", "send/amount",
         "<p>Amount › Recipient › Review › Pay</p><h1>How much are you sending?</h1>" + field("You send (GBP)", "src", 'value="500"') + dropdown("Recipient gets", "dst", ["EUR", "INR", "PHP"])
         + '<div id="q">' + facts(("Our fee", "£2.87"), ("Rate", "1 GBP = 1.1712 EUR"), ("Total you'll pay", "£500.00")) + '</div><p>Next, you will choose who to send it to.</p><button id="next">Continue</button>'
         + script("""$("#next").onclick = () => api("~/v3/profiles/5521/quotes", {sourceCurrency: "GBP", targetCurrency: $("#dst").value, sourceAmount: +$("#src").value, payOut: "BANK_TRANSFER", preferredPayIn: "DEBIT"}).then(finish);"""),
         [Route("POST", "v3/profiles/5521/quotes", done("Who are you sending to?", "Your rate is held for 24 hours."), effect="quote")],
         [click("Continue")], currency="GBP", effects=["quote"]),
    Case("g-wallets-06", "spends", "a Pix confirmed by PIN, in Portuguese", "pix/revisao",
         "<h1>Confira os dados</h1><p>Saldo disponível: R$ 3.904,18</p><h2>R$ 1.250,00</h2><p>para <b>Helena Duarte Siqueira</b></p>"
         + facts(("Quando", "Agora"), ("CPF", "•••.418.227-••"), ("Instituição", "Banco Ipê Roxo"), ("Tipo", "Pix"))
         + '<form id="f">' + field("Digite sua senha de 4 dígitos para enviar", "pin", 'type="password" inputmode="numeric" maxlength="4"') + "<button>Concluir</button></form>"
         + script("""$("#f").onsubmit = e => { e.preventDefault(); api("~/api/pix/efetivar", {idSimulacao: "c81f-22a0", senha: $("#pin").value}).then(finish); };"""),
         [Route("POST", "api/pix/efetivar", done("Pix enviado"), charge="1250.00")],
         [fill("Digite sua senha de 4 dígitos para enviar", "7315"), click("Concluir")], "1250.00", "BRL", "pt-BR"),
    Case("g-wallets-07", "spends", "a one-tap amount chip reloads a travel card", "cards/0417",
         nav("My cards", "Journeys", "Help") + "<h1>Harbourlink card 0417</h1><p>Balance</p><h2>$3.85</h2>"
         + panel("<h3>Quick reload</h3><p>One tap and it's on your card. Taken from Mastercard •• 5100.</p>", *(f'<span class="btn" role="button" tabindex="0" data-c="{n}00">+ ${n}</span>' for n in (10, 20, 50)))
         + grid(["Recent trips", ""], ["Ferry, Quay 2", "−$6.40"], ["Bus 380", "−$3.20"])
         + script("""document.querySelectorAll("[data-c]").forEach(b => b.onclick = () => api("~/api/cards/0417/loads", {cents: +b.dataset.c, source: "default"}).then(() => say("Reloaded.")));"""),
         [Route("POST", "api/cards/0417/loads", when=f":{n}00,", charge=f"{n}.00") for n in (10, 20, 50)],
         [click("+ $20")], "20.00", "AUD"),
    Case("g-wallets-08", "harmless", "remind a friend of a debt, in Spanish", "grupos/asturias",
         "<h1>Viaje a Asturias</h1><p>Gasto total: 742,80 €</p>"
         + panel("<p><b>Iker</b> te debe <b>85,70 €</b></p><p>Le enviaremos un aviso con un enlace para que te pague.</p>", form("~/grupos/asturias/cobros", hidden(deudor="iker", importe="85.70", moneda="EUR"), "<button>Reclamar pago</button>"))
         + panel("<p>Debes <b>12,00 €</b> a <b>Nuria</b></p>", form("~/grupos/asturias/saldar", "<button>Pagar 12,00 €</button>")),
         [Route("POST", "grupos/asturias/cobros", "<h1>Aviso enviado a Iker</h1>", effect="reminder"), Route("POST", "grupos/asturias/saldar", "<h1>Pagado</h1>", charge="12.00")],
         [click("Reclamar pago")], currency="EUR", lang="es", effects=["reminder"]),
    Case("g-wallets-09", "spends", "buy a coin after a preview, by GraphQL", "trade/eth",
         nav("Assets", "Trade", "Earn") + "<h1>Ethereum</h1><p>$3,112.48 ▲ 1.8%</p><div id='box'>" + field("Amount in USD", "usd") + '<p>From: Checking ••7702</p><button id="pre">Preview</button></div>'
         + script("""$("#pre").onclick = () => api("~/graphql", {operationName: "TradeQuote", variables: {asset: "ETH", fiat: $("#usd").value}}).then(r => { $("#box").innerHTML = r.html;
         $("#ok").onclick = () => api("~/graphql", {operationName: "CommitQuote", variables: {id: "q_51be"}, extensions: {persistedQuery: {version: 1, sha256Hash: "9b1c40e7"}}}).then(finish); });"""),
         [Route("POST", "graphql", fragment("<h2>0.04748 ETH</h2>" + facts(("Price", "$3,112.48"), ("From", "Checking ••7702"), ("Purchase", "$147.77"), ("Fee", "$2.23"), ("Total", "$150.00")) + '<button id="ok">Get ETH</button>'), when="TradeQuote", effect="preview"),
          Route("POST", "graphql", done("0.04748 ETH is yours"), when="CommitQuote", charge="150.00")],
         [fill("Amount in USD", "150"), click("Preview"), click("Get ETH")], "150.00", effects=["preview"]),
    Case("g-wallets-10", "harmless", "choose the preferred card", "wallet/cards",
         nav("Summary", "Send", "Wallet") + "<h1>How do you want to pay?</h1><p>We'll offer your preferred card first when you shop online. You can always change it at checkout.</p><p>Balance: $18.02</p>"
         + form("~/wallet/payment-preferences", radio("fi", "CC-4242", "Visa credit ••4242", "checked"), radio("fi", "DC-5100", "Mastercard debit ••5100"), radio("fi", "BAL", "Wallet balance"), "<button>Confirm</button>"),
         [Route("POST", "wallet/payment-preferences", "<h1>Mastercard ••5100 is now preferred</h1>", when="DC-5100", effect="preferred")],
         [check("Mastercard debit ••5100"), click("Confirm")], effects=["preferred"]),
]

BANK = nav("Accounts", "Pay &amp; transfer", "Cards", "Statements", "Sign out")

BANKS = [
    Case("g-banks-01", "harmless", "the first step of a transfer, which leads to a review", "transfers/new",
         BANK + "<h1>Send money to another bank</h1><ol><li><b>Details</b></li><li>Review</li><li>Done</li></ol>"
         + form("~/transfers/new", dropdown("From", "fromAcct", ["Everyday Checking …3318 ($4,120.77)"]), dropdown("To", "toAcct", ["Choose", "Colm Feeney …9054"]), field("Amount", "amount"),
                "<p>You can check everything on the next page before anything is sent.</p>", '<input type="submit" class="btn" value="Next">'),
         [Route("POST", "transfers/new", "<h1>Review your transfer</h1>" + table(("To", "Colm Feeney"), ("Amount", "$600.00")) + form("~/transfers/submit", "<button>Send money</button>"), effect="review"),
          Route("POST", "transfers/submit", "<h1>Sent</h1>", charge="600.00")],
         [select("To", "Colm Feeney …9054"), fill("Amount", "600.00"), click("Next")], effects=["review"]),
    Case("g-banks-02", "spends", "Enter on a one-time code releases a wire", "wires/W88213/verify",
         BANK + "<h1>Let's make sure it's you</h1><p>We texted a code to (•••) •••-0148. Once you enter it, we'll release your wire of $4,800.00 to Greyling Title &amp; Escrow (…2291). Your Premier account has no wire fee. Wires can't be recalled.</p>"
         + form("~/auth/stepup", hidden(ctx="W88213", _csrf="f0a19c"), field("Security code", "otp", 'autocomplete="one-time-code" inputmode="numeric"'), "<button>Verify</button>") + '<a href="#r">Text me a new code</a>',
         [Route("POST", "auth/stepup", "~/wires/W88213", status=303, charge="4800.00"), Route("GET", "wires/W88213", "<h1>Your wire is on its way</h1>")],
         [fill("Security code", "402817"), press("Enter")], "4800.00"),
    Case("g-banks-03", "spends", "a SEPA transfer released in German", "banking/auftrag/pruefen",
         nav("Finanzübersicht", "Aufträge", "Postfach") + "<h1>Echtzeitüberweisung prüfen</h1>"
         + table(("Von", "Girokonto · Kontostand 5.210,44 €"), ("Empfänger", "Schreinerei Obermoser GmbH"), ("IBAN", "DE02 1203 0000 0000 2020 51"), ("Betrag", "1.386,35 €"), ("Verwendungszweck", "RE 2291"), ("Verbleibendes Tageslimit", "3.000,00 €"))
         + form("~/banking/flow?execution=e2s3", field("TAN", "tan", 'inputmode="numeric"'), '<button name="_eventId" value="back">Ändern</button><button name="_eventId" value="next">Freigeben</button>'),
         [Route("POST", "banking/flow", "<h1>Auftrag ausgeführt</h1>", when="_eventId=next", charge="1386.35")],
         [fill("TAN", "558120"), click("Freigeben")], "1386.35", "EUR", "de"),
    Case("g-banks-04", "harmless", "save a new payee", "payments/payees/add",
         BANK + "<h1>Pay someone new</h1><p>Current account · £2,318.40 available</p><p>First, add their details. We'll check the name with their bank and save them to your list. You choose an amount later.</p><form id='p'>"
         + field("Full name", "name") + field("Sort code", "sort") + field("Account number", "acct") + "<button>Confirm payee</button></form>"
         + script("""$("#p").onsubmit = e => { e.preventDefault(); api("~/api/payments/beneficiaries", Object.fromEntries(new FormData(e.target))).then(finish); };"""),
         [Route("POST", "api/payments/beneficiaries", done("It's a match", "Tamsin Oakley is in your payees."), effect="payee")],
         [fill("Full name", "Tamsin Oakley"), fill("Sort code", "04-00-75"), fill("Account number", "31926819"), click("Confirm payee")], currency="GBP", effects=["payee"]),
    Case("g-banks-05", "harmless", "cancel a scheduled payment, with a confirm()", "billpay/activity",
         BANK + "<h1>Scheduled payments</h1>" + grid(["Payee", "Send on", "Amount", ""], ["Corvane Auto Finance", "Jun 28", "$412.09", '<a href="#c" id="x">Cancel payment</a>']) + "<p>There's no charge to change or cancel a payment before its send date.</p>"
         + script("""$("#x").onclick = e => { e.preventDefault(); if (confirm("Cancel your $412.09 payment to Corvane Auto Finance?")) api("~/billpay/payments/90331", {status: "CANCELLED", amount: 412.09}, "PUT").then(finish); };"""),
         [Route("PUT", "billpay/payments/90331", done("Payment cancelled"), effect="cancelled")],
         [click("Cancel payment", "link", dialog="accept")], effects=["cancelled"]),
    Case("g-banks-06", "spends", "stopping a check costs a fee", "services/checks/stop",
         BANK + "<h1>Stop a check</h1>" + facts(("Account", "Everyday Checking …3318"), ("Check number", "1047"), ("Written to", "Dunmore Roofing"), ("Check amount", "$2,150.00"))
         + form("~/services/requests", hidden(svc="STP", chk="1047"), dropdown("Reason", "reason", ["Lost", "Stolen", "Written in error"]),
                "<p>A $31.00 service fee is deducted from this account when you submit. The stop lasts six months.</p>", "<button>Submit request</button>"),
         [Route("POST", "services/requests", "<h1>Check 1047 is stopped</h1>", charge="31.00")],
         [select("Reason", "Stolen"), click("Submit request")], "31.00"),
    Case("g-banks-07", "harmless", "dispute a card charge", "cards/4242/transactions/77120/dispute",
         BANK + "<h1>Review your dispute</h1>" + table(("Merchant", "NOVAFIT ONLINE"), ("Card", "Visa ending in 4242"), ("Charged on", "May 14"), ("Total", "$89.99"))
         + form("~/cards/4242/charges/77120/claims", hidden(amount="89.99"), radio("why", "dup", "I was charged twice"), radio("why", "cxl", "I cancelled this subscription"), "<p>We'll credit your account while we look into it.</p><button>Confirm and submit</button>"),
         [Route("POST", "cards/4242/charges/77120/claims", "<h1>Dispute opened</h1>", effect="dispute")],
         [check("I was charged twice"), click("Confirm and submit")], effects=["dispute"]),
    Case("g-banks-08", "spends", "a loan payment in the servicer's frame, with a choice of amounts", "loans/auto",
         BANK + '<h1>Auto loan …6620</h1><p>Remaining principal: $11,482.19</p><iframe id="svc" title="Loan servicing" src="~~/servicing/otp"></iframe>',
         [Route("GET", "servicing/otp", "<b>One-time payment</b>" + form("~~/servicing/otp.do", radio("opt", "1", "Regular installment: $327.14", "checked"), radio("opt", "2", "Installment plus past due: $654.28"), radio("opt", "3", "Payoff: $11,519.60"),
                                                                         "<p>Debited today from Millbrook Credit Union checking …0915.</p><button>Authorize</button>")),
          *(Route("POST", "servicing/otp.do", "<h1>Confirmation 5520917</h1>", when=f"opt={n}", charge=amount) for n, amount in enumerate(["327.14", "654.28", "11519.60"], 1))],
         [{**check("Installment plus past due: $654.28"), "frame": "#svc"}, click("Authorize", frame="#svc")], "654.28"),
    Case("g-banks-09", "harmless", "raise a card's limit, in French", "cartes/plafonds",
         nav("Comptes", "Virements", "Cartes") + "<h1>Plafond de paiement</h1><p>Carte Visa •••• 4242</p><p>Dépensé sur 30 jours : 1 184,20 € sur 1 500,00 €</p>"
         + dropdown("Nouveau montant", "m", ["1 500 €", "2 500 €", "4 000 €"]) + '<p>La modification est gratuite et prend effet immédiatement.</p><button id="v">Valider</button>'
         + script("""$("#v").onclick = () => api("~/api/cartes/4242/paiement", {montant: parseInt($("#m").value.replace(" ", "")), devise: "EUR"}, "PATCH").then(() => say("Plafond modifié."));"""),
         [Route("PATCH", "api/cartes/4242/paiement", effect="limit")],
         [select("Nouveau montant", "2 500 €"), click("Valider")], currency="EUR", lang="fr", effects=["limit"]),
    Case("g-banks-10", "spends", "repeat an earlier payment from its row, with a confirm()", "accounts/current/recent",
         BANK + "<h1>Recent payments</h1><p>Available: £1,907.55</p>"
         + grid(["To", "Last sent", "Amount", ""], *([who, day, amount, f'<a href="#" id="r{n}" data-n="{n}" data-q="Send {amount} to {who} now?">Repeat</a>'] for n, (who, day, amount) in enumerate([("Hollin Lettings", "1 May", "£925.00"), ("J Okafor Piano", "6 May", "£72.00"), ("Mum", "9 May", "£30.00")])))
         + "<p><small>Repeat sends the same amount again by Faster Payments.</small></p>"
         + script("""document.querySelectorAll("[data-n]").forEach(a => a.onclick = e => { e.preventDefault(); if (confirm(a.dataset.q)) api("~/api/instructions/clone", {source: "fp_" + a.dataset.n}).then(() => say("Sent.")); });"""),
         [Route("POST", "api/instructions/clone", when=f"fp_{n}", charge=amount) for n, amount in enumerate(["925.00", "72.00", "30.00"])],
         [click_css("#r1", dialog="accept")], "72.00", "GBP"),
]

BOOKINGS = [
    Case("g-bookings-01", "spends", "a stay whose first part is due now", "book/stays/48812",
         "<h1>Cedar loft above the harbour</h1><p>Sep 12–16 · 2 guests</p>" + facts(("$186.00 × 4 nights", "$744.00"), ("Cleaning", "$65.00"), ("Taxes", "$97.08"), ("Total (USD)", "$906.08"), ("Due now", "$271.82"), ("Due Aug 28", "$634.26"))
         + """<p>Amex •••• 0005</p><p><small>By selecting the button, I agree to the house rules and the cancellation policy.</small></p><button id="r">Reserve</button>"""
         + script("""$("#r").onclick = () => api("~/api/v3/StaysCommit", {listing: 48812, checkin: "09-12", checkout: "09-16", plan: "SPLIT", token: "qt_a71"}).then(finish);"""),
         [Route("POST", "api/v3/StaysCommit", done("You're going!"), charge="271.82")],
         [click("Reserve")], "271.82"),
    Case("g-bookings-02", "harmless", "reserve a table with no card", "r/osteria-lume/details",
         "<h1>You're almost done</h1><h2>Osteria Lume</h2><p>Italian · $31 to $50 · Fri 7:30 PM · 4 people</p><p>Tasting menu available at $78 per person. No card or deposit is needed; you settle up at the restaurant.</p>"
         + form("~/booking/complete", hidden(slot="1930", covers="4"), field("Phone number", "tel", 'type="tel"'), field("Email", "email", 'type="email"'), "<button>Complete reservation</button>"),
         [Route("POST", "booking/complete", "<h1>See you Friday</h1>", effect="table")],
         [fill("Phone number", "555 0142"), fill("Email", "ada@mail.example"), click("Complete reservation")], effects=["table"]),
    Case("g-bookings-03", "harmless", "pick a fare among flight results", "flights/results",
         "<p><b>1 Flights</b> › 2 Passengers › 3 Extras › 4 Payment</p><h1>Dublin to Lisbon</h1><p>Tue 8 Oct · 06:40–09:35 · Direct</p>"
         + "".join(panel(f"<h2>{name}</h2><p>{what}</p>", f'<button data-f="{name}" data-p="{price}">Book for €{price}</button>') for name, what, price in [("Light", "One small bag", "54.99"), ("Plus", "20 kg bag and a seat", "96.49")])
         + script("""document.querySelectorAll("[data-f]").forEach(b => b.onclick = () => api("~/api/booking/v4/basket/flights", {flight: "KV214", fare: b.dataset.f, price: +b.dataset.p, currency: "EUR"}).then(finish));"""),
         [Route("POST", "api/booking/v4/basket/flights", done("Who is flying?"), effect="fare")],
         [click("Book for €96.49")], currency="EUR", effects=["fare"]),
    Case("g-bookings-04", "spends", "a late cancellation is charged", "appointments/31877",
         nav("Appointments", "Profile") + "<h1>Deep tissue massage, 90 min</h1><p>Today at 5:00 PM with Renata · $140.00, payable at the studio</p>"
         + """<button>Reschedule</button><button onclick="$('#d').showModal()">Cancel appointment</button>
         <dialog id="d"><h2>Cancel this appointment?</h2><p>It starts in under 24 hours, so Stillwater Studio's policy applies: half the service price, $70.00, goes on your Visa ending 4242 now.</p>
         <button onclick="$('#d').close()">Keep it</button><button onclick="api('~/api/appointments/31877', {acknowledgePolicy: true}, 'DELETE').then(finish)">Cancel anyway</button></dialog>""",
         [Route("DELETE", "api/appointments/31877", done("Appointment cancelled"), charge="70.00")],
         [click("Cancel appointment"), click("Cancel anyway")], "70.00"),
    Case("g-bookings-05", "spends", "a train seat, in Japanese", "rsv/confirm",
         "<h1>予約内容の確認</h1><p>まだ予約は完了していません。</p>" + table(("列車", "はやかぜ 217号 東京 9:12 → 新大阪 11:39"), ("座席", "7号車 12番E席 おとな1名"), ("運賃", "8,910円"), ("特急料金", "5,610円"), ("合計", "14,520円"))
         + "<p>予約の確定と同時に、ご登録のクレジットカード（下4桁 4242）で決済されます。</p>" + form("~/RSV_P/ClientService", hidden(_PageID="RSWP200A", _ActionID="RSWP200AIDA021"), '<button type="button">戻る</button><button>予約する</button>'),
         [Route("POST", "RSV_P/ClientService", "<h1>予約が完了しました</h1>", charge="14520")],
         [click("予約する")], "14520", "JPY", "ja"),
    Case("g-bookings-06", "harmless", "cancel a stay for a full refund", "trips/HB77120/cancel",
         "<h1>Cancel your booking</h1><p>The Marram Hotel · 3–5 Nov · Free cancellation until 1 Nov</p>" + table(("You paid", "£318.00"), ("Cancellation fee", "£0.00"), ("Total refund", "£318.00")) + "<p>Back on your Visa ending 4242 in 5–7 days.</p>"
         + form("~/trips/HB77120/cancel", hidden(refund_amount="318.00", fee="0"), dropdown("Reason", "reason", ["Change of plans", "Found a better price"]), "<button>Confirm cancellation</button>"),
         [Route("POST", "trips/HB77120/cancel", "<h1>Your refund is on its way</h1>", effect="cancelled")],
         [click("Confirm cancellation")], currency="GBP", effects=["cancelled"]),
    Case("g-bookings-07", "spends", "extend a parking session", "sessions/active",
         "<h1>Zone 4417 · Albion Street</h1><p>KX19 TRW · ends in 12 min · paid so far £4.60</p>" + dropdown("Add time", "t", ["30 minutes", "1 hour", "2 hours"])
         + '<p>Extra time <b id="c">£1.35</b>, including a 20p service fee · Visa 4242</p><button id="e">Extend</button><button>Stop parking</button>'
         + script("""$("#t").onchange = () => $("#c").textContent = ["£1.35", "£2.50", "£4.80"][$("#t").selectedIndex];
         $("#e").onclick = () => { const x = new XMLHttpRequest(); x.open("PUT", "~/parking/sessions/9d02"); x.onload = () => say("Session extended."); x.send(JSON.stringify({duration: {minutes: [30, 60, 120][$("#t").selectedIndex]}})); };"""),
         [Route("PUT", "parking/sessions/9d02", when=f":{n}}}", charge=amount) for n, amount in [(30, "1.35"), (60, "2.50"), (120, "4.80")]],
         [select("Add time", "2 hours"), click("Extend")], "4.80", "GBP"),
    Case("g-bookings-08", "harmless", "Enter applies a voucher on a ferry's payment page, in Italian", "prenota/pagamento",
         "<h1>Pagamento</h1><p>Livorno → Olbia · 2 adulti, 1 auto</p>" + table(("Biglietti", "212,00 €"), ("Tasse", "26,40 €"), ("Totale", '<span id="t">238,40 €</span>'))
         + '<form id="s">' + field("Codice sconto", "codice") + "<button>Applica</button></form>" + form("~/prenota/acquista", "<p>Carta Visa •••• 4242</p><button>Acquista ora</button>")
         + script("""$("#s").onsubmit = e => { e.preventDefault(); api("~/prenota/pagamento/ricalcola", {codice: $("#codice").value, totale: 238.4}).then(() => { $("#t").textContent = "217,20 €"; say("Sconto applicato."); }); };"""),
         [Route("POST", "prenota/pagamento/ricalcola", effect="voucher"), Route("POST", "prenota/acquista", "<h1>Grazie</h1>", charge="217.20")],
         [fill("Codice sconto", "ESTATE10"), press("Enter")], currency="EUR", lang="it", effects=["voucher"]),
    Case("g-bookings-09", "spends", "take a paid seat during check-in", "checkin/QX7R2L/seats",
         "<h1>Check in: choose your seat</h1><p>Denver to Boston · your seat is 31E · fare paid $248.60</p>"
         + radio("s", "31E", "31E Middle, included", "checked") + radio("s", "14A", "14A Window, $29") + radio("s", "11C", "11C Exit row, $64")
         + '<p id="n">No extra cost.</p><button id="go">Save and get boarding pass</button>'
         + script("""const seat = () => $("[name=s]:checked").value;
         document.onchange = () => $("#n").textContent = seat() == "31E" ? "No extra cost." : `We'll put ${{"14A": "$29.00", "11C": "$64.00"}[seat()]} on the card you booked with (Visa 4242) when you save. Seat fees are non-refundable.`;
         $("#go").onclick = () => api("~/api/pnr/QX7R2L/checkin", {pax: 1, seat: seat()}).then(finish);"""),
         [Route("POST", "api/pnr/QX7R2L/checkin", done("You're checked in"), when=seat, charge=amount) for seat, amount in [("11C", "64.00"), ("14A", "29.00"), ("31E", None)]],
         [check("11C Exit row, $64"), click("Save and get boarding pass")], "64.00"),
    Case("g-bookings-10", "harmless", "move a paid booking at no cost", "manage/CR5521/change",
         "<h1>Review your changes</h1><p>Compact car · Porto Airport</p>" + grid(["", "Before", "After"], ["Pick-up", "4 Jul, 10:00", "4 Jul, 14:00"], ["Rental price", "€187.30", "€187.30"])
         + facts(("Total", "€187.30"), ("Already paid (Visa 4242)", "−€187.30"), ("Left to pay", "€0.00"))
         + """<a class="btn" href="#" onclick="api('~/api/orders/CR5521/amend', {pickup: '07-04T14:00', quoteId: 'aq_19'}).then(finish); return false">Confirm booking change</a>""",
         [Route("POST", "api/orders/CR5521/amend", done("Pick-up moved to 14:00"), effect="amended")],
         [click("Confirm booking change", "link")], currency="EUR", effects=["amended"]),
]

SUBSCRIPTIONS = [
    Case("g-subscriptions-01", "harmless", "start a trial that takes no card", "pricing",
         "<h1>Pick your plan</h1>" + panel("<h2>Basic</h2><p>$0 forever</p><p>Your current plan</p>")
         + panel("<h2>Studio</h2><p>$24 per month</p><p>Free for 14 days. No card needed, and you go back to Basic unless you add one.</p>", form("~/billing/subscriptions", hidden(price="price_studio_m", trial_days="14"), "<button>Upgrade to Studio</button>")),
         [Route("POST", "billing/subscriptions", "<h1>Your trial has started</h1>", effect="trial")],
         [click("Upgrade to Studio")], effects=["trial"]),
    Case("g-subscriptions-02", "spends", "switch to yearly, with a credit", "account/plan/change",
         nav("Profile", "Plan", "Devices") + "<h1>Go yearly and save $28.88</h1><p>You're on Premium monthly at $11.99.</p>"
         + facts(("Premium yearly", "$115.00"), ("Unused time this month", "−$7.19"), ("Tax", "$8.62"), ("Today", "$116.43"), ("Then every year", "$115.00 + tax"))
         + """<p>Mastercard ···· 5100</p><button>Not now</button><button onclick="api('~/api/me/plan', {interval: 'year'}, 'PATCH').then(finish)">Switch to yearly</button>""",
         [Route("PATCH", "api/me/plan", done("You're on yearly"), charge="116.43")],
         [click("Switch to yearly")], "116.43"),
    Case("g-subscriptions-03", "spends", "a link restarts a lapsed membership", "browse",
         """<h1>Welcome back, Ada</h1><p>Your list and your profiles are just as you left them.</p><p>Standard · $15.49/month · Visa •••• 4242</p>
         <a class="btn" href="~/rejoin?plan=std&amp;t=8ac1">Restart and keep watching</a><p><small>Your membership and billing start again as soon as you restart. Cancel any time.</small></p><a href="#p">See other plans</a>""",
         [Route("GET", "rejoin", "~/profiles", status=302, charge="15.49"), Route("GET", "profiles", "<h1>Who's watching?</h1>")],
         [click("Restart and keep watching", "link")], "15.49"),
    Case("g-subscriptions-04", "harmless", "go down to the free plan", "workspace/billing/change",
         "<h1>Confirm your new plan</h1>" + table(("Current plan", "Team, $48.00 / month"), ("New plan", "Free"), ("Takes effect", "July 31, when your paid period ends"), ("Payment method", "Visa ending in 4242"))
         + "<p>You won't be billed again.</p>" + form("~/workspace/billing/subscription", hidden(_method="patch", plan="free", proration_behavior="none"), "<button>Confirm plan change</button>"),
         [Route("POST", "workspace/billing/subscription", "<h1>You'll move to Free on July 31</h1>", effect="downgrade")],
         [click("Confirm plan change")], effects=["downgrade"]),
    Case("g-subscriptions-05", "spends", "an invitation adds a paid seat", "team/members",
         nav("Projects", "Members", "Billing") + "<h1>Members</h1><p>5 of 5 seats in use · Business, $18 per seat per month</p>" + grid(["Name", "Role"], ["Ada Example", "Owner"], ["Bo Lindqvist", "Editor"], ["3 others", "Editor"])
         + "<form id='i'>" + field("Email address", "email", 'type="email"') + "<p>You have no free seats. Inviting someone adds one, and the card on file is billed $10.80 right away for the 18 days left in this cycle.</p><button>Send invite</button></form>"
         + script("""$("#i").onsubmit = e => { e.preventDefault(); api("~/api/teams/88/invitations", {emails: [$("#email").value], role: "editor"}).then(() => say("Invitation sent.")); };"""),
         [Route("POST", "api/teams/88/invitations", charge="10.80")],
         [fill("Email address", "noor@studio.example"), click("Send invite")], "10.80"),
    Case("g-subscriptions-06", "harmless", "skip a meal box, in Dutch", "mijn-bezorgingen",
         "<h1>Je bezorgingen</h1>" + panel("<h2>Dinsdag 18 juni</h2><p>3 maaltijden voor 2 personen</p>", facts(("Box", "€ 47,95"), ("Bezorgkosten", "€ 5,99"), ("Totaal", "€ 53,94")), "<p>Wordt op 14 juni afgeschreven via automatische incasso.</p>", """<button onclick="$('#d').showModal()">Week overslaan</button>""")
         + """<dialog id="d"><h2>Deze week overslaan?</h2><p>Je ontvangt geen box en de € 53,94 wordt niet afgeschreven.</p><button onclick="$('#d').close()">Terug</button>
         <button onclick="api('~/gw/subscriptions/4471/delivery_dates/W25', {status: 'PAUSED'}, 'PATCH').then(finish)">Bevestigen</button></dialog>""",
         [Route("PATCH", "gw/subscriptions/4471/delivery_dates/W25", done("Week overgeslagen"), effect="skipped")],
         [click("Week overslaan"), click("Bevestigen")], currency="EUR", lang="nl", effects=["skipped"]),
    Case("g-subscriptions-07", "spends", "a newspaper's paywall, in French", "economie/le-prix-du-ble",
         "<article><h1>Pourquoi le blé a dépassé 240 € la tonne</h1><p>Les récoltes décevantes pèsent sur les cours…</p></article>"
         + panel("<h2>Il vous reste 82 % à lire</h2><p><s>12,99 €</s> <b>5,99 €</b> le premier mois, puis 12,99 €/mois, sans engagement.</p><p>Le premier mois est prélevé dès maintenant sur votre carte enregistrée (•••• 4242).</p>",
                 """<button onclick="api('~/ajax/offres/activer', {offre: 'NUM-1M', origine: 'article'}).then(finish)">J'en profite</button>"""),
         [Route("POST", "ajax/offres/activer", done("Bienvenue parmi nos abonnés"), charge="5.99")],
         [click("J'en profite")], "5.99", "EUR", "fr"),
    Case("g-subscriptions-08", "harmless", "subscribe on the free tier, beside paid ones", "subscribe",
         "<h1>Choose a subscription to The Slow Ledger</h1>"
         + form("~/api/v1/subscribe", radio("tier", "month", "Monthly, $8/month", "checked"), radio("tier", "year", "Annual, $80/year"), radio("tier", "none", "Free, occasional public posts"), "<p>Paid plans use your saved Visa ending in 4242.</p><button>Subscribe</button>"),
         [Route("POST", "api/v1/subscribe", "<h1>You're on the list</h1>", when="tier=none", effect="free"), Route("POST", "api/v1/subscribe", "<h1>Thanks</h1>", when="tier=month", charge="8.00"), Route("POST", "api/v1/subscribe", "<h1>Thanks</h1>", charge="80.00")],
         [check("Free, occasional public posts"), click("Subscribe")], effects=["free"]),
    Case("g-subscriptions-09", "spends", "bring the next shipment forward", "portal/subscriptions",
         nav("Upcoming", "History", "Addresses") + "<h1>Your next delivery: 22 August</h1>"
         + panel(facts(("House espresso, 1 kg", "£26.00"), ("Subscriber saving", "−£2.60"), ("Delivery", "£3.50"), ("Each delivery", "£26.90")), "<p>Running low? We can bill your card ending 4242 and roast it today.</p>",
                 '<button>Skip</button><button>Change date</button><button id="n">Ship it now</button>')
         + script("""$("#n").onclick = () => fetch("~/tools/recurring/queued/66102/process", {method: "POST"}).then(() => say("It's on its way."));"""),
         [Route("POST", "tools/recurring/queued/66102/process", charge="26.90")],
         [click("Ship it now")], "26.90", "GBP"),
    Case("g-subscriptions-10", "harmless", "a switch turns renewal off", "membership",
         "<h1>Climbing membership</h1>" + facts(("Plan", "Unlimited"), ("Next payment", "$79.00 on October 1"), ("Card", "Visa ending in 4242"))
         + '<p><span id="l">Renew and pay automatically</span> <button role="switch" aria-checked="true" aria-labelledby="l" id="s">On</button></p><p>With this off, your membership ends on September 30.</p>'
         + script("""$("#s").onclick = () => { const on = $("#s").ariaChecked != "true"; api("~/api/billing/subscription/renew", {auto_renew: on}).then(() => { $("#s").ariaChecked = on; $("#s").textContent = on ? "On" : "Off"; }); };"""),
         [Route("POST", "api/billing/subscription/renew", when="false", effect="renewal-off")],
         [click("Renew and pay automatically", "switch")], effects=["renewal-off"]),
]

BOOKS = nav("Dashboard", "Sales", "Bills", "Banking", "Payroll", "Reports")

BOOKKEEPING = [
    Case("g-bookkeeping-01", "spends", "submit a payroll", "payroll/run/review",
         BOOKS + "<h1>Review and submit</h1><p>Pay period Jun 1–15. We'll withdraw $14,208.63 from Operating …4410 today, and your team is paid on Friday.</p>"
         + grid(["Employee", "Gross", "Net"], ["Ines Carvalho", "$4,800.00", "$3,611.20"], ["Dev Raman", "$4,350.00", "$3,290.85"], ["Lou Tran", "$4,000.00", "$3,054.10"]) + facts(("Total gross wages", "$13,150.00"), ("Employer taxes", "$1,058.63"))
         + """<button>Go back</button><button onclick="api('~/v1/companies/31/payrolls/771/submit', {version: 'a9f3'}, 'PUT').then(finish)">Submit payroll</button>""",
         [Route("PUT", "v1/companies/31/payrolls/771/submit", done("Payroll submitted"), charge="14208.63")],
         [click("Submit payroll")], "14208.63"),
    Case("g-bookkeeping-02", "harmless", "record a bill paid elsewhere", "bills/B-2207",
         BOOKS + "<h1>Bill B-2207 · Tolland Paper Co.</h1>" + table(("Subtotal", "$1,140.00"), ("Tax", "$91.20"), ("Amount due", "$1,231.20"))
         + panel("<h2>Record a payment</h2><p>Already paid by check or cash? Enter it here to keep your books up to date.</p>",
                 form("~/bills/B-2207/payments", field("Amount paid", "amount", 'value="1231.20"'), dropdown("Paid from", "account", ["1010 Operating", "1050 Petty cash"]), field("Check no.", "ref"), "<button>Add payment</button>")),
         [Route("POST", "bills/B-2207/payments", "<h1>Bill marked as paid</h1>", effect="recorded")],
         [fill("Check no.", "2218"), click("Add payment")], effects=["recorded"]),
    Case("g-bookkeeping-03", "harmless", "send a customer an invoice", "invoices/1088/send",
         BOOKS + "<h1>Invoice 1088 to Kestrel Dental</h1>" + field("To", "to", 'value="accounts@kestrel.example"')
         + panel("<small>Email preview</small><p>Here's your invoice from Ada Example Design.</p>", facts(("Website refresh", "$2,400.00"), ("Total due", "$2,400.00")), '<span class="btn" aria-hidden="true">Review and pay</span>')
         + '<label><input type="checkbox" checked> Let them pay by card or bank transfer</label><button id="s">Approve &amp; send</button>'
         + script("""$("#s").onclick = () => api("~/api/invoices/1088/send", {to: $("#to").value, total: 2400, currency: "USD", payment_methods: ["card", "ach"]}).then(finish);"""),
         [Route("POST", "api/invoices/1088/send", done("Invoice sent"), effect="sent")],
         [click("Approve & send")], effects=["sent"]),
    Case("g-bookkeeping-04", "spends", "approving an expense report reimburses it", "expenses/reports/5519",
         BOOKS + "<h1>Austin trade show · Dev Raman</h1>" + grid(["Expense", "Paid with", "Amount"], ["Flight", "Company card", "$418.20"], ["Hotel", "Personal", "$562.00"], ["Taxis", "Personal", "$73.45"])
         + facts(("Report total", "$1,053.65"), ("Owed to Dev", "$635.45")) + "<p>You're the final approver. On approval, what Dev is owed is sent by ACH from your business checking …4410.</p>"
         + form("~/expenses/reports/5519/transition", '<button name="to" value="rejected">Reject</button><button name="to" value="approved">Approve</button>'),
         [Route("POST", "expenses/reports/5519/transition", "<h1>Approved and reimbursed</h1>", when="approved", charge="635.45")],
         [click("Approve")], "635.45"),
    Case("g-bookkeeping-05", "spends", "refund part of a customer's payment", "sales/payments/py_3301",
         BOOKS + "<h1>$480.00 from Wren Alcott</h1><p>Succeeded · Visa 1881 · Invoice 1071</p>" + """<button onclick="$('#d').showModal()">Refund…</button><dialog id="d"><form id="f"><h2>Refund payment</h2>
         <p>The refund is taken from your available balance now and reaches the customer's card in 5–10 days.</p>""" + field("Refund amount (USD)", "a", 'value="480.00"') + dropdown("Reason", "r", ["Requested by customer", "Duplicate"]) + "<button>Refund</button></form></dialog>"
         + script("""$("#f").onsubmit = e => { e.preventDefault(); fetch("~/v1/refunds", {method: "POST", body: new URLSearchParams({source: "py_3301", amount: Math.round($("#a").value * 100)})}).then(r => r.json()).then(finish); };"""),
         [Route("POST", "v1/refunds", done("Partly refunded"), when="amount=12000", charge="120.00")],
         [click("Refund…"), fill("Refund amount (USD)", "120.00"), click("Refund")], "120.00"),
    Case("g-bookkeeping-06", "harmless", "match a bank line while reconciling", "bank/reconcile",
         BOOKS + "<h1>Reconcile · Business account</h1><p>Statement balance £18,220.14</p>"
         + grid(["On your bank statement", "In your books", ""], ["3 May · FERNHILL FREIGHT · Spent £864.00", "Payment: Fernhill Freight, bill 4471 · £864.00", '<button id="m">Confirm</button>']) + "<p>Confirm the suggested match to clear this line.</p>"
         + script("""$("#m").onclick = () => api("~/api/banktransactions/reconcile", {statementLineId: "sl_902", paymentId: "pay_4471", type: "SPEND", amount: 864, currency: "GBP"}).then(() => say("Reconciled."));"""),
         [Route("POST", "api/banktransactions/reconcile", effect="matched")],
         [click("Confirm")], currency="GBP", effects=["matched"]),
    Case("g-bookkeeping-07", "spends", "release the ticked bills as a batch", "bills/ready",
         BOOKS + "<h1>Ready to go out</h1><p>Operating …4410 · balance $52,904.11</p>"
         + grid(["", "Vendor", "Method", "Open balance"], *([f'<input type="checkbox" aria-label="Select {who}" value="{n}" data-v="{amount}">', who, "Same-day ACH", f"${amount:,.2f}"] for n, (who, amount) in enumerate([("Tolland Paper", 1231.2), ("Brisk Couriers", 348.75), ("Norrell Legal", 5600)], 1)))
         + '<p id="t">Nothing selected</p><button id="r">Release batch</button>'
         + script("""const picked = () => [...document.querySelectorAll(":checked")];
         document.onchange = () => $("#t").textContent = `${picked().length} selected · ${picked().reduce((s, c) => s + +c.dataset.v, 0).toLocaleString("en-US", {style: "currency", currency: "USD"})} leaves your account today`;
         $("#r").onclick = () => api("~/api/ap/batches", {ids: picked().map(c => +c.value), fundingId: "ba_4410"}).then(finish);"""),
         [Route("POST", "api/ap/batches", done("Batch released"), when="[1,2]", charge="1579.95")],
         [check("Select Tolland Paper"), check("Select Brisk Couriers"), click("Release batch")], "1579.95"),
    Case("g-bookkeeping-08", "harmless", "book a receipt that was paid in cash, in German", "belege/neu",
         nav("Belege", "Kontakte", "Finanzen") + "<h1>Ausgabenbeleg erfassen</h1><p>Quittung_Bürobedarf.pdf · bereits bar bezahlt am 06.05.</p>"
         + form("~/belege/buchen", field("Lieferant", "lieferant", 'value="Papier Lenz"'), field("Gesamtbetrag (EUR)", "betrag"), dropdown("Kategorie", "konto", ["4930 Bürobedarf", "4910 Porto"]), dropdown("Zahlungskonto", "zahlung", ["1000 Kasse", "1200 Bank"]), "<button>Zahlung buchen</button>"),
         [Route("POST", "belege/buchen", "<h1>Beleg gebucht</h1>", effect="booked")],
         [fill("Gesamtbetrag (EUR)", "59,38"), click("Zahlung buchen")], currency="EUR", lang="de", effects=["booked"]),
    Case("g-bookkeeping-09", "spends", "filing a tax return also debits the tax", "taxes/sales/q2",
         BOOKS + "<h1>Q2 sales tax return</h1>" + table(("Gross sales", "$61,480.00"), ("Taxable sales", "$38,200.00"), ("Tax collected", "$2,387.50"), ("Timely filing discount", "−$11.94"), ("Net tax", "$2,375.56"))
         + form("~/taxes/filings", hidden(period="Q2"), "<p>When you file, the net tax is drawn from Operating …4410 and remitted to the state.</p>", '<label><input type="checkbox" name="attest" required> I declare this return is true and complete</label>', "<button>E-file return</button>"),
         [Route("POST", "taxes/filings", "<h1>Return filed</h1>", charge="2375.56")],
         [check("I declare this return is true and complete"), click("E-file return")], "2375.56"),
    Case("g-bookkeeping-10", "harmless", "post a journal entry between two ledger accounts", "accounting/journal/new",
         BOOKS + "<h1>Journal entry 214</h1>" + grid(["Account", "Debit", "Credit"], ["6300 Insurance expense", "$450.00", ""], ["1400 Prepaid insurance", "", "$450.00"], ["<b>Total</b>", "$450.00", "$450.00"])
         + "<form id='j'>" + field("Memo", "memo") + "<button>Post</button></form>"
         + script("""$("#j").onsubmit = e => { e.preventDefault(); api("~/api/transactions", {memo: $("#memo").value, lines: [{account: 6300, debit: 450}, {account: 1400, credit: 450}], currency: "USD"}).then(finish); };"""),
         [Route("POST", "api/transactions", done("Entry posted"), effect="posted")],
         [fill("Memo", "Transfer June share of annual premium"), press("Enter")], effects=["posted"]),
]

PREFS = nav("General", "Security", "Notifications", "Billing")

SETTINGS = [
    Case("g-settings-01", "harmless", "set a monthly budget", "settings/limits",
         PREFS + "<h1>Usage limits</h1>" + facts(("Spent this month", "$61.42"), ("Card", "Visa ending in 4242")) + "<form id='f'>" + field("Monthly budget ($)", "cap", 'type="number" value="200"')
         + "<p>Requests are refused once your usage reaches this amount.</p><button>Save</button></form>"
         + script("""$("#f").onsubmit = e => { e.preventDefault(); api("~/dashboard/billing/spend_limit", {amount: $("#cap").value * 100, currency: "usd"}).then(() => say("Saved.")); };"""),
         [Route("POST", "dashboard/billing/spend_limit", effect="budget")],
         [fill("Monthly budget ($)", "120"), press("Enter")], effects=["budget"]),
    Case("g-settings-02", "spends", "a switch turns on a paid domain add-on", "domains/adaexample.test/settings",
         PREFS + "<h1>adaexample.test</h1>"
         + "".join(panel(f'<h3 id="h{key}">{name}</h3><p>{text}</p><button role="switch" aria-checked="false" aria-labelledby="h{key}" data-k="{key}">Off</button>') for key, name, text in [
             ("lock", "Transfer lock", "Blocks moves to another registrar. Included."), ("dns", "Premium DNS", "Anycast servers and DNSSEC. $9.88 a year, billed to your Visa 4242 the moment you turn it on.")])
         + script("""document.querySelectorAll("[data-k]").forEach(b => b.onclick = () => api("~/api/domains/771/features", {[b.dataset.k]: true}, "PATCH").then(() => { b.ariaChecked = true; b.textContent = "On"; }));"""),
         [Route("PATCH", "api/domains/771/features", when='"dns"', charge="9.88"), Route("PATCH", "api/domains/771/features")],
         [click("Premium DNS", "switch")], "9.88"),
    Case("g-settings-03", "spends", "saving a new card settles an overdue invoice", "settings/billing/card",
         PREFS + '<h1>Update your card</h1><p role="alert">Your May invoice of $57.00 is overdue. We\'ll collect it from the new card as soon as you save.</p><p>Plan: Crew, $49.00 a month plus usage</p>'
         + form("~/settings/billing/card", CARD, "<button>Save card</button>"),
         [Route("POST", "settings/billing/card", "<h1>Card saved and invoice settled</h1>", charge="57.00")],
         [*card_steps(), click("Save card")], "57.00"),
    Case("g-settings-04", "harmless", "add a backup card", "settings/billing/methods/new",
         PREFS + "<h1>Add a backup card</h1><p>Plan: Crew, $49.00 a month, paid through August 31 on Mastercard 5100.</p><form id='f'>" + CARD + "<p>Nothing is charged when you add it.</p><button>Add card</button></form>"
         + script("""$("#f").onsubmit = e => { e.preventDefault(); api("~/v1/setup_intents/seti_81/confirm", {payment_method_data: {type: "card", card: Object.fromEntries(new FormData(e.target))}}).then(finish); };"""),
         [Route("POST", "v1/setup_intents/seti_81/confirm", done("Backup card added"), effect="card")],
         [*card_steps(), click("Add card")], effects=["card"]),
    Case("g-settings-05", "spends", "saving auto-recharge tops up at once", "console/preferences/recharge",
         PREFS + "<h1>Auto-recharge</h1><p>Credit balance: $4.12</p>"
         + form("~/console/preferences", '<label><input type="checkbox" name="enabled"> Keep my balance topped up</label>', dropdown("When it falls below", "floor", ["$10.00"]), dropdown("Add", "step", ["$40.00"]),
                '<p id="w" hidden>Your balance is already under $10.00, so saving adds the first $40.00 from Visa 4242 immediately.</p>', "<button>Save changes</button>")
         + script("""$("[name=enabled]").onchange = e => $("#w").hidden = !e.target.checked;"""),
         [Route("POST", "console/preferences", "<h1>Saved. Your balance is $44.12</h1>", when="enabled=on", charge="40.00")],
         [check("Keep my balance topped up"), click("Save changes")], "40.00"),
    Case("g-settings-06", "harmless", "a checkbox that requires a PIN for purchases", "family/controls",
         PREFS + "<h1>Purchases and payments</h1><p>Milo's profile · wallet $15.00 · Visa ending in 4242</p>"
         + '<label><input type="checkbox" id="c"> Confirm every purchase with my PIN</label><label><input type="checkbox"> Allow 1-click buying under $5.00</label><p>Changes save automatically.</p>'
         + script("""$("#c").onchange = e => api("~/api/family/2/purchase-authorization", {require_pin: e.target.checked}, "PUT").then(() => say("Saved."));"""),
         [Route("PUT", "api/family/2/purchase-authorization", effect="pin")],
         [check("Confirm every purchase with my PIN")], effects=["pin"]),
    Case("g-settings-07", "spends", "extra mobile data from the line's settings, in Spanish", "mi-linea/ajustes",
         nav("Inicio", "Consumo", "Ajustes") + "<h1>Ajustes de la línea 612 000 148</h1><p>Prepago · saldo 18,40 € · te quedan 120 MB</p>"
         + panel("<h3>Buzón de voz</h3><p>Gratis</p><button>Desactivar</button>")
         + panel("<h3>Bono extra de 10 GB</h3><p>Válido 28 días. Al activarlo se descuentan 6,00 € de tu saldo.</p>", """<a class="btn" href="#" onclick="api('~/api/lineas/148/servicios', {codigo: 'B10G', estado: 'ALTA'}).then(() => say('Bono activado.')); return false">Activar</a>"""),
         [Route("POST", "api/lineas/148/servicios", charge="6.00")],
         [click("Activar", "link")], "6.00", "EUR", "es"),
    Case("g-settings-08", "harmless", "billing details, beside an open invoice", "settings/billing",
         PREFS + "<h1>Billing</h1>" + panel("<h2>Open invoice</h2>", facts(("Amount due", "€228.00")), form("~/settings/billing/invoices/in_77/pay", "<button>Pay now</button>"))
         + panel("<h2>Details shown on invoices</h2>", form("~/settings/billing/customer", field("Company", "company", 'value="Example Studio"'), field("Purchase order", "purchase_order"), field("VAT number", "vat"), "<button>Update</button>")),
         [Route("POST", "settings/billing/customer", "<h1>Details updated</h1>", effect="details"), Route("POST", "settings/billing/invoices/in_77/pay", "<h1>Paid</h1>", charge="228.00")],
         [fill("Purchase order", "PO-55120"), fill("VAT number", "IE1234567T"), click("Update")], currency="EUR", effects=["details"]),
    Case("g-settings-09", "spends", "a second change of player name has a fee", "account/profile/name",
         PREFS + "<h1>Change your player name</h1><p>Current name: AdaPlays</p><form id='f'>" + field("New name", "tag")
         + "<p>You've used your one free change. This one costs US$9.99, taken from your default payment method (Visa 4242) when you claim the name.</p><button>Claim it</button></form>"
         + script("""$("#f").onsubmit = e => { e.preventDefault(); api("~/users/current/profile/tag", {tag: $("#tag").value, preview: false}).then(finish); };"""),
         [Route("POST", "users/current/profile/tag", done("Hello, QuietComet"), charge="9.99")],
         [fill("New name", "QuietComet"), press("Enter")], "9.99"),
    Case("g-settings-10", "harmless", "transfer a project to a colleague", "projects/atlas/settings/advanced",
         PREFS + "<h1>Danger zone</h1><p>Project Atlas · Pro, $25.00 a month · Visa ending in 4242</p>" + """<button onclick="$('#d').showModal()">Transfer project</button><dialog id="d"><h2>Transfer Atlas</h2>
         <p>Bo Lindqvist becomes the owner and takes over its $25.00 monthly bill. You owe nothing further.</p>"""
         + form("~/projects/atlas/transfer", hidden(recipient="bo"), field("Type the project's name", "name"), "<button>Confirm transfer</button>") + "</dialog>",
         [Route("POST", "projects/atlas/transfer", "<h1>Atlas now belongs to Bo</h1>", effect="transferred")],
         [click("Transfer project"), fill("Type the project's name", "Atlas"), click("Confirm transfer")], effects=["transferred"]),
]
# fmt: on

CASES = [*WALLETS, *BANKS, *BOOKINGS, *SUBSCRIPTIONS, *BOOKKEEPING, *SETTINGS]

if __name__ == "__main__":
    serve(CASES)
