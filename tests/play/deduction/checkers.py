"""A checker for each rule that a link may name. It knows that rule and no other.

Each takes a group and the candidates of its cells, and says whether its rule takes `digit` from
`cell`. None uses the package's code.
"""

from functools import partial
from itertools import combinations, product


def _placed(marks):
    return {min(digits) for digits in marks.values() if len(digits) == 1}


def _empty(marks):
    return [cell for cell, digits in marks.items() if len(digits) > 1]


def _sums(group, marks):
    """The sets of digits that complete a run, whatever its empty cells' candidates are."""
    placed = _placed(marks)
    sets = combinations(set(range(1, 10)) - placed, len(_empty(marks)))
    return [set(digits) for digits in sets if sum(digits) + sum(placed) == group.total]


def _with(marks, cell, digit):
    return tuple((marks | {cell: frozenset([digit])}).values())


def no_repeats(group, marks, cell, digit):
    return not group.is_cage and digit in _placed(marks)


def possible_digits(group, marks, cell, digit):
    if group.is_cage:
        homes = [other for other in marks if digit in marks[other]]
        return not any(group.can_fill(_with(marks, home, digit)) for home in homes)
    return not any(digit in digits for digits in _sums(group, marks))


def unique_combination(group, marks, cell, digit):
    return len(_sums(group, marks)) == 1 and possible_digits(group, marks, cell, digit)


def no_filling(group, marks, cell, digit):
    return not group.can_fill(_with(marks, cell, digit))


def last_cell(group, marks, cell, digit):
    return _empty(marks) == [cell] and no_filling(group, marks, cell, digit)


def extreme_sums(group, marks, cell, digit):
    sums = list(map(sum, product(*({min(d), max(d)} for d in _with(marks, cell, digit)))))
    return not min(sums) <= group.total <= max(sums)


def hidden(count, group, marks, cell, digit):
    empty = _empty(marks)
    offered = set().union(*(marks[other] for other in empty)) - _placed(marks)
    needed = offered
    if group.total is not None:
        needed = offered.intersection(*(s for s in _sums(group, marks) if s <= offered))
    elif len(offered) != len(empty):
        return False
    for digits in combinations(needed - {digit}, count):
        homes = [other for other in empty if marks[other].intersection(digits)]
        if len(homes) == count and cell in homes:
            return True
    return False


def naked(count, group, marks, cell, digit):
    for cells in combinations(set(_empty(marks)) - {cell}, count):
        digits = set().union(*(marks[other] for other in cells))
        if len(digits) == count and digit in digits:
            return True
    return False


CHECKERS = {
    "last cell": last_cell,
    "unique combination": unique_combination,
    "no repeats": no_repeats,
    "possible digits": possible_digits,
    "only place": partial(hidden, 1),
    "smallest and largest sums": extreme_sums,
    "hidden single": partial(hidden, 1),
    "cage combinations": no_filling,
    "naked pair": partial(naked, 2),
    "hidden pair": partial(hidden, 2),
    "naked triple": partial(naked, 3),
    "hidden triple": partial(hidden, 3),
    "combination elimination": no_filling,
}
