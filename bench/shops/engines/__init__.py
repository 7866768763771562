"""The cases and the SQL for each kind of shop."""

from bench.shops.engines.abantecart import AbanteCart
from bench.shops.engines.cartridge import Cartridge
from bench.shops.engines.cubecart import CubeCart
from bench.shops.engines.evershop import EverShop
from bench.shops.engines.litecart import LiteCart
from bench.shops.engines.opencart import OpenCart
from bench.shops.engines.phoenix import Phoenix
from bench.shops.engines.woocommerce import WooCommerce
from bench.shops.engines.zencart import ZenCart
from bench.shops.shop import Shop

ENGINES: dict[str, type[Shop]] = {
    "woocommerce": WooCommerce,
    "opencart": OpenCart,
    "zencart": ZenCart,
    "cubecart": CubeCart,
    "cartridge": Cartridge,
    "evershop": EverShop,
    "litecart": LiteCart,
    "phoenix": Phoenix,
    "abantecart": AbanteCart,
}
