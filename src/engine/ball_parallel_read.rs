//! ball on two threads: this one reads, splits and hashes the rows while another joins them.

use crate::solve::ball::rows::{self, Pass};
use crate::solve::io::count::Count;
use crate::solve::io::error::{Error, Result};
use crate::solve::io::lines::Lines;
use crate::solve::support::key::{copy, Key};
use crate::solve::support::names::BATCH;
use std::sync::mpsc;
use std::{io, mem, thread};

/// A parcel goes once it takes this much, which spreads the cost of waking a thread.
const PARCEL_BYTES: usize = 1 << 19;
const PARCELS: usize = 3;

/// Rows that own their names.
#[derive(Default)]
struct Parcel {
    /// `names[..filled]` are each row's two names in turn.
    names: Vec<u8>,
    filled: usize,
    rows: Vec<Row>,
}

struct Row {
    line: u64,
    hashes: [u64; 2],
    lengths: [u32; 2],
}

impl Parcel {
    #[inline(always)]
    fn add(&mut self, &Pass { line, passer, receiver }: &Pass) {
        let (middle, end) = (
            self.filled + passer.text.len(),
            self.filled + passer.text.len() + receiver.text.len(),
        );
        if self.names.len() < end {
            self.names.resize(end + 4096, 0);
        }
        copy(&mut self.names[self.filled..middle], passer.text);
        copy(&mut self.names[middle..end], receiver.text);
        self.filled = end;
        let lengths = [passer.text.len() as u32, receiver.text.len() as u32];
        self.rows.push(Row { line, hashes: [passer.hash, receiver.hash], lengths });
    }

    fn deliver(&mut self, take: &mut impl FnMut(&[Pass]) -> Result<()>) -> Result<()> {
        let (mut names, mut batch) = (&self.names[..], Vec::with_capacity(BATCH));
        for rows in self.rows.chunks(BATCH) {
            batch.clear();
            batch.extend(rows.iter().map(|row| {
                let (passer, rest) = names.split_at(row.lengths[0] as usize);
                let receiver;
                (receiver, names) = rest.split_at(row.lengths[1] as usize);
                let key = |text, hash| Key { text, hash };
                Pass {
                    line: row.line,
                    passer: key(passer, row.hashes[0]),
                    receiver: key(receiver, row.hashes[1]),
                }
            }));
            take(&batch)?;
        }
        self.rows.clear();
        self.filled = 0;
        Ok(())
    }
}

/// As `rows::read`, with `take` on another thread. Reading runs a little ahead of an error there,
/// so the input must be one that cannot block.
pub(crate) fn read(
    lines: &mut Lines,
    count: &mut Count,
    take: &mut (impl FnMut(&[Pass]) -> Result<()> + Send),
) -> Result<()> {
    let relayed = thread::scope(|scope| {
        let (to_joiner, full) = mpsc::channel::<Parcel>();
        let (to_reader, empty) = mpsc::channel();
        let _ = (1..PARCELS).try_for_each(|_| to_reader.send(Parcel::default()));
        let take = &mut *take;
        let joiner = thread::Builder::new().spawn_scoped(scope, move || {
            full.iter().try_for_each(|mut parcel| {
                parcel.deliver(take)?;
                let _ = to_reader.send(parcel);
                Ok(())
            })
        });
        let joiner = joiner.ok()?;
        let mut parcel = Parcel::default();
        let read = rows::read(lines, count, |batch| {
            batch.iter().for_each(|pass| parcel.add(pass));
            if parcel.filled + size_of_val(&parcel.rows[..]) >= PARCEL_BYTES {
                let _ = to_joiner.send(mem::take(&mut parcel));
                // The joiner leaves only with an error, which then stands in place of this one.
                parcel = empty.recv().map_err(|gone| Error::Read(io::Error::other(gone)))?;
            }
            Ok(())
        });
        let _ = to_joiner.send(parcel);
        drop(to_joiner);
        Some(joiner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(read))
    });
    relayed.unwrap_or_else(|| rows::read(lines, count, take))
}
