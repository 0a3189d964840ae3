//! The choice of kernel.

use super::cursor::Cursor;
use super::portable;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
}

impl Kernel {
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Answers up to `rows` playable lines from the start of `input`, and passes over blank ones.
    #[inline]
    pub(crate) fn answer(self, input: &[u8], output: &mut [u8], rows: u64) -> Cursor {
        let mut done = Cursor::default();
        match self {
            Self::Portable => portable::answer(input, output, rows, &mut done),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => {
                // Vectors take only clean lines. Each false start doubles the rows that go by before
                // the next one, so that an untidy file hardly pays for them.
                let mut patience = 16;
                loop {
                    let trial = done.rows + patience;
                    portable::answer(input, output, rows.min(trial), &mut done);
                    if done.rows < trial {
                        break;
                    }
                    avx2.answer(input, output, rows, &mut done);
                    patience = if done.rows < trial + 64 {
                        1024.min(2 * patience)
                    } else {
                        16
                    };
                }
            }
        }
        done
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle::{self, Fox};
    use crate::workload::Shape;

    fn workload(puzzle: Puzzle, shape: &str, lines: u64) -> String {
        String::from_utf8(Shape::find(puzzle, Some(shape)).unwrap().generate(lines, 7)).unwrap()
    }

    #[test]
    fn kernels_take_every_move_and_stay_within_their_buffers() {
        for (kernel, shape) in [Kernel::Portable, Kernel::fastest()]
            .into_iter()
            .flat_map(|kernel| [(kernel, "random"), (kernel, "crlf"), (kernel, "untidy")])
        {
            let game = workload(Fox, shape, 150);
            let (moves, answers) = (
                game.split_once('\n').unwrap().1.as_bytes(),
                crate::reference::solve(Fox, &workload(Fox, "random", 150), Default::default())
                    .unwrap()
                    .into_bytes(),
            );
            for length in 0..=moves.len() {
                // Boxed at their exact sizes, so that a memory checker sees any step past an end.
                let (input, mut room) = (
                    Box::<[u8]>::from(&moves[..length]),
                    vec![0; 2000].into_boxed_slice(),
                );
                let done = kernel.answer(&input, &mut room, u64::MAX);
                assert!(length - done.read < 16 && room[..done.written] == answers[..done.written]);

                let mut room = vec![0; length.min(900)].into_boxed_slice();
                let done = kernel.answer(moves, &mut room, u64::MAX);
                assert!(
                    room.len() - done.written < 16
                        && room[..done.written] == answers[..done.written]
                );
            }
        }
    }
}
