"""Usage: slow_pipe.py COMMAND...

Runs COMMAND, and passes standard input on to it a line at a time: each one only when the last has
been read. The two share one core, so the time that this takes is their CPU time. Linux only.
"""

import fcntl
import os
import subprocess
import sys
import termios
from typing import IO

NO_BYTES = bytes(4)


def is_empty(pipe: IO[bytes]) -> bool:
    return fcntl.ioctl(pipe, termios.FIONREAD, NO_BYTES) == NO_BYTES


def feed(child: subprocess.Popen[bytes], pipe: IO[bytes]) -> None:
    for line in sys.stdin.buffer:
        pipe.write(line)
        pipe.flush()
        while not is_empty(pipe):
            if child.poll() is not None:
                return
            os.sched_yield()


def main() -> int:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE)
    assert child.stdin is not None

    try:
        with child.stdin as pipe:
            feed(child, pipe)
    except BrokenPipeError:
        # A solver may stop before its input does.
        pass
    return child.wait()


if __name__ == "__main__":
    sys.exit(main())
