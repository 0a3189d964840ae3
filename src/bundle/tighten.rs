//! The same code in fewer characters, for a solver that would pass a judge's size limit.
//!
//! Every name and statement stays, indented with tabs. A short block goes on one line, one glob
//! stands for a module's imports from the others, and of the comments only the opening one and each
//! module's title remain.

const WIDTH: usize = 140;
const GLOB: &str = "use crate::*;";

/// `code` holds the modules at `paths`, as rustfmt lays them out.
pub fn tighten<'a>(code: &str, paths: impl Iterator<Item = &'a str>) -> String {
    let globs = paths.map(|path| path.trim_end_matches("/mod").replace('/', "::") + "::*");
    let mut lines = vec![format!("\nuse {{{}}};", Vec::from_iter(globs).join(", "))];
    let (mut in_import, mut is_past_opening) = (false, false);
    for line in code.lines() {
        let text = line.trim_start();
        if in_import || line.starts_with("use super::") {
            in_import = !line.ends_with(';');
            if lines.last().is_none_or(|last| last != GLOB) {
                lines.push(GLOB.into());
            }
        } else if text.starts_with("//!") {
            if !is_past_opening || lines.last().is_some_and(|last| last.ends_with('{')) {
                lines.push(line.into());
            }
        } else if !text.starts_with("//") {
            is_past_opening |= text.starts_with("pub ");
            lines.push("\t".repeat((line.len() - text.len()) / 4) + text);
            join_short_ending(&mut lines);
        }
    }
    // A function of one line needs no blank line after it.
    let is_short = |line: &String| line.contains("fn ") && line.ends_with('}');
    let is_gap = |at: usize| lines[at].is_empty() && is_short(&lines[at - 1]);
    let kept = (0..lines.len()).filter(|&at| !is_gap(at));
    kept.map(|at| lines[at].replace(", }", " }") + "\n").collect()
}

/// Puts a block of one statement, a list, or the next call of a chain on the line that began it.
fn join_short_ending(lines: &mut Vec<String>) {
    let last = lines[lines.len() - 1].trim_start();
    let (count, separator) = if last.starts_with('}') && !last.ends_with('{') {
        let earlier = lines.iter().rev().skip(1);
        let items = earlier.clone().take_while(|line| line.ends_with(',')).count().max(1);
        let is_opening = |line: &String| line.ends_with('{') && !line.contains("match ");
        (if earlier.clone().nth(items).is_some_and(is_opening) { items + 2 } else { 1 }, " ")
    } else {
        (if last.starts_with('.') { 2 } else { 1 }, "")
    };
    let first = lines.len() - count;
    let rest = lines[first + 1..].iter().map(|line| format!("{separator}{}", line.trim_start()));
    let joined = lines[first].clone() + &String::from_iter(rest);
    if joined.len() <= WIDTH {
        lines.truncate(first);
        lines.push(joined);
    }
}
