//! The environment variables that a compiler or a built source file gets.

use std::process::Command;

/// What a tool needs in order to start.
const KEPT_VARIABLES: [&str; 5] = [
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "SYSTEMROOT",
    "USERPROFILE",
];
/// 4 MiB, in hexadecimal. Left alone, .NET lets its garbage grow with the size of the processor's
/// cache, which can cause an MLE.
const DOTNET_YOUNG_HEAP_BYTES: &str = "400000";

/// Removes the user's settings, such as `JAVA_TOOL_OPTIONS`, since they never reach a site.
pub(crate) fn plain_environment(command: &mut Command) -> &mut Command {
    command.env_clear();
    for name in KEPT_VARIABLES {
        if let Some(value) = std::env::var_os(name) {
            command.env(name, value);
        }
    }

    command
        .env("LC_ALL", "C.UTF-8")
        .env("DOTNET_GCgen0size", DOTNET_YOUNG_HEAP_BYTES)
}
