//! What each puzzle's site refuses, though the answers are right.

use crate::puzzle::Puzzle;

pub(crate) const WROTE_ERRORS: &str =
    "SoftUni fails a program that writes to standard error, as this one did: remove that output";

/// Each of `facts` is a keyword that the build found, and perhaps a name after it.
pub(super) fn refusals(
    puzzle: Puzzle,
    language: &str,
    text: &str,
    facts: &[String],
) -> Vec<String> {
    let (site, size, limit, unit) = match puzzle {
        Puzzle::Fox => ("DMOJ", text.chars().count(), 65_536, "characters"),
        Puzzle::Ball => ("CodinGame", text.chars().count(), 100_000, "characters"),
        Puzzle::Quest => ("SoftUni", text.len(), 16_384, "bytes by default"),
    };
    let mut reasons = Vec::from_iter(facts.iter().filter_map(|fact| reason(puzzle, fact)));
    if puzzle == Puzzle::Quest && ["PHP", "Rust"].contains(&language) {
        reasons.push(format!(
            "offers no {language}: use C#, Java, JavaScript, Python or C++"
        ));
    } else if size > limit {
        reasons.push(format!(
            "takes at most {limit} {unit}, and this file has {size}: shorten it"
        ));
    }
    reasons
        .iter()
        .map(|reason| format!("{site} {reason}"))
        .collect()
}

fn reason(puzzle: Puzzle, fact: &str) -> Option<String> {
    let (keyword, name) = fact.split_once(' ').unwrap_or((fact, ""));
    let reason = match (puzzle, keyword) {
        (Puzzle::Fox, "site-builtin") => {
            "runs Python with -S, where NAME() is a NameError: import sys and call sys.exit()"
        }
        (Puzzle::Fox, "package") => "refuses a Java file with a package line: remove it",
        (Puzzle::Fox, "no-public-class") => {
            "refuses a Java file with no public class: declare the class that has main public"
        }
        (Puzzle::Quest, "script") => {
            "takes one function, and calls it with the lines: put the code in function solve(lines)"
        }
        (Puzzle::Quest, "second-function") => {
            "fails a second top-level function: move NAME inside the solution, or leave it out"
        }
        (Puzzle::Quest, "outer-code") => {
            "takes one function and nothing else: move the top-level code that it needs inside it"
        }
        (Puzzle::Quest, "process-exit") => "fails a call of process.exit: use return or break",
        _ => return None,
    };
    Some(reason.replace("NAME", name))
}
