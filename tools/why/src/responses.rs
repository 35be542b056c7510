//! Reactions, answers, rulings and talk.

use crate::{ReasonSource, WhyQuery, Witness, indented, listed, terms::number};
use greenroom_agents::Stimulus;
use greenroom_behaviors::{AnswerCost, Weighing};
use greenroom_narrative::{Score, Scorecard};
use greenroom_talk::{EFFECTS, Rating};
use greenroom_world::{Act, ActionId, Eval, OpId, Standing, TreeOp};
use std::sync::Arc;

impl WhyQuery {
    pub(crate) fn reaction(
        &mut self,
        witness: Witness,
        (stimulus, luck): (&Stimulus, u64),
        objection: Option<OpId>,
        act: Option<Act>,
    ) {
        let (name, reaction) =
            (witness.name(), &witness.compiled.library.reactions[stimulus.reaction as usize]);
        let thing = |it| &witness.world.def(it).name;
        let mistake = stimulus
            .mistake
            .map(|[real, taken]| format!(", taking {} for {},", thing(real), thing(taken)));
        let seen = format!(
            "{name} perceives {}{}",
            witness.act(&stimulus.act),
            mistake.unwrap_or(",".into())
        );
        let (which, when) = (
            format!("the reaction \"{}\" ({})", reaction.name, reaction.origin),
            reaction.when.as_ref(),
        );
        if let Some((when, op)) = when.zip(objection) {
            let account = format!(
                "{seen} but {which} does not fire\n{}",
                indented(&witness.believes(when, &stimulus.cast, luck).objection(op), 2)
            );
            if reaction.act.as_ref().is_some_and(|it| self.asks_about(it.action)) {
                self.object(witness, ReasonSource::Reaction(stimulus.reaction), account.clone());
            }
            return self.note(witness, &account);
        }
        let when = when.map(|it| {
            format!(
                "\"{}\" holds\n{}",
                it.source.text,
                witness.believes(it, &stimulus.cast, luck).grounds(it.root())
            )
        });
        let effect = reaction.effect.as_ref().map(|it| format!("so {}\n", it.source.text));
        let does =
            act.map(|it| format!("so {} is to be done, before any plan\n", witness.act(&it)));
        let account = format!(
            "{seen} and {which} fires\n{}",
            indented(&[when, effect, does].into_iter().flatten().collect::<String>(), 2)
        );
        match act {
            Some(act) => self.decide(witness, Some(&act), &account),
            None => self.note(witness, &account),
        }
    }

    pub(crate) fn answer(
        &mut self,
        witness: Witness,
        act: &Act,
        within: &Act,
        weighing: &Weighing,
    ) {
        let model = &witness.compiled.model;
        let node = model.action(within.action).play.nodes.get(weighing.node as usize);
        let Some(TreeOp::Choice(offer)) = node.map(|it| &it.op) else { return };
        let mut options = String::new();
        let casts = offer.answers.iter().enumerate().flat_map(|(index, answer)| {
            answer.scopes(witness.world, &within.cast).map(move |cast| (index, cast))
        });
        for (index, ref cast) in casts {
            let (own, answer) = (offer.act(model, index, cast), &offer.answers[index]);
            let unmet = answer.when.as_ref().and_then(|when| {
                let op = Eval::truth(model, witness.world).objection(when, cast)?;
                Some(witness.in_truth(when, cast, 0).objection(op))
            });
            let (label, is_yarn) = (
                model.line(answer.label),
                witness.compiled.origins.lines[answer.label.index()].file.ends_with(".yarn"),
            );
            let words = if is_yarn { format!("“{}” ", label.text) } else { String::new() };
            let (what, fate) = (
                words + &witness.act(&own),
                if own == *act { "is given" } else { "is passed over" },
            );
            let option = match (
                weighing
                    .costs
                    .iter()
                    .find(|it| (it.opening.index, it.opening.scope) == (index, *cast)),
                unmet,
            ) {
                (Some(&AnswerCost { cost: used, luck, .. }), _) => {
                    let terms = answer
                        .cost
                        .as_ref()
                        .map(|it| witness.in_truth(it, cast, luck).cost_that_was(used));
                    format!(
                        "{what} {fate}, at {}\n{}",
                        number(used),
                        indented(&terms.unwrap_or_default(), 2)
                    )
                }
                (None, None) if model.is_player(witness.who) => {
                    format!("{what} {fate}, by the player or by default\n")
                }
                (None, _) if own == *act => format!("{what} {fate}, by default\n"),
                (None, unmet) => {
                    format!("{what} is ruled out\n{}", indented(&unmet.unwrap_or_default(), 2))
                }
            };
            if own != *act && self.is_asked(&own) {
                self.object(witness, ReasonSource::Choice, option.clone());
            }
            options += &option;
        }
        let origin = &witness.compiled.origins.actions[within.action.index()];
        let account = format!(
            "{} is asked in {} ({origin})\n{}",
            witness.name(),
            witness.act(within),
            indented(&options, 2)
        );
        self.decide(witness, Some(act), &account);
    }

    pub(crate) fn ruling(
        &mut self,
        witness: Witness,
        (act, standing): (&Act, Standing),
        instead: Option<Act>,
        why: Option<&(Arc<str>, Scorecard)>,
    ) {
        let weights = witness.compiled.spec.mediation.weights;
        let weights = [
            ("history", weights.history),
            ("action", weights.action),
            ("repetition", weights.repetition),
            ("future", weights.future),
        ];
        let response = |&Score { mode, counts, total }| {
            let what = mode.map_or("letting it happen".into(), |it| {
                format!(
                    "{} ({})",
                    witness.act(&it),
                    witness.compiled.origins.actions[it.action.index()]
                )
            });
            let terms = weights.iter().zip(counts).map(|((name, weight), count)| {
                format!("{name} {} × {}", number(*weight), number(count))
            });
            let fate = if mode == instead { "is chosen" } else { "is passed over" };
            format!(
                "{what} {fate}, at {}\n  {}\n",
                number(total),
                terms.collect::<Vec<_>>().join(" + ")
            )
        };
        let body = why.map(|(link, Scorecard { responses, loss })| {
            let loss =
                loss.as_ref().map(|it| format!("letting it happen would leave no plan: {it}\n"));
            let none = (instead.is_none() && responses.iter().all(|it| it.mode.is_none()))
                .then(|| "it has no failure mode that could be played\n".into());
            format!(
                "it breaks a link: {link}\n{}",
                responses.iter().map(response).chain(loss).chain(none).collect::<String>()
            )
        });
        let outcome = match standing {
            Standing::Constituent => "is what the director's plan is waiting for",
            Standing::Consistent => "does the director's plan no harm, and goes ahead",
            Standing::Accommodated => "spoils the director's plan, and goes ahead",
            Standing::Intervened => "would spoil the director's plan, and is made to go wrong",
        };
        let account = format!(
            "the attempt {} {outcome}\n{}",
            witness.act(act),
            indented(&body.unwrap_or_default(), 2)
        );
        if instead.is_some() && self.is_asked(act) {
            self.object(witness, ReasonSource::Director, account.clone());
        }
        self.decide(witness, Some(instead.as_ref().unwrap_or(act)), &account);
    }

    pub(crate) fn talk(&mut self, witness: Witness, ratings: &[Rating], chosen: &[Act]) {
        let (rules, mut ratings) = (&witness.compiled.rules, ratings.to_vec());
        ratings.sort_by(|a, b| (b.score + b.dice).total_cmp(&(a.score + a.dice)));
        let is_open = |it: &&Rating| it.score >= rules.least && !it.is_balked;
        let best = ratings.iter().find(is_open).map(|it| it.act);
        let option = |it: &Rating| {
            let rule = &rules.rules[it.rule as usize];
            let fate = match () {
                () if chosen.contains(&it.act) => "is chosen".into(),
                () if it.is_balked => "was tried too lately".into(),
                () if it.score < rules.least => format!(
                    "is not worth playing, which takes {} before the dice",
                    number(rules.least)
                ),
                () if best == Some(it.act) => {
                    "is their best, but someone else has a better claim to the place or the company"
                        .into()
                }
                () => "is passed over".to_string(),
            };
            let effects = EFFECTS
                .iter()
                .zip(it.effects.0)
                .zip(rules.weights)
                .filter(|((_, effect), _)| *effect != 0.0);
            let effects: String = effects
                .map(|((name, effect), weight)| {
                    format!(" + {name} {} × {}", number(weight), number(effect))
                })
                .collect();
            let (act, origin) =
                (witness.act(&it.act), &witness.compiled.origins.actions[rule.action.index()]);
            format!(
                "{act} ({origin}) scores {}, and {fate}\n  appeal {}{effects} + dice {}\n",
                number(it.score + it.dice),
                number(rule.appeal),
                number(it.dice)
            )
        };
        let own = ratings.iter().find(|it| chosen.contains(&it.act));
        if let Some(asked) =
            ratings.iter().find(|it| self.is_asked(&it.act) && !chosen.contains(&it.act))
        {
            self.object(
                witness,
                ReasonSource::Narrator,
                option(asked) + &indented(&own.map(option).unwrap_or_default(), 2),
            );
        }
        if let Some(own) = own {
            let others = ratings.iter().filter(|it| it.act != own.act);
            let options: Vec<&Rating> = [own].into_iter().chain(others).collect();
            let options = indented(&listed(options.into_iter().map(option)), 2);
            self.decide(
                witness,
                Some(&own.act),
                &format!(
                    "the narrator has {} set out on {}\n{options}",
                    witness.name(),
                    witness.act(&own.act)
                ),
            );
        }
    }
}

/// The reactions of theirs that would do an action, though none has been set off.
pub(crate) fn unperceived(witness: Witness, action: ActionId) -> Vec<String> {
    let model = &witness.compiled.model;
    let reactions = witness.compiled.library.reactions.iter();
    let own = reactions.filter(|it| {
        it.act.iter().any(|act| act.action == action)
            && it.cast.iter().any(|it| it.covers(model, witness.world, witness.who))
    });
    own.map(|it| {
        format!(
            "the reaction \"{}\" ({}) has it, but {} has perceived no {} that sets it off",
            it.name,
            it.origin,
            witness.name(),
            model.action(it.on.action).name
        )
    })
    .collect()
}
