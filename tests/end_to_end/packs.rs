//! Packs: compiled scenarios, which play as their sources do.

use crate::{
    command::Folder,
    support::{Episode, assert_mentions, on_seeds, with_files, wrap},
};
use greenroom::{ErrorKind, Scenario, Story};
use greenroom_runtime::pack::release;
use greenroom_world::{hash_text, mix};
use std::{env, fs, path::Path};

fn unpacked(scenario: &Scenario) -> Scenario {
    Scenario::from_pack(&scenario.pack().unwrap()).unwrap()
}

fn played(story: Story, seconds: f64) -> Episode {
    let mut episode = Episode::new(story);
    episode.advance(seconds).unwrap();
    episode
}

#[test]
fn every_stock_scenario_plays_from_its_pack_as_from_its_source_and_their_saves_pass_both_ways() {
    for name in Scenario::stock_names() {
        let source = Scenario::stock(name).unwrap();
        let language = source.languages().last().unwrap();
        let both = [&source, &unpacked(&source)].map(|it| it.in_language(language).unwrap());
        let [first, second] = both.each_ref().map(|it| played(Story::new(it, 3), 8.0));
        assert_eq!((&first.entries, &first.cues), (&second.entries, &second.cues), "{name}");
        let [first, second] = [(first, &both[1]), (second, &both[0])].map(|(episode, other)| {
            let (story, misfits) = Story::load(other, &episode.story.save().unwrap()).unwrap();
            assert_eq!(misfits, [""; 0], "{name}");
            played(story, 100.0)
        });
        assert_eq!((&first.entries, &first.cues), (&second.entries, &second.cues), "{name}");
        assert_eq!(first.story.save().unwrap(), second.story.save().unwrap(), "{name}");
    }
}

#[test]
fn a_pack_keeps_the_values_on_a_blackboard_the_names_in_any_case_and_the_warnings() {
    let tree = r#"<root BTCPP_format="4"><BehaviorTree ID="t"><Sequence>
        <Script code="n := 2; s := 'two'"/> <Wave times="{n}" style="{s}"/></Sequence></BehaviorTree></root>"#;
    let body = r#"<place name="hall"/> <character name="Zoë" in="hall" plan="p(me)"/> <prop name="lost"/>
        <behavior name="b" roles="me:character" file="t.xml"/> <action name="wave" roles="me:character" behavior="b"/>
        <plan name="p" roles="me:character"><do action="wave(me)"/></plan>"#;
    let source = with_files(body, &[("t.xml", tree)]).unwrap();
    let pack = unpacked(&source);
    let [first, second] = [&source, &pack].map(|it| played(Story::new(it, 1), 60.0));
    assert_mentions(&second.cue_texts().join("\n"), &["times=2", "style=two"]);
    assert_eq!(first.cues, second.cues);
    second.assert_finally("ZOË.place == Hall");
    assert!(pack.warnings().is_some() && pack.warnings() == source.warnings());
}

#[test]
fn a_pack_that_is_damaged_cut_short_or_of_another_release_is_refused_as_that() {
    let pack = Scenario::stock("dinner").unwrap().pack().unwrap();
    let refusal = |bytes: &[u8]| {
        let error = Scenario::from_files("story.pack", |_| Some(bytes.into())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadScenario);
        assert_mentions(&error.to_string(), &["story.pack", "make it again with greenroom pack"]);
        error.to_string()
    };
    on_seeds(200, |dice| {
        let (mut bytes, at) = (pack.clone(), dice.below(pack.len()) >> dice.below(12));
        match dice.below(3) {
            0 => bytes.truncate(at),
            1 => bytes[at] ^= 1 << dice.below(8),
            _ => bytes.insert(at, b'\r'),
        }
        assert_mentions(&refusal(&bytes), &[if at < 15 { "not a pack" } else { "damaged" }]);
    });
    let body = b"\x050.0.9 in a form that is no longer read";
    let stale = [&pack[..15], &crc32fast::hash(body).to_le_bytes(), body].concat();
    assert_mentions(&refusal(&stale), &["was packed by Greenroom 0.0.9", release()]);
}

#[test]
fn every_command_takes_a_pack_which_says_nothing_of_where_it_was_made() {
    let folder = Folder::with(&[("notes.txt", "mine")]);
    assert_eq!(folder.type_in("new private_place --from bank").0, 0);
    let source = folder.path().join("private_place");
    assert_eq!(folder.run(&["pack", source.to_str().unwrap(), "--output", "story.pack"]).0, 0);
    let screenplay = folder.type_in("run private_place");
    fs::remove_dir_all(source).unwrap();
    let pack = fs::read(folder.path().join("story.pack")).unwrap();
    assert!(!String::from_utf8_lossy(&pack).contains("private_place"));
    assert_eq!(folder.type_in("run story.pack --record r.jsonl"), screenplay);
    assert_eq!(folder.type_in("replay r.jsonl").1, screenplay.1);
    for line in [
        "check story.pack",
        "plan story.pack",
        "strings story.pack",
        "lab story.pack",
        "rehearse story.pack --seeds 1..2 --find 'go(_, _)'",
        "pack story.pack --output story.pack",
    ] {
        let (code, _, errors) = folder.type_in(line);
        assert_eq!(code, 0, "{line}: {errors}");
    }
    assert!(fs::read(folder.path().join("story.pack")).unwrap() == pack);
    assert_mentions(&folder.type_in("pack dinner --output notes.txt").2, &["is not a pack"]);
    assert_eq!(folder.read("notes.txt"), "mine");
}

#[test]
fn files_from_outside_the_first_ones_folder_are_packed_too() {
    let read = |path: &str| match path {
        "game/story/main.xml" => {
            Some(wrap(r#"<include file="../set.xml"/><character name="ann" in="hall"/>"#).into())
        }
        "game/set.xml" => Some(br#"<scenario><place name="hall"/></scenario>"#.into()),
        _ => None,
    };
    let once = unpacked(&Scenario::from_files("game/story/main.xml", read).unwrap());
    played(Story::new(&unpacked(&once), 1), 1.0).assert_finally("ann.place == hall");
}

/// Adds a hash of each type under a folder that can be deserialised, without its comments or its layout.
fn add_declarations(path: &Path, hashes: &mut Vec<u64>) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|it| add_declarations(&it.unwrap().path(), hashes));
    }
    let text = fs::read_to_string(path).unwrap();
    let code = String::from_iter(
        text.lines().flat_map(|line| line.split("//").next().unwrap().split_whitespace()),
    );
    for item in
        code.split("#[derive(").filter(|it| it.split(')').next().unwrap().contains("Deserialize"))
    {
        let mut depth = 0;
        let end = item.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0 && matches!(c, '}' | ';')
        });
        hashes.push(hash_text(&item[..end.unwrap_or(item.len())]));
    }
}

/// A pack has no names or types in it, so one of another layout would be misread if it were not refused.
#[test]
fn the_digest_in_a_packs_release_is_generated_from_its_types_and_from_what_the_compiler_makes() {
    let (root, mut hashes) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    for name in ["world", "agents", "narrative", "talk", "syntax", "runtime"] {
        add_declarations(&root.join(name).join("src"), &mut hashes);
    }
    assert!(hashes.len() > 150);
    hashes.sort_unstable();
    for name in Scenario::stock_names() {
        let pack = Scenario::stock(name).unwrap().pack().unwrap();
        // The order of a hash table's entries differs from one processor to another.
        let body = pack[20 + release().len()..].iter();
        hashes.push(body.fold(0, |sum, &byte| mix(1, byte.into()).wrapping_add(sum)));
    }
    let (digest, file) = (
        format!("{:016x}\n", hashes.into_iter().fold(0, mix)),
        root.join("runtime/src/pack/digest"),
    );
    if env::var_os("GREENROOM_REWRITE").is_some() {
        fs::write(&file, &digest).unwrap();
    }
    assert_eq!(fs::read_to_string(file).unwrap(), digest, "run this test with GREENROOM_REWRITE=1");
}
