//! Every biome has a neighbour within one step of temperature.

use std::collections::BTreeMap;

use crate::{Code, Content, Diagnostic};

pub(super) fn check(content: &Content, problems: &mut Vec<Diagnostic>) {
    let mut by_temperature = BTreeMap::<_, Vec<_>>::new();
    for biome in content.biomes.iter().filter(|biome| biome.weight > 0.0) {
        by_temperature.entry(biome.temperature).or_default().push(biome);
    }
    let groups: Vec<_> = by_temperature.into_iter().collect();
    for [(low, colder), (high, warmer)] in groups.array_windows().filter(|[(low, _), (high, _)]| high - low > 1) {
        // The pack that loads last opened the gap; within one pack, the biome further from the middle did.
        let loads_at = |pack: &str| content.packs.iter().position(|other| &*other.id == pack);
        let odd = [colder, warmer]
            .into_iter()
            .filter_map(|side| side.iter().min_by_key(|biome| loads_at(&biome.definition.origin.file.pack)));
        let Some(odd) = odd.max_by_key(|biome| (loads_at(&biome.definition.origin.file.pack), biome.temperature.abs()))
        else {
            continue;
        };
        let (own, nearest) = if odd.temperature == *low { (low, high) } else { (high, low) };
        let message = format!("`{}` has the temperature {own}, and the next that any biome has is {nearest}", odd.id());
        let problem = Diagnostic::warning(Code::TemperatureGap, message).at(odd.definition.span_of("/temperature"));
        problems.push(problem.with_help("bring it within one step, or add a biome for each step between"));
    }
}
