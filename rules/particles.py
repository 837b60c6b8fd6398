"""Korean particles, whose form depends on the last sound of the word before them."""

import unicodedata

_RIEUL = 8
# The final consonant of each digit's Sino-Korean reading; 0 is none.
_DIGIT_FINALS = dict(zip("0123456789", (21, _RIEUL, 0, 16, 0, 0, 1, _RIEUL, _RIEUL, 0), strict=True))


def with_particle(word: str, forms: str) -> str:
    """Attach one of `forms`, written after-consonant/after-vowel: 이/가, 을/를, 으로/로."""
    closed, _, open_ = forms.partition("/")
    spoken = unicodedata.normalize("NFC", word).replace("%", "퍼센트").replace("HP", "에이치피")
    last = next((c for c in reversed(spoken) if c.isalnum()), "")
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
    elif last in _DIGIT_FINALS:
        final = _DIGIT_FINALS[last]
    elif closed.endswith(open_):
        return f"{word}({closed.removesuffix(open_)}){open_}"
    else:
        # How a name in another script is read aloud is unknown, so both forms are written.
        return f"{word}{closed}({open_})"
    return word + (open_ if final == 0 or (final == _RIEUL and closed.startswith("으")) else closed)
