"""This module names the parts of a mark, and works out how many points each of them is worth."""

from collections.abc import Collection, Mapping

from ...common.options import amount
from ...core.errors import InputError, one_of, quoted

TIERS = ("easy", "medium", "hard")
PARTS = ("traps", "format", *TIERS)
_DEFAULT = {"traps": 60, "format": 10, "easy": 10, "medium": 10, "hard": 10}
_DEFAULT_TOTAL = sum(_DEFAULT.values())
DECIMALS = 1

Weights = Mapping[str, float]


def weights_from(given: str | Weights | None) -> dict[str, float]:
    """Reads weights such as 'traps=80,format=0'.

    The parts that are not named share what is left of 100 points, in their default proportions.
    """
    pairs = _pairs_in(given) if isinstance(given, str) else list((given or {}).items())
    named = {one_of("part", part, PARTS): amount(str(points)) for part, points in pairs}
    if len(named) < len(pairs):
        raise InputError("the weights name a part twice")
    others = {part: points for part, points in _DEFAULT.items() if part not in named}
    weights = named | _scaled(others, max(0, _DEFAULT_TOTAL - sum(named.values())))
    if not any(weights.values()):
        raise InputError("the weights give no points to any part")
    return {part: weights[part] for part in PARTS}


def _pairs_in(text: str) -> list[tuple[str, str]]:
    pairs = [piece.partition("=") for piece in text.split(",")]
    if not all(sign for _, sign, _ in pairs):
        raise InputError(f"expected weights such as traps=60,format=10, not {quoted(text)}")
    return [(part.strip(), points) for part, _, points in pairs]


def points_for(parts: Collection[str], weights: Weights) -> dict[str, float]:
    """Shares all the points among the parts that apply to a submission.

    A tier with no puzzles leaves its points to the other tiers. Any other part that does not
    apply leaves them to all the rest. With no format, 60, 10, 10, 10 become 66.7, 11.1, 11.1, 11.1.
    """
    kept = {part: weights[part] for part in PARTS if part in parts}
    tiers = {part: points for part, points in kept.items() if part in TIERS}
    kept |= _scaled(tiers, sum(weights[tier] for tier in TIERS))
    if not any(kept.values()):
        raise InputError("the weights give points only to parts that do not apply to it")
    total = sum(weights.values())
    rounded = {part: round(points, DECIMALS) for part, points in _scaled(kept, total).items()}
    # The largest part absorbs the rounding errors, so that a right program gets the whole total.
    largest = max(rounded, key=rounded.__getitem__)
    rounded[largest] = round(rounded[largest] + total - sum(rounded.values()), DECIMALS)
    return rounded


def _scaled(weights: Weights, total: float) -> dict[str, float]:
    """Scales the weights so that they add up to `total`. If all are 0, they stay so."""
    before = sum(weights.values())
    return {part: points * total / before if before else 0 for part, points in weights.items()}
