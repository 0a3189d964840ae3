//! The allocator, and the way in.

/// The solvers keep their large arrays in mappings of their own and allocate nothing per line, so
/// mimalloc leaves their time within noise of glibc's allocator. It costs 0.5 ms at the start and
/// 0.5 to 2 MiB of peak memory. What it gives is one allocator, and so one memory profile to keep
/// within the limits, whatever the platform's own is like.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    keep_huge_pages_for_the_solvers();

    foxen::internal::main()
}

/// `no_thp` keeps mimalloc's heap off huge pages by turning them off for the process. The solvers'
/// large arrays need them, and the programs that foxen runs would inherit the ban. So the ban is
/// narrowed to what is mapped by now. Where they are `always` on, that saves up to 10 MiB.
#[cfg(target_os = "linux")]
fn keep_huge_pages_for_the_solvers() {
    // The first allocation maps the heap.
    drop(std::hint::black_box(Box::new(0u8)));
    // SAFETY: this advice changes no memory's contents or access, and passes over what is unmapped.
    unsafe { libc::madvise(std::ptr::null_mut(), 1 << (usize::BITS - 1), libc::MADV_NOHUGEPAGE) };
    let _ = rustix::thread::disable_transparent_huge_pages(false);
}
