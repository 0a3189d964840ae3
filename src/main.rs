//! The allocator, and the one place where a result becomes an exit code.

mod cli;

use foxen::failure::Status;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = cli::run().unwrap_or_else(|failure| {
        if failure.status != Status::Success {
            cli::say(&failure.message);
        }
        failure.status
    });
    ExitCode::from(status as u8)
}
