//! What talk is charged, in the budget's units. A charge goes by what is written and by the state, and never by what an evaluation happens to read.

use greenroom_world::{Expr, Head, Model, Price, Roster, Sort};

/// For seeing, at the start of a turn, whether one talker is due.
pub(crate) const ROLL_CALL: u64 = 3;
/// For putting one who is due in the queue, and for taking them from it.
pub(crate) const QUEUE: u64 = 6;
/// For setting out to rate a speaker's options.
pub(crate) const SPEAKER: u64 = 80;
/// For seeing whether one character could be spoken to.
pub(crate) const HEARER: u64 = 5;
/// For fetching what one character knows of one topic.
pub(crate) const RECORD: u64 = 8;
/// For holding one topic up to the rules for its sort.
pub(crate) const TOPIC: u64 = 8;
/// For reading off a record whether someone has heard something.
pub(crate) const HEARSAY: u64 = 3;
/// For one option's effects, apart from its motive.
pub(crate) const RATING: u64 = 15;
/// For beginning an act that has been chosen, which is done in the same tick.
pub(crate) const CHOICE: u64 = 600;
/// What is kept for one who is at a loss, and will think of more ways to their goals.
pub(crate) const PONDERING: u64 = 400;
/// For learning or forgetting one note.
pub(crate) const NOTE: u64 = 40;
/// For seeing whether a goal is wanted.
const KNOWLEDGE: u64 = 3;

/// The price of some whole expressions.
pub(crate) fn of_exprs<'a>(roster: &Roster, exprs: impl IntoIterator<Item = &'a Expr>) -> u64 {
    Price::of(exprs).work(roster)
}

/// The price of asking whether a topic with this head stands, is hindered, or serves a goal.
pub(crate) fn of_standing(model: &Model, roster: &Roster, head: &Head) -> u64 {
    let aims = || model.topics.things().filter_map(|(head, _)| model.topics.aim(head));
    let own = match &head.sort {
        Sort::Goal(aim) => of_exprs(roster, aim.done.iter().chain(&aim.importance)),
        &Sort::Task(id) => {
            let action = model.action(id);
            let ways = aims().flat_map(|aim| &aim.means).filter(|it| it.act.action == id);
            let dearest = ways.map(|it| of_exprs(roster, &it.when)).max().unwrap_or(0);
            let obstacles = action.obstacles.iter().map(|it| of_exprs(roster, [&it.when]));
            dearest + of_exprs(roster, &action.when) + obstacles.max().unwrap_or(0)
        }
        Sort::Fact | Sort::Predicate { .. } | Sort::Obstacle => 0,
    };
    own + KNOWLEDGE
}
