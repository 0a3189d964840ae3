//! C# with no project file, on .NET or on Mono.

use super::set_up::{SetUpContext, Values};
use super::tokens::tokens;
use super::tool::{ask, Installed};
use crate::harness::error::{Error, Result};
use crate::printable::printable;
use serde_json::json;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Command;

/// What a new .NET project imports without a word. The lines below it keep their numbers.
pub(super) const IMPLICIT_USINGS: &str = "using System; using System.Collections.Generic; \
    using System.IO; using System.Linq; using System.Threading; using System.Threading.Tasks;\n\
    #line 1\n";

/// Saves what a project file would stand for, and gives the compiler's path as `CSC`.
pub(super) fn set_up_dotnet(context: &SetUpContext) -> Result<Values> {
    let dotnet = &context.tools[0];
    let sdk = Sdk::of(dotnet).map_err(|said| Error::BrokenTool {
        file: printable(dotnet.path()),
        tool: "dotnet",
        said,
    })?;

    let usings = IMPLICIT_USINGS.replace("using", "global using");
    let version = format!("{}.0.0", sdk.major_version());
    let framework = json!({ "name": "Microsoft.NETCore.App", "version": version });
    let settings = json!({ "runtimeOptions": { "framework": framework } });
    for (name, text) in [
        ("references", sdk.references()),
        ("Usings.cs", usings),
        ("program.runtimeconfig.json", settings.to_string()),
    ] {
        context.workspace.save(name, text.as_bytes())?;
    }

    let compiler = format!("{}/{}/Roslyn/bincore/csc.dll", sdk.folder, sdk.version);
    Ok(Values::from([("CSC", compiler)]))
}

struct Sdk {
    version: String,
    /// The folder that holds every version.
    folder: String,
}

impl Sdk {
    fn of(dotnet: &Installed) -> std::result::Result<Self, String> {
        let wanted = dotnet.version();
        // Each line is like `8.0.408 [/usr/lib/dotnet/sdk]`.
        let listed = ask(&mut Command::new(dotnet.path()), "--list-sdks")?;
        let (version, folder) = listed
            .lines()
            .filter(|line| line.starts_with(wanted))
            .find_map(|line| line.split_once(" ["))
            .ok_or_else(|| format!("it lists no SDK {wanted}"))?;
        Ok(Self {
            version: version.into(),
            folder: folder.trim_end_matches(']').into(),
        })
    }

    fn major_version(&self) -> &str {
        self.version.split('.').next().unwrap_or_default()
    }

    /// The compiler's option for each assembly of the standard library, one to a line.
    fn references(&self) -> String {
        let folder = glob::Pattern::escape(&self.folder);
        let major = self.major_version();
        let pattern =
            format!("{folder}/../packs/Microsoft.NETCore.App.Ref/*/ref/net{major}.0/*.dll");
        let paths = glob::glob(&pattern).into_iter().flatten().flatten();

        // By name, since several patches of one version may be installed.
        let named = paths.map(|path| (path.file_name().map(OsString::from), path));
        BTreeMap::from_iter(named)
            .values()
            .map(|path| format!("-r:\"{}\"\n", path.display()))
            .collect()
    }
}

/// Mono miscompiles `(a[i], a[j]) = (a[j], a[i])`: it assigns before it has read both. It is right
/// when a call makes the tuple.
pub(super) fn with_tuples_made_by_calls(source: &str) -> String {
    let mut text = source.to_owned();
    for marks in tokens(source).windows(3).rev() {
        if marks.iter().map(|mark| mark.as_str()).eq([")", "=", "("]) {
            text.insert_str(marks[2].start(), "System.ValueTuple.Create");
        }
    }
    text
}
