//! Which elements go where, with which attributes. Files are checked against this table, and the
//! XML schema for editors is written from it.

use greenroom_syntax::{Element, Problem, Report, fold, nearest};

pub(crate) struct Rule {
    /// The tag, with a prefix and a dot where one tag has two meanings.
    pub(crate) id: &'static str,
    pub(crate) about: &'static str,
    /// Divided by spaces. Those that are required end in `!`.
    attributes: &'static str,
    /// Rule ids, divided by spaces. `#text` allows text.
    children: &'static str,
}

macro_rules! node {
    ($own:literal) => {
        concat!($own, " name cost when hours done pick retry")
    };
}

macro_rules! tree_nodes {
    () => {
        "sequence fallback parallel random choice invert succeed fail tree.repeat retry timeout once while tree.call tree.do check tree.wait signal meet walk face animate cue tree.line lines dialogue jump detour return stop effect join talk select"
    };
}

const PLAN_NODES: &str = "all any do wait call repeat";
const TREE_NODES: &str = tree_nodes!();
const TOP_LEVEL: &str = "include kind property relation define trait mood place way door mark thing prop character player given action affordance behavior scenario.event director plan reaction pattern ending test value scenario.goal scenario.obstacle fact predicate rule social scenario.phrase strings lengths guise clock scene model function";

const fn rule(
    id: &'static str,
    attributes: &'static str,
    children: &'static str,
    about: &'static str,
) -> Rule {
    Rule { id, about, attributes, children }
}

#[rustfmt::skip]
pub(crate) const RULES: &[Rule] = &[
    rule("scenario", "format title length ticks budget language", TOP_LEVEL, "A story: its world, its cast, what they can do, and how it ends."),
    rule("include", "file library without cast saliency unavailable", "", "Brings in another file or some Yarn, named relative to this one, or a library that comes with Greenroom."),
    rule("kind", "name! is", "", "A kind of thing, with one parent."),
    rule("property", "name! of type", "", "Something that each thing of a kind has: a flag, a number, a text, one of some words, or a thing."),
    rule("relation", "name! of! type mutual", "", "A value of any type that two, three or four things have together."),
    rule("define", "name! roles is!", "", "A name for an expression, which can be used wherever that could."),
    rule("function", "name! takes gives! default", "", "A function of the game's, which Yarn can call."),
    rule("trait", "name! of", "", "A lasting side of a character, from 0 to 1."),
    rule("mood", "name! of fades rest icon", "narration.line", "A feeling, from 0 to 1, that fades back to rest."),
    rule("place", "name! label kind at size outdoors set", "", "A room or an area. Without geometry it is laid out automatically."),
    rule("way", "between! length see-through sight muffles", "", "Joins two places, or a prop and the place that is inside it."),
    rule("door", "name! label kind between! length see-through sight muffles closed set", "", "A way that can be closed."),
    rule("mark", "name! label kind in! at facing room watches set", "", "A named spot, with room for so many."),
    rule("thing", "name! label kind pronouns set", "", "Something with no place, such as a topic or a faction."),
    rule("prop", "name! label kind pronouns in at count set", "", "Something that can be carried."),
    rule("character", "name! label kind pronouns in at facing count speed sight view hearing style plan set", "pursue", "One of the cast, or with a count, a crowd."),
    rule("guise", "of! as! when by", "", "What something seems to be, to those who are taken in."),
    rule("model", "for! file shape colour scale turn", "", "What some things, or all of a kind, look like in the studio."),
    rule("clock", "starts rate", "", "The time of day in the story, which can run faster than play."),
    rule("scene", "name! when clock effect", "narration.line", "A stretch of the story. A cut to it stops every act, moves the cast and puts the clock on."),
    rule("pursue", "plan! priority when during hours", "", "A further plan that this character holds."),
    rule("player", "is label may", "", "Who a player is, and which actions they may perform."),
    rule("given", "effect!", "", "Part of the opening state."),
    rule("action", "name! roles! at takes when succeeds effect behavior dialogue channels interruptible priority loudness background interest values secret forget", "line action.interrupted fails missing instead intercept obstacle phrase", "Something that can be done. The first role performs."),
    rule("affordance", "name! of! by takes when succeeds effect behavior channels interruptible priority loudness background interest values secret forget", "line fails missing instead intercept obstacle phrase", "What a thing lets a character do with it: an action that involves only the two."),
    rule("instead", "action! cost", "", "A failure mode: what may be played when the player's attempt would spoil the plot."),
    rule("intercept", "by! action! when within retry cost", "", "Someone who steps in when the player makes for this act or attempts it, and it would spoil the plot."),
    rule("line", "by to manner id when tags", "#text", "Speech if it has a speaker, and otherwise narration."),
    rule("narration.line", "id when", "#text", "Narration."),
    rule("fails", "takes", "line", "What is played when the act fails."),
    rule("missing", "takes", "line", "What is played when the act's target cannot be found or reached."),
    rule("behavior", "name! roles! file tree", TREE_NODES, "A tree that performs an act. Its children run in order, unless it comes from a file."),
    rule("sequence", "reactive", TREE_NODES, "Each child in turn, until one fails."),
    rule("fallback", "reactive", TREE_NODES, "Each child in turn, until one succeeds."),
    rule("parallel", "succeeds fails", TREE_NODES, "All children at once."),
    rule("random", "", concat!("option ", tree_nodes!()), "One child, by the dice."),
    rule("option", "weight", TREE_NODES, "A child of a random choice, with its own weight."),
    rule("choice", "who timeout default", "choice.option", "Asks someone: the player is offered the answers, and anyone else gives the cheapest."),
    rule("choice.option", "name! label when cost pick", TREE_NODES, "An answer, and what follows from it."),
    rule("invert", "", TREE_NODES, "Succeeds if its children fail, and fails if they succeed."),
    rule("succeed", "", TREE_NODES, "Succeeds, whatever its children do."),
    rule("fail", "", TREE_NODES, "Fails, whatever its children do."),
    rule("tree.repeat", "times", TREE_NODES, "Runs its children again each time that they succeed."),
    rule("retry", "times", TREE_NODES, "Runs its children again each time that they fail."),
    rule("timeout", "after!", TREE_NODES, "Cancels its children, and fails, after a time."),
    rule("once", "", TREE_NODES, "Runs its children once in an act, and is passed over after that."),
    rule("while", "when!", TREE_NODES, "Cancels its children, and fails, as soon as the condition is false."),
    rule("tree.call", "behavior!", "", "Runs another behavior."),
    rule("check", "when!", "", "Succeeds if the condition is true."),
    rule("tree.wait", "for until signal", "", "Waits for a time, a condition or a signal."),
    rule("signal", "name!", "", "Raises a signal."),
    rule("cue.signal", "name! when after", "", "A signal that this cue raises as it plays."),
    rule("meet", "name! who with!", "", "Waits until the others have come to a meeting of this name."),
    rule("walk", "who to!", "cue.signal", "Walks to a thing."),
    rule("face", "who to!", "", "Turns to a thing."),
    rule("animate", "who name! for", "cue.signal", "Plays an animation."),
    rule("cue", "who name! to for", "arg cue.signal", "A cue of the author's own, for the engine."),
    rule("arg", "name! value is into", "", "Something more for the engine to know of a cue, or a fact for it to set."),
    rule("dialogue", "node", "passage", "Plays a node of Yarn's, or the first of its own passages."),
    rule("passage", "name!", TREE_NODES, "A part of a dialogue that can be jumped to."),
    rule("select", "saliency", "case", "Plays the most salient of its cases whose condition holds, if any does."),
    rule("case", "name! when once", TREE_NODES, "One thing that a select can play. Its name is what it is counted by."),
    rule("jump", "to!", "", "Leaves this passage for another."),
    rule("detour", "to!", "", "Plays another passage, and comes back."),
    rule("return", "", "", "Leaves this passage, as its end does."),
    rule("stop", "", "", "Ends the dialogue."),
    rule("effect", "is!", "", "Makes an effect, at this point in the act."),
    rule("join", "who!", "", "Has someone come over, and stay until the act ends."),
    rule("talk", "who to! rules", "", "Offers what the rules of talk allow to be said to someone, who then replies."),
    rule("tree.line", "by to manner id when tags for", "#text", "A line of the behaviour's own."),
    rule("lines", "", "", "The lines of the action being performed."),
    rule("tree.do", "action event", "", "In an event or a dialogue: has an act performed, or plays another event."),
    rule("scenario.event", "name! roles at when during hours seen effect cost trigger compound planned retry nudge loudness background dialogue", concat!("group casting interrupted resumed ", tree_nodes!()), "Something for several to play, which the director casts and begins."),
    rule("interrupted", "when", "line", "What breaks this event off, besides the player, and what is said then."),
    rule("action.interrupted", "", "line", "What is said if this act is broken off."),
    rule("resumed", "", "tree.line", "What is said when this event goes on from where it was broken off."),
    rule("group", "name! of! when", "", "Everyone who fits as the event begins."),
    rule("casting", "role! primed within of", "", "Who is considered for a role."),
    rule("director", "metre budget salience", "goal pool never mediation", "Where the story must get to."),
    rule("mediation", "history action repetition future patience prepare", "", "How the director chooses what to do about the player."),
    rule("goal", "when event by missed", "", "A state to reach, or an event that must happen. Goals are reached in order."),
    rule("pool", "most", "pool.goal", "Goals that the director takes up in any order, again and again, and several at once."),
    rule("pool.goal", "name! roles if when event priority rest within most", "casting", "A state or an event to bring about, for a cast that is drawn from the crowd."),
    rule("never", "when!", "", "Something that no plan may make true."),
    rule("value", "name! usual", "", "Something that characters hold dear, each from 0 to 1, and that tasks uphold or offend."),
    rule("scenario.goal", "name! roles done importance by missed interest values secret forget", "task phrase", "Something that a character can want. Without roles, it adds tasks to the goal of its name."),
    rule("task", "action! pick when known-to", "", "An act that is a way to this goal."),
    rule("obstacle", "name! when! opens known-to takes interest", "line phrase", "Why this act can fail, and the goal that would clear the way."),
    rule("scenario.obstacle", "for! name! when! opens known-to takes interest", "line phrase", "An obstacle for an action that is written elsewhere."),
    rule("fact", "name! roles is! interest forget", "phrase", "A property or a relation that can be asked about, told, and lied about."),
    rule("predicate", "name! of! past open interest", "phrase", "Something that can be known of a goal, a task or a fact."),
    rule("rule", "name! roles! when effect takes behavior channels interruptible priority loudness background performs stance thread appeal motive values", "line fails missing phrase", "An act of talk, and when a character can think of it."),
    rule("social", "for roam pace memory forget attention threads least chance ethics motivation relevance load conflict", "", "Who talks, and how the narrator chooses what they say."),
    rule("phrase", "form style language note", "#text", "How this is put when a line mentions it."),
    rule("scenario.phrase", "id! form style language note", "#text", "A wording of a line, a thing or a topic, as a row of a table of strings is."),
    rule("strings", "file! language encoding", "", "A spreadsheet of phrases, or with a language, a translation."),
    rule("lengths", "file! encoding", "", "A spreadsheet of the lengths of real clips and animations."),
    rule("plan", "name! roles search", PLAN_NODES, "An AND/OR graph. Its children run in order."),
    rule("all", node!(""), PLAN_NODES, "An AND node: every child, in order."),
    rule("any", node!(""), PLAN_NODES, "An OR node: the cheapest child that can be done."),
    rule("do", node!("action!"), "", "Performs an act."),
    rule("wait", node!("for until"), "", "Waits for a time, or until a condition holds."),
    rule("call", node!("plan!"), "", "Follows another plan."),
    rule("repeat", node!("times"), PLAN_NODES, "Starts its children afresh each time that they finish."),
    rule("reaction", "name on! by for when during hours effect do within", "", "What a character does on perceiving an act."),
    rule("pattern", "name! roles story within", "", "A run of acts that is recognised as the story plays, and can then be matched as one act."),
    rule("ending", "name! label on when", "narration.line", "Ends the episode."),
    rule("test", "name! seeds jitter fail_cues for", "given move.player expect", "Plays the story on many seeds, and checks it."),
    rule("move.player", "at on after every does answers", "", "An act of the player's, at a time or after another act, or an answer for when they are asked."),
    rule("expect", "story never finally always ending share", "", "Something that must be true of the story."),
    rule("behaviour", "", "graph.name graph.priority graph.parameter graph", "A behaviour drawn as graphs, in a file of its own."),
    rule("graph", "", "graph.name ato link", "Animations and the links between them. Graphs run side by side."),
    rule("ato", "", "graph.name graph.start graph.animation graph.parameter event", "One animation."),
    rule("event", "", "graph.name graph.condition", "A signal that an animation raises as it plays."),
    rule("graph.condition", "", "graph.type graph.variable graph.constant", "When the event is raised."),
    rule("link", "", "graph.from graph.to link.event", "What follows an animation."),
    rule("graph.name", "", "#text", "A name."),
    rule("graph.priority", "", "#text", "The priority of each action that has this behaviour and none of its own."),
    rule("graph.parameter", "", "#text", "A variable, such as ?actor, or a constant."),
    rule("graph.start", "", "", "The graph begins here."),
    rule("graph.animation", "", "#text", "walksTo, turnsTo, says, saysTo, null, or any other name."),
    rule("graph.type", "", "#text", "distanceInferior or distanceSuperior."),
    rule("graph.variable", "", "#text", "One of the two things."),
    rule("graph.constant", "", "#text", "Metres."),
    rule("graph.from", "", "#text", "The animation that comes first."),
    rule("graph.to", "", "#text", "The animation that follows."),
    rule("link.event", "", "#text", "The event that the link waits for."),
    rule("moves", "format", "move.player", "The player's acts, for `greenroom run --player`."),
];

impl Rule {
    pub(crate) fn find(id: &str) -> Option<&'static Self> {
        RULES.iter().find(|rule| rule.id == id)
    }

    /// Those that a file can begin with.
    pub(crate) fn roots() -> impl Iterator<Item = &'static Self> {
        ["scenario", "moves", "behaviour"].into_iter().filter_map(Self::find)
    }

    /// Its start tag, with the attributes that may be left out in brackets.
    pub(crate) fn outline(&self) -> String {
        let attributes =
            self.attributes().map(
                |(name, required)| if required { format!(" {name}") } else { format!(" [{name}]") },
            );
        format!("<{}{}>", self.tag(), attributes.collect::<String>())
    }

    pub(crate) fn tag(&self) -> &'static str {
        self.id.rsplit('.').next().unwrap_or(self.id)
    }

    /// Each with whether it is required.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&'static str, bool)> {
        self.attributes
            .split_whitespace()
            .map(|name| (name.trim_end_matches('!'), name.ends_with('!')))
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &'static Self> {
        self.children.split_whitespace().filter_map(Self::find)
    }

    pub(crate) fn holds_text(&self) -> bool {
        self.children == "#text"
    }

    /// Reports all that breaks this rule, and drops the children that do not belong.
    pub(crate) fn enforce(&self, element: &mut Element, report: &Report) {
        self.enforce_attributes(element, report);
        let stray = element.text.trimmed();
        if !self.holds_text() && !stray.is_empty() {
            let message = format!("<{}> does not hold text", self.tag());
            let hint = "put words in a <line>, and notes in <!-- and -->";
            report.add(Problem::Xml, element.text.span_of_slice(stray), message).hint(hint);
        }
        let allowed: Vec<&Self> =
            if element.children.is_empty() { Vec::new() } else { self.children().collect() };
        element.children.retain_mut(|child| {
            let rule = allowed.iter().find(|rule| rule.tag() == child.tag);
            match rule {
                Some(rule) => rule.enforce(child, report),
                None => self.refuse(child, report),
            }
            rule.is_some()
        });
    }

    fn enforce_attributes(&self, element: &Element, report: &Report) {
        let mut unknown = false;
        for attribute in &element.attributes {
            let for_editors = attribute.name.starts_with("xmlns")
                || attribute.name.starts_with("xsi:")
                || attribute.name.starts_with("xml:");
            if !for_editors && self.attributes().all(|(name, _)| name != attribute.name) {
                let message = format!("<{}> has no attribute \"{}\"", self.tag(), attribute.name);
                let known = Vec::from_iter(self.attributes().map(|(name, _)| name));
                // They are short and alike, so a guess must be a close one.
                let is_close = |it: &&str| {
                    strsim::osa_distance(it, &fold(&attribute.name)) * 2 < attribute.name.len()
                };
                let hint = match nearest(&attribute.name, known.iter().copied()).filter(is_close) {
                    Some(meant) => format!("did you mean \"{meant}\"?"),
                    None if known.is_empty() => String::new(),
                    None => format!("it can have {}", known.join(", ")),
                };
                report.add(Problem::UnknownAttribute, attribute.span, message).hint(hint);
                unknown = true;
            }
        }
        // A misspelt attribute is one mistake, not two.
        for (name, _) in self.attributes().filter(|&(name, required)| {
            required && !unknown && !element.garbled && !element.has(name)
        }) {
            let message = format!("<{}> needs \"{name}\"", self.tag());
            report.add(Problem::Missing, element.span, message).hint(format!("add {name}=\"…\""));
        }
    }

    fn refuse(&self, child: &Element, report: &Report) {
        let homes: Vec<String> = RULES
            .iter()
            .filter(|home| home.children().any(|rule| rule.tag() == child.tag))
            .map(|home| format!("<{}>", home.tag()))
            .collect();
        if homes.is_empty() {
            let message = format!("there is no element <{}>", child.tag);
            let known = self.children().map(Self::tag);
            report.add(Problem::UnknownElement, child.span, message).suggest(&child.tag, known);
        } else {
            let message = format!("<{}> cannot go in <{}>", child.tag, self.tag());
            let hint = format!("it goes in {}", homes.join(" or "));
            report.add(Problem::UnknownElement, child.span, message).hint(hint);
        }
    }
}
