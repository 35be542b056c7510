//! The policy, in words.

use crate::Planning;
use greenroom_narrative::table::{self, Entry, Table};
use greenroom_runtime::Story;
use greenroom_world::{Act, FieldId};
use std::fmt::Write;

/// Steps are numbered from 1, and 0 is the start.
fn number(step: Option<usize>) -> usize {
    step.map_or(0, |step| step + 1)
}

impl Planning<'_> {
    fn name(&self, act: &Act) -> String {
        self.view.world.notation(self.view.model).act(act)
    }

    /// Acts of one action as one, with the choices for each role.
    fn either(&self, entries: &[&Entry]) -> String {
        let (first, world) = (entries[0].act, self.view.world);
        let role = |slot: usize| {
            let mut names: Vec<&str> =
                entries.iter().map(|it| &*world.def(it.act.cast.0[slot]).name).collect();
            names.sort_unstable();
            names.dedup();
            names.join("|")
        };
        let roles: Vec<String> = (0..first.cast.things().count()).map(role).collect();
        format!("{}({})", self.view.model.action(first.action).name, roles.join(", "))
    }

    fn response(&self, entry: &Entry) -> String {
        let action = |act: &Act| &*self.view.model.action(act.action).name;
        let mut text = match (&entry.instead[..], &entry.sequel) {
            ([], Ok(_)) => "accommodation".into(),
            ([], Err(why)) => format!("none: {why}"),
            (modes, _) => format!(
                "intervention: {}",
                modes.iter().map(action).collect::<Vec<_>>().join(" or ")
            ),
        };
        for (mode, step) in
            entry.unusable.iter().filter(|_| !entry.instead.is_empty() || entry.sequel.is_err())
        {
            text += &format!(
                "; {} would spoil {}",
                action(mode),
                step.as_ref().map_or("the plan", action)
            );
        }
        text + if entry.is_possible { "" } else { " *" }
    }

    /// A plan with its causal links, and a table of what the player could do to break them.
    pub fn policy(story: &mut Story, plan: &[Act]) -> String {
        let table = Table::of(&mut story.sandbox(), plan);
        Planning { story, view: story.director_view(), objective: Default::default() }
            .show_policy(plan, table)
    }

    fn show_policy(&self, plan: &[Act], Table { links, entries, omission }: Table) -> String {
        let mut text = String::new();
        // A string takes all that it is given.
        for (step, act) in plan.iter().enumerate() {
            let _ = writeln!(text, "{:>3}. {}", step + 1, self.name(act));
            for link in links.iter().filter(|link| {
                link.to == step && !(link.is_loose && link.fact.field == FieldId::PLACE)
            }) {
                let _ = writeln!(
                    text,
                    "       {} -> {}  {}",
                    number(link.from),
                    step + 1,
                    link.words(self.view)
                );
            }
        }
        let mut groups: Vec<([String; 3], Vec<&Entry>)> = Vec::new();
        for entry in &entries {
            let interval = format!("<{}, {}>", number(entry.interval.from), entry.interval.to + 1);
            let cells = [
                interval,
                entry.threat.map(|it| it.words(self.view)).unwrap_or_default(),
                self.response(entry),
            ];
            match groups
                .iter_mut()
                .find(|(own, alike)| *own == cells && alike[0].act.action == entry.act.action)
            {
                Some((_, alike)) => alike.push(entry),
                None => groups.push((cells, vec![entry])),
            }
        }
        let heads = ["attempt", "interval", "undoes", "response"].map(String::from);
        let rows = groups.into_iter().map(|([a, b, c], alike)| [self.either(&alike), a, b, c]);
        let rows: Vec<[String; 4]> = [heads].into_iter().chain(rows).collect();
        let [x, y, z] =
            [0, 1, 2].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
        text.push('\n');
        for [attempt, interval, undoes, response] in rows {
            let _ = writeln!(text, "{attempt:x$}  {interval:y$}  {undoes:z$}  {response}");
        }
        if entries.iter().any(|entry| !entry.is_possible) {
            text += "\n* The attempt's own conditions are not met as the interval begins.\n";
        }
        if let Some(why) = omission {
            text += &format!("\nNot every attempt is listed: {why}.\n");
        }
        text
    }

    /// A warning for each action by which the player can leave no plan, and why not every exception was tried, if not.
    pub fn audit(
        story: &mut Story,
        plan: &[Act],
        colour: bool,
    ) -> (Option<String>, Option<String>) {
        let (holes, omission) = table::holes(&mut story.sandbox(), plan);
        let planning =
            Planning { story, view: story.director_view(), objective: Default::default() };
        let hows = holes.iter().filter_map(|hole| {
            let times = |run: &[Act]| {
                if run.len() > 1 { format!(" {} times", run.len()) } else { String::new() }
            };
            let acts: Vec<String> = hole
                .acts
                .chunk_by(|a, b| a == b)
                .map(|run| planning.name(&run[0]) + &times(run))
                .collect();
            Some((
                hole.acts.last()?.action,
                format!("after {}, {}", acts.join(" and then "), hole.why),
            ))
        });
        let warnings = story.scenario().compiled().unguarded(hows);
        ((warnings.warnings() > 0).then(|| warnings.render(colour)), omission)
    }
}
