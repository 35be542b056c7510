//! `greenroom check`.

use crate::{Failure, colour, load, say};
use greenroom_narrative::{NoPlan, Solution};
use greenroom_plan::Planning;
use greenroom_runtime::{Scenario, Story};
use greenroom_strings as strings;
use std::{
    io::{self, Write},
    path::Path,
};

/// Tries the player's acts against the director's plan for seed 1. True if that gave any warning.
fn audit(scenario: &Scenario) -> Result<bool, Failure> {
    let mut story = Story::new(scenario, 1);
    let Some(planning) = Planning::of(&story).ok().filter(Planning::has_player) else {
        return Ok(false);
    };
    let plan = match planning.as_in_play()? {
        Solution::Found { plan, .. } => plan,
        Solution::None(NoPlan { why, .. }) => {
            say(&format!(
                "note: the director has no plan as the story opens, so the player's acts were not tried against one: {why}"
            ));
            return Ok(false);
        }
        Solution::Unfinished => return Ok(false),
    };
    let (warnings, omission) = Planning::audit(&mut story, &plan, colour());
    warnings.iter().for_each(|warnings| say(warnings.trim_end()));
    if let Some(why) = omission {
        say(&format!(
            "note: there were too many of the player's acts to try them all against the director's plan: {why}"
        ));
    }
    Ok(warnings.is_some())
}

pub fn check(name: &Path) -> Result<(), Failure> {
    let scenario = load(name)?;
    let warned = audit(&scenario)? | scenario.warnings().is_some();
    strings::coverage(&scenario).iter().try_for_each(|it| writeln!(io::stdout(), "{it}"))?;
    Ok(writeln!(
        io::stdout(),
        "{}: no errors{}",
        name.display(),
        if warned { "" } else { " or warnings" }
    )?)
}
