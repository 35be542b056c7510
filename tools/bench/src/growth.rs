//! The stock stories with more of the same people or rooms: their worst ticks, and how their costs grow.

use crate::{
    Options, Result,
    cost::{self, Audience, Run},
    table::{self, grouped},
};
use greenroom::{Input, Outputs, Scenario, Story};
use std::collections::BTreeSet;

/// A story that can be had at any size.
struct Row {
    /// What it is, with `#` for the size.
    title: &'static str,
    scenario: fn(usize) -> Result<Scenario>,
    size: usize,
    /// How long it is played for, in story seconds. It is also played for a tenth of that.
    seconds: f64,
    /// What the player attempts in the second second.
    attempt: Option<&'static str>,
    /// A kind of entry that shows it doing what is measured.
    proof: &'static str,
}

const ROWS: [Row; 7] = [
    Row {
        title: "Mutiny of #",
        scenario: mutiny,
        size: 1_000,
        seconds: 600.0,
        attempt: None,
        proof: "line",
    },
    Row {
        title: "Bank with # guards",
        scenario: guards,
        size: 1_000,
        seconds: 120.0,
        attempt: None,
        proof: "planned",
    },
    Row {
        title: "Bank with # guards and a shot",
        scenario: guards,
        size: 1_000,
        seconds: 120.0,
        attempt: Some("shoot(nell, quill, revolver)"),
        proof: "ruling",
    },
    Row {
        title: "Bank with # empty rooms",
        scenario: rooms,
        size: 1_500,
        seconds: 120.0,
        attempt: None,
        proof: "planned",
    },
    Row {
        title: "Bank with # rooms in a tree, and a shot",
        scenario: maze,
        size: 1_000,
        seconds: 120.0,
        attempt: Some("shoot(nell, quill, revolver)"),
        proof: "ruling",
    },
    Row {
        title: "Bank with # guards in as many such rooms, and a shot",
        scenario: guarded_maze,
        size: 1_000,
        seconds: 120.0,
        attempt: Some("shoot(nell, quill, revolver)"),
        proof: "ruling",
    },
    Row {
        title: "Prison of #",
        scenario: prison,
        size: 200,
        seconds: 36_000.0,
        attempt: None,
        proof: "goal",
    },
];

/// A stock story, with `more` written before `mark` for each number.
fn grown(
    stock: &str,
    mark: &str,
    numbers: std::ops::Range<usize>,
    more: fn(usize) -> String,
) -> Result<Scenario> {
    let more = numbers.map(more).collect::<String>() + mark;
    cost::edited(
        stock,
        |file, text| if file == "tests.xml" { text.into() } else { text.replace(mark, &more) },
    )
}

fn mutiny(cast: usize) -> Result<Scenario> {
    grown("mutiny", "<player is=", 4..cast, |n| {
        let place = ["orlop", "cable_tier", "bread_room", "bilge"][n % 4];
        format!(r#"<character name="sailor_{n}" in="{place}" hearing="0"/>"#)
    })
}

fn guard(n: usize, place: &str) -> String {
    format!(
        r#"<character name="guard_{n}" kind="guard" in="{place}" set="reluctance = 5"/><prop name="gun_{n}" kind="gun" in="guard_{n}"/>"#
    )
}

fn guards(cast: usize) -> Result<Scenario> {
    grown("bank", "<player is=", 4..cast, |n| guard(n, "station"))
}

fn rooms(count: usize) -> Result<Scenario> {
    grown("bank", "<player is=", 0..count, |n| {
        format!(r#"<place name="room_{n}"/><way between="street room_{n}"/>"#)
    })
}

/// A room that could change places with no other, since each is reached through one of those before it.
fn branching_room(n: usize) -> String {
    let from = (n / 3).checked_sub(1).map_or("street".into(), |it| format!("room_{it}"));
    format!(r#"<place name="room_{n}"/><way between="{from} room_{n}"/>"#)
}

fn maze(count: usize) -> Result<Scenario> {
    grown("bank", "<player is=", 0..count, branching_room)
}

fn guarded_maze(count: usize) -> Result<Scenario> {
    grown("bank", "<player is=", 0..count, |n| branching_room(n) + &guard(n, &format!("room_{n}")))
}

/// The prison, with more cells in the south block, a prisoner in each, and no roll call to cut the escape short.
pub fn prison(prisoners: usize) -> Result<Scenario> {
    let cell = |n: usize| {
        format!(
            r#"<place name="cell_{n}" size="4 4"/><door name="door_{n}" between="south_block cell_{n}" closed="true" set="cell = cell_{n}"/>
            <character name="extra_{n}" kind="prisoner" in="cell_{n}"/>"#
        )
    };
    let cells: String = (8..=prisoners).map(cell).collect();
    cost::edited("prison", |_, text| {
        text.replace("<!-- The way out. -->", &cells)
            .replace("length=\"30m\"", "length=\"10h\"")
            .replace("now at least 15m", "now at least 10h")
    })
}

/// Makes the row's attempt, and notes when the first plan and the first proof came.
struct Usher<'a> {
    row: &'a Row,
    planned: Option<f64>,
    is_proved: bool,
}

impl Audience for Usher<'_> {
    fn watch(&mut self, story: &Story, out: &Outputs) -> Vec<Input> {
        for entry in out.entries(story) {
            self.is_proved |= entry.kind() == self.row.proof;
            self.planned = self.planned.or((entry.kind() == "planned").then(|| entry.time()));
        }
        self.row.attempt.filter(|_| story.time() == 2.0).map(Input::attempt).into_iter().collect()
    }
}

/// Also gives the time of the first plan.
fn play(row: &Row, size: usize, seconds: f64, options: &Options) -> Result<(Run, Option<f64>)> {
    let once = |prepare: fn(Run) -> Run| -> Result<_> {
        let mut run = prepare(Run::open(|| (row.scenario)(size))?);
        let mut usher = Usher { row, planned: None, is_proved: false };
        run.play_to(seconds, &mut usher)?;
        assert!(
            usher.is_proved || seconds < row.seconds,
            "{} has no \"{}\" at {size}",
            row.title,
            row.proof
        );
        Ok((run, usher.planned))
    };
    let (mut run, planned) = once(|it| it)?;
    for _ in 1..options.sized(3, 1) {
        run.keep_least(&once(Run::for_timing)?.0);
    }
    Ok((run, planned))
}

fn measure(row: &Row, options: &Options) -> Result {
    let size = options.sized(row.size, 20);
    let (title, tenth) = (row.title.replace('#', &grouped(size)), options.sized(size / 10, 8));
    let (run, planned) = play(row, size, row.seconds, options)?;
    run.judge_worst(&title);
    if let Some(at) = planned {
        table::judged(
            &format!("{title}: first plan"),
            &format!("{at:.2} s"),
            "within 2 s",
            at <= 2.0,
        );
    }
    let cost = run.cost()?;
    cost.judge_growth(
        &format!("{title}, over {tenth}"),
        play(row, tenth, row.seconds, options)?.0.cost()?,
    );
    let start = play(row, size, run.story.time() / 10.0, options)?.0;
    cost.judge_growth(&format!("{title}, over its first tenth"), start.cost()?);
    Ok(())
}

/// Who has greeted whom, which is what must be remembered: a greeting that comes again takes the place of the last.
#[derive(Default)]
struct Greetings(BTreeSet<String>);

impl Audience for Greetings {
    fn watch(&mut self, story: &Story, out: &Outputs) -> Vec<Input> {
        let done = out.entries(story).filter(|it| it.kind() == "done");
        self.0.extend(done.filter_map(|it| it.act().map(String::from)));
        Vec::new()
    }
}

/// A roomful who each remember whom they have greeted. Each weighs all the others at each choice, so the time is not linear.
fn greetings(options: &Options) -> Result {
    let mut smaller: Option<[f64; 2]> = None;
    for cast in options.sized([100, 1_000], [10, 20]) {
        let text = include_str!("greetings.xml").replace("CAST", &cast.to_string());
        let (mut run, mut greetings) =
            (Run::open(|| Ok(Scenario::parse(&text)?))?, Greetings::default());
        run.play_to(options.sized(1_800.0, 60.0), &mut greetings)?;
        let acts = greetings.0.len();
        assert!(acts > cast, "only {acts} greetings");
        let cost = run.cost()?;
        let each = [cost.heap, cost.save].map(|it| it / acts as f64);
        let measure = format!(
            "Greetings among {}: heap and save for each of {} different acts",
            grouped(cast),
            grouped(acts)
        );
        let figure = format!("{:.0} B, {:.0} B", each[0], each[1]);
        match smaller.replace(each) {
            None => table::row(&measure, &figure),
            Some(less) => table::judged(
                &measure,
                &figure,
                "at most 1.2× the row above",
                each.iter().zip(less).all(|(own, less)| *own <= 1.2 * less),
            ),
        }
    }
    Ok(())
}

pub fn run(options: &Options) -> Result {
    ROWS.iter().try_for_each(|row| measure(row, options))?;
    greetings(options)
}
