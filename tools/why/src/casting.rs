//! Who is given a role in an event, and whether an act could be cast at all.

use crate::{ReasonSource, WhyQuery, Witness, indented, listed, terms::number};
use greenroom_narrative::{DirectorView, Fitness, Unfit, cost_luck, fitness};
use greenroom_world::{Act, Bindings, CastGoal, Eval, Fillings, Pattern, Sense, Term, Thing};

/// How many casts of the act asked about are tried.
pub(crate) const CASTS: usize = 10_000;

impl<'a> Witness<'a> {
    pub(crate) fn director_view(&self) -> DirectorView<'a> {
        DirectorView { model: &self.compiled.model, spec: &self.compiled.spec, world: self.world }
    }

    pub(crate) fn unfit(&self, cast: &Bindings, unfit: Unfit) -> String {
        let name = |it: Thing| &self.world.def(it).name;
        match unfit {
            Unfit::Unmet(expr, op) => self.in_truth(expr, cast, 0).objection(op),
            Unfit::TooFar(who, of, metres) => {
                format!("{} is over {} metres from {}\n", name(who), number(metres), name(of))
            }
        }
    }

    /// What a cast would cost, or else why it would not do. `chosen` is the one that was staged.
    fn audition(&self, act: &Act, chosen: &Act, busy: &[Thing]) -> (f64, String) {
        let (view, what) = (self.director_view(), self.act(act));
        let Fitness { price, obscurity, chance, risk } = match fitness(view, act) {
            Ok(costs) => costs,
            Err(unfit) => {
                return (
                    f64::MAX,
                    format!("{what} is ruled out\n{}", indented(&self.unfit(&act.cast, unfit), 2)),
                );
            }
        };
        let newcomers = || act.cast.things().zip(chosen.cast.0).filter(|(own, its)| own != its);
        let fate = match newcomers().find(|(it, _)| busy.contains(it)) {
            _ if act == chosen => "is staged".into(),
            Some((who, _)) => {
                format!("needs {}, who is busy, and would be", self.world.def(who).name)
            }
            None => "is passed over".to_string(),
        };
        let terms = view
            .spec
            .event_spec(act.action)
            .and_then(|it| it.cost.as_ref())
            .map(|it| self.in_truth(it, &act.cast, cost_luck(view, act.action)).cost());
        let obscure = (obscurity > 0.0).then(|| {
            format!("{} of that is for having been in little of the story\n", number(obscurity))
        });
        let risky = (risk > 0.0).then(|| {
            format!(
                "{} of that is for having a chance of only {} to go as planned\n",
                number(risk),
                number(chance)
            )
        });
        let cost = price + risk;
        let apart = newcomers().filter(|(it, _)| self.world.is_character(*it)).map(|(own, its)| {
            let metres =
                Eval::truth(view.model, self.world).sense(Sense::Distance, own, its).number();
            format!(
                "{} is {metres:.0} metres from {}\n",
                self.world.def(own).name,
                self.world.def(its).name
            )
        });
        let more = indented(
            &terms.into_iter().chain(obscure).chain(risky).chain(apart).collect::<String>(),
            2,
        );
        (
            if act == chosen { -1.0 } else { cost + obscurity },
            format!("{what} {fate}, at {}\n{more}", number(cost + obscurity)),
        )
    }

    /// The act with each other thing in one role.
    fn understudies(&self, act: &Act, slot: usize) -> Vec<Act> {
        let kind = self.compiled.model.action(act.action).roles[slot].kind;
        let others = self
            .world
            .roster()
            .members(kind)
            .iter()
            .filter(|it| self.world.in_play(**it) && !act.cast.0.contains(it));
        let with = |&thing: &Thing| {
            let mut act = *act;
            act.cast.0[slot] = thing;
            act
        };
        others.map(with).collect()
    }
}

const WHOLE_PLAN: &str = "of casts that would do, the director takes what makes the whole plan cheapest, with its walking; the seed settles a tie\n";

impl WhyQuery {
    pub(crate) fn casting(
        &mut self,
        witness: Witness,
        (act, toward): (&Act, Option<CastGoal>),
        busy: &[Thing],
    ) {
        let (compiled, action) = (witness.compiled, witness.compiled.model.action(act.action));
        let company = action.company(&compiled.model, witness.world, act).characters;
        let staged = witness.audition(act, act, busy).1;
        if self.asks_about(act.action) && !(self.is_asked(act) && company.contains(&witness.who)) {
            let others =
                (0..act.cast.things().count()).flat_map(|slot| witness.understudies(act, slot));
            let asked = others
                .filter(|it| self.is_asked(it))
                .min_by_key(|it| !it.cast.0.contains(&witness.who));
            let why = asked.map(|it| witness.audition(&it, act, busy).1).unwrap_or_default();
            self.object(
                witness,
                ReasonSource::Director,
                format!("{why}{}", indented(&staged, if why.is_empty() { 0 } else { 2 })),
            );
        }
        if !company.contains(&witness.who) {
            return;
        }
        let slot = act.cast.things().position(|it| it == witness.who);
        // Whoever is in a role of the goal was chosen when that was taken up, and not by the plan.
        let is_open = |_: &usize| toward.is_none_or(|it| !it.cast.0.contains(&witness.who));
        let others =
            slot.filter(is_open).into_iter().flat_map(|slot| witness.understudies(act, slot));
        let mut options: Vec<(f64, String)> =
            others.map(|it| witness.audition(&it, act, busy)).collect();
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let trigger = compiled.spec.event_spec(act.action).and_then(|it| it.trigger.as_ref());
        let cause = match trigger {
            Some(it) => format!(
                "its trigger, \"{}\", holds\n{}",
                it.source.text,
                witness.in_truth(it, &act.cast, 0).grounds(it.root())
            ),
            None => match toward {
                Some(goal) => format!(
                    "it is the next step toward {}\n{}",
                    witness.director_view().goal_name(&goal),
                    indented(self.choices.get(&goal).map_or("", |it| it), 2)
                ),
                None => "it is the next step of the director's plan\n".into(),
            },
        };
        let settled = if trigger.is_none() && options.first().is_some_and(|it| it.0 < f64::MAX) {
            WHOLE_PLAN
        } else {
            ""
        };
        let role = slot
            .map_or("whom it names".into(), |slot| format!("as \"{}\"", action.roles[slot].name));
        let body = indented(
            &[&*cause, &staged, &listed(options.into_iter().map(|(_, it)| it)), settled].concat(),
            2,
        );
        let origin = &compiled.origins.actions[act.action.index()];
        let account = format!(
            "the director takes {}, {role}, for {} ({origin})\n{body}",
            witness.name(),
            witness.act(act)
        );
        self.decide(witness, Some(act), &account);
    }
}

/// Casts that fit a pattern. For an action, the character performs unless the pattern says who does.
fn casts(witness: Witness, not: &Pattern) -> Vec<Act> {
    let (model, world) = (&witness.compiled.model, witness.world);
    let action = model.action(not.action);
    let candidates = |(slot, term): (usize, &Term)| {
        let is_castable = |&it: &Thing| world.in_play(it) && model.topics.head(it).is_none();
        match (*term, action.roles.get(slot)) {
            (Term::Named(thing), _) => vec![thing],
            _ if slot == 0 && action.event.is_none() => vec![witness.who],
            (_, Some(role)) => {
                world.roster().members(role.kind).iter().copied().filter(is_castable).collect()
            }
            (_, None) => Vec::new(),
        }
    };
    let filled = if action.event.is_some() { action.required() } else { usize::MAX };
    let roles = not.terms.iter().enumerate().take(filled).map(candidates).enumerate();
    let mut casts = Vec::from_iter(Fillings::new(Bindings::default(), roles).take(CASTS));
    casts.sort_by_key(|it| !it.0.contains(&witness.who));
    casts.into_iter().map(|cast| Act { action: not.action, cast }).collect()
}

/// What the director, the rules or the act's own condition have against it now.
pub(crate) fn as_it_stands(witness: Witness, not: &Pattern) -> Option<String> {
    let (compiled, casts) = (witness.compiled, casts(witness, not));
    let (action, rule) = (compiled.model.action(not.action), compiled.rules.rule_of(not.action));
    let objection =
        |act: &Act| match (action.event.is_some(), rule.map_or(&action.when, |it| &it.when)) {
            (true, _) => {
                fitness(witness.director_view(), act).err().map(|it| witness.unfit(&act.cast, it))
            }
            (false, when) => {
                let op = Eval::beliefs(&compiled.model, witness.world, witness.who)
                    .objection(when.as_ref()?, &act.cast)?;
                Some(witness.believes(when.as_ref()?, &act.cast, 0).objection(op))
            }
        };
    let origin = &compiled.origins.actions[not.action.index()];
    match casts.first().filter(|_| casts.iter().all(|it| objection(it).is_some())) {
        Some(act) => Some(format!("at {}, {} ({origin}) could not begin\n{}", witness.time(), witness.act(act), indented(&objection(act)?, 2))),
        None if action.event.is_some() => Some(format!("the director's plan has not called for {} ({origin}), or it is waiting its turn", action.name)),
        None if rule.is_some() || compiled.model.topics.things().any(|(head, _)| matches!(compiled.model.topics.head(head).map(|it| &it.sort), Some(greenroom_world::Sort::Task(own)) if *own == not.action)) => {
            let in_mind = if compiled.model.topics.is_crowded { " and the topic in mind" } else { "" };
            Some(format!("no rule has offered {} ({origin}) at a turn when {} was idle, and had anyone that it needs at hand{in_mind}", action.name, witness.name()))
        }
        None => None,
    }
}
