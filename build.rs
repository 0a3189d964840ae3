//! For the command: makes the bundles' modules, and records the compiler, which `foxen bench --json`
//! reports beside its figures. The library alone needs neither.

#[cfg(feature = "cli")]
#[path = "src/bundle/compact.rs"]
mod compact;
#[cfg(feature = "cli")]
#[path = "src/bundle/prune.rs"]
mod prune;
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

    const PUZZLES: [&str; 3] = ["fox", "ball", "quest"];
    /// Longer modules are shortened, or `main` would take them past DMOJ's 65,536 characters.
    const MOST_WITH_COMMENTS: usize = 64_000;

    println!("cargo::rerun-if-changed=src/solve");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let read = |path: &str| fs::read_to_string(format!("src/{path}")).ok();
    for puzzle in PUZZLES {
        let mut modules = select::select(&read, "solve", puzzle, &PUZZLES);
        if modules.len() > MOST_WITH_COMMENTS {
            modules = compact::compact(&prune::prune(&modules));
        }
        fs::write(folder.join(format!("{puzzle}.rs")), modules).expect("OUT_DIR is writable");
    }
}
