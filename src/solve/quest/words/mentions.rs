//! The records of a stretch's words, in the order in which they were read. They are *mentions*,
//! since one word may come many times.

use super::sample::Sample;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::pile::Pile;
use crate::solve::stream::{Reader, Writer};
use crate::solve::text::record::{size_of_first, Span};
use bytemuck::{Pod, Zeroable};

pub(crate) struct Mentions<'a> {
    records: Writer<'a>,
    /// The pages that are full, and the one that follows them.
    pages: Writer<'a>,
    last_page: Page,
    page_bytes: usize,
    sample: Sample<'a>,
    count: usize,
    bytes: u64,
}

/// A run of whole records, which can be fetched by itself.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Page {
    bytes: u32,
    count: u32,
    longest_record: u32,
}

/// The pages of all the records, in order.
pub(super) struct Pages<'a>(Reader<'a>);

/// What `Mentions` has stored, once no more can be added.
pub(super) struct StoredMentions<'a> {
    pub(super) records: Pile<'a>,
    pub(super) pages: Pages<'a>,
    pub(super) sample: Sample<'a>,
}

impl<'a> Mentions<'a> {
    pub(crate) fn new(memory: &'a Memory<'a>) -> Result<Self> {
        Ok(Self {
            records: Writer::new(memory),
            pages: Writer::new(memory),
            last_page: Page::default(),
            page_bytes: memory.plan().page_bytes(),
            sample: Sample::new(memory)?,
            count: 0,
            bytes: 0,
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Returns how many `records` there are.
    pub(crate) fn add(&mut self, records: &[u8]) -> Result<usize> {
        self.records.write(records)?;

        let mut page = self.last_page;
        let mut start = 0;
        let mut count = 0;
        while start < records.len() {
            let size = size_of_first(&records[start..]);
            self.sample.offer(self.bytes + start as u64, size);
            start += size;
            count += 1;

            page.add(size as u32);
            if page.listed_bytes() >= self.page_bytes {
                self.pages.write(bytemuck::bytes_of(&page))?;
                page = Page::default();
            }
        }

        self.last_page = page;
        self.bytes += records.len() as u64;
        self.count += count;
        Ok(count)
    }

    pub(super) fn finish(mut self) -> Result<StoredMentions<'a>> {
        if self.last_page.count > 0 {
            self.pages.write(bytemuck::bytes_of(&self.last_page))?;
        }
        let records = self.records.finish()?.into_pile();
        let pages = Pages(self.pages.finish()?.into_reader());
        Ok(StoredMentions {
            records,
            pages,
            sample: self.sample,
        })
    }
}

impl Page {
    #[inline(always)]
    fn add(&mut self, record_size: u32) {
        self.bytes += record_size;
        self.count += 1;
        self.longest_record = self.longest_record.max(record_size);
    }

    /// What it takes in memory, with a span for each record.
    pub(super) fn listed_bytes(self) -> usize {
        self.bytes as usize + self.count as usize * size_of::<Span>()
    }

    pub(super) fn bytes(self) -> u32 {
        self.bytes
    }

    pub(super) fn count(self) -> u32 {
        self.count
    }

    pub(super) fn longest_record(self) -> usize {
        self.longest_record as usize
    }
}

impl Iterator for Pages<'_> {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        if self.0.is_done() {
            return None;
        }
        let bytes = self.0.take(size_of::<Page>());
        Some(bytes.map(bytemuck::pod_read_unaligned))
    }
}
