//! One way to build and run a source file: a toolchain, and how a site uses it.

use super::toolchain::Toolchain;

#[derive(Clone, Copy)]
pub(super) struct Way {
    toolchain: &'static Toolchain,
    /// What `OPTIONS` stands for in the toolchain's two commands.
    build_options: &'static str,
    run_options: &'static str,
    /// Text to put above the source.
    prelude: &'static str,
    /// What the report says of a file that is built so.
    style: Option<&'static str>,
    /// Why the site refuses a file that builds only so, in words that follow its name.
    refusal: Option<&'static str>,
}

impl Way {
    pub(super) const fn with(toolchain: &'static Toolchain) -> Self {
        Self {
            toolchain,
            build_options: "",
            run_options: "",
            prelude: "",
            style: None,
            refusal: None,
        }
    }

    pub(super) const fn build(mut self, options: &'static str) -> Self {
        self.build_options = options;
        self
    }

    pub(super) const fn run(mut self, options: &'static str) -> Self {
        self.run_options = options;
        self
    }

    pub(super) const fn below(mut self, prelude: &'static str) -> Self {
        self.prelude = prelude;
        self
    }

    pub(super) const fn styled(mut self, style: &'static str) -> Self {
        self.style = Some(style);
        self
    }

    pub(super) const fn refused(mut self, refusal: &'static str) -> Self {
        self.refusal = Some(refusal);
        self
    }

    pub(super) fn toolchain(&self) -> &'static Toolchain {
        self.toolchain
    }

    pub(super) fn build_options(&self) -> &'static str {
        self.build_options
    }

    pub(super) fn run_options(&self) -> &'static str {
        self.run_options
    }

    pub(super) fn prelude(&self) -> &'static str {
        self.prelude
    }

    pub(super) fn style(&self) -> Option<&'static str> {
        self.style
    }

    pub(super) fn refusal(&self) -> Option<&'static str> {
        self.refusal
    }

    pub(super) fn shares_toolchain(&self, other: &Self) -> bool {
        std::ptr::eq(self.toolchain, other.toolchain)
    }
}
