#!/usr/bin/env python3
"""Prints the licence notices of the crates that the foxen command contains on one target."""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# A name such as license-check.sh is a program, and no notice.
PROGRAM_SUFFIXES = {".c", ".h", ".py", ".rs", ".sh"}
RULE = "=" * 79
INTRODUCTION = """\
foxen contains the Rust crates below, and the C libraries that some of them hold. Their notices
follow the list, each text once. A project's files may also name licences that are offered as
alternatives, or that cover parts of it which foxen does not contain."""


@dataclass(frozen=True)
class Crate:
    title: str
    licence: str
    authors: list[str]
    folder: Path


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(target: str) -> list[Crate]:
    """Leaves out build scripts and macros, which run in the compiler and are not shipped."""
    tree = output_of(
        *("cargo", "tree", "--quiet", "--locked", "--target", target),
        *("--edges", "normal,no-proc-macro", "--prefix", "none"),
    )
    titles = {" ".join(row.split()[:2]) for row in tree.splitlines()}
    metadata = output_of(
        *("cargo", "metadata", "--quiet", "--locked", "--format-version", "1"),
        *("--filter-platform", target),
    )

    crates = []
    for package in json.loads(metadata)["packages"]:
        title = f"{package['name']} v{package['version']}"
        if title in titles and package["name"] != "foxen":
            folder = Path(package["manifest_path"]).parent
            crates.append(Crate(title, package["license"], package["authors"], folder))
    return crates


def is_notice(path: Path) -> bool:
    has_the_name = LICENCE_FILE.match(path.name) is not None
    return has_the_name and path.is_file() and path.suffix not in PROGRAM_SUFFIXES


def standard_mit_notice(crate: Crate) -> str:
    """For a crate that names its licence, but was published without the text."""
    if "MIT" not in crate.licence or "AND" in crate.licence:
        raise SystemExit(f"{crate.title} has no licence file, and is under {crate.licence}")

    own_licence = Path(__file__).resolve().parent.parent / "LICENSE"
    holders = ", ".join(crate.authors) or f"the authors of {crate.title}"
    text = own_licence.read_text(encoding="utf-8")
    return re.sub(r"(?m)^Copyright .*", lambda _: f"Copyright (c) {holders}", text)


def notices(crate: Crate) -> dict[str, str]:
    """Each text by its name. The search goes into subfolders, where a crate keeps a C library."""
    paths = sorted(filter(is_notice, crate.folder.rglob("*")))
    found = {
        path.relative_to(crate.folder).as_posix(): path.read_text(encoding="utf-8")
        for path in paths
    }
    if not any(path.parent == crate.folder for path in paths):
        found["the standard MIT text, as it has no file of its own"] = standard_mit_notice(crate)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="such as x86_64-unknown-linux-gnu")
    crates = linked_crates(parser.parse_args().target)

    owners: dict[str, list[str]] = defaultdict(list)
    for crate in crates:
        for name, text in notices(crate).items():
            owners[text.strip("\n")].append(f"{crate.title}: {name}")

    print(INTRODUCTION, end="\n\n")
    for crate in crates:
        print(f"{crate.title}: {crate.licence}")
    for text, names in owners.items():
        print("", RULE, *names, RULE, "", text, sep="\n")


if __name__ == "__main__":
    main()
