//! The scenarios that travel inside the library.

macro_rules! stock {
    ($name:literal: $($file:literal)*) => {
        ($name, &[$((concat!($name, "/", $file), include_str!(concat!("../scenarios/", $name, "/", $file)))),*])
    };
}

/// Each stock scenario's name, and its files, the first first.
pub(crate) const STOCK: &[(&str, &[(&str, &str)])] = &[
    stock!("dinner": "scenario.xml"),
    stock!("sitcom": "scenario.xml" "world.xml" "actions.xml" "plans.xml" "reactions.xml" "events.xml" "gossip.xml" "small_voice.yarn" "tests.xml"),
    stock!("bank": "scenario.xml" "actions.xml" "events.xml" "tests.xml"),
    stock!("mutiny": "scenario.xml" "world.xml" "goals.xml" "tasks.xml" "tests.xml" "words.csv"),
    stock!("customs": "scenario.xml" "tasks.xml" "tests.xml" "words.csv"),
    stock!("elevenses": "scenario.xml" "fr.csv"),
    stock!("wedding": "scenario.xml" "world.xml" "veil.xml" "dowry.xml" "groom.xml" "gossip.xml" "service.xml" "tests.xml"),
    stock!("relay": "scenario.xml"),
    stock!("market": "scenario.xml" "affordances.xml" "events.xml" "tests.xml"),
    stock!("prison": "scenario.xml" "world.xml" "actions.xml" "events.xml" "tests.xml"),
    stock!("town": "scenario.xml" "census.xml" "routines.xml" "plots.xml" "stranger.xml" "tests.xml"),
];
