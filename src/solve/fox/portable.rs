//! One line at a time, on any processor, with LF and CRLF mixed at will.

use super::cursor::Cursor;
use crate::solve::io::moves::Move;

#[derive(Clone, Copy)]
struct Guess {
    name: u64,
    /// Keeps the bytes of `name` in a load of eight.
    mask: u64,
    length: usize,
    answer: [u8; 16],
    answer_length: usize,
}

/// By the low three bits of the first letter, in which the playable moves differ.
static GUESSES: [Guess; 8] = {
    let mut guesses = [guess(Move::Rock); 8];
    guesses[b'P' as usize % 8] = guess(Move::Paper);
    guesses[b'S' as usize % 8] = guess(Move::Scissors);
    guesses[b'F' as usize % 8] = guess(Move::Fox);
    guesses
};

const fn guess(played: Move) -> Guess {
    let length = played.name().len();
    Guess {
        name: u64::from_le_bytes(padded(played.name())),
        mask: u64::MAX >> (64 - 8 * length),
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

/// Goes on from `done` until it has `rows` rows, or meets a line that it cannot take.
#[inline]
pub(crate) fn answer(input: &[u8], output: &mut [u8], rows: u64, done: &mut Cursor) {
    while done.rows < rows {
        let Some(line) = input[done.read..].first_chunk::<16>() else { return };
        let Some(room) = output[done.written..].first_chunk_mut() else { return };
        let guess = &GUESSES[usize::from(line[0] % 8)];
        let end = guess.length + usize::from(line[guess.length] == b'\r');
        if u128::from_le_bytes(*line) as u64 & guess.mask != guess.name || line[end] != b'\n' {
            return;
        }
        *room = guess.answer;
        done.read += end + 1;
        done.written += guess.answer_length;
        done.rows += 1;
    }
}
