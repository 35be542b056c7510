//! Every bound on a scenario and on its run. `docs/limits.md` is held to these by a test.

mod reached;

pub use reached::{Culprit, Limit};

/// Bytes in one of a scenario's files.
pub const FILE_BYTES: usize = 16 << 20;
/// Bytes in a pack.
pub const PACK_BYTES: usize = 1 << 30;
/// Bytes in a workbook, unpacked.
pub const WORKBOOK_BYTES: usize = 128 << 20;
/// Files included one within another.
pub const INCLUDE_DEPTH: usize = 32;
/// Files in a scenario.
pub const FILES: usize = 1_000;
/// Files that a Yarn project looks through for its own.
pub const FILES_SEARCHED: usize = 500_000;
/// Elements within elements, brackets within brackets, kinds within kinds.
pub const NESTING: usize = 100;
/// Characters in a crowd.
pub const CROWD: usize = 1_000_000;
/// Things of any kind in a story.
pub const THINGS: usize = 2_000_000;
/// Property values in a story: each thing has one for each property of its kind.
pub const FACTS: usize = 200_000_000;
/// Roles, picks and pattern variables in one scope.
pub const ROLES: usize = crate::Bindings::SLOTS;
/// Things in one relation.
pub const RELATED: usize = 4;
/// Bytes in a text that a fact holds.
pub const TEXT_BYTES: usize = 65_536;
/// `some`, `every`, `count`, `sum` and `for every`, one inside another.
pub const QUANTIFIERS: usize = 8;
/// The things that one pick or one nest of quantifiers ranges over, multiplied together.
pub const COMBINATIONS: u64 = 100_000_000;
/// Ticks in a duration.
pub const TICKS: u32 = 1 << 30;
/// Ticks in a second.
pub const TICKS_PER_SECOND: u32 = 1_000;
/// Metres from the origin, and in any length.
pub const METRES: f64 = 1e6;
/// Nothing on a set is smaller than this.
pub const LEAST_METRES: f64 = 0.01;
/// Plan nodes from the root to a leaf, through every call.
pub const PLAN_DEPTH: usize = 1_000;
/// Recursive calls in one solution of a full search.
pub const SEARCH_RECURSION: u32 = 200;
/// Vertices in one full search, and nodes weighed in one real-time decision.
pub const SEARCH_SIZE: usize = 2_000_000;
/// Vertices that a full search looks at for a negative cost, in the branches that its solution had no need of.
pub const SEARCH_AUDIT: usize = 10_000;
/// Plan steps that one character may take without the clock moving.
pub const STEPS_IN_A_TICK: u32 = 10_000;
/// Reactions that set each other off without the clock moving.
pub const REACTION_CHAIN: u8 = 100;
/// Reactions that fire in one tick.
pub const REACTIONS_IN_A_TICK: u32 = 5_000_000;
/// Reactions that one character keeps in mind while busy.
pub const PENDING_REACTIONS: usize = 32;
/// Places looked in, and changes of course, before a walker gives someone up.
pub const PURSUIT: usize = 100;
/// Nodes in one behaviour, with its subtrees in place.
pub const TREE_NODES: usize = 10_000;
/// Nodes from a behaviour's root to a leaf, with its subtrees in place.
pub const TREE_DEPTH: usize = 256;
/// Nodes in all the dialogues of a scenario, each counted once for each action that can come to it.
pub const DIALOGUE_NODES: usize = 5_000_000;
/// Detours that a dialogue has yet to come back from.
pub const DETOURS: usize = 1_000;
/// Values and operators in one statement of a script from Groot2.
pub const STATEMENT: usize = 200;
/// Bytes of text in one entry of a blackboard.
pub const ENTRY_BYTES: usize = 65_536;
/// Tries at a cue that the game cannot perform just now.
pub const CUE_TRIES: usize = 6;
/// Expressions that one peer, or one list of subscriptions, follows at a time.
pub const SUBSCRIPTIONS: usize = 10_000;
/// Different reasons for failed cues that a story keeps.
pub const EXCUSES: usize = 1_000;
/// Letters in the reason for a failed cue.
pub const EXCUSE_LETTERS: usize = 200;
/// Acts in one answer to what the player can do.
pub const OFFERS: usize = 1_000;
/// Casts tried for one answer to what the player can do.
pub const OFFERS_TRIED: usize = 1_000_000;
/// Casts of one rule that are tried for that, in a large cast.
pub const TALK_TRIED: usize = 50_000;
/// Acts of the player's that are waiting their turn.
pub const ATTEMPTS: usize = 10_000;
/// Events with their roles filled, or PDDL's actions with their parameters, in one search.
pub const GROUND_EVENTS: usize = 1_000_000;
/// Events within each other.
pub const EVENT_DEPTH: usize = 32;
/// A director's goals.
pub const GOALS: usize = 1_000;
/// Goals of a director's pool that run at once.
pub const PURSUITS: usize = 1_000;
/// Places in a scenario that has a director.
pub const DIRECTED_PLACES: usize = 10_000;
/// The values of one number that the director plans over.
pub const COUNTED: usize = 64;
/// The most that the director counts for one event.
pub const EVENT_COST: f64 = 1e5;
/// Units of work in the budget of one tick.
pub const TICK_WORK: u64 = 1_000_000_000;
/// Units of work in one of the director's searches.
pub const DIRECTOR_WORK: u64 = 50_000_000;
/// Units of work in a search for a ruling on the player.
pub const RULING_WORK: u64 = 3_000_000;
/// Searches for one answer that a ruling needs, when the story keeps moving on from what they find.
pub const RULING_TRIES: u32 = 3;
/// Events with their roles filled, past which no more of a crowd are considered.
pub const CROWD_CASTS: usize = 30_000;
/// The ways of casting one of the player's actions that the policy looks at.
pub const POLICY_ACTS: usize = 2_000;
/// Those who are tried in turn for heading the player off.
pub const INTERCEPTORS: usize = 8;
/// Roles of a goal, a task or a fact, which must leave room for two who talk of it.
pub const TOPIC_ROLES: usize = 4;
/// Ways to fill the picks of a task, or the roles of a fact.
pub const TOPICS: u64 = 100_000;
/// Numbers, and other values that are worked out, in one line.
pub const LINE_VALUES: usize = 8;
/// Terms in one use of a `<define>`, with all that it uses written out.
pub const DEFINED_TERMS: usize = 10_000;
/// Those whom one character thinks of talking to in one turn.
pub const HEARERS: usize = 8;
/// Those who talk, in a story whose narrator weighs all that each could say at every turn.
pub const HANDFUL: usize = 16;
/// Topics that a character weighs in one turn, unless the scenario says: among a handful, and in a larger cast.
pub const ATTENTION: [usize; 2] = [2_000, 16];
/// Ways to fill the picks of a task, past which a character in a large cast thinks of only some.
pub const PLAIN_WAYS: usize = 32;
/// Those of them that the character has in mind at once.
pub const WAYS_IN_MIND: usize = 32;
/// Those of them that the player's character tries in one turn.
pub const WAYS_TRIED: usize = 10_000;
/// Acts, and wordings, in a list for voice recording.
pub const WORDINGS: usize = 2_000_000;
/// Ways in which the story so far can have come to one step of one pattern.
pub const PARTIAL_MATCHES: usize = 1_000_000;
/// Bytes in a save that is written. Whatever reads one takes twice that, as it may come quoted in a message.
pub const SAVE_BYTES: u64 = 2_000_000_000;
/// Bytes in one file of a glTF model.
pub const MODEL_BYTES: usize = 268_435_456;
/// Inputs, and entries of the script, that the studio keeps.
pub const STUDIO_MEMORY: usize = 500_000;

/// Cuts a text between two characters, so that it is within [`TEXT_BYTES`]. True if it was too long.
pub fn cut_text(text: &mut alloc::string::String) -> bool {
    let is_too_long = text.len() > TEXT_BYTES;
    if is_too_long {
        let end = (0..=TEXT_BYTES).rfind(|&it| text.is_char_boundary(it));
        text.truncate(end.unwrap_or(0));
    }
    is_too_long
}
