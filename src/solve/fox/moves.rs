//! The moves of Rock Paper Scissors Fox.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Rock,
    Paper,
    Scissors,
    Fox,
    Foxen,
}

impl Move {
    const ALL: [Self; 5] = [
        Self::Rock,
        Self::Paper,
        Self::Scissors,
        Self::Fox,
        Self::Foxen,
    ];

    /// Reads a move in any letter case.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(text))
    }

    pub(crate) const fn name(self) -> &'static [u8] {
        match self {
            Self::Rock => b"Rock",
            Self::Paper => b"Paper",
            Self::Scissors => b"Scissors",
            Self::Fox => b"Fox",
            Self::Foxen => b"Foxen",
        }
    }

    /// The line that beats this move. Nothing beats Foxen.
    pub(crate) const fn answer(self) -> &'static [u8] {
        match self {
            Self::Rock => b"Paper\n",
            Self::Paper => b"Scissors\n",
            Self::Scissors => b"Rock\n",
            Self::Fox => b"Foxen\n",
            Self::Foxen => b"",
        }
    }
}
