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

/// Old Windows programs end a text file with this byte.
const CTRL_Z: u8 = 0x1A;

pub(crate) struct Case {
    name: String,
    content: Content,
}

enum Content {
    Text {
        input: String,
        answer: String,
    },
    /// These are read only when their turn comes, since they may be large.
    Files {
        input: PathBuf,
        answer: Option<PathBuf>,
    },
}

impl Case {
    pub(super) fn built_in(name: &str, input: String, answer: String) -> Self {
        Self {
            name: name.into(),
            content: Content::Text { input, answer },
        }
    }

    pub(super) fn in_files(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self {
            name,
            content: Content::Files { input, answer },
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The input and the answer of a built-in case.
    pub(super) fn texts(&self) -> Option<(&str, &str)> {
        let Content::Text { input, answer } = &self.content else {
            return None;
        };
        Some((input, answer))
    }

    /// If no answer was saved with the input, `job` works it out.
    pub(super) fn answer(&self, job: &Job) -> Result<Cow<'_, [u8]>> {
        let (input, saved_answer) = match &self.content {
            Content::Text { answer, .. } => return Ok(answer.as_bytes().into()),
            Content::Files { input, answer } => (input, answer),
        };

        let mut text = Vec::new();
        if let Some(path) = saved_answer {
            copy_as_plain_text(path, &mut text, path)?;
        } else {
            let input = Input::File(input.clone());
            job.run(&input, &mut text, "the answer").result?;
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

/// Copies a file as a judge would store it: UTF-8 with no byte-order mark, and LF after every line.
fn copy_as_plain_text(path: &Path, sink: &mut impl Write, sink_name: &Path) -> Result<()> {
    let file = File::open(path).cannot("open", path)?;
    let text = plain_text(file).cannot("read", path)?;
    let mut text = BufReader::new(text);

    let mut line = Vec::new();
    while text.read_until(b'\n', &mut line).cannot("read", path)? > 0 {
        let had_line_break = line.ends_with(b"\n");
        let is_last = text.fill_buf().cannot("read", path)?.is_empty();
        let is_ending = |&byte: &u8| byte == b'\n' || byte == b'\r' || (is_last && byte == CTRL_Z);
        while line.last().is_some_and(is_ending) {
            line.pop();
        }

        if had_line_break || !line.is_empty() {
            line.push(b'\n');
            sink.write_all(&line).cannot("write", sink_name)?;
        }
        line.clear();
    }
    Ok(sink.flush().cannot("write", sink_name)?)
}
