//! For the command: makes the bundles' modules, and records the compiler, which `foxen bench --json`
//! reports beside its figures. The library alone needs neither.

#[cfg(feature = "cli")]
#[path = "src/bundle/select.rs"]
mod select;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    {
        record_compiler();
        make_bundles();
    }
}

#[cfg(feature = "cli")]
fn record_compiler() {
    let compiler = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = std::process::Command::new(compiler).arg("--version").output();
    let version = output.map(|output| output.stdout).unwrap_or_default();
    println!("cargo::rustc-env=FOXEN_TOOLCHAIN={}", String::from_utf8_lossy(&version).trim());
}

#[cfg(feature = "cli")]
fn make_bundles() {
    use std::{fs, path::PathBuf};

    /// The modules that each puzzle does without.
    const UNUSED: [(&str, &[&str]); 3] = [
        ("fox", &["ball", "quest", "join", "store", "hash", "index", "record"]),
        ("ball", &["fox", "quest", "batch"]),
        ("quest", &["fox", "ball", "count", "moves", "phrase"]),
    ];

    println!("cargo::rerun-if-changed=src/solve");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let read = |path: &str| fs::read_to_string(format!("src/{path}")).ok();
    for (puzzle, unused) in UNUSED {
        let modules = select::select(&read, "solve", unused);
        fs::write(folder.join(format!("{puzzle}.rs")), modules).expect("OUT_DIR is writable");
    }
}
