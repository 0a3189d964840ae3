//! The choice of kernel, and what the kernels share.

use super::portable;

/// How far a kernel has come. It always stops at the start of a line.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub read: usize,
    pub written: usize,
    pub rows: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
}

impl Kernel {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Answers up to `rows` clean, playable lines from the start of `input`.
    #[inline]
    pub fn answer(self, input: &[u8], output: &mut [u8], rows: u64) -> Progress {
        let mut done = Progress::default();
        match self {
            Self::Portable => portable::answer(input, output, rows, &mut done),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => loop {
                // A few clean lines come first, so that an untidy file never pays for vectors.
                let trial = done.rows + 16;
                portable::answer(input, output, rows.min(trial), &mut done);
                if done.rows < trial {
                    break;
                }
                avx2.answer(input, output, rows, &mut done);
            },
        }
        done
    }
}
