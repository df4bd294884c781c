//! Damier as an engine DLL for CheckerBoard. `docs/checkerboard.md` is its manual.
//!
//! This file is the boundary: it turns the host's pointers into references, and lets no panic out.

#![cfg(windows)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod board;
mod commands;
mod moves;
mod search;
mod settings;
mod state;
mod system;
mod variant;

use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU8, Ordering};
use std::sync::{Once, OnceLock};

use windows_sys::Win32::System::SystemServices::{DLL_PROCESS_ATTACH, DLL_PROCESS_DETACH};

use board::{Board, FullMove};
use search::{Claim, Request};
use state::DllState;

/// Why a call is refused, in words for the user.
type Refusal = Box<dyn std::error::Error>;

/// The size of a reply or a status line, with its NUL.
const TEXT_BYTES: usize = 1024;
/// CheckerBoard has only this much room for most replies, whatever its specification says.
const SHORT_TEXT_BYTES: usize = 250;
/// CheckerBoard adds words of its own to a copy of the status line.
const STATUS_BYTES: usize = 900;

static MODULE: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());
static STATE: OnceLock<DllState> = OnceLock::new();

#[unsafe(no_mangle)]
extern "system" fn DllMain(module: *mut c_void, reason: u32, process_exit: *mut c_void) -> i32 {
    match (reason, STATE.get()) {
        (DLL_PROCESS_ATTACH, _) => MODULE.store(module, Ordering::Relaxed),
        (DLL_PROCESS_DETACH, Some(state)) if process_exit.is_null() => state.free_memory(),
        _ => {}
    }
    1
}

/// Answers a command. It returns 1, or 0 after a refusal.
///
/// # Safety
/// `command` is a C string and `reply` has room for 1,024 bytes, or 250 unless moves are listed.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut c_char) -> i32 {
    if reply.is_null() {
        return 0;
    }
    // SAFETY: the caller's promise.
    let command = if command.is_null() { c"" } else { unsafe { CStr::from_ptr(command) } };
    let command = system::decode(command.to_bytes());
    let answer = guarded(|state| commands::answer(state, &command))
        .or_else(|refusal| commands::fallback(&command).ok_or(refusal));
    let (text, room, is_done) = match answer {
        Ok(text) if text.starts_with(moves::LIST) => (text, TEXT_BYTES, true),
        Ok(text) => (text, SHORT_TEXT_BYTES, true),
        Err(refusal) => (refusal.to_string(), SHORT_TEXT_BYTES, false),
    };
    // SAFETY: the caller's promise.
    write_text(unsafe { std::slice::from_raw_parts(reply.cast(), room) }, &text);
    is_done.into()
}

/// Searches, and plays its move on `board`. After a refusal the board is as it was, `status` has
/// the cause, and the result is "unknown". `chosen` is always written, because CheckerBoard plays it
/// whatever else it is told.
///
/// # Safety
/// Each pointer is null, or valid until the call returns. `status` has room for 1,024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn getmove(
    board: *mut Board,
    colour: i32,
    seconds: f64,
    status: *mut c_char,
    play_now: *const AtomicI32,
    info: u32,
    more_info: u32,
    chosen: *mut FullMove,
) -> Claim {
    let room = if status.is_null() { None } else { Some(STATUS_BYTES) };
    // SAFETY: the caller's promise. The host's other threads use these two meanwhile. The flag is
    // kept only by the search's limits, which end with this call.
    let (status, play_now) = unsafe {
        (room.map(|room| std::slice::from_raw_parts(status.cast(), room)), play_now.as_ref())
    };
    let show = |text: &str| write_text(status.unwrap_or_default(), text);
    // SAFETY: the caller's promise.
    let board = unsafe { board.as_mut() };
    // SAFETY: the caller's promise.
    unsafe { write_move(chosen, board.as_deref().map(FullMove::null).unwrap_or_default()) };
    let play = |state: &DllState| {
        let board = board.ok_or("there is no board")?;
        let request = Request { board, colour, seconds, info, more_info, play_now, show: &show };
        let (mv, claim) = search::run(state, request)?;
        if let Some(mv) = mv {
            mv.play_on(board);
            // SAFETY: the caller's promise.
            unsafe { write_move(chosen, mv) };
        }
        Ok(claim)
    };
    // When its window is closed, CheckerBoard frees its engines and exits, without ending a search.
    let claim = system::keeping_loaded(MODULE.load(Ordering::Relaxed), || guarded(play));
    claim.inspect_err(|refusal| show(&format!("error: {refusal}"))).unwrap_or(Claim::Unknown)
}

/// Returns 1 and fills in `found` if a legal move leads from one square to the other, or else 0.
/// Of several such moves it takes the one with the most victims.
///
/// After a 0, `found` is as it was: CheckerBoard tries every square with one structure, and then
/// plays the move that is left in it.
///
/// # Safety
/// Each pointer is null, or valid until the call returns.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn islegal(
    board: *const Board,
    colour: i32,
    from: i32,
    to: i32,
    found: *mut FullMove,
) -> i32 {
    let mv = guarded(|&DllState { variant, .. }| {
        // SAFETY: the caller's promise.
        let board = unsafe { board.as_ref() }.ok_or("there is no board")?;
        let position = board::read(variant, board, colour)?;
        FullMove::of(variant, board, &position, moves::between(variant, &position, [from, to])?)
    });
    // SAFETY: the caller's promise.
    mv.map(|mv| unsafe { write_move(found, mv) }).is_ok().into()
}

fn guarded<T>(work: impl FnOnce(&DllState) -> Result<T, Refusal>) -> Result<T, Refusal> {
    static SILENCE: Once = Once::new();
    // The hook is this DLL's own. The usual one would print on the host's stderr.
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    let load = || DllState::from_file(&system::module_path(MODULE.load(Ordering::Relaxed)));
    panic::catch_unwind(AssertUnwindSafe(|| work(STATE.get_or_init(load)))).unwrap_or_else(
        |panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(format!("a bug in Damier: {cause}").into())
        },
    )
}

/// Writes as much as fits, from the end, so that a reader always finds a NUL.
fn write_text(buffer: &[AtomicU8], text: &str) {
    let mut bytes = system::encode(text);
    bytes.truncate(buffer.len().saturating_sub(1));
    bytes.push(0);
    buffer.iter().zip(bytes).rev().for_each(|(place, byte)| place.store(byte, Ordering::Release));
}

/// # Safety
/// `place` is null or has room for a move.
unsafe fn write_move(place: *mut FullMove, mv: FullMove) {
    if !place.is_null() {
        // SAFETY: the caller's promise.
        unsafe { place.write(mv) };
    }
}
