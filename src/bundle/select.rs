//! The part of a module tree that one submission needs, as one text.
//!
//! The syntax says what to cut and where to put a module's file. Every other byte stays as it
//! was written, comments included.

use proc_macro2::TokenStream;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::Attribute;

/// The conditions that mark an item or a statement as no part of a submission.
const LEFT_OUT: [&str; 3] = ["test", "feature = \"cli\"", "not(submission)"];

/// Gives the text of a file by its path, or none if there is no such file.
pub(crate) type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The text of the module at `path`, with the files of its modules written out in place, but for
/// those whose names are `unused`.
pub(crate) fn select(files: Files, path: &str, unused: &[&str]) -> String {
    let text = files(&format!("{path}.rs")).or_else(|| files(&format!("{path}/mod.rs")));
    // A checkout may have CRLF, and a bundle is the same wherever it is made.
    let text = text.unwrap_or_else(|| panic!("no file for {path}")).replace("\r\n", "\n");
    let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{path}: {error}"));
    let mut finder = Finder { files, path, unused, text: &text, edits: Vec::new() };
    finder.visit_file(&syntax);
    let (mut written, mut from) = (String::new(), 0);
    for (range, new) in finder.edits {
        written += text[from..range.start].trim_end_matches(' ');
        let rest = &text[range.end..];
        from = range.end + usize::from(rest.starts_with('\n'));
        if new.is_empty() && written.ends_with("\n\n") && !rest.starts_with("\npub") {
            written.pop();
        }
        written += &new;
    }
    // A judge's compiler sets no such condition.
    (written + &text[from..]).replace("#[cfg(submission)]", "")
}

struct Finder<'a> {
    files: Files<'a>,
    path: &'a str,
    unused: &'a [&'a str],
    text: &'a str,
    /// What to replace with what, in the order of the text.
    edits: Vec<(Range<usize>, String)>,
}

impl Finder<'_> {
    /// Cuts `item` if one of its own attributes marks it.
    fn cuts(&mut self, item: &impl Spanned) -> bool {
        let range = item.span().byte_range();
        let leading = |input: syn::parse::ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0)
        };
        let attributes = syn::parse::Parser::parse_str(leading, &self.text[range.clone()]);
        let is_marked = attributes.unwrap_or_default().iter().any(is_mark);
        if is_marked {
            self.edits.push((range, String::new()));
        }
        is_marked
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        if !self.cuts(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        if !self.cuts(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        if !self.cuts(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        if item.content.is_some() {
            return visit::visit_item_mod(self, item);
        }
        let (range, name) = (item.span().byte_range(), item.ident.to_string());
        if self.unused.contains(&name.as_str()) {
            return self.edits.push((range, String::new()));
        }
        let inside = select(self.files, &format!("{}/{name}", self.path), self.unused);
        self.edits.push((range.end - 1..range.end, format!(" {{\n{inside}}}\n\n")));
    }
}

fn is_mark(attribute: &Attribute) -> bool {
    let condition = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg"));
    let condition = condition.map(|list| list.tokens.to_string());
    let spelled = |mark: &str| mark.parse::<TokenStream>().ok().map(|tokens| tokens.to_string());
    LEFT_OUT.into_iter().any(|mark| spelled(mark) == condition)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(files: &[(&str, &str)]) -> String {
        let read = |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.into());
        select(&read, "s", &["b"])
    }

    #[test]
    fn marked_items_go_and_every_other_byte_stays() {
        let source = "// é\nconst T: &str = \"{a, } mod x;\n#[cfg(test)]\";\n\n/// Gone.\n#[cfg(test)]\nfn t() {}\n\n\
            impl A {\n    #[cfg(feature=\"cli\")]\n    fn c() {}\n    fn k() {#[cfg(test)] c();} // kept\n}\n\
            #[cfg(not(submission))]\nstruct L;\n#[cfg(unix)]\nstruct U;\n";
        assert_eq!(
            selected(&[("s/mod.rs", "mod a;\r\n"), ("s/a.rs", source)]),
            "mod a {\n// é\nconst T: &str = \"{a, } mod x;\n#[cfg(test)]\";\n\n\
             impl A {\n    fn k() {} // kept\n}\n#[cfg(unix)]\nstruct U;\n}\n\n"
        );
    }

    #[test]
    fn unused_modules_go_at_any_depth_and_what_only_a_submission_has_comes_in() {
        let text = selected(&[
            ("s/mod.rs", "pub mod a;\nmod b;\n"),
            ("s/a/mod.rs", "mod b;\nmod c;\n"),
            ("s/a/c.rs", "#[cfg(submission)]\nstruct Twin;\n"),
        ]);
        assert_eq!(text, "pub mod a {\nmod c {\n\nstruct Twin;\n}\n\n}\n");
    }
}
