//! The allocator, and the way in.

/// The solvers keep their large arrays in mappings of their own and allocate nothing per line, so
/// mimalloc leaves their time within noise of glibc's allocator. It costs 0.5 ms at the start and
/// 0.5 to 2 MiB of peak memory. What it gives is one allocator, and so one memory profile to keep
/// within the limits, whatever the platform's own is like.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // `no_thp` keeps mimalloc's own heap off huge pages by turning them off for the process. The
    // solvers' large arrays need them, and the programs that foxen runs would inherit the ban.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(false);

    foxen::internal::main()
}
