//! Greenroom's planner without the stage, to set beside a peer's planning alone. As the peers do
//! in planning, it applies each chosen act's effect, and performs nothing.

use super::{graph::Graph, ours};
use crate::{Result, timing};
use greenroom_agents::{ActOutcome, Allowance, Intent, MindView, Minds, Outbox, Threads};
use greenroom_runtime::compiled::Compiled;
use greenroom_script::Sources;
use greenroom_world::{ActionId, Claims, Eval, SourceId, World, Write};

const DECISIONS: usize = 2000;

struct Text(String);

impl Sources for Text {
    fn read(&self, _: &str) -> std::result::Result<Vec<u8>, String> {
        Ok(self.0.clone().into())
    }
}

pub struct Planner {
    compiled: Compiled,
    chosen: Vec<ActionId>,
}

impl Planner {
    pub fn new(graph: &Graph) -> Result<Self> {
        let compiled = greenroom_script::compile("graph.xml", &Text(ours::xml(graph, "realtime")));
        Ok(Self { compiled: compiled.map_err(|errors| errors.to_string())?, chosen: Vec::new() })
    }

    /// The nodes whose acts were chosen in the last run.
    pub fn acts(&self) -> Vec<usize> {
        let names = self.chosen.iter().map(|&action| &self.compiled.model.action(action).name);
        names.filter_map(|name| name.strip_prefix("act")?.parse().ok()).collect()
    }

    /// Returns how many decisions it made, and the seconds that they took.
    pub fn decide(&mut self) -> Result<(usize, f64)> {
        let Compiled { model, library, roster, .. } = &self.compiled;
        let (mut world, mut minds) = (World::new(model, roster.clone()), Minds::default());
        let mut claims = Claims::default();
        world.open();
        minds.grow(library, &world);
        claims.grow(roster.things().len());
        let (mut intents, mut reasons, mut writes) = (Vec::new(), Vec::new(), Vec::new());
        self.chosen.clear();
        let (result, seconds) = timing::timed(|| -> Result {
            for _ in 0..DECISIONS {
                let thought = minds.think(
                    MindView { model, library, world: &world, source: SourceId::at(0) },
                    &claims,
                    Allowance::AMPLE,
                    &mut Outbox { intents: &mut intents, reasons: &mut reasons },
                    None,
                    Threads::ONE,
                );
                thought.map_err(|fault| format!("{fault:?}"))?;
                let Some(Intent::Perform { act, rank, .. }) = intents.pop() else {
                    return Err("the planner chose no act".into());
                };
                if let Some(effect) = &model.action(act.action).effect {
                    Eval::truth(model, &world).writes(effect, &act.cast, &mut writes);
                }
                for write in writes.drain(..) {
                    if let Write::Set(fact, value) = write {
                        world.set(model, fact, value);
                    }
                }
                world.changes.clear();
                world.now += 1;
                minds.act_ended(act.performer(), rank, ActOutcome::Done, world.now);
                minds.wake(act.performer());
                self.chosen.push(act.action);
            }
            Ok(())
        });
        result.map(|()| (DECISIONS, seconds))
    }
}
