//! Tables as spreadsheets save them.

use crate::support::*;
use greenroom::{Error, Outputs, Replay, Scenario, Story};

const CAFE: &str = r#"<character name="ann" plan="visit(me)"/>
    <action name="greet" roles="me:character"><line id="hello" by="me">?</line></action>
    <action name="leave" roles="me:character"><line id="bye" by="me">?</line></action>
    <plan name="visit" roles="me:character"><do action="greet(me)"/><do action="leave(me)"/></plan>"#;

const LINES: [&str; 2] = ["Well, \"olé\"; sit down.", "- Bye."];

fn with_table(element: &str, table: &[u8]) -> Result<Scenario, Error> {
    Scenario::from_files("scenario.xml", |path| {
        Some(if path == "scenario.xml" {
            wrap(&format!("{CAFE}{element}")).into()
        } else {
            table.into()
        })
    })
}

const STRINGS: &str = r#"<strings file="words.csv"/>"#;

#[test]
fn words_that_a_spreadsheet_has_made_a_time_are_refused() {
    let error = with_table(STRINGS, b"id,text\nhello,(as a time) 3.500").unwrap_err();
    assert_mentions(&error.to_string(), &["a date or a time", "words.csv:2"]);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let plain = "id,text\nhello,\"Well, \"\"olé\"\"; sit down.\"\nbye,- Bye.\n";
    let tabs = "id\ttext\r\nhello\tWell, \"olé\"; sit down.\r\nbye\t'- Bye.\r\n";
    for table in [
        plain.as_bytes().to_vec(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        [0xfeff].into_iter().chain(tabs.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
        "sep=;\nCafé, draft 2;;\n;;\nNotes; Text ;ID\nx;\"Well, \"\"olé\"\";\nsit down. \"; hello \n;;ACT TWO\n\n;- Bye.;BYE;;".into(),
    ] {
        let scenario = with_table(STRINGS, &table).unwrap();
        assert_eq!(play_seed(&scenario, 1, &[]).lines(), LINES, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_legacy_encoding_is_named_and_never_guessed() {
    let table = b"id,text\nhello,Ol\xe9\x85";
    assert_mentions(
        &with_table(STRINGS, table).unwrap_err().to_string(),
        &["not in UTF-8", "encoding=\"windows-1252\""],
    );
    let scenario =
        with_table(r#"<strings file="words.csv" encoding="windows-1252"/>"#, table).unwrap();
    assert_eq!(play_seed(&scenario, 1, &[]).lines()[0], "Olé…");
}

/// LibreOffice saved it. It has a sheet of notes, titles, merged cells, rich text, a formula, and a time.
#[test]
fn a_workbook_gives_its_lines_and_lengths_and_a_recording_keeps_them() {
    let tables = r#"<strings file="words.xlsx"/><lengths file="words.xlsx"/>"#;
    let scenario = with_table(tables, include_bytes!("../sheets/words.xlsx")).unwrap();
    let episode = play_seed(&scenario, 1, &[]);
    assert_eq!((episode.lines(), episode.time("greet(ann)")), (LINES.into(), 4.5));

    let (mut story, mut out) = (Story::new(&scenario, 1), Outputs::new());
    let header = story.begin_recording().unwrap();
    story.advance(60.0, &[], &mut out).unwrap();
    let mut replay = Replay::open((header + &out.recording(&story)).as_bytes()).unwrap();
    while !replay.story().is_over() {
        replay.advance(&mut out).unwrap();
    }
    assert_eq!(replay.departure(), None);
}

#[test]
fn a_table_that_would_be_misread_is_refused_at_its_place() {
    for (table, expected) in [
        (&b"id,text\nhello,Well, sit down."[..], ["words.csv:2:12", "under no heading"]),
        (b"id,text\nhello,\"Well\nbye,Bye.", ["words.csv:2:7", "quotes do not pair"]),
        (b"id,text\nhello,\"Well,\" she said.", ["words.csv:2:7", "quotes do not pair"]),
        (b"id,text\n\n\nhello,\"Hi, [bob].\"", ["words.csv:4:13", "\"bob\""]),
        (b"id,text\nhello,Hi.\n,Hullo.", ["words.csv:3:2", "no id"]),
        (b"id,text\nbye,#NAME?", ["words.csv:2:5", "formula"]),
        (b"id,text,text\nbye,a,b", ["words.csv:1:9", "already a column"]),
        (b"id,text\nhelo,Hi.", ["words.csv:2:1", "did you mean \"hello\""]),
        (b"key,words\nhello,Hi.", ["no header", "\"id\" and \"text\""]),
        (b"", ["no header", "scenario.xml"]),
        (b"\xd0\xcf\x11\xe0", [".xls", "save it as"]),
        (&include_bytes!("../sheets/words.xlsx")[..900], ["not a whole .xlsx", "save it as"]),
    ] {
        assert_mentions(&with_table(STRINGS, table).unwrap_err().to_string(), &expected);
    }
}

#[test]
fn what_is_probably_a_slip_gets_a_warning() {
    for (table, expected) in [
        ("id,form,style,text\nhello,curt,Yo.", "ends before the column \"text\""),
        ("id,styles,text\nhello,curt,Yo.", "did you mean \"style\""),
        ("id,style,text\nhello,curt,Yo.", "nobody has the style"),
        ("id,form,text\ngreet,infinitve,wave", "did you mean \"infinitive\""),
        ("id,text\ngreet,To wave.", "ends in a full stop"),
    ] {
        assert_mentions(
            &with_table(STRINGS, table.as_bytes()).unwrap().warnings().unwrap(),
            &[expected],
        );
    }
}

#[test]
fn a_translation_that_lags_behind_still_plays() {
    let scenario = with_table(
        r#"<strings file="all.csv" language="fr"/>"#,
        b"id,text,de,fr\nhello,Hi.,Tag.,Salut.\nbye,Bye.,Tschau.,\ngone,a,b,c",
    )
    .unwrap();
    assert_mentions(&scenario.warnings().unwrap(), &["nothing has the id \"gone\""]);
    assert_eq!(play_seed(&scenario.in_language("fr").unwrap(), 1, &[]).lines(), ["Salut.", "?"]);
}

#[test]
fn real_lengths_time_the_story() {
    let ends = |table: &str| {
        play_seed(&with_table(r#"<lengths file="clips.csv"/>"#, table.as_bytes()).unwrap(), 1, &[])
            .time("greet(ann)")
    };
    for length in ["3.5", "3,5", "3.5s", "0:03.5", "00:00:03,500", "3500 ms", "3,500ms"] {
        assert_eq!(ends(&format!("id;Duration\nhello;{length}")), 3.5, "{length}");
    }
    assert_eq!(ends("id,seconds\nhello,0.5"), 2.0, "the animation is still playing");
    assert_eq!(ends("id,seconds\nhello,0.5\ngreet,1"), 1.0);
    assert_eq!(ends("id,speaker,seconds\nhello,,3\nhello,Ann,4"), 4.0);
    for (table, expected) in [
        ("id,seconds\nhello,-1", "not a length"),
        ("id,seconds\nhello,3500", "3500ms"),
        ("id,seconds\nhello,1\nhello,2", "another length"),
    ] {
        assert_mentions(
            &with_table(r#"<lengths file="c"/>"#, table.as_bytes()).unwrap_err().to_string(),
            &[expected],
        );
    }
}
