//! Trees that are written in Yarn: a node, and all that it can lead to.

mod commands;
mod functions;
pub(in crate::compile) mod lines;
pub(in crate::compile) mod values;

use super::{Owner, TreeCompiler};
use crate::{
    compile::dialogues::{Dialogues, Passage, merge},
    yarn::{Clause, Condition, Line, Statement, Term, walk},
};
use greenroom_syntax::{Problem, Scope, Span, Text};
use greenroom_world::{
    self as world, Answer, Candidate, Destination, Dialogue, Expr, KindId, Leap, Offer, Operand,
    Role, Saliency, Thing, TreeOp, limits,
};
use std::collections::HashMap;
use values::Values;

/// What a dialogue is made of, and who is in it.
pub(super) struct Outline {
    /// Its passages, the first first.
    order: Vec<usize>,
    /// The caller's roles, and all that its options pick.
    scope: Scope,
    pub(super) company: Vec<Operand>,
    /// Who its options are put to, unless a player is `among` these.
    asked: Operand,
    among: Vec<Operand>,
}

impl Outline {
    /// Whom a speaker addresses, if they are one of just two.
    fn hearer(&self, speaker: Operand) -> Option<Operand> {
        match self.company[..] {
            [one, other] | [other, one] if one == speaker => Some(other),
            _ => None,
        }
    }
}

/// Lays out the passages of one dialogue.
struct Writer<'t, 'a> {
    trees: &'t mut TreeCompiler<'a>,
    dialogues: &'a Dialogues<'a>,
    outline: &'t Outline,
    /// The name of the action or the behaviour.
    owner: &'t str,
    /// Where each passage comes in the dialogue.
    places: HashMap<usize, u32>,
    passage: &'a Passage<'a>,
    /// The roles that counts are kept for at this point.
    keys: Vec<Role>,
}

impl<'a> TreeCompiler<'a> {
    /// Adds the dialogue that begins at a node.
    pub(super) fn yarn(&mut self, node: &Text, within: &Owner) -> Option<()> {
        let (cx, outline) = (self.cx, self.outline(node, &within.scope)?);
        let passages = &self.behaviors.dialogues.passages;
        for passage in outline.order.iter().map(|&it| &passages[it]) {
            passage.is_played.set(true);
            for role in passage.needs.iter().filter(|it| !self.has_role(&outline.scope, it)) {
                let (name, kind) = (&role.name, &cx.model.schema.kind(role.kind).name);
                let message = format!(
                    "this leads to the node \"{}\", which needs the role {name}:{kind}",
                    passage.name
                );
                let hint = format!(
                    "give \"{}\" a role of that name, and of that kind or a narrower one",
                    within.name
                );
                cx.report.add(Problem::Type, node.span(), message).hint(hint);
            }
        }
        let fits =
            |&it: &usize| passages[it].needs.iter().all(|role| self.has_role(&outline.scope, role));
        outline.order.iter().all(fits).then(|| self.write(&outline, within.name, node.span()))
    }

    fn has_role(&self, scope: &Scope, role: &Role) -> bool {
        scope.get(&role.name).is_some_and(|it| self.cx.fits(it.role.kind, role.kind))
    }

    /// Compiles a passage that nothing plays, for the sake of its errors and its lines.
    pub(super) fn check_passage(mut self, index: usize) {
        let passage = &self.behaviors.dialogues.passages[index];
        let (mut scope, asked) = (Scope::of(&passage.roles), Operand::Named(Thing::WORLD));
        self.tree.free_slot = passage.roles.len() as u8;
        self.add_picks(passage, &mut scope);
        let outline =
            Outline { order: vec![index], scope, company: Vec::new(), asked, among: vec![asked] };
        self.write(&outline, passage.name, passage.node.title.span);
    }

    fn add_picks(&mut self, passage: &Passage, scope: &mut Scope) {
        let (cx, dialogues) = (self.cx, self.behaviors.dialogues);
        walk(passage.body(), &mut |statement| {
            let Statement::Options(options) = statement else { return };
            for (option, role) in
                options.iter().filter_map(|it| Some((it, dialogues.pick_of(cx, it)?)))
            {
                self.tree.pick(
                    cx,
                    &role,
                    option.tag("pick").map_or(option.words.span, |it| it.span()),
                    scope,
                );
            }
        });
    }

    /// Finds all that a node can lead to, and who is in that.
    pub(super) fn outline(&mut self, node: &Text, scope: &Scope) -> Option<Outline> {
        let (cx, dialogues, mut scope) = (self.cx, self.behaviors.dialogues, scope.clone());
        let characters =
            scope.variables.iter().filter(|it| cx.fits(it.role.kind, KindId::CHARACTER));
        let roles = Vec::from_iter(characters.map(|it| Operand::Role(it.slot)));
        let mut order = vec![dialogues.require(cx, node.trimmed(), node.span())?];
        let mut is_found = vec![false; dialogues.passages.len()];
        let (mut next, mut is_open) = (0, false);
        is_found[order[0]] = true;
        while let Some(passage) = order.get(next).map(|&it| &dialogues.passages[it]) {
            self.add_picks(passage, &mut scope);
            let is_playable = |it: &Passage| {
                it.needs.iter().all(|role| self.has_role(&scope, role))
                    && (it.roles.is_empty()
                        || it.roles.iter().any(|role| self.has_role(&scope, role)))
            };
            let opens = passage.may_lead_anywhere && !std::mem::replace(&mut is_open, true);
            let any = (0..if opens { is_found.len() } else { 0 })
                .filter(|&it| is_playable(&dialogues.passages[it]));
            order.extend(
                passage
                    .leads_to
                    .iter()
                    .copied()
                    .chain(any)
                    .filter(|&it| !std::mem::replace(&mut is_found[it], true)),
            );
            next += 1;
        }
        Some(self.cast(order, scope, roles))
    }

    /// Settles who is claimed for a dialogue, and who is asked. `roles` are the caller's that are characters.
    fn cast(&self, order: Vec<usize>, scope: Scope, roles: Vec<Operand>) -> Outline {
        let (cx, dialogues) = (self.cx, self.behaviors.dialogues);
        let speaker = |line: &Line| dialogues.speaker(cx, line.words.speaker()?.0, &scope);
        let is_a_player = |it: &Operand| cx.model.names_a_player(*it);
        let (mut players, mut joiners, mut has_options) =
            (Vec::from_iter(self.tree.at.filter(is_a_player)), Vec::new(), false);
        for passage in order.iter().map(|&it| &dialogues.passages[it]) {
            walk(passage.body(), &mut |statement| {
                has_options |= matches!(statement, Statement::Options(_));
                let options = statement.lines().iter().filter(|it| !it.answer.is_empty());
                for who in options.filter_map(speaker).filter(is_a_player) {
                    players.extend((!players.contains(&who)).then_some(who));
                }
                if let Statement::Command(words) = statement {
                    joiners.extend(
                        words
                            .text
                            .strip_prefix("join ")
                            .and_then(|it| dialogues.speaker(cx, it.trim(), &scope)),
                    );
                }
            });
        }
        let sure =
            dialogues.passages[order[0]].body().iter().filter_map(|statement| match statement {
                Statement::Line(line) if line.condition.is_empty() => {
                    speaker(line).filter(|it| matches!(it, Operand::Named(_)))
                }
                _ => None,
            });
        for who in sure.clone().chain(joiners.iter().copied()).filter(is_a_player) {
            players.extend((!players.contains(&who)).then_some(who));
        }
        let is_an_event = self.tree.lead.is_some();
        if is_an_event
            && has_options
            && roles.len() < 2
            && players.is_empty()
            && self.may_lack_a_player(&scope, &roles)
        {
            players.extend(cx.model.players.first().map(|it| Operand::Named(it.thing)));
        }
        let mut company = roles.clone();
        let is_a_character = |it: &Operand| matches!(*it, Operand::Named(who) if cx.fits(cx.roster.get(who).kind, KindId::CHARACTER));
        let target = self.tree.at.filter(is_a_character);
        for who in target
            .into_iter()
            .chain(players.iter().copied())
            .chain(sure)
            .filter(|it| !joiners.contains(it))
        {
            company.extend((!company.contains(&who)).then_some(who));
        }
        let asked =
            roles.iter().chain(&company).next().copied().unwrap_or(Operand::Named(Thing::WORLD));
        Outline { order, scope, company, asked, among: [roles, players].concat() }
    }

    /// Whether someone who is no player could be in any of these roles.
    fn may_lack_a_player(&self, scope: &Scope, roles: &[Operand]) -> bool {
        let kinds = scope
            .variables
            .iter()
            .filter(|it| roles.contains(&Operand::Role(it.slot)))
            .map(|it| it.role.kind);
        kinds
            .into_iter()
            .all(|kind| self.cx.roster.members(kind).iter().any(|&it| !self.cx.model.is_player(it)))
    }

    fn write(&mut self, outline: &Outline, owner: &str, span: Span) {
        let (dialogues, places) =
            (self.behaviors.dialogues, outline.order.iter().copied().zip(0..).collect());
        self.tree.blame("dialogue", span);
        self.tree.open(TreeOp::Dialogue(Box::new(Dialogue {
            company: outline.company.clone(),
            ..Dialogue::default()
        })));
        let passage = &dialogues.passages[outline.order[0]];
        let mut writer =
            Writer { trees: self, dialogues, outline, owner, places, passage, keys: Vec::new() };
        for &index in &outline.order {
            if dialogues.size.get() > limits::DIALOGUE_NODES {
                let message = format!(
                    "with a copy for each action that can come to it, the Yarn is past the limit of {} nodes",
                    limits::DIALOGUE_NODES
                );
                writer
                    .trees
                    .cx
                    .report
                    .add(Problem::Limit, span, message)
                    .hint("have one action, with roles, in place of many");
                break;
            }
            let before = writer.trees.tree.size();
            writer.passage(&dialogues.passages[index]);
            dialogues.size.set(dialogues.size.get() + writer.trees.tree.size() - before);
        }
        self.tree.close();
    }
}

impl<'t, 'a: 't> Writer<'t, 'a> {
    /// What compiles the expressions of one statement.
    fn values(&self) -> Values<'t> {
        Values::new(
            self.trees.cx,
            self.dialogues,
            &self.outline.scope,
            (self.owner, self.trees.tree.performer()),
        )
    }

    fn open(&mut self, op: TreeOp, (what, span): (&str, Span)) {
        self.trees.tree.blame(what, span);
        self.trees.tree.open(op);
    }

    fn add(&mut self, op: TreeOp, source: (&str, Span)) {
        self.open(op, source);
        self.trees.tree.close();
    }

    fn passage(&mut self, passage: &'a Passage<'a>) {
        (self.passage, self.keys) = (passage, passage.roles.clone());
        let (span, depth) = (passage.node.title.span, self.trees.tree.depth());
        let leaving = self.values().visit(passage);
        self.open(
            TreeOp::Passage(Box::new(world::Passage { name: passage.name.into(), leaving })),
            (passage.name, span),
        );
        if passage.members.is_empty() {
            self.block(passage.body());
        } else {
            self.group_of_nodes(passage);
        }
        self.trees.tree.close_to(depth);
    }

    fn block(&mut self, body: &[Statement]) {
        for statement in body {
            let depth = self.trees.tree.depth();
            // What goes wrong has been reported, and the rest can still be checked.
            _ = self.statement(statement);
            self.trees.tree.close_to(depth);
        }
    }

    fn statement(&mut self, statement: &Statement) -> Option<()> {
        match statement {
            Statement::Line(line) if line.condition.is_empty() => self.say(line),
            Statement::Line(line) => {
                self.group_of_lines(std::slice::from_ref(line), Saliency::First)
            }
            Statement::Group(lines) => {
                self.group_of_lines(lines, self.passage.node.settings.saliency)
            }
            Statement::Options(options) => self.options(options),
            Statement::Clauses(clauses) => self.clauses(clauses),
            Statement::Set { variable, operator, value, span } => {
                let mut values = self.values();
                let effect = values.assignment(variable, *operator, value, *span)?;
                self.prepare(values);
                self.add(TreeOp::Effect(effect), ("set", *span));
                Some(())
            }
            Statement::Call(call) => {
                let mut values = self.values();
                values.expr(call).map(|_| self.prepare(values))
            }
            Statement::Command(words) => self.command(words),
            Statement::Leap(to, is_a_detour) => self.leap(to, *is_a_detour),
            Statement::Return(span) => {
                self.add(TreeOp::Leap(Leap::Return), ("return", *span));
                Some(())
            }
        }
    }

    fn leap(&mut self, to: &Term, is_a_detour: bool) -> Option<()> {
        let mut values = self.values();
        let destination = match to
            .literal()
            .and_then(|name| self.dialogues.require(self.trees.cx, name, to.span))
        {
            // A passage that is only being checked has no others beside it.
            Some(index) => Destination::Fixed(self.places.get(&index).copied().unwrap_or(0)),
            None => Destination::Named(values.expr(to)?),
        };
        self.prepare(values);
        let (leap, what) = if is_a_detour {
            (Leap::Detour(destination), "detour")
        } else {
            (Leap::Jump(destination), "jump")
        };
        self.add(TreeOp::Leap(leap), (what, to.span));
        Some(())
    }

    /// Opens a child of a choice, which begins by adding one to each of these counts.
    fn open_branch(&mut self, counts: impl IntoIterator<Item = String>, span: Span) {
        self.open(TreeOp::SEQUENCE, ("sequence", span));
        for count in counts {
            if let Some(effect) = self.values().increase(&count, &self.keys, span) {
                self.add(TreeOp::Effect(effect), ("count", span));
            }
        }
    }

    /// A clause that asks the engine anything does so only when it is come to.
    fn clauses(&mut self, clauses: &[Clause]) -> Option<()> {
        let mut candidates = Vec::new();
        let (mut first, span) = (self.values(), clauses.first()?.condition.span);
        for Clause { condition, counts, .. } in clauses {
            let mut own = self.values();
            let values = if candidates.is_empty() { &mut first } else { &mut own };
            let when = values.condition(&[condition], counts, &self.keys);
            let is_late = !own.steps.is_empty();
            candidates.push(Candidate { when: when.filter(|_| !is_late), ..Candidate::default() });
            if is_late {
                break;
            }
        }
        let late = Some(candidates.len() - 1).filter(|&at| {
            at > 0 && candidates[at].when.is_none() && !clauses[at].condition.is_empty()
        });
        let played = late.unwrap_or(candidates.len());
        self.prepare(first);
        self.open(TreeOp::Select(Saliency::First, candidates), ("if", span));
        for Clause { condition, body, counts } in &clauses[..played] {
            self.open_branch(counts.iter().cloned(), condition.span);
            self.block(body);
            self.trees.tree.close();
        }
        let Some(late) = late else { return Some(()) };
        if self.trees.tree.depth() > 2 * limits::TREE_DEPTH {
            let message = format!(
                "this is nested past the limit of {} deep, since each <<elseif>> that asks the game is within the last",
                limits::TREE_DEPTH
            );
            return self.trees.cx.report.add(Problem::Limit, span, message).refuse();
        }
        self.open_branch([], span);
        self.clauses(&clauses[late..])
    }

    /// What is known of one of a group, whose counts are kept under `ids`.
    fn candidate(
        values: &mut Values,
        conditions: &[&Condition],
        (ids, keys): (&[String], &[Role]),
        by: Saliency,
        span: Span,
    ) -> Candidate {
        Candidate {
            when: values.condition(conditions, ids, keys),
            complexity: conditions.iter().map(|it| it.complexity()).sum(),
            showings: by.counts_showings().then(|| values.count(&ids[0], keys, span)).flatten(),
        }
    }

    fn group_of_lines(&mut self, lines: &[Line], by: Saliency) -> Option<()> {
        let mut values = self.values();
        let candidate = |it: &Line| {
            Self::candidate(
                &mut values,
                &[&it.condition],
                (std::slice::from_ref(&it.id), &self.keys),
                by,
                it.words.span,
            )
        };
        let candidates = lines.iter().map(candidate).collect();
        self.prepare(values);
        self.open(TreeOp::Select(by, candidates), ("lines", lines.first()?.words.span));
        for line in lines {
            self.open_branch(
                (line.condition.is_once || by.counts_showings()).then(|| line.id.clone()),
                line.words.span,
            );
            self.say(line);
            self.block(&line.body);
            self.trees.tree.close();
        }
        Some(())
    }

    fn group_of_nodes(&mut self, group: &Passage) {
        let (mut values, by, passages) =
            (self.values(), group.node.settings.saliency, &self.dialogues.passages);
        let candidates =
            group.members.iter().map(|&it| &passages[it]).map(|Passage { node, roles, .. }| {
                Self::candidate(
                    &mut values,
                    &Vec::from_iter(&node.when),
                    (&node.counts, roles),
                    by,
                    node.title.span,
                )
            });
        let candidates = candidates.collect();
        self.prepare(values);
        self.open(TreeOp::Select(by, candidates), ("nodes", group.node.title.span));
        for index in &group.members {
            let Passage { node, roles, .. } = &passages[*index];
            self.keys.clone_from(roles);
            let is_counted = by.counts_showings() || node.when.iter().any(|it| it.is_once);
            self.open_branch(node.counts.iter().filter(|_| is_counted).cloned(), node.title.span);
            let member = Destination::Fixed(self.places.get(index).copied().unwrap_or(0));
            self.add(TreeOp::Leap(Leap::Detour(member)), ("detour", node.title.span));
            self.trees.tree.close();
        }
    }

    fn options(&mut self, options: &[Line]) -> Option<()> {
        let (cx, mut values, span) = (self.trees.cx, self.values(), options.first()?.words.span);
        let answers = Vec::from_iter(options.iter().map(|it| self.answer(it, &mut values)));
        let (answers, speakers): (Vec<_>, Vec<_>) = answers.into_iter().collect::<Option<_>>()?;
        let mut offer = Offer {
            may_lapse: true,
            shows_closed: self.passage.node.settings.shows_closed,
            ..Offer::new(self.outline.asked, answers)
        };
        match speakers.iter().flatten().next() {
            Some(&who) => offer.who = who,
            None => offer.among.clone_from(&self.outline.among),
        }
        if offer.who == Operand::Named(Thing::WORLD) && offer.among.is_empty() {
            cx.report
                .add(Problem::Missing, span, "there is nobody to ask these options of")
                .hint("declare a <player>, or give the event a role");
        }
        for (index, option) in options.iter().enumerate() {
            if speakers[index].is_some_and(|it| it != offer.who) {
                cx.report.add(
                    Problem::Performer,
                    option.words.span,
                    "the options of one list are all one speaker's",
                );
            } else if option.tag("name").is_some()
                && options[..index].iter().any(|it| it.answer == option.answer)
            {
                cx.report.add(
                    Problem::Duplicate,
                    option.words.span,
                    format!("this list already has an answer \"{}\"", option.answer),
                );
            }
            let Some(text) = option.tag("timeout") else { continue };
            if offer.default.replace(index).is_some() || offer.answers[index].pick.is_some() {
                cx.report.add(
                    Problem::BadValue,
                    text.span(),
                    "one option of a list can have a timeout, and it picks nothing",
                );
            }
            offer.timeout = cx.ticks(&text, &text.value).map(world::Length::exactly);
        }
        let labels = Vec::from_iter(offer.answers.iter().map(|it| it.label));
        self.prepare(values);
        self.open(TreeOp::Choice(Box::new(offer)), ("options", span));
        for ((option, label), speaker) in options.iter().zip(labels).zip(speakers) {
            let outer = self.keys.len();
            merge(&mut self.keys, self.dialogues.pick_of(cx, option).as_slice());
            self.open_branch(
                option.condition.is_once.then(|| option.id.clone()),
                option.words.span,
            );
            speaker.into_iter().for_each(|_| self.cue_line(label, option.words.span));
            self.block(&option.body);
            self.trees.tree.close();
            self.keys.truncate(outer);
        }
        Some(())
    }

    /// An option as an answer, with whoever it names as its speaker.
    fn answer(&mut self, option: &Line, values: &mut Values) -> Option<(Answer, Option<Operand>)> {
        let (cx, scope, mut keys) = (self.trees.cx, &self.outline.scope, self.keys.clone());
        let (role, steps) = (self.dialogues.pick_of(cx, option), values.steps.len());
        merge(&mut keys, role.as_slice());
        let pick = role.and_then(|it| Some((scope.get(&it.name)?.slot, it.kind)));
        let when: Option<Expr> =
            values.condition(&[&option.condition], std::slice::from_ref(&option.id), &keys);
        let when = when.map(|it| values.settled(it, world::Type::Flag, option.condition.span));
        let is_theirs =
            |it: &Operand| cx.model.names_a_player(*it) || matches!(it, Operand::Role(_));
        let speaker = option.words.speaker().and_then(|it| self.dialogues.speaker(cx, it.0, scope));
        let speaker = speaker.filter(|it| is_theirs(it) && !self.dialogues.script.is_alone);
        let label = self.line(option, speaker, values)?;
        if pick.is_some() && values.steps.len() > steps {
            let message = "an option that picks is worked out for each thing, so it rolls no dice, asks the game nothing, and joins no say(…) into a variable's text";
            cx.report
                .add(Problem::Unsupported, option.words.span, message)
                .hint("put that in a variable first");
        }
        Some((
            Answer { action: cx.names.actions.get(&option.answer)?, label, when, cost: None, pick },
            speaker,
        ))
    }
}
