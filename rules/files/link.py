"""An encounter in the fragment of an address. No request holds it, but a served page tells its kernel."""

import base64
import json
import zlib

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

LINK_PREFIX = "encounter="
MAX_LINK_BYTES = 2_000_000
"""The most that a link may hold, packed or unpacked."""


def write_link(encounter: AnyEncounter) -> str:
    """The text to put after # in a prep page's address."""
    text = json.dumps(write_document(encounter), ensure_ascii=False, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    return LINK_PREFIX + packed.decode().rstrip("=")


def read_link(fragment: str) -> AnyEncounter:
    """The encounter in a fragment, as a draft."""
    unpacker, text = zlib.decompressobj(), b""
    try:
        packed = base64.urlsafe_b64decode(fragment[:MAX_LINK_BYTES].removeprefix(LINK_PREFIX) + "==")
        text = unpacker.decompress(packed, MAX_LINK_BYTES)
        document = json.loads(text) if unpacker.eof else None
    except (ValueError, RecursionError, zlib.error):
        document = None
    if max(len(fragment), len(text)) >= MAX_LINK_BYTES:
        raise InputError(_("This link holds more than the limit of {size} MB.", size=MAX_LINK_BYTES // 10**6))
    if document is None:
        raise InputError(_("This link is cut short or damaged. Copy the whole of it again."))
    return read_document(document, draft=True)
