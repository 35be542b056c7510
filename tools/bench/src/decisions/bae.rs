//! A graph as a bevy_bae task hierarchy.

use super::{
    CHECKED_PASSES,
    graph::{Flags, Graph, Guard, Kind, Node, Undercut, each_flag},
};
use crate::{Options, Result, timing};
use bevy_app::{App, Update};
use bevy_bae::prelude::*;
use bevy_ecs::{prelude::*, schedule::ExecutorKind};

/// Decisions a second.
pub struct Rates {
    /// The rivals that bevy_bae took turns with.
    pub rivals: [f64; 2],
    pub planning: f64,
    /// Planning is included.
    pub executing: f64,
}

pub fn measure(
    graph: &Graph,
    [first, second]: [timing::Batch; 2],
    options: &Options,
) -> Result<Rates> {
    let mut agent = Agent::new(graph);
    let mut acts = Vec::new();
    for _ in 0..CHECKED_PASSES {
        let length = agent.make_plan();
        let id = |step: &Entity| agent.world.get::<Act>(*step).expect("a step is an act").0;
        acts.extend(agent.plan().operators_total.iter().map(id));
        agent.execute(length);
    }
    assert_eq!(acts, graph.cheapest_first(CHECKED_PASSES), "bevy_bae on {}", graph.name);

    let mut planning = || {
        let (length, seconds) = timing::timed(|| agent.make_plan());
        agent.execute(length);
        Ok((length, seconds))
    };
    let mut doer = Agent::new(graph);
    let mut executing = || Ok(timing::timed(|| doer.pass()));
    let mut idler = Agent::new(graph);
    idler.world.entity_mut(idler.root).remove::<Plan>();
    let mut idling = || Ok((100, timing::timed(|| idler.frames(100)).1));

    let [first, second, planning, executing, idling] =
        timing::rates(options, [first, second, &mut planning, &mut executing, &mut idling])?;
    // Each act takes a frame, and what an empty frame costs is not the planner's doing.
    Ok(Rates {
        rivals: [first, second],
        planning,
        executing: (executing.recip() - idling.recip()).recip(),
    })
}

#[derive(Component)]
struct Act(usize);

struct Agent {
    world: World,
    /// Only bevy_bae's own systems.
    frame: Schedule,
    root: Entity,
}

impl Agent {
    fn new(graph: &Graph) -> Self {
        let mut app = App::new();
        app.add_plugins(BaePlugin::new(Update));
        let mut world = std::mem::take(app.world_mut());
        let mut frame =
            world.resource_mut::<Schedules>().remove(Update).expect("the plugin fills it");
        frame.set_executor_kind(ExecutorKind::SingleThreaded);
        let root = spawn(&mut world, &graph.root);
        let mut props = Props::default();
        each_flag(Flags::MAX).for_each(|flag| props.set(name(flag), false));
        world.entity_mut(root).insert((Plan::new(), props));
        world.flush();
        Self { world, frame, root }
    }

    fn plan(&self) -> &Plan {
        self.world.get(self.root).expect("the root has a plan")
    }

    /// Plans a whole pass, and returns how many acts it has.
    fn make_plan(&mut self) -> usize {
        self.world.trigger(UpdatePlan::new(self.root));
        self.world.flush();
        self.plan().len()
    }

    /// Plans and executes a pass, and returns how many acts it had.
    fn pass(&mut self) -> usize {
        let length = self.make_plan();
        self.execute(length);
        length
    }

    fn execute(&mut self, length: usize) {
        self.frames(length);
        assert!(length > 0 && self.plan().is_empty(), "bevy_bae did not run its plan to the end");
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame.run(&mut self.world));
    }
}

fn name(flag: usize) -> Estr {
    Estr::from(format!("f{flag}").as_str())
}

/// The flags that a guard reads, each with the value that it wants.
fn terms(guard: Guard) -> impl Iterator<Item = (Estr, bool)> {
    each_flag(guard.mask).map(move |flag| (name(flag), guard.bits >> flag & 1 == 1))
}

fn all_hold(terms: &[(Estr, bool)], props: &mut Props) -> bool {
    terms.iter().all(|&(flag, wanted)| *props.get_mut::<bool>(flag) == wanted)
}

fn spawn(world: &mut World, node: &Node) -> Entity {
    let task = match node.kind {
        Kind::All => world.spawn(Sequence).id(),
        Kind::Any => world.spawn(Select).id(),
        Kind::Do => world.spawn((Operator::noop(), Act(node.id))).id(),
    };
    if node.guard.mask != 0 {
        // One closure is less work for bevy_bae than an entity for each term.
        let own = Vec::from_iter(terms(node.guard));
        let undercut = node.undercut.map(|Undercut { set, unset, guard }| {
            let costs = [Guard { mask: set, bits: set }, Guard { mask: unset, bits: 0 }];
            Vec::from_iter(costs.into_iter().chain([guard]).flat_map(terms))
        });
        let holds = move |props: &mut Props| {
            all_hold(&own, props) && undercut.as_ref().is_none_or(|it| !all_hold(it, props))
        };
        world.spawn((Condition::new(holds), ConditionOf(task)));
    }
    for flag in each_flag(node.toggles) {
        world.spawn((Effect::toggle(name(flag)), EffectOf(task)));
    }
    for child in &node.children {
        let child = spawn(world, child);
        world.entity_mut(child).insert(TaskOf(task));
    }
    task
}
