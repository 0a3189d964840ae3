# What an awk user would write first. Tidy input only.
BEGIN { FS = OFS = " passes the ball to " }
NR > 1 {
    passers[NR] = $1
    passer_to[$2] = $1
}
END { for (row = 2; row <= NR; row++) print passers[row], passer_to[passers[row]] }
