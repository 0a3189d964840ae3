//! Each command as its mistakes play it. Where none applies, the right solver does.

use super::mistake::Mistake::{self, *};
use crate::reference::quest::{obey, sort};
use crate::Rules;

pub(super) fn solve(input: &str, rules: Rules, mistakes: &[Mistake]) -> String {
    let mut lines = input.lines();
    let mut text = lines.next().unwrap_or_default().to_owned();
    lines.next_back();
    if mistakes.contains(&SkipsLastCommand) {
        lines.next_back();
    }
    for line in lines.skip(mistakes.contains(&SkipsFirstCommand).into()) {
        text = Player { rules, mistakes }.play(&text, line);
    }
    text + "\n"
}

struct Player<'a> {
    rules: Rules,
    mistakes: &'a [Mistake],
}

/// A command's own function changes the list and gives `Some`, or leaves it to the right solver.
impl Player<'_> {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistakes.contains(&mistake)
    }

    fn play(&self, text: &str, line: &str) -> String {
        let mut list = Vec::from_iter(text.split_whitespace());
        let index = |number: &str| number.parse::<isize>().expect("a trial's index is small");
        let played = match Vec::from_iter(line.split(' '))[..] {
            ["Replace", new, old] if self.makes(ReplacesInsideWords) && list.contains(&old) => {
                let copies = if self.makes(ReplacesEveryCopy) {
                    usize::MAX
                } else {
                    1
                };
                return text.replacen(old, new, copies);
            }
            ["Replace", new, old] => self.replace(&mut list, new, old),
            ["Put", word, number] => self.put(&mut list, word, index(number)),
            ["Delete", number] => self.delete(&mut list, index(number)),
            ["Swap", a, b] => self.swap(&mut list, a, b),
            _ => self.sort(&mut list),
        };
        if played.is_none() {
            obey(&mut list, line, self.rules);
        }
        list.join(" ")
    }

    fn put<'a>(&self, list: &mut Vec<&'a str>, word: &'a str, index: isize) -> Option<()> {
        let len = list.len() as isize;
        // At 0 some solutions append and some skip, so a shrunk input must not come to that.
        let appends = index == len - 1 && index > 0 && self.makes(LastIndexIsLenMinusOne)
            || index == len && self.makes(LastIndexIsLen)
            || index > len + 1 && self.makes(PutAppendsPastEnd);
        let refuses = index == len + 1
            && (self.makes(PutRefusedAtEnd) || self.makes(LastIndexIsLen))
            || (len..=len + 1).contains(&index) && self.makes(PutRefusedAtLastTwo)
            || index == 1 && self.makes(PutRefusedAtFront);
        if appends {
            list.push(word);
        } else if index == 0 && self.makes(PutWrapsAtZero) || index <= 0 && self.makes(PutWraps) {
            list.insert(list.len().saturating_add_signed(index - 1), word);
        } else if !refuses {
            return None;
        }
        Some(())
    }

    fn delete(&self, list: &mut Vec<&str>, index: isize) -> Option<()> {
        if index < -1 && self.makes(DeleteWraps) && !list.is_empty() {
            list.remove(list.len().saturating_add_signed(index + 1));
            return Some(());
        }
        let lowest = usize::from(self.rules.no_negative_delete);
        let word = *list.get(usize::try_from(index + 1).ok().filter(|&at| at >= lowest)?)?;
        if self.makes(DeletesEveryCopy) {
            list.retain(|&other| other != word);
        } else {
            list.remove(first(list, word).filter(|_| self.makes(DeletesByValue))?);
        }
        Some(())
    }

    fn swap<'a>(&self, list: &mut [&'a str], a: &'a str, b: &'a str) -> Option<()> {
        let (place_of_a, _) = first(list, a).zip(first(list, b))?;
        if self.makes(SwapsEveryCopy) {
            for word in list.iter_mut().filter(|word| [a, b].contains(word)) {
                *word = if *word == a { b } else { a };
            }
        } else if self.makes(SwapsLastCopies) {
            list.swap(last(list, a)?, last(list, b)?);
        } else if self.makes(SwapSearchesAgain) {
            list[place_of_a] = b;
            list[first(list, b)?] = a;
        } else {
            return None;
        }
        Some(())
    }

    fn replace<'a>(&self, list: &mut [&'a str], new: &'a str, old: &str) -> Option<()> {
        match last(list, old) {
            None if self.makes(ReplaceWrapsWhenAbsent) => *list.last_mut()? = new,
            Some(place) if self.makes(ReplacesLastCopy) => list[place] = new,
            Some(_) if self.makes(ReplacesEveryCopy) => {
                list.iter_mut()
                    .filter(|word| **word == old)
                    .for_each(|word| *word = new);
            }
            _ => return None,
        }
        Some(())
    }

    fn sort(&self, list: &mut [&str]) -> Option<()> {
        if self.makes(SortsAscending) {
            sort(list, self.rules);
        } else if !self.makes(SortOnlyReverses) {
            return self.makes(SortDoesNothing).then_some(());
        }
        list.reverse();
        Some(())
    }
}

fn first(list: &[&str], word: &str) -> Option<usize> {
    list.iter().position(|&other| other == word)
}

fn last(list: &[&str], word: &str) -> Option<usize> {
    list.iter().rposition(|&other| other == word)
}
