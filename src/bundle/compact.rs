//! The same tokens in fewer characters, for a solver that would pass a judge's size limit.
//!
//! Every name stays, and each statement, field and match arm has a line, indented with tabs.
//! Of the comments only those that open a module remain, and `pub(crate)` is spelled `pub`.

use proc_macro2::{Delimiter, Group, LineColumn, Span, TokenStream, TokenTree};

/// A block that fits in this many characters stays on the line that opens it.
const SHORT_BLOCK: usize = 60;

pub(crate) fn compact(source: &str) -> String {
    let tokens = source.parse().unwrap_or_else(|error| panic!("{error}"));
    lines_of(tokens, true).join("\n") + "\n"
}

/// The lines of a run of tokens. Only in a block, and not in a list, does a comma end a line.
fn lines_of(tokens: TokenStream, is_block: bool) -> Vec<String> {
    let mut lines = Lines { done: Vec::new(), open: String::new(), last_end: None };
    let mut tokens = Vec::from_iter(tokens).into_iter();
    let mut may_break = false;
    while let Some(token) = tokens.next() {
        let span = token.span();
        if let Some(comment) = comment_at(span) {
            // A doc comment comes as an attribute, all of whose tokens lie in the comment.
            tokens.nth(usize::from(comment.starts_with("//!")));
            if comment.starts_with("//!") {
                lines.done.push(comment);
            }
            continue;
        }
        lines.separate(span, may_break && is_block);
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

    /// Tokens that the source keeps apart stay apart, so that no two can merge into one.
    fn separate(&mut self, next: Span, may_break: bool) {
        let Some(end) = self.last_end.replace(next.end()) else { return };
        let is_new_line = end.line != next.start().line;
        let is_chained =
            next.source_text().is_some_and(|text| text == ".") && self.open.ends_with([')', '?']);
        if is_new_line && may_break {
            self.end_line();
        } else if end != next.start() && !(is_new_line && is_chained) {
            self.open.push(' ');
        }
    }

    fn is_visibility(&self, group: &Group) -> bool {
        let scope = group.stream().to_string();
        self.open.rsplit([' ', '(']).next() == Some("pub") && (scope == "crate" || scope == "super")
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
        let is_long = |line: &String| line.len() > SHORT_BLOCK || line.starts_with("//");
        if is_block && is_broken && (inner.len() > 1 || inner.as_slice().iter().any(is_long)) {
            let is_module = self.open.rsplit(' ').nth(2) == Some("mod");
            let indent = if is_module { "" } else { "\t" };
            self.open += open;
            self.end_line();
            self.done.extend(inner.map(|line| format!("{indent}{line}")));
            self.open += close;
            return;
        }
        let padding =
            if is_block && self.open.ends_with(' ') && inner.len() > 0 { " " } else { "" };
        self.open += &format!("{open}{padding}{}", inner.next().unwrap_or_default());
        for line in inner {
            self.end_line();
            self.open = line;
        }
        self.open += &format!("{padding}{close}");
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
            "mod m {\n//! Title.\npub fn f() {\n\tif a { g(\"{a, } // b\n    c\", '}') }\n\
             \tlet b = a .h().i();\n}\n}\n"
        );
    }

    #[test]
    fn the_solvers_keep_every_token() {
        let tokens = |text: &str| {
            let lines = text.lines().filter(|line| !line.trim_start().starts_with("///"));
            let text = Vec::from_iter(lines).join("\n").replace("pub(crate)", "pub");
            text.replace("pub(super)", "pub").parse::<TokenStream>().unwrap().to_string()
        };
        let fox = include_str!(concat!(env!("OUT_DIR"), "/fox.rs"));
        assert!(tokens(&compact(fox)) == tokens(fox));
    }
}
