//! Which workloads a run has: those that the options name, or else the baseline's own.

use super::options::Options;
use crate::cli::failure::{Failure, Result};
use crate::files::error::Context;
use crate::harness::bench::record::Record;
use crate::harness::bench::workload::{Origin, Plumbing, Recipe};
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_LINES, DEFAULT_SEED};

impl Options {
    /// Those of one puzzle follow one another.
    pub(super) fn recipes<'a>(&'a self, baseline: Option<&'a Record>) -> Result<Vec<Recipe<'a>>> {
        let mut recipes = self.saved(baseline)?;
        if recipes.is_empty() {
            recipes = self.named()?;
        }
        recipes.sort_by_key(|recipe| recipe.puzzle as u8);
        // quest comes last, so this refuses a reading that no workload can follow.
        let rules = self.rule.given_for(recipes[recipes.len() - 1].puzzle)?;
        for Recipe {
            puzzle,
            origin,
            rules: own_rules,
            io,
        } in &mut recipes
        {
            *own_rules = rules
                .filter(|_| *puzzle == Puzzle::Quest)
                .unwrap_or(*own_rules);
            *io = self.io.unwrap_or(*io);
            // A mistyped name should not wait for the timings before it.
            if let Some(path) = origin.file().filter(|path| path.as_os_str() != "-") {
                path.metadata().cannot("open", path)?;
            }
        }
        Ok(recipes)
    }

    fn saved<'a>(&self, baseline: Option<&'a Record>) -> Result<Vec<Recipe<'a>>> {
        let names_none = self.shape.is_empty() && self.input.is_empty();
        let baseline = baseline.filter(|_| names_none && self.lines.or(self.seed).is_none());
        let all = baseline
            .into_iter()
            .flat_map(|baseline| &baseline.workloads);
        let chosen = all.filter(|saved| self.puzzle().is_none_or(|named| named == saved.puzzle));
        let recipes = chosen.map(|saved| {
            let why = |why| format!("cannot run the baseline's {} again: {why}", saved.name());
            saved.recipe().map_err(why).map_err(Failure::usage)
        });
        recipes.collect()
    }

    fn named(&self) -> Result<Vec<Recipe<'_>>> {
        let plain = |puzzle, origin| Recipe {
            puzzle,
            origin,
            rules: Default::default(),
            io: Plumbing::File,
        };
        if !self.input.is_empty() {
            let puzzle = self
                .puzzle()
                .ok_or(Failure::usage("--input needs its puzzle named"))?;
            return Ok(self
                .input
                .iter()
                .map(|path| plain(puzzle, Origin::File(path)))
                .collect());
        }
        let mut shapes = Vec::new();
        let names = self.shape.iter().map(|name| Some(&**name));
        for name in names.chain(self.shape.is_empty().then_some(None)) {
            let in_any = Vec::from_iter(Puzzle::ALL.iter().flat_map(|&it| Shape::find(it, name)));
            match self.puzzle() {
                Some(puzzle) => shapes.push(Shape::find(puzzle, name)?),
                None if !in_any.is_empty() => shapes.extend(in_any),
                None => {
                    let name = printable(name.unwrap_or_default());
                    let advice = format!("no puzzle has a shape \"{name}\"; see foxen gen --help");
                    return Err(Failure::usage(advice));
                }
            }
        }
        let (lines, seed) = (
            self.lines.unwrap_or(DEFAULT_LINES),
            self.seed.unwrap_or(DEFAULT_SEED),
        );
        let generated =
            |shape: Shape| plain(shape.puzzle(), Origin::Generated { shape, lines, seed });
        Ok(shapes.into_iter().map(generated).collect())
    }
}
