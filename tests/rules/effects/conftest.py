import pytest

from tests.support import ring
from tests.support.plug_ins import installed


@pytest.fixture(autouse=True, scope="module")
def ring_installed():
    with installed(ring=ring.GAME):
        yield
