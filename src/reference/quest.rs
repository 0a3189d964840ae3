//! The Final Quest, as its statement reads.

use crate::Rules;

/// A plain list. Every position given is in range.
pub(crate) trait WordList<'a>: Sized {
    /// `input` holds every word that the list will meet.
    fn new(words: Vec<&'a str>, input: &'a str, rules: Rules) -> Self;
    fn length(&self) -> usize;
    fn position(&self, word: &str) -> Option<usize>;
    fn take(&mut self, position: usize);
    fn put(&mut self, position: usize, word: &'a str);
    fn sort_descending(&mut self, rules: Rules);
    fn words(self) -> Vec<&'a str>;

    fn set(&mut self, position: usize, word: &'a str) {
        self.take(position);
        self.put(position, word);
    }
}

/// The answer to as many of the lines of `input` as `lines` gives.
pub(super) fn play<'a, List: WordList<'a>>(
    input: &'a str,
    mut lines: impl Iterator<Item = &'a str>,
    rules: Rules,
) -> Option<String> {
    let words = lines.next()?.split(' ').filter(|word| !word.is_empty());
    let mut list = List::new(words.collect(), input, rules);
    for line in lines {
        if line == "Stop" {
            return Some(list.words().join(" ") + "\n");
        }
        if obey(&mut list, line, rules).is_none() && !rules.skip_unknown {
            return None;
        }
    }
    None
}

/// None if `line` is no command.
pub(crate) fn obey<'a>(list: &mut impl WordList<'a>, line: &'a str, rules: Rules) -> Option<()> {
    let len = list.length() as i128;
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["Delete", index] => {
            let index = number(index)?;
            let lowest = if rules.no_negative_delete { 0 } else { -1 };
            if (lowest..len - 1).contains(&index) {
                list.take((index + 1) as usize);
            }
        }
        ["Put", word, index] => {
            let index = number(index)?;
            if rules.append_at_length && index == len {
                list.put(len as usize, word);
            } else if (1..=len + 1).contains(&index) {
                list.put((index - 1) as usize, word);
            }
        }
        ["Swap", a, b] => {
            if let (Some(place_of_a), Some(place_of_b)) = (list.position(a), list.position(b)) {
                list.set(place_of_a, b);
                list.set(place_of_b, a);
            }
        }
        ["Replace", new, old] => {
            if let Some(place) = list.position(old) {
                list.set(place, new);
            }
        }
        ["Sort"] => list.sort_descending(rules),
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

impl<'a> WordList<'a> for Vec<&'a str> {
    fn new(words: Self, _: &str, _: Rules) -> Self {
        words
    }

    fn length(&self) -> usize {
        self.len()
    }

    fn position(&self, word: &str) -> Option<usize> {
        self.iter().position(|&other| other == word)
    }

    fn take(&mut self, position: usize) {
        self.remove(position);
    }

    fn put(&mut self, position: usize, word: &'a str) {
        self.insert(position, word);
    }

    fn sort_descending(&mut self, rules: Rules) {
        sort(self, rules);
    }

    fn words(self) -> Self {
        self
    }
}
