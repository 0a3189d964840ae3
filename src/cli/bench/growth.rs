//! How each solution's time and memory grow, in words.

use super::markdown::code;
use super::table::{folded, INDENT};
use crate::harness::bench::growth::{Growth, Order, Trend};
use crate::printable::printable;

/// The text for a terminal. `all` are for one input, and there is at least one.
pub(super) fn text(all: &[Growth]) -> String {
    let mut lines = vec![heading(all[0].workload())];
    for growth in all {
        lines.push(printable(growth.command()));
        lines.extend(sentences(growth).map(|sentence| format!("{INDENT}{sentence}")));
    }
    lines.iter().map(|line| folded(line)).collect()
}

/// The same as `text`, as a Markdown list.
pub(super) fn markdown(all: &[Growth]) -> String {
    let mut text = heading(&code(all[0].workload())) + "\n\n";
    for growth in all {
        let command = code(&printable(growth.command()));
        let [time, memory] = sentences(growth);
        text += &format!("- {command}\n  - {time}\n  - {memory}\n");
    }
    text
}

fn heading(workload: &str) -> String {
    format!("Growth on {workload}, not counting start-up:")
}

fn sentences(growth: &Growth) -> [String; 2] {
    [
        sentence("time", growth.time(), "as long"),
        sentence("memory", growth.memory(), "as much"),
    ]
}

fn sentence(what: &str, trend: Option<Trend>, comparison: &str) -> String {
    let Some(trend) = trend else {
        return format!("{what} shows no trend yet: try more sizes, or larger ones");
    };
    let size_ratio = rounded(trend.size_ratio());
    let order = match trend.order() {
        Order::Constant => {
            let finding = format!("{size_ratio} times the lines take about {comparison}");
            return format!("{what} is constant at these sizes: {finding}");
        }
        Order::LinearOrBetter => "linear or better",
        Order::Linear => "linear",
        Order::WorseThanLinear => "worse than linear",
        Order::Quadratic => "quadratic",
        Order::WorseThanQuadratic => "worse than quadratic",
    };

    let over = if trend.is_lower_bound() { "over " } else { "" };
    let factor = rounded(trend.factor());
    format!(
        "{what} is {order}: {size_ratio} times the lines take {over}{factor} times {comparison}"
    )
}

/// Keeps one decimal place below 10, and none above.
fn rounded(number: f64) -> f64 {
    if number < 10.0 {
        return (number * 10.0).round() / 10.0;
    }
    number.round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_is_told_in_words_and_figures() {
        let time = Trend::new(Order::Quadratic, 1000, 10_000, 97.6).into_lower_bound();
        let memory = Trend::new(Order::Linear, 1000, 10_000, 9.84);
        let all = [Growth::made_up("quest mixed", "a_b.py", time, memory)];

        assert_eq!(
            text(&all),
            "Growth on quest mixed, not counting start-up:\na_b.py\n    \
             time is quadratic: 10 times the lines take over 98 times as long\n    \
             memory is linear: 10 times the lines take 9.8 times as much\n"
        );
        assert!(markdown(&all).contains("- <code>a\\_b.py</code>\n  - time is quadratic"));
    }
}
