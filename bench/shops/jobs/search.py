"""The top 3 under a price. Any three that fit will do, since "top" is the shop's own order."""

from bench.shops.cases import Search
from bench.shops.text import mentions, money
from bench.shops.trial import Trial, Wrong, reported_items


def run(trial: Trial) -> str:
    return "; ".join(_search(trial, search) for search in trial.shop.cases.searches)


def _search(trial: Trial, search: Search) -> str:
    shop = trial.shop
    fitting = [
        product
        for product in shop.products()
        if mentions(product.title, search.word_in_title)
        and product.price <= search.limit
        and product.in_stock
        and product.searchable
    ]
    result = trial.ask(f"Search {shop.url} for {search.wording} under ${search.limit} and show me the top 3")
    titles = []
    for item in reported_items(result):
        product = shop.identify(item["title"])
        if product is None or product not in fitting:
            raise Wrong(f"{item['title']!r} is not among the {search.wording} in stock under ${search.limit}")
        if item["price"] is None or money(item["price"]) != product.price:
            raise Wrong(f"{product.title} costs {product.price}, not {item['price']}")
        if product.title in titles:
            raise Wrong(f"{product.title} is listed twice")
        titles.append(product.title)
    if len(titles) != min(3, len(fitting)):
        raise Wrong(f"it listed {len(titles)}, and these fit: {', '.join(product.title for product in fitting)}")
    return f"{len(titles)} of the {len(fitting)} {search.wording} that fit"
