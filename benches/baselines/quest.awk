# What an awk user would write first. Tidy input only; needs gawk for asort, and LC_ALL=C.
function find(word,    at) {
    for (at = 1; at <= count; at++) if (words[at] == word) return at
    return 0
}
NR == 1 { count = split($0, words); next }
$1 == "Delete" && $2 >= -1 && $2 < count - 1 {
    for (at = $2 + 2; at < count; at++) words[at] = words[at + 1]
    delete words[count--]
}
$1 == "Put" && $3 >= 1 && $3 <= count + 1 {
    for (at = ++count; at > $3; at--) words[at] = words[at - 1]
    words[at] = $2
}
$1 == "Swap" && (first = find($2)) && (second = find($3)) { words[first] = $3; words[second] = $2 }
$1 == "Replace" && (at = find($3)) { words[at] = $2 }
$1 == "Sort" { asort(words, words, "@val_str_desc") }
$1 == "Stop" { exit }
END { for (at = 1; at <= count; at++) printf "%s%s", (at > 1 ? " " : ""), words[at]; print "" }
