//! Writes a crowd's scenario: a grid of squares, each with a stall, a bench and twenty traders
//! who go between their own stall and the next square's bench.

use crate::Result;
use greenroom::Scenario;

const TRADERS_A_SQUARE: usize = 20;
/// A file has a limit on its size, so a great many squares take several.
const SQUARES_A_FILE: usize = 10_000;
/// The side of a square, in metres.
const SIDE: f64 = 10.0;

/// What the traders do with their day.
#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    /// They boast, and take offence.
    Market,
    /// They see prices change, and pass on what they believe of them.
    Fair,
}

/// The two have the same ground, the same length of walk and about as many in earshot.
#[derive(Clone, Copy, PartialEq)]
pub enum Set {
    ManyPlaces,
    OnePlace,
}

impl Set {
    /// Metres from a stall to the next bench, for a walk of five seconds. Traders stand in a row
    /// along a mark, so most go out of their way to pass through a doorway.
    fn gap(self) -> f64 {
        match self {
            Self::ManyPlaces => 3.0,
            Self::OnePlace => 7.0,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::ManyPlaces => "many places",
            Self::OnePlace => "one place",
        }
    }
}

/// The name of each character.
pub fn names(cast: usize) -> impl Iterator<Item = String> {
    (0..cast).map(|n| format!("trader{}_{}", n / TRADERS_A_SQUARE, n % TRADERS_A_SQUARE + 1))
}

pub fn scenario(cast: usize, set: Set, life: Life) -> Result<Scenario> {
    let squares = cast / TRADERS_A_SQUARE;
    let grid = Grid { columns: squares.isqrt(), squares, set };
    let file = |path: &str| match path.parse::<usize>() {
        Ok(first) => grid.district(first..squares.min(first + SQUARES_A_FILE)),
        Err(_) => grid.root(life),
    };
    Ok(Scenario::from_files("root", |path| Some(file(path).into()))?)
}

struct Grid {
    columns: usize,
    squares: usize,
    set: Set,
}

impl Grid {
    fn root(&self, life: Life) -> String {
        let mut xml = String::from(r#"<scenario format="1" title="Market" length="24h">"#);
        xml += match life {
            Life::Market => include_str!("market.xml"),
            Life::Fair => include_str!("fair.xml"),
        };
        if self.set == Set::OnePlace {
            let side = 2.0 * SIDE * (self.columns + 3) as f64;
            xml += &format!(r#"<place name="market" at="0 0" size="{side} {side}"/>"#);
        }
        for first in (0..self.squares).step_by(SQUARES_A_FILE) {
            xml += &format!(r#"<include file="{first}"/>"#);
        }
        xml + "</scenario>"
    }

    fn district(&self, squares: std::ops::Range<usize>) -> String {
        let mut xml = String::from(r#"<scenario format="1">"#);
        for square in squares {
            if self.set == Set::ManyPlaces {
                xml += &self.place(square);
            }
            xml += &self.traders(square);
        }
        xml + "</scenario>"
    }

    fn centre(&self, square: usize) -> (f64, f64) {
        (SIDE * (square % self.columns) as f64, SIDE * (square / self.columns) as f64)
    }

    fn place(&self, square: usize) -> String {
        let (x, y) = self.centre(square);
        let mut xml =
            format!(r#"<place name="square{square}" at="{x} {y}" size="{SIDE} {SIDE}"/>"#);
        let west = (!square.is_multiple_of(self.columns)).then(|| square - 1);
        for other in west.into_iter().chain(square.checked_sub(self.columns)) {
            xml += &format!(r#"<way between="square{square} square{other}"/>"#);
        }
        xml
    }

    /// A mark that lies `north` of the middle of a square.
    fn mark(&self, name: &str, square: usize, north: f64) -> String {
        let place = match self.set {
            Set::ManyPlaces => format!("square{square}"),
            Set::OnePlace => "market".into(),
        };
        let (x, y) = self.centre(square);
        let y = y + north;
        format!(r#"<mark name="{name}" in="{place}" at="{x} {y}" room="{TRADERS_A_SQUARE}"/>"#)
    }

    fn traders(&self, square: usize) -> String {
        // The last row has nothing to its north.
        let (next, toward) = if square + self.columns < self.squares {
            (square + self.columns, 1.0)
        } else {
            (square - self.columns, -1.0)
        };
        let offset = toward * (SIDE - self.set.gap()) / 2.0;
        let (stall, bench) = (format!("stall{square}"), format!("bench{square}"));
        let marks = self.mark(&stall, square, offset) + &self.mark(&bench, next, -offset);
        format!(
            r#"{marks}
               <character name="trader{square}" count="{TRADERS_A_SQUARE}" in="{bench}" hearing="2"
                          set="stall = {stall}; bench = {bench}" plan="market_day(me)"/>
            "#
        )
    }
}
