//! A gzip or bzip2 file is a series of members, as `cat a.gz b.gz` makes. Their libraries decode
//! only one, so each member gets a new decoder.

use super::{Codec, Step, Supply};
use crate::files::decode::error::DecodeError;

pub(super) trait Format {
    const NAME: &'static str;

    /// The library's decoder for one member.
    type Decoder;

    fn new_decoder(&self) -> Self::Decoder;

    fn decode(&self, decoder: &mut Self::Decoder, input: &[u8], output: &mut [u8]) -> MemberStep;
}

pub(super) struct MemberStep {
    pub step: Step,
    pub ends_member: bool,
}

pub(super) struct Members<F: Format> {
    format: F,
    state: State<F::Decoder>,
}

enum State<D> {
    BetweenMembers,
    InMember(D),
    /// Tapes and `dd` fill their last block with zeros.
    InPadding,
}

impl<F: Format> Members<F> {
    pub(super) fn new(format: F) -> Self {
        Self {
            format,
            state: State::BetweenMembers,
        }
    }
}

impl<F: Format> Codec for Members<F> {
    fn decode(&mut self, input: &[u8], output: &mut [u8], supply: Supply) -> Step {
        if let State::BetweenMembers = self.state {
            self.state = match input.first() {
                None => return Step::default(),
                Some(0) => State::InPadding,
                Some(_) => State::InMember(self.format.new_decoder()),
            };
        }
        let State::InMember(decoder) = &mut self.state else {
            return skip_padding(F::NAME, input);
        };

        let mut decoded = self.format.decode(decoder, input, output);
        if decoded.ends_member {
            self.state = State::BetweenMembers;
        } else {
            decoded.step.fail_if_cut_short(F::NAME, supply);
        }
        decoded.step
    }
}

fn skip_padding(format: &'static str, input: &[u8]) -> Step {
    let mut step = Step {
        read: input.len(),
        ..Step::default()
    };
    if input.iter().any(|&byte| byte != 0) {
        step.fail(DecodeError::damaged(format, "data follows its end"));
    }
    step
}
