//! Which workloads a run has: those that the options name, or else the baseline's own.

use super::options::Options;
use crate::cli::failure::{Failure, Result};
use crate::files::error::Context;
use crate::harness::bench::recipe::{Origin, Recipe, STANDARD_INPUT};
use crate::harness::bench::record::Record;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_LINES, DEFAULT_SEED, SHAPES};
use std::collections::BTreeSet;

/// What `--shape` takes for every shape.
const ALL_SHAPES: &str = "all";

impl Options {
    /// The recipes of one puzzle follow one another, and so do the sizes of one shape, from the
    /// smallest. There is at least one.
    pub(super) fn recipes<'a>(&'a self, baseline: Option<&'a Record>) -> Result<Vec<Recipe<'a>>> {
        let mut recipes = match baseline {
            Some(baseline) if !self.describes_input() => self.saved_recipes(baseline)?,
            _ => Vec::new(),
        };
        if recipes.is_empty() {
            recipes = self.named_recipes()?;
        }
        recipes.sort_by_key(|recipe| recipe.puzzle as u8);

        // quest comes last, so this refuses a reading only if no workload can follow it.
        let last_puzzle = recipes[recipes.len() - 1].puzzle;
        let given_rules = self.rule.given_for(last_puzzle)?;
        for recipe in &mut recipes {
            if recipe.puzzle == Puzzle::Quest {
                recipe.rules = given_rules.unwrap_or(recipe.rules);
            }
            recipe.io = self.io.unwrap_or(recipe.io);
            require_input(recipe.origin)?;
        }
        Ok(recipes)
    }

    /// Whether any option says what the input is to be.
    fn describes_input(&self) -> bool {
        !self.shape.is_empty()
            || !self.input.is_empty()
            || !self.lines.is_empty()
            || self.seed.is_some()
    }

    /// The baseline's own recipes, or only those for the puzzle that is named.
    fn saved_recipes<'a>(&self, baseline: &'a Record) -> Result<Vec<Recipe<'a>>> {
        let mut recipes = Vec::new();
        for saved in baseline.workloads() {
            if self.puzzle().is_some_and(|named| named != saved.puzzle()) {
                continue;
            }
            let recipe = saved.recipe().map_err(|why| {
                let name = saved.name();
                Failure::usage(format!("cannot run the baseline's {name} again: {why}"))
            })?;
            recipes.push(recipe);
        }
        Ok(recipes)
    }

    fn named_recipes(&self) -> Result<Vec<Recipe<'_>>> {
        if self.input.is_empty() {
            return self.generated_recipes();
        }
        let Some(puzzle) = self.puzzle() else {
            return Err(Failure::usage(
                "--input needs a puzzle, as in: foxen bench fox --input FILE",
            ));
        };
        let recipes = self
            .input
            .iter()
            .map(|path| Recipe::new(puzzle, Origin::File(path)));
        Ok(recipes.collect())
    }

    /// Every shape at every size.
    fn generated_recipes(&self) -> Result<Vec<Recipe<'_>>> {
        let seed = self.seed.unwrap_or(DEFAULT_SEED);
        let mut sizes = BTreeSet::from_iter(self.lines.iter().copied());
        if sizes.is_empty() {
            sizes.insert(DEFAULT_LINES);
        }

        let mut recipes = Vec::new();
        for shape in self.shapes()? {
            for &lines in &sizes {
                let origin = Origin::Generated { shape, lines, seed };
                recipes.push(Recipe::new(shape.puzzle(), origin));
            }
        }
        Ok(recipes)
    }

    /// Each shape is listed once, however often it is named.
    fn shapes(&self) -> Result<Vec<Shape>> {
        if self.shape.is_empty() {
            return self.shapes_named(None);
        }
        let mut shapes = Vec::new();
        for name in &self.shape {
            for shape in self.shapes_named(Some(name))? {
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                }
            }
        }
        Ok(shapes)
    }

    /// No name stands for the default shape. If no puzzle is named, every puzzle is searched.
    fn shapes_named(&self, name: Option<&str>) -> Result<Vec<Shape>> {
        let shapes = match (self.puzzle(), name) {
            (Some(puzzle), Some(ALL_SHAPES)) => Shape::of(puzzle).collect(),
            (None, Some(ALL_SHAPES)) => SHAPES.into(),
            (Some(puzzle), _) => vec![Shape::find(puzzle, name)?],
            (None, _) => Puzzle::ALL
                .iter()
                .filter_map(|&puzzle| Shape::find(puzzle, name).ok())
                .collect(),
        };

        if shapes.is_empty() {
            let name = printable(name.unwrap_or_default());
            let advice = format!("no puzzle has a shape \"{name}\"; see foxen gen --help");
            return Err(Failure::usage(advice));
        }
        Ok(shapes)
    }
}

/// Fails if the input is a file that is not there, so that a mistyped name is reported at once.
fn require_input(origin: Origin) -> Result<()> {
    if let Origin::File(path) = origin {
        if path.as_os_str() != STANDARD_INPUT {
            path.metadata().cannot("open", path)?;
        }
    }
    Ok(())
}
