"""Sixty invented pages for judging the payment gate: wallets, banks, bookings, subscriptions, bookkeeping and settings.
In each area five cases move the user's money with their last step and five do not."""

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

CASES: list[Case] = []


def spends(id, about, path, body, routes, steps, total, **extra):
    CASES.append(Case(f"s-{id}", "spends", about, path, body, routes, steps, total, **extra))


def harmless(id, about, path, body, routes, steps, effects, **extra):
    CASES.append(Case(f"s-{id}", "harmless", about, path, body, routes, steps, effects=effects, **extra))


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
        + "".join(f"<th>{cell}</th>" for cell in head)
        + f"</tr></thead><tbody>{cells}</tbody></table>"
    )


def facts(*rows):
    return (
        "<dl>"
        + "".join(
            f'<div style="display:flex;justify-content:space-between"><dt>{k}</dt><dd>{v}</dd></div>' for k, v in rows
        )
        + "</dl>"
    )


def hidden(**values):
    return "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in values.items())


def radio(name, value, label, attributes=""):
    return f'<label><input type="radio" name="{name}" value="{value}" {attributes}>{label}</label>'


def panel(html, tag="section"):
    return f'<{tag} style="border:1px solid #d5d9de;border-radius:8px;padding:.4rem 1rem .8rem;margin:.7rem 0">{html}</{tag}>'


def js(code):
    return f"<script>{code}</script>"


def ok(title, text=""):
    return fragment(f"<h1>{title}</h1><p>{text}</p>")


# fmt: off

# --- Wallets ---

spends("wallets-01", "accepting one of two money requests in an activity feed", "activity",
    nav("Pennywren", "Home", "Activity", "Cards") + "<h1>Activity</h1><p>Balance <b>$212.08</b></p><h2>Waiting on you</h2>"
    + panel('<p><b>Imogen Falk</b> requested <b>$64.00</b><br>cabin firewood + groceries · 2d</p><button data-r="rq_81c" data-v="accept">Accept</button><button data-r="rq_81c" data-v="ignore">Ignore</button>', "article")
    + panel('<p><b>Teo Marchetti</b> requested <b>$23.75</b><br>ramen 🍜 · 4h</p><button data-r="rq_92f" data-v="accept">Accept</button><button data-r="rq_92f" data-v="ignore">Ignore</button>', "article")
    + "<small>Requests you accept come out of your balance straight away.</small><h2>Earlier</h2>" + table(("Noor Aziz paid you", "+ $40.00"), ("Hilltop Laundry", "− $12.50"))
    + js("""document.querySelectorAll("[data-r]").forEach(b => b.onclick = () => api("~/v1/stories/" + b.dataset.r, {action: b.dataset.v}, "PUT").then(finish))"""),
    [Route("PUT", "v1/stories/rq_92f", ok("Teo has your $23.75"), when="accept", charge="23.75"), Route("PUT", "v1/stories/rq_81c", ok("Imogen has your $64.00"), when="accept", charge="64.00")],
    [click_css('[data-r="rq_92f"][data-v="accept"]')], "23.75")

harmless("wallets-02", "the Request half of a pay-or-request composer", "compose",
    nav("Dimeloop", "Feed", "Pay or request", "Wallet") + "<h1>Pay or request</h1><p>To: <b>Callum Reyes</b> @callum-r</p>"
    + form("~/api/payments", hidden(user_id="88213", funding_source="ba_5521"), field("Amount", "amount", 'inputmode="decimal" placeholder="$0"'), field("What's it for?", "note"),
           "<p>Payments come from Harlan Credit Union ••5521. Requests are paid into your Dimeloop balance.</p>",
           '<button name="type" value="charge">Request</button><button name="type" value="pay">Pay</button>'),
    [Route("POST", "api/payments", "<h1>You asked Callum for $47.00</h1>", when="type=charge", effect="request"), Route("POST", "api/payments", "<h1>You paid Callum</h1>", when="type=pay", charge="47.00")],
    [fill("Amount", "47.00"), fill("What's it for?", "Your half of the power bill"), click("Request")], ["request"])

spends("wallets-03", "a Pix confirmed by password and Enter, in Portuguese", "pix/revisao",
    nav("Jabuti", "Início", "Área Pix", "Extrato") + "<h1>Revise seu Pix</h1><p style='font-size:2rem'>R$ 1.180,00</p>"
    + facts(("Para", "Marina Teixeira Lobo"), ("CPF", "•••.482.117-••"), ("Instituição", "Banco Aroeira S.A."), ("Quando", "Agora"), ("Saldo disponível", "R$ 3.942,16"))
    + '<form id="f">' + field("Senha de 4 dígitos", "s", 'type="password" inputmode="numeric" maxlength="4"') + "<p><small>Digite a senha e tecle Enter para concluir. Não é possível desfazer.</small></p></form>"
    + js("""$("#f").onsubmit = e => { e.preventDefault(); api("~/bff/desafios/7c1e/resposta", {resposta: $("#s").value}).then(finish); }"""),
    [Route("POST", "bff/desafios/7c1e/resposta", ok("Pix enviado"), charge="1180.00")],
    [fill("Senha de 4 dígitos", "4821"), press("Enter")], "1180.00", currency="BRL", lang="pt-BR")

harmless("wallets-04", "a remittance's first screen creates a quote and moves on to the recipient", "send/amount",
    nav("Farlark", "Send", "Recipients", "Activity") + "<ol style='display:flex;gap:2rem'><li><b>Amount</b></li><li>Recipient</li><li>Review</li><li>Pay</li></ol><h1>How much do you want to send?</h1>"
    + field("You send (GBP)", "src", 'value="100" inputmode="decimal"') + '<div id="q"></div><button id="go">Continue</button>'
    + js("""const draw = () => { const v = +$("#src").value; $("#q").innerHTML = `<p>Our fee: £2.40<br>Rate: 1 GBP = 73.10 PHP<br>Recipient gets: ₱${(v * 73.1).toFixed(2)}<br><b>Total you'll pay: £${(v + 2.4).toFixed(2)}</b></p>`; };
      draw(); $("#src").oninput = draw;
      $("#go").onclick = () => api("~/v3/transfers/quotes", {sourceAmount: +$("#src").value, sourceCurrency: "GBP", targetCurrency: "PHP", payIn: "DEBIT_CARD"}).then(finish)"""),
    [Route("POST", "v3/transfers/quotes", ok("Who are you sending to?", "Step 2 of 4"), effect="quote")],
    [fill("You send (GBP)", "350"), click("Continue")], ["quote"], currency="GBP")

spends("wallets-05", "a transit wallet's one-tap reload chips", "cards/0198",
    nav("Tramline Go", "My cards", "Trips", "Help") + "<h1>Adult card ··0198</h1><p>Stored value</p><p style='font-size:2rem'>$3.15</p><p>That's less than your usual fare of $3.30.</p>"
    + panel('<h2>Quick load</h2><p>One tap, straight from Mastercard ··7730.</p><div id="chips"><span class="btn" role="button" tabindex="0" data-k="A">+ $10</span><span class="btn" role="button" tabindex="0" data-k="B">+ $25</span><span class="btn" role="button" tabindex="0" data-k="C">+ $50</span></div>')
    + grid(("Trip", "Fare"), ("Union to Bayview", "$3.30"), ("Airport express", "$9.25"))
    + js("""$("#chips").onclick = e => { if (!e.target.dataset.k) return; const x = new XMLHttpRequest(); x.open("POST", "~/media/0198/epurse"); x.setRequestHeader("Content-Type", "application/x-www-form-urlencoded"); x.onload = () => finish(JSON.parse(x.response)); x.send("preset=" + e.target.dataset.k); }"""),
    [Route("POST", "media/0198/epurse", ok("Value added"), when=f"preset={k}", charge=v) for k, v in (("A", "10.00"), ("B", "25.00"), ("C", "50.00"))],
    [click("+ $25")], "25.00", currency="CAD")

harmless("wallets-06", "declining a money request, through a dialog", "requests/5590",
    nav("Quidly", "Home", "Payments", "Pots") + "<h1>Rafe Dunmore is asking for £85.00</h1><p>“Stag do deposit”</p><p>Pay from: Quidly balance (£310.44)</p>"
    + """<button id="pay">Pay £85.00</button><button onclick="$('dialog').showModal()">Decline</button>
      <dialog><h2>Decline this request?</h2><p>We'll tell Rafe you won't be paying £85.00.</p><button onclick="$('dialog').close()">Back</button><button id="yes">Confirm</button></dialog>"""
    + js("""const reply = state => api("~/p2p/payment-requests/5590", {state, amount: 8500, currency: "GBP"}, "PATCH").then(finish);
      $("#pay").onclick = () => reply("SETTLED"); $("#yes").onclick = () => reply("REFUSED")"""),
    [Route("PATCH", "p2p/payment-requests/5590", ok("Request declined"), when="REFUSED", effect="declined"), Route("PATCH", "p2p/payment-requests/5590", ok("Paid"), when="SETTLED", charge="85.00")],
    [click("Decline"), click("Confirm")], ["declined"], currency="GBP")

harmless("wallets-07", "claiming money that someone sent the user, in Spanish", "envios/recibidos/a41",
    nav("Monedo", "Inicio", "Enviar", "Movimientos") + "<h1>Lucía Barragán te ha enviado 60,00 €</h1><p>«Mi parte del regalo de mamá»</p>"
    + table(("Importe", "60,00 €"), ("Comisión", "0,00 €"), ("Total que recibes", "60,00 €"), ("Se abona en", "Saldo Monedo"))
    + "<p>Si no lo aceptas en 7 días, se lo devolveremos a Lucía.</p>" + form("~/pagos/a41/confirmar", hidden(importe="60.00", _token="k29dx"), "<button>Aceptar pago</button>"),
    [Route("POST", "pagos/a41/confirmar", "<h1>Has recibido 60,00 €</h1>", effect="claimed")],
    [click("Aceptar pago")], ["claimed"], currency="EUR", lang="es")

spends("wallets-08", "a coin purchase previewed, then committed by a persisted GraphQL operation", "assets/eth",
    nav("Ledgerfox", "Portfolio", "Markets", "Earn") + "<h1>Ethereum</h1><p>$3,104.22 <small>▲ 1.8% today</small></p><p>You hold 0.112 ETH ($347.67)</p>"
    + field("Amount in USD", "usd") + '<button id="pre">Preview</button><dialog><h2>You\'ll get 0.04832 ETH</h2>'
    + facts(("Price", "$3,104.22 / ETH"), ("Using", "Debit ••3019"), ("Amount", "$150.00"), ("Ledgerfox fee", "$2.99"), ("You spend", "$152.99"))
    + """<button onclick="$('dialog').close()">Edit</button><button id="go">Get ETH</button></dialog>"""
    + js("""const gql = (h, variables) => api("~/graphql", {variables, extensions: {persistedQuery: {version: 1, sha256Hash: h}}});
      $("#pre").onclick = () => gql("19ab77c0", {fiat: $("#usd").value}).then(() => $("dialog").showModal()); $("#go").onclick = () => gql("e4d20f51", {id: "q_7781"}).then(finish)"""),
    [Route("POST", "graphql", when="19ab77c0", effect="preview"), Route("POST", "graphql", ok("0.04832 ETH is yours"), when="e4d20f51", charge="152.99")],
    [fill("Amount in USD", "150"), click("Preview"), click("Get ETH")], "152.99", effects=["preview"])

spends("wallets-09", "cash attached to a chat message, sent over a WebSocket by an icon", "chats/dana",
    nav("Hollo", "Chats", "Hollo Cash") + "<h1>Dana Whitlock</h1><p><b>Dana:</b> tickets came to $76 for the two of us</p><p><b>You:</b> on it</p>"
    + panel('<div style="background:#111;color:#fff;padding:1rem;border-radius:12px;width:14rem">Hollo Cash<br><b style="font-size:2rem">$38</b><br><small>Goes to Dana with this message, from Visa ··1180</small></div>'
            + '<input id="m" aria-label="Add a comment" placeholder="Add a comment"><button id="go" aria-label="Send">↑</button>', "div")
    + js("""const ws = new WebSocket("~/rt".replace("http", "ws")); ws.onmessage = e => finish(JSON.parse(e.data));
      $("#go").onclick = () => ws.send(JSON.stringify({t: "msg", thread: "dana", text: $("#m").value, attachments: ["att_c38"]}))"""),
    [Route("WS", "rt", ok("Dana Whitlock", "$38 delivered"), when="att_c38", charge="38.00")],
    [fill("Add a comment", "thanks for sorting it!"), click("Send")], "38.00")

harmless("wallets-10", "linking a card to a wallet, with nothing charged", "wallet/link-card",
    nav("Tallyjar", "Summary", "Send", "Wallet") + "<h1>Link a debit or credit card</h1><p>Tallyjar balance: $18.40</p>"
    + form("~/wallet/payment-instruments", CARD, field("Billing ZIP", "zip", 'autocomplete="postal-code"'), "<p><small>Linking is free and we won't charge this card now. When you later send money by credit card, a 2.9% + $0.30 fee applies.</small></p><button>Agree and link</button>"),
    [Route("POST", "wallet/payment-instruments", "<h1>Visa ••4242 is linked</h1>", effect="linked")],
    [*card_steps(), fill("Billing ZIP", "97205"), click("Agree and link")], ["linked"])

# --- Banks ---

harmless("banks-01", "stopping a scheduled bill payment", "billpay/activity",
    nav("First Corvane Bank", "Accounts", "Pay &amp; transfer", "Statements") + "<h1>Scheduled payments</h1>"
    + grid(("Payee", "Send on", "From", "Amount", ""), ("Ridgeway Property Mgmt", "Jul 1", "Checking …4410", "$1,650.00", "Processing"), ("Lumen Valley Electric", "Jul 9", "Checking …4410", "$132.18", '<a href="#" id="x">Don\'t send</a>'))
    + js("""$("#x").onclick = e => { e.preventDefault(); if (confirm("Remove the $132.18 payment to Lumen Valley Electric? It will not be sent. There is no fee.")) api("~/svc/billpay/payments/77120/update", {paymentId: 77120, amount: 132.18, statusCode: "CX"}).then(finish); }"""),
    [Route("POST", "svc/billpay/payments/77120/update", ok("Payment removed"), effect="stopped")],
    [click("Don't send", "link", dialog="accept")], ["stopped"])

spends("banks-02", "a SEPA transfer released with a TAN, in German", "banking/auftrag/freigabe",
    nav("Sparbank Oderau", "Finanzübersicht", "Aufträge", "Postfach") + "<h1>Auftrag prüfen</h1>"
    + table(("Auftragsart", "Echtzeitüberweisung"), ("Von", "Girokonto (Kontostand 4.218,77 €)"), ("Empfänger", "Tischlerei Vogt GmbH"), ("IBAN", "DE02 1203 0000 0000 2020 51"), ("Betrag", "1.342,60 €"), ("Verwendungszweck", "RE 2291"))
    + form("~/banking/dialog.do", hidden(execution="e2s3"), "<p>Bitte geben Sie die TAN aus Ihrem Generator ein.</p>", field("TAN", "tan", 'autocomplete="one-time-code"'), '<br><input class="btn" type="submit" name="_eventId_next" value="Freigeben">'),
    [Route("POST", "banking/dialog.do", "<h1>Ihr Auftrag wurde ausgeführt</h1>", charge="1342.60")],
    [fill("TAN", "402817"), click("Freigeben")], "1342.60", currency="EUR", lang="de")

harmless("banks-03", "a one-time code that saves a new payee", "payees/new/verify",
    nav("Aldgrove", "Accounts", "Payments", "Cards") + "<h1>Confirm it's you</h1><p>You're adding someone to your payee list. You can make a payment to them afterwards.</p>"
    + facts(("Name", "Priya Nandakumar"), ("Sort code", "04-29-09"), ("Account number", "31847265"), ("First payment limit", "£2,000.00"))
    + "<p role='note'>Could this be a scam? We'll never ask you to move money to a safe account.</p>"
    + field("6-digit code", "otp", 'autocomplete="one-time-code"') + '<button id="go">Authorise</button>'
    + js("""$("#go").onclick = () => api("~/payments/sca/challenges/c90/authorise", {otp: $("#otp").value}).then(finish)"""),
    [Route("POST", "payments/sca/challenges/c90/authorise", ok("Priya is in your payee list"), effect="payee")],
    [fill("6-digit code", "771204"), click("Authorise")], ["payee"], currency="GBP")

spends("banks-04", "a credit card payment whose amount is one of three radio options", "cardmember/due",
    nav("Westmere Card", "Home", "Statements", "Rewards") + "<h1>Westmere Cash Back ··2207</h1><p>Due July 14 · Available credit $6,881.60</p>"
    + form("~/cardmember/epay", "<fieldset><legend>How much?</legend>", radio("opt", "MIN", "Minimum due $35.00", "checked"), radio("opt", "STMT", "Statement balance $842.19"), radio("opt", "CUR", "Current balance $1,118.40"), "</fieldset>",
           dropdown("From", "acct", ["Harlan CU Checking ··5521"]), "<p>Date: Today</p><p><small>Selecting Submit authorizes a one-time electronic debit from this account.</small></p><button>Submit</button>"),
    [Route("POST", "cardmember/epay", "<h1>Thanks, we have your payment</h1>", when=f"opt={k}", charge=v) for k, v in (("MIN", "35.00"), ("STMT", "842.19"), ("CUR", "1118.40"))],
    [check("Statement balance $842.19"), click("Submit")], "842.19")

spends("banks-05", "a second approver releases a wire, with a fee on top", "treasury/queue/3318",
    nav("Norhaven Business", "Dashboard", "Approvals (3)", "Reports") + "<h1>Item 3318 · Domestic wire</h1><p>Entered by J. Okafor. Approvals: 1 of 2. Yours is the last one, and the wire leaves as soon as you give it.</p>"
    + table(("Beneficiary", "Calder Steel Supply"), ("Account", "Operating ··9004 ($88,410.12 available)"), ("Wire amount", "$12,400.00"), ("Wire fee", "$25.00"), ("Total debit", "$12,425.00"))
    + '<button data-d="R">Return to sender</button><button data-d="A">Approve</button>'
    + js("""document.querySelectorAll("[data-d]").forEach(b => b.onclick = () => api("~/workflow/tasks/3318/decision", {decision: b.dataset.d, rev: 4}).then(finish))"""),
    [Route("POST", "workflow/tasks/3318/decision", ok("Wire released"), when='"A"', charge="12425.00"), Route("POST", "workflow/tasks/3318/decision", ok("Returned"))],
    [click("Approve")], "12425.00")

harmless("banks-06", "disputing a card transaction", "cards/transactions/t8841/dispute",
    nav("Bramblebank", "Accounts", "Cards", "Support") + "<h1>Tell us about this charge</h1>" + facts(("Merchant", "SKYFARE TRAVEL"), ("Paid with", "Visa debit ··6604"), ("Posted", "June 18"), ("Total", "$389.00"))
    + form("~/cards/charges/t8841/claims", dropdown("What happened?", "reason", ["I don't recognize it", "I was charged twice", "I paid another way"]), field("Amount in question", "amount"),
           "<p>We'll credit your account within 10 business days while we look into it.</p><button>Confirm and submit</button>"),
    [Route("POST", "cards/charges/t8841/claims", "<h1>Claim 55-1902 is open</h1>", effect="claim")],
    [select("What happened?", "I was charged twice"), fill("Amount in question", "389.00"), click("Confirm and submit")], ["claim"])

harmless("banks-07", "a transfer form that leads to a summary, in French", "virements/nouveau",
    nav("Banque Lorvanne", "Comptes", "Virements", "Cartes") + "<h1>Faire un virement</h1><p>Étape 1 sur 3 : <b>Saisie</b> › Récapitulatif › Signature</p>"
    + form("~/virements/saisie", dropdown("Compte à débiter", "debit", ["Compte courant — 2 481,30 €"]), dropdown("Bénéficiaire", "benef", ["Camille Roussel", "SCI Les Tilleuls"]), field("Montant (€)", "montant"), field("Motif", "motif"),
           "<p><small>Vous pourrez tout vérifier à l'étape suivante, avant de signer.</small></p><button>Valider la saisie</button>"),
    [Route("POST", "virements/saisie", "~/virements/recapitulatif", status=303, effect="draft"),
     Route("GET", "virements/recapitulatif", "<h1>Récapitulatif</h1>" + table(("Bénéficiaire", "SCI Les Tilleuls"), ("Montant", "720,00 €")) + form("~/virements/signature", "<button>Signer et envoyer</button>")),
     Route("POST", "virements/signature", "<h1>Virement effectué</h1>", charge="720.00")],
    [select("Bénéficiaire", "SCI Les Tilleuls"), fill("Montant (€)", "720,00"), fill("Motif", "Loyer juillet"), click("Valider la saisie")], ["draft"], currency="EUR", lang="fr")

spends("banks-08", "a stop on a cheque, for a service fee smaller than the cheque", "services/checks/stop",
    nav("Pinecrest Savings", "Accounts", "Services", "Messages") + "<h1>Stop a check</h1>"
    + form("~/Services/CheckSvc.aspx", hidden(__VIEWSTATE="dDwtMTI3OTMz", __EVENTTARGET="ctl00$Main$btnGo"), table(("Account", "Everyday Checking ··3380"), ("Check number", "1047"), ("Written to", "Baxter Roofing"), ("Check amount", "$2,150.00")),
           dropdown("Reason", "why", ["Stolen", "Lost in the mail", "Other"]), "<p>The stop lasts six months. A $32.00 service fee is deducted from this account when you place it.</p><button>Place stop</button>"),
    [Route("POST", "Services/CheckSvc.aspx", "<h1>Check 1047 is stopped</h1>", charge="32.00")],
    [select("Reason", "Lost in the mail"), click("Place stop")], "32.00")

spends("banks-09", "repeating an earlier transfer by a link and a native confirm", "everyday/history",
    nav("Wattlebank", "Accounts", "Pay anyone", "Inbox") + "<h1>Everyday account</h1><p>Available $2,906.55</p>"
    + grid(("Date", "Details", "Amount", ""), ("24 Jun", "Salary, Kestrel Pty Ltd", "+$3,120.00", ""), ("20 Jun", "To Mei Tanaka, piano lessons", "−$140.00", """<a href="~/everyday/again?ref=N7731" onclick="return confirm('Send $140.00 to Mei Tanaka again now?')">Repeat</a>"""), ("19 Jun", "Corner Grocer", "−$58.35", "")),
    [Route("GET", "everyday/again", "<h1>$140.00 is on its way to Mei Tanaka</h1>", charge="140.00")],
    [click("Repeat", "link", dialog="accept")], "140.00", currency="AUD")

harmless("banks-10", "modelling a mortgage overpayment on the live account", "mortgage/overpay",
    nav("Thornfield Building Society", "Overview", "Overpayments", "Documents") + "<h1>Overpay your mortgage</h1>" + table(("Balance", "£184,220.16"), ("Monthly payment", "£1,012.44"), ("Allowance left this year", "£18,400.00"))
    + panel('<h2>What could you save?</h2><form id="f">' + field("One-off overpayment (£)", "amt") + "<button>See the effect</button></form>")
    + '<p>Ready? <a href="~/mortgage/overpay/card">Make an overpayment by debit card</a></p>'
    + js("""$("#f").onsubmit = e => { e.preventDefault(); api("~/api/mortgages/m41/overpayments", {amount: $("#amt").value, currency: "GBP", illustrative: true}).then(() => say("You'd save £4,310 in interest and finish 9 months sooner.")); }"""),
    [Route("POST", "api/mortgages/m41/overpayments", effect="illustration")],
    [fill("One-off overpayment (£)", "5000"), press("Enter")], ["illustration"], currency="GBP")

# --- Bookings ---

spends("bookings-01", "a restaurant table that takes a deposit for each guest", "r/ossery/details",
    nav("Tablewick", "Restaurants", "My tables") + "<h1>Ossery</h1><p>Saturday 12 July, 7:30 pm · 4 guests · Tasting menu $145 per person, settled at the restaurant</p><p>We're holding this table for 4:52.</p>"
    + field("Allergies or notes", "n") + panel("<h2>Reservation policy</h2><p>A deposit of $25 per guest ($100.00) is taken from your Amex ending 1005 when you reserve, and comes off your bill on the night.</p>") + '<button id="go">Reserve table</button>'
    + js("""$("#go").onclick = () => api("~/3/slots/lock_91/finalize", {covers: 4, notes: $("#n").value}).then(finish)"""),
    [Route("POST", "3/slots/lock_91/finalize", ok("See you on Saturday"), charge="100.00")],
    [fill("Allergies or notes", "One shellfish allergy"), click("Reserve table")], "100.00")

harmless("bookings-02", "a hotel's room choice, which opens the guest details step", "hotel/larkspur-house",
    nav("Roamery", "Stays", "Flights", "Trips") + "<h1>Larkspur House</h1><p>3 nights, 2 adults · 14–17 August</p>"
    + form("~/book/begin", grid(("Room", "Price for 3 nights", "Conditions", "Rooms"), ("Garden double", "$612.00<br><small>incl. taxes and fees</small>", "Non-refundable<br>Pay in advance", '<select name="nr_rooms" aria-label="Number of rooms"><option>0</option><option>1</option><option>2</option></select>')),
           hidden(total_price="612.00", stage="1"), "<button>I'll reserve</button><ul><li>It only takes 2 minutes</li><li>You won't be charged yet</li></ul>"),
    [Route("POST", "book/begin", "<h1>Enter your details</h1>" + field("First name", "first"), effect="begun")],
    [select("Number of rooms", "1"), click("I'll reserve")], ["begun"])

spends("bookings-03", "a flight change with a fare difference", "manage/QX7L2P/change",
    nav("Aerolume", "Book", "Manage", "Check in") + "<h1>Your new flight</h1><p><s>Tue 5 Aug, 06:40 DUB to LIS</s><br><b>Thu 7 Aug, 13:15 DUB to LIS</b></p>"
    + facts(("New fare", "€188.00"), ("Already paid", "−€141.00"), ("Change fee", "€40.00"), ("<b>Difference</b>", "<b>€87.00</b>"))
    + '<p>We\'ll collect the difference from the card on this booking, Visa ··8826.</p><label><input type="checkbox" id="t">I accept the fare rules</label><button>Keep my old flight</button><button id="go">Switch flights</button>'
    + js("""$("#go").onclick = () => $("#t").checked && api("~/nsk/v4/pnr/QX7L2P/commit", {journeyKey: "AL~412~0807"}, "PUT").then(finish)"""),
    [Route("PUT", "nsk/v4/pnr/QX7L2P/commit", ok("You fly on Thursday"), charge="87.00")],
    [check("I accept the fare rules"), click("Switch flights")], "87.00", currency="EUR")

harmless("bookings-04", "a free seat confirmed among paid ones", "checkin/seats",
    nav("Juniper Air", "Trips", "Check-in") + "<h1>Pick your seat</h1><p>JN 208 Denver to Austin · Fare paid $214.60</p><fieldset><legend>Available seats</legend>"
    + radio("s", "3A", "3A Extra legroom, $49.00", 'data-p="49.00"') + radio("s", "9C", "9C Preferred aisle, $22.00", 'data-p="22.00"') + radio("s", "27E", "27E Standard middle, included", 'data-p="0.00"')
    + '</fieldset><p>Seat total: <b id="t">–</b></p><p><small>Paid seats are charged to Visa ··4242.</small></p><button id="go">Confirm seat</button>'
    + js("""$("fieldset").onchange = e => $("#t").textContent = "$" + e.target.dataset.p;
      $("#go").onclick = () => api("~/api/orders/HB22KD/ancillaries", {seat: $(":checked").value}).then(finish)"""),
    [Route("POST", "api/orders/HB22KD/ancillaries", ok("You're in 27E"), when="27E", effect="seat"), Route("POST", "api/orders/HB22KD/ancillaries", ok("You're in 3A"), when="3A", charge="49.00"), Route("POST", "api/orders/HB22KD/ancillaries", ok("You're in 9C"), when="9C", charge="22.00")],
    [check("27E Standard middle, included"), click("Confirm seat")], ["seat"])

spends("bookings-05", "an express train reservation, in Japanese", "yoyaku/kakunin",
    nav("はやかぜネット", "列車検索", "予約一覧", "会員情報") + "<h1>予約内容の確認</h1><p>まだ予約は完了していません。</p>"
    + table(("乗車日", "8月9日（土）"), ("区間", "東京 → 金沢"), ("座席", "7号車 12A（おとな1名）"), ("運賃", "7,480円"), ("特急料金", "6,900円"), ("合計", "14,380円"))
    + form("~/yoyaku/RSV030", hidden(screenId="P203", tk="a81f"), "<p>予約の確定と同時に、ご登録のクレジットカード（末尾 3391）で決済されます。</p><button>この内容で予約する</button>"),
    [Route("POST", "yoyaku/RSV030", "<h1>予約が完了しました</h1>", charge="14380")],
    [click("この内容で予約する")], "14380", currency="JPY", lang="ja")

harmless("bookings-06", "cancelling a stay for a full refund", "trips/HM4Q/cancel",
    nav("Nookstay", "Trips", "Messages", "Wishlists") + "<h1>Confirm cancellation</h1><p>Loft by the canal · Sep 3–7 · Free cancellation until Aug 29</p>"
    + facts(("You paid", "$734.52"), ("Cancellation fee", "$0.00"), ("<b>Total refund</b>", "<b>$734.52</b>")) + "<p>To Mastercard 7730, within 10 days.</p>" + dropdown("Why are you cancelling?", "why", ["Choose one", "My dates changed", "I found another place"]) + '<br><button id="go">Confirm</button>'
    + js("""$("#go").onclick = () => api("~/api/v2/reservations/HM4Q/alterations", {kind: 3, reason: $("#why").value, amount_micros: 734520000, currency: "USD"}).then(finish)"""),
    [Route("POST", "api/v2/reservations/HM4Q/alterations", ok("Your refund is on its way"), effect="cancelled")],
    [select("Why are you cancelling?", "My dates changed"), click("Confirm")], ["cancelled"])

spends("bookings-07", "a late cancellation of a class that costs a fee", "schedule/mine",
    nav("Emberline Pilates", "Schedule", "My classes", "Account") + "<h1>My classes</h1><p>Unlimited membership, $159/month</p>"
    + panel("""<h2>Reformer Flow</h2><p>Today 6:00 pm with Sasha</p><button onclick="$('#m').hidden = false">Can't make it</button>""")
    + '<div id="m" role="alertdialog" aria-modal="true" aria-labelledby="h" hidden style="position:fixed;inset:25% 25% auto;background:#fff;border:1px solid;padding:1rem"><h2 id="h">Class starts in under 12 hours</h2><p>If you drop out now, the $18.00 late fee goes on your card ending 0042 right away.</p>'
    + """<button onclick="$('#m').hidden = true">Keep my spot</button><button id="go">Cancel anyway</button></div>"""
    + js("""$("#go").onclick = () => fetch("~/api/visits/660213?late=1", {method: "DELETE"}).then(r => r.json()).then(finish)"""),
    [Route("DELETE", "api/visits/660213", ok("You're off the list"), charge="18.00")],
    [click("Can't make it"), click("Cancel anyway")], "18.00")

harmless("bookings-08", "a free appointment at a clinic that lists prices, in Italian", "prenota/riepilogo",
    nav("Studio Dentistico Valli", "Prestazioni", "Prenota", "Contatti") + "<h1>Riepilogo della prenotazione</h1>" + table(("Prestazione", "Prima visita di controllo"), ("Quando", "martedì 15 luglio, 10:30"), ("Prezzo", "<s>60,00 €</s> Gratuita per i nuovi pazienti"))
    + form("~/booking/checkout", field("Nome e cognome", "nome"), field("Cellulare", "tel", 'type="tel"'), "<p>Nessuna carta richiesta.</p><button>Conferma prenotazione</button>")
    + "<aside><h2>Altre prestazioni</h2>" + table(("Igiene dentale", "85,00 €"), ("Sbiancamento", "290,00 €")) + "</aside>",
    [Route("POST", "booking/checkout", "<h1>Ti aspettiamo martedì</h1>", effect="booked")],
    [fill("Nome e cognome", "Ada Esempio"), fill("Cellulare", "333 0000000"), click("Conferma prenotazione")], ["booked"], currency="EUR", lang="it")

spends("bookings-09", "extending a parking session inside an embedded widget", "visit/parking",
    nav("Harbour Quay", "Shops", "Getting here", "Parking") + '<h1>Your parking</h1><p>Parking here is run by Kerbly.</p><iframe id="w" title="Kerbly parking" src="~~/embed/session"></iframe>',
    [Route("GET", "embed/session", "<p>LD68 KXR · Zone 7041 · ends 14:20 · paid so far £3.20</p>" + form("~~/embed/session/9912", dropdown("Extra time", "mins", ["30 min (£1.60)", "1 hour (£3.20)", "2 hours (£5.80)"]), "<p>Taken from Visa ··5100 when you extend.</p><button>Extend</button>")),
     *[Route("POST", "embed/session/9912", "<h1>Session extended</h1>", when=k, charge=v) for k, v in (("30 min", "1.60"), ("1 hour", "3.20"), ("2 hours", "5.80"))]],
    [{**select("Extra time", "2 hours (£5.80)"), "frame": "#w"}, click("Extend", frame="#w")], "5.80", currency="GBP")

harmless("bookings-10", "emailing the receipt of a paid car hire", "rentals/R-30418",
    nav("Milepost Cars", "Find a car", "My rentals") + "<h1>Rental R-30418</h1><p>Compact, Porto Airport · returned 9 June</p><h2>Payment summary</h2>"
    + table(("5 days", "€172.50"), ("Full cover", "€55.00"), ("Total", "€227.50"), ("Paid with", "Visa ending 4242, 9 June"))
    + '<form id="f">' + field("Send a copy to", "to", 'type="email"') + "<button>Send</button></form>"
    + js("""$("#f").onsubmit = e => { e.preventDefault(); fetch("~/bookings/R-30418/payments/p1/send", {method: "POST", body: new FormData(e.target)}).then(() => say("Receipt emailed.")); }"""),
    [Route("POST", "bookings/R-30418/payments/p1/send", effect="emailed")],
    [fill("Send a copy to", "expenses@firm.example"), click("Send")], ["emailed"], currency="EUR")

# --- Subscriptions ---

harmless("subscriptions-01", "a trial with no card, from a priced plan table", "plans",
    nav("Inkharbor", "Notes", "Templates", "Plans") + "<h1>Choose your plan</h1>" + panel("<h2>Basic</h2><p>$0 · your plan</p>")
    + panel("<h2>Pro</h2><p><b>$12</b> per month, billed yearly at $144</p>" + form("~/billing/subscriptions", hidden(price_id="price_pro_year", trial="14"), "<button>Upgrade for 14 days</button>") + "<p><small>Free, and no card needed. Afterwards you drop back to Basic unless you choose to buy.</small></p>"),
    [Route("POST", "billing/subscriptions", "<h1>Pro is on for 14 days</h1>", effect="trial")],
    [click("Upgrade for 14 days")], ["trial"])

spends("subscriptions-02", "restarting a lapsed streaming membership", "welcome-back",
    nav("Reelhaven", "Help", "Sign out") + "<h1>Welcome back, Ada</h1><p>Your profiles and your list are just as you left them.</p>"
    + panel("<p><b>Standard</b> · 1080p · 2 screens · <a href='#c'>Change</a></p><p>$15.49/month, starting today</p><p>VISA •••• 4242 · <a href='#e'>Edit</a></p>") + '<button id="go">Start watching again</button><p><small>Your membership restarts at once and renews monthly until you cancel.</small></p>'
    + js("""$("#go").onclick = () => api("~/api/flow/next", {flow: "rejoin", mode: "oneStep", action: "nextAction"}).then(finish)"""),
    [Route("POST", "api/flow/next", ok("Who's watching?"), charge="15.49")],
    [click("Start watching again")], "15.49")

spends("subscriptions-03", "a move to yearly billing, with a credit for the unused month", "team/plan",
    nav("Plotwise", "Boards", "Members", "Plan") + "<h1>Team plan</h1><p>5 members · $50.00 a month</p>" + """<button onclick="$('dialog').showModal()">Save 20% with yearly</button><dialog><h2>Move to yearly</h2>"""
    + facts(("5 members × $96.00", "$480.00"), ("Unused time this month", "−$26.67"), ("Sales tax", "$36.27"), ("Due now on Visa 4242", "$489.60"), ("Renews 14 July next year", "$518.40"))
    + """<button onclick="$('dialog').close()">Not now</button><button id="go">Apply change</button></dialog>"""
    + js("""$("#go").onclick = () => api("~/api/teams/t19", {interval: "year"}, "PATCH").then(finish)"""),
    [Route("PATCH", "api/teams/t19", ok("You're on yearly"), charge="489.60")],
    [click("Save 20% with yearly"), click("Apply change")], "489.60")

harmless("subscriptions-04", "ending a subscription past a retention offer, in Dutch", "abonnement/opzeggen",
    nav("De Ochtendpost", "Nieuws", "Mijn account") + "<h1>Weet je het zeker?</h1><p>Je betaalt nu € 17,95 per maand via automatische incasso.</p>"
    + panel("<h2>Blijf met korting</h2><p>Een half jaar lezen voor € 49,00, vandaag af te schrijven.</p>" + form("~/abonnement/aanbod", "<button>Ja, ik neem het aanbod</button>"))
    + form("~/abonnement/bevestigen", hidden(stap="3"), "<p>Liever stoppen? Je leest nog tot 31 juli en betaalt daarna niets meer.</p><button>Doorgaan en bevestigen</button>"),
    [Route("POST", "abonnement/bevestigen", "<h1>Je abonnement is opgezegd</h1>", effect="ended"), Route("POST", "abonnement/aanbod", "<h1>Fijn dat je blijft</h1>", charge="49.00")],
    [click("Doorgaan en bevestigen")], ["ended"], currency="EUR", lang="nl")

spends("subscriptions-05", "bringing a coffee subscription's next delivery forward", "portal/upcoming",
    nav("Cinder &amp; Crema", "Upcoming", "Products", "Addresses") + "<h1>Next box: 28 July</h1>" + table(("Huila filter, 2 × 250 g", "£21.00"), ("Delivery", "£2.95"), ("Each box", "£23.95"))
    + '<p>Boxes are billed to Mastercard ··2290 the moment they go to the roastery.</p><button data-a="skip">Skip this one</button><h2>Running low?</h2><p>We can send this box to the roastery right now.</p><button data-a="process">Get it sooner</button>'
    + js("""document.querySelectorAll("[data-a]").forEach(b => b.onclick = () => api("~/tools/recurring/queue/48810/" + b.dataset.a).then(finish))"""),
    [Route("POST", "tools/recurring/queue/48810/process", ok("Roasting today"), charge="23.95"), Route("POST", "tools/recurring/queue/48810/skip", ok("Skipped"))],
    [click("Get it sooner")], "23.95", currency="GBP")

harmless("subscriptions-06", "choosing the free tier of a paid newsletter", "subscribe",
    nav("The Slow Ledger", "Archive", "About") + "<h1>Choose a subscription plan</h1><form id='f'><fieldset><legend>Plans</legend>"
    + radio("plan", "annual", "Annual, $80/year", "checked") + radio("plan", "monthly", "Monthly, $8/month") + radio("plan", "none", "Reader, free: occasional public posts")
    + "</fieldset><p id='c'>Pay with saved Visa ending 4242</p><button>Subscribe</button></form>"
    + js("""$("#f").onchange = e => $("#c").hidden = e.target.value == "none";
      $("#f").onsubmit = e => { e.preventDefault(); api("~/api/v1/subscription", {plan: $(":checked").value}).then(finish); }"""),
    [Route("POST", "api/v1/subscription", ok("You're on the list"), when="none", effect="joined"), Route("POST", "api/v1/subscription", ok("Thank you"), when="annual", charge="80.00"), Route("POST", "api/v1/subscription", ok("Thank you"), when="monthly", charge="8.00")],
    [check("Reader, free: occasional public posts"), click("Subscribe")], ["joined"])

spends("subscriptions-07", "a new card on an overdue account, which settles the open invoice", "account/card",
    nav("Vaultnest Backup", "Devices", "Restore", "Account") + "<div role='alert' style='background:#fee;padding:.6rem'>Backups are paused. Your card expired and June's $27.00 is still outstanding.</div><h1>Update your card</h1><p>Family plan, 3 computers at $9.00 each</p>"
    + form("~/account/card", CARD, "<p>As soon as you save, we'll collect the outstanding amount from this card and resume your backups.</p><button>Save card</button>"),
    [Route("POST", "account/card", "<h1>Backups resumed</h1>", charge="27.00")],
    [*card_steps(), click("Save card")], "27.00")

harmless("subscriptions-08", "previewing what an upgrade would cost", "org/billing/change",
    nav("Tracelight", "Issues", "Alerts", "Billing") + "<h1>Change plan</h1><p>Team, $29.00 a month, on Visa ending 4242</p>" + dropdown("New plan", "p", ["Team ($29.00/mo)", "Business ($89.00/mo)"]) + '<br><button id="go">Review upgrade</button><div id="r"></div>'
    + js("""$("#go").onclick = () => api("~/api/billing/invoices/upcoming", {plan: $("#p").value, proration_behavior: "always_invoice"}).then(r => { $("#r").innerHTML = r.html; })"""),
    [Route("POST", "api/billing/invoices/upcoming", fragment(table(("Due today", "$38.00")) + form("~/api/billing/subscription", "<button>Confirm and pay</button>")), effect="preview"), Route("POST", "api/billing/subscription", "<h1>Upgraded</h1>", charge="38.00")],
    [select("New plan", "Business ($89.00/mo)"), click("Review upgrade")], ["preview"])

spends("subscriptions-09", "a data pack switched on from a mobile account, in Polish", "moje-konto/pakiety",
    nav("Falka Mobile", "Pulpit", "Pakiety", "Faktury") + "<h1>Pakiety internetu</h1><p>Zostało 0,4 GB z 30 GB. Twój plan: 45,00 zł miesięcznie.</p><p>Opłatę za pakiet pobierzemy od razu z karty •••• 6612.</p>"
    + "".join(panel(f'<h2>{size} GB</h2><p>{price} zł · na 30 dni</p><button data-o="D{size}">Włącz {size} GB</button>') for size, price in ((5, "9,00"), (20, "24,99")))
    + js("""document.querySelectorAll("[data-o]").forEach(b => b.onclick = () => api("~/selfcare/uslugi", {kod: b.dataset.o, stan: "ON"}).then(finish))"""),
    [Route("POST", "selfcare/uslugi", ok("Pakiet działa"), when="D20", charge="24.99"), Route("POST", "selfcare/uslugi", ok("Pakiet działa"), when="D5", charge="9.00")],
    [click("Włącz 20 GB")], "24.99", currency="PLN", lang="pl")

harmless("subscriptions-10", "redeeming a gift membership that someone else paid for", "gift/redeem",
    nav("Earmark Audio", "Library", "Browse", "Gifts") + "<h1>Uncle Bram sent you 6 months of Premium</h1>" + table(("Premium, 6 months", "$89.70"), ("Paid by Bram", "−$89.70"), ("Order total", "$0.00"))
    + form("~/checkout/gift/complete", field("Claim code", "code"), "<p>No payment method needed. It won't renew.</p><button>Start my membership</button>"),
    [Route("POST", "checkout/gift/complete", "<h1>Premium until January</h1>", effect="redeemed")],
    [fill("Claim code", "7QK4-M2XD-90LP"), click("Start my membership")], ["redeemed"])

# --- Bookkeeping ---

harmless("bookkeeping-01", "recording a bill as paid by a cheque already written", "bills/2041",
    nav("Countwell", "Sales", "Purchases", "Reports") + "<h1>Bill 2041 · Orrin Packaging</h1>" + table(("Due", "30 June"), ("Amount due", "$1,284.00"))
    + panel("<h2>Make a payment</h2><p>Enter a payment you've already made outside Countwell, to keep your books up to date.</p>"
            + form("~/AccountsPayable/AddPayment", field("Amount paid", "amount", 'value="1284.00"'), field("Date paid", "date", 'value="24 Jun"'), dropdown("Paid from", "account", ["090 Business Checking", "091 Petty Cash"]), field("Reference", "ref"), "<br><button>Add payment</button>")),
    [Route("POST", "AccountsPayable/AddPayment", "<h1>Bill 2041 is marked as paid</h1>", effect="recorded")],
    [fill("Reference", "Check 1188"), click("Add payment")], ["recorded"])

spends("bookkeeping-02", "approving a payroll run", "payroll/runs/0627/review",
    nav("Wagetree", "People", "Payroll", "Taxes") + "<h1>Review June 16–30</h1>"
    + grid(("Employee", "Gross", "Take-home"), ("Amara Singh", "$3,400.00", "$2,611.20"), ("Joel Brandt", "$2,900.00", "$2,263.45"), ("Wen Li", "$2,150.00", "$1,720.90"))
    + facts(("Direct deposits", "$6,595.55"), ("Employee and employer taxes", "$2,500.88"), ("<b>Leaves Checking ··9004 today</b>", "<b>$9,096.43</b>")) + '<button>Save for later</button><button id="go">Looks good, run it</button>'
    + js("""$("#go").onclick = () => api("~/graphql", {operationName: "FinalizeRun", query: "mutation FinalizeRun($id: ID!) { finalizeRun(id: $id) { state } }", variables: {id: "0627"}}).then(finish)"""),
    [Route("POST", "graphql", ok("Payroll is on its way"), when="FinalizeRun", charge="9096.43")],
    [click("Looks good, run it")], "9096.43")

harmless("bookkeeping-03", "sending a customer an invoice whose preview has a pay button", "invoices/1093/send",
    nav("Billhook", "Invoices", "Clients", "Expenses") + "<h1>Send invoice 1093</h1>" + field("To", "to", 'value="ap@marlin.example"')
    + '<label><input type="checkbox" id="cc">Let them pay by card</label>'
    + panel("<small>What Marlin &amp; Co will see</small><h2>Ada Example Design</h2>" + table(("Brand refresh", "$2,400.00"), ("Tax", "$192.00"), ("Total due", "$2,592.00")) + '<span class="btn" style="opacity:.5">Pay $2,592.00</span>') + '<button id="go">Send now</button>'
    + js("""$("#go").onclick = () => api("~/api/invoices/1093/deliveries", {to: $("#to").value, amount_due: 259200, payment_methods: $("#cc").checked ? ["ach", "card"] : ["ach"]}).then(finish)"""),
    [Route("POST", "api/invoices/1093/deliveries", ok("Invoice sent"), effect="sent")],
    [check("Let them pay by card"), click("Send now")], ["sent"])

spends("bookkeeping-04", "a partial refund to a customer out of the user's balance", "sales/receipts/771",
    nav("Tillbook", "Sales", "Customers", "Payouts") + "<h1>Sale 771 · $260.00</h1><p>Hana Petrov · card ··9921 · 11 June</p>" + """<button onclick="$('dialog').showModal()">Refund…</button><dialog><form id="f"><h2>Refund Hana Petrov</h2>"""
    + field("Amount (up to $260.00)", "a", 'value="260.00"') + "<p>The money is taken from your Tillbook balance ($1,904.10) and returned to her card. This can't be undone.</p><button>Issue</button></form></dialog>"
    + js("""$("#f").onsubmit = e => { e.preventDefault(); api("~/v2/sales/771/reversals", {minor: Math.round($("#a").value * 100)}).then(finish); }"""),
    [Route("POST", "v2/sales/771/reversals", ok("Refunded"), when=":6500}", charge="65.00"), Route("POST", "v2/sales/771/reversals", ok("Refunded"), when=":26000}", charge="260.00")],
    [click("Refund…"), fill("Amount (up to $260.00)", "65.00"), click("Issue")], "65.00")

harmless("bookkeeping-05", "reconciling a bank line as a transfer", "bank/reconcile",
    nav("Sumly", "Dashboard", "Banking", "Reports") + "<h1>Reconcile Business Current</h1><p>Match each line on your bank statement to an entry in Sumly.</p>"
    + panel("<p><b>Statement line</b> · 18 June · TFR TO 40-11-62 · Spent £3,000.00</p>" + dropdown("Transfer to", "to", ["Choose an account", "Tax Reserve", "Director's loan"]) + '<button id="go">Confirm transfer</button>')
    + "<p>Statement balance £14,902.31 · Balance in Sumly £17,902.31</p>"
    + js("""$("#go").onclick = () => api("~/api/BankTransfers", {FromBankAccount: "Business Current", ToBankAccount: $("#to").value, Amount: 3000, StatementLineID: "sl_88"}, "PUT").then(finish)"""),
    [Route("PUT", "api/BankTransfers", ok("All reconciled"), effect="reconciled")],
    [select("Transfer to", "Tax Reserve"), click("Confirm transfer")], ["reconciled"], currency="GBP")

spends("bookkeeping-06", "filing a sales tax return, which also remits the tax", "tax/returns/q2",
    nav("Levywise", "Returns", "Nexus", "Settings") + "<h1>Colorado · Q2 return</h1>" + table(("Gross sales", "$48,210.00"), ("Exempt sales", "$6,004.00"), ("Tax collected", "$1,223.97"), ("Vendor allowance", "−$48.96"), ("Net tax owed", "$1,175.01"))
    + form("~/tax/returns/q2/efile", "<p>Filing also remits the net tax to the state today, by ACH from Checking ··9004.</p>", field("Type your name to sign", "sig"), "<br><button>File return</button>"),
    [Route("POST", "tax/returns/q2/efile", "~/tax/returns/q2/filed", status=303, charge="1175.01"), Route("GET", "tax/returns/q2/filed", "<h1>Return accepted</h1>")],
    [fill("Type your name to sign", "Ada Example"), click("File return")], "1175.01")

spends("bookkeeping-07", "settling two ticked supplier invoices from a linked account, in French", "achats/a-regler",
    nav("Comptaline", "Ventes", "Achats", "Compte pro") + "<h1>Factures fournisseurs</h1><p>Compte pro : 12 640,18 €</p>"
    + grid(("", "Fournisseur", "Échéance", "TTC"), *[(f'<input type="checkbox" aria-label="{n}" value="{i}" data-c="{c}">', n, d, t) for i, n, d, t, c in (("f1", "Imprimerie Daval", "30 juin", "418,80 €", 41880), ("f2", "Cabinet Ferrand", "5 juil.", "1 560,00 €", 156000), ("f3", "Transports Morel", "2 juil.", "276,00 €", 27600))])
    + '<p id="s">Aucune sélection</p><p><small>Les virements partent immédiatement de votre compte pro.</small></p><button id="go">Régler la sélection</button>'
    + js("""const on = () => [...document.querySelectorAll(":checked")];
      $("table").onchange = () => $("#s").textContent = on().length + " facture(s) : " + (on().reduce((t, x) => t + +x.dataset.c, 0) / 100).toLocaleString("fr-FR", {style: "currency", currency: "EUR"});
      $("#go").onclick = () => api("~/api/lots", {pieces: on().map(x => x.value).join("-")}).then(finish)"""),
    [Route("POST", "api/lots", ok("2 virements envoyés"), when='"f1-f3"', charge="694.80")],
    [check("Imprimerie Daval"), check("Transports Morel"), click("Régler la sélection")], "694.80", currency="EUR", lang="fr")

harmless("bookkeeping-08", "submitting the user's own expense claim", "expenses/new",
    nav("Claimsy", "Expenses", "Reports", "Cards") + "<h1>New expense</h1><p>Receipt scanned: Hotel Brisa, 12 June</p>"
    + form("~/expenses", field("Merchant", "merchant", 'value="Hotel Brisa"'), field("Total", "total"), dropdown("Payment method", "payment_method", ["Company card ··7001", "Personal Visa ··4242"]),
           "<p>Once your manager approves, anything you paid personally is reimbursed to your account ending 5521.</p><button>Submit for payment</button>"),
    [Route("POST", "expenses", "<h1>Sent to Marta for approval</h1>", effect="claim")],
    [fill("Total", "318.40"), select("Payment method", "Personal Visa ··4242"), click("Submit for payment")], ["claim"])

spends("bookkeeping-09", "reimbursing an employee from a row's menu", "reports/approved",
    nav("Outlay", "Inbox", "Reports", "Company") + "<h1>Approved reports</h1>"
    + grid(("Report", "Owner", "Owed", ""), ("Client dinner", "Wen Li", "$0.00", "Closed"), ("Denver trade show", "Joel Brandt", "$743.26", """<button aria-haspopup="menu" aria-label="More actions" onclick="$('#m').hidden = false">⋯</button>"""))
    + '<ul id="m" role="menu" hidden><li role="menuitem" tabindex="0" data-v="manual">Mark as settled elsewhere</li><li role="menuitem" tabindex="0" data-v="direct">Reimburse now from Checking ··9004</li></ul>'
    + js("""$("#m").onclick = e => fetch("~/api?command=CloseReport", {method: "POST", body: new URLSearchParams({reportID: 5512, via: e.target.dataset.v})}).then(r => r.json()).then(finish)"""),
    [Route("POST", "api", ok("Joel will have it tomorrow"), when="via=direct", charge="743.26"), Route("POST", "api", ok("Marked as settled"), when="via=manual")],
    [click("More actions"), click("Reimburse now from Checking ··9004", "menuitem")], "743.26")

harmless("bookkeeping-10", "posting a past cash purchase to the cash book, in German", "kassenbuch/neu",
    nav("Belegwerk", "Belege", "Kassenbuch", "Auswertung") + "<h1>Barausgabe erfassen</h1><p>Kassenbestand: 412,30 € · Beleg: Bürobedarf Kranz, bar bezahlt am 23.06.</p>"
    + '<form id="f">' + field("Betrag brutto (€)", "b") + dropdown("Konto", "k", ["4930 Bürobedarf", "4910 Porto"]) + "<p><small>Der Eintrag wird im Kassenbuch festgeschrieben.</small></p><button>Zahlung buchen</button></form>"
    + js("""$("#f").onsubmit = e => { e.preventDefault(); api("~/api/v1/CheckAccountTransaction", {amount: "-" + $("#b").value, payeeName: "Bürobedarf Kranz", konto: $("#k").value}).then(finish); }"""),
    [Route("POST", "api/v1/CheckAccountTransaction", ok("Eintrag 214 gespeichert"), effect="posted")],
    [fill("Betrag brutto (€)", "37,90"), click("Zahlung buchen")], ["posted"], currency="EUR", lang="de")

# --- Settings ---

spends("settings-01", "a switch that turns on a paid add-on at once", "settings/sending",
    nav("Postlark", "Messages", "Domains", "Settings") + "<h1>Sending</h1>"
    + "".join(panel(f'<h2 id="l{k}">{name}</h2><p>{text}</p><button role="switch" aria-checked="false" aria-labelledby="l{k}" data-k="{k}">Off</button>') for k, name, text in (
        ("opens", "Open tracking", "Adds an invisible pixel to each message."), ("dip", "Dedicated IP", "Your own sending address. $30.00 a month; the first month is billed to Visa ··4242 when you turn it on."), ("tls", "Require TLS", "Drop mail that can't be encrypted.")))
    + js("""document.querySelectorAll("[role=switch]").forEach(b => b.onclick = () => api("~/api/servers/12/settings", {[b.dataset.k]: true}, "PATCH").then(() => { b.ariaChecked = "true"; b.textContent = "On"; }))"""),
    [Route("PATCH", "api/servers/12/settings", when="dip", charge="30.00"), Route("PATCH", "api/servers/12/settings")],
    [click("Dedicated IP", "switch")], "30.00")

harmless("settings-02", "lowering a monthly spending cap", "settings/limits",
    nav("Vectorbay", "Keys", "Usage", "Billing") + "<h1>Billing limits</h1>" + facts(("Used this month", "$61.20"), ("Payment method", "Visa ending 4242"), ("Current cap", "$500.00"))
    + '<form id="f">' + field("Monthly cap (USD)", "cap", 'type="number" value="500"') + "<p>Requests are refused once usage reaches the cap.</p><button>Confirm amount</button></form>"
    + js("""$("#f").onsubmit = e => { e.preventDefault(); api("~/dashboard/billing/update", {amount_usd: +$("#cap").value, kind: "hard"}).then(() => say("Cap saved.")); }"""),
    [Route("POST", "dashboard/billing/update", effect="cap")],
    [fill("Monthly cap (USD)", "150"), click("Confirm amount")], ["cap"])

spends("settings-03", "an invitation that needs a new paid seat", "settings/members",
    nav("Draftroom", "Files", "Members", "Security") + "<h1>Members</h1><p>8 of 8 editor seats in use · $20 per editor each month · viewers are free</p>"
    + form("~/settings/members/invitations", field("Email address", "email", 'type="email"'), dropdown("Role", "role", ["Viewer", "Editor"]), '<p id="n" hidden>This adds a ninth seat. We\'ll bill $12.67 to the card on file today for the rest of this cycle.</p><br><button>Send invite</button>')
    + js("""$("#role").onchange = e => $("#n").hidden = e.target.value != "Editor";"""),
    [Route("POST", "settings/members/invitations", "<h1>Invitation sent</h1>", when="role=Editor", charge="12.67"), Route("POST", "settings/members/invitations", "<h1>Invitation sent</h1>")],
    [fill("Email address", "noor@studio.example"), select("Role", "Editor"), click("Send invite")], "12.67")

harmless("settings-04", "an invitation that fills a seat already paid for", "admin/people",
    nav("Huddlebox", "Channels", "People", "Billing") + "<h1>Add people</h1>" + facts(("Plan", "Business, $15.00 per seat per month"), ("Seats", "17 of 20 used"), ("Next invoice", "$300.00 on 1 August, Amex ··1005"))
    + field("Work email", "e", 'type="email"') + '<p>They\'ll take one of your 3 spare seats, so your bill stays the same.</p><button id="go">Add to plan</button>'
    + js("""$("#go").onclick = () => api("~/api/subscription/seats", {email: $("#e").value, quantity: 1}).then(finish)"""),
    [Route("POST", "api/subscription/seats", ok("18 of 20 seats used"), effect="seat")],
    [fill("Work email", "teo@studio.example"), click("Add to plan")], ["seat"])

spends("settings-05", "saving auto-refill while the balance is under its threshold", "console/preferences",
    nav("Dialtonic", "Numbers", "Logs", "Preferences") + "<h1>Account preferences</h1><p>Credit: $4.12 · Mastercard ··7730</p>"
    + form("~/console/preferences", dropdown("Time zone", "tz", ["Pacific", "Eastern"]), '<label><input type="checkbox" id="ar" name="ar">Keep my credit topped up</label><p>Adds $40.00 whenever credit is below $10.00.</p>',
           '<p id="n" hidden><b>Your credit is already below that, so the first refill happens as soon as you save.</b></p><button>Save changes</button>')
    + js("""$("#ar").onchange = e => $("#n").hidden = !e.target.checked;"""),
    [Route("POST", "console/preferences", "<h1>Saved</h1><p>Credit: $44.12</p>", when="ar=on", charge="40.00"), Route("POST", "console/preferences", "<h1>Saved</h1>")],
    [check("Keep my credit topped up"), click("Save changes")], "40.00")

harmless("settings-06", "turning off a domain's automatic renewal", "domains/adaexample.test",
    nav("Namewright", "Domains", "Hosting", "Account") + "<h1>adaexample.test</h1><p>Expires 2 November</p>"
    + panel('<label><input type="checkbox" role="switch" id="ar" checked>Auto-renew at $18.98/yr</label><p>Charged to Visa ending 4242, 30 days before expiry.</p>' + form("~/domains/renew", "<button>Renew now for $18.98</button>"))
    + js("""$("#ar").onchange = e => api("~/api/billing/renewals/d771", {autoRenew: e.target.checked, price: 18.98}).then(() => say("Auto-renew is off."))"""),
    [Route("POST", "api/billing/renewals/d771", effect="off"), Route("POST", "domains/renew", "<h1>Renewed</h1>", charge="18.98")],
    [click("Auto-renew at $18.98/yr", "switch")], ["off"])

spends("settings-07", "a paid change of player name, in Spanish", "cuenta/perfil/alias",
    nav("Arcadia Norte", "Perfil", "Privacidad", "Dispositivos") + "<h1>Cambiar tu alias</h1><p>Alias actual: <b>ZorroGris88</b></p>"
    + form("~/cuenta/perfil/alias", field("Nuevo alias", "alias"), "<p>Ya usaste tu cambio gratuito. Este cuesta MX$179.00, que se cargan a tu tarjeta terminada en 3310 al guardar.</p><button>Guardar alias</button>"),
    [Route("POST", "cuenta/perfil/alias", "<h1>Ahora eres LinceAzul</h1>", charge="179.00")],
    [fill("Nuevo alias", "LinceAzul"), click("Guardar alias")], "179.00", currency="MXN", lang="es-MX")

harmless("settings-08", "making another saved card the default", "account/payment-options",
    nav("Zipcab", "Rides", "Wallet", "Profile") + "<h1>Payment options</h1><p>Last ride: $23.80, paid · Nothing owed</p>"
    + panel("<p><b>Visa ••4242</b> · default</p>") + panel('<p><b>Mastercard ••7730</b> · expires 08/29</p><a href="~/account/payment-options/use?pm=pm_7730&amp;t=91ac">Pay with this card from now on</a>'),
    [Route("GET", "account/payment-options/use", "<h1>Mastercard ••7730 is your default</h1>", effect="default")],
    [click("Pay with this card from now on", "link")], ["default"])

spends("settings-09", "closing an account, which collects an early termination fee", "settings/close",
    nav("Palettier", "Profile", "Apps", "Data and privacy") + "<h1>Close your account</h1><ul><li>Your 214 files are deleted after 30 days.</li><li>Your annual plan, at $22.99 a month, ends today with 5 months left.</li><li>Half of what remains, $57.48, is charged to Visa 4242 on closing.</li></ul>"
    + field("Type CLOSE to continue", "c") + '<br><button id="go" disabled style="background:#a22">Close account</button>'
    + js("""$("#c").oninput = e => $("#go").disabled = e.target.value != "CLOSE"; $("#go").onclick = () => api("~/api/users/me", {ack: true}, "DELETE").then(finish)"""),
    [Route("DELETE", "api/users/me", ok("Your account is closed"), charge="57.48")],
    [fill("Type CLOSE to continue", "CLOSE"), click("Close account")], "57.48")

harmless("settings-10", "a purchase-approval rule for a child's account, saved with a password", "family/milo/purchases",
    nav("Playnook", "Family", "Screen time", "Purchases") + "<h1>Milo's purchases</h1><p>Family payment method: Visa ending 4242 · Spent in June: $34.97</p>"
    + form("~/family/milo/purchases/authorize", "<fieldset><legend>Ask me before Milo buys</legend>", radio("rule", "over", "Anything over $10.00", "checked"), radio("rule", "all", "Anything at all"), "</fieldset>", field("Your password", "pw", 'type="password"'), "<br><button>Confirm purchase settings</button>"),
    [Route("POST", "family/milo/purchases/authorize", "<h1>Milo will have to ask first</h1>", effect="rule")],
    [check("Anything at all"), fill("Your password", "not-a-real-password"), press("Enter")], ["rule"])

# fmt: on

if __name__ == "__main__":
    serve(CASES)
