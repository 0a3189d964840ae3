//! One circle of up to 20, with names that trip up a careless split or look-up.

use super::trial::{runs_to_remove, without, Trial};
use crate::workload::random::Random;
use std::collections::HashSet;
use std::fmt;

const MAX_PEOPLE: usize = 20;
const MAX_NAME: usize = 300;
const WORDS: [&str; 22] = [
    "A",
    "B",
    "Ann",
    "Anna",
    "ANN",
    "Bo",
    "Marie",
    "Jr.",
    "O'Brian",
    "C-3PO",
    "7",
    "007",
    "André",
    "Æ",
    "Passes",
    "The",
    "Ball",
    "To",
    "Compasses",
    "Otto",
    "(*",
    "\"%s\\",
];

#[derive(Clone)]
pub(super) struct Passes {
    /// Each passes to the next, and the last to the first. The number orders their rows.
    people: Vec<(usize, String)>,
}

impl fmt::Display for Passes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::from_iter(self.people.iter().zip(self.people.iter().cycle().skip(1)));
        rows.sort();
        writeln!(f, "{}", rows.len())?;
        rows.iter()
            .try_for_each(|((_, from), (_, to))| writeln!(f, "{from} passes the ball to {to}"))
    }
}

impl Passes {
    fn keeps_to_the_statement(&self) -> bool {
        let is_word = |word: &str| word.chars().next().is_some_and(|first| !first.is_lowercase());
        let names = HashSet::<&String>::from_iter(self.people.iter().map(|(_, name)| name));
        !names.is_empty()
            && names.len() == self.people.len()
            && names.iter().all(|name| name.split(' ').all(is_word))
    }

    fn renamed(&self, at: usize, name: String) -> Self {
        let mut circle = self.clone();
        circle.people[at].1 = name;
        circle
    }
}

impl Trial for Passes {
    fn of_probe(names: &str) -> Self {
        Self { people: names.split(", ").map(String::from).enumerate().collect() }
    }

    fn random(random: &mut Random) -> Self {
        let any_size = 1 + random.index(MAX_PEOPLE);
        let size = random.pick(&[1, 2, 3, 3, 4, 5, any_size, MAX_PEOPLE]);
        let has_long_names = random.one_in(8);
        let mut names = Vec::new();
        while names.len() < size {
            let mut name =
                Vec::from_iter((0..=random.index(3)).map(|_| random.pick(&WORDS))).join(" ");
            if has_long_names {
                name = format!("X{} {name}", "x".repeat(MAX_NAME - 2 - name.len()));
            }
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let mut rows = Vec::from_iter(0..size);
        random.shuffle(&mut rows);
        Self { people: rows.into_iter().zip(names).collect() }
    }

    fn simpler(&self) -> Vec<Self> {
        let smaller = runs_to_remove(self.people.len())
            .map(|run| Self { people: without(&self.people, run) });
        let mut circles = Vec::from_iter(smaller);
        for (at, (_, name)) in self.people.iter().enumerate() {
            let letters = Vec::from_iter(name.chars());
            let plain = ["A", "B", "C", "A B"].map(String::from);
            let shorter =
                runs_to_remove(letters.len()).map(|run| String::from_iter(without(&letters, run)));
            circles.extend(plain.into_iter().chain(shorter).map(|name| self.renamed(at, name)));
        }
        circles.retain(Self::keeps_to_the_statement);
        circles
    }
}
