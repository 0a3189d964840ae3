//! The temporary folder in which a copy of a source file is built and run.

use super::error::Result;
use super::workspace::Workspace;
use bstr::ByteSlice;
use std::path::PathBuf;

/// Node gets the copy under the ending that says which kind of module it is.
const NODE_COPY_NAMES: [&str; 2] = ["solution.cjs", "solution.mjs"];

pub(super) struct Home {
    workspace: Workspace,
    /// The name of the copy in the workspace.
    copy_name: String,
    /// The user's own file.
    original: PathBuf,
}

impl Home {
    pub(super) fn new(workspace: Workspace, copy_name: String, original: PathBuf) -> Self {
        Self {
            workspace,
            copy_name,
            original,
        }
    }

    pub(super) fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub(super) fn save_copy(&self, text: &[u8]) -> Result<()> {
        self.workspace.save(&self.copy_name, text)?;
        Ok(())
    }

    /// `message`, with the user's own file named in place of the copy.
    pub(super) fn with_own_name(&self, message: &[u8]) -> Vec<u8> {
        // Joining an empty name adds the final separator.
        let folder = self.folder_as_tools_print_it().join("");
        let mut message = message
            .replace("file://", "")
            .replace(folder.as_os_str().as_encoded_bytes(), "");

        for name in NODE_COPY_NAMES {
            message = message.replace(name, &self.copy_name);
        }
        let original = self.original.as_os_str().as_encoded_bytes();
        message.replace(&self.copy_name, original)
    }

    fn folder_as_tools_print_it(&self) -> PathBuf {
        let folder = self.workspace.folder();
        match folder.canonicalize() {
            // No tool prints Windows' canonical form, `\\?\C:\`.
            Ok(resolved) if cfg!(unix) => resolved,
            _ => folder.into(),
        }
    }
}
