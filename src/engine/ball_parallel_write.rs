//! An in-memory answer written by two threads, which take runs of rows in turn.

use crate::solve::ball::circle::Circle;
use crate::solve::io::error::{Error, Result};
use crate::solve::io::output::Output;
use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

const RUN: usize = 4096;

/// Sends each write as a piece. An empty piece ends a run.
struct Pieces(SyncSender<Vec<u8>>);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map(|()| bytes.len()).map_err(|_| io::ErrorKind::Other.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn write(circle: &Circle, output: &mut Output) -> Result<()> {
    let runs = || circle.runs(RUN);
    thread::scope(|scope| {
        let (sender, pieces) = mpsc::sync_channel(3);
        let helper = thread::Builder::new().spawn_scoped(scope, move || {
            let mut sink = Pieces(sender.clone());
            let mut output = Output::new(&mut sink);
            runs().skip(1).step_by(2).try_for_each(|run| {
                circle.write_rows(run, &mut output)?;
                output.flush()?;
                sender.send(Vec::new()).map_err(|_| Error::Write(io::ErrorKind::Other.into()))
            })
        });
        runs().enumerate().try_for_each(|(turn, run)| {
            if turn % 2 == 0 || helper.is_err() {
                return circle.write_rows(run, output);
            }
            let mut run = pieces.iter().take_while(|piece| !piece.is_empty());
            run.try_for_each(|piece| output.push(&piece))
        })
    })
}
