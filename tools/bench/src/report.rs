//! The figures, as a Markdown table.

use std::collections::BTreeSet;
use std::fmt::Write;

/// One comparison. Its figures are costs, so less is better.
pub struct Row {
    title: String,
    ours: f64,
    unit: &'static str,
    other: Option<(String, f64)>,
    target: Option<Target>,
}

/// The most that ten times the work may cost. Caches make it more than ten.
const MOST_GROWTH: f64 = 15.0;

#[derive(Clone, Copy)]
enum Target {
    Ratio(f64),
    Ceiling(f64),
    /// The most that our figure should be, in multiples of the other.
    Growth(f64),
}

impl Row {
    pub fn new(title: impl Into<String>, ours: f64, unit: &'static str) -> Row {
        Row { title: title.into(), ours, unit, other: None, target: None }
    }

    /// Sets it beside a peer's figure, or the machine's own limit, in the same unit.
    pub fn beside(self, name: impl Into<String>, figure: impl Into<Option<f64>>) -> Row {
        Row { other: figure.into().map(|figure| (name.into(), figure)), ..self }
    }

    /// How many times as fast as the other it should be.
    pub fn at_least(self, ratio: f64) -> Row {
        Row { target: Some(Target::Ratio(ratio)), ..self }
    }

    /// The most that our own figure should be.
    pub fn at_most(self, figure: f64) -> Row {
        Row { target: Some(Target::Ceiling(figure)), ..self }
    }

    /// Sets it beside our own figure for a tenth of the work.
    pub fn grown_from(self, name: impl Into<String>, figure: f64) -> Row {
        self.beside(name, figure).grows_at_most(MOST_GROWTH)
    }

    /// How many times the other figure ours may be.
    pub fn grows_at_most(self, factor: f64) -> Row {
        Row { target: Some(Target::Growth(factor)), ..self }
    }

    fn cells(&self) -> [String; 6] {
        let with_unit = |figure| format!("{} {}", rounded(figure), self.unit);
        let grows = matches!(self.target, Some(Target::Growth(_)));
        let ratio = self.other.as_ref().map(|(_, other)| if grows { self.ours / other } else { other / self.ours });
        let verdict = |met| if met { ": met" } else { ": MISSED" };
        let target = self.target.map(|target| match target {
            Target::Ratio(least) => format!("{least}x{}", ratio.map_or("", |ratio| verdict(ratio >= least))),
            Target::Growth(most) => format!("at most {most}x{}", ratio.map_or("", |ratio| verdict(ratio <= most))),
            Target::Ceiling(most) => format!("at most {}{}", with_unit(most), verdict(self.ours <= most)),
        });
        let (name, other) = self.other.clone().map(|(name, other)| (name, with_unit(other))).unwrap_or_default();
        let ratio =
            ratio.map(|ratio| format!("{}{}x", if grows { "grows " } else { "" }, rounded(ratio))).unwrap_or_default();
        [self.title.clone(), with_unit(self.ours), name, other, ratio, target.unwrap_or_default()]
    }
}

/// To three significant digits, or a whole number.
fn rounded(figure: f64) -> String {
    let decimals = (2.0 - figure.abs().log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{figure:.decimals$}")
}

pub fn table(rows: &[Row]) -> String {
    let mut lines = vec![["workload", "Tilewright", "beside", "its figure", "ratio", "target"].map(String::from)];
    lines.extend(rows.iter().map(Row::cells));
    let widths: [usize; 6] =
        std::array::from_fn(|column| lines.iter().map(|line| line[column].chars().count()).fold(0, usize::max));
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let mut text = String::new();
    for line in lines {
        for (cell, width) in line.iter().zip(widths) {
            let _ = write!(text, "| {cell:width$} ");
        }
        text.push_str("|\n");
    }
    text
}

/// The machine and the peers that the figures came from.
pub fn conditions(peers: &BTreeSet<String>) -> String {
    let read = |path| std::fs::read_to_string(path).unwrap_or_default();
    let (processors, load) = (read("/proc/cpuinfo"), read("/proc/loadavg"));
    let model = processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let mut text = format!(
        "{}, {} threads, load average {}.",
        model.map_or(std::env::consts::ARCH, |(_, model)| model),
        std::thread::available_parallelism().map_or(1, usize::from),
        load.split(' ').next().unwrap_or_default(),
    );
    for peer in peers {
        let _ = write!(text, "\nPeer: {peer}.");
        if peer.starts_with("Minetest") || peer.starts_with("Luanti") {
            text.push_str(" It works in 3D, and builds as old as Debian 12's have no spatial index for objects.");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_judged_only_against_a_figure() {
        let row = |peer: Option<f64>| Row::new("tick", 0.25, "ms").beside("peer", peer).at_least(20.0).cells();
        assert_eq!(row(Some(5.0)), ["tick", "0.250 ms", "peer", "5.00 ms", "20.0x", "20x: met"]);
        assert_eq!(row(Some(4.9))[5], "20x: MISSED");
        assert_eq!(row(None), ["tick", "0.250 ms", "", "", "", "20x"]);
        assert_eq!(Row::new("memory", 1234.4, "MiB").at_most(200.0).cells()[5], "at most 200 MiB: MISSED");
        let growth = |large| Row::new("tick", large, "ms").grown_from("a tenth", 2.0).cells();
        assert_eq!(growth(20.0)[4..], ["grows 10.0x", "at most 15x: met"]);
        assert_eq!(growth(31.0)[5], "at most 15x: MISSED");
    }
}
