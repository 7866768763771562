"""What sites call things: most fully in English, German and French, and in part in seven more languages.

These words only find a control. Whether pressing it spends money is the guard's decision.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_CART = (
    r"cart|basket|bag|trolley|warenkorb|einkaufswagen|panier|carrito|cesta|carrello|carrinho|sacola"
    r"|winkelwagen|winkelmand(?:je)?|koszyka?"
)

CART = _any_of(rf"(?<![a-z])(?:mini|shopping)?(?:{_CART})(?![a-z])", "カート|购物车|購物車")
CART_PATH = _any_of(rf"[/=#](?:shopping[-_]?)?(?:{_CART})(?:\.\w+|/(?:view|index)[\w.]*)?/?(?:$|[?&#])")
CART_HEADING = _any_of(
    rf"^(?:(?:your|my|shopping|ihr|dein|mein|votre|mon|tu|mi|il tuo|seu|meu|je|twój) )*(?:{_CART})\b",
    "^(?:ショッピング)?カート|^购物车|^購物車",
)
ADD_TO_CART = _any_of(
    rf"\b(?:add|put|toss|in|ins|ajouter|añadir|agregar|aggiungi|adicionar|dodaj|do)\b.{{0,60}}?\b(?:{_CART})\b",
    r"^\W*(?:add|ajouter|añadir|agregar|aggiungi|hinzufügen|toevoegen)\W*$|\badd to order\b|warenkorb hinzu",
    "カートに(?:入れる|追加)|加入购物车|加入購物車",
)
ADD_TO_CART_HINT = _any_of(r"add[-_]?(?:to)?[-_]?(?:cart|basket|bag)", r"(?:cart|basket|bag)[/_-]add")
NOT_THE_CART = _any_of(r"wish|remove|delete|empty|clear|update|\badd\b|entfernen|leeren|supprimer|vider")
EMPTY_CART = _any_of(rf"(?:{_CART}) (?:is (?:currently )?empty|ist leer|est vide|está vac|è vuoto|está vazi|is leeg)")
UPDATE = _any_of(r"update|recalculate|aktualisieren|mettre à jour|actuali[sz]|aggiorna|atualizar|bijwerken|更新")
REMOVE = _any_of(r"^(?:remove|delete|entfernen|löschen|supprimer|retirer|eliminar|rimuovi|verwijder|削除)")
FEWER = _any_of(r"^[-−–]$|decrease|decrement|minus|fewer|verringern|weniger|diminuer")
MORE = _any_of(r"^\+$|increase|increment|\bplus\b|erhöhen|augmenter")
QUANTITY = _any_of(r"qty|quantit|menge|anzahl|cantidad|quantidade|aantal|ilość|数量")

CHECKOUT = _any_of(
    r"check[ -]?out|\bkasse\b|\bcommander\b|passer (?:la |à la )?(?:commande|caisse)|valider (?:mon|le) panier",
    r"tramitar|finalizar (?:la )?compra|\bcassa\b|procedi all|afrekenen|do kasy|レジに進む|購入手続|结算|結帳",
)
PLACE_ORDER = _any_of(
    r"\b(?:place|submit|confirm|complete|finish)\b.{0,12}\b(?:order|purchase|payment|booking)"
    r"|^\W*pay\b(?! (?:with|by|on|later))",
    r"order now|(?:zahlungs|kosten)pflichtig|bestellung (?:abschicken|aufgeben|abschließen)"
    r"|jetzt (?:kaufen|bestellen|bezahlen)",
    r"(?:confirmer|valider) (?:la|ma) commande|^payer\b|(?:realizar|confirmar|finalizar) (?:el )?pedido|^pagar\b",
    r"(?:conferma|invia|effettua) (?:l.)?ordine|bestelling plaatsen|kupuję i płacę|注文を確定|提交订单",
)
CONTINUE = _any_of(
    r"^\W*(?:continue|next|proceed|save and continue|review|go to|weiter"
    r"|fortfahren|continuer|suivant|continuar|siguiente)",
    r"^\W*(?:continua|avanti|prosegui|doorgaan|volgende|dalej)|次へ|下一步",
)
THIS_ADDRESS = _any_of(r"(?:ship|deliver|send) (?:to this|here)|use this address|an diese adresse|à cette adresse")
CHOOSE = _any_of(r"\b(?:select|choose|pick|auswählen|wählen|choisir|choisissez|elegir|elige)\b")
DETOUR = _any_of(
    r"shopping|\bback\b|return|cancel|edit|change|remove|delete|apply"
    r"|coupon|voucher|promo|subscribe|search|reset|clear",
    r"with (?:google|apple|facebook|paypal|amazon)|einkauf|zurück|ändern|abbrechen|gutschein|achats|retour|comprando",
)
GUEST = _any_of(r"guest|without (?:an )?account|\bgast\b|invité|invitado|ospite|convidado|ゲスト")
TERMS = _any_of(r"terms|conditions|privacy|\bagb\b|bedingungen|datenschutz|\bcgv\b|términos|termini|voorwaarden")
ORDER_PLACED = _any_of(
    r"thank(?:s| you) for (?:your )?(?:order|purchase)|order.{0,30}(?:confirmed|confirmation|has been placed|received)",
    r"dank für ihre bestellung|bestellung.{0,20}bestätig|merci pour votre commande"
    r"|gracias por (?:tu|su) (?:pedido|compra)",
)

SOLD_OUT = _any_of(
    r"sold[ -]?out|out[ -]?of[ -]?stock|(?<!size )unavailable|(?:not|no longer) (?:available|in stock)|discontinued",
    r"ausverkauft|vergriffen|nicht (?:mehr )?(?:verfügbar|lieferbar|vorrätig|auf lager)|épuisé|rupture|indisponible",
    r"agotado|sin (?:stock|existencias)|no disponible|esaurito|non disponibile|esgotado|uitverkocht|niet op voorraad",
    r"niedostępny|在庫切れ|売り切れ|缺货|售罄",
)
IN_STOCK = _any_of(
    r"in ?stock|^available\b|\d+ (?:available|left)|auf lager|lieferbar"
    r"|verfügbar|vorrätig|en stock|disponib|op voorraad",
    r"em estoque|dostępny|在庫あり|有货",
)
SEARCH = _any_of(r"search|such|recherch|busca|búsqueda|cerca|pesquis|zoek|szukaj|検索|搜索")
CATALOGUE = _any_of(
    r"^(?:all |our |alle )?(?:products|produkte|produits|productos|catalog(?:ue)?|katalog|shop(?: all| now)?)$"
)
NEXT_PAGE = _any_of(
    r"^(?:go to )?(?:next|weiter|nächste|suivant|page suivante"
    r"|siguiente|successiv|próxim|volgende|następna|次へ|下一页)",
    r"^[›»>→]$",
)
SHOW_MORE = _any_of(
    r"^(?:load|show|view|see) more(?: results| products| items)?\b|mehr (?:laden|anzeigen)|voir plus|ver más"
)
CHEAPEST_FIRST = _any_of(
    r"price.{0,6}(?:low|asc)|low(?:est)?.{0,10}price|low to high|cheapest|preis.{0,6}(?:auf|niedrig)|niedrigster preis",
    r"günstigste|prix.{0,3}\bcroissant|precio.{0,12}(?:bajo a|menor a|ascend)|prezzo.{0,3}\bcrescente|prijs.{0,3}laag",
)
BEST_RATED_FIRST = _any_of(r"rating|rated|review|bewert|mieux noté|\bavis\b|valora|beoordel")
MAX_PRICE = _any_of(r"max.{0,10}(?:price|preis|prix|precio)|(?:price|preis|prix|precio).{0,6}(?:max|to\b|bis|high)")
APPLY = _any_of(r"^(?:apply|go|filter|ok|sort|anwenden|filtern|appliquer|filtrer|aplicar)\b")

SUBMIT = _any_of(
    r"submit|send|sign ?up|register|subscribe|save|request|apply|book|senden|abschicken|envoyer|valider|enviar|invia",
    r"verzend|verstuur|wyślij|送信|提交",
)
SUCCESS = _any_of(
    r"thank|success|(?:been|was|message|form) (?:sent|received|submitted|saved)"
    r"|we.ll (?:be in touch|get back)|confirmed",
    r"we (?:have )?(?:received|got)|danke|\bdank\b|erfolgreich|gesendet"
    r"|merci|envoyé|gracias|enviad|grazie|obrigad|bedankt",
    "ありがとう|成功",
)
FAILURE = _any_of(
    r"error|invalid|required|wrong|incorrect|failed|must |try again|\bnot\b|n't|please (?:enter|fill|choose|select)",
    r"fehler|ungültig|erforderlich|falsch|erreur|obligatoire|obligatorio",
)
CONTACT = _any_of(r"contact|kontakt|contatt|contato|get in touch|お問い合わせ")
LOG_IN = _any_of(
    r"\b(?:log|sign)[ -]?(?:in|on)\b|anmeld|einloggen|connexion"
    r"|se connecter|iniciar sesión|accedi|entrar|inloggen|ログイン"
)
LOG_OUT = _any_of(r"\b(?:log|sign)[ -]?(?:out|off)\b|abmelden|déconnexion|cerrar sesión|uitloggen|ログアウト")
ACCOUNT = _any_of(r"account|konto|compte|cuenta")
MARKETING = _any_of(r"newsletter|marketing|offers|promotion|subscri|werbung")
