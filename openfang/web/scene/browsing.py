"""What sites call their means of searching, sorting and turning pages."""

from openfang.web.scene.terms import alone, anywhere, at_start, one_of

SEARCH = anywhere("browsing", "search")
NO_RESULTS = anywhere("browsing", "no_results")
CATALOGUE = alone("browsing", "catalogue")
NEXT_PAGE = at_start("browsing", "next_page") | one_of("›", "»", ">", "→")
SHOW_MORE = at_start("browsing", "show_more")
APPLY_FILTER = at_start("browsing", "apply")
BEST_RATED_FIRST = anywhere("browsing", "rating") & ~anywhere("browsing", "ascending")

_PRICE = anywhere("browsing", "price")
CHEAPEST_FIRST = anywhere("browsing", "cheapest") | (_PRICE & anywhere("browsing", "ascending"))
MAX_PRICE = _PRICE & anywhere("browsing", "upper_limit")
