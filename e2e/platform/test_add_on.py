"""`--with` puts an add-on into the site, with all that it imports."""

from e2e.platform.steps import FROM_SNAPSHOT, LOOK, SNAPSHOT_MADE, ask
from tools.host import Host

EXPECTED = {"toml": 10, "xml": "die", "median": 2, "installer": "micropip"}


def test_an_add_on_works_on_a_first_visit_and_from_the_snapshot(add_on_dist, open_page, wait_ready):
    with Host(add_on_dist) as host:
        page = open_page(url=host.url)
        looks = [ask(page, LOOK)["values"]]
        page.evaluate(SNAPSHOT_MADE)
        for _ in range(2):
            page.reload()
            wait_ready(page)
            assert page.evaluate(FROM_SNAPSHOT)
            looks.append(ask(page, LOOK)["values"])
    assert len({look.pop("shared_random") for look in looks}) == 3
    assert looks == [EXPECTED] * 3


def test_an_add_on_is_in_the_one_file(add_on_dist, open_page):
    page = open_page(url=(add_on_dist / "pyrules.html").as_uri())
    assert ask(page, LOOK)["values"]["installer"] == "micropip"
