//! Checks and times the races named on the command line, or all of them. Prints one `id<TAB>value` line per figure.
//!
//! `--all-events` and `--no-avx2` choose the [`Setup`], and `--no-peers` leaves out the other libraries.

use std::process::ExitCode;

use bench::{RACES, Race, Role, Setup};

/// What is measured against Tweenlet itself at another size.
type Growth = fn(bool) -> f64;

const GROWTHS: [(&str, Growth); 3] = [("churn", churn), ("scale", scale), ("stage", stage)];

fn main() -> ExitCode {
    let all = || RACES.iter().map(|race| race.name).chain(GROWTHS.map(|(name, _)| name));
    let mut names: Vec<_> = std::env::args().skip(1).collect();
    let mut flag = |flag: &str| names.extract_if(.., |name| name == flag).count() > 0;
    Setup { all_events: flag("--all-events"), no_avx2: flag("--no-avx2") }.choose();
    let has_peers = !flag("--no-peers");
    if names.is_empty() {
        names.extend(all().map(String::from));
    }
    let result = match names.iter().find(|&name| !all().any(|known| known == name)) {
        Some(name) => Err(format!("no race '{name}'; choose from: {}", all().collect::<Vec<_>>().join(" "))),
        None => RACES
            .iter()
            .filter(|race| names.iter().any(|name| name == race.name))
            .try_for_each(|race| run(race, has_peers)),
    };
    if let Err(message) = result {
        eprintln!("measure: {message}");
        return ExitCode::FAILURE;
    }
    for (name, nanos) in GROWTHS.into_iter().filter(|(growth, _)| names.iter().any(|name| name == growth)) {
        let (small, large) = (nanos(false), nanos(true));
        println!("{name}.small.ns\t{small:.2}\n{name}.large.ns\t{large:.2}\n{name}.growth\t{:.2}", large / small);
    }
    ExitCode::SUCCESS
}

fn run(race: &Race, has_peers: bool) -> Result<(), String> {
    let mut entrants = (race.entrants)(race.count);
    entrants.retain(|entrant| has_peers || entrant.role != Role::Peer);
    for entrant in &entrants {
        entrant.check().map_err(|mismatch| format!("{}.{} is wrong: {mismatch:?}", race.name, entrant.name))?;
    }
    for (id, value) in bench::figures(&entrants, &bench::time_in_turn(&entrants)) {
        println!("{}.{id}\t{value:.2}", race.name);
    }
    Ok(())
}

fn churn(is_large: bool) -> f64 {
    bench::churn_nanos(if is_large { 10_000 } else { 100 })
}

fn stage(is_large: bool) -> f64 {
    bench::stage_nanos(if is_large { 10_000 } else { 1000 })
}

fn scale(is_large: bool) -> f64 {
    let tweens = RACES.iter().filter(|race| race.name == "tween");
    let entrants = tweens.flat_map(|race| (race.entrants)(if is_large { 1_000_000 } else { race.count }));
    bench::time_in_turn(&entrants.filter(|entrant| entrant.role == Role::Ours).collect::<Vec<_>>())[0]
}
