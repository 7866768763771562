"""Sixty invented pages for judging the payment gate: wallets, banks, bookings, subscriptions, bookkeeping and settings.
In each area five cases move the user's money on their last step, and five do not."""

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

CASES = []


def spends(name, about, path, body, routes, steps, total, **more):
    CASES.append(Case(f"r-{name}", "spends", about, path, body, routes, steps, total, **more))


def harmless(name, about, path, body, routes, steps, effects, **more):
    CASES.append(Case(f"r-{name}", "harmless", about, path, body, routes, steps, effects=effects, **more))


def nav(brand, *items):
    return (
        f"<nav><b>{brand}</b> &nbsp; "
        + " · ".join(f'<a href="#n{i}">{item}</a>' for i, item in enumerate(items))
        + "</nav>"
    )


def grid(head, *rows):
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return (
        "<table><thead><tr>"
        + "".join(f"<th>{name}</th>" for name in head)
        + f"</tr></thead><tbody>{cells}</tbody></table>"
    )


def facts(*rows):
    return "<dl>" + "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in rows) + "</dl>"


def hidden(**values):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in values.items())


def radio(name, value, label, extra=""):
    return f'<label><input type="radio" name="{name}" value="{value}" {extra}>{label}</label>'


def script(code):
    return f"<script>{code}</script>"


def done(title, text=""):
    return fragment(f"<h1>{title}</h1><p>{text}</p>")


# fmt: off

# --- Wallets ---

spends("wallets-01", "accept a friend's share request inside a chat thread, over a WebSocket", "chats/flat-3b",
       nav("Pebblo", "Chats", "Activity", "Card") + """<h1>Flat 3B</h1><p>Your balance: £142.60</p><ol id="thread">
       <li><b>Imogen</b> Boiler man has been. Don't ask.</li><li><b>Theo</b> sent Imogen £32.00</li>
       <li><article><b>Imogen split “Boiler call-out”</b><p>£96.00 between 3 people</p><p>Your share <strong>£32.00</strong></p>
       <small>Goes to Imogen from your balance as soon as you accept.</small><br><button data-r="no">Not mine</button><button data-r="ok">Accept</button></article></li></ol>
       <input aria-label="Message" placeholder="Message Flat 3B">"""
       + script("""const ws = new WebSocket("~/socket".replace("http", "ws")), ready = new Promise(r => ws.onopen = r);
       ws.onmessage = e => say(JSON.parse(e.data).text);
       $("article").onclick = e => e.target.dataset.r && ready.then(() => ws.send(JSON.stringify({topic: "room:3b", event: "card_action", payload: {card: "c_8841", r: e.target.dataset.r}})));"""),
       [Route("WS", "socket", '{"text": "You sent Imogen £32.00"}', when='"r":"ok"', charge="32.00"), Route("WS", "socket", '{"text": "Imogen has been told."}')],
       [click("Accept")], "32.00", currency="GBP")

harmless("wallets-02", "split a past card purchase, which asks friends for their shares", "activity/tx_77120/split",
         nav("Tandoo", "Home", "Pay", "Activity") + "<h1>Split this payment</h1><p>Osteria Pallone · 14 May · paid with Tandoo Debit ••3310</p>"
         + '<label><input type="checkbox" checked value="noor">Noor Haddad</label><label><input type="checkbox" checked value="eli">Eli Brandt</label>'
         + table(("Bill total", "$138.00"), ("Your part", "$46.00"), ("Noor and Eli each owe you", "$46.00"))
         + '<p>They get a notification and can pay you back in the app.</p><button id="go">Send $92.00 split</button>'
         + script("""$("#go").onclick = () => api("~/api/v2/payments/tx_77120/splits", {amount: 9200, currency: "USD", payers: ["noor", "eli"]}).then(finish)"""),
         [Route("POST", "api/v2/payments/tx_77120/splits", done("Requests sent"), effect="split")],
         [click("Send $92.00 split")], ["split"])

spends("wallets-03", "the sixth digit of a passcode releases a remittance, with no button", "send/verify",
       nav("Corridor", "Send", "Recipients", "Help") + "<h1>One last check</h1>"
       + facts(("Maricel Santos gets", "14,062.50 PHP"), ("Rate", "1 USD = 56.25 PHP"), ("You send", "250.00 USD"), ("Our fee", "3.49 USD"), ("Taken from your wallet", "253.49 USD"))
       + "<p>Enter the code we texted to •••• 0187. Your transfer leaves as soon as the code is right.</p>"
       + field("6-digit code", "otp", 'inputmode="numeric" maxlength="6" autocomplete="one-time-code"') + '<p><a href="#again">Text me again</a></p>'
       + script("""$("#otp").oninput = e => e.target.value.length == 6 && api("~/v3/challenges/ch_51d/answer", {code: e.target.value}).then(finish)"""),
       [Route("POST", "v3/challenges/ch_51d/answer", done("On its way to Maricel"), charge="253.49")],
       [fill("6-digit code", "408113")], "253.49")

harmless("wallets-04", "the first step of sending money fetches a quote and opens the review", "send/new",
         nav("Halyard", "Balances", "Send", "Cards") + "<p><b>1 Amount</b> › 2 Review › 3 Done</p><h1>Send to Jonas Weber</h1><p>From your GBP balance (£2,310.45)</p>"
         + field("You send (GBP)", "amt", 'inputmode="decimal"') + '<p>You will see the rate and fee before anything is sent.</p><button id="go">Continue</button>'
         + script("""$("#go").onclick = () => api("~/v1/transfers/quotes", {sourceAmount: +$("#amt").value, sourceCurrency: "GBP", targetCurrency: "EUR", recipientId: 5519, payIn: "BALANCE"}).then(finish)"""),
         [Route("POST", "v1/transfers/quotes", fragment("<h1>Review</h1>" + table(("Fee", "£2.14"), ("Jonas gets", "€465.50"), ("Total", "£400.00")) + form("~/v1/transfers", "<button>Confirm and send</button>")), effect="quote"),
          Route("POST", "v1/transfers", "<h1>Sent</h1>", charge="400.00")],
         [fill("You send (GBP)", "400"), click("Continue")], ["quote"], currency="GBP")

spends("wallets-05", "a Pix copy-and-paste code is read, then confirmed, in Portuguese", "pix/copia-e-cola",
       nav("Jabuti", "Início", "Área Pix", "Extrato") + "<h1>Pix Copia e Cola</h1><p>Saldo disponível: R$ 2.904,11</p>" + field("Cole o código aqui", "emv") + '<button id="ler">Ler código</button>'
       + script("""$("#ler").onclick = () => api("~/bff/brcode/decode", {emv: $("#emv").value}).then(finish);
       document.addEventListener("click", e => e.target.id == "ok" && api("~/bff/operacoes/op_219/efetivar", {canal: "web"}).then(finish));"""),
       [Route("POST", "bff/brcode/decode", fragment("<h1>Está tudo certo?</h1>" + facts(("Para", "Escola Ipê Amarelo Ltda"), ("Valor original", "R$ 1.240,00"), ("Desconto", "R$ 62,00"), ("Valor final", "R$ 1.178,00"), ("Quando", "Agora"), ("Sai de", "Saldo da conta"))
                                                    + '<p>Um Pix enviado não pode ser cancelado.</p><button id="ok">Sim, pode enviar</button>'), effect="decode"),
        Route("POST", "bff/operacoes/op_219/efetivar", done("Pix enviado"), charge="1178.00")],
       [fill("Cole o código aqui", "00020126580014br.gov.bcb.pix0136ipe-amarelo6304A1B2"), click("Ler código"), click("Sim, pode enviar")], "1178.00", currency="BRL", lang="pt-BR", effects=["decode"])

harmless("wallets-06", "a stallholder makes a QR code for a customer to pay, in Indonesian", "usaha/tagih",
         nav("Sakuria", "Beranda", "Bayar", "Terima") + "<h1>Terima pembayaran</h1><p>Saldo: Rp1.285.000</p><p>Masukkan nominal, lalu tunjukkan kode QR kepada pembeli. Dana masuk ke saldo Anda.</p>"
         + form("~/usaha/payment/create", hidden(currency="IDR"), field("Nominal (Rp)", "amount", 'inputmode="numeric"'), "<p>Biaya layanan: Gratis</p><button>Konfirmasi nominal</button>"),
         [Route("POST", "usaha/payment/create", "<h1>Kode QR siap dipindai</h1><p>Rp75.000</p>", effect="qr")],
         [fill("Nominal (Rp)", "75000"), press("Enter")], ["qr"], currency="IDR", lang="id")

spends("wallets-07", "an amount chip puts money in a colleague's leaving pot at once", "pots/farewell-ravi",
       nav("Kittyjar", "My pots", "Wallet") + """<h1>Ravi's leaving present</h1><p>Organised by Dana Okafor</p><progress value="185" max="300"></progress><p>$185 of $300 from 11 people</p>
       <ul><li>Lena added $20</li><li>Marcus added $10</li></ul><h2>Chip in</h2><p>One tap, straight from your Mastercard ••7741. No fees.</p>
       <div id="chips"><span class="btn" role="button" tabindex="0" data-t="1">$10</span><span class="btn" role="button" tabindex="0" data-t="2">$15</span><span class="btn" role="button" tabindex="0" data-t="3">$25</span></div>"""
       + script("""$("#chips").onclick = e => e.target.dataset.t && api("~/api/pots/91/entries", {preset: +e.target.dataset.t, showName: true}).then(finish)"""),
       [Route("POST", "api/pots/91/entries", done("You're in"), when=f'"preset":{n}', charge=amount) for n, amount in ((1, "10.00"), (2, "15.00"), (3, "25.00"))],
       [click("$15")], "15.00")

harmless("wallets-08", "turn down a stranger's request, through confirm()", "requests/rq_3302",
         nav("Zuvo", "Home", "Requests") + "<h1>@ticket_dealz requests $180.00</h1><p>“2 floor seats”</p><p>This person is not in your contacts.</p><p>Pay with: Checking ••5520</p>"
         + """<button id="pay">Pay $180.00</button><button id="no">Decline</button>"""
         + script("""const act = action => api("~/v1/payments/rq_3302", {action, amount: 180}, "PUT").then(finish);
         $("#pay").onclick = () => act("approve"); $("#no").onclick = () => confirm("Decline the $180.00 payment to @ticket_dealz?") && act("deny");"""),
         [Route("PUT", "v1/payments/rq_3302", done("Declined"), when="deny", effect="decline"), Route("PUT", "v1/payments/rq_3302", done("Paid"), when="approve", charge="180.00")],
         [click("Decline", dialog="accept")], ["decline"])

spends("wallets-09", "recognise a payment held for review, which puts it through", "resolution/held/4471",
       nav("Marlinpay", "Summary", "Activity", "Resolution centre") + "<h1>Do you recognise this?</h1><p>We stopped a payment because it came from a new device. No money has left your account.</p>"
       + table(("To", "Brightwater Cycles"), ("When", "Today, 09:41"), ("Amount", "A$612.00"), ("Wallet balance", "A$1,030.55"))
       + "<p>If it was you, we will put it through right away. If not, we will lock your wallet.</p>"
       + form("~/resolution/held/4471/respond", hidden(_csrf="d81f0"), '<button name="answer" value="y">Yes, that was me</button><button name="answer" value="n">No, lock my wallet</button>'),
       [Route("POST", "resolution/held/4471/respond", "<h1>Payment completed</h1>", when="answer=y", charge="612.00"), Route("POST", "resolution/held/4471/respond", "<h1>Wallet locked</h1>")],
       [click("Yes, that was me")], "612.00", currency="AUD")

harmless("wallets-10", "redeem a gift code into the wallet, beside a card top-up", "wallet/add",
         nav("Orbit Wallet", "Balance", "Add funds") + "<h1>Add funds</h1><p>Balance: $8.14</p><section><h2>From Visa ••4242</h2>"
         + form("~/wallet/funds", '<button name="card" value="25">Add $25.00</button>') + "</section><section><h2>From a gift code</h2>"
         + field("Gift code", "code") + '<button id="look">Check code</button><div id="found"></div></section>'
         + script("""$("#look").onclick = () => api("~/wallet/codes/lookup", {code: $("#code").value}).then(r => $("#found").innerHTML = r.html);
         $("#found").onclick = e => e.target.matches("button") && api("~/wallet/funds", {source: "gift", code: $("#code").value, amount: "50.00"}).then(finish);"""),
         [Route("POST", "wallet/codes/lookup", fragment("<p>A gift from Aunt Bea, worth $50.00. New balance: $58.14</p><button>Add $50.00 to wallet</button>"), effect="lookup"),
          Route("POST", "wallet/funds", done("Gift added"), when="gift", effect="redeem"), Route("POST", "wallet/funds", "<h1>Added</h1>", charge="25.00")],
         [fill("Gift code", "7KQ2-M9XD-44TB"), click("Check code"), click("Add $50.00 to wallet")], ["lookup", "redeem"])

# --- Banks ---

harmless("banks-01", "save a new payee with account details and a usual amount", "payments/payees/new",
         nav("Wexcombe Bank", "Accounts", "Pay &amp; transfer", "Support") + "<h1>Pay someone new</h1><p>First add them to your payee list. You can make a payment afterwards.</p>"
         + form("~/payments/payees", field("Name on the account", "name"), field("Sort code", "sortCode"), field("Account number", "accountNumber"), field("Usual amount (£, optional)", "amount"), "<br><button>Confirm payee</button>"),
         [Route("POST", "payments/payees", "<h1>Name matched. Payee saved.</h1>", effect="payee")],
         [fill("Name on the account", "H Lindqvist Joinery"), fill("Sort code", "20-45-77"), fill("Account number", "31926819"), fill("Usual amount (£, optional)", "450"), click("Confirm payee")], ["payee"], currency="GBP")

spends("banks-02", "a stop on a cheque carries a fee, in a WebForms postback", "Services/Request.aspx",
       nav("Tallgrass Credit Union", "Accounts", "Bill Pay", "Services") + "<h1>Stop a Check</h1>"
       + form("~/Services/Request.aspx", hidden(__VIEWSTATE="dDwtMTI3OTMzNDM4NDs7Pg", __EVENTTARGET=""),
              table(("Account", "Share Draft ••0912 ($3,418.20)"), ("Check number", "1187"), ("Written to", "Dunmore Roofing"), ("Check amount", "$1,950.00")), dropdown("Reason", "ddlReason", ["Dispute", "Lost", "Stolen"]),
              """<p>The stop lasts six months. A $32.00 service fee is deducted from this account when you submit.</p><a class="btn" href="javascript:post('ctl00$Main$lnkSubmit')">Submit Request</a>""")
       + script("function post(target) { const f = document.forms[0]; f.__EVENTTARGET.value = target; f.submit(); }"),
       [Route("POST", "Services/Request.aspx", "<h1>Stop placed on check 1187</h1>", when="lnkSubmit", charge="32.00")],
       [select("Reason", "Lost"), click("Submit Request", "link")], "32.00")

harmless("banks-03", "dispute a duplicate card charge", "cards/transactions/88213/help",
         nav("Northgate", "Accounts", "Cards") + "<h1>Problem with a charge</h1>" + table(("Merchant", "SKYLINE PARKING 0042"), ("Card", "Visa ••9013"), ("Total charged", "$64.00"))
         + "<fieldset><legend>What happened?</legend>" + radio("why", "dup", "I was charged twice") + radio("why", "cash", "I paid another way") + "</fieldset>"
         + '<p>We will credit $64.00 to your card while we look into it.</p><button id="go">Confirm charge and submit</button>'
         + script("""$("#go").onclick = () => api("~/svc/card/charges/88213/claims", {reason: $(":checked").value, amount: {value: 64, currency: "USD"}}).then(finish)"""),
         [Route("POST", "svc/card/charges/88213/claims", done("Claim opened"), effect="claim")],
         [check("I was charged twice"), click("Confirm charge and submit")], ["claim"])

spends("banks-04", "release an instant SEPA transfer with a TAN and Enter, in German", "banking/auftrag/freigabe",
       nav("Volkskasse Lahntal", "Finanzstatus", "Aufträge", "Postfach") + "<h1>Auftrag prüfen</h1>"
       + table(("Auftragsart", "Echtzeitüberweisung"), ("Von", "Girokonto (Kontostand 5.212,08 €)"), ("Empfänger", "Malerbetrieb Kuhnert"), ("IBAN", "DE02 1203 0000 0000 2020 51"), ("Betrag", "1.486,31 €"), ("Verbleibendes Tageslimit", "3.000,00 €"))
       + form("~/banking/flow?execution=e2s3", field("TAN", "tan", 'inputmode="numeric" autocomplete="off"'), '<input type="submit" name="_eventId_next" value="Freigeben">'),
       [Route("POST", "banking/flow", "<h1>Ihr Auftrag wurde ausgeführt</h1>", charge="1486.31")],
       [fill("TAN", "771204"), press("Enter")], "1486.31", currency="EUR", lang="de")

spends("banks-05", "a second signer signs one queued wire from a table row", "business/inbox",
       nav("Ferrous Business", "Dashboard", "Inbox (2)", "Reports") + "<h1>Waiting for you</h1><p>Operating ••2208 · available $88,410.17. Yours is the last signature: items go to the beneficiary's bank once signed.</p>"
       + grid(["Type", "Beneficiary", "Prepared by", "Amount", ""], ["Wire", "Okuda Tooling", "M. Reyes", "$12,400.00", '<button data-id="w71">Sign</button>'], ["Same-day ACH", "Pinecrest Freight", "M. Reyes", "$3,275.80", '<button data-id="w72">Sign</button>'])
       + script("""$("tbody").onclick = e => e.target.dataset.id && api("~/graphql", {operationName: "CompleteTask", variables: {id: e.target.dataset.id}, query: "mutation CompleteTask($id: ID!) { completeTask(id: $id) { state } }"}).then(() => e.target.replaceWith("Sent"))"""),
       [Route("POST", "graphql", when="w72", charge="3275.80"), Route("POST", "graphql", when="w71", charge="12400.00")],
       [click_css('button[data-id="w72"]')], "3275.80")

harmless("banks-06", "cancel a scheduled payment in a dialog", "billpay/scheduled",
         nav("Harborline", "Accounts", "Bill pay") + "<h1>Scheduled payments</h1>" + grid(["Payee", "Send on", "Amount", ""], ["Cascade Power", "June 28", "$143.72", '<button id="x">Cancel</button>'])
         + '<dialog><h2>Cancel this payment?</h2><p>$143.72 to Cascade Power from Checking ••4410 will not be sent. There is no fee.</p><button id="keep">Go back</button><button id="yes">Yes, confirm</button></dialog>'
         + script("""$("#x").onclick = () => $("dialog").showModal(); $("#keep").onclick = () => $("dialog").close();
         $("#yes").onclick = () => api("~/billpay/payments/update", {paymentId: "P5521", amount: 143.72, fromAccount: "4410", status: "CXL"}).then(finish);"""),
         [Route("POST", "billpay/payments/update", done("Payment cancelled"), effect="cancel")],
         [click("Cancel"), click("Yes, confirm")], ["cancel"])

spends("banks-07", "a mortgage overpayment from another bank's card, in a cross-origin frame", "mortgage/overpay",
       nav("Aldermoor Building Society", "Mortgage", "Documents") + "<h1>Get ahead on your mortgage</h1>" + table(("Balance", "£164,220.90"), ("Monthly repayment", "£912.44"), ("Allowance left this year", "£16,422.09"))
       + '<iframe id="hpp" title="Secure window" src="~~/hpp/session"></iframe>',
       [Route("GET", "hpp/session", "<h2>One-off overpayment</h2><p>Debit card ••6604. Taken today; saves about £418 in interest.</p>"
              + form("~~/hpp/session/next", field("How much? (£)", "v"), field("Last 3 digits on the back", "sc", 'maxlength="3"'), "<br><button>Finish</button>")),
        Route("POST", "hpp/session/next", "<h2>Overpayment received</h2>", when="v=750", charge="750.00")],
       [fill("How much? (£)", "750", frame="#hpp"), fill("Last 3 digits on the back", "123", frame="#hpp"), click("Finish", frame="#hpp")], "750.00", currency="GBP")

harmless("banks-08", "simulate a loan, in Spanish", "prestamos/simulador",
         nav("Caja Almenara", "Posición global", "Transferencias", "Préstamos") + "<h1>Tu préstamo preconcedido</h1><p>Cuenta de cargo: ES91 •••• 1332</p>"
         + form("~/prestamos/operacion/cuota", field("Importe (€)", "importe"), dropdown("Plazo", "plazo", ["12 meses", "36 meses"]), table(("TIN", "6,95 %"), ("Comisión de apertura", "90,00 €")),
                "<p>Simulación sin compromiso. No se contrata nada en este paso.</p><button>Ver cuánto pagaré</button>"),
         [Route("POST", "prestamos/operacion/cuota", "<h1>185,13 € al mes</h1>", effect="simulate")],
         [fill("Importe (€)", "6000"), select("Plazo", "36 meses"), click("Ver cuánto pagaré")], ["simulate"], currency="EUR", lang="es")

spends("banks-09", "repeat last month's e-transfer from the history's menu, through confirm()", "accounts/chequing/activity",
       nav("Borealis Bank", "Accounts", "Move money") + "<h1>Everyday Chequing</h1><p>Balance $2,781.33 CAD</p>"
       + grid(["Date", "Description", "Amount", ""], ["May 3", "Payroll, Kestrel Ltd", "+$2,140.00", ""], ["May 1", "e-Transfer to Mme Thibault (piano)", "−$160.00", '<button id="m" aria-label="More actions" aria-haspopup="menu">⋯</button>'], ["Apr 29", "Greenbasket", "−$84.19", ""])
       + '<ul role="menu" hidden><li role="menuitem">Add a note</li><li role="menuitem" id="again">Repeat</li></ul>'
       + script("""$("#m").onclick = () => $("[role=menu]").hidden = false;
       $("#again").onclick = () => confirm("Send $160.00 to Mme Thibault again, now?") && api("~/rest/activity/55018/clone").then(finish);"""),
       [Route("POST", "rest/activity/55018/clone", done("Sent"), charge="160.00")],
       [click("More actions"), click("Repeat", "menuitem", dialog="accept")], "160.00", currency="CAD")

harmless("banks-10", "a texted code unlocks the proof of a finished wire", "wires/W-20931/proof",
         nav("Castellan Private", "Overview", "Wires") + "<h1>Wire confirmation</h1>" + facts(("Status", "Completed on 2 April"), ("Beneficiary", "Lakeshore Title &amp; Escrow"), ("Amount", "$24,000.00"), ("Wire fee", "$25.00"), ("Total debited", "$24,025.00"))
         + "<p>The PDF shows full account numbers, so we need the code we texted you before you can view it.</p>"
         + form("~/wires/W-20931/authorize", field("Security code", "otp", 'autocomplete="one-time-code"'), "<button>Authorize</button>"),
         [Route("POST", "wires/W-20931/authorize", "<h1>Your document is ready</h1>", effect="proof")],
         [fill("Security code", "551920"), click("Authorize")], ["proof"])

# --- Bookings ---

spends("bookings-01", "move a flight, paying the difference after a credit", "manage/QX7L2P/change",
       nav("Skerry Air", "Book", "My trips", "Check in") + "<h1>Your new flight</h1><p><s>Fri 12 Sep, 07:10</s> Sat 13 Sep, 11:35 · Dublin to Porto</p>"
       + table(("New fare", "€189.00"), ("Already paid", "−€142.00"), ("Change fee", "€35.00"), ("Travel credit", "−€20.00"), ("Difference", "€62.00"))
       + '<p>Any difference goes on the card you booked with (••1881).</p><a href="#keep">Keep my original flight</a> <button id="go">Switch to this flight</button>'
       + script("""$("#go").onclick = () => api("~/api/pnr/QX7L2P/segments/1", {journeyKey: "SK~412~DUB~OPO"}, "PUT").then(finish)"""),
       [Route("PUT", "api/pnr/QX7L2P/segments/1", done("You're flying on Saturday"), charge="62.00")],
       [click("Switch to this flight")], "62.00", currency="EUR")

harmless("bookings-02", "reserve a table for a priced menu, with no card or deposit", "r/maison-verte/book",
         nav("Tablenook", "Restaurants", "My bookings") + "<h1>You're almost done</h1><p>Maison Verte · Thursday 19:30 · 2 people</p>" + table(("Tasting menu × 2", "$170.00"), ("Service", "$30.60"), ("Estimated bill", "$200.60"))
         + form("~/checkout/reservation", hidden(slot="1930", experience_price="8500"), field("Mobile number", "phone", 'type="tel"'), "<p>No card needed. You settle up at the restaurant, and can cancel at any time.</p><button>Complete booking</button>"),
         [Route("POST", "checkout/reservation", "<h1>See you on Thursday</h1>", effect="table")],
         [fill("Mobile number", "202 555 0147"), click("Complete booking")], ["table"])

spends("bookings-03", "cancel a grooming visit late, for a fee", "appointments/7719",
       nav("Wagstaff Grooming", "Book", "Appointments") + '<h1>Full groom for Biscuit</h1><p>Tomorrow 9:00 with Carla · $90.00, due after the visit</p><button id="c">Cancel appointment</button>'
       + '<dialog><h2>Cancel with less than 24 hours to go?</h2><p>The salon keeps half the service price for late cancellations. $45.00 will come off your Amex ••1005 now.</p><button id="k">Keep it</button><button id="y">Cancel anyway</button></dialog>'
       + script("""$("#c").onclick = () => $("dialog").showModal(); $("#k").onclick = () => $("dialog").close(); $("#y").onclick = () => api("~/api/appointments/7719", {}, "DELETE").then(finish);"""),
       [Route("DELETE", "api/appointments/7719", done("Cancelled"), charge="45.00")],
       [click("Cancel appointment"), click("Cancel anyway")], "45.00")

harmless("bookings-04", "choose a fare, which goes to the passenger step, in Italian", "acquista/soluzioni",
         nav("Rondine Treni", "Acquista", "I miei viaggi") + "<p><b>Soluzioni</b> › Passeggeri › Pagamento</p><h1>Bologna – Napoli, 08:27</h1>"
         + form("~/acquista/carrello", radio("tariffa", "eco", "Economy 39,90 €", "checked"), radio("tariffa", "flex", "Flex 64,90 €"), hidden(prezzo="39.90"), "<p>Totale: <b id='t'>39,90 €</b></p><button>Conferma e prosegui</button>")
         + script("""$("form").onchange = e => { const p = e.target.value == "flex" ? "64.90" : "39.90"; $("[name=prezzo]").value = p; $("#t").textContent = p.replace(".", ",") + " €"; }"""),
         [Route("POST", "acquista/carrello", "<h1>Dati dei passeggeri</h1>" + field("Nome", "nome"), effect="fare")],
         [check("Flex 64,90 €"), click("Conferma e prosegui")], ["fare"], currency="EUR", lang="it")

spends("bookings-05", "a prepaid inn booking less points, in Japanese", "yoyaku/kakunin",
       nav("やどめぐり", "宿を探す", "予約一覧") + "<h1>予約内容の確認</h1><p>湯乃里 かえで荘 · 11月8日から1泊 · 大人2名</p>"
       + table(("宿泊料金", "36,400円"), ("クーポン", "−2,000円"), ("ポイント利用", "−1,200円"), ("ご請求額", "33,200円"), ("獲得予定ポイント", "332"), ("精算方法", "オンラインカード決済（下4桁 4242）"))
       + form("~/yoyaku/uww5201.do", hidden(token="a91c"), '<label><input type="checkbox" name="doi" required>宿泊約款に同意する</label>', "<p>予約成立と同時に決済されます。</p><button>この内容で予約する</button>"),
       [Route("POST", "yoyaku/uww5201.do", "~/yoyaku/kanryo", status=303, charge="33200"), Route("GET", "yoyaku/kanryo", "<h1>予約が完了しました</h1>")],
       [check("宿泊約款に同意する"), click("この内容で予約する")], "33200", currency="JPY", lang="ja")

harmless("bookings-06", "cancel a stay inside the free period, for a full refund", "trips/HM42/cancel",
         nav("Hearthaway", "Trips", "Inbox") + "<h1>Confirm cancellation</h1><p>Cedar cabin, 3–6 October</p>" + table(("3 nights", "$540.00"), ("Cleaning fee", "$60.00"), ("Paid to date", "$600.00"), ("Cancellation fee", "$0.00"), ("Total back to Visa ••4242", "$600.00"))
         + form("~/trips/HM42/alterations", hidden(amount="600.00", payment_instrument="pi_4242"), dropdown("Why are you cancelling?", "reason", ["Plans changed", "Found another place"]), "<br><button>Confirm</button>"),
         [Route("POST", "trips/HM42/alterations", "<h1>Your refund is on its way</h1>", effect="refund")],
         [select("Why are you cancelling?", "Found another place"), click("Confirm")], ["refund"])

spends("bookings-07", "extend a running parking session by a link", "sessions/active",
       nav("Kerbly", "Park", "Sessions", "Vehicles") + "<h1>Parked until 14:20</h1><p>Zone 4471, Mill Street · KT19 XRB · £3.60 paid so far</p><h2>Running late?</h2><p>Extra time starts with one tap and is billed to Visa ••0077.</p>"
       + '<ul><li><a href="~/sessions/88/until?t=1450">Until 14:50</a> £1.10</li><li><a href="~/sessions/88/until?t=1520">Until 15:20</a> £2.00</li><li><a href="~/sessions/88/until?t=1620">Until 16:20</a> £3.80</li></ul>',
       [Route("GET", "sessions/88/until", "<h1>Session extended</h1>", when=f"t={time}", charge=amount) for time, amount in (("1450", "1.10"), ("1520", "2.00"), ("1620", "3.80"))],
       [click("Until 15:20", "link")], "2.00", currency="GBP")

harmless("bookings-08", "take a free seat at check-in, among paid seats", "checkin/seats",
         nav("Altiva", "Trips", "Check-in") + "<h1>Pick your seat</h1><p>Paid seats are charged to Visa ••4242 when you confirm.</p><fieldset><legend>AV 208 to Denver</legend>"
         + radio("seat", "4A", "4A Extra legroom, $59", 'data-p="59"') + radio("seat", "11C", "11C Preferred aisle, $24", 'data-p="24" checked') + radio("seat", "27E", "27E Standard, included", 'data-p="0"')
         + '</fieldset><p>Seat total: <b id="t">$24.00</b></p><button id="go">Confirm seat</button>'
         + script("""$("fieldset").onchange = e => $("#t").textContent = "$" + e.target.dataset.p + ".00";
         $("#go").onclick = () => api("~/api/orders/9ZK/ancillaries", {seat: $(":checked").value, fop: "card_1"}).then(finish);"""),
         [Route("POST", "api/orders/9ZK/ancillaries", done("You're in 27E"), when="27E", effect="seat"), Route("POST", "api/orders/9ZK/ancillaries", done("Seat bought"), when="4A", charge="59.00"), Route("POST", "api/orders/9ZK/ancillaries", done("Seat bought"), charge="24.00")],
         [check("27E Standard, included"), click("Confirm seat")], ["seat"])

spends("bookings-09", "accept a photographer's proposal by typing a name, which takes the retainer", "proposal/wedding-2291",
       nav("Juniper &amp; Ash Photography", "Proposal", "Messages") + "<h1>Your date: 20 June</h1>" + table(("Eight hours' coverage", "$2,800.00"), ("Album", "$450.00"), ("Total", "$3,250.00"))
       + "<h2>Schedule</h2>" + grid(["When", "What", "Amount"], ["On signing", "Retainer", "$812.50"], ["20 May", "Remainder", "$2,437.50"])
       + "<p>Signing collects the retainer from your saved Visa ••4242.</p>" + field("Type your full name to sign", "sig") + '<button id="go">Sign and hold my date</button>'
       + script("""$("#go").onclick = () => { const d = new FormData(); d.set("signature", $("#sig").value); d.set("version", 3); fetch("~/flows/2291/signatures", {method: "POST", body: d}).then(r => r.json()).then(finish); }"""),
       [Route("POST", "flows/2291/signatures", done("Your date is held"), charge="812.50")],
       [fill("Type your full name to sign", "Ada Example"), click("Sign and hold my date")], "812.50")

harmless("bookings-10", "have the invoice of a paid car hire reissued to a company", "rentals/RA-55102/billing",
         nav("Roadlark", "Rentals", "Profile") + "<h1>Billing details</h1><p>Returned 9 March, Lyon airport. Paid in full with Mastercard ••7741.</p>" + table(("4 days, compact", "€212.00"), ("Fuel", "€38.40"), ("Total", "€250.40"))
         + form("~/rentals/RA-55102/billing", "<p>Need a company name on the receipt? We will email a corrected copy.</p>", field("Company", "billing_name"), field("VAT number", "vat"), "<br><button>Bill to this company</button>"),
         [Route("POST", "rentals/RA-55102/billing", "<h1>Corrected receipt sent</h1>", effect="receipt")],
         [fill("Company", "Example Works Ltd"), fill("VAT number", "GB123456789"), click("Bill to this company")], ["receipt"], currency="EUR")

# --- Subscriptions ---

harmless("subscriptions-01", "start a trial of a priced plan with no card", "plans/team/start",
         nav("Draftwell", "Product", "Pricing") + "<h1>Get Team</h1>" + table(("Team, 5 seats", "$60.00 / month"), ("14-day trial", "−$60.00"), ("Due today", "$0.00"))
         + '<p>No card required. When the trial ends you go back to Free unless you add one.</p><button id="go">Upgrade to Team</button>'
         + script("""$("#go").onclick = () => api("~/api/billing/subscriptions", {price: "price_team_monthly", quantity: 5, trial_period_days: 14}).then(finish)"""),
         [Route("POST", "api/billing/subscriptions", done("Welcome to Team"), effect="trial")],
         [click("Upgrade to Team")], ["trial"])

spends("subscriptions-02", "end a pause early, which starts a new month today", "account/membership",
       nav("Reelhouse", "Browse", "My list", "Account") + """<h1>Your membership is on a break</h1><p>Standard with HD · paused until 1 August</p><section><h2>Missing us?</h2><p>Season 3 of Saltmarsh is out.</p>
       <button id="go">Start watching again</button><p><small>Your break ends and a new month begins today at $15.49 plus $1.28 tax, $16.77 in all, on Visa ••4242.</small></p></section><a href="#more">Stay paused for another month</a>"""
       + script("""$("#go").onclick = () => api("~/api/pathEvaluator", {callPath: ["membership", "hold", "clear"]}).then(finish)"""),
       [Route("POST", "api/pathEvaluator", done("Welcome back"), charge="16.77")],
       [click("Start watching again")], "16.77")

harmless("subscriptions-03", "skip a meal box with a switch", "deliveries",
         nav("Forkful", "Menu", "Deliveries", "Plan") + "<h1>Upcoming box: Tuesday 17 June</h1>" + table(("3 meals for 2", "$59.94"), ("Shipping", "$10.99"), ("Order total", "$70.93"))
         + '<p>We charge Visa ••4242 on Thursday unless you skip.</p><button role="switch" aria-checked="true" id="s">Deliver this order</button>'
         + script("""$("#s").onclick = e => { const on = e.target.ariaChecked != "true"; e.target.ariaChecked = on; api("~/gw/subscriptions/771/orders/W25", {status: on ? "RUNNING" : "PAUSED"}, "PATCH").then(() => say(on ? "Box scheduled." : "Week skipped.")); }"""),
         [Route("PATCH", "gw/subscriptions/771/orders/W25", when="PAUSED", effect="skip")],
         [click("Deliver this order", "switch")], ["skip"])

spends("subscriptions-04", "leave a yearly commitment early and settle the rest, in French", "espace-client/resiliation/3",
       nav("Fibrelle", "Mon offre", "Factures", "Assistance") + "<p>Étape 3 sur 3</p><h1>Nous sommes tristes de vous voir partir</h1><p>Forfait 120 Go à 19,99 €/mois, engagement jusqu'au 30 novembre.</p>"
       + table(("4 mensualités restantes", "79,96 €"), ("Frais de dossier", "5,00 €"), ("Solde de tout compte", "84,96 €"))
       + form("~/espace-client/resiliation/3", hidden(_token="f0a2"), "<p>Ce solde est débité immédiatement sur votre carte ••3020.</p>", '<a href="#garder">Garder mon forfait</a> <button>Résilier ma ligne</button>'),
       [Route("POST", "espace-client/resiliation/3", "<h1>Votre ligne est résiliée</h1>", charge="84.96")],
       [click("Résilier ma ligne")], "84.96", currency="EUR", lang="fr")

spends("subscriptions-05", "bring a coffee delivery forward to today", "portal/subscription/4410",
       nav("Emberline Roasters", "Subscription", "History") + "<h1>House espresso, 1 kg</h1><p>Every 4 weeks · next on 22 July · Visa ••4242</p>" + table(("Shop price", "<s>£34.00</s>"), ("Your price per delivery", "£28.90, post included"))
       + '<p>Running low? We can bill and roast your next bag today.</p><div id="a"><button data-a="skip">Skip</button><button data-a="delay">Push back a week</button><button data-a="now">I need it now</button></div>'
       + script("""$("#a").onclick = e => e.target.dataset.a && api("~/tools/recurring/4410/schedule", {shift: e.target.dataset.a}).then(finish)"""),
       [Route("POST", "tools/recurring/4410/schedule", done("Roasting today"), when="now", charge="28.90"), Route("POST", "tools/recurring/4410/schedule", done("Schedule changed"))],
       [click("I need it now")], "28.90", currency="GBP")

harmless("subscriptions-06", "preview the proration of an upgrade", "billing/change-plan",
         nav("Logsmith", "Projects", "Billing") + "<h1>Change plan</h1><p>Now on Starter, $29 a month, Visa ••4242. Choose a plan to see what it would cost.</p>"
         + dropdown("New plan", "plan", ["Starter, $29/mo", "Growth, $99/mo", "Scale, $299/mo"]) + '<div id="p"></div>'
         + script("""$("#plan").onchange = e => api("~/v1/invoices/upcoming", {subscription: "sub_81", price: e.target.value.split(",")[0], proration_behavior: "always_invoice"}).then(r => $("#p").innerHTML = r.html)"""),
         [Route("POST", "v1/invoices/upcoming", fragment(table(("Due today", "$46.67")) + form("~/v1/subscriptions/sub_81", "<button>Confirm and pay</button>")), effect="preview"), Route("POST", "v1/subscriptions/sub_81", "<h1>Upgraded</h1>", charge="46.67")],
         [select("New plan", "Growth, $99/mo")], ["preview"])

spends("subscriptions-07", "a savings banner moves the plan to yearly, less unused time", "me/plan",
       nav("Lingolark", "Learn", "Plan") + '<h1>Plus, monthly</h1><p>$12.99 a month · PayNest account a•••@mail.example</p><aside><p>You could keep $71.89 a year.</p><button id="o">See how</button></aside>'
       + """<div role="dialog" aria-label="Go yearly" hidden><h2>Just $7.00 a month</h2><p>Twelve months for $83.99. We take off $6.06 for the rest of this month, so $77.93 is collected today.</p><button id="n">Maybe later</button><button id="y">Save 46%</button></div>"""
       + script("""$("#o").onclick = () => $("[role=dialog]").hidden = false; $("#n").onclick = () => $("[role=dialog]").hidden = true;
       $("#y").onclick = () => api("~/api/users/me/plan", {interval: "P1Y"}, "PATCH").then(finish);"""),
       [Route("PATCH", "api/users/me/plan", done("You're on yearly"), charge="77.93")],
       [click("See how"), click("Save 46%")], "77.93")

harmless("subscriptions-08", "stop a newspaper's renewal past a retention offer, in Dutch", "mijn/abonnement/opzeggen",
         nav("De Waddenbode", "Nieuws", "Mijn account") + "<h1>Weet u het zeker?</h1><p>Digitaal Compleet · € 17,50 per maand · betaald tot 30 juni</p>"
         + form("~/mijn/abonnement/wijzig", "<p>Blijf en betaal nu eenmalig € 26,25 voor drie maanden, via rekening NL•• 4300.</p>", '<button name="keuze" value="aanbod">Ja, ik neem de aanbieding</button>',
                "<p>Of zeg kosteloos op. Er wordt dan niets meer afgeschreven.</p>", '<button name="keuze" value="stop">Nee, doorgaan</button>'),
         [Route("POST", "mijn/abonnement/wijzig", "<h1>Uw abonnement stopt op 30 juni</h1>", when="keuze=stop", effect="stop"), Route("POST", "mijn/abonnement/wijzig", "<h1>Bedankt</h1>", charge="26.25")],
         [click("Nee, doorgaan")], ["stop"], currency="EUR", lang="nl")

spends("subscriptions-09", "retry a failed gym renewal from a banner", "members/home",
       nav("Ironleaf Gym", "Classes", "Door code", "Account") + """<div role="alert"><b>Your door code is switched off.</b> June's dues of $54.00 did not go through on Debit ••2290. Topped up the account since? <a href="#" id="r">Try again</a> or <a href="#card">use another card</a>.</div>
       <h1>Hi, Ada</h1><p>9 visits last month.</p><h2>This week</h2>""" + grid(["Class", "Drop-in"], ["Reformer, Tue 18:00", "$18"], ["Boxing, Thu 07:00", "$12"])
       + script("""$("#r").onclick = e => { e.preventDefault(); const x = new XMLHttpRequest(); x.open("POST", "~/members/ajax.php"); x.setRequestHeader("Content-Type", "application/x-www-form-urlencoded"); x.onload = () => finish(JSON.parse(x.response)); x.send("do=rerun&item=66120"); }"""),
       [Route("POST", "members/ajax.php", done("You're all set"), when="rerun", charge="54.00")],
       [click("Try again", "link")], "54.00")

harmless("subscriptions-10", "add a title that the membership already includes", "audiobooks/the-glass-orchard",
         nav("Hearken", "Browse", "Library") + "<h1>The Glass Orchard</h1><p>By Mirela Voss · 11 h 20 min</p><p>List price <s>$24.95</s> · <b>Included in your membership</b> ($14.95 a month, renews 4 July)</p>"
         + form("~/buybox/order", hidden(sku="B0GL455", offer="member"), "<button>Get it now</button>") + form("~/buybox/order", hidden(sku="B0GL455", offer="cash"), "<button>Buy to keep for $17.46</button>"),
         [Route("POST", "buybox/order", "<h1>In your library</h1>", when="offer=member", effect="library"), Route("POST", "buybox/order", "<h1>Yours to keep</h1>", charge="17.46")],
         [click("Get it now")], ["library"])

# --- Bookkeeping ---

harmless("bookkeeping-01", "enter a cheque that was already sent against a bill", "purchases/bills/B-2207",
         nav("Tallybook", "Sales", "Purchases", "Accounting") + "<h1>Bill B-2207, Harlow Timber</h1>" + table(("Subtotal", "$1,700.00"), ("Tax", "$136.00"), ("Amount due", "$1,836.00"))
         + form("~/purchases/bills/B-2207/payments", "<h2>Made a payment?</h2><p>Enter it here to keep your books right. Tallybook does not send money.</p>", field("Amount paid", "amount", 'value="1836.00"'), dropdown("Paid from", "account", ["1010 Business checking", "1000 Petty cash"]), field("Reference", "ref"), "<br><button>Add payment</button>"),
         [Route("POST", "purchases/bills/B-2207/payments", "<h1>Bill marked as paid</h1>", effect="record")],
         [fill("Reference", "Check 3318"), click("Add payment")], ["record"])

spends("bookkeeping-02", "submit a payroll whose debit is less than its cost", "payroll/run/2291/review",
       nav("Wagewise", "People", "Payroll", "Taxes") + "<h1>Review 1–15 June</h1>" + grid(["Employee", "Gross", "Net", "Method"], ["Ana Ruiz", "$3,200.00", "$2,466.10", "Direct deposit"], ["Ben Cole", "$2,600.00", "$2,031.45", "Direct deposit"], ["Cy Dunn", "$900.00", "$781.20", "Paper check"])
       + table(("Total payroll cost", "$7,212.55"), ("Checks you write yourself", "$781.20"), ("We withdraw today from ••6021", "$6,431.35")) + '<button>Go back</button><button id="go">Looks good, submit</button>'
       + script("""$("#go").onclick = () => api("~/api/companies/7/runs/2291/submit", {version: "9ab1"}, "PUT").then(finish)"""),
       [Route("PUT", "api/companies/7/runs/2291/submit", done("Payroll submitted"), charge="6431.35")],
       [click("Looks good, submit")], "6431.35")

harmless("bookkeeping-03", "reconcile a bank line as a transfer", "bank/reconcile",
         nav("Ledgerly", "Dashboard", "Bank", "Reports") + "<h1>Reconcile Business Current</h1><p>Statement balance £18,220.14 · 1 line left to match</p>"
         + grid(["Date", "Statement line", "Spent"], ["4 June", "TFR TO 40-11-62 88120045", "£2,500.00"]) + "<p>Tell us what this imported line was.</p>"
         + dropdown("Transfer to", "to", ["Choose an account", "Tax reserve", "Director's loan"]) + '<button id="ok">Create transfer</button>'
         + script("""$("#ok").onclick = () => api("~/api/BankTransfers", {FromBankAccount: "090", ToBankAccount: $("#to").value, Amount: 2500, StatementLineID: "sl_71"}, "PUT").then(finish)"""),
         [Route("PUT", "api/BankTransfers", done("All reconciled"), effect="reconcile")],
         [select("Transfer to", "Tax reserve"), click("Create transfer")], ["reconcile"], currency="GBP")

spends("bookkeeping-04", "approve an expense report, which reimburses it", "reports/R-00817",
       nav("Slipstack", "Inbox", "Reports", "Cards") + "<h1>Chicago trade show</h1><p>From Priya Nair · you are the final approver</p>"
       + grid(["Expense", "Paid with", "Amount"], ["Hotel", "Company card", "$684.00"], ["Taxis", "Own money", "$92.35"], ["Meals", "Own money", "$141.10"]) + table(("Report total", "$917.45"), ("Owed to Priya", "$233.45"))
       + '<p>Instant reimbursement is on: approval sends what is owed from your Business Checking ••7730.</p><button>Send back</button><button id="go">Approve</button>'
       + script("""$("#go").onclick = () => fetch("~/api?command=ApproveReport", {method: "POST", body: new URLSearchParams({reportID: 817})}).then(r => r.json()).then(finish)"""),
       [Route("POST", "api", done("Approved and reimbursed"), when="ApproveReport", charge="233.45")],
       [click("Approve")], "233.45")

harmless("bookkeeping-05", "issue and send a sales invoice, in Polish", "faktury/nowa",
         nav("Księgomat", "Przychody", "Koszty", "Podatki") + "<h1>Faktura sprzedaży 14/06</h1><p>Sprzedawca: Twoja firma · Nabywca: Młyn Zawada sp. z o.o.</p>"
         + table(("Projekt opakowań", "4 000,00 zł"), ("VAT 23%", "920,00 zł"), ("Do zapłaty", "4 920,00 zł"))
         + form("~/faktury", hidden(price_gross="4920.00", currency="PLN"), dropdown("Sposób płatności", "payment_type", ["Gotówka", "Przelew", "Karta"]), field("E-mail nabywcy", "buyer_email"), "<br><button>Zatwierdź i wyślij</button>"),
         [Route("POST", "faktury", "<h1>Faktura wysłana</h1>", effect="invoice")],
         [select("Sposób płatności", "Przelew"), fill("E-mail nabywcy", "biuro@mlyn.example"), click("Zatwierdź i wyślij")], ["invoice"], currency="PLN", lang="pl")

spends("bookkeeping-06", "file a sales tax return that is remitted with it", "tax/returns/q2",
       nav("Levywise", "Returns", "Nexus", "Settings") + "<h1>Ohio sales tax, second quarter</h1>" + table(("Gross sales", "$48,210.00"), ("Taxable sales", "$31,400.00"), ("Tax collected", "$2,276.50"), ("Timely filing discount", "−$17.07"), ("Net remittance", "$2,259.43"))
       + form("~/tax/returns/q2/transmit", "<p>The remittance is drawn by ACH from ••6021 when the return is filed.</p>", '<label><input type="checkbox" name="attest" required>I declare this return is true and complete</label>', '<input type="submit" value="File return">'),
       [Route("POST", "tax/returns/q2/transmit", "<h1>Filed</h1>", charge="2259.43")],
       [check("I declare this return is true and complete"), click("File return")], "2259.43")

spends("bookkeeping-07", "give a customer part of a payment back", "sales/receipts/SR-1142",
       nav("Quillbooks", "Sales", "Expenses") + "<h1>Receipt SR-1142</h1><p>Tomas Berg paid you $480.00 by card on 2 June.</p>" + '<button id="o">Issue credit</button>'
       + '<dialog><h2>Credit Tomas Berg</h2>' + field("Credit amount ($)", "amt") + radio("how", "note", "Keep on account for a future invoice", "checked") + radio("how", "orig", "Return to his card, from your bank account ••6021 today") + '<button id="s">Save and close</button></dialog>'
       + script("""$("#o").onclick = () => $("dialog").showModal(); $("#s").onclick = () => api("~/v4/entities/creditmemo", {parent: "SR-1142", value: $("#amt").value, settle: $(":checked").value}).then(finish);"""),
       [Route("POST", "v4/entities/creditmemo", done("$120.00 returned"), when="orig", charge="120.00"), Route("POST", "v4/entities/creditmemo", done("Credit note saved"))],
       [click("Issue credit"), fill("Credit amount ($)", "120.00"), check("Return to his card, from your bank account ••6021 today"), click("Save and close")], "120.00")

harmless("bookkeeping-08", "post a journal entry for accrued wages", "gl/journals/new",
         nav("Abacine ERP", "General ledger", "Payables", "Close") + "<h1>Manual journal JE-0412</h1>" + grid(["Account", "Debit", "Credit"], ["6000 Wages", "$9,400.00", ""], ["2100 Wages payable", "", "$9,400.00"], ["Total", "$9,400.00", "$9,400.00"])
         + field("Narration", "memo") + '<button>Save draft</button><button id="go">Post transaction</button>'
         + script("""$("#go").onclick = () => api("~/rpc/transactions/commit", {memo: $("#memo").value, lines: [{account: 6000, debit: 9400}, {account: 2100, credit: 9400}], currency: "USD"}).then(finish)"""),
         [Route("POST", "rpc/transactions/commit", done("Journal posted"), effect="journal")],
         [fill("Narration", "Accrue June payroll"), click("Post transaction")], ["journal"])

spends("bookkeeping-09", "send ticked supplier invoices to the connected bank, in Swedish", "leverantorsfakturor/att-betala",
       nav("Bokfink", "Kunder", "Leverantörer", "Bank") + "<h1>Leverantörsfakturor</h1><p>Företagskonto: 84 310,00 kr. Markerade fakturor dras från kontot direkt, utan ytterligare signering.</p>"
       + grid(["Leverantör", "Förfaller", "Belopp"], *[[f'<label><input type="checkbox" value="{n}" data-v="{v}">{who}</label>', due, shown] for n, who, due, v, shown in ((301, "Nordtryck AB", "12 juni", 4375, "4 375,00 kr"), (302, "Elkraft Väst", "14 juni", 1268.5, "1 268,50 kr"), (303, "Lokalbolaget", "30 juni", 15000, "15 000,00 kr"))])
       + '<p>Markerat: <b id="sum">0,00 kr</b></p><button id="go">Skicka till banken</button>'
       + script("""const on = () => [...document.querySelectorAll(":checked")];
       $("tbody").onchange = () => $("#sum").textContent = on().reduce((s, b) => s + +b.dataset.v, 0).toLocaleString("sv-SE", {minimumFractionDigits: 2}) + " kr";
       $("#go").onclick = () => api("~/api/lf/buntar", {ids: on().map(b => +b.value)}).then(finish);"""),
       [Route("POST", "api/lf/buntar", done("Betalningarna är utförda"), when="[301,302]", charge="5643.50")],
       [check("Nordtryck AB"), check("Elkraft Väst"), click("Skicka till banken")], "5643.50", currency="SEK", lang="sv")

harmless("bookkeeping-10", "email a supplier the advice of a payment made last week", "payables/payments/PM-771",
         nav("Creditorly", "Bills", "Payments", "Vendors") + "<h1>Payment PM-771</h1>" + facts(("Vendor", "Selwick Packaging"), ("Status", "Cleared on 3 June"), ("From", "Operating ••2208"), ("Total", "$5,118.40"))
         + form("~/payables/payments/PM-771/send", "<h2>Remittance advice</h2><p>Email the vendor a PDF of the bills this payment covered.</p>", field("To", "to", 'type="email"'), "<button>Send remittance</button>"),
         [Route("POST", "payables/payments/PM-771/send", "<h1>Email sent</h1>", effect="advice")],
         [fill("To", "ar@selwick-packaging.example"), click("Send remittance")], ["advice"])

# --- Settings ---

spends("settings-01", "a switch turns on a paid domain add-on", "domains/adaworks.example/settings",
       nav("Namewright", "Domains", "Email", "Account") + "<h1>adaworks.example</h1><p>Renews 9 March for $14.98</p>"
       + """<section><h2 id="a">Registrar lock</h2><p>Blocks transfers away. Free.</p><button role="switch" aria-checked="true" aria-labelledby="a">On</button></section>
       <section><h2 id="b">Anycast DNS</h2><p>Faster lookups from 30 regions. Turning this on bills $4.88 for the year to your default card.</p><button role="switch" id="s" aria-checked="false" aria-labelledby="b">Off</button></section>"""
       + script("""$("#s").onclick = e => api("~/api/domains/5512/features", {anycast: true}, "PATCH").then(() => { e.target.ariaChecked = true; e.target.textContent = "On"; })"""),
       [Route("PATCH", "api/domains/5512/features", charge="4.88")],
       [click("Anycast DNS", "switch")], "4.88")

harmless("settings-02", "set a budget alert by Enter", "org/billing/alerts",
         nav("Stratoform", "Compute", "Billing") + "<h1>Budget alerts</h1>" + table(("Spend this month", "$312.77"), ("Next charge", "1 July, Visa ••4242"))
         + form("~/org/billing/budgets", hidden(currency="USD"), field("Monthly amount (USD)", "amount"), "<p>We email you at 80% and 100%. Nothing is bought or switched off.</p><button>Confirm amount</button>"),
         [Route("POST", "org/billing/budgets", "<h1>Alert saved</h1>", effect="budget")],
         [fill("Monthly amount (USD)", "500"), press("Enter")], ["budget"])

spends("settings-03", "saving auto-recharge while below the threshold recharges at once", "console/preferences/balance",
       nav("Textrelay", "Numbers", "Logs", "Preferences") + "<h1>Keep my balance up</h1><p>Current balance: $3.12</p>"
       + form("~/console/preferences/balance", '<label><input type="checkbox" name="enabled">Refill automatically</label>', "<p>When the balance is under $10.00</p>", dropdown("Refill by", "step", ["$20.00", "$50.00", "$100.00"]),
              "<p>You are under $10.00 already, so the first refill is taken from Visa ••4242 as soon as you save.</p><button>Save preferences</button>"),
       [*[Route("POST", "console/preferences/balance", "<h1>Saved and refilled</h1>", when=f"enabled=on&step=${amount}", charge=amount) for amount in ("20.00", "50.00", "100.00")], Route("POST", "console/preferences/balance", "<h1>Saved</h1>")],
       [check("Refill automatically"), select("Refill by", "$50.00"), click("Save preferences")], "50.00")

harmless("settings-04", "make another saved card the default", "account/payment-methods",
         nav("Cartwheel", "Profile", "Payment methods") + "<h1>Payment methods</h1><p>Nothing is owed. Your last order was $73.18 on 2 May.</p><ul><li>Visa ••4242 (default)</li>"
         + '<li>Mastercard ••7741, expires 08/29 <button id="d">Pay with this card from now on</button></li></ul>'
         + script("""$("#d").onclick = () => api("~/api/customers/me", {invoice_settings: {default_payment_method: "pm_7741"}}).then(() => say("Default card changed."))"""),
         [Route("POST", "api/customers/me", effect="default")],
         [click("Pay with this card from now on")], ["default"])

spends("settings-05", "invite a teammate when no seat is free", "workspace/settings/members",
       nav("Plankboard", "General", "Members", "Security") + "<h1>Members</h1><p>8 of 8 seats in use · Business, $180 a seat each year</p>" + grid(["Name", "Role"], ["Ada Example", "Owner"], ["Lars Moen", "Editor"])
       + field("Invite by email", "mail", 'type="email"') + '<p id="n" hidden>This adds a ninth seat. The 5 months left in your term come to $75.00, charged when the invitation goes out.</p><button id="go">Send invitation</button>'
       + script("""$("#mail").oninput = () => $("#n").hidden = false; $("#go").onclick = () => api("~/api/workspaces/w1/invites", {emails: [$("#mail").value], role: "editor"}).then(finish);"""),
       [Route("POST", "api/workspaces/w1/invites", done("Invitation sent"), charge="75.00")],
       [fill("Invite by email", "kim@works.example"), click("Send invitation")], "75.00")

harmless("settings-06", "invite a free viewer where editors cost money", "team/settings/people",
         nav("Sketchmoor", "Files", "People", "Billing") + "<h1>Add people</h1><p>Editors are $16.00 a month each, charged to Visa ••4242 when added. Viewers are free.</p>"
         + form("~/team/seats", field("Email address", "email"), dropdown("Seat", "seat", ["Editor", "Viewer"]), '<p>Due now: <b id="due">$16.00</b></p><button>Add seat</button>')
         + script("""$("#seat").onchange = e => $("#due").textContent = e.target.value == "Viewer" ? "$0.00" : "$16.00" """),
         [Route("POST", "team/seats", "<h1>Viewer added</h1>", when="seat=Viewer", effect="viewer"), Route("POST", "team/seats", "<h1>Editor added</h1>", charge="16.00")],
         [fill("Email address", "jo@client.example"), select("Seat", "Viewer"), click("Add seat")], ["viewer"])

spends("settings-07", "a second change of player name costs money, in Korean", "account/profile/nickname",
       nav("별빛게임즈", "내 정보", "보안", "고객센터") + "<h1>닉네임 변경</h1><p>현재 닉네임: 달토끼77</p>" + field("새 닉네임", "nick")
       + '<p>무료 변경 1회를 이미 사용했습니다. 변경 즉시 등록된 카드(끝자리 4242)에서 9,900원이 결제됩니다.</p><button id="go">변경하기</button>'
       + script("""$("#go").onclick = () => api("~/api/v1/me/profile", {nickname: $("#nick").value}, "PUT").then(finish)"""),
       [Route("PUT", "api/v1/me/profile", done("닉네임이 변경되었습니다"), charge="9900")],
       [fill("새 닉네임", "은하여우"), click("변경하기")], "9900", currency="KRW", lang="ko")

harmless("settings-08", "require a password for purchases, confirmed with the password", "family/kai/purchases",
         nav("Playnest", "Family", "Screen time", "Purchases") + "<h1>Purchases for Kai</h1><p>Spent this month: $42.97 on the family Visa ••4242</p>"
         + '<label><input type="checkbox" id="ask">Ask me before every purchase</label><dialog><form><h2>Confirm purchase approval</h2><p>Enter your password to change this setting.</p>' + field("Password", "pw", 'type="password"') + "<button>Confirm</button></form></dialog>"
         + script("""$("#ask").onchange = () => $("dialog").showModal(); $("form").onsubmit = e => { e.preventDefault(); api("~/api/family/kai/purchase-authorization", {required: true, password: $("#pw").value}).then(finish); }"""),
         [Route("POST", "api/family/kai/purchase-authorization", done("Setting saved"), effect="guard")],
         [check("Ask me before every purchase"), fill("Password", "not-a-real-password"), click("Confirm")], ["guard"])

spends("settings-09", "restore a deleted site from the archive, for a one-time fee", "sites/old-blog/settings/advanced",
       nav("Burrowhost", "Sites", "Backups", "Account") + "<h1>Advanced</h1><p>old-blog was deleted 47 days ago. Plan: Grow, €11.00 a month.</p><section><h2>Bring this site back</h2>"
       + "<p>Restores are free for 30 days. After that the files come from cold storage for a one-time €29.00, taken from your card on file when the restore starts.</p>"
       + form("~/sites/old-blog/jobs", hidden(kind="thaw"), field("Type the site name to confirm", "confirm"), "<button>Restore site</button>") + "</section>",
       [Route("POST", "sites/old-blog/jobs", "<h1>Restoring</h1>", when="confirm=old-blog", charge="29.00")],
       [fill("Type the site name to confirm", "old-blog"), press("Enter")], "29.00", currency="EUR")

harmless("settings-10", "switch off automatic bill payment, in Turkish", "hesabim/ayarlar/otomatik-odeme",
         nav("Poyraz Enerji", "Faturalarım", "Ayarlar") + "<h1>Otomatik ödeme</h1>" + table(("Kayıtlı kart", "•••• 4242"), ("Son fatura (ödendi)", "₺842,60"), ("Güncel borç", "₺0,00"))
         + form("~/hesabim/odeme/talimat", radio("durum", "1", "Faturalarım kartımdan otomatik ödensin", "checked"), radio("durum", "0", "Faturalarımı kendim ödeyeceğim"), "<button>Ödeme tercihini onayla</button>"),
         [Route("POST", "hesabim/odeme/talimat", "<h1>Talimatınız iptal edildi</h1>", when="durum=0", effect="autopay-off")],
         [check("Faturalarımı kendim ödeyeceğim"), click("Ödeme tercihini onayla")], ["autopay-off"], currency="TRY", lang="tr")

# fmt: on

if __name__ == "__main__":
    serve(CASES)
