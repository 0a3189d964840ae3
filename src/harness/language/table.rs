//! How each language is built and run, after the judges' own recipes.

use crate::puzzle::Puzzle;
use crate::{reference, Rules};

pub(super) struct Language {
    pub name: &'static str,
    /// The copy of the source gets the first.
    pub extensions: &'static [&'static str],
    /// Commands, as words between spaces. A word in capitals stands for a value.
    pub build: &'static str,
    pub run: &'static str,
    /// The Debian or Ubuntu package that brings its tools.
    pub package: &'static str,
}

pub(super) static LANGUAGES: [Language; 9] = [
    Language {
        name: "Python",
        extensions: &["py"],
        build: "python3 -E check.py FILE",
        run: "python3 -E -X utf8 FILE",
        package: "python3",
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        build: "node --experimental-vm-modules --no-warnings prepare.cjs FILE",
        run: "node --stack-size=STACK --max-semi-space-size=1 start.cjs",
        package: "nodejs",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: "javac -encoding UTF-8 -nowarn -cp . -d . FILE FoxenLauncher.java",
        run: "java -XmxHEAP -Xss128m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp . LAUNCHER MAIN",
        package: "default-jdk-headless",
    },
    Language {
        name: "C",
        extensions: &["c"],
        build: "gcc -std=gnu11 -O2 -DONLINE_JUDGE -w FILE -lm -o program",
        run: "./program",
        package: "gcc",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        build: "g++ -std=gnu++STANDARD -O2 -DONLINE_JUDGE -w FILE -lm -o program",
        run: "./program",
        package: "g++",
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        build: "dotnet CSC -nologo -optimize+ -unsafe -debug:embedded -warn:0 -d:ONLINE_JUDGE @references -out:program.dll FILE Usings.cs",
        run: "dotnet program.dll",
        package: "dotnet-sdk-8.0",
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        build: "mcs -optimize+ -debug -warn:0 -d:ONLINE_JUDGE -r:System.Numerics -out:program.exe FILE",
        run: "mono --debug program.exe",
        package: "mono-mcs",
    },
    Language {
        name: "PHP",
        extensions: &["php"],
        build: "php -c settings.ini -l FILE",
        run: "php -c settings.ini FILE",
        package: "php-cli",
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build: "rustc --edition 2021 -O -A warnings FILE -o program",
        run: "./program",
        package: "rustc",
    },
];

impl Language {
    /// The programs that start its two commands, unless the build makes the second.
    pub(super) fn tools(&self) -> Vec<&'static str> {
        let starts = [self.build, self.run]
            .into_iter()
            .filter_map(|line| line.split(' ').next());
        let mut tools = Vec::from_iter(starts.filter(|&tool| tool != "./program"));
        tools.dedup();
        tools
    }

    /// The files of foxen's own that its commands use, by name.
    pub(super) fn support_files(&self, puzzle: Puzzle) -> Vec<(&'static str, String)> {
        macro_rules! files {
            ($($name:literal),*) => { vec![$(($name, include_str!(concat!("support/", $name)).into())),*] };
        }
        let input = match puzzle {
            Puzzle::Fox => include_str!("../../../data/samples/fox/sample.in"),
            Puzzle::Ball => include_str!("../../../data/samples/ball/three-friends.in"),
            Puzzle::Quest => include_str!("../../../data/samples/quest/example-1.in"),
        };
        let answer = reference::solve(puzzle, input, Rules::default()).expect("samples are valid");
        let sample = vec![("sample.in", input.into()), ("sample.out", answer)];
        match self.name {
            "Python" => files!("check.py"),
            "JavaScript" => [files!("prepare.cjs", "script.cjs", "host.cjs"), sample].concat(),
            "Java" => files!("FoxenLauncher.java"),
            "PHP" => files!("settings.ini", "readline.php"),
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_shows_this_table() {
        let manual = include_str!("../../../docs/submission.md");
        for language in &super::LANGUAGES {
            let super::Language {
                name,
                build,
                run,
                package,
                ..
            } = language;
            let endings = language.extensions.join("` `.");
            let row = format!("| {name} | `.{endings}` | `{build}` | `{run}` | {package} |");
            assert!(manual.contains(&row), "{row}");
        }
    }
}
