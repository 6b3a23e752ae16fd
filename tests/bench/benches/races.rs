//! The races under criterion, for following one contender from change to change: `cargo bench -- track/keyframe`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for race in bench::RACES {
        let mut group = criterion.benchmark_group(race.name);
        group.throughput(Throughput::Elements(race.count.into()));
        for entrant in (race.entrants)(race.count) {
            // Built on first use, so that a filtered run pays only for what it times.
            let mut contender = None;
            group.bench_function(entrant.name, |bencher| {
                let contender = contender.get_or_insert_with(|| entrant.warmed_up());
                bencher.iter(|| {
                    black_box(&mut *contender).step();
                });
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
