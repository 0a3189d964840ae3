"""Compiles a solution, and fails on a syntax error.

With --dmoj it also fails if DMOJ could not run the solution, and prints each reason as a refusal.
DMOJ puts a byte-order mark before the text. It starts Python with -S, which leaves out installed
packages and the built-ins exit and quit.
"""

from __future__ import annotations

import codecs
import dis
import importlib.util
import re
import sys
import traceback
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from types import CodeType
from typing import NamedTuple

# The samples are tiny, so only an endless solution waits this out.
TRIAL_SECONDS = 5
MISSING_MODULE = re.compile(r"^ModuleNotFoundError: No module named (.+?)\s*\Z", re.MULTILINE)


class Outcome(NamedTuple):
    is_right: bool
    errors: str


def instructions(code: CodeType, is_top: bool) -> list[tuple[str, object]]:
    """Every instruction, in inner functions too. Only at the top is a plain name a global one."""
    found = []
    for step in dis.get_instructions(code):
        is_global = is_top and step.opname in ("LOAD_NAME", "STORE_NAME")
        action = step.opname.replace("_NAME", "_GLOBAL") if is_global else step.opname
        found.append((action, step.argval))
        if isinstance(step.argval, CodeType):
            found += instructions(step.argval, is_top=False)
    return found


def missing_builtins(program: list[tuple[str, object]]) -> list[str]:
    """Those of exit and quit that the solution uses and does not define."""
    # In `from sys import *`, the list of names is loaded just before the import.
    star = ("LOAD_CONST", ("*",))
    starred = [program[at + 1][1] for at, step in enumerate(program) if step == star]
    return [
        name
        for name in (["quit"] if "sys" in starred else ["exit", "quit"])
        if ("LOAD_GLOBAL", name) in program and ("STORE_GLOBAL", name) not in program
    ]


def imports_packages(program: list[tuple[str, object]]) -> bool:
    """Before Python 3.10 there is no list of standard modules, and so any import counts."""
    imported = {str(name).partition(".")[0] for action, name in program if action == "IMPORT_NAME"}
    return not imported.issubset(getattr(sys, "stdlib_module_names", []))


def trial(path: str, sample: Path) -> Outcome | None:
    """A run as on DMOJ. None if it does not end in time."""
    command = [sys.executable, "-E", "-S", "-X", "utf8", path]
    with sample.open("rb") as stdin:
        process = Popen(command, stdin=stdin, stdout=PIPE, stderr=PIPE)
    with process:
        # The pipes are read only at the end, so that endless output stalls and takes no memory.
        try:
            status = process.wait(TRIAL_SECONDS)
        except TimeoutExpired:
            process.kill()
            return None
        output, errors = process.communicate()

    is_right = status == 0 and output.split() == sample.with_suffix(".out").read_bytes().split()
    return Outcome(is_right, errors.decode(errors="replace"))


def refusals_of_runs(path: str, on_builtins: list[str]) -> list[str]:
    """Empty if the samples come out right: an import may have a fallback, or a call go unused."""
    for sample in sorted(Path().glob("sample-*.in")):
        outcome = trial(path, sample)
        if outcome and outcome.is_right:
            continue

        missing = outcome and MISSING_MODULE.search(outcome.errors)
        if not missing:
            return on_builtins
        reason = f"has only Python's standard library, and cannot import {missing[1]}"
        return [f"{reason}: do without it", *on_builtins]
    return []


def refusals_of_coding(text: str) -> list[str]:
    """After the mark, a line that names any coding but utf-8 is an error."""
    try:
        compile(codecs.BOM_UTF8 + text.encode(), "", "exec")
    except SyntaxError:
        number = 1 if "coding" in text.partition("\n")[0] else 2
        reason = "puts a byte-order mark before the text, which makes a coding line a SyntaxError"
        return [f"{reason}: remove line {number}, and save the file as UTF-8"]
    return []


def check_for_dmoj(path: str, text: str, code: CodeType) -> None:
    program = instructions(code, is_top=True)
    on_builtins = [
        f"runs Python with -S, where {name}() is a NameError: import sys and call sys.exit()"
        for name in missing_builtins(program)
    ]

    refusals = refusals_of_coding(text)
    if on_builtins or imports_packages(program):
        refusals += refusals_of_runs(path, on_builtins)
    for refusal in refusals:
        print("refusal", refusal)
    for caution in on_builtins:
        print("caution", caution)
    sys.exit(1 if refusals else 0)


def main() -> None:
    *options, path = sys.argv[1:]
    try:
        text = importlib.util.decode_source(Path(path).read_bytes())
        code = compile(text, path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))

    if "--dmoj" in options:
        check_for_dmoj(path, text, code)


main()
