words = input().split()
for line in iter(input, "Stop"):
    match line.split():
        case ["Delete", index] if 0 <= int(index) + 1 < len(words):
            del words[int(index) + 1]
        case ["Put", word, index] if 0 <= int(index) - 1 < len(words):
            words.insert(int(index) - 1, word)
        case ["Swap", one, other] if one in words and other in words:
            first, second = words.index(one), words.index(other)
            words[first], words[second] = other, one
        case ["Replace", new, old] if old in words:
            words[words.index(old)] = new
        case ["Sort"]:
            words.sort(reverse=True)
print(*words)
