import socket

import pytest

from threefronts.book.contents import Book
from threefronts.book.site.server.app import serve
from threefronts.rules.core.errors import InputError


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"base_url": "/my rules/"}, "plain path"),
        ({"base_url": "/../"}, "plain path"),
        ({"port": 70000}, "0 to 65535"),
        ({"max_kernels": 0}, "more than 0"),
        ({"idle_minutes": float("nan")}, "more than 0"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        serve(book=Book(), open_browser=False, **options)


def test_a_port_that_was_asked_for_is_not_swapped_for_another():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}: .*in use"):
            serve(book=Book(), port=port, open_browser=False)
