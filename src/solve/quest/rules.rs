//! The *readings* of quest's statement: the ways to take the points that it leaves in doubt.

/// Which reading of The Final Quest to follow. The default, with every field off, is the
/// reading of most public solutions.
///
/// It parses from the names that `foxen quest --rule` takes, and prints as them.
///
/// ```
/// let rules: foxen::Rules = "dictionary-sort,append-at-length".parse()?;
/// assert!(rules.dictionary_sort && !rules.skip_unknown);
/// assert_eq!(foxen::Rules::default().to_string(), "default");
/// # Ok::<(), foxen::UnknownRule>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// `Sort` follows JavaScript's `localeCompare` for English, not byte order.
    pub dictionary_sort: bool,
    /// `Put w len` appends, as `Put w len+1` does.
    pub append_at_length: bool,
    /// `Delete -1` is skipped, and does not remove the first word.
    pub no_negative_delete: bool,
    /// A line that is no command is skipped, and is not an error.
    pub skip_unknown: bool,
}

impl Rules {
    /// The position, counted from 0, that a `Put` fills or a `Delete` empties in a list of `len`
    /// words, and whether the command is obeyed.
    ///
    /// ```text
    ///                   position     obeyed if that is in    exception
    /// Put word index    index - 1    0..=len                 append-at-length: index len is at len
    /// Delete index      index + 1    0..len                  no-negative-delete: only 1..len
    /// ```
    ///
    /// The two come in any order, so it uses arithmetic where a branch would be mispredicted.
    #[inline(always)]
    pub(crate) fn position(self, is_put: bool, index: i64, len: usize) -> (i64, bool) {
        let len = len as i64;
        let is_delete = !is_put;
        let appends = self.append_at_length & (index == len);
        let counts_from_one = is_put & !appends;
        let position = index + i64::from(is_delete) - i64::from(counts_from_one);

        let min_position = i64::from(is_delete & self.no_negative_delete);
        let end = len + i64::from(is_put);
        let is_obeyed = (min_position <= position) & (position < end);
        (position, is_obeyed)
    }

    /// The name of each switch. `skip-unknown`, which changes no valid input's answer, is last.
    fn switches(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("dictionary-sort", &mut self.dictionary_sort),
            ("append-at-length", &mut self.append_at_length),
            ("no-negative-delete", &mut self.no_negative_delete),
            ("skip-unknown", &mut self.skip_unknown),
        ]
    }

    /// Every reading that can change the answer to a valid input, the default first.
    pub(crate) fn readings() -> Vec<Self> {
        /// All the switches but `skip-unknown`.
        const SWITCHES: u32 = 3;

        let reading = |bits: u32| {
            let mut rules = Self::default();
            for (at, (_, is_on)) in rules.switches().into_iter().enumerate() {
                *is_on = bits & (1 << at) != 0;
            }
            rules
        };
        (0..1 << SWITCHES).map(reading).collect()
    }
}

impl std::str::FromStr for Rules {
    type Err = UnknownRule;

    fn from_str(names: &str) -> Result<Self, UnknownRule> {
        let mut rules = Self::default();
        for name in names.split(',').filter(|&name| name != "default") {
            let mut switches = rules.switches().into_iter();
            let Some((_, is_on)) = switches.find(|&(known, _)| known == name) else {
                return Err(UnknownRule(name.into()));
            };
            *is_on = true;
        }
        Ok(rules)
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut rules = *self;
        let mut names = Vec::new();
        for (name, is_on) in rules.switches() {
            if *is_on {
                names.push(name);
            }
        }

        if names.is_empty() {
            return f.pad("default");
        }
        f.pad(&names.join(","))
    }
}

/// A name that [`Rules`] does not parse from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRule(String);

impl std::fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(unknown) = self;
        let names = Rules::default().switches().map(|(name, _)| name);
        let names = names.join(", ");
        write!(
            f,
            "no rule is named {unknown:?}; the names are default, {names}"
        )
    }
}

impl std::error::Error for UnknownRule {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reading_parses_from_what_it_prints() {
        let mut readings = Rules::readings();
        readings.push("skip-unknown".parse().unwrap());
        for rules in readings {
            assert_eq!(rules.to_string().parse(), Ok(rules));
        }
        assert_eq!(
            Rules::readings()[5].to_string(),
            "dictionary-sort,no-negative-delete"
        );
        assert_eq!("default,default".parse(), Ok(Rules::default()));
    }

    #[test]
    fn an_unknown_name_is_shown_beside_the_known_ones() {
        let error = "default,Sort\n".parse::<Rules>().unwrap_err().to_string();
        assert!(error.starts_with(r#"no rule is named "Sort\n"; the names are default, dict"#));
        assert!("".parse::<Rules>().is_err());
    }
}
