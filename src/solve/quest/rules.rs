//! The readings of the statement.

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
    /// The position among `len` words that `Put word index` fills, or else that `Delete index`
    /// empties, and whether the command is obeyed. It takes no branch on which of the two it is.
    #[inline(always)]
    pub(crate) fn position(self, is_put: bool, index: i64, len: usize) -> (i64, bool) {
        let len = len as i64;
        let is_delete = !is_put;
        let appends = self.append_at_length & (index == len);
        let position = index + i64::from(is_delete) - i64::from(is_put & !appends);

        let min_position = i64::from(is_delete & self.no_negative_delete);
        let end = len + i64::from(is_put);
        (position, (min_position <= position) & (position < end))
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
                *is_on = bits >> at & 1 == 1;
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
            let switch = rules.switches().into_iter().find(|switch| switch.0 == name);
            let (_, is_on) = switch.ok_or_else(|| UnknownRule(name.into()))?;
            *is_on = true;
        }
        Ok(rules)
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut rules = *self;
        let on = rules
            .switches()
            .into_iter()
            .filter_map(|(name, on)| on.then_some(name));
        let names = Vec::from_iter(on).join(",");
        f.pad(if names.is_empty() { "default" } else { &names })
    }
}

/// A name that [`Rules`] does not parse from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRule(String);

impl std::fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = Rules::default()
            .switches()
            .map(|switch| switch.0)
            .join(", ");
        write!(
            f,
            "no rule is named {:?}; the names are default, {names}",
            self.0
        )
    }
}

impl std::error::Error for UnknownRule {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reading_parses_from_what_it_prints() {
        for rules in Rules::readings()
            .into_iter()
            .chain(["skip-unknown".parse().unwrap()])
        {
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
