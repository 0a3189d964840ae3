//! The languages, by their names and the endings of their files.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
    CSharp,
    Php,
    Rust,
}

impl Language {
    pub(super) const ALL: [Self; 8] = [
        Self::Python,
        Self::JavaScript,
        Self::Java,
        Self::C,
        Self::Cpp,
        Self::CSharp,
        Self::Php,
        Self::Rust,
    ];

    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        // To a compiler, `.C` is C++.
        if extension == "C" {
            return Some(Self::Cpp);
        }
        Self::ALL.into_iter().find(|language| {
            let mut known = language.extensions().iter();
            known.any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::Java => "Java",
            Self::C => "C",
            Self::Cpp => "C++",
            Self::CSharp => "C#",
            Self::Php => "PHP",
            Self::Rust => "Rust",
        }
    }

    pub(super) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["py"],
            Self::JavaScript => &["js", "cjs", "mjs"],
            Self::Java => &["java"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx"],
            Self::CSharp => &["cs"],
            Self::Php => &["php"],
            Self::Rust => &["rs"],
        }
    }

    /// The usual one.
    pub(super) fn extension(self) -> &'static str {
        self.extensions()[0]
    }
}
