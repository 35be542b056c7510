//! What the page needs in order to dress the set, and the glTF files that the scenario names.

use crate::WatchedFiles;
use greenroom_bridge::Page;
use greenroom_runtime::{
    Story,
    compiled::{Likeness, Wearer},
};
use greenroom_script::read_up_to;
use greenroom_syntax::encoding::decode;
use greenroom_world::{Family, Thing, limits};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};
use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    path::{Component, Path},
};

/// No other file is served. Each has an address that only a peer who has been let in can know.
#[derive(Default)]
pub(crate) struct ModelAssets {
    secret: RandomState,
    files: BTreeMap<String, String>,
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

/// The buffers and images that a model keeps in other files.
fn parts_of(model: &[u8]) -> Result<Vec<String>, String> {
    // A .glb has a header of 20 bytes, and then the same JSON.
    let text = (!model.starts_with(b"glTF")).then(|| decode(model, None).text);
    let json = text.as_ref().map_or(model.get(20..).unwrap_or_default(), |it| it.as_bytes());
    let first = serde_json::Deserializer::from_slice(json).into_iter::<Value>().next();
    let root =
        first.and_then(Result::ok).filter(|it| it["asset"].is_object()).ok_or("it is not glTF")?;
    let parts = ["buffers", "images"].into_iter().filter_map(|it| root[it].as_array()).flatten();
    let parts = parts.filter_map(|it| it["uri"].as_str()).filter(|it| !it.starts_with("data:"));
    let within = |uri: &str| {
        let (part, is_down) =
            (decoded(uri), |it| matches!(it, Component::Normal(_) | Component::CurDir));
        match !part.contains(':') && Path::new(&part).components().all(is_down) {
            true => Ok(part.trim_start_matches("./").into()),
            false => Err(format!("{part} is outside its folder; export it as one .glb")),
        }
    };
    parts.map(within).collect()
}

fn read(path: &str, watched: &WatchedFiles) -> Result<Vec<u8>, String> {
    watched.watch(path);
    match read_up_to(path, limits::MODEL_BYTES)? {
        bytes if bytes.len() > limits::MODEL_BYTES => {
            Err(format!("it is past the limit of {} bytes", limits::MODEL_BYTES))
        }
        bytes => Ok(bytes),
    }
}

impl ModelAssets {
    /// Gives its address, which changes when it does.
    fn hang(&mut self, path: &str, watched: &WatchedFiles) -> Result<String, String> {
        let (model, mut files) =
            (read(path, watched)?, vec![("model".to_string(), path.to_string())]);
        let mut marks = vec![self.secret.hash_one(&model)];
        for part in parts_of(&model)? {
            let own = Path::new(path).with_file_name(&part).to_string_lossy().into_owned();
            marks.push(
                self.secret.hash_one(read(&own, watched).map_err(|why| format!("{part}: {why}"))?),
            );
            files.push((part, own));
        }
        let folder = format!("/models/{:016x}/", self.secret.hash_one((path, marks)));
        self.files.extend(files.into_iter().map(|(name, path)| (folder.clone() + &name, path)));
        Ok(folder + "model")
    }

    pub(crate) fn page(&self, address: &str) -> Option<Page> {
        let bytes = read_up_to(self.files.get(&decoded(address))?, limits::MODEL_BYTES).ok()?;
        Some(Page { media_type: "application/octet-stream", bytes: bytes.into() })
    }

    pub(crate) fn set(&mut self, story: &Story, watched: &WatchedFiles) -> Value {
        let (compiled, world) = (story.scenario().compiled(), story.world());
        let model = &compiled.model;
        self.files.clear();
        let describe = |Likeness { file, shape, colour, scale, turn, origin, .. }: &Likeness| {
            let hung = file
                .as_ref()
                .map(|it| self.hang(it, watched).map_err(|why| format!("cannot show {it}: {why}")));
            let (url, problem) = (hung.clone().and_then(Result::ok), hung.and_then(Result::err));
            json!({"url": url, "problem": problem, "shape": shape, "colour": colour, "scale": scale, "turn": turn, "at": origin.to_string()})
        };
        let models = Value::from_iter(compiled.likenesses.iter().map(describe));
        let about = |thing: Thing| {
            let def = world.def(thing);
            let kinds = || model.schema.lineage(def.kind);
            // The nearest comes first, and of those the last that was written.
            let mut wearers = [Wearer::Thing(thing), Wearer::Crowd(def.part)]
                .into_iter()
                .chain(kinds().map(Wearer::Kind));
            let about = json!({
                "kinds": Value::from_iter(kinds().map(|it| &*model.schema.kind(it).name)),
                "crowd": def.in_crowd,
                "pronoun": &*model.pronouns[def.pronouns as usize].forms[0],
                "model": wearers.find_map(|it| compiled.likenesses.iter().rposition(|own| own.wearers.contains(&it))),
            });
            (def.name.to_string(), about)
        };
        let is_seen = |it: &Thing| {
            !world.roster().is_forgotten(*it)
                && !matches!(world.def(*it).family, Family::Thing | Family::World)
        };
        json!({"models": models, "things": Map::from_iter(world.roster().things().filter(is_seen).map(about))})
    }
}
