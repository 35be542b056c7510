//! Small stories, played through the public API and the command. One program, so that it links once.

mod acts;
mod bank;
mod beliefs;
mod bystanders;
mod casting;
mod channels;
mod claims;
#[cfg(feature = "cli")]
mod command;
mod definitions;
mod determinism;
mod directing;
mod docs;
mod embedding;
mod endless;
mod events;
mod files;
mod forgetting;
#[cfg(feature = "cli")]
mod fuzzing;
mod gossip;
mod graphs;
mod groot;
#[cfg(feature = "cli")]
mod grounding;
mod inert;
#[cfg(feature = "cli")]
mod inference;
#[cfg(feature = "cli")]
mod laboratory;
mod language_server;
mod languages;
#[cfg(feature = "cli")]
mod large_plans;
mod limits;
mod mediation;
mod memory;
#[cfg(feature = "cli")]
mod mutiny;
#[cfg(feature = "cli")]
mod narrator;
#[cfg(feature = "cli")]
mod outputs;
#[cfg(feature = "cli")]
mod packs;
mod perception;
mod phrases;
#[cfg(feature = "cli")]
mod planning;
mod plans;
#[cfg(feature = "cli")]
mod planted;
#[cfg(feature = "cli")]
mod playing;
mod pools;
mod prison;
mod random_graphs;
mod random_stories;
mod ranking;
mod recordings;
#[cfg(feature = "cli")]
mod rehearsing;
mod said_values;
mod saves;
#[cfg(feature = "cli")]
mod scenes;
mod screenplay;
#[cfg(feature = "cli")]
mod serving;
mod sheets;
mod sifting;
mod sifting_crowds;
mod stakes;
mod stock;
#[cfg(feature = "cli")]
mod stored;
#[cfg(feature = "cli")]
mod strings;
mod support;
#[cfg(feature = "cli")]
mod talk;
#[cfg(all(feature = "cli", unix))]
mod terminal;
mod town;
mod trees;
mod turns;
mod upkeep;
mod walking;
mod walking_out;
mod wedding;
mod weighing;
#[cfg(feature = "cli")]
mod why;
mod wording;
mod yarn;
