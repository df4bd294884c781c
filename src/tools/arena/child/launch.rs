//! Finding and starting an engine's program so that it cannot outlive the runner.

use std::env::consts::EXE_EXTENSION;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use crate::tools::arena::ending::EngineError;
use crate::tools::arena::spec::Spec;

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
    let with_suffix = |place: PathBuf| [place.clone(), place.with_extension(EXE_EXTENSION)];
    places.into_iter().flat_map(with_suffix).find(|place| place.is_file())
}

/// A program is sought in the engine's folder, then from the runner's, and a bare name on `PATH`.
fn locate(program: &Path, folder: Option<&Path>) -> PathBuf {
    let from_here = (program.components().count() > 1).then(|| program.to_owned());
    let mut places = folder.map(|folder| folder.join(program)).into_iter().chain(from_here);
    let found = places.find(|place| place.is_file());
    found.and_then(|place| std::path::absolute(place).ok()).unwrap_or_else(|| program.to_owned())
}

/// A rebuild during a match unlinks this program's file, but Linux can still start it.
fn own_program() -> PathBuf {
    std::env::current_exe().ok().filter(|path| path.exists()).unwrap_or("/proc/self/exe".into())
}

pub fn explain(spec: &Spec, error: &io::Error) -> String {
    let program = spec.command.as_deref().unwrap_or("damier");
    let hint = match error.kind() {
        ErrorKind::NotFound if program.contains(' ') => "; give each argument as arg=",
        ErrorKind::NotFound if Path::new(program).is_file() && !program.contains('/') => {
            "; a program in this folder needs ./ before its name"
        }
        _ => "",
    };
    format!("cannot start {program}: {error}{hint}")
}

/// An engine's process. Dropping it ends the engine and whatever the engine started.
pub struct Process {
    pub child: Child,
    warden: Option<Child>,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let warden = post_warden(command);
        match command.spawn() {
            Ok(child) => Ok(Self { child, warden }),
            Err(error) => {
                dismiss(warden);
                Err(error)
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        dismiss(self.warden.take());
        let _ = self.child.wait();
    }
}

/// Puts the engine in a process group led by a shell, which kills the group when its stdin closes.
/// That happens however the runner ends, `kill -9` included.
#[cfg(unix)]
fn post_warden(engine: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let warden = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    engine.process_group(warden.id() as i32);
    Some(warden)
}

#[cfg(not(unix))]
fn post_warden(_: &mut Command) -> Option<Child> {
    None
}

fn dismiss(warden: Option<Child>) {
    // Waiting closes its stdin first.
    let _ = warden.map(|mut warden| warden.wait());
}
