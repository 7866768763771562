"""Invented products."""

import re
from dataclasses import dataclass
from decimal import Decimal

SHOE_SIZES = ("8", "9", "10", "11")

# category: (title, price, rating, reviews, features)
_PRODUCTS = {
    "Keyboards": [
        ("Marlow Pro Mechanical Keyboard", "149.00", 4.8, 912, "Aluminium case, gasket mount, wireless"),
        ("Tern K2 Mechanical Keyboard", "89.99", 4.5, 2341, "Hot-swappable, RGB backlight, wireless"),
        ("Alder 75 Mechanical Keyboard", "74.50", 4.6, 655, "Walnut frame, tactile switches"),
        ("Pipit 61 Mechanical Keyboard", "59.99", 4.3, 1892, "60% compact, Bluetooth, hot-swappable"),
        ("Basalt TKL Mechanical Keyboard", "39.99", 4.4, 18453, "Tenkeyless, wired, clicky switches"),
        ("Sorrel Mini Mechanical Keyboard", "34.99", 3.9, 208, "Low profile, wired"),
        ("Wisp Membrane Keyboard", "19.99", 4.0, 530, "Quiet keys, spill resistant"),
    ],
    "Cables": [
        ("Loom USB-C Cable 1m", "9.99", 4.6, 5120, "Braided, 60 W"),
        ("Loom Thunderbolt USB-C Cable", "34.00", 4.7, 480, "40 Gbit/s, 240 W"),
        ("Loom USB-C Cable 2m", "13.99", 4.5, 3377, "Braided, 100 W"),
        ("Tern Coiled USB-C Cable", "18.50", 4.8, 264, "Aviator connector, 1.5 m"),
        ("Wisp USB-C Cable 30cm", "5.49", 4.1, 890, "Short, for power banks"),
        ("Loom HDMI Cable 2m", "11.99", 4.4, 1204, "4K at 120 Hz"),
    ],
    "Audio": [
        ("Hush Buds Pro", "179.00", 4.6, 7730, "Noise cancelling earbuds, 30 hours"),
        ("Case for Hush Buds Pro", "14.99", 4.2, 311, "Silicone, with a clip"),
        ("Hush Studio Headphones", "229.00", 4.7, 2950, "Over-ear, noise cancelling, wireless"),
        ("Pipit Wired Headphones", "45.00", 4.2, 618, "On-ear, foldable"),
    ],
    "Shoes": [
        ("Fell Carbon Running Shoes", "159.00", 4.7, 402, "Carbon plate, for race day"),
        ("Fell Tempo Running Shoes", "94.00", 4.4, 1130, "Light, 8 mm drop"),
        ("Fell Daily Running Shoes", "79.99", 4.5, 2806, "Cushioned, for every day"),
    ],
    "Kitchen": [
        ("Blue Mug", "12.00", 4.9, 96, "Stoneware, 350 ml"),
        ("Red Mug", "14.00", 4.7, 71, "Stoneware, 450 ml"),
    ],
}
_SOLD_OUT = {"Alder 75 Mechanical Keyboard"}
_SOLD_OUT_SIZES = {"Fell Tempo Running Shoes": ("10",), "Fell Daily Running Shoes": ("11",)}


@dataclass
class DemoProduct:
    title: str
    category: str
    price: Decimal
    rating: float
    reviews: int
    features: str
    in_stock: bool
    sizes: tuple[str, ...]
    sold_out_sizes: tuple[str, ...]

    @property
    def slug(self) -> str:
        return re.sub(r"\W+", "-", self.title.lower())

    def matches(self, query: str) -> bool:
        text = f"{self.title} {self.category} {self.features}".lower()
        return all(word.removesuffix("s") in text for word in re.findall(r"\w+", query.lower()))

    def can_ship(self, size: str) -> bool:
        return self.in_stock and size in (self.sizes or ("",)) and size not in self.sold_out_sizes


def new_catalogue() -> dict[str, DemoProduct]:
    """The products by slug."""
    products = [
        DemoProduct(
            title,
            category,
            Decimal(price),
            rating,
            reviews,
            features,
            in_stock=title not in _SOLD_OUT,
            sizes=SHOE_SIZES if category == "Shoes" else (),
            sold_out_sizes=_SOLD_OUT_SIZES.get(title, ()),
        )
        for category, rows in _PRODUCTS.items()
        for title, price, rating, reviews, features in rows
    ]
    return {product.slug: product for product in products}
