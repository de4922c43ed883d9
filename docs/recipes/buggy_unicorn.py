"""A Unicorn solver with a classic bug, for docs/judging.md: it allows the (2, 2) move."""

import sys

MODULUS = 1_000_000_007


def is_move(down: int, across: int) -> bool:
    return abs(down) > 1 and abs(across) > 1


def count(board: list[str], word: str) -> int:
    def places(letter: str) -> list[tuple[int, int]]:
        return [(r, c) for r, row in enumerate(board) for c, held in enumerate(row) if held == letter]

    ways = dict.fromkeys(places(word[0]), 1)
    for letter in word[1:]:
        ways = {
            (r, c): sum(n for (pr, pc), n in ways.items() if is_move(r - pr, c - pc)) % MODULUS
            for r, c in places(letter)
        }
    return sum(ways.values()) % MODULUS


if __name__ == "__main__":
    _, _, _, target, *rows = sys.stdin.read().split()
    print(count(rows, target))
