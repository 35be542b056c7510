//! The C interface. `greenroom.h` is made from this file, which has all of this library's unsafe code.
#![allow(clippy::missing_safety_doc, reason = "the header states the rules once, for all of them")]

mod order;
#[cfg(test)]
mod tests;

use greenroom_bridge::Channel;
use order::Order;
use std::{
    ffi::{CStr, c_char},
    slice,
};

#[cfg(not(panic = "unwind"))]
compile_error!("a panic that cannot be caught would take the game down with it");

/// One story, and the game's connection to it.
pub struct GreenroomStory {
    /// What is to be loaded at the first write.
    order: Option<Order>,
    channel: Channel,
}

unsafe fn text(pointer: *const c_char) -> Vec<u8> {
    // SAFETY: the caller gives null, or a string that ends.
    if pointer.is_null() {
        Vec::new()
    } else {
        unsafe { CStr::from_ptr(pointer) }.to_bytes().into()
    }
}

unsafe fn bytes<'a>(pointer: *const c_char, count: usize) -> &'a [u8] {
    // SAFETY: the caller gives null, or so many bytes.
    if pointer.is_null() { &[] } else { unsafe { slice::from_raw_parts(pointer.cast(), count) } }
}

unsafe fn with<T: Default>(
    story: *mut GreenroomStory,
    work: impl FnOnce(&mut GreenroomStory) -> T,
) -> T {
    // SAFETY: the caller gives null, or a story that nothing else is using.
    unsafe { story.as_mut() }.map(work).unwrap_or_default()
}

/// The library's release, such as "0.1.0". It is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn greenroom_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Never gives null. `scenario` is a file, a pack, a folder, "stock:" and a name, or the path of a file that will
/// be added. `language` is a translation's code, or null. The scenario is loaded at the first write, and
/// if that fails, the reason is read as a fatal `error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn greenroom_new(
    scenario: *const c_char,
    seed: u64,
    language: *const c_char,
) -> *mut GreenroomStory {
    // SAFETY: as above.
    let (scenario, language) = unsafe { (text(scenario), text(language)) };
    let order = Some(Order { scenario, seed, language, files: Default::default() });
    Box::into_raw(Box::new(GreenroomStory { order, channel: Channel::default() }))
}

/// Supplies a copy of one of the scenario's files, from the game's own assets. Once any is added, the disk
/// is not read. It returns false, and adds nothing, after the first write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn greenroom_add_file(
    story: *mut GreenroomStory,
    path: *const c_char,
    content: *const c_char,
    count: usize,
) -> bool {
    // SAFETY: as above.
    let (path, content) = unsafe { (order::key(&text(path)), bytes(content, count)) };
    let add = |order: &mut Order| order.files.insert(path, content.into());
    // SAFETY: as above.
    unsafe { with(story, |it| it.order.as_mut().map(add).is_some()) }
}

/// Sends what a socket would carry: a `hello`, and then other messages, each ended by a line feed. They are
/// acted on before it returns. It returns how many bytes it took, which is fewer than `count` while much is unread,
/// and 0 once the story is closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn greenroom_write(
    story: *mut GreenroomStory,
    messages: *const c_char,
    count: usize,
) -> usize {
    // SAFETY: as above.
    unsafe {
        with(story, |it| {
            if let Some(order) = it.order.take() {
                it.channel = order.open();
            }
            it.channel.write(bytes(messages, count))
        })
    }
}

/// Copies out up to `room` bytes of Greenroom's messages, and returns how many. Under the free clock, it first
/// plays the story up to now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn greenroom_read(
    story: *mut GreenroomStory,
    into: *mut c_char,
    room: usize,
) -> usize {
    let room = if into.is_null() { 0 } else { room };
    // SAFETY: as above. The room may be uninitialised, so no slice is made of it.
    unsafe {
        with(story, |it| {
            it.channel.read(room, |part| {
                into.copy_from_nonoverlapping(part.as_ptr().cast(), part.len());
                part.len()
            })
        })
    }
}

/// False once all has been read after a `bye` or a fatal `error`. At the story's end it stays open, for `load` and `restart`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn greenroom_is_open(story: *mut GreenroomStory) -> bool {
    // SAFETY: as above.
    unsafe { with(story, |it| it.order.is_some() || it.channel.is_open()) }
}

/// The story must not be used afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn greenroom_free(story: *mut GreenroomStory) {
    if !story.is_null() {
        // SAFETY: it came from `greenroom_new`, and is not used again.
        drop(unsafe { Box::from_raw(story) });
    }
}
