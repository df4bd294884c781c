//! Ends an engine and all that it has started: when dropped, and however the runner itself ends.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
pub use group::Warden;
#[cfg(windows)]
pub use job::Warden;

#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use super::*;

    /// A shell that leads the engine's process group, and kills the group when its stdin closes.
    pub struct Warden(Option<Child>);

    impl Warden {
        pub fn spawn(engine: &mut Command) -> io::Result<(Child, Self)> {
            let shell = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn();
            let warden = Self(shell.ok());
            if let Some(shell) = &warden.0 {
                engine.process_group(shell.id() as i32);
            }
            Ok((engine.spawn()?, warden))
        }
    }

    impl Drop for Warden {
        fn drop(&mut self) {
            // Waiting closes its stdin first.
            let _ = self.0.as_mut().map(Child::wait);
        }
    }
}

#[cfg(windows)]
mod job {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
    use std::os::windows::process::CommandExt;
    use std::ptr::null;

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
        JobObjectExtendedLimitInformation, SetInformationJobObject,
    };
    use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

    use super::*;

    // `ResumeThread` would need the main thread's handle, which `Child` does not give.
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: RawHandle) -> i32;
    }

    /// A job object, whose processes Windows kills when its one handle closes.
    pub struct Warden(OwnedHandle);

    impl Warden {
        pub fn spawn(engine: &mut Command) -> io::Result<(Child, Self)> {
            let warden = Self::new()?;
            // It must start nothing before it is in the job. A group of its own keeps Ctrl-C from it.
            let mut child =
                engine.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
            let (job, process) = (warden.0.as_raw_handle(), child.as_raw_handle());
            // SAFETY: `warden` and `child` keep both handles open.
            if unsafe {
                AssignProcessToJobObject(job, process) == 0 || NtResumeProcess(process) < 0
            } {
                let error = io::Error::last_os_error();
                let _ = child.kill();
                return Err(error);
            }
            Ok((child, warden))
        }

        fn new() -> io::Result<Self> {
            // SAFETY: both arguments may be null, and the result is null or a handle that is ours.
            let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            // A crashed engine would otherwise wait behind a dialog.
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            let (handle, limits) = (job.as_raw_handle(), (&raw const limits).cast());
            // SAFETY: the pointer is to a structure of that kind and size.
            match unsafe { SetInformationJobObject(handle, kind, limits, size) } {
                0 => Err(io::Error::last_os_error()),
                _ => Ok(Self(job)),
            }
        }
    }
}
