//! Checks and times the races named on the command line, or all of them. Prints one `id<TAB>value` line per figure.

use std::process::ExitCode;

use bench::{RACES, Race};

fn main() -> ExitCode {
    match chosen_races().and_then(|races| races.into_iter().try_for_each(run)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("measure: {message}");
            ExitCode::FAILURE
        }
    }
}

fn chosen_races() -> Result<Vec<&'static Race>, String> {
    let names: Vec<_> = std::env::args().skip(1).collect();
    if names.is_empty() { Ok(RACES.iter().collect()) } else { names.iter().map(|name| find_race(name)).collect() }
}

fn find_race(name: &str) -> Result<&'static Race, String> {
    RACES.iter().find(|race| race.name == name).ok_or_else(|| {
        let known: Vec<_> = RACES.iter().map(|race| race.name).collect();
        format!("no race '{name}'; choose from: {}", known.join(" "))
    })
}

fn run(race: &Race) -> Result<(), String> {
    let entrants = (race.entrants)(race.count);
    for entrant in &entrants {
        entrant.check().map_err(|mismatch| format!("{}.{} is wrong: {mismatch:?}", race.name, entrant.name))?;
    }
    for (id, value) in bench::figures(&entrants, &bench::time_in_turn(&entrants)) {
        println!("{}.{id}\t{value:.2}", race.name);
    }
    Ok(())
}
