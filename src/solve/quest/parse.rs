//! A chunk of the input as a sorted run of its words, and numbers that refer to that run.

use super::command::{self, Command};
use super::log::{drop_undone_swaps, Action, Step};
use super::rules::Rules;
use super::words::{collation, run::Paged, sorter::Sorter};
use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::error::Result;
use crate::solve::input::chunk::Chunk;
use crate::solve::text::blanks::take_word;
use crate::solve::text::hash::Hasher;
use crate::solve::text::record::{span_of, Span, Text};

/// Keeps positions, and the numbers of words, within 31 bits.
pub(super) const MAX_WORDS: usize = 2_000_000_000;

const CACHE_BITS: u32 = 12;

#[derive(Default)]
pub(super) struct Parsed {
    pub run: Paged,
    /// For a part of the first line: its words.
    pub list: Buffer<u32>,
    /// For commands: their steps, in which a `Delete` or a `Put` holds its index plus 1.
    pub steps: Buffer<Step>,
    /// The line of each `Put` among those.
    pub put_lines: Buffer<u32>,
}

#[derive(Default)]
pub(super) struct Parser {
    words: Buffer<Span>,
    different: Buffer<Span>,
    keys: Buffer<u8>,
    numbers: Buffer<u32>,
    /// The words to sort, which leave out most repeats, and the place of each in the run.
    candidates: Buffer<Span>,
    places: Buffer<u32>,
    sorter: Sorter,
}

impl Parser {
    pub(super) fn list(&mut self, rules: Rules, text: &[u8], parsed: &mut Parsed) -> Fits<()> {
        self.words.clear();
        let mut rest = text;
        for word in std::iter::repeat_with(|| take_word(&mut rest)).take_while(|it| !it.is_empty())
        {
            self.words.push(span_of(word, text))?;
        }
        self.sort(rules, text, &mut parsed.run)?;
        std::mem::swap(&mut self.numbers, &mut parsed.list);
        Ok(())
    }

    /// Reads up to `Stop`, or to the first line that is invalid.
    pub(super) fn commands(
        &mut self,
        rules: Rules,
        chunk: &mut Chunk,
        parsed: &mut Parsed,
    ) -> Result<()> {
        let text = chunk.rest();
        let read = self.read_steps(rules, chunk, parsed);
        let steps = &mut parsed.steps;
        let dropped = steps.len() - drop_undone_swaps(steps, false).len();
        if dropped > 0 {
            steps.copy_within(dropped.., 0);
            steps.truncate(steps.len() - dropped);
            self.drop_unused_words(steps);
        }
        self.sort(rules, text, &mut parsed.run)?;
        // A step with no word has word 0.
        self.numbers.push(0)?;
        steps
            .iter_mut()
            .for_each(|step| *step = step.renumbered(&self.numbers));
        read
    }

    fn read_steps(&mut self, rules: Rules, chunk: &mut Chunk, parsed: &mut Parsed) -> Result<()> {
        let (text, words) = (chunk.rest(), &mut self.words);
        words.clear();
        parsed.steps.clear();
        parsed.put_lines.clear();
        let mut number = |word| {
            words
                .push(span_of(word, text))
                .map(|()| words.len() as u32 - 1)
        };
        let stored = |index: i64| (index + 1).min(MAX_WORDS as i64 + 3) as u32;
        while let Some(line) = chunk.next() {
            let onward = &text[span_of(line.text(), text)[0] as usize..];
            let command = Command::parse_short(line.text(), onward);
            let action = match command.or_else(|| Command::parse(line.text())) {
                Some(Command::Delete(index @ -1..)) => Action::Delete {
                    position: stored(index),
                },
                Some(Command::Put(word, index @ 0..)) => {
                    parsed.put_lines.push(line.number() as u32)?;
                    Action::Put {
                        word: number(word)?,
                        position: stored(index),
                    }
                }
                Some(Command::Swap(a, b)) => Action::Swap(number(a)?, number(b)?),
                Some(Command::Replace { new, old }) => Action::Replace {
                    new: number(new)?,
                    old: number(old)?,
                },
                Some(Command::Sort) => Action::Sort,
                Some(Command::Stop) => {
                    chunk.stop();
                    break;
                }
                // No list has such an index.
                Some(Command::Delete(_) | Command::Put(..)) => continue,
                None if rules.skip_unknown => continue,
                None => return Err(command::unknown(line)),
            };
            parsed.steps.push(Step::new(action))?;
        }
        Ok(())
    }

    fn drop_unused_words(&mut self, steps: &mut [Step]) {
        let mut count = 0;
        let mut keep = |word: u32| {
            self.words[count as usize] = self.words[word as usize];
            count += 1;
            count - 1
        };
        for step in steps {
            *step = Step::new(match step.action() {
                Action::Put { word, position } => Action::Put {
                    word: keep(word),
                    position,
                },
                Action::Swap(a, b) => Action::Swap(keep(a), keep(b)),
                Action::Replace { new, old } => Action::Replace {
                    new: keep(new),
                    old: keep(old),
                },
                other => other,
            });
        }
        self.words.truncate(count as usize);
    }

    /// Makes the run of `words`, and leaves the place of each of them in `numbers`.
    fn sort(&mut self, rules: Rules, text: &[u8], run: &mut Paged) -> Fits<()> {
        let Self {
            words,
            different,
            keys,
            numbers,
            candidates,
            places,
            sorter,
        } = self;
        if rules.dictionary_sort {
            collation::make_keys(text, words, keys)?;
        }
        let (text, mut count) = (if rules.dictionary_sort { keys } else { text }, 0);
        numbers.resize(words.len())?;
        candidates.clear();
        // A direct-mapped cache finds most repeats for less than sorting them costs. It is given
        // up on text that has few.
        let (hasher, mut cache, mut seen) = (Hasher::random(), [0; 1 << CACHE_BITS], 0);
        while seen < words.len() && candidates.len() < seen / 8 * 7 + 256 {
            let word = Text::at(text, words[seen]);
            let slot = &mut cache[(hasher.hash(word.bytes()) >> (64 - CACHE_BITS)) as usize];
            if !candidates
                .get(*slot as usize)
                .is_some_and(|&known| Text::at(text, known).is(word))
            {
                *slot = candidates.len() as u32;
                candidates.push(words[seen])?;
            }
            (numbers[seen], seen) = (*slot, seen + 1);
        }
        numbers[seen..]
            .iter_mut()
            .zip(candidates.len() as u32..)
            .for_each(|(number, at)| *number = at);
        candidates.extend(&words[seen..])?;
        places.resize(candidates.len())?;
        different.resize(candidates.len())?;
        for (at, is_repeat) in sorter.sort(text, candidates)? {
            different[count] = candidates[at];
            count += usize::from(!is_repeat);
            places[at] = count as u32 - 1;
        }
        numbers
            .iter_mut()
            .for_each(|number| *number = places[*number as usize]);
        run.fill(text, &different[..count])
    }
}
