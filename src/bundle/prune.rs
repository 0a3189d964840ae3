//! A solver less what its answers do not depend on, for one that would pass a judge's size limit.
//!
//! Imports between its modules become one glob. Out go the hints (`inline`, `cold`, debug
//! assertions, `widely`, calls named `prefetch...`), then every function that nothing names.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Ident, Item, Stmt, UseTree, Visibility};

const HINTS: [&str; 3] = ["inline", "cold", "non_exhaustive"];

/// A range of the text, and what takes its place.
type Edit = (Range<usize>, &'static str);

pub(crate) fn prune(source: &str) -> String {
    let mut edits = Vec::new();
    let globs = share_names(&parse(source).items, false, &mut edits);
    let mut text = format!("use {};\n{}", globs.join(", "), edited(source, edits));
    loop {
        let mut finder = Unneeded::default();
        finder.note_names(text.parse().unwrap_or_else(|error| panic!("{error}")));
        finder.visit_file(&parse(&text));
        if finder.cuts.is_empty() {
            return text;
        }
        text = edited(&text, finder.cuts);
    }
}

fn parse(text: &str) -> syn::File {
    syn::parse_file(text).unwrap_or_else(|error| panic!("{error}"))
}

/// The `edits` do not overlap.
fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, new));
    text
}

/// Has `items` import from the crate's root, and returns the globs that bring their modules' names
/// there. A module with a condition keeps to itself.
fn share_names(items: &[Item], is_nested: bool, edits: &mut Vec<Edit>) -> Vec<String> {
    let (mut globs, mut import) = (Vec::new(), "use crate::*;");
    for item in items {
        match item {
            Item::Use(used) if matches!(used.vis, Visibility::Inherited) => {
                if matches!(&used.tree, UseTree::Path(path) if path.ident != "std") {
                    edits.push((used.span().byte_range(), std::mem::take(&mut import)));
                }
            }
            Item::Mod(module) if module.attrs.iter().all(|on| on.path().is_ident("doc")) => {
                let start = module.mod_token.span().byte_range().start;
                if is_nested && matches!(module.vis, Visibility::Inherited) {
                    edits.push((start..start, "pub "));
                }
                let inner = module.content.as_ref().map_or(&[][..], |content| &content.1);
                globs.push(match &share_names(inner, true, edits)[..] {
                    [] => format!("{}::*", module.ident),
                    below => format!("{}::{{*, {}}}", module.ident, below.join(", ")),
                });
            }
            _ => {}
        }
    }
    globs
}

#[derive(Default)]
struct Unneeded {
    /// Each name that stands anywhere but after `fn`.
    named: HashSet<String>,
    /// Those that stand as a method's does: after `::`, or before a bracket.
    called: HashSet<String>,
    cuts: Vec<Edit>,
}

impl Unneeded {
    fn note_names(&mut self, tokens: TokenStream) {
        let (mut last, mut tokens) = (String::new(), tokens.into_iter().peekable());
        while let Some(token) = tokens.next() {
            match &token {
                TokenTree::Group(group) => self.note_names(group.stream()),
                TokenTree::Ident(name) if last != "fn" => {
                    let is_call = last == ":" || matches!(tokens.peek(), Some(TokenTree::Group(_)));
                    self.named.insert(name.to_string());
                    self.called.extend(is_call.then(|| name.to_string()));
                }
                _ => {}
            }
            last = if matches!(token, TokenTree::Group(_)) {
                String::new()
            } else {
                token.to_string()
            };
        }
    }

    /// Cuts `item` if `is_unneeded`, and returns whether it stays.
    fn keeps(&mut self, item: &impl Spanned, is_unneeded: bool) -> bool {
        self.cuts.extend(is_unneeded.then(|| (item.span().byte_range(), "")));
        !is_unneeded
    }
}

impl<'ast> Visit<'ast> for Unneeded {
    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        self.keeps(attribute, HINTS.iter().any(|hint| attribute.path().is_ident(hint)));
    }

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        if self.keeps(statement, is_hint(statement)) {
            visit::visit_stmt(self, statement);
        }
    }

    /// `widely(|| work)` is `work`: with nothing inlined, wider vectors would not reach it.
    fn visit_expr_call(&mut self, call: &'ast syn::ExprCall) {
        match (&*call.func, call.args.first()) {
            (Expr::Path(name), Some(Expr::Closure(work))) if name.path.is_ident("widely") => {
                let (whole, body) = (call.span().byte_range(), work.body.span().byte_range());
                self.cuts.extend([(whole.start..body.start, ""), (body.end..whole.end, "")]);
            }
            _ => visit::visit_expr_call(self, call),
        }
    }

    fn visit_item_fn(&mut self, function: &'ast syn::ItemFn) {
        if self.keeps(function, !self.named.contains(&function.sig.ident.to_string())) {
            visit::visit_item_fn(self, function);
        }
    }

    fn visit_item_impl(&mut self, block: &'ast syn::ItemImpl) {
        for item in &block.items {
            // A trait's functions are called by no name, as `drop` is.
            let is_unused = matches!(item, syn::ImplItem::Fn(method)
                if !self.called.contains(&method.sig.ident.to_string()));
            if self.keeps(item, is_unused && block.trait_.is_none()) {
                self.visit_impl_item(item);
            }
        }
    }
}

fn is_hint(statement: &Stmt) -> bool {
    let starts = |name: &Ident, start: &str| name.to_string().starts_with(start);
    let is_named =
        |path: &syn::Path, start| path.get_ident().is_some_and(|name| starts(name, start));
    match statement {
        Stmt::Macro(call) => is_named(&call.mac.path, "debug_assert"),
        Stmt::Expr(Expr::MethodCall(call), Some(_)) => starts(&call.method, "prefetch"),
        Stmt::Expr(Expr::Call(call), Some(_)) => {
            matches!(&*call.func, Expr::Path(function) if is_named(&function.path, "prefetch"))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(text: &str) -> String {
        text.parse::<TokenStream>().unwrap().to_string()
    }

    #[test]
    fn hints_go_and_then_the_functions_that_only_they_called() {
        let source =
            "mod s { #[inline] fn s() { debug_assert!(a()); t.prefetch_all(b()); widely(|| c()); }
            fn a() {} fn b() { d() } fn c() {} fn d() {}
            impl T { fn prefetch_all(&self) {} } impl Drop for T { fn drop(&mut self) {} } }";
        let left = "use s::*; mod s { fn s() { c(); } fn c() {}
            impl T { } impl Drop for T { fn drop(&mut self) {} } }";
        assert_eq!(tokens(&prune(source)), tokens(left));
    }

    #[test]
    fn imports_between_modules_become_one_glob() {
        let source = "mod s { mod a { use super::b::B; use std::io; use crate::s::C; }
            #[cfg(unix)] mod b { use super::C; } }";
        let shared = "use s::{*, a::*}; mod s { pub mod a { use crate::*; use std::io; }
            #[cfg(unix)] mod b { use super::C; } }";
        assert_eq!(tokens(&prune(source)), tokens(shared));
    }
}
