//! Puts the findings of a hunt into words.

use crate::harness::compare::Difference;
use crate::harness::hunt::{Cause, Counterexample, Findings, OtherReading, Settings};
use crate::harness::verdict::Verdict;
use crate::printable::printable_bytes;
use crate::puzzle::Puzzle;
use crate::Rules;
use bstr::ByteSlice;

/// At most this many lines of a program's output are shown.
const MAX_OUTPUT_LINES: usize = 40;
/// Any longer line is cut short.
const MAX_LINE_BYTES: usize = 1000;

pub(super) fn text(settings: &Settings, findings: &Findings) -> String {
    match findings {
        Findings::Clean {
            tried,
            reading,
            whitespace,
        } => clean_text(settings, *tried, *reading, whitespace.as_ref()),
        Findings::Failed(counterexamples) => failed_text(settings, counterexamples),
    }
}

fn clean_text(
    settings: &Settings,
    tried: usize,
    reading: Rules,
    whitespace: Option<&Difference>,
) -> String {
    let Settings { puzzle, seed, .. } = *settings;
    let mut text = format!(
        "No failure found: the program gave the right answer to all {tried} small inputs \
         (seed {seed}).\n"
    );

    if puzzle == Puzzle::Quest && settings.rules.is_none() {
        text += &choices(reading);
    }
    if let Some(difference) = whitespace {
        text += "Its output differs in whitespace, which a strict judge may reject:\n";
        text.extend(difference.texts().map(|line| format!("    {line}\n")));
    }
    text + &format!("Large inputs were not tried: foxen judge {puzzle} checks time and memory.\n")
}

/// Shows the first counterexample in full, and the others in brief.
fn failed_text(settings: &Settings, counterexamples: &[Counterexample]) -> String {
    let first = &counterexamples[0];
    let mut text = format!(
        "{} on input {} (seed {}), shrunk:\n",
        heading(first),
        first.number(),
        settings.seed
    );
    text += &format!("{}\n{}\n", body(first), cause(first));

    for other in &counterexamples[1..] {
        let input = Vec::from_iter(other.input().lines()).join(" / ");
        text += &format!("\nIt also fails on the input {input}\n{}\n", cause(other));
    }
    text
}

/// What a quest solution does where the statement leaves room for doubt.
fn choices(reading: Rules) -> String {
    if reading == Rules::default() {
        return "Where the puzzle's statement is unclear, the program makes the usual choices.\n"
            .into();
    }

    let mut text = String::from(
        "The puzzle's statement is unclear in places. This is what the program does:\n",
    );
    // Both orders are common, so the site's tests must allow both.
    if reading.dictionary_sort {
        text += "- It sorts words as a dictionary does, and not by character codes. Many public \
                 solutions do the same.\n";
    }
    let caution = "If you lose points, change this first.";
    if reading.no_negative_delete {
        text += &format!(
            "- It skips \"Delete -1\". Caution: most public solutions remove the first word. \
             {caution}\n"
        );
    }
    if reading.append_at_length {
        text += &format!(
            "- When the index of a Put equals the number of words, it adds the word at the end. \
             Caution: most public solutions insert it before the last word. {caution}\n"
        );
    }
    text + &format!("To make foxen answer in the same way, give it --rule {reading}.\n")
}

fn cause(found: &Counterexample) -> String {
    match found.cause() {
        Cause::Mistake(mistake) => format!("The mistake: {}", mistake.advice()),
        Cause::Rule(rule) => format!("The rule: {rule}"),
    }
}

fn heading(found: &Counterexample) -> &'static str {
    match found.judgement().verdict() {
        Verdict::AC | Verdict::CE | Verdict::WA => "Wrong answer",
        Verdict::TLE => "Time-out",
        Verdict::MLE => "Runaway memory",
        Verdict::RTE => "Crash",
        Verdict::OLE => "Runaway output",
    }
}

fn body(found: &Counterexample) -> String {
    let expected_title = match found.reading() {
        Some(rules) => format!("Expected under --rule {rules}"),
        None => "Expected".into(),
    };
    let mut text = block("Input", found.input().as_bytes(), usize::MAX);
    text += &block(&expected_title, found.expected().as_bytes(), usize::MAX);
    text += &block("Actual", found.actual(), MAX_OUTPUT_LINES);

    text += "\n";
    for line in found.judgement().details() {
        text += &format!("{line}\n");
    }
    if let Some(other_reading) = found.other_reading() {
        text += &other_reading_line(other_reading);
    }
    text
}

fn other_reading_line(other_reading: OtherReading) -> String {
    match other_reading {
        OtherReading::RuledOut(rules) => format!(
            "That output is right under --rule {rules}, but the program's answers to other inputs \
             do not follow that rule.\n"
        ),
        OtherReading::NotAskedFor(rules) => {
            format!("The program follows --rule {rules}, and not the rule that you asked for.\n")
        }
    }
}

/// A title, with the first `max_lines` of `content` indented below it.
fn block(title: &str, content: &[u8], max_lines: usize) -> String {
    let mut text = format!("\n{title}:\n");
    for line in content.lines().take(max_lines) {
        let shown = &line[..line.len().min(MAX_LINE_BYTES)];
        text += &format!("    {}\n", printable_bytes(shown));
    }

    let line_count = content.lines().count();
    if line_count == 0 {
        text += "    (nothing)\n";
    } else if line_count > max_lines {
        text += &format!("    ({} more lines)\n", line_count - max_lines);
    }
    text
}
