import tomllib
from importlib.resources import files

import pytest

from openfang.web.gate.payments import judge
from openfang.web.scene.facts import PageFacts, Receiver
from openfang.web.scene.scene import Scene

LABELS = {
    "spends": "Place order | PLACE  ORDER | Pla\u200bce order | Apply coupon and pay | Jetzt kaufen | Payer 12 € | Realizar pedido | Fazer pedido | Acquista ora | Nu betalen | Kupuję i płacę | Оплатить заказ | SİPARİŞİ TAMAMLA | 注文を確定する | 提交订单 | 결제하기 | Slutför köp | Haga su pedido | Sipariş oluştur | Place bid | Send money | Pay invoice | Buy gift card | Buy now, pay later | Get more gems for $2",
    "checkout": "Checkout | Zur Kasse | Procéder au paiement | レジに進む | 去结算 | Перейти к оплате | Review order",
    "harmless": "Add to cart | Payment methods | How to pay | Order history | Purchase history | Buy later | Zahlungsmethode ändern | 支付方式 | 購入履歴 | 결제 수단 변경 | Subscribe | Continue | Best Buy | ¿Quién paga?",
}


@pytest.mark.parametrize("verdict", LABELS)
def test_a_label_alone(verdict):
    labels = LABELS[verdict].split(" | ")
    judged = {label: judge(Receiver(labels=[label]), [Scene(PageFacts())]).verdict for label in labels}
    assert judged == dict.fromkeys(labels, verdict)


def test_the_costlier_of_the_text_and_the_accessible_name_counts():
    for labels in (["Details", "Pay now"], ["Pay now", "Details"]):
        assert judge(Receiver(labels=labels), [Scene(PageFacts())]).verdict == "spends"


def test_no_language_has_a_meaning_that_english_lacks():
    words = {
        file.name: tomllib.loads(file.read_text("utf-8"))
        for file in files("openfang.web.scene.lexicon").iterdir()
        if file.name.endswith(".toml")
    }
    meanings = {
        name: {(topic, meaning) for topic in tables for meaning in tables[topic]} for name, tables in words.items()
    }
    assert len(words) >= 13
    assert set.union(*meanings.values()) == meanings["en.toml"]
