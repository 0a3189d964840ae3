//! The AVX2 kernel, which answers a *group* of four lines with one look-up.
//!
//! It takes only *clean* lines: a move in the statement's letter case, and a line end. It goes over
//! each *batch* of the input twice:
//!
//! 1. `encode` squeezes each line into a *code* of two bits, taken from its first two letters. The
//!    codes of a group make one byte.
//! 2. `answer_groups` looks up how that byte is spelled. If the input is the same, it writes the
//!    four answers. So a wrong code is never answered.
//!
//! ```text
//! the lines                 Rock   Paper   Scissors   Fox
//! which letters are marked  0 1    1 0     0 0        1 1     the first letter is the low bit
//! the codes                 2      1       0          3
//! the group's byte          0b11_00_01_10                     the first line is the low bits
//! ```

use super::progress::Progress;
use crate::solve::fox::moves::Move;
use std::arch::x86_64::*;

/// Batches start short and double in size, so that a false start wastes little.
const MIN_BATCH_BYTES: usize = 128;
const MAX_BATCH_BYTES: usize = 4096;
/// Eight bytes of any text give at most one byte of codes, and codes are stored eight bytes at
/// once.
const CODE_BUFFER_BYTES: usize = MAX_BATCH_BYTES / 8 + 8;

const LINES_PER_GROUP: usize = 4;
/// The longest group, in the input or the output, is "Scissors\r\n" four times.
const MAX_GROUP_BYTES: usize = HEAD_BYTES + TAIL_BYTES;
/// A group's head fills one vector, and its tail one `u64`.
const HEAD_BYTES: usize = 32;
const TAIL_BYTES: usize = 8;

/// A line's code has a bit for each of its first two letters, set if that is one of these.
const MARKED: &[u8; 3] = b"PFo";
const MOVE_OF_CODE: [Move; 4] = [Move::Scissors, Move::Paper, Move::Rock, Move::Fox];

/// The text of the group for each byte of codes. It is padded with zeros, and cut into a head and a
/// tail, which are copied whole.
#[repr(C, align(64))]
struct Spellings {
    heads: [[u8; HEAD_BYTES]; 256],
    tails: [[u8; TAIL_BYTES]; 256],
    /// The last bytes before the padding. To compare a text, its head and its ending are enough.
    endings: [[u8; TAIL_BYTES]; 256],
    lengths: [u8; 256],
}

/// The moves with one kind of line end, and their answers. Side by side, they share one address.
struct Tables {
    moves: Spellings,
    answers: Spellings,
}

static LF: Tables = tables(b"\n");
static CRLF: Tables = tables(b"\r\n");

const fn tables(line_end: &[u8]) -> Tables {
    Tables {
        moves: spell(Move::names(), line_end),
        answers: spell(Move::answers(), b""),
    }
}

impl Move {
    /// Indexed by code, as `answers` is.
    const fn names() -> [&'static [u8]; 4] {
        let [a, b, c, d] = MOVE_OF_CODE;
        [a.name(), b.name(), c.name(), d.name()]
    }

    const fn answers() -> [&'static [u8]; 4] {
        let [a, b, c, d] = MOVE_OF_CODE;
        [a.answer(), b.answer(), c.answer(), d.answer()]
    }
}

/// Spells every group, with `words[code]` and `line_end` for each line.
const fn spell(words: [&[u8]; 4], line_end: &[u8]) -> Spellings {
    let mut all = Spellings {
        heads: [[0; HEAD_BYTES]; 256],
        tails: [[0; TAIL_BYTES]; 256],
        endings: [[0; TAIL_BYTES]; 256],
        lengths: [0; 256],
    };
    let mut codes = 0;
    while codes < 256 {
        let mut text = [0; MAX_GROUP_BYTES];
        let mut length = 0;
        let mut line = 0;
        while line < LINES_PER_GROUP {
            let code = (codes >> (2 * line)) & 0b11;
            length = append(&mut text, length, words[code]);
            length = append(&mut text, length, line_end);
            line += 1;
        }

        let (head, tail) = text.split_at(HEAD_BYTES);
        let (unpadded, _) = text.split_at(length);
        let (_, ending) = unpadded.split_at(length - TAIL_BYTES);
        all.heads[codes].copy_from_slice(head);
        all.tails[codes].copy_from_slice(tail);
        all.endings[codes].copy_from_slice(ending);
        all.lengths[codes] = length as u8;
        codes += 1;
    }
    all
}

/// Writes `bytes` after the first `length` of `text`, and returns the new length.
const fn append(text: &mut [u8], length: usize, bytes: &[u8]) -> usize {
    let (_, room) = text.split_at_mut(length);
    room.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    length + bytes.len()
}

/// Proof that this processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Goes on from `done`, while lines are clean and have the same line end as the one before.
    pub(super) fn answer(
        self,
        input: &[u8],
        output: &mut [u8],
        max_rows: u64,
        done: &mut Progress,
    ) {
        // SAFETY: only `detect` makes an `Avx2`, once it has found these features.
        unsafe { answer_batches(input, output, max_rows, done) }
    }
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
fn answer_batches(input: &[u8], output: &mut [u8], max_rows: u64, done: &mut Progress) {
    let tables = if input[..done.read].ends_with(b"\r\n") {
        &CRLF
    } else {
        &LF
    };
    let mut codes = [0; CODE_BUFFER_BYTES];
    let mut batch_bytes = MIN_BATCH_BYTES;

    loop {
        let rest = &input[done.read..];
        let batch = &rest[..rest.len().min(batch_bytes)];
        let encoded_groups = encode(batch, &mut codes);

        let wanted_groups = (max_rows - done.rows) / LINES_PER_GROUP as u64;
        let groups = (encoded_groups as u64).min(wanted_groups) as usize;
        if groups == 0 {
            return;
        }

        let has_answered_all = answer_groups(&codes[..groups], tables, input, output, done);
        if !has_answered_all {
            return;
        }
        batch_bytes = MAX_BATCH_BYTES.min(batch_bytes * 2);
    }
}

/// Writes the code of each line that starts in `text`, and returns how many whole bytes they fill.
///
/// It takes blocks of 64 bytes, with a bit for each byte:
///
/// ```text
/// the block        Rock⏎Paper⏎Fox⏎
/// line_ends        ....1.....1...1
/// first_letters    11...11....11..
/// marked           .1...1.1...11..   (p has the same low bits as P)
/// pext             01   10    11      the bits of `marked` at `first_letters`, packed together
/// ```
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn encode(text: &[u8], codes: &mut [u8; CODE_BUFFER_BYTES]) -> usize {
    let marks = load(&mark_table());
    let newline = _mm256_set1_epi8(b'\n' as i8);
    let top_bits = |low, high| {
        let of_low = _mm256_movemask_epi8(low) as u32;
        let of_high = _mm256_movemask_epi8(high) as u32;
        u64::from(of_low) | u64::from(of_high) << 32
    };

    // `codes[..filled]` is complete, and `pending` holds the `pending_bits` that follow it.
    let mut filled = 0;
    let mut pending = 0_u64;
    let mut pending_bits = 0;
    // The first letters of a line that started before the block, or at its very start.
    let mut carried = 0b11;

    for [low, high] in text.as_chunks::<32>().0.as_chunks().0 {
        let low = load(low);
        let high = load(high);
        let line_ends = top_bits(
            _mm256_cmpeq_epi8(low, newline),
            _mm256_cmpeq_epi8(high, newline),
        );
        let marked = top_bits(
            _mm256_shuffle_epi8(marks, low),
            _mm256_shuffle_epi8(marks, high),
        );
        let first_letters = line_ends << 1 | line_ends << 2 | carried;
        carried = line_ends >> 63 | line_ends >> 62;

        // Clean text gives at most 32 bits. Other text may give nonsense, which fails its check.
        pending |= _pext_u64(marked, first_letters) << pending_bits;
        pending_bits += first_letters.count_ones() % 64;

        // All eight bytes are stored, but only the complete ones are counted and shifted out.
        codes[filled..filled + 8].copy_from_slice(&pending.to_le_bytes());
        filled += pending_bits as usize / 8;
        pending = pending.wrapping_shr(pending_bits & !7);
        pending_bits %= 8;
    }
    filled
}

/// A byte shuffle looks up the low four bits of each byte in this, and so finds the `MARKED` ones.
/// Each half of a vector needs its own copy.
#[inline(always)]
fn mark_table() -> [u8; 32] {
    let mut marks = [0; 32];
    for low_bits in MARKED.map(|letter| usize::from(letter % 16)) {
        marks[low_bits] = 0xFF;
        marks[low_bits + 16] = 0xFF;
    }
    marks
}

/// Checks and answers the group of each byte of `codes`.
///
/// False if it stopped early: at lines that are not as guessed, or near the end of a buffer.
#[inline(never)]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn answer_groups(
    codes: &[u8],
    Tables { moves, answers }: &Tables,
    input: &[u8],
    output: &mut [u8],
    done: &mut Progress,
) -> bool {
    let input = &input[done.read..];
    let output = &mut output[done.written..];
    // With room for the longest groups, the loop need not watch the ends of the buffers.
    let max_groups = codes
        .len()
        .min(input.len().min(output.len()) / MAX_GROUP_BYTES);

    let mut from = input.as_ptr();
    let mut to = output.as_mut_ptr();
    let mut groups = 0;
    for &code in &codes[..max_groups] {
        let code = usize::from(code);
        let length = usize::from(moves.lengths[code]);
        let answer_length = usize::from(answers.lengths[code]);

        // SAFETY: `spell` makes every length from `TAIL_BYTES` to `MAX_GROUP_BYTES`. So by the
        // choice of `max_groups`, `from` and `to` each still have `MAX_GROUP_BYTES` ahead of them.
        // All that is read or written lies within those, and neither pointer moves further.
        unsafe {
            let head = _mm256_loadu_si256(from.cast());
            let equal = _mm256_cmpeq_epi8(head, load(&moves.heads[code]));
            // Only the first `length` bytes count, since the next group follows them.
            let unequal = _bzhi_u32(!_mm256_movemask_epi8(equal) as u32, length as u32);
            let ending = from
                .add(length - TAIL_BYTES)
                .cast::<[u8; TAIL_BYTES]>()
                .read();
            if unequal != 0 || ending != moves.endings[code] {
                break;
            }

            // The padding is written too, and the next group overwrites it. Writing only the ending
            // would need an address that takes long to compute, which holds up later loads.
            to.cast::<[u8; HEAD_BYTES]>().write(answers.heads[code]);
            to.add(HEAD_BYTES)
                .cast::<[u8; TAIL_BYTES]>()
                .write(answers.tails[code]);
            from = from.add(length);
            to = to.add(answer_length);
        }
        groups += 1;
    }

    done.read += from.addr() - input.as_ptr().addr();
    done.written += to.addr() - output.as_ptr().addr();
    done.rows += (LINES_PER_GROUP * groups) as u64;
    groups == codes.len()
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: the load covers exactly `bytes`.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}
