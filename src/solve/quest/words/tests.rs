//! Words of awkward kinds, ranked and spelled again.

use super::mentions::StoredMentions;
use super::splitters::Splitters;
use super::*;
use crate::solve::budget::Budget;
use crate::solve::buffer::Buffer;
use crate::solve::memory::Memory;
use crate::solve::pile::Pile;
use crate::solve::quest::rules::Rules;
use crate::solve::schedule::Host;
use crate::solve::shuffle::{Lane, Router};
use crate::solve::store::disk::FakeDisk;
use crate::solve::text::record::{record_size, Text};
use crate::workload::random::Random;

type Word = Vec<u8>;

/// `count` words of each kind. The long starts that some share have about `stem_len` bytes.
fn kinds_of_words(count: usize, stem_len: usize) -> Vec<(&'static str, Vec<Word>)> {
    let mut random = Random::new(1);
    let mut kind = |name, word: &dyn Fn(usize, &mut Random) -> String| {
        (
            name,
            Vec::from_iter((0..count).map(|at| word(at, &mut random).into_bytes())),
        )
    };
    let stem = |number: usize| format!("{number:03}").repeat(stem_len / 3);

    vec![
        kind("any", &|_, random| format!("{:x}", random.bits() >> 30)),
        kind("ascending", &|at, _| format!("{at:09}")),
        kind("descending", &|at, _| format!("{:09}", count - at)),
        kind("in turn", &|at, _| format!("{}{at:06}", ["a", "z"][at % 2])),
        kind("one word", &|_, _| stem(7)),
        kind("Zipf's law", &|_, random| {
            let power = random.index(count.ilog2() as usize);
            format!("{}w", (1 << power) + random.index(1 << power))
        }),
        kind("several starts", &|at, random| {
            format!("{}{at}", stem(random.index(5)))
        }),
        kind("starts of starts", &|at, random| {
            format!("{}{}{at}", stem(random.index(2)), stem(random.index(3)))
        }),
        kind("nested", &|at, random| {
            format!("{}b{at}", "a".repeat(random.index(stem_len)))
        }),
        kind("NULs", &|_, random| {
            String::from_iter((0..=random.index(30)).map(|_| random.pick(&['\0', '\0', '\x01'])))
        }),
    ]
}

fn record_of(word: &[u8]) -> Vec<u8> {
    let mut record = vec![0; record_size(word.len())];
    Text::from(word).write_record(&mut record);
    record
}

fn mentions_of<'a>(memory: &'a Memory, words: &[Word]) -> Mentions<'a> {
    let mut mentions = Mentions::new(memory).unwrap();
    for chunk in words.chunks(100) {
        let records = Vec::from_iter(chunk.iter().flat_map(|word| record_of(word)));
        assert_eq!(mentions.add(&records).unwrap(), chunk.len());
    }
    mentions
}

fn assert_ranked_and_spelled(host: Host, name: &str, words: &[Word], sorts: bool) {
    let number = if sorts { rank } else { number_in_order };
    let (dictionary, mut stored_ranks) = number(host, mentions_of(host.memory(), words)).unwrap();
    let mut ranks = Buffer::default();
    stored_ranks.next(words.len(), &mut ranks).unwrap();

    if sorts {
        let mut sorted = Vec::from_iter(words);
        sorted.sort_by(|a, b| b.cmp(a));
        sorted.dedup();
        assert_eq!(dictionary.len(), sorted.len(), "{name}");
        assert!(
            ranks.iter().map(|&rank| sorted[rank as usize]).eq(words),
            "{name}"
        );
    }

    // The list leaves some words out, and has others twice.
    let chosen = Vec::from_iter((0..words.len()).rev().map(|at| at / 2 * 2));
    let list = Pile::new(host.memory());
    let chosen_ranks = Vec::from_iter(chosen.iter().map(|&at| ranks[at]));
    list.append(bytemuck::cast_slice(&chosen_ranks)).unwrap();
    list.admit_all().unwrap();

    let mut text = Vec::new();
    let take = |piece: &[u8]| {
        text.extend_from_slice(piece);
        Ok(())
    };
    spell(
        host,
        &dictionary,
        list,
        &AnswerWords::new(Rules::default()),
        take,
    )
    .unwrap();
    let expected = chosen
        .iter()
        .flat_map(|&at| [b" ", &words[at][..]].concat());
    assert!(text.into_iter().eq(expected), "{name}");
}

#[test]
fn words_get_their_ranks_and_come_back_with_parts_of_any_size() {
    for (count, stem_len, bytes, threads) in [
        (2, 9, 1 << 25, 1),
        (300, 300, 600, 1),
        (3000, 30, 20_000, 3),
        (3000, 300, 1 << 20, 2),
        (40, 30_000, 100_000, 1),
    ] {
        for (name, words) in kinds_of_words(count, stem_len) {
            for sorts in [true, false] {
                let disk = FakeDisk::default();
                let memory = Memory::new(Budget::scaled_down(bytes), Some(&disk), &|_| panic!());
                assert_ranked_and_spelled(Host::new(&memory, &|| threads), name, &words, sorts);
                assert_eq!(memory.spare(), bytes);
            }
        }
    }
}

/// With room for few pivots, each split must still take off a fair share of these.
#[test]
fn long_starts_in_any_order_are_split_only_a_few_times() {
    let word = |depth: usize| format!("{:a<2000}", "b".repeat(6 * depth)).into_bytes();
    let ascending = Vec::from_iter(0..300);
    let descending = Vec::from_iter((0..300).rev());
    let valley = Vec::from_iter((0..300).map(|at: usize| (2 * at).abs_diff(299) - at / 150));

    for depths in [ascending, descending, valley] {
        let words = Vec::from_iter(depths.into_iter().map(word));
        let disk = FakeDisk::default();
        let memory = Memory::new(Budget::scaled_down(60_000), Some(&disk), &|_| panic!());

        assert_ranked_and_spelled(Host::new(&memory, &|| 1), "long starts", &words, true);
        assert!(disk.size() < 8 * 300 * 2000, "{}", disk.size());
    }
}

#[test]
fn one_split_leaves_no_large_part_to_sort() {
    const PARTS: usize = 32;
    for (name, words) in kinds_of_words(20_000, 300) {
        let memory = Memory::new(Budget::DEFAULT, None, &drop);
        let StoredMentions {
            records, sample, ..
        } = mentions_of(&memory, &words).finish().unwrap();
        let quota = sample.total_weight() as usize / PARTS;
        let splitters = Splitters::choose(&memory, &records, sample, PARTS).unwrap();

        let mut parts = vec![Vec::new(); splitters.parts()];
        for word in &words {
            parts[usize::from(splitters.part_of(Lane::Questions, &record_of(word)))].push(word);
        }

        for (part, is_uniform) in parts.iter().zip(splitters.into_uniform_parts()) {
            let weight: usize = part
                .iter()
                .map(|word| word.len() + sorter::BYTES_PER_WORD)
                .sum();
            if is_uniform {
                assert!(part.iter().all(|word| *word == part[0]), "{name}");
            } else {
                assert!(weight < 3 * quota, "{name}: {weight} for {quota}");
            }
        }
    }
}
