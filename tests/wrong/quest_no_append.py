words = input().split()
for line in iter(input, "Stop"):
    parts = line.split()
    if parts[0] == "Delete" and 0 <= int(parts[1]) + 1 < len(words):
        del words[int(parts[1]) + 1]
    if parts[0] == "Put" and 0 <= int(parts[2]) - 1 < len(words):
        words.insert(int(parts[2]) - 1, parts[1])
    if parts[0] == "Swap" and parts[1] in words and parts[2] in words:
        first, second = words.index(parts[1]), words.index(parts[2])
        words[first], words[second] = parts[2], parts[1]
    if parts[0] == "Replace" and parts[2] in words:
        words[words.index(parts[2])] = parts[1]
    if parts[0] == "Sort":
        words.sort(reverse=True)
print(*words)
