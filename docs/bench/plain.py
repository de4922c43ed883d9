"""Counts a Unicorn puzzle exactly, in the plain loop that anyone would write. Prints it in hexadecimal."""

import sys
from pathlib import Path

_, _, _, word, *board = Path(sys.argv[1]).read_text().split()
cells = [(r, c) for r, row in enumerate(board) for c in range(len(row))]
letters = "".join(board)
sources = [
    [i for i, (y, x) in enumerate(cells) if min(abs(y - r), abs(x - c)) > 1 and max(abs(y - r), abs(x - c)) > 2]
    for r, c in cells
]
counts = [int(cell == word[0]) for cell in letters]
for letter in word[1:]:
    counts = [sum([counts[i] for i in near]) if cell == letter else 0 for cell, near in zip(letters, sources)]
print(hex(sum(counts)))
