//! The input, turned into a stretch a batch at a time.

use super::collation::Collation;
use super::command::{self, Command};
use super::log::{Action, Step};
use super::rules::Rules;
use super::stretch::Stretch;
use super::vocabulary::Vocabulary;
use super::word_list;
use crate::solve::io::error::{Cause, Error};
use crate::solve::io::lines::Lines;
use crate::solve::support::interner::BATCH;

/// A stretch ends here at the latest, so that the numbers of its words stay within 31 bits.
const MAX_IDS: usize = (1 << 31) - 2 * BATCH;

pub(super) struct Reader {
    rules: Rules,
    collation: Collation,
    /// What about the list would explain a missing `Stop`.
    suspicion: Option<Cause>,
}

impl Reader {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, collation: Collation::new(rules), suspicion: None }
    }

    pub(super) fn read_list<V: Vocabulary>(
        &mut self,
        lines: &mut Lines,
        stretch: &mut Stretch,
        vocabulary: &mut V,
    ) -> Result<(), V::Error> {
        let mut ids = [0; BATCH];
        self.suspicion = word_list::read(lines, &mut |words, line| -> Result<(), V::Error> {
            self.collation.with_keys(words, |keys| vocabulary.number(keys, &mut ids, stretch))?;
            Ok(stretch.extend_list(&ids[..words.len()], line)?)
        })?;
        Ok(())
    }

    /// Reads until the stretch weighs `limit`, or no more fits. True if `Stop` came first.
    pub(super) fn read_commands<V: Vocabulary>(
        &mut self,
        lines: &mut Lines,
        stretch: &mut Stretch,
        vocabulary: &mut V,
        limit: usize,
    ) -> Result<bool, V::Error> {
        let (mut steps, mut ids) = (Vec::with_capacity(BATCH / 2), [0; BATCH]);
        while lines.wait()? {
            let mut words = Vec::with_capacity(BATCH);
            let (mut len, mut last_line, mut has_stopped) = (stretch.len(), 0, false);
            steps.clear();
            for line in lines.arrived().take(BATCH / 2) {
                last_line = line.number;
                match Command::parse(line.text) {
                    Some(Command::Stop) => {
                        has_stopped = true;
                        break;
                    }
                    Some(command) => steps.extend(self.step(command, &mut len, &mut words)),
                    None if self.rules.skip_unknown => {}
                    None => return Err(command::unknown(line).into()),
                }
            }
            stretch.announce(&steps);
            self.collation.with_keys(&words, |keys| vocabulary.number(keys, &mut ids, stretch))?;
            stretch.extend_log(&steps, &ids, len, last_line)?;
            let is_heavy = stretch.weight() + vocabulary.weight() > limit;
            if has_stopped
                || is_heavy
                || vocabulary.count() > MAX_IDS
                || vocabulary.must_end(stretch)
            {
                return Ok(has_stopped);
            }
        }
        Err(Error::ended(lines.number(), "Stop", self.suspicion).into())
    }

    /// The step for a command on `len` words, unless it is skipped. Its words go to `words`.
    #[inline(always)]
    fn step<'a>(
        &self,
        command: Command<'a>,
        len: &mut usize,
        words: &mut Vec<&'a [u8]>,
    ) -> Option<Step> {
        let mut place = |word| {
            words.push(word);
            words.len() as u32 - 1
        };
        Some(Step::new(match command {
            Command::Delete(index) => {
                let position = self.rules.deleted_position(index, *len)? as u32;
                *len -= 1;
                Action::Delete { position }
            }
            Command::Put(word, index) => {
                let position = self.rules.put_position(index, *len)? as u32;
                *len += 1;
                Action::Put { word: place(word), position }
            }
            Command::Swap(a, b) => Action::Swap(place(a), place(b)),
            Command::Replace { new, old } => Action::Replace { new: place(new), old: place(old) },
            Command::Sort if *len > 1 => Action::Sort,
            Command::Sort | Command::Stop => return None,
        }))
    }
}
