//! Plays quest with mistakes. A command that no mistake affects is left to the right solver.

use super::mistake::Mistake::{self, *};
use crate::reference::quest::{obey, sort};
use crate::Rules;

pub(super) fn solve(input: &str, rules: Rules, mistakes: &[Mistake]) -> String {
    let player = Player { rules, mistakes };
    let mut lines = input.lines();
    let mut text = lines.next().unwrap_or_default().to_owned();

    // The last line is Stop.
    lines.next_back();
    if player.makes(SkipsLastCommand) {
        lines.next_back();
    }
    if player.makes(SkipsFirstCommand) {
        lines.next();
    }

    for line in lines {
        text = player.play(&text, line);
    }
    text + "\n"
}

/// What the mistakes did with one command.
#[derive(PartialEq, Eq)]
enum Effect {
    /// A mistake has played or skipped the command.
    Misplayed,
    /// No mistake applies, so the command has yet to be played.
    Unaffected,
}

struct Player<'a> {
    rules: Rules,
    mistakes: &'a [Mistake],
}

impl Player<'_> {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistakes.contains(&mistake)
    }

    /// Plays the command `line` on the words of `text`, and returns the new text.
    fn play(&self, text: &str, line: &str) -> String {
        let mut list = Vec::from_iter(text.split_whitespace());
        let index = |number: &str| number.parse::<isize>().expect("a trial's index is small");

        let effect = match Vec::from_iter(line.split(' '))[..] {
            ["Replace", new, old] if self.makes(ReplacesInsideWords) && list.contains(&old) => {
                return self.replace_in_text(text, new, old);
            }
            ["Replace", new, old] => self.replace(&mut list, new, old),
            ["Put", word, number] => self.put(&mut list, word, index(number)),
            ["Delete", number] => self.delete(&mut list, index(number)),
            ["Swap", a, b] => self.swap(&mut list, a, b),
            _ => self.sort(&mut list),
        };

        if effect == Effect::Unaffected {
            obey(&mut list, line, self.rules);
        }
        list.join(" ")
    }

    fn put<'a>(&self, list: &mut Vec<&'a str>, word: &'a str, index: isize) -> Effect {
        let len = list.len() as isize;
        if self.put_appends(index, len) {
            list.push(word);
        } else if self.put_wraps(index) {
            list.insert(list.len().saturating_add_signed(index - 1), word);
        } else if !self.put_is_refused(index, len) {
            return Effect::Unaffected;
        }
        Effect::Misplayed
    }

    fn put_appends(&self, index: isize, len: isize) -> bool {
        self.mistakes.iter().any(|mistake| match mistake {
            // At 0 some solutions append and some skip, so a shrunk input must not depend on that.
            LastIndexIsLenMinusOne => index == len - 1 && index > 0,
            LastIndexIsLen => index == len,
            PutAppendsPastEnd => index > len + 1,
            _ => false,
        })
    }

    fn put_wraps(&self, index: isize) -> bool {
        self.mistakes.iter().any(|mistake| match mistake {
            PutWrapsAtZero => index == 0,
            PutWraps => index <= 0,
            _ => false,
        })
    }

    fn put_is_refused(&self, index: isize, len: isize) -> bool {
        self.mistakes.iter().any(|mistake| match mistake {
            PutRefusedAtEnd | LastIndexIsLen => index == len + 1,
            PutRefusedAtLastTwo => index == len || index == len + 1,
            PutRefusedAtFront => index == 1,
            _ => false,
        })
    }

    fn delete(&self, list: &mut Vec<&str>, index: isize) -> Effect {
        let position = index + 1;
        if position < 0 && self.makes(DeleteWraps) && !list.is_empty() {
            list.remove(list.len().saturating_add_signed(position));
            return Effect::Misplayed;
        }

        let min_position = if self.rules.no_negative_delete { 1 } else { 0 };
        if !(min_position..list.len() as isize).contains(&position) {
            return Effect::Unaffected;
        }

        let word = list[position as usize];
        if self.makes(DeletesEveryCopy) {
            list.retain(|&other| other != word);
        } else if self.makes(DeletesByValue) {
            list.remove(first(list, word));
        } else {
            return Effect::Unaffected;
        }
        Effect::Misplayed
    }

    fn swap<'a>(&self, list: &mut [&'a str], a: &'a str, b: &'a str) -> Effect {
        if !list.contains(&a) || !list.contains(&b) {
            return Effect::Unaffected;
        }

        if self.makes(SwapsEveryCopy) {
            for word in list {
                if *word == a {
                    *word = b;
                } else if *word == b {
                    *word = a;
                }
            }
        } else if self.makes(SwapsLastCopies) {
            list.swap(last(list, a), last(list, b));
        } else if self.makes(SwapSearchesAgain) {
            list[first(list, a)] = b;
            list[first(list, b)] = a;
        } else {
            return Effect::Unaffected;
        }
        Effect::Misplayed
    }

    fn replace<'a>(&self, list: &mut [&'a str], new: &'a str, old: &'a str) -> Effect {
        let is_present = list.contains(&old);
        if is_present && self.makes(ReplacesLastCopy) {
            list[last(list, old)] = new;
        } else if is_present && self.makes(ReplacesEveryCopy) {
            for word in list.iter_mut().filter(|word| **word == old) {
                *word = new;
            }
        } else if !is_present && self.makes(ReplaceWrapsWhenAbsent) && !list.is_empty() {
            list[list.len() - 1] = new;
        } else {
            return Effect::Unaffected;
        }
        Effect::Misplayed
    }

    /// Replaces `old` wherever its letters stand, even inside a longer word.
    fn replace_in_text(&self, text: &str, new: &str, old: &str) -> String {
        if self.makes(ReplacesEveryCopy) {
            text.replace(old, new)
        } else {
            text.replacen(old, new, 1)
        }
    }

    fn sort(&self, list: &mut [&str]) -> Effect {
        if self.makes(SortsAscending) {
            sort(list, self.rules);
            list.reverse();
        } else if self.makes(SortOnlyReverses) {
            list.reverse();
        } else if !self.makes(SortDoesNothing) {
            return Effect::Unaffected;
        }
        Effect::Misplayed
    }
}

fn first(list: &[&str], word: &str) -> usize {
    let position = list.iter().position(|&other| other == word);
    position.expect("the word is in the list")
}

fn last(list: &[&str], word: &str) -> usize {
    let position = list.iter().rposition(|&other| other == word);
    position.expect("the word is in the list")
}
