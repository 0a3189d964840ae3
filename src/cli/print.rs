//! Prints results to standard output, and messages to standard error.

use crate::files::error::{Context, Result, STANDARD_OUTPUT};
use crate::files::late_errors;
use crate::Warning;
use std::io::{self, ErrorKind, Write};

/// Writes a result, in colour only on a terminal. Once the reader has gone it writes nothing and
/// succeeds, so that a command with a verdict goes on to exit with it.
pub(super) fn print(text: &str) -> Result<()> {
    write_to(anstream::stdout().lock(), text)
}

pub(super) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print_serialized(serde_json::to_string_pretty(value))
}

/// Like `print_json`, but on one line.
pub(super) fn print_json_line(value: &impl serde::Serialize) -> Result<()> {
    print_serialized(serde_json::to_string(value))
}

/// This does not use `print`, which would strip anything that looks like a colour code.
fn print_serialized(json: serde_json::Result<String>) -> Result<()> {
    let json = json.map_err(io::Error::from);
    let mut text = json.cannot("write", STANDARD_OUTPUT)?;
    text.push('\n');
    write_to(io::stdout().lock(), &text)
}

fn write_to(mut stdout: impl Write, text: &str) -> Result<()> {
    let written = stdout.write_all(text.as_bytes());
    let flushed = written.and_then(|()| stdout.flush());
    match flushed {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        _ => flushed.cannot("write", STANDARD_OUTPUT),
    }
}

/// Fails if any of what was written to standard output has been lost since.
pub(super) fn check_standard_output() -> Result<()> {
    late_errors::check(&io::stdout()).cannot("write", STANDARD_OUTPUT)
}

pub(super) fn warn(input: &str, Warning { line, message }: &Warning) {
    say(&format!("{input}:{line}: warning: {message}"));
}

/// Writes a message. If that fails, there is nowhere left to say so.
pub(super) fn say(message: &str) {
    let _ = io::stderr().write_all(format!("foxen: {message}\n").as_bytes());
}

/// Quotes `word` if a shell would need that.
pub(super) fn shell_word(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) => quoted.into(),
        Err(_) => word.into(),
    }
}
