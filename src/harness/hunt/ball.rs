//! The trials for ball: one circle of people, with names that trip up a careless split or look-up.

use super::characters;
use super::shrink::{ranges_to_remove, without};
use super::trial::{Topic, Trial};
use crate::reference::mistaken::mistake::Mistake::{LosesLastRow, SplitsNames};
use crate::solve::text::quote::quote;
use crate::workload::random::Random;
use crate::Rules;
use std::collections::BTreeSet;
use std::fmt;

const MAX_PEOPLE: usize = 20;
const MAX_NAME_BYTES: usize = 300;
/// Names that resemble each other or the phrase, or that mean something to a pattern or a parser.
const TRICKY_NAMES: [&str; 5] = [
    "Anna, Ann, Annabel, Jo-Ann, ANN, AnN, Nan",
    "Eva Marie, Marie, Marie Eva, Eva, Bo Eva, Eva Bo Cy Di Ed Flo Gus, Eva Marie Jr.",
    "10, 9, 010, 0, 1e1, 00, 7, 007, 1 0, -1",
    "Otto, Compasses, Football, Goethe, Passes The Ball To, To, Otto Toto",
    "O'Brian, (*, \"%s\\, A.C, ABC, $&, Lee;Kim:#|=>, Lee,Kim, André, Andre, Æ, 李",
];
/// The same circle with and without spaces shows that they alone are the cause.
const SPACED_NAMES: [&str; 3] = [
    "Ann_Lee, Bo_Van_Dyk, Cy",
    "Ann Lee, Bo Van Dyk, Cy",
    "Mary Jo, Tom Li",
];
/// The size and the step of each circle whose names are single letters. They include the smallest
/// and the largest circle, with rows in and out of order.
const LETTER_CIRCLES: [(usize, usize); 8] = [
    (1, 1),
    (2, 1),
    (3, 1),
    (3, 2),
    (4, 1),
    (5, 2),
    (10, 9),
    (MAX_PEOPLE, 7),
];
/// The step of every other fixed circle. It is a prime that divides none of their sizes.
const MIXING_STEP: usize = 11;

#[derive(Clone)]
pub(super) struct Circle {
    /// Each passes to the next, and the last to the first.
    people: Vec<Person>,
}

#[derive(Clone)]
struct Person {
    name: String,
    /// The rows of the input are sorted by this number of their passer.
    row_order: usize,
}

/// One row of the input.
struct Pass<'a> {
    from: &'a Person,
    to: &'a Person,
}

impl fmt::Display for Circle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.people.len())?;
        for Pass { from, to } in self.rows() {
            writeln!(f, "{} passes the ball to {}", from.name, to.name)?;
        }
        Ok(())
    }
}

impl Circle {
    /// Each person's row comes `step` rows after the row of the one who passes to them.
    fn with_step(names: &[impl ToString], step: usize) -> Self {
        let person = |at: usize| Person {
            name: names[at].to_string(),
            row_order: at * step % names.len(),
        };
        let people = Vec::from_iter((0..names.len()).map(person));

        let rows = BTreeSet::from_iter(people.iter().map(|person| person.row_order));
        assert_eq!(rows.len(), people.len(), "the step is coprime to the size");
        Self { people }
    }

    /// `names` are separated by a comma and a space.
    fn from_list(names: &str) -> Self {
        Self::with_step(&Vec::from_iter(names.split(", ")), MIXING_STEP)
    }

    /// The passes, in the order of the input.
    fn rows(&self) -> Vec<Pass<'_>> {
        let mut rows = Vec::new();
        for (at, from) in self.people.iter().enumerate() {
            let to = &self.people[(at + 1) % self.people.len()];
            rows.push(Pass { from, to });
        }
        rows.sort_by_key(|pass| pass.from.row_order);
        rows
    }
}

impl Trial for Circle {
    fn fixed() -> Vec<Topic<Self>> {
        let letters = Vec::from_iter("MDTBQHAKRFOCSJELPGNI".chars());
        let plain = LETTER_CIRCLES.map(|(size, step)| Self::with_step(&letters[..size], step));
        let spaced = SPACED_NAMES.map(Self::from_list);

        let mut tricky = Vec::from(TRICKY_NAMES.map(Self::from_list));
        // These names have the maximum length, and differ only at their ends.
        let middle = "x".repeat(MAX_NAME_BYTES - 2);
        let longest = format!("X{middle}b, X{middle}a, Y{middle}a, X{middle}c");
        tricky.push(Self::from_list(&longest));
        for names in characters::words().chunks(MAX_PEOPLE) {
            tricky.push(Self::with_step(names, MIXING_STEP));
        }

        vec![
            Topic::new(&[LosesLastRow], plain),
            Topic::new(&[SplitsNames], spaced),
            Topic::new(&[], tricky),
        ]
    }

    fn random(random: &mut Random) -> Self {
        let mut names = Vec::from_iter(TRICKY_NAMES.iter().flat_map(|list| list.split(", ")));
        random.shuffle(&mut names);

        let size = 1 + random.index(MAX_PEOPLE);
        let mut row_orders = Vec::from_iter(0..size);
        random.shuffle(&mut row_orders);

        let mut people = Vec::new();
        for (name, row_order) in names.into_iter().zip(row_orders) {
            let name = name.to_owned();
            people.push(Person { name, row_order });
        }
        Self { people }
    }

    fn is_valid(&self) -> bool {
        let names = BTreeSet::from_iter(self.people.iter().map(|person| &person.name));
        let are_distinct = names.len() == self.people.len();

        are_distinct
            && (1..=MAX_PEOPLE).contains(&names.len())
            && names.iter().all(|name| is_valid_name(name))
    }

    /// Circles with fewer people, and then circles in which one person has a simpler name.
    fn simpler(&self) -> Vec<Self> {
        let mut circles = Vec::new();
        for range in ranges_to_remove(self.people.len()) {
            let people = without(&self.people, range);
            circles.push(Self { people });
        }

        for (at, person) in self.people.iter().enumerate() {
            for name in simpler_names(&person.name) {
                let mut circle = self.clone();
                circle.people[at].name = name;
                circles.push(circle);
            }
        }
        circles
    }

    fn rule(&self, line: usize, _: Rules) -> String {
        let rows = self.rows();
        let Some(row) = rows.get(line) else {
            return format!("Each row gets one line, so the output should end at line {line}.");
        };
        let passer = &row.from.name;
        let received = rows.iter().find(|pass| pass.to.name == *passer);
        let source = &received
            .expect("everyone in a circle gets the ball")
            .from
            .name;

        let number = line + 1;
        let answer = quote(format!("{passer} passes the ball to {source}").as_bytes());
        let passer = quote(passer.as_bytes());
        let source = quote(source.as_bytes());
        format!(
            "Row by row, each passer passes back to the one who passed to them. Row {number}'s \
             passer is {passer}, who got the ball from {source}, so line {number} should be \
             {answer}."
        )
    }
}

/// The words of a name are one space apart, and none starts in lower case.
fn is_valid_name(name: &str) -> bool {
    let is_valid_word = |word: &str| !word.is_empty() && !word.starts_with(char::is_lowercase);
    name.len() <= MAX_NAME_BYTES && name.split(' ').all(is_valid_word)
}

/// A few of the plainest names, and then `name` with some of its characters removed.
fn simpler_names(name: &str) -> Vec<String> {
    let mut names = Vec::from(["A", "B", "C", "A B"].map(String::from));
    let characters = Vec::from_iter(name.chars());
    for range in ranges_to_remove(characters.len()) {
        names.push(String::from_iter(without(&characters, range)));
    }
    names
}
