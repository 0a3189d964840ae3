//! Files in and out: opening, decoding, safe replacement, and temporary space.

pub(crate) mod decode;
mod digest;
pub(crate) mod late_errors;
pub(crate) mod links;
pub(crate) mod opened;
pub(crate) mod positional;
pub(crate) mod regular_file;
pub(crate) mod stamp;
pub(crate) mod temporary_folder;
pub(crate) mod temporary_space;

// What only the command needs.
#[cfg(all(unix, feature = "cli"))]
mod descriptor;
#[cfg(feature = "cli")]
pub(crate) mod destination;
#[cfg(feature = "cli")]
mod draft;
#[cfg(feature = "cli")]
pub(crate) mod durable;
#[cfg(feature = "cli")]
pub(crate) mod error;
#[cfg(feature = "cli")]
pub(crate) mod input;
#[cfg(feature = "cli")]
pub(crate) mod lock;
#[cfg(feature = "cli")]
pub(crate) mod names;
#[cfg(feature = "cli")]
mod permissions;
#[cfg(feature = "cli")]
pub(crate) mod progress;
#[cfg(feature = "cli")]
pub(crate) mod scratch;
