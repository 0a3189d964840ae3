//! A C# file as .NET takes it, made fit for Mono's older compiler. Every line keeps its number.

use super::tokens::tokens;
use regex_lite::Match;
use std::ops::Range;

const IMPLICIT_USINGS: &str =
    "using System; using System.Collections.Generic; using System.IO; using System.Linq; ";
const TYPE_OPENERS: [&str; 8] =
    ["class", "struct", "enum", "interface", "public", "internal", "namespace", "abstract"];

/// The text that takes the place of some bytes.
type Edit = (Range<usize>, String);

pub(super) fn for_mono(source: &str) -> String {
    let is_directive = |token: &Match| {
        let line = source[..token.start()].rfind('\n').map_or(0, |end| end + 1);
        source[line..].trim_start().starts_with('#')
    };
    let mut tokens = tokens(source);
    tokens.retain(|token| !is_directive(token));
    let code = Code { words: tokens.iter().map(Match::as_str).collect(), tokens, source };

    let mut edits = vec![code.insert(Some(0), IMPLICIT_USINGS)];
    edits.extend(code.enclosures());
    edits.extend((0..code.words.len()).filter_map(|at| code.newer_syntax(at)));
    edits.sort_by_key(|(range, _)| range.start);
    // A mark about null inside a rewritten tuple is left to the compiler.
    edits.dedup_by(|next, last| next.0.start < last.0.end);
    let mut text = source.to_owned();
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, &new);
    }
    text
}

struct Code<'a> {
    source: &'a str,
    tokens: Vec<Match<'a>>,
    /// The text of each token.
    words: Vec<&'a str>,
}

impl Code<'_> {
    fn next(&self, from: usize, marks: &[&str]) -> Option<usize> {
        (from..self.words.len()).find(|&at| marks.contains(&self.words[at]))
    }

    /// Before a token, or else at the end.
    fn insert(&self, at: Option<usize>, text: &str) -> Edit {
        let start = at.and_then(|at| self.tokens.get(at)).map_or(self.source.len(), Match::start);
        (start..start, text.into())
    }

    /// The braces that `namespace N;` and top-level statements go without.
    fn enclosures(&self) -> Vec<Edit> {
        let words = &self.words;
        let close = |at: Option<usize>| self.insert(at, if at.is_some() { "} " } else { "\n}" });
        let mut body = 0;
        while words.get(body) == Some(&"using") {
            body = self.next(body, &[";"]).map_or(words.len(), |end| end + 1);
        }
        if words.get(body) == Some(&"namespace") {
            let end = self.next(body, &[";", "{"]).filter(|&end| words[end] == ";");
            return end.map_or(Vec::new(), |end| {
                vec![(self.tokens[end].range(), " {".into()), close(None)]
            });
        }
        if body == words.len() || words.windows(2).any(|pair| pair == ["Main", "("]) {
            return Vec::new();
        }
        // The static functions after the statements become the class's own.
        let types = self.next(body, &TYPE_OPENERS);
        let functions =
            self.next(body, &["static"]).filter(|&at| types.is_none_or(|types| at < types));
        let opening = "class TopLevel { static void Main(string[] args) { ";
        vec![self.insert(Some(body), opening), close(functions.or(types)), close(types)]
    }

    fn newer_syntax(&self, at: usize) -> Option<Edit> {
        let without_next = || Some((self.tokens[at + 1].range(), String::new()));
        match self.words[at..] {
            // Marks about null, which change nothing in a run.
            ["string", "?", ..] | [")", "!", "." | ";" | ")" | ",", ..] => without_next(),
            [";" | "{" | "}" | ")" | "else", "(", ..] => self.tuple_assignment(at + 1),
            _ => None,
        }
    }

    /// mcs miscompiles `(a[i], a[j]) = (a[j], a[i]);`: it assigns before it has read both.
    fn tuple_assignment(&self, start: usize) -> Option<Edit> {
        let (places, after) = self.tuple(start)?;
        let (values, end) = self.tuple(after + 1).filter(|_| self.words[after] == "=")?;
        let declares = |place: &&str| !place.contains('[') && place.trim().contains(' ');
        if places.len() != values.len() || places.iter().any(declares) {
            return None;
        }
        let read = values.iter().zip(0..).map(|(value, at)| format!("var part_{at} = {value}; "));
        let write = places.iter().zip(0..).map(|(place, at)| format!("{place} = part_{at}; "));
        let last = self.tokens.get(end).filter(|last| last.as_str() == ";")?;
        let block = format!("{{ {}}}", String::from_iter(read.chain(write)));
        Some((self.tokens[start].start()..last.end(), block))
    }

    /// The parts of the tuple that opens at `start`, and the token after it.
    fn tuple(&self, start: usize) -> Option<(Vec<&str>, usize)> {
        let mut from = self.tokens.get(start).filter(|first| first.as_str() == "(")?.end();
        let (mut parts, mut depth) = (Vec::new(), 0);
        for (at, token) in self.tokens.iter().enumerate().skip(start + 1) {
            match (token.as_str(), depth) {
                (mark @ ("," | ")"), 0) => {
                    parts.push(&self.source[from..token.start()]);
                    from = token.end();
                    if mark == ")" {
                        return (parts.len() > 1).then_some((parts, at + 1));
                    }
                }
                ("(" | "[" | "{", _) => depth += 1,
                (")" | "]" | "}", _) => depth -= 1,
                _ => {}
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(source: &str) -> String {
        for_mono(source).replacen(IMPLICIT_USINGS, "@", 1)
    }

    #[test]
    fn the_usual_namespaces_come_first_but_after_directives() {
        let source = "using System;\nnamespace N { class P { static void Main() {} } }";
        assert_eq!(converted(source), format!("@{source}"));
        assert_eq!(converted(&format!("#define A\n{source}")), format!("#define A\n@{source}"));
        assert_eq!(converted(""), "@");
    }

    #[test]
    fn the_braces_that_the_template_leaves_out_are_put_back() {
        assert_eq!(converted("namespace A.B;\nX"), "@namespace A.B {\nX\n}");
        let start = "class TopLevel { static void Main(string[] args) { F();";
        assert_eq!(converted("F(); // end"), format!("@{start} // end\n}}\n}}"));
        assert_eq!(
            converted("using System;\nF();\nstatic void F() {}\nclass C {}"),
            format!("@using System;\n{start}\n}} static void F() {{}}\n}} class C {{}}")
        );
    }

    #[test]
    fn only_tuples_and_marks_about_null_are_rewritten() {
        for (old, new) in [
            (
                "(a[i], b) = (b, a[i]);",
                "{ var part_0 = b; var part_1 =  a[i]; a[i] = part_0;  b = part_1; }",
            ),
            ("(int a, int b) = (1, 2);", "(int a, int b) = (1, 2);"),
            ("(a, b) = (F(c, d));", "(a, b) = (F(c, d));"),
            ("string? s = Read()!.Trim();", "string s = Read().Trim();"),
            ("int? n; if (F()!= \"()!;\") G();", "int? n; if (F()!= \"()!;\") G();"),
        ] {
            assert_eq!(converted(&format!("Main() {old}")), format!("@Main() {new}"));
        }
    }
}
