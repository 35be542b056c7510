//! The native part of the Godot add-on: the class `GreenroomEngine`, which compiles stories and plays packs.
//!
//! It carries the bytes of the stage protocol, so the add-on's scripts treat it as they do a socket.

use godot::prelude::*;
use greenroom::Scenario;
use greenroom_bridge::{Channel, guarded};
use greenroom_runtime::pack;
use greenroom_syntax::Diagnostics;

struct Extension;

// SAFETY: this only registers a class.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}

/// One story, and the game's connection to it.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
struct GreenroomEngine {
    channel: Channel,
}

/// What came of compiling a story.
#[derive(Default)]
struct Outcome {
    pack: Vec<u8>,
    problems: VarArray,
    files: PackedStringArray,
}

impl Outcome {
    fn of(name: &str) -> Self {
        let mut outcome = Self::default();
        let scenario =
            name.strip_prefix("stock:").map_or_else(|| Scenario::load(name), Scenario::stock);
        match scenario.and_then(|it| Ok((it.pack()?, it))) {
            Ok((pack, scenario)) => {
                outcome.pack = pack;
                outcome.note(&scenario.as_ref().compiled().warnings);
            }
            Err(error) => match error.diagnostics() {
                Some(diagnostics) => outcome.note(diagnostics),
                None => outcome.add(("", 0, 0), &error.brief(), true),
            },
        }
        outcome
    }

    fn note(&mut self, diagnostics: &Diagnostics) {
        self.files.extend(diagnostics.files().map(|(path, _)| GString::from(path)));
        for remark in diagnostics.remarks() {
            let place = remark.place.map_or(("", 0, 0), |(path, text, bytes)| {
                let before = &text[..bytes.start];
                let column = before.chars().rev().take_while(|&it| it != '\n').count();
                (path, before.matches('\n').count() + 1, column + 1)
            });
            self.add(place, &remark.message, remark.is_error);
        }
    }

    fn add(&mut self, (file, line, column): (&str, usize, usize), message: &str, is_error: bool) {
        let problem = vdict! {
            "file" => file, "line" => line as i64, "column" => column as i64, "message" => message, "is_error" => is_error
        };
        self.problems.push(&problem.to_variant());
    }
}

#[godot_api]
impl GreenroomEngine {
    /// Compiles a file, a folder, or "stock:" and a name. It gives the `pack`, which is empty if there
    /// are errors, the `problems`, and the `files` that were read.
    #[func]
    fn compile(path: GString) -> VarDictionary {
        let Outcome { pack, problems, files } = guarded(|| Outcome::of(&path.to_string()))
            .unwrap_or_else(|why| {
                let mut outcome = Outcome::default();
                outcome.add(("", 0, 0), &why, true);
                outcome
            });
        vdict! { "pack" => &PackedByteArray::from(pack), "problems" => &problems, "files" => &files }
    }

    /// The release whose packs this plays.
    #[func]
    fn version() -> GString {
        pack::release().into()
    }

    /// Begins a story, in place of any other. If it cannot, the reason is read as a fatal `error`.
    #[func]
    fn open(&mut self, pack: PackedByteArray, seed: i64, language: GString) {
        let load = || pack::read("the story", pack.as_slice());
        self.channel = Channel::open(load, seed as u64, &language.to_string());
    }

    /// Acts on messages, and gives how many bytes it took. That is fewer than all while much is unread.
    #[func]
    fn write(&mut self, bytes: PackedByteArray) -> i64 {
        self.channel.write(bytes.as_slice()) as i64
    }

    /// Greenroom's messages so far. Under the free clock, it first plays the story up to now.
    #[func]
    fn read(&mut self) -> PackedByteArray {
        self.channel.read(usize::MAX, |it| it.into())
    }

    /// False once all has been read after a `bye` or a fatal `error`.
    #[func]
    fn is_open(&self) -> bool {
        self.channel.is_open()
    }
}
