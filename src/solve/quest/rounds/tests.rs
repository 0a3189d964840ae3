//! Rounds of every length, against a plain vector.

use super::sizes::{bytes_of, ROUNDING_BYTES};
use super::*;
use crate::solve::budget::Budget;
use crate::solve::memory::Memory;
use crate::solve::quest::log::LogWriter;
use crate::solve::quest::step::Action::{self, Delete, Put, Replace, Sort, Swap};
use crate::solve::quest::step::Step;
use crate::solve::store::disk::FakeDisk;
use crate::workload::random::Random;

fn obey(list: &mut Vec<u32>, action: Action) {
    let first = |word| list.iter().position(|&other| other == word);
    match action {
        Delete { position } => drop(list.remove(position as usize)),
        Put { word, position } => list.insert(position as usize, word),
        Swap(a, b) => {
            if let Some((a, b)) = first(a).zip(first(b)) {
                list.swap(a, b);
            }
        }
        Replace { new, old } => {
            if let Some(at) = first(old) {
                list[at] = new;
            }
        }
        Sort => list.sort_unstable(),
    }
}

fn ranks_of(list: &List) -> Vec<u32> {
    let mut ranks = Buffer::default();
    list.read(0..list.len(), 0, &mut ranks).unwrap();
    ranks.to_vec()
}

/// Plays in rounds of `max_swaps` or as many other steps, and compares the list after each one.
/// Returns the last list, and how many rounds there were.
fn play_and_compare(
    host: Host,
    first_list: &[u32],
    actions: &[Action],
    ranks: usize,
    max_swaps: usize,
) -> (Vec<u32>, usize) {
    let steps = Vec::from_iter(actions.iter().copied().map(Step::new));
    let pile = Pile::new(host.memory());
    pile.append(bytemuck::cast_slice(first_list)).unwrap();
    pile.admit_all().unwrap();
    let mut list = List::Stream(pile);

    let mut log = LogWriter::new(host.memory());
    log.add_list_of_records(first_list.len()).unwrap();
    log.add_steps(0, &steps, 0).unwrap();
    let dimensions = Dimensions::new(log.summary(), first_list.len() + steps.len(), ranks);
    let bytes = max_swaps * bytes_of(Step::new(Swap(0, 0))) + ROUNDING_BYTES;
    let mut round = Round::new(host, dimensions, bytes).unwrap();

    let mut expected = first_list.to_vec();
    let mut obeyed = 0;
    let mut rounds = 0;
    let mut end_round = |list: &List, end: usize| {
        actions[obeyed..end]
            .iter()
            .for_each(|&action| obey(&mut expected, action));
        assert_eq!(ranks_of(list), expected, "steps {obeyed} to {end}");
        obeyed = end;
        rounds += 1;
    };

    // A round may span the chunks in which its steps come.
    const CHUNK_STEPS: usize = 7;
    for (number, chunk) in steps.chunks(CHUNK_STEPS).enumerate() {
        let mut rest = chunk;
        while let Some(order) = round.fill(&mut rest, &list) {
            round.play(&mut list, order).unwrap();
            end_round(&list, number * CHUNK_STEPS + chunk.len() - rest.len());
        }
    }
    round.play(&mut list, Order::Unsorted).unwrap();
    end_round(&list, steps.len());
    (ranks_of(&list), rounds)
}

/// `odds` are those of `Delete`, `Put`, `Swap`, `Replace` and `Sort`.
fn random_actions(
    random: &mut Random,
    mut len: u64,
    words: &[u32],
    odds: [usize; 5],
    count: usize,
) -> Vec<Action> {
    let kinds = Vec::from_iter((0..5).flat_map(|kind| vec![kind; odds[kind]]));
    let mut actions = Vec::new();
    while actions.len() < count {
        let word = random.pick(words);
        let other = random.pick(words);
        let anywhere = random.below(len + 1);
        let position = random.pick(&[0, len, len.saturating_sub(1), anywhere, anywhere]) as u32;

        let action = match random.pick(&kinds) {
            0 if u64::from(position) == len => continue,
            0 => Delete { position },
            1 => Put { word, position },
            2 => Swap(word, other),
            3 => Replace {
                new: word,
                old: other,
            },
            _ => Sort,
        };
        len += u64::from(matches!(action, Put { .. }));
        len -= u64::from(matches!(action, Delete { .. }));
        actions.push(action);
    }
    actions
}

#[test]
fn the_example_is_one_round() {
    let memory = Memory::new(Budget::DEFAULT, None, &drop);
    let [a, b, c, d] = [0, 1, 2, 3];
    let actions = [
        Put {
            word: c,
            position: 1,
        },
        Delete { position: 2 },
        Swap(a, c),
    ];

    let played = play_and_compare(
        Host::new(&memory, &|| 1),
        &[a, b, a, c, a, d],
        &actions,
        4,
        3,
    );

    assert_eq!(played, (vec![c, a, a, c, a, d], 1));
}

#[test]
fn each_round_leaves_what_a_vector_has() {
    let mixes = [
        [1, 1, 1, 1, 1],
        [9, 9, 9, 9, 1],
        [9, 9, 9, 9, 0],
        [30, 5, 3, 3, 1],
        [0, 9, 40, 3, 1],
    ];
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let disk = FakeDisk::default();
        let memory = Memory::new(
            Budget::scaled_down(random.pick(&[600, 1 << 20])),
            Some(&disk),
            &drop,
        );
        let host = Host::new(&memory, &|| 1);

        // With many more ranks than look-ups, the sought words are sorted and not marked.
        let ranks = random.pick(&[1, 40, 30_000]);
        let words =
            Vec::from_iter((0..random.pick(&[1, 3, 30, 300])).map(|_| random.index(ranks) as u32));
        let list = Vec::from_iter((0..random.pick(&[0, 5, 60, 900])).map(|_| random.pick(&words)));
        let odds = random.pick(&mixes);
        let actions = random_actions(&mut random, list.len() as u64, &words, odds, 250);

        let max_swaps = random.pick(&[1, 2, 30, 300]);
        let (_, rounds) = play_and_compare(host, &list, &actions, ranks, max_swaps);
        assert!(max_swaps > 1 || rounds >= actions.len() / 3, "{rounds}");
    }
}

#[test]
fn a_long_round_is_shared_among_threads() {
    let mut random = Random::new(1);
    let memory = Memory::new(Budget::scaled_down(1 << 20), None, &drop);
    let words = Vec::from_iter(0..700);
    let list = Vec::from_iter((0..5000).map(|_| random.pick(&words)));
    let actions = random_actions(&mut random, 5000, &words, [1, 1, 1, 1, 0], 30_000);

    let (_, rounds) = play_and_compare(Host::new(&memory, &|| 3), &list, &actions, 700, 30_000);

    assert_eq!(rounds, 1);
}
