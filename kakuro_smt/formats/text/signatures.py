"""This module recognises a line's format, even if the line is damaged or has words in it.

A signature is a pattern that one format alone produces, such as `1 0 v 4` for a clue list.
"""

import re

from .source import fields

_LENGTH = 300
"""Only the start of a line is searched."""
_CLUE = r"(?!-1 )(?:\d*[-\\/:]\d+|\d+[-\\/:]|(?:[cdfa]\d+){1,2})"
_CELL = rf"(?:{_CLUE}|[-\\/:.?*#x_]+|-1|\d\d?)"
_OPERATOR = r"(?:[-+*/x%^\u00d7\u00f7]|(?:add|sub|sum|mul|div|mod)[a-z]*)"
_NO_GRID_SIGN = (
    r"\d ?[+\u00d7\u00f7]|\+ ?\d|\+ [a-p]\d|\d[*x] |\b(add|sub|subtract|mult|multiply|divide)\b"
)
_LABEL = r"((?:[-+*\u2022] |\d+\.? )?[a-z]\d*|\d+ |[#$@&])"  # a letter may follow a bullet
_PLACES = r"\b\d\d? \d\d? \d|\b[a-p]\d\d? [a-p]\d|[+*x\u00d7\u00f7] \d\d? \d\d? "

# A line is seen in lower case, as its fields with a space after each. The surest come first.
_SIGNATURES = [
    ("json", r"^\{(?! ?[a-p]?\d)"),
    ("pzprv3", r"(^|[?&])pzprv3[.\d]*( $|/|%2f)"),
    ("clues", r"\b\d+ \d+ [hv] \d|^\S+ \S+ [hv] \d+ $"),  # 1 0 v 4
    ("clues", r"^\W*\d+ \d+ (across|down) \d|\b\d+ \d+ (across|down) \d+ $"),  # 1 0 down 4
    ("grid", rf"^\\\d* (?![a-z]{{2}}\D*$)|\\\d* {_CELL} {_CELL} |(?<!\S){_CELL} \d*\\"),  # \3 _ _
    ("cages", rf"^(?=.*({_NO_GRID_SIGN})).*({_PLACES})"),  # a1 b1 3+
    ("cages", rf"^(\d+ ({_OPERATOR}|g|[a-z]{{3,}})|[+*/] [1-9]\d*)( \d\d?\b){{2}}"),  # 2 / 0 0 0 1
    ("regions", rf"^{_LABEL}[ .:=]*(\d+ ?{_OPERATOR}|[+*] ?\d+) $"),  # a 3 +
    ("regions", rf"\b[a-z]\d*[.:=] ?\d+ ?{_OPERATOR} "),  # a.3+ a b
    ("regions", r"^[\d\Wx]*\d[+*x\u00d7\u00f7] [\d\Wx]*$"),  # 3+ . 6*
    ("grid", rf"^(?=({_CELL} ){{3}}).*(?<!\S)({_CLUE}|_+) "),  # x 4/ 11/
    ("grid", rf"(?<!\S){_CLUE} (?P<open>[_.?0o-]) (?P=open) "),  # /3 . .
    ("clues", r"\b\d+ \d+ x 0 |^\S+ \S+ x 0 $"),  # 0 0 x 0
    ("clues", r"^\d+ \d+ ([a-w] \S+ $|[hv] )|^(across|down)( \d+){3} $"),  # 1 0 d 4
    ("url", r"(^|[?&])kakuro\w*(/|%2f)(\d|v:)|\?kakuro\W\d|kakuro/\d\d?/\d\d?/\w"),
    ("url", r"^\S*(puzz\.link|pzv\.jp)/\S*\?"),
    ("keen", r"\b\d+(d[a-z])?m?(:|%3a)[_a-z]\w*(_| [amsd]\d|%2c)|\b([amsd]\d+){3}"),  # 3:a_3
    ("keen", r"\b\d+d[a-z]m?(#|%23)\d{4}|^savefile:"),  # a seed, or a save file
]
_STARTS_AS_DATA = rf"\d+ \d+ |({_CELL} ){{3}}"
_WHOLE_PUZZLES = ("url", "keen", "pzprv3", "json")
"""In these formats, one line may hold a whole puzzle."""
_PLAIN_WORD = rf"(?!(?:{_OPERATOR})$|across|down|cage|cell|target|x+$)[^\W\d_]{{2,}}[.:!?]?"
_MENTION = r"\d\\|\\\d|(puzz\.link|pzv\.jp)/\S*\?|pzprv3 $"


def _spaced(text: str) -> str:
    return " ".join(fields(text[:_LENGTH].lower())) + " "


def format_in(*lines: str) -> str | None:
    """Returns the format that has the surest signature in any of the lines."""
    spaced = list(map(_spaced, lines))
    return next(
        (name for name, signature in _SIGNATURES for text in spaced if re.search(signature, text)),
        None,
    )


def has_signature(text: str) -> bool:
    """Returns whether a line is data in spite of its words, and so cannot be a title."""
    name = format_in(text)
    if name not in _WHOLE_PUZZLES and _is_sentence(text):
        return False
    return bool(name or re.match(_STARTS_AS_DATA, _spaced(text)))


def _is_sentence(text: str) -> bool:
    """A sentence may quote a clue. It starts with a letter, and has a word that no format uses."""
    has_word = any(re.fullmatch(_PLAIN_WORD, word) for word in _spaced(text).split())
    return has_word and text.lstrip(' \t"')[:1].isalpha()


def mentions_data(text: str) -> bool:
    has_digit = re.search("[0-9]", text[:_LENGTH])
    return bool(has_digit and (re.search(_MENTION, _spaced(text)) or format_in(text)))
