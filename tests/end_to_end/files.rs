//! Files as editors save them, and files that are wrong.

use crate::support::*;
use greenroom::{Replay, Scenario, Story};
use serde_json::Value;

fn load(bytes: &[u8]) -> Result<Scenario, greenroom::Error> {
    Scenario::from_files("s.xml", |_| Some(bytes.into()))
}

fn journal(bytes: impl AsRef<[u8]>) -> Vec<Value> {
    play_seed(&load(bytes.as_ref()).unwrap(), 3, &[attempt(0.0, "take(player, diary)")]).entries
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.replace("UTF-8", "UTF-16").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn files_as_editors_save_them_read_the_same() {
    let clean = DINNER
        .replace("theo", "théo")
        .replace("Theo", "Théo")
        .replace("Always noodles.", "Always “nouilles” & crêpes…")
        .replace("” & ", "” &amp; ");
    let legacy = |text: &str, name: &str| -> Vec<u8> {
        let byte = |c: char| {
            "…“”"
                .chars()
                .zip([0x85, 0x93, 0x94])
                .find(|(special, _)| *special == c)
                .map_or(c as u8, |(_, byte)| byte)
        };
        text.replace("UTF-8", name).chars().map(byte).collect()
    };
    let variants = [
        ("a byte-order mark", format!("\u{feff}{clean}").into_bytes()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(&clean, u16::to_le_bytes)),
        ("Windows-1252", legacy(&clean, "windows-1252")),
        (
            "Latin-1",
            legacy(
                &clean.replace('“', "&#x201c;").replace('”', "&#8221;").replace('…', "&#8230;"),
                "ISO-8859-1",
            ),
        ),
        ("Latin-1 as Python spells it", legacy(&clean, "latin-1")),
        ("Windows-1252 with a stray hyphen", legacy(&clean, "cp-1252")),
        ("UTF-8 as Python spells it", clean.replace("UTF-8", "utf_8").into()),
        ("UTF-8 that says it is not", clean.replace("UTF-8", "ISO-8859-1").into()),
        ("UTF-8 that says it is UTF-16", clean.replace("UTF-8", "utf-16").into()),
        ("decomposed accents", clean.replace('é', "e\u{301}").into()),
        ("capitals", clean.replace("(théo, ", "(THÉO, ").replace("me.nosy", "Me.NOSY").into()),
        ("comments", clean.replace("Dinner tonight?", "Dinner <!-- or <lunch> -->tonight?").into()),
        ("CDATA", clean.replace("&amp; crêpes", "<![CDATA[& crê]]>pes").into()),
        (
            "entities",
            clean
                .replace("pal != me", "pal != me and 1 &lt; 2")
                .replace("Nina's", "Nina&apos;s")
                .replace("\"théo\"", "\"th&#233;o\"")
                .into(),
        ),
        (
            "its own entities",
            clean
                .replace(
                    "<scenario ",
                    "<!DOCTYPE scenario [<!ENTITY n \"Nina\"><!ENTITY ns '&n;&apos;s'>]><scenario ",
                )
                .replace("Nina's", "&ns;")
                .into(),
        ),
        (
            "single quotes and line breaks",
            clean
                .replace(
                    "=\"me.loves == him and her != me\"",
                    " = 'me.loves == him\n\tand her != me'",
                )
                .into(),
        ),
        ("no declaration", clean.split_once('\n').unwrap().1.into()),
    ];
    let expected = journal(&clean);
    assert!(expected.iter().any(|entry| entry["act"] == "ask_about(théo, mara, nina)"));
    for (name, bytes) in variants {
        assert_eq!(journal(bytes), expected, "{name}");
    }
}

#[test]
fn names_may_be_in_any_script() {
    let xml = DINNER
        .replace("theo", "太郎")
        .replace("knows_taste", "好み")
        .replace("ask_out", "さそう")
        .replace("lounge", "居間");
    let scenario = Scenario::parse(&xml).unwrap();
    assert!(scenario.tests().all(|test| test.run(1..=5).passed()));
    assert_mentions(&play_seed(&scenario, 1, &[]).story(), &["さそう(太郎, nina)"]);
    play(r#"<place name="Straße"/><character name="ΟΔΥΣΣΕΥΣ" in="STRASSE"/>"#, &[])
        .assert_finally("οδυσσευς.place == straße");
}

#[test]
fn anything_else_is_refused_with_its_cause_and_place() {
    let cases = [
        ("<trait name=\"nosy\"/>", "<trate name=\"nosy\"/>", "11:4", "did you mean \"trait\"?"),
        ("bold = 0.9", "bold = 0,9", "26:41", "decimal comma"),
        ("takes=\"6s\"", "takes=\"6,5s\"", "35:67", "decimal comma"),
        ("size=\"6 2\"", "size=\"6 2,5\"", "17:55", "decimal comma"),
        ("cost=\"3\"", "cost=\"max(0,5, 3)\"", "72:98", "decimal comma"),
        ("name=\"hall\"", "name=“hall”", "17:15", "curly quotes"),
        ("name=\"bold\"", "name=\"bold”", "10:20", "curly quotes"),
        ("label=\"the hall\"", "label=\"the hall”", "17:37", "curly quotes"),
        ("under 0.5", "< 0.5", "51:34", "write \"under\""),
        ("him and her", "him && her", "94:35", "raw \"&\""),
        ("me.bold", "me.bld", "75:57", "did you mean \"bold\"?"),
        ("takes=\"6s\"", "takes=\"6\"", "35:67", "a unit"),
        ("jo.place != love.place", "jo.place = love.place", "74:48", "to compare, write =="),
        ("</plan>", "</plans>", "80:3", "<plan> is still open"),
        ("[it], but", "[that], but", "37:34", "nothing here is called \"that\""),
    ];
    for (right, wrong, place, cause) in cases {
        let message = Scenario::parse(&DINNER.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert_mentions(&message, &[&format!("scenario.xml:{place}"), cause]);
    }
}

#[test]
fn an_encoding_is_never_guessed_and_a_recording_needs_none() {
    let bare = r#"<scenario format="1" length="1s"/>"#;
    let refusal = |bytes: &[u8]| load(bytes).unwrap_err().to_string();
    assert_mentions(&refusal(&utf16(bare, u16::to_le_bytes)), &["UTF-16 with no byte-order mark"]);
    let declared = format!("<?xml version='1.0' encoding='latin1'?>{bare}");
    let misspelt = |text: &str| text.replace("latin1", "latin-99").into_bytes();
    assert_mentions(&refusal(&misspelt(&declared)), &["\"latin-99\" is not known", "ISO-8859-1"]);

    let recording = Story::new(&load(declared.as_bytes()).unwrap(), 1).begin_recording().unwrap();
    Replay::open(&misspelt(&recording)).unwrap();
    Replay::open(&utf16(&format!("\u{feff}{recording}"), u16::to_le_bytes)).unwrap();
    Replay::open(&[recording.as_bytes(), b"{\"cut in \xc3"].concat()).unwrap();
    let damaged = Replay::open(&[recording.as_bytes(), b"\"\xe9\"\n"].concat()).unwrap_err();
    assert_mentions(&damaged.to_string(), &["line 2: this is not valid UTF-8"]);
}

#[test]
fn a_file_whose_encoding_is_spelt_another_way_opens_and_so_does_its_recording() {
    for (mark, label, accent) in [
        ("", "latin-1", &b"\xe9"[..]),
        ("", "cp-1252", b"\xe9"),
        ("", "utf_8", "é".as_bytes()),
        ("\u{feff}", "utf-8-sig", "é".as_bytes()),
    ] {
        let head = format!("{mark}<?xml version='1.0' encoding='{label}'?><scenario title='Caf");
        let scenario = load(&[head.as_bytes(), accent, b"' format='1'/>"].concat()).unwrap();
        assert_eq!(scenario.title(), "Café", "{label}");
        let recording = Story::new(&scenario, 1).begin_recording().unwrap();
        Replay::open(recording.as_bytes()).unwrap();
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_with_their_place() {
    let undeclared = [
        b"<scenario format=\"1\">\n  <place name=\"caf\xe9\"/></scenario>".as_slice(),
        b"<scenario format=\"1\">\n  <place name=\"abc\x1b[2J\"/></scenario>",
    ];
    for bytes in undeclared {
        let message = load(bytes).unwrap_err().to_string();
        assert_mentions(&message, &["error[encoding]", "s.xml:2:19"]);
        assert!(!message.contains('\x1b'));
    }
    assert_mentions(&load(b"").unwrap_err().to_string(), &["no elements"]);
    assert_mentions(
        &load(b"<?xml version='1.0' encoding='klingon'?><scenario/>").unwrap_err().to_string(),
        &["\"klingon\" is not known"],
    );
}

#[test]
fn every_error_is_reported_at_once_and_none_brings_others_with_it() {
    let broken = DINNER
        .replace("me.bold", "me.bld")
        .replace("in=\"kitchen\"", "in=\"kichen\"")
        .replace("\"date\"/>", "\"dait\"/>")
        .replace("it:book", "it:buk")
        .replace("icon=", "ikon=");
    let message = Scenario::parse(&broken).unwrap_err().to_string();
    assert_mentions(
        &message,
        &["bold", "kitchen", "date", "book", "icon"]
            .map(|name| format!("did you mean \"{name}\"?"))
            .each_ref()
            .map(String::as_str),
    );
    assert_eq!(message.matches("error[").count(), 5, "{message}");
}

#[test]
fn includes_are_relative_count_once_and_may_not_go_round() {
    let files = |b: &str| {
        let b = b.to_string();
        Scenario::from_files("play/a.xml", move |path| match path {
            "play/a.xml" => {
                Some(wrap(r#"<include file="parts/b.xml"/><include file="set.xml"/>"#).into())
            }
            "play/parts/b.xml" => Some(
                wrap(&format!(
                    r#"<include file="..\set.xml"/><character name="ann" in="hall"/>{b}"#
                ))
                .into(),
            ),
            "play/set.xml" => Some(wrap(r#"<place name="hall"/>"#).into()),
            _ => None,
        })
    };
    play_seed(&files("").unwrap(), 1, &[]).assert_finally("ann.place == hall");
    assert_mentions(
        &files(r#"<include file="./../a.xml"/>"#).unwrap_err().to_string(),
        &["play/a.xml -> play/parts/b.xml -> play/a.xml", "play/parts/b.xml:1:"],
    );
    assert_mentions(
        &files(r#"<include file="c.xml"/>"#).unwrap_err().to_string(),
        &["cannot read play/parts/c.xml", "play/parts/b.xml:1:"],
    );
}

#[test]
fn external_entities_are_never_read_and_internal_ones_cannot_swell_without_end() {
    let read = |path: &str| {
        assert_eq!(path, "s.xml");
        Some(br#"<!DOCTYPE scenario SYSTEM "a.dtd" [<!ENTITY x SYSTEM "secret.txt">]><scenario format="1" title="&x;"/>"#.into())
    };
    assert_mentions(
        &Scenario::from_files("s.xml", read).unwrap_err().to_string(),
        &["external", "never read", "s.xml:1:36"],
    );
    let laughs: String = (1..12)
        .map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10)))
        .collect();
    let bomb = format!(
        r#"<!DOCTYPE scenario [<!ENTITY e0 "ha">{laughs}]><scenario format="1" title="&e11;"/>"#
    );
    assert_mentions(&Scenario::parse(&bomb).unwrap_err().to_string(), &["error[limit]"]);
}

#[test]
fn an_ending_may_have_a_hyphen_and_a_reaction_needs_no_name() {
    let xml = DINNER.replace("\"date\"", "\"first-date\"").replace("name=\"take_the_hint\" ", "");
    let episode = play_seed(&Scenario::parse(&xml).unwrap(), 1, &[]);
    assert_eq!(episode.story.ending(), Some("first-date"));
    assert_eq!(episode.of_type("reacted").next().unwrap()["reaction"], "send_away(_, me)");
    assert_mentions(&refusal(r#"<ending name="the end" when="true"/>"#), &["one word"]);
}
