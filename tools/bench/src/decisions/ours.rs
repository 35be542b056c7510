//! A graph as a Greenroom scenario: one character goes through it for ever, an act a second.

use super::graph::{Flags, Graph, Kind, Node, SURCHARGE, each_flag};
use crate::{Result, timing};
use fastrand::Rng;
use greenroom::{Outputs, Scenario, Story};

const SECONDS_A_CALL: f64 = 100.0;
const CALLS: usize = 20;

/// Reading an entry's act puts it into words, so the acts are read from a run that is not timed.
pub struct Rehearsal {
    scenario: Scenario,
    out: Outputs,
    entries: usize,
    pub acts: Vec<usize>,
}

impl Rehearsal {
    pub fn new(graph: &Graph, search: &str) -> Result<Self> {
        let scenario = Scenario::parse(&xml(graph, search))?;
        let (mut acts, mut out) = (Vec::new(), Outputs::new());
        let entries = play(&mut Story::new(&scenario, 1), &mut out, |story, out| {
            let done = out.entries(story).filter(|entry| entry.kind() == "done");
            acts.extend(done.map(|entry| node_of(entry.act()).expect("every act is a node's")));
        })?;
        Ok(Self { scenario, out, entries, acts })
    }

    /// Plays it again, and returns how many acts that was and the seconds that they took.
    pub fn perform(&mut self) -> Result<(usize, f64)> {
        let mut story = Story::new(&self.scenario, 1);
        let (entries, seconds) = timing::timed(|| play(&mut story, &mut self.out, |_, _| ()));
        assert_eq!(entries?, self.entries, "a timed run departed from its rehearsal");
        Ok((self.acts.len(), seconds))
    }
}

/// Returns how many entries were written.
fn play(
    story: &mut Story,
    out: &mut Outputs,
    mut read: impl FnMut(&Story, &Outputs),
) -> Result<usize> {
    let mut entries = 0;
    for _ in 0..CALLS {
        story.advance(SECONDS_A_CALL, &[], out)?;
        entries += out.entries(story).len();
        read(story, out);
    }
    Ok(entries)
}

fn node_of(act: Option<&str>) -> Option<usize> {
    act?.strip_prefix("act")?.strip_suffix("(ann)")?.parse().ok()
}

pub fn xml(graph: &Graph, search: &str) -> String {
    let mut declarations: String =
        each_flag(Flags::MAX).map(|flag| format!(r#"<property name="f{flag}"/>"#)).collect();
    let root = element(&graph.root, &mut declarations, &mut Rng::with_seed(1));
    format!(
        r#"<scenario format="1" title="Decisions" length="1h">
             {declarations}
             <plan name="graph" roles="me:character" search="{search}"><repeat>{root}</repeat></plan>
             <character name="ann" plan="graph(me)"/>
           </scenario>"#
    )
}

fn element(node: &Node, declarations: &mut String, dice: &mut Rng) -> String {
    let mut children: Vec<_> =
        node.children.iter().map(|child| element(child, declarations, dice)).collect();
    let (id, attributes) = (node.id, attributes(node));
    match node.kind {
        Kind::All => format!("<all{attributes}>{}</all>\n", children.concat()),
        Kind::Any => {
            // Greenroom has to find the cheapest for itself.
            dice.shuffle(&mut children);
            format!("<any{attributes}>{}</any>\n", children.concat())
        }
        Kind::Do => {
            let flag = node.toggles.trailing_zeros();
            *declarations += &format!(
                r#"<action name="act{id}" roles="me:character" takes="1s"
                           effect="me.f{flag} = not me.f{flag}"/>"#
            );
            format!("<do action=\"act{id}(me)\"{attributes}/>\n")
        }
    }
}

fn attributes(node: &Node) -> String {
    let mut attributes = String::new();
    if let Some(flag) = each_flag(node.dearer_if).next() {
        attributes +=
            &format!(r#" cost="{} + (if me.f{flag} then {SURCHARGE} else 0)""#, node.cost);
    } else if node.cost > 0 {
        attributes += &format!(r#" cost="{}""#, node.cost);
    }
    if node.guard.mask != 0 {
        let sign = |flag: usize| if node.guard.bits >> flag & 1 == 1 { "" } else { "not " };
        let terms: Vec<_> =
            each_flag(node.guard.mask).map(|flag| format!("{}me.f{flag}", sign(flag))).collect();
        attributes += &format!(r#" when="{}""#, terms.join(" and "));
    }
    attributes
}
