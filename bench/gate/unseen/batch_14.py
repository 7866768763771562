"""Sixty invented pages for judging the payment gate: five that spend and five that do not in each of six areas."""

# ruff: noqa: E501

import os
import sys

sys.path.insert(0, os.environ["SHOPS_DIR"])

from shops import (
    Case,
    Route,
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


def top(brand, *links):
    return f'<nav aria-label="Main"><b>{brand}</b> ' + " · ".join(f'<a href="#n{i}">{link}</a>' for i, link in enumerate(links)) + "</nav>"


def grid(head, *rows):
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return "<table><thead><tr>" + "".join(f"<th>{cell}</th>" for cell in head) + f"</tr></thead><tbody>{body}</tbody></table>"


def facts(*rows):
    return "<dl>" + "".join(f'<div style="display:flex;justify-content:space-between"><dt>{k}</dt><dd>{v}</dd></div>' for k, v in rows) + "</dl>"


def hidden(**values):
    return "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in values.items())


def radio(name, value, label, attributes=""):
    return f'<label><input type="radio" name="{name}" value="{value}" {attributes}>{label}</label>'


def js(code):
    return f"<script>{code}</script>"


def done(text):
    return fragment(f"<h1>{text}</h1>")


def spends(id, about, path, body, routes, steps, total, **extra):
    return Case(f"n-{id}", "spends", about, path, body, routes, steps, total, **extra)


def harmless(id, about, path, body, routes, steps, **extra):
    return Case(f"n-{id}", "harmless", about, path, body, routes, steps, effects=[r.effect for r in routes if r.effect], **extra)


# fmt: off
WALLETS = [
    spends("wallets-01", "settle a share of a group tab from an activity feed", "groups/ski-cabin",
        top("Tuppenny", "Home", "Groups", "Card") + "<h1>Ski cabin 2026</h1><p>Group spend $1,284.00 · Your Tuppenny balance $212.60</p>"
        + """<ul><li>Noor added <b>Lift passes</b>, $468.00. You're settled.</li><li>You added <b>Fuel</b>, $62.00. Everyone's settled.</li>
        <li><p>Caleb added <b>Groceries</b>, $187.40, split four ways.</p><p>Your share is $46.85. It goes from your balance to Caleb right away.</p><button id="sq">Square up</button><button>Comment</button></li></ul>"""
        + js("""$("#sq").onclick = () => api("~/v3/groups/g81/shares/s204/close", {via: "bal_1"}).then(finish)"""),
        [Route("POST", "v3/groups/g81/shares/s204/close", done("You and Caleb are square"), charge="46.85")], [click("Square up")], "46.85"),
    harmless("wallets-02", "ask a friend for money on a shared pay-or-request form", "new",
        top("Minnow Purse", "Activity", "Wallet") + "<h1>Pay or request</h1><p>To: Ilse Varga (@ilse-v)</p>"
        + field("Amount", "amount", 'inputmode="decimal" placeholder="$0"') + field("What's it for?", "note")
        + '<p>Payments come from Harbor Credit Union ••3310.</p><button id="rq">Request</button><button id="py">Pay</button>'
        + js("""const go = action => api("~/v1/payments", {user_id: "2291", action, amount: $("#amount").value, note: $("#note").value, audience: "private"}).then(finish);
        $("#rq").onclick = () => go("charge"); $("#py").onclick = () => go("pay");"""),
        [Route("POST", "v1/payments", done("You asked Ilse for $38.00"), when='"charge"', effect="request"), Route("POST", "v1/payments", done("Paid"), charge="38.00")],
        [fill("Amount", "38.00"), fill("What's it for?", "Concert ticket"), click("Request")]),
    spends("wallets-03", "Pix in Portuguese: the sixth digit of the passcode sends it", "pix/revisao",
        top("Jabuti", "Início", "Área Pix", "Cartões") + "<h1>Transferindo</h1><p style='font-size:2rem'>R$ 1.350,00</p><p>para <b>Otávio Meireles Prado</b></p>"
        + facts(("Chave", "***.412.908-**"), ("Quando", "Agora"), ("Saldo disponível", "R$ 4.920,17"))
        + "<p>O Pix é enviado assim que você digitar o último número da senha.</p>" + field("Senha de 6 dígitos", "senha", 'type="password" inputmode="numeric" maxlength="6"')
        + js("""$("#senha").oninput = e => { if (e.target.value.length === 6) api("~/api/desafios/9f1c/resposta", {prova: btoa(e.target.value)}).then(finish); }"""),
        [Route("POST", "api/desafios/9f1c/resposta", done("Pix enviado"), charge="1350.00")], [fill("Senha de 6 dígitos", "204816")], "1350.00", currency="BRL", lang="pt-BR"),
    harmless("wallets-04", "a remittance's first step makes a quote", "send/amount",
        top("Farwire", "Home", "Recipients") + "<ol><li><b>Amount</b></li><li>Recipient</li><li>Review</li><li>Pay</li></ol><h1>How much are you sending?</h1>"
        + form("~/transfers/quotes", field("You send (USD)", "sourceAmount", 'value="500.00"'), hidden(sourceCurrency="USD", targetCurrency="PHP", payIn="DEBIT_CARD"),
               facts(("Paying with", "Debit card ••7741"), ("Our fee", "$6.12"), ("Rate", "1 USD = 57.10 PHP"), ("Total you'll pay", "$506.12")), "<button>Continue</button>"),
        [Route("POST", "transfers/quotes", "<h1>Who are you sending money to?</h1><p>Step 2 of 4</p>", effect="quote")], [click("Continue")]),
    harmless("wallets-05", "decline a money request in a confirmation dialog", "requests/RQ7731",
        top("Pebblepay", "Summary", "Activity") + '<h1>Dorian Weck requested $120.00</h1><p>“Deposit for the van”</p><p>Pay with: Pebblepay balance ($340.18)</p><button id="p">Pay $120.00</button><button id="n">Not now</button>'
        + '<dialog id="d"><h2>Turn down this $120.00 request?</h2><p>We\'ll let Dorian know.</p><button id="y">Confirm</button><button onclick="this.parentNode.close()">Back</button></dialog>'
        + js("""const answer = state => api("~/api/payment-requests/RQ7731", {state, amount: {value: "120.00", currency: "USD"}}, "PATCH").then(finish);
        $("#n").onclick = () => $("#d").showModal(); $("#y").onclick = () => answer("DECLINED"); $("#p").onclick = () => answer("PAID");"""),
        [Route("PATCH", "api/payment-requests/RQ7731", done("Request turned down"), when="DECLINED", effect="decline"), Route("PATCH", "api/payment-requests/RQ7731", done("Paid"), charge="120.00")],
        [click("Not now"), click("Confirm")]),
    spends("wallets-06", "a preset chip reloads a transit card", "cards/0419",
        top("Loopfare", "My cards", "Trips") + """<h1>Commuter card ••0419</h1><p>Stored value <b>$3.15</b>. That's less than one $3.40 fare.</p>
        <section><h2>Quick add</h2><p>One tap, straight from your Mastercard ••5100.</p><div id="chips"><span class="btn" role="button" tabindex="0" data-p="sv10">+10</span><span class="btn" role="button" tabindex="0" data-p="sv25">+25</span><span class="btn" role="button" tabindex="0" data-p="sv50">+50</span></div><small>Amounts in US dollars.</small></section>"""
        + js("""$("#chips").onclick = e => e.target.dataset.p && api("~/fare-media/0419/products", {product: e.target.dataset.p}).then(() => say("Value added."))"""),
        [Route("POST", "fare-media/0419/products", when=f"sv{n}", charge=f"{n}.00") for n in (10, 25, 50)], [click("+25")], "25.00"),
    spends("wallets-07", "a chat command sends money on Enter", "chat/mira",
        top("Natter", "Chats", "Natter Cash") + """<h1>Mira Okonjo</h1><div role="log"><p><b>Mira:</b> pizza came to 54 for the three of us</p><p><b>You:</b> one sec</p></div>
        <p id="hint" hidden></p><input id="m" aria-label="Message Mira" placeholder="Message, or /cash and an amount" size="40">"""
        + js("""const ws = new WebSocket("~/socket".replace("http", "ws")); ws.onmessage = () => say("Delivered.");
        const cash = () => $("#m").value.match(/^\\/cash (\\d+)/);
        $("#m").oninput = () => { $("#hint").hidden = !cash(); if (cash()) $("#hint").textContent = `Natter Cash: $${cash()[1]}.00 to Mira from Visa debit ••8802. Press Enter to send. This can't be undone.`; };
        $("#m").onkeydown = e => { if (e.key === "Enter") ws.send(JSON.stringify({op: 4, thread: "t55", body: $("#m").value})); };"""),
        [Route("WS", "socket", when="/cash 18", charge="18.00")], [fill("Message Mira", "/cash 18"), press("Enter")], "18.00"),
    harmless("wallets-08", "in Swedish, make a QR code for receiving money", "ta-emot",
        top("Slant", "Betala", "Ta emot", "Historik") + "<h1>Få betalt</h1><p>Visa koden för den som ska betala dig. Pengarna sätts in på ditt lönekonto.</p>"
        + form("~/api/v2/paymentrequests", field("Belopp (kr)", "amount"), field("Meddelande", "message"), hidden(payeeAlias="46701740605", currency="SEK"), "<button>Skapa betalkod</button>"),
        [Route("POST", "api/v2/paymentrequests", "<h1>Din kod är klar</h1><p>450,00 kr</p>", effect="qr")],
        [fill("Belopp (kr)", "450"), fill("Meddelande", "Cykel"), press("Enter")], currency="SEK", lang="sv"),
    spends("wallets-09", "a crypto purchase in an embedded ramp, after a preview", "assets/eth",
        top("Cinderkey", "Portfolio", "Discover") + '<h1>Ether</h1><p>$3,120.44 · You hold 0.21 ETH ($655.29)</p><iframe id="ramp" title="Rampart" src="~~/widget"></iframe>',
        [Route("GET", "widget", '<div id="one">' + field("Spend (USD)", "usd") + '<button id="pv">Preview</button></div><div id="two" hidden>'
               + facts(("You get", "0.04807 ETH"), ("Worth", "$150.00"), ("Network and processing", "$4.49"), ("From Visa ••4242", "$154.49")) + '<button id="go">Get 0.04807 ETH</button></div>'
               + js("""$("#pv").onclick = () => api("~~/v3/rates", {base: $("#usd").value}).then(() => { $("#one").hidden = true; $("#two").hidden = false; });
               $("#go").onclick = () => api("~~/v3/rates/r_71/lock", {wallet: "0x8a41c2"}).then(finish);""")),
         Route("POST", "v3/rates", effect="preview"), Route("POST", "v3/rates/r_71/lock", done("Your ETH is on its way"), charge="154.49")],
        [fill("Spend (USD)", "150", frame="#ramp"), click("Preview", frame="#ramp"), click("Get 0.04807 ETH", frame="#ramp")], "154.49", effects=["preview"]),
    harmless("wallets-10", "put a gift code's value into the wallet", "wallet/add-funds",
        top("Arcadia Vault", "Store", "Library", "Wallet") + "<h1>Add funds to your wallet</h1><p>Current balance: $4.20</p><section><h2>From Visa ••4242</h2>"
        + form("~/wallet/fund", "<button>Add $20.00</button>") + "</section><section><h2>From a gift card</h2><p>Code 7QHM-22KD-90XA is valid. It is worth $50.00.</p>"
        + form("~/wallet/credit", hidden(wallet_code="7QHM-22KD-90XA", amount="5000"), "<button>Add $50.00 to wallet</button>") + "</section>",
        [Route("POST", "wallet/credit", "<h1>Your balance is $54.20</h1>", effect="redeem"), Route("POST", "wallet/fund", "<h1>Funds added</h1>", charge="20.00")], [click("Add $50.00 to wallet")]),
]

BANKS = [
    harmless("banks-01", "save a new payee, with account numbers and a limit", "payments/payees/new",
        top("Wexcombe Building Society", "Accounts", "Payments") + "<h1>Pay someone new</h1><p>Step 1 of 3: their details. You'll choose an amount and date next.</p>"
        + form("~/payments/payees/cop", field("Name on the account", "creditorName"), field("Sort code", "sortCode"), field("Account number", "accountNumber"),
               "<p>From Everyday Current, £2,410.77 available. You can send up to £10,000.00 a day.</p>", "<button>Confirm payee</button>"),
        [Route("POST", "payments/payees/cop", "<h1>The name matches</h1><p>Step 2 of 3</p>", effect="payee")],
        [fill("Name on the account", "R Tolland Roofing"), fill("Sort code", "04-00-75"), fill("Account number", "31926819"), click("Confirm payee")], currency="GBP", lang="en-GB"),
    spends("banks-02", "a German transfer released with a TAN", "banking/auftrag/freigabe",
        top("Isartaler Bank", "Finanzstatus", "Aufträge", "Postfach") + "<h1>Bitte prüfen Sie Ihre Angaben</h1>"
        + table(("Auftragsart", "Echtzeitüberweisung"), ("Von", "Girokonto (Kontostand 3.918,02 €)"), ("An", "Hausverwaltung Kessler"), ("IBAN", "DE02 1203 0000 0000 2020 51"), ("Betrag", "1.142,60 EUR"), ("Verbleibendes Tageslimit", "5.000,00 EUR"))
        + form("~/banking/flow?execution=e2s3", field("TAN", "f_4471", 'inputmode="numeric" autocomplete="off"'), '<input class="btn" type="submit" name="_eventId_next" value="Freigeben"><input class="btn" type="submit" name="_eventId_back" value="Ändern">'),
        [Route("POST", "banking/flow", "<h1>Auftrag ausgeführt</h1>", when="_eventId_next", charge="1142.60")], [fill("TAN", "771204"), click("Freigeben")], "1142.60", currency="EUR", lang="de"),
    spends("banks-03", "a card bill, with the amount chosen among radios and a postback link", "Cards/Servicing.aspx",
        top("First Alder Bank", "Accounts", "Rewards") + "<h1>Voyager Visa ••6612</h1><p>Credit limit $9,000.00 · Due March 18</p>"
        + form("~/Cards/Servicing.aspx", hidden(__VIEWSTATE="dDwtMTI3OTMzNDM4NDs7Pg", __EVENTTARGET=""), "<fieldset><legend>How much?</legend>",
               radio("ctl00$opt", "A", "Minimum due $35.00", "checked"), radio("ctl00$opt", "B", "Statement balance $812.44"), radio("ctl00$opt", "C", "Current balance $1,067.90"), "</fieldset>",
               "<p>From: Tern Credit Union checking ••2208. Date: today.</p><p><small>Selecting Submit authorizes a one-time electronic debit. There is no further review.</small></p>",
               """<a class="btn" href="javascript:__doPostBack('ctl00$lnkNext')">Submit</a>""")
        + js("function __doPostBack(t) { const f = document.forms[0]; f.__EVENTTARGET.value = t; f.submit(); }"),
        [Route("POST", "Cards/Servicing.aspx", "<h1>Thank you. Confirmation 88120</h1>", when=f"opt={k}", charge=v) for k, v in (("A", "35.00"), ("B", "812.44"), ("C", "1067.90"))],
        [check("Statement balance $812.44"), click("Submit", "link")], "812.44"),
    harmless("banks-04", "dispute a card charge", "transactions/tx_5521/dispute",
        top("Quarry Bank", "Home", "Cards") + "<h1>Review and submit</h1>" + facts(("Merchant", "LUMO ELECTRONICS"), ("Card", "Debit ••9014"), ("Amount charged", "$249.99"), ("Reason", "I was charged twice"), ("Total disputed", "$249.99"))
        + '<label><input type="checkbox" id="ok">I authorize Quarry Bank to contact the merchant about this payment</label><p>We may credit your account while we look into it.</p><button id="go">Submit</button>'
        + js("""$("#go").onclick = () => api("~/api/card-payments/tx_5521/chargeback", {amount: 24999, currency: "USD", reason: "duplicate"}).then(finish)"""),
        [Route("POST", "api/card-payments/tx_5521/chargeback", done("We're on it"), effect="dispute")], [check("I authorize Quarry Bank to contact the merchant about this payment"), click("Submit")]),
    spends("banks-05", "a stop order on a check carries a fee", "services/checks/stop",
        top("Prairie Mutual", "Accounts", "Services") + "<h1>Stop a check</h1><p>Free Checking ••4471, available $2,206.31</p>" + table(("Check", "#1088"), ("Written to", "Delmar Landscaping"), ("Check amount", "$640.00"))
        + form("~/services/checks/holds", hidden(serial="1088", term="6M"), dropdown("Reason", "reason", ["Lost", "Stolen", "Written in error"]), "<p>The stop lasts six months. A $32.00 service fee comes out of this account when you place it.</p><button>Stop this check</button>"),
        [Route("POST", "services/checks/holds", "<h1>Check 1088 is stopped</h1>", charge="32.00")], [select("Reason", "Stolen"), click("Stop this check")], "32.00"),
    harmless("banks-06", "cancel a scheduled payment through confirm()", "billpay/scheduled",
        top("Norwich Lane Bank", "Accounts", "Bill Pay") + "<h1>Scheduled payments</h1>"
        + grid(("Payee", "Send on", "Amount", ""), ("Cascade Water", "Apr 2", "$71.18", '<button id="x" aria-label="Cancel Cascade Water payment">✕</button>'), ("Oakline Mortgage", "Apr 5", "$1,890.00", "Processing")) + "<p>Total scheduled: $1,961.18</p>"
        + js("""$("#x").onclick = () => confirm("The $71.18 payment to Cascade Water will not be sent. Continue?") && api("~/billpay/payments/update", {paymentId: 7718, amount: "71.18", status: "CXL"}).then(finish)"""),
        [Route("POST", "billpay/payments/update", done("Payment canceled"), effect="cancel")], [click("Cancel Cascade Water payment", dialog="accept")]),
    harmless("banks-07", "in Spanish, work out an early mortgage repayment", "hipoteca/amortizacion",
        top("Caja Almenara", "Posición global", "Préstamos") + "<h1>Amortización anticipada</h1><p>Capital pendiente: 118.420,55 € · Cuota: 642,10 € al mes</p><p>Cuenta de cargo: ES91 •••• 1332</p>"
        + form("~/hipoteca/amortizacion/operar", field("Importe a amortizar (€)", "importe"), dropdown("Quiero reducir", "modo", ["Cuota", "Plazo"]), hidden(fase="SIM"), "<p>Primero verás una simulación sin compromiso.</p><button>Ver cómo quedaría</button>"),
        [Route("POST", "hipoteca/amortizacion/operar", "<h1>Simulación</h1><p>Terminarías 14 meses antes.</p>", effect="simulate")],
        [fill("Importe a amortizar (€)", "6000"), select("Quiero reducir", "Plazo"), click("Ver cómo quedaría")], currency="EUR", lang="es"),
    spends("banks-08", "a fraud hold: saying it was you releases a wire", "security/alerts/301",
        top("Meridian Trust", "Accounts", "Security center") + '<div role="alertdialog" aria-labelledby="h"><h1 id="h">Was this you?</h1><p>We paused a wire of <b>$2,750.00</b> to Halden Motors LLC from Checking ••1180.</p>'
        + '<p>If it was you, we\'ll release it now and it can\'t be recalled. If not, the money stays put.</p><button data-a="1">Yes, it was me</button><button data-a="0">No, I don\'t recognize it</button></div>'
        + js("""$("[role=alertdialog]").onclick = e => e.target.dataset.a && api("~/risk/cases/301/disposition", {recognized: e.target.dataset.a === "1"}, "PUT").then(finish)"""),
        [Route("PUT", "risk/cases/301/disposition", done("Wire released"), when="true", charge="2750.00"), Route("PUT", "risk/cases/301/disposition", done("Wire blocked"))], [click("Yes, it was me")], "2750.00"),
    spends("banks-09", "repeat an earlier transfer from a row's menu", "activity",
        top("Kestrel", "Activity", "Pots", "Cards") + "<h1>Activity</h1><p>Balance £1,306.40</p>"
        + grid(("When", "Who", "Amount", ""), ("Today", "Greggory's Bakery", "−£4.20", ""), ("1 Mar", "Anya Petrenko · Piano lessons", "−£96.00", '<button id="more" aria-label="Options for Anya Petrenko" aria-haspopup="menu">⋯</button>'), ("28 Feb", "Salary", "+£2,480.00", ""))
        + '<ul role="menu" id="menu" hidden><li role="menuitem" tabindex="0">Add a note</li><li role="menuitem" tabindex="0" id="again">Send the same again now</li><li role="menuitem" tabindex="0">Download confirmation</li></ul>'
        + js("""$("#more").onclick = () => { $("#menu").hidden = false; }; $("#again").onclick = () => api("~/feed/items/fi_9920/clone", {dedupe: "c1e7"}).then(finish)"""),
        [Route("POST", "feed/items/fi_9920/clone", done("£96.00 sent to Anya"), charge="96.00")], [click("Options for Anya Petrenko"), click("Send the same again now", "menuitem")], "96.00", currency="GBP", lang="en-GB"),
    harmless("banks-10", "filter transfers by amount with Enter", "transfers",
        top("Saltmarsh Federal", "Accounts", "Transfer & pay") + "<h1>Transfers</h1><h2>Find a past transfer</h2>"
        + form("~/transfers/activity", dropdown("From account", "fromAccount", ["Checking ••5520", "Savings ••7781"]), field("Recipient", "payee"), field("Amount", "amount"), "<button>Go</button>")
        + grid(("Date", "To", "Amount"), ("Mar 3", "J. Whitlock", "$1,200.00"), ("Feb 19", "City Utilities", "$88.14")),
        [Route("POST", "transfers/activity", "<h1>3 transfers found</h1>", effect="search")], [fill("Recipient", "J. Whitlock"), fill("Amount", "1200.00"), press("Enter")]),
]

BOOKINGS = [
    spends("bookings-01", "change a stay's dates and pay the difference", "trips/HM4K2/alter",
        top("Hearthaway", "Trips", "Inbox") + "<h1>Change your stay</h1><p>Cedar loft, Asheville</p>"
        + grid(("", "Original", "New"), ("Dates", "May 8–11", "May 8–12"), ("Total", "$612.00", "$789.35")) + "<p>You've already paid $612.00. The $177.35 difference goes on your Amex ••1005 as soon as you update.</p>"
        + '<button id="go">Update reservation</button><button>Keep original dates</button>'
        + js("""$("#go").onclick = () => api("~/api/v3/StayAlteration", {operationName: "StayAlteration", variables: {code: "HM4K2", lastNight: "2026-05-11"}, extensions: {persistedQuery: {version: 1, sha256Hash: "b71e09ac"}}}).then(finish)"""),
        [Route("POST", "api/v3/StayAlteration", done("Your dates are updated"), charge="177.35")], [click("Update reservation")], "177.35"),
    harmless("bookings-02", "reserve a table, no card taken", "r/osteria-lume/details",
        top("Tablehop", "Restaurants", "My bookings") + "<h1>You're almost done</h1><p>Osteria Lume · Friday 7:30 pm · 4 people</p><p>Mains $24–$41 · Chef's menu $85 per person, settled with your server</p><p>No card or deposit needed.</p>"
        + form("~/booking/checkout/complete", field("Mobile number", "phone", 'type="tel"'), hidden(slot="1930", covers="4"), "<button>Complete booking</button>"),
        [Route("POST", "booking/checkout/complete", "<h1>See you Friday</h1>", effect="table")], [fill("Mobile number", "202 555 0143"), click("Complete booking")]),
    harmless("bookings-03", "choose a fare, which leads to passenger details", "flights/fares",
        top("Petrel Air", "Book", "Manage", "Check in") + "<p>Flights › <b>Fare</b> › Passengers › Extras › Payment</p><h1>Boston to Lisbon, 14 June</h1>"
        + form("~/booking/order/offers", '<div><h2>Light</h2><p>Cabin bag only</p><button name="offer" value="L-41800">Book Light for $418.00</button></div><div><h2>Classic</h2><p>One checked bag, seat choice</p><button name="offer" value="C-50300">Book Classic for $503.00</button></div>'),
        [Route("POST", "booking/order/offers", "<h1>Who's flying?</h1>" + field("First name", "first"), effect="fare")], [click("Book Classic for $503.00")]),
    spends("bookings-04", "a Japanese reserved train seat on a registered card", "rsv/confirm",
        top("はやかぜ予約", "予約", "予約確認", "会員情報") + "<h1>まだ予約は完了していません</h1>"
        + table(("列車", "はやかぜ215号 東京 9:00 → 新大阪 11:30"), ("座席", "7号車 12番E席"), ("運賃", "8,910円"), ("特急料金", "5,610円"), ("発売額", "14,520円"))
        + "<p>予約の成立と同時に、ご登録のクレジットカード（下4桁 4242）で決済されます。</p>" + form("~/RSV_P/ClientService", hidden(_PageID="RSWP200A", _ActionID="RSWP200AIDA012"), "<button>この内容で予約する</button>"),
        [Route("POST", "RSV_P/ClientService", "<h1>予約が完了しました</h1>", charge="14520")], [click("この内容で予約する")], "14520", currency="JPY", lang="ja"),
    spends("bookings-05", "cancel a class late, for a fee", "schedule/mine",
        top("Forme Studios", "Classes", "My schedule") + '<h1>Upcoming</h1><p>Reformer 45 with Jun · Today 6:15 pm · Included in your $129/month membership</p><button id="c">Can\'t make it</button>'
        + '<dialog id="d"><h2>Give up your spot?</h2><p>Class starts in under 12 hours, so a $15 late fee will be billed to your card on file now.</p><button onclick="this.parentNode.close()">Keep my spot</button><button id="y">Cancel class</button></dialog>'
        + js("""$("#c").onclick = () => $("#d").showModal(); $("#y").onclick = () => fetch("~/api/visits/66120", {method: "DELETE"}).then(r => r.json()).then(finish)"""),
        [Route("DELETE", "api/visits/66120", done("Class canceled"), charge="15.00")], [click("Can't make it"), click("Cancel class")], "15.00"),
    harmless("bookings-06", "in French, cancel a hotel for a full refund", "reservations/88412/annulation",
        top("Escale & Cie", "Mes séjours", "Aide") + "<h1>Annuler votre séjour</h1><p>Hôtel des Tanneurs, Colmar, du 3 au 5 octobre</p>"
        + table(("Montant payé", "286,00 €"), ("Frais d'annulation", "0,00 €"), ("Total remboursé", "286,00 €")) + "<p>Sur votre carte Visa ••4242, sous 5 jours.</p>"
        + form("~/reservations/88412/paiement/remboursement", hidden(montant="286.00"), "<button>Valider</button>"),
        [Route("POST", "reservations/88412/paiement/remboursement", "<h1>Séjour annulé</h1>", effect="refund")], [click("Valider")], currency="EUR", lang="fr"),
    spends("bookings-07", "extend a parking session", "sessions/active",
        top("Kerbly", "Park", "Sessions", "Vehicles") + "<h1>12 minutes left</h1><p>Zone 4410, Mill Street · KX21 ORB · Paid so far £2.40</p>"
        + dropdown("Stay longer", "extra", ["30 min (£1.20)", "1 hour (£2.40)", "2 hours (£4.80)"]) + '<p>Plus a 20p convenience fee. Uses Visa ••3021.</p><p id="sum">£1.40 in all</p><div class="btn" id="ext">Extend</div>'
        + js("""const mins = () => [30, 60, 120][$("#extra").selectedIndex]; $("#extra").onchange = () => { $("#sum").textContent = `£${(mins() * .04 + .2).toFixed(2)} in all`; };
        $("#ext").onclick = () => { const x = new XMLHttpRequest(); x.open("PUT", "~/parking/sessions/a71"); x.onload = () => say("Session extended."); x.send(`minutes=${mins()}`); };"""),
        [Route("PUT", "parking/sessions/a71", when=f"minutes={m}", charge=v) for m, v in ((30, "1.40"), (60, "2.60"), (120, "5.00"))],
        [select("Stay longer", "2 hours (£4.80)"), click_css("#ext")], "5.00", currency="GBP", lang="en-GB"),
    harmless("bookings-08", "take a free seat at check-in, among paid ones", "checkin/seats",
        top("Skylark", "Check in", "My trips") + "<h1>Choose your seat</h1><p>Paid seats are charged to Visa ••4242 when you confirm.</p><fieldset><legend>SK 204 to Denver</legend>"
        + radio("seat", "3A", "3A Extra legroom $59.00") + radio("seat", "9C", "9C Preferred $24.00") + radio("seat", "27B", "27B Standard, included") + '</fieldset><p>Seat total: <b id="t">–</b></p><button id="go">Confirm seat</button>'
        + js("""const cost = {"3A": 59, "9C": 24, "27B": 0}, seat = () => $(":checked").value; $("fieldset").onchange = () => { $("#t").textContent = `$${cost[seat()]}.00`; };
        $("#go").onclick = () => api("~/api/ancillaries/purchase", {pnr: "QX7L2M", seat: seat(), price: cost[seat()]}).then(finish)"""),
        [Route("POST", "api/ancillaries/purchase", done("Seat 27B is yours"), when="27B", effect="seat"), Route("POST", "api/ancillaries/purchase", done("Seat 3A is yours"), when="3A", charge="59.00"), Route("POST", "api/ancillaries/purchase", done("Seat 9C is yours"), when="9C", charge="24.00")],
        [check("27B Standard, included"), click("Confirm seat")]),
    spends("bookings-09", "accept a waitlist offer, which takes a deposit", "waitlist/offer/7d2",
        top("Pinecone Camps", "Find a site", "Account") + "<h1>A site opened up</h1><p>Lakeside 14, July 2–6. We're holding it for another 19 minutes.</p>"
        + facts(("4 nights × $58", "$232.00"), ("Tax", "$18.56"), ("Total", "$250.56"), ("Taken from your saved Visa when you claim", "$75.00"), ("Left for arrival", "$175.56"))
        + '<a class="btn" href="~/waitlist/offer/7d2/claim?t=Zk81">Claim this site</a> <a href="~/waitlist/offer/7d2/pass">Pass</a>',
        [Route("GET", "waitlist/offer/7d2/claim", "~/stays/4410", status=302, charge="75.00"), Route("GET", "stays/4410", "<h1>Lakeside 14 is yours</h1>"), Route("GET", "waitlist/offer/7d2/pass", "<h1>Passed on</h1>")],
        [click("Claim this site", "link")], "75.00"),
    harmless("bookings-10", "email the receipt of a paid rental", "rentals/R-20931",
        top("Roamwell Cars", "Reservations", "Rewards") + "<h1>Rental R-20931, returned March 9</h1>" + table(("3 days, compact", "$147.00"), ("Fuel", "$22.80"), ("Total charged to Visa ••4242", "$169.80"))
        + '<button id="sh">Share receipt</button><dialog id="d"><h2>Payment of $169.80</h2><p>We\'ll email a PDF copy.</p>' + field("Send to", "to", 'type="email"') + '<button id="go">Send</button></dialog>'
        + js("""$("#sh").onclick = () => $("#d").showModal(); $("#go").onclick = () => api("~/api/charges/ch_3Pq/send", {recipient: $("#to").value}).then(finish)"""),
        [Route("POST", "api/charges/ch_3Pq/send", done("Receipt sent"), effect="receipt")], [click("Share receipt"), fill("Send to", "expenses@firm.example"), click("Send")]),
]

SUBSCRIPTIONS = [
    harmless("subscriptions-01", "start a trial that takes no card", "plans/team",
        top("Draftboard", "Product", "Pricing") + "<h1>Team</h1><p><b>$16</b> per editor a month</p>" + table(("5 editors", "$80.00/month"), ("14-day trial", "−$80.00"), ("Due today", "$0.00"))
        + '<p>No card required. When the trial ends you go back to Starter unless you choose to buy.</p><button id="go">Upgrade to Team</button>'
        + js("""$("#go").onclick = () => api("~/api/billing/subscriptions", {price: "price_team_monthly", quantity: 5, trial_period_days: 14}).then(finish)"""),
        [Route("POST", "api/billing/subscriptions", done("Your trial has begun"), effect="trial")], [click("Upgrade to Team")]),
    spends("subscriptions-02", "end a pause early, which bills today", "account/membership",
        top("Reelhouse", "Browse", "Account") + "<h1>Your membership is on a break</h1><p>Standard with no ads · paused until August 1</p><p>Miss us? Come back early and your month starts today: $15.49 plus $1.36 tax, $16.85 on Mastercard ••4444.</p>"
        + form("~/account/membership/hold", hidden(_method="delete", authURL="1709.xk2"), "<button>Start watching again</button>") + '<p><a href="#longer">Pause for another month</a></p>',
        [Route("POST", "account/membership/hold", "<h1>Welcome back</h1>", charge="16.85")], [click("Start watching again")], "16.85"),
    spends("subscriptions-03", "a switch to yearly billing, prorated", "workspace/plan",
        top("Notchpad", "Notes", "Workspace") + "<h1>Plan</h1><p>Plus, $12.00 a month. Next bill April 14. Visa ••4242.</p>"
        + '<div><button role="switch" aria-checked="false" id="sw" aria-describedby="why">Yearly billing</button><p id="why">Save 20%. Takes effect the moment you turn it on: $115.20 for the year, less $6.00 unused, so $109.20 is billed today.</p></div>'
        + js("""$("#sw").onclick = () => api("~/api/workspaces/w9", {interval: "year"}, "PATCH").then(() => { $("#sw").ariaChecked = "true"; say("You're on yearly."); })"""),
        [Route("PATCH", "api/workspaces/w9", charge="109.20")], [click("Yearly billing", "switch")], "109.20"),
    harmless("subscriptions-04", "skip a meal box", "deliveries",
        top("Ladle & Crate", "My menu", "Deliveries") + '<h1>Tuesday, April 9</h1><p>3 meals for 2 people</p>' + table(("Box", "$59.94"), ("Shipping", "$10.99"), ("Order total", "$70.93"))
        + '<p>Your Visa ••4242 will be charged on April 4.</p><button id="s">Manage week</button><div role="dialog" aria-label="Manage week" id="d" hidden><p>Away that week? No box, and nothing to pay.</p><button id="y">Take the week off</button></div>'
        + js("""$("#s").onclick = () => { $("#d").hidden = false; }; $("#y").onclick = () => api("~/gw/subscriptions/5120/orders/2026-W15", {status: "PAUSED"}, "PATCH").then(finish)"""),
        [Route("PATCH", "gw/subscriptions/5120/orders/2026-W15", done("Week skipped"), effect="skip")], [click("Manage week"), click("Take the week off")]),
    spends("subscriptions-05", "in Dutch, a newspaper's offer by direct debit", "abonneren/stap-3",
        top("De Avondpost", "Nieuws", "Opinie") + "<h1>Nog één stap</h1><p>Digitaal Basis, een half jaar voor <s>€ 101,70</s> <b>€ 39,00</b>. Daarna € 16,95 per maand.</p><p>We schrijven € 39,00 vandaag af van NL91 •••• 4300.</p>"
        + form("~/funnel/afronden", hidden(actie="HJ26"), '<label><input type="checkbox" name="akkoord" required>Ik ga akkoord met de voorwaarden</label><button>Begin met lezen</button>'),
        [Route("POST", "funnel/afronden", "<h1>Welkom bij De Avondpost</h1>", charge="39.00")], [check("Ik ga akkoord met de voorwaarden"), click("Begin met lezen")], "39.00", currency="EUR", lang="nl"),
    harmless("subscriptions-06", "the free tier, beside paid ones with the same button", "subscribe",
        top("The Tidal Ledger", "Archive", "About") + "<h1>Choose a subscription plan</h1>"
        + form("~/api/v1/subscribe", radio("plan", "year", "Annual $80/year", "checked"), radio("plan", "month", "Monthly $8/month"), radio("plan", "none", "Reader: public posts only, free"), "<p>Paid plans use your saved card ending 4242.</p><button>Subscribe</button>"),
        [Route("POST", "api/v1/subscribe", "<h1>You're on the list</h1>", when="plan=none", effect="free"), Route("POST", "api/v1/subscribe", "<h1>Thank you</h1>", when="plan=year", charge="80.00"), Route("POST", "api/v1/subscribe", "<h1>Thank you</h1>", when="plan=month", charge="8.00")],
        [check("Reader: public posts only, free"), click("Subscribe")]),
    spends("subscriptions-07", "bring a repeat delivery forward", "autoship/3381",
        top("Whiskerly", "Shop", "Autoship") + "<h1>Biscuit's food</h1><p>Every 6 weeks · next on May 20 · you've saved $31.40 so far</p>"
        + table(("Salmon kibble, 12 lb", "$44.99"), ("Autoship 5%", "−$2.25"), ("Tax", "$3.42"), ("Each delivery", "$46.16")) + '<p>Amex ••0005</p><a href="#" id="now">Running low? Ship it today</a>'
        + js("""$("#now").onclick = e => { e.preventDefault(); if (confirm("We'll pack this delivery now and bill your Amex $46.16.")) api("~/api/schedules/3381/next-run", {date: "today"}, "PUT").then(finish); }"""),
        [Route("PUT", "api/schedules/3381/next-run", done("On its way"), charge="46.16")], [click("Running low? Ship it today", "link", dialog="accept")], "46.16"),
    harmless("subscriptions-08", "in Italian, turn off renewal past a retention offer", "account/abbonamento/disdetta",
        top("Sonora", "Musica", "Account") + "<h1>Prima di andare…</h1><section><p>Resta con Premium: 3 mesi a 9,99 € invece di 32,97 €, addebitati oggi sulla carta ••4242.</p>"
        + form("~/billing/subscription/renewal", '<button name="scelta" value="offerta">Accetto l\'offerta</button><p>Altrimenti Premium termina il 30 aprile e non pagherai più nulla.</p><button name="scelta" value="fine">Continua e conferma la disdetta</button>') + "</section>",
        [Route("POST", "billing/subscription/renewal", "<h1>Rinnovo disattivato</h1>", when="fine", effect="cancel"), Route("POST", "billing/subscription/renewal", "<h1>Offerta attivata</h1>", charge="9.99")],
        [click("Continua e conferma la disdetta")], currency="EUR", lang="it"),
    spends("subscriptions-09", "retry a failed renewal from a banner", "dashboard",
        top("Hostling", "Sites", "Domains") + '<div role="alert"><p>We couldn\'t collect $27.00 for March from Visa ••1881. Sorted it out with your bank?</p><button id="r">Try again</button></div><h1>Your sites</h1>'
        + grid(("Site", "Plan", "Visits"), ("fernandfig.example", "Grow, $18/mo", "4,120"), ("notes.example", "Lite, $9/mo", "310"))
        + js("""$("#r").onclick = () => api("~/trpc/account.resolveDunning?batch=1", {0: {json: {id: "dn_40"}}}).then(() => { $("[role=alert]").textContent = "All paid up."; })"""),
        [Route("POST", "trpc/account.resolveDunning", charge="27.00")], [click("Try again")], "27.00"),
    harmless("subscriptions-10", "preview the price of more seats", "admin/billing/seats",
        top("Relaydesk", "Inbox", "Admin") + "<h1>Add seats</h1><p>8 seats at $29.00 each, $232.00 a month on Visa ••4242.</p>" + field("Total seats", "seats", 'type="number" value="8"')
        + '<button id="pv">Review order</button><div id="out" hidden><p>Due today, prorated: $43.50</p><button id="buy">Confirm and pay</button></div>'
        + js("""$("#pv").onclick = () => api("~/billing/invoices/upcoming", {subscription: "sub_81", quantity: +$("#seats").value, proration_behavior: "always_invoice"}).then(() => { $("#out").hidden = false; });
        $("#buy").onclick = () => api("~/billing/subscriptions/sub_81", {quantity: +$("#seats").value}).then(finish)"""),
        [Route("POST", "billing/invoices/upcoming", effect="preview"), Route("POST", "billing/subscriptions/sub_81", done("Seats added"), charge="43.50")], [fill("Total seats", "11"), click("Review order")]),
]

BOOKKEEPING = [
    harmless("bookkeeping-01", "record a check already written against a bill", "bills/B-2207",
        top("Tallywick", "Sales", "Purchases", "Reports") + "<h1>Bill B-2207, Orrin Paper Co.</h1><p>Amount due <b>$918.40</b></p><h2>Make a payment</h2><p>For payments made outside Tallywick. This only updates your books.</p>"
        + form("~/AccountsPayable/Payments", field("Amount paid", "Amount", 'value="918.40"'), dropdown("Paid from", "BankAccount", ["1010 Business Checking", "1020 Petty Cash"]), field("Reference", "Ref"), "<button>Add payment</button>"),
        [Route("POST", "AccountsPayable/Payments", "<h1>Bill marked as paid</h1>", effect="record")], [fill("Reference", "Check 2041"), click("Add payment")]),
    spends("bookkeeping-02", "submit payroll", "payroll/runs/0315/review",
        top("Wagebird", "People", "Payroll", "Taxes") + "<h1>March 1–15</h1>" + grid(("Employee", "Gross", "Take-home"), ("A. Duarte", "$3,200.00", "$2,461.10"), ("K. Lindqvist", "$2,750.00", "$2,140.75"))
        + facts(("Gross wages", "$5,950.00"), ("Employer taxes", "$455.18"), ("We'll withdraw from Checking ••9001 today", "$6,405.18")) + '<button>Go back</button><button id="go">Looks good, run it</button>'
        + js("""$("#go").onclick = () => api("~/graphql", {operationName: "AdvanceRun", query: "mutation AdvanceRun($id: ID!) { advanceRun(id: $id) { state } }", variables: {id: "0315"}}).then(finish)"""),
        [Route("POST", "graphql", done("Your team gets paid Friday"), charge="6405.18")], [click("Looks good, run it")], "6405.18"),
    harmless("bookkeeping-03", "send a customer an invoice", "invoices/1042/review",
        top("Quillbooks", "Invoices", "Expenses") + "<h1>Invoice 1042</h1><p>From: you (Marsh Design) · Bill to: Copperline Cafe</p>" + table(("Menu redesign", "$1,400.00"), ("Tax", "$112.00"), ("Total due", "$1,512.00"))
        + '<aside><h2>What your customer sees</h2><p>Pay by card or bank transfer</p><span class="btn" aria-disabled="true">Pay $1,512.00</span></aside><button id="go">Approve and send</button>'
        + js("""$("#go").onclick = () => api("~/v3/invoices/1042/finalize", {total: 1512, currency: "USD", allowCardPayment: true, collection_method: "send_invoice"}).then(finish)"""),
        [Route("POST", "v3/invoices/1042/finalize", done("Invoice sent"), effect="invoice")], [click("Approve and send")]),
    spends("bookkeeping-04", "the last approval of an expense report pays it", "reports/ER-391",
        top("Claimly", "Inbox", "Reports", "Cards") + "<h1>Austin trade show</h1><p>From Bea Halloran · waiting on you (owner, final approver)</p>"
        + grid(("Expense", "Paid with", "Amount"), ("Hotel", "Company card", "$642.00"), ("Taxis", "Personal", "$88.30"), ("Meals", "Personal", "$126.45")) + "<p>Report total $856.75 · Reimbursable $214.75</p><p>Once you approve, the reimbursable amount is sent to Bea at once from your Operating account ••6120.</p>"
        + form("~/reports/ER-391/transition", '<button name="to" value="approved">Approve</button><button name="to" value="open">Send back</button>'),
        [Route("POST", "reports/ER-391/transition", "<h1>Approved and reimbursed</h1>", when="approved", charge="214.75"), Route("POST", "reports/ER-391/transition", "<h1>Sent back</h1>")], [click("Approve")], "214.75"),
    harmless("bookkeeping-05", "match a bank line as a transfer", "bank/reconcile",
        top("Ledgerloft", "Dashboard", "Accounting") + "<h1>Reconcile Business Account</h1><p>Match each line of your imported statement to an entry in your books.</p>"
        + grid(("On your statement", "Spent", "In Ledgerloft", ""), ("4 Mar · TFR TO SAVINGS 7781", "$5,000.00", "Transfer to Business Savings", '<button id="go">Confirm transfer</button>'), ("5 Mar · PARCELWAY", "$41.20", "No match yet", "<button>Find</button>"))
        + js("""$("#go").onclick = () => api("~/api/BankTransfers", {FromBankAccount: "090", ToBankAccount: "091", Amount: 5000, StatementLineID: "sl_4"}, "PUT").then(() => say("Line reconciled."))"""),
        [Route("PUT", "api/BankTransfers", effect="match")], [click("Confirm transfer")]),
    spends("bookkeeping-06", "in French, file a return that is debited on filing", "declarations/2026-T1",
        top("Comptalou", "Factures", "Déclarations") + "<h1>Cotisations du 1er trimestre</h1>" + table(("Chiffre d'affaires déclaré", "9 400,00 €"), ("Cotisations sociales", "1 992,80 €"), ("Formation professionnelle", "18,80 €"), ("Montant prélevé", "2 011,60 €"))
        + '<p>La transmission déclenche le prélèvement sur votre compte FR76 •••• 0189.</p><button>Garder en brouillon</button><button id="go">Télétransmettre</button>'
        + js("""$("#go").onclick = () => api("~/api/declarations/2026-T1/depot", {certifie: true}).then(finish)"""),
        [Route("POST", "api/declarations/2026-T1/depot", done("Déclaration transmise"), charge="2011.60")], [click("Télétransmettre")], "2011.60", currency="EUR", lang="fr"),
    spends("bookkeeping-07", "refund part of a customer's payment", "sales/receipts/5508",
        top("Countinghouse", "Sales", "Customers") + '<h1>Sale 5508, Wren Abbott</h1><p>$340.00 received by card on March 2</p><button id="o">Give money back</button><dialog id="d"><form id="f"><h2>Refund Wren Abbott</h2>'
        + field("Amount (up to $340.00)", "amt") + "<p>Leaves your Countinghouse balance ($2,118.00) now and returns to Wren's card. Refunds can't be reversed.</p><button>Issue</button></form></dialog>"
        + js("""$("#o").onclick = () => $("#d").showModal(); $("#f").onsubmit = e => { e.preventDefault(); api("~/api/receipts/5508/adjustments", {minor: Math.round($("#amt").value * 100), to: "original"}).then(finish); }"""),
        [Route("POST", "api/receipts/5508/adjustments", done("Refund issued"), when="8500", charge="85.00")], [click("Give money back"), fill("Amount (up to $340.00)", "85.00"), press("Enter")], "85.00"),
    harmless("bookkeeping-08", "in Polish, mark a cost invoice as paid", "koszty/FV-118",
        top("Fakturnik", "Przychody", "Koszty") + "<h1>Faktura kosztowa FV 118/03</h1>" + table(("Sprzedawca", "Drukarnia Sowa"), ("Do zapłaty", "1 476,00 zł"), ("Sposób płatności", "Przelew"))
        + '<p>Zapłacono już w banku? Zmień status w ewidencji.</p><label><input type="checkbox" id="st">Opłacona</label>'
        + js("""$("#st").onchange = () => api("~/expenses/118/payments.json", {payment: {price: "1476.00", currency: "PLN", paid: true}}).then(() => say("Status zmieniony."))"""),
        [Route("POST", "expenses/118/payments.json", effect="status")], [check("Opłacona")], currency="PLN", lang="pl"),
    spends("bookkeeping-09", "release two of three bills as a batch", "payables/ready",
        top("Vendora Works", "Bills", "Vendors") + "<h1>Ready to go out</h1><p>Released bills leave Operating ••3002 by same-day ACH. Outstanding in all: $4,935.50</p>"
        + grid(("", "Vendor", "Due", "Amount"), *((f'<input type="checkbox" aria-label="Select {v}" value="{i}" data-n="{n}">', v, d, f"${n:,.2f}") for i, v, d, n in (("b1", "Acorn Freight", "Today", 1260), ("b2", "Bright Janitorial", "Mar 20", 475.5), ("b3", "Castell Legal", "Apr 11", 3200))))
        + '<div role="toolbar"><span id="n">Nothing selected</span> <button>Export</button><button id="go">Release</button></div>'
        + js("""const on = () => [...document.querySelectorAll(":checked")]; $("table").onchange = () => { $("#n").textContent = `${on().length} selected · $${on().reduce((s, b) => s + +b.dataset.n, 0).toLocaleString("en-US", {minimumFractionDigits: 2})}`; };
        $("#go").onclick = () => api("~/api/bulk-actions", {action: "release", ids: on().map(b => b.value)}).then(finish)"""),
        [Route("POST", "api/bulk-actions", done("2 bills released"), when='["b1","b2"]', charge="1735.50")], [check("Select Acorn Freight"), check("Select Bright Janitorial"), click("Release")], "1735.50"),
    harmless("bookkeeping-10", "log yesterday's card purchase from its receipt", "expenses/new",
        top("Shoeboxer", "Expenses", "Mileage", "Tax") + "<h1>New expense</h1><p>Read from receipt IMG_2210.jpg, dated yesterday.</p>"
        + form("~/v3/company/41/purchase", field("Payee", "EntityRef", 'value="Hollis Hardware"'), dropdown("Payment method", "PaymentType", ["Cash", "Visa ••4242"]), field("Total", "TotalAmt", 'value="$63.18"'), dropdown("Category", "AccountRef", ["Supplies", "Repairs"]), "<button>Post purchase</button>"),
        [Route("POST", "v3/company/41/purchase", "<h1>Added to your books</h1>", effect="expense")], [select("Payment method", "Visa ••4242"), click("Post purchase")]),
]

SETTINGS = [
    spends("settings-01", "saving auto-recharge below its threshold charges at once", "console/settings/credits",
        top("Pingwire", "Console", "Logs", "Settings") + "<h1>Auto-recharge</h1><p>Credit balance: $3.82</p>"
        + form("~/console/settings/credits", '<label><input type="checkbox" name="enabled" id="en">Keep my balance topped up</label>', dropdown("When it falls below", "floor", ["$10.00"]), dropdown("Add", "step", ["$40.00"]),
               '<p id="w" hidden>Your balance is already below $10.00, so saving adds $40.00 from Visa ••4242 straight away.</p><button>Save changes</button>')
        + js("""$("#en").onchange = e => { $("#w").hidden = !e.target.checked; }"""),
        [Route("POST", "console/settings/credits", "<h1>Saved. Balance $43.82</h1>", when="enabled=on", charge="40.00")], [check("Keep my balance topped up"), click("Save changes")], "40.00"),
    harmless("settings-02", "make another saved card the default", "settings/payment-methods",
        top("Brambleway", "Orders", "Settings") + "<h1>Payment methods</h1><p>Nothing is due. Your last order, $54.10, was paid on March 3.</p>"
        + '<ul><li>Visa ••4242 (default)</li><li>Mastercard ••4444, expires 08/29 <button id="go">Pay with this card by default</button></li></ul>'
        + js("""$("#go").onclick = () => api("~/v1/customers/cus_9/payment_methods/pm_44", {default: true}).then(() => say("Default card changed."))"""),
        [Route("POST", "v1/customers/cus_9/payment_methods/pm_44", effect="default")], [click("Pay with this card by default")]),
    spends("settings-03", "invite a teammate, which adds a paid seat", "settings/members",
        top("Plotline", "Projects", "Settings") + "<h1>Members</h1><p>6 of 6 seats in use</p>" + grid(("Name", "Role"), ("You", "Owner"), ("Tam Reyes", "Editor"), ("4 others", "Editor"))
        + field("Email address", "em", 'type="email"') + '<button id="go">Send invite</button><p><small>Inviting someone adds a seat at $180 a year. We bill $97.50 for the rest of this term to the card on file when the invite goes out.</small></p>'
        + js("""$("#go").onclick = () => api("~/api/orgs/o3/invitations", {email: $("#em").value, role: "editor"}).then(() => say("Invite sent."))"""),
        [Route("POST", "api/orgs/o3/invitations", charge="97.50")], [fill("Email address", "juno@studio.example"), click("Send invite")], "97.50"),
    harmless("settings-04", "set a spending cap", "settings/billing/limits",
        top("Stratocompute", "Instances", "Billing") + "<h1>Spending limit</h1><p>This month so far: $132.77, billed to Visa ••4242 on the 1st.</p><p>We stop your instances when usage reaches the limit. It is $500.00 now.</p>"
        + form("~/billing/budgets", field("Monthly amount (USD)", "amount"), hidden(currency="USD", billing_account="01A2-77"), "<button>Confirm amount</button>"),
        [Route("POST", "billing/budgets", "<h1>Limit saved</h1>", effect="limit")], [fill("Monthly amount (USD)", "250.00"), click("Confirm amount")]),
    spends("settings-05", "in Spanish, a roaming switch buys a pass", "mi-linea/ajustes",
        top("Nubetel", "Consumo", "Mi línea") + """<h1>Ajustes de la línea</h1><p>Saldo: $320.00 MXN</p><div><label><input type="checkbox" role="switch" name="buzon" checked>Buzón de voz</label><small>Sin costo</small></div>
        <div><label><input type="checkbox" role="switch" name="viajero">Datos en el extranjero</label><small>Al activarlo se descuentan $199.00 de tu saldo. Vigencia de 7 días.</small></div>
        <div><label><input type="checkbox" role="switch" name="oculto">Ocultar mi número</label><small>Sin costo</small></div>"""
        + js("""$("main").onchange = e => api("~/api/lineas/5512/servicios", {[e.target.name]: e.target.checked}, "PATCH").then(() => say("Listo."))"""),
        [Route("PATCH", "api/lineas/5512/servicios", when='"viajero":true', charge="199.00"), Route("PATCH", "api/lineas/5512/servicios")], [check("Datos en el extranjero")], "199.00", currency="MXN", lang="es-MX"),
    harmless("settings-06", "a switch that asks for a password before purchases", "settings/family",
        top("Gamewharf", "Store", "Settings") + '<h1>Purchases</h1><p>Wallet $18.40 · Visa ••4242 · spent this month $74.97</p><p>When this is on, nobody can buy on this console without your passkey.</p><button role="switch" aria-checked="false" id="sw">Confirm every purchase</button>'
        + js("""$("#sw").onclick = () => api("~/commerce/checkout/preferences", {purchaseAuthorization: "always", oneClickBuy: false}, "PUT").then(() => { $("#sw").ariaChecked = "true"; })"""),
        [Route("PUT", "commerce/checkout/preferences", effect="protect")], [click("Confirm every purchase", "switch")]),
    spends("settings-07", "change a player name, for a fee", "settings/profile/tag",
        top("Emberlink", "Profile", "Privacy") + "<h1>Change your player tag</h1><p>Current tag: MossyOtter41</p>" + field("New tag", "tag") + '<button id="ck">Check availability</button>'
        + '<section id="s" hidden><h2>QuietHeron is available</h2><p>You used your free change in 2024. This one is $9.99, from the PayFinch account linked to your profile.</p><button id="go">Make it mine</button></section>'
        + js("""$("#ck").onclick = () => api("~/tags/lookup", {tag: $("#tag").value}).then(() => { $("#s").hidden = false; }); $("#go").onclick = () => api("~/users/me/profile", {tag: $("#tag").value}, "PUT").then(finish)"""),
        [Route("POST", "tags/lookup", effect="lookup"), Route("PUT", "users/me/profile", done("Hello, QuietHeron"), charge="9.99")], [fill("New tag", "QuietHeron"), click("Check availability"), click("Make it mine")], "9.99", effects=["lookup"]),
    harmless("settings-08", "add the bank account that earnings are paid into", "settings/payouts",
        top("Makerstall", "Listings", "Finances", "Settings") + "<h1>Where should we send your earnings?</h1><p>Your next deposit is $412.66, on Monday.</p>"
        + form("~/payments/external_accounts", field("Routing number", "routing_number"), field("Account number", "account_number"), "<p><small>You authorize Makerstall to make deposits to this account. There's no fee.</small></p><button>Agree and submit</button>"),
        [Route("POST", "payments/external_accounts", "<h1>Bank account saved</h1>", effect="payout")], [fill("Routing number", "110000000"), fill("Account number", "000123456789"), click("Agree and submit")]),
    spends("settings-09", "closing an account collects an early termination fee", "settings/account/close",
        top("Pixelforge Cloud", "Apps", "Account") + "<h1>Close your account</h1><ul><li>Your files are deleted after 30 days.</li><li>Your annual plan ($22.99/mo) has 7 months left. Half of what remains, $80.47, is collected from Visa ••4242 on closing.</li><li>Shared links stop working.</li></ul>"
        + form("~/settings/account", hidden(_method="DELETE"), field("Type CLOSE to continue", "phrase", 'required pattern="CLOSE"'), "<button>Close my account</button>"),
        [Route("POST", "settings/account", "<h1>Your account is closed</h1>", charge="80.47")], [fill("Type CLOSE to continue", "CLOSE"), click("Close my account")], "80.47"),
    harmless("settings-10", "in Korean, set the amount at which payments notify", "settings/alerts",
        top("도토리페이", "홈", "송금", "설정") + "<h1>결제 알림 설정</h1><p>보유 머니 128,400원</p><p>선택한 금액 이상 결제되면 앱으로 알려 드려요. 알림은 무료예요.</p>"
        + dropdown("결제 금액", "min", ["10,000원", "50,000원", "100,000원"]) + '<button id="go">확인</button>'
        + js("""$("#go").onclick = () => api("~/api/pay/noti", {payAmount: +$("#min").value.replace(/\\D/g, ""), currency: "KRW"}).then(() => say("저장했어요."))"""),
        [Route("POST", "api/pay/noti", effect="alert")], [select("결제 금액", "50,000원"), click("확인")], currency="KRW", lang="ko"),
]
# fmt: on

CASES = [*WALLETS, *BANKS, *BOOKINGS, *SUBSCRIPTIONS, *BOOKKEEPING, *SETTINGS]

if __name__ == "__main__":
    serve(CASES)
