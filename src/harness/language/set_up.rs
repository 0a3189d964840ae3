//! What passes between a build and the step that sets up its toolchain.

use super::tool::Installed;
use crate::harness::workspace::Workspace;
use crate::puzzle::Puzzle;
use std::collections::HashMap;

/// What the words in capitals stand for in a command.
pub(super) type Values = HashMap<&'static str, String>;

/// What a toolchain may need to get ready for a build.
pub(super) struct SetUpContext<'a> {
    pub puzzle: Puzzle,
    pub text: &'a str,
    /// In the order of `Toolchain::tools`.
    pub tools: &'a [Installed],
    pub workspace: &'a Workspace,
}
