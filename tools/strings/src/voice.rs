//! Each wording that each speaker can come to say.

use crate::{
    castings::{Castings, TooMany},
    const_eval::Fixed,
    reach::{self, line_of},
};
use greenroom_runtime::{Error, Scenario, Story, compiled::Compiled};
use greenroom_script::csv_row;
use greenroom_world::{
    Act, Action, Bindings, LineId, Thing, Tree, Value, World, hash_text, limits, markup,
};
use std::collections::BTreeSet;

/// So many lines are looked at for each act that may be.
const SAYINGS_AN_ACT: usize = 20;

pub(crate) fn lines_of(action: &Action) -> impl Iterator<Item = LineId> {
    let others = action
        .obstacles
        .iter()
        .flat_map(|it| &it.fails)
        .chain(&action.missing)
        .map(|(tree, _)| tree);
    let labels = action.play.offers().flat_map(|offer| &offer.answers).map(|answer| answer.label);
    [&action.play, &action.fails]
        .into_iter()
        .chain(others)
        .flat_map(Tree::cues)
        .filter_map(|(_, cue)| line_of(cue))
        .chain(action.last_word)
        .chain(labels)
}

/// The lines that an act can play, whether it succeeds or fails.
fn lines_in(fixed: &Fixed, Act { action, cast }: &Act) -> Result<Vec<(LineId, Bindings)>, TooMany> {
    let (action, mut trees) = (fixed.model.action(*action), Vec::new());
    let starts = fixed.may_hold(action.when.as_ref(), cast);
    trees
        .extend((starts && fixed.may_hold(action.succeeds.as_ref(), cast)).then_some(&action.play));
    let may_miss = !action.partners.is_empty();
    let may_fail = fixed.may_fail(action.when.as_ref(), cast)
        || fixed.may_fail(action.succeeds.as_ref(), cast);
    trees.extend((may_fail || (may_miss && action.missing.is_none())).then_some(&action.fails));
    trees.extend(action.missing.iter().filter(|_| may_miss).map(|(tree, _)| tree));
    let met = action.obstacles.iter().filter(|it| starts && fixed.may_hold(Some(&it.when), cast));
    trees.extend(met.flat_map(|it| &it.fails).map(|(tree, _)| tree));
    let mut lines = Vec::new();
    for tree in trees {
        lines.extend(reach::lines(fixed, tree, *cast, limits::WORDINGS).ok_or(TooMany)?);
    }
    lines.extend(action.last_word.map(|it| (it, *cast)));
    lines.retain(|(id, cast)| {
        let line = fixed.model.line(*id);
        fixed.may_hold(line.when.as_ref(), cast)
            && [line.by, line.to].into_iter().flatten().all(|who| who.of(cast).is_some())
    });
    Ok(lines)
}

/// Each line, with each cast that it can have, unless there are more than `most` acts.
pub(crate) fn sayings(
    compiled: &Compiled,
    world: &World,
    most: usize,
) -> Result<Vec<(LineId, Bindings)>, TooMany> {
    let (Castings { acts, ref fixed, .. }, mut sayings) =
        (Castings::of(compiled, world, most)?, Vec::new());
    for act in &acts {
        sayings.extend(lines_in(fixed, act)?);
        if sayings.len() > SAYINGS_AN_ACT * most {
            return Err(TooMany);
        }
    }
    for ending in &compiled.endings {
        let casts: BTreeSet<Bindings> = match &ending.on {
            Some(on) => {
                acts.iter().filter_map(|act| on.bind(on.phase, act, &Bindings::default())).collect()
            }
            None => [Bindings::default()].into(),
        };
        let casts = casts.into_iter().filter(|cast| fixed.may_hold(ending.when.as_ref(), cast));
        sayings.extend(casts.flat_map(|cast| ending.lines.iter().map(move |&line| (line, cast))));
    }
    let captions = compiled.model.calendar.scenes.iter().flat_map(|scene| &scene.lines);
    sayings.extend(captions.map(|&line| (line, Bindings::default())));
    for field in &compiled.model.schema.fields {
        let line = field.mood().and_then(|mood| mood.line).into_iter();
        sayings.extend(line.flat_map(|line| {
            compiled.roster.members(field.owner).iter().map(move |&who| (line, Bindings::of(who)))
        }));
    }
    Ok(sayings)
}

/// Each way to take one of each list.
fn combinations(lists: Vec<Vec<Value>>) -> impl Iterator<Item = [Value; limits::LINE_VALUES]> {
    let total = lists.iter().fold(1usize, |total, it| total.saturating_mul(it.len()));
    (0..total).map(move |mut number| {
        let mut values = [Value::UNSET; limits::LINE_VALUES];
        for (value, list) in values.iter_mut().zip(&lists) {
            (*value, number) = (list[number % list.len()], number / list.len());
        }
        values
    })
}

/// Each wording that can be said, as CSV, by speaker and with narration last.
///
/// With its `seconds` filled in, it is a table of lengths.
pub fn voice(scenario: &Scenario) -> Result<String, Error> {
    let (compiled, story) = (scenario.compiled(), Story::new(scenario, 1));
    let (book, model) = (story.phrasebook(), &compiled.model);
    let too_many = || {
        Error::bad_input(format!(
            "what could be said goes past the limit of {} acts or wordings; give roles narrower kinds, or have fewer who talk",
            limits::WORDINGS
        ))
    };
    let (mut rows, fixed) = (BTreeSet::new(), Fixed::new(compiled, story.world()));
    for (id, cast) in
        sayings(compiled, story.world(), limits::WORDINGS).map_err(|TooMany| too_many())?
    {
        let (line, manner) = (model.line(id), book.manner(id).unwrap_or(""));
        let who = line.by.map_or(Thing::NONE, |by| by.of(&cast));
        let each = line.values.iter().map(|it| fixed.values(it, &cast)).collect();
        let wordings = combinations(each).flat_map(|values| book.wordings(id, cast, values));
        for (count, text) in wordings.enumerate() {
            if count.max(rows.len()) == limits::WORDINGS {
                return Err(too_many());
            }
            rows.insert((
                who.is_none(),
                who,
                &*line.id,
                book.clip_of(id, &text),
                markup::stripped(&text),
                manner,
            ));
        }
    }
    let mut rows = Vec::from_iter(rows);
    rows.sort_by(|a, b| (a.0, a.1, a.2, &a.4).cmp(&(b.0, b.1, b.2, &b.4)));
    let mut csv = csv_row(["speaker", "id", "line", "manner", "text", "seconds"]);
    for (is_narration, who, line, clip, text, manner) in rows {
        let def = compiled.roster.get(who);
        let ticks =
            [def.hash, 0].iter().find_map(|&who| model.words.lengths.get(&(hash_text(&clip), who)));
        let seconds =
            ticks.map(|&ticks| format!("{:.3}", model.seconds(ticks))).unwrap_or_default();
        csv += &csv_row([
            if is_narration { "" } else { &def.name },
            &clip,
            line,
            manner,
            &text,
            &seconds,
        ]);
    }
    Ok(csv)
}
