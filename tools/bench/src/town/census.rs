//! The places and people of the stock town, at any size. `scenarios/town/census.xml` is this at 1,000.
//!
//! A town is a grid of wards, each of ten places and a hundred people. One in five works in the next ward, which is how news travels.

use std::fmt::Write;

/// People in a ward.
pub const WARD: usize = 100;
const HOUSES: usize = 6;
const FAMILY: usize = 4;

const WOMEN: &str = "Ada Agnes Alice Beth Cora Daisy Dora Edith Effie Elsie Flora Greta Hester Ida Ivy Joan Kitty Lottie Mabel Maud Nan Olive Pearl Queenie Rose Sybil Tess Una Vera Winnie";
const MEN: &str = "Abel Amos Basil Caleb Clem Davy Eli Enoch Felix Giles Hugh Isaac Jasper Jem Kit Lemuel Luke Miles Ned Noah Otis Percy Ralph Reuben Seth Silas Toby Vince Walter Zeke";
const STEMS: &str = "Ash Black Brad Brim Cat Cold Crab Dun Fair Fern Gold Good Green Hart Haw Hop Kettle Lang Lock Marl Mill Nettle Oak Pen Pick Quarr Red Rush Salt Sher Stan Thistle Thorn Tod Under Wain Whit Wick Wood Yar";
const ENDS: &str = "ley worth by ford more wick croft combe well ridge ham stow bury den field gate hurst low mere ton shaw thorpe cote bourne brook holm dale wright man son over sop ney stead hope marsh bank head land side wood lock bridge ett ard in ow ick ings ward burn cliff grove hall lake moor pool stone tree way ers ock et";
const WARDS: &str = "Market Mill Bridge Chapel Tanner Orchard Quay Castle Fuller Barley";
const TAVERNS: &str = "inn Wheatsheaf Ferryman Mitre Fleece Pippin Anchor Keep Shuttle Sickle";
const WORKS: &str =
    "bakery forge maltings brewery ropewalk pottery tannery sawpit dyeworks chandlery";
const HEIRLOOMS: &str = "clock teapot locket bible fiddle ladle";

fn word(list: &'static str, index: usize) -> &'static str {
    list.split(' ').cycle().nth(index % list.split(' ').count()).unwrap_or_default()
}

fn name(label: &str) -> String {
    label.trim_start_matches("the ").to_lowercase().replace(' ', "_")
}

/// One ward of a town that has so many.
#[derive(Clone, Copy)]
struct Ward {
    index: usize,
    of: usize,
}

impl Ward {
    /// Past the first ten, the names come round again with a number.
    fn titled(self, label: &str) -> String {
        match self.index / 10 {
            0 => label.into(),
            lap => format!("{label} {}", lap + 1),
        }
    }

    fn street(self) -> String {
        self.titled(&format!("{} Street", word(WARDS, self.index)))
    }

    fn tavern(self) -> String {
        self.titled(&format!("the {}", word(TAVERNS, self.index)))
    }

    fn works(self, which: usize) -> String {
        let trade = word(WORKS, self.index * 2 + which + self.index / 5);
        self.titled(&format!("the {} {trade}", word(WARDS, self.index)))
    }

    fn house(self, number: usize) -> String {
        format!("{} No {}", self.street(), number + 1)
    }

    fn columns(self) -> usize {
        self.of.isqrt()
    }

    fn next(self) -> Self {
        Self {
            index: if self.index + 1 < self.of {
                self.index + 1
            } else {
                self.index.saturating_sub(self.columns())
            },
            ..self
        }
    }

    fn person(self, index: usize) -> String {
        let family = (self.index * WARD + index) / FAMILY;
        let given = word(
            if index.is_multiple_of(2) { WOMEN } else { MEN },
            family * 7 + index % FAMILY * 4,
        );
        format!("{given} {}{}", word(STEMS, family), word(ENDS, family / 40 + family % 40 * 11))
    }

    fn write_places(self, out: &mut String) -> std::fmt::Result {
        let (x, y) = (self.index % self.columns() * 50, self.index / self.columns() * 28);
        let street = name(&self.street());
        writeln!(out, "\n  <!-- ===== {} ===== -->", self.street())?;
        writeln!(
            out,
            r#"  <place name="{street}" label="{}" kind="street" at="{x} {y}" size="50 8" outdoors="true"/>"#,
            self.street()
        )?;
        let west = (!self.index.is_multiple_of(self.columns())).then(|| self.index - 1);
        for index in west.into_iter().chain(self.index.checked_sub(self.columns())) {
            writeln!(
                out,
                r#"  <way between="{} {street}"/>"#,
                name(&Self { index, ..self }.street())
            )?;
        }
        let houses = (0..HOUSES).map(|number| (self.house(number), "house"));
        let others =
            [(self.tavern(), "tavern"), (self.works(0), "workshop"), (self.works(1), "workshop")];
        // The middle of one side is left open, for the lane to the next street.
        let plots = [
            (0, 9),
            (-10, 9),
            (10, 9),
            (-20, 9),
            (20, 9),
            (-10, -9),
            (10, -9),
            (-20, -9),
            (20, -9),
        ];
        for ((label, kind), (east, north)) in others.into_iter().chain(houses).zip(plots) {
            let (place, x, y) = (name(&label), x as i64 + east, y as i64 + north);
            writeln!(
                out,
                r#"  <place name="{place}" label="{label}" kind="{kind}" at="{x} {y}" size="10 10"/> <way between="{street} {place}"/>"#
            )?;
        }
        Ok(())
    }

    fn write_people(self, out: &mut String) -> std::fmt::Result {
        let neighbour = |index: usize| name(&self.person(index % WARD));
        for index in 0..WARD {
            let (label, home) = (self.person(index), name(&self.house(index / FAMILY % HOUSES)));
            let work = name(&if index % 5 == 2 { self.next() } else { self }.works(index / 3 % 2));
            let (local, pronouns) =
                (name(&self.tavern()), if index.is_multiple_of(2) { "she" } else { "he" });
            let (kind, work, start) = match index {
                0 => ("landlord", &local, &local),
                1 => ("constable", &work, &home),
                _ if index % 20 == 7 => ("rogue", &work, &home),
                _ if index % 20 == 2 || index % 20 == 4 => ("townsfolk", &work, &local),
                _ => ("townsfolk", &work, &home),
            };
            // Each of these is mutual, and of another family.
            let (friend, rival, sweetheart) = (
                neighbour(index + 50),
                neighbour(WARD - 1 - index),
                neighbour(if index % 20 < 10 { (index + 10) ^ 1 } else { (index ^ 1) - 10 }),
            );
            writeln!(
                out,
                r#"  <character name="{}" label="{label}" kind="{kind}" pronouns="{pronouns}" in="{start}" hearing="3" plan="live(me)" set="home = {home}; work = {work}; local = {local}; friend = {friend}; rival = {rival}; sweetheart = {sweetheart}"/>"#,
                name(&label)
            )?;
        }
        for number in 0..HOUSES {
            let (owner, thing) =
                (self.person(number * FAMILY + 2), word(HEIRLOOMS, number + self.index));
            let label = format!("the {} {thing}", owner.split(' ').next_back().unwrap_or_default());
            writeln!(
                out,
                r#"  <prop name="{}" label="{label}" kind="heirloom" in="{}" set="owner = {}"/>"#,
                name(&label),
                name(&self.house(number)),
                name(&owner)
            )?;
        }
        Ok(())
    }
}

/// The file for a town of so many people, which is a multiple of [`WARD`].
pub fn of(people: usize) -> String {
    let mut out = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Who lives where. The benchmark writes this file, so that it can have the same town at other sizes. -->\n<scenario format=\"1\">",
    );
    for ward in (0..people / WARD).map(|index| Ward { index, of: people / WARD }) {
        ward.write_places(&mut out)
            .and_then(|()| ward.write_people(&mut out))
            .expect("a string takes any text");
    }
    out + "</scenario>\n"
}
