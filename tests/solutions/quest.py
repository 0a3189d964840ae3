"""The Final Quest as a student writes it. The tests put each known mistake into a copy."""

words: list[str] = input().split()
while (line := input()) != "Stop":
    command, *rest = line.split()
    if command == "Delete":
        at = int(rest[0]) + 1
        if 0 <= at < len(words):
            words.pop(at)
    elif command == "Put":
        place = int(rest[1]) - 1
        if 0 <= place <= len(words):
            words.insert(place, rest[0])
    elif command == "Swap" and rest[0] in words and rest[1] in words:
        a, b = rest
        i, j = words.index(a), words.index(b)
        words[i], words[j] = b, a
    elif command == "Replace" and rest[1] in words:
        new, old = rest
        words[words.index(old)] = new
    elif command == "Sort":
        words.sort(reverse=True)
print(" ".join(words))
