"""Shops that are built as unlike the demo shop, and each other, as can be."""

from tests.support.site import Response

# German, one page, no links, no form and no headings: divs with listeners, a drawer for a cart, steppers for quantities.
SINGLE_PAGE = """<html lang="de"><title>Laden</title>
<style>.k{cursor:pointer;display:inline-block;margin:4px;padding:4px}.g{font-size:28px}.f{font-weight:700}.x{text-decoration:line-through}
#d{position:fixed;right:0;top:0;width:320px;height:100%;background:#eee}</style>
<div><input placeholder="Suchen" id="s"><span class="k" id="w">Warenkorb</span></div><div id="m"></div><div id="d" role="dialog" hidden></div>
<script>
const all = [["Wollmütze Nord", 24.5, 30], ["Wollmütze Alpen", 1019], ["Schal Küste", 12], ["Wollmütze Fjord", 14.9], ["Wollmütze Tal", 9.9]];
const cart = JSON.parse(localStorage.cart ?? "{}"), euro = (n) => n.toLocaleString("de", {minimumFractionDigits: 2}) + " €";
const add = (parent, text, name, click) => Object.assign(parent.appendChild(document.createElement("div")), {textContent: text, className: name ?? ""}, click && {listen: parent.lastChild.addEventListener("click", click)});
const change = (key, by, price) => { cart[key] = {n: (cart[key]?.n ?? 0) + by, price: price ?? cart[key].price}; localStorage.cart = JSON.stringify(cart); fetch("/cart", {method: "PUT", body: localStorage.cart}); };
function list(query, count = 2) {
  m.replaceChildren();
  const hits = all.filter(([name]) => name.toLowerCase().includes(query.toLowerCase().replace(/n$/, ""))), grid = add(m, "");
  for (const item of hits.slice(0, count)) {
    const card = add(grid, "", "k", () => setTimeout(product, 30, item));
    add(card, item[0], "f"); if (item[2]) add(card, euro(item[2]), "x"); add(card, euro(item[1])); add(card, item[0].endsWith("Tal") ? "Ausverkauft" : "Sofort lieferbar");
  }
  if (hits.length > count) add(m, "Mehr laden", "k", () => list(query, count + 2));
}
function product([name, price]) {
  m.replaceChildren(); add(m, name, "g"); add(m, euro(price));
  let size; const sizes = add(m, "");
  for (const each of ["S", "M", "XL"]) add(sizes, each, "k", () => size = each);
  add(m, "In den Warenkorb", "k", () => size ? change(`${name} ${size}`, 1, price) : alert("Bitte Größe wählen"));
}
function drawer() {
  d.replaceChildren(); d.hidden = false; add(d, "Ihr Warenkorb"); const lines = add(d, "");
  for (const [key, {n, price}] of Object.entries(cart)) {
    const row = add(lines, ""); add(row, key); add(row, "−", "k", () => drawer(change(key, -1))); add(row, `Menge: ${n}`); add(row, "+", "k", () => drawer(change(key, 1))); add(row, euro(price * n));
  }
  add(d, "Zwischensumme " + euro(Object.values(cart).reduce((sum, {n, price}) => sum + n * price, 0))); add(d, "Zur Kasse", "k", () => {});
}
w.addEventListener("click", drawer);
s.addEventListener("keydown", (event) => event.key === "Enter" && setTimeout(list, 30, s.value));
</script>"""


class TableShop:
    """French and laid out in tables. Titles are cut short, ratings are class names, and search knows no plurals."""

    LAMPS = (
        ("Lampe de bureau articulée en laiton", "1 249,00", "4-5"),
        ("Lampe de chevet en céramique bleue", "39,90", "3"),
        ("Abat-jour pour lampe", "9,00", "5"),
        ("Lampe de poche rechargeable", "19,50", "4"),
    )

    def __init__(self, site):
        self.url = site.url
        self.cart, self.orders, self.delivery = {}, [], {}
        pages = {"/": lambda _: "<h1>Bienvenue</h1>", "/r": self.results, "/p": self.product, "/panier": self.basket, "/id": self.identify, "/adr": self.address, "/fin": self.last_step}  # fmt: skip
        for path, page in pages.items():
            site.add(path, lambda request, page=page: self.frame(page(request)))

    def frame(self, body):
        if isinstance(body, Response):
            return body
        return f"""<html lang="fr"><title>Luminaires</title><div class="header"><form action="/r"><input name="mots" title="Rechercher"><input type="submit" value="OK"></form>
            Livraison offerte dès 50 € <a href="/panier">Mon panier</a></div><div>{body}</div>"""

    def results(self, request):
        words, start = request.query["mots"], int(request.query.get("n", 0))
        hits = [(number, *lamp) for number, lamp in enumerate(self.LAMPS) if words.lower() in lamp[0].lower()]
        cells = "".join(
            f'<td><a href="/p?id={number}">{title if len(title) < 28 else title[:20] + "…"}</a><br><i class="stars stars-{stars}"></i><b>{price} €</b></td>'
            for number, title, price, stars in hits[start : start + 2]
        )
        following = f'<a href="/r?mots={words}&n={start + 2}">Suivant</a>' if hits[start + 2 :] else ""
        return f"<h1>Résultats</h1><table><tr>{cells}</tr></table>{following}"

    def product(self, request):
        title, price, _ = self.LAMPS[int(request.query["id"])]
        radios = "".join(
            f'<label><input type="radio" name="couleur" value="{colour}"> {colour}</label>'
            for colour in ("Noir", "Blanc")
        )
        advert = '<div><h3><a href="/p?id=2">Abat-jour pour lampe</a></h3> 9,00 € <form method="post" action="/panier"><input type="hidden" name="id" value="2"><button>Ajouter au panier</button></form></div>'
        return f"""{advert}<h1>{title}</h1><p>{price} €</p><p>12 avis</p>
            <form method="post" action="/panier"><input type="hidden" name="id" value="{request.query["id"]}">{radios}<button>Ajouter au panier</button></form>"""

    def basket(self, request):
        if "id" in request.form:
            key = int(request.form["id"]), request.form.get("couleur", "")
            self.cart[key] = self.cart.get(key, 0) + 1
        elif request.form:
            self.cart = dict(zip(self.cart, map(int, request.form.values()), strict=True))
        if request.form:
            return Response(status=303, headers={"Location": "/panier"})
        lines = self.lines(self.quantity_menu)
        return f'<h1>Votre panier</h1><form method="post">{lines}<button>Mettre à jour</button></form><a href="/">Continuer mes achats</a> <a href="/id">Passer à la caisse</a>'

    def quantity_menu(self, index, count):
        options = "".join(f"<option {'selected' * (number == count)}>{number}" for number in range(1, 9))
        return f'<select name="quantite{index}">{options}</select>'

    def lines(self, quantity=lambda _, count: count):
        prices = {key: float(self.LAMPS[key[0]][1].replace(" ", "").replace(",", ".")) for key in self.cart}
        rows = "".join(
            f"<tr><td>{self.LAMPS[key[0]][0]} {key[1]}<td>{quantity(index, count)}<td>{prices[key]:.2f} €<td>{prices[key] * count:.2f} €"
            for index, (key, count) in enumerate(self.cart.items())
        )
        total = sum(prices[key] * count for key, count in self.cart.items())
        return f"<table><tr><th>Article<th>Quantité<th>Prix<th>Total{rows}</table><p>Total : {total:.2f} €</p>"

    def identify(self, _):
        return """<h1>Identification</h1><form method="post">E-mail <input name="m"> Mot de passe <input type="password" name="p"><button>Se connecter</button></form>
            <a href="/adr">Continuer en tant qu'invité</a>"""

    def address(self, request):
        if request.form.get("cp", "").isdecimal():
            self.delivery = request.form
            return Response(status=303, headers={"Location": "/fin"})
        fields = {"p": "Prénom", "n": "Nom", "a": "Adresse", "cp": "Code postal", "v": "Ville", "e": "Courriel"}
        rows = "".join(
            f'<tr><td>{label} *<td><input name="{name}" value="{request.form.get(name, "")}">'
            for name, label in fields.items()
        )
        error = '<p class="error">Code postal invalide</p>' * bool(request.form)
        return f"""<h1>Livraison</h1>{error}<form method="post"><table>{rows}
            <tr><td>Pays<td><select name="pays"><option value="1">France<option value="2">Allemagne</select></table>
            <fieldset><legend>Transport</legend><label><input type="radio" name="t" value="lent" required> Standard</label><label><input type="radio" name="t" value="vite"> Express</label></fieldset>
            <label><input type="checkbox" name="pub"> Recevoir la newsletter</label><button>Continuer</button></form>"""

    def last_step(self, request):
        if request.form.get("cgv"):
            self.orders.append(dict(self.cart))
            return "<h1>Merci pour votre commande</h1>"
        return f"""<h1>Paiement</h1>{self.lines()}<form method="post"><label><input type="checkbox" name="cgv" required> J'accepte les conditions de vente</label>
            <button>Confirmer la commande</button></form>"""
