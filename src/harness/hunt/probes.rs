//! The few inputs that tell the readings apart and expose the known mistakes.
//!
//! Each has one command, and they are grouped by topic, so that a solution with several faults
//! still shows each by itself.

use crate::puzzle::Puzzle;
use crate::reference::mistaken::mistake::Mistake::{self, *};

pub(super) struct Topic {
    /// Where two explain a solution equally well, the earlier is named.
    pub suspects: &'static [Mistake],
    /// In each puzzle's shorthand. The first is an ordinary use, on which no suspect crashes.
    pub probes: &'static [&'static str],
}

const FOX: [Topic; 1] = [Topic {
    suspects: &[
        PlaysOn,
        // What a last `else` or a failed look-up prints.
        AnswersFoxen("Foxen"),
        AnswersFoxen("Rock"),
        AnswersFoxen("Paper"),
        AnswersFoxen("Scissors"),
        AnswersFoxen("None"),
        AnswersFoxen("null"),
        AnswersFoxen("undefined"),
    ],
    probes: &["Rock Paper Scissors Fox", "Rock Foxen Paper Fox", "Foxen Scissors Foxen Rock"],
}];

const BALL: [Topic; 1] = [Topic {
    suspects: &[SplitsNames],
    // The same circle with and without spaces shows that they alone are the cause.
    probes: &["Ann_Lee, Bo_Van_Dyk, Cy", "Ann Lee, Bo Van Dyk, Cy", "Mary Jo, Tom Li"],
}];

const QUEST: [Topic; 7] = [
    Topic {
        suspects: &[
            PutRefusedAtEnd,
            PutRefusedAtLastTwo,
            LastIndexIsLen,
            LastIndexIsLenMinusOne,
            PutAppendsPastEnd,
        ],
        probes: &[
            "b e a d c; Put x 2",
            "b e a d c; Put x 6",
            "b e a d c; Put x 5",
            "b e a d c; Put x 4",
            "b e a d c; Put x 7",
        ],
    },
    Topic {
        suspects: &[PutRefusedAtFront, PutWraps, PutWrapsAtZero],
        probes: &[
            "b e a d c; Put x 2",
            "b e a d c; Put x 1",
            "b e a d c; Put x 0",
            "b e a d c; Put x -1",
        ],
    },
    Topic {
        suspects: &[DeletesByValue, DeletesEveryCopy],
        probes: &["b e a d c; Delete 1", "a b a c a d; Delete 1"],
    },
    Topic {
        suspects: &[DeleteWraps],
        probes: &[
            "b e a d c; Delete 1",
            "b e a d c; Delete -1",
            "b e a d c; Delete -2",
            "b e a d c; Delete -3",
        ],
    },
    Topic {
        suspects: &[SwapsEveryCopy, SwapsLastCopies, SwapSearchesAgain],
        probes: &["b e a d c; Swap e d", "c a b a d b e a; Swap b a"],
    },
    Topic {
        suspects: &[
            ReplacesEveryCopy,
            ReplacesLastCopy,
            ReplacesInsideWords,
            ReplaceWrapsWhenAbsent,
        ],
        probes: &["a b c b d b e; Replace x b", "cab ab b d; Replace x b", "b e a; Replace x y"],
    },
    Topic {
        suspects: &[SortsAscending, SortOnlyReverses, SortDoesNothing],
        probes: &["fig plum apple pear kiwi; Sort", "apple Date Banana cherry; Sort"],
    },
];

/// Edges where solutions fail in no one known way.
const OTHER_QUEST_PROBES: [&str; 3] =
    ["b e a d c; Delete 3", "b e a d c; Delete 4", "Hi, b e a!; Swap e x; Swap x e"];

pub(super) fn topics(puzzle: Puzzle) -> &'static [Topic] {
    match puzzle {
        Puzzle::Fox => &FOX,
        Puzzle::Ball => &BALL,
        Puzzle::Quest => &QUEST,
    }
}

/// Every probe, once.
pub(super) fn all(puzzle: Puzzle) -> Vec<&'static str> {
    let others = OTHER_QUEST_PROBES.iter().filter(|_| puzzle == Puzzle::Quest);
    let mut probes = Vec::new();
    for &probe in topics(puzzle).iter().flat_map(|topic| topic.probes).chain(others) {
        if !probes.contains(&probe) {
            probes.push(probe);
        }
    }
    probes
}
