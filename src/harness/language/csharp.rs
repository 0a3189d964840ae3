//! C# with no project file: on .NET as the sites have it, or else on Mono.

use super::tokens::tokens;
use super::tool::{ask, Installed};
use crate::harness::error::{Error, Result};
use crate::harness::workspace::Workspace;
use crate::printable::printable;
use serde_json::json;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Command;

pub(super) const MONO_IS_OLD: &str =
    "Mono knows only C# 7; install the .NET 8 SDK, and foxen builds with that, as the sites do";

/// What a new .NET project imports without a word.
const IMPLICIT_USINGS: &str = "using System; using System.Collections.Generic; using System.IO; \
    using System.Linq; using System.Threading; using System.Threading.Tasks; ";

/// Saves what a project file would stand for, and gives the compiler's path.
pub(super) fn set_up_dotnet(dotnet: &Installed, workspace: &Workspace) -> Result<String> {
    let (version, major) = (
        &dotnet.version,
        dotnet.version.split('.').next().unwrap_or_default(),
    );
    let broken = |said| Error::BrokenTool {
        file: printable(&dotnet.path),
        tool: "dotnet",
        said,
    };
    // Each line is like `8.0.408 [/usr/lib/dotnet/sdk]`.
    let sdks = ask(&mut Command::new(&dotnet.path), "--list-sdks").map_err(broken)?;
    let sdk = sdks
        .lines()
        .find_map(|line| line.split_once(" [").filter(|_| line.starts_with(version)));
    let (name, folder) = sdk.ok_or_else(|| broken(format!("it lists no SDK {version}")))?;
    let folder = folder.trim_end_matches(']');
    let packs = format!(
        "{}/../packs/Microsoft.NETCore.App.Ref",
        glob::Pattern::escape(folder)
    );
    let assemblies = glob::glob(&format!("{packs}/*/ref/net{major}.0/*.dll"));
    // By name, since several patches of one version may be installed.
    let assemblies = assemblies.into_iter().flatten().flatten();
    let assemblies =
        BTreeMap::from_iter(assemblies.map(|path| (path.file_name().map(OsString::from), path)));
    let references = assemblies
        .values()
        .map(|path| format!("-r:\"{}\"\n", path.display()));
    workspace.save("references", String::from_iter(references).as_bytes())?;
    workspace.save(
        "Usings.cs",
        IMPLICIT_USINGS.replace("using", "global using").as_bytes(),
    )?;
    let framework = json!({ "name": "Microsoft.NETCore.App", "version": format!("{major}.0.0") });
    let settings = json!({ "runtimeOptions": { "framework": framework } });
    workspace.save(
        "program.runtimeconfig.json",
        settings.to_string().as_bytes(),
    )?;
    Ok(format!("{folder}/{name}/Roslyn/bincore/csc.dll"))
}

/// The source, and the same after the implicit `using`s.
///
/// mcs miscompiles `(a[i], a[j]) = (a[j], a[i])`: it assigns before it has read both. It is right
/// when a call makes the tuple, so both drafts have that one change.
pub(super) fn drafts_for_mono(source: &str) -> [String; 2] {
    let mut text = source.to_owned();
    for marks in tokens(source).windows(3).rev() {
        if marks.iter().map(|mark| mark.as_str()).eq([")", "=", "("]) {
            text.insert_str(marks[2].start(), "System.ValueTuple.Create");
        }
    }
    [text.clone(), IMPLICIT_USINGS.to_owned() + &text]
}
