//! The least that a Rust program with foxen's allocator costs to start.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    // Keeps the allocator from being optimised away.
    std::hint::black_box(Box::new(0));
}
