//! Files in and out. Bytes go one way: `input`, `decode`, a solver in `job`, `destination`.

pub mod budget;
pub mod decode;
pub mod destination;
mod duet;
pub mod folder;
pub mod input;
pub mod job;
pub mod plan;
pub mod progress;
mod relay;
pub mod spill;
mod tandem;
