//! Fast pieces against their plain twins, where no answer would show a slip.

use foxen::solve::key::{copy, same, Hasher, Key};
use foxen::solve::names::Names;
use foxen::solve::pages::Pages;
use foxen::solve::{bytes, simd, text};
use foxen::workload::random::Random;

#[path = "../../src/solve/bytes_std.rs"]
mod bytes_std;

#[test]
fn vector_comparisons_match_the_portable_ones() {
    let mut random = Random::new(8);
    for _ in 0..500 {
        let words = [(); 16].map(|()| random.pick(&[0, 1, 0x80, 1 << 31, 1 << 31 | 1, u32::MAX]));
        let (keep, wanted) = (random.pick(&[1 << 31, u32::MAX >> 1]), random.pick(&words));
        assert_eq!(
            simd::match_words(&words, keep, wanted),
            simd::portable::match_words(&words, keep, wanted)
        );
        let (bytes, wanted) = (words.map(|word| word as u8), wanted as u8);
        assert_eq!(simd::match_bytes(&bytes, wanted), simd::portable::match_bytes(&bytes, wanted));
    }
}

#[test]
fn the_searches_of_a_submission_match_those_of_the_command() {
    for (length, at) in (0..50).flat_map(|length| (0..=length).map(move |at| (length, at))) {
        for wanted in ["\n", " ", "\t", "passes", "passe"] {
            let text = ("p".repeat(at) + wanted + &"x".repeat(length - at)).into_bytes();
            assert_eq!(bytes_std::find_newline(&text), bytes::find_newline(&text));
            assert_eq!(bytes_std::find_blank(&text), bytes::find_blank(&text));
            assert_eq!(bytes_std::searcher(b"passes")(&text), bytes::searcher(b"passes")(&text));
        }
    }
    assert_eq!(bytes_std::quote(b"a\r\"\x1B"), bytes::quote(b"a\r\"\x1B"));
}

#[test]
fn every_byte_of_a_name_counts() {
    let hasher = Hasher::seeded();
    for length in 1..70 {
        let name = Vec::from_iter(1..=length as u8);
        let mut copied = vec![0; length];
        copy(&mut copied, &name);
        assert!(copied == name && same(&name, &copied) && !same(&name, &name[1..]));
        for (at, bit) in (0..length).flat_map(|at| [(at, 1), (at, 0x80)]) {
            let mut other = name.clone();
            other[at] ^= bit;
            assert!(!same(&name, &other));
            assert_ne!(hasher.key(&name).hash, hasher.key(&other).hash);
        }
    }
}

#[test]
fn names_with_one_hash_stay_apart() {
    let texts = Vec::from_iter((0..200).map(|number| format!("name{number}")));
    for hash in [0, u64::MAX] {
        let keys = Vec::from_iter(texts.iter().map(|text| Key { text: text.as_bytes(), hash }));
        let mut names = Names::expecting(0);
        names.reserve(keys.len());
        let ids = Vec::from_iter(keys.iter().map(|&key| names.intern(key)));
        assert!(keys
            .iter()
            .zip(ids)
            .all(|(&key, id)| names.find(key) == Some(id) && names.text(id) == key.text));
    }
}

#[test]
fn pages_keep_their_items_as_they_grow() {
    let mut pages = Pages::<[u32; 3]>::default();
    assert!(pages.is_empty());
    (0..400_000).for_each(|number| pages.push([number; 3]));
    assert!(
        pages.iter().zip(0..).all(|(item, number)| *item == [number; 3]) && pages.len() == 400_000
    );
    assert!(Pages::<u64>::zeroed(5000).iter().all(|&item| item == 0));
}
