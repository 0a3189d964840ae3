"""ball as a self-join in DuckDB, from standard input to standard output, with no checks."""

import duckdb  # type: ignore[import-not-found]

# Each line is one field, since a name may hold any separator of one character.
duckdb.execute("""
    CREATE TABLE passes AS
    SELECT split_part(line, ' passes the ball to ', 1) AS passer,
           split_part(line, ' passes the ball to ', 2) AS receiver
    FROM read_csv('/dev/stdin', columns = {'line': 'VARCHAR'}, skip = 1, header = false,
                  delim = '\x01', quote = '', auto_detect = false);
    COPY (
        SELECT this.passer || ' passes the ball to ' || earlier.passer
        FROM passes AS this JOIN passes AS earlier ON earlier.receiver = this.passer
        ORDER BY this.rowid
    ) TO '/dev/stdout' (HEADER false, QUOTE '', DELIMITER '\x01')
""")
