//! Finding and starting an engine's program so that it cannot outlive the runner.

use std::env::consts::EXE_SUFFIX;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use super::warden::Warden;
use crate::arena::ending::EngineError;
use crate::arena::spec::Spec;

/// The command that starts an engine, without its arguments.
pub fn command(spec: &Spec) -> Result<Command, EngineError> {
    let folder = spec.folder.as_deref();
    if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        return Err(EngineError::Fatal(format!("dir={} is not a folder", folder.display())));
    }
    let mut command = Command::new(match &spec.command {
        Some(program) => locate(Path::new(program), folder),
        None => own_program(),
    });
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    Ok(command)
}

/// The file that [`command`] would start, if the runner starts one.
pub fn program_file(spec: &Spec) -> Option<PathBuf> {
    let Some(program) = &spec.command else { return spec.is_damier().then(own_program) };
    let program = locate(Path::new(program), spec.folder.as_deref());
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let is_bare = program.components().count() == 1;
    let places: Vec<_> = match is_bare {
        true => std::env::split_paths(&folders).map(|folder| folder.join(&program)).collect(),
        false => vec![program],
    };
    places.into_iter().flat_map(with_suffix).find(|place| place.is_file())
}

/// On Windows a program's name may leave out `.exe`.
fn with_suffix(place: PathBuf) -> [PathBuf; 2] {
    let mut longer = place.clone().into_os_string();
    longer.push(EXE_SUFFIX);
    [longer.into(), place]
}

/// A program is sought in the engine's folder, then from the runner's, and a bare name on `PATH`.
fn locate(program: &Path, folder: Option<&Path>) -> PathBuf {
    let from_here = (program.components().count() > 1).then(|| program.to_owned());
    let places = folder.map(|folder| folder.join(program)).into_iter().chain(from_here);
    let found = places.flat_map(with_suffix).find(|place| place.is_file());
    found.and_then(|place| std::path::absolute(place).ok()).unwrap_or_else(|| program.to_owned())
}

/// A rebuild during a match unlinks this program's file, but Linux can still start it.
fn own_program() -> PathBuf {
    std::env::current_exe().ok().filter(|path| path.exists()).unwrap_or("/proc/self/exe".into())
}

pub fn explain(spec: &Spec, error: &io::Error) -> String {
    let program = spec.command.as_deref().unwrap_or("damier");
    let is_here = with_suffix(program.into()).iter().any(|place| place.is_file());
    let hint = match error.kind() {
        ErrorKind::NotFound if program.contains(' ') => "; give each argument as arg=",
        ErrorKind::NotFound if is_here && !program.contains(std::path::is_separator) => {
            "; a program in this folder needs ./ before its name"
        }
        _ => "",
    };
    format!("cannot start {program}: {error}{hint}")
}

/// An engine's process. Dropping it ends the engine and whatever the engine started.
pub struct Process {
    pub child: Child,
    _warden: Warden,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Warden::spawn(command).map(|(child, _warden)| Self { child, _warden })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
