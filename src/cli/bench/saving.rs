//! `--save`, which must replace neither a file that the run reads nor a baseline that it fails.

use super::options::Options;
use super::program::Program;
use crate::cli::failure::Result;
use crate::cli::options::refuse_replacing;
use crate::cli::print::say;
use crate::files::destination::Destination;
use crate::files::input::Input;
use crate::harness::bench::gate::Objection;
use crate::harness::bench::recipe::Recipe;
use crate::harness::bench::record::Record;
use crate::printable::printable;
use std::path::Path;

impl Options {
    /// Opens the file that `--save` names, if it is given.
    pub(super) fn open_destination(
        &self,
        solutions: &[&Program],
        recipes: &[Recipe],
    ) -> Result<Option<Destination>> {
        let Some(path) = &self.save else {
            return Ok(None);
        };

        // Any word of a command may name a file that it reads.
        let mut read = Vec::new();
        for recipe in recipes {
            for solution in solutions {
                read.extend(solution.words(recipe.puzzle));
            }
            read.extend(recipe.origin.file().map(Into::into));
        }
        refuse_replacing(path, read.into_iter())?;
        Ok(Some(Destination::open(path)?))
    }

    /// A failed run must not become the baseline, or a second try would pass.
    pub(super) fn save_record(
        &self,
        record: &Record,
        destination: Destination,
        objection: Option<&Objection>,
    ) -> Result<()> {
        if let (Some(_), Some(baseline)) = (objection, self.baseline_that_is_saved_over()) {
            let name = printable(baseline);
            say(&format!(
                "{name} is left as it was, since a run that fails does not replace its baseline"
            ));
            return Ok(());
        }

        let json = serde_json::to_string_pretty(record).expect("a record is plain data");
        Ok(destination.save(&(json + "\n"))?)
    }

    /// The baseline, if `--save` names the same file by whatever path.
    fn baseline_that_is_saved_over(&self) -> Option<&Path> {
        let identity = |path: &Path| Input::File(path.into()).regular_file();
        let baseline = self.baseline.as_deref()?;
        let save = self.save.as_deref()?;
        let is_same_file = identity(baseline)? == identity(save)?;
        is_same_file.then_some(baseline)
    }
}
