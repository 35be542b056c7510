//! What the director does outside any event: it nudges the player, heads them off, and sends characters ahead.

use crate::{WhyQuery, Witness, terms::number};
use greenroom_world::Act;

impl WhyQuery {
    /// The story has waited for the player's `act`. `nudge` is what someone does to prompt them.
    pub(crate) fn dawdling(
        &mut self,
        witness: Witness,
        act: &Act,
        recasts: bool,
        nudge: Option<&Act>,
    ) {
        let patience = witness.compiled.spec.mediation.patience;
        let patience = number(witness.compiled.model.seconds(patience.max(1)));
        let awaited = witness.act(act);
        let account = match (recasts, nudge) {
            (true, _) => format!(
                "the director stops waiting for {awaited}, and plans without the player where it can\n  its patience of {patience}s has run out again since the nudge\n"
            ),
            (false, nudge) => format!(
                "the director nudges the player toward {awaited}\n  its plan needs that next, nothing else is left to happen, and its patience of {patience}s has run out\n  {}\n",
                nudge.map_or("the event has no nudge to perform".into(), |it| {
                    format!("the event's nudge is {}", witness.act(it))
                })
            ),
        };
        self.prompt(witness, (act, nudge), &account);
    }

    /// The player's `act` is held back for a ruling.
    pub(crate) fn weighing(&mut self, witness: Witness, act: &Act) {
        let account = format!(
            "the attempt {} is allowed for now, and cannot take effect until the director has weighed it\n  that takes more work than is left of this tick's budget\n",
            witness.act(act)
        );
        self.note(witness, &account);
    }

    pub(crate) fn interception(&mut self, witness: Witness, threat: &Act, by: &Act) {
        let name = &witness.world.def(by.performer()).name;
        let account = format!(
            "the director heads the player off with {}\n  they seem to be making for {}, which would need a failure mode or leave no plan\n  {name} is the nearest free character who fits its <intercept>\n",
            witness.act(by),
            witness.act(threat)
        );
        self.prompt(witness, (by, Some(by)), &account);
    }

    pub(crate) fn posting(&mut self, witness: Witness, act: &Act) {
        let account = format!(
            "the director sends {} on {}, to wait there for their next event\n",
            witness.name(),
            witness.act(act)
        );
        self.decide(witness, Some(act), &account);
    }

    /// It is a choice for whoever performs `sent`. For the player it is a note, which answers a question about `about`.
    fn prompt(&mut self, witness: Witness, (about, sent): (&Act, Option<&Act>), account: &str) {
        if let Some(sent) = sent.filter(|it| it.performer() == witness.who) {
            return self.decide(witness, Some(sent), account);
        }
        self.note(witness, account);
        if self.meant.0 == Some(witness.act(about)) {
            self.meant.1 = Some([format!("{}  {account}", witness.time())].into());
        }
    }
}
