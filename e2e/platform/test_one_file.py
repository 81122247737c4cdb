"""pyrules.html is the whole app, with nothing beside it."""

import shutil

from playwright.sync_api import expect

from e2e.platform.steps import button, result, roll


def test_it_is_under_8_mb(dist):
    assert (dist / "pyrules.html").stat().st_size < 8_000_000


def test_it_plays_and_saves_alone_on_a_disk(dist, tmp_path, start_browser, open_page):
    copy = tmp_path / "my dice.html"
    shutil.copy(dist / "pyrules.html", copy)
    with start_browser() as context:
        context.set_offline(True)
        page = open_page(url=copy.as_uri(), context=context)
        shown = roll(page)
    with start_browser() as context:
        expect(result(open_page(url=copy.as_uri(), context=context))).to_have_text(shown)


def test_a_copy_that_was_cut_short_says_so(dist, tmp_path, open_page):
    copy = tmp_path / "pyrules.html"
    copy.write_bytes((dist / "pyrules.html").read_bytes()[:4_000_000])
    expect(open_page(url=copy.as_uri(), ready=False).get_by_text("cut short")).to_be_visible()


def test_index_html_opened_from_disk_leads_to_it(dist, open_page, wait_ready):
    page = open_page(url=(dist / "index.html").as_uri(), ready=False)
    page.wait_for_url("**/pyrules.html")
    wait_ready(page)
    roll(page)


def test_the_hosted_page_offers_it(page, dist):
    button(page, "Change game").tap()
    with page.expect_download() as download:
        page.get_by_role("link", name="one file").tap()
    assert download.value.path().read_bytes() == (dist / "pyrules.html").read_bytes()


def test_it_carries_the_licences(dist, open_page):
    page = open_page(url=(dist / "pyrules.html").as_uri())
    button(page, "Change game").tap()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Licences").tap()
    expect(popup.value.locator("body")).to_contain_text("Mozilla Public License")
