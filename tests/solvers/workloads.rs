//! The generated inputs never change, and each shape is what its description says.

use crate::support::workload;
use foxen::internal::reference;
use foxen::internal::SHAPES;
use foxen::Puzzle::{Ball, Fox, Quest};
use foxen::Rules;
use sha2::{Digest, Sha256};
use std::collections::{HashMap, HashSet};

#[test]
fn workloads_never_change() {
    let digest = |bytes: Vec<u8>| {
        String::from_iter(
            Sha256::digest(bytes)[..4]
                .iter()
                .map(|byte| format!("{byte:02x}")),
        )
    };
    let digests = SHAPES
        .map(|shape| digest(shape.generate(1000, 1)))
        .join(" ");
    assert_eq!(
        digests,
        "c2f56b8b 330ce6f2 c071a335 5ec43e59 99f98a88 4ae09ee1 bda0f464 fdb2025c \
         95b84835 d1e836f6 639f1cc8 67e3cb9b 0d844406 3fd96b01 56f8e9bd bee9781d 45177c95 faefe7e3"
    );
}

#[test]
fn every_shape_is_valid_at_the_smallest_sizes_and_follows_its_seed() {
    for shape in SHAPES {
        for lines in 0..12 {
            let input = workload(shape.puzzle(), shape.name(), lines);
            assert_eq!(
                reference::solve(shape.puzzle(), &input, Rules::default()),
                Some(crate::answer(shape.puzzle(), &input))
            );
        }
        assert_ne!(shape.generate(100, 1), shape.generate(100, 2));
    }
}

#[test]
fn fox_shapes_are_as_described() {
    assert_eq!(
        workload(Fox, "random", 500).replace('\n', "\r\n"),
        workload(Fox, "crlf", 500)
    );
    assert!(!workload(Fox, "random", 500).contains("Foxen"));
    let untidy = workload(Fox, "untidy", 6000);
    assert_eq!(
        crate::answer(Fox, &untidy),
        crate::answer(Fox, &workload(Fox, "random", 6000))
    );
    for style in [
        "\nrock\n",
        "\nROCK\r\n",
        "\nRock \n",
        "\n    Rock\n",
        "\nRock\n\n",
    ] {
        assert!(untidy.matches(style).count() > 100, "{style:?}");
    }
    assert_eq!(
        workload(Fox, "early", 500)
            .lines()
            .position(|line| line == "Foxen"),
        Some(10)
    );
}

#[test]
fn ball_shapes_are_one_circle_with_names_as_described() {
    for (shape, lengths, shared) in [
        ("random", 8..=16, 0),
        ("long", 300..=300, 0),
        ("prefix", 300..=300, 280),
    ] {
        let input = workload(Ball, shape, 500);
        let passes = HashMap::<_, _>::from_iter(
            input
                .lines()
                .filter_map(|row| row.split_once(" passes the ball to ")),
        );
        let first = *passes.keys().next().unwrap();
        let circle = HashSet::<_>::from_iter(
            std::iter::successors(Some(first), |name| Some(passes[name])).take(500),
        );
        assert_eq!(circle.len(), 500);
        assert!(circle
            .iter()
            .all(|name| lengths.contains(&name.len()) && name[..shared] == first[..shared]));
    }
}

#[test]
fn quest_shapes_with_long_words_are_as_described() {
    for (shape, lengths, shared, sorts) in [
        ("ids", 15..=15, 5, 2),
        ("urls", 35..=39, 29, 10),
        ("prefix", 100..=100, 94, 2),
    ] {
        let input = workload(Quest, shape, 20_002);
        let list = HashSet::<_>::from_iter(input.lines().next().unwrap().split(' '));
        assert!(list.len() == 20_002 && list.iter().all(|word| lengths.contains(&word.len())));
        assert!(
            list.iter().all(|word| word[..shared] == input[..shared]),
            "{shape}"
        );
        assert_eq!(input.lines().filter(|&line| line == "Sort").count(), sorts);
    }
}

#[test]
fn quest_shapes_are_as_described() {
    let shapes = [
        ("mixed", 8000, 8000, 10..=10),
        ("sorts", 8000, 8000, 1500..=1700),
        ("repeats", 8000, 1000, 10..=10),
        ("few", 8000, 8, 10..=10),
        ("front", 8000, 8000, 0..=0),
        ("drain", 8000, 8000, 0..=0),
        ("churn", 20, 20, 0..=0),
        ("grow", 8000, 8000, 1..=1),
    ];
    for (shape, words, different, sorts) in shapes {
        let input = workload(Quest, shape, 8000);
        let list = Vec::from_iter(input.lines().next().unwrap().split(' '));
        assert!(list.len() == words && list.iter().all(|word| (6..=10).contains(&word.len())));
        assert!(
            (different * 99 / 100..=different).contains(&HashSet::<&&str>::from_iter(&list).len()),
            "{shape}"
        );
        assert!(
            sorts.contains(&input.lines().filter(|&line| line == "Sort").count()),
            "{shape}"
        );
        assert_eq!(input.lines().count(), 8002);
    }
}
