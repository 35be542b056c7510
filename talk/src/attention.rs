//! The topics that one character has in mind in one turn.
//!
//! One who has few thinks of them all. Anyone else thinks of a bounded number, so a turn costs the same however much they have heard.

use crate::{SocialView, window};
use alloc::vec::Vec;
use greenroom_world::{Concerns, RecordId, Thing, Tick, Topic, mix};

/// How many of the latest topics of each person present are looked through, for those that the speaker knows of.
const LATEST_OF_EACH: usize = 3;

/// What draws a speaker's attention, apart from what they know.
pub(crate) struct Prompts<'a> {
    pub(crate) hearers: &'a [Thing],
    /// The facts that they have lately come to believe.
    pub(crate) noticed: &'a [(Tick, Topic)],
    /// How many turns running they have had nothing to say, since they last had cause.
    pub(crate) lull: u32,
    pub(crate) luck: u64,
}

/// Leaves in `topics` the records that `who` thinks of, each once. True if those are all that they could think of.
///
/// Of an `attention` of 16, six go to their freshest news, four to those present, four to facts and two to anything that they know.
/// Their own business and the favours that they could ask have an allowance apart.
pub(crate) fn attend(
    SocialView { model, rules, world }: SocialView,
    (who, attention): (Thing, usize),
    Prompts { hearers, noticed, lull, luck }: Prompts,
    topics: &mut Vec<RecordId>,
) -> bool {
    let (knowledge, claims) = (world.knowledge(), model.topics.claims.len());
    let Concerns { known, business, .. } = knowledge.concerns(who);
    topics.clear();
    if claims + known.len() <= attention {
        topics.extend(0..claims as RecordId);
        topics.extend(known.iter().filter(|&id| id as usize >= claims));
        return true;
    }
    let eighths = |parts: usize| (attention * parts).div_ceil(8);
    let mut salt = 0;
    let mut some = |length: usize, count: usize| {
        salt += 1;
        window(length, count, mix(luck, salt))
    };

    // Each turn in which nothing comes of it, they go further back.
    let back = (lull as usize).saturating_mul(eighths(3)) % known.len().max(1);
    topics.extend(window(known.len(), eighths(3), back as u64).map(|at| known.nth(at)));
    topics.extend(some(known.len(), eighths(1)).map(|at| known.nth(at)));

    topics.extend(business.iter().take(attention));
    let older = some(business.len().saturating_sub(attention), attention);
    topics.extend(older.map(|at| business.nth(attention + at)));
    let goals = Vec::from_iter(knowledge.wanted_by(who).map(|id| knowledge.get(id)));
    let count = goals.len().min(eighths(2));
    let goals = Vec::from_iter(some(goals.len(), count).map(|at| goals[at]));
    for tasks in goals.iter().map(|goal| &goal.tasks) {
        topics.extend(some(tasks.len(), attention.div_ceil(count)).map(|at| tasks[at]));
    }

    let mut theirs = Vec::new();
    for &person in hearers.iter().chain([&who]) {
        let latest = knowledge.concerns(person).news.iter().take(LATEST_OF_EACH);
        let all = latest.chain(knowledge.wanted_by(person).take(LATEST_OF_EACH));
        theirs.extend(all.filter(|&id| knowledge.get(id).notes_of(who).next().is_some()));
    }
    topics.extend(some(theirs.len(), eighths(2)).map(|at| theirs[at]));

    if claims > 0 {
        topics.extend(noticed.iter().filter_map(|(_, topic)| knowledge.find(topic, 0)));
        // Half are of something that they want, or else of someone present.
        let mut subjects = Vec::from_iter(goals.iter().flat_map(|it| it.matter.flat().0));
        subjects.retain(|it| *it != who && rules.claims_of.contains_key(it));
        if subjects.is_empty() || lull % 2 == 1 {
            subjects.extend(hearers.iter().chain([&who]));
        }
        for subject in some(subjects.len(), 1).map(|at| subjects[at]) {
            let all = rules.claims_of.get(&subject).map_or(&[][..], Vec::as_slice);
            topics.extend(some(all.len(), eighths(1)).map(|at| all[at]));
        }
        topics.extend(some(claims, eighths(1)).map(|at| at as RecordId));
    }
    topics.sort_unstable();
    topics.dedup();
    false
}
