//! How ball's items are stored, and where each goes.
//!
//! A question is a passer, as a record of one text. A fact, and so a result, is a `Pass`:
//!
//! ```text
//! two names under 255 bytes    │ r │ p │ receiver │ passer │
//! any others                   │255│ r (4 bytes) │ p (4 bytes) │ receiver │ passer │
//! ```
//!
//! `r` and `p` are the lengths of the names.

use super::phrase::SEPARATOR;
use crate::solve::shuffle::{Lane, Router, Spelling};
use crate::solve::text::hash::{spread, Hasher};
use crate::solve::text::record::{long_length, size_of_first, Text, LONG, MAX_HEADER_BYTES};

const SHORT_HEADER_BYTES: usize = 2;
const LONG_HEADER_BYTES: usize = 9;
const _: () = assert!(LONG_HEADER_BYTES <= MAX_HEADER_BYTES);

/// No pass is shorter.
pub(super) const MIN_PASS_BYTES: usize = SHORT_HEADER_BYTES + 2;

#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    receiver: Text<'a>,
    passer: Text<'a>,
}

/// What the first bytes of a pass say.
struct Header {
    len: usize,
    receiver_len: usize,
    passer_len: usize,
}

impl Header {
    #[inline(always)]
    fn of(records: &[u8]) -> Self {
        match records[0] {
            LONG => Self {
                len: LONG_HEADER_BYTES,
                receiver_len: long_length(&records[1..]),
                passer_len: long_length(&records[5..]),
            },
            receiver_len => Self {
                len: SHORT_HEADER_BYTES,
                receiver_len: receiver_len.into(),
                passer_len: records[1].into(),
            },
        }
    }

    #[inline(always)]
    fn for_names(receiver_len: usize, passer_len: usize) -> Self {
        let is_short = receiver_len.max(passer_len) < usize::from(LONG);
        let len = if is_short {
            SHORT_HEADER_BYTES
        } else {
            LONG_HEADER_BYTES
        };
        Self {
            len,
            receiver_len,
            passer_len,
        }
    }

    #[inline(always)]
    fn write(&self, room: &mut [u8]) {
        if self.len == SHORT_HEADER_BYTES {
            room[..2].copy_from_slice(&[self.receiver_len as u8, self.passer_len as u8]);
        } else {
            room[0] = LONG;
            room[1..5].copy_from_slice(&(self.receiver_len as u32).to_le_bytes());
            room[5..9].copy_from_slice(&(self.passer_len as u32).to_le_bytes());
        }
    }

    #[inline(always)]
    fn pass_size(&self) -> usize {
        self.len + self.receiver_len + self.passer_len
    }
}

impl<'a> Pass<'a> {
    #[inline(always)]
    pub(super) fn new(receiver: Text<'a>, passer: Text<'a>) -> Self {
        Self { receiver, passer }
    }

    /// Takes the first pass off `records`.
    #[inline(always)]
    fn take(records: &mut &'a [u8]) -> Self {
        let header = Header::of(records);
        let names = &records[header.len..];
        *records = &records[header.pass_size()..];
        Self {
            receiver: Text::new(names, header.receiver_len),
            passer: Text::new(&names[header.receiver_len..], header.passer_len),
        }
    }

    #[inline(always)]
    pub(super) fn size(receiver_len: usize, passer_len: usize) -> usize {
        Header::for_names(receiver_len, passer_len).pass_size()
    }

    #[inline(always)]
    pub(super) fn size_of_first(records: &[u8]) -> usize {
        Header::of(records).pass_size()
    }

    /// May overwrite `SLACK` bytes after it.
    #[inline(always)]
    pub(super) fn write(self, room: &mut [u8]) {
        let header = Header::for_names(self.receiver.len(), self.passer.len());
        header.write(room);
        self.receiver.copy_to(&mut room[header.len..]);
        self.passer
            .copy_to(&mut room[header.len + header.receiver_len..]);
    }
}

/// Takes the first item off `records`, and returns the name by which it is joined.
#[inline(always)]
pub(super) fn take_name<'a>(lane: Lane, records: &mut &'a [u8]) -> Text<'a> {
    match lane {
        Lane::Questions => Text::take(records),
        Lane::Facts => Pass::take(records).receiver,
    }
}

#[inline(always)]
pub(super) fn first_name(lane: Lane, mut records: &[u8]) -> Text<'_> {
    take_name(lane, &mut records)
}

#[inline(always)]
pub(super) fn first_size(lane: Lane, records: &[u8]) -> usize {
    match lane {
        Lane::Questions => size_of_first(records),
        Lane::Facts => Pass::size_of_first(records),
    }
}

/// Sends each name to a part by its hash.
pub(super) struct ByHash {
    hasher: Hasher,
    parts: usize,
}

impl ByHash {
    pub(super) fn new(hasher: Hasher, parts: usize) -> Self {
        Self { hasher, parts }
    }

    #[inline(always)]
    pub(super) fn part_of_name(&self, name: &[u8]) -> u8 {
        spread(self.hasher.hash(name), self.parts) as u8
    }
}

impl Router for ByHash {
    fn parts(&self) -> usize {
        self.parts
    }

    #[inline(always)]
    fn size_of(&self, lane: Lane, items: &[u8]) -> usize {
        first_size(lane, items)
    }

    #[inline(always)]
    fn part_of(&self, lane: Lane, items: &[u8]) -> u8 {
        self.part_of_name(first_name(lane, items).bytes())
    }
}

/// Spells each pass as a line of the answer, in which its receiver passes the ball back.
pub(super) struct AnswerLines;

impl Spelling for AnswerLines {
    const GROWTH: usize = SEPARATOR.len() + 1 - SHORT_HEADER_BYTES;

    fn size_of(&self, results: &[u8]) -> usize {
        Pass::size_of_first(results)
    }

    #[inline(always)]
    fn spell(&self, _part: u8, results: &mut &[u8], room: &mut [u8]) -> usize {
        let Pass { receiver, passer } = Pass::take(results);
        let middle = receiver.len() + SEPARATOR.len();
        let end = middle + passer.len();

        receiver.copy_to(room);
        room[receiver.len()..middle].copy_from_slice(SEPARATOR);
        passer.copy_to(&mut room[middle..]);
        room[end] = b'\n';
        end + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::text::record::SLACK;

    #[test]
    fn a_pass_is_spelled_backwards_whatever_the_lengths_of_its_names() {
        let lengths = [1, 32, 33, 254, 255, 70_000];
        for (receiver, passer) in lengths
            .iter()
            .flat_map(|&a| lengths.map(|b| ("r".repeat(a), "p".repeat(b))))
        {
            let size = Pass::size(receiver.len(), passer.len());
            let mut record = vec![0; size + SLACK];
            Pass::new(receiver.as_bytes().into(), passer.as_bytes().into()).write(&mut record);
            assert_eq!(Pass::size_of_first(&record[..MAX_HEADER_BYTES]), size);
            assert_eq!(
                first_name(Lane::Facts, &record).bytes(),
                receiver.as_bytes()
            );

            let mut rest = &record[..];
            let mut room = vec![0; size + AnswerLines::GROWTH + SLACK];
            let len = AnswerLines.spell(0, &mut rest, &mut room);

            assert_eq!(rest.len(), SLACK);
            let expected = format!("{receiver} passes the ball to {passer}\n");
            assert_eq!(&room[..len], expected.as_bytes());
        }
    }
}
