//! Seeded mutations of each kind of input. Whatever comes in, nocgen answers with a result or an error, and never panics.
//! `NOCGEN_FUZZ_CASES` sets how many of each kind are tried.

use crate::datasheet::designs;
use crate::support::{Project, Run, cases, repository};

const USUAL_CASES: u64 = 120;
const PIECES: [&str; 44] = [
    "0",
    "1",
    "-1",
    "7",
    "65",
    "8192",
    "4294967296",
    "18446744073709551616",
    "1e308",
    "nan",
    "0x",
    "0.5",
    "1,5",
    "%",
    "\"",
    "'",
    "\\",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "<",
    ">",
    "=",
    ",",
    ";",
    ":",
    ".",
    "#",
    "/*",
    "--",
    "->",
    "\n",
    "\r",
    "\t",
    " ",
    "x",
    "é",
    "\u{feff}",
    "\u{202e}",
    "KiB",
    "router",
    "default",
];

fn mutated(sample: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..random.usize(1..=3) {
        let start = random.usize(..=bytes.len());
        let digit = bytes.iter().skip(start).position(u8::is_ascii_digit).map_or(start, |place| start + place);
        let span = |start: usize, length: usize| start..bytes.len().min(start + length);
        let (replaced, by) = match random.u8(..8) {
            0 => (span(start, random.usize(..20)), vec![]),
            1 => (span(start, 1), vec![random.u8(1..)]),
            2 => (span(start, 0), bytes[span(random.usize(..=bytes.len()), random.usize(..60))].to_vec()),
            3 | 4 => (span(start, random.usize(..3)), PIECES[random.usize(..PIECES.len())].into()),
            // Another number in a number's place gets past the syntax, to the checks behind it.
            _ => (span(digit, 1), PIECES[random.usize(..9)].into()),
        };
        bytes.splice(replaced, by);
    }
    bytes
}

/// Calls `run` with mutations of the samples. Without tools, input that is accepted ends with status 0 or 3.
fn fuzz(samples: &[String], run: impl Fn(&[u8]) -> Run) {
    let count = std::env::var("NOCGEN_FUZZ_CASES").map_or(USUAL_CASES, |count| count.parse().unwrap());
    let mut outcomes = [0; 4];
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        let input = mutated(&samples[random.usize(..samples.len())], &mut random);
        let Run { status, stderr, .. } = run(&input);
        let is_explained = status == 0 || ((1..=3).contains(&status) && stderr.contains("error"));
        assert!(is_explained, "seed {seed} ends with {status}: {stderr}\non {:?}", String::from_utf8_lossy(&input));
        outcomes[status as usize] += 1;
    }
    assert!(outcomes[0] + outcomes[3] > 0 && outcomes[2] > 0, "too tame or too wild: {outcomes:?}");
}

fn sample(path: impl AsRef<std::path::Path>) -> String {
    let text = std::fs::read_to_string(repository().join("configs").join(path)).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect()
}

fn without_tools(project: &Project, arguments: &str) -> std::process::Command {
    let mut command = project.command(&format!("{arguments} -c noc.toml"));
    command.env("PATH", "");
    command
}

#[test]
fn configs() {
    let project = Project::new("");
    // A mutation of a size can ask for thousands of routers, which is valid but slow, so only the reader sees these.
    let samples: Vec<_> = designs().into_iter().map(sample).collect();
    fuzz(&samples, |input| {
        project.write("noc.toml", input);
        let errors = nocgen::Config::load(project.path("noc.toml"), &[]).err();
        Run {
            status: if errors.is_some() { 2 } else { 0 },
            stdout: String::new(),
            stderr: errors.map(|e| e.to_string()).unwrap_or_default(),
        }
    });
}

fn file(name: &str, shape: &str, arguments: &str) {
    let project = Project::new(shape);
    fuzz(&[sample(format!("data/{name}"))], |input| {
        project.write(name, input);
        Run::of(&mut without_tools(&project, arguments))
    });
}

cases!(file {
    dot: "petersen.dot", "kind = 'custom'; file = 'petersen.dot'", "check";
    anynet: "triangle.anynet", "kind = 'custom'; file = 'triangle.anynet'", "check";
    routes: "routes.csv", "kind = 'custom'; routers = 4; one_way_links = [[0, 1], [1, 2], [2, 3], [3, 0]]; [routing]; algorithm = 'file'; file = 'routes.csv'", "check";
    matrix: "matrix.csv", "size = [4, 4]", "sim --rate 0.01 --matrix matrix.csv";
    trace: "trace.csv", "size = [4, 4]", "sim --trace trace.csv";
    waits: "waits.csv", "size = [4, 4]", "sim --trace waits.csv";
});

#[test]
fn matrices_with_labels_units_and_quotes() {
    let project = Project::new("size = 3");
    let samples = [
        "Plan\nsrc\\dst,n2,n0,n1,Total\nn1,0,0.5,0,0.5\nn0,0.1,,0,0.1\nn2,0,0,0.2,0.2\n",
        "# 0 1 2\n0 0.5 0\n0.1 0 0\n0 0.25 0\n",
        "# note;to;from;rate (%)\n\"a\nb\";1;0;2,5\nc;0;2;10\n",
    ];
    fuzz(&samples.map(String::from), |input| {
        project.write("m.csv", input);
        Run::of(&mut without_tools(&project, "sim --rate 0.01 --matrix m.csv"))
    });
}

#[test]
fn options() {
    let project = Project::new("size = [2, 2]");
    let samples = [
        "--vary=link.data_width=8,16,default",
        "--vary=topology={kind=ring,size=4},{size=[2,1]}",
        "--set=faults.links=[[0,1]]",
        "--set=stream.endpoint.0.id=1",
        "--packet-flits=1:0.7,8:0.3",
        "--burst=20:80",
        "--hotspot=1:0.2",
        "--launcher=srun -J 'a b' {}",
    ];
    fuzz(&samples.map(String::from), |input| {
        let mut command = without_tools(&project, "explore --vary router.vcs=1,2 --max-latency 9");
        Run::of(command.arg(&*String::from_utf8_lossy(input)))
    });
}
