"""Makes the page's dice and ids repeatable, and sets a scene that several tests share."""

import pytest

from pyrules.core.dice import SECURE
from tests.app.page import CHANCE, Page


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    CHANCE.seed(1)
    monkeypatch.setattr(SECURE, "getrandbits", CHANCE.getrandbits)
    monkeypatch.setattr(SECURE, "randbytes", CHANCE.randbytes)


@pytest.fixture
def hit():
    """The GM's page and Vera's phone, which both offer her defence."""
    page = Page()
    phone = page.join("Vera")
    page.select("Night")
    page.tap("Attack")
    page.set("Target", page.id_of("Vera"))
    page.enter(9, 9, 9, 9)
    return page, phone
