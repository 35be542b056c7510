//! The real-time planner's look-ahead, on one mind alone: nothing is performed.

use greenroom_agents::{Allowance, Intent, MindView, Minds, Outbox, OutlineNode, Threads, Verdict};
use greenroom_script::Sources;
use greenroom_world::{Cause, Claims, Fault, SourceId, World};
use std::collections::BTreeSet;

struct Text(String);

impl Sources for Text {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.clone().into())
    }
}

/// Ann's first decision.
struct Decision {
    /// What the look-ahead makes of the root beforehand.
    root: OutlineNode,
    /// The action that she chooses, if any.
    chosen: Result<Option<String>, Fault>,
}

/// `root` is the body of her plan `p`. She can do `a`, `b` and `c`, but not `locked`.
fn decide_with(root: &str, other_plans: &str, seed: u64) -> Decision {
    let xml = format!(
        r#"<scenario format="1" length="1m"><place name="hall"/><property name="ready"/><character name="ann" in="hall" plan="p(me)"/>
        <action name="a" roles="me:character" takes="1s"/><action name="b" roles="me:character" takes="1s"/>
        <action name="c" roles="me:character" takes="1s" effect="me.ready = true"/><action name="locked" roles="me:character" takes="1s" when="me.ready"/>
        <plan name="p" roles="me:character">{root}</plan>{other_plans}</scenario>"#
    );
    let compiled = greenroom_script::compile("plan.xml", &Text(xml)).unwrap();
    let (model, library) = (&compiled.model, &compiled.library);
    let (mut world, mut minds, mut claims) =
        (World::new(model, compiled.roster.clone()), Minds::default(), Claims::default());
    world.seed = seed;
    world.open();
    minds.grow(library, &world);
    claims.grow(world.roster().things().len());
    let (view, mut intents) =
        (MindView { model, library, world: &world, source: SourceId::at(0) }, Vec::new());
    let root = minds.outlines(view, world.roster().find("ann").unwrap())[0].nodes[0];
    let out = &mut Outbox { intents: &mut intents, reasons: &mut Vec::new() };
    let result = minds.think(view, &claims, Allowance::AMPLE, out, None, Threads::ONE);
    let act = intents.iter().find_map(Intent::act);
    Decision {
        root,
        chosen: result.map(|_| act.map(|it| model.action(it.action).name.to_string())),
    }
}

/// The action that she chooses, and what the look-ahead says that the whole plan costs.
#[track_caller]
fn assert_chooses(root: &str, action: &str, cost: f64) {
    let Decision { root, chosen } = decide_with(root, "", 1);
    assert_eq!((chosen.unwrap().as_deref(), root.cost), (Some(action), Some(cost)));
}

#[test]
fn a_sequence_costs_the_sum_of_its_steps_and_a_choice_the_least_of_its_alternatives() {
    let against = |cost| {
        format!(
            r#"<any><all><do action="a(me)" cost="1"/><do action="c(me)" cost="2"/></all><do action="b(me)" cost="{cost}"/></any>"#
        )
    };
    assert_chooses(&against(4), "a", 3.0);
    assert_chooses(&against(2), "b", 2.0);
}

#[test]
fn a_repeat_costs_each_of_its_passes() {
    assert_chooses(
        r#"<any><repeat times="3"><do action="a(me)" cost="2"/></repeat><do action="b(me)" cost="7"/></any>"#,
        "a",
        6.0,
    );
}

#[test]
fn a_cost_of_its_own_stands_for_all_that_lies_under_a_node() {
    assert_chooses(
        r#"<any><all cost="1"><do action="a(me)" cost="9"/><do action="c(me)"/></all><do action="b(me)" cost="2"/></any>"#,
        "a",
        1.0,
    );
}

#[test]
fn only_the_step_that_comes_next_must_be_possible() {
    let steps = |first, then| {
        format!(
            r#"<any><all><do action="{first}(me)"/><do action="{then}(me)"/></all><do action="b(me)" cost="5"/></any>"#
        )
    };
    assert_chooses(&steps("c", "locked"), "c", 0.0);
    assert_chooses(&steps("locked", "c"), "b", 5.0);
}

#[test]
fn a_step_that_is_achieved_costs_nothing_and_the_one_after_it_comes_next() {
    let then = |action| {
        format!(
            r#"<any><all><do action="c(me)" cost="9" done="not me.ready"/><do action="{action}(me)" cost="1"/></all><do action="b(me)" cost="5"/></any>"#
        )
    };
    assert_chooses(&then("a"), "a", 1.0);
    assert_chooses(&then("locked"), "b", 5.0);
}

#[test]
fn a_choice_with_no_open_alternative_is_barred_by_a_leaf_under_it() {
    let plan = r#"<any><do action="a(me)" when="me.ready"/><all><do action="locked(me)"/><do action="b(me)"/></all></any>"#;
    let Decision { root, chosen } = decide_with(plan, "", 1);
    assert_eq!((chosen.unwrap(), root.cost), (None, None));
    assert!(
        matches!(root.verdict, Verdict::Barred(by) if by.node != root.node && matches!(by.cause, Cause::RuledOut(_)))
    );
}

#[test]
fn the_seed_settles_a_tie_and_an_alternative_that_is_ruled_out_does_not() {
    let tie = r#"<do action="a(me)" cost="1"/><do action="b(me)" cost="1"/>"#;
    let chosen = (1..=12).map(|seed| {
        let among =
            |more| decide_with(&format!("<any>{more}{tie}</any>"), "", seed).chosen.unwrap();
        // With no cost of its own, the third takes the choice off the path for fixed costs.
        assert_eq!(among(""), among(r#"<do action="locked(me)"/>"#));
        among("")
    });
    assert_eq!(BTreeSet::from_iter(chosen).len(), 2);
}

#[test]
fn a_plan_that_many_paths_lead_to_is_weighed_once() {
    let twice = |n: u32| {
        let call = format!(r#"<call plan="q{}(me)"/>"#, n + 1);
        format!(r#"<plan name="q{n}" roles="me:character"><all>{call}{call}</all></plan>"#)
    };
    let plans = String::from_iter((0..30).map(twice))
        + r#"<plan name="q30" roles="me:character"><do action="a(me)" cost="1"/></plan>"#;
    assert_eq!(decide_with(r#"<call plan="q0(me)"/>"#, &plans, 1).root.cost, Some(2f64.powi(30)));
}

#[test]
fn a_call_that_leads_back_to_itself_is_a_fault_only_with_no_act_between() {
    let looping = decide_with(r#"<any><call plan="p(me)"/></any>"#, "", 1);
    assert!(matches!(looping.chosen, Err(Fault::PlanLoop { .. })));
    let again =
        decide_with(r#"<any><all><do action="a(me)"/><call plan="p(me)"/></all></any>"#, "", 1);
    assert_eq!(again.chosen.unwrap().as_deref(), Some("a"));
}
