//! One input and its answer, built in or in files.

use crate::files::error::Context;
use crate::files::input::Input;
use crate::files::late_errors;
use crate::harness::error::Result;
use crate::harness::workspace::{plain_text, Workspace};
use crate::job::Job;
use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Case {
    pub name: String,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text {
        input: String,
        answer: String,
    },
    /// Read only when its turn comes, since it may be large.
    Files {
        input: PathBuf,
        answer: Option<PathBuf>,
    },
}

impl Case {
    /// The input and the answer of a built-in case.
    pub(super) fn texts(&self) -> Option<[&str; 2]> {
        let Content::Text { input, answer } = &self.content else {
            return None;
        };
        Some([input, answer])
    }

    /// Where none was saved, `job` supplies it.
    pub(super) fn answer(&self, job: &Job) -> Result<Cow<'_, [u8]>> {
        let mut text = Vec::new();
        match &self.content {
            Content::Text { answer, .. } => return Ok(answer.as_bytes().into()),
            Content::Files {
                answer: Some(path), ..
            } => copy_as_plain_text(path, &mut text, path)?,
            Content::Files {
                input,
                answer: None,
            } => {
                job.run(&Input::File(input.clone()), &mut text, "the answer")
                    .result?;
            }
        }
        Ok(text.into())
    }

    pub(super) fn save_input(&self, workspace: &Workspace) -> Result<PathBuf> {
        match &self.content {
            Content::Text { input, .. } => workspace.save("input", input.as_bytes()),
            Content::Files { input, .. } => {
                let (file, path) = workspace.create("input")?;
                copy_as_plain_text(input, &mut BufWriter::new(&file), &path)?;
                late_errors::check(&file).cannot("write", &path)?;
                Ok(path)
            }
        }
    }
}

/// Copies a file as a judge would store it: UTF-8 with no mark, and LF after every line.
fn copy_as_plain_text(path: &Path, sink: &mut impl Write, sink_name: &Path) -> Result<()> {
    let file = File::open(path).cannot("open", path)?;
    let (mut text, mut line) = (
        BufReader::new(plain_text(file).cannot("read", path)?),
        Vec::new(),
    );
    while text.read_until(b'\n', &mut line).cannot("read", path)? > 0 {
        let is_last = text.fill_buf().cannot("read", path)?.is_empty();
        let is_ending = |byte: u8| byte == b'\n' || byte == b'\r' || is_last && byte == 0x1A;
        let end = line
            .iter()
            .rposition(|&byte| !is_ending(byte))
            .map_or(0, |last| last + 1);
        if end > 0 || line.ends_with(b"\n") {
            let written = sink
                .write_all(&line[..end])
                .and_then(|()| sink.write_all(b"\n"));
            written.cannot("write", sink_name)?;
        }
        line.clear();
    }
    Ok(sink.flush().cannot("write", sink_name)?)
}
