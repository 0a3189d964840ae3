//! Which name a Java file must have, and which of its classes starts the program.

use super::tokens::tokens;
use crate::puzzle::Puzzle;

#[derive(Default)]
pub(super) struct Classes {
    /// With its final dot, or empty.
    package: String,
    public: Option<String>,
    /// Each class with a `main`, as the names from the outermost class inwards.
    with_main: Vec<Vec<String>>,
    /// The launcher can call no other kind of `main`.
    has_static_main: bool,
}

impl Classes {
    pub(super) fn of(source: &str) -> Self {
        let words = Vec::from_iter(tokens(source).iter().map(|token| token.as_str()));
        let mut classes = Self::default();
        // The class that each open brace belongs to, if any.
        let mut open: Vec<Option<String>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for at in 0..words.len() {
            match words[at..] {
                ["package", ..] => {
                    let name = words[at + 1..].iter().take_while(|&&word| word != ";");
                    classes.package = name.copied().chain(["."]).collect();
                }
                ["public", ..] if open.is_empty() => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if name.starts_with(|first: char| {
                        first.is_alphabetic() || "_$".contains(first)
                    }) =>
                {
                    if std::mem::take(&mut is_public) {
                        classes.public.get_or_insert(name.into());
                    }
                    declared = Some(name.to_owned());
                }
                ["void", "main", "(", ..] => {
                    classes.has_static_main |= words[at.saturating_sub(3)..at].contains(&"static")
                        && words.get(at + 3) != Some(&")");
                    classes
                        .with_main
                        .push(open.iter().flatten().cloned().collect());
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => drop(open.pop()),
                _ => {}
            }
        }
        classes
    }

    fn outermost(&self) -> &str {
        self.public.as_deref().unwrap_or("Main")
    }

    pub(super) fn file_name(&self) -> String {
        format!("{}.java", self.outermost())
    }

    /// What a site may object to, in the words that `site::refusals` knows.
    pub(super) fn facts(&self) -> impl Iterator<Item = String> {
        let package = (!self.package.is_empty()).then(|| "package".into());
        package
            .into_iter()
            .chain(self.public.is_none().then(|| "no-public-class".into()))
    }

    /// The classes to name on Java's command line. Only DMOJ buffers `System.out`.
    pub(super) fn start(&self, puzzle: Puzzle) -> [(&'static str, String); 2] {
        let is_buffered = puzzle == Puzzle::Fox && self.has_static_main;
        let launcher = if is_buffered { "FoxenLauncher" } else { "" };
        [("LAUNCHER", launcher.into()), ("MAIN", self.main_class())]
    }

    /// With no `main`, the name is one under which Java itself says so.
    fn main_class(&self) -> String {
        let named = self.with_main.iter().filter(|names| !names.is_empty());
        let best = named.min_by_key(|names| (names[0] != self.outermost(), names.len()));
        self.package.clone() + &best.map_or(self.outermost().into(), |names| names.join("$"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_come_from_the_code_and_not_from_comments_or_strings() {
        for (source, file, main) in [
            (
                "package a . b;\npublic final class G<T> { MAIN }",
                "G.java",
                "a.b.G",
            ),
            (
                "// public class No {\n/* package no; */ class A { MAIN }",
                "Main.java",
                "A",
            ),
            (
                "class H { char c = '{'; String s = \"\\\"{\"; } public class P {MAIN}",
                "P.java",
                "P",
            ),
            (
                "class H { MAIN } public class P { public class In {} MAIN }",
                "P.java",
                "P",
            ),
            (
                "public class P { Object o = P.class; static class In { MAIN } }",
                "P.java",
                "P$In",
            ),
            (
                "public class Задача {} class Run { MAIN }",
                "Задача.java",
                "Run",
            ),
            ("} public class \"../x\" MAIN", "Main.java", "Main"),
        ] {
            let classes =
                Classes::of(&source.replace("MAIN", "public static void main(String[] a) {}"));
            assert_eq!(
                (&*classes.file_name(), &*classes.main_class()),
                (file, main),
                "{source}"
            );
        }
    }
}
