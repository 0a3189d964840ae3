//! How each language is built and run, after the judges' own recipes.

/// What a language needs beyond its two commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extra {
    Nothing,
    /// The build prints the interpreter's own path, which spares each run a version manager's
    /// wrapper.
    Python,
    /// The build prints which style the file is in.
    JavaScript,
    Java,
    CSharp,
    Php,
}

pub(super) struct Language {
    pub name: &'static str,
    /// The copy of the source gets the first.
    pub extensions: &'static [&'static str],
    /// Commands, as words between spaces. A word in capitals stands for a value.
    pub build: &'static str,
    pub run: &'static str,
    /// The programs that it needs, and the Debian package that brings them.
    pub tools: &'static [&'static str],
    pub package: &'static str,
    pub extra: Extra,
}

pub(super) static LANGUAGES: [Language; 8] = [
    Language {
        name: "Python",
        extensions: &["py"],
        build: "python3 -E check.py FILE",
        run: "PYTHON -E -X utf8 FILE",
        tools: &["python3"],
        package: "python3",
        extra: Extra::Python,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        build: "node prepare.cjs FILE",
        run: "node --stack-size=STACK --max-semi-space-size=1 start.cjs",
        tools: &["node"],
        package: "nodejs",
        extra: Extra::JavaScript,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: "javac -encoding UTF-8 -nowarn -cp . -d . FILE",
        run: "java -XmxHEAP -Xss128m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp . MAIN",
        tools: &["javac", "java"],
        package: "default-jdk-headless",
        extra: Extra::Java,
    },
    Language {
        name: "C",
        extensions: &["c"],
        build: "gcc -O2 -DONLINE_JUDGE -w FILE -lm -o program",
        run: "./program",
        tools: &["gcc"],
        package: "gcc",
        extra: Extra::Nothing,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        build: "g++ -std=gnu++20 -O2 -DONLINE_JUDGE -w FILE -lm -o program",
        run: "./program",
        tools: &["g++"],
        package: "g++",
        extra: Extra::Nothing,
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        build: "mcs -optimize+ -debug -warn:0 -d:ONLINE_JUDGE -r:System.Numerics -out:program.exe FILE",
        run: "mono --debug program.exe",
        tools: &["mcs", "mono"],
        package: "mono-mcs",
        extra: Extra::CSharp,
    },
    Language {
        name: "PHP",
        extensions: &["php"],
        build: "php -c settings.ini -l FILE",
        run: "php -c settings.ini FILE",
        tools: &["php"],
        package: "php-cli",
        extra: Extra::Php,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build: "rustc --edition 2021 -O -A warnings FILE -o program",
        run: "./program",
        tools: &["rustc"],
        package: "rustc",
        extra: Extra::Nothing,
    },
];

impl Language {
    /// The files of foxen's own that its commands use, by name.
    pub(super) fn support_files(&self) -> &'static [(&'static str, &'static str)] {
        macro_rules! files {
            ($($name:literal),*) => { &[$(($name, include_str!(concat!("support/", $name)))),*] };
        }
        match self.extra {
            Extra::Python => files!("check.py"),
            Extra::JavaScript => files!("prepare.cjs", "statements.cjs", "host.cjs"),
            Extra::Php => files!("settings.ini", "readline.php"),
            Extra::Nothing | Extra::Java | Extra::CSharp => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_shows_this_table() {
        let manual = include_str!("../../../docs/submission.md");
        for language in &super::LANGUAGES {
            let super::Language { name, build, run, package, .. } = language;
            let endings = language.extensions.join("` `.");
            let row = format!("| {name} | `.{endings}` | `{build}` | `{run}` | {package} |");
            assert!(manual.contains(&row), "{row}");
        }
    }
}
