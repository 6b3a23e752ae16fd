//! From a race's times to the figures that are printed.

use crate::{Entrant, Role};

/// Each entrant's time as `NAME.ns`; then, where both sides ran, `speedup` and `over_NAME` for each limit.
pub fn figures(entrants: &[Entrant], nanos: &[f64]) -> Vec<(String, f64)> {
    let times = || entrants.iter().zip(nanos.iter().copied());
    let best = |role| times().filter(|(entrant, _)| entrant.role == role).map(|(_, ns)| ns).reduce(f64::min);

    let mut figures: Vec<_> = times().map(|(entrant, ns)| (format!("{}.ns", entrant.name), ns)).collect();
    if let Some(ours) = best(Role::Ours) {
        figures.extend(best(Role::Peer).map(|peer| ("speedup".into(), peer / ours)));
        let limits = times().filter(|(entrant, _)| entrant.role == Role::Limit);
        figures.extend(limits.map(|(limit, ns)| (format!("over_{}", limit.name), ours / ns)));
    }
    figures
}
