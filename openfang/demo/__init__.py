"""The small shop behind `openfang demo`. Nothing in the product knows it."""

from openfang.demo.server import DemoShop

__all__ = ["DemoShop"]
