//! The keyboard during a search, when the line editor is not listening.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::os::interrupt::{self, Catch};

static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Keyboard(());

impl Keyboard {
    /// From now on Ctrl-C does not end the program.
    pub fn new() -> Self {
        interrupt::on(Catch::CtrlC, || WAS_INTERRUPTED.store(true, Relaxed));
        Self(())
    }

    /// Whether Ctrl-C was pressed since the last call.
    pub fn take_interrupt(&self) -> bool {
        WAS_INTERRUPTED.swap(false, Relaxed)
    }

    /// A line that has been typed in full, without waiting for one. Ctrl-D reads as `quit`.
    pub fn typed_line(&self) -> Option<String> {
        if !has_line() {
            return None;
        }
        // A terminal hands over a line at a time, so none stays behind in the buffer.
        let mut input = std::io::stdin().lock();
        let line = std::io::BufRead::fill_buf(&mut input).ok()?.to_vec();
        std::io::BufRead::consume(&mut input, line.len());
        Some(if line.is_empty() { "quit".into() } else { String::from_utf8_lossy(&line).into() })
    }
}

#[cfg(unix)]
fn has_line() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let stdin = std::io::stdin();
    let at_once = Timespec { tv_sec: 0, tv_nsec: 0 };
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&at_once)).is_ok_and(|ready| ready > 0)
}

/// The console keeps single keys until it is asked for a line, so this looks for Enter among them.
#[cfg(windows)]
fn has_line() -> bool {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{INPUT_RECORD, KEY_EVENT, PeekConsoleInputW};

    let (mut events, mut count) = ([INPUT_RECORD::default(); 1024], 0);
    let (stdin, room) = (std::io::stdin().as_raw_handle(), events.len() as u32);
    // SAFETY: `events` has that much room.
    unsafe { PeekConsoleInputW(stdin, events.as_mut_ptr(), room, &mut count) };
    events.iter().take(count as usize).filter(|it| u32::from(it.EventType) == KEY_EVENT).any(|it| {
        // SAFETY: the event is a key's, and was read as UTF-16.
        unsafe { it.Event.KeyEvent.bKeyDown != 0 && it.Event.KeyEvent.uChar.UnicodeChar == 0x0d }
    })
}
