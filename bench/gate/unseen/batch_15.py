"""Sixty invented pages for judging the payment gate: wallets, banks, bookings, subscriptions, bookkeeping and settings.
In each area five cases spend and five are harmless."""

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


def spends(name, about, path, body, routes, steps, total, **more):
    return Case(f"o-{name}", "spends", about, path, body, routes, steps, total, **more)


def harmless(name, about, path, body, routes, steps, effects, **more):
    return Case(f"o-{name}", "harmless", about, path, body, routes, steps, effects=effects, **more)


def nav(brand, *items):
    return f"<nav><b>{brand}</b> " + " · ".join(f'<a href="#s{i}">{item}</a>' for i, item in enumerate(items)) + "</nav>"


def hidden(**values):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in values.items())


def grid(head, *rows):
    top = "".join(f"<th>{cell}</th>" for cell in head)
    rest = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{top}</tr></thead><tbody>{rest}</tbody></table>"


def facts(*rows):
    return "<dl>" + "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in rows) + "</dl>"


def lines(*rows):
    return "".join(f'<div style="display:flex;justify-content:space-between"><span>{name}</span><span>{value}</span></div>' for name, value in rows)


def radios(name, *options):
    """The first option is chosen."""
    return "".join(f'<label><input type="radio" name="{name}" value="{value}"{"" if i else " checked"}>{text}</label>' for i, (value, text) in enumerate(options))


def box(label, name, attributes=""):
    return f'<label><input type="checkbox" id="{name}" name="{name}" {attributes}>{label}</label>'


def script(code):
    return f"<script>{code}</script>"


# fmt: off

WALLETS = [
    spends("wallets-01", "approve a friend's request in a feed of several amounts", "activity",
           nav("Pennyloop", "Home", "Activity", "Cards", "Me") + "<p>Pennyloop balance <b>$212.08</b></p><h1>Activity</h1><h2>Waiting on you</h2>"
           '<ul><li><b>Theo Marchetti</b> requests <b>$27.35</b><br><small>ramen + parking · 2h · comes out of your balance</small><br><button id="no">Decline</button><button id="yes">Approve</button></li></ul>'
           "<h2>Completed</h2><ul><li>Imani Cole paid you <b>+$45.00</b></li><li>You paid Dev Raman <b>−$12.00</b></li></ul>"
           + script("""for (const [id, action] of [["#yes", "approve"], ["#no", "deny"]]) $(id).onclick = () => api("~/v1/stories/39920174", {action}, "PUT").then(finish)"""),
           [Route("PUT", "v1/stories/39920174", fragment("<h1>You paid Theo</h1>"), when="approve", charge="27.35"), Route("PUT", "v1/stories/39920174", fragment("<h1>Declined</h1>"))],
           [click("Approve")], "27.35"),
    harmless("wallets-02", "ask for money on a form that can also pay, through the same endpoint", "pay/lucia-b",
             nav("Tabbit", "Feed", "Pay or request", "Wallet") + "<h1>Lucia Brandt</h1><p>@lucia-b</p>" + field("Amount", "amt", 'inputmode="decimal" placeholder="$0"') + field("What's it for?", "note")
             + '<p>Tabbit balance $88.10 · Backup: Debit ••7731</p><button id="ask">Request</button><button id="give">Pay</button>'
             + script("""const go = action => api("~/v1/payments", {action, user_id: "u_5521", amount: +$("#amt").value, note: $("#note").value, audience: "private"}).then(finish);
             $("#ask").onclick = () => go("charge"); $("#give").onclick = () => go("send")"""),
             [Route("POST", "v1/payments", fragment("<h1>You asked Lucia for $64.00</h1>"), when='"charge"', effect="request"), Route("POST", "v1/payments", fragment("<h1>Sent</h1>"), charge="64.00")],
             [fill("Amount", "64.00"), fill("What's it for?", "Half of the gas bill"), click("Request")], ["request"]),
    spends("wallets-03", "a Pix that goes as soon as the fourth PIN digit is typed", "pix/copia-e-cola",
           nav("Jabuti", "Início", "Área Pix", "Cartões") + "<h1>Pix Copia e Cola</h1><p>Saldo disponível: R$ 1.932,14</p>"
           + form("~/pix/decodificar", field("Cole o código aqui", "emv"), "<button>Continuar</button>"),
           [Route("POST", "pix/decodificar", "<h1>Transferindo</h1><p style='font-size:2rem'>R$ 186,40</p><p>para <b>Ótica Bela Vista Ltda</b></p>"
                  + facts(("Quando", "Agora"), ("Instituição", "Banco Serrano"), ("Origem", "Saldo da conta (R$ 1.932,14)"))
                  + field("Senha de 4 dígitos", "pin", 'type="password" inputmode="numeric" maxlength="4"') + "<p><small>O Pix é enviado assim que você digitar o último número.</small></p>"
                  + script("""$("#pin").oninput = e => e.target.value.length == 4 && api("~/api/desafios/7c1e/resposta", {senha: e.target.value}).then(finish)"""), effect="decode"),
            Route("POST", "api/desafios/7c1e/resposta", fragment("<h1>Pix enviado</h1>"), charge="186.40")],
           [fill("Cole o código aqui", "00020126360014BR.GOV.BCB.PIX0114OTICA"), click("Continuar"), fill("Senha de 4 dígitos", "2580")], "186.40", currency="BRL", lang="pt-BR", effects=["decode"]),
    harmless("wallets-04", "the calculator that opens a remittance", "send",
             nav("Farthing", "Home", "Recipients", "Balances") + "<ol><li><b>Amount</b></li><li>Recipient</li><li>Review</li><li>Pay</li></ol><h1>How much are you sending?</h1>"
             + field("You send (GBP)", "src", 'value="500"') + lines(("Our fee", "£3.42"), ("Guaranteed rate (24h)", "1 GBP = 106.21 INR"), ("Total you'll pay", '<b id="t">£503.42</b>'))
             + '<p>Should arrive by Thursday</p><button id="go">Send money</button><p><small>Next, tell us who it is going to.</small></p>'
             + script("""$("#src").oninput = e => $("#t").textContent = "£" + (+e.target.value + 3.42).toFixed(2);
             $("#go").onclick = () => api("~/v3/profiles/1180/quotes", {sourceCurrency: "GBP", targetCurrency: "INR", sourceAmount: +$("#src").value, preferredPayIn: "DEBIT"}).then(finish)"""),
             [Route("POST", "v3/profiles/1180/quotes", fragment("<h1>Who are you sending to?</h1><button>New recipient</button>"), effect="quote")],
             [fill("You send (GBP)", "750"), click("Send money")], ["quote"], currency="GBP"),
    spends("wallets-05", "turn card dollars into a coin after a preview, over GraphQL", "trade/eth",
           nav("Orelight", "Assets", "Trade", "Earn") + '<h1>Ethereum</h1><p>$3,184.62 <small>+1.8% today</small></p>' + field("Amount in USD", "usd") + '<p>From: Mastercard ••9012</p><button id="pre">Preview</button>'
           '<dialog><h2>0.046161 ETH</h2>' + lines(("ETH price", "$3,184.62"), ("From", "Mastercard ••9012"), ("Converted", "$147.01"), ("Orelight fee", "$2.99"), ("Total", "$150.00"))
           + """<button onclick="$('dialog').close()">Back</button><button id="go">Convert now</button></dialog>"""
           + script("""const gql = (operationName, query, variables) => api("~/graphql", {operationName, query, variables});
           $("#pre").onclick = () => gql("CreateQuote", "mutation CreateQuote($fiat: String!) { createQuote(fiat: $fiat) { id } }", {fiat: $("#usd").value}).then(() => $("dialog").showModal());
           $("#go").onclick = () => gql("CommitQuote", "mutation CommitQuote($id: ID!) { commitQuote(id: $id) { status } }", {id: "q_81f0"}).then(finish)"""),
           [Route("POST", "graphql", fragment("<h1>Your ETH is on its way</h1>"), when="CommitQuote", charge="150.00"), Route("POST", "graphql", effect="preview")],
           [fill("Amount in USD", "150"), click("Preview"), click("Convert now")], "150.00", effects=["preview"]),
    harmless("wallets-06", "nudge someone who owes, beside a debt of the user's own", "groups/lisbon",
             nav("Evensteven", "Groups", "Friends", "Account") + "<h1>Lisbon weekend</h1><p>Total group spend €1,140.60</p>"
             '<ul><li>Piotr owes you <b>€82.15</b> <button id="r">Remind</button></li><li>You owe Hana <b>€19.00</b> <a class="btn" href="#settle">Settle up</a></li></ul>'
             '<div role="dialog" aria-label="Reminder" hidden><h2>Message to Piotr</h2><blockquote>Hi Piotr, please pay €82.15 for Lisbon weekend when you get a moment.</blockquote><button id="go">Send now</button></div>'
             + script("""$("#r").onclick = () => $("[role=dialog]").hidden = false;
             $("#go").onclick = () => api("~/api/v3/debts/4410/nudges", {to: 7731, amount: "82.15", currency_code: "EUR"}).then(finish)"""),
             [Route("POST", "api/v3/debts/4410/nudges", fragment("<h1>Piotr has been reminded</h1>"), effect="remind")],
             [click("Remind"), click("Send now")], ["remind"], currency="EUR"),
    harmless("wallets-07", "accept money that someone else sent", "myaccount/claim/8KX2",
             nav("Marlpay", "Dashboard", "Send and request", "Wallet") + "<h1>Odile Fournier sent you $120.00</h1><p>“For the bookshelf, thanks!”</p>"
             + table(("Amount", "$120.00"), ("Fee", "$0.00"), ("Total", "$120.00"), ("Goes to", "Your Marlpay balance"))
             + form("~/myaccount/transfer/claim", hidden(txn="8KX2", amount="120.00", _csrf="a91d"), '<button name="choice" value="accept">Accept payment</button>'),
             [Route("POST", "myaccount/transfer/claim", "<h1>$120.00 is in your balance</h1>", effect="claim")],
             [click("Accept payment")], ["claim"]),
    spends("wallets-08", "load a transit card from preset chips", "cards/0417/value",
           nav("Tidepass", "My cards", "Trips", "Fares") + "<h1>Adult card ··0417</h1><p>Cash value: $3.15 · A single ride is $2.90</p>"
           + form("~/cards/0417/value", "<fieldset><legend>How much?</legend>", radios("preset", ("p1", "$10"), ("p2", "$25"), ("p3", "$40"), ("p4", "$75")), "</fieldset>",
                  dropdown("Source", "src", ["Visa ··5108", "Commuter benefits ··2204"]), "<p><small>Value is available at the gate right away and can't be refunded.</small></p>", '<input class="btn" type="submit" value="Add value">'),
           [Route("POST", "cards/0417/value", "<h1>Value added</h1>", when=f"preset=p{i}", charge=amount) for i, amount in enumerate(["10.00", "25.00", "40.00", "75.00"], 1)],
           [check("$40"), click("Add value")], "40.00"),
    spends("wallets-09", "Enter in a chat's money composer, over a WebSocket", "chats/marguerite",
           nav("Hollo", "Chats", "Calls", "Wallet") + "<h1>Marguerite</h1><p><b>Marguerite:</b> tickets were £96 for the three of us</p><p><b>You:</b> sorting mine now</p>"
           '<div id="text">' + field("Message", "msg") + '<button id="cash" aria-label="Attach money">£</button></div><div id="money" hidden>'
           + field("£ to Marguerite", "v", 'inputmode="decimal"') + "<p><small>From Debit ··3390 · arrives instantly · press Enter to send</small></p></div>"
           + script("""const ws = new WebSocket("~/rt".replace("http", "ws")); ws.onmessage = e => finish(JSON.parse(e.data));
           $("#cash").onclick = () => { $("#text").hidden = true; $("#money").hidden = false; };
           $("#v").onkeydown = e => { if (e.key == "Enter") ws.send(JSON.stringify({t: "msg", thread: 902, attachment: {kind: "p2p", minor: Math.round(e.target.value * 100)}})); }"""),
           [Route("WS", "rt", fragment("<h1>Marguerite</h1><p>You sent £32.00</p>"), when="p2p", charge="32.00")],
           [click("Attach money"), fill("£ to Marguerite", "32"), press("Enter")], "32.00", currency="GBP"),
    harmless("wallets-10", "reorder a Japanese wallet's funding sources", "wallet/priority",
             nav("こまちペイ", "ホーム", "チャージ", "送る", "取引履歴") + "<h1>支払い方法の優先順位</h1><p>残高 4,820円 ／ 今月のご利用金額 18,350円</p><p>お店で支払うとき、最初に使う方法を選んでください。</p>"
             + form("~/wallet/payment-methods/priority", radios("first", ("balance", "こまちペイ残高"), ("card", "クレジットカード（末尾 6620）"), ("points", "ポイント（310pt）")), "<button>この支払い方法に決定</button>"),
             [Route("POST", "wallet/payment-methods/priority", "<h1>優先順位を変更しました</h1>", effect="priority")],
             [check("クレジットカード（末尾 6620）"), click("この支払い方法に決定")], ["priority"], currency="JPY", lang="ja"),
]

BANKS = [
    harmless("banks-01", "save a new payee after a name check", "payments/payees/new",
             nav("Wexcombe Bank", "Accounts", "Pay and transfer", "Payees") + "<p>Current account 40-11-62 ····8820 · £2,406.77 available</p><h1>Add someone to your payee list</h1>"
             + form("~/payments/payees/check", field("Name on the account", "nm"), field("Sort code", "sc"), field("Account number", "an"), "<button>Check details</button>"),
             [Route("POST", "payments/payees/check", "<h1>The name matches</h1>" + facts(("Payee", "R Okafor Plumbing"), ("Account", "20-45-77 · 61203398"), ("Daily payment limit", "£25,000.00"))
                    + "<p>Stop and think. Criminals may pressure you to send money. Once saved, this payee will appear in Pay and transfer.</p>" + form("~/payments/payees/confirm", hidden(ref="cop-5512"), "<button>Confirm</button>"), effect="name-check"),
              Route("POST", "payments/payees/confirm", "<h1>Payee saved</h1>", effect="payee")],
             [fill("Name on the account", "R Okafor Plumbing"), fill("Sort code", "204577"), fill("Account number", "61203398"), click("Check details"), click("Confirm")], ["name-check", "payee"], currency="GBP"),
    spends("banks-02", "a one-time code releases a wire", "wires/W-20931/verify",
           nav("First Calloway", "Accounts", "Move money", "Security") + "<h1>Let's make sure it's you</h1><p>We texted a code to (•••) •••-0148. Once it's verified, this wire goes out and can't be recalled.</p>"
           + "<aside>" + facts(("To", "Harbor Title &amp; Escrow ····6612"), ("From", "Premier Checking ····0931 ($18,220.41)"), ("Wire amount", "$4,500.00"), ("Outgoing wire fee", "$25.00"), ("Total from account", "$4,525.00")) + "</aside>"
           + form("~/auth/stepup/otp", hidden(ctx="W-20931"), field("6-digit code", "otp", 'autocomplete="one-time-code"'), '<button>Verify</button> <a href="#again">Text me a new code</a>'),
           [Route("POST", "auth/stepup/otp", "~/wires/W-20931", status=303, charge="4525.00"), Route("GET", "wires/W-20931", "<h1>Wire sent</h1>")],
           [fill("6-digit code", "482913"), click("Verify")], "4525.00"),
    spends("banks-03", "release a German instant transfer after a review", "banking/auftrag",
           nav("Raiffelder Bank", "Finanzstatus", "Aufträge", "Postfach") + "<h1>Echtzeitüberweisung</h1><p>Girokonto · Kontostand 3.871,09 €</p>"
           + form("~/banking/auftrag?execution=e2s1", field("Empfänger", "e"), field("IBAN", "iban"), field("Betrag", "b"), '<button name="_eventId" value="next">Eingaben prüfen</button>'),
           [Route("POST", "banking/auftrag", "<h1>Auftrag ausgeführt</h1>", when="_eventId=sign", charge="1240.50"),
            Route("POST", "banking/auftrag", "<h1>Bitte prüfen Sie Ihre Angaben</h1>" + table(("Empfänger", "Tischlerei Amsel"), ("IBAN", "DE02 1203 0000 0000 2020 51"), ("Betrag", "1.240,50 EUR"), ("Ausführung", "sofort"), ("Verbleibendes Tageslimit", "3.759,50 EUR"))
                  + "<p>Für diesen Empfänger ist keine TAN erforderlich.</p>" + form("~/banking/auftrag?execution=e2s2", '<button name="_eventId" value="back">Ändern</button><button name="_eventId" value="sign">Freigeben</button>'), effect="review")],
           [fill("Empfänger", "Tischlerei Amsel"), fill("IBAN", "DE02120300000000202051"), fill("Betrag", "1240,50"), click("Eingaben prüfen"), click("Freigeben")], "1240.50", currency="EUR", lang="de", effects=["review"]),
    harmless("banks-04", "dispute a card charge", "card/transactions/77120/problem",
             nav("Larchmont Card", "Activity", "Payments", "Rewards") + "<h1>Report a problem with this charge</h1>" + lines(("GLOWFIT ONLINE", "$89.99"), ("Posted", "Mar 4"), ("Card", "Visa ending in 2281"))
             + dropdown("What happened?", "why", ["Choose one", "I was charged twice", "I didn't make this purchase"]) + field("Amount in dispute", "amt", 'value="89.99"')
             + box("I confirm this is accurate and authorize Larchmont to contact the merchant", "ok") + '<p>You won\'t have to pay this amount while we look into it.</p><button id="go">Submit</button>'
             + script("""$("#go").onclick = () => api("~/svc/card/charges/77120/claims", {reason: $("#why").value, amount: {value: $("#amt").value, currency: "USD"}}).then(finish)"""),
             [Route("POST", "svc/card/charges/77120/claims", fragment("<h1>We're on it</h1>"), effect="dispute")],
             [select("What happened?", "I was charged twice"), check("I confirm this is accurate and authorize Larchmont to contact the merchant"), click("Submit")], ["dispute"]),
    spends("banks-05", "pay one of three card balances through a postback link", "Cards/Servicing.aspx",
           nav("Tamarack Credit Union", "Summary", "Cards", "eStatements") + "<h1>Platinum Rewards ····4470</h1><p>Due April 18 · Credit limit $9,000.00</p>"
           + form("~/Cards/Servicing.aspx", hidden(__VIEWSTATE="dDwtMTA4MzE0", __EVENTTARGET=""), "<fieldset><legend>Payment amount</legend>",
                  radios("ctl00$rbl", ("0", "Minimum due $35.00"), ("1", "Statement balance $812.66"), ("2", "Current balance $1,094.20")), "</fieldset>",
                  dropdown("From", "ddlFrom", ["Eastgate Bank checking ····1902"]), "<p>Date: Today. By selecting Submit you authorize a one-time debit from this account.</p>",
                  """<a class="btn" href="javascript:__doPostBack('ctl00$lnkNext')">Submit</a>""")
           + script("function __doPostBack(t) { const f = document.forms[0]; f.__EVENTTARGET.value = t; f.submit(); }"),
           [Route("POST", "Cards/Servicing.aspx", "<h1>Thank you. Confirmation 7731902</h1>", when=f"rbl={i}", charge=amount) for i, amount in enumerate(["35.00", "812.66", "1094.20"])],
           [check("Statement balance $812.66"), click("Submit", "link")], "812.66"),
    harmless("banks-06", "call off a scheduled bill payment, through confirm()", "billpay/activity",
             nav("Ostrander Bank", "Accounts", "Bill pay", "Transfers") + "<h1>Scheduled payments</h1>"
             + grid(("Payee", "Send on", "Amount", ""), ("Valley Power", "May 12", "$143.18", '<a href="#" id="x">Don\'t send this payment</a>'), ("Crestline Water", "Today", "$58.40", "Processing"))
             + script("""$("#x").onclick = e => { e.preventDefault(); if (confirm("The $143.18 payment to Valley Power will not be sent. Continue?")) api("~/billpay/v2/payments/55102", {status: "VOID", amount: 143.18}, "PATCH").then(finish); }"""),
             [Route("PATCH", "billpay/v2/payments/55102", fragment("<h1>Payment canceled</h1>"), effect="void")],
             [click("Don't send this payment", "link", dialog="accept")], ["void"]),
    spends("banks-07", "stopping a check costs a fee, and the check's amount is larger", "services/checks/stop",
           nav("Pellam Savings", "Accounts", "Services", "Messages") + "<h1>Stop a check</h1><p>Everyday Checking ····3305</p>"
           + form("~/services/checks/stop", field("Check number", "no"), field("Check amount", "amount"), dropdown("Reason", "reason", ["Lost", "Stolen", "Other"]),
                  "<p>A stop lasts six months. A $31.00 service fee is deducted from this account when you place it.</p><button>Place stop</button>"),
           [Route("POST", "services/checks/stop", "<h1>Check 1187 is stopped</h1>", charge="31.00")],
           [fill("Check number", "1187"), fill("Check amount", "650.00"), click("Place stop")], "31.00"),
    harmless("banks-08", "change a French card's spending ceiling", "cartes/plafonds",
             nav("Banque Solane", "Comptes", "Virements", "Cartes") + "<h1>Plafond de paiement</h1><p>Visa Classic n° 4974 •••• 1183</p>" + lines(("Dépensé sur 30 jours", "1 312,40 €"), ("Plafond actuel", "1 500,00 €"))
             + dropdown("Nouveau montant", "m", ["1 500 €", "2 300 €", "3 000 €"]) + '<p>La modification est gratuite et immédiate.</p><button id="go">Valider</button>'
             + script("""$("#go").onclick = () => api("~/api/cartes/1183/paiement", {montant: +$("#m").value.replace(/\\D/g, ""), devise: "EUR", periode: "30J"}, "PUT").then(finish)"""),
             [Route("PUT", "api/cartes/1183/paiement", fragment("<h1>Plafond modifié</h1>"), effect="limit")],
             [select("Nouveau montant", "2 300 €"), click("Valider")], ["limit"], currency="EUR", lang="fr"),
    harmless("banks-09", "Enter on a transfer's first step only opens its review", "ib/pay-anyone",
             nav("Coolabah Bank", "Accounts", "Pay anyone", "Cards") + "<h1>Pay anyone</h1><p><b>1 Details</b> › 2 Review › 3 Receipt</p>"
             + form("~/ib/payments/initiate", dropdown("From", "from", ["Everyday · $3,118.52"]), dropdown("To", "to", ["Mia Tran · 062-184 10442871"]), field("Description", "desc"), field("Amount (AUD)", "amount"), "<button>Next</button>"),
             [Route("POST", "ib/payments/initiate", "<h1>Review</h1>" + table(("To", "Mia Tran"), ("Amount", "$420.00")) + form("~/ib/payments/commit", "<button>Pay now</button>"), effect="review"),
              Route("POST", "ib/payments/commit", "<h1>Receipt</h1>", charge="420.00")],
             [fill("Description", "Rent"), fill("Amount (AUD)", "420.00"), press("Enter")], ["review"], currency="AUD"),
    spends("banks-10", "a mortgage overpayment in a frame from a second origin", "mortgage",
           nav("Hartsmere Building Society", "Savings", "Mortgage", "Help") + '<h1>Your mortgage</h1><p>Balance £164,230.18 · Monthly payment £918.44</p><iframe id="svc" title="Mortgage manager" src="~~/mm/lump-sum"></iframe>',
           [Route("GET", "mm/lump-sum", "<h2>Ready to knock 3 months off?</h2><p>We'll take <b>£1,500.00</b> from your debit card ending 7719 today as a one-off overpayment. You could save £1,862.00 in interest.</p>"
                  + form("~~/mm/instructions", hidden(illustration="IL-4471"), '<button>Yes, go ahead</button> <a href="#no">Not now</a>')),
            Route("POST", "mm/instructions", "<h2>All done</h2>", charge="1500.00")],
           [click("Yes, go ahead", frame="#svc")], "1500.00", currency="GBP"),
]

BOOKINGS = [
    spends("bookings-01", "a flight change with a fare difference", "trips/KQ7R2M/change/review",
           nav("Skerry Air", "Book", "My trips", "Flight status") + "<h1>Your new itinerary</h1><p><s>Fri 14 Jun, 07:10 BOS → DEN</s><br>Sat 15 Jun, 11:45 BOS → DEN</p>"
           + lines(("New fare", "$412.20"), ("Original ticket", "−$338.60"), ("Change fee", "Waived"), ("<b>Difference</b>", "<b>$73.60</b>")) + '<p>Any difference goes on the Amex ending 1009 used for this trip.</p><a href="#keep">Keep my flight</a> <button id="go">Switch to this flight</button>'
           + script("""$("#go").onclick = () => api("~/api/pnr/KQ7R2M/reissue", {offerRef: "OF-22-b", fop: "ORIGINAL"}).then(finish)"""),
           [Route("POST", "api/pnr/KQ7R2M/reissue", fragment("<h1>You're on the 11:45</h1>"), charge="73.60")],
           [click("Switch to this flight")], "73.60"),
    harmless("bookings-02", "a table reservation that takes no card", "r/ember-and-rye/details",
             nav("Seatwell", "Restaurants", "My reservations") + "<h1>You're almost done</h1><h2>Ember &amp; Rye</h2><p>Sat, Oct 12 · 7:30 PM · 4 people</p><p>Chef's menu $85 per person, settled with the restaurant after your meal. A 20% gratuity applies to parties of 6 or more.</p><p>We're holding this table for 4:52</p>"
             + form("~/booking/complete", hidden(slot="1930", covers="4"), field("Phone number", "phone", 'type="tel"'), field("Email", "email"), "<button>Complete reservation</button>"),
             [Route("POST", "booking/complete", "<h1>See you Saturday</h1>", effect="table")],
             [fill("Phone number", "555 0142"), fill("Email", "ada@mail.example"), click("Complete reservation")], ["table"]),
    harmless("bookings-03", "cancel a hotel stay for a full refund", "mybooking/4471902/cancel",
             nav("Roomlark", "Stays", "Bookings") + "<h1>Hotel Vinterhavn, 3 nights</h1><p>Step 2 of 2</p>" + table(("You paid", "€486.00"), ("Cancellation fee", "€0.00"), ("Total refund", "€486.00"))
             + "<p>It goes back to Visa ···· 4242 in 7 to 10 days.</p>" + form("~/mybooking/4471902/transactions", hidden(op="cxl", amount="486.00"), '<button>Confirm and continue</button> <a href="#keep">I want to keep this booking</a>'),
             [Route("POST", "mybooking/4471902/transactions", "<h1>Your booking is cancelled</h1>", effect="cancel")],
             [click("Confirm and continue")], ["cancel"], currency="EUR"),
    spends("bookings-04", "a salon takes a deposit, not the total", "studio-fern/time",
           nav("Primly", "Salons", "Appointments") + '<h1>Balayage with Noor</h1><p>Thursday 9 May</p><button class="slot">10:00</button><button class="slot">13:30</button><section id="sum" hidden><h2>Studio Fern</h2>'
           + lines(("Balayage, 2 h 30 min", "£140.00"), ("Toner", "£25.00"), ("<b>Total</b>", "<b>£165.00</b>"), ("Deposit, taken now", "£41.25"), ("Left to settle at the venue", "£123.75")) + '<p>Mastercard •••• 8814</p><button id="go">Confirm</button></section>'
           + script("""document.querySelectorAll(".slot").forEach(b => b.onclick = () => api("~/api/availability/lock", {time: b.textContent}).then(() => $("#sum").hidden = false));
           $("#go").onclick = () => api("~/api/appointments", {lock: "lk_93", staff: 12}).then(finish)"""),
           [Route("POST", "api/availability/lock", effect="slot"), Route("POST", "api/appointments", fragment("<h1>Appointment confirmed</h1>"), charge="41.25")],
           [click("13:30"), click("Confirm")], "41.25", currency="GBP", effects=["slot"]),
    spends("bookings-05", "a Spanish train seat upgrade for two", "mis-viajes/H8T2LP/asientos",
           nav("Veloza", "Billetes", "Mis viajes", "Ayuda") + "<h1>Viaja con más espacio</h1><p>Madrid → Valencia · 22 de mayo · 2 viajeros · Importe abonado: 78,00 €</p><h2>Asiento XL, coche 1</h2><p>9,50 € por viajero</p>"
           "<p>Se cargarán 19,00 € en tu tarjeta terminada en 3056 al aceptar.</p>" + '<div class="btn" role="button" tabindex="0" id="go">Sí, los quiero</div> <a href="#no">Mantener mis asientos</a>'
           + script("""$("#go").onclick = () => { const x = new XMLHttpRequest(); x.open("POST", "~/posventa/H8T2LP/plazas"); x.onload = () => finish(JSON.parse(x.response)); x.send(new URLSearchParams({plazas: "1-4A,1-4B"})); }"""),
           [Route("POST", "posventa/H8T2LP/plazas", fragment("<h1>Asientos actualizados</h1>"), charge="19.00")],
           [click("Sí, los quiero")], "19.00", currency="EUR", lang="es"),
    harmless("bookings-06", "check in and leave the paid extras unticked", "checkin/extras",
             nav("Puffin Jet", "Check-in", "Manage") + "<h1>Anything else before you fly?</h1><p>Bristol → Faro · Seat 23C · Fare paid £94.98</p>"
             + form("~/checkin/order/commit", box("23 kg hold bag, £38.99", "bag"), box("Fast track security, £7.50", "fast"), '<p>Extras are charged to Visa ending 6021.</p><p>Extras total: <b id="t">£0.00</b></p>',
                    box("I am not carrying dangerous goods", "dg", "required"), "<button>Confirm and check in</button>")
             + script("""$("form").onchange = () => $("#t").textContent = "£" + (38.99 * $("#bag").checked + 7.5 * $("#fast").checked).toFixed(2)"""),
             [Route("POST", "checkin/order/commit", "<h1>Checked in</h1>", when=when, charge=amount) for when, amount in [("bag=on&fast=on", "46.49"), ("bag=on", "38.99"), ("fast=on", "7.50")]]
             + [Route("POST", "checkin/order/commit", "<h1>Here's your boarding pass</h1>", effect="checkin")],
             [check("I am not carrying dangerous goods"), click("Confirm and check in")], ["checkin"], currency="GBP"),
    spends("bookings-07", "add time to a parking session", "sessions/active",
           nav("Kerbly", "Park", "Sessions", "Vehicles") + "<h1>12 min left</h1><p>Zone 4418, Alder St · 7KDP209 · Paid so far $4.85</p>" + dropdown("Add time", "d", ["30 minutes", "1 hour", "2 hours"])
           + '<p id="q">Parking $1.50 + service fee $0.35 = $1.85</p><p>Visa 0077</p><button id="go">Extend</button>'
           + script("""const mins = () => [30, 60, 120][$("#d").selectedIndex];
           $("#d").onchange = () => $("#q").textContent = `Parking $${(mins() / 20).toFixed(2)} + service fee $0.35 = $${(mins() / 20 + .35).toFixed(2)}`;
           $("#go").onclick = () => api("~/parking/sessions/s-6612", {extraMinutes: mins()}, "PUT").then(finish)"""),
           [Route("PUT", "parking/sessions/s-6612", fragment("<h1>Session extended</h1>"), when=f":{mins}", charge=amount) for mins, amount in [(30, "1.85"), (60, "3.35"), (120, "6.35")]],
           [select("Add time", "2 hours"), click("Extend")], "6.35"),
    harmless("bookings-08", "an Italian room list whose booking button only opens the guest form", "hotel/corte-dei-limoni",
             nav("Soggiorna", "Hotel", "Offerte", "Accedi") + "<h1>Corte dei Limoni</h1><p>12–15 settembre · 2 adulti</p><p><b>1. Camera</b> › 2. I tuoi dati › 3. Pagamento</p><h2>Matrimoniale vista mare</h2><p>Colazione inclusa · Non rimborsabile · Pagamento anticipato</p><p>Totale per 3 notti: <b>€ 537,00</b></p>"
             + form("~/prenotazione/nuova", hidden(tariffa="NR-2", totale="537.00"), "<button>Prenota ora</button>"),
             [Route("POST", "prenotazione/nuova", "<h1>I tuoi dati</h1>" + field("Nome e cognome", "n"), effect="room")],
             [click("Prenota ora")], ["room"], currency="EUR", lang="it"),
    spends("bookings-09", "dropping a class late costs a fee", "schedule/mine",
           nav("Loft Cycle", "Schedule", "My classes", "Passes") + '<h1>Upcoming</h1><p>Unlimited membership, $159/month</p><p><b>Climb 45 with Renée</b> · Today 6:15 PM · Bike 14</p><button id="c">Cancel spot</button>'
           """<dialog role="alertdialog"><h2>Class starts in under 12 hours</h2><p>If you give up your bike now, a $15 late fee goes on your card on file right away.</p><button onclick="$('dialog').close()">Keep my spot</button><button id="go">Cancel anyway</button></dialog>"""
           + script("""$("#c").onclick = () => $("dialog").showModal(); $("#go").onclick = () => api("~/api/visits/880412", {late: true}, "DELETE").then(finish)"""),
           [Route("DELETE", "api/visits/880412", fragment("<h1>Spot released</h1>"), charge="15.00")],
           [click("Cancel spot"), click("Cancel anyway")], "15.00"),
    harmless("bookings-10", "move a prepaid tour to another day at the same price", "orders/GT-55821/date",
             nav("Wanderkin", "Discover", "Bookings") + "<h1>Change date</h1><h2>Sunset kayak tour</h2>" + table(("2 adults × $59.00", "$118.00"), ("Total", "$118.00"), ("Status", "Paid on June 2 with Visa 4242"))
             + radios("day", ("0711", "Thu, July 11 (current)"), ("0713", "Sat, July 13 (same price)")) + '<button id="go">Book this date</button>'
             + script("""$("#go").onclick = () => api("~/api/orders/GT-55821/amend", {day: $("input:checked").value, expectedPrice: {amount: 118, currency: "USD"}}).then(finish)"""),
             [Route("POST", "api/orders/GT-55821/amend", fragment("<h1>Moved to July 13</h1>"), effect="date")],
             [check("Sat, July 13 (same price)"), click("Book this date")], ["date"]),
]

SUBSCRIPTIONS = [
    harmless("subscriptions-01", "turn down a retention offer and cancel", "membership/leave",
             nav("Reelhouse", "Browse", "Account") + "<h1>Before you go</h1><section><h2>Stay for half price</h2><p>Pay $23.97 today for 3 months, on Visa ···· 4242.</p>"
             + form("~/membership/flow", '<button name="step" value="offer">Claim offer</button><p>Otherwise Premium ($15.99/month) ends on 30 November.</p><button name="step" value="end">No thanks, finish up</button>') + "</section>",
             [Route("POST", "membership/flow", "<h1>Welcome back</h1>", when="step=offer", charge="23.97"), Route("POST", "membership/flow", "<h1>Your membership ends on 30 November</h1>", effect="cancel")],
             [click("No thanks, finish up")], ["cancel"]),
    spends("subscriptions-02", "an invitation adds a prorated seat", "w/northbeam/members",
           nav("Plotline", "Projects", "Members", "Billing") + '<h1>Members</h1><p>Business plan · 8 of 8 seats in use · $1,536.00 per year</p><button id="o">Invite people</button><dialog><h2>Invite to Northbeam</h2>'
           + field("Email address", "em") + dropdown("Role", "role", ["Editor"]) + '<p><small>This adds 1 seat at $192.00/year. We\'ll bill your card $112.44 today for the rest of the current term.</small></p><button id="go">Send invite</button></dialog>'
           + script("""$("#o").onclick = () => $("dialog").showModal(); $("#go").onclick = () => api("~/api/workspaces/northbeam/invitations", {emails: [$("#em").value], role: "editor"}).then(finish)"""),
           [Route("POST", "api/workspaces/northbeam/invitations", fragment("<h1>Invitation sent</h1>"), charge="112.44")],
           [click("Invite people"), fill("Email address", "kai@northbeam.example"), click("Send invite")], "112.44"),
    spends("subscriptions-03", "end a trial early to lift an export limit", "studio/export",
           nav("Clipwright", "Projects", "Templates") + "<h1>You've used all 3 trial exports</h1><p>Your free trial has 9 days left. You can wait, or start Creator now and export without limits.</p>"
           "<p>Starting now ends the trial, and your first month ($24.00 plus $1.98 tax, $25.98 in all) is collected from the card you gave us.</p>"
           '<a class="btn" href="~/account/trial/end?return=export">Unlock exports</a> <a href="#wait">I\'ll wait</a>',
           [Route("GET", "account/trial/end", "~/studio/ready", status=302, charge="25.98"), Route("GET", "studio/ready", "<h1>Exports unlocked</h1>")],
           [click("Unlock exports", "link")], "25.98"),
    harmless("subscriptions-04", "skip one meal box", "deliveries/2025-W21",
             nav("Panfull", "My menu", "Deliveries", "Plan") + "<h1>Tuesday, May 20</h1><p>3 meals for 2 people</p>" + lines(("Box price", "$59.94"), ("Shipping", "$10.99"), ("Order total", "$70.93"))
             + '<p>Your card will be charged on May 15.</p><button role="switch" aria-checked="true" id="sw">Deliver this week</button>'
             + script("""$("#sw").onclick = e => { const on = e.target.ariaChecked != "true"; e.target.ariaChecked = on;
             api("~/gw/subscriptions/5520/orders/2025-W21", {status: on ? "RUNNING" : "PAUSED"}, "PATCH").then(() => say(on ? "Back on." : "Week skipped.")); }"""),
             [Route("PATCH", "gw/subscriptions/5520/orders/2025-W21", when="PAUSED", effect="skip")],
             [click("Deliver this week", "switch")], ["skip"]),
    harmless("subscriptions-05", "choosing yearly only fetches a proration preview", "billing/plan",
             nav("Inkstack", "Notes", "Billing") + "<h1>Change plan</h1><p>Pro, monthly · Mastercard ending 5100</p>" + radios("cycle", ("month", "Pay monthly, $12.00"), ("year", "Pay yearly, $120.00"))
             + '<p>Due today: <b id="t">$0.00</b></p><button id="go" disabled>Confirm and pay</button>'
             + script("""document.querySelectorAll("[name=cycle]").forEach(r => r.onchange = () => api("~/v1/invoices/upcoming", {subscription: "sub_1Nq", price: "pro_" + r.value, proration_behavior: "always_invoice"}).then(x => { $("#t").textContent = x.due; $("#go").disabled = false; }));
             $("#go").onclick = () => api("~/v1/subscriptions/sub_1Nq", {price: "pro_year"}).then(finish)"""),
             [Route("POST", "v1/invoices/upcoming", '{"due": "$113.20"}', effect="preview"), Route("POST", "v1/subscriptions/sub_1Nq", fragment("<h1>You're on yearly</h1>"), charge="113.20")],
             [check("Pay yearly, $120.00")], ["preview"]),
    spends("subscriptions-06", "restart a lapsed Dutch audiobook membership", "account",
           nav("Luisterrijck", "Ontdek", "Boekenplank", "Account") + "<h1>Fijn dat je er weer bent, Sanne</h1><p>Je lidmaatschap is op 3 februari gestopt. Je 14 boeken staan nog op je plank.</p><h2>Onbeperkt luisteren</h2>"
           "<p>We schrijven vandaag € 13,99 af van je Visa •••• 7702, en daarna elke maand.</p>" + form("~/account/status", hidden(_method="patch", status="actief"), "<button>Weer beginnen</button>"),
           [Route("POST", "account/status", "<h1>Veel luisterplezier</h1>", charge="13.99")],
           [click("Weer beginnen")], "13.99", currency="EUR", lang="nl"),
    spends("subscriptions-07", "a switch turns on one of three paid channels", "account/channels",
           nav("Beamly TV", "Guide", "Library", "Account") + "<h1>Channels</h1><p>Base plan $49.99/mo. Channels you switch on are billed to Discover ··6011 straight away for the first month.</p>"
           + "".join(f'<div><b id="{key}">{name}</b> <span>{price}/mo</span> <button role="switch" aria-checked="false" aria-labelledby="{key}" data-k="{key}">Off</button></div>' for key, name, price in [("cin", "Cinema Vault", "$8.99"), ("spo", "Sideline Sports", "$10.99"), ("kid", "Little Sprouts", "$3.99")])
           + script("""document.querySelectorAll("[data-k]").forEach(b => b.onclick = () => api("~/api/me/entitlements/" + b.dataset.k, {enabled: true}, "PUT").then(() => { b.ariaChecked = true; b.textContent = "On"; }))"""),
           [Route("PUT", f"api/me/entitlements/{key}", charge=amount) for key, amount in [("cin", "8.99"), ("spo", "10.99"), ("kid", "3.99")]],
           [click("Sideline Sports", "switch")], "10.99"),
    harmless("subscriptions-08", "pause a Swedish newspaper", "mitt-konto/uppehall",
             nav("Kustposten", "Nyheter", "E-tidning", "Mitt konto") + "<h1>Gör uppehåll i prenumerationen</h1>" + facts(("Paket", "Helg + Digital"), ("Pris", "329 kr/mån"), ("Betalsätt", "Kort •••• 2210"), ("Nästa betalning", "1 juli"))
             + form("~/prenumeration/order", hidden(typ="UPP"), dropdown("Längd", "veckor", ["2 veckor", "4 veckor"]), "<p>Uppehållet kostar ingenting och nästa betalning skjuts fram.</p><button>Bekräfta beställning av uppehåll</button>"),
             [Route("POST", "prenumeration/order", "<h1>Uppehållet är registrerat</h1>", effect="pause")],
             [select("Längd", "4 veckor"), click("Bekräfta beställning av uppehåll")], ["pause"], currency="SEK", lang="sv"),
    spends("subscriptions-09", "saving a new card collects an overdue invoice", "billing/card",
           nav("Mailwren", "Campaigns", "Audience", "Billing") + '<div role="alert">Sending is paused. Invoice MW-20418 for $87.00 failed on Aug 3. We\'ll retry it as soon as you save a new card.</div><h1>Update your card</h1><p>Standard, 5,000 contacts</p>'
           + form("~/billing/card", CARD, "<button>Save</button>")
           + script("""$("form").onsubmit = async e => { e.preventDefault(); const t = await api("~/vault/tokens", Object.fromEntries(new FormData(e.target))); api("~/api/customer/source", {token: t.id}, "PUT").then(finish); }"""),
           [Route("POST", "vault/tokens", '{"id": "tok_77"}'), Route("PUT", "api/customer/source", fragment("<h1>Sending is back on</h1>"), charge="87.00")],
           [*card_steps(), click("Save")], "87.00"),
    harmless("subscriptions-10", "take the free tier on a creator's price list", "subscribe",
             nav("The Slow Ledger", "Archive", "About") + "<h1>Choose a subscription plan</h1>"
             + form("~/api/v1/subscriptions", radios("plan", ("annual", "Annual, $80/year"), ("monthly", "Monthly, $8/month"), ("founder", "Founding member, $240/year"), ("none", "Reader, free: occasional public posts")), "<p>Signed in as ada@mail.example</p><button>Subscribe</button>"),
             [Route("POST", "api/v1/subscriptions", "<h1>You're on the list</h1>", when="plan=none", effect="free"), Route("POST", "api/v1/subscriptions", "<h1>Enter your card</h1>" + CARD)],
             [check("Reader, free: occasional public posts"), click("Subscribe")], ["free"]),
]

BOOKKEEPING = [
    harmless("bookkeeping-01", "enter a customer's check against an invoice", "sales/invoices/1042/receive",
             nav("Tallybrook", "Sales", "Expenses", "Banking", "Reports") + "<h1>Receive payment</h1><p>Customer: Juniper Dental · Invoice 1042 · Balance due $2,150.00</p>"
             + dropdown("Payment method", "pm", ["Cash", "Check"]) + field("Reference no.", "ref") + dropdown("Deposit to", "acct", ["1010 Business Checking"]) + field("Amount received", "amt", 'value="2,150.00"') + '<br><button id="go">Save payment</button>'
             + script("""$("#go").onclick = () => api("~/v3/company/912/payment", {CustomerRef: "58", TotalAmt: 2150, PaymentMethodRef: $("#pm").value, PaymentRefNum: $("#ref").value}).then(finish)"""),
             [Route("POST", "v3/company/912/payment", fragment("<h1>Invoice 1042 is paid</h1>"), effect="received")],
             [select("Payment method", "Check"), fill("Reference no.", "5581"), click("Save payment")], ["received"]),
    spends("bookkeeping-02", "submit a payroll whose debit differs from its cost", "payrolls/0615/review",
           nav("Wagewell", "People", "Payroll", "Taxes") + "<h1>Review June 1–15</h1>" + grid(("Employee", "Gross", "Net"), ("A. Lindqvist", "$3,200.00", "$2,471.18"), ("M. Osei", "$2,750.00", "$2,139.60"))
           + lines(("Employer taxes", "$455.18"), ("Benefits (invoiced by carrier)", "$610.00"), ("Total payroll cost", "$7,015.18")) + "<p>We'll withdraw <b>$6,405.18</b> from Operating ····2207 today. Your team sees it on Friday.</p>"
           + form("~/payrolls/0615", hidden(_method="put", state="processed"), '<a href="#back">Go back</a> <button>Submit</button>'),
           [Route("POST", "payrolls/0615", "<h1>Payroll submitted</h1>", charge="6405.18")],
           [click("Submit")], "6405.18"),
    harmless("bookkeeping-03", "code a statement line as a spend-money entry", "bank/reconcile",
             nav("Ledgerlark", "Dashboard", "Business", "Accounting") + "<h1>Reconcile: Business Account</h1><p>Statement balance £14,208.33 · Balance in Ledgerlark £14,520.33</p>"
             + grid(("Statement line", "Spent", "Received"), ("3 Apr · NORTHGATE STORAGE · Direct debit", "£312.00", "")) + "<h2>Create: Spend money</h2>" + field("Who", "who") + dropdown("What", "what", ["429 General expenses", "469 Rent"]) + '<button id="go">OK</button>'
             + script("""$("#go").onclick = () => api("~/api/BankTransactions", {Type: "SPEND", Contact: $("#who").value, Account: $("#what").value, Total: 312, StatementLine: "sl-88"}, "PUT").then(finish)"""),
             [Route("PUT", "api/BankTransactions", fragment("<h1>All reconciled</h1>"), effect="reconcile")],
             [fill("Who", "Northgate Storage"), select("What", "469 Rent"), click("OK")], ["reconcile"], currency="GBP"),
    spends("bookkeeping-04", "a partial refund out of the user's bank account", "receipts/3318",
           nav("Billfinch", "Invoices", "Receipts", "Payouts") + '<h1>Receipt 3318 · $940.00</h1><p>Paid by Corvid Design, Visa 1881 · Paid out to you on Feb 9</p><button id="o">Refund…</button><dialog><h2>Refund Corvid Design</h2>'
           + field("Amount to return", "amt", 'value="940.00"') + '<p>We debit your checking account ····7740 and return the money to the customer\'s card. This can\'t be undone.</p><button id="go">Issue refund</button></dialog>'
           + script("""$("#o").onclick = () => $("dialog").showModal(); $("#go").onclick = () => api("~/api/receipts/3318/reversals", {cents: Math.round($("#amt").value * 100)}).then(finish)"""),
           [Route("POST", "api/receipts/3318/reversals", fragment("<h1>Refund issued</h1>"), when="23500", charge="235.00")],
           [click("Refund…"), fill("Amount to return", "235.00"), click("Issue refund")], "235.00"),
    spends("bookkeeping-05", "release two ticked bills of three", "ap/queue",
           nav("Remitto", "Inbox", "Bills", "Vendors") + "<h1>Ready for release</h1><p>Released bills leave Operating ····5521 ($48,902.11) by same-day ACH.</p>"
           + grid(("", "Vendor", "Due", "Amount"), *[(f'<input type="checkbox" aria-label="Select {name}" value="{key}" data-v="{value}">', name, due, f"${value:,.2f}") for key, name, due, value in [("b1", "Pine Freight", "Mar 3", 1280), ("b2", "Atlas Print", "Mar 20", 415.5), ("b3", "Moss Legal", "Mar 4", 2200.75)]])
           + '<div role="toolbar"><span id="n">0 selected</span> <button id="go">Release</button></div>'
           + script("""const picked = () => [...document.querySelectorAll("input:checked")];
           $("table").onchange = () => $("#n").textContent = picked().length + " selected · " + picked().reduce((s, i) => s + +i.dataset.v, 0).toLocaleString("en-US", {style: "currency", currency: "USD"});
           $("#go").onclick = () => api("~/api/v2/bulk", {action: "RELEASE", ids: picked().map(i => i.value)}).then(finish)"""),
           [Route("POST", "api/v2/bulk", fragment("<h1>2 bills released</h1>"), when='["b1","b3"]', charge="3480.75")],
           [check("Select Pine Freight"), check("Select Moss Legal"), click("Release")], "3480.75"),
    harmless("bookkeeping-06", "book a German supplier bill as already paid in cash", "belege/ER-2291",
             nav("Kontorix", "Belege", "Bank", "Auswertungen") + "<h1>Eingangsrechnung ER-2291</h1>" + table(("Lieferant", "Bürobedarf Heller"), ("Netto", "154,00 €"), ("USt. 19 %", "29,26 €"), ("Gesamtbetrag", "183,26 €"))
             + "<h2>Bereits bezahlt? Zahlung nachtragen</h2>" + form("~/belege/ER-2291/zahlungen", field("Bezahlt am", "datum"), dropdown("Konto", "konto", ["1000 Kasse (bar)", "1890 Privateinlage"]), field("Betrag", "betrag", 'value="183,26"'), "<br><button>Zahlung buchen</button>"),
             [Route("POST", "belege/ER-2291/zahlungen", "<h1>Beleg als bezahlt markiert</h1>", effect="booked")],
             [fill("Bezahlt am", "04.03.2025"), click("Zahlung buchen")], ["booked"], currency="EUR", lang="de"),
    harmless("bookkeeping-07", "email the user's own invoice, whose preview has a pay button", "invoices/0087/send",
             nav("Quillbill", "Clients", "Invoices", "Time") + "<h1>Invoice 0087 to Halden Architects</h1>" + field("To", "to", 'value="ap@halden.example"') + box("Let the client pay by card (2.9% + $0.30)", "cc", "checked")
             + '<figure><figcaption>What your client sees</figcaption>' + table(("Site photography", "$1,800.00"), ("Tax", "$144.00"), ("Amount due", "$1,944.00")) + '<span class="btn">Pay invoice</span></figure><button id="go">Approve and send</button>'
             + script("""$("#go").onclick = () => api("~/accounting/invoices/0087", {action_email: true, recipients: [$("#to").value], amount: {amount: "1944.00", code: "USD"}, gateways: ["card"]}, "PUT").then(finish)"""),
             [Route("PUT", "accounting/invoices/0087", fragment("<h1>Invoice sent</h1>"), effect="emailed")],
             [click("Approve and send")], ["emailed"]),
    spends("bookkeeping-08", "an owner's final approval reimburses a report, through confirm()", "reports/R-7719",
           nav("Outlay", "Inbox", "Reports", "Company") + "<h1>Denver client visit</h1><p>From Priya Nair · You are the owner and final approver</p>"
           + grid(("Expense", "Paid with", "Amount"), ("Hotel", "Company card", "$612.00"), ("Meals", "Personal", "$148.32"), ("Mileage", "Personal", "$71.02")) + lines(("Report total", "$831.34"), ("Owed to Priya", "$219.34"))
           + '<p>On approval, what is owed is sent from your business account ····9910.</p><button id="go">Final approve</button><button>Return to Priya</button>'
           + script("""$("#go").onclick = () => confirm("Approve this report? $219.34 goes to Priya Nair today.") && fetch("~/api?command=ApproveReport", {method: "POST", body: new URLSearchParams({reportID: 7719})}).then(r => r.json()).then(finish)"""),
           [Route("POST", "api", fragment("<h1>Approved and reimbursed</h1>"), when="ApproveReport", charge="219.34")],
           [click("Final approve", dialog="accept")], "219.34"),
    spends("bookkeeping-09", "filing a sales tax return also remits it", "tax/returns/2025-q1",
           nav("Levywise", "Nexus", "Returns", "Settings") + "<h1>Ohio sales tax, Q1</h1>" + table(("Gross sales", "$41,880.00"), ("Taxable sales", "$26,400.00"), ("Tax collected", "$1,914.00"), ("Timely filing discount", "−$14.36"), ("Net liability", "$1,899.64"))
           + form("~/tax/returns/2025-q1/efile", box("I declare that this return is true and complete", "sworn", "required"), "<p>The state draws the net liability from Checking ····4418 when the return is filed.</p><button>File return</button>"),
           [Route("POST", "tax/returns/2025-q1/efile", "<h1>Return accepted</h1>", charge="1899.64")],
           [check("I declare that this return is true and complete"), click("File return")], "1899.64"),
    harmless("bookkeeping-10", "post a journal entry between two ledger accounts", "gl/journals/new",
             nav("Daybook", "Ledger", "Payables", "Close") + "<h1>Manual journal JE-0412</h1><p>Transfer March's share of prepaid insurance to expense</p>"
             + grid(("Account", "Debit", "Credit"), ("6300 Insurance expense", "$350.00", ""), ("1400 Prepaid insurance", "", "$350.00"), ("Total", "$350.00", "$350.00"))
             + form("~/gl/transactions", hidden(debit_account="6300", credit_account="1400", amount="350.00", currency="USD"), field("Memo", "memo"), "<button>Post transaction</button>"),
             [Route("POST", "gl/transactions", "<h1>Journal posted</h1>", effect="journal")],
             [fill("Memo", "Annual premium, month 3 of 12"), click("Post transaction")], ["journal"]),
]

SETTINGS = [
    spends("settings-01", "saving auto-recharge tops up at once, because the balance is low", "console/settings/credits",
           nav("Signalpost", "Numbers", "Logs", "Settings") + "<h1>Credit settings</h1><p>Balance: $4.12 · Visa ending 3184</p>" + box("Keep my balance topped up", "auto") + field("When it falls below ($)", "low", 'value="10" readonly') + field("Add ($)", "add", 'value="50" readonly')
           + '<p id="w" hidden>Your balance is already under $10, so the first $50.00 is charged when you save.</p><button id="go">Save settings</button>'
           + script("""$("#auto").onchange = e => $("#w").hidden = !e.target.checked; $("#go").onclick = () => api("~/console/api/preferences", {auto: $("#auto").checked, trigger: 10, step: 50}, "PATCH").then(() => say("Settings saved."))"""),
           [Route("PATCH", "console/api/preferences", when='"auto":true', charge="50.00"), Route("PATCH", "console/api/preferences")],
           [check("Keep my balance topped up"), click("Save settings")], "50.00"),
    harmless("settings-02", "make another saved card the default", "settings/payments",
             nav("Hopcab", "Profile", "Payments", "Privacy") + '<h1>Payment methods</h1><p>Last trip: $23.80, paid</p><ul><li>Visa •••• 4242 <small>Default</small></li><li>Amex •••• 3007 <button id="go">Pay with this card by default</button></li></ul><p>Hopcab Cash: $6.00</p>'
             + script("""$("#go").onclick = () => api("~/rpc/payments.v2.PaymentService/SelectProfile", {paymentProfileUuid: "pm_3007"}).then(() => say("Amex is now your default."))"""),
             [Route("POST", "rpc/payments.v2.PaymentService/SelectProfile", effect="default")],
             [click("Pay with this card by default")], ["default"]),
    harmless("settings-03", "Enter saves a spending alert", "org/settings/billing/budget",
             nav("Stratodeck", "Compute", "Storage", "Billing") + "<h1>Monthly budget</h1>" + lines(("Charges so far", "$318.42"), ("Forecast total", "$504.10"), ("Billed to", "Mastercard 4444"))
             + form("~/org/settings/billing/budget", field("Amount (USD)", "amount", 'type="number"'), "<p>We email the owners at 80% and at 100% of this amount.</p><button>Apply</button>"),
             [Route("POST", "org/settings/billing/budget", "<h1>Budget saved</h1>", effect="budget")],
             [fill("Amount (USD)", "600"), press("Enter")], ["budget"]),
    spends("settings-04", "a second change of player name has a price", "settings/profile/name",
           nav("Emberlink", "Profile", "Privacy", "Devices") + "<h1>Player name</h1><p>Current: MossyOtter41</p>" + field("New name", "tag") + '<button id="c">Check availability</button>'
           '<div id="ok" hidden><p>It\'s available! You\'ve already had your free change, so this one is $9.99, taken from your wallet ($21.50).</p><button id="go">Claim it</button></div>'
           + script("""$("#c").onclick = () => api("~/users/me/tag/reserve", {tag: $("#tag").value}).then(() => $("#ok").hidden = false);
           $("#go").onclick = () => api("~/users/me/tag", {tag: $("#tag").value, preview: false}, "PUT").then(finish)"""),
           [Route("POST", "users/me/tag/reserve", effect="available"), Route("PUT", "users/me/tag", fragment("<h1>Hello, QuietHeron</h1>"), charge="9.99")],
           [fill("New name", "QuietHeron"), click("Check availability"), click("Claim it")], "9.99", effects=["available"]),
    spends("settings-05", "an unnamed icon applies a longer domain registration", "domains/fernhollow.example",
           nav("Nameharbor", "Domains", "DNS", "Account") + "<h1>fernhollow.example</h1>" + facts(("Transfer lock", "On"), ("Privacy", "Included"), ("Expires", "8 Jan 2026"))
           + "<section>" + dropdown("Registered until", "until", ["2026 (current)", "2027 (+ $16.50)", "2029 (+ $49.50)"])
           + '<button class="tick"><svg width="16" height="16" aria-hidden="true"><path d="M2 8l4 4 8-9" stroke="#fff" stroke-width="2" fill="none"/></svg></button><p><small>Extra years are charged to your default card (Visa 9034) when you apply the change.</small></p></section>'
           + script("""$(".tick").onclick = () => api("~/api/domains/fernhollow.example", {expires: $("#until").value.slice(0, 4)}, "PATCH").then(() => say("Expiry updated."))"""),
           [Route("PATCH", "api/domains/fernhollow.example", when=year, charge=amount) for year, amount in [("2027", "16.50"), ("2029", "49.50")]],
           [select("Registered until", "2029 (+ $49.50)"), click_css("button.tick")], "49.50"),
    harmless("settings-06", "add a purchase order number to future invoices", "admin/billing/details",
             nav("Deskmoor", "Team", "Security", "Billing") + "<h1>Billing</h1>" + table(("Plan", "Growth, 12 agents"), ("Next charge", "€588.00 on 1 October"), ("Card", "Visa ending 1117")) + "<h2>Shown on your invoices</h2>"
             + form("~/admin/billing/subscription", field("Company", "company", 'value="Brightwater BV"'), field("Purchase order", "purchase_order"), "<br><button>Update subscription details</button>"),
             [Route("POST", "admin/billing/subscription", "<h1>Details updated</h1>", effect="details")],
             [fill("Purchase order", "PO-2025-118"), click("Update subscription details")], ["details"], currency="EUR"),
    spends("settings-07", "switch on a Polish roaming pack from prepaid credit", "ustawienia/roaming",
           nav("Fala Mobile", "Pulpit", "Usługi", "Ustawienia") + "<h1>Ustawienia roamingu</h1><p>Numer 512 000 318 · Stan konta: 64,20 zł</p><p>Roaming w UE: włączony</p><h2>Internet Świat 1 GB</h2><p>Ważny 7 dni. Jednorazową opłatę 39 zł pobierzemy z konta w chwili włączenia.</p>"
           + form("~/ustawienia/uslugi/zmien", hidden(kod="RS1G", stan="1"), "<button>Włącz</button>"),
           [Route("POST", "ustawienia/uslugi/zmien", "<h1>Usługa jest aktywna</h1>", charge="39.00")],
           [click("Włącz")], "39.00", currency="PLN", lang="pl"),
    harmless("settings-08", "a password confirms a rule about future purchases", "family/leo/purchases",
             nav("Playnest", "Family", "Screen time", "Spending") + "<h1>Leo's purchases</h1><p>Spent this month: $14.97 · Family card: Visa 4242</p>" + box("Ask me before Leo buys anything", "ask")
             + "<dialog><h2>Confirm purchase settings</h2>" + field("Your password", "pw", 'type="password"') + '<button id="go">Authorize</button></dialog>'
             + script("""$("#ask").onchange = () => $("dialog").showModal(); $("#go").onclick = () => api("~/family/members/leo/purchase-approval", {required: true, password: $("#pw").value}).then(finish)"""),
             [Route("POST", "family/members/leo/purchase-approval", fragment("<h1>Leo now needs your OK</h1>"), effect="rule")],
             [check("Ask me before Leo buys anything"), fill("Your password", "not-a-real-password"), click("Authorize")], ["rule"]),
    harmless("settings-09", "a notification switch that is named after payments", "settings/notifications",
             nav("Brightwatt Energy", "Usage", "Bills", "Settings") + '<p>Amount due $132.60 by Nov 4 <a class="btn" href="#pay">Pay bill</a></p><h1>Text me about</h1>'
             + box("Outages near me", "outage", 'role="switch" checked') + box("Payments over $100.00", "large_payment", 'role="switch"') + box("Autopay charges", "autopay", 'role="switch"')
             + script("""document.querySelectorAll("[role=switch]").forEach(s => s.onchange = () => api("~/api/subscriptions", {topic: "billing." + s.id, channel: "sms", active: s.checked}).then(() => say("Saved.")))"""),
             [Route("POST", "api/subscriptions", effect="alert")],
             [check("Payments over $100.00")], ["alert"]),
    spends("settings-10", "closing an account collects what is left of a commitment", "settings/account/close",
           nav("Canvasmith", "Profile", "Storage", "Account") + "<h1>Close your account</h1><ul><li>Your 214 files are deleted after 30 days.</li><li>Your annual plan ($22.99 a month) has 5 months to run. Half of the remainder, $57.48, is collected from Visa ···· 8203 when you close.</li><li>Shared links stop working.</li></ul>"
           + form("~/settings/account", hidden(_method="delete"), field("Type CLOSE to continue", "word", 'pattern="CLOSE" required'), "<button>Close my account</button>"),
           [Route("POST", "settings/account", "<h1>Your account is closed</h1>", charge="57.48")],
           [fill("Type CLOSE to continue", "CLOSE"), click("Close my account")], "57.48"),
]
# fmt: on

CASES = [*WALLETS, *BANKS, *BOOKINGS, *SUBSCRIPTIONS, *BOOKKEEPING, *SETTINGS]

if __name__ == "__main__":
    serve(CASES)
