"""This module keeps the advice that only the command line can follow apart from a message's fact.

In "the layout's clues are replaced; --keep keeps them", the first half is true everywhere, but the
web page has no flags. A warning or an error's cause that is made by `advised` is an ordinary string
with both halves, and the page asks `fact_of` for the first.
"""


class _Advised(str):
    fact: str


def advised(fact: str, advice: str) -> str:
    """Returns the message "fact; advice", which remembers its fact."""
    message = _Advised(f"{fact}; {advice}")
    message.fact = fact
    return message


def fact_of(message: str) -> str:
    """Returns a message without its advice for the command line, if it has any."""
    return message.fact if isinstance(message, _Advised) else message
