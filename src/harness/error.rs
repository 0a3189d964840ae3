//! Why another program could not be run or compared.

use crate::files::error::FileError;
use crate::job::JobError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Job(#[from] JobError),
    /// The message comes from the supervising process.
    #[error("{0}")]
    Supervisor(String),
    #[error("{folder}: no cases found; expected files named NAME.in")]
    NoCases { folder: String },
    #[error("no case is named \"{name}\"; the cases are {known}")]
    NoSuchCase { name: String, known: String },
    #[error(
        "{file}: expected a source file that ends in .{known}; give any other program after --, \
         as in -- ./program"
    )]
    UnknownLanguage { file: String, known: String },
    #[error(
        "{file}: {language} needs {tool}, which is not on the PATH; install it (on Debian or \
         Ubuntu: apt install {package})"
    )]
    MissingTool {
        file: String,
        language: &'static str,
        tool: &'static str,
        package: &'static str,
    },
    /// Why each of two toolchains cannot be used.
    #[error("{0}. Another compiler would also do: {1}")]
    NeitherToolchain(Box<Error>, Box<Error>),
    #[error("{file}: {tool} does not work: {said}")]
    BrokenTool {
        file: String,
        tool: &'static str,
        said: String,
    },
    #[error(
        "{folder}: cannot run a program that is built in this folder, which may be mounted \
         noexec; set TMPDIR to another folder"
    )]
    NoExec { folder: String },
    #[error("{path}: {why}")]
    BadRecord { path: String, why: String },
    #[error("{input}: foxen did not give the right answer, which is a fault in foxen")]
    Refuted { input: String },
    #[error(
        "--instructions needs Valgrind, which cannot be started ({0}); install it with apt \
         install valgrind, dnf install valgrind or from valgrind.org"
    )]
    NoValgrind(std::io::Error),
    #[error(
        "--instructions cannot count {command}: it {why}; name the program that does the work, \
         with no shell or wrapper, or compare times"
    )]
    Uncountable { command: String, why: &'static str },
}
