//! Ctrl-C, and the other ways in which a user or the system asks the program to end.

use std::io;

/// The signals that a handler takes. The others still end the program at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Catch {
    CtrlC,
    /// Also a request to terminate, and a hang-up.
    AnyEnding,
}

/// From now on, calls `handler` on a thread of its own for each such signal. One that is ignored,
/// as `nohup` or a shell's `&` leaves it, stays so.
pub fn on(signals: Catch, handler: impl FnMut() + Send + 'static) {
    if let Err(error) = install(signals, Box::new(handler)) {
        log::warn!("Ctrl-C will end the program at once: {error}");
    }
}

#[cfg(unix)]
fn install(signals: Catch, mut handler: Box<dyn FnMut() + Send>) -> io::Result<()> {
    let numbers: &[_] = match signals {
        Catch::CtrlC => &[libc::SIGINT],
        Catch::AnyEnding => &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP],
    };
    let mut signals =
        signal_hook::iterator::Signals::new(numbers.iter().filter(|&&number| !is_ignored(number)))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn install(_: Catch, handler: Box<dyn FnMut() + Send>) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
