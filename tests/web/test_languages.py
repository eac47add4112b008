"""Each device is answered in its own language."""

import pytest

from companion.web import cookies
from companion.web.encoding import language


@pytest.mark.parametrize(
    ("accepted", "chosen", "expected"),
    [
        ("", "", "en"),
        ("es-MX,en;q=0.8", "", "es"),
        ("ja,de;q=0.5,FR-ca;q=0.7", "", "fr"),
        ("pl;q=0,ja,*;q=0.1", "", "en"),
        ("de", "pl", "pl"),
        ("de", "../pl", "de"),
    ],
)
def test_the_choice_comes_before_the_browsers_wishes(dashboard, accepted, chosen, expected):
    headers = {"Accept-Language": accepted, "Cookie": f"{cookies.LANGUAGE}={chosen}"}
    with dashboard.app.test_request_context(headers=headers):
        assert language() == expected


def test_a_language_that_is_not_there_is_refused_in_the_devices_own(dashboard):
    answer = dashboard.app.test_client().post(
        "/api/language", json={"language": "xx"}, headers={"Accept-Language": "es"}
    )
    assert (answer.status_code, answer.json["error"]) == (400, "Table Companion no habla ese idioma.")
