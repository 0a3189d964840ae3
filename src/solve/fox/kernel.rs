//! Chooses the kernel for this processor, and switches between the two where the input is untidy.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::portable;
use super::progress::Progress;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Kernel {
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Answers up to `max_rows` moves from the start of `input`, and skips blank lines.
    #[inline]
    pub(super) fn answer(self, input: &[u8], output: &mut [u8], max_rows: u64) -> Progress {
        let mut done = Progress::default();
        match self {
            Self::Portable => portable::answer(input, output, max_rows, &mut done),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => take_turns(avx2, input, output, max_rows, &mut done),
        }
        done
    }
}

/// The AVX2 kernel takes only clean lines, so the portable one gets a turn whenever that stops.
///
/// Each false start of the AVX2 kernel doubles the portable one's next turn, so that an untidy file
/// hardly pays for them.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn take_turns(avx2: Avx2, input: &[u8], output: &mut [u8], max_rows: u64, done: &mut Progress) {
    /// The bounds on a turn of the portable kernel.
    const MIN_TURN_ROWS: u64 = 16;
    const MAX_TURN_ROWS: u64 = 1024;
    /// If the AVX2 kernel answers fewer rows than this, that is a false start.
    const MIN_USEFUL_ROWS: u64 = 64;

    let mut turn_rows = MIN_TURN_ROWS;
    loop {
        let end_of_turn = done.rows + turn_rows;
        portable::answer(input, output, max_rows.min(end_of_turn), done);
        if done.rows < end_of_turn {
            // Where the portable kernel stops early, the other could not go on either.
            return;
        }

        avx2.answer(input, output, max_rows, done);
        let is_false_start = done.rows < end_of_turn + MIN_USEFUL_ROWS;
        turn_rows = if is_false_start {
            MAX_TURN_ROWS.min(2 * turn_rows)
        } else {
            MIN_TURN_ROWS
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle::Fox;
    use crate::workload::Shape;

    /// A kernel stops within this many bytes of the end of its input or of its room.
    const MARGIN: usize = 16;

    /// Every shape has the same moves.
    fn game(shape: &str) -> String {
        let shape = Shape::find(Fox, Some(shape)).unwrap();
        String::from_utf8(shape.generate(150, 7)).unwrap()
    }

    /// The buffers are boxed at their exact sizes, so that a memory checker sees any overrun.
    fn assert_stays_within_buffers(kernel: Kernel, moves: &[u8], answers: &[u8]) {
        for length in 0..=moves.len() {
            let short_input = Box::<[u8]>::from(&moves[..length]);
            let mut room = vec![0; 2000].into_boxed_slice();
            let done = kernel.answer(&short_input, &mut room, u64::MAX);
            assert!(length - done.read < MARGIN);
            assert_eq!(room[..done.written], answers[..done.written]);

            let mut short_room = vec![0; length.min(900)].into_boxed_slice();
            let done = kernel.answer(moves, &mut short_room, u64::MAX);
            assert!(short_room.len() - done.written < MARGIN);
            assert_eq!(short_room[..done.written], answers[..done.written]);
        }
    }

    #[test]
    fn kernels_take_every_move_and_stay_within_their_buffers() {
        let answers = crate::reference::solve(Fox, &game("random"), Default::default()).unwrap();
        for kernel in [Kernel::Portable, Kernel::fastest()] {
            for shape in ["random", "crlf", "untidy"] {
                let game = game(shape);
                let (_count, moves) = game.split_once('\n').unwrap();
                assert_stays_within_buffers(kernel, moves.as_bytes(), answers.as_bytes());
            }
        }
    }
}
