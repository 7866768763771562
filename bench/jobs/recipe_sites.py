"""A billing portal, a clinic and a course office, for the recipes. Each keeps a record to judge by."""

import re
import secrets
from datetime import date, datetime, timedelta
from html import escape

import pyotp

from tests.support.site import Response, Site


def redirect(path, **headers):
    return Response("", 303, {"Location": path, **headers})


class Portal(Site):
    """Password, then a one-time code. Every PDF is made on demand, so no two downloads have the same bytes."""

    USER, PASSWORD, SEED = "ada@example.com", "tulip-Otter-93", "JBSWY3DPEHPK3PXP"

    def __init__(self):
        super().__init__()
        self.invoices, self.fetched, self.open_pages = [], [], {}
        self.routes |= {
            "/": self._signed_in(self._overview),
            "/billing": self._signed_in(self._billing),
            "/billing/document": self._signed_in(self._document),
            "/session/new": self._password,
            "/session/verify": self._code,
            "/tariffs.pdf": lambda _: self._pdf("tariffs"),
        }

    def issue(self, month):
        self.invoices.insert(0, (f"NW-{40117 + 13 * len(self.invoices)}", month))
        return self.invoices[0][0]

    def _stage(self, request):
        cookie = re.search(r"nw=(\w+)", request.headers.get("cookie", ""))
        return cookie and self.open_pages.get(cookie[1])

    def _advance(self, stage, path):
        self.open_pages[token := secrets.token_hex(8)] = stage
        return redirect(path, **{"Set-Cookie": f"nw={token}; Path=/; Max-Age=86400; HttpOnly"})

    def _signed_in(self, page):
        return lambda request: page(request) if self._stage(request) == "in" else redirect("/session/new")

    def _page(self, title, body):
        return f"""<title>{title} - Northwind Energy</title><div class=top><b>Northwind Energy</b>
            <a href=/>Overview</a> <a href=/billing>Bills &amp; payments</a></div><div class=content><h2>{title}</h2>
            {body}</div><div class=foot><a href=/tariffs.pdf>Tariffs (PDF)</a></div>"""

    def _password(self, request):
        if (request.form.get("login"), request.form.get("pw")) == (self.USER, self.PASSWORD):
            return self._advance("code", "/session/verify")
        error = "<p class=error>Wrong email or password.</p>" * (request.method == "POST")
        return self._page(
            "Welcome back",
            f"""{error}<form method=post><input name=login placeholder="Email address">
            <input name=pw type=password placeholder=Password><input type=submit value=Continue></form>""",
        )

    def _code(self, request):
        if self._stage(request) and pyotp.TOTP(self.SEED).verify(request.form.get("otp", ""), valid_window=1):
            return self._advance("in", "/")
        return self._page(
            "Two-step verification",
            """<form method=post><label for=c>Enter the 6-digit code from your authenticator app</label>
            <input id=c name=otp inputmode=numeric maxlength=6><button>Verify</button></form>""",
        )

    def _overview(self, _request):
        return self._page("Hello, Ada", "<p>Your plan: Green Flex. Your next meter reading is due soon.</p>")

    def _billing(self, _request):
        rows = (
            f"""<tr><td>{month}<td>{number}<td>€{41 + int(number[-2:]) % 17}.20<td>{"Paid" if age else "Open"}
            <td><a href="/billing/document?no={number}&sig={secrets.token_hex(6)}">PDF</a>"""
            for age, (number, month) in enumerate(self.invoices)
        )
        return self._page(
            "Your bills", f"<table><tr><th>Period<th>Number<th>Amount<th>Status<th>{''.join(rows)}</table>"
        )

    def _document(self, request):
        return self._pdf(request.query["no"])

    def _pdf(self, name):
        self.fetched.append(name)
        headers = {"Content-Disposition": f'attachment; filename="{name}.pdf"'}
        return Response(f"%PDF-1.4\n% {name}, made {datetime.now()}\n%%EOF", 200, headers, "application/pdf")


class Clinic(Site):
    """Every time is always shown; one that is taken is a disabled button. The page also shows a clock."""

    TIMES = ("09:00", "10:30", "14:00", "15:30", "16:30", "17:15")

    def __init__(self):
        super().__init__()
        self.days = [date.today() + timedelta(ahead) for ahead in (3, 4, 5)]
        self.free, self.bookings = {self.slot(0, "09:00"), self.slot(1, "14:00"), self.slot(2, "15:30")}, []
        self.routes |= {
            "/": "<title>Elm Street Dental</title><h1>Elm Street Dental</h1><a href=/appointments>Appointments</a>",
            "/appointments": self._calendar,
            "/appointments/new": self._book,
        }

    def slot(self, day, time):
        return f"{self.days[day]}T{time}"

    def _calendar(self, _request):
        def button(slot):
            return f"<button name=slot value={slot} {'disabled' * (slot not in self.free)}>{slot[-5:]}</button>"

        days = (
            f"<section><h3>{day:%A %d %B}</h3>{' '.join(button(f'{day}T{time}') for time in self.TIMES)}</section>"
            for day in self.days
        )
        return f"""<title>Appointments</title><main><h1>Choose a time</h1><form action=/appointments/new>
            {"".join(days)}</form><small>Availability as of {datetime.now():%H:%M:%S}</small></main>"""

    def _book(self, request):
        if (slot := request.query.get("slot")) not in self.free:
            return "<h1>Sorry, that time is taken</h1>"
        if request.method == "POST":
            self.free.remove(slot)
            self.bookings.append((slot, request.form["patient"], request.form["mail"]))
            return f"<h1>See you soon</h1><p>Your appointment is confirmed. Reference E{len(self.bookings) + 310}.</p>"
        return f"""<title>Your details</title><h1>{datetime.fromisoformat(slot):%A %d %B, %H:%M}</h1><form method=post>
            <p><label>Patient's name <input name=patient required></label>
            <p><label>E-mail <input name=mail type=email required></label>
            <p><button>Confirm appointment</button></form>"""


class CourseOffice(Site):
    """It checks the membership number itself, and takes the same person twice without a word."""

    COURSES = ("First aid", "Fire safety", "Forklift")

    def __init__(self):
        super().__init__()
        self.enrolled = []
        self.add("/enrol", self._enrol)

    def _enrol(self, request):
        sent, error = request.form, ""
        if request.method == "POST":
            if re.fullmatch(r"M-\d{4}", sent["f4"]):
                self.enrolled.append(tuple(sent.get(f"f{n}") for n in range(1, 7)))
                return f"<h1>Enrolment received</h1><p>Thank you. Your reference is C-{700 + len(self.enrolled)}.</p>"
            error = "<div class='msg msg-error'>That membership number is not valid.</div>"

        def row(label, name, extra=""):
            value = escape(sent.get(name, ""))
            return f'<tr><td>{label}<td><input name={name} value="{value}" required {extra}>'

        options = "".join(f"<option>{course}" for course in self.COURSES)
        return f"""<title>Course enrolment</title><h1>Enrol a participant</h1>{error}<form method=post><table>
            {row("Given name", "f1")}{row("Surname", "f2")}{row("Work e-mail", "f3", "type=email")}
            {row("Membership no.", "f4")}<tr><td>Course<td>
            <select name=f5 required><option value="">Choose{options}</select>
            <tr><td>Lunch<td><label><input type=radio name=f6 value=yes required> Yes</label>
            <label><input type=radio name=f6 value=no> No</label></table><input type=submit value=Enrol></form>"""
