//! Telling when two names lead to one file.

use std::path::Path;

use same_file::Handle;

use super::is_device;
use super::stdout::is_stdout_pipe;
use super::write::real_path;

/// Refuses an output that is also an input or another output, by whatever path. Each output comes
/// with its flag. The error is one of usage, which `--force` does not lift.
pub fn check_distinct(outputs: &[(&str, Option<&Path>)], inputs: &[&Path]) -> Result<(), String> {
    let outputs = Vec::from_iter(outputs.iter().filter_map(|&(flag, path)| Some((flag, path?))));
    for (at, &(flag, path)) in outputs.iter().enumerate() {
        let is_shared = |other: &Path| {
            is_same_file(path, other) || (is_stdout_pipe(path) && is_stdout_pipe(other))
        };
        let role = match outputs[..at].iter().find(|(_, other)| is_shared(other)) {
            Some((other_flag, _)) => format!("in use for {other_flag}"),
            None if inputs.iter().any(|input| is_same_file(path, input)) => "the input".into(),
            None => continue,
        };
        return Err(format!("{flag} needs a file of its own, and {} is {role}", path.display()));
    }
    Ok(())
}

/// Whether two names lead to one plain file, or will once it is made. `-` is stdin.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a pipe would wait for its writer.
    let handle = |path: &Path| match path.to_str() {
        Some("-") => Handle::stdin().ok(),
        _ if path.is_file() => Handle::from_path(path).ok(),
        _ => None,
    };
    let future = |path: &Path| {
        if is_device(path) || path.exists() { None } else { real_path(path).ok() }
    };
    match handle(one) {
        Some(file) => handle(other) == Some(file),
        None => future(one).is_some_and(|real| future(other) == Some(real)),
    }
}
