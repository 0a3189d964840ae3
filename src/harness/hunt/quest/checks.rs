//! The fixed and the random inputs for quest, which check each command at every boundary.
//!
//! They are written as scripts of checks, in the notation that `script` explains.

use super::script::{expand, new_words, reversed};
use super::{command::Command, Quest};
use crate::harness::hunt::characters;
use crate::harness::hunt::trial::Topic;
use crate::reference::mistaken::mistake::Mistake::{self, *};
use crate::workload::random::Random;

/// It is long enough for two-digit indexes. Its words differ in length, and some hold others.
const DISTINCT: &str = "pear fig banana kiwi apples plum app cherry lime pineapple date apple yam";
const REPEATED: &str = "c a b a d b b e a c f b a";
/// The worst case for a sort written by hand.
const ASCENDING: &str = "a ab abc b bz c cab d e fa fb z";
const NUMBERS: &str = "9 10 010 0 1e1 100 00 10.0 2";
const CASES: &str = "b A ab a B Zoo Ab b aB apple";
/// No two differ first in their marks, since locales disagree on how marks compare.
const MARKS: &str = "go, the end! go gone end it's x-ray 7up u.s. why? us";
/// Words that mean something to a pattern, a format string or a careless parser.
const TRAPS: &str = r#"axc a.c (a* $& %s\n "q" a;b:c_d -1 null Stop Sort Put Delete Swap Replace"#;

/// A program may take the first word for a format string, as `console.log(...words)` does.
const FORMAT: &str = "%s%% a b";

/// A random list takes one of these as its maximum length.
const MAX_LIST_LENGTHS: [usize; 4] = [3, 8, 8, 14];
/// A random list is made from only a few words, so that it has many copies of each.
const MIN_VOCABULARY: usize = 3;
const MAX_VOCABULARY: usize = 6;
const MAX_RANDOM_CHECKS: usize = 12;

// Each of these four scripts starts and ends with a command that changes the list. So a solution
// that loses a line, or gives up at a skipped command, is not blamed for a fault at the boundary.
const PUTS: &str = "Put new 3; Put new len+1; Put new 1; Put new len-1; Put new 2; Put new len; \
                    Put new len-2; Put [0] len+1; Put [-2] 5";
const DELETES: &str = "Delete 2; Delete len-2; Delete 0; Delete len-3; Delete -1; Delete 1";
const SWAPS: &str =
    "Swap [2] [3]; Swap [0] [-1]; Swap [-2] [0]; Swap [4] [4]; Swap [-1] [1]; Swap [6] [5]";
const REPLACES: &str = "Replace new [6]; Replace new [0]; Replace new [-1]; Replace [5] [5]; \
                        Replace [2] [-3]; Replace [-2] [4]; Replace new [1]";

/// Scripts of commands that must be obeyed, each with the mistakes that it tells apart.
const OBEYED: [(&str, &[Mistake]); 4] = [
    (
        PUTS,
        &[
            PutRefusedAtEnd,
            PutRefusedAtLastTwo,
            LastIndexIsLen,
            LastIndexIsLenMinusOne,
            PutRefusedAtFront,
        ],
    ),
    (DELETES, &[DeletesByValue, DeletesEveryCopy]),
    (SWAPS, &[SwapsEveryCopy, SwapsLastCopies, SwapSearchesAgain]),
    (
        REPLACES,
        &[ReplacesEveryCopy, ReplacesLastCopy, ReplacesInsideWords],
    ),
];

/// Commands that must be skipped.
struct Skipped {
    script: &'static str,
    /// A command that must be obeyed, to go before and after them.
    ordinary: &'static str,
    suspects: &'static [Mistake],
}

const SKIPPED: [Skipped; 6] = [
    Skipped {
        script: "Put new 0; Put new -1; Put new -2; Put new -10",
        ordinary: "Put new 3",
        suspects: &[PutWraps, PutWrapsAtZero],
    },
    Skipped {
        script: "Put new len+2; Put new len+3; Put new 1000000000",
        ordinary: "Put new 3",
        suspects: &[PutAppendsPastEnd],
    },
    Skipped {
        script: "Delete -2; Delete -3",
        ordinary: "Delete 1",
        suspects: &[DeleteWraps],
    },
    Skipped {
        script: "Delete len-1; Delete len; Delete len+1; Delete 1000000000",
        ordinary: "Delete 1",
        suspects: &[],
    },
    Skipped {
        script: "Swap [0] new; Swap new [-1]; Swap new new; Swap x x",
        ordinary: "Swap [3] [1]",
        suspects: &[],
    },
    Skipped {
        script: "Replace new new; Replace [0] new; Replace x x",
        ordinary: "Replace new [2]",
        suspects: &[ReplaceWrapsWhenAbsent],
    },
];

pub(super) fn fixed() -> Vec<Topic<Quest>> {
    let no_commands = [expand(DISTINCT, ""), expand(FORMAT, "")];
    let mut topics = vec![Topic::new(&[], no_commands)];

    for (script, suspects) in OBEYED {
        let trials = [
            expand(DISTINCT, script),
            expand(REPEATED, &reversed(script)),
        ];
        topics.push(Topic::new(suspects, trials));
    }
    for Skipped {
        script,
        ordinary,
        suspects,
    } in SKIPPED
    {
        let script = [ordinary, script, ordinary, script, ordinary].join("; ");
        topics.push(Topic::new(suspects, [expand(DISTINCT, &script)]));
    }

    topics.extend(sorts());
    topics.push(shortest_lists());
    topics.push(long_scripts());
    topics.push(look_ups());
    topics
}

fn sorts() -> [Topic<Quest>; 3] {
    let plain_words = [
        expand(DISTINCT, "Sort; Put new 3"),
        expand(REPEATED, "Sort; Sort; Sort"),
        expand(ASCENDING, "Sort"),
    ];
    let other_words = [NUMBERS, CASES, MARKS].map(|list| expand(list, "Sort"));

    // A Sort hides the order before it, so each change between two Sorts needs its own input.
    let changes = ["Put new 1", "Swap [0] [-1]", "Delete 0; Replace new [0]"];
    let between_sorts = changes.map(|change| expand(DISTINCT, &format!("Sort; {change}; Sort")));

    [
        Topic::new(
            &[SortsAscending, SortOnlyReverses, SortDoesNothing],
            plain_words,
        ),
        Topic::new(&[], other_words),
        Topic::new(&[], between_sorts),
    ]
}

fn shortest_lists() -> Topic<Quest> {
    let skipped = all_skipped();
    let on_one = format!("{skipped}; Swap [0] [0]; Sort; Replace new [0]; Put new 2; Put new 1");
    let on_two = format!("{skipped}; Swap [0] [1]; Delete 0");

    let trials = [
        expand("one", &on_one),
        expand("one", "Put new 1"),
        expand("one two", &on_two),
        expand("one two", "Sort; Delete -1"),
    ];
    Topic::new(&[], trials)
}

/// Tries every command after others have lengthened the list, and after they have shortened it.
fn long_scripts() -> Topic<Quest> {
    /// The indexes of the last words have three digits.
    const WORD_COUNT: usize = 140;
    /// It is coprime to the count, so the words all differ and are out of order.
    const STEP: usize = 37;

    let words = (0..WORD_COUNT).map(|at| format!("w{}", at * STEP % WORD_COUNT));
    let long_list = Vec::from_iter(words).join(" ");
    let skipped = all_skipped();
    let script = [
        PUTS, &skipped, SWAPS, DELETES, &skipped, REPLACES, PUTS, SWAPS,
    ]
    .join("; ");

    let trials = [
        expand(&long_list, &script),
        expand(DISTINCT, &format!("Sort; {}", reversed(&script))),
    ];
    Topic::new(&[SkipsFirstCommand, SkipsLastCommand], trials)
}

fn look_ups() -> Topic<Quest> {
    let lists = [
        [NUMBERS, CASES].join(" "),
        [MARKS, TRAPS].join(" "),
        DISTINCT.into(),
        // These words are never sorted, since locales disagree on how marks compare.
        characters::words().join(" "),
    ];
    Topic::new(&[], lists.map(|list| look_up_each_word(&list)))
}

/// Seeks each word in every way, with the words that resemble it still ahead of it: first while it
/// is there, and then when it has gone. At the end, Put and Replace each write it back.
fn look_up_each_word(list: &str) -> Quest {
    let mut lines = Vec::new();
    let mut new_words = new_words();
    for word in list.rsplit(' ') {
        for new in new_words.by_ref().take(2) {
            lines.push(format!("Swap {word} x"));
            lines.push(format!("Swap y {word}"));
            lines.push(format!("Replace {new} {word}"));
        }
    }
    for word in list.split(' ') {
        lines.push(format!("Put {word} 2"));
        lines.push("Put z 2".into());
        lines.push(format!("Replace {word} z"));
    }

    let words = list.split(' ').chain(["x", "y"]);
    Quest {
        words: words.map(String::from).collect(),
        commands: lines.iter().map(|line| Command::parse(line)).collect(),
    }
}

/// Checks in any order, on a list with many copies of a few words that resemble each other.
pub(super) fn random(random: &mut Random) -> Quest {
    let source = random.pick(&[DISTINCT, ASCENDING, NUMBERS, CASES, MARKS]);
    let source = Vec::from_iter(source.split(' '));
    let vocabulary_size = MIN_VOCABULARY + random.index(MAX_VOCABULARY - MIN_VOCABULARY + 1);
    let mut vocabulary = Vec::from_iter((0..vocabulary_size).map(|_| random.pick(&source)));

    let max_length = random.pick(&MAX_LIST_LENGTHS);
    let length = 1 + random.index(max_length);
    let list = Vec::from_iter((0..length).map(|_| random.pick(&vocabulary)));

    // Where a check asks for a new word, it mostly gets one from the vocabulary instead.
    vocabulary.push("new");
    let skipped = all_skipped();
    let check_count = 1 + random.index(MAX_RANDOM_CHECKS);
    let mut checks = Vec::new();
    for _ in 0..check_count {
        let script = random.pick(&[PUTS, DELETES, SWAPS, REPLACES, &skipped, "Sort"]);
        let check = random.pick(&Vec::from_iter(script.split("; ")));
        let word = random.pick(&vocabulary);
        checks.push(check.replace("new", word));
    }

    expand(&list.join(" "), &checks.join("; "))
}

/// A script of every command that must be skipped.
fn all_skipped() -> String {
    let script = SKIPPED.map(|skipped| skipped.script).join("; ");
    script + "; Put new -1000000000; Delete -1000000000"
}
