//! The blocks and the routes of all the chunks.
//!
//! The parts stand on a few *shelves*, and a block is stored as one piece on each. So the memory of
//! the first parts comes free for their results while later parts still wait for their work.

use super::catalog::{Catalog, Column, Lane, Section};
use super::group::Grouper;
use crate::solve::error::Result;
use crate::solve::locks::{read, write};
use crate::solve::memory::Memory;
use crate::solve::pile::Pile;
use memchr::memchr_iter;
use std::sync::RwLock;

pub(crate) struct Split<'a> {
    parts: usize,
    parts_per_shelf: usize,
    shelves: Vec<Pile<'a>>,
    routes: Pile<'a>,
    /// It has a column for each part, and one more for the routes.
    catalog: Catalog<'a>,
    totals: RwLock<Vec<Totals>>,
}

/// The items of one part, by lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    bytes: [u64; 2],
    counts: [u64; 2],
}

impl Totals {
    pub(super) fn bytes(self, lane: Lane) -> u64 {
        self.bytes[lane as usize]
    }

    pub(super) fn count(self, lane: Lane) -> u64 {
        self.counts[lane as usize]
    }
}

/// Where a worker has put a block and its routes.
#[derive(Default)]
pub(crate) struct StoredBlock {
    row: Vec<Section>,
}

impl<'a> Split<'a> {
    /// `expected_bytes` is a guess at what it will hold. A wrong one costs only time.
    pub(crate) fn new(memory: &'a Memory<'a>, parts: usize, expected_bytes: u64) -> Result<Self> {
        let parts_per_shelf = parts.div_ceil(memory.plan().shelves(expected_bytes));
        let shelves = (0..parts.div_ceil(parts_per_shelf)).map(|_| Pile::new(memory));
        Ok(Self {
            parts,
            parts_per_shelf,
            shelves: shelves.collect(),
            routes: Pile::new(memory),
            catalog: Catalog::new(memory, parts + 1)?,
            totals: vec![Totals::default(); parts].into(),
        })
    }

    pub(crate) fn parts(&self) -> usize {
        self.parts
    }

    /// Stores the block that `grouper` has made. Any thread may do that, in any order.
    pub(crate) fn store(&self, grouper: &Grouper, stored: &mut StoredBlock) -> Result<()> {
        assert_eq!(grouper.sections().len(), self.parts);
        stored.row.clear();

        let by_shelf = grouper.sections().chunks(self.parts_per_shelf);
        for (shelf, sections) in self.shelves.iter().zip(by_shelf) {
            let start = sections[0].offset();
            let bytes = &grouper.block()[start as usize..][..len_of(sections)];
            // From an offset in the block to one on the shelf. It wraps if that is backwards.
            let distance = shelf.append(bytes)?.wrapping_sub(start);

            let moved = sections.iter().map(|section| section.moved_by(distance));
            stored.row.extend(moved);
        }

        let (routes, section) = grouper.routes();
        let offset = self.routes.append(routes)?;
        stored.row.push(section.moved_by(offset));
        Ok(())
    }

    /// Makes `stored` the next chunk.
    pub(crate) fn admit(&self, stored: &StoredBlock) -> Result<()> {
        let (sections, routes) = stored.row.split_at(self.parts);
        let by_shelf = sections.chunks(self.parts_per_shelf);
        for (shelf, sections) in self.shelves.iter().zip(by_shelf) {
            shelf.admit(len_of(sections) as u64)?;
        }
        self.routes.admit(len_of(routes) as u64)?;

        for (totals, section) in write(&self.totals).iter_mut().zip(sections) {
            for lane in Lane::BOTH {
                totals.bytes[lane as usize] += section.bytes(lane) as u64;
                totals.counts[lane as usize] += section.count(lane) as u64;
            }
        }
        self.catalog.push(&stored.row)
    }

    pub(super) fn chunks(&self) -> usize {
        self.catalog.rows()
    }

    /// How many chunks a band of the catalog has.
    pub(super) fn band_chunks(&self) -> usize {
        self.catalog.band_rows()
    }

    pub(super) fn totals(&self, part: usize) -> Totals {
        read(&self.totals)[part]
    }

    pub(super) fn shelf_of(&self, part: usize) -> &Pile<'a> {
        &self.shelves[part / self.parts_per_shelf]
    }

    /// Gives back what only the parts up to `part` need. Their work must be done.
    pub(super) fn discard_up_to(&self, part: usize) {
        let next = part + 1;
        if next == self.parts || next.is_multiple_of(self.parts_per_shelf) {
            self.shelf_of(part).discard();
        }
    }

    /// The section of `part` in each chunk.
    pub(super) fn sections(&self, part: usize) -> Column<'_> {
        assert!(part < self.parts);
        self.catalog.column(part)
    }

    /// Where the routes of each chunk lie.
    pub(super) fn route_sections(&self) -> Column<'_> {
        self.catalog.column(self.parts)
    }

    /// Fills `route` with that of `lane`, from one of the `route_sections`.
    pub(super) fn read_route(&self, section: Section, lane: Lane, route: &mut [u8]) -> Result<()> {
        assert_eq!(route.len(), section.count(lane));
        self.routes.read(section.range_of(lane).start, route)
    }

    /// Item `number` of `lane` in `part` had another number before the split. This returns that
    /// one.
    pub(crate) fn original_number(&self, lane: Lane, part: usize, mut number: u64) -> Result<u64> {
        let mut earlier_items = 0;
        for (section, routes) in self.sections(part).zip(self.route_sections()) {
            let routes = routes?;
            let count = section?.count(lane) as u64;
            if number >= count {
                number -= count;
                earlier_items += routes.count(lane) as u64;
                continue;
            }

            let mut route = vec![0; routes.count(lane)];
            self.read_route(routes, lane, &mut route)?;
            let place = memchr_iter(part as u8, &route).nth(number as usize);
            return Ok(earlier_items + place.expect("the route has each item") as u64);
        }
        unreachable!("the part has that many items")
    }
}

fn len_of(sections: &[Section]) -> usize {
    sections.iter().map(|section| section.len()).sum()
}
