"""The pages that teach, and those that mend and sum up, on a phone."""

import pytest

from tests.support.browser import PHONE


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(new_page, assert_accessible, scheme):
    page = new_page(**PHONE, color_scheme=scheme)

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url

    for path in ("/rules", "/dealing?number=617", "/paper"):
        page.goto(path)
        check()
    page.get_by_label("Each deal's count").fill("7 11 0 52")
    page.get_by_role("button", name="Book the evening").click()
    page.wait_for_selector(".chart")
    check()
    page.get_by_role("link", name="Edit deal 4").click()
    page.wait_for_selector("#deal-day")
    check()
