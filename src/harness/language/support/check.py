"""Compiles a solution without running it, and prints its uses of what `python -S` lacks."""

import dis
import importlib.util
import sys
import traceback
from types import CodeType


def steps(code: CodeType, is_top: bool) -> "list[tuple[str, object]]":
    """Every instruction, in inner functions too. Only at the top is a plain name a global one."""
    found = []
    for step in dis.get_instructions(code):
        action = step.opname.replace("_NAME", "_GLOBAL") if is_top else step.opname
        found.append((action, step.argval))
        if isinstance(step.argval, CodeType):
            found += steps(step.argval, is_top=False)
    return found


try:
    with open(sys.argv[1], "rb") as source:
        text = importlib.util.decode_source(source.read())
    program = steps(compile(text, sys.argv[1], "exec"), is_top=True)
except (SyntaxError, ValueError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
# In `from sys import *`, the list of names is loaded just before the import.
starred = [program[at + 1][1] for at, step in enumerate(program) if step == ("LOAD_CONST", ("*",))]
for name in ["quit"] if "sys" in starred else ["exit", "quit"]:
    if ("LOAD_GLOBAL", name) in program and ("STORE_GLOBAL", name) not in program:
        print("site-builtin", name)
