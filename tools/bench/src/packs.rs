//! Loading a pack, beside compiling its source.

use crate::{Options, Result, table, timing};
use greenroom::Scenario;

pub fn run(options: &Options) -> Result {
    for name in Scenario::stock_names() {
        let pack = Scenario::stock(name)?.pack()?;
        assert!(Scenario::from_pack(&pack)?.pack()? == pack, "{name}'s pack lost something");
        let once = |load: &dyn Fn() -> std::result::Result<Scenario, greenroom::Error>| {
            let (scenario, seconds) = timing::timed(load);
            Ok(scenario.map(|_| (1, seconds))?)
        };
        let [source, packed] = timing::rates(
            options,
            [&mut || once(&|| Scenario::stock(name)), &mut || once(&|| Scenario::from_pack(&pack))],
        )?;
        let figure = table::against(1.0 / packed, 1.0 / source, packed / source);
        let measure = format!("Loading `{name}`: its pack of {} KB", pack.len().div_ceil(1000));
        table::judged(&measure, &figure, "at least 10×", packed >= 10.0 * source);
    }
    Ok(())
}
