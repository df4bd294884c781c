//! Ends a child and all that it has started: when the guard is dropped, and however this process
//! itself ends.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
pub use unix::ProcessGuard;
#[cfg(windows)]
pub use windows::ProcessGuard;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use super::*;

    /// A shell that leads the child's process group, and kills the group when its stdin closes.
    pub struct ProcessGuard(Option<Child>);

    impl ProcessGuard {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let shell = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn();
            let guard = Self(shell.ok());
            if let Some(shell) = &guard.0 {
                command.process_group(shell.id() as i32);
            }
            Ok((command.spawn()?, guard))
        }
    }

    impl Drop for ProcessGuard {
        fn drop(&mut self) {
            // `wait` closes the shell's stdin first.
            let _ = self.0.as_mut().map(Child::wait);
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::io::{AsRawHandle, RawHandle};
    use std::os::windows::process::CommandExt;

    use win32job::{ExtendedLimitInfo, Job};
    use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

    use super::*;

    const SEM_NOGPFAULTERRORBOX: u32 = 2;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetErrorMode(mode: u32) -> u32;
    }

    // `ResumeThread` would need the main thread's handle, which `Child` does not give.
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: RawHandle) -> i32;
    }

    /// A job object, whose processes Windows kills when its one handle closes.
    pub struct ProcessGuard {
        _job: Job,
    }

    impl ProcessGuard {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
                    .map_err(io::Error::other)?;
            // The child inherits this mode. Without it, a crashed child waits behind a dialog.
            SetErrorMode(SEM_NOGPFAULTERRORBOX);
            // The child must start nothing before it is in the job. Its own group keeps Ctrl-C away.
            let mut child =
                command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
            resume_in(&job, &child).inspect_err(|_| _ = child.kill())?;
            Ok((child, Self { _job: job }))
        }
    }

    fn resume_in(job: &Job, child: &Child) -> io::Result<()> {
        job.assign_process(child.as_raw_handle() as isize).map_err(io::Error::other)?;
        // SAFETY: `child` keeps the handle open.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("resuming it failed with {status:#x}"))),
        }
    }
}
