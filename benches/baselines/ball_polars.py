"""ball as a self-join in Polars, from standard input to standard output, with no checks."""

import sys

import polars as pl  # type: ignore[import-not-found]

PHRASE = " passes the ball to "

# Each line is one field, since a name may hold any separator of one character.
lines = pl.read_csv(
    sys.stdin.buffer,
    schema={"line": pl.String},
    skip_lines=1,
    has_header=False,
    separator="\x01",
    quote_char=None,
)
names = pl.col("line").str.split_exact(PHRASE, 1).struct.rename_fields(["passer", "receiver"])
passes = lines.lazy().select(names).unnest("line")
earlier = passes.rename({"passer": "earlier", "receiver": "passer"})
joined = passes.select("passer").join(earlier, on="passer", maintain_order="left")
answers = joined.select(pl.concat_str("passer", pl.lit(PHRASE), "earlier")).collect()
answers.write_csv(sys.stdout.buffer, include_header=False, quote_style="never")
