//! Four lines per look-up.
//!
//! One pass squeezes each line into two bits, taken from its first two letters. A second reads
//! those as bytes, and looks up the text and the answers of four moves at a time.

use super::cursor::Cursor;
use crate::solve::fox::moves::Move;
use std::arch::x86_64::*;

/// Stretches start short and double up to this, so that a false start wastes little.
const MAX_STRETCH: usize = 4096;
/// The most that four lines take, in the input or the output.
const GROUP: usize = HEAD + TAIL;
/// What one vector holds, and what one number does.
const HEAD: usize = 32;
const TAIL: usize = 8;

/// A line's code has a bit for each of its first two letters, set if that is one of these.
const MARKED: &[u8; 3] = b"PFo";
const MOVE_OF_CODE: [Move; 4] = [Move::Scissors, Move::Paper, Move::Rock, Move::Fox];

/// 256 spellings of four lines. Each is filled up with zeros, and cut into a head and a tail.
#[repr(C, align(64))]
struct Spellings {
    heads: [[u8; HEAD]; 256],
    tails: [[u8; TAIL]; 256],
    /// The last bytes of each, which cover whatever of it is past its head.
    endings: [[u8; TAIL]; 256],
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
    const fn names() -> [&'static [u8]; 4] {
        let [a, b, c, d] = MOVE_OF_CODE;
        [a.name(), b.name(), c.name(), d.name()]
    }

    const fn answers() -> [&'static [u8]; 4] {
        let [a, b, c, d] = MOVE_OF_CODE;
        [a.answer(), b.answer(), c.answer(), d.answer()]
    }
}

const fn spell(words: [&[u8]; 4], line_end: &[u8]) -> Spellings {
    let mut all = Spellings {
        heads: [[0; HEAD]; 256],
        tails: [[0; TAIL]; 256],
        endings: [[0; TAIL]; 256],
        lengths: [0; 256],
    };
    let mut codes = 0;
    while codes < 256 {
        let mut text = [0; GROUP];
        let mut length = 0;
        let mut line = 0;
        while line < 4 {
            length = append(&mut text, length, words[codes >> (2 * line) & 3]);
            length = append(&mut text, length, line_end);
            line += 1;
        }

        let (head, tail) = text.split_at(HEAD);
        let (_, ending) = text.split_at(length).0.split_at(length - TAIL);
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

    /// Goes on from `done`, while lines are clean and end as the one before them did.
    pub(crate) fn answer(self, input: &[u8], output: &mut [u8], rows: u64, done: &mut Cursor) {
        // SAFETY: only `detect` makes an `Avx2`, once it has found these features.
        unsafe { answer_stretches(input, output, rows, done) }
    }
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
fn answer_stretches(input: &[u8], output: &mut [u8], rows: u64, done: &mut Cursor) {
    let tables = if input[..done.read].ends_with(b"\r\n") {
        &CRLF
    } else {
        &LF
    };
    let mut codes = [0; MAX_STRETCH / 8 + 8];
    let mut stretch = 128;
    loop {
        let rest = &input[done.read..];
        let groups = encode(&rest[..rest.len().min(stretch)], &mut codes);
        let groups = (groups as u64).min((rows - done.rows) / 4) as usize;
        if groups == 0 || !answer_groups(&codes[..groups], tables, input, output, done) {
            return;
        }
        stretch = MAX_STRETCH.min(stretch * 2);
    }
}

/// Writes the code of each line that starts in `text`, and returns how many bytes they fill.
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn encode(text: &[u8], codes: &mut [u8; MAX_STRETCH / 8 + 8]) -> usize {
    let mut marks = [0; 32];
    for letter in MARKED.map(|letter| usize::from(letter % 16)) {
        (marks[letter], marks[letter + 16]) = (0xFF, 0xFF);
    }
    let (marks, newline) = (load(&marks), _mm256_set1_epi8(b'\n' as i8));
    let bits = |low, high| {
        u64::from(_mm256_movemask_epi8(low) as u32)
            | u64::from(_mm256_movemask_epi8(high) as u32) << 32
    };
    let (mut filled, mut pending, mut pending_bits) = (0, 0u64, 0);
    // The first two letters of the first line; later, those that reach over from the last block.
    let mut carried = 0b11;
    for [low, high] in text.as_chunks::<32>().0.as_chunks().0 {
        let (low, high) = (load(low), load(high));
        let ends = bits(
            _mm256_cmpeq_epi8(low, newline),
            _mm256_cmpeq_epi8(high, newline),
        );
        let marked = bits(
            _mm256_shuffle_epi8(marks, low),
            _mm256_shuffle_epi8(marks, high),
        );
        let letters = ends << 1 | ends << 2 | carried;
        carried = ends >> 63 | ends >> 62;
        // Clean text gives at most 32 bits. Other text may give nonsense, which fails its check.
        pending |= _pext_u64(marked, letters) << pending_bits;
        pending_bits += letters.count_ones() % 64;
        codes[filled..filled + 8].copy_from_slice(&pending.to_le_bytes());
        filled += pending_bits as usize / 8;
        pending = pending.wrapping_shr(pending_bits & !7);
        pending_bits %= 8;
    }
    filled
}

/// False if it stopped early: at lines that are not as guessed, or near the end of a buffer.
#[inline(never)]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn answer_groups(
    codes: &[u8],
    Tables { moves, answers }: &Tables,
    input: &[u8],
    output: &mut [u8],
    done: &mut Cursor,
) -> bool {
    let input = &input[done.read..];
    let output = &mut output[done.written..];
    // With room for the longest groups, the loop need not watch the ends of the buffers.
    let max_groups = codes.len().min(input.len().min(output.len()) / GROUP);

    let mut from = input.as_ptr();
    let mut to = output.as_mut_ptr();
    let mut groups = 0;
    for &code in &codes[..max_groups] {
        let code = usize::from(code);
        let length = usize::from(moves.lengths[code]);
        let answer_length = usize::from(answers.lengths[code]);

        // SAFETY: `spell` makes every length from `TAIL` to `GROUP`. So both places still have `GROUP`
        // bytes, and all that is read or written, and the next places, lie within those.
        unsafe {
            let head = _mm256_loadu_si256(from.cast());
            let equal = _mm256_cmpeq_epi8(head, load(&moves.heads[code]));
            let unequal = _bzhi_u32(!_mm256_movemask_epi8(equal) as u32, length as u32);
            let ending = from.add(length - TAIL).cast::<[u8; TAIL]>().read();
            if unequal != 0 || ending != moves.endings[code] {
                break;
            }

            // A store whose address takes long to compute holds up later loads, so it writes all.
            to.cast::<[u8; HEAD]>().write(answers.heads[code]);
            to.add(HEAD).cast::<[u8; TAIL]>().write(answers.tails[code]);
            from = from.add(length);
            to = to.add(answer_length);
        }
        groups += 1;
    }

    done.read += from.addr() - input.as_ptr().addr();
    done.written += to.addr() - output.as_ptr().addr();
    done.rows += 4 * groups as u64;
    groups == codes.len()
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: the load covers exactly `bytes`.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}
