//! The program's entry point, with its allocator and the settings of the whole process.

/// The solvers keep their large arrays in mappings of their own and allocate nothing per line, so
/// mimalloc is not here for speed. It gives one allocator, and so one memory profile to keep within
/// the limits, whatever the platform's own is like.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Memory that is freed goes back to the system at once, since `--memory` no longer counts it.
    // SAFETY: this only sets an option, and no other thread has started.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, 0) };
    #[cfg(target_os = "linux")]
    keep_huge_pages_for_the_solvers();

    foxen::internal::main()
}

/// Rust's runtime may allocate before `main`, so the loader calls this earlier still.
#[cfg(target_os = "linux")]
#[used]
#[link_section = ".init_array"]
static BEFORE_THE_FIRST_ALLOCATION: extern "C" fn() = spare_address_space;

/// Under `ulimit -v` or `-d`, stops the allocators from reserving what the solvers need: mimalloc
/// takes 128 MiB or more at its first use, and glibc 64 MiB for each thread.
#[cfg(target_os = "linux")]
extern "C" fn spare_address_space() {
    use rustix::process::{getrlimit, Resource};

    let is_limited = |resource| getrlimit(resource).current.is_some();
    if is_limited(Resource::As) || is_limited(Resource::Data) {
        // SAFETY: these only set options, and no other thread has started.
        unsafe {
            libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_arena_reserve, 0);
            #[cfg(target_env = "gnu")]
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

/// mimalloc's `no_thp` feature keeps its heap off huge pages by turning them off for the whole
/// process. But the solvers' large arrays need them, and the programs that foxen runs would inherit
/// the ban. So this narrows the ban to what is mapped so far. On a system whose huge pages are set
/// to `always`, the ban saves up to 10 MiB.
#[cfg(target_os = "linux")]
fn keep_huge_pages_for_the_solvers() {
    // The first allocation maps the heap.
    drop(std::hint::black_box(Box::new(0u8)));

    let all_user_addresses = 1 << (usize::BITS - 1);
    // SAFETY: this advice changes no memory's contents or access, and skips what is unmapped.
    unsafe {
        libc::madvise(
            std::ptr::null_mut(),
            all_user_addresses,
            libc::MADV_NOHUGEPAGE,
        )
    };
    let _ = rustix::thread::disable_transparent_huge_pages(false);
}
