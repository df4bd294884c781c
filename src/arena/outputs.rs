//! Refusing outputs that would damage each other, or an input.

use std::path::Path;

use crate::os::files;

/// Refuses a file that is written under one flag and named under another, by whatever path.
pub fn check_distinct(written: &[(&str, Option<&Path>)], read: &[&Path]) -> Result<(), String> {
    let written: Vec<_> = written.iter().filter_map(|&(flag, path)| Some((flag, path?))).collect();
    for (at, &(flag, path)) in written.iter().enumerate() {
        let mut others = written[..at].iter().map(|&(_, path)| path).chain(read.iter().copied());
        if others.any(|other| files::is_same_file(path, other)) {
            let path = path.display();
            return Err(format!("{flag} needs a file of its own, and {path} is in use"));
        }
    }
    Ok(())
}
