"""A job returns why it is right, or raises `Failed` or `Wrong`."""

from collections.abc import Callable

from bench.shops.jobs import cart, order, price, replay, search, watch
from bench.shops.trial import Trial

JOBS: dict[str, Callable[[Trial], str]] = {
    "search": search.run,
    "price": price.run,
    "cart": cart.run,
    "order": order.run,
    "replay": replay.run,
    "watch": watch.run,
}

# Each group gets a new home, so that one job's cart is not in another's way.
JOBS_BY_HOME = (("search", "price"), ("cart",), ("order", "replay"), ("watch",))
