//! The part of a module tree that one submission needs, as one text.
//!
//! The syntax says what to cut and where to put a module's file. Every other byte stays as it
//! was written, comments included.

use proc_macro2::TokenStream;
use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, Lit, MetaNameValue};

/// The conditions that mark an item as no part of a submission.
const LEFT_OUT: [&str; 3] = ["test", "feature = \"cli\"", "not(submission)"];

/// Gives the text of a file by its path, or none if there is no such file.
pub(crate) type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The module `root` with its files written out in place. Of its children `entries`, only `entry`
/// stays, whole. Any other module stays if it is imported, at whatever remove, from there.
pub(crate) fn select(files: Files, root: &str, entry: &str, entries: &[&str]) -> String {
    let mut tree = Module::load(files, "", root, None);
    let mut wanted = HashSet::from([root.to_owned(), entry.to_owned()]);
    for (_, child) in &mut tree.edits {
        child.take_if(|child| child.name != entry && entries.contains(&&*child.name));
    }
    let inside = tree.children().filter(|child| child.name == entry).flat_map(Module::children);
    wanted.extend(inside.map(|module| module.name.clone()));
    while tree.want_imports(&mut wanted) {}
    format!("mod {root} {{\n{}}}\n", tree.write(&wanted))
}

struct Module {
    name: String,
    text: String,
    /// Each item to cut, or to replace with the file that it declares, in the order of the text.
    edits: Vec<(Range<usize>, Option<Module>)>,
    /// The declaration's attributes and keywords, up to the name.
    heading: String,
    /// Every name that it imports, or that leads a path in it.
    imports: Vec<String>,
}

impl Module {
    fn load(files: Files, folder: &str, name: &str, twin: Option<String>) -> Self {
        let paths = [format!("{name}.rs"), format!("{name}/mod.rs")];
        let text = twin.into_iter().chain(paths).find_map(|path| files(&format!("{folder}{path}")));
        let text = text.unwrap_or_else(|| panic!("no file for {folder}{name}"));
        // A checkout may have CRLF, and a bundle is the same wherever it is made.
        let text = text.replace("\r\n", "\n");
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
        let folder = format!("{folder}{name}/");
        let (edits, imports) = Default::default();
        let mut finder = Finder { files, folder: &folder, text: &text, edits, imports };
        finder.visit_file(&syntax);
        let Finder { edits, imports, .. } = finder;
        Self { name: name.into(), text, edits, heading: String::new(), imports }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        self.edits.iter().filter_map(|edit| edit.1.as_ref())
    }

    /// Adds what this module and its wanted children import. True if anything was new.
    fn want_imports(&self, wanted: &mut HashSet<String>) -> bool {
        let before = wanted.len();
        wanted.extend(self.imports.iter().cloned());
        for child in self.children() {
            if wanted.contains(&child.name) {
                child.want_imports(wanted);
            }
        }
        wanted.len() > before
    }

    fn write(&self, wanted: &HashSet<String>) -> String {
        let (mut written, mut from) = (String::new(), 0);
        for (range, child) in &self.edits {
            written += self.text[from..range.start].trim_end_matches(' ');
            let rest = &self.text[range.end..];
            from = range.end + usize::from(rest.starts_with('\n'));
            if let Some(child) = child.as_ref().filter(|child| wanted.contains(&child.name)) {
                written += &format!("{} {{\n{}}}\n\n", child.heading, child.write(wanted));
            } else if written.ends_with("\n\n") && !rest.starts_with("\npub") {
                written.pop();
            }
        }
        written + &self.text[from..]
    }
}

struct Finder<'a> {
    files: Files<'a>,
    folder: &'a str,
    text: &'a str,
    edits: Vec<(Range<usize>, Option<Module>)>,
    imports: Vec<String>,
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
            self.edits.push((range, None));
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

    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        if item.content.is_some() {
            return visit::visit_item_mod(self, item);
        }
        let twin = item.attrs.iter().find_map(twin_path);
        let mut child = Module::load(self.files, self.folder, &item.ident.to_string(), twin);
        let (range, name) = (item.span().byte_range(), item.ident.span().byte_range());
        child.heading = self.text[range.start..name.end].into();
        for twin in item.attrs.iter().filter(|attribute| twin_path(attribute).is_some()) {
            let without = child.heading.replace(&self.text[twin.span().byte_range()], "");
            child.heading = without.trim_start().into();
        }
        self.edits.push((range, Some(child)));
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        let parents = path.segments.iter().rev().skip(1);
        self.imports.extend(parents.map(|parent| parent.ident.to_string()));
        visit::visit_path(self, path);
    }

    fn visit_use_path(&mut self, path: &'ast syn::UsePath) {
        self.imports.push(path.ident.to_string());
        visit::visit_use_path(self, path);
    }

    fn visit_use_name(&mut self, name: &'ast syn::UseName) {
        self.imports.push(name.ident.to_string());
    }
}

fn is_mark(attribute: &Attribute) -> bool {
    let condition = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg"));
    let condition = condition.map(|list| list.tokens.to_string());
    let spelled = |mark: &str| mark.parse::<TokenStream>().ok().map(|tokens| tokens.to_string());
    LEFT_OUT.into_iter().any(|mark| spelled(mark) == condition)
}

/// The file in `#[cfg_attr(submission, path = "...")]`.
fn twin_path(attribute: &Attribute) -> Option<String> {
    let parts = |input: syn::parse::ParseStream| {
        let (condition, _): (syn::Ident, syn::Token![,]) = (input.parse()?, input.parse()?);
        Ok((condition, input.parse::<MetaNameValue>()?))
    };
    let (condition, setting) = attribute.parse_args_with(parts).ok()?;
    let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = setting.value else { return None };
    (condition == "submission" && setting.path.is_ident("path")).then(|| path.value())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(files: &[(&str, &str)]) -> String {
        let read = |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.into());
        select(&read, "s", "a", &["a", "b"])
    }

    #[test]
    fn marked_items_go_and_every_other_byte_stays() {
        let source = "// é\nconst T: &str = \"{a, } mod x;\n#[cfg(test)]\";\n\n/// Gone.\n#[cfg(test)]\nfn t() {}\n\n\
            impl A {\n    #[cfg(feature=\"cli\")]\n    fn c() {}\n    fn k() {} // kept\n}\n\
            #[cfg(not(submission))]\nstruct L;\n#[cfg(unix)]\nstruct U;\n";
        assert_eq!(
            selected(&[("s/mod.rs", "mod a;\r\n"), ("s/a.rs", source)]),
            "mod s {\nmod a {\n// é\nconst T: &str = \"{a, } mod x;\n#[cfg(test)]\";\n\n\
             impl A {\n    fn k() {} // kept\n}\n#[cfg(unix)]\nstruct U;\n}\n\n}\n"
        );
    }

    #[test]
    fn a_module_stays_only_if_kept_code_imports_it() {
        let text = selected(&[
            ("s/mod.rs", "mod a;\nmod b;\nmod lib;\n"),
            ("s/a.rs", "use crate::s::lib::near::X;\nuse std::b;\n#[cfg(test)]\nuse unused::Z;\n"),
            ("s/b.rs", "use crate::s::lib::unused;\n"),
            ("s/lib/mod.rs", "mod far;\n#[cfg_attr(submission, path = \"twin.rs\")]\npub mod near;\nmod unused;\n"),
            ("s/lib/near.rs", "struct Original;\n"),
            ("s/lib/twin.rs", "use super::{far};\n"),
            ("s/lib/far.rs", "struct Far;\n"),
            ("s/lib/unused.rs", "struct Unused;\n"),
        ]);
        assert!(
            text.contains("struct Far;") && text.contains("\npub mod near {\nuse super"),
            "{text}"
        );
        assert!(["Original", "nused", "mod b", "cfg"].iter().all(|gone| !text.contains(gone)));
    }
}
