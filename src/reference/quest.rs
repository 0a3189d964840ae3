//! Solves The Final Quest step by step, just as its statement reads.

use crate::Rules;

/// The answer to `input`, or none if it is not valid.
pub(super) fn solve(input: &str, rules: Rules) -> Option<String> {
    let mut lines = input.lines();
    let words = lines.next()?.split(' ').filter(|word| !word.is_empty());
    let mut list = Vec::from_iter(words);

    for line in lines {
        if line == "Stop" {
            return Some(list.join(" ") + "\n");
        }
        let is_command = obey(&mut list, line, rules).is_some();
        if !is_command && !rules.skip_unknown {
            return None;
        }
    }
    None
}

/// Applies the command `line` to `list`. Returns none if the line is not a command.
pub(crate) fn obey<'a>(list: &mut Vec<&'a str>, line: &'a str, rules: Rules) -> Option<()> {
    let len = list.len() as i128;
    let position = |word| list.iter().position(|&other| other == word);

    match line.split(' ').collect::<Vec<_>>()[..] {
        ["Delete", index] => {
            let index = number(index)?;
            let min_index = if rules.no_negative_delete { 0 } else { -1 };
            if (min_index..len - 1).contains(&index) {
                list.remove((index + 1) as usize);
            }
        }
        ["Put", word, index] => {
            let index = number(index)?;
            if rules.append_at_length && index == len {
                list.push(word);
            } else if (1..=len + 1).contains(&index) {
                list.insert((index - 1) as usize, word);
            }
        }
        ["Swap", a, b] => {
            if let (Some(place_of_a), Some(place_of_b)) = (position(a), position(b)) {
                list.swap(place_of_a, place_of_b);
            }
        }
        ["Replace", new, old] => {
            if let Some(place) = position(old) {
                list[place] = new;
            }
        }
        ["Sort"] => sort(list, rules),
        _ => return None,
    }
    Some(())
}

/// A number that is too long to parse is out of range, whatever its sign.
fn number(text: &str) -> Option<i128> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number {
        return None;
    }
    Some(text.parse().unwrap_or(i128::MAX))
}

/// Sorts `words` in descending order.
pub(crate) fn sort(words: &mut [&str], rules: Rules) {
    if rules.dictionary_sort {
        words.sort_by_cached_key(|word| dictionary_key(word));
    } else {
        words.sort_unstable();
    }
    words.reverse();
}

/// A byte's place in dictionary order, which ignores case. The variants are in that order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Punctuation { rank: usize },
    Alphanumeric(u8),
    Other(u8),
}

fn weight(byte: u8) -> Weight {
    const PUNCTUATION: &str = r#"_-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$"#;
    match PUNCTUATION.bytes().position(|mark| mark == byte) {
        Some(rank) => Weight::Punctuation { rank },
        None if byte.is_ascii_alphanumeric() => Weight::Alphanumeric(byte.to_ascii_lowercase()),
        None => Weight::Other(byte),
    }
}

/// Words compare by their weights. Case only breaks a tie, with lower case first.
fn dictionary_key(word: &str) -> (Vec<Weight>, Vec<bool>) {
    let weights = word.bytes().map(weight).collect();
    let cases = word.bytes().map(|byte| byte.is_ascii_uppercase()).collect();
    (weights, cases)
}
