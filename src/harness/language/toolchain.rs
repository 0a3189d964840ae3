//! The commands that build and run a program with each set of tools, on any site.

use super::set_up::{SetUpContext, Values};
use super::{csharp, java, samples};
use crate::harness::error::Result;
use crate::harness::solution::LimitedMemory;

pub(super) struct Toolchain {
    /// Commands, as words between spaces. A word that ends in capitals stands for a value.
    build: &'static str,
    run: &'static str,
    /// The Debian or Ubuntu package that brings its tools.
    package: &'static str,
    /// Files of foxen's own that the commands use, as names and texts.
    files: &'static [(&'static str, &'static str)],
    /// Saves any other files that the commands use, and gives any values of its own.
    set_up: fn(&SetUpContext) -> Result<Values>,
    /// Changes the source, to get round a fault in the compiler.
    repair: Option<fn(&str) -> String>,
    limited_memory: LimitedMemory,
    /// What to add to the message of a build that failed.
    advice: Option<&'static str>,
}

macro_rules! emulation_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("site_emulation/", $name)))),*]
    };
}

/// The command that runs what a compiler has made.
pub(super) const BUILT_PROGRAM: &str = "./program";

const PLAIN: Toolchain = Toolchain {
    build: "",
    run: BUILT_PROGRAM,
    package: "",
    files: &[],
    set_up: |_| Ok(Values::new()),
    repair: None,
    limited_memory: LimitedMemory::ResidentPeak,
    advice: None,
};

pub(super) static CPYTHON: Toolchain = Toolchain {
    build: "python3 -E check.py OPTIONS FILE",
    run: "python3 -E -X utf8 OPTIONS FILE",
    package: "python3",
    files: emulation_files!["check.py"],
    set_up: samples::save,
    ..PLAIN
};

pub(super) static NODE: Toolchain = Toolchain {
    build: "node --experimental-vm-modules --no-warnings prepare.cjs OPTIONS FILE",
    run: "node --stack-size=STACK --max-semi-space-size=1 start.cjs",
    package: "nodejs",
    files: emulation_files![
        "prepare.cjs",
        "script.cjs",
        "style.cjs",
        "trial.cjs",
        "host.cjs",
        "streams.cjs",
        "dmoj.cjs",
        "codingame.cjs",
        "softuni.cjs",
        "outside.cjs",
    ],
    set_up: samples::save,
    ..PLAIN
};

pub(super) static JDK: Toolchain = Toolchain {
    build: "javac -encoding UTF-8 -nowarn -cp . -d . FILE FoxenLauncher.java",
    run: "java -XmxHEAP -Xss128m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp . \
          OPTIONS MAIN",
    package: "default-jdk-headless",
    files: emulation_files!["FoxenLauncher.java"],
    set_up: java::names,
    limited_memory: LimitedMemory::JavaHeap,
    ..PLAIN
};

pub(super) static GCC: Toolchain = Toolchain {
    build: "gcc -std=gnu11 -O2 OPTIONS -w FILE -lm -o program",
    package: "gcc",
    ..PLAIN
};

pub(super) static GXX: Toolchain = Toolchain {
    build: "g++ -O2 OPTIONS -w FILE -lm -o program",
    package: "g++",
    ..PLAIN
};

pub(super) static DOTNET: Toolchain = Toolchain {
    build: "dotnet CSC -nologo -optimize+ -unsafe -debug:embedded -warn:0 @references \
            -out:program.dll FILE OPTIONS",
    run: "dotnet program.dll",
    package: "dotnet-sdk-8.0",
    set_up: csharp::set_up_dotnet,
    ..PLAIN
};

pub(super) static MONO: Toolchain = Toolchain {
    build: "mcs -optimize+ -debug -warn:0 -r:System.Numerics -out:program.exe FILE",
    run: "mono --debug program.exe",
    package: "mono-mcs",
    repair: Some(csharp::with_tuples_made_by_calls),
    advice: Some("Mono knows only C# 7; to judge newer C#, install the .NET 8 SDK"),
    ..PLAIN
};

pub(super) static PHP: Toolchain = Toolchain {
    build: "php -c settings.ini -l FILE",
    run: "php -c settings.ini FILE",
    package: "php-cli",
    files: emulation_files!["settings.ini", "readline.php"],
    ..PLAIN
};

pub(super) static RUSTC: Toolchain = Toolchain {
    build: "rustc --edition 2021 -O -A warnings FILE -o program",
    package: "rustc",
    ..PLAIN
};

impl Toolchain {
    pub(super) fn build_command(&self) -> &'static str {
        self.build
    }

    pub(super) fn run_command(&self) -> &'static str {
        self.run
    }

    pub(super) fn package(&self) -> &'static str {
        self.package
    }

    pub(super) fn limited_memory(&self) -> LimitedMemory {
        self.limited_memory
    }

    pub(super) fn advice(&self) -> Option<&'static str> {
        self.advice
    }

    /// Saves every file that its commands use, and gives any values of its own.
    pub(super) fn set_up(&self, context: &SetUpContext) -> Result<Values> {
        for (name, text) in self.files {
            context.workspace.save(name, text.as_bytes())?;
        }
        (self.set_up)(context)
    }

    /// The source as the compiler should get it.
    pub(super) fn repaired(&self, text: &str) -> String {
        match self.repair {
            Some(repair) => repair(text),
            None => text.into(),
        }
    }

    /// The programs that start its two commands, unless the build makes the second.
    pub(super) fn tools(&self) -> Vec<&'static str> {
        let commands = [self.build, self.run].into_iter();
        let starts = commands.filter_map(|command| command.split(' ').next());
        let mut tools = Vec::from_iter(starts.filter(|&tool| tool != BUILT_PROGRAM));
        tools.dedup();
        tools
    }
}
