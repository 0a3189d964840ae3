# What an awk user would write first. Tidy input only.
BEGIN {
    beats["Rock"] = "Paper"
    beats["Paper"] = "Scissors"
    beats["Scissors"] = "Rock"
    beats["Fox"] = "Foxen"
}
$0 == "Foxen" { exit }
NR > 1 { print beats[$0] }
