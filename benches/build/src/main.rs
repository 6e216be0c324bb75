//! Prints the build times of `docs/performance.md`. With `check`, it only fails if Wire's machine code
//! has grown.

mod project;

use project::{Cost, EMPTY, Program, Project, SERDE, SPEEDY, WIRE, WIRE_SERVER};
use wire_build_benches::{MESSAGES, Protocol, SEED};

/// Wire's machine code over serde's, a little above what it is now. A ratio holds across compilers.
const MOST_MACHINE_CODE: f64 = 1.15;
const ROUNDS: usize = 3;

fn main() {
    let protocol = Protocol::new(MESSAGES, SEED);
    let machine_code = |program: &Program| {
        let project = Project::new(program, &protocol);
        project.build("release");
        project.machine_code()
    };
    let shared_code = machine_code(&EMPTY);
    if std::env::args().any(|word| word == "check") {
        let [ours, serde] = [WIRE, SERDE].map(|program| machine_code(&program) - shared_code);
        println!(
            "machine code: {ours} bytes, {:.3} times that of serde and postcard",
            ours / serde
        );
        assert!(ours / serde <= MOST_MACHINE_CODE, "the limit is {MOST_MACHINE_CODE}");
        return;
    }

    let programs = [WIRE, WIRE_SERVER, SERDE, SPEEDY];
    let projects = programs.each_ref().map(|program| Project::new(program, &protocol));
    let (release, debug) = (median_costs(&projects, "release"), median_costs(&projects, "dev"));
    println!("| program | release, seconds | peak MB | machine code, KB | debug, seconds |");
    println!("|---|--:|--:|--:|--:|");
    for (at, program) in programs.iter().enumerate() {
        println!(
            "| {} | {:.1} | {:.0} | {:.0} | {:.1} |",
            program.name,
            release[at].processor_seconds,
            release[at].peak_megabytes,
            (projects[at].machine_code() - shared_code) / 1000.0,
            debug[at].processor_seconds,
        );
    }
    let cost = Project::new(&WIRE, &Protocol::new(10 * MESSAGES, SEED)).build("release");
    let (seconds, megabytes) = (cost.processor_seconds, cost.peak_megabytes);
    println!("| wire, ten times the messages | {seconds:.1} | {megabytes:.0} | | |");
}

/// The projects take turns, so that whatever else the machine does falls on all of them alike.
fn median_costs(projects: &[Project], profile: &str) -> Vec<Cost> {
    let mut costs: Vec<Vec<Cost>> = vec![Vec::new(); projects.len()];
    for (at, project) in (0..ROUNDS).flat_map(|_| projects.iter().enumerate()) {
        costs[at].push(project.build(profile));
    }
    let median = |mut costs: Vec<Cost>| {
        costs.sort_by(|one, other| one.processor_seconds.total_cmp(&other.processor_seconds));
        costs[ROUNDS / 2]
    };
    costs.into_iter().map(median).collect()
}
