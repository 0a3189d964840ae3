//! Long scripts, in any number of parts, rounds and stretches, against a plain vector.

#[cfg(feature = "engine")]
use crate::support::properties::assert_same_within;
use crate::support::properties::{assert_matches_large_reference, assert_matches_reference};
use crate::support::workload;
use foxen::internal::readings;
use foxen::internal::reference;
use foxen::internal::Random;
use foxen::internal::Shape;
use foxen::Puzzle::Quest;
use foxen::Rules;

enum Kind {
    Delete,
    Put,
    Swap,
    Replace,
    Sort,
}

const KINDS: [Kind; 5] = [
    Kind::Delete,
    Kind::Put,
    Kind::Swap,
    Kind::Replace,
    Kind::Sort,
];

/// The odds of each of the `KINDS`.
type Odds = [u64; 5];

/// An input of random words and commands.
struct Script {
    random: Random,
    /// How many different words it draws from.
    vocabulary: u64,
    /// Each word is one of these, and then a number.
    stems: &'static [&'static str],
    /// The list's length under the default reading. Under the others it differs a little.
    len: i64,
    text: String,
}

impl Script {
    fn new(seed: u64, words: i64, vocabulary: u64, stems: &'static [&'static str]) -> Self {
        let mut script = Self {
            random: Random::new(seed),
            vocabulary,
            stems,
            len: words,
            text: String::new(),
        };
        script.text = Vec::from_iter((0..words).map(|_| script.word())).join(" ") + "\n";
        script
    }

    fn word(&mut self) -> String {
        let number = self.random.below(self.vocabulary) as usize;
        let stems = self.stems;
        format!("{}{:x}", stems[number % stems.len()], number / stems.len())
    }

    /// Adds `commands` more. A third of their indexes are at the edges of the list, and a third are
    /// anywhere. The rest are of one kind for the whole call, which may be near one spot.
    fn then(mut self, commands: usize, odds: Odds) -> Self {
        let spot = self.any_index();
        let favourite_kind = self.random.index(3);

        for _ in 0..commands {
            let len = self.len;
            let anywhere = self.any_index();
            let edges = [-2, -1, 0, 1, len - 2, len - 1, len, len + 1, len + 2];
            let edge = self.random.pick(&edges);
            let favourite = [anywhere, spot.min(len / 2), edge][favourite_kind];
            let index = self.random.pick(&[edge, favourite, anywhere]);
            self.add_command(index, odds);
        }
        self
    }

    fn any_index(&mut self) -> i64 {
        self.random.below(self.len as u64) as i64
    }

    fn add_command(&mut self, index: i64, odds: Odds) {
        let a = self.word();
        let b = self.word();
        let command = match self.draw_kind(odds) {
            Kind::Delete => {
                self.len -= i64::from((-1..self.len - 1).contains(&index));
                format!("Delete {index}\n")
            }
            Kind::Put => {
                self.len += i64::from((1..=self.len + 1).contains(&index));
                format!("Put {a} {index}\n")
            }
            Kind::Swap => format!("Swap {a} {b}\n"),
            Kind::Replace => format!("Replace {a} {b}\n"),
            Kind::Sort => "Sort\n".into(),
        };
        self.text += &command;
    }

    fn draw_kind(&mut self, odds: Odds) -> Kind {
        let mut draw = self.random.below(odds.iter().sum());
        for (kind, weight) in KINDS.into_iter().zip(odds) {
            if draw < weight {
                return kind;
            }
            draw -= weight;
        }
        unreachable!("the draw is below the sum of the odds")
    }

    fn input(&self) -> String {
        format!("{}Stop\n", self.text)
    }
}

const PLAIN: &[&str] = &[""];
/// These differ only in case, are not ASCII, or share a long start.
const AWKWARD: &[&str] = &[
    "",
    "a",
    "A",
    "a_",
    "é",
    "shared-prefix-",
    "Shared-prefix-",
    "shared-prefix-\0",
];
/// Such words are too long to be copied in one piece, and a sort must look far into them.
const LONG: &[&str] = &["a-word-whose-start-is-so-long-that-it-takes-nearly-a-hundred-bytes-to-tell-it-from-the-others-"];

#[test]
fn short_lists_under_every_reading() {
    for seed in 0..160 {
        let script = Script::new(seed, 1 + seed as i64 % 7, 2 + seed % 11, AWKWARD)
            .then(40, [3, 3, 3, 3, 1]);
        let input = script.input();
        let rules = readings()[seed as usize % 8];
        assert_matches_reference(Quest, &input, rules);
        assert_matches_large_reference(&input, rules);
    }
}

#[test]
fn lists_that_grow_and_drain_under_every_reading() {
    for (seed, rules) in (0..).zip(readings()) {
        let vocabulary = [3, 40, 700, 100_000][seed as usize / 2];
        let stems = [AWKWARD, LONG, PLAIN][seed as usize % 3];
        let script = Script::new(seed, 300, vocabulary, stems)
            .then(1500, [1, 8, 2, 2, 0])
            .then(20, [1, 1, 1, 1, 2])
            .then(700, [9, 9, 9, 9, 0])
            .then(3000, [90, 5, 20, 20, 1])
            .then(1200, [10, 60, 10, 10, 1]);
        let input = script.input();
        assert_matches_reference(Quest, &input, rules);
        assert_eq!(
            reference::solve_large(Quest, &input, rules),
            reference::solve(Quest, &input, rules)
        );
    }
}

#[test]
fn frequent_sorts_keep_the_order_of_a_growing_list() {
    for seed in 0..8 {
        let vocabulary = [5, 300, 4000, 1 << 40][seed as usize / 2];
        let stems = [AWKWARD, PLAIN, LONG][seed as usize % 3];
        let script = Script::new(seed, [3, 700][seed as usize % 2], vocabulary, stems)
            .then(5000, [2, 16, 2, 2, 3])
            .then(2000, [4, 4, 4, 4, 1])
            .then(30, [1, 1, 1, 1, 0]);
        assert_matches_large_reference(&script.input(), readings()[seed as usize / 3 % 2]);
    }
}

#[test]
fn many_long_words_come_and_go_in_a_short_list() {
    for (seed, vocabulary) in [(1, 3000), (2, 1 << 40)] {
        let script = Script::new(seed, 400, vocabulary, LONG)
            .then(9000, [20, 20, 5, 20, 1])
            .then(3000, [9, 9, 2, 9, 0]);
        assert_matches_large_reference(&script.input(), Rules::default());
    }
}

#[test]
fn first_copies_are_found_in_a_list_of_several_pieces() {
    let script = Script::new(9, 60_000, 20_000, PLAIN).then(20_000, [1, 1, 4, 2, 0]);
    assert_matches_large_reference(&script.input(), Rules::default());
}

#[test]
fn a_word_deleted_just_before_a_sort_is_gone_after_it() {
    let words = Vec::from_iter((0..561).map(|word| format!("w{word:03}"))).join(" ");
    let input =
        format!("{words}\nDelete 559\nSort\nSwap w560 w001\nPut w560 9\nReplace x w560\nStop\n");
    assert_matches_reference(Quest, &input, Rules::default());
}

#[test]
#[cfg(feature = "engine")]
fn tiny_stretches_and_budgets_give_the_reference_under_every_reading() {
    for (seed, rules) in (0..32).zip(readings().into_iter().cycle()) {
        let vocabulary = [3, 40, 700, 100_000][seed as usize / 8];
        let stems = [AWKWARD, LONG, PLAIN][seed as usize % 3];
        let script = Script::new(
            seed,
            [1, 300, 1500][seed as usize % 5 % 3],
            vocabulary,
            stems,
        )
        .then(600, [1, 6, 2, 2, 0])
        .then(600, [9, 9, 9, 9, 1])
        .then(900, [60, 5, 9, 9, 1]);
        let input = script.input();
        assert_matches_reference(Quest, &input, rules);
        let limits = [(600, 1), (9000, 3), (40_000, 1), (120_000, 8), (1 << 20, 2)];
        assert_same_within((Quest, rules), input.as_bytes(), &[700, 9000, 30], &limits);
        for broken in [&script.text, &(script.text.clone() + "Shuffle\nStop\n")] {
            assert_same_within((Quest, rules), broken.as_bytes(), &[5000], &limits[..2]);
        }
    }
}

#[test]
#[cfg(feature = "engine")]
fn a_list_that_empties_and_the_longest_words_pass_through_the_disk() {
    let long = |last: &str| "X".repeat((1 << 20) - 20) + last;
    let [a, b, c] = ["a", "B", "b"].map(long);
    for input in [
        "\nSort\nSwap a b\nStop\n".into(),
        "a b\nDelete -1\nDelete -1\nSort\nReplace c a\nPut d 1\nPut d 1\nSort\nStop\n".into(),
        format!("{a} s {b} {a} {c}\nPut {b} 1\nReplace t {a}\nSort\nSwap s {c}\nStop\n"),
    ] {
        for rules in &readings()[..2] {
            assert_matches_reference(Quest, &input, *rules);
            let cuts = [1 + input.len() / 40];
            assert_same_within(
                (Quest, *rules),
                input.as_bytes(),
                &cuts,
                &[(600, 1), (1 << 23, 3)],
            );
        }
    }
}

#[test]
fn a_few_repeated_words_are_found_among_many_different_ones() {
    for (seed, odds) in (0..).zip([[1, 1, 9, 9, 0], [99, 99, 999, 999, 1], [99, 999, 0, 0, 1]]) {
        let mut script = Script::new(seed, 40_000, 1 << 40, PLAIN);
        script.vocabulary = 50;
        let input = script.then(400, [1, 9, 0, 0, 0]).then(3000, odds).input();
        assert_matches_large_reference(&input, Rules::default());
        #[cfg(feature = "engine")]
        assert_same_within(
            (Quest, Rules::default()),
            input.as_bytes(),
            &[9000],
            &[(100_000, 2), (1_300_000, 3)],
        );
    }
}

/// With 150 bytes, a round has room for one `Swap`, and each different word gets a part of its own.
#[test]
#[cfg(feature = "engine")]
fn rounds_of_one_command_and_parts_of_one_word_give_the_reference() {
    for (seed, rules) in (0..64).zip(readings().into_iter().cycle()) {
        let stems = [AWKWARD, PLAIN, LONG][seed as usize % 3];
        let script = Script::new(seed, 1 + seed as i64 % 30, 2 + seed, stems);
        let input = script.then(120, [6, 6, 6, 6, seed % 3]).input();

        assert_matches_reference(Quest, &input, rules);
        let limits = [(150, 1), (150, 4)];
        assert_same_within((Quest, rules), input.as_bytes(), &[40], &limits);
    }
}

/// The long words make the list large in bytes. So a stretch may go on while far more words pass
/// through the list than it holds.
#[test]
#[cfg(feature = "engine")]
fn words_that_only_pass_through_leave_the_others_as_they_are() {
    for (seed, rules) in (0..).zip(&readings()[..4]) {
        let mut script = Script::new(seed, 60, 1 << 40, PLAIN);
        let long = Vec::from_iter((0..40).map(|at| format!("{at}{}", "x".repeat(9000))));
        script.text = format!("{} {}", long.join(" "), script.text);
        for round in 0..8000 {
            let [new, old] = [round, round - round % 7].map(|at: u64| at * 7919 % 10_007);
            script.text += &format!(
                "Put {new}p 90\nSwap {old}p {new}p\nDelete {}\n",
                88 + round % 9
            );
            script = script.then(usize::from(round % 50 == 0), [0, 0, 1, 1, 1]);
        }
        assert_matches_large_reference(&script.input(), *rules);
        let input = script.input();
        let limits = [(30_000, 1), (90_000, 3)];
        assert_same_within((Quest, *rules), input.as_bytes(), &[9000], &limits);
    }
}

#[test]
fn every_shape_matches_the_reference() {
    for shape in Shape::of(Quest) {
        assert_matches_reference(Quest, &workload(Quest, shape.name(), 400), Rules::default());
        assert_matches_large_reference(&workload(Quest, shape.name(), 6000), Rules::default());
    }
    // Enough for three levels of sums above the counts.
    assert_matches_large_reference(&workload(Quest, "sorts", 46_000), Rules::default());
}
