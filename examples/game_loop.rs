//! Plays `dinner` from a game's loop. One second in, the player steals the diary.

use greenroom::{Direction, Error, Input, Outputs, Scenario, Story};

fn main() -> Result<(), Error> {
    let scenario = Scenario::stock("dinner")?;
    let mut story = Story::new(&scenario, 1);
    let mut out = Outputs::new();

    let mut frame = 0;
    while !story.is_over() {
        frame += 1;
        let inputs = if frame == 60 { vec![Input::attempt("take(player, diary)")] } else { vec![] };
        story.advance(1.0 / 60.0, &inputs, &mut out)?;

        for cue in out.cues(&story) {
            match cue.direction {
                Direction::Walk { to, .. } => {
                    println!("{:5.1}  {} sets off for {to}", cue.time, cue.who)
                }
                Direction::Say { text, .. } => println!("{:5.1}  {}: {text}", cue.time, cue.who),
                _ => {} // Face, Animate, Attach, Mood, Cancel: hand these to your engine.
            }
        }
        if let Some(pose) = story.pose("theo").filter(|_| frame % 600 == 0) {
            println!(
                "{:5.1}  theo is in the {} at {:.1?}",
                story.time(),
                pose.place,
                pose.position
            );
        }
    }
    println!("ending: {}", story.ending().unwrap_or("none"));
    Ok(())
}
