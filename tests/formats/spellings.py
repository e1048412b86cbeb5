"""Writes puzzles in random mixes of the spellings that people use. `rng` is a random.Random."""

from string import ascii_letters

import kakuro_smt as ks

OPERATORS = {
    "+": ["+", "add", "Sum"],
    "-": ["-", "\u2212", "sub", "Subtract"],
    "*": ["*", "x", "\u00d7", "mult"],
    "/": ["/", "\u00f7", "div"],
    "g": ["", "=", "g", "!", "const"],
    "?": ["?"],
}
CLUES = ["{}\\{}", "{}/{}", "{}:{}", "{}-{}", "{}\\\\{}", "({}/{})"]
FILLED = ["\\", "x", "X", "*", "#", "###", "-1", ".", "-", "\u2588", "0", ""]
OPEN = ["_", "__", "?", "0", ".", "-", "o", ""]


def grid(puzzle, rng):
    separator = rng.choice([" ", "  ", ",", " , ", ", ", ";", "\t", "|", " | "])
    filled, blank = rng.choice(FILLED), rng.choice(OPEN)
    if not separator.strip(" "):
        filled, blank = filled or "\\", blank or "_"
    if puzzle.width - 1 not in dict(puzzle.cells) or puzzle.height - 1 > puzzle.cells[-1][1]:
        filled = filled or "x"  # an empty last column or row is padding
    form, no_half = rng.choice(CLUES), rng.choice(["", "", "0"])
    rows = [[blank] * puzzle.width for _ in range(puzzle.height)]
    for x, y in puzzle.filled:
        clues = [puzzle.clue_at.get((x, y, direction)) for direction in "vh"]
        halves = [clue.value if clue else no_half for clue in clues]
        rows[y][x] = form.format(*halves) if any(clues) else filled
    for x, y, digit in puzzle.givens:
        rows[y][x] = str(digit)
    if rng.random() < 0.2:
        labels = rng.choice(["0123456789", "123456789", "ABCDEFGHI"])
        rows.insert(0, list(labels[: puzzle.width]))
        if rng.random() < 0.5:
            rows = [[str(y or ""), *row] for y, row in enumerate(rows)]
    elif rng.random() < 0.2:
        rows = [[str(y), *row] for y, row in enumerate(rows, 1)]
    size = rng.choice(["", "", "{1} {0}\n", "{1}\n{0}\n", "w={0}\nh={1}\n", "{0}x{1}\n"])
    return size.format(puzzle.width, puzzle.height) + "\n".join(map(separator.join, rows))


def twins(puzzle, rng):
    def cell(x, y, direction):
        clue = puzzle.clue_at.get((x, y, direction))
        return "0" if puzzle.is_open((x, y)) else str(clue.value) if clue else "#"

    separator = rng.choice([",", " ", ", ", "\t"])
    lines = rng.choice([[], [f"rows={puzzle.height}", f"columns={puzzle.width}"]])
    for heading, direction in rng.sample([("Horizontal", "h"), ("Vertical", "v")], 2):
        lines.append(heading)
        for y in range(puzzle.height):
            lines.append(separator.join(cell(x, y, direction) for x in range(puzzle.width)))
    return "\n".join(lines)


def clue_list(puzzle, rng):
    form = rng.choice(["{},{},{},{}", "{}; {}; {}; {}", "({}, {}) {} {}", '"{}","{}","{}","{}"'])
    size, *lines = ks.dumps(puzzle, "clues").splitlines()
    return "\n".join([size, *(form.format(*line.split()) for line in lines)])


def _operators(rng):
    return {op: rng.choice(spellings) for op, spellings in OPERATORS.items()}


def cage_list(puzzle, rng):
    n, first, ops = puzzle.size, rng.choice([0, 1]), _operators(rng)
    cell = rng.choice(
        [
            lambda x, y: f"{y + first} {x + first}",
            lambda x, y: f"({y + first},{x + first})",
            lambda x, y: f"{y + first}{x + first}",
            lambda x, y: f"r{y + 1}c{x + 1}",
            lambda x, y: f"{'ABCD'[x]}{y + 1}",
            lambda x, y: str(y * n + x + first),
        ]
    )
    form = rng.choice(["{t} {o} {c}", "{t}{o} {c}", "{o} {t} {c}", "[{c}] {o} {t}", "{c}: {t}{o}"])
    between = rng.choice([" ", ", ", "; "])
    lines = [
        form.format(t=target, o=ops[op], c=between.join(cell(*c) for c in cells))
        for target, op, cells in rng.sample(puzzle.cages, len(puzzle.cages))
    ]
    return rng.choice(["", f"{n}\n", f"{n} {n}\n", f"# {n}\n", f"size: {n}\n"]) + "\n".join(lines)


def bulleted(puzzle, rng):
    bullet = rng.choice(["- ", "* ", "+ ", "\u2022 ", "{}. ", "{}) "])
    form = rng.choice(["{}{} {}", "{} {} {}", "{2}: {0}{1}", "{2} = {0}{1}"])
    lines = []
    for number, (target, op, cells) in enumerate(puzzle.cages, 1):
        names = " ".join(f"{'ABCD'[x]}{y + 1}" for x, y in cells)
        lines.append(bullet.format(number) + form.format(target, op.strip("g"), names))
    return "\n".join(lines)


def two_squares(puzzle, rng):
    no_clue, lines = rng.choice(".-"), range(puzzle.size)
    clues = {cage.cells[0]: cage.clue for cage in puzzle.cages}
    numbers = {cell: n for n, cage in enumerate(puzzle.cages, 1) for cell in cage.cells}
    rows = [[str(at.get((x, y), no_clue)) for x in lines] for at in (clues, numbers) for y in lines]
    return f"{puzzle.size} {puzzle.size}\n" + "\n".join(map(" ".join, rows))


def label_grid(puzzle, rng):
    numbers = [str(number) for number in range(1, 17)]
    names = rng.choice([ascii_letters, rng.sample("#x$@&aAbBcCdDeEf", 16), numbers])
    ops, separator = _operators(rng), rng.choice([" ", ",", "\t"] + [""] * (names != numbers))
    rows = [[""] * puzzle.size for _ in range(puzzle.size)]
    form = rng.choice(["{}: {}{}", "{} {} {}", "{} = {} {}", "{0} {2} {1}", "{},{},{}"])
    is_inline = separator and names == ascii_letters and rng.random() < 0.3
    legend = []
    for name, (target, op, cells) in zip(names, puzzle.cages):
        for x, y in cells:
            rows[y][x] = name
        if is_inline:
            rows[y][x] += f".{target}{ops[op]}"
        else:
            legend.append(form.format(name, target, ops[op]))
    size = rng.choice(["", f"{puzzle.size}\n"])
    return size + "\n".join([*map(separator.join, rows), *rng.choice([[], [""]]), *legend])


def writer_for(puzzle, rng):
    if isinstance(puzzle, ks.KenKen):
        return rng.choice([cage_list, label_grid])
    return grid if puzzle.givens else rng.choice([grid, grid, grid, twins])


def saved(text, rng):
    above = rng.choice(["", "", "# mine\n", "Easy\n", "\u00c9nigme no. 12, Sunday\n\n", "```\n"])
    below = rng.choice(["", "\n", "\n\n", "\n# end\n", "\n\nFrom the paper, page 12\n"])
    text = (above + text + below).replace("\n", rng.choice(["\n", "\r\n"]))
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
