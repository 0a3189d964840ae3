//! The Final Quest, as its statement reads.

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
        if obey(&mut list, line, rules).is_none() && !rules.skip_unknown {
            return None;
        }
    }
    None
}

/// None if `line` is no command.
pub(crate) fn obey<'a>(list: &mut Vec<&'a str>, line: &'a str, rules: Rules) -> Option<()> {
    let len = list.len() as i128;
    let position = |word| list.iter().position(|&other| other == word);

    match line.split(' ').collect::<Vec<_>>()[..] {
        ["Delete", index] => {
            let index = number(index)?;
            let lowest = if rules.no_negative_delete { 0 } else { -1 };
            if (lowest..len - 1).contains(&index) {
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

/// One that is too long to parse is out of range, whatever its sign.
fn number(text: &str) -> Option<i128> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(i128::MAX))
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

/// The characters without their case, then the cases.
fn dictionary_key(word: &str) -> (Vec<(u8, usize)>, Vec<bool>) {
    const PUNCTUATION: &str = r#"_-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$"#;
    let weight = |byte: u8| match PUNCTUATION.bytes().position(|mark| mark == byte) {
        Some(rank) => (0, rank),
        None if byte.is_ascii_alphanumeric() => (1, byte.to_ascii_lowercase().into()),
        None => (2, byte.into()),
    };
    (
        word.bytes().map(weight).collect(),
        word.bytes().map(|byte| byte.is_ascii_uppercase()).collect(),
    )
}
