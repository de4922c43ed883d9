"""A right letter board solver: it adds up each row and column with running sums."""

import sys
from collections.abc import Sequence
from itertools import accumulate


def around(line: Sequence[int], reach: int) -> list[int]:
    """Gives each cell the sum of the other cells within its reach."""
    sums = list(accumulate([0] * (reach + 1) + list(line) + [0] * reach))
    return [high - low - own for low, high, own in zip(sums, sums[2 * reach + 1 :], line)]


def count(board: list[str], word: str, reach: int) -> int:
    walks = [[int(held == word[0]) for held in row] for row in board]
    for letter in word[1:]:
        across = [around(row, reach) for row in walks]
        down = zip(*(around(column, reach) for column in zip(*walks)))
        walks = [[a + d if held == letter else 0 for held, a, d in zip(*lines)] for lines in zip(board, across, down)]
    return sum(map(sum, walks))


if __name__ == "__main__":
    _, _, k, *rows, target = sys.stdin.read().split()
    print(count(rows, target, int(k)))
