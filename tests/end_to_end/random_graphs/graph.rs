//! Random AND/OR graphs over a few flags, and their XML.

use crate::support::Random;

const FLAGS: usize = 4;
const PLANS: usize = 3;

#[derive(Clone, Copy)]
pub struct Features {
    pub effects: bool,
    pub failures: bool,
    pub dones: bool,
}

/// A flag and a value for it.
pub type Literal = (usize, bool);

pub struct Leaf {
    pub when: Option<Literal>,
    pub effects: Vec<Literal>,
    pub fails: bool,
}

pub enum Shape {
    All(Vec<Node>),
    Any(Vec<Node>),
    Call(usize),
    Do(usize),
}

pub struct Node {
    pub shape: Shape,
    pub cost: Option<i32>,
    /// While this holds, the node costs 3 more.
    pub dearer: Option<Literal>,
    pub when: Option<Literal>,
    pub done: Option<Literal>,
}

pub struct Graph {
    /// Each calls only later ones.
    pub plans: Vec<Node>,
    pub leaves: Vec<Leaf>,
}

fn literal(random: &mut Random, odds: usize) -> Option<Literal> {
    random.one_in(odds).then(|| (random.below(FLAGS), !random.one_in(3)))
}

impl Graph {
    pub fn random(random: &mut Random, features: Features) -> Self {
        let mut graph = Self { plans: Vec::new(), leaves: Vec::new() };
        graph.plans = (0..PLANS)
            .map(|plan| graph.node(random, features, plan, if plan == 0 { 3 } else { 1 }))
            .collect();
        graph
    }

    fn node(&mut self, random: &mut Random, features: Features, plan: usize, depth: usize) -> Node {
        let shape = if depth > 0 && (depth == 3 || !random.one_in(5)) {
            let is_and = random.one_in(2);
            let children = (0..if is_and { 2 } else { 2 + random.below(2) })
                .map(|_| self.node(random, features, plan, depth - 1))
                .collect();
            if is_and { Shape::All(children) } else { Shape::Any(children) }
        } else if plan + 1 < PLANS && random.one_in(4) {
            Shape::Call(plan + 1 + random.below(PLANS - plan - 1))
        } else {
            let effects =
                (0..2).filter_map(|_| literal(random, 2)).filter(|_| features.effects).collect();
            self.leaves.push(Leaf {
                when: literal(random, 3),
                effects,
                fails: features.failures && random.one_in(5),
            });
            Shape::Do(self.leaves.len() - 1)
        };
        let cost = (!random.one_in(3)).then(|| random.below(10).saturating_sub(1) as i32);
        Node {
            shape,
            cost,
            dearer: cost.and(literal(random, 6)),
            when: literal(random, 12),
            done: literal(random, 6).filter(|_| features.dones),
        }
    }

    pub fn xml(&self, search: &str) -> String {
        let mut xml = String::from(
            "<scenario format=\"1\" length=\"1h\">\n<character name=\"hero\" plan=\"p0(hero)\"/>\n",
        );
        xml.extend((0..FLAGS).map(|flag| format!("<property name=\"f{flag}\"/>\n")));
        for (index, leaf) in self.leaves.iter().enumerate() {
            let effects: Vec<String> =
                leaf.effects.iter().map(|(flag, value)| format!("me.f{flag} = {value}")).collect();
            let effect = if effects.is_empty() {
                String::new()
            } else {
                format!(" effect=\"{}\"", effects.join("; "))
            };
            let (when, succeeds) = (condition("when", leaf.when), !leaf.fails);
            xml += &format!(
                "<action name=\"a{index}\" roles=\"me:character\" takes=\"1s\" succeeds=\"{succeeds}\"{when}{effect}/>\n"
            );
        }
        for (index, plan) in self.plans.iter().enumerate() {
            xml += &format!(
                "<plan name=\"p{index}\" roles=\"me:character\" search=\"{search}\">\n{}</plan>\n",
                plan.xml()
            );
        }
        xml + "</scenario>"
    }
}

fn condition(name: &str, literal: Option<Literal>) -> String {
    literal.map(|(flag, value)| format!(" {name}=\"me.f{flag} == {value}\"")).unwrap_or_default()
}

impl Node {
    fn xml(&self) -> String {
        let extra = self
            .dearer
            .map(|(flag, value)| format!(" + (if me.f{flag} == {value} then 3 else 0)"))
            .unwrap_or_default();
        let cost = self.cost.map(|cost| format!(" cost=\"{cost}{extra}\"")).unwrap_or_default();
        let attributes = cost + &condition("when", self.when) + &condition("done", self.done);
        let inside = |children: &[Node]| children.iter().map(Node::xml).collect::<String>();
        match &self.shape {
            Shape::All(children) => format!("<all{attributes}>\n{}</all>\n", inside(children)),
            Shape::Any(children) => format!("<any{attributes}>\n{}</any>\n", inside(children)),
            Shape::Call(plan) => format!("<call plan=\"p{plan}(me)\"{attributes}/>\n"),
            Shape::Do(leaf) => format!("<do action=\"a{leaf}(me)\"{attributes}/>\n"),
        }
    }
}
