//! How each language is built and run, after the judges' own recipes.

use crate::puzzle::Puzzle;

/// What a language needs beyond its two commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extra {
    Nothing,
    Python,
    JavaScript,
    Java,
    Cpp,
    DotNet,
    Mono,
    Php,
}

pub(super) struct Language {
    pub name: &'static str,
    /// The copy of the source gets the first.
    pub extensions: &'static [&'static str],
    /// Commands, as words between spaces. A word in capitals stands for a value.
    pub build: &'static str,
    pub run: &'static str,
    /// The programs that it needs, and the Debian or Ubuntu package that brings them.
    pub tools: &'static [&'static str],
    pub package: &'static str,
    pub extra: Extra,
}

pub(super) static LANGUAGES: [Language; 9] = [
    Language {
        name: "Python",
        extensions: &["py"],
        build: "python3 -E check.py FILE",
        run: "python3 -E -X utf8 FILE",
        tools: &["python3"],
        package: "python3",
        extra: Extra::Python,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        build: "node --experimental-vm-modules --no-warnings prepare.cjs FILE",
        run: "node --stack-size=STACK --max-semi-space-size=1 start.cjs",
        tools: &["node"],
        package: "nodejs",
        extra: Extra::JavaScript,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: "javac -encoding UTF-8 -nowarn -cp . -d . FILE FoxenLauncher.java",
        run: "java -XmxHEAP -Xss128m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp . LAUNCHER MAIN",
        tools: &["javac", "java"],
        package: "default-jdk-headless",
        extra: Extra::Java,
    },
    Language {
        name: "C",
        extensions: &["c"],
        build: "gcc -std=gnu11 -O2 -DONLINE_JUDGE -w FILE -lm -o program",
        run: "./program",
        tools: &["gcc"],
        package: "gcc",
        extra: Extra::Nothing,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        build: "g++ -std=gnu++STANDARD -O2 -DONLINE_JUDGE -w FILE -lm -o program",
        run: "./program",
        tools: &["g++"],
        package: "g++",
        extra: Extra::Cpp,
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        build: "dotnet CSC -nologo -optimize+ -unsafe -debug:embedded -warn:0 -d:ONLINE_JUDGE @references -out:program.dll FILE Usings.cs",
        run: "dotnet program.dll",
        tools: &["dotnet"],
        package: "dotnet-sdk-8.0",
        extra: Extra::DotNet,
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        build: "mcs -optimize+ -debug -warn:0 -d:ONLINE_JUDGE -r:System.Numerics -out:program.exe FILE",
        run: "mono --debug program.exe",
        tools: &["mcs", "mono"],
        package: "mono-mcs",
        extra: Extra::Mono,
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
    pub(super) fn support_files(&self, puzzle: Puzzle) -> Vec<(&'static str, &'static str)> {
        macro_rules! files {
            ($($name:literal),*) => { vec![$(($name, include_str!(concat!("support/", $name)))),*] };
        }
        macro_rules! sample {
            ($name:literal) => {
                vec![
                    ("sample.in", include_str!(concat!("../../../data/samples/", $name, ".in"))),
                    ("sample.out", include_str!(concat!("../../../data/samples/", $name, ".out"))),
                ]
            };
        }
        let sample = match puzzle {
            Puzzle::Fox => sample!("fox/sample"),
            Puzzle::Ball => sample!("ball/three-friends"),
            Puzzle::Quest => sample!("quest/example-1"),
        };
        match self.extra {
            Extra::Python => files!("check.py"),
            Extra::JavaScript => [files!("prepare.cjs", "script.cjs", "host.cjs"), sample].concat(),
            Extra::Java => files!("FoxenLauncher.java"),
            Extra::Php => files!("settings.ini", "readline.php"),
            Extra::Nothing | Extra::Cpp | Extra::DotNet | Extra::Mono => Vec::new(),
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
