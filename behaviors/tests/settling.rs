//! The settling of claims, on a runner alone: no mind, director or commit takes part.

use greenroom_behaviors::{ActRunner, Context, Proposal, Report};
use greenroom_script::Sources;
use greenroom_world::{
    Act, ActionId, Bindings, Channels, Journal, Model, Rank,
    Rank::{Plan, Player, Reaction, Social},
    SourceId, Thing, World,
};

/// Everyone is within reach of everyone else, so nobody walks.
const ROOM: &str = r#"<scenario format="1" length="1m"><place name="hall" at="0 0"/>
    <character name="ann" in="hall" at="0 0"/><character name="bo" in="hall" at="0.5 0"/><character name="cy" in="hall" at="0 0.5"/>
    <action name="read" roles="me:character" takes="2s"/>
    <action name="nap" roles="me:character" takes="2s"/>
    <action name="duck" roles="me:character" takes="2s" priority="5"/>
    <action name="pray" roles="me:character" takes="2s" interruptible="false"/>
    <action name="hum" roles="me:character" takes="2s" channels="voice"/>
    <action name="knit" roles="me:character" takes="2s" channels="hands"/>
    <action name="greet" roles="me:character you:character" at="you" takes="2s"/></scenario>"#;

struct Text(String);

impl Sources for Text {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.clone().into())
    }
}

struct Room {
    model: Model,
    world: World,
    runner: ActRunner,
}

impl Room {
    fn new(seed: u64) -> Self {
        let compiled = greenroom_script::compile("room.xml", &Text(ROOM.into())).unwrap();
        let (mut world, mut runner) =
            (World::new(&compiled.model, compiled.roster), ActRunner::default());
        world.seed = seed;
        world.open();
        runner.grow(world.roster());
        Self { model: compiled.model, world, runner }
    }

    fn thing(&self, name: &str) -> Thing {
        self.world.roster().find(name).unwrap()
    }

    /// Proposes acts, each written as "greet ann bo", and gives what comes of them and of the cues that are due.
    fn play(&mut self, proposals: &[(&str, Rank)]) -> Vec<String> {
        for &(words, rank) in proposals {
            let (mut words, mut cast) = (words.split(' '), Bindings::default());
            let name = words.next().unwrap();
            let action = self.model.actions.iter().position(|it| *it.name == *name).unwrap();
            words.enumerate().for_each(|(slot, name)| cast.0[slot] = self.thing(name));
            let act = Act { action: ActionId::at(action), cast };
            self.runner.propose(
                &self.model,
                &self.world,
                Proposal { act, source: SourceId::at(0), rank, chain: 0 },
            );
        }
        let (mut seen, Self { model, world, runner }) = (Vec::new(), self);
        loop {
            world.changes.clear();
            let journal = &mut Journal::default();
            let report =
                runner.next_report(&mut Context::new(model, &Default::default(), world, journal));
            let name = |act| world.notation(model).act(&act);
            match report {
                Some(Report::Started { act, .. }) => seen.push(format!("{} starts", name(act))),
                Some(Report::Ended(it)) => {
                    seen.push(format!("{} {:?}", name(it.act), it.outcome).to_lowercase())
                }
                Some(_) => {}
                None if !world.changes.is_empty() => {}
                None => {
                    if !runner.settle_next(&mut Context::new(
                        model,
                        &Default::default(),
                        world,
                        journal,
                    )) {
                        if !runner.has_work() {
                            return seen;
                        }
                        runner.open_bids(world);
                    }
                }
            }
        }
    }

    /// Plays on until nothing is due.
    fn finish(&mut self) -> Vec<String> {
        let mut seen = Vec::new();
        while let Some(due) = self.runner.next_due() {
            self.world.now = due;
            self.runner.ring(due);
            seen.extend(self.play(&[]));
        }
        seen
    }
}

/// What comes of `second`, proposed while `first` is playing.
fn against(first: (&str, Rank), second: (&str, Rank)) -> Vec<String> {
    let mut room = Room::new(1);
    assert_eq!(room.play(&[first]).len(), 1);
    room.play(&[second])
}

#[test]
fn bids_go_by_rank_and_then_by_priority_whatever_order_they_come_in() {
    let mut bids = [("read ann", Plan), ("duck bo", Plan), ("nap cy", Reaction)];
    for _ in 0..bids.len() {
        assert_eq!(
            Room::new(1).play(&bids),
            ["nap(cy) starts", "duck(bo) starts", "read(ann) starts"]
        );
        bids.rotate_left(1);
    }
}

#[test]
fn the_players_bids_keep_their_order_whatever_their_priority() {
    let seen = Room::new(1).play(&[("read ann", Player), ("duck bo", Player), ("nap cy", Player)]);
    assert_eq!(seen, ["read(ann) starts", "duck(bo) starts", "nap(cy) starts"]);
}

#[test]
fn equal_bids_go_by_the_seed_and_not_by_their_order_or_a_strangers_bid() {
    let (ann, bo) = (("read ann", Plan), ("read bo", Plan));
    let firsts = (1..=12).map(|seed| {
        let (two, mut three) =
            (Room::new(seed).play(&[ann, bo]), Room::new(seed).play(&[("read cy", Plan), bo, ann]));
        three.retain(|it| !it.contains("cy"));
        assert_eq!(two, three);
        two[0].clone()
    });
    assert_eq!(std::collections::BTreeSet::from_iter(firsts).len(), 2);
}

#[test]
fn a_busy_performer_gives_way_only_to_a_higher_rank_or_priority() {
    assert_eq!(
        against(("read ann", Plan), ("nap ann", Reaction)),
        ["read(ann) cancelled", "nap(ann) starts"]
    );
    assert_eq!(
        against(("read ann", Plan), ("duck ann", Social)),
        ["read(ann) cancelled", "duck(ann) starts"]
    );
    assert_eq!(against(("read ann", Plan), ("nap ann", Social)), ["nap(ann) refused"]);
    assert_eq!(against(("read ann", Reaction), ("duck ann", Plan)), ["duck(ann) refused"]);
}

#[test]
fn an_act_that_is_not_interruptible_gives_way_only_to_the_player() {
    assert_eq!(against(("pray ann", Plan), ("duck ann", Reaction)), ["duck(ann) refused"]);
    assert_eq!(
        against(("pray ann", Plan), ("nap ann", Player)),
        ["pray(ann) cancelled", "nap(ann) starts"]
    );
}

#[test]
fn acts_that_share_no_channel_overlap() {
    assert_eq!(against(("knit ann", Plan), ("hum ann", Plan)), ["hum(ann) starts"]);
    assert_eq!(against(("knit ann", Plan), ("read ann", Plan)), ["read(ann) refused"]);
}

#[test]
fn a_partner_is_taken_from_an_act_of_their_own_but_not_from_one_that_is_joint() {
    assert_eq!(
        against(("read bo", Plan), ("greet ann bo", Plan)),
        ["read(bo) cancelled", "greet(ann, bo) starts"]
    );
    let mut room = Room::new(1);
    room.play(&[("greet cy bo", Plan)]);
    assert!(room.play(&[("greet ann bo", Plan)]).is_empty());
    assert_eq!(
        room.finish(),
        ["greet(cy, bo) done", "greet(ann, bo) starts", "greet(ann, bo) done"]
    );
    for name in ["ann", "bo", "cy"] {
        assert_eq!(room.runner.claims().holds(room.thing(name), Channels::ALL).count(), 0);
    }
}

#[test]
fn one_who_is_waiting_gives_way_to_whoever_wants_them() {
    let mut room = Room::new(1);
    room.play(&[("pray bo", Plan)]);
    assert!(room.play(&[("greet ann bo", Plan)]).is_empty());
    assert_eq!(
        room.play(&[("greet cy ann", Plan)]),
        ["greet(ann, bo) cancelled", "greet(cy, ann) starts"]
    );
}
