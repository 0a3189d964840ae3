"""What a Python user would write first. Tidy input only. Usage: plain.py PUZZLE"""

import sys
from itertools import takewhile

BEATS = {"Rock\n": "Paper\n", "Paper\n": "Scissors\n", "Scissors\n": "Rock\n", "Fox\n": "Foxen\n"}
PHRASE = " passes the ball to "


def fox() -> None:
    input()
    sys.stdout.writelines(BEATS[move] for move in takewhile("Foxen\n".__ne__, sys.stdin))


def ball() -> None:
    rows = [row.split(PHRASE) for row in sys.stdin.read().splitlines()[1:]]
    passer_to = {receiver: passer for passer, receiver in rows}
    sys.stdout.writelines(f"{passer}{PHRASE}{passer_to[passer]}\n" for passer, _ in rows)


def quest() -> None:
    words = input().split()
    for line in takewhile("Stop\n".__ne__, sys.stdin):
        match line.split():
            case ["Delete", index] if 0 <= int(index) + 1 < len(words):
                del words[int(index) + 1]
            case ["Put", word, index] if 0 <= int(index) - 1 <= len(words):
                words.insert(int(index) - 1, word)
            case ["Swap", a, b] if a in words and b in words:
                first, second = words.index(a), words.index(b)
                words[first], words[second] = b, a
            case ["Replace", new, old] if old in words:
                words[words.index(old)] = new
            case ["Sort"]:
                words.sort(reverse=True)
    print(" ".join(words))


if __name__ == "__main__":
    {"fox": fox, "ball": ball, "quest": quest}[sys.argv[1]]()
