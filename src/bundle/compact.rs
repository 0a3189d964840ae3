//! The same tokens in fewer characters, for a solver that would pass a judge's size limit.
//!
//! Every name stays. Unless its block is short, each statement, field and match arm has a line,
//! indented with tabs. Comments and needless spaces go, and `pub(crate)` is spelled `pub`.

use proc_macro2::{Delimiter, Group, LineColumn, Span, TokenStream, TokenTree};

/// A block that fits in this many characters stays on the line that opens it.
const SHORT_BLOCK: usize = 128;

pub(crate) fn compact(source: &str) -> String {
    let tokens = source.parse().unwrap_or_else(|error| panic!("{error}"));
    lines_of(tokens, true).join("\n") + "\n"
}

/// The lines of a run of tokens. Only in a block, and not in a list, does a comma end a line.
fn lines_of(tokens: TokenStream, is_block: bool) -> Vec<String> {
    let mut lines = Lines { done: Vec::new(), open: String::new(), last_end: None };
    let mut tokens = Vec::from_iter(tokens).into_iter();
    let (mut may_break, mut commas) = (false, 0);
    while let Some(token) = tokens.next() {
        let span = token.span();
        if let Some(comment) = comment_at(span) {
            // A doc comment comes as an attribute, all of whose tokens lie in the comment.
            tokens.nth(usize::from(comment.starts_with("//!")));
            continue;
        }
        lines.separate(&token, may_break && is_block);
        commas += usize::from(matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ','));
        may_break = match &token {
            TokenTree::Punct(mark) => matches!(mark.as_char(), ';' | ','),
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            _ => false,
        };
        match token {
            TokenTree::Group(group) if lines.is_visibility(&group) => {}
            TokenTree::Group(group) => lines.push_group(&group),
            token => lines.open += &token.to_string(),
        }
    }
    // In round brackets, a lone final comma makes a tuple.
    if lines.open.ends_with(',') && (is_block || commas > 1) {
        lines.open.pop();
    }
    lines.end_line();
    lines.done
}

fn comment_at(span: Span) -> Option<String> {
    span.source_text().filter(|text| text.starts_with("//") || text.starts_with("/*"))
}

struct Lines {
    done: Vec<String>,
    open: String,
    /// Where the last token ended in the source.
    last_end: Option<LineColumn>,
}

impl Lines {
    fn end_line(&mut self) {
        if !self.open.is_empty() {
            self.done.push(std::mem::take(&mut self.open));
        }
    }

    /// Two words, or two operators, that the source keeps apart stay apart, or they would merge.
    fn separate(&mut self, next: &TokenTree, may_break: bool) {
        let (start, text) = (next.span().start(), next.to_string());
        let Some(end) = self.last_end.replace(next.span().end()) else { return };
        let in_word = |c: char| c.is_alphanumeric() || "_'\"#".contains(c);
        let would_merge = |(a, b): (char, char)| match (a, b) {
            // The parser takes `>=` apart again where a type ends.
            ('>', '=') => false,
            ('-' | '=', '>') | ('<', '-') | ('/', '*') => true,
            _ if in_word(a) => in_word(b),
            _ => "+-*/%^!&|=<>.:".contains(a) && (b == a || b == '='),
        };
        let pair = self.open.chars().last().zip(text.chars().next());
        if end.line != start.line && may_break {
            self.end_line();
        } else if end != start && pair.is_some_and(would_merge) {
            self.open.push(' ');
        }
    }

    fn is_visibility(&self, group: &Group) -> bool {
        let scope = group.stream().to_string();
        self.open.ends_with("pub") && (scope == "crate" || scope == "super")
    }

    fn push_group(&mut self, group: &Group) {
        let (open, close) = match group.delimiter() {
            Delimiter::Brace => ("{", "}"),
            Delimiter::Bracket => ("[", "]"),
            _ => ("(", ")"),
        };
        let is_block = group.delimiter() == Delimiter::Brace;
        let mut inner = lines_of(group.stream(), is_block).into_iter();
        let is_broken = group.span().start().line != group.span().end().line;
        let is_long = inner.as_slice().iter().map(String::len).sum::<usize>() > SHORT_BLOCK;
        if is_block && is_broken && is_long {
            let holds_items = self.open.contains("mod ") || self.open.starts_with("impl");
            let indent = if holds_items { "" } else { "\t" };
            self.open += open;
            self.end_line();
            self.done.extend(inner.map(|line| format!("{indent}{line}")));
            self.open += close;
            return;
        }
        self.open += &format!("{open}{}", inner.next().unwrap_or_default());
        for line in inner {
            if is_long {
                self.end_line();
            }
            self.open += &line;
        }
        self.open += close;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_stay_and_no_comment_swallows_code() {
        let source = "mod m {\n//! Title.\n\n/// Gone.\npub(crate) fn f() {\n    if a {\n        \
            g(\"{a, } // b\n    c\", '}') // why\n    }\n    let b = a\n        .h()\n        .i();\n}\n}\n";
        assert_eq!(
            compact(source),
            "mod m{pub fn f(){if a{g(\"{a, } // b\n    c\",'}')}let b=a.h().i();}}\n"
        );
    }

    #[test]
    fn a_long_block_has_a_line_for_each_statement() {
        let name = "n".repeat(SHORT_BLOCK);
        assert_eq!(compact(&format!("{{\n{name};\nb\n}}")), format!("{{\n\t{name};\n\tb\n}}\n"));
    }

    #[test]
    fn no_two_tokens_merge() {
        assert_eq!(
            compact("a < -b & &c, break 'd, return \"e\""),
            "a< -b& &c,break 'd,return \"e\"\n"
        );
    }

    #[test]
    fn the_solvers_keep_every_token() {
        let tokens = |text: &str| {
            let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            let text = Vec::from_iter(lines).join("\n").replace("pub(crate)", "pub");
            text.replace("pub(super)", "pub")
                .parse::<TokenStream>()
                .unwrap()
                .to_string()
                .replace([' ', ','], "")
        };
        let fox = include_str!(concat!(env!("OUT_DIR"), "/fox.rs"));
        assert!(tokens(&compact(fox)) == tokens(fox));
    }
}
