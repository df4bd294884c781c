//! The command that starts an engine, and the file that holds its code.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::arena::ending::EngineError;
use crate::arena::spec::Spec;
use crate::os::process::locate;
use crate::text::{printable, printable_path};

static OWN_COMMAND: OnceLock<OwnCommand> = OnceLock::new();

/// How to start Damier again as a child process, as `damier match` does for an engine without
/// `cmd=`. The default is the current executable, which will not do inside an interpreter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnCommand {
    /// The executable, such as the Python interpreter.
    pub program: PathBuf,
    /// What goes before Damier's own arguments, such as `-m damier`.
    pub arguments: Vec<OsString>,
    /// The file that holds Damier's code. A resumed match knows the build by its hash.
    pub code: PathBuf,
}

impl Default for OwnCommand {
    fn default() -> Self {
        // A rebuild during a match unlinks the executable, but Linux can still start it.
        let executable = std::env::current_exe().ok().filter(|path| path.exists());
        let program = executable.unwrap_or("/proc/self/exe".into());
        Self { code: program.clone(), program, arguments: Vec::new() }
    }
}

impl OwnCommand {
    /// Takes the place of the default for the rest of the process. Only the first call counts.
    pub(crate) fn install(self) {
        OWN_COMMAND.get_or_init(|| self);
    }

    fn current() -> Self {
        OWN_COMMAND.get().cloned().unwrap_or_default()
    }
}

/// The command that starts an engine, without the arguments of its SPEC.
pub fn command(spec: &Spec) -> Result<Command, EngineError> {
    let folder = spec.folder.as_deref();
    if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        return Err(EngineError::Fatal(format!("dir={} is not a folder", printable_path(folder))));
    }
    let (program, arguments) = match &spec.command {
        // A program that is not found is still tried, so that the system names the cause.
        Some(name) => (program_file(spec).unwrap_or_else(|| name.into()), Vec::new()),
        None => {
            let own = OwnCommand::current();
            (own.program, own.arguments)
        }
    };
    let mut command = Command::new(program);
    command.args(arguments);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    Ok(command)
}

/// The file that holds the engine's code, if the runner starts the engine.
pub fn program_file(spec: &Spec) -> Option<PathBuf> {
    match &spec.command {
        Some(name) => locate(Path::new(name), spec.folder.as_deref()),
        None => spec.is_damier().then(|| OwnCommand::current().code),
    }
}

/// Why the engine did not start, with a hint for the common mistakes.
pub fn explain(spec: &Spec, error: &io::Error) -> String {
    let program = spec.command.as_deref().unwrap_or("damier");
    let here = Path::new(".");
    let is_here = here.join(program).is_file() || locate(Path::new(program), Some(here)).is_some();
    let hint = match error.kind() {
        ErrorKind::NotFound if program.contains(' ') => "; give each argument as arg=",
        ErrorKind::NotFound if is_here && !program.contains(std::path::is_separator) => {
            "; a program in this folder needs ./ before its name"
        }
        _ => "",
    };
    format!("cannot start {}: {error}{hint}", printable(program))
}
