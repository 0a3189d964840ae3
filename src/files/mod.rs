//! Files in and out: opening, decoding, safe replacement, and temporary space.

pub(crate) mod decode;
pub(crate) mod destination;
mod digest;
mod draft;
pub(crate) mod durable;
pub(crate) mod error;
pub(crate) mod input;
pub(crate) mod input_file;
pub(crate) mod late_errors;
pub(crate) mod links;
pub(crate) mod lock;
pub(crate) mod names;
mod permissions;
pub(crate) mod positional;
pub(crate) mod progress;
pub(crate) mod scratch;
pub(crate) mod stamp;
pub(crate) mod temporary;
pub(crate) mod temporary_folder;
