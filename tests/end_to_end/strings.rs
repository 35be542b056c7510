//! Exports for translators and voice actors, and playing a translation.

use crate::{command::Folder, support::*};
use greenroom::{Direction, Input, Outputs, Scenario, Story};
use greenroom_strings as strings;
use std::collections::BTreeSet;

fn rows(csv: &str) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().map(Into::into).collect()).collect()
}

const HAZARDS: &str = r#"<character name="ann" label="@ann" plan="p(me)"/>
    <action name="a" roles="me:character"><line by="me">=1+1</line><line>- Yes, "sir"; no.</line><line>'+44</line></action>
    <plan name="p" roles="me:character"><do action="a(me)"/></plan>"#;

#[test]
fn no_exported_cell_is_a_formula_and_each_reads_back_as_it_was() {
    let folder = Folder::with(&[("scenario.xml", &wrap(HAZARDS))]);
    assert_eq!(folder.run(&["strings", ".", "--output", "out.csv"]), (0, "".into(), "".into()));
    assert_eq!(folder.run(&["strings", ".", "--output", "out.csv"]).0, 2);
    let (file, voice) = (folder.read("out.csv"), folder.run(&["strings", ".", "--voice"]).1);
    assert!(file.starts_with('\u{feff}') && !voice.starts_with('\u{feff}'));
    let cells: Vec<String> =
        [&file, &voice].into_iter().flat_map(|it| rows(it)).flatten().collect();
    assert!(cells.contains(&"'=1+1".into()) && cells.contains(&"'@ann".into()));
    assert!(cells.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    let again = play_with_files(
        &format!(r#"{HAZARDS}<strings file="out.csv"/>"#),
        &[("out.csv", &file)],
        &[],
    );
    assert_eq!(again.lines(), ["=1+1", "- Yes, \"sir\"; no.", "'+44"]);
}

#[test]
fn ids_outlast_edits_to_other_lines() {
    let id = |body: &str| {
        rows(&strings::table(scenario(body).as_ref()).csv)
            .into_iter()
            .find(|row| row[3] == "'=1+1")
            .unwrap()
            .remove(0)
    };
    assert_eq!(
        id(HAZARDS),
        id(&HAZARDS.replace("<line by", "<line>First.</line><line by").replace("sir", "madam"))
    );
}

/// Every export, with each translation marked, is a translation that leaves nothing out.
#[test]
fn a_whole_translation_changes_every_word_and_nothing_else() {
    for name in ["mutiny", "sitcom", "customs"] {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(["id", "form", "style", "translation"]).unwrap();
        for row in rows(&strings::table(Scenario::stock(name).unwrap().as_ref()).csv) {
            table.write_record([&row[0], &row[1], &row[2], &format!("{}§", row[3])]).unwrap();
        }
        let table = table.into_inner().unwrap();
        let read = |path: &str| match std::fs::read_to_string(format!(
            "{}/scenarios/{name}/{path}",
            env!("CARGO_MANIFEST_DIR")
        )) {
            Ok(text) if path == "scenario.xml" => Some(
                text.replace("</scenario>", r#"<strings file="de.csv" language="de"/></scenario>"#)
                    .into(),
            ),
            other => Some(other.map_or(table.clone(), Into::into)),
        };
        let own = Scenario::from_files("scenario.xml", read).unwrap();
        let german = own.in_language("de").unwrap();
        assert_eq!(
            (own.warnings(), strings::table(german.as_ref()).untranslated),
            (None, 0),
            "{name}"
        );
        let [mut first, mut second] = [&own, &german].map(|scenario| play_seed(scenario, 2, &[]));
        assert!(
            second.lines().len() > 3 && second.lines().iter().all(|line| line.ends_with('§')),
            "{:?}",
            second.lines()
        );
        first
            .entries
            .iter_mut()
            .chain(&mut second.entries)
            .for_each(|entry| (entry["text"], entry["why"]) = (0.into(), 0.into()));
        assert_eq!(
            (first.entries, first.story.save().unwrap()),
            (second.entries, second.story.save().unwrap())
        );
    }
}

#[test]
fn the_stock_translation_is_whole_and_its_recording_replays() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&["strings", "elevenses", "--language", "fr"]).2, "");
    let (code, play, _) =
        folder.run(&["run", "elevenses", "--seed", "3", "--language", "fr", "--record", "r"]);
    assert_mentions(
        &play,
        &[
            "LA PAUSE DE ONZE HEURES",
            "INT. LA CUISINE",
            "Il reste 0 biscuit dans",
            "Maud entre",
            "(comptant)",
            "Des miettes",
        ],
    );
    assert_eq!(folder.run(&["replay", "r"]), (code, play, "".into()));
    assert_mentions(&folder.run(&["run", "elevenses", "--seed", "3"]).1, &["There are 0 biscuits"]);
    assert_eq!(folder.run(&["run", "elevenses", "--language", "de"]).0, 2);
}

#[test]
fn the_voice_list_has_what_each_can_say_and_no_more() {
    let body = r#"<property name="posh"/> <character name="ann" plan="p(me)" set="posh = true"/> <character name="bo"/> <character name="cy"/>
        <behavior name="hail" roles="me:character other:character"><fallback>
          <sequence><check when="me.posh"/><line by="me">{Good day|Greetings}, [other].</line></sequence><line by="me">Oi.</line>
        </fallback></behavior>
        <action name="greet" roles="me:character other:character" behavior="hail"/>
        <action name="grunt" roles="me:character"><line by="me">Hm.</line><fails><line by="me">Never.</line></fails></action>
        <action name="unused" roles="me:character"><line by="me">Never.</line></action>
        <plan name="p" roles="me:character"><do action="greet(me, c)" pick="c:character" when="not c.posh"/></plan>
        <reaction for="bo" on="greet" do="grunt(me)"/> <reaction for="cy" on="unused" do="grunt(me)"/>"#;
    let listed: Vec<String> = rows(&strings::voice(scenario(body).as_ref()).unwrap())
        .iter()
        .map(|row| format!("{}: {}", row[0], row[4]))
        .collect();
    assert_eq!(
        listed,
        [
            "ann: Good day, Bo.",
            "ann: Good day, Cy.",
            "ann: Greetings, Bo.",
            "ann: Greetings, Cy.",
            "bo: Hm."
        ]
    );
}

#[test]
fn whatever_is_said_in_a_stock_scenario_is_in_its_voice_list() {
    let (mut random, mut out) = (Random::new(8), Outputs::new());
    for (name, seeds) in [("sitcom", 20), ("bank", 3), ("elevenses", 5), ("customs", 5)] {
        let scenario = Scenario::stock(name).unwrap();
        let listed: BTreeSet<(String, String)> = rows(&strings::voice(scenario.as_ref()).unwrap())
            .into_iter()
            .map(|row| (row[0].clone(), row[1].clone()))
            .collect();
        let mut heard = 0;
        for seed in 0..seeds {
            let mut story = Story::new(&scenario, seed);
            for _ in 0..40 {
                let choices = story.choices();
                let own: Vec<_> = choices
                    .iter()
                    .filter(|it| !it.group.starts_with("Talk") || random.one_in(30))
                    .collect();
                let inputs = Vec::from_iter(
                    (!own.is_empty()).then(|| Input::attempt(&own[random.below(own.len())].act)),
                );
                story.advance(9.0, &inputs, &mut out).unwrap();
                for cue in out.cues(&story) {
                    if let Direction::Say { text, clip, narration, .. } = cue.direction {
                        assert!(
                            listed.contains(&(if narration { "" } else { cue.who }.into(), clip)),
                            "{name}, {}: {text}",
                            cue.who
                        );
                        heard += 1;
                    }
                }
            }
        }
        assert!(heard > 10, "{name}");
    }
}

#[test]
fn the_voice_list_filled_in_times_each_clip_in_any_language() {
    let body = r#"<character name="ann" plan="p(me)"/> <phrase id="x" language="fr">Autre chose.</phrase>
        <action name="a" roles="me:character" takes="0s"><line id="x" by="me">{Hi.|How very nice.}</line></action>
        <plan name="p" roles="me:character"><do action="a(me)"/><do action="a(me)"/></plan>"#;
    let table = strings::voice(scenario(body).as_ref())
        .unwrap()
        .replace("\"Hi.\",\"\"", "\"Hi.\",1")
        .replace("nice.\",\"\"", "nice.\",3");
    let timed =
        with_files(&format!(r#"{body}<lengths file="v.csv"/>"#), &[("v.csv", &table)]).unwrap();
    let episode = play_seed(&timed, 1, &[]);
    assert_eq!(episode.times("a(ann)"), [if episode.lines()[0] == "Hi." { 1.0 } else { 3.0 }, 4.0]);
    assert_eq!(
        play_seed(&timed.in_language("fr").unwrap(), 1, &[]).times("a(ann)"),
        episode.times("a(ann)")
    );
    assert_mentions(&strings::voice(timed.as_ref()).unwrap(), &["\"Hi.\",\"1.000\""]);
}

const OFFICE: &str = r#"<property name="keen"/><character name="ann" label="Ann Lee" pronouns="she" plan="p(me)"/><character name="bo" pronouns="he"/>
    <character name="cy"/><player is="cy" may="pat_down"/>
    <action name="chide_2" roles="me:character other:character"><line id="late" by="me" to="other">Late, [other]?</line><line id="no" by="other">No.</line></action>
    <action name="pat_down" roles="me:character other:character" when="me.keen"><line>Pat.</line></action>
    <action name="fuss" roles="me:character"/>
    <action name="sulk_x" roles="me:character" succeeds="me.keen"><line>Hm.</line></action>
    <plan name="p" roles="me:character"><do action="chide_2(me, bo)"/><do action="sulk_x(me)"/></plan>"#;

#[test]
fn the_table_says_who_speaks_and_has_no_row_that_a_player_would_not_read() {
    let rows = rows(&strings::table(scenario(OFFICE).as_ref()).csv);
    let row = |id: &str| rows.iter().find(|row| row[0] == id).unwrap();
    assert_eq!(
        (&*row("late")[5], &*row("late")[6], &*row("no")[6]),
        ("[other] is who is spoken to", "Ann Lee", "Bo")
    );
    assert_mentions(&row("late")[7], &["said by Ann Lee (she) to Bo (he)", "scenario.xml:3"]);
    assert_mentions(&row("no")[7], &["Written after: “Late, [other]?”"]);
    let acts = rows.iter().filter(|row| row[0].starts_with("action.")).map(|row| &*row[3]);
    assert_eq!(
        Vec::from_iter(acts),
        ["go to [place]", "give [it] to [to]", "pat down [other]", "[me] fusses."]
    );
    let styled = OFFICE.replace(r#"name="bo""#, r#"name="bo" style="curt""#)
        + r#"<phrase id="fuss" style="curt">fret</phrase>"#;
    assert_mentions(
        &strings::table(scenario(&styled).as_ref()).csv,
        &[r#""curt","fret","","","Bo""#],
    );
    assert!(rows.iter().all(|row| row[0] != "thing.world" && !row[7].is_empty()));
}

#[test]
fn check_says_how_much_of_each_translation_is_missing() {
    let more = r#"<phrase id="late" language="de">Spät?</phrase><phrase id="prose.and" language="de">und</phrase>"#;
    let folder = Folder::with(&[("scenario.xml", &wrap(&format!("{OFFICE}{more}")))]);
    let total = rows(&folder.run(&["strings", "."]).1).len();
    assert_mentions(
        &folder.run(&["check", "."]).1,
        &[&format!("de: {} of {total} strings (99%) are not translated", total - 2)],
    );
    assert_mentions(&folder.run(&["check", "elevenses"]).1, &["fr: all "]);
}

#[test]
fn a_failure_is_told_in_the_language_of_the_player() {
    let table = "id,translation\nprose.why_unmet,[who] ne peut pas [what]\naction.pat_down,fouiller [other]\nprose.fails_unnamed,[who] échoue.\n";
    let body = wrap(&format!(r#"{OFFICE}<strings file="fr.csv" language="fr"/>"#));
    let folder = Folder::with(&[("scenario.xml", &body), ("fr.csv", table)]);
    let run = |more: &[&str]| {
        folder.run(&[&["run", ".", "--move", "0s pat_down(cy, bo)"], more].concat()).1
    };
    assert_mentions(
        &run(&["--format", "jsonl"]),
        &[r#""why":"it could not start without \"me.keen\"""#],
    );
    assert_mentions(
        &run(&["--format", "jsonl", "--language", "fr"]),
        &[r#""why":"Cy ne peut pas fouiller Bo""#],
    );
    assert_mentions(&run(&[]), &["Ann Lee tries to sulk x, and fails."]);
    assert_mentions(&run(&["--language", "fr"]), &["Ann Lee échoue."]);
}
