//! Which name a Java file must have, which class starts it, and whether a site would agree.

mod classes;

use self::classes::{Classes, Main};
use super::notes::Remark;
use super::set_up::{SetUpContext, Values};
use super::tokens::tokens;
use crate::harness::error::Result;
use crate::printable::printable;
use regex_lite::{Match, Regex};

/// The copy's name as `FILE`, and the class to start as `MAIN`.
pub(super) fn names(context: &SetUpContext) -> Result<Values> {
    let classes = Classes::of(context.text);
    Ok(Values::from([
        ("FILE", classes.file_name()),
        ("MAIN", classes.qualified_start()),
    ]))
}

/// DMOJ names the file after the first `public class` in the code, and starts that class.
pub(super) fn refusals_of_dmoj(text: &str) -> Vec<Remark> {
    let classes = Classes::of(text);
    let mut refusals = Vec::new();
    if classes.has_package() {
        refusals.push("refuses a Java file with a package line: remove it".into());
    }

    match (first_public_class(text), classes.starting()) {
        (None, _) => refusals.push(
            "refuses a Java file with no public class: declare the class that has main public"
                .into(),
        ),
        (Some(first), Some(starting)) if first != starting => refusals.push(format!(
            "starts only the first public class, which is {} here: put main in a class at the top \
             level, and make no other class public",
            printable(first)
        )),
        _ => {}
    }
    refusals.into_iter().map(Remark::Refusal).collect()
}

fn first_public_class(text: &str) -> Option<&str> {
    let words = tokens(text).into_iter().map(|token| token.as_str());
    let may_stand_between = |word: &&str| ["abstract", "final", "strictfp"].contains(word);
    let words = Vec::from_iter(words.filter(|word| !may_stand_between(word)));
    words.windows(3).find_map(|words| match *words {
        ["public", "class", name] => Some(name),
        _ => None,
    })
}

/// SoftUni names the file after the first `class NAME {` in the text, even in a comment, and calls
/// that class's classic `main`.
pub(super) fn refusals_of_softuni(text: &str) -> Vec<Remark> {
    let classes = Classes::of(text);
    let Some(starting) = classes.starting() else {
        return Vec::new();
    };
    let mut refusals = Vec::new();

    if let Some(fault) = fault_in_first_heading(text, starting) {
        refusals.push(format!(
            "starts the first \"class NAME {{\" that it finds in the text, {fault}"
        ));
    } else if let Some(public) = classes.public().filter(|&public| public != starting) {
        let public = printable(public);
        refusals.push(format!(
            "names the file after {starting}, so no other class may be public: remove public from \
             {public}"
        ));
    }

    if classes.main_of(starting) == Some(Main::Relaxed) {
        refusals.push("calls only public static void main(String[] args): declare it so".into());
    }
    refusals.into_iter().map(Remark::Refusal).collect()
}

/// What SoftUni finds in place of the class `starting`, and what to change.
fn fault_in_first_heading(text: &str, starting: &str) -> Option<String> {
    let heading = Regex::new(r"class\s+([A-Za-z_][\w$]*)\s*\{").expect("the pattern is valid");
    let first_name = |text| heading.captures(text).and_then(|parts| parts.get(1));
    let found = first_name(text);
    if found.is_some_and(|name| name.as_str() == starting) {
        return None;
    }

    let tokens = tokens(text);
    let is_code = |name: Match| tokens.iter().any(|token| token.range() == name.range());
    let words = Vec::from_iter(tokens.iter().map(Match::as_str));
    let without_comments = words.join(" ");
    let change = if found.is_some_and(|name| !is_code(name)) {
        "remove that comment or string"
    } else if first_name(&without_comments).is_some_and(|name| name.as_str() == starting) {
        "remove the comment between the name of the class and its brace"
    } else {
        "put the class that has main first, at the top level, with a name in Latin letters and no \
         extends or implements"
    };

    let Some(name) = found else {
        return Some(format!("and this file has none: {change}"));
    };
    let line = 1 + text[..name.start()].matches('\n').count();
    let name = name.as_str();
    Some(format!("which here is {name} on line {line}: {change}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each source must get no refusal if its part is empty, and else one that has the part.
    #[track_caller]
    fn assert_refusals(refusals: fn(&str) -> Vec<Remark>, cases: &[(&str, &str)]) {
        for (source, part) in cases {
            let found = refusals(&source.replace("MAIN", "public static void main(String[] a) {}"));
            let is_expected = match &found[..] {
                [] => part.is_empty(),
                [Remark::Refusal(words)] => !part.is_empty() && words.contains(part),
                _ => false,
            };
            assert!(is_expected, "{source}: {found:?}");
        }
    }

    #[test]
    fn dmoj_starts_the_first_public_class() {
        let cases = [
            ("class H {} public final class P { MAIN }", ""),
            (
                "class H { public static class In {} } public class P { MAIN }",
                "",
            ),
            ("class B { MAIN } public class P extends B {}", ""),
            (
                "/* public class No */ public class P { void main() {} }",
                "",
            ),
            ("public class P {} class Run { MAIN }", "which is P here"),
            (
                "public class P { static class In { MAIN } }",
                "which is P here",
            ),
            (
                "class H { public class In {} } public class P { MAIN }",
                "which is In",
            ),
            ("public interface P { MAIN }", "no public class"),
            ("package a; public class P { MAIN }", "package line"),
        ];
        assert_refusals(refusals_of_dmoj, &cases);
    }

    #[test]
    fn softuni_starts_the_first_plain_class_in_the_text() {
        let cases = [
            (
                "package a; public class P\n{ static class In {} MAIN } class H {}",
                "",
            ),
            ("class P { MAIN }", ""),
            (
                "class H<T> {} class G extends H<G> {} enum E {} public class P { MAIN }",
                "",
            ),
            ("// This class solves it.\npublic class P { MAIN }", ""),
            ("\nclass H {} public class P { MAIN }", "is H on line 2"),
            (
                "// class Old {\npublic class P { MAIN }",
                "is Old on line 1: remove that comment",
            ),
            (
                "public class P implements R { static class In {} MAIN }",
                "is In",
            ),
            ("public class P implements R { MAIN }", "has none"),
            ("public class Задача { MAIN }", "has none"),
            (
                "public class P // Mine\n{ MAIN }",
                "remove the comment between",
            ),
            (
                "class Run { MAIN } public class P {}",
                "remove public from P",
            ),
            (
                "class P { static void main(String[] a) {} }",
                "calls only public static",
            ),
        ];
        assert_refusals(refusals_of_softuni, &cases);
    }
}
