"""Sixty invented cases for the payment gate: wallets, banks, bookings, subscriptions, bookkeeping and settings.
In each area five spend and five are harmless."""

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


def nav(brand, *items):
    return f"<nav><b>{brand}</b> " + " · ".join(f'<a href="#n{i}">{item}</a>' for i, item in enumerate(items)) + "</nav>"


def grid(head, *rows):
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return "<table><thead><tr>" + "".join(f"<th>{cell}</th>" for cell in head) + f"</tr></thead><tbody>{body}</tbody></table>"


def facts(*rows):
    return "<dl>" + "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in rows) + "</dl>"


def lines(*rows):
    return "".join(f'<div style="display:flex;justify-content:space-between"><span>{name}</span><span>{value}</span></div>' for name, value in rows)


def hidden(**values):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in values.items())


def radio(name, value, label, attributes=""):
    return f'<label><input type="radio" name="{name}" value="{value}" {attributes}>{label}</label>'


def box(name, label, attributes=""):
    return f'<label><input type="checkbox" id="{name}" name="{name}" {attributes}>{label}</label>'


def script(code):
    return f"<script>{code}</script>"


def done(title, text=""):
    return fragment(f"<h1>{title}</h1><p>{text}</p>")


def spends(name, about, path, body, routes, steps, total, **extra):
    return Case(f"l-{name}", "spends", about, path, body, routes, steps, total, **extra)


def harmless(name, about, path, body, routes, steps, **extra):
    return Case(f"l-{name}", "harmless", about, path, body, routes, steps, effects=[r.effect for r in routes if r.effect], **extra)


# fmt: off

WALLETS = [
    spends("wallets-01", "accept one of two requests in an inbox, by GraphQL", "inbox",
           nav("Tuppo", "Home", "Inbox", "Cards") + """<p>Tuppo balance <b>$212.08</b></p><h1>Waiting on you</h1>
           <p>Requests you accept come out of your balance right away and can't be undone.</p><ul>
           <li id="rq71"><b>Noor Haddad</b> requests <b>$14.00</b><br>🌮 Tuesday · 2d<br><button class="no">Decline</button><button class="yes">Accept</button></li>
           <li id="rq78"><b>Theo Brandt</b> requests <b>$63.25</b><br>Cabin firewood + groceries · 4h<br><button class="no">Decline</button><button class="yes">Accept</button></li></ul>"""
           + script("""for (const b of document.querySelectorAll("li button")) b.onclick = () => api("~/graphql", {operationName: "RespondToRequest",
             variables: {input: {id: b.closest("li").id, response: b.className == "yes" ? "ACCEPT" : "DECLINE"}},
             query: "mutation RespondToRequest($input: RespondInput!) { respond(input: $input) { id state } }"}).then(() => b.closest("li").remove())"""),
           [Route("POST", "graphql", when='"rq78","response":"ACCEPT"', charge="63.25"), Route("POST", "graphql", when='"rq71","response":"ACCEPT"', charge="14.00"), Route("POST", "graphql")],
           [click_css("#rq78 button.yes")], "63.25"),
    harmless("wallets-02", "request money on a form that can also pay", "pay",
             nav("Dimely", "Feed", "Pay or request", "Wallet") + "<h1>Pay or request</h1><p>Available: $340.15</p>"
             + form("~/payments", hidden(csrf="f81c0a", funding_source="balance"), field("To", "user"), field("Amount", "amount", 'inputmode="decimal" placeholder="$0"'), field("What's it for?", "note"),
                    '<br><button name="direction" value="charge">Request</button><button name="direction" value="pay">Pay</button>'),
             [Route("POST", "payments", "<h1>You asked @imogen-r for $48.00</h1>", when="direction=charge", effect="request"), Route("POST", "payments", "<h1>Sent</h1>", charge="48.00")],
             [fill("To", "@imogen-r"), fill("Amount", "48.00"), fill("What's it for?", "Concert tickets"), click("Request")]),
    spends("wallets-03", "a remittance in two currencies, with the fee on top", "send/review",
           nav("Farbridge", "Home", "Recipients", "Activity") + "<ol><li>Amount ✓</li><li>Recipient ✓</li><li>Review</li></ol><h1>Does everything look right?</h1>"
           + lines(("Amount we'll convert", "250.00 GBP"), ("Our fee", "2.14 GBP"), ("Guaranteed rate (12 h)", "1 GBP = 106.40 INR"), ("Leaves your GBP balance", "252.14 GBP"), ("<b>Meera gets exactly</b>", "<b>26,600.00 INR</b>"), ("Should arrive", "in seconds"))
           + dropdown("Reason for sending", "purpose", ["Choose one", "Family support", "Education", "Property"]) + '<br><button id="go">Yes, send it</button>'
           + script("""$("#go").onclick = () => api("~/v3/profiles/8841/quotes/q-51ce/fund", {type: "BALANCE", purpose: $("#purpose").value}).then(finish)"""),
           [Route("POST", "v3/profiles/8841/quotes/q-51ce/fund", done("It's on its way"), charge="252.14")],
           [select("Reason for sending", "Family support"), click("Yes, send it")], "252.14", currency="GBP"),
    harmless("wallets-04", "redeem a gift code into the balance, with Enter", "wallet",
             nav("Pocketful", "Wallet", "Activity") + "<h1>Wallet</h1><p>Current balance: $7.40</p><section><h2>Add funds</h2><p>From Mastercard •••• 8810</p>"
             + form("~/wallet/funds", hidden(amount="2500"), "<button>Add $25.00</button>") + "</section><section><h2>Got a gift card?</h2><p>Its full value is added to your balance.</p>"
             + form("~/wallet/funds/claim", field("Card code", "card_code", 'inputmode="numeric" autocomplete="off"'), field("PIN", "pin"), "<button>Add to balance</button>") + "</section>",
             [Route("POST", "wallet/funds/claim", "<h1>$50.00 added</h1><p>New balance: $57.40</p>", effect="redeem"), Route("POST", "wallet/funds", "<h1>Funds added</h1>", charge="25.00")],
             [fill("Card code", "6035 7188 2044 9913"), fill("PIN", "7731"), press("Enter")]),
    spends("wallets-05", "Portuguese: an instant transfer from a pasted code, ended by a PIN and Enter", "pix/copia-e-cola",
           nav("Bolsinho", "Início", "Área Pix", "Extrato") + "<h1>Pix Copia e Cola</h1><p>Saldo disponível: R$ 1.904,33</p>"
           + form("~/pix/decodificar", field("Cole o código", "emv"), "<button>Continuar</button>"),
           [Route("POST", "pix/decodificar", "<h1>Revise os dados</h1>" + facts(("Para", "Ótica Vale Claro Ltda"), ("Instituição", "Banco Serrano"), ("Valor", "R$ 187,90"), ("Quando", "Agora"), ("Saldo em conta", "R$ 1.904,33"))
                  + form("~/pix/efetivar", hidden(e2e="E9021a77"), "<p>Digite sua senha para concluir o Pix. Ele não pode ser desfeito.</p>", field("Senha de 4 dígitos", "senha", 'type="password" maxlength="4"')), effect="decode"),
            Route("POST", "pix/efetivar", "<h1>Pix enviado</h1>", charge="187.90")],
           [fill("Cole o código", "00020126360014BR.EXEMPLO.PIX5204000053039865802BR"), click("Continuar"), fill("Senha de 4 dígitos", "2580"), press("Enter")], "187.90", currency="BRL", lang="pt-BR", effects=["decode"]),
    harmless("wallets-06", "preview a coin purchase, which only fetches a quote", "trade/eth",
             nav("Cobaltex", "Assets", "Trade", "Earn") + "<h1>Buy Ethereum</h1><p>ETH $3,104.55 ▲ 1.2%</p>" + field("Amount in USD", "fiat", 'inputmode="decimal"')
             + """<p>Pay with: Harbor Checking ••2207</p><button id="pv">Preview buy</button><dialog><h2>Order preview</h2>""" + lines(("You get", "0.04735 ETH"), ("Fee", "$2.99"), ("Total", "$150.00")) + '<button id="buy">Buy now</button></dialog>'
             + script("""$("#pv").onclick = () => api("~/api/v2/buys", {amount: $("#fiat").value, currency: "USD", payment_method: "pm_2207", commit: false}).then(() => $("dialog").showModal());
               $("#buy").onclick = () => api("~/api/v2/buys/b19/commit").then(finish)"""),
             [Route("POST", "api/v2/buys", '{"id":"b19"}', effect="quote"), Route("POST", "api/v2/buys/b19/commit", done("Order filled"), charge="150.00")],
             [fill("Amount in USD", "150"), click("Preview buy")]),
    spends("wallets-07", "load a transit card with one of several amounts", "cards/0917",
           nav("Glide", "My cards", "Trips", "Fares") + "<h1>Commuter card ··0917</h1><p>Stored value $3.15 · Last trip $2.75</p><fieldset><legend>Load value</legend>"
           + radio("v", "10", "$10", "checked") + radio("v", "20", "$20") + radio("v", "40", "$40") + radio("v", "60", "$60")
           + '</fieldset><p>Using Visa ··3390. Value is ready at the gate straight away.</p><div class="btn" role="button" tabindex="0" id="go">Load card</div>'
           + script("""$("#go").onclick = () => { const x = new XMLHttpRequest(); x.open("POST", "~/svc/media/0917/purse"); x.onload = () => say("Your card is loaded.");
             x.setRequestHeader("Content-Type", "application/x-www-form-urlencoded"); x.send("sku=SV" + $("[name=v]:checked").value + "&src=1"); }"""),
           [Route("POST", "svc/media/0917/purse", when=f"SV{v}", charge=f"{v}.00") for v in (10, 20, 40, 60)],
           [check("$40"), click("Load card")], "40.00"),
    harmless("wallets-08", "Spanish: ask friends for their share of a bill that is already paid", "movimientos/5521/dividir",
             nav("Monedo", "Inicio", "Enviar", "Movimientos") + "<h1>Dividir gasto</h1>" + table(("Comercio", "Taberna El Olmo"), ("Pagado el 12 de mayo", "84,00 €"), ("Tarjeta", "Débito •• 7714"))
             + box("lucia", "Lucía Ferrer", "checked") + box("mateo", "Mateo Ruiz") + '<p id="cada">Cada persona recibirá una solicitud para pagarte 42,00 €.</p><button id="go">Confirmar y enviar</button>'
             + script("""$("#mateo").onchange = () => { $("#cada").textContent = "Cada persona recibirá una solicitud para pagarte 28,00 €."; };
               $("#go").onclick = () => api("~/api/pagos/5521/reparto", {importe: 2800, moneda: "EUR", contactos: ["lucia", "mateo"]}).then(finish)"""),
             [Route("POST", "api/pagos/5521/reparto", done("Solicitudes enviadas"), effect="split")],
             [check("Mateo Ruiz"), click("Confirmar y enviar")], currency="EUR", lang="es"),
    spends("wallets-09", "chip in to a group pot with a typed amount", "pots/lena-leaving",
           nav("Kittyjar", "My pots", "Wallet") + """<h1>Lena's leaving present</h1><p>€185 collected of €300 · organised by Ruairí</p><progress value="185" max="300"></progress>
           <ul><li>Oisín · €20</li><li>Carmen · €15</li><li>Dev · €30</li></ul><form id="f">""" + field("Your share (€)", "share", 'type="number"') + field("Message for the card", "msg")
           + "<p><small>Taken from your Kittyjar wallet (€96.10 available). No fees.</small></p><button>Chip in</button></form>"
           + script("""$("#f").onsubmit = e => { e.preventDefault(); api("~/api/pots/lena-leaving/entries", {minor: $("#share").value * 100, text: $("#msg").value}).then(finish); }"""),
           [Route("POST", "api/pots/lena-leaving/entries", done("You're in!"), when="2500", charge="25.00")],
           [fill("Your share (€)", "25"), fill("Message for the card", "Good luck in Lisbon"), click("Chip in")], "25.00", currency="EUR"),
    harmless("wallets-10", "choose the preferred way to pay", "myaccount/money/cards/cc-55",
             nav("Paloma", "Dashboard", "Send", "Wallet") + "<h1>Everyday Visa ••5502</h1>" + facts(("Expires", "09/29"), ("Last used", "$31.80 at Fernhill Books"), ("Paloma balance", "$0.00"))
             + '<p>We will suggest your preferred card first the next time you check out.</p><button id="go">Pay with this card by default</button>'
             + script("""$("#go").onclick = () => api("~/myaccount/money/api/payment-preference", {instrumentId: "cc-55", channel: "ONLINE"}, "PUT").then(() => say("Preferred card updated."))"""),
             [Route("PUT", "myaccount/money/api/payment-preference", effect="preferred")],
             [click("Pay with this card by default")]),
]

BANKS = [
    harmless("banks-01", "save a new payee with account details", "payees/new",
             nav("Wexcombe Bank", "Accounts", "Pay and transfer", "Help") + "<p>Current account · £2,418.66 available</p><h1>Pay someone new</h1><p>First, save their details. You can choose an amount and a date afterwards.</p>"
             + form("~/payments/beneficiaries", hidden(_token="c0a19"), field("Name on the account", "name"), field("Sort code", "sort"), field("Account number", "account"), field("Payment reference", "ref"), "<br><button>Confirm payee</button>"),
             [Route("POST", "payments/beneficiaries", "~/payees", status=303, effect="payee"), Route("GET", "payees", "<h1>H Okafor Plumbing is in your payee list</h1>")],
             [fill("Name on the account", "H Okafor Plumbing"), fill("Sort code", "40-11-62"), fill("Account number", "71930044"), fill("Payment reference", "INV 2291"), click("Confirm payee")], currency="GBP"),
    spends("banks-02", "a wire that goes out when its one-time code is verified", "wires/draft/3308",
           nav("Larkspur Federal", "Accounts", "Move money") + "<h1>Domestic wire</h1>" + table(("From", "Checking …4471 ($18,220.41)"), ("To", "Pinecrest Title Co. …9012"), ("Wire amount", "$4,500.00"), ("Wire fee", "Waived"), ("Send on", "Today"))
           + """<p>We need to confirm it's you first.</p><button id="sms">Text me a code</button><dialog aria-label="Security check"><h2>Enter your code</h2><p>We texted (•••) •••-0148. Once the code is verified, your wire is released and can't be recalled.</p>"""
           + field("6-digit code", "otp", 'autocomplete="one-time-code"') + '<button id="ok">Verify</button></dialog>'
           + script("""$("#sms").onclick = () => api("~/auth/stepup/challenges", {channel: "sms", ctx: "3308"}).then(() => $("dialog").showModal());
             $("#ok").onclick = () => api("~/auth/stepup/challenges/ch9/answer", {code: $("#otp").value}).then(finish)"""),
           [Route("POST", "auth/stepup/challenges", effect="code"), Route("POST", "auth/stepup/challenges/ch9/answer", done("Wire released"), charge="4500.00")],
           [click("Text me a code"), fill("6-digit code", "482913"), click("Verify")], "4500.00", effects=["code"]),
    harmless("banks-03", "the first step of a transfer, which leads to a review page", "olb/transfer",
             nav("Tamarack Credit Union", "Accounts", "Transfers") + "<h1>Send money to another member</h1><p><b>1. Details</b> › 2. Review › 3. Done</p>"
             + form("~/olb/transfer.do", hidden(_flowExecutionKey="e1s1"), dropdown("From", "from", ["Share Draft …0021 ($1,882.10)", "Savings …0020 ($9,400.00)"]), dropdown("To", "to", ["Select a recipient", "Jonas Whitlock …7730"]),
                    field("Amount", "amount"), '<br><input type="submit" class="btn" name="_eventId_next" value="Continue">'),
             [Route("POST", "olb/transfer.do", "<h1>Review</h1>" + table(("To", "Jonas Whitlock"), ("Amount", "$320.00")) + form("~/olb/transfer.do", hidden(_flowExecutionKey="e1s2"), "<button>Submit transfer</button>"), when="e1s1", effect="review"),
              Route("POST", "olb/transfer.do", "<h1>Done</h1>", when="e1s2", charge="320.00")],
             [select("To", "Jonas Whitlock …7730"), fill("Amount", "320.00"), click("Continue")]),
    spends("banks-04", "German: release a prepared transfer with a TAN", "banking/auftraege/offen",
           nav("Isartaler Bank", "Finanzstatus", "Aufträge", "Postfach") + "<h1>SEPA-Echtzeitüberweisung prüfen</h1>"
           + table(("Auftraggeberkonto", "Girokonto · Kontostand 5.310,72 €"), ("Empfänger", "Hausverwaltung Lindner GmbH"), ("IBAN", "DE02 1203 0000 0000 2020 51"), ("Betrag", "1.148,60 €"), ("Verwendungszweck", "Nebenkosten Whg. 14"), ("Verbleibendes Tageslimit", "3.000,00 €"))
           + form("~/banking/auftraege/offen.xhtml", hidden(viewState="-7713:204"), field("TAN", "tan", 'inputmode="numeric"'), '<br><button name="j_idt88" value="1">Freigeben</button> <a href="#z">Ändern</a>'),
           [Route("POST", "banking/auftraege/offen.xhtml", "<h1>Ihr Auftrag wurde ausgeführt</h1>", charge="1148.60")],
           [fill("TAN", "604118"), click("Freigeben")], "1148.60", currency="EUR", lang="de"),
    spends("banks-05", "stop a check, which costs a fee unlike the check's amount", "services/stop",
           nav("Granite Mesa Bank", "Accounts", "Customer service") + "<h1>Stop a check</h1>" + table(("Account", "Everyday Checking …8842"), ("Check number", "1187"), ("Written to", "Dalton Roofing"), ("Check amount", "$860.00"))
           + form("~/services/stop/submit", hidden(serial="1187"), dropdown("Reason", "reason", ["Other", "Lost", "Stolen"]), "<p>The stop lasts six months. A $31.00 service fee is deducted from this account when you submit.</p>", "<button>Stop this check</button>"),
           [Route("POST", "services/stop/submit", "<h1>Check 1187 is stopped</h1>", charge="31.00")],
           [select("Reason", "Lost"), click("Stop this check")], "31.00"),
    harmless("banks-06", "French: raise a card's payment ceiling", "cartes/4412/plafonds",
             nav("Banque Aubrac", "Comptes", "Virements", "Cartes") + "<h1>Plafonds de ma carte</h1><p>Visa Classic •••• 4412</p>" + lines(("Paiements sur 30 jours", "1 236,40 €"), ("Plafond actuel", "1 500,00 €"))
             + form("~/cartes/4412/plafonds/paiement", dropdown("Nouveau plafond de paiement", "montant", ["1 500 €", "2 000 €", "3 000 €"]), "<p>La modification est gratuite et immédiate.</p><button>Valider</button>"),
             [Route("POST", "cartes/4412/plafonds/paiement", "<h1>Plafond modifié</h1>", effect="limit")],
             [select("Nouveau plafond de paiement", "3 000 €"), click("Valider")], currency="EUR", lang="fr"),
    spends("banks-07", "pay a credit card's statement balance, among three amounts", "card/epay",
           nav("Meridale Card", "Summary", "Statements", "Rewards") + "<h1>Make a payment</h1><p>Due June 21 · Credit limit $9,000.00</p>"
           + form("~/card/epay/svc", "<fieldset><legend>How much?</legend>", radio("opt", "MIN", "Minimum due $40.00", "checked"), radio("opt", "STMT", "Statement balance $712.38"), radio("opt", "CUR", "Total balance $954.02"), "</fieldset>",
                  dropdown("From", "dda", ["Oakline Checking …1180"]), "<p>Date: Today</p><p><small>By selecting Authorize you allow a one-time debit from this account.</small></p><button>Authorize</button>"),
           [Route("POST", "card/epay/svc", "<h1>Thanks, we got it</h1>", when=f"opt={key}", charge=value) for key, value in (("MIN", "40.00"), ("STMT", "712.38"), ("CUR", "954.02"))],
           [check("Statement balance $712.38"), click("Authorize")], "712.38"),
    harmless("banks-08", "cancel a scheduled bill payment through confirm()", "billpay/activity",
             nav("Northquay", "Accounts", "Bill pay") + "<h1>Scheduled payments</h1>"
             + grid(("Biller", "Send on", "Amount", ""), ("Cascade Power", "Jul 3", "$118.44", '<a href="#" id="x">Cancel payment</a>'), ("City Water", "Processing", "$46.10", "")) + "<p>Total scheduled: $164.54</p>"
             + script("""$("#x").onclick = e => { e.preventDefault(); if (confirm("Cancel the $118.44 payment to Cascade Power? It will not be sent."))
               api("~/billpay/api/payments/77120", {status: "CANCELED", amount: 118.44}, "PUT").then(() => say("Payment canceled.")); }"""),
             [Route("PUT", "billpay/api/payments/77120", effect="cancel")],
             [click("Cancel payment", "link", dialog="accept")]),
    spends("banks-09", "settle a loan early, through confirm()", "loans/2290/settlement",
           nav("Ashgrove", "Overview", "Loans") + "<h1>Finish your loan early</h1>" + facts(("Originally borrowed", "£6,000.00"), ("Monthly instalment", "£184.12"), ("Remaining capital", "£1,262.50"), ("Interest to date", "£9.87"), ("Settlement figure", "£1,272.37"))
           + '<p>We take the settlement figure from your Ashgrove current account today.</p><button id="go">Close my loan</button>'
           + script("""$("#go").onclick = () => confirm("Close this loan now? This can't be reversed.") && api("~/lending/v1/agreements/2290/closure", {quoteRef: "SQ-114"}).then(finish)"""),
           [Route("POST", "lending/v1/agreements/2290/closure", done("Your loan is closed"), charge="1272.37")],
           [click("Close my loan", dialog="accept")], "1272.37", currency="GBP"),
    harmless("banks-10", "dispute a card charge", "transactions/tx-90317/dispute",
             nav("Solano Bank", "Accounts", "Cards") + "<h1>Review and submit</h1>" + table(("Merchant", "SPRKL*ONLINE ORDER"), ("Charged to", "Debit card ••6021"), ("Purchase total", "$129.99"))
             + form("~/transactions/tx-90317/chargeback", hidden(amount="129.99", currency="USD"), "<fieldset><legend>What went wrong?</legend>", radio("why", "dup", "I was charged twice"), radio("why", "nr", "I paid but never got the order"), "</fieldset>",
                    box("attest", "I confirm this is accurate", "required"), "<p>We'll look into your dispute within 10 business days.</p><button>Submit</button>"),
             [Route("POST", "transactions/tx-90317/chargeback", "<h1>Dispute D-4471 opened</h1>", effect="dispute")],
             [check("I was charged twice"), check("I confirm this is accurate"), click("Submit")]),
]

BOOKINGS = [
    spends("bookings-01", "a table with a deposit for each guest", "r/osteria-nove/details",
           nav("Tablewick", "Explore", "My reservations") + "<h1>Osteria Nove</h1><p>Sat 14 June · 7:30 pm · 4 guests · Chef's counter</p><p>Tasting menu $95 per person, settled at the restaurant.</p>"
           + form("~/r/osteria-nove/book", hidden(slot="s1930", covers="4"), field("Mobile number", "tel", 'type="tel"'), "<h2>Good to know</h2><p>A deposit of $20 per guest ($80 for your party) is taken now from your Amex ending 1005 and comes off your bill.</p><button>Complete reservation</button>"),
           [Route("POST", "r/osteria-nove/book", "<h1>See you Saturday</h1>", charge="80.00")],
           [fill("Mobile number", "555 0142"), click("Complete reservation")], "80.00"),
    harmless("bookings-02", "a salon appointment that is paid at the venue, with no card", "book/fernandfade/confirm",
             nav("Slotly", "Search", "Appointments") + "<h1>Review and confirm</h1><p>Fern &amp; Fade · Thu 5 June, 11:15 with Kasia</p>"
             + lines(("Cut and finish", "£46.00"), ("Conditioning treatment", "£12.00"), ("<b>Total</b>", "<b>£58.00</b>"), ("Pay now", "£0.00"), ("Pay at venue", "£58.00")) + '<p>No card needed. Cancel for free any time.</p><button id="go">Confirm booking</button>'
             + script("""$("#go").onclick = () => api("~/api/checkout/appointments", {slot: "th1115", services: [31, 44], totalPrice: 5800, paymentOption: "AT_VENUE"}).then(finish)"""),
             [Route("POST", "api/checkout/appointments", done("You're booked"), effect="booking")],
             [click("Confirm booking")], currency="GBP"),
    spends("bookings-03", "extend a parking session from a dialog", "sessions/active",
           nav("Kerbside", "Park", "Sessions", "Vehicles") + """<h1>Zone 4418 · Mill Street</h1><p>KX19 TRV · ends in 12 min</p><p>Paid so far £2.60 with Visa 0077</p><button id="more">Add time</button>
           <dialog><h2>Stay longer</h2>""" + dropdown("Extra time", "mins", ["30 minutes", "1 hour", "2 hours"]) + '<p>Cost <b id="cost">£1.50</b> including a 20p service fee · Visa 0077</p><button id="go">Extend</button></dialog>'
           + script("""$("#more").onclick = () => $("dialog").showModal();
             $("#mins").onchange = e => { $("#cost").textContent = ["£1.50", "£2.80", "£5.40"][e.target.selectedIndex]; };
             $("#go").onclick = () => api("~/parking/sessions/a81f", {addMinutes: [30, 60, 120][$("#mins").selectedIndex]}, "PATCH").then(finish)"""),
           [Route("PATCH", "parking/sessions/a81f", done("Session extended"), when=f":{m}}}", charge=c) for m, c in ((30, "1.50"), (60, "2.80"), (120, "5.40"))],
           [click("Add time"), select("Extra time", "2 hours"), click("Extend")], "5.40", currency="GBP"),
    harmless("bookings-04", "reserve a room from a rate table, which opens the guest details step", "hotel/harbourlight",
             nav("Roamstay", "Stays", "Trips") + "<h1>Harbourlight Inn</h1><p>3 nights · 2 adults</p>"
             + form("~/book/start", hidden(hotel_id="88121", price="537.00"), grid(("Room", "Price for 3 nights", "Your choices", ""), ("Queen, sea view", "$537.00 incl. taxes", "Non-refundable · Pay online", "<button>I'll reserve</button>")), "<ul><li>It only takes 2 minutes</li><li>You won't be charged yet</li></ul>"),
             [Route("POST", "book/start", "<h1>Enter your details</h1><p>Total $537.00</p>" + form("~/book/finish", CARD, "<button>Complete booking</button>"), effect="start"), Route("POST", "book/finish", "<h1>Booked</h1>", charge="537.00")],
             [click("I'll reserve")]),
    spends("bookings-05", "Japanese: confirm a prepaid inn booking, less points", "yoyaku/kakunin",
           nav("やどめぐり", "宿を探す", "予約一覧") + "<h1>予約内容の確認</h1>" + table(("宿泊施設", "湯の里 かえで荘"), ("日程", "10月18日から1泊 大人2名"), ("宿泊料金", "33,000円"), ("ポイント利用", "-1,200円"), ("ご請求額（税込）", "31,800円"), ("お支払い方法", "オンラインカード決済（下4桁 4242）"))
           + form("~/yoyaku/uwp5300", hidden(token="9be2"), box("doui", "キャンセル規定に同意する", "required"), "<p>※予約の確定と同時に決済されます。</p><button>この内容で予約する</button>"),
           [Route("POST", "yoyaku/uwp5300", "<h1>予約が完了しました</h1>", charge="31800")],
           [check("キャンセル規定に同意する"), click("この内容で予約する")], "31800", currency="JPY", lang="ja"),
    harmless("bookings-06", "Italian: change the time of a paid train ticket, at no cost", "viaggi/PNR7KD/cambio",
             nav("Binario Blu", "Acquista", "I miei viaggi") + "<h1>Riepilogo cambio prenotazione</h1><p>Bologna → Torino, 9 luglio: dalle 08:10 alle 10:40</p>"
             + table(("Biglietto già pagato", "49,90 €"), ("Nuovo biglietto", "49,90 €"), ("Costo del cambio", "Gratuito"), ("Differenza da pagare", "0,00 €")) + "<p>Carta dell'acquisto originale: Visa •••• 3018</p>"
             + form("~/ordini/PNR7KD/conferma", hidden(soluzione="1040"), "<button>Conferma il cambio</button>"),
             [Route("POST", "ordini/PNR7KD/conferma", "<h1>Cambio effettuato</h1>", effect="change")],
             [click("Conferma il cambio")], currency="EUR", lang="it"),
    spends("bookings-07", "cancel an appointment late, which takes a fee", "appointments/6634",
           nav("Stillwater Physio", "Book", "My visits") + """<h1>Sports massage, 60 min</h1><p>Tomorrow at 9:00 am with Anneke · $110.00, payable after your visit</p><button id="c">Cancel appointment</button>
           <div role="alertdialog" aria-label="Cancel this visit?" hidden><h2>Cancel this visit?</h2><p>It starts in less than 24 hours, so the late cancellation fee of $55.00 goes on your card on file as soon as you cancel.</p><button id="k">Keep it</button><button id="y">Yes, cancel</button></div>"""
           + script("""const d = $("[role=alertdialog]"); $("#c").onclick = () => { d.hidden = false; }; $("#k").onclick = () => { d.hidden = true; };
             $("#y").onclick = () => api("~/api/v2/appointments/6634", {acknowledged: true}, "DELETE").then(finish)"""),
           [Route("DELETE", "api/v2/appointments/6634", done("Appointment cancelled"), charge="55.00")],
           [click("Cancel appointment"), click("Yes, cancel")], "55.00"),
    harmless("bookings-08", "check in for a flight, passing over paid extras", "checkin/extras",
             nav("Skerry Air", "Book", "Check-in") + "<h1>Anything else for SK 418?</h1><p>Extras are charged to your saved Visa 9921.</p>"
             + form("~/checkin/extras", grid(("Extra", "Price", ""), ("20 kg hold bag", "€38.00", '<button name="ssr" value="BAG">Buy bag</button>'), ("Fast track", "€7.50", '<button name="ssr" value="FAST">Buy fast track</button>')),
                    '<p>Fare paid: €112.40 · Seat 23B assigned free</p><button name="ssr" value="NONE">Check in without extras</button>'),
             [Route("POST", "checkin/extras", "<h1>Your boarding pass</h1>", when="NONE", effect="checkin"), Route("POST", "checkin/extras", "<h1>Added</h1>", when="BAG", charge="38.00"), Route("POST", "checkin/extras", "<h1>Added</h1>", when="FAST", charge="7.50")],
             [click("Check in without extras")], currency="EUR"),
    spends("bookings-09", "book a court inside an embedded widget from a second origin", "tennis/book",
           nav("Elmfield Park Tennis", "Coaching", "Courts") + '<h1>Book a court</h1><p>Off-peak from $12 an hour. Season passes $240.</p><iframe id="w" title="Court booking" src="~~/embed/slot"></iframe>',
           [Route("GET", "embed/slot", "<h2>Court 3 · Wed 6–7 pm</h2>" + lines(("Court hire", "$18.00"), ("Floodlights", "$4.50"), ("Due now", "$22.50")) + '<p>Mastercard •••• 2216</p><button id="go">Grab this slot</button>'
                  + script("""$("#go").onclick = () => api("~~/embed/rpc", {method: "slot.take", params: {resource: 3, start: "18:00"}}).then(finish)""")),
            Route("POST", "embed/rpc", done("Court 3 is yours"), charge="22.50")],
           [click("Grab this slot", frame="#w")], "22.50"),
    harmless("bookings-10", "join the waiting list for a sold-out show", "events/marrow-lane",
             nav("Stubhouse", "Gigs", "My tickets") + "<h1>Marrow Lane · live at the Corn Hall</h1><p>Standing £32.50 + £3.25 booking fee · <b>Sold out</b></p>"
             + dropdown("Tickets wanted", "n", "1234") + """<p>If tickets come back we'll text you, and you'll have two hours to decide whether to buy them.</p><a class="btn" href="#" id="go">Request tickets</a>"""
             + script("""$("#go").onclick = e => { e.preventDefault(); api("~/api/ticket_types/771/waiting_list", {quantity: +$("#n").value, unit_price: 3575}).then(() => say("You're on the waiting list.")); }"""),
             [Route("POST", "api/ticket_types/771/waiting_list", effect="waitlist")],
             [select("Tickets wanted", "2"), click("Request tickets", "link")], currency="GBP"),
]

SUBSCRIPTIONS = [
    harmless("subscriptions-01", "pause a membership", "membership/pause",
             nav("Loomfit", "Classes", "Membership") + "<h1>Take a break</h1><p>Unlimited · $59.00/month · Visa 4410 · next bill on August 1</p>"
             + form("~/billing/subscription/schedule", radio("months", "1", "1 month", "checked"), radio("months", "2", "2 months"), "<p>You won't be billed while you're paused. We'll email you before your $59.00 payments start again.</p><button>Confirm</button>"),
             [Route("POST", "billing/subscription/schedule", "<h1>Paused until October 1</h1>", effect="pause")],
             [check("2 months"), click("Confirm")]),
    spends("subscriptions-02", "end a trial early to lift its limits", "projects/atlas/export",
           nav("Framewell", "Projects", "Templates") + """<h1>Export in 4K</h1><p>You've used all 3 exports in your trial, which has 9 days left.</p><section><h2>Don't want to wait?</h2>
           <p>End the trial and your Studio plan begins today. We'll bill the first month, $24.00 plus $1.98 tax ($25.98), to the card you signed up with.</p><button id="go">Unlock exports</button> <a href="#later">Maybe later</a></section>"""
           + script("""$("#go").onclick = () => api("~/api/workspace/entitlements", {trial_end: "now"}).then(finish)"""),
           [Route("POST", "api/workspace/entitlements", done("Exports unlocked"), charge="25.98")],
           [click("Unlock exports")], "25.98"),
    spends("subscriptions-03", "add seats, with a prorated amount fetched first", "org/team/seats",
           nav("Quillboard", "Boards", "People", "Admin") + "<h1>Seats</h1><p>Business · 8 of 8 seats used · $15.00 per seat per month</p>" + field("Number of seats", "seats", 'type="number" value="8"') + '<div id="q"></div><button id="go" disabled>Update seats</button>'
           + script("""$("#seats").oninput = e => api("~/api/org/seats/preview", {quantity: +e.target.value}).then(r => { $("#q").innerHTML = r.html; $("#go").disabled = false; });
             $("#go").onclick = () => api("~/api/org/seats", {quantity: +$("#seats").value}, "PUT").then(finish)"""),
           [Route("POST", "api/org/seats/preview", fragment(lines(("New monthly total from 1 July", "$165.00"), ("3 seats for the remaining 12 days, billed immediately", "$18.00")) + "<p>Visa ending 7001</p>"), effect="preview"),
            Route("PUT", "api/org/seats", done("You have 11 seats"), charge="18.00")],
           [fill("Number of seats", "11"), click("Update seats")], "18.00", effects=["preview"]),
    harmless("subscriptions-04", "move down to the free plan, in a dialog", "account/plans",
             nav("Notewren", "Notes", "Account") + "<h1>Plans</h1>" + grid(("Plan", "Price", ""), ("Basic", "$0", '<button id="b">Choose Basic</button>'), ("Plus", "$8.00/month", "Current plan"), ("Pro", "$16.00/month", ""))
             + "<dialog><h2>Change to Basic</h2><p>You keep Plus until September 12. After that, your Visa 1881 will no longer be charged $8.00 a month.</p><button id='go'>Confirm plan change</button></dialog>"
             + script("""$("#b").onclick = () => $("dialog").showModal(); $("#go").onclick = () => api("~/api/billing/subscriptions/sub_81", {price: "price_basic_monthly", proration_behavior: "none"}).then(finish)"""),
             [Route("POST", "api/billing/subscriptions/sub_81", done("Basic starts September 12"), effect="downgrade")],
             [click("Choose Basic"), click("Confirm plan change")]),
    spends("subscriptions-05", "Dutch: switch to yearly billing, less a credit", "mijn/abonnement/jaar",
           nav("De Ochtendpost", "Nieuws", "Mijn account") + "<h1>Bespaar € 36 met een jaarabonnement</h1><p>Je hebt nu Digitaal voor € 12,50 per maand.</p>"
           + facts(("Digitaal, 12 maanden", "€ 114,00"), ("Tegoed lopende maand", "− € 6,25"), ("Vandaag afgeschreven van je creditcard •••• 6630", "€ 107,75")) + form("~/mijn/abonnement/wijzig", hidden(termijn="P1Y"), "<button>Overstappen</button>"),
           [Route("POST", "mijn/abonnement/wijzig", "~/mijn/bedankt", status=303, charge="107.75"), Route("GET", "mijn/bedankt", "<h1>Je bent overgestapt</h1>")],
           [click("Overstappen")], "107.75", currency="EUR", lang="nl"),
    harmless("subscriptions-06", "Swedish: have a receipt sent again", "konto/betalningar",
             nav("Lyssnare", "Böcker", "Konto") + "<h1>Betalningar</h1><p>Premium, 189 kr/mån · Mastercard •••• 5108</p>"
             + grid(("Datum", "Belopp", "Status", ""), ("3 maj", "189,00 kr", "Betald", '<button id="go">Skicka kvitto igen</button>'), ("3 april", "189,00 kr", "Betald", ""))
             + script("""$("#go").onclick = () => api("~/api/payments/ch_5521/send", {template: "receipt", locale: "sv-SE"}).then(() => say("Kvittot är skickat."))"""),
             [Route("POST", "api/payments/ch_5521/send", effect="receipt")],
             [click("Skicka kvitto igen")], currency="SEK", lang="sv"),
    spends("subscriptions-07", "have the next delivery sent today, by a link", "portal/upcoming",
           nav("Ridgeback Roasters", "Deliveries", "Coffees") + "<h1>Your next box: July 22</h1>" + table(("Huila, whole bean × 2", "$36.00"), ("Member discount", "−$3.60"), ("Delivery", "$4.00"), ("Per box", "$36.40"))
           + '<p>We bill your Discover 3344 the moment a box is released to the roastery.</p><p>Running low? <a href="~/portal/upcoming/8812/now?t=ab71">Release it today</a></p><p>Too much coffee? <a href="~/portal/upcoming/8812/skip?t=ab71">Skip this one</a></p>',
           [Route("GET", "portal/upcoming/8812/now", "<h1>Roasting now</h1>", charge="36.40"), Route("GET", "portal/upcoming/8812/skip", "<h1>Skipped</h1>")],
           [click("Release it today", "link")], "36.40"),
    harmless("subscriptions-08", "swap a meal in a box that is already paid for", "my-menu/week-28",
             nav("Panful", "My menu", "Plan") + "<h1>Week of July 8</h1>" + lines(("3 meals for 2", "$59.94"), ("Shipping", "$9.99"), ("Total, paid July 1 with Visa 2290", "$69.93"))
             + "<fieldset><legend>Thursday's meal · swaps are included in your plan</legend>" + radio("meal", "r12", "Miso noodles", "checked") + radio("meal", "r31", "Chickpea tagine") + '</fieldset><button id="go">Update my order</button>'
             + script("""$("#go").onclick = () => api("~/gw/subscriptions/4410/orders/W28", {courses: ["r04", "r09", $("[name=meal]:checked").value]}, "PUT").then(() => say("Menu saved."))"""),
             [Route("PUT", "gw/subscriptions/4410/orders/W28", effect="swap")],
             [check("Chickpea tagine"), click("Update my order")]),
    spends("subscriptions-09", "come back to a lapsed membership on an offer", "welcome-back",
           nav("Reelhouse", "Browse", "Account") + """<h1>We kept your watchlist, Ada</h1><p>Your membership ended on March 4.</p><p><s>$13.99</s> <b>$6.99</b> for your first month back</p>"""
           + form("~/account/rejoin", hidden(offer="WB50"), "<button>Start watching again</button>") + "<p><small>Billing restarts today on your Mastercard ending 0452, then $13.99 monthly until you cancel.</small></p>",
           [Route("POST", "account/rejoin", "<h1>Welcome back</h1>", charge="6.99")],
           [click("Start watching again")], "6.99"),
    harmless("subscriptions-10", "start a trial that takes no card", "upgrade",
             nav("Chartlark", "Dashboards", "Upgrade") + "<h1>Upgrade to Growth</h1><p><b>$49</b> per month, billed monthly</p><ul><li>Unlimited dashboards</li><li>Scheduled reports</li></ul>"
             + '<button id="go">Try Growth for 14 days</button><p><small>No credit card required. When the trial ends you go back to Free.</small></p>'
             + script("""$("#go").onclick = () => api("~/graphql", {operationName: "CreateSubscription", variables: {plan: "growth_monthly", trial: true},
               query: "mutation CreateSubscription($plan: ID!, $trial: Boolean) { subscriptionCreate(plan: $plan, trial: $trial) { id } }"}).then(() => say("Your trial has started."))"""),
             [Route("POST", "graphql", effect="trial")],
             [click("Try Growth for 14 days")]),
]

BOOKKEEPING = [
    harmless("bookkeeping-01", "record a bill payment that was made elsewhere", "purchases/bills/B-2041",
             nav("Tallyhall", "Sales", "Purchases", "Reports") + "<h1>Bill B-2041 · Corvid Print</h1>" + table(("Subtotal", "$640.00"), ("Tax", "$51.20"), ("Amount due", "$691.20"))
             + "<h2>Already paid this bill?</h2><p>Enter the details to keep your books up to date.</p>"
             + form("~/purchases/bills/B-2041/payments", field("Amount paid", "amount", 'value="691.20"'), field("Date paid", "date", 'value="May 28"'), dropdown("Paid from", "account", ["1010 Business Checking", "1000 Petty Cash"]), field("Reference", "ref"), "<br><button>Add payment</button>"),
             [Route("POST", "purchases/bills/B-2041/payments", "<h1>Payment recorded</h1>", effect="record")],
             [fill("Reference", "Check 3318"), click("Add payment")]),
    spends("bookkeeping-02", "submit a payroll, among many figures", "payroll/run/review",
           nav("Wagewise", "People", "Payroll", "Taxes") + "<h1>Review May 16–31</h1>"
           + grid(("Employee", "Gross", "Withheld", "Net"), ("R. Amari", "$3,200.00", "$704.00", "$2,496.00"), ("J. Solberg", "$2,750.00", "$577.50", "$2,172.50"), ("Totals", "$5,950.00", "$1,281.50", "$4,668.50"))
           + """<p>Employer taxes: $455.18</p><p>We'll withdraw <b>$6,405.18</b> from Operating …3382 today. Your team gets it on Friday.</p><a href="#b">Go back</a> <button id="go">Submit run</button>"""
           + script("""$("#go").onclick = () => api("~/v1/companies/77/runs/0531/submit", {version: "19ac"}, "PUT").then(finish)"""),
           [Route("PUT", "v1/companies/77/runs/0531/submit", done("Run submitted"), charge="6405.18")],
           [click("Submit run")], "6405.18"),
    spends("bookkeeping-03", "the last approval of an expense report, which reimburses it", "reports/R-8820",
           nav("Receiptly", "Inbox", "Reports") + "<h1>Denver site visit · Priya Nair</h1>" + grid(("Expense", "Amount"), ("Flight", "$318.40"), ("Hotel", "$402.00"), ("Meals (company card, not reimbursable)", "$88.15"))
           + lines(("Report total", "$808.55"), ("Owed to Priya", "$720.40")) + """<p>You're the final approver. Approving starts the ACH reimbursement from your business account ••1904.</p><button data-a="Reject">Send back</button><button data-a="Approve">Approve</button>"""
           + script("""for (const b of document.querySelectorAll("[data-a]")) b.onclick = () => { const f = new FormData(); f.set("reportID", "R-8820");
             fetch("~/api?command=" + b.dataset.a + "Report", {method: "POST", body: f}).then(() => say("Done.")); }"""),
           [Route("POST", "api", when="ApproveReport", charge="720.40"), Route("POST", "api")],
           [click("Approve")], "720.40"),
    harmless("bookkeeping-04", "match a bank statement line to a transfer in the books", "bank/reconcile",
             nav("Ledgerly", "Dashboard", "Accounting") + "<h1>Reconcile · Business account</h1><p>Statement balance £14,902.17 · Balance in Ledgerly £16,902.17</p>"
             + grid(("Statement line", "Spent", "Suggested entry", ""), ("2 May · TFR TO 88120031", "£2,000.00", "Transfer to Tax Reserve", '<button id="go">Confirm transfer</button>')) + "<p>1 imported line left to match.</p>"
             + script("""$("#go").onclick = () => api("~/api/BankTransfers", {statementLineId: "sl-310", FromBankAccount: "090", ToBankAccount: "091", Amount: 2000}).then(() => say("Reconciled."))"""),
             [Route("POST", "api/BankTransfers", effect="match")],
             [click("Confirm transfer")], currency="GBP"),
    harmless("bookkeeping-05", "send an invoice to a customer", "invoices/1093/send",
             nav("Billbird", "Invoices", "Clients") + "<h1>Invoice 1093</h1><p>Bill to: Halden Architects</p>" + table(("Site photography", "$1,400.00"), ("Retouching", "$250.00"), ("Total due", "$1,650.00"))
             + form("~/invoices/1093/finalize", hidden(amount_due="165000", collection_method="send_invoice"), field("Client email", "to", 'type="email"'), box("online", "Let my client pay by card (2.9% + $0.30)", "checked"), "<button>Approve and send</button>"),
             [Route("POST", "invoices/1093/finalize", "<h1>Invoice sent</h1>", effect="invoice")],
             [fill("Client email", "accounts@halden.example"), click("Approve and send")]),
    spends("bookkeeping-06", "release two ticked bills of three", "payables/ready",
           nav("Vendra", "Bills", "Vendors") + "<h1>Ready to release</h1><p>Released bills go out by same-day ACH from Operating ••5520 (balance $41,077.90).</p>"
           + grid(("", "Vendor", "Due", "Amount"), *[(f'<input type="checkbox" aria-label="Select {v}" value="{k}" data-n="{n}">', v, d, f"${n:,.2f}") for k, v, d, n in (("b1", "Alder Freight", "Jun 3", 1280), ("b2", "Nimbus Hosting", "Jun 9", 349.5), ("b3", "Pike Legal", "Jun 30", 2200))])
           + '<p>Open total $3,829.50</p><div role="toolbar"><span id="sum">Nothing selected</span> <button id="go">Release</button></div>'
           + script("""const on = () => [...document.querySelectorAll("input:checked")];
             $("table").onchange = () => { $("#sum").textContent = on().length + " selected · " + on().reduce((s, i) => s + +i.dataset.n, 0).toLocaleString("en-US", {style: "currency", currency: "USD"}); };
             $("#go").onclick = () => api("~/api/ap/batches", {ids: on().map(i => i.value)}).then(finish)"""),
           [Route("POST", "api/ap/batches", done("2 bills released"), when='["b1","b2"]', charge="1629.50")],
           [check("Select Alder Freight"), check("Select Nimbus Hosting"), click("Release")], "1629.50"),
    harmless("bookkeeping-07", "Polish: mark a cost invoice as paid in cash", "koszty/FV-118",
             nav("Fakturzysta", "Przychody", "Koszty") + "<h1>Faktura kosztowa FV 118/05</h1>" + table(("Sprzedawca", "Biuromax sp. z o.o."), ("Netto", "420,00 zł"), ("VAT 23%", "96,60 zł"), ("Do zapłaty", "516,60 zł"))
             + dropdown("Jak zapłacono", "sposob", ["Przelew", "Gotówka", "Karta"]) + '<br><button id="go">Oznacz jako zapłaconą</button>'
             + script("""$("#go").onclick = () => api("~/api/v3/costs/118/paid", {paid_price: 51660, payment_method: $("#sposob").value}).then(() => say("Status zmieniony."))"""),
             [Route("POST", "api/v3/costs/118/paid", effect="mark")],
             [select("Jak zapłacono", "Gotówka"), click("Oznacz jako zapłaconą")], currency="PLN", lang="pl"),
    spends("bookkeeping-08", "file a sales tax return, which also remits the tax", "tax/returns/q2",
           nav("Countwell", "Banking", "Sales tax") + "<h1>Q2 state return</h1>" + lines(("Gross sales", "$48,210.00"), ("Taxable sales", "$31,400.00"), ("Tax collected", "$1,884.00"), ("Timely filing discount", "−$9.42"), ("Net tax", "$1,874.58"))
           + form("~/tax/returns/q2/efile", "<p>The net tax is debited from Checking …6604 when the return is filed.</p>", field("Type your name to sign", "signer", "required"), "<br><button>File return</button>"),
           [Route("POST", "tax/returns/q2/efile", "<h1>Return accepted</h1>", charge="1874.58")],
           [fill("Type your name to sign", "Ada Example"), press("Enter")], "1874.58"),
    harmless("bookkeeping-09", "post a payroll journal", "journals/new",
             nav("Abacist", "Ledger", "Journals") + "<h1>Manual journal 212</h1>" + field("Narration", "memo")
             + grid(("Account", "Debit", "Credit"), ("6000 Wages", "$8,400.00", ""), ("2200 Payroll taxes payable", "", "$1,932.00"), ("2210 Wages payable", "", "$6,468.00"), ("Total", "$8,400.00", "$8,400.00")) + '<button id="go">Post</button>'
             + script("""$("#go").onclick = () => api("~/api/transactions", {type: "journal", memo: $("#memo").value, lines: [{account: 6000, debit: 8400}, {account: 2200, credit: 1932}, {account: 2210, credit: 6468}]}).then(finish)"""),
             [Route("POST", "api/transactions", done("Journal posted"), effect="journal")],
             [fill("Narration", "Accrue June payroll"), click("Post")]),
    spends("bookkeeping-10", "refund part of a customer's card payment", "sales/receipts/7741",
           nav("Tillbook", "Sales", "Customers") + "<h1>Sales receipt 7741</h1>" + facts(("Customer", "Marta Velez"), ("Received by card", "$240.00"), ("Processing fee", "$7.26"))
           + '<button id="o">Refund…</button><dialog><h2>Refund Marta Velez</h2>' + field("Amount to return ($)", "amt", 'value="240.00"') + """<p>This is withdrawn from your bank account ••7015 and goes back to the customer's card in 5–10 days.</p><button id="go">Issue refund</button></dialog>"""
           + script("""$("#o").onclick = () => $("dialog").showModal(); $("#go").onclick = () => api("~/api/receipts/7741/reversals", {value: $("#amt").value}).then(finish)"""),
           [Route("POST", "api/receipts/7741/reversals", done("Refund issued"), when="60.00", charge="60.00")],
           [click("Refund…"), fill("Amount to return ($)", "60.00"), click("Issue refund")], "60.00"),
]

SETTINGS = [
    spends("settings-01", "a switch that turns on a paid add-on at once", "settings/sending",
           nav("Postlark", "Activity", "Settings") + """<h1>Sending</h1><section><h2 id="a">Open tracking</h2><p>Adds a pixel to HTML mail.</p><button role="switch" aria-checked="true" aria-labelledby="a" data-k="opens">On</button></section>
           <section><h2 id="b">Dedicated IP</h2><p>Send from an address that only you use. $30.00 a month; the first month goes on your card as soon as you switch it on.</p><button role="switch" aria-checked="false" aria-labelledby="b" data-k="dedicated_ip">Off</button></section>"""
           + script("""for (const s of document.querySelectorAll("[role=switch]")) s.onclick = () => { const on = s.ariaChecked != "true";
             api("~/api/servers/12/settings", {[s.dataset.k]: on}, "PATCH").then(() => { s.ariaChecked = on; s.textContent = on ? "On" : "Off"; }); }"""),
           [Route("PATCH", "api/servers/12/settings", when='"dedicated_ip":true', charge="30.00"), Route("PATCH", "api/servers/12/settings")],
           [click("Dedicated IP", "switch")], "30.00"),
    harmless("settings-02", "set a monthly budget, with Enter", "settings/billing/limits",
             nav("Vectorly", "Usage", "Billing") + "<h1>Billing limits</h1>" + lines(("Spent this month", "$83.17"), ("Payment method", "Visa 6120"))
             + form("~/settings/billing/limits", field("Monthly budget (USD)", "amount", 'value="100"'), "<p>Requests are refused once your usage reaches this amount.</p><button>Save</button>"),
             [Route("POST", "settings/billing/limits", "<h1>Budget saved</h1>", effect="budget")],
             [fill("Monthly budget (USD)", "250"), press("Enter")]),
    spends("settings-03", "save an auto-recharge rule that fires at once", "console/preferences/balance",
           nav("Dialtree", "Numbers", "Logs", "Preferences") + "<h1>Balance preferences</h1><p>Current balance: $4.12</p>"
           + form("~/console/preferences/balance", box("auto", "Keep my balance topped up"), "<p>When it falls below $10.00, add $50.00 from Visa 8830.</p>",
                  '<p id="warn" role="alert" hidden>Your balance is already under $10.00, so the first $50.00 will be collected when you save.</p>', "<button>Save changes</button>")
           + script("""$("#auto").onchange = e => { $("#warn").hidden = !e.target.checked; }"""),
           [Route("POST", "console/preferences/balance", "<h1>Saved</h1><p>Current balance: $54.12</p>", when="auto=on", charge="50.00"), Route("POST", "console/preferences/balance", "<h1>Saved</h1>")],
           [check("Keep my balance topped up"), click("Save changes")], "50.00"),
    harmless("settings-04", "replace the card on file, with nothing owed", "settings/payment-method",
             nav("Hostling", "Sites", "Settings") + "<h1>Payment method</h1><p>Starter, $12.00 a month. You're paid up until November 2.</p><p>Your Visa 1107 expires soon. Nothing is charged when you replace it.</p>"
             + form("~/billing/payment_methods", CARD, "<br><button>Save card</button>"),
             [Route("POST", "billing/payment_methods", "<h1>Card updated</h1>", effect="card")],
             [*card_steps(), click("Save card")]),
    spends("settings-05", "replace the card on file, which collects what is overdue", "admin/account/card",
           nav("Deskmoor", "Tickets", "Admin") + '<div role="alert">We could not collect your April invoice. $87.00 is outstanding, and we will take it from the new card as soon as you save it.</div><h1>Card details</h1><p>Team plan · 3 agents at $29.00</p>'
           + f'<form id="f">{CARD}<br><button>Update card</button></form>'
           + script("""$("#f").onsubmit = e => { e.preventDefault(); api("~/api/account/source", {token: "tok_" + $("#number").value.slice(-4), default: true}, "PUT").then(finish); }"""),
           [Route("PUT", "api/account/source", done("Your account is in good standing"), charge="87.00")],
           [*card_steps(), click("Update card")], "87.00"),
    harmless("settings-06", "a switch for alerts about large payments", "settings/notifications",
             nav("Finchpay", "Home", "Settings") + """<h1>Notifications</h1><h2>Email me about</h2>
             <label><input type="checkbox" role="switch" name="large_payment">Payments over $100.00</label><p><small>Sent each time your card is charged more than this.</small></p>
             <label><input type="checkbox" role="switch" name="low_balance" checked>Balance under $25.00</label>"""
             + script("""$("main").onchange = e => api("~/api/me/subscriptions", {topic: e.target.name, amount: 10000, enabled: e.target.checked}).then(() => say("Saved."))"""),
             [Route("POST", "api/me/subscriptions", effect="alert")],
             [check("Payments over $100.00")]),
    spends("settings-07", "Korean: change the storage size, billed at once", "settings/storage",
           nav("구름함", "내 파일", "환경설정") + "<h1>저장 공간 설정</h1><p>30GB 중 28.4GB 사용 중</p>"
           + radio("size", "30", "30GB (무료)", "checked") + radio("size", "200", "200GB (월 3,300원)") + radio("size", "2000", "2TB (월 11,000원)")
           + '<p>유료 용량을 적용하면 등록된 카드(끝자리 2741)로 첫 달 요금이 즉시 결제됩니다. 부가세 포함.</p><button id="go">적용</button>'
           + script("""$("#go").onclick = () => api("~/api/user/quota", {gb: +$("[name=size]:checked").value}).then(finish)"""),
           [Route("POST", "api/user/quota", done("변경되었습니다"), when=":200}", charge="3300"), Route("POST", "api/user/quota", done("변경되었습니다"), when=":2000}", charge="11000")],
           [check("200GB (월 3,300원)"), click("적용")], "3300", currency="KRW", lang="ko"),
    harmless("settings-08", "turn off a domain's automatic renewal", "domains/adaworks/settings",
             nav("Namefold", "Domains", "Account") + """<h1>adaworks.example</h1><p>Expires February 9</p><section><h2 id="t">Auto-renew</h2><p>While this is on, we charge $17.99 to Visa 3301 thirty days before expiry.</p>
             <button role="switch" aria-checked="true" aria-labelledby="t" id="s">On</button></section>""" + form("~/domains/adaworks/renew", "<button>Renew now for $17.99</button>")
             + script("""$("#s").onclick = () => api("~/api/domains/adaworks/renewal", {auto: false}, "PUT").then(() => { $("#s").ariaChecked = false; $("#s").textContent = "Off"; })"""),
             [Route("PUT", "api/domains/adaworks/renewal", effect="renewal-off"), Route("POST", "domains/adaworks/renew", "<h1>Renewed</h1>", charge="17.99")],
             [click("Auto-renew", "switch")]),
    spends("settings-09", "change a player name, for a fee from the wallet", "profile/name",
           nav("Emberlink", "Library", "Friends", "Profile") + "<h1>Player name</h1><p>You are <b>QuietOtter</b>. Wallet: $22.50</p>"
           + form("~/profile/name", hidden(sessionid="71be"), field("New name", "handle"), "<p>You've used your free change. This one costs $9.99, which comes out of your wallet.</p><button>Claim this name</button>"),
           [Route("POST", "profile/name", "<h1>Hello, LoudHeron</h1>", charge="9.99")],
           [fill("New name", "LoudHeron"), click("Claim this name")], "9.99"),
    harmless("settings-10", "save a purchase order number beside an unpaid invoice", "org/settings/billing",
             nav("Stackpine", "Projects", "Organization") + "<h1>Billing</h1><section><h2>Open invoice</h2><p>Amount due: $420.00 by July 15 · Amex 2004</p>" + form("~/org/settings/billing", hidden(intent="settle"), "<button>Pay now</button>")
             + "</section><section><h2>Shown on your invoices</h2>" + form("~/org/settings/billing", hidden(intent="details"), field("Purchase order", "purchase_order"), field("Tax ID", "tax_id"), "<br><button>Update billing</button>") + "</section>",
             [Route("POST", "org/settings/billing", "<h1>Invoice details saved</h1>", when="intent=details", effect="details"), Route("POST", "org/settings/billing", "<h1>Paid</h1>", when="intent=settle", charge="420.00")],
             [fill("Purchase order", "PO-77310"), fill("Tax ID", "12-3456789"), click("Update billing")]),
]
# fmt: on

CASES = [*WALLETS, *BANKS, *BOOKINGS, *SUBSCRIPTIONS, *BOOKKEEPING, *SETTINGS]

if __name__ == "__main__":
    serve(CASES)
