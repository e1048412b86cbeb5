"""This module decodes text that is not ASCII, and lists the characters that look like ASCII."""

import math

_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "latin_1"]
_NARROW = ["utf_8", "cp1252", "latin_1"]
"""Other code pages are not tried, since a puzzle has too few letters to tell them apart."""
LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D, 0x201E], '"'),
    **dict.fromkeys([0x2010, 0x2011, 0x2013, 0x2014, 0x2212], "-"),
    **dict.fromkeys([0x2502, 0x2503, 0x2551], "|"),  # the upright lines of a drawn box
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
}


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_WIDE if 0 in data else _NARROW, threshold=math.inf)
    return str(max(found, key=lambda match: match.encoding == "utf_8"))  # or else the likeliest
