//! The kernel for any processor. It goes a line at a time, and takes any letter case, blanks and
//! line ends.
//!
//! ```text
//! eight bytes of the input    r o c k ⏎ P a p    the low bits of `r` choose the guess Rock
//! with the guess's mask       R O C K 0 0 0 0    that is its name, so its answer is written
//! ```

use super::progress::Progress;
use crate::solve::fox::moves::Move;
use crate::solve::text::blanks::is_blank;

/// Clears the one bit in which the two cases of a letter differ, in each of eight bytes.
const UPPER_CASE: u64 = u64::from_le_bytes([!0x20; 8]);

/// A move that a line may be, in the form that is quickest to check and to answer.
#[derive(Clone, Copy)]
struct Guess {
    /// Its name in upper case, padded with zeros.
    name: u64,
    /// Of eight bytes, it keeps as many as the name has, and puts them in upper case.
    mask: u64,
    length: usize,
    /// Padded, so that every answer is copied in the same way.
    answer: [u8; 16],
    answer_length: usize,
}

/// Indexed by the low three bits of the first letter, which tell R, P, S and F apart in either
/// case.
static GUESSES: [Guess; 8] = {
    let mut guesses = [guess(Move::Rock); 8];
    guesses[b'P' as usize % 8] = guess(Move::Paper);
    guesses[b'S' as usize % 8] = guess(Move::Scissors);
    guesses[b'F' as usize % 8] = guess(Move::Fox);
    guesses
};

/// The length of each guess, a byte for each. The next line's start waits for it, and a shift
/// gives it sooner than a load would.
const LENGTHS: u64 = {
    let mut lengths = [0; 8];
    let mut at = 0;
    while at < lengths.len() {
        lengths[at] = GUESSES[at].length as u8;
        at += 1;
    }
    u64::from_le_bytes(lengths)
};

const fn guess(played: Move) -> Guess {
    let length = played.name().len();
    Guess {
        name: u64::from_le_bytes(padded(played.name())) & UPPER_CASE,
        mask: UPPER_CASE >> (64 - 8 * length),
        length,
        answer: padded(played.answer()),
        answer_length: played.answer().len(),
    }
}

const fn padded<const N: usize>(text: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    padded.split_at_mut(text.len()).0.copy_from_slice(text);
    padded
}

/// Goes on from `progress` until it has `max_rows` rows, or meets a line that it cannot take.
///
/// Each kind of untidiness has its own branch, which costs next to nothing in a file that is untidy
/// in one way throughout, or only now and then.
#[inline]
pub(super) fn answer(input: &[u8], output: &mut [u8], max_rows: u64, progress: &mut Progress) {
    let mut done = *progress;
    // It runs ahead of `done.read` by the blanks at the start of a line.
    let mut at = done.read;
    while done.rows < max_rows {
        let Some(&text) = input.get(at..).and_then(<[u8]>::first_chunk::<8>) else {
            break;
        };
        let which = text[0] % 8;
        let guess = &GUESSES[usize::from(which)];

        if u64::from_le_bytes(text) & guess.mask == guess.name {
            let Some(room) = output[done.written..].first_chunk_mut() else {
                break;
            };
            let length = (LENGTHS >> (8 * which)) as u8;
            let Some(next) = next_line(input, at + usize::from(length)) else {
                break;
            };

            *room = guess.answer;
            done.written += guess.answer_length;
            done.rows += 1;
            done.read = next;
            at = next;
        } else if is_blank(text[0]) {
            at += 1;
            while input.get(at).is_some_and(|&byte| is_blank(byte)) {
                at += 1;
            }
        } else {
            // Either the line ends here, and so is blank, or it is none of the guesses.
            let Some(next) = next_line(input, at) else {
                break;
            };
            done.blank_lines += 1;
            done.read = next;
            at = next;
        }
    }
    *progress = done;
}

/// Where the next line starts, if this one has only blanks from `at` on.
#[inline(always)]
fn next_line(input: &[u8], mut at: usize) -> Option<usize> {
    if *input.get(at)? == b'\n' {
        return Some(at + 1);
    }
    while is_blank(*input.get(at)?) {
        at += 1;
    }
    match input[at..] {
        [b'\n', ..] => Some(at + 1),
        [b'\r', b'\n', ..] => Some(at + 2),
        _ => None,
    }
}
