//! The classes of a Java file, as far as it takes to name the file and start the program.

use crate::harness::language::tokens::tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Main {
    /// `public static void main(String[] args)`.
    Classic,
    /// Not public, not static or with no parameter, which only Java 25 and later start.
    Relaxed,
}

struct Class {
    /// From the outermost class inwards, joined by `$`.
    name: String,
    is_nested: bool,
    is_public: bool,
    parent: Option<String>,
    main: Option<Main>,
}

#[derive(Default)]
pub(super) struct Classes {
    package: Option<String>,
    /// In the order of the text.
    all: Vec<Class>,
}

impl Classes {
    pub(super) fn of(source: &str) -> Self {
        let words = Vec::from_iter(tokens(source).iter().map(|token| token.as_str()));
        let mut classes = Self::default();
        // For each open brace, the index of the class whose body it opens, if it opens one.
        let mut open: Vec<Option<usize>> = Vec::new();

        // A heading is what stands between two of these marks.
        for heading in words.split_inclusive(|word| [";", "{", "}"].contains(word)) {
            match heading {
                ["package", name @ .., ";"] => classes.package = Some(name.concat()),
                [.., "{"] => open.push(classes.open_block(heading, &open)),
                [.., "}"] => drop(open.pop()),
                _ => {}
            }
        }
        classes
    }

    /// Notes the class or the `main` that `heading` declares. For a class, gives its index.
    fn open_block(&mut self, heading: &[&str], open: &[Option<usize>]) -> Option<usize> {
        let Some(name) = declared_name(heading) else {
            if let Some(&Some(owner)) = open.last() {
                let main = &mut self.all[owner].main;
                if *main != Some(Main::Classic) {
                    *main = declared_main(heading).or(*main);
                }
            }
            return None;
        };

        let outer = open.iter().rev().find_map(|&index| index);
        let prefix = outer.map_or(String::new(), |index| format!("{}$", self.all[index].name));
        let mut from_extends = heading.iter().skip_while(|&&word| word != "extends");
        self.all.push(Class {
            name: prefix + name,
            is_nested: outer.is_some(),
            is_public: heading.contains(&"public"),
            parent: from_extends.nth(1).map(|&parent| parent.into()),
            main: None,
        });
        Some(self.all.len() - 1)
    }

    pub(super) fn has_package(&self) -> bool {
        self.package.is_some()
    }

    /// The public class at the top level, after which javac wants the file named.
    pub(super) fn public(&self) -> Option<&str> {
        let mut outermost = self.all.iter().filter(|class| !class.is_nested);
        Some(&outermost.find(|class| class.is_public)?.name)
    }

    pub(super) fn file_name(&self) -> String {
        format!("{}.java", self.public().unwrap_or("Main"))
    }

    /// The `main` that the class of this name has or inherits.
    pub(super) fn main_of(&self, name: &str) -> Option<Main> {
        let find = |name: &str| self.all.iter().find(|class| class.name == name);
        let ancestry = std::iter::successors(find(name), |class| find(class.parent.as_ref()?));
        // The bound is for classes that extend each other, which javac will refuse.
        ancestry.take(self.all.len()).find_map(|class| class.main)
    }

    /// The class to start: the public one if it can be, and else the outermost that has a `main`.
    pub(super) fn starting(&self) -> Option<&str> {
        let named = self.public().unwrap_or("Main");
        if self.main_of(named).is_some() {
            return Some(named);
        }
        let with_main = self.all.iter().filter(|class| class.main.is_some());
        Some(&with_main.min_by_key(|class| class.is_nested)?.name)
    }

    /// The name for Java's command line. With no `main`, it is one under which Java says so.
    pub(super) fn qualified_start(&self) -> String {
        let name = self.starting().or(self.public()).unwrap_or("Main");
        match &self.package {
            Some(package) => format!("{package}.{name}"),
            None => name.into(),
        }
    }
}

fn declared_name<'a>(heading: &[&'a str]) -> Option<&'a str> {
    let is_name = |word: &str| word.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c));
    heading.windows(3).find_map(|words| match *words {
        ["class" | "interface" | "enum", name, _] | ["record", name, "(" | "<"] => {
            is_name(name).then_some(name)
        }
        _ => None,
    })
}

fn declared_main(heading: &[&str]) -> Option<Main> {
    let start = ["void", "main", "("];
    let at = heading.windows(3).position(|words| words == start)?;
    let modifiers = &heading[..at];
    let parameters = &heading[at + start.len()..];

    let takes_arguments = parameters.contains(&"String");
    if modifiers.contains(&"private") || !takes_arguments && parameters.first() != Some(&")") {
        return None;
    }
    let is_classic =
        takes_arguments && modifiers.contains(&"public") && modifiers.contains(&"static");
    Some(if is_classic {
        Main::Classic
    } else {
        Main::Relaxed
    })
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
            (
                "class Base { MAIN } @Tag({1, 2}) public class P extends Base {}",
                "P.java",
                "P",
            ),
            (
                "class A extends B {} class B extends A {}",
                "Main.java",
                "Main",
            ),
            ("} public class \"../x\" MAIN", "Main.java", "Main"),
        ] {
            let classes =
                Classes::of(&source.replace("MAIN", "public static void main(String[] a) {}"));
            assert_eq!(
                (&*classes.file_name(), &*classes.qualified_start()),
                (file, main),
                "{source}"
            );
        }
    }

    #[test]
    fn a_main_is_classic_relaxed_or_no_main_at_all() {
        for (method, main) in [
            (
                "static public void main(String... a) throws E",
                Some(Main::Classic),
            ),
            ("static void main(String[] a)", Some(Main::Relaxed)),
            ("public void main(String[] a)", Some(Main::Relaxed)),
            ("public static void main()", Some(Main::Relaxed)),
            ("private static void main(String[] a)", None),
            ("public static void main(int a)", None),
        ] {
            let classes = Classes::of(&format!("class A {{ {method} {{}} }}"));
            assert_eq!(classes.main_of("A"), main, "{method}");
        }
    }
}
