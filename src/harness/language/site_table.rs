//! How each site builds and runs each language, and what it refuses.
//!
//! The facts come from the sites' public source. docs/submission.md has them in words.

use super::csharp::IMPLICIT_USINGS;
use super::java;
use super::languages::Language::{self, CSharp, Cpp, Java, JavaScript, Php, Python, Rust, C};
use super::notes::Remark;
use super::site::Site::{self, CodinGame, Dmoj, SoftUni};
use super::tokens::tokens;
use super::toolchain::{CPYTHON, DOTNET, GCC, GXX, JDK, MONO, NODE, PHP, RUSTC};
use super::way::Way;

pub(super) struct Row {
    /// The first that builds a file is used. The site's own comes first. A later one stands in for
    /// tools that are missing, or lets a file be judged though the site would refuse it.
    ways: &'static [Way],
    /// What can be told from the text alone.
    inspect: fn(&str) -> Vec<Remark>,
}

impl Row {
    pub(super) fn ways(&self) -> &'static [Way] {
        self.ways
    }

    pub(super) fn inspect(&self, text: &str) -> Vec<Remark> {
        (self.inspect)(text)
    }
}

pub(super) fn row(site: Site, language: Language) -> Row {
    let row = |ways, inspect| Row { ways, inspect };
    match (site, language) {
        (Dmoj, Python) => row(PYTHON_WITH_NO_PACKAGES, nothing),
        (Dmoj, JavaScript) => row(JAVASCRIPT_ON_V8_OR_NODE, nothing),
        (Dmoj, Java) => row(JAVA_BUFFERED, java::refusals_of_dmoj),
        (Dmoj, C) => row(C_AS_JUDGED, nothing),
        (Dmoj, Cpp) => row(CPP_AS_JUDGED, nothing),
        (Dmoj, CSharp) => row(CSHARP_ON_MONO, online_judge_is_undefined),
        (Dmoj, Php) => row(PLAIN_PHP, nothing),
        (Dmoj, Rust) => row(PLAIN_RUST, nothing),

        (CodinGame, Python) => row(PLAIN_PYTHON, nothing),
        (CodinGame, JavaScript) => row(JAVASCRIPT_WITH_READLINE, nothing),
        (CodinGame, Java) => row(PLAIN_JAVA, nothing),
        (CodinGame, C) => row(PLAIN_C, online_judge_is_undefined),
        (CodinGame, Cpp) => row(PLAIN_CPP, online_judge_is_undefined),
        (CodinGame, CSharp) => row(CSHARP_ON_DOTNET, online_judge_is_undefined),
        (CodinGame, Php) => row(PLAIN_PHP, nothing),
        (CodinGame, Rust) => row(PLAIN_RUST, nothing),

        (SoftUni, Python) => row(PLAIN_PYTHON, nothing),
        (SoftUni, JavaScript) => row(JAVASCRIPT_AS_ONE_FUNCTION, nothing),
        (SoftUni, Java) => row(JAVA_LAUNCHED, java::refusals_of_softuni),
        (SoftUni, C) => row(PLAIN_C, online_judge_is_undefined),
        (SoftUni, Cpp) => row(PLAIN_CPP, online_judge_is_undefined),
        (SoftUni, CSharp) => row(CSHARP_ON_DOTNET, online_judge_is_undefined),
        (SoftUni, Php) => row(PLAIN_PHP, |_| not_offered(Php)),
        (SoftUni, Rust) => row(PLAIN_RUST, |_| not_offered(Rust)),
    }
}

const PLAIN_PYTHON: &[Way] = &[Way::with(&CPYTHON)];
const PYTHON_WITH_NO_PACKAGES: &[Way] = &[
    Way::with(&CPYTHON).build("--dmoj").run("-S"),
    Way::with(&CPYTHON),
];

// Each option names the script that models the site.
const JAVASCRIPT_ON_V8_OR_NODE: &[Way] = &[Way::with(&NODE).build("dmoj.cjs")];
const JAVASCRIPT_WITH_READLINE: &[Way] = &[Way::with(&NODE).build("codingame.cjs")];
const JAVASCRIPT_AS_ONE_FUNCTION: &[Way] = &[Way::with(&NODE).build("softuni.cjs")];

const JAVA: Way = Way::with(&JDK).styled("with the memory limit on its heap");
const PLAIN_JAVA: &[Way] = &[JAVA];
const JAVA_LAUNCHED: &[Way] = &[JAVA.run("FoxenLauncher")];
const JAVA_BUFFERED: &[Way] = &[JAVA.run("-Dfoxen.buffered=true FoxenLauncher")];

const PLAIN_C: &[Way] = &[Way::with(&GCC)];
const C_AS_JUDGED: &[Way] = &[Way::with(&GCC).build("-DONLINE_JUDGE")];

// A site lets the submitter pick the standard, so any that takes the file will do.
const CPP: Way = Way::with(&GXX);
const PLAIN_CPP: &[Way] = &[
    CPP.build("-std=gnu++20"),
    CPP.build("-std=gnu++23").styled("as C++23"),
    CPP.build("-std=gnu++17").styled("as C++17"),
    CPP.build("-std=gnu++14").styled("as C++14"),
];
const CPP_AS_JUDGED: &[Way] = &[
    CPP.build("-std=gnu++20 -DONLINE_JUDGE"),
    CPP.build("-std=gnu++23 -DONLINE_JUDGE").styled("as C++23"),
    CPP.build("-std=gnu++17 -DONLINE_JUDGE").styled("as C++17"),
    CPP.build("-std=gnu++14 -DONLINE_JUDGE").styled("as C++14"),
];

const MONO_FOR_DOTNET: Way = Way::with(&MONO).styled("on Mono, in place of .NET");
const CSHARP_ON_DOTNET: &[Way] = &[
    Way::with(&DOTNET).build("Usings.cs").styled("on .NET"),
    MONO_FOR_DOTNET.below(IMPLICIT_USINGS),
    MONO_FOR_DOTNET,
];

const MONO_ITSELF: Way = Way::with(&MONO).styled("on Mono");
const DOTNET_FOR_MONO: Way = Way::with(&DOTNET).styled("on .NET, in place of Mono");
const DOTNET_AS_OLD_AS_MONO: Way = DOTNET_FOR_MONO.build("-langversion:7.2");
const CSHARP_ON_MONO: &[Way] = &[
    MONO_ITSELF,
    MONO_ITSELF.below(IMPLICIT_USINGS).refused(NO_USINGS),
    DOTNET_AS_OLD_AS_MONO,
    DOTNET_AS_OLD_AS_MONO
        .below(IMPLICIT_USINGS)
        .refused(NO_USINGS),
    DOTNET_FOR_MONO.build("Usings.cs").refused(NO_NEW_CSHARP),
];
const NO_USINGS: &str =
    "builds C# with Mono, which adds no using lines: start the file with those \
    that it needs, such as using System; using System.Collections.Generic; using System.Linq;";
const NO_NEW_CSHARP: &str =
    "builds C# with Mono, which knows only C# 7: write a class with Main, and use nothing newer";

const PLAIN_PHP: &[Way] = &[Way::with(&PHP)];
const PLAIN_RUST: &[Way] = &[Way::with(&RUSTC)];

fn nothing(_: &str) -> Vec<Remark> {
    Vec::new()
}

fn not_offered(language: Language) -> Vec<Remark> {
    let name = language.name();
    let refusal = format!("offers no {name}: use C#, Java, JavaScript, Python or C++");
    vec![Remark::Refusal(refusal)]
}

fn online_judge_is_undefined(text: &str) -> Vec<Remark> {
    let tokens = tokens(text);
    let asks_for_it = tokens.iter().any(|token| token.as_str() == "ONLINE_JUDGE");
    let caution = "does not define ONLINE_JUDGE for this language, so code that is meant only for \
        your own machine runs there too: remove it";
    Vec::from_iter(asks_for_it.then(|| Remark::Caution(caution.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows() -> impl Iterator<Item = (Site, Language, Row)> {
        let sites = [Dmoj, CodinGame, SoftUni].into_iter();
        sites.flat_map(|site| Language::ALL.map(|language| (site, language, row(site, language))))
    }

    #[test]
    fn the_manual_shows_every_toolchain() {
        let manual = include_str!("../../../docs/submission.md");
        for (_, language, row) in rows() {
            for way in row.ways() {
                let cells = [
                    language.name().into(),
                    format!("`.{}`", language.extensions().join("` `.")),
                    format!("`{}`", way.toolchain().build_command()),
                    format!("`{}`", way.toolchain().run_command()),
                    way.toolchain().package().into(),
                ];
                let line = format!("| {} |", cells.join(" | "));
                assert!(manual.contains(&line), "{line}");
            }
        }
    }

    #[test]
    fn only_dmoj_defines_online_judge_and_only_for_c_and_cpp() {
        for (site, language, row) in rows() {
            for way in row.ways() {
                let command = [way.toolchain().build_command(), way.build_options()].join(" ");
                let is_expected = site == Dmoj && [C, Cpp].contains(&language);
                assert_eq!(command.contains("ONLINE_JUDGE"), is_expected, "{command}");
            }
        }
    }

    #[test]
    fn every_option_has_a_place_in_its_command() {
        for way in rows().flat_map(|(.., row)| row.ways()) {
            assert!(
                way.build_options().is_empty()
                    || way.toolchain().build_command().contains("OPTIONS")
            );
            assert!(
                way.run_options().is_empty() || way.toolchain().run_command().contains("OPTIONS")
            );
        }
    }
}
