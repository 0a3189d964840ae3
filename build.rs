//! Records the compiler, which `foxen bench --json` reports beside its figures.

use std::process::Command;

fn main() {
    let compiler = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(compiler).arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8(version.unwrap_or_default()).unwrap_or_default();
    println!("cargo::rustc-env=FOXEN_TOOLCHAIN={}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
