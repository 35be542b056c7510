//! What the laboratory has learnt, in words. A string takes all that it is given, so no write here can fail.

use crate::{
    Lab, Outcome, Transition,
    encoding::{Encoder, pairs},
};
use greenroom_narrative::{Inference, infer};
use greenroom_runtime::{Error, Story};
use greenroom_world::KindId;
use std::fmt::Write;

impl Lab {
    fn outcome(&self, transition: &Transition, outcome: &Outcome) -> String {
        let (model, world) = (&self.opening.scenario().compiled().model, self.opening.world());
        match outcome
            .as_ref()
            .map(|after| self.encoder.changes(model, world, &transition.before, after))
        {
            Ok(changes) if changes.is_empty() => "no change".into(),
            Ok(changes) => changes.join("; "),
            Err(why) => format!("fails, for {why}"),
        }
    }

    /// Whether it did other than was declared, in a way that chance does not account for.
    fn differs(&self, Transition { act, performed, declared, .. }: &Transition) -> bool {
        let action = self.opening.scenario().compiled().model.action(act.action);
        let [may_miss, may_vary] = [&action.succeeds, &action.effect]
            .map(|expr| expr.as_ref().is_some_and(|it| it.uses_luck));
        match (performed, declared) {
            (Ok(performed), Ok(declared)) => performed != declared && !may_vary,
            (Err(_), Ok(_)) => !may_miss,
            (performed, Err(_)) => performed.is_ok(),
        }
    }

    /// How many trials did other than their affordance declares.
    pub fn differences(&self) -> usize {
        self.transitions.iter().filter(|it| self.differs(it)).count()
    }

    /// Each transition, under its affordance and the kinds that it was tried with, and then each difference.
    pub fn report(&self) -> String {
        let (model, world) = (&self.opening.scenario().compiled().model, self.opening.world());
        let heading = |Transition { act, .. }: &Transition| {
            let [by, of] =
                [0, 1].map(|slot| &model.schema.kind(world.def(act.cast.0[slot]).kind).name);
            format!("{}(me:{by}, it:{of})", model.action(act.action).name)
        };
        let state = |it: &Transition| {
            let [me, it] = it.before.each_ref().map(|code| self.encoder.show(model, world, code));
            format!("me {me}  it {it}")
        };
        let mut sorted: Vec<&Transition> = self.transitions.iter().collect();
        sorted.sort_by_cached_key(|it| (it.act.action, heading(it), it.before.clone()));
        let mut text = format!("States are {}.\n", self.encoder.legend(model));
        for alike in sorted.chunk_by(|a, b| heading(a) == heading(b)) {
            let worked = || alike.iter().filter(|it| it.performed.is_ok());
            let _ = writeln!(
                text,
                "\n{} works in {} of {} states",
                heading(alike[0]),
                worked().count(),
                alike.len()
            );
            worked().for_each(|it| {
                _ = writeln!(text, "  {}  ->  {}", state(it), self.outcome(it, &it.performed))
            });
        }
        for it in sorted.iter().filter(|it| self.differs(it)) {
            let [declared, performed] =
                [&it.declared, &it.performed].map(|outcome| self.outcome(it, outcome));
            let _ = writeln!(
                text,
                "\n{} differs, from {}\n  declared:  {declared}\n  performed: {performed}",
                heading(it),
                state(it)
            );
        }
        text + &format!(
            "\nTrials: {}. Differences from what is declared: {}.\n",
            sorted.len(),
            self.differences()
        )
    }
}

/// The condition and the effect of each event that has no `when`, as the director infers them.
pub fn inferences(story: &Story) -> String {
    let (view, mut text) = (story.director_view(), String::new());
    for event in &view.spec.events {
        let action = view.model.action(event.action);
        if action.when.is_some() {
            continue;
        }
        let roles: Vec<&str> = action.roles.iter().map(|role| &*role.name).collect();
        let _ = writeln!(text, "\nevent {}({})", action.name, roles.join(", "));
        let Some(Inference { when, effect, unforeseen }) = infer(view, event.action) else {
            text += "  there are too few in play to fill its roles\n";
            continue;
        };
        let or =
            |list: String, otherwise: &str| if list.is_empty() { otherwise.into() } else { list };
        let _ = writeln!(
            text,
            "  when    {}\n  effect  {}",
            or(when.join(" and "), "true"),
            or(effect.join("; "), "none")
        );
        if !unforeseen.is_empty() {
            let _ = writeln!(text, "  and, unforeseen by the director, {}", unforeseen.join(", "));
        }
    }
    text
}

/// The opening state of each of these things as each other finds it, and of them all as an event would.
pub fn encodings(story: &Story, names: &[String]) -> Result<String, Error> {
    let (compiled, world) = (story.scenario().compiled(), story.world());
    let find =
        |name: &String| compiled.thing(world.roster(), name, &[KindId::THING]).map_err(Error::from);
    let (cast, model) = (names.iter().map(find).collect::<Result<Vec<_>, _>>()?, &compiled.model);
    let encoder = Encoder::new(compiled);
    let mut text = format!("States are {}.\n", encoder.legend(model));
    for pair in pairs(&cast) {
        let ([of, to], code) =
            (pair.map(|it| &world.def(it).name), encoder.encode(model, world, pair));
        let _ = writeln!(text, "{of} to {to}: {}", encoder.show(model, world, &code));
    }
    Ok(text + &format!("together: {}\n", encoder.show_cast(model, world, &cast)))
}
