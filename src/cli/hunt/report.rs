//! A hunt's findings in words.

use crate::harness::compare::Difference;
use crate::harness::hunt::findings::{Counterexample, Findings};
use crate::harness::hunt::Plan;
use crate::harness::verdict::Verdict;
use crate::printable::printable_bytes;
use crate::puzzle::Puzzle;
use crate::reference::mistaken::mistake::Mistake;
use crate::Rules;
use bstr::ByteSlice;

/// How much of a program's output is shown.
const SHOWN_LINES: usize = 40;
const SHOWN_WIDTH: usize = 1000;

pub(super) fn text(plan: &Plan, findings: &Findings) -> String {
    match findings {
        Findings::Clean { tried, reading, whitespace } => {
            format!("No failure in {tried} inputs (seed {}).\n", plan.seed)
                + &clean_notes(plan, *reading, whitespace.as_ref())
        }
        Findings::Failed { number, counterexample, mistakes, unexplained } => {
            format!("{} on input {number} (seed {}), shrunk:\n", heading(counterexample), plan.seed)
                + &body(counterexample)
                + &explanation(mistakes, unexplained.as_deref())
        }
    }
}

fn clean_notes(plan: &Plan, reading: Rules, whitespace: Option<&Difference>) -> String {
    let mut text = String::new();
    if plan.puzzle == Puzzle::Quest && plan.rules.is_none() {
        text += &format!("The program follows the reading --rule {reading}.\n");
        // The order of Sort gets no caution: each is common, so the judge's tests must allow both.
        for (is_followed, majority) in [
            (
                reading.no_negative_delete,
                "let Delete -1 remove the first word, where it skips that",
            ),
            (
                reading.append_at_length,
                "make Put at len insert before the last word, where it appends",
            ),
        ] {
            if is_followed {
                text += &format!(
                    "Caution: that is a minority's reading. Most public solutions {majority}. If you \
                     lose points, change this first.\n"
                );
            }
        }
    }
    if let Some(difference) = whitespace {
        text += "Its output differs in whitespace, which a strict judge may reject:\n";
        text.extend(difference.texts().map(|line| format!("    {line}\n")));
    }
    text + &format!(
        "Large inputs were not tried: foxen judge {} checks time and memory.\n",
        plan.puzzle
    )
}

fn explanation(mistakes: &[(Mistake, String)], unexplained: Option<&str>) -> String {
    let Some(((first, _), others)) = mistakes.split_first() else { return String::new() };
    let on_one_line = |input: &str| Vec::from_iter(input.lines()).join(" / ");
    let mut text = format!("\nThe mistake:\n    {}\n", first.advice());
    for (mistake, input) in others {
        let (input, advice) = (on_one_line(input), mistake.advice());
        text += &format!("\nAnother mistake, on the input {input}:\n    {advice}\n");
    }
    if let Some(input) = unexplained.map(on_one_line) {
        text += &format!("\nIt also fails on the input {input}. Hunt again after the fix.\n");
    }
    text
}

fn heading(found: &Counterexample) -> &'static str {
    match found.judgement.verdict {
        Verdict::AC | Verdict::WA => "Wrong answer",
        Verdict::TLE => "Time-out",
        Verdict::MLE => "Runaway memory",
        Verdict::RTE => "Crash",
        Verdict::OLE => "Runaway output",
    }
}

fn body(found: &Counterexample) -> String {
    let under = found.reading.map(|rules| format!(" under --rule {rules}")).unwrap_or_default();
    let mut text = block("Input", found.input.as_bytes(), usize::MAX)
        + &block(&format!("Expected{under}"), found.expected.as_bytes(), usize::MAX)
        + &block("Actual", &found.actual, SHOWN_LINES)
        + "\n";
    text.extend(found.judgement.details().into_iter().map(|line| line + "\n"));
    if let Some(rules) = found.ruled_out {
        text += &format!(
            "That is right under --rule {rules}, which its answers to other inputs rule out.\n"
        );
    } else if let Some(rules) = found.followed {
        text += &format!("It follows the reading --rule {rules}, and not the one asked for.\n");
    }
    text
}

fn block(title: &str, text: &[u8], most_lines: usize) -> String {
    let shown = |line: &[u8]| printable_bytes(&line[..line.len().min(SHOWN_WIDTH)]);
    let mut lines = Vec::from_iter(text.lines().take(most_lines).map(shown));
    match text.lines().count() {
        0 => lines.push("(nothing)".into()),
        count if count > most_lines => lines.push(format!("({} more lines)", count - most_lines)),
        _ => {}
    }
    format!("\n{title}:\n{}", String::from_iter(lines.iter().map(|line| format!("    {line}\n"))))
}
