//! A recorded journal told as it stands, for when playing the story again no longer gives it.
//!
//! The words are the recording's own. The scenario is asked only what the names in it stand for.

use greenroom_runtime::{Outputs, Story, compiled::Compiled, explain};
use greenroom_screenplay::{Screenplay, Style};
use greenroom_world::{
    Act, ActionId, Bindings, CastGoal, Cell, CueSpec, Event, Fact, Failure, FieldId, GoalNews,
    Impression, LineId, Map, Phase, Thing, Tick, World,
};
use serde_json::Value;

/// The order of an entry's fields in the journal. A recording has them by the alphabet.
const FIELDS: &str = "t type act who line from to mood level reaction on plan futile events kept goal cast attempt ruling response instead by thing for scene day clock limit most";
const LAST_FIELDS: &str = "text why place";

/// An entry as a line of the journal, without its line end.
pub(crate) fn journal_line(entry: &Value) -> String {
    let rank = |name: &str| {
        let among = |names: &str| names.split(' ').position(|own| own == name);
        (among(LAST_FIELDS), among(FIELDS).unwrap_or(usize::MAX))
    };
    let mut fields = Vec::from_iter(entry.as_object().into_iter().flatten());
    fields.sort_by_key(|(name, _)| rank(name));
    let fields =
        fields.iter().map(|(name, value)| format!("{}:{value}", Value::from(name.as_str())));
    format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
}

/// `story` is as the recording began, with all that the game brought in later, of which some was `forgotten` again.
pub(crate) fn screenplay(
    mut story: Story,
    forgotten: &[(Tick, Thing)],
    entries: &[(Tick, Value)],
    style: Style,
) -> String {
    let (mut screenplay, mut out) = (Screenplay::new(&story, style), Outputs::new());
    let (mut reader, mut ending) = (Reader::new(&story), None);
    for &(tick, thing) in forgotten.iter().rev() {
        reader.former.entry(&*story.world().def(thing).name).or_default().push((tick, thing));
    }
    for (at, (tick, entry)) in entries.iter().enumerate() {
        // One who is forgotten and one who takes their name may both be in one tick.
        let is_a_parting =
            entry["type"] == "cancelled" || (entry["type"] == "moved" && entry["to"].is_null());
        reader.past = if is_a_parting { *tick } else { tick.saturating_add(1) };
        match reader.event(*tick, entry, &entries[at + 1..]) {
            Some(Event::End { ending: own }) => ending = own,
            Some(event) => {
                out.journal.write(*tick, reader.thing(&entry["place"]), event);
                out.recorded.push(entry["text"].as_str().or(entry["why"].as_str()).map(Into::into));
            }
            None => {}
        }
    }
    drop(reader);
    let last = entries.last().map_or(story.world().now, |(tick, _)| *tick);
    out.journal.write(last, Thing::NONE, Event::End { ending });
    story.skip_to_the_end(last, ending);
    screenplay.add(&story, &out)
}

/// Turns entries back into the events that they were written from, as far as a screenplay tells of those.
struct Reader<'a> {
    compiled: &'a Compiled,
    world: &'a World,
    actions: Map<&'a str, ActionId>,
    /// Each line that has an id, with the action that it is in. A behaviour's lines are in each action that has it.
    lines: Map<&'a str, Vec<(LineId, Option<ActionId>)>>,
    /// The acts under way, and the last that ended.
    open: Vec<Act>,
    ended: Option<Act>,
    moods: Map<Fact, Cell>,
    skipped: f64,
    /// Those who have had each name and been forgotten, the last first, each with when.
    former: Map<&'a str, Vec<(Tick, Thing)>>,
    /// Those who were forgotten before this tick no longer go by their names.
    past: Tick,
}

impl<'a> Reader<'a> {
    fn new(story: &'a Story) -> Self {
        let (compiled, world) = (story.scenario().compiled(), story.world());
        let (model, mut actions, mut owners) = (&compiled.model, Map::default(), Map::default());
        for (id, action) in (0..).map(ActionId).zip(&model.actions) {
            actions.insert(&*action.name, id);
            let others = action.obstacles.iter().map(|it| &it.fails).chain([&action.missing]);
            let trees =
                [&action.play, &action.fails].into_iter().chain(others.flatten().map(|it| &it.0));
            let said = trees.flat_map(|tree| tree.cues()).filter_map(|(_, cue)| {
                if let CueSpec::Say { line, .. } = *cue { Some(line) } else { None }
            });
            said.chain(action.last_word)
                .for_each(|line| Vec::push(owners.entry(line).or_default(), id));
        }
        let mut lines = Map::<_, Vec<_>>::default();
        for (id, line) in (0..).map(LineId).zip(&model.lines) {
            let own =
                owners.get(&id).map_or(vec![None], |it| it.iter().copied().map(Some).collect());
            lines.entry(&*line.id).or_default().extend(own.into_iter().map(|action| (id, action)));
        }
        let (open, ended, moods) = (story.acts_under_way(), None, Map::default());
        Self {
            compiled,
            world,
            actions,
            lines,
            open,
            ended,
            moods,
            skipped: world.skipped,
            former: Map::default(),
            past: 0,
        }
    }

    fn named(&self, name: &str) -> Option<Thing> {
        let former = self.former.get(name).map_or(&[][..], Vec::as_slice);
        let (later, _) = former.split_at(former.partition_point(|(tick, _)| *tick >= self.past));
        let own = || self.compiled.find(self.world.roster(), name);
        later.last().map(|it| it.1).or_else(own).or(former.first().map(|it| it.1))
    }

    fn thing(&self, name: &Value) -> Thing {
        name.as_str().and_then(|name| self.named(name)).unwrap_or_default()
    }

    /// The things in some calls, one inside another. A name that a bracket follows heads a topic.
    fn cast(&self, text: &str) -> Option<Bindings> {
        let mut cast = Bindings::default();
        let names = text.trim_end_matches(')').split_inclusive(['(', ',']);
        for (slot, name) in cast.0.iter_mut().zip(names) {
            *slot = match name.trim().strip_suffix('(') {
                Some(name) => {
                    self.compiled.model.topics.things().find(|(_, it)| *it.name == *name)?.0
                }
                None => self.named(name.trim_matches([' ', ',']))?,
            };
        }
        Some(cast)
    }

    /// The goal of the pool that an entry names, with its cast.
    fn pooled(&self, entry: &Value) -> Option<CastGoal> {
        let goal = self.compiled.spec.pool.goals.iter().position(|it| entry["goal"] == *it.name)?;
        let mut cast = Bindings::default();
        for (slot, name) in cast.0.iter_mut().zip(entry["cast"].as_array()?) {
            *slot = self.named(name.as_str()?)?;
        }
        Some(CastGoal { goal: goal as u32, cast })
    }

    fn act(&self, text: &Value) -> Option<Act> {
        let (name, cast) = text.as_str()?.split_once('(')?;
        Some(Act { action: *self.actions.get(name)?, cast: self.cast(cast)? })
    }

    /// The failure that has these words.
    fn failure(&self, act: &Act, why: &str) -> Failure {
        let things = why.split(' ').filter_map(|word| self.named(word));
        let of_things =
            things.flat_map(|it| [Failure::Missing(it), Failure::Blocked(it), Failure::Inert(it)]);
        let action = self.compiled.model.action(act.action);
        let unmet = action.when.iter().flat_map(|it| 0..=it.root()).map(Failure::Unmet);
        let unsuccessful =
            action.succeeds.iter().flat_map(|it| 0..=it.root()).map(Failure::Unsuccessful);
        let mut failures = of_things.chain(unmet).chain(unsuccessful).chain([Failure::Unthought]);
        let has_them = |it: &Failure| {
            explain::failure(&self.compiled.model, self.world, Some(act), *it) == why
        };
        failures.find(has_them).unwrap_or(Failure::Behavior)
    }

    fn event(&mut self, tick: Tick, entry: &Value, later: &[(Tick, Value)]) -> Option<Event> {
        let (model, who) = (&self.compiled.model, self.thing(&entry["who"]));
        Some(match entry["type"].as_str()? {
            "started" => self.phase(Phase::Started, entry)?,
            "done" => self.phase(Phase::Done, entry)?,
            "failed" => self.phase(Phase::Failed, entry)?,
            "cancelled" => self.phase(Phase::Cancelled, entry)?,
            "line" => self.line(entry, later)?,
            "moved" => {
                Event::Moved { who, from: self.thing(&entry["from"]), to: self.thing(&entry["to"]) }
            }
            "mood" => self.mood(tick, who, entry)?,
            "reacted" => Event::Reacted { who, reaction: 0, to: self.act(&entry["on"])? },
            "looking" => Event::Looking { who, target: self.thing(&entry["for"]) },
            "mistook" => {
                let things = [self.thing(&entry["thing"]), self.thing(&entry["for"])];
                let by_name = self.world.perception(model).seems(who, things[0], Impression::Name)
                    == things[1];
                Event::Mistook { who, things, by_name }
            }
            "stuck" => {
                Event::Stuck { who, plan: 0, for_good: entry["futile"] == true, reasons: 0..0 }
            }
            "no_plan" => Event::NoPlan {
                why: entry["why"].as_str()?.into(),
                is_proved: entry["impossible"] == true,
            },
            "taken_up" => Event::Pooled(self.pooled(entry)?, GoalNews::TakenUp),
            "dropped" => {
                Event::Pooled(self.pooled(entry)?, GoalNews::Dropped(entry["why"].as_str()?.into()))
            }
            "goal" if entry["cast"].is_array() => {
                Event::Pooled(self.pooled(entry)?, GoalNews::Reached)
            }
            "planned" if entry["cast"].is_array() => return None,
            "planned" | "goal" => Event::Reached { goal: 0 },
            "missed" if who.is_some() => Event::Lapsed(self.cast(entry["goal"].as_str()?)?.into()),
            "limit" => {
                let limit = serde_json::from_value(entry["limit"].clone()).ok()?;
                Event::Limit { limit, who, culprit: greenroom_world::limits::Culprit::Nothing }
            }
            "cut" => {
                let scene =
                    model.calendar.scenes.iter().position(|it| entry["scene"] == *it.name)?;
                let (skip, time) =
                    (model.calendar.scenes[scene].skip, model.time_at(tick, self.skipped));
                self.skipped += skip.map_or(0.0, |skip| skip.seconds_from(time));
                Event::Cut { scene: scene as u32, skipped: self.skipped }
            }
            "end" => {
                let ending =
                    self.compiled.endings.iter().position(|it| entry["ending"] == *it.name);
                Event::End { ending: ending.map(|it| it as u32) }
            }
            _ => return None,
        })
    }

    fn phase(&mut self, phase: Phase, entry: &Value) -> Option<Event> {
        let act = self.act(&entry["act"])?;
        self.open.retain(|open| *open != act);
        if phase == Phase::Started {
            self.open.push(act)
        } else {
            self.ended = Some(act)
        }
        Some(Event::Act {
            phase,
            act,
            failure: entry["why"].as_str().map(|why| self.failure(&act, why)),
        })
    }

    /// A line is of an act that is under way, or has just been broken off, or is about to fail without having started.
    fn line(&self, entry: &Value, later: &[(Tick, Value)]) -> Option<Event> {
        let (model, lines) = (&self.compiled.model, self.lines.get(entry["line"].as_str()?)?);
        let speakers = [self.thing(&entry["who"]), self.thing(&entry["to"])];
        let utterance = |line: LineId, cast: Bindings| self.world.utterance(model, line, cast, 0);
        let line_of = |act: Act| {
            let &(id, _) = lines.iter().find(|(_, action)| *action == Some(act.action))?;
            let own = [model.line(id).by, model.line(id).to]
                .map(|it| it.map_or(Thing::NONE, |it| it.of(&act.cast)));
            (own == speakers).then(|| Event::Line(act.action, utterance(id, act.cast)))
        };
        let is_unstarted =
            |(_, it): &&(Tick, Value)| it["type"] == "failed" || it["type"] == "cancelled";
        let unstarted =
            later.iter().filter(is_unstarted).filter_map(|(_, it)| self.act(&it["act"]));
        let &(id, action) = lines.iter().max_by_key(|(_, action)| action.is_some())?;
        if action.is_none() {
            let is_a_caption = model.calendar.scenes.iter().any(|it| it.lines.contains(&id));
            let utterance = utterance(id, Bindings::default());
            return Some(if is_a_caption {
                Event::Caption(utterance)
            } else {
                Event::Epilogue(utterance)
            });
        }
        let mut acts = self.open.iter().rev().copied().chain(self.ended).chain(unstarted);
        acts.find_map(line_of).or_else(|| {
            // Its act was never heard of again, so all that is known of the cast is who spoke to whom.
            let mut cast = Bindings::of(speakers[0]);
            for (role, who) in [model.line(id).by, model.line(id).to].into_iter().zip(speakers) {
                if let Some(greenroom_world::Operand::Role(slot)) = role {
                    cast.0[usize::from(slot)] = who;
                }
            }
            Some(Event::Line(action?, utterance(id, cast)))
        })
    }

    fn mood(&mut self, tick: Tick, who: Thing, entry: &Value) -> Option<Event> {
        let (model, to) = (&self.compiled.model, entry["level"].as_f64()?);
        let mut fields = (0..).map(FieldId).zip(&model.schema.fields);
        let (mood, field) = fields.find(|(_, it)| {
            entry["mood"] == *it.name && model.schema.is_a(self.world.def(who).kind, it.owner)
        })?;
        let fact = Fact::property(mood, who);
        let was = self
            .moods
            .insert(fact, Cell { value: greenroom_world::Value::from_number(to), since: tick });
        let from =
            field.value_at(was.unwrap_or_else(|| self.world.cell(model, fact)), tick).number();
        let line = field.mood()?.line.filter(|_| entry["text"].is_string());
        let line = line.map(|line| self.world.utterance(model, line, Bindings::of(who), 0));
        Some(Event::Mood { who, mood, from, to, line })
    }
}
