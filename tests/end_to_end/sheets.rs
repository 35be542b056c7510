//! Tables as spreadsheets save them.

use crate::support::*;
use greenroom::{Error, Outputs, Replay, Scenario, Screenplay, Story, Style};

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
        "sep=;\nCafé, draft 2;;\n;;\nNotes; Text ;ID\nx;\"Well, \"\"olé\"\";  sit down. \n\"; hello \n;;ACT TWO\n\n;- Bye.;BYE;;".into(),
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
    assert_eq!(episode.lines(), ["Well, \"olé\";\nsit down.", "- Bye."]);
    assert_eq!(episode.time("greet(ann)"), 4.5);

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
        (b"key,words\nhello,Hi.", ["no column \"text\"", "key, words"]),
        (b"name,words\nhello,Hi.", ["no header", "\"id\" and \"text\""]),
        (b"id,style,text\nbye,#REF!,Bye.", ["words.csv:2:5", "formula"]),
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
        ("id,text,\nhello,Well, sit down.", "under no heading"),
        ("id,text,note\nhello,Well, sit down.", "the rest of the cell before"),
        ("bye,Bye.\nid,text\nhello,Hi.", "above the header"),
        ("id,text\nann,\"Aunt\nAnn\"", "on one line"),
        ("keys,en\nhello,Hi {name}.", "not a blank that is filled in"),
        ("keys,en\nhello,Hi.\nMENU_QUIT,Quit", "nothing has the id"),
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
    for length in ["3500", "3500.0", "3,500", "3.500", "3 500", "3,500.00", "3.5s"] {
        for heading in ["ms", "Duration (ms)", "length_ms"] {
            assert_eq!(ends(&format!("id;{heading}\nhello;{length}")), 3.5, "{heading} {length}");
        }
    }
    assert_eq!(ends("id,seconds\nhello,0.5"), 2.0, "the animation is still playing");
    assert_eq!(ends("id,seconds\nhello,0.5\ngreet,1"), 1.0);
    assert_eq!(ends("id,speaker,seconds\nhello,,3\nhello,Ann,4"), 4.0);
    for (table, expected) in [
        ("id,seconds\nhello,-1", "not a length"),
        ("id,seconds\nhello,3500", "3500ms"),
        ("id,seconds\nhello,3500.0", "most likely milliseconds"),
        ("id;seconds\nhello;3500,25", "most likely milliseconds"),
        ("id,seconds\nhello,3.5E+03", "most likely milliseconds"),
        ("id,seconds\nhello,3 500", "not a length"),
        ("id,seconds\nhello,1:30:00", "an hour or more"),
        ("id,seconds\nhello,03-May", "not a length"),
        ("id,secs\nhello,3", "no column \"seconds\""),
        ("id,seconds\nhello,1\nhello,2", "another length"),
    ] {
        assert_mentions(
            &with_table(r#"<lengths file="c"/>"#, table.as_bytes()).unwrap_err().to_string(),
            &[expected],
        );
    }
}

fn translated(language: &str, table: &[u8]) -> Result<Scenario, Error> {
    with_table(&format!(r#"<strings file="words" language="{language}"/>"#), table)?
        .in_language(language)
}

#[test]
fn a_language_finds_its_column_however_that_is_headed() {
    for (language, table) in [
        ("pt-BR", "id,text,pt_BR\nhello,Hi.,Oi."),
        ("pt_br", "id,pt-PT,PT-BR,text\nhello,Olá.,Oi.,Hi."),
        ("pt", "id,text,pt_BR,notes,notes\nhello,Hi.,Oi.,a,b"),
        ("pt", "id,text,Portuguese\nhello,Hi.,Oi."),
        ("pt", "Game,pt\nid,text_en,text_pt,notes (pt)\nhello,Hi.,Oi.,a"),
        ("pt", "id,text,en,note\nhello,Oi.,Hi.,a"),
        ("pt", "keys,en,pt,_pt\nhello,Hi.,Oi.,a"),
        ("pt", ",en,pt\nhello,Hi.,Oi."),
        ("pt", "Strings;en;pt\nhello;Hi.;Oi."),
        ("pt", "en,pt\n?,Oi."),
        ("id", "keys,en,id\nhello,Hi.,Oi."),
        ("id", "id,text,id\nhello,Hi.,Oi."),
        ("id", "id,text,translation\nhello,Hi.,Oi."),
        ("de", "Key,Id,German(de)\nhello,81920,Oi."),
        (
            "pt-BR",
            "Key,Id,Shared Comments,English(en),English(en) Comments,Portuguese (Brazil)(pt-BR),Portuguese (Brazil)(pt-BR) Comments\r\n\
             \"hello\",81920,\"a\",\"Hi.\",\"b\",\"Oi.\",\"c\"\r\n",
        ),
    ] {
        let _evidence = Evidence(table);
        let scenario = translated(language, table.as_bytes()).unwrap();
        assert_eq!(scenario.warnings(), None);
        assert!(play_seed(&scenario, 1, &[]).lines().contains(&"Oi."));
    }
}

#[test]
fn the_source_text_is_not_taken_for_a_translation_in_silence() {
    for (table, expected) in [
        ("id,text,de\nhello,Hi.,Tag.", "no column for the language pt-br"),
        ("id,text,pt_PT\nhello,Hi.,Olá.", "its columns are id, text, pt_pt"),
        ("Key,Id,German(de)\nhello,1,Tag.", "no column for the language"),
        (",en,de\nhello,Hi.,Tag.", "no column for the language"),
        ("id,pt-BR,pt_BR\nhello,Oi.,Olá.", "already a column"),
    ] {
        assert_mentions(
            &translated("pt-BR", table.as_bytes()).unwrap_err().to_string(),
            &[expected],
        );
    }
    for (table, expected) in [
        ("id,text,tradução\nhello,Hi.,Oi.", "the column \"tradução\" is not read"),
        ("id,translation,pt-BR\nhello,Tag.,Oi.", "the column \"translation\" is not read"),
    ] {
        let scenario = translated("pt-BR", table.as_bytes()).unwrap();
        assert_mentions(&scenario.warnings().unwrap(), &[expected]);
    }
}

#[test]
fn godots_escapes_contexts_and_plurals_are_not_misread() {
    let table = r#"keys,?context,?plural,en,fr,_Comment
?pluralrule,,,,nplurals=2; plural=(n >= 2);,
hello,menu,,Hi.,Accueil,
hello,,,Hi.,Salut.\nÇa va \"bien\" \\n ?,
bye,,byes,%d bye,%d adieu,
,,,%d byes,%d adieux,
"#;
    let scenario = translated("fr", table.as_bytes()).unwrap();
    assert_eq!(play_seed(&scenario, 1, &[]).lines(), ["Salut.\nÇa va \"bien\" \\n ?", "?"]);
    let warnings = scenario.warnings().unwrap();
    assert_mentions(&warnings, &["another ?context", "words:3:1", "a ?plural", "words:5:1"]);
    assert_eq!(warnings.matches("warning[").count(), 2, "{warnings}");
}

#[test]
fn a_line_break_in_a_cell_reaches_the_line_the_cue_and_the_screenplay() {
    let table = "id,translation\r\nhello,\"今日は \r\n雨です。\r\n\"\r\n";
    let scenario = translated("ja", table.as_bytes()).unwrap();
    let episode = play_seed(&scenario, 1, &[]);
    assert_eq!(episode.lines()[0], "今日は\n雨です。");
    assert_mentions(&episode.cue_texts().join(" "), &["say 今日は\n雨です。 "]);
    for (style, expected) in [
        (Style::Plain, "今日は\n            雨です。\n"),
        (Style::Fountain, "\n今日は\n雨です。\n"),
    ] {
        let (mut story, mut out) = (Story::new(&scenario, 1), Outputs::new());
        let mut screenplay = Screenplay::new(&story, style);
        story.advance(f64::INFINITY, &[], &mut out).unwrap();
        assert_mentions(&screenplay.add(&story, &out), &[expected]);
    }
}

/// Its sheets: "Act 1" has `hello` in two wordings, with their id merged; "Act 2" has `bye` under "traduction";
/// "Act 3" has `leave` and no header; "German" has `hello` under "de"; "Cast" has notes on `ann`.
#[test]
fn a_sheet_that_was_meant_to_be_read_is_read_or_named() {
    let scenario = translated("fr", include_bytes!("../sheets/acts.xlsx")).unwrap();
    let said = |seed| play_seed(&scenario, seed, &[]).lines()[0].to_string();
    let wordings: std::collections::BTreeSet<String> = (1..20).map(said).collect();
    assert_eq!(Vec::from_iter(wordings), ["Bonjour.", "Salut.\nToi."]);
    let warnings = scenario.warnings().unwrap();
    assert_mentions(
        &warnings,
        &[
            "sheet \"Act 1\", row 6, column D",
            "sheet \"Act 2\", row 2, column A",
            "its columns are id, traduction",
            "sheet \"Act 3\", row 1, column B",
            "no header",
        ],
    );
    assert_eq!(warnings.matches("warning[").count(), 3, "{warnings}");
}

/// Its one sheet has, from row 2, a formula that was never worked out, an error, and a date, in both `text` and `seconds`.
#[test]
fn a_cell_whose_value_is_lost_is_refused_by_sheet_row_and_column() {
    for (element, column) in [("strings", "B"), ("lengths", "C")] {
        let table = format!(r#"<{element} file="lost.xlsx"/>"#);
        let error = with_table(&table, include_bytes!("../sheets/lost.xlsx")).unwrap_err();
        for (row, what) in [(2, "no stored value"), (3, "gone wrong"), (4, "a date")] {
            let place = format!("lost.xlsx, sheet \"Lines\", row {row}, column {column}");
            let text = error.to_string();
            let message = text.split("error[").find(|it| it.contains(&place));
            assert_mentions(message.unwrap_or_else(|| panic!("{place}: {text}")), &[what]);
        }
    }
}

#[test]
fn a_translation_that_would_not_be_said_as_it_was_meant_is_warned_of() {
    let warnings = |table: &str| {
        let scenario = with_table(r#"<strings file="de.csv" language="de"/>"#, table.as_bytes());
        scenario.unwrap().warnings().map(|it| it.to_string()).unwrap_or_default()
    };
    for (mistaken, meant, why) in [
        (
            "id,text,translation,note\nhello,Hi.,Hallo.",
            "id,text,translation,note\nhello,?,Hallo.",
            "has been reworded",
        ),
        (
            "id,form,translation\npronoun.she,,sie",
            "id,form,translation\npronoun.she,they,sie",
            "no form",
        ),
        (
            "Key,Id,German(de)\nhello,1,{0:plural:Ei|Eier}",
            "Key,Id,German(de)\nhello,1,{Also: ja|8:30}",
            "Smart String",
        ),
    ] {
        assert_mentions(&warnings(mistaken), &[why, "de.csv:2:"]);
        assert_eq!(warnings(meant), "");
    }
}
