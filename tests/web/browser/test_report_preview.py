"""The preview of the report that Fix offers."""

import numpy as np
from playwright.sync_api import expect
from screens import SAMPLES, assert_accessible, dialog, press, send_photo, until

from companion.reports import Report
from companion.vision.pictures import decode_picture


def corner_is_blank(page):
    """In the file that Save gives."""
    with page.expect_download() as download:
        press(page, "Save the file")
    picture = decode_picture(Report.from_bytes(download.value.path().read_bytes()).jpegs[0])
    return np.ptp(picture[:48, :48], axis=(0, 1)).max() <= 2


def test_the_preview_is_blanked_and_a_tap_or_a_button_shows_more(home):
    page = home.laptop()
    send_photo(page, SAMPLES / "dice-3.jpg", "Read the dice")
    press(page, "Fix")
    press(page, "Dice that show 1: one more")
    press(page, "Finish fixing")
    press(page, "Make a report")
    status, narrow = dialog(page).locator("p[role=status]"), page.get_by_role("button", name="Show just the pieces")
    expect(status).to_contain_text("What lies away from the pieces is blanked")
    until(page, "document.querySelector('.report-pictures img').naturalWidth > 0")
    assert_accessible(page)
    assert corner_is_blank(page)

    page.get_by_role("img", name="Picture 1").click(position={"x": 9, "y": 9})
    expect(narrow).to_be_enabled()
    assert not corner_is_blank(page)
    narrow.click()
    expect(status).to_contain_text("What lies away from the pieces is blanked")
    assert corner_is_blank(page)

    for _ in range(3):
        with page.expect_response("**/show") as answer:
            press(page, "Show more")
        if answer.value.json()["whole"]:
            break
    expect(status).to_have_text("Nothing is blanked.")
    assert not corner_is_blank(page)
