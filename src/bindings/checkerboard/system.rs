//! The calls to Windows.

use std::ffi::c_void;
use std::path::PathBuf;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::FreeLibrary;
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar, WideCharToMultiByte};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GetModuleFileNameW, GetModuleHandleExW,
};
use windows_sys::Win32::System::Registry::{
    HKEY_CURRENT_USER, REG_SZ, RRF_RT_REG_SZ, RegGetValueW, RegSetKeyValueW,
};

const MAX_PATH_UNITS: usize = 1 << 15;

fn with_nul(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

fn until_nul(units: &[u16]) -> String {
    String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or_default())
}

/// CheckerBoard's text is in the system's code page.
pub fn decode(bytes: &[u8]) -> String {
    let (mut units, length) = (vec![0; bytes.len()], bytes.len() as i32);
    // SAFETY: both buffers have this length.
    unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, units.as_mut_ptr(), length) };
    until_nul(&units)
}

pub fn encode(text: &str) -> Vec<u8> {
    let units = Vec::from_iter(text.encode_utf16());
    let mut bytes = vec![0; 4 * units.len()];
    let (from, length, room) = (units.as_ptr(), units.len() as i32, bytes.len() as i32);
    // SAFETY: each buffer comes with its length, and the last two arguments may be null.
    let written = unsafe {
        WideCharToMultiByte(CP_ACP, 0, from, length, bytes.as_mut_ptr(), room, null(), null_mut())
    };
    bytes.truncate(written as usize);
    bytes
}

pub fn module_path(module: *mut c_void) -> PathBuf {
    let mut units = vec![0; MAX_PATH_UNITS];
    // SAFETY: the buffer comes with its length.
    unsafe { GetModuleFileNameW(module, units.as_mut_ptr(), units.len() as u32) };
    until_nul(&units).into()
}

/// Keeps a DLL loaded during `work`, even if its host frees it meanwhile.
pub fn keeping_loaded<T>(module: *mut c_void, work: impl FnOnce() -> T) -> T {
    let mut held = null_mut();
    // SAFETY: with this flag the name is any address within a module, as its handle is.
    unsafe { GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, module.cast(), &mut held) };
    let result = work();
    // SAFETY: this gives back the reference that was just taken.
    unsafe { FreeLibrary(held) };
    result
}

/// A text of the current user's.
pub fn read_registry(key: &str, name: &str) -> Option<String> {
    let (key, name, mut units) = (with_nul(key), with_nul(name), [0; 1024]);
    let (key, name, mut room) = (key.as_ptr(), name.as_ptr(), size_of_val(&units) as u32);
    let buffer = units.as_mut_ptr().cast();
    // SAFETY: both names end in a NUL, and the buffer comes with its size.
    let error = unsafe {
        RegGetValueW(HKEY_CURRENT_USER, key, name, RRF_RT_REG_SZ, null_mut(), buffer, &mut room)
    };
    (error == 0).then(|| until_nul(&units))
}

/// Where the registry is locked, a setting lasts until the DLL is unloaded.
pub fn write_registry(key: &str, name: &str, text: &str) {
    let [key, name, text] = [key, name, text].map(with_nul);
    let (data, size) = (text.as_ptr().cast(), size_of_val(&text[..]) as u32);
    // SAFETY: both names end in a NUL, and the data comes with its size.
    unsafe { RegSetKeyValueW(HKEY_CURRENT_USER, key.as_ptr(), name.as_ptr(), REG_SZ, data, size) };
}
