use super::*;
use serde_json::{Value, json};
use std::{fs, ptr};

const HELLO: &str = r#"{"type":"hello","protocol":1,"clock":"lockstep"}"#;

struct Game(*mut GreenroomStory);

impl Game {
    fn of(scenario: &CStr, language: Option<&CStr>) -> Self {
        Self(unsafe {
            greenroom_new(scenario.as_ptr(), 3, language.map_or(ptr::null(), CStr::as_ptr))
        })
    }

    fn add(&self, path: &CStr, text: &str) -> bool {
        unsafe { greenroom_add_file(self.0, path.as_ptr(), text.as_ptr().cast(), text.len()) }
    }

    fn write(&self, text: &[u8]) -> usize {
        unsafe { greenroom_write(self.0, text.as_ptr().cast(), text.len()) }
    }

    fn read(&self) -> Vec<Value> {
        let (mut all, mut part) = (Vec::new(), [0u8; 777]);
        while let count @ 1.. =
            unsafe { greenroom_read(self.0, part.as_mut_ptr().cast(), part.len()) }
        {
            all.extend(&part[..count]);
        }
        serde_json::Deserializer::from_slice(&all).into_iter().map(Result::unwrap).collect()
    }

    fn send(&self, message: impl ToString) -> Vec<Value> {
        self.write((message.to_string() + "\n").as_bytes());
        self.read()
    }

    fn is_open(&self) -> bool {
        unsafe { greenroom_is_open(self.0) }
    }

    /// The fatal error that a hello gets.
    fn refusal(&self) -> String {
        let heard = self.send(HELLO);
        assert_eq!((heard.len(), &heard[0]["fatal"], self.is_open()), (1, &json!(true), false));
        heard[0]["message"].as_str().unwrap().into()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        unsafe { greenroom_free(self.0) }
    }
}

#[test]
fn the_header_is_the_one_that_the_source_gives() {
    let (folder, mut made) = (env!("CARGO_MANIFEST_DIR"), Vec::new());
    let builder =
        cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(folder));
    builder.with_src(format!("{folder}/src/lib.rs")).generate().unwrap().write(&mut made);
    for header in
        ["greenroom.h", "../clients/unreal/Greenroom/Source/ThirdParty/greenroom/greenroom.h"]
    {
        let path = format!("{folder}/{header}");
        if std::env::var_os("GREENROOM_REWRITE").is_some() {
            fs::write(&path, &made).unwrap();
        }
        assert!(
            fs::read(&path).unwrap() == made,
            "run this test with GREENROOM_REWRITE=1 to remake {header}"
        );
    }
}

#[test]
fn it_tells_the_librarys_story_and_goes_on_after_the_end() {
    let mut story = greenroom::Story::new(&greenroom::Scenario::stock("sitcom").unwrap(), 3);
    let mut out = greenroom::Outputs::new();
    story.advance(1e4, &[], &mut out).unwrap();
    let told: Vec<Value> = out.entries(&story).map(|it| it.to_string().parse().unwrap()).collect();

    let game = Game::of(c"stock:sitcom", None);
    assert_eq!(game.send(HELLO)[0]["type"], "welcome");
    let heard = game.send(json!({"type": "tick", "dt": 1e4}));
    assert_eq!(Vec::from_iter(heard.iter().filter_map(|it| it.get("entry").cloned())), told);
    assert_eq!(game.send(json!({"type": "restart", "seed": 4}))[0]["seed"], 4);
    game.send(json!({"type": "bye"}));
    assert_eq!((game.is_open(), game.write(b"{}\n")), (false, 0));
}

#[test]
fn files_can_come_from_the_games_assets_in_any_language() {
    let game = Game::of(c"tales/scenario.xml", Some(c"fr"));
    assert!(
        game.add(c"tales/scenario.xml", include_str!("../../../scenarios/elevenses/scenario.xml"))
    );
    assert!(game.add(c"tales\\fr.csv", include_str!("../../../scenarios/elevenses/fr.csv")));
    let (french, english) = (game.send(HELLO), Game::of(c"stock:elevenses", None).send(HELLO));
    assert_eq!(french, Game::of(c"stock:elevenses", Some(c"fr")).send(HELLO));
    assert_ne!(french, english);
    assert!(!game.add(c"late.xml", ""));
}

#[test]
fn what_cannot_be_loaded_is_a_fatal_error_with_its_place() {
    assert!(Game::of(c"stock:sitcon", None).refusal().contains("sitcom"));
    assert!(Game::of(c"stock:dinner", Some(c"xx")).refusal().contains("xx"));
    assert!(Game::of(c"dinner", None).refusal().contains("no such file"));
    assert!(Game::of(c"\xff", None).refusal().contains("UTF-8"));
    let game = Game::of(c"a.xml", None);
    game.add(c"a.xml", "<scenario format=\"1\">\n<plase/></scenario>");
    assert!(game.refusal().contains("a.xml:2:"));
}

#[test]
fn a_panic_is_a_fatal_error_and_goes_no_further() {
    let game = Game::of(c"stock:dinner", None);
    let channel = Channel::open(|| panic!("no {}", game.0.is_null()), 1, "");
    unsafe { with(game.0, |it| *it = GreenroomStory { order: None, channel }) };
    assert_eq!(game.refusal(), "Greenroom has a bug, and has stopped: no false");
}

#[test]
fn a_game_that_never_reads_is_made_to_wait_and_loses_nothing() {
    let game = Game::of(c"stock:dinner", None);
    game.send(HELLO);
    let save = b"{\"type\":\"save\"}\n";
    let saves = save.repeat(100_000);
    let taken = game.write(&saves);
    assert!(taken < saves.len() / 4);
    assert_eq!(game.read().len(), taken / save.len());
}

#[test]
fn null_does_no_harm() {
    assert_eq!(
        unsafe { CStr::from_ptr(greenroom_version()) }.to_str(),
        Ok(env!("CARGO_PKG_VERSION"))
    );
    let (nothing, none) = (ptr::null_mut(), ptr::null());
    unsafe {
        assert_eq!(
            (greenroom_write(nothing, none, 9), greenroom_read(nothing, ptr::null_mut(), 9)),
            (0, 0)
        );
        assert!(!greenroom_is_open(nothing) && !greenroom_add_file(nothing, none, none, 9));
        greenroom_free(nothing);
        let game = Game(greenroom_new(none, 1, none));
        assert_eq!(
            (greenroom_write(game.0, none, 9), greenroom_read(game.0, ptr::null_mut(), 9)),
            (0, 0)
        );
        game.refusal();
    }
}
