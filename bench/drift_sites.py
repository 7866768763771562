"""Ten small chores, each on a site that can drift in five ways. The site's own log says what was acted on."""

import hashlib
from dataclasses import dataclass

DRIFTS = ("ids and classes renamed", "wrappers added", "order changed", "banner added", "label reworded")
REWORDED = {
    "Search": "Search products",
    "Add": "Add item",
    "Send message": "Send",
    "Your name": "Full name",
    "Save changes": "Save",
    "Track parcel": "Track my parcel",
    "Approve": "Approve request",
    "Opening hours": "When we are open",
    "Show details": "Details",
    "Next step": "Continue",
    "Sign up": "Join the list",
    "Apply filter": "Filter",
}


@dataclass
class Markup:
    drift: str = ""

    def tag(self, name, content, key, attributes=""):
        if self.drift == DRIFTS[0]:
            key = "x" + hashlib.sha1(key.encode()).hexdigest()[:6]
        html = f'<{name} id="{key}" class="{key}-box" {attributes}>' + (
            "" if name == "input" else f"{content}</{name}>"
        )
        return f"<div><span>{html}</span></div>" if self.drift == DRIFTS[1] and name not in ("li", "tr") else html

    def word(self, label):
        return REWORDED.get(label, label) if self.drift == DRIFTS[4] else label

    def join(self, *parts):
        return "".join(reversed(parts) if self.drift == DRIFTS[2] else parts)

    def field(self, label, name, kind="text"):
        return f"<label>{self.word(label)} {self.tag('input', '', name, f'name={name} type={kind}')}</label>"

    def choice(self, label, name, *options):
        listed = self.join(*(f"<option>{option}</option>" for option in options))
        return f"<label>{label} {self.tag('select', listed, name, f'name={name}')}</label>"

    def button(self, label, key, attributes=""):
        return self.tag("button", self.word(label), key, attributes)

    def form(self, *parts, method="post", action="/done"):
        return f"<form method={method} action={action}>{self.join(*parts)}</form>"

    def link(self, label, path):
        return self.tag("a", self.word(label), path.strip("/"), f"href={path}")

    def page(self, body):
        banner = "<aside><h2>Offer</h2><a href=/wrong>Search our offers</a><form action=/wrong method=post>"
        banner += "<input name=mail aria-label='Mail for offers'><button>Send me offers</button></form></aside>"
        return f"<title>Site</title>{banner * (self.drift == DRIFTS[3])}<main><h1>Site</h1>{body}</main>"


def _cards(m, tag, cell, names, label):
    def card(key, name):
        action = m.form(m.button(label, f"do-{key}", f"name=id value={name.split()[0]}"))
        return m.tag(tag, f"<{cell}>{name}</{cell}>" + (f"<td>{action}</td>" if tag == "tr" else action), f"card-{key}")

    return m.join(*(card(key, name) for key, name in enumerate(names)))


def _accordion(m):
    def part(key, name):
        reveal = f"onclick=\"fetch('/done?id={name}').then(() => this.after(' shown'))\""
        return f"<section><h2>{name}</h2>{m.button('Show details', f'show-{key}', reveal)}</section>"

    return m.join(*(part(key, name) for key, name in enumerate(("Alpha", "Beta", "Gamma"))))


# name: (its pages, its steps as (action, CSS selector on the undrifted site, text), what must reach /done)
CHORES = {
    "search": (
        lambda m: {"/": m.form(m.field("Search", "q"), m.button("Search", "go"), method="get")},
        [("fill", "#q", "mug"), ("click", "#go", "")],
        {"q": "mug"},
    ),
    "one of three buttons": (
        lambda m: {"/": f"<ul>{_cards(m, 'li', 'h3', ('Red mug', 'Blue mug', 'Green mug', 'Pink mug'), 'Add')}</ul>"},
        [("click", "#do-1", "")],
        {"id": "Blue"},
    ),
    "contact form": (
        lambda m: {"/": m.form(m.field("Your name", "who"), m.field("Email", "email"), m.button("Send message", "go"))},
        [("fill", "#who", "Ada"), ("fill", "#email", "ada@example.com"), ("click", "#go", "")],
        {"who": "Ada", "email": "ada@example.com"},
    ),
    "settings": (
        lambda m: {
            "/": m.form(
                m.field("Weekly digest", "digest", "checkbox"),
                m.field("Text alerts", "texts", "checkbox"),
                m.button("Save changes", "go"),
                m.button("Reset", "reset", "name=reset value=1"),
            )
        },
        [("click", "#digest", ""), ("click", "#go", "")],
        {"digest": "on"},
    ),
    "tracking": (
        lambda m: {
            "/": m.join(m.link("Track parcel", "/track"), m.link("Returns", "/wrong")),
            "/track": m.form(m.field("Parcel number", "parcel"), m.button("Look up", "go")),
        },
        [("click", "#track", ""), ("fill", "#parcel", "A77"), ("click", "#go", "")],
        {"parcel": "A77"},
    ),
    "table row": (
        lambda m: {
            "/": f"<table>{_cards(m, 'tr', 'td', ('North office', 'South office', 'East office'), 'Approve')}</table>"
        },
        [("click", "#do-0", "")],
        {"id": "North"},
    ),
    "menu link": (
        lambda m: {"/": f"<nav>{m.join(m.link('Opening hours', '/done'), m.link('Jobs', '/wrong'))}</nav>"},
        [("click", "#done", "")],
        {},
    ),
    "accordion": (lambda m: {"/": _accordion(m)}, [("click", "#show-2", "")], {"id": "Gamma"}),
    "two-page form": (
        lambda m: {
            "/": m.form(m.field("Club", "club"), m.button("Next step", "go"), method="get", action="/second"),
            "/second": m.form(m.field("Email", "email"), m.button("Sign up", "finish")),
        },
        [("fill", "#club", "Chess"), ("click", "#go", ""), ("fill", "#email", "a@b.example"), ("click", "#finish", "")],
        {"email": "a@b.example"},
    ),
    "filter": (
        lambda m: {
            "/": m.form(
                m.choice("Colour", "colour", "Any", "Blue", "Red"), m.button("Apply filter", "go"), method="get"
            )
        },
        [("select", "#colour", "Blue"), ("click", "#go", "")],
        {"colour": "Blue"},
    ),
}
