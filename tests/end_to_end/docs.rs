//! The manual's examples run, and its tables are true.

use crate::support::assert_mentions;
use greenroom::Scenario;

/// The pages whose examples make a scenario.
pub const STORIES: &[&str] = &[
    include_str!("../../README.md"),
    include_str!("../../docs/language.md"),
    include_str!("../../docs/expressions.md"),
    include_str!("../../docs/plans.md"),
    include_str!("../../docs/behaviors.md"),
    include_str!("../../docs/director.md"),
    include_str!("../../docs/pools.md"),
    include_str!("../../docs/mediation.md"),
    include_str!("../../docs/affordances.md"),
    include_str!("../../docs/talk.md"),
    include_str!("../../docs/words.md"),
    include_str!("../../docs/languages.md"),
    include_str!("../../docs/perception.md"),
    include_str!("../../docs/scenes.md"),
    include_str!("../../docs/yarn.md"),
    include_str!("../../docs/sifting.md"),
    include_str!("../../docs/scale.md"),
    include_str!("../../docs/studio.md"),
];

/// The code blocks of a page that are in `language`.
pub fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The one scenario that a page's examples are the parts of.
pub fn page_scenario(page: &str) -> String {
    format!(
        "<scenario format=\"1\">\n{}</scenario>",
        blocks(page, "xml").filter(|block| !block.starts_with("<!--")).collect::<String>()
    )
}

/// The scenario's file of this name. The page's other files each begin with theirs, but for its one of Yarn.
pub fn page_file(page: &str, path: &str) -> Option<Vec<u8>> {
    let other = blocks(page, "xml").find(|block| block.starts_with(&format!("<!-- {path} -->")));
    let table =
        || blocks(page, "csv").find_map(|block| block.strip_prefix(path)?.strip_prefix('\n'));
    let script = blocks(page, "yarn").filter(|_| path.ends_with(".yarn")).collect::<String>();
    other
        .or_else(table)
        .or((!script.is_empty()).then_some(&*script))
        .map(Into::into)
        .or_else(|| (path == "scenario.xml").then(|| page_scenario(page).into()))
}

#[test]
fn each_page_of_the_language_is_a_scenario_that_passes_its_own_tests() {
    for page in STORIES {
        let scenario = Scenario::from_files("scenario.xml", |path| page_file(page, path)).unwrap();
        assert_eq!(scenario.warnings(), None);
        assert!(scenario.tests().len() > 0);
        for test in scenario.tests() {
            let verdict = test.run(test.seeds());
            assert!(verdict.passed(), "{:?} {:?}", verdict.error(), verdict.failures());
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_inference_shown_is_the_real_one() {
    let page = include_str!("../../docs/affordances.md");
    let story = greenroom::Story::new(&Scenario::parse(&page_scenario(page)).unwrap(), 1);
    assert_mentions(
        &greenroom_lab::inferences(story.as_ref()),
        &[blocks(page, "text").next().unwrap()],
    );
}

#[cfg(feature = "cli")]
#[test]
fn each_diagnostic_has_an_example_that_gives_the_message_shown() {
    let page = include_str!("../../docs/diagnostics.md");
    let sections: Vec<(&str, &str)> =
        page.split("\n### ").skip(1).filter_map(|section| section.split_once('\n')).collect();
    assert_eq!(
        sections.iter().map(|(code, _)| *code).collect::<Vec<_>>(),
        greenroom_syntax::Problem::ALL.iter().map(|problem| problem.code()).collect::<Vec<_>>()
    );
    for (code, section) in sections {
        let file = blocks(section, "xml").next().unwrap();
        let yarn = blocks(section, "yarn").next().unwrap_or_default();
        let message = match Scenario::from_files("scenario.xml", |path| match path {
            "scenario.xml" => Some(file.into()),
            "a.yarn" => Some(yarn.into()),
            _ => None,
        }) {
            Ok(_) => {
                crate::command::Folder::with(&[("scenario.xml", file), ("a.yarn", yarn)])
                    .run(&["check", "scenario.xml"])
                    .2
            }
            Err(error) => error.to_string(),
        };
        let lines = |text: &str| {
            text.trim_end().lines().map(|line| line.trim_end().to_string()).collect::<Vec<_>>()
        };
        assert_eq!(lines(&message), lines(blocks(section, "text").next().unwrap()));
        assert_mentions(&message, &[&format!("[{code}]")]);
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_stated_limits_are_the_real_ones() {
    use greenroom_bridge::limits as bridge;
    use greenroom_world::limits;
    let rows = include_str!("../../docs/limits.md").lines().filter_map(|row| row.split('|').nth(2));
    let stated: Vec<u64> =
        rows.filter_map(|cell| cell.trim().replace(',', "").parse().ok()).collect();
    let sizes = [
        limits::FILE_BYTES,
        limits::WORKBOOK_BYTES,
        limits::INCLUDE_DEPTH,
        limits::FILES,
        limits::PACK_BYTES,
        limits::NESTING,
        limits::CROWD,
        limits::THINGS,
        limits::FACTS,
        limits::ROLES,
        limits::QUANTIFIERS,
    ];
    let at_load = [
        limits::COMBINATIONS,
        limits::TICKS.into(),
        limits::TICKS_PER_SECOND.into(),
        limits::TICK_WORK,
        limits::METRES as u64,
        limits::TREE_NODES as u64,
        limits::TREE_DEPTH as u64,
        limits::STATEMENT as u64,
        limits::EVENT_DEPTH as u64,
        limits::GOALS as u64,
        limits::PURSUITS as u64,
        limits::DIRECTED_PLACES as u64,
        limits::TOPIC_ROLES as u64,
        limits::TOPICS,
        limits::LINE_VALUES as u64,
        limits::DEFINED_TERMS as u64,
        limits::NESTING as u64,
        limits::WORDINGS as u64,
        limits::RELATED as u64,
        limits::DIALOGUE_NODES as u64,
        limits::FILES_SEARCHED as u64,
    ];
    let in_play = [
        limits::PLAN_DEPTH as u64,
        limits::STEPS_IN_A_TICK.into(),
        limits::REACTION_CHAIN.into(),
        limits::REACTIONS_IN_A_TICK.into(),
        limits::ENTRY_BYTES as u64,
        limits::GROUND_EVENTS as u64,
        limits::DETOURS as u64,
    ];
    let in_character = [
        limits::SEARCH_SIZE as u64,
        limits::SEARCH_RECURSION.into(),
        limits::PENDING_REACTIONS as u64,
        limits::PURSUIT as u64,
        limits::ATTEMPTS as u64,
        limits::COUNTED as u64,
        limits::DIRECTOR_WORK,
        limits::RULING_WORK,
        limits::RULING_TRIES.into(),
        limits::CROWD_CASTS as u64,
        limits::INTERCEPTORS as u64,
        limits::OFFERS as u64,
        limits::PARTIAL_MATCHES as u64,
        limits::METRES as u64,
        limits::EXCUSES as u64,
        limits::EXCUSE_LETTERS as u64,
        limits::TEXT_BYTES as u64,
        limits::POLICY_ACTS as u64,
        limits::HEARERS as u64,
        limits::ATTENTION[0] as u64,
        limits::ATTENTION[1] as u64,
        limits::WAYS_IN_MIND as u64,
        limits::WAYS_TRIED as u64,
        limits::OFFERS as u64,
        limits::OFFERS_TRIED as u64,
        limits::TALK_TRIED as u64,
    ];
    let served = [
        bridge::PEERS,
        bridge::HELLO_SECONDS as usize,
        limits::SUBSCRIPTIONS,
        bridge::MESSAGE_BYTES,
        bridge::LOAD_BYTES,
        bridge::QUOTED_SAVE_BYTES,
        bridge::WAITING_BYTES,
        bridge::UNSENT_BYTES,
        bridge::WATCHER_BYTES,
        limits::SAVE_BYTES as usize,
        limits::MODEL_BYTES,
        limits::STUDIO_MEMORY,
    ];
    assert_eq!(
        stated,
        [
            &sizes.map(|size| size as u64)[..],
            &at_load,
            &in_play,
            &in_character,
            &served.map(|size| size as u64)
        ]
        .concat()
    );
}

#[test]
fn the_journals_examples_are_real_entries() {
    for line in blocks(include_str!("../../docs/journal.md"), "json").flat_map(str::lines) {
        assert_mentions(include_str!("../transcripts/dinner.jsonl"), &[line]);
    }
}

#[test]
fn the_paths_in_the_map_of_the_code_are_there() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let quoted = include_str!("../../docs/architecture.md").split('`').skip(1).step_by(2);
    let is_whole = |path: &&str| path.contains("/src/") || path.starts_with("tools/");
    let (there, gone): (Vec<_>, Vec<_>) =
        quoted.filter(is_whole).partition(|it| root.join(it).exists());
    assert!(there.len() > 50 && gone.is_empty(), "{gone:?}");
}

#[test]
fn the_embedding_page_shows_the_example_as_it_is() {
    assert_eq!(
        blocks(include_str!("../../docs/embedding.md"), "rust").next(),
        Some(include_str!("../../examples/game_loop.rs"))
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_commands_shown_all_succeed() {
    for page in [
        include_str!("../../README.md"),
        include_str!("../../docs/command.md"),
        include_str!("../../docs/saving.md"),
        include_str!("../../docs/rehearsal.md"),
        include_str!("../../docs/why.md"),
        include_str!("../../docs/words.md"),
    ] {
        let folder = crate::command::Folder::with(&[(
            "moves.xml",
            blocks(page, "xml").next().unwrap_or_default(),
        )]);
        let commands =
            blocks(page, "sh").flat_map(str::lines).map(|line| line.split('#').next().unwrap());
        let commands: Vec<&str> = commands
            .filter_map(|line| {
                line.strip_prefix("greenroom ").or(line.strip_prefix("cargo run --release -- "))
            })
            // It runs until it is stopped. Its tests are in tools/studio.
            .filter(|command| !command.starts_with("studio "))
            .collect();
        assert!(!commands.is_empty());
        for command in commands {
            let (code, _, errors) = folder.type_in(command);
            assert_eq!((code, errors.as_str()), (0, ""), "{command}");
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_tutorial_works_at_each_step() {
    let page = include_str!("../../docs/tutorial.md");
    let (start, end) = blocks(page, "text").next().unwrap().split_once('\n').unwrap();
    let mut printed = Vec::new();
    for (at, _) in page.match_indices("```sh") {
        let file = [start, &blocks(&page[..at], "xml").collect::<String>(), end].concat();
        let folder = crate::command::Folder::with(&[("ferry.xml", &file)]);
        for line in blocks(&page[at..], "sh").next().unwrap().lines() {
            // The studio would wait for a browser, so what is done in it is done by a move.
            let theft = "run ferry.xml --move '0s take(player, ticket)'";
            let command =
                line.strip_prefix("greenroom ").unwrap().replace("studio ferry.xml", theft);
            let (code, out, errors) = folder.type_in(&command);
            assert_eq!((code, errors.as_str()), (0, ""), "{command}");
            printed.push(out);
        }
    }
    assert_mentions(&printed[2], &["Harbour inspector"]);
    assert_mentions(&printed[1], &["Mind the gap"]);
    assert_mentions(&printed[4], &["Who has taken my ticket?", "the Admiral"]);
}
