//! Which of the store's addresses are in use.

/// A range of the store's addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    start: u64,
    len: u64,
}

impl Extent {
    pub(crate) fn start(self) -> u64 {
        self.start
    }

    pub(crate) fn len(self) -> u64 {
        self.len
    }

    pub(crate) fn end(self) -> u64 {
        self.start + self.len
    }

    /// Cuts off the first `len` bytes, and returns them.
    pub(crate) fn take_front(&mut self, len: u64) -> Self {
        assert!(len <= self.len);
        let front = Self {
            start: self.start,
            len,
        };
        self.start += len;
        self.len -= len;
        front
    }

    /// Takes in `next`, if that starts where this ends.
    pub(crate) fn absorb(&mut self, next: Self) -> bool {
        let touches = self.end() == next.start;
        if touches {
            self.len += next.len;
        }
        touches
    }
}

#[derive(Default)]
pub(super) struct Space {
    /// No address from here on was ever in use.
    end: u64,
    /// The last one is used first, since its pages are the likeliest to be in a cache.
    free: Vec<Extent>,
}

impl Space {
    /// An extent of up to `max_len` bytes. It is shorter only if it has been in use before.
    pub(super) fn take(&mut self, max_len: u64) -> Extent {
        let Some(last) = self.free.last_mut() else {
            let start = self.end;
            self.end += max_len;
            return Extent {
                start,
                len: max_len,
            };
        };

        let taken = last.take_front(last.len.min(max_len));
        if last.len == 0 {
            self.free.pop();
        }
        taken
    }

    pub(super) fn give_back(&mut self, extent: Extent) {
        let is_absorbed = self.free.last_mut().is_some_and(|last| last.absorb(extent));
        if !is_absorbed {
            self.free.push(extent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_that_were_given_back_are_used_before_new_ones() {
        let mut space = Space::default();
        let [first, second, _kept] = [10, 20, 30].map(|len| space.take(len));
        space.give_back(first);
        space.give_back(second);

        let taken = [25, 25, 25].map(|len| space.take(len));

        let found = taken.map(|extent| (extent.start(), extent.len()));
        assert_eq!(found, [(0, 25), (25, 5), (60, 25)]);
    }
}
