//! Writes the crowd's scenario: a grid of squares, each with a stall, a bench and twenty traders
//! who go between their own stall and the next square's bench.

const TRADERS_A_SQUARE: usize = 20;
/// The side of a square, in metres.
const SIDE: f64 = 10.0;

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

pub fn xml(cast: usize, set: Set) -> String {
    let squares = cast / TRADERS_A_SQUARE;
    let grid = Grid { columns: squares.isqrt(), squares, set };
    let mut xml = String::from(r#"<scenario format="1" title="Market" length="24h">"#);
    xml += include_str!("market.xml");
    if set == Set::OnePlace {
        let side = 2.0 * SIDE * (grid.columns + 3) as f64;
        xml += &format!(r#"<place name="market" at="0 0" size="{side} {side}"/>"#);
    }
    for square in 0..squares {
        if set == Set::ManyPlaces {
            xml += &grid.place(square);
        }
        xml += &grid.traders(square);
    }
    xml + "</scenario>"
}

struct Grid {
    columns: usize,
    squares: usize,
    set: Set,
}

impl Grid {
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
